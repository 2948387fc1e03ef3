//! What `identify` says of patterns that grow, against their published periods and speeds.

use serde_json::{Value, json};

use crate::last;

fn growth(commands: &str) -> Value {
    let found = last(&format!("border open; {commands}"));
    assert_eq!(found["kind"], "unknown", "{commands}");
    found["growth"].clone()
}

fn emitted(growth: &Value) -> Vec<String> {
    let row = |each: &Value| format!("{} {} {}", each["count"], each["name"], each["direction"]);
    growth["emits"].as_array().unwrap().iter().map(|each| row(each).replace('"', "")).collect()
}

#[test]
fn the_gosper_gun_emits_a_glider_every_thirty_generations() {
    for (change, direction) in [
        ("", "south-east"),
        ("next 1007; flip x", "south-west"),
        ("recolour white; rotate 180; move 2^70 0", "north-west"),
        // The figure eight's period is no part of the mechanism's.
        ("place figure-eight -40 -40", "south-east"),
    ] {
        let found = growth(&format!("load gosper-gun; {change}; identify"));
        assert_eq!([&found["kind"], &found["period"]], [&json!("gun"), &json!(30)], "{change}");
        assert_eq!(found["displacement"], json!([0, 0]));
        assert_eq!(emitted(&found), [format!("1 glider {direction}")]);
    }
}

#[test]
fn two_guns_are_one_mechanism() {
    let found = growth("load gosper-gun; place gosper-gun -100 0 flip x; identify");
    assert_eq!(found["period"], 30);
    assert_eq!(emitted(&found), ["1 glider south-west", "1 glider south-east"]);
}

#[test]
fn puffers_have_their_published_periods_and_speeds() {
    let train = growth("load puffer; identify");
    assert_eq!([&train["kind"], &train["speed"]], ["puffer", "c/2 orthogonal"]);
    assert_eq!(train["period"], 140);

    // Paul Callahan's ten cells become a block-laying switch engine.
    let engine = growth("place '6bob$4bob2o$4bobob$4bo3b$2bo5b$obo!' 0 0; identify");
    assert_eq!([&engine["kind"], &engine["speed"]], ["puffer", "c/12 diagonal"]);
    assert_eq!(engine["period"], 288);
    assert_eq!(emitted(&engine), ["8 block null"]);
}

#[test]
fn the_space_rake_leaves_only_gliders() {
    let rake = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$\
        8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
    let found = growth(&format!("place '{rake}' 0 0; identify"));
    assert_eq!([&found["kind"], &found["speed"]], ["rake", "c/2 orthogonal"]);
    assert_eq!(found["period"], 20);
    assert_eq!(found["emits"][0]["apgcode"], "xq4_153");
}

#[test]
fn other_growth_is_judged_from_the_population() {
    // Under B1/S012345678 a cell grows a snowflake that fills a square.
    let filling = growth("rule B12345678/S012345678; set 0 0; identify 600");
    assert_eq!([&filling["kind"], &filling["period"]], [&json!("quadratic"), &Value::Null]);
    // A gun and a puffer have no one speed.
    let both = growth(
        "load gosper-gun; place '6bob$4bob2o$4bobob$4bo3b$2bo5b$obo!' -200 200; identify 9000",
    );
    assert_eq!(both["kind"], "linear");
}

#[test]
fn what_stops_growing_is_not_named() {
    for commands in [
        "load r-pentomino; identify",
        "load acorn; identify 3000",
        "load gosper-gun; place eater 123 109; identify",
        "load gosper-gun; place eater 1014 1000; identify",
        "load gosper-gun; place lwss 20000 3 flip x; identify",
        "size 64; random 35% seed 5; border open; identify 1500",
        "load gosper-gun; size 300; identify 600",
    ] {
        assert_eq!(growth(commands), Value::Null, "{commands}");
    }
}
