//! A student's first steps: pasting a picture, asking why, and the usual stumbles.

use std::io;

use lifesh::{Channel, Flow, Host, Options, Shell};
use serde_json::json;

use crate::{Folder, last};

/// A terminal of 80x24.
#[derive(Default)]
struct Screen(String);

impl Host for Screen {
    fn write(&mut self, channel: Channel, text: &str) -> io::Result<()> {
        self.0.write(channel, text)
    }

    fn seed(&mut self) -> u64 {
        0
    }

    fn screen(&self) -> Option<[usize; 2]> {
        Some([80, 24])
    }
}

/// What the last of some inputs prints.
fn on_screen(has_blocks: bool, inputs: &[&str]) -> String {
    let mut options = Options::default();
    options.has_blocks = has_blocks;
    let mut shell = Shell::new(options);
    let mut screen = Screen::default();
    for input in inputs {
        screen.0.clear();
        assert_eq!(shell.run(input, &mut screen), Flow::Continue, "{}", screen.0);
    }
    screen.0
}

#[test]
fn a_field_that_is_a_little_too_tall_is_shown_exactly() {
    let commands = "load acorn; next 40";
    let piped = Folder::new().run(&["-c", commands]).out;
    let rows =
        |text: &str| Vec::from_iter(text.lines().filter(|l| l.contains('|')).map(String::from));
    assert_eq!(rows(&on_screen(false, &[commands])), rows(&piped));

    let blocks = on_screen(true, &["load acorn", "next 40"]);
    let halves = blocks.matches(['▀', '▄']).count() + 2 * blocks.matches('█').count();
    assert_eq!(json!(halves), last(commands)["population"]);
    assert_eq!(blocks.lines().count(), 30 / 2 + 3);
}

#[test]
fn a_reduced_picture_cannot_be_taken_for_cells() {
    for has_blocks in [false, true] {
        let board = on_screen(has_blocks, &["size 500", "random seed 1"]);
        assert!(board.contains("scale 1:") && !board.contains(['*', 'O']), "{board}");
    }
}

#[test]
fn the_patterns_fit_a_screen() {
    let listing = on_screen(false, &["patterns"]);
    assert!(listing.lines().count() < 22 && listing.contains("gosper-gun"), "{listing}");
}

#[test]
fn a_pasted_picture_loads_and_replays() {
    for (paste, status) in [
        ("3 2\r\n.*.\r\n*O.\r\n", "pop 3  white 1  black 2  3x2 field"),
        ("#.#\n##.", "pop 4  white 0  black 4  open"),
        ("0 1 0\n1 1 0\n", "pop 3  white 0  black 3  open"),
    ] {
        assert!(on_screen(false, &[paste]).contains(status), "{paste}");
    }
    let folder = Folder::new();
    let script = "#####\nsize 2\n##..\n.#..\nborder dead\n```\n2 2\n0 1\n1 1\n```\nstatus\n";
    let ran = folder.pipe(&["--record", "r.session"], script);
    assert!(ran.out.contains("pop 3  white 0  black 3  4x2 dead\n"), "{ran:?}");
    assert!(ran.out.ends_with("pop 3  white 0  black 3  2x2 dead\n"), "{ran:?}");
    assert_eq!(folder.run(&["--replay", "r.session"]).out, "r.session: ok\n");
}

#[test]
fn why_and_the_overlays_agree_with_the_next_generation() {
    for setup in ["size 6 5; random seed 3", "size 6 5; border wrap; rule B35/S124; random seed 4"]
    {
        let places = Vec::from_iter((0..30).map(|n| (n % 6, n / 6)));
        let asks: String = places.iter().map(|(x, y)| format!("why {x} {y};")).collect();
        let mut replies = Folder::new()
            .json(&format!("{setup}; {asks} show neighbours; show changes; next; save -"));
        let [counts, changes, _, saved] = &replies.split_off(replies.len() - 4)[..] else {
            panic!()
        };
        let at = |grid: &serde_json::Value, x: usize, y: usize| {
            grid["grid"][y + 2].as_str().unwrap().as_bytes()[4 + 2 * x] as char
        };
        for (&(x, y), why) in places.iter().zip(&replies[replies.len() - 30..]) {
            let next = saved["text"].as_str().unwrap().lines().nth(y + 1).unwrap().as_bytes()[x];
            let name = [(b'*', "black"), (b'O', "white"), (b' ', "dead")]
                .into_iter()
                .find(|n| n.0 == next);
            assert_eq!(why["next"], name.unwrap().1);
            assert_eq!(why["neighbours"], at(counts, x, y).to_digit(10).unwrap());
            let fate = match at(changes, x, y) {
                '+' => "born",
                '-' => "dies",
                '.' => "stays dead",
                _ => "survives",
            };
            assert_eq!(why["fate"], fate);
        }
    }
}

#[test]
fn stumbles_work_or_point_the_way() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("week1")).unwrap();
    folder.write("world.txt", "2 1\n**\n");
    folder.write("week1/Glider.txt", "2 1\n**\n");
    for (command, hint) in [
        ("load wrold.txt", "did you mean `world.txt`?"),
        ("load world", "did you mean `world.txt`?"),
        ("load week1/glidr.txt", "did you mean `week1/Glider.txt`?"),
        ("world.txt", "did you mean `load world.txt`?"),
        ("xx", "a pasted picture needs at least two rows"),
        ("prev", "did you mean `back`?"),
        ("enter white; enter off; 1 1", "choose a pen with `enter white`"),
    ] {
        assert!(folder.run(&["-qc", command]).err.contains(hint), "{command}");
    }
    let reply = last("set alive 1 1; set 2 2 3 3; border torus");
    assert_eq!((&reply["black"], &reply["border"]), (&json!(3), &json!("wrap")));
    assert!(on_screen(false, &["load glider; next 9; back 2", "", ""]).contains("gen 3 "));
}

#[test]
fn a_world_can_be_read_again_or_from_standard_input() {
    let folder = Folder::new();
    folder.write("w.txt", "2 1\n**\n");
    let replies = folder.json("load w.txt; size 5; save w.txt; size 7; reload");
    assert_eq!(replies[4]["width"], 5);
    if cfg!(unix) {
        let ran = folder.pipe(&["-", "-qc", "border dead; status"], "010\n011\n");
        assert_eq!(ran.out, "gen 0  pop 3  white 0  black 3  3x2 dead\n");
    }
}
