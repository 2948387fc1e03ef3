//! Flags, pipes, exit codes and JSON.

use serde_json::{Value, json};

use crate::{Folder, last};

#[test]
fn a_pipe_a_file_and_an_argument_print_the_same() {
    let folder = Folder::new();
    let script = "\u{feff}LOAD pulsar # a comment\r\n\r\nnext; status\rquit\nnonsense";
    folder.write("s.lifesh", script);
    let runs = [
        folder.pipe(&[], script),
        folder.run(&["-f", "s.lifesh"]),
        folder.run(&["pulsar", "-c", "n", "-c", "status"]),
    ];
    for ran in &runs {
        assert_eq!((ran.status, &ran.out, ran.err.as_str()), (Some(0), &runs[0].out, ""));
    }
    assert!(runs[0].out.ends_with("gen 1  pop 56  white 0  black 56  17x17 dead\n"));
    assert!(!folder.path(".local").exists(), "a script has no history");
}

#[test]
fn a_script_stops_at_its_first_error_unless_told_to_go_on() {
    let folder = Folder::new();
    folder.write("s.lifesh", "echo one\necho é; set whte 1 1; echo two\necho three");
    let ran = folder.run(&["-f", "s.lifesh"]);
    assert_eq!((ran.status, ran.out.as_str()), (Some(1), "one\né\n"));
    let expected = "s.lifesh:2:13: error: expected `white`, `black`, `dead` or `state`, found `whte`\n  \
        echo é; set whte 1 1; echo two\n              ^^^^\nhint: did you mean `white`?\n";
    assert_eq!(ran.err, expected);
    let ran = folder.run(&["--keep-going", "-f", "s.lifesh"]);
    assert_eq!((ran.status, ran.out.as_str()), (Some(1), "one\né\ntwo\nthree\n"));
}

#[test]
fn bytes_that_are_not_text_are_an_error_with_a_place() {
    let ran = Folder::new().pipe(&["--keep-going"], b"echo a\necho caf\xe9\necho b");
    assert_eq!((ran.status, ran.out.as_str()), (Some(1), "a\nb\n"));
    assert!(ran.err.starts_with("<stdin>:2:9: error: this line is not UTF-8"), "{}", ran.err);
}

#[test]
fn bad_flags_exit_with_2_and_missing_files_with_1() {
    for (arguments, status) in [
        (&["--nonsense"][..], 2),
        (&["--threads", "0"], 2),
        (&["--memory", "lots"], 2),
        (&["--color", "blue"], 2),
        (&["-c", "show", "-f", "x"], 2),
        (&["-f", "missing"], 1),
        (&["-f", "."], 1),
        (&["--replay", "missing"], 1),
        (&["missing", "-c", "echo ran"], 1),
    ] {
        let ran = Folder::new().run(arguments);
        assert_eq!(
            (ran.status, ran.out.as_str(), ran.err.contains("error")),
            (Some(status), "", true),
            "{arguments:?}"
        );
    }
}

#[test]
fn help_completions_and_the_man_page_know_the_flags() {
    for arguments in
        [&["--help"][..], &["--completions", "bash"], &["--completions", "zsh"], &["--man"]]
    {
        let ran = Folder::new().run(arguments);
        assert!(
            ran.status == Some(0) && ran.out.replace('\\', "").contains("--keep-going"),
            "{arguments:?}"
        );
    }
    let version = Folder::new().run(&["--version"]).out;
    let (release, instructions) = version.split_once('\n').unwrap();
    assert_eq!(release, format!("lifesh {}", env!("CARGO_PKG_VERSION")));
    assert!(instructions.starts_with("instruction set: "));
}

#[test]
fn quiet_prints_only_what_was_asked_for() {
    let ran = Folder::new()
        .run(&["-qc", "size 2; random 100% white; enter white; save a.txt; save -; status"]);
    assert_eq!(ran.out, "2 2\nOO\nOO\ngen 0  pop 4  white 4  black 0  2x2 dead\n");
    assert!(ran.err.starts_with("seed "), "a picked seed is never lost");
}

