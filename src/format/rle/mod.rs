//! RLE: `#` comments, a header, runs of cells up to a `!`, then free text and perhaps a rule file.

pub mod body;
mod gathered;
pub mod head;
pub mod runs;

use num_traits::Zero;

use self::body::write_runs;
use self::head::Head;
use self::runs::{Runs, Stop};
use super::error::{Limit, ReadError, ReadErrorKind, Warning, WriteError};
use super::golly::field_corner;
use super::io::sink::Sink;
use super::io::source::{Line, Source};
use super::notes::trailing_comment;
use super::rule_file::Found;
use super::{Loaded, golly, is_bare_rle, is_rle_header, notes, rule_file};
use crate::base::control::Control;
use crate::model::geometry::Point;
use crate::model::rule::{Rule, RuleOrName};
use crate::model::world::World;

/// Reads one RLE, and returns whether another follows.
pub fn read(source: &mut Source<'_>, control: &Control) -> Result<(Loaded, bool), ReadError> {
    let mut head = Head::default();
    let mut runs = Runs::new(control);
    let is_closed = match read_to_header(source, &mut head)? {
        Some(header) => read_header(&header, &mut head, &mut runs)?,
        None if source.preview()?.is_empty() => {
            let expected = "an RLE header or cells, but the file has only comments";
            return Err(ReadErrorKind::Expected(expected).into());
        }
        None => false,
    };
    if !is_closed {
        read_cells(source, &mut head, &mut runs)?;
    }
    let pattern = runs.finish(&mut head.file_rule).map_err(|kind| kind.at(source.place()))?;
    let mut colours_only = None;
    let mut has_another = false;
    match read_trailer(source, &mut head, control)? {
        After::File(Found::Rule(file)) => head.file_rule.rule = RuleOrName::Rule(Rule::File(file)),
        After::File(Found::ColoursOnly(found)) => colours_only = Some(found),
        After::Another => has_another = true,
        After::Nothing => {}
    }
    if head.is_beyond_field(&pattern) {
        // Golly never saves cells outside the field, so lifesh must have written this file.
        head.file_rule.keep_given_space();
    }

    let corner = head.corner();
    let mut loaded = head.file_rule.load(&pattern, &corner, head.notes, control)?;
    if let Some(wanted) = &mut loaded.wanted {
        wanted.colours_only = colours_only;
    }
    loaded.world.generation = head.generation;
    Ok((loaded, has_another))
}

/// What follows an RLE and its comments.
enum After {
    Nothing,
    /// The rule file that the header names.
    File(Found),
    /// Another RLE, which is left unread.
    Another,
}

/// Reads comments and titles, and gives the header if that comes before the cells.
fn read_to_header(source: &mut Source<'_>, head: &mut Head) -> Result<Option<Line>, ReadError> {
    while source.skip_blanks()?.is_some() && !starts_with_cells(source.preview()?) {
        let Some(line) = source.line()? else { break };
        if is_rle_header(&line.text) {
            return Ok(Some(line));
        }
        if line.text.starts_with('#') {
            head.add_comment(&line)?;
        } else {
            head.notes.add_comment(&line.text, &line)?;
        }
    }
    Ok(None)
}

/// Whether the first line is neither a comment, nor the header, nor a title above the header.
fn starts_with_cells(bytes: &[u8]) -> bool {
    /// The cells may be one endless line, so only the start of each line is looked at.
    const COLUMNS: usize = 80;
    /// How far below a title the header may be.
    const LINES: usize = 16;
    let start_of = |line| String::from_utf8_lossy(line);
    let lines = bytes.split(|&byte| byte == b'\n');
    let mut lines = lines.map(|line| start_of(&line[..line.len().min(COLUMNS)])).peekable();
    // The buffer may end between the `x` and its `=`.
    let is_header = |line: &str| is_rle_header(line) || line.trim_end().eq_ignore_ascii_case("x");
    if lines.peek().is_some_and(|first| first.starts_with('#') || is_header(first)) {
        return false;
    }
    !lines.take(1 + LINES).take_while(|line| !line.contains('$')).any(|line| is_header(&line))
}

/// Reads the header and any cells on its line, and says whether those reach the `!`.
fn read_header(line: &Line, head: &mut Head, runs: &mut Runs<'_>) -> Result<bool, ReadError> {
    let cells = head.add_header(line)?;
    match runs.feed(format!("{cells}\n").as_bytes(), &mut head.file_rule) {
        Ok(()) => Ok(false),
        Err((at, Stop::Error(kind))) => {
            let (line, column) = line.place_of(cells);
            Err(kind.at((line, column + at as u64)))
        }
        Err((at, Stop::End)) => {
            if let Some(comment) = trailing_comment(&cells[at + 1..]) {
                head.notes.add_comment(comment, line)?;
            }
            Ok(true)
        }
        Err((at, Stop::Comment)) => head.notes.add_comment(&cells[at + 1..], line).map(|()| false),
    }
}

