//! Every command stops when it is asked to, keeps to `--memory`, and copes with the deepest tree.
//!
//! This is a program of its own, since it counts all that its process allocates.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use lifesh::{Flow, Monitor, Options, STACK_BYTES, Shell};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;
/// Keeps the tests from running at once, which would mix their allocations.
static ALONE: Mutex<()> = Mutex::new(());

const SOUP: &str = "size 1500; random black seed 1";
const SMALL_SOUP: &str = "size 100; random black seed 1";
const SAVED_SOUP: &str = "size 1500; random black seed 1; save ~/soup.rle; flip x";
const MAZE: &str = "size 100; border wrap; rule B3/S12345; random 20% black seed 1; next 2000";

/// A table whose one line is quick to write, and slow to put in all its orders.
const WIDE: &str = "@RULE Wide\n@TABLE\nn_states:12\nneighborhood:Moore\nsymmetries:permute\n\
    0,1,2,3,4,5,6,7,8,9\n1,2,3,4,5,6,7,8,9,10";

/// Commands whose work grows with the world or with an argument, each after its setting up.
const LONG: &[(&str, &str)] = &[
    (SAVED_SOUP, "load ~/soup.rle"),
    (SOUP, "next 300"),
    ("load gosper-gun; border open", "next 2^200"),
    ("size 700; rule 345/2/4; random seed 1", "next 300"),
    ("size 700; rule bosco; random 50% seed 1", "next 30"),
    ("size 60; rule R300,C3,S1-9999,B900-1100; random seed 1; border open", "next 2"),
    ("size 700; rule wireworld; random seed 1; border open", "next 300"),
    ("", "rule Wide"),
    (SOUP, "set white 1 1 2 2 3 3"),
    (SOUP, "toggle white 1 1 2 2 3 3"),
    ("size 1500; random black seed 1; border open", "size 1400"),
    (SAVED_SOUP, "place ~/soup.rle"),
    ("size 100; random black seed 1; set black 1 0", "pick 1 0"),
    (SOUP, "find glider"),
    (SMALL_SOUP, "envelope 300"),
    ("border open", "place r-pentomino 0 0 phase 1000"),
    (SOUP, "random seed 2"),
    ("size 1500; random black seed 1; border open", "centre"),
    ("size 1500; random black seed 1; border wrap", "move 7 9"),
    (SOUP, "rotate 90"),
    (SOUP, "flip x"),
    (SOUP, "recolour swap"),
    ("size 1000; random black seed 1; next 300", "back"),
    (SOUP, "goto 300"),
    (SOUP, "play 5"),
    (SOUP, "identify 20"),
    (SMALL_SOUP, "settle"),
    ("size 50; random black seed 1; border open", "settle"),
    (SMALL_SOUP, "census"),
    (MAZE, "census"),
    (SOUP, "plot 20"),
    (SMALL_SOUP, "plot 3000 ~/plot.csv"),
    (SMALL_SOUP, "plot 300 ~/plot.png"),
    (SAVED_SOUP, "diff ~/soup.rle"),
    ("size 1500; random black seed 1; save ~/soup.rle", "expect same ~/soup.rle"),
    ("size 100; random black seed 1; next 20; save ~/a.txt; reset", "check 20 ~/a.txt ~/a.txt"),
    ("size 1500; random black seed 1; save ~/soup.rle; load ~/soup.rle", "reload"),
    ("size 50; random black seed 1", "export ~/sheet.png frames 4 grid labels paper"),
    ("", "soups 100 seed 1"),
    ("size 20; random black seed 1; next 3", "parent"),
    ("size 7", "search oscillator 3"),
    ("", "search spaceship 4 0 1 width 11 symmetry D2_+"),
    ("size 7", "search still max 9 all"),
    ("size 100; random black seed 1; border open; settle; crop 0 0 40 40; settle", "rewind 0"),
    (SOUP, "save ~/soup.txt"),
    (SOUP, "save ~/soup.mc"),
    (SOUP, "save - rle"),
    (SOUP, "export ~/soup.png"),
    (SMALL_SOUP, "export ~/soup.gif scale 1 frames 50"),
    (SMALL_SOUP, "source ~/script"),
    (SOUP, "for n in 1..300; expect gen 0; end"),
    ("load acorn", "while gen < 300; next; end"),
    (SAVED_SOUP, "if same ~/soup.rle; end"),
    ("load gosper-gun", "identify"),
    ("", "game static computer both level normal seed 1"),
    ("game static cells 3", "hint"),
    ("", "game dynamic"),
    ("", "game puzzle level hard seed 1"),
    ("game dynamic computer white seed 1; resign", "rematch"),
    ("game dynamic computer both seed 1; next 9; game save ~/a.game", "game resume ~/a.game"),
    ("game static computer both seed 1; settle", "export ~/game.gif scale 4"),
    ("game static cells 3", "solve"),
    ("game static cells 3 computer both seed 1; settle", "review"),
    ("game static cells 4; 1 1 2 1 3 1 2 2", "solve"),
];

