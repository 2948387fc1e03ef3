//! The message for each error.

use std::fmt::{self, Display};

use crate::analysis::rewind::Obstacle;
use crate::base::control::Halt;
use crate::base::limits;
use crate::base::words::{LONGEST_NAME, LONGEST_PHRASE, LONGEST_WORD, abridged, name_in};
use crate::format::apgcode::Claim;
use crate::language::{Comparison, Keyword, Quantity, SyntaxError, SyntaxErrorKind};
use crate::session::error::{BlockError, Error, PasteError};
use crate::session::files::FileError;

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(it) => write!(f, "{}", syntax_message(it)),
            Self::NotUtf8 => write!(f, "this line is not UTF-8 text"),
            Self::LineTooLong => {
                write!(f, "this line is longer than the limit of {} MiB", limits::LINE_BYTES >> 20)
            }
            Self::PasteTooLong => {
                write!(f, "this RLE is longer than the limit of {} MiB", limits::PASTE_BYTES >> 20)
            }
            Self::Unfinished(error) => write!(f, "{error}"),
            Self::Block(error) => write!(f, "{error}"),
            Self::Value(error) => write!(f, "{error}"),
            Self::NoMatch(it) => write!(f, "no file matches `{}`", abridged(it, LONGEST_NAME)),
            Self::SourceTooDeep => {
                write!(f, "`source` is nested more than {} deep", limits::SOURCE_DEPTH)
            }
            Self::Halt(error) => write!(f, "{error}"),
            Self::Stopped { halt, generation } => {
                write!(f, "{} at generation {generation}", stop_name(*halt))
            }
            Self::UnknownPattern { name, .. } => write!(
                f,
                "no file or built-in pattern is called `{}`",
                abridged(name, LONGEST_NAME)
            ),
            Self::Misnamed { path, .. } | Self::OnlyBuiltIn { path, .. } => {
                write!(f, "cannot read `{}`: {}", abridged(path, LONGEST_NAME), FileError::Missing)
            }
            Self::FalseCode { code, claim, rule } => write!(
                f,
                "`{code}` says that it is {}, but under {} it is not",
                claimed(*claim),
                abridged(&rule.to_string(), LONGEST_NAME)
            ),
            Self::ClaimTooLong => write!(
                f,
                "an apgcode may have a period of up to 2^{}",
                limits::CLAIMED_PERIOD.ilog2()
            ),
            Self::NothingToReload => write!(f, "nothing has been loaded yet"),
            Self::NoSuchPatterns(it) => {
                write!(f, "no built-in pattern mentions `{}`", abridged(it, LONGEST_PHRASE))
            }
            Self::Unreadable { path, error } => {
                write!(f, "cannot read `{}`: {error}", abridged(path, LONGEST_NAME))
            }
            Self::Unwritable { path, error } => {
                write!(f, "cannot write `{}`: {error}", abridged(path, LONGEST_NAME))
            }
            Self::Malformed { path, error, .. } => {
                write!(f, "{path}{}: {}", error.place_suffix(), error.kind)
            }
            Self::Unsavable(error) => write!(f, "{error}"),
            Self::UnknownExtension(it) => write!(f, "`{it}` is not an extension that `save` knows"),
            Self::OffField(error) => write!(f, "{error}"),
            Self::DoesNotFit(error) => write!(f, "{error}"),
            Self::NoField(it) => write!(
                f,
                "the {} has no field",
                if it.is_open() { "open plane" } else { it.border_name() }
            ),
            Self::Field(error) => write!(f, "{error}"),
            Self::NoAnswer => write!(f, "no file in this folder shows a world"),
            Self::NoPen => write!(f, "typing X Y on its own needs a pen"),
            Self::Unplayable(error) => write!(f, "{error}"),
            Self::RuleFile { kind, .. } => write!(f, "{kind}"),
            Self::NeedsTwoStates { command, rule } => write!(
                f,
                "`{command}` needs a two-state rule such as B3/S23, but the rule is {}",
                abridged(&rule.to_string(), LONGEST_NAME)
            ),
            Self::Walls(it) => write!(
                f,
                "`{it}` cannot be used here, because the walls (state 6) would change the answer"
            ),
            Self::NothingToUndo { .. } => write!(f, "there is nothing to undo"),
            Self::NothingToRedo => write!(f, "there is nothing to redo"),
            Self::BeforeOrigin(it) => {
                write!(
                    f,
                    "you can only go back to generation {it}, when the world was last loaded or edited"
                )
            }
            Self::NothingToPick(it) => write!(f, "there is no live cell at {it}"),
            Self::NothingToCopy => write!(f, "there are no cells to copy"),
            Self::TooManyCopies => write!(f, "`copy` remembers up to {} names", limits::COPIES),
            Self::NoEarlierPhase(it) => write!(
                f,
                "`{}` was not found to be periodic, so it has no earlier phase",
                abridged(it, LONGEST_NAME)
            ),
            Self::LabelTooLong => write!(
                f,
                "a label may have up to {} KiB, and all the comments {} MiB",
                limits::COMMENT_BYTES >> 11,
                limits::ALL_COMMENTS_BYTES >> 21
            ),
            Self::Find(error) => write!(f, "{error}"),
            Self::Search(error) => write!(f, "{error}"),
            Self::Explosive(it) => write!(
                f,
                "{it} is explosive: its soups grow without end, so there is nothing to count"
            ),
            Self::SoupsCutShort(it) => {
                write!(f, "interrupted; add `from {it}` to continue from here")
            }
            Self::NotTheObject(it) => write!(
                f,
                "the world is not `{}`, in any place, orientation or phase",
                abridged(it, LONGEST_NAME)
            ),
            Self::WrongNumber { quantity, comparison, expected, found } => write!(
                f,
                "expected {} {}{expected}, but it is {found}",
                name_in(Quantity::NAMES, quantity),
                sign(*comparison)
            ),
            Self::Untrue { left, comparison, right, found } => {
                let sign =
                    if *comparison == Comparison::Equal { "= ".into() } else { sign(*comparison) };
                let [left, right, found] =
                    [left, right, found].map(|word| abridged(word, LONGEST_NAME));
                write!(f, "expected {left} {sign}{right}")?;
                if found == left { Ok(()) } else { write!(f, ", but it is {found}") }
            }
            Self::False(it) => write!(f, "`{}` is false", abridged(it, LONGEST_NAME)),
            Self::NotContained(name, point) => {
                let place = point.as_ref().map(|point| format!(" at {point}")).unwrap_or_default();
                write!(f, "there is no `{}`{place}", abridged(name, LONGEST_NAME))
            }
            Self::Rewind(Obstacle::NotPeriodic(point)) => write!(
                f,
                "the cell at {point} is not part of a separate still life, oscillator or spaceship"
            ),
            Self::Rewind(Obstacle::WouldMeet) => write!(
                f,
                "the objects would have met, so that far back they do not lead to this world"
            ),
            Self::Rewind(Obstacle::OffField) => {
                write!(f, "that far back, a spaceship would be outside the field")
            }
            Self::WrongCell { point, expected, found, rule } => write!(
                f,
                "expected cell {point} to be {}, but it is {}",
                rule.name_of(*expected),
                rule.name_of(*found)
            ),
            Self::WrongAnswers { faulty, all } => write!(
                f,
                "{} not right",
                if *all == 1 {
                    "the answer is".into()
                } else {
                    format!("{faulty} of {all} answers {}", if *faulty == 1 { "is" } else { "are" })
                }
            ),
            Self::NotSame { difference, .. } => {
                write!(f, "the world is not the same as `{}`", difference.name)
            }
            Self::BeyondCensus => write!(
                f,
                "this world is too large to split into objects: the limit is {} cells, no more than 2^55 apart",
                limits::CENSUS_CELLS
            ),
            Self::TooManyRows => {
                write!(f, "a CSV file takes up to {} generations", limits::PLOT_ROWS)
            }
            Self::NoSuchChart => write!(f, "`plot` cannot write this kind of picture"),
            Self::Picture(error) => write!(f, "{error}"),
            Self::NeedsTerminal(it) => write!(f, "`{it}` needs a terminal"),
            Self::EndlessPlay => {
                write!(f, "without a terminal, `play` needs a number of generations")
            }
            Self::Referee(error) => write!(f, "{error}"),
            Self::NoRecord => write!(f, "your record can be shown only at the prompt"),
            Self::NoDate => write!(f, "today's date is not known here"),
            Self::NoKeptGame => write!(f, "there is no unfinished game to resume"),
            Self::BadGame { path, line, fault } => write!(f, "{path}:{line}:1: {fault}"),
            Self::NeedsShell => write!(f, "only the shell can run this command"),
            Self::NotRecording => write!(f, "nothing is being recorded"),
            Self::BadEarlier(it) => write!(f, "the transcript's `>earlier {it}` cannot be read"),
        }
    }
}

