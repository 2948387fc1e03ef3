//! What an RLE says about its cells: `#` lines, and the header `x = W, y = H, rule = R`.

use num_bigint::BigUint;

use crate::base::words::{LONGEST_WORD, abridged};
use crate::format::error::{ReadError, ReadErrorKind, Warning};
use crate::format::golly::{FileRule, big_number, field_corner};
use crate::format::io::source::Line;
use crate::format::notes::{Notes, tagged};
use crate::format::{golly, is_bare_rle, is_rle_header};
use crate::model::geometry::{Point, Rect};
use crate::model::pattern::Pattern;
use crate::model::rule::{Flaw, RuleError, RuleOrName};

#[derive(Default)]
pub struct Head {
    pub file_rule: FileRule,
    pub notes: Notes,
    pub generation: BigUint,
    /// The header's width and height; none if there is no header.
    size: Option<[u64; 2]>,
    position: Option<Point>,
}

impl Head {
    /// Takes a `#` line from above the header.
    pub fn add_comment(&mut self, line: &Line) -> Result<(), ReadError> {
        match tagged(&line.text) {
            ("CXRLE", _) if !self.notes.is_empty() => self.file_rule.warn(Warning::LateExtension),
            ("CXRLE", settings) => self.add_extension(line, settings)?,
            ("r", rule) => self.set_rule(line, rule)?,
            ("R", rule) if is_meant_as_rule(rule) => {
                self.file_rule.warn(Warning::CapitalRuleTag);
                self.set_rule(line, rule)?;
            }
            // In older files these give a corner, which Golly ignores.
            ("P" | "R", corner) if !corner.contains(char::is_alphabetic) => {}
            ("R", text) => self.notes.add_comment(text, line)?,
            _ => self.notes.add_tagged(line)?,
        }
        Ok(())
    }

    /// Takes a `#` line from below the header. A rule there is used only if none came before.
    pub fn add_late_comment(&mut self, line: &Line) -> Result<(), ReadError> {
        match tagged(&line.text) {
            ("r", rule) if !self.file_rule.is_stated => return self.set_rule(line, rule),
            ("r", rule)
                if FileRule::parse(rule).is_ok_and(|late| !late.runs_like(&self.file_rule)) =>
            {
                self.file_rule.warn(Warning::TwoRules { taken: self.file_rule.rule.clone() });
            }
            _ => {}
        }
        self.notes.add_tagged(line)
    }

    /// `Pos=X,Y` and `Gen=N`.
    fn add_extension(&mut self, line: &Line, settings: &str) -> Result<(), ReadError> {
        for (key, value) in settings.split_whitespace().filter_map(|word| word.split_once('=')) {
            let located = |kind| line.error(value, kind);
            match key {
                "Gen" => self.generation = golly::generation(value).map_err(located)?,
                "Pos" => self.position = Some(position(value).map_err(located)?),
                _ => {}
            }
        }
        Ok(())
    }

    fn set_rule(&mut self, line: &Line, rule: &str) -> Result<(), ReadError> {
        self.file_rule.restate(rule, line)
    }