/// Commands that take a moment whatever the world is.
const BRIEF: &[&str] = &[
    "show",
    "show neighbours",
    "why 1 1",
    "quit",
    "edit",
    "enter white",
    "clear",
    "border wrap",
    "rule B36/S23",
    "undo",
    "retry",
    "redo",
    "reset",
    "status",
    "info",
    "crop 0 0 2 2",
    "erase 0 0 2 2",
    "copy part",
    "label name Mine",
    "view fit",
    "style braille",
    "patterns",
    "echo hello",
    "csv a b",
    "quiet on",
    "for n in 1..2; continue; end",
    "let x = pop ^ 2",
    "for n in 1..2; if pop 0; else; break; end; end",
    "record ~/a.session",
    "help",
    "pass",
    "resign",
    "score",
];

/// The commands that fail in these tests whatever the world is, each with its error.
const ALWAYS_REFUSED: &[(&str, &str)] = &[
    ("edit", "`edit` needs a terminal"),
    ("redo", "there is nothing to redo"),
    ("retry", "no game is being played"),
    ("pass", "no game is being played"),
    ("resign", "no game is being played"),
    ("score", "no game is being played"),
];

/// The commands that fail on cells 2^4000 apart, each with its error.
const REFUSED_WHEN_DEEP: &[(&str, &str)] = &[
    ("find glider", "`find` searches up to"),
    ("census", "too large to split into objects"),
    ("rewind 0", "too large to split into objects"),
    ("parent", "a search may have up to"),
    ("save ~/soup.txt", "this would be over 1 GiB"),
    ("save - rle", "too far apart for RLE"),
    ("export ~/sheet.png frames 4 grid labels paper", "may show up to"),
    ("export ~/soup.gif scale 1 frames 50", "the limit is 16384 a side"),
    ("export ~/game.gif scale 4", "the limit is 16384 a side"),
    // These lack what their own setting up would have given them.
    ("random seed 2", "the open plane has no field"),
    ("search oscillator 3", "the open plane has no field"),
    ("search still max 9 all", "the open plane has no field"),
    ("border wrap", "the open plane has no field"),
    ("back", "you can only go back to generation 0"),
    ("reload", "nothing has been loaded yet"),
    ("check 20 ~/a.txt ~/a.txt", "2 of 2 answers are not right"),
    ("game resume ~/a.game", "there is no such file"),
    ("hint", "no game is being played"),
    ("rematch", "no game is being played"),
    ("solve", "no game is being played"),
    ("review", "no game is being played"),
];

/// Asserts that a command failed with the error that is listed for it, or else that it succeeded.
fn assert_outcome(command: &str, ran: &Ran, refusals: &[(&str, &str)]) {
    let expected = refusals.iter().find(|(refused, _)| *refused == command);
    let is_as_expected = match expected {
        Some((_, error)) => ran.flow == Flow::Failed && ran.output.contains(error),
        None => ran.flow != Flow::Failed,
    };
    assert!(is_as_expected, "{command} should give {expected:?}, but gave: {}", ran.output);
}

/// Counts the checks for an interrupt, and says yes from a chosen one on.
struct InterruptAfter {
    checks: AtomicU64,
    length: AtomicU64,
}

impl Monitor for InterruptAfter {
    fn interrupted(&self) -> bool {
        self.checks.fetch_add(1, Ordering::Relaxed) >= self.length.load(Ordering::Relaxed)
    }
}

struct Trial {
    shell: Shell,
    monitor: Arc<InterruptAfter>,
    _home: tempfile::TempDir,
}

struct Ran {
    flow: Flow,
    output: String,
    checks: u64,
    peak_bytes: usize,
}

impl Trial {
    fn after(setup: &str, memory: usize) -> Self {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("script"), "next\nflip x\n").unwrap();
        std::fs::write(home.path().join("Wide.rule"), WIDE).unwrap();
        let monitor = Arc::new(InterruptAfter { checks: 0.into(), length: u64::MAX.into() });
        let mut options = Options::default();
        options.memory = memory;
        options.home = Some(home.path().into());
        options.rule_folders = vec![home.path().into()];
        options.monitor = monitor.clone();
        let mut trial = Self { shell: Shell::new(options), monitor, _home: home };
        let ran = trial.run(setup, u64::MAX);
        assert_eq!(ran.flow, Flow::Continue, "{setup}: {}", ran.output);
        trial
    }

    fn run(&mut self, command: &str, checks_allowed: u64) -> Ran {
        self.monitor.checks.store(0, Ordering::Relaxed);
        self.monitor.length.store(checks_allowed, Ordering::Relaxed);
        let mut output = String::new();
        let bytes_before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let flow = self.shell.run(command, &mut output);
        let peak_bytes = HEAP.peak_usage().saturating_sub(bytes_before);
        Ran { flow, output, checks: self.monitor.checks.load(Ordering::Relaxed), peak_bytes }
    }
}

