//! Rules other than Life-like ones, and grids other than the three plain ones.

use serde_json::json;

use crate::{Folder, last};

#[test]
fn rule_30_grows_its_published_rows() {
    let rows = last("border open; rule W30; set 0 0; next 4; save - cells")["text"].clone();
    let rows = Vec::from_iter(
        rows.as_str().unwrap().lines().map(|row| row.trim_end_matches('.').to_owned()),
    );
    assert!(
        rows.ends_with(&["....O", "...OOO", "..OO..O", ".OO.OOOO", "OO..O...O"].map(String::from)),
        "{rows:?}"
    );
}

#[test]
fn a_b0_world_says_when_it_is_inverted() {
    let replies = Folder::new()
        .json("load glider; rule B03/S23; next; next; rule antilife; next 4; identify");
    let inverted = Vec::from_iter(replies.iter().map(|reply| reply["inverted"].clone()));
    assert_eq!(json!(inverted), json!([null, false, true, false, true, true, true]));
    assert_eq!(last("load glider; rule antilife; identify")["apgcode"], "xq4_153");
}

#[test]
fn every_rule_and_grid_comes_back_from_a_file() {
    let grids = ["T20+3,9", "K20*+1,9", "K20,9*", "C20,9", "S12", "T0,9", "P20,0"];
    let map = "MAPaRcAAA";
    let rules = [
        ("B03/S23", "black"),
        ("tlife", "both"),
        ("B3/S234H", "both"),
        ("W150", "both"),
        (map, "black"),
        ("MAPaACA/w", "black"),
    ];
    for (grid, (rule, colours)) in grids.iter().zip(rules.iter().cycle()) {
        // Golly has no macrocell files of a rule whose background comes and goes.
        for file in ["a.rle", "a.mc"].iter().take(if *rule == "B03/S23" { 1 } else { 2 }) {
            let setup =
                format!("size 12 9; rule {rule}; random {colours} seed 1; border {grid}; next 3");
            let replies = Folder::new().json(&format!(
                "{setup}; save {file}; next 2; save - rle; load {file}; next 2; save - rle"
            ));
            assert_eq!(replies[7], replies[10], "{rule} on {grid}");
            assert_eq!(replies[10]["suffix"], *grid);
        }
    }
}

#[test]
fn two_colours_name_their_table_after_any_rule() {
    for (rule, name) in [
        ("tlife", "B3-S2-i34q"),
        ("B3-a/S", "B3-a-S"),
        ("B13/S012V", "B13-S012V"),
        ("W22", "W22"),
        ("MAPAP8A/w", "MAPAP8A_w"),
    ] {
        let folder = Folder::new();
        let replies = folder.json(&format!("rule {rule}; set white 1 1; save a.rle; load a.rle"));
        assert!(folder.read("a.rle").contains(&format!(
            "rule = Immigration-{name}:P9,9\nB!\n\n@RULE Immigration-{name}\n@TREE"
        )));
        assert_eq!((&replies[3]["rule"], &replies[3]["white"]), (&replies[0]["rule"], &json!(1)));
    }
}

#[test]
fn a_padded_map_ends_a_header() {
    let ran = Folder::new().pipe(&["-q"], "x = 1, y = 1, rule = MAPAAD//w==:T5,4\no!\nstatus");
    assert_eq!(ran.out, "gen 0  pop 1  white 0  black 1  5x4 wrap  MAPAAD//w\n");
}

#[test]
fn a_glider_comes_round_each_grid_in_its_own_time() {
    // Down the 12 rows in 48 generations, mirrored, and then down again.
    assert_eq!(last("size 12; load glider; border klein; settle")["period"], 96);
    // Each lap leaves it 3 columns further on.
    assert_eq!(last("size 12; load glider; border T12+3,12; settle")["period"], 4 * 48);
    let tube = last("load glider; border T0,9; place block -50 3; settle");
    assert_eq!([&tube["period"], &tube["spaceships"]], [1, 1]);
    let far = last("load lwss; border P0,15; next 2^100; identify");
    assert_eq!(
        (&far["apgcode"], &far["width"], &far["height"]),
        (&json!("xq4_6frc"), &json!(null), &json!(15))
    );
}

#[test]
fn turning_warns_only_where_the_rule_is_not_symmetric() {
    for (command, warns) in
        [("rotate 180", false), ("flip x", true), ("place block 0 0 rotate 90", true)]
    {
        let turned = last(&format!("load glider; rule B2/S34H; {command}"));
        assert_eq!(turned["warnings"].is_array(), warns, "{command}");
    }
}

#[test]
fn a_grid_refuses_what_it_cannot_hold() {
    for (commands, message) in [
        ("size 9 8; border sphere", "a sphere must be square"),
        ("border sphere; size 9 8", "a sphere must be square"),
        ("border K8*+1,8; size 9", "an even length"),
        ("border T0,5; set 99 5", "outside the tube: y runs from 0 to 4"),
        ("border P5,0; place pulsar", "does not fit the strip"),
        ("border T0,5; random", "the tube has no field"),
        ("random seed 1; rule B03/S23", "born with no parents"),
    ] {
        let ran = Folder::new().run(&["-qc", commands]);
        assert!(ran.status == Some(1) && ran.err.contains(message), "{commands}: {}", ran.err);
    }
}

#[test]
fn an_object_over_a_twisted_seam_is_found_once() {
    for block in
        ["S10; set 0 4 0 5 4 0 5 0", "S10; set 9 4 9 5 4 9 5 9", "C9,9; set 0 1 0 2 8 6 8 7"]
    {
        let found = last(&format!("border {block}; expect object block; find block"));
        assert_eq!(found["found"].as_array().unwrap().len(), 1, "{block}");
    }
}
