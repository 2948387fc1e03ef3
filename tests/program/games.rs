//! The game from the outside: matches, puzzles, reviews, films and saved games.

use serde_json::{Value, json};

use crate::pictures::gif_frames;
use crate::{Folder, last};

/// A blinker of White's against a single cell, which dies at once.
const WHITE_WINS: &str = "3 4 4 4 5 4; 0 0; settle";
const PLUS: &str = "3 4 4 4 5 4 4 3 4 5";

/// Version 1 of the format, which every later release must read.
const SAVED: &str = "\
lifesh game 1
variant dynamic
cells 4
every 2
side 7
limit 11
computer black
swapped yes
level easy
seed 5
total 3 6 5
match 1 4 0
move 0 white 1,1 2,1 1,2 2,2
move 0 black 5,5 1,3
move 2 white -2,8
move 2 black pass
generation 3
end
";

fn points(reply: &Value) -> String {
    let squares = reply.as_array().unwrap().iter();
    Vec::from_iter(squares.map(|square| format!("{},{}", square[0], square[1]))).join(" ")
}

#[test]
fn a_rematch_swaps_the_colours_and_totals_go_by_player() {
    let score = last(&format!("game static cells 3; {WHITE_WINS}; rematch; {WHITE_WINS}; score"));
    assert_eq!(score["total"], json!({"white": 6, "black": 0}));
    assert_eq!(
        score["players"],
        json!([
            {"name": "player 1", "colour": "black", "points": 3, "games": 2},
            {"name": "player 2", "colour": "white", "points": 3, "games": 2},
        ])
    );
    let second = last("game static computer black seed 1; resign; rematch");
    assert_eq!(second["game"]["computer"][0]["colour"], "white");
}

#[test]
fn the_start_says_who_is_favoured() {
    for (options, favoured) in [
        ("static cells 3", json!("white")),
        ("static cells 4", json!(null)),
        ("static", json!("black")),
        ("dynamic", json!("black")),
    ] {
        assert_eq!(last(&format!("game {options}"))["favoured"], favoured, "{options}");
    }
}

#[test]
fn the_field_has_the_side_that_is_asked_for() {
    let folder = Folder::new();
    assert_eq!(last("game static side 12; 11 11")["width"], 12);
    assert!(folder.run(&["-c", "game static side 4; 4 0"]).err.contains("from 0 to 3"));
    assert!(folder.run(&["-c", "game static side 4 limit 9"]).err.contains("even limit"));
}

#[test]
fn a_puzzle_has_as_few_answers_as_its_level_says_and_they_win() {
    let folder = Folder::new();
    for (level, replies, opening) in [
        ("easy", 646, "white 5,3 6,3 6,5 7,6 5,7"),
        ("normal", 149, "white 4,0 5,0 3,1 4,1 0,5"),
        ("hard", 34, "white 0,0 1,0 1,1 7,5 8,6"),
    ] {
        let start = format!("game puzzle level {level} seed 1");
        let [puzzle, solution, saved] = &folder.json(&format!("{start}; solve; game save -"))[..]
        else {
            panic!("three commands have three replies")
        };
        assert_eq!(puzzle["best_replies"], replies);
        assert_eq!(solution["best_replies"], replies);
        assert!(saved["text"].as_str().unwrap().contains(opening), "{saved}");
        let played =
            folder.run(&["-c", &format!("{start}; {}; settle", points(&solution["move"]))]);
        assert!(played.out.contains("the puzzle is solved"), "{}", played.out);
    }
}

#[test]
fn a_review_finds_the_mistake_and_its_better_move_is_better() {
    let opening = format!("game static; {PLUS}");
    let review = last(&format!("{opening}; 0 0 8 8 0 8; settle; review"));
    let [white, black] = [0, 1].map(|index| &review["moves"][index]);
    assert_eq!(white["worth"], json!({"white": 0, "black": 4}));
    assert_eq!(black["worth"], json!({"white": 4, "black": 0}));
    assert_eq!([&white["decisive"], &black["decisive"]], [false, true]);
    let better = last(&format!("{opening}; {}; settle", points(&black["better"]["move"])));
    assert_eq!(better["game"]["result"]["black"], 4);
}

