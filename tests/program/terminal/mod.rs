//! What only a terminal can show, seen through a pseudo-terminal and an emulator.

mod games;
mod looks;
mod readme;

use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use vt100::{Color, MouseProtocolMode, Screen};

use crate::{Folder, PROGRAM};

const PATIENCE: Duration = Duration::from_secs(30);

struct Tty {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn side(length: u16) -> NonZero<u16> {
    NonZero::new(length).unwrap()
}

impl Tty {
    fn start(folder: &Folder, arguments: &[&str]) -> Self {
        let mut tty = Self::open(folder, arguments, &[]);
        tty.until_prompt("Try", "> ");
        tty
    }

    fn open(folder: &Folder, arguments: &[&str], variables: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(arguments);
        command.cwd(folder.path(""));
        command.env_clear();
        command.env("HOME", folder.path(""));
        command.env("TERM", "xterm-256color");
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keys = pair.master.take_writer().unwrap();
        let emulator = vt100::Parser::new(side(24), side(80), 0);
        Self { master: pair.master, child, keys, output, emulator }
    }

    /// A terminal that takes UTF-8.
    fn with_unicode(folder: &Folder) -> Self {
        let mut tty = Self::open(folder, &[], &[("LANG", "C.UTF-8")]);
        tty.until_prompt("Try", "> ");
        tty
    }

    fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.master.resize(size(columns, rows)).unwrap();
        self.emulator.screen_mut().set_size(side(rows), side(columns));
        self
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn until(&mut self, what: &str, is_so: impl Fn(&Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self.emulator.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => panic!("never saw {what:?} in\n{}", self.text()),
            }
        }
        self
    }

    fn see(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    /// Waits for `text`, and then for the cursor to stand after `prompt`.
    fn until_prompt(&mut self, text: &str, prompt: &str) -> &mut Self {
        self.until(&format!("{text} and the prompt"), |screen| {
            let (row, column) = screen.cursor_position();
            screen.contents().contains(text)
                && screen.bracketed_paste()
                && screen.contents_between(row, 0, row, column) == prompt
        })
    }

    fn run(&mut self, line: &str, then: &str) -> &mut Self {
        self.send(line).send("\r").until_prompt(then, "> ")
    }

    fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Sends a mouse event on a cell of a small field: 0 is the button, 32 a drag.
    fn mouse(&mut self, code: u8, x: i32, y: i32, end: char) -> &mut Self {
        self.send(&format!("\x1b[<{code};{};{}{end}", 5 + 2 * x, 3 + y))
    }

    fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
        self
    }

    fn until_restored(&mut self) -> &mut Self {
        self.until("the terminal given back", |screen| {
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == MouseProtocolMode::None
        })
    }

    fn is_cooked(&self) -> bool {
        format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON")
    }

    fn quit(&mut self) {
        self.send("\x04");
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("still running:\n{}", self.text()),
            }
        }
        assert!(self.child.wait().unwrap().success() && self.is_cooked());
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

#[test]
fn enter_replaces_the_board_with_the_next_generation() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    tty.run("load glider", "gen 0  pop 5")
        .run("next", "gen 1 ")
        .run("", "gen 2 ")
        .run("", "gen 3 ");
    assert!(
        tty.text().contains("> next\n") && tty.text().matches("gen ").count() == 2,
        "{}",
        tty.text()
    );
    tty.run("nxet", "did you mean `next`?").quit();
}

#[test]
fn tab_completes_and_a_hint_shows_the_rest() {
    let folder = Folder::new();
    folder.write("my world.txt", "2 1\n*O");
    folder.write("no#1;.txt", "3 1\n*O");
    folder.write("no#2.txt", "");
    let mut tty = Tty::start(&folder, &[]);
    tty.send("lo\tpuls\t").see("> load pulsar").run("", "pop 48");
    tty.send("load my\t").see(r"load my\ world.txt").run("", "2x1 field");
    tty.send("load no\t").see(r"load no\#").send("1\t").see(r"no\#1\;.txt").run("", "3x1 field");
    tty.send("set wh\t")
        .see("> set white X Y [X Y ...]")
        .send("\x03")
        .until_prompt("", "> ")
        .run("status", "> status\ngen 0  pop 2");
}

#[test]
fn black_and_white_cells_fill_their_squares() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    tty.run("size 2 1; set white 1 0; set black 0 0", "0 | * O |");
    let screen = tty.emulator.screen();
    let row = screen.cursor_position().0 - 3;
    let colours = [4, 6].map(|column| {
        screen.cell(row, column).map(|cell| (cell.fgcolor(), cell.bgcolor())).unwrap()
    });
    assert_eq!(colours, [(Color::Idx(242), Color::Idx(16)), (Color::Idx(246), Color::Idx(231))]);
}

