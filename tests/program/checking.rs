//! `check`, against programs that really make each classic mistake.

use serde_json::{Value, json};

use crate::Folder;
use crate::student::{drawn, grid_of, run};

pub fn sheet(folder: &Folder, commands: &str) -> Vec<Value> {
    let ran = folder.run(&["--json", "-c", commands]);
    let reply: Value = serde_json::from_str(ran.out.lines().last().unwrap()).unwrap();
    let answers = reply["answers"].as_array().unwrap_or_else(|| panic!("{ran:?}")).clone();
    let is_all_right = answers.iter().all(|answer| answer["verdict"] == "right");
    assert_eq!((ran.status, &reply["ok"]), (Some(i32::from(!is_all_right)), &json!(is_all_right)));
    answers
}

#[test]
fn every_mistake_shows_on_every_exercise() {
    for name in ["exercise-small", "exercise-medium", "exercise-large"] {
        for generations in 2..6 {
            let start = grid_of(name);
            let right = run(&start, generations, "");
            let columns = (0..right[0].len()).map(|x| right.iter().map(|row| row[x]).collect());
            let with = |mistake| run(&start, generations, mistake);
            let answers = [
                (right.clone(), Value::Null),
                (run(&start, generations + 1, ""), json!("generation")),
                (run(&start, generations - 1, ""), json!("generation")),
                (with("wrap"), json!("wrap")),
                (with("open"), json!("open")),
                (with("frozen edge"), json!("edge")),
                (with("dead edge"), json!("edge")),
                (with("in-place"), json!("in-place")),
                (with("self-count"), json!("self-count")),
                (with("survives on 4"), json!("rule")),
                (columns.collect(), json!("transposed")),
                (right[1..].into(), json!("size")),
                (with("clamped"), json!("clamped")),
                (with("one array"), json!("row-ends")),
                (with("no north-east"), json!("neighbour")),
                (with("west twice"), json!("neighbour")),
                (with("aliased"), json!("aliased")),
                (with("short loop"), json!("last-row")),
                (with("strips spaces"), json!("reading")),
                (with("reads newlines"), json!("reading")),
                (
                    right.iter().map(|row| row.iter().rev().copied().collect()).collect(),
                    json!("mirrored"),
                ),
            ];
            let folder = Folder::new();
            for (number, (grid, _)) in answers.iter().enumerate() {
                let (dead, live) = [(".", "#"), ("0 ", "1 "), ("-", "O")][number % 3];
                folder.write(&format!("{number:02}.txt"), drawn(grid, dead, live));
            }
            let marks = sheet(&folder, &format!("load {name}; check {generations} ."));
            let causes = Vec::from_iter(marks.iter().map(|mark| &mark["cause"]));
            assert_eq!(
                causes,
                Vec::from_iter(answers.iter().map(|(_, cause)| cause)),
                "{name} {generations}"
            );
            assert_eq!(marks.iter().filter(|mark| mark["verdict"] == "right").count(), 1);
            assert!(marks[9]["message"].as_str().unwrap().contains("B3/S234"));
        }
    }
}

#[test]
fn a_right_answer_is_right_however_it_is_written() {
    let start = grid_of("exercise-medium");
    let at = |generation, dead, live| drawn(&run(&start, generation, ""), dead, live);
    let captioned = |from: usize, dead, live| -> String {
        (0..4).map(|n| format!("Generation {}:\n{}\n", n + from, at(n, dead, live))).collect()
    };
    let stripped: String =
        at(3, " ", "*").lines().map(|row| row.trim_end().to_owned() + "\n").collect();
    let answers = [
        format!("10 8\n{}", at(3, " ", "*")),
        format!("10 8\n{}", at(3, ".", "O")),
        format!("8 10\n{}", at(3, "0", "1")),
        at(3, " ", "*"),
        stripped,
        at(3, ". ", "* "),
        at(3, "  ", "@ "),
        at(3, "o", "*"),
        format!("File? Generations? {}Bye!\n", at(3, ".", "#")),
        (0..4).map(|n| format!("Press Enter: {}", at(n, " ", "*"))).collect(),
        (0..4).map(|n| at(n, "-", "X") + "----------\n").collect(),
        (0..4).map(|n| at(n, " ", "*") + "--------------------\n").collect(),
        (0..4).map(|n| format!("{n}\n{}", at(n, "0", "1"))).collect(),
        format!("File name? world.txt\nHow many generations? 3\n{}Done.\n", captioned(0, ".", "X")),
        captioned(1, " ", "#"),
        format!("Start:\n{}After 3 generations:\n{}", at(0, ".", "*"), at(3, ".", "*")),
        (1..4).map(|n| at(n, "0", "1") + "==========\n").collect(),
        (0..4).map(|n| format!("\x1b[2J\x1b[H{}", at(n, ".", "@"))).collect(),
        Folder::new().run(&["-c", "load exercise-medium; next; next; next"]).out,
    ];
    for answer in answers {
        let folder = Folder::new();
        folder.write("a", &answer);
        let marks = sheet(&folder, "load exercise-medium; check 3 a");
        assert_eq!(marks[0]["verdict"], "right", "{answer}\n{marks:?}");
    }
}

