//! Fair options, matches, puzzles in grades, and games that are played by message.

use serde_json::{Value, json};

use crate::{Folder, last};

fn typed(squares: &Value) -> String {
    let numbers = squares.as_array().unwrap().iter().flat_map(|square| square.as_array().unwrap());
    Vec::from_iter(numbers.map(Value::to_string)).join(" ")
}

#[test]
fn neither_colour_is_favoured_in_the_fair_dynamic_game() {
    for level in ["easy", "normal"] {
        let script = format!(
            "for s in 1..200; game dynamic fair computer both level {level} seed $s; settle; end"
        );
        let replies = Folder::new().json(&script);
        let wins = |colour: &str| {
            replies.iter().filter(|reply| reply["game"]["result"]["winner"] == colour).count()
        };
        let [white, black] = [wins("white"), wins("black")];
        assert!(
            white + black > 180 && 10 * white.max(black) <= 6 * (white + black),
            "{level}: {white} to {black}"
        );
    }
}

#[test]
fn with_an_alternating_lead_whoever_moved_last_moves_first() {
    let opening = "game dynamic fair; 0 0 1 0 0 1 1 1 4 0 5 0; 7 7 8 7 7 8 8 8";
    let replies =
        Folder::new().json(&format!("{opening}; settle; 12 0; pass; settle; pass; pass; settle"));
    let turns = Vec::from_iter(replies[3..].iter().map(|reply| reply["game"]["turn"].clone()));
    assert_eq!(json!(turns), json!(["black", "white", null, "white", "black", null, null]));
    assert_eq!(replies[9]["game"]["result"]["reason"], "cycle");
}

#[test]
fn hard_beats_normal_even_with_white() {
    // With the usual options, White wins only 1 game in 25 between equal players.
    let mut wins = 0;
    for seed in 1..=4 {
        let folder = Folder::new();
        let mut script = format!("game dynamic computer black seed {seed}");
        loop {
            let game =
                folder.json(&format!("{script}; game save a.game")).pop().unwrap()["game"].clone();
            if !game["result"].is_null() {
                wins += i32::from(game["result"]["winner"] == "white");
                break;
            }
            let next = match game["turn"].is_null() {
                true => "settle".into(),
                false => typed(&folder.json("game resume a.game; hint")[1]["move"]),
            };
            script =
                format!("game resume a.game; {}", if next.is_empty() { "pass" } else { &next });
        }
    }
    assert_eq!(wins, 4);
}

#[test]
fn a_match_keeps_one_variant_its_options_and_its_players() {
    let games =
        |next: &str| last(&format!("game static; resign; {next}; resign; score"))["games"].clone();
    for same in ["rematch", "game static"] {
        assert_eq!(games(same), 2, "{same}");
    }
    for other in [
        "game dynamic",
        "game static cells 4",
        "game static limit 11",
        "game static names A B",
        "game",
    ] {
        assert_eq!(games(other), 1, "{other}");
    }
}

#[test]
fn names_follow_their_players_and_the_result_is_said_once() {
    let folder = Folder::new();
    let ran = folder.run(&["-c", "game names Ann 'Bo Li'; resign; rematch; game save a.game"]);
    assert_eq!(ran.out.matches("Bo Li beat Ann").count(), 1, "{}", ran.out);
    let players = folder.json("game resume a.game; score")[1]["players"].clone();
    let facts = |player: &Value| json!([player["name"], player["colour"], player["points"]]);
    assert_eq!(
        [facts(&players[0]), facts(&players[1])],
        [json!(["Ann", "black", 0]), json!(["Bo Li", "white", 4])]
    );
    assert!(folder.run(&["-c", "game names Ann"]).err.contains("expected a name"));
}

#[test]
fn retry_goes_back_to_before_the_persons_move_and_takes_back_the_points() {
    let replies =
        Folder::new().json("game seed 1; 3 4 4 4 5 4 4 3; settle; retry; score; undo; score");
    assert_eq!((&replies[3]["population"], &replies[3]["game"]["left"]), (&json!(0), &json!(4)));
    assert_eq!((&replies[4]["games"], &replies[6]["games"]), (&json!(0), &json!(1)));

    let played = "game dynamic; 1 1 2 1 3 1 1 7 1 8; 6 6 7 6 6 7; settle; 0 0; pass; next";
    for (retry, generation, turn) in
        [("retry", 3, "black"), ("retry 3", 3, "white"), ("retry 2", 0, "black")]
    {
        let reply = last(&format!("{played}; {retry}"));
        assert_eq!(
            (&reply["generation"], &reply["game"]["turn"]),
            (&json!(generation), &json!(turn))
        );
    }
    for refused in
        ["game; retry", "game static; 0 0; retry 9", "game seed 1; 0 0 1 1 2 2 3 3; retry 2"]
    {
        assert_eq!(Folder::new().run(&["-c", refused]).status, Some(1), "{refused}");
    }
}