fn name_of(command: &str) -> &str {
    command.split(' ').next().unwrap()
}

fn every_command() -> impl Iterator<Item = (&'static str, &'static str)> {
    LONG.iter().copied().chain(BRIEF.iter().map(|&command| (SOUP, command)))
}

#[test]
fn every_command_of_the_table_is_listed() {
    let _alone = ALONE.lock().unwrap_or_else(PoisonError::into_inner);
    let listed: BTreeSet<_> =
        every_command().flat_map(|(_, line)| line.split("; ").map(name_of)).collect();
    let table = Shell::complete("").words;
    assert_eq!(listed, table.iter().map(|word| word.trim()).collect());
}

#[test]
fn long_work_stops_wherever_it_is_interrupted() {
    let _alone = ALONE.lock().unwrap_or_else(PoisonError::into_inner);
    for &(setup, command) in LONG {
        let whole = Trial::after(setup, 1 << 28).run(command, u64::MAX);
        assert_eq!(whole.flow, Flow::Continue, "{command}: {}", whole.output);
        // The first check is the shell's, before the command begins.
        assert!(whole.checks > 1, "{command} never listens");
        for length in BTreeSet::from([1, whole.checks / 2]) {
            let mut trial = Trial::after(setup, 1 << 28);
            let before = trial.shell.world().clone();
            let ran = trial.run(command, length);
            assert!(ran.output.contains("interrupted"), "{command}, {length}: {}", ran.output);

            let keeps_progress =
                ["next", "goto", "play", "source", "while"].contains(&name_of(command));
            assert!(keeps_progress || *trial.shell.world() == before, "{command}");
        }
    }
}

#[test]
fn every_command_keeps_to_the_memory() {
    const MEMORY: usize = 1 << 20;
    /// What reading or writing a file takes, however large it is.
    const BUFFERS: usize = 3 << 20;
    let _alone = ALONE.lock().unwrap_or_else(PoisonError::into_inner);
    for (setup, command) in every_command() {
        let ran = Trial::after(setup, MEMORY).run(command, u64::MAX);
        assert!(ran.peak_bytes <= MEMORY + BUFFERS, "{command} took {} bytes", ran.peak_bytes);
        // Any command may find a mebibyte too little, which is the limit at work.
        if !ran.output.contains("larger --memory") {
            assert_outcome(command, &ran, ALWAYS_REFUSED);
        }
    }
}

#[test]
fn every_command_copes_with_the_deepest_tree() {
    let _alone = ALONE.lock().unwrap_or_else(PoisonError::into_inner);
    let all = || {
        let setup = "border open; set black 0 0 1 0 2 0; place glider 2^4000 2^4000; save ~/soup.rle macrocell";
        for (_, command) in every_command() {
            // The interrupt ends what would take an age, such as `settle`.
            const CHECKS: u64 = 200;
            let ran = Trial::after(setup, 1 << 28).run(command, CHECKS);
            match ran.checks > CHECKS {
                true => assert_outcome(command, &ran, &[(command, "error: interrupted")]),
                false => {
                    assert_outcome(command, &ran, &[ALWAYS_REFUSED, REFUSED_WHEN_DEEP].concat())
                }
            }
        }
        let mut trial = Trial::after(setup, 1 << 28);
        let there_and_back = "rotate 90; next 4; flip x; flip x; back 0; rotate 270; expect pop 8";
        assert_eq!(trial.run(there_and_back, u64::MAX).flow, Flow::Continue);
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(all).unwrap().join().unwrap();
}

/// What a command leaves behind counts too, however many commands there are.
#[test]
fn a_long_session_keeps_to_the_memory() {
    const MEMORY: usize = 8 << 20;
    const BUFFERS: usize = 3 << 20;
    let _alone = ALONE.lock().unwrap_or_else(PoisonError::into_inner);
    let remark = "x".repeat(200);
    for commands in [
        "size 1500; random black seed 1; for i in 1..100; next; end".into(),
        format!("for i in 1..2000; label comment {remark}; end"),
        "size 1500; for i in 1..100; random black seed $i; copy c$i; end".into(),
    ] {
        let mut trial = Trial::after("", MEMORY);
        let before = HEAP.current_usage();
        let ran = trial.run(&commands, u64::MAX);
        assert!(ran.flow != Flow::Failed || ran.output.contains("--memory"), "{}", ran.output);
        drop(ran);
        let held = HEAP.current_usage().saturating_sub(before);
        assert!(held <= MEMORY + BUFFERS, "{commands} holds {held} bytes");
    }
}
