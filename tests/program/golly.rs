//! Files mean what they mean to Golly 5, whose bgolly gave the right values here. What is saved
//! opens there and here, or else is refused.

use serde_json::json;

use crate::loading::refusal;
use crate::marks::evolved;
use crate::{Folder, last};

/// The rule and the cells that a file loads with, as an RLE without its size.
fn loaded(file: &str) -> String {
    let folder = Folder::new();
    folder.write("a", file);
    let saved = folder.json("load a; save - forum").pop().unwrap();
    saved["text"].as_str().unwrap().split_once("rule = ").unwrap().1.trim().replace('\n', " ")
}

/// A rule under which a lone cell in state 1 goes to state 2.
fn rule_file(name: &str) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n"
    )
}

#[test]
fn a_hexagonal_map_is_read_from_the_top_in_generations() {
    assert_eq!(evolved("MAPAAAAAAAAAACAAAAAAAAAAA/3", "A!", 1), "B$.A!");
    assert_eq!(evolved("MAPAIAAAAAAAACAAAAAAAAAAA/2", "o!", 1), "o$bo!");
    assert_eq!(evolved("MAPAIAAAAAAAACAAAAAAAAAAA", "o!", 1), "o$o!");
    assert_eq!(last("rule MAPAAAAAAAAAACAAAAAAAAAAA/3")["rule"], "MAPAAAAAAAAAACAAAAAAAAAAA/3");
}