/// Reads runs, and comments among them, up to and including the `!`.
fn read_cells(
    source: &mut Source<'_>,
    head: &mut Head,
    runs: &mut Runs<'_>,
) -> Result<(), ReadError> {
    loop {
        let bytes = source.preview()?;
        let length = bytes.len();
        if length == 0 {
            head.file_rule.warn(Warning::Unterminated);
            return Ok(());
        }
        let Err((at, stop)) = runs.feed(bytes, &mut head.file_rule) else {
            source.consume(length);
            continue;
        };
        source.consume(at);
        match stop {
            Stop::End => {
                source.consume(1);
                return Ok(());
            }
            Stop::Comment => source.line()?.map_or(Ok(()), |line| head.add_late_comment(&line))?,
            Stop::Error(kind) => return Err(kind.at(source.place())),
        }
    }
}

/// Keeps the text after the `!` as comments. If it is too long, that is only a warning.
fn read_trailer(
    source: &mut Source<'_>,
    head: &mut Head,
    control: &Control,
) -> Result<After, ReadError> {
    match read_to_next(source, head) {
        Err(ReadError { kind: ReadErrorKind::Limit(limit), .. }) if limit != Limit::Unpacked => {
            head.file_rule.warn(Warning::LongTrailer);
            Ok(After::Nothing)
        }
        Err(error) => Err(error),
        Ok(None) => Ok(After::Nothing),
        Ok(Some(line)) if begins_another(&line) => Ok(After::Another),
        Ok(Some(heading)) => rule_file::read_from(heading, source, control).map(After::File),
    }
}

/// Reads comments, and returns the first line of the named rule file or of another RLE.
fn read_to_next(source: &mut Source<'_>, head: &mut Head) -> Result<Option<Line>, ReadError> {
    /// The most comment lines to buffer in case they belong to the next RLE.
    const MOST_HELD: usize = 256;
    let mut is_past_comments = false;
    let mut unused = None;
    // These comments belong to the next RLE if its header follows them.
    let mut held = Vec::new();
    while let Some(line) = source.line()? {
        if begins_another(&line) {
            held.push(line.clone());
            source.unread(&held);
            return Ok(Some(line));
        }
        is_past_comments |= line.text.trim_start().starts_with(rule_file::HEADING);
        match (head.wanted(), rule_file::name_in(&line.text)) {
            (Some(wanted), Some(name)) if wanted.eq_ignore_ascii_case(name) => {
                add_trailing(&mut held, head)?;
                return Ok(Some(line));
            }
            (_, Some(name)) if !rule_file::is_stand_in(name) => unused = Some(name.to_owned()),
            _ => {}
        }
        let may_be_next = line.text.starts_with('#') && line.text.len() < 1024;
        held.extend((!is_past_comments).then_some(line));
        if !may_be_next || held.len() == MOST_HELD {
            add_trailing(&mut held, head)?;
        }
    }
    add_trailing(&mut held, head)?;
    if let Some(name) = unused {
        head.file_rule.warn(Warning::UnusedRule(name));
    }
    Ok(None)
}

fn add_trailing(lines: &mut Vec<Line>, head: &mut Head) -> Result<(), ReadError> {
    for line in lines.drain(..) {
        if let Some(comment) = trailing_comment(&line.text) {
            head.notes.add_comment(comment, &line)?;
        }
    }
    Ok(())
}

/// Whether a line after the `!` starts another RLE, rather than being a remark.
fn begins_another(line: &Line) -> bool {
    let text = line.text.trim();
    let has_size = is_rle_header(text) && text.contains(['y', 'Y']) && text.contains(',');
    has_size || is_bare_rle(text) && text.ends_with('!') && text.contains(char::is_numeric)
}

pub fn write(world: &World, sink: &mut Sink<'_>, control: &Control) -> Result<(), WriteError> {
    let bounds = world.pattern.bounds().unwrap_or_default();
    let origin = field_corner(world.space);
    let position = Point::new(&bounds.corner.x + origin.x, &bounds.corner.y + origin.y);
    let generation = if world.generation.is_zero() {
        String::new()
    } else {
        format!(" Gen={}", world.generation)
    };
    sink.line(format_args!("#CXRLE Pos={position}{generation}"))?;
    write_bare(world, sink, control)
}

/// Writes an RLE without the `#CXRLE` line that gives the position and generation.
pub fn write_bare(world: &World, sink: &mut Sink<'_>, control: &Control) -> Result<(), WriteError> {
    let bounds = world.pattern.bounds().unwrap_or_default();
    notes::write(&world.about, ["#N ", "#O ", "#C "], sink)?;
    sink.line(format_args!(
        "x = {}, y = {}, rule = {}",
        bounds.width,
        bounds.height,
        golly::rule_string(world)
    ))?;

    let cells = world.pattern.moved_to(&Point::default(), control)?;
    write_runs(&cells, golly::is_numbered(world), sink, control)?;
    if let Some((_, text)) = golly::rule_file(world) {
        sink.bytes(format!("\n{}", text()).as_bytes())?;
    }
    Ok(())
}
