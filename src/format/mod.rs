//! Reading and writing pattern files. `docs/formats.md` describes each format.
//!
//! Readers stream from a [`Source`] and either give the world that the author meant or an
//! error with its place. Nothing is allocated on the word of a header.

pub mod apgcode;
pub mod catalogue;
mod detect;
mod error;
mod golly;
mod homemade;
mod io;
mod life;
mod macrocell;
mod mcell;
mod notes;
mod picture;
mod reading;
mod rle;
pub mod rule_file;
mod saved_game;
#[cfg(test)]
mod tests;
mod two_colours;
mod writer;

use std::io::Read;
use std::sync::Arc;

use num_traits::Zero;

use self::detect::Kind;
pub use self::detect::{is_bare_rle, is_rle_header};
pub use self::error::{Place, ReadError, ReadErrorKind, Refusal, RuleFault, Warning, WriteError};
pub use self::golly::space_in_golly;
pub use self::homemade::lines::is_plainly_row;
pub use self::homemade::output::Printed;
pub use self::io::source::Line;
use self::io::source::Source;
pub use self::notes::add_trailing_comment;
use self::picture::{plaintext, text};
use self::reading::Reading;
pub use self::rle::head::header_names_rule_file;
pub use self::saved_game::{GAME_HEADING, read_game_lines};
pub use self::writer::{Format, Writer};
use crate::base::control::Control;
use crate::model::geometry::Size;
use crate::model::rule::{Rule, RuleFile};
use crate::model::world::World;

/// The line above and below a block of Markdown, which may hold a world in any format.
pub const FENCE: &str = "```";

/// A world as read, and what the reader had to say about it.
#[derive(Debug)]
pub struct Loaded {
    pub world: World,
    pub warnings: Vec<Warning>,
    pub rule_source: RuleSource,
    /// The rectangle that a picture draws, from the origin.
    pub frame: Option<Frame>,
    /// Set only on the way from a reader to [`read_with`], and until then the rule is Life.
    wanted: Option<Wanted>,
}

/// Why a world that was read has the rule that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSource {
    Named,
    /// The format could have named a rule, and means Life if it names none.
    Implied,
    /// The format has no way to name one. It is Life for want of another.
    Missing,
}

/// A rule file that a pattern names, and where it does.
#[derive(Debug)]
struct Wanted {
    name: String,
    place: Option<Place>,
    /// A file of that name that came with the pattern, and has no rule in it.
    looks: Option<rule_file::Looks>,
}

/// Gives the rule file of a name.
pub type RuleFinder<'a> = &'a mut dyn FnMut(&str) -> Result<Arc<RuleFile>, ReadErrorKind>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub size: Size,
    /// Whether every cell is drawn. If not, dead ones may be left out at the right and the bottom.
    pub is_exact: bool,
}

impl Loaded {
    /// A world from a source that has no way to name a rule.
    pub fn under_life(world: World, warnings: Vec<Warning>) -> Self {
        Self { world, warnings, rule_source: RuleSource::Missing, frame: None, wanted: None }
    }
}

type Reader = fn(&mut Source<'_>, &Control) -> Result<Loaded, ReadError>;

impl Kind {
    fn reader(self) -> Reader {
        match self {
            Self::Text => text::read,
            Self::Rle => rle::read,
            Self::Cells => plaintext::read,
            Self::Life105 => life::read_105,
            Self::Life106 => life::read_106,
            Self::Macrocell => macrocell::read,
            Self::MCell => mcell::read,
            Self::Homemade => homemade::read,
        }
    }
}

/// As [`read_with`], where there are no rule files but the one that is built in.
pub fn read(input: impl Read, control: &Control) -> Result<Loaded, ReadError> {
    read_with(input, &mut rule_file::among(&[]), control)
}

/// Reads any supported format, gzipped or not, going by the content.
pub fn read_with(
    input: impl Read,
    find_rule: RuleFinder<'_>,
    control: &Control,
) -> Result<Loaded, ReadError> {
    let mut source = Source::open(input, control)?;
    let mut loaded = match homemade::route::unwrapped(source.first_lines()?) {
        Some((inside, lines_before)) => {
            let inside = Source::open(inside.as_bytes(), control);
            let loaded = inside.and_then(|mut inside| read_bare(&mut inside, control));
            loaded.map_err(|error| error.moved_down(lines_before))?
        }
        None => read_bare(&mut source, control)?,
    };
    source.finish()?;
    if let Some(Wanted { name, place, looks }) = loaded.wanted.take() {
        let file = find_rule(&name).map_err(|kind| ReadError { place, kind })?;
        loaded.world.rule =
            Rule::File(looks.map_or(Ok(file.clone()), |looks| looks.on(&file, control))?);
    }
    let (world, dropped) = loaded.world.clipped(control)?;
    loaded.warnings.extend((!dropped.is_zero()).then_some(Warning::OutsideField(dropped)));
    Ok(Loaded { world: world.playable().map_err(ReadErrorKind::from)?, ..loaded })
}

/// Some whole lines from the start of a file, unpacked and with LF for their endings. An
/// empty line stands for one that is too long to be among them.
pub fn first_lines(start: &[u8], control: &Control) -> Result<String, ReadError> {
    let mut source = Source::open(start, control)?;
    let lines = String::from_utf8_lossy(source.first_lines()?).into_owned();
    Ok(if lines.len() < source.preview()?.len() { lines + "\n" } else { lines })
}

/// Whether a file with these [`first_lines`], holds a world and
/// nothing else. The readers take more than that, such as a picture in the midst of some notes.
pub fn is_only_a_world(text: &str, control: &Control) -> bool {
    const SIGNATURES: [&str; 5] = ["#CXRLE", "[M2]", "#Life 1.0", "#MCell", "!Name:"];
    if SIGNATURES.iter().any(|signature| text.trim_start().starts_with(signature)) {
        return true;
    }
    let is_comment = |line: &str| line.starts_with(['#', '!']) && !is_plainly_row(line);
    let lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| !is_comment(line)));
    let Some(first) = lines.iter().find(|line| !line.is_empty()) else { return false };
    let loaded = match read(text.as_bytes(), control) {
        Ok(loaded) => loaded,
        Err(error) => return matches!(error.kind, ReadErrorKind::NoRuleFile { .. }),
    };
    if is_rle_header(first) && first.contains("y") || is_bare_rle(first) {
        return text.contains(['$', '!']);
    }
    let is_pairs = |warning: &Warning| matches!(warning, Warning::Assumed(Reading::Pairs { .. }));
    let has_words = |line: &&str| line.contains(|c: char| c.is_alphabetic() && !"oOxX".contains(c));
    // A number alone is taken for the size of an empty field.
    let has_rows = lines.len() > 1 || !loaded.world.pattern.is_empty();
    has_rows && !lines.iter().any(has_words) && !loaded.warnings.iter().any(is_pairs)
}

