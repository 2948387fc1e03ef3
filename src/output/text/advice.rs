//! What to try after each error.

use crate::analysis::find::FindError;
use crate::analysis::rewind::Obstacle;
use crate::base::control::Halt;
use crate::base::words::{LONGEST_NAME, abridged, listed};
use crate::format::{ReadErrorKind, Refusal, catalogue};
use crate::game::GameError;
use crate::game::lines::Fault;
use crate::image::{ImageError, Kind};
use crate::language::{SyntaxError, SyntaxErrorKind, ValueError};
use crate::model::world::UnplayableError;
use crate::search::SearchError;
use crate::session::error::{Error, PasteError};
use crate::session::files::FileError;

pub fn advice(error: &Error) -> Option<String> {
    let did_you_mean = |words: &str| Some(format!("did you mean `{words}`?"));
    match error {
        Error::OnlyBuiltIn { built_in, file: None, .. } => {
            Some(format!("the built-in pattern is called `{built_in}`"))
        }
        Error::OnlyBuiltIn { built_in, file: Some(file), .. } => {
            Some(format!("did you mean `{file}`, or the built-in pattern `{built_in}`?"))
        }
        Error::Syntax(SyntaxError { spec: None, found, .. })
            if catalogue::find(found).is_some() || is_like_a_path(found) =>
        {
            did_you_mean(&format!("load {}", abridged(found, LONGEST_NAME)))
        }
        Error::Syntax(SyntaxError { spec: Some(spec), found, .. }) if spec.name() == "play" && found == "again" => {
            did_you_mean("rematch")
        }
        Error::Syntax(SyntaxError { spec: Some(spec), suggestion: None, .. }) if spec.name() == "game" => Some(
            "`game` plays the computer, and `game names NAME NAME` another person; see `help game`".into(),
        ),
        Error::Syntax(SyntaxError { suggestion: Some(word), .. })
        | Error::RuleFile { suggestion: Some(word), .. } => did_you_mean(word),
        Error::UnknownPattern { suggestion: Some(name), .. }
        | Error::Misnamed { suggestion: name, .. } => did_you_mean(name),
        Error::Syntax(SyntaxError {
            kind: SyntaxErrorKind::Expected(_) | SyntaxErrorKind::Unexpected,
            spec,
            ..
        }) => {
            let usages = (*spec)?.usages().map(|usage| format!("`{usage}`"));
            Some(format!("use {}", listed(usages, "or")))
        }
        Error::Value(ValueError::NoSuchKey(_, known)) if !known.is_empty() => {
            Some(format!("in its place there is {}", listed(known.iter().map(|key| format!("`{key}`")), "or")))
        }
        Error::Value(ValueError::Undefined(name)) if name == "last" => Some("in a command's words, write `${last.KEY}`".into()),
        Error::Malformed { way_out: Some(load), .. } => {
            Some(format!("say how to read the file, as in `load {load}`"))
        }
        Error::Malformed { error, .. } => advice_on_reading(&error.kind),
        Error::RuleFile { kind, .. } => advice_on_reading(kind),
        _ => general(error).map(String::from),
    }
}