#[test]
fn json_is_one_object_for_each_command() {
    let ran = Folder::new().run(&[
        "--json",
        "--keep-going",
        "-c",
        "size 2 1; nxt; set white 1 0; show; border open",
    ]);
    let replies: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((ran.status, replies.len()), (Some(1), 5));
    assert_eq!(
        [&replies[1]["ok"], &replies[1]["error"], &replies[1]["column"]],
        [&json!(false), &json!("unknown command `nxt`"), &json!(11)]
    );
    let expected = json!({
        "command": "set", "ok": true, "generation": 0, "population": 1, "white": 1, "black": 0,
        "width": 2, "height": 1, "border": "dead", "rule": "B3/S23",
    });
    assert_eq!(replies[2], expected);
    assert_eq!((&replies[3]["grid"][2], &replies[4]["width"]), (&json!("0 | . O |"), &Value::Null));
}

#[test]
fn play_in_a_pipe_prints_each_frame_and_is_one_step_to_undo() {
    let ran = Folder::new().run(&["-qc", "size 1; play 5 step 2; undo; status"]);
    let generations: Vec<_> =
        ran.out.lines().filter_map(|line| line.strip_prefix("gen ")?.split(' ').next()).collect();
    assert_eq!(generations, ["2", "4", "5", "0"]);
    assert_eq!((&last("play 3")["generation"], &last("play 3")["grid"]), (&json!(3), &Value::Null));
}

#[test]
fn a_large_world_does_not_flood_a_pipe() {
    let whole = Folder::new().run(&["-qc", "size 120; random seed 1; show"]).out;
    assert!(whole.lines().count() == 124 && !whole.contains("scale"));
    let scaled = Folder::new().run(&["-qc", "size 4000; random seed 1; show"]).out;
    assert!(scaled.lines().count() < 124 && scaled.contains("scale 1:64"));
}

#[test]
fn a_file_wins_over_a_built_in_and_paths_may_be_awkward() {
    let folder = Folder::new();
    folder.write("pulsar", "1 1\n*");
    let replies = folder.json(r#"load pulsar; save "~/a; b#.rle"; load Pulsar; load a\;\ b\#.rle"#);
    assert_eq!(Vec::from_iter(replies.iter().map(|reply| &reply["population"])), [1, 1, 48, 1]);
}

#[test]
fn each_failure_on_a_long_line_has_its_own_column() {
    let ran = Folder::new().pipe(&["--keep-going"], "echo é; x; ".repeat(1000));
    assert_eq!(ran.err.matches("unknown command").count(), 1000);
    assert!(ran.err.contains(&format!("<stdin>:1:{}: error", 999 * 11 + 9)));
}

#[test]
fn a_seed_gives_the_same_cells_for_ever() {
    assert_eq!(
        last("size 12 2; random seed 1; save -")["text"],
        "12 2\n  O  OO*O O \n*   *  *O O \n"
    );
    assert_eq!(
        last("load soup:1:0; save - cells")["text"].as_str().unwrap().lines().nth(1),
        Some("....OO.O...OOOO")
    );
    let large = last("size 1000; random 12.5% seed 2");
    assert!(large["population"].as_u64().unwrap().abs_diff(125_000) < 1500);
    assert!(large["white"].as_u64().unwrap().abs_diff(62_500) < 1200);
}

#[test]
fn steps_that_nobody_sees_come_to_the_same_and_undo_one_by_one() {
    let steps = "next\nnext 3\n".repeat(150);
    let questions = "save - rle\n";
    let script = format!(
        "load r-pentomino\n{steps}{questions}{}{questions}{}{questions}back 7\nnext\nundo\n{questions}",
        "undo\n".repeat(201),
        "redo\n".repeat(100),
    );
    let saved = |generations: u32| {
        let commands = format!("load r-pentomino; next {generations}; save - rle");
        crate::last(&commands)["text"].as_str().unwrap().to_owned()
    };
    let expected = [600, 197, 397, 390].map(saved).concat();
    assert_eq!(Folder::new().pipe(&["-q"], &script).out, expected);

    let folder = Folder::new();
    folder.write("script", script);
    let seen = folder.run(&["--json", "-f", "script"]).out;
    let replies = seen.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let texts = replies.filter_map(|reply| reply["text"].as_str().map(String::from));
    assert_eq!(String::from_iter(texts), expected);
}
