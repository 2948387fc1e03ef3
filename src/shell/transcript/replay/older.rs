//! Replays an entry that an earlier release recorded.
//!
//! Every recorded result must still appear, in order; new lines may stand between. Help, warnings
//! and errors may have been reworded. A command that was refused, or that did not know the answer,
//! changed nothing then, so it is skipped now in case it would.
//!
//! The wording that is looked for here is that of the old releases, not of this one.

use crate::format::apgcode::is_apgcode;
use crate::language;
use crate::language::spec_of;
use crate::output::text::diagnostic::Site;
use crate::shell::paste::Piece;
use crate::shell::transcript::Entry;
use crate::shell::{Flow, Shell};

impl Shell {
    /// Runs an entry, and gives its output if a recorded result is missing from it.
    pub(super) fn replay_older(&mut self, entry: &Entry) -> Option<String> {
        let lines: Vec<&str> = entry.output.trim_end_matches('\n').lines().collect();
        let mut recorded = Recorded::new(&lines);
        let mut output = String::new();
        let mut flow = Flow::Continue;
        let mut pieces = self.paste.sort(&entry.input);
        pieces.extend(self.paste.end_wait(false));
        for step in steps(pieces) {
            let name = step.command_name();
            if flow != Flow::Continue || recorded.skip_refusal(name) {
                break;
            }
            if recorded.skip_non_answer(name) {
                continue;
            }
            let game = self.session.state.game.as_ref();
            let is_game_over = game.is_some_and(|game| game.verdict().is_some());
            let start = output.len();
            flow = match step {
                Step::Command(site) => self.command(site, &mut output),
                Step::Pasted(piece) => self.piece(piece, None, &mut output),
            };
            let is_film = name == "export" && is_game_over;
            if !(is_film && recorded.skip_film(&output[start..])) {
                recorded.skip_found_in(&output[start..]);
            }
        }
        let passed = flow != Flow::Failed && recorded.left.is_empty();
        (!passed).then_some(output)
    }
}

enum Step<'a> {
    Command(Site<'a>),
    Pasted(Piece<'a>),
}

impl Step<'_> {
    fn command_name(&self) -> &'static str {
        match self {
            Self::Command(site) => spec_of(site.command()).map_or("", |spec| spec.name()),
            Self::Pasted(_) => "load",
        }
    }
}

fn steps(pieces: Vec<Piece<'_>>) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Commands(line) => {
                steps.extend(Site::each(line, language::split(line), None).map(Step::Command));
            }
            pasted => steps.push(Step::Pasted(pasted)),
        }
    }
    steps
}

/// The lines of an entry's output that are not yet accounted for.
struct Recorded<'a> {
    left: &'a [&'a str],
    /// How many lines follow the last status line.
    after_last_board: usize,
}

impl<'a> Recorded<'a> {
    fn new(lines: &'a [&'a str]) -> Self {
        let after_last_board = lines.iter().rev().take_while(|line| !is_status(line)).count();
        Self { left: lines, after_last_board }
    }

    fn next_starts_with(&self, start: &str) -> bool {
        self.left.first().is_some_and(|line| line.starts_with(start))
    }

    fn skip(&mut self, lines: usize) {
        self.left = &self.left[lines..];
    }

    /// Skips the warnings that come next, and the rest if it is an error, which ended its line.
    fn skip_refusal(&mut self, command: &str) -> bool {
        // What `echo` prints may look like anything, and it is never refused.
        if command == "echo" {
            return false;
        }
        while self.next_starts_with("warning: ") {
            self.skip(1);
        }
        // A pattern's name could start like an error too, but its board would follow.
        let is_refusal =
            self.next_starts_with("error: ") && self.left.len() <= self.after_last_board;
        if is_refusal {
            self.left = &[];
        }
        is_refusal
    }

    /// Skips the output of `command` if it is help, or says that the answer is not known.
    fn skip_non_answer(&mut self, command: &str) -> bool {
        let length = match command {
            "help" => help_length(self.left),
            "settle" => self.next_starts_with("not settled within ").then_some(1),
            "identify" => self.next_starts_with("not periodic within ").then_some(1),
            "census" => partial_census_length(self.left),
            "soups" => partial_soups_length(self.left),
            _ => None,
        };
        self.skip(length.unwrap_or(0));
        length.is_some()
    }

    /// A GIF of a finished game has a frame for each of its moves now, and so another size.
    fn skip_film(&mut self, output: &str) -> bool {
        let exported = output.rsplit_once(" (").map_or("", |(exported, _)| exported);
        let is_film = exported.to_lowercase().ends_with(".gif") && self.next_starts_with(exported);
        self.skip(usize::from(is_film));
        is_film
    }

    fn skip_found_in(&mut self, output: &str) {
        for line in output.lines() {
            if self.left.first().is_some_and(|recorded| says_as_much(line, recorded)) {
                self.skip(1);
            }
            if self.next_starts_with("the shape repeats, but these colours were not seen again") {
                self.skip(1);
            }
        }
    }
}

pub fn is_status(line: &str) -> bool {
    line.starts_with("gen ") && line.contains("  pop ")
}

fn says_as_much(line: &str, recorded: &str) -> bool {
    match recorded.split_once(" no apgcode: ") {
        Some((population, _)) => line.starts_with(population),
        None => line == recorded || has_gained_a_name(line, recorded),
    }
}

/// More objects have names now. One goes before what `identify` says, and in a table of objects
/// between the count and the apgcode, where it may widen every row.
fn has_gained_a_name(line: &str, recorded: &str) -> bool {
    let kinds = ["still life", "oscillator, ", "spaceship, "];
    if kinds.iter().any(|kind| recorded.starts_with(kind)) {
        return line.split_once(": ").is_some_and(|(_, rest)| rest == recorded);
    }
    let is_row = recorded.trim_start().starts_with(|c: char| c.is_ascii_digit())
        && (recorded.split(' ').any(is_apgcode) || recorded.contains("held by the border"));
    let mut words = line.split_whitespace();
    is_row && recorded.split_whitespace().all(|word| words.any(|found| found == word))
}

/// The overview ends in a line about `help COMMAND`, and a page in indented examples.
fn help_length(lines: &[&str]) -> Option<usize> {
    let last =
        lines.iter().position(|line| *line == "Try:" || line.starts_with("`help COMMAND`"))?;
    let is_example = |line: &&&str| {
        line.strip_prefix("  ").is_some_and(|rest| rest.starts_with(char::is_lowercase))
    };
    Some(last + 1 + lines[last + 1..].iter().take_while(is_example).count())
}

/// A census ends in its total. If cells were left over, any of the counts may be different now.
fn partial_census_length(lines: &[&str]) -> Option<usize> {
    let is_total =
        |line: &&str| line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(" object");
    let total = lines.iter().position(is_total)?;
    lines[total].ends_with("not found to be periodic").then_some(total + 1)
}

/// The soups that were not counted come last, after the longest-lived if there is one.
fn partial_soups_length(lines: &[&str]) -> Option<usize> {
    let is_uncounted = |line: &&str| line.starts_with("not settled, and not counted");
    let first_remark =
        lines.iter().position(|line| line.starts_with("longest-lived") || is_uncounted(line))?;
    let start = first_remark + usize::from(!is_uncounted(&lines[first_remark]));
    let uncounted = lines[start..].iter().copied().take_while(is_uncounted).count();
    (uncounted > 0).then_some(start + uncounted)
}