#[test]
fn the_first_wrong_generation_of_a_whole_output_is_named() {
    let start = grid_of("exercise-medium");
    let output = |mistake, last| -> String {
        (0..=last)
            .map(|n| format!("Step {n}\n{}", drawn(&run(&start, n, mistake), ".", "#")))
            .collect()
    };
    let folder = Folder::new();
    folder.write("a", output("open", 4));
    folder.write("b", output("", 3));
    let marks = sheet(&folder, "load exercise-medium; check 4 a b");
    // Cells born outside in the first generation can tell only in the second.
    assert_eq!((&marks[0]["cause"], &marks[0]["first_wrong"]), (&json!("open"), &json!(2)));
    assert_eq!(marks[1]["message"], "it shows generation 3 in place of generation 4");

    // This one steps before it prints, so its step 4 is generation 5.
    let at = |n| drawn(&run(&start, n, ""), ".", "#");
    folder.write("c", String::from_iter((0..5).map(|n| format!("Step {n}\n{}", at(n + 1)))));
    assert_eq!(sheet(&folder, "load exercise-medium; check 4 c")[0]["cause"], "generation");
}

#[test]
fn a_missing_file_is_missing_and_a_slip_is_drawn() {
    let folder = Folder::new();
    folder.write("shifted.txt", "....\n....\n..**\n..**\n");
    folder.write("slip.txt", "*...\n.**.\n.**.\n....\n");
    folder.write("words.md", "I could not get it to work.\n");
    let commands = "size 4; set 1 1 1 2 2 1 2 2; check 1 block none/*.txt words.md s*.txt";
    let ran = folder.run(&["--record", "r.session", "-qc", commands]);
    let lines: Vec<_> = ran.out.lines().collect();
    assert_eq!(lines[0], "block        unreadable: there is no such file");
    assert_eq!(lines[1], "none/*.txt   unreadable: there is no such file");
    assert!(lines[2].starts_with("words.md     unreadable: line 1: this is not a pattern"));
    assert_eq!(lines[3], "shifted.txt  wrong: the cells are right, but shifted by 1,1");
    let why =
        "The first wrong cell is 0,0: it was dead with 1 live neighbour, so it should stay dead";
    let verdict = "slip.txt     wrong: 1 cell off, and none of the usual bugs explains it";
    assert_eq!(lines[4], format!("{verdict}. {why}"));
    assert_eq!(lines[7], "0 | + . . . |");
    assert!(ran.err.contains("5 of 5 answers are not right"));

    let elsewhere = Folder::new();
    elsewhere.write("r.session", folder.read("r.session"));
    assert_eq!(elsewhere.run(&["--replay", "r.session"]).out, "r.session: ok\n");
}

#[test]
fn a_great_many_wrong_answers_get_a_line_each_but_not_a_board() {
    let folder = Folder::new();
    for number in 0..40 {
        folder.write(&format!("{number}.txt"), "O....\n.....\n..O..\n.....\n.O..O\n");
    }
    let ran = folder.run(&["-qc", "size 5; set 1 2 2 2 3 2; check 1 *.txt"]);
    assert_eq!(ran.out.matches("wrong: ").count(), 40);
    assert_eq!(ran.out.matches("`-` is only in").count(), 30);
}
