//! Tests of whole sessions: the command table's examples, and random sessions.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use proptest::prelude::*;

use super::screen::{Input, Terminal};
use super::*;
use crate::base::control::Monitor;
use crate::language::{Effect, table};
use crate::session::files::Stream;

/// A fake terminal whose clock advances only during waits, and whose user eventually leaves.
struct FakeTerminal {
    inputs: VecDeque<Option<Input>>,
    now: Duration,
}

impl Terminal for FakeTerminal {
    fn size(&self) -> [usize; 2] {
        [40, 16]
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn draw(&mut self, lines: Vec<String>) -> io::Result<()> {
        let has_keys =
            |line: &String| ["space", "click", "quit", "Esc"].iter().any(|key| line.contains(key));
        assert!(lines.last().is_some_and(has_keys), "{lines:#?}");
        Ok(())
    }

    fn input(&mut self, until: Option<Duration>) -> io::Result<Option<Input>> {
        let input = self.inputs.pop_front().unwrap_or(Some(Input::Leave));
        self.now = until.filter(|_| input.is_none()).unwrap_or(self.now);
        Ok(input)
    }
}

#[derive(Default)]
struct FakeHost {
    output: String,
    inputs: Vec<Option<Input>>,
    seeds: u64,
}

impl Host for FakeHost {
    fn write(&mut self, channel: Channel, text: &str) -> io::Result<()> {
        self.output.write(channel, text)
    }

    fn seed(&mut self) -> u64 {
        self.seeds += 7;
        self.seeds
    }

    fn screen(&self) -> Option<[usize; 2]> {
        Some([40, 16])
    }