impl Display for PasteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule => write!(
                f,
                "this rule has no @TABLE or other section, so the lines after it were not run"
            ),
            Self::ViewerScript => write!(
                f,
                "this viewer script has no closing `]]`, so the lines after it were not run"
            ),
            Self::Fence => {
                write!(f, "this block has no closing fence, so the lines after it were not run")
            }
            Self::Game => write!(f, "this saved game stops before its last line, `end`"),
            Self::OneRow => {
                write!(f, "this is not a command, and a pasted picture needs at least two rows")
            }
        }
    }
}

impl Display for BlockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stray(it) => write!(
                f,
                "{}",
                match it {
                    Keyword::Else => "this `else` does not belong to any `if`",
                    Keyword::Break => "this `break` is not inside a loop",
                    Keyword::Continue => "this `continue` is not inside a loop",
                    _ => "this `end` has no `for`, `while` or `if` to close",
                }
            ),
            Self::Unclosed => write!(f, "this block has no `end`, so none of it has run"),
            Self::FromName => {
                write!(
                    f,
                    "`for`, `while` and `if` have to be typed, and cannot come from a variable"
                )
            }
            Self::TooDeep => write!(f, "blocks are nested more than {} deep", limits::NESTING),
            Self::TooLong => write!(
                f,
                "this block takes more than the limit of {} MiB",
                limits::BLOCK_BYTES >> 20
            ),
        }
    }
}

