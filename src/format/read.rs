//! The entry points for reading a file: detects its format and calls the right reader.
//!
//! A file with a signature goes to that format's reader, and any other to the reader of pictures.
//! Either may give several worlds. `load` wants one of them, and `check` wants them all.

use std::io::Read;
use std::ops::RangeInclusive;

use num_traits::Zero;

use super::assumed::{Assumed, Drawing};
use super::detect::{Kind, detect};
use super::error::{ReadError, ReadErrorKind, Warning};
use super::io::source::Source;
use super::{
    Hints, Loaded, NamedRuleFile, Purpose, RuleFinder, RuleSource, fences, life, macrocell, mcell,
    picture, rle, rule_file,
};
use crate::base::control::Control;
use crate::model::geometry::Size;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::world::World;

/// As [`read_with`], with no hints, and no rule files but the one that is built in.
pub fn read(input: impl Read, control: &Control) -> Result<Loaded, ReadError> {
    read_with(input, &Hints::default(), &mut rule_file::among(&[]), control)
}

/// Reads one world from a file in any format, gzipped or not.
pub fn read_with(
    input: impl Read,
    hints: &Hints,
    find_rule: RuleFinder<'_>,
    control: &Control,
) -> Result<Loaded, ReadError> {
    let mut all = Reader { hints, purpose: Purpose::World, control }.file(input)?;
    let index = match (hints.picture, &all[..]) {
        (None, [_, second, ..]) => return Err(ReadErrorKind::SeveralPictures.at((second.line, 1))),
        (None, _) => 0,
        (Some(number), _) if number <= all.len() as u64 => number.saturating_sub(1) as usize,
        (Some(_), _) => return Err(ReadErrorKind::FewerPictures(all.len()).into()),
    };
    finished(all.swap_remove(index), find_rule, control)
}

/// The readings of an answer, which is a program's output or a file in any format.
#[cfg(feature = "shell")]
pub fn read_answer(
    input: impl Read,
    expected: Option<Size>,
    rule: &Rule,
    control: &Control,
) -> Result<Vec<super::Reading>, ReadError> {
    let mut source = Source::open(input, control)?.keeping_returns();
    let bytes = source.rest()?;
    source.finish()?;
    // Among escape codes, a lone carriage return moves the cursor. Otherwise it ends a line.
    let lone_return = if bytes.contains(&0x1b) { "\x1b[G" } else { "\n" };
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', lone_return);
    if may_be_output(&text, expected) {
        let readings = super::output::read(&text, expected, control)?;
        if !readings.is_empty() {
            return Ok(readings);
        }
    }
    let purpose = Purpose::Answer(expected);
    let mut all = Reader { hints: &Hints::default(), purpose, control }.file(&bytes[..])?;
    // A one-line "picture" is probably just a short word among the program's prompts.
    let is_one_line = |loaded: &Loaded| loaded.frame.is_some_and(|frame| frame.size.height == 1);
    if !all.iter().all(is_one_line) {
        all.retain(|loaded| !is_one_line(loaded));
    } else if let [_, second, ..] = &all[..]
        && expected.is_none_or(|size| size.height > 1)
    {
        return Err(ReadErrorKind::SeveralPictures.at((second.line, 1)));
    }
    let own = Vec::from_iter(rule.file().cloned());
    let finish = |loaded| finished(loaded, &mut rule_file::among(&own), control);
    Ok(vec![all.into_iter().map(finish).collect::<Result<_, _>>()?])
}

/// Whether some text is neither in a format with a signature, nor one picture under its size.
#[cfg(feature = "shell")]
fn may_be_output(text: &str, expected: Option<Size>) -> bool {
    /// Enough to detect any format.
    const START_BYTES: usize = 1 << 16;
    let first = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let is_short = expected.is_none_or(|size| text.lines().nth(size.height as usize + 3).is_none());
    let has_size = picture::classify::is_size(first)
        && picture::classify::fields(first).count() == 2
        && first != "1 1";
    match detect(&text.as_bytes()[..text.len().min(START_BYTES)]) {
        Ok(Kind::Picture) => !(has_size && is_short || first.starts_with(['!', '{'])),
        Ok(Kind::Rle) => {
            !text.contains('$')
                && !text.lines().any(|line| super::is_rle_header(line) && line.contains(','))
        }
        Ok(_) => false,
        Err(error) => matches!(error.kind, ReadErrorKind::Empty),
    }
}