/// All of a text file, with LF for its line endings.
pub fn read_text(input: impl Read, control: &Control) -> Result<String, ReadError> {
    let mut source = Source::open(input, control)?;
    let mut bytes = Vec::new();
    while let more @ [_, ..] = source.preview()? {
        bytes.extend(more);
        let length = more.len();
        source.consume(length);
        control.afford(bytes.len() as u64)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Reads an RLE of one line, which needs no header even if it has colours, or the states of `rule`.
pub fn read_inline_rle(
    text: &str,
    rule: &Rule,
    find_rule: RuleFinder<'_>,
    control: &Control,
) -> Result<Loaded, ReadError> {
    if text.starts_with('x') {
        return read_with(text.as_bytes(), find_rule, control);
    }
    let stated = match text.contains(char::is_uppercase) {
        true if rule.has_states() => format!(", rule = {rule}"),
        true if text.contains(['A', 'B']) => ", rule = Immigration".into(),
        _ => String::new(),
    };
    let own = Vec::from_iter(rule.file().cloned());
    let text = format!("x = 0, y = 0{stated}\n{text}");
    let loaded = read_with(text.as_bytes(), &mut rule_file::among(&own), control);
    let on_one_line =
        |error: ReadError| ReadError { place: error.place.map(|(_, column)| (1, column)), ..error };
    Ok(Loaded { rule_source: RuleSource::Missing, ..loaded.map_err(on_one_line)? })
}

fn read_bare(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let kind = detect::detect(source.preview()?)?;
    let is_homemade = homemade::route::is_homemade(source.first_lines()?, kind, control)?;
    let kind = if is_homemade { Kind::Homemade } else { kind };
    kind.reader()(source, control)
}

/// The worlds in an answer: a file in any format, or a program's output with several pictures.
pub fn read_answer(
    bytes: &[u8],
    expected: Option<Size>,
    rule: &Rule,
    control: &Control,
) -> Result<Vec<Printed>, ReadError> {
    let lines = Source::open(bytes, control)
        .and_then(|mut source| homemade::all_lines(&mut source, control));
    let printed = lines.and_then(|lines| homemade::output::pictures(lines, expected, control));
    let is_bare_picture = |loaded: &Loaded| loaded.frame.is_some() && loaded.world.size().is_none();
    // Knowing the size, that reading can tell a gap between cells from a dead cell.
    let fits = |printed: &[Printed]| matches!(printed, [one] if one.loaded.frame.map(|frame| frame.size) == expected);
    let own = Vec::from_iter(rule.file().cloned());
    match (read_with(bytes, &mut rule_file::among(&own), control), printed) {
        (Err(error @ ReadError { kind: ReadErrorKind::Halt(_), .. }), _) => Err(error),
        (Ok(loaded), Ok(printed))
            if is_bare_picture(&loaded) && (printed.len() > 1 || fits(&printed)) =>
        {
            Ok(printed)
        }
        (Ok(loaded), _) => Ok(vec![Printed { loaded, caption: None }]),
        (Err(error), Ok(printed))
            if printed.len() > 1 || printed.len() == 1 && error.kind.is_about_surroundings() =>
        {
            Ok(printed)
        }
        (Err(error), _) => Err(error),
    }
}