#[test]
fn a_terminal_that_wants_none_gets_no_escape_codes() {
    for (arguments, variable) in [
        (&[][..], ("TERM", "emacs")),
        (&[], ("TERM", "dumb")),
        (&["-c", "show"], ("CLICOLOR", "0")),
        (&["--help"], ("FORCE_COLOR", "0")),
        (&["--color", "never", "--help"], ("CLICOLOR", "1")),
    ] {
        let folder = Folder::new();
        let mut tty = Tty::open(&folder, arguments, &[variable]);
        if arguments.is_empty() {
            tty.send("load glider\nnext\n\nplay 2\nquit\n");
        }
        let bytes: Vec<u8> = tty.output.iter().flatten().collect();
        assert!(bytes.len() > 200 && !bytes.contains(&0x1b), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_paste_runs_line_by_line() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    tty.run("\x1b[200~#N Glider\nx = 3, y = 3\nbo$2bo$\n3o!\nnext 4\x1b[201~", "gen 4  pop 5");
    tty.run("size 1; clear\rset white 0 0", "pop 1  white 1");
}

#[test]
fn a_large_world_fits_the_screen() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    for style in ["grid", "classic", "blocks", "braille"] {
        tty.run("size 3000; random seed 1; help", "Tab completes")
            .run(&format!("style {style}"), &format!("> style {style}"));
        assert!(tty.see("scale 1:").text().contains(&format!("> style {style}")), "{}", tty.text());
    }
}

#[test]
fn two_shells_share_a_history_and_none_is_needed() {
    let folder = Folder::new();
    let mut first = Tty::start(&folder, &[]);
    let mut second = Tty::start(&folder, &[]);
    first.run("echo one", "\none");
    second.run("echo two", "\ntwo").quit();
    first.run("echo three", "\nthree").signal(Signal::KILL);
    assert_eq!(folder.read(".local/state/lifesh/history"), "echo one\necho two\necho three\n");
    let state = folder.path(".local/state/lifesh").metadata().unwrap();
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&state) & 0o777, 0o700);
    Tty::start(&folder, &[]).send("\x1b[A\x1b[A").see("> echo two");

    let homeless = Folder::new();
    homeless.write(".local", "not a folder");
    Tty::start(&homeless, &[]).run("echo fine", "\nfine").quit();
}

#[test]
fn a_block_is_typed_over_several_lines_and_recalled_as_one() {
    let folder = Folder::new();
    let mut terminal = Tty::start(&folder, &[]);
    terminal.send("for x in 1..2 # twice\r").until_prompt("twice", "...> ");
    terminal.send("ecko $x\r").until_prompt("did you mean `echo`", "...> ");
    terminal.send("echo turn$x\r").until_prompt("turn$x", "...> ");
    terminal.run("end", "turn2");
    terminal.send("if pop 0\r").until_prompt("if pop 0", "...> ");
    terminal.send("\x03").until_prompt("if pop 0", "> ").run("echo dropped$x", "dropped2");
    terminal.quit();
    let history = folder.read(".local/state/lifesh/history");
    assert!(history.starts_with("for x in 1..2; echo turn$x; end\necho dropped$x\n"), "{history}");
}

#[test]
fn a_released_history_is_recalled() {
    let folder = Folder::new();
    let history = std::fs::read(crate::project("tests/released/v1/history")).unwrap();
    std::fs::create_dir_all(folder.path(".local/state/lifesh")).unwrap();
    folder.write(".local/state/lifesh/history", history);
    let mut tty = Tty::start(&folder, &[]);
    for line in ["> save \"my world.rle\"", "> next 2; echo é", "> load pulsar"] {
        tty.send("\x1b[A").see(line);
    }
}

#[test]
fn ctrl_c_stops_a_long_run_where_a_replay_will() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, &["--record", "r.session"]);
    tty.run("rule B34/S34; size 600; random black", "600x600").send("next 1e15\r").see("/s ");
    tty.send("\x03")
        .until_prompt("interrupted at generation", "> ")
        .run("status", "> status\ngen")
        .quit();
    assert!(!folder.read("r.session").contains("1e15"));
    assert_eq!(folder.run(&["--replay", "r.session"]).status, Some(0));
}

#[test]
fn ctrl_c_stops_a_loop_which_one_undo_takes_back() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    tty.run("load blinker", "pop 3").send("quiet on; while pop > 0; next; end\r").see("turn ");
    tty.send("\x03").until_prompt("interrupted", "> ").run("undo", "gen 0  pop 3").quit();
}

