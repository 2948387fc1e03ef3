//! `check` reads a program's output as a person would have seen it.

use serde_json::Value;

use crate::checking::sheet;
use crate::student::{Grid, drawn, grid_of, run};
use crate::{Folder, project};

fn mark(world: &str, generations: usize, answer: &str) -> Value {
    let folder = Folder::new();
    folder.write("answer", answer);
    sheet(&folder, &format!("{world}; check {generations} answer")).remove(0)
}

#[test]
fn the_samples_get_their_verdicts() {
    let samples = project("tests/answers");
    let expected = std::fs::read_to_string(samples.join("expected.tsv")).unwrap();
    for line in expected.lines().skip(1) {
        let [answer, world, generations, verdict, why] = Vec::from_iter(line.split('\t'))[..]
        else {
            panic!("{line}");
        };
        let [answer, world] = [answer, world].map(|name| samples.join(name).display().to_string());
        for mark in
            sheet(&Folder::new(), &format!("load '{world}'; check {generations} '{answer}'"))
        {
            assert_eq!(mark["verdict"], verdict, "{why}: {mark}");
        }
    }
}

fn each_row(picture: &str, row: impl Fn(usize, &str) -> String) -> String {
    picture.lines().enumerate().map(|(y, text)| row(y, text)).collect()
}

/// Ways to print generation `n` of a world that is 10 cells wide and 8 high.
const STYLES: &[fn(usize, &Grid) -> String] = &[
    |n, grid| format!("Generation {n}\n{}", drawn(grid, " ", "*")),
    |_, grid| format!("{}\n[N]ext / [Q]uit: ", drawn(grid, ".", "X")),
    |_, grid| {
        let rows = each_row(&drawn(grid, " ", "o"), |_, row| format!("#{row}#\n"));
        format!("############\n{rows}############\n")
    },
    |_, grid| {
        let rows = each_row(&drawn(grid, " ", "#"), |_, row| format!("#{row}#\n"));
        format!("############\n{rows}############\n\n")
    },
    |_, grid| {
        each_row(&drawn(grid, "|   ", "| X "), |_, row| format!("{}+\n{row}|\n", "+---".repeat(10)))
    },
    |_, grid| each_row(&drawn(grid, ". ", "O "), |y, row| format!("{y:2} {row}\n")) + "alive: 12\n",
    |_, grid| {
        each_row(&drawn(grid, "0, ", "1, "), |_, row| {
            format!("[\n  {}\n  {}\n],\n", &row[..15], &row[15..28])
        }) + "\n"
    },
    |_, grid| each_row(&drawn(grid, ".", "*"), |y, row| format!("{row}\nDEBUG row {y} done\n")),
    |_, grid| drawn(grid, "⬜", "⬛") + "\n",
    |_, grid| drawn(grid, "\x1b[40m  \x1b[0m", "\x1b[47m  \x1b[0m") + "\n",
    |_, grid| drawn(grid, "\x1b[90m■\x1b[0m ", "\x1b[92m■\x1b[0m ") + "\n",
    |_, grid| format!("\x1b[H{}", drawn(grid, "  ", "\x1b[07m  \x1b[m").replace('\n', "\x1b[E")),
    |n, grid| format!("{}{}", if n > 0 { "\x1b[8A" } else { "" }, drawn(grid, ". ", "██")),
    |_, grid| each_row(&drawn(grid, ".", "#"), |y, row| format!("\x1b[{};1H{row}", y + 2)),
];

#[test]
fn in_every_style_a_right_run_is_right_and_a_broken_one_is_wrong() {
    let start = grid_of("exercise-medium");
    let dead = vec![vec![false; 10]; 8];
    for style in STYLES {
        let output =
            |frame: &dyn Fn(usize) -> Grid| String::from_iter((0..4).map(|n| style(n, &frame(n))));
        let right = output(&|n| run(&start, n, ""));
        assert_eq!(mark("load exercise-medium", 3, &right)["verdict"], "right", "{right}");
        assert_eq!(mark("load exercise-medium", 2, &right)["verdict"], "right", "{right}");
        assert_eq!(mark("load exercise-medium", 4, &right)["cause"], "generation", "{right}");
        let wraps = output(&|n| run(&start, n, "wrap"));
        assert_eq!(mark("load exercise-medium", 3, &wraps)["cause"], "wrap", "{wraps}");
        let dies = output(&|n| if n == 0 { start.clone() } else { dead.clone() });
        assert_eq!(mark("load exercise-medium", 3, &dies)["verdict"], "wrong", "{dies}");
    }
}

#[test]
fn a_program_that_kills_a_blinker_does_not_pass_by_its_first_frame() {
    let blinker = "size 5 3; set 1 1 2 1 3 1";
    for (dead_row, live_row) in [("     \n", " *** \n"), ("\n", " ***\n")] {
        let first = format!("{dead_row}{live_row}{dead_row}");
        let output = format!("Gen 0\n{first}Gen 1\n{0}Gen 2\n{0}", dead_row.repeat(3));
        let mark = mark(blinker, 2, &output);
        assert!(mark["message"].as_str().unwrap().contains("every cell is dead"), "{mark}");
    }
}

