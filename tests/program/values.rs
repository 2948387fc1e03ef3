//! Figures from outside this project: published ones, and bgolly's.

use serde_json::json;

use crate::{Folder, last};

#[test]
fn the_built_in_worlds_evolve_as_in_bgolly() {
    for (name, populations, settles, period) in [
        ("pulsar", [48, 56, 72, 48, 56, 56], 0, 3),
        ("acorn", [7, 8, 10, 11, 30, 24], 92, 2),
        ("spaceship", [9, 12, 9, 12, 9, 4], 41, 1),
        ("small-world", [10, 9, 9, 6, 5, 5], 5, 1),
        ("large-world", [20, 13, 12, 11, 9, 0], 20, 1),
        ("stable-border", [60; 6], 0, 1),
    ] {
        let replies = Folder::new()
            .json(&format!("load {name}; next; next; next; goto 10; goto 100; reset; settle"));
        assert_eq!(
            Vec::from_iter(replies[..6].iter().map(|reply| &reply["population"])),
            Vec::from_iter(&populations),
            "{name}"
        );
        assert_eq!(
            (&replies[7]["generation"], &replies[7]["period"]),
            (&json!(settles), &json!(period)),
            "{name}"
        );
    }
}

#[test]
fn populations_at_any_generation() {
    for (commands, population) in [
        ("load stable-border; border open; next", "104"),
        ("set black 3 0 4 0 5 0; next", "2"),
        ("load pulsar; next 10^18", "56"),
        ("load r-pentomino; next 1103", "116"),
        ("load acorn; border open; next 5206", "633"),
        ("load acorn; border open; next 2^100", "633"),
        ("load diehard; next 129", "2"),
        ("load diehard; next 130", "0"),
        ("load glider; border open; next 2^4096; next 2^4096", "5"),
        ("load r-pentomino; move 2^70 -1e30; settle; expect gen 1103; census", "116"),
        ("load rabbits; next 17331", "1744"),
        ("load gosper-gun; next 2^40", "183251938004"),
        // A glider every 30 generations, on top of the gun's 36 cells.
        ("load gosper-gun; recolour white; next 3e30", "500000000000000000000000000036"),
        ("border open; place glider 0 0; place block 1e9 -1e9; next 2^4096", "9"),
    ] {
        assert_eq!(last(commands)["population"].to_string(), population, "{commands}");
    }
}

#[test]
fn every_command_works_on_10_to_the_20_cells() {
    let setup = "load gosper-gun; next 6e20; expect pop 100000000000000000036";
    let edits = "set white -50 -50; place glider -90 0; rotate 90; flip x; move 3 1e15; centre; recolour swap";
    let looks = "show; status; view zoom 2^50; style braille; view fit; diff glider; save big.mc; load big.mc";
    let time = "next 1000; back 10; goto 600000000000000000500; undo; redo; reset";
    let replies = Folder::new().json(&format!("{setup}; {edits}; {looks}; {time}"));
    assert_eq!(replies.last().unwrap()["white"].to_string(), "100000000000000000041");
    for (refused, reason) in [
        ("save big.rle", "too far apart for RLE"),
        ("save big.txt", "as the text format this would be over 1 GiB"),
        ("census", "the limit is 4000000 cells"),
        ("settle", "the limit is 4000000 cells"),
        ("export big.png scale 1", "the limit is 16384 a side"),
    ] {
        let ran = Folder::new().run(&["-qc", &format!("{setup}; {refused}")]);
        assert!(ran.status == Some(1) && ran.err.contains(reason), "{ran:?}");
    }
}

#[test]
fn a_huge_field_is_cheap_while_it_is_mostly_empty() {
    let commands = "size 65536; border wrap; place glider 65530 65530 white; next 400; expect cell 95 94 white; undo; status";
    let ran = Folder::new().run(&["--memory", "1M", "-qc", commands]);
    assert_eq!(ran.out, "gen 0  pop 5  white 5  black 0  65536x65536 wrap\n", "{}", ran.err);
}

#[test]
fn soups_leave_what_catagolue_counts() {
    let soups = last("soups 2000 seed 1");
    let objects = soups["objects"].as_array().unwrap();
    let total: f64 = objects.iter().map(|object| object["count"].as_f64().unwrap()).sum();
    // Wide enough for the chance in so few soups; `python3 -m scripts.checks.soups` runs ten times as many.
    let is_near = |found: f64, published: f64| (found / published - 1.0).abs() < 0.08;
    assert!(is_near(total / 2000.0, 21.8), "{total}");
    for (object, (name, one_in)) in objects.iter().zip([
        ("block", 3.24),
        ("blinker", 3.49),
        ("beehive", 6.11),
        ("glider", 11.4),
    ]) {
        assert!(
            object["name"] == name && is_near(total / object["count"].as_f64().unwrap(), one_in),
            "{object}"
        );
    }
}