/// The advice that is the same whatever the details are.    
fn general(error: &Error) -> Option<&'static str> {
    let advice = match error {
        Error::FalseCode { .. } => {
            "check the code, or add its rule after a slash, as in `xq4_153/b3s23`"
        }
        Error::Syntax(SyntaxError { kind: SyntaxErrorKind::UnknownCommand, .. }) => {
            "`help` lists the commands"
        }
        Error::Value(ValueError::Undefined(_)) => {
            "define it with `let` or `for`, or use single quotes if the `$` is only text"
        }
        Error::Rewind(Obstacle::NotPeriodic(_)) => {
            "`parent` looks for an earlier generation of any pattern"
        }
        Error::Rewind(Obstacle::WouldMeet) => "try fewer generations",
        Error::Rewind(Obstacle::OffField) => "`border open` gives it room",
        Error::NoMatch(_) => "put it in quotes if you meant it as a word, and not as a glob",
        Error::Unreadable { error: FileError::Folder, .. } => {
            "add `/` and press Tab to see its files"
        }
        Error::NotUtf8 => "save the script as UTF-8",
        Error::PasteTooLong => "put it in a file and `load` that",
        Error::Unfinished(PasteError::Rule) => {
            "a rule file is read after an RLE that names it; `rule B36/S23` changes the rule"
        }
        Error::SourceTooDeep => "look for a script that sources itself",
        Error::Halt(Halt::OutOfMemory) | Error::Stopped { halt: Halt::OutOfMemory, .. } => {
            "start lifesh with a larger --memory"
        }
        Error::UnknownPattern { .. } | Error::NoSuchPatterns(_) => {
            "`patterns` lists the built-in ones"
        }
        Error::UnknownExtension(extension) if Kind::of(extension).is_ok() => {
            "`export` writes pictures"
        }
        Error::UnknownExtension(_) => {
            "use .txt, .rle, .cells, .lif or .mc, or name a format after the path"
        }
        Error::DoesNotFit(_) => "make room with `size`, or remove the field with `border open`",
        Error::NothingToPick(_) => "give any live cell of the object",
        Error::TooManyCopies => "reuse one of the names that you already have",
        Error::NotTheObject(_) => "`census` and `identify` say what it is",
        Error::Find(FindError::LargeWorld | FindError::TooMany) => {
            "`crop X Y W H` first, and `undo` afterwards"
        }
        Error::Search(SearchError::TooLarge) => {
            "use a smaller field, margin or number of generations"
        }
        Error::Search(
            SearchError::NotIsotropic
            | SearchError::TooWide
            | SearchError::LightSpeed
            | SearchError::DiagonalMirror,
        ) => "leave out `width`, and search a field of a given `size` instead",
        Error::Search(SearchError::Solver { .. }) => "without --solver, lifesh uses its own",
        Error::NoField(_) => "make one with `size W H`",
        Error::NothingToReload => "`load` a file first",
        Error::NoPen => "type `set black X Y`, or choose a pen with `enter white` or `enter black`",
        Error::Unplayable(UnplayableError::ColourTie { .. }) => {
            "use a rule with odd birth counts only, or one colour: `recolour black`, `random black`"
        }
        Error::Unplayable(UnplayableError::White(_)) => "`recolour black` first",
        Error::Unplayable(UnplayableError::NoSuchState { .. }) => "`rule` changes the rule",
        Error::NeedsTwoStates { command: "soups", .. } => {
            "give such a rule, as in `soups 100 rule life`"
        }
        Error::NeedsTwoStates { .. } => "`rule life` goes back to Life",
        Error::Walls(_) => "`rule life` removes the walls, and `undo` brings them back",
        Error::NothingToUndo { forgotten: true } => {
            "older steps were dropped to save memory; a larger --memory keeps more"
        }
        Error::BeforeOrigin(_) => "`undo` goes further back",
        Error::BeyondCensus => "`identify` and `status` work at any size",
        Error::TooManyRows => "without a path, `plot` charts any number",
        Error::NoSuchChart => "use .png or .svg for a chart, or .csv for the numbers",
        Error::Picture(ImageError::TooLarge { .. } | ImageError::TooManySquares) => {
            "use a smaller `scale`, or `view zoom N` or `view X Y W H` first"
        }
        Error::Picture(ImageError::TooManyForSheet) => {
            "use fewer `frames`, or `view X Y W H` first"
        }
        Error::Picture(ImageError::TooLong) => "use fewer `frames` or a smaller `scale`",
        Error::NeedsTerminal(_) => "`set` and `toggle` change cells in a script",
        Error::EndlessPlay => "give one, as in `play 10`",
        Error::NoDate => "give one, as in `game puzzle daily 2027-01-31`",
        Error::NoKeptGame => "`game resume PATH` opens a saved game, and `game` starts a new one",
        Error::BadGame { fault, .. } if matches!(**fault, Fault::NotAGame) => {
            "`load` opens a world, and `game save PATH` saves a game"
        }
        Error::Referee(GameError::NoGame) => "start one with `game`; `help game` has the options",
        Error::Referee(GameError::Over) => {
            "`rematch` plays again, `review` goes through it, and `game off` keeps the world"
        }
        Error::Referee(GameError::AltersBoard) => {
            "`game off` leaves the game; `undo` takes back a move"
        }
        Error::Referee(GameError::Taken(_)) => {
            "pick an empty square; `set dead X Y` takes back a cell of this move"
        }
        Error::Referee(GameError::MoveDue(_)) => {
            "type X Y to place a cell, or `pass` in a dynamic game; `hint` suggests a move"
        }
        Error::Referee(GameError::NoMoveDue) => "`next`, `play` or `settle` runs the game",
        Error::Referee(GameError::NotStatic) => "`hint` suggests a move",
        Error::Referee(GameError::WhoResigns) => "use `resign white` or `resign black`",
        _ => return None,
    };
    Some(advice)
}

/// If the error is about a file's contents, the refusal that a transcript stores in its place.
pub fn refusal(error: &Error) -> Option<FileError> {
    let (place, reason) = match error {
        Error::Malformed { error, .. } => (error.place, error.kind.to_string()),
        Error::BadGame { line, fault, .. } => (Some((*line, 1)), fault.to_string()),
        Error::RuleFile { kind, .. } => (None, kind.to_string()),
        _ => return None,
    };
    Some(FileError::Refused(Refusal { place, reason, advice: advice(error) }))
}

fn advice_on_reading(kind: &ReadErrorKind) -> Option<String> {
    match kind {
        ReadErrorKind::Recorded(refusal) => refusal.advice.clone(),
        ReadErrorKind::NoRuleFile { .. } => Some(
            "put its file beside the pattern, or its text after an RLE's `!`, \
             or start lifesh with --rules DIR"
                .into(),
        ),
        _ => None,
    }
}

fn is_like_a_path(word: &str) -> bool {
    let (stem, extension) = word.rsplit_once('.').unwrap_or_default();
    !stem.is_empty() && extension.starts_with(char::is_alphabetic) || word.contains('/')
}
