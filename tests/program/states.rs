//! Rules with more than two states, and the files that some of them come from.

use std::io::BufReader;

use serde_json::json;

use crate::{Folder, last};

/// A rule under which state 1 turns into another, so that a test can tell which file was taken.
fn table(name: &str, next: u8) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n\
        1,0,0,0,0,{next}\n@COLORS\n0 1 2 3\n1 10 20 30\n{next} 40 50 60\n"
    )
}

fn one_cell(rule: &str) -> String {
    format!("x = 1, y = 1, rule = {rule}\nA!\n")
}

/// The state that the cell of a pattern turns into.
fn next_state(folder: &Folder, arguments: &[&str]) -> serde_json::Value {
    let ran = folder.run(&[arguments, &["--json", "-c", "next"]].concat());
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    let reply: serde_json::Value = serde_json::from_str(ran.out.lines().last().unwrap()).unwrap();
    reply["states"][0]["state"].clone()
}

#[test]
fn a_rule_is_looked_for_in_order() {
    let folder = Folder::new();
    for inner in ["in", "rules", ".golly/Rules"] {
        std::fs::create_dir_all(folder.path(inner)).unwrap();
    }
    let arguments = ["in/a.rle", "--rules", "rules"];
    folder.write("in/a.rle", one_cell("Mine"));
    let missing = folder.run(&[&arguments[..], &["-c", "next"]].concat());
    assert_eq!(missing.status, Some(1));
    assert!(missing.err.contains("looked for Mine.rule in in, rules"), "{}", missing.err);

    for (path, next) in [(".golly/Rules/Mine.rule", 2), ("rules/mine.rule", 3), ("in/Mine.rule", 4)]
    {
        folder.write(path, table("Mine", next));
        // The home folder is not found through `HOME` everywhere.
        if cfg!(unix) || next > 2 {
            assert_eq!(next_state(&folder, &arguments), next, "{path}");
        }
    }
    folder.write("in/a.rle", one_cell("Mine") + &table("Mine", 5));
    assert_eq!(next_state(&folder, &arguments), 5);
}

#[test]
fn the_name_of_a_rule_is_never_a_path() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("in")).unwrap();
    folder.write("Mine.rule", table("Mine", 2));
    folder.write("in/Mine.rule", table("Mine", 2));
    let whole = folder.path("Mine").display().to_string();
    for name in ["../Mine", "./Mine", "in/Mine", "..\\Mine", "~/Mine", &whole] {
        folder.write("in/a.rle", one_cell(name));
        for commands in ["load in/a.rle".into(), format!("rule {name}")] {
            let ran = folder.run(&["-c", &commands]);
            assert_eq!(ran.status, Some(1), "{name}");
            assert!(!ran.err.contains("looked for"), "{name}: {}", ran.err);
        }
    }
}

#[test]
fn a_fault_in_a_rule_file_has_its_place() {
    let folder = Folder::new();
    folder.write("Mine.rule", table("Mine", 2).replace("1,0,0,0,0", "1,0,q,0,0"));
    let ran = folder.run(&["-c", "rule Mine"]);
    assert!(ran.err.contains("Mine.rule:6:5: `q` is not a state or a variable"), "{}", ran.err);
}

#[test]
fn a_saved_rle_and_a_transcript_carry_the_rule() {
    let folder = Folder::new();
    folder.write("Mine.rule", table("Mine", 7) + "# a stray \0 and \x1b");
    let commands = "rule Mine; set 1 1; save a.rle; save a.mc; next; expect cell 1 1 state 7";
    let ran = folder.run(&["--record", "a.session", "-qc", commands]);
    assert_eq!(ran.status, Some(0));
    assert_eq!(ran.err.matches("Golly needs the file Mine.rule").count(), 1, "{}", ran.err);

    let elsewhere = Folder::new();
    for file in ["a.rle", "a.session"] {
        elsewhere.write(file, folder.read(file));
    }
    assert_eq!(next_state(&elsewhere, &["a.rle"]), 7);
    assert_eq!(elsewhere.run(&["--replay", "a.session"]).status, Some(0));
}

#[test]
fn a_script_may_hold_an_rle_with_its_rule() {
    let pasted = one_cell("Mine") + "\n" + &table("Mine", 6);
    for script in [format!("```\n{pasted}```\n"), pasted] {
        let ran = Folder::new().pipe(&["-q"], script + "next; status\n");
        assert!(ran.out.ends_with("Mine\nstates  6:1\n"), "{}{}", ran.out, ran.err);
    }
}

#[test]
fn every_state_comes_back_from_a_file() {
    let fill = "size 70 9; for n in 1..255; let x = n % 67; let y = n % 9; set state $n $x $y; end";
    for (rule, border) in [("23/3/256", "open"), ("R3,C256,S2-5,9,B4,NH", "wrap")] {
        // Golly has no macrocell files of Larger than Life.
        for file in ["a.rle", "a.rle.gz", "a.mc"].iter().take(if border == "open" { 3 } else { 2 })
        {
            let replies = Folder::new().json(&format!(
                "rule {rule}; {fill}; border {border}; save {file}; save - rle; rule life; load {file}; save - rle"
            ));
            let [.., before, _, _, after] = &replies[..] else { panic!("{replies:?}") };
            assert_eq!(before, after, "{rule} in {file}");
            assert_eq!(after["states"].as_array().unwrap().len(), 255);
        }
    }
}