#[test]
fn a_finished_game_can_be_looked_through_without_leaving_it() {
    let game = "game dynamic computer both seed 1";
    let replies =
        Folder::new().json(&format!("{game}; settle; goto 21; back; next 2; review; score"));
    let [_, end, _, _, again, review, score] = &replies[..] else { panic!("{replies:?}") };
    assert_eq!(again["population"], end["population"]);
    assert_eq!(review["moves"].as_array().unwrap().len(), 16);
    assert_eq!(score["games"], 1);
    // Its moves are in the earlier generations too.
    let cells = |commands: &str| last(&format!("{game}; {commands}; save - rle"))["text"].clone();
    assert_eq!(cells("settle; goto 7"), cells("next 7"));
}

#[test]
fn leaving_a_game_by_the_way_is_said() {
    let folder = Folder::new();
    folder.write("a.game", SAVED);
    let warning = |commands| folder.run(&["-c", commands]).err;
    assert!(warning("game resume a.game; undo").contains("`redo` brings it back"));
    assert!(warning("game resume a.game; back; settle").contains("have left the game"));
    assert_eq!(warning("game resume a.game; back; load glider"), "");
}

#[test]
fn a_cell_of_the_present_move_can_be_taken_back_and_no_other() {
    let taken_back = last("game static; 1 1; 2 2; 3 3; set dead 2 2");
    assert_eq!([&taken_back["white"], &taken_back["game"]["left"]], [2, 3]);
    let ran = Folder::new().run(&["-c", &format!("game static; {PLUS}; set dead 4 4")]);
    assert_eq!(ran.status, Some(1));
}

#[test]
fn a_gif_shows_the_game_as_it_was_played() {
    let folder = Folder::new();
    folder.json(&format!("game static cells 3; {WHITE_WINS}; export a.gif scale 8"));
    // A cell is 5 pixels square at this scale.
    let cells = |frame: &Vec<String>, glyph: char| frame.concat().matches(glyph).count() / 25;
    let frames = gif_frames(&folder.path("a.gif"));
    let counts = Vec::from_iter(frames.iter().map(|frame| (cells(frame, 'O'), cells(frame, '*'))));
    assert_eq!(counts, [(0, 0), (3, 0), (3, 1), (3, 0)]);
}

#[test]
fn a_game_that_is_saved_at_any_point_goes_on_as_if_it_had_not_been() {
    let steps = [
        "game dynamic side 8 computer black seed 3",
        "resign",
        "rematch",
        "7 7",
        "6 7 7 6",
        "next 2",
        "next",
        "pass",
        "next 3",
        "resign",
    ];
    let folder = Folder::new();
    let questions = "show; score; review; game save -";
    let ending = |commands: String| {
        let mut replies = folder.json(&format!("{commands}; {questions}"));
        replies.split_off(replies.len() - 4)
    };
    let unbroken = ending(steps.join("; "));
    for cut in 1..=steps.len() {
        folder.json(&format!("{}; game save a.game", steps[..cut].join("; ")));
        let resumed = ending(format!("game resume a.game; {}", steps[cut..].join("; ")));
        assert_eq!(resumed, unbroken, "after {cut} steps");
    }
}

#[test]
fn version_1_opens_whole() {
    let folder = Folder::new();
    folder.write("a.game", format!("\u{feff}# ours\n\n{}", SAVED.replace('\n', "\r\n")));
    let replies = folder.json("game resume a.game; game save -");
    assert_eq!(replies[0]["generation"], 3);
    assert_eq!(replies[1]["text"], SAVED);
}