#[test]
fn a_paste_on_the_board_is_not_taken_as_keys() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    tty.send("game names Ann Bob\r").see("Ann to move");
    tty.send("\x1b[200~g1\r\x1b[201~").see("To paste").see("Ann to move");
    tty.send("q").until_restored().until_prompt("", "white (4 left)> ").quit();
}

#[test]
fn play_obeys_its_keys_and_stops_by_itself() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    tty.send("load gosper-gun; play fps 1\r")
        .see("playing, 1 fps")
        .send(" +++++++")
        .see("paused, 30 fps, step 4");
    tty.send("oo")
        .see("scale 1:4")
        .send("f")
        .until("the fit", |screen| !screen.contents().contains("scale"));
    tty.resize(30, 12).see("showing x").send("n\x1b").until_restored().until_prompt("open", "> ");
    tty.run("load diehard; play fps 1000", "gen 130  pop 0").run("undo", "gen 0  pop 7").quit();
}

#[test]
fn edit_takes_clicks_drags_and_keys_and_replays() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, &["--record", "r.session"]);
    tty.send("edit\r").see("pen at 4,4").mouse(0, 1, 1, 'M').mouse(0, 1, 1, 'm').see("1 | . * . .");
    tty.send("w").mouse(0, 0, 3, 'M').mouse(32, 3, 3, 'M').mouse(0, 3, 3, 'm').see("3 | O O O O .");
    tty.mouse(0, 1, 3, 'M').mouse(0, 1, 3, 'm').see("3 | O . O O .").send("u").see("3 | O O O O .");
    tty.send("b\x1b[B\x1b[C\r")
        .see("4 | . . * .")
        .send("q")
        .until_restored()
        .until_prompt("pop 6  white 4", "black> ")
        .quit();
    assert!(folder.read("r.session").contains("> set white 0,3 1,3 2,3 3,3\n"));
    assert_eq!(folder.run(&["--replay", "r.session"]).status, Some(0));
}

#[test]
fn edit_places_a_pattern_from_a_menu_where_its_preview_was() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, &["--record", "r.session"]);
    tty.send("edit\r")
        .see("p pattern")
        .send("pglider")
        .see("> glider")
        .send("\r")
        .see("glider at 4,4");
    let board = |tty: &mut Tty| Vec::from_iter(tty.text().lines().take(12).map(String::from));
    let preview = board(tty.send("tw").see("white glider"));
    assert_eq!(board(tty.send("\r").see("white pen")), preview);
    tty.send("q").until_restored().until_prompt("pop 5  white 5", "white> ").quit();
    assert!(folder.read("r.session").contains("> place glider 4 4 white rotate 90\n"));
}

#[test]
fn edit_moves_turns_and_stamps_a_selection_and_replays() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, &["--record", "r.session"]);
    tty.send("set white 1 1 2 1; set black 1 2 8 8; edit\r").see("s select").send("s");
    tty.mouse(0, 0, 0, 'M').mouse(32, 3, 3, 'M').mouse(0, 3, 3, 'm').see("selected x 0..3, y 0..3");
    tty.send("xt").see("clipboard at 1,1").mouse(0, 4, 0, 'M').mouse(0, 0, 5, 'M').send("q");
    tty.until_restored().until_prompt("pop 7  white 4", "> ");
    assert!(
        tty.text().contains("0 | . . . . * O . . . |\n1 | . . . . . O . . . |"),
        "{}",
        tty.text()
    );
    tty.quit();
    assert_eq!(folder.run(&["--replay", "r.session"]).status, Some(0));
}

#[test]
fn the_terminal_is_given_back_on_ctrl_c_ctrl_z_and_sigterm() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    tty.send("load pulsar; play\r")
        .see("playing")
        .send("\x03")
        .until_restored()
        .until_prompt("17x17", "> ");
    tty.send("play\r").see("playing").send("\x1a").until_restored();
    // A resume is lost if it comes before the stop, so it is sent until the screen is back.
    while !tty.signal(Signal::CONT).emulator.screen().alternate_screen() {
        tty.output
            .recv_timeout(Duration::from_millis(20))
            .iter()
            .for_each(|bytes| tty.emulator.process(bytes));
    }
    tty.see("playing").signal(Signal::TERM).until_restored();
    assert!(!tty.child.wait().unwrap().success() && tty.is_cooked());

    let mut at_prompt = Tty::start(&Folder::new(), &[]);
    assert!(
        !at_prompt.is_cooked()
            && !at_prompt.signal(Signal::TERM).child.wait().unwrap().success()
            && at_prompt.is_cooked()
    );
}