#[test]
fn all_states_count_as_black_and_each_has_its_own_count() {
    let reply = last("load wireworld");
    assert_eq!([&reply["population"], &reply["black"], &reply["white"]], [33, 33, 0]);
    let counts =
        [(1, 2), (2, 2), (3, 29)].map(|(state, count)| json!({"state": state, "count": count}));
    assert_eq!(reply["states"], json!(counts));
    assert!(last("load two-colour-glider").get("states").is_none());
}

#[test]
fn the_three_notations_of_larger_than_life_are_one_rule() {
    for rule in ["R5,C0,M1,S34..58,B34..45,NM", "R5,C2,S33-57,B34-45", "5,34,45,34,58"] {
        // Kellie Evans's figure.
        assert_eq!(last(&format!("load bosco; rule {rule}; identify"))["period"], 166, "{rule}");
    }
}

#[test]
fn a_picture_has_the_colours_of_the_rule() {
    let folder = Folder::new();
    folder.write("Mine.rule", table("Mine", 8));
    folder
        .json("size 3 1; rule Mine; set 1 0; set state 8 2 0; export a.png scale 1; export a.svg");
    let file = std::fs::File::open(folder.path("a.png")).unwrap();
    let mut decoder = png::Decoder::new(BufReader::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = [0; 9];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!(pixels, [1, 2, 3, 10, 20, 30, 40, 50, 60]);
    let svg = folder.read("a.svg");
    assert!(["#010203", "#0a141e", "#28323c"].iter().all(|colour| svg.contains(colour)), "{svg}");
}

#[test]
fn no_two_states_look_alike_without_colour() {
    let cells = "for n in 1..255; let x = n % 16; let y = n / 16; set state $n $x $y; end";
    let grid =
        last(&format!("size 16; rule /2/256; {cells}; style classic; show"))["grid"].to_string();
    let characters = std::collections::BTreeSet::from_iter(grid.chars());
    assert!(characters.len() >= 256, "{grid}");
}

#[test]
fn no_command_after_a_pasted_rule_is_taken_for_a_part_of_it() {
    let pasted =
        one_cell("Mine") + &table("Mine", 6).replacen('\n', "\nload it in Golly\ninfo\n", 1);
    for slip in ["nxet 5", "expct pop 5", "set 1 x", "5 5"] {
        for ending in ["", "@NAMES\n1 head\n", "@TREE\nnum_states=2\n1 0 1\n"] {
            let ran = Folder::new().pipe(&["-q"], format!("{pasted}{ending}{slip}\nstatus"));
            assert!(ran.status == Some(1) && ran.err.contains(slip), "{slip}: {}", ran.err);
            assert!(!ran.err.contains("@TABLE"), "{}", ran.err);
        }
    }
}

#[test]
fn a_rule_may_be_pasted_a_line_at_a_time() {
    let mut shell = lifesh::Shell::new(lifesh::Options::default());
    let mut output = String::new();
    shell.run("next 5", &mut output);
    for line in (one_cell("Mine") + "\n" + &table("Mine", 6) + "\nnext").lines() {
        shell.run(line, &mut output);
    }
    assert_eq!(
        (shell.world().state(0, 0), shell.world().generation()),
        (6, &1u8.into()),
        "{output}"
    );
    assert!(!output.contains("gen 10"), "{output}");
}

#[test]
fn a_rule_file_that_is_not_used_gets_a_warning() {
    let folder = Folder::new();
    for (named, carried) in [("Maze", "Maze"), ("WireWorld", "Mine")] {
        folder.write("a.rle", one_cell(named) + &table(carried, 2));
        let warning = format!("the rule file `{carried}` was not used");
        assert!(folder.run(&["a.rle", "-qc", "next"]).err.contains(&warning), "{named}");
    }
    let alone = folder.pipe(&["-q"], table("Mine", 2) + "echo on");
    assert_eq!((alone.out.as_str(), alone.err.matches("was not used").count()), ("on\n", 1));
    let carried = folder.run(&["two-colour-glider", "-qc", "save a.rle; load a.rle"]);
    assert_eq!(carried.err, "");
}

#[test]
fn a_slip_in_the_name_of_a_rule_file_is_pointed_out() {
    let folder = Folder::new();
    folder.write("My-Loops.rule", table("My-Loops", 2));
    assert!(folder.run(&["-c", "rule my_loops"]).err.contains("there is `My-Loops`"));
    assert!(folder.run(&["-c", "rule ./My-Loops.rule"]).err.contains("leave out `.rule`"));
}

#[test]
fn check_tells_generations_apart_by_their_states() {
    let ran = Folder::new().run(&["wireworld", "-qc", "next 3; save a.rle; reset; check 4 a.rle"]);
    assert!(ran.out.contains("generation 3 in place of generation 4"), "{}", ran.out);
}

#[test]
fn a_pen_is_put_down_when_its_state_is_gone() {
    let ran = Folder::new().run(&["wireworld", "-qc", "enter state 3; load glider; 1 1"]);
    assert!(ran.err.contains("needs a pen"), "{}", ran.err);
}