#[test]
fn a_full_screen_program_sends_only_what_changes() {
    // A box in the terminal's line-drawing letters, with a count for repeats, and then two edits.
    let start = "\x1b[?1049h\x1b[H\x1b[2J\x1b(0lq\x1b[4bk\x1b(B\x1b[2;1H\x1b(0x\x1b(B     \x1b(0x\x1b(B\
        \x1b[3;1H\x1b(0x\x1b(B O\x1b[2b \x1b(0x\x1b(B\x1b[4;1H\x1b(0x\x1b(B     \x1b(0x\x1b[5;1Hmq\x1b[4bj\x1b(B";
    let output = format!("{start}\x1b[2;4HO\r\x1b[B\x1b[2C O \x1b[4;4HO\x1b[?1049l");
    assert_eq!(mark("size 5 3; set 1 1 2 1 3 1", 1, &output)["verdict"], "right");
    assert_eq!(mark("size 5 3; set 1 1 2 1 3 1", 2, &output)["verdict"], "wrong");
}

#[test]
fn with_no_size_the_students_board_counts_until_a_border_is_named() {
    let start = grid_of("exercise-medium");
    let folder = Folder::new();
    folder.write("seed.txt", drawn(&start, ".", "*"));
    for mistake in ["", "wrap", "open", "in-place"] {
        folder.write(&format!("out-{mistake}"), drawn(&run(&start, 4, mistake), ".", "*"));
    }
    let verdicts = |border: &str| {
        let marks = sheet(
            &folder,
            &format!("load seed.txt; {border}; check 4 out- out-wrap out-open out-in-place"),
        );
        Vec::from_iter(marks.iter().map(|mark| mark["verdict"] == "right"))
    };
    assert_eq!(verdicts("status"), [true, true, true, false]);
    assert_eq!(verdicts("border dead"), [true, false, false, false]);
}

#[test]
fn a_program_may_show_more_or_less_than_each_generation_once() {
    let start = grid_of("exercise-medium");
    let at = |n| drawn(&run(&start, n, ""), ".", "#");
    let before_and_after =
        String::from_iter((0..3).map(|n| format!("Now:\n{}Next:\n{}", at(n), at(n + 1))));
    let empty_first =
        format!("{}\n{}\n{}\n{}\n{}", "..........\n".repeat(8), at(0), at(1), at(2), at(3));
    let two_styles = drawn(&start, "0 ", "1 ") + &at(3);
    let progress = format!("Computing\n...\n{}", at(3));
    for output in [before_and_after, empty_first, two_styles, progress] {
        assert_eq!(mark("load exercise-medium", 3, &output)["verdict"], "right", "{output}");
        assert_eq!(mark("load exercise-medium", 4, &output)["verdict"], "wrong", "{output}");
    }
    let dies = "#..\n.#.\n..#\n\n...\n.#.\n...\nAll the cells have died.\n";
    assert_eq!(mark("size 3; set 0 0 1 1 2 2", 5, dies)["verdict"], "right");
}

#[test]
fn an_empty_board_of_the_students_own_size_proves_nothing() {
    let folder = Folder::new();
    folder.write("seed.txt", ".**\n**.\n.*.\n");
    folder.write("answer", format!("{}\n", ".".repeat(20)).repeat(20));
    assert_eq!(sheet(&folder, "load seed.txt; check 10 answer")[0]["verdict"], "unreadable");
}

#[test]
fn words_alone_are_unreadable_and_never_wrong() {
    let outputs = [
        "",
        "Loading...\nDone...\n",
        "Usage: life FILE N\n",
        "Traceback (most recent call last):\n  File \"a.py\", line 3\n    x[9]\n    ~^^^\nIndexError\n",
        "Generation 1\nGeneration 2\nGeneration 3\n",
        "**********\n* Life   *\n**********\n",
    ];
    for output in outputs {
        let mark = mark("load exercise-medium", 3, output);
        assert_eq!(mark["verdict"], "unreadable", "{output}: {mark}");
    }
}

#[test]
fn each_students_folder_gives_its_answer_and_clutter_is_ignored() {
    let start = grid_of("exercise-medium");
    let folder = Folder::new();
    folder.write("class/Thumbs.db", [0, 1, 2]);
    folder.write("class/__MACOSX/a/._out.txt", [0, 5, 22]);
    folder.write("class/a/life.py", "print('hello')\n");
    folder.write("class/a/input.txt", drawn(&start, ".", "*"));
    folder.write("class/a/out.txt", drawn(&run(&start, 3, ""), ".", "*"));
    folder.write("class/b/desktop.ini", "[ViewState]\n");
    folder.write("class/b/result/out.txt", drawn(&run(&start, 3, "wrap"), ".", "*"));
    folder.write("class/c/life.py", "pass\n");
    folder.write("class/c/notes.md", "It does not work yet.\n");
    let marks = sheet(&folder, "load exercise-medium; check 3 class");
    let found = Vec::from_iter(
        marks.iter().map(|mark| format!("{} {}", mark["path"], mark["verdict"]).replace('"', "")),
    );
    assert_eq!(
        found,
        ["class/a/out.txt right", "class/b/result/out.txt wrong", "class/c/ unreadable"]
    );
}
