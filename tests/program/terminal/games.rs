//! The game on a terminal.

use rustix::process::Signal;

use super::Tty;
use crate::{Folder, PROGRAM};

impl Tty {
    /// Clicks a square of the usual board at its usual size.
    fn click(&mut self, x: i32, y: i32) -> &mut Self {
        self.send(&format!("\x1b[<0;{};{}M", 13 + 2 * x, 7 + y))
    }

    /// Clicks the button with this label.
    fn press(&mut self, label: &str) -> &mut Self {
        let text = self.see(label).text();
        let lines = text.lines().enumerate();
        let (line, column) =
            lines.filter_map(|(line, text)| Some((line, text.find(label)?))).last().unwrap();
        self.send(&format!("\x1b[<0;{};{}M", column + 1, line + 1))
    }

    /// The lines of the board's frame.
    fn edges(&self) -> Vec<usize> {
        let lines = self.emulator.screen().rows(0, 80).enumerate();
        lines.filter(|(_, line)| line.starts_with("   +-")).map(|(index, _)| index).collect()
    }
}

#[test]
fn a_game_is_played_at_the_prompt_and_with_the_mouse() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    tty.send("game static cells 3\r").until_prompt("White (O) puts 3", "white (3 left)> ");
    tty.send("4 4\r").until_prompt("pop 1", "white (2 left)> ").send("edit\r").see("click/Enter");
    tty.click(0, 0).see("1 cell left").click(0, 0).see("2 cells left");
    tty.click(3, 4).click(5, 4).see("Black to move").see(" . O O O");
    tty.click(4, 4).see("is taken").send("h").see("Try the `?`");
    tty.click(0, 0).see("Player 1 (White) beat player 2");
    tty.send("q").until_prompt("Black died out", "> ").quit();
}

#[test]
fn a_whole_match_is_played_on_the_board_and_replays() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, &["--record", "r.session"]);
    tty.send("game seed 1\r").see("Your move as White: 4 cells left").see("The colour with more");
    tty.click(3, 4).click(4, 4).click(5, 4).send("v").see("Preview of 1 generation").see(" x O x");
    tty.send("v").press("take back").see("2 cells left").click(5, 4).click(4, 3).send("f");
    tty.see("The computer (Black) beat you").see("0 won, 0 drawn, 1 lost");
    assert_eq!(tty.text().matches("3-0").count(), 1);
    tty.press("review")
        .see("Move 1 of 2")
        .see("Better was")
        .see("Esc back")
        .press("retry")
        .see("4 cells left");
    tty.click(0, 0).click(1, 0).click(0, 1).click(1, 1).send("f").see("on points");
    tty.press("rematch").see("Your move as Black: 2 cells left").see("for you");
    tty.see("h hint").press("quit").until_prompt("", "black (2 left)> ");
    // Only the first ending of a game counts.
    tty.send("game record\r").until_prompt("0 won, 0 drawn, 1 lost", "black (2 left)> ").quit();
    assert_eq!(folder.run(&["--exact", "--replay", "r.session"]).out, "r.session: ok\n");
}

#[test]
fn only_a_person_adds_to_the_record_and_a_strange_record_is_left_alone() {
    const RECORD: &str = ".local/share/lifesh/record";
    let folder = Folder::new();
    let solved = folder.json("game puzzle grade 1 seed 1; solve")[1]["move"][0].clone();
    let solve = format!("game puzzle grade 1 seed 1; {} {}; settle", solved[0], solved[1]);
    folder.write("solve.lifesh", &solve);
    folder.json(&solve);
    Tty::start(&folder, &[]).run("source solve.lifesh", "Solved!").quit();
    assert!(!folder.path(RECORD).exists());

    let mut tty = Tty::start(&folder, &[]);
    tty.run(&solve, "Solved!").send("game puzzle; edit\r").see("Puzzle, grade 2");
    tty.press("show answer").send("f").see("Solved!").see("You have solved 1 puzzle.");
    tty.send("q").until_prompt("", "> ").quit();
    assert_eq!(folder.read(RECORD), "lifesh record 1\ngrade 1 1\nend\n");
    assert_eq!(folder.json("game puzzle")[0]["grade"], serde_json::Value::Null);

    folder.write(RECORD, "lifesh record 2\nend\n");
    Tty::start(&folder, &[]).run(&format!("{solve}; size"), "open plane").quit();
    assert_eq!(folder.read(RECORD), "lifesh record 2\nend\n");
}

#[test]
fn a_game_that_a_flag_has_opened_is_kept() {
    let folder = Folder::new();
    let mut tty = Tty::open(&folder, &["-c", "game"], &[]);
    tty.see("4 cells left").click(2, 2).see("3 cells left").send("q").see("`game resume`");
    assert!(tty.child.wait().unwrap().success());
    assert_eq!(folder.json("game resume")[0]["white"], 1);
}