#[test]
fn a_smaller_share_of_the_moves_wins_in_each_grade() {
    let mut share_before = 1.0;
    for grade in 1..=8 {
        let start = format!("game puzzle grade {grade} seed 7");
        let replies = Folder::new().json(&format!("{start}; solve"));
        let [puzzle, solution] = [&replies[0], &replies[1]];
        assert_eq!(solution["expected"], json!({"white": 0, "black": 4}));
        assert_eq!(puzzle["best_replies"], solution["best_replies"]);
        let share =
            solution["best_replies"].as_f64().unwrap() / solution["replies"].as_f64().unwrap();
        assert!(share < share_before, "grade {grade}");
        share_before = share;

        let answer = typed(&solution["move"]);
        let replies =
            Folder::new().json(&format!("{start}; {answer}; settle; retry; undo; rematch"));
        assert_eq!(replies[3]["game"], puzzle["game"]);
        assert_eq!(replies[5]["grade"], 8.min(grade + 1));
    }
}

#[test]
fn a_puzzles_hints_come_in_stages_and_its_given_cells_stay() {
    let folder = Folder::new();
    let ran = folder.run(&["-qc", "game puzzle grade 4 seed 1; hint; hint; hint"]);
    assert_eq!(
        Vec::from_iter(ran.out.lines().map(|line| line.matches(',').count())),
        [0, 1, 2],
        "{}",
        ran.out
    );
    let saved =
        last("game puzzle grade 4 seed 1; game save -")["text"].as_str().unwrap().to_owned();
    let given = saved.lines().find_map(|line| line.strip_prefix("move 0 black ")).unwrap();
    assert_eq!(
        folder.run(&["-c", &format!("game puzzle grade 4 seed 1; set dead {given}")]).status,
        Some(1)
    );
}

#[test]
fn the_daily_puzzle_follows_from_the_date_and_is_recorded_with_it() {
    let folder = Folder::new();
    folder.run(&["--record", "r.session", "-c", "game puzzle daily; game save a.game"]);
    let date = folder
        .read("a.game")
        .lines()
        .find_map(|line| line.strip_prefix("daily "))
        .unwrap()
        .to_owned();
    assert!(folder.read("r.session").contains(&format!(
        "> game puzzle daily {date}
"
    )));
    assert_eq!(
        last(&format!("game puzzle daily {date}; game save -"))["text"],
        folder.read("a.game")
    );
    // 4 January 2027 is a Monday.
    assert_eq!(
        [4, 10].map(|day| last(&format!("game puzzle daily 2027-01-{day:02}"))["grade"].clone()),
        [1, 7]
    );
}

#[test]
fn two_people_play_by_pasting_saved_games() {
    let saved = |commands: &str| {
        last(&format!("{commands}; game save -"))["text"].as_str().unwrap().to_owned()
    };
    let start = "game dynamic fair names Ann Bo; 0 0 1 0 0 1 1 1 4 0 5 0";
    let reply = saved(&format!("{start}; 7 7 8 7 7 8 8 8"));
    let indented = reply.replace('\n', "\r\n  ");
    for message in [reply.clone(), format!("```\n{reply}```\n"), indented] {
        let folder = Folder::new();
        let ran = folder
            .pipe(&["-q", "--record", "r.session"], format!("{start}\n{message}game save -\n"));
        assert_eq!((ran.out.as_str(), ran.err.as_str()), (reply.as_str(), ""));
        assert_eq!(folder.run(&["--exact", "--replay", "r.session"]).status, Some(0));
    }
    let cut_short = Folder::new().pipe(&[], reply.replace("end\n", "next\n"));
    assert!(cut_short.err.contains("stops before its last line"), "{cut_short:?}");
}
