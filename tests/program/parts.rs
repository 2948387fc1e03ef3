//! Taking patterns apart, building with them, and finding things in them.

use serde_json::{Value, json};

use crate::{Folder, last};

fn passes(commands: &str) -> bool {
    let ran = Folder::new().run(&["-qc", commands]);
    assert!(ran.status == Some(0) || ran.err.contains("expect"), "{commands}: {}", ran.err);
    ran.status == Some(0)
}

fn error(commands: &str) -> String {
    Folder::new().run(&["-qc", commands]).err
}

fn found(commands: &str) -> Vec<Value> {
    last(commands)["found"].as_array().unwrap().clone()
}

#[test]
fn crop_and_erase_split_a_world_in_two_and_copy_puts_it_together() {
    let soup = "size 200; random seed 1; copy whole";
    let [inside, outside] =
        ["crop", "erase"].map(|keep| last(&format!("{soup}; {keep} 50 60 70 80")));
    for colour in ["white", "black"] {
        let count = |reply: &Value| reply[colour].as_u64().unwrap();
        assert_eq!(count(&inside) + count(&outside), count(&last(soup)));
    }
    assert_eq!(last(&format!("{soup}; crop 50 60 70 80; info"))["bounds"], json!([50, 60, 70, 80]));
    let cut = "copy part 50 60 70 80; erase 50 60 70 80";
    assert!(passes(&format!("{soup}; {cut}; place part 50 60; expect same whole")));
}

#[test]
fn parts_are_taken_from_worlds_too_large_to_list() {
    // The gun comes back every 30 generations, with one more glider of 5 cells.
    let gun = "load gosper-gun; next 30e18";
    assert!(passes(&format!("{gun}; crop 0 0 36 9; expect same gosper-gun")));
    assert!(passes(&format!("{gun}; erase 0 0 36 9; expect pop 5e18")));
    let glider = &found(&format!("{gun}; crop 1e18 1e18 40 40; find glider"))[0];
    let has_cell = |dx| {
        let cell = format!("{} {}", glider["x"].as_u64().unwrap() + dx, glider["y"]);
        error(&format!("{gun}; pick {cell}; expect object glider")).is_empty()
    };
    assert!((0..3).any(has_cell));
    assert!(error(&format!("{gun}; find glider")).contains("`crop X Y W H` first"));
}

#[test]
fn pick_keeps_one_object_in_its_colours_and_place() {
    let world = "size 60 30; place pulsar 1 1 white; place block 30 3; place block 33 3";
    assert!(passes(&format!("{world}; pick 3 1; expect object pulsar; expect white 48")));
    assert_eq!(last(&format!("{world}; pick 33 4; info"))["bounds"], json!([33, 3, 2, 2]));
    assert!(error(&format!("{world}; pick 0 0")).contains("no live cell at 0,0"));
    let over_a_seam = "size 20; border wrap; place pond 0 0; move -2 -2; place block 9 9";
    assert!(passes(&format!("{over_a_seam}; pick 0 18; expect object pond")));
    assert!(passes("load gosper-gun; place block 0 30; pick 24 0; expect same gosper-gun"));
}

#[test]
fn place_takes_a_phase_an_rle_and_a_way_to_blend() {
    // Two generations turn a glider into its mirror image.
    let same =
        |a: &str, b: &str| passes(&format!("place {a}; copy a; clear; place {b}; expect same a"));
    assert!(same("'bo$2bo$3o!' 2 2 phase 2", "'2bo$obo$b2o!' 2 2"));
    assert!(same("glider 2 2 phase -1", "glider 2 2 phase 3"));
    assert!(!same("glider 2 2 phase 1", "glider 2 2"));
    let coloured = last("place 'A.2B!'");
    assert_eq!([&coloured["population"], &coloured["warnings"]], [&json!(3), &Value::Null]);
    assert!(coloured["white"] != 0 && coloured["black"] != 0);
    assert!(error("place '2o$2?!'").contains(":1:5: expected"));
    assert!(error("place r-pentomino phase -1").contains("no earlier phase"));
    let two = |blend: &str| last(&format!("place block 1 1; place block 2 2 white {blend}"));
    for (blend, black, white) in [("", 3, 4), ("xor", 3, 3), ("erase", 3, 0)] {
        assert_eq!([&two(blend)["black"], &two(blend)["white"]], [black, white], "{blend}");
        assert_eq!(two(blend)["warnings"].is_null(), !blend.is_empty());
    }
}

#[test]
fn what_find_says_is_what_place_needs() {
    let places =
        ["2 2", "12 2 phase 1 rotate 90", "2 12 phase 3 flip y", "12 12 phase 2 rotate 180"];
    for name in ["glider", "lwss", "eater", "toad", "r-pentomino"] {
        let is_periodic = name != "r-pentomino";
        let places = places.iter().filter(|place| is_periodic || !place.contains("phase"));
        let placed = Vec::from_iter(places.map(|place| format!("place {name} {place}")));
        let world = format!("size 24; {}; place block 20 20", placed.join("; "));
        let copies = found(&format!("{world}; find {name}"));
        assert_eq!(copies.len(), placed.len(), "{name}");
        let erased = copies.iter().map(|copy| {
            let turn = copy["orientation"].as_str().unwrap();
            format!("place {name} {} {} phase {} {turn} xor; ", copy["x"], copy["y"], copy["phase"])
        });
        assert!(passes(&format!("{world}; {}expect object block", String::from_iter(erased))));
    }
}