struct Reader<'a> {
    hints: &'a Hints,
    purpose: Purpose,
    control: &'a Control,
}

impl Reader<'_> {
    /// There is at least one world.
    fn file(&self, input: impl Read) -> Result<Vec<Loaded>, ReadError> {
        let mut source = Source::open(input, self.control)?;
        for _ in 0..self.hints.skip {
            source.line()?.ok_or(ReadErrorKind::Expected("more lines than are skipped"))?;
        }
        let start = String::from_utf8_lossy(source.first_lines()?);
        let all = match fences::blocks(&start).is_empty() {
            true => self.bare(&mut source)?,
            false => self.fenced(&String::from_utf8_lossy(&source.rest()?))?,
        };
        source.finish()?;
        Ok(all)
    }

    fn bare(&self, source: &mut Source<'_>) -> Result<Vec<Loaded>, ReadError> {
        let control = self.control;
        let only = match detect(source.preview()?)? {
            Kind::Picture => return picture::read(source, self.hints, self.purpose, control),
            Kind::Rle => return self.rles(source),
            Kind::Life105 => life::read_105(source, control),
            Kind::Life106 => life::read_106(source, control),
            Kind::Macrocell => macrocell::read(source, control),
            Kind::MCell => mcell::read(source, control),
            #[cfg(feature = "image")]
            Kind::Image => {
                super::image::read(source.rest()?.trim_ascii_start(), self.hints, control)
            }
            #[cfg(not(feature = "image"))]
            Kind::Image => Err(ReadErrorKind::Foreign("an image").into()),
        };
        Ok(vec![only?])
    }

    fn rles(&self, source: &mut Source<'_>) -> Result<Vec<Loaded>, ReadError> {
        // Unless a hint picks an RLE, finding a second one is enough to reject the file.
        let most = match self.purpose {
            Purpose::World => self.hints.picture.unwrap_or(2),
            Purpose::Answer(_) => u64::MAX,
        };
        let mut budget = self.control.budget();
        let mut all = Vec::new();
        loop {
            let line = source.place().0;
            let (loaded, has_another) = rle::read(source, self.control)?;
            all.push(Loaded { line, ..loaded });
            if !has_another || all.len() as u64 >= most {
                return Ok(all);
            }
            let World { pattern, about, .. } = &all[all.len() - 1].world;
            let bytes = pattern.bytes_beyond(&Pattern::default()) + about.bytes();
            budget.spend(size_of::<Loaded>() + bytes)?;
        }
    }

    /// Reads the worlds in a text's fenced blocks, ignoring blocks that contain no world.
    fn fenced(&self, text: &str) -> Result<Vec<Loaded>, ReadError> {
        let last_line = self.hints.skip + text.trim_end().lines().count() as u64;
        let mut all = Vec::new();
        let mut first_error = None;
        for block in fences::blocks(text) {
            let lines_before = self.hints.skip + block.lines_before;
            let mut source = Source::of_part(block.text, lines_before, self.control)?;
            // The `picture` hint counts across all the blocks.
            let picture = self.hints.picture.map(|number| number.saturating_sub(all.len() as u64));
            let hints = &Hints { picture, ..self.hints.clone() };
            let worlds = match (Reader { hints, ..*self }).bare(&mut source) {
                Err(error) if error.kind.is_no_world() => {
                    first_error.get_or_insert(error);
                    continue;
                }
                worlds => worlds?,
            };
            // Do not report the fence lines themselves as skipped.
            let above = self.hints.skip + 1..=lines_before.saturating_sub(1);
            let below = lines_before + block.text.lines().count() as u64 + 2..=last_line;
            for mut loaded in worlds {
                skip(&mut loaded, [above.clone(), below.clone()]);
                all.push(Loaded { line: loaded.line.max(lines_before + 1), ..loaded });
            }
        }
        match first_error {
            _ if !all.is_empty() => Ok(all),
            error => Err(error.unwrap_or(ReadErrorKind::NoPattern.into())),
        }
    }
}

/// Adds `spans` to the lines that are reported as skipped.
fn skip(loaded: &mut Loaded, spans: [RangeInclusive<u64>; 2]) {
    let earlier = loaded.warnings.pop_if(|warning| matches!(warning, Warning::Assumed(_)));
    let mut assumed = match earlier {
        Some(Warning::Assumed(assumed)) => assumed,
        _ => Box::default(),
    };
    spans.into_iter().for_each(|span| assumed.skipped.add(span));
    loaded.warnings.extend((*assumed != Assumed::default()).then_some(Warning::Assumed(assumed)));
}