    /// Takes the header, and returns any cells that follow it on the same line.
    pub fn add_header<'a>(&mut self, line: &'a Line) -> Result<&'a str, ReadError> {
        let mut size = [0; 2];
        let mut rest = line.text.trim();
        while let Some((key, after)) = rest.split_once('=') {
            let (value, following) = split_value(after);
            match key.trim().to_lowercase().as_str() {
                "x" => size[0] = side(line, value)?,
                "y" => size[1] = side(line, value)?,
                _ if value.is_empty() => {}
                "r" | "rule" | "rules" => self.set_rule(line, value)?,
                other if !other.chars().all(char::is_alphanumeric) => {
                    let expected = ReadErrorKind::Expected("`x = WIDTH, y = HEIGHT, rule = RULE`");
                    return Err(line.error(key, expected));
                }
                other if is_meant_as_rule(value) => {
                    self.file_rule.warn(Warning::UnknownKey(abridged(other, LONGEST_WORD)));
                }
                _ => {}
            }
            rest = following.trim_start_matches([',', ' ', '\t']);
        }
        self.size = Some(size);
        Ok(rest)
    }

    /// The name of the rule file that the RLE needs, if any.
    pub fn wanted(&self) -> Option<&str> {
        if let RuleOrName::File(name) = &self.file_rule.rule { Some(name) } else { None }
    }

    /// Whether a `#CXRLE` line puts some of these cells outside the field.
    pub fn is_beyond_field(&self, cells: &Pattern) -> bool {
        let space = self.file_rule.space;
        let Some((position, bounds)) = self.position.as_ref().zip(cells.bounds()) else {
            return false;
        };
        let corner = position - &(&golly::field_corner(space) - &bounds.corner);
        !space.encloses(&Rect { corner, ..bounds })
    }

    /// Golly's coordinates of the top-left of the cells.
    pub fn corner(&self) -> Point {
        if let Some(position) = &self.position {
            return position.clone();
        }
        let space = self.file_rule.space;
        let Some(size @ [width, height]) = self.size.filter(|_| !space.is_open()) else {
            return Point::default();
        };
        let holds = |(length, side): (u64, Option<u32>)| {
            length > 0 && side.is_none_or(|side| length <= side.into())
        };
        let fits = size.into_iter().zip(space.sides()).all(holds);
        if fits {
            Point::new(-(width as i64 / 2), -(height as i64 / 2))
        } else {
            field_corner(self.file_rule.space)
        }
    }
}

/// Whether a line is an RLE header that names a rule file.
pub fn header_names_rule_file(text: &str) -> bool {
    let mut head = Head::default();
    let line = Line { number: 1, text: text.into() };
    is_rle_header(text) && head.add_header(&line).is_ok() && head.wanted().is_some()
}

/// Whether `text` looks like a rule, even an invalid one, rather than a sentence.
fn is_meant_as_rule(text: &str) -> bool {
    let starts_as_rule = text.trim_start().starts_with(|c: char| "bBsS/012345678".contains(c));
    let is_nonsense = matches!(
        FileRule::parse(text),
        Err(ReadErrorKind::Rule(RuleError::Malformed(_, Flaw::Unreadable)))
    );
    let word = golly::split_rule(text).0;
    let is_only_counts = word.chars().all(|c| "bBsS/0123456789".contains(c));
    starts_as_rule && word.contains('/') && (!is_nonsense || is_only_counts)
}

fn position(text: &str) -> Result<Point, ReadErrorKind> {
    let (x, y) = text.split_once(',').ok_or(ReadErrorKind::Expected("Pos=X,Y"))?;
    Ok(Point::new(big_number(x)?, big_number(y)?))
}

/// A side that is negative or vast counts as not given.
fn side(line: &Line, value: &str) -> Result<u64, ReadError> {
    let side = big_number(value).map_err(|kind| line.error(value, kind))?;
    Ok(side.try_into().unwrap_or(0))
}

/// Splits what follows a `=` into the value and the rest of the line.
fn split_value(text: &str) -> (&str, &str) {
    // A MAP rule may end in base64 padding, whose `=` does not belong to a key.
    let is_map = text.trim_start().get(..3).is_some_and(|start| start.eq_ignore_ascii_case("map"));
    let padding = text.find('=').filter(|&at| is_map && text[at..].starts_with("=="));
    let from = padding.map_or(0, |at| at + 2);
    let (value, rest) = match text[from..].find('=').map(|at| from + at) {
        // A rule has commas of its own, so a value ends at the last gap before the next key.
        Some(equals) => {
            text.split_at(text[..equals].trim_end().rfind([',', ' ', '\t']).unwrap_or(0))
        }
        None => split_off_cells(text.trim()),
    };
    (value.trim().trim_end_matches(',').trim_end(), rest)
}

/// Splits the header's last value from cells that a paste has pulled up onto its line.
fn split_off_cells(text: &str) -> (&str, &str) {
    /// A rule is written in no more words than this.
    const MOST_WORDS: usize = 4;
    let starts_with_cells = |rest: &str| {
        let word = rest.split_whitespace().next().unwrap_or_default();
        word.contains(['$', '!']) || is_bare_rle(word) && word.contains('o')
    };
    let gaps = text.match_indices(char::is_whitespace).take(MOST_WORDS);
    let gap = gaps.map(|(at, _)| at).find(|&at| starts_with_cells(&text[at..]));
    text.split_at(gap.unwrap_or(text.len()))
}