#[test]
fn the_referee_checks_a_saved_game() {
    let folder = Folder::new();
    let long_tail = format!("end\n{}", "# more\n".repeat(10_000));
    for (old, new, complaint) in [
        ("game 1", "game 3", "1:1: it is of version 3"),
        ("limit 11", "limit 12", "6:1: the referee refuses this: a 7x7 opening field needs an odd"),
        ("5,5", "2,2", "14:1: the referee refuses this: 2,2 is taken"),
        ("5,5", "7,5", "14:1: the referee refuses this: 7,5 is off the opening field"),
        ("5,5", "5,5 6,6", "14:1: the referee refuses this: black has only 2 cells"),
        ("2 white", "1 white", "15:1: the referee refuses this: no move is due"),
        ("2 white", "2 black", "15:1: the referee refuses this: it is white's move"),
        ("generation 3", "generation 9", "17:1: the referee refuses this: the game is over"),
        ("match 1 4", "match 1 5", "12:1: expected a number from 0 to 4, found `5`"),
        ("end\n", "end\nend\n", "19:1: expected nothing after `end`"),
        ("end\n", &long_tail, "limit of 64 KiB"),
    ] {
        folder.write("a.game", SAVED.replace(old, new));
        let ran = folder.run(&["-c", "game resume a.game"]);
        assert!(ran.status == Some(1) && ran.err.contains(complaint), "{new}: {}", ran.err);
    }
    let cuts = (0..SAVED.len() - 1).map(|length| {
        folder.write(&format!("{length}.game"), &SAVED[..length]);
        format!("game resume {length}.game\n")
    });
    let ran = folder.pipe(&["--keep-going"], String::from_iter(cuts));
    assert_eq!(ran.out, "", "a game that is cut off is refused");
}

#[test]
fn a_world_and_a_game_are_not_taken_for_each_other() {
    let folder = Folder::new();
    let saved = folder.run(&["-c", "game static; 1 1; save a.rle; game save a.game"]);
    assert!(saved.err.contains("keeps only the cells"), "{}", saved.err);
    assert!(folder.run(&["-c", "load a.game"]).err.contains("`game resume PATH`"));
    assert!(folder.run(&["-c", "game resume a.rle"]).err.contains("not a saved game"));
}

#[test]
fn a_recording_carries_the_kept_game() {
    let folder = Folder::new();
    assert!(folder.run(&["-c", "game resume"]).err.contains("no unfinished game"));
    folder.json("game static; 1 1; game save");
    folder.run(&["--record", "r.session", "-c", "game resume; 2 2; game save; game resume"]);
    let elsewhere = Folder::new();
    elsewhere.write("r.session", folder.read("r.session"));
    assert_eq!(elsewhere.run(&["--replay", "r.session"]).status, Some(0));
    assert!(!elsewhere.path(".local").exists());
}

#[test]
fn hint_and_the_hard_player_get_what_the_solver_promises() {
    // The first game is a draw with best play, and White wins the second.
    for (options, lead) in [("cells 4", 0), ("cells 3", 2)] {
        let lead_of = |points: &serde_json::Value| {
            points["white"].as_i64().unwrap() - points["black"].as_i64().unwrap()
        };
        let hint = crate::last(&format!("game static {options}; hint"));
        assert_eq!(lead_of(&hint["expected"]), lead, "{options}");
        for seed in 1..4 {
            let commands =
                format!("game static {options} computer both level hard seed {seed}; settle");
            assert_eq!(lead_of(&crate::last(&commands)["game"]["result"]), lead, "{commands}");
        }
    }
    for position in ["cells 4; 4 4", "cells 4 side 7", "cells 6; 0 0 1 0 0 1 1 1 8 8 7 8"] {
        let replies = Folder::new().json(&format!("game static {position}; hint; solve"));
        let [.., hint, solution] = &replies[..] else { panic!() };
        assert_eq!(hint["expected"], solution["expected"], "{position}");
    }
}