    fn terminal(&mut self) -> Option<Box<dyn Terminal>> {
        Some(Box::new(FakeTerminal {
            inputs: self.inputs.iter().copied().collect(),
            now: Duration::ZERO,
        }))
    }
}

/// Keeps the shell's files in a scratch folder.
fn sandboxed(mut shell: Shell) -> Shell {
    shell.session.files.begin_replay("/nowhere".as_ref());
    shell
}

#[test]
fn every_example_runs() {
    for example in table::all().flat_map(|spec| spec.examples) {
        let mut shell = sandboxed(Shell::new(Options::default()));
        let mut host = FakeHost::default();
        shell.run(example, &mut host);
        assert!(!shell.has_failed(), "{example}\n{}", host.output);
    }
    for spec in table::all() {
        let uses = |example: &&str| {
            example.split("; ").any(|command| language::spec_of(command) == Some(spec))
        };
        assert!(spec.examples.iter().any(uses), "{} has no example", spec.name());
    }
}

/// Reports an interrupt at every check after the given number.
struct InterruptAfter(AtomicI64);

impl Monitor for InterruptAfter {
    fn interrupted(&self) -> bool {
        self.0.fetch_sub(1, Ordering::Relaxed) <= 0
    }
}

fn any_command() -> impl Strategy<Value = String> {
    const POINT: &str = "(-2|[0-8]|70) [0-8]";
    const NAME: &str =
        "(glider|pulsar|two-colour-glider|diehard|xq4_153|a\\.rle|a\\.txt|a\\.mc|nothing)";
    let forms = [
        format!("(set (white|black|dead)|toggle (white|black)|move|view|) {POINT}"),
        format!("set (white|black) {POINT} {POINT} {POINT}"),
        format!("(load|diff|expect same|source) {NAME}"),
        format!("place {NAME}( {POINT})?( white)?( rotate 90)?"),
        format!("(crop|erase|copy a|copy glider) {POINT} [1-9] [1-9]|pick {POINT}|(find|expect object) {NAME}"),
        "parent( 2)?( margin 1)?|search (still|oscillator 2)( symmetry C2)?( seed 1)?".into(),
        format!("rule (/2/3|12/34/7|wireworld|R2,C3,S2-4,B3)|load wireworld|(set|toggle) state [1-4] {POINT}|enter state 3"),
        "soups [1-7]( seed 1)?".into(),
        "info|label (name|author|comment)( a)?|envelope [0-9]|copy a|load a|place a( phase -?1)?( xor)?".into(),
        "(next|back|goto|play|settle|identify|plot) [0-9]{1,2}".into(),
        "undo|undo|redo|reset|clear|centre|show|status|census|edit|play|size|rule|score|pass|resign|game off".into(),
        "size [0-9]{1,2}( [1-9])?|border (dead|wrap|open|klein|cross|sphere|T0,5|P6,0|T7\\+2,6|K6,4\\*\\+1)|rule (B3/S23|B36/S23|B35/S2|B0|tlife|B3/S23H|B07/S2:T9)".into(),
        "random( 50%)?( white)?|rotate (90|180)|flip [xy]|recolour (white|swap)|enter (white|black)".into(),
        "style (grid|classic|blocks|braille)|view (fit|zoom [1-9])|save (-|a\\.rle|a\\.txt|a\\.mc|a\\.cells)".into(),
        "game (static|dynamic) cells [34]( computer (white|black|both) level easy)?".into(),
        "game (save|resume)( a\\.game)?|rematch|game static side 4 computer both".into(),
        "echo [>\\\\a ]{0,3}|[a-z]{1,5}|export a\\.(png|svg)|bo\\$2bo\\$3o!".into(),
    ];
    prop::sample::select(forms.to_vec())
        .prop_flat_map(|form| prop::string::string_regex(&form).unwrap())
}

/// A command, or a block of them on one line or several.
fn any_statement() -> impl Strategy<Value = String> {
    const HEAD: &str =
        "for x in (1\\.\\.[0-3]|a\\.\\*|glider 'a b' 2)|if (not )?(pop > 4|same a\\.rle|\\$x < 2)";
    const USE: &str =
        "let x = (x \\+ 1|pop|1/0)|(next|load|echo a|save) \\$x|break|else|bo\\$2bo\\$3o!";
    prop_oneof![3 => any_command(), 1 => USE].prop_recursive(3, 12, 3, |inner| {
        (HEAD, prop::collection::vec(inner, 0..4), "; |\n").prop_map(|(head, body, between)| {
            [vec![head], body, vec!["end".into()]].concat().join(&between)
        })
    })
}

fn any_input() -> impl Strategy<Value = Option<Input>> {
    let at = || [0..40usize, 0..16usize];
    prop_oneof![
        Just(None),
        prop::sample::select(Vec::from_iter(" n+-iofewburptssscxmdk".chars()))
            .prop_map(|key| Some(Input::Key(key))),
        prop::sample::select(vec![
            Input::Enter,
            Input::Release,
            Input::Arrow([1, 0]),
            Input::Arrow([0, -1])
        ])
        .prop_map(Some),
        at().prop_map(|at| Some(Input::Press(at))),
        at().prop_map(|at| Some(Input::Drag(at))),
        (any::<bool>(), at()).prop_map(|(inwards, at)| Some(Input::Wheel { inwards, at })),
    ]
}

proptest! {
    #![proptest_config(crate::model::testing::seeded(150))]

    #[test]
    fn a_failure_changes_nothing_and_undo_restores_exactly(commands in prop::collection::vec(any_command(), 1..40)) {
        let mut shell = sandboxed(Shell::new(Options::default()));
        let mut output = String::new();
        for command in commands.iter().filter(|command| !["undo", "redo"].contains(&command.as_str())) {
            let snapshot = |shell: &Shell| (shell.session.state.clone(), shell.session.workspace.view.clone(), shell.prompt());
            let before = snapshot(&shell);
            let flow = shell.run(command, &mut output);
            let after = snapshot(&shell);
            if language::parse(command).is_ok_and(|parsed| parsed.effect() == Effect::None) {
                prop_assert_eq!(&after.0, &before.0, "{}", command);
            }
            if flow == Flow::Failed {
                prop_assert_eq!(after, before, "{}", command);
            } else if after.0 != before.0 && !(command.starts_with("play") && after.0.game.is_some()) {
                shell.run("undo", &mut output);
                prop_assert_eq!(&shell.session.state, &before.0, "{}", command);
                shell.run("redo", &mut output);
                prop_assert_eq!(&shell.session.state, &after.0, "{}", command);
            }
        }
    }

    #[test]
    fn any_recording_replays(
        lines in prop::collection::vec((prop::collection::vec(prop_oneof![any_command(), any_statement()], 1..3), prop::option::weighted(0.2, 0..12i64)), 1..25),
        inputs in prop::collection::vec(any_input(), 0..12),
        (late, json, keep_going) in (0..14usize, any::<bool>(), any::<bool>()),
    ) {
        let fuse = Arc::new(InterruptAfter(i64::MAX.into()));
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut shell = sandboxed(Shell::new(Options { json, keep_going, monitor: fuse.clone(), ..Options::default() }));
        let mut host = FakeHost { inputs, ..FakeHost::default() };
        for (number, (commands, interrupt)) in lines.iter().enumerate() {
            if number == late.min(lines.len() - 1) {
                shell.recorder.start(Stream::new(file.reopen().unwrap(), &shell.options.monitor)).unwrap();
                shell.session.set_recording(true);
            }
            fuse.0.store(interrupt.unwrap_or(i64::MAX), Ordering::Relaxed);
            shell.run_script("script", commands.join("; ").as_bytes(), &mut host);
        }
        fuse.0.store(i64::MAX, Ordering::Relaxed);
        shell.run("save - macrocell", &mut host);
        let transcript = std::fs::read_to_string(file.path()).unwrap();
        let exact = Options { exact: true, ..Options::default() };
        let Replay { recorded, replayed, .. } = replay(&transcript, "/nowhere".as_ref(), &exact).unwrap();
        prop_assert!(recorded == replayed, "{}", similar::TextDiff::from_lines(&recorded, &replayed).unified_diff());
    }
}
