//! `load` answers the question that was asked: in the space and under the rule that were chosen.

use serde_json::json;

use crate::{Folder, last};

/// What the last of some commands says as it fails.
pub fn refusal(folder: &Folder, commands: &str) -> String {
    let ran = folder.run(&["-qc", commands]);
    assert_eq!(ran.status, Some(1), "{commands}: {ran:?}");
    ran.err
}

#[test]
fn the_acorn_lives_as_long_as_published_on_the_plane() {
    assert_eq!(last("border open; load acorn; settle")["generation"], 5206);
    assert_eq!(last("load acorn; settle")["generation"], 92);
}

#[test]
fn a_chosen_border_holds_for_every_built_in_pattern() {
    let names = last("patterns")["patterns"].clone();
    let names = names.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap());
    let loads = String::from_iter(names.chain(["copperhead"]).map(|name| format!("load {name}\n")));
    let own = Folder::new().json(&loads);
    for (choice, border) in [
        ("border open", "open"),
        ("border wrap", "wrap"),
        ("border dead", "dead"),
        ("border sphere", "sphere"),
        ("border T0,5", "tube"),
        ("rule life:K6*+1,4", "klein"),
    ] {
        let replies = Folder::new().json(&format!("{choice}\n{loads}"));
        for (reply, own) in replies[1..].iter().zip(&own) {
            assert_eq!(
                [&reply["border"], &reply["population"]],
                [&json!(border), &own["population"]]
            );
        }
    }
}

#[test]
fn a_border_that_nobody_chose_does_not_hold() {
    for commands in [
        "load r-pentomino; load acorn",
        "border open; undo; load acorn",
        "border wrap; save a.rle; load a.rle; load acorn",
    ] {
        let reply = last(commands);
        assert_eq!([&reply["border"], &reply["width"]], [&json!("dead"), &json!(30)], "{commands}");
    }
    assert_eq!(last("border open; size 5; load r-pentomino")["border"], "open");
    assert_eq!(last("border open; load acorn; border wrap")["width"], 30);
}

#[test]
fn a_missing_file_is_never_taken_for_a_built_in_pattern() {
    for command in ["load block.txt", "place block.rle", "diff block.txt", "find block.cells"] {
        let error = refusal(&Folder::new(), command);
        assert!(error.contains("no such file") && error.contains("called `block`"), "{error}");
    }
}

#[test]
fn soups_codes_and_pictures_take_the_rule() {
    let folder = Folder::new();
    folder.write("world.txt", "3 2\n\n***\n");
    folder.write("life.rle", "x = 3, y = 1\n3o!");
    for name in ["xs4_33", "soup:1:0", "hashsoup:C1:a0", "world.txt", "acorn", "long-boat", "3o!"] {
        let replies = folder.json(&format!("rule highlife; load {name}"));
        assert_eq!(
            [&replies[1]["rule"], &replies[1]["warnings"]],
            [&json!("B36/S23"), &json!(null)]
        );
    }
    assert_eq!(folder.json("rule highlife; load life.rle")[1]["rule"], "B3/S23");
    assert_eq!(folder.json("load brians-brain; load world.txt")[1]["rule"], "B3/S23");

    let objects = |commands| last(commands)["objects"].clone();
    assert_eq!(objects("rule highlife; soups 20 seed 1"), objects("soups 20 seed 1 rule highlife"));
    assert_ne!(objects("rule highlife; soups 20 seed 1"), objects("soups 20 seed 1"));
    assert!(refusal(&folder, "rule wireworld; soups 1").contains("needs a two-state rule"));
}

#[test]
fn an_apgcode_must_be_what_it_claims() {
    for (commands, claim) in [
        ("load xq4_7", "a spaceship of period 4"),
        ("load xp4_7", "an oscillator of period 4"),
        ("load xs3_7", "a still life"),
        ("load xp4_153", "an oscillator of period 4"),
        ("load xq8_153", "a spaceship of period 8"),
        ("load xp0_7", "an oscillator of period 0"),
        ("place xp2_33", "an oscillator of period 2"),
        ("rule seeds; load xs4_33", "a still life"),
    ] {
        let error = refusal(&Folder::new(), commands);
        assert!(error.contains(&format!("says that it is {claim}, but")), "{error}");
    }
    Folder::new().json("load xp2_7; load xq4_153; load xs0_0; rule seeds; load xs4_33/b3s23");
}

#[test]
fn a_name_with_no_value_is_an_error_except_in_quotes_or_an_rle() {
    for commands in ["echo $typo", "echo \"a ${typo}\"", "save $typo.rle", "for x in $typo; end"] {
        assert!(
            refusal(&Folder::new(), commands).contains("nothing is called `typo`"),
            "{commands}"
        );
    }
    assert_eq!(last("echo '$typo'")["text"], "$typo");
    assert_eq!(last("echo costs $5")["text"], "costs $5");
    for (commands, population) in [
        ("load bo$obo$bo!", 4),
        ("let o = 7; load o$o$o!", 3),
        ("load $bo$o!", 2),
        ("let n = 4; load ${n}o$o!", 5),
        ("rule /2/30; load A$pA!", 2),
    ] {
        assert_eq!(last(commands)["population"], population, "{commands}");
    }
}

#[test]
fn an_ambiguous_file_is_refused_with_the_load_that_reads_it() {
    let folder = Folder::new();
    folder.write("my file", "Notes\n9 8\n2 3\n#%\n%#\n");
    let mut command = "load 'my file'".to_owned();
    // Each refusal adds one hint to those that were given.
    for _ in 0..2 {
        let ran = folder.run(&["-qc", &command]);
        command = ran.err.rsplit('`').nth(1).unwrap_or_else(|| panic!("{ran:?}")).into();
    }
    assert_eq!(command, "load \"my file\" live % skip 3");
    let replies = folder.json("load my file skip 3 live #; expect cell 0 0 black; clear; reload");
    assert_eq!(replies.last().unwrap()["population"], 2);
}

#[test]
fn one_of_several_rles_is_picked_and_the_others_are_never_saved_over() {
    let folder = Folder::new();
    folder.write("all.rle", "#N One\nx = 1, y = 1\no!\n#N Two\nx = 2, y = 1\n2o!\n");
    let info = folder.json("load all.rle picture 2; info").pop().unwrap();
    assert_eq!((info["name"].as_str(), info["population"].as_u64()), (Some("Two"), Some(2)));
    assert!(folder.run(&["-qc", "load all.rle picture 3"]).err.contains("only 2 pictures"));
    assert!(folder.run(&["-qc", "load all.rle picture 1; save all.rle"]).err.contains("replace"));
}

#[test]
fn an_exported_picture_loads_again() {
    for scale in [1, 2, 7] {
        let world = format!("size 23 11; random seed {scale}; save w.txt");
        Folder::new()
            .json(&format!("{world}; export w.png scale {scale}; load w.png; expect same w.txt"));
    }
}

#[test]
fn the_picture_that_is_picked_names_the_lines_that_it_leaves_out() {
    let folder = Folder::new();
    folder.write("bare.txt", "One\n.X.\nX.X\nTwo\nXXX\n.X.\n");
    folder.write("fenced.md", "```\nOne\n.X.\nX.X\n```\n```\nTwo\nXXX\n.X.\n```\n");
    for (path, skipped) in [("bare.txt", "lines 1 to 4"), ("fenced.md", "7")] {
        let loaded = &folder.json(&format!("load {path} picture 2"))[0];
        assert_eq!(loaded["population"], 4);
        assert!(loaded["assumed"].as_str().unwrap().contains(skipped), "{loaded}");
    }
}
