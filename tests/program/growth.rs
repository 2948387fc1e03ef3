//! What `identify` says of patterns that grow, against their published periods and speeds.

use serde_json::{Value, json};

use crate::last;

fn growth(commands: &str) -> Value {
    let found = last(&format!("border open; {commands}"));
    let kind = found["growth"]["kind"].as_str().unwrap_or("unknown");
    assert_eq!(found["kind"], kind, "{commands}");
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

#[test]
fn a_sawtooth_is_no_gun() {
    // Sawtooth 177, by thunk. It falls back to 177 cells, and each tooth is 121 times the last.
    let cells = "59b2o$59b2o3$56b2o$56b2o8b2o$7b2o57bo$7b2o50b2o6bo$59b2o5b2o2$10b2o$2o8b2o$bo46b3o$o6b2o\
        40bo$2o5b2o40b3o4$17b3o$18bo$16b3o4$48b2o$48b2o2$51b2o$51b2o2$18b2o$18b2o28b2o$40bo7b2o$\
        15b2o21b3o$15b2o20bo$37b2o2$18b2o5bobo$18b2o5b2o$26bo5$24bo$24bobo5b2o3b2o$24b2o8b3o$33b\
        o3bo$34bobo$35bo4$35b2o$6b4o25b2o$4b2o4b2o$4b2o5bo$6b2obobo10bo4bo$11bo8b2ob4ob2o$7bo3bo\
        10bo4bo$7bo4bo$9b3o3bo$9b2o4bo$15b2o$17bo$17b3o3$20bo$19bob5o$18b2o5bo$18b2o3bo2bo$26bo$\
        20b2obo2bo$23bo2bo$24b2o$24b2o!";
    let found = growth(&format!("place '{cells}' 0 0; identify"));
    assert_eq!(found["kind"], "sawtooth");
    assert!((177..2 * 177).contains(&found["floor"].as_u64().unwrap()), "{found}");
    let peak = |index: usize| found["peaks"][index].as_f64().unwrap();
    assert!((peak(2) / peak(1) - 121.0).abs() < 10.0, "{found}");
}

#[test]
fn a_gun_is_named_only_if_nothing_ever_gets_in_its_way() {
    let gun = "load gosper-gun";
    // The same eater, on the gliders' lane and beside it, further than a step at a time would go.
    assert_eq!(growth(&format!("{gun}; place eater 500014 500000; identify")), Value::Null);
    assert_eq!(growth(&format!("{gun}; place eater 500114 500000; identify"))["kind"], "gun");
    // Two streams that meet, long after each gun has shown its period.
    let crossed = growth(&format!("{gun}; place gosper-gun 90000 0 flip x; identify"));
    assert_ne!(crossed["kind"], "gun");
}

#[test]
fn growth_of_no_known_kind_is_described() {
    // Rule 90 draws Sierpinski's triangle, whose dimension is log 3 / log 2.
    let found = last("border open; rule W90; set 0 0; identify");
    assert_eq!(found["kind"], "unknown");
    assert_eq!(found["seen"]["exponent"].to_string(), "1.58");
}

#[test]
fn the_end_of_a_pattern_is_in_the_json() {
    assert_eq!(last("border open; load diehard; identify")["dies_after"], 130);
    assert_eq!(last("border open; load r-pentomino; identify")["settles"]["period"], 2);
}