#[test]
fn the_board_keeps_its_place_and_enter_runs_the_game_in_place() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    tty.send("game dynamic computer black seed 1\r").until_prompt("favoured", "white (5 left)> ");
    assert_eq!(tty.see("-4  -2   0   2").edges(), [2, 20]);
    tty.send("3 4 4 4 5 4 4 3 4 5\r").until_prompt("computer: set black", "game> ");
    assert_eq!(tty.see("+*").edges(), [2, 20]);
    // The Enter itself scrolls by a line, once.
    for generation in ["gen 1 ", "gen 2 "] {
        assert_eq!(tty.send("\r").until_prompt(generation, "game> ").edges(), [1, 19]);
    }
}

#[test]
fn the_board_grows_with_the_terminal_in_edit() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    tty.send("game static; edit\r").see("h hint");
    tty.resize(120, 40).see("-4  -3  -2  -1   0   1");
    // Each square is now four columns by two lines.
    tty.send("\x1b[<0;28;16M").see("4 cells left").send("q").until_restored();
    tty.send("game save -\r").see("move 0 white 1,2");
}

#[test]
fn a_game_is_kept_however_the_prompt_is_left() {
    let folder = Folder::new();
    let mut first = Tty::start(&folder, &[]);
    first.send("game static; 1 1\r").until_prompt("pop 1", "white (4 left)> ").quit();
    first.see("`game resume`");

    let mut second = Tty::start(&folder, &[]);
    second
        .see("a game unfinished")
        .send("game resume; 2 2\r")
        .until_prompt("pop 2", "white (3 left)> ");
    second.signal(Signal::HUP).child.wait().unwrap();

    // A session with no game in it leaves the kept one alone.
    Tty::start(&folder, &[]).run("load glider", "pop 5").quit();
    assert_eq!(folder.json("game resume")[0]["white"], 2);

    folder.json("game dynamic; game save; 1 1; game save");
    assert_eq!(folder.json("game resume .local/state/lifesh/game.older")[0]["white"], 2);
}

/// The first move of each game in the state folder.
fn kept_games(folder: &Folder) -> Vec<String> {
    let files = std::fs::read_dir(folder.path(".local/state/lifesh")).unwrap();
    let texts = files.flat_map(|file| std::fs::read_to_string(file.unwrap().path()));
    let first_move =
        |text: String| text.lines().find(|line| line.starts_with("move ")).map(String::from);
    let mut moves = Vec::from_iter(texts.filter_map(first_move));
    moves.sort();
    moves
}

#[test]
fn shells_that_end_at_once_all_keep_their_games() {
    let folder = Folder::new();
    let mut shells = [1, 2, 3].map(|x| {
        let mut tty = Tty::start(&folder, &[]);
        tty.send(&format!("game static; {x} 0\r")).until_prompt("", "white (4 left)> ");
        tty
    });
    shells.iter_mut().for_each(|tty| _ = tty.send("\x04"));
    shells.iter_mut().for_each(|tty| assert!(tty.child.wait().unwrap().success()));
    assert_eq!(kept_games(&folder), [1, 2, 3].map(|x| format!("move 0 white {x},0")));
    Tty::start(&folder, &[]).see("`game resume ~/.local/state/lifesh/game.older`");
}

#[test]
fn neither_an_unplayed_game_nor_a_failed_save_displaces_the_kept_one() {
    let folder = Folder::new();
    folder.json("game static; 1 0; game save");
    for (game, prompt) in [("game static", "white (5 left)> "), ("game puzzle", "black (1 left)> ")]
    {
        Tty::start(&folder, &[]).send(game).send("\r").until_prompt("", prompt).quit();
    }
    let script = format!("ulimit -f 0; '{PROGRAM}' -qc 'game static; 2 0; game save'");
    assert_eq!(crate::finish(folder.command("sh", &["-c", &script]), b"").status, Some(1));
    assert_eq!(folder.json("game resume; expect cell 1 0 white")[0]["population"], 1);
    assert_eq!(kept_games(&folder).len(), 1);
}

#[test]
fn a_drawing_that_was_never_saved_is_kept_and_mentioned_once() {
    const LOAD: &str = "load ~/.local/state/lifesh/drawings/1.rle";
    let folder = Folder::new();
    for nothing_to_lose in ["load glider; next", "set 1 1; save a.rle", "set 1 1; clear", "random"]
    {
        Tty::start(&folder, &[]).run(&format!("{nothing_to_lose}; echo done"), "done\n").quit();
    }
    assert!(!folder.path(".local/state/lifesh/drawings").exists());

    // The cells as they were drawn are kept, though they have died since.
    Tty::start(&folder, &[]).run("size 5; set white 1 1 4 4; next 3", "gen 3").quit();
    let mut next = Tty::start(&folder, &[]);
    next.see(&format!("`{LOAD}`")).run(LOAD, "gen 0  pop 2  white 2  black 0  5x5 field");
    next.run("set 2 2", "pop 3").signal(Signal::HUP).child.wait().unwrap();
    let mut last = Tty::start(&folder, &[]);
    assert!(!last.see("drawings/2.rle").text().contains(LOAD));
}