#[test]
fn find_agrees_with_the_published_ash_of_the_r_pentomino() {
    let ash = "load r-pentomino; next 1103";
    for (name, count) in [("block", 8), ("glider", 6), ("beehive", 4), ("blinker", 4), ("ship", 1)]
    {
        assert_eq!(found(&format!("{ash}; find {name}")).len(), count, "{name}");
    }
    let gliders = found("load gosper-gun; next 120; find glider");
    assert!(gliders.len() == 4 && gliders.iter().all(|copy| copy["direction"] == "south-east"));
    assert_eq!(found("load glider; flip y; find glider")[0]["direction"], "north-east");
    let over_a_seam = found("size 20; border wrap; place pond 0 0; move -2 -1; find pond");
    assert_eq!([&over_a_seam[0]["x"], &over_a_seam[0]["y"]], [18, 19]);
}

#[test]
fn an_envelope_is_all_that_ever_lives() {
    let blinker = last("border open; place blinker 0 0; envelope 1");
    assert_eq!(blinker["cells"], 5);
    assert_eq!(last("load pulsar; envelope 0")["cells"], 48);
    // LifeWiki gives the pulsar a box of 15x15, and 64 cells that change with 24 that do not.
    let pulsar = last("load pulsar; envelope 3");
    assert_eq!([&pulsar["cells"], &pulsar["bounds"]], [&json!(88), &json!([1, 1, 15, 15])]);
}

#[test]
fn expect_compares_numbers_and_objects() {
    for (sign, holds) in [
        ("=", [false, true, false]),
        ("!=", [true, false, true]),
        ("<", [false, false, true]),
        ("<=", [false, true, true]),
        (">", [true, false, false]),
        (">=", [true, true, false]),
    ] {
        assert_eq!(
            [4, 5, 6].map(|n| passes(&format!("load glider; expect pop {sign} {n}"))),
            holds
        );
    }
    assert!(passes("border open; place glider 2^99 -7 white flip y; next 5; expect object glider"));
    assert!(!passes("load boat; expect object glider"));
    assert!(!passes("size 20; place glider 0 0; place glider 9 9; expect object glider"));
}

#[test]
fn a_pattern_that_is_built_on_gives_credit_but_loses_its_name() {
    let gun = last("load gosper-gun; rotate 90; next 3; info");
    let built = last("load gosper-gun; place eater 34 20; place block 0 30; info");
    assert_eq!([&built["name"], &built["author"]], [&Value::Null; 2]);
    let [name, author] = ["name", "author"].map(|label| gun[label].as_str().unwrap());
    assert_eq!(built["comments"][0], format!("Built on {name} by {author}"));

    let own =
        "load gosper-gun; next 2; label name Mine; back; place eater 34 20; label comment 'a; b'";
    let own = last(&format!("{own}; save a.rle; load a.rle; info"));
    assert_eq!([&own["name"], &own["author"]], [&json!("Mine"), &Value::Null]);
    assert_eq!(own["comments"].as_array().unwrap().last().unwrap(), "a; b");
    assert_eq!(last("load gosper-gun; label name; undo; info")["name"], name);
}

#[test]
fn a_forum_rle_has_no_position_or_field_and_an_apgcode_may_have_a_rule() {
    let post = last("size 20; place 'bo$2bo$3o!' 7 9; next 4; save - forum");
    assert_eq!(post["text"], "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    let bomber = last("load xq48_07z8ca7zy1e531/b36s23; identify");
    assert_eq!([&bomber["rule"], &bomber["period"]], [&json!("B36/S23"), &json!(48)]);
}

#[test]
fn a_huge_pattern_is_fitted_to_its_picture() {
    let exported = last("load gosper-gun; next 2^40; export a.png");
    assert!((500..=2048).contains(&exported["pixels"][0].as_u64().unwrap()), "{exported}");
    assert!(exported["warnings"][0].as_str().unwrap().contains("1:2^"));
}

#[test]
fn a_guns_block_is_picked_with_the_gun() {
    assert_eq!(last("load gosper-gun; place block -20 0; pick 0 5")["population"], 36);
    assert_eq!(last("load gosper-gun; place block -20 0; pick -20 0")["population"], 4);
}

#[test]
fn an_envelope_ends_once_the_world_repeats() {
    assert_eq!(
        last("load diehard; place blinker 99 0; envelope 1e15")["cells"],
        last("load diehard; place blinker 99 0; envelope 140")["cells"]
    );
}

#[test]
fn a_copy_from_over_a_seam_warns() {
    let copied = last("size 10; border wrap; place glider 6 6; next 8; copy g");
    assert!(copied["warnings"][0].as_str().unwrap().contains("copied in pieces"));
}