#[test]
fn mcell_files_have_their_own_letters_and_tables() {
    const HISTORY: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    for (rule, cells, expected) in [
        ("/2/60", "A.bA", "/2/60 A.qA!"),
        ("/2/256", "2aAjO", "/2/256 2pAyO!"),
        ("/2/3", "ABC", "/2/3 ABA!"),
        ("23/3", "ABbA", "B3/S23 3o!"),
        ("1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "AB", "B3/S23 2o!"),
        (HISTORY, "ABCDE", "LifeHistory ABCDE!"),
        (&format!("{HISTORY},0,0"), "ABCHE", "LifeHistory ABEDC!"),
    ] {
        assert_eq!(loaded(&format!("#MCell 4.20\n#RULE {rule}\n#L {cells}\n")), expected);
    }
    for game in ["", "#GAME Rules table\n"] {
        let folder = Folder::new();
        folder.write("a.mcl", format!("#MCell 4.20\n{game}#RULE 1,0,1,0,0,0,1,0\n#L A\n"));
        assert!(refusal(&folder, "load a.mcl").contains("a.mcl"));
    }
}

#[test]
fn larger_than_life_is_spelt_as_golly_reads_it() {
    for (given, spelt) in [
        ("R2,C0,M1,S2..4,B3..3,NH", "R2,C0,M1,S2..4,B3..3,NH"),
        ("R2,C2,M1,S2-4,B3,N+", "R2,C0,M1,S2..4,B3..3,N+"),
        ("R2,C0,M1,S0..4,B3..3,NB", "R2,C0,M1,S1..4,B3..3,NB"),
        ("R2,C3,M1,S0-2,5,B3,25", "R2,C3,S0-1,4,B3"),
        ("R2,C0,M0,S2..4,B3..3,NH", "R2,C2,S2-4,B3,NH"),
    ] {
        assert_eq!(last(&format!("rule {given}"))["rule"], spelt);
    }
}

#[test]
fn larger_than_life_has_the_field_that_golly_gives_it() {
    const RULE: &str = "R3,C0,M1,S2..4,B3..3,NM";
    for (grid, field) in [("T0,9", "T6,9"), ("P9,0", "P9,6"), ("T2,40", "T6,40")] {
        let file = format!("x = 2, y = 1, rule = {RULE}:{grid}\n2o!");
        assert!(loaded(&file).starts_with(RULE));
        for start in [file + "\n", format!("rule {RULE}:{grid}; ")] {
            let saved = last(&format!("{start}save - rle"));
            assert!(saved["text"].as_str().unwrap().contains(&format!(":{field}\n")), "{saved}");
        }
    }
}

#[test]
fn what_golly_could_not_open_is_not_saved() {
    let counts = |count: u32| Vec::from_iter((1..count).map(|n| (2 * n).to_string())).join(",");
    for (commands, advice) in [
        ("rule B03/S23; save a.mc", "save it as RLE"),
        ("size 30; rule bosco; save a.mc", "save it as RLE"),
        ("rule bosco; save a.rle", "twice the range"),
        ("size 30; rule bosco; border klein; save a.rle", "twice the range"),
        ("size 30; rule bosco; border T0,30; save a.rle", "twice the range"),
        ("border open; set 2e9 0; save a.rle", "as macrocell"),
        ("border open; set 2e9 0; save a.lif", "as macrocell"),
        ("rule W110/3; save a.rle", "as a MAP"),
        (&format!("border open; rule R30,C2,S{},B3; save a.rle", counts(600)), "2000 characters"),
    ] {
        let folder = Folder::new();
        assert!(refusal(&folder, commands).contains(advice), "{commands}");
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
    }
    let rule = format!("R30,C2,S{},B3", counts(400));
    assert_eq!(last(&format!("border open; rule {rule}; save a.rle; load a.rle"))["rule"], rule);
}

#[test]
fn no_line_of_a_saved_file_is_too_long_for_golly() {
    let comment = "é".repeat(30_000);
    let folder = Folder::new();
    let replies = folder.json(&format!("label comment {comment}; save a.rle; load a.rle; info"));
    assert!(folder.read("a.rle").lines().all(|line| line.len() < 20_000));
    let parts = replies[3]["comments"].as_array().unwrap().iter();
    assert_eq!(String::from_iter(parts.map(|part| part.as_str().unwrap())), comment);
}

#[test]
fn a_rule_file_may_have_any_name_and_is_saved_with_its_world() {
    for name in ["Brain2", "Test1", "3state", "Maple", "W1000", "_own", &"Long".repeat(50)] {
        let folder = Folder::new();
        folder.write(&format!("{name}.rule"), rule_file(name));
        folder.json(&format!("rule {name}; set 1 1; save a.rle; save a.mc"));
        std::fs::remove_file(folder.path(&format!("{name}.rule"))).unwrap();
        for saved in ["a.rle", "a.mc"] {
            let later = folder.json(&format!("load {saved}; next")).pop().unwrap();
            assert_eq!(later["states"], json!([{"state": 2, "count": 1}]), "{name}");
        }
    }
    assert!(refusal(&Folder::new(), "rule B39").contains("counts from 0 to 8"));
}

#[test]
fn a_file_of_colours_alone_colours_the_rule_that_is_found_after_it() {
    const COLOURS: &str = "@COLORS\n1 1 2 3\n";
    let folder = Folder::new();
    std::fs::create_dir(folder.path("rules")).unwrap();
    folder.write("rules/Mine.rule", rule_file("Mine") + "@COLORS\n1 9 9 9\n");
    folder.write("Mine.rule", format!("@RULE Mine\n{COLOURS}"));
    folder
        .write("a.rle", format!("x = 1, y = 1, rule = WireWorld\nA!\n@RULE WireWorld\n{COLOURS}"));
    for start in ["rule Mine; set 1 1", "load a.rle"] {
        let commands = format!("{start}; export a.svg; next; expect pop 1");
        let ran = folder.run(&["--rules", "rules", "--record", "r.session", "-qc", &commands]);
        assert!(ran.status == Some(0) && folder.read("a.svg").contains("#010203"), "{ran:?}");
        assert_eq!(folder.run(&["--exact", "--replay", "r.session"]).status, Some(0));
    }
    assert!(refusal(&folder, "rule Mine").contains("no @TABLE or @TREE"));
}