fn claimed(Claim { period, moves }: Claim) -> String {
    match (period, moves) {
        (1, false) => "a still life".into(),
        (_, false) => format!("an oscillator of period {period}"),
        (_, true) => format!("a spaceship of period {period}"),
    }
}

fn stop_name(halt: Halt) -> &'static str {
    match halt {
        Halt::Interrupted => "interrupted",
        Halt::OutOfMemory => "ran out of memory",
    }
}

/// The comparison's sign and a space, or nothing for equality.
fn sign(comparison: Comparison) -> String {
    let sign = name_in(&Comparison::SIGNS, &comparison);
    if comparison == Comparison::Equal { String::new() } else { format!("{sign} ") }
}

fn syntax_message(error: &SyntaxError) -> String {
    let found = abridged(&error.found, LONGEST_WORD);
    match &error.kind {
        SyntaxErrorKind::UnknownCommand => format!("unknown command `{found}`"),
        SyntaxErrorKind::Unexpected => format!("unexpected `{found}`"),
        SyntaxErrorKind::Expected(what) if found.is_empty() => format!("expected {what}"),
        SyntaxErrorKind::Expected(what) => format!("expected {what}, found `{found}`"),
        SyntaxErrorKind::TooLarge => {
            format!("`{found}` is too large: the limit is 2^{}", limits::NUMBER_BITS)
        }
        SyntaxErrorKind::OutOfRange(what, range) => {
            format!("expected {what} from {} to {}, found `{found}`", range.start(), range.end())
        }
        SyntaxErrorKind::UnclosedQuote => "this quote is never closed".into(),
        SyntaxErrorKind::TooDeep => {
            format!("this expression is nested more than {} deep", limits::NESTING)
        }
        SyntaxErrorKind::Grid(error) => format!("`{found}` is not a grid: {error}"),
        SyntaxErrorKind::Rule(error) => error.to_string(),
    }
}