/// Loads the rule file that the world names, and drops any cells outside its field.
fn finished(
    mut loaded: Loaded,
    find_rule: RuleFinder<'_>,
    control: &Control,
) -> Result<Loaded, ReadError> {
    if let Some(NamedRuleFile { name, place, colours_only }) = loaded.wanted.take() {
        loaded.world.rule = match (find_rule(&name), colours_only) {
            (Ok(file), Some(colours_only)) => Rule::File(colours_only.on(&file, control)?),
            (Ok(file), None) => Rule::File(file),
            (Err(kind), _) => {
                rule_file::without_file(&name, &kind).ok_or(ReadError { place, kind })?
            }
        };
    }
    let (world, dropped) = loaded.world.clipped(control)?;
    loaded.warnings.extend((!dropped.is_zero()).then_some(Warning::OutsideField(dropped)));
    Ok(Loaded { world: world.playable()?, ..loaded })
}

/// Reads a one-line RLE. It needs no header, even if it uses colours or the states of `rule`.
pub fn read_inline_rle(
    text: &str,
    rule: &Rule,
    find_rule: RuleFinder<'_>,
    control: &Control,
) -> Result<Loaded, ReadError> {
    if text.starts_with('x') {
        return read_with(text.as_bytes(), &Hints::default(), find_rule, control);
    }
    let stated = match text.contains(char::is_uppercase) {
        true if rule.has_states() => format!(", rule = {rule}"),
        true if text.contains(['A', 'B']) => ", rule = Immigration".into(),
        _ => String::new(),
    };
    let own = Vec::from_iter(rule.file().cloned());
    let text = format!("x = 0, y = 0{stated}\n{text}");
    let loaded =
        read_with(text.as_bytes(), &Hints::default(), &mut rule_file::among(&own), control);
    let on_one_line =
        |error: ReadError| ReadError { place: error.place.map(|(_, column)| (1, column)), ..error };
    Ok(Loaded { rule_source: RuleSource::Missing, ..loaded.map_err(on_one_line)? })
}

/// The first complete lines of a file, decompressed and with LF endings. If an incomplete line was
/// dropped, an empty line takes its place.
pub fn first_lines(start: &[u8], control: &Control) -> Result<String, ReadError> {
    let mut source = Source::open(start, control)?;
    let lines = String::from_utf8_lossy(source.first_lines()?).into_owned();
    Ok(if lines.len() < source.preview()?.len() { lines + "\n" } else { lines })
}

/// Whether a file with these [`first_lines`] holds a world and nothing else. This is stricter than
/// the readers, which also accept a picture surrounded by notes.
pub fn is_only_a_world(text: &str, control: &Control) -> bool {
    const SIGNATURES: [&str; 5] = ["#CXRLE", "[M2]", "#Life 1.0", "#MCell", "!Name:"];
    let loaded = match read(text.as_bytes(), control) {
        Err(ReadError { kind: ReadErrorKind::SeveralPictures, .. }) => return false,
        _ if SIGNATURES.iter().any(|signature| text.trim_start().starts_with(signature)) => {
            return true;
        }
        Ok(loaded) => loaded,
        Err(error) => return matches!(error.kind, ReadErrorKind::NoRuleFile { .. }),
    };
    let mut lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let has_more = |warning: &Warning| match warning {
        Warning::Assumed(assumed) => {
            let is_table = matches!(assumed.drawing, Some(Drawing::Pairs { .. }));
            is_table || !assumed.skipped.is_empty() || !assumed.remarks.is_empty()
        }
        _ => false,
    };
    match detect(text.as_bytes()) {
        Ok(Kind::Rle) => {
            let begins_rle = |first| super::is_rle_header(first) || super::is_bare_rle(first);
            lines.next().is_some_and(begins_rle) && text.contains(['$', '!'])
        }
        // A number alone is taken for the size of an empty field.
        Ok(Kind::Picture) if loaded.world.pattern.is_empty() && text.lines().count() < 2 => false,
        Ok(Kind::Picture) => !loaded.warnings.iter().any(has_more) && !text.starts_with('{'),
        Ok(Kind::Image) => false,
        _ => true,
    }
}

/// All of a text file, with LF for its line endings.
pub fn read_text(input: impl Read, control: &Control) -> Result<String, ReadError> {
    Ok(String::from_utf8_lossy(&Source::open(input, control)?.rest()?).into_owned())
}
