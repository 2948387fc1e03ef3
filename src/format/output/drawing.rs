//! Works out how a program draws its cells, and sorts its lines into rows and text.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthChar;

use crate::format::picture::classify::{
    has_word, is_always_dead, is_hollow, is_usual, is_usually_alive,
};
use crate::format::picture::symbols::is_dead_beside;
use crate::model::geometry::Size;

pub enum Item<'a> {
    Row(Row),
    Text(&'a str),
    /// An empty line that cannot be a row.
    Gap,
}

#[derive(Clone)]
pub struct Row {
    /// A space, `*` or `O` for each symbol of the row, or for each column if dead cells are blank.
    pub marks: String,
    /// Whether it shares its line with text, in which case it may be only the end of that text.
    pub is_shared: bool,
    /// Whether it could equally be a ruled line or a gap.
    pub is_optional: bool,
}

pub struct Drawing {
    pub dead: Dead,
    live: Vec<char>,
    /// Whether it could as well be the other symbol that is alive.
    pub is_guess: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dead {
    /// Most rows have `count` symbols.
    Symbol { symbol: char, count: usize },
    /// Every row is padded with spaces to `length` columns.
    Padded { length: usize },
    /// Spaces, which are left out at the end of a row.
    Trimmed,
}

fn is_separator(c: char) -> bool {
    " \t,;'\"".contains(c)
}

fn glyphs(text: &str) -> impl DoubleEndedIterator<Item = char> + Clone {
    text.chars().filter(|&c| !is_separator(c))
}

/// The different symbols of a line, if it has few enough to be a row.
fn symbols(text: &str) -> Option<Vec<char>> {
    let mut symbols = Vec::new();
    for glyph in glyphs(text) {
        if !symbols.contains(&glyph) {
            symbols.push(glyph);
        }
        if symbols.len() > 3 || ('2'..='9').contains(&glyph) {
            return None;
        }
    }
    // Digits are cells only if they all stand alone or all stand together.
    let mut fields = text.split(is_separator).filter(|field| !field.is_empty());
    let is_numbers = symbols.contains(&'1')
        && fields.clone().nth(1).is_some()
        && fields.any(|field| field.len() > 1);
    symbols.sort_unstable();
    (!is_numbers).then_some(symbols)
}

/// The key with the most votes.
fn winner<K: Ord>(votes: impl Iterator<Item = (K, usize)>) -> Option<K> {
    let mut totals = BTreeMap::new();
    votes.for_each(|(key, weight)| *totals.entry(key).or_insert(0) += weight);
    totals.into_iter().max_by_key(|&(_, total)| total).map(|(key, _)| key)
}

fn is_colour(symbol: char) -> bool {
    "*Oo".contains(symbol)
}

/// Whether a line is one symbol over and over, as a ruled line is.
fn is_ruled(text: &str) -> bool {
    let mut characters = text.trim().chars();
    let first = characters.next().filter(|c| !c.is_alphanumeric());
    text.trim().chars().nth(2).is_some()
        && first.is_some_and(|first| characters.all(|c| c == first))
}

fn columns(text: &str) -> usize {
    text.chars().map(|c| c.width().unwrap_or(1).max(1)).sum()
}

/// A line that has few enough symbols to be a row.
struct Candidate<'a> {
    text: &'a str,
    symbols: Vec<char>,
    count: usize,
}

impl Drawing {
    pub fn of(lines: &[String], expected: Option<Size>) -> Option<Self> {
        let candidate =
            |text| Some(Candidate { text, symbols: symbols(text)?, count: glyphs(text).count() });
        // Every row may have a label, as in `row 3: ..#`.
        let labelled = |line: &'_ String| {
            line.rfind(": ").map(|at| at + 2).filter(|&at| glyphs(&line[at..]).nth(2).is_some())
        };
        let candidates = lines
            .iter()
            .filter_map(|line| candidate(line).or_else(|| candidate(&line[labelled(line)?..])));
        let candidates = Vec::from_iter(candidates);
        let width = expected.map(|size| size.width as usize);
        let height = expected.map_or(2, |size| size.height as usize);

        let blank = Self::with_blanks(&candidates);
        let drawn = Self::with_symbols(&candidates, width);
        let rows =
            |drawing: &Self| candidates.iter().filter(|line| drawing.is_evidence(line)).count();
        let best = blank.into_iter().chain(drawn).max_by_key(rows).filter(|best| rows(best) > 0);
        best.or_else(|| Self::all_dead(&candidates, height))
    }

    /// Whether a line is a row under this drawing, and shows it.
    fn is_evidence(&self, line: &Candidate<'_>) -> bool {
        match self.dead {
            Dead::Symbol { count, .. } => {
                line.count == count && line.symbols.iter().all(|&c| self.is_cell(c))
            }
            _ => {
                line.count > 0
                    && !Self::is_banner(line)
                    && line.symbols.iter().all(|c| self.live.contains(c))
            }
        }
    }

    fn is_banner(line: &Candidate<'_>) -> bool {
        line.count >= 5 && is_ruled(line.text) && !line.text.contains(' ')
    }

    /// A drawing with one symbol for dead cells and another for live ones.
    fn with_symbols(candidates: &[Candidate<'_>], width: Option<usize>) -> Option<Self> {
        let fits = |count: usize| width.is_some_and(|width| count == width || count == 2 * width);
        let is_plausible = |line: &&Candidate<'_>| {
            let text = line.text.trim();
            let is_grid_line = text.starts_with("+-") && text.ends_with("-+");
            let is_known = line.symbols.iter().all(|&symbol| is_usual(symbol));
            let has_live = !line.symbols.iter().all(|&symbol| is_always_dead(symbol));
            let others = line.symbols.iter().filter(|&&symbol| !is_colour(symbol));
            let is_pair = match line.symbols.len() {
                2 if others.clone().count() == 0 => fits(line.count) || !line.text.contains(' '),
                2 => true,
                3 => others.copied().map(is_always_dead).eq([true]),
                _ => false,
            };
            is_pair
                && has_live
                && !is_grid_line
                && (line.count > 2 && is_known || fits(line.count) && (is_known || line.count > 2))
        };
        let mixed = Vec::from_iter(candidates.iter().filter(is_plausible));
        let weight = |line: &Candidate<'_>| line.count * if fits(line.count) { 4 } else { 1 };
        let symbols = winner(mixed.iter().map(|line| (&line.symbols, weight(line))))?;
        let own = || mixed.iter().filter(|line| line.symbols == *symbols);
        let count = winner(own().map(|line| (line.count, weight(line))))?;

        let is_dead = |symbol: char| {
            let mut others = symbols.iter().copied().filter(|&other| other != symbol);
            is_always_dead(symbol) || others.all(|other| is_dead_beside(symbol, other))
        };
        let known = symbols.iter().copied().find(|&symbol| is_dead(symbol));
        let commonest = || winner(own().flat_map(|line| glyphs(line.text)).map(|glyph| (glyph, 1)));
        let symbol = known.or_else(commonest)?;
        let mut live = Vec::from_iter(symbols.iter().copied().filter(|&other| other != symbol));
        if is_always_dead(symbol) && live.iter().all(|&symbol| is_colour(symbol)) {
            live = vec!['*', 'O', 'o'];
        }
        Some(Self { dead: Dead::Symbol { symbol, count }, live, is_guess: known.is_none() })
    }

    /// A drawing whose dead cells are spaces.
    fn with_blanks(candidates: &[Candidate<'_>]) -> Option<Self> {
        let is_live = |&symbol: &char| {
            is_usual(symbol) && !is_always_dead(symbol) && !('─'..='╿').contains(&symbol)
        };
        let is_row = |line: &&Candidate<'_>| match line.symbols[..] {
            // A `0` or a `1` alone is more likely a number, and a row of zeros is dead.
            ['0'] => false,
            ['1'] if line.text.len() < 3 => false,
            [symbol] => is_live(&symbol) && !Self::is_banner(line),
            [_, _] => line.symbols.iter().all(|&symbol| is_colour(symbol)),
            _ => false,
        };
        let rows = Vec::from_iter(candidates.iter().filter(is_row));
        let symbol = winner(rows.iter().map(|line| (line.symbols[0], 1)))?;
        let live = if is_colour(symbol) { vec!['*', 'O', 'o'] } else { vec![symbol] };
        let own = || rows.iter().filter(|line| live.contains(&line.symbols[0]));
        // One hollow symbol in rows of equal length is a world in which everything is dead.
        if is_hollow(symbol)
            && own().all(|line| line.count > 2 && line.count == rows[0].count)
            && own().count() > 2
        {
            return None;
        }
        let length = winner(own().map(|line| (columns(line.text), 1)))?;
        let has_padding =
            |line: &Candidate<'_>| columns(line.text) == length && line.text.ends_with(' ');
        let is_padded = own().filter(|line| columns(line.text) != length).nth(1).is_none()
            && candidates.iter().any(has_padding);
        let dead = if is_padded { Dead::Padded { length } } else { Dead::Trimmed };
        Some(Self { dead, live, is_guess: false })
    }

    /// The drawing of output that has no live cell at all.
    fn all_dead(candidates: &[Candidate<'_>], height: usize) -> Option<Self> {
        let dead = |line: &Candidate<'_>| match line.symbols[..] {
            [] if !line.text.is_empty() => Some((' ', line.text.len())),
            [symbol] if is_always_dead(symbol) || !is_usually_alive(symbol) && is_usual(symbol) => {
                Some((symbol, line.count))
            }
            _ => None,
        };
        let (symbol, count) = winner(candidates.iter().filter_map(dead).map(|kind| (kind, 1)))?;
        let rows = candidates.iter().filter(|line| dead(line) == Some((symbol, count))).count();
        let dead = if symbol == ' ' {
            Dead::Padded { length: count }
        } else {
            Dead::Symbol { symbol, count }
        };
        (rows >= height.min(2)).then_some(Self { dead, live: Vec::new(), is_guess: false })
    }

    fn is_cell(&self, glyph: char) -> bool {
        self.live.contains(&glyph)
            || matches!(self.dead, Dead::Symbol { symbol, .. } if symbol == glyph)
    }

    fn can_be_in_row(&self, c: char) -> bool {
        let is_gap = if let Dead::Symbol { .. } = self.dead { is_separator(c) } else { c == ' ' };
        is_gap || self.is_cell(c)
    }

    fn row(&self, text: &str, is_shared: bool) -> Item<'static> {
        let mark = |c: char| match c {
            _ if !self.live.contains(&c) => ' ',
            'O' | 'o' if self.live.len() > 1 => 'O',
            _ => '*',
        };
        let marks: String = match self.dead {
            Dead::Symbol { .. } => glyphs(text).map(mark).collect(),
            _ => text
                .chars()
                .flat_map(|c| std::iter::repeat_n(mark(c), c.width().unwrap_or(1).max(1)))
                .collect(),
        };
        let is_drawn_line = is_ruled(text) && !text.contains('.') && !text.starts_with(' ');
        let is_underline = glyphs(text).all(|glyph| glyph == '_');
        Item::Row(Row { marks, is_shared, is_optional: is_drawn_line || is_underline })
    }

    /// Sorts the lines. `None` if one is so nearly a row that leaving it out could be a misreading.
    pub fn items<'a>(&self, lines: &'a [String]) -> Option<Vec<Item<'a>>> {
        let mut items = Vec::new();
        for line in lines {
            if line.chars().all(|c| self.can_be_in_row(c)) {
                items.push(self.whole(line));
            } else if let Some(start) = self.row_at_end(line) {
                items.extend([Item::Text(&line[..start]), self.row(&line[start..], true)]);
            } else if let Some(end) = self.row_length(line.chars()) {
                items.extend([self.row(&line[..end], true), Item::Text(&line[end..])]);
            } else if self.is_nearly_a_row(line) {
                return None;
            } else {
                items.push(Item::Text(line));
            }
        }
        Some(items)
    }

    /// Sorts a line that has nothing but cells and gaps.
    fn whole<'a>(&self, line: &'a str) -> Item<'a> {
        let is_blank = glyphs(line).next().is_none();
        match self.dead {
            Dead::Symbol { .. } if is_blank => Item::Gap,
            Dead::Symbol { count, .. } => {
                let found = glyphs(line).count();
                let is_number = line.contains('1') && (symbols(line).is_none() || found < 3)
                    || line.trim() == "0";
                let is_other =
                    found != count && (is_number || is_ruled(line) && !line.contains('.'));
                if is_other || symbols(line).is_none() {
                    Item::Text(line)
                } else {
                    self.row(line, false)
                }
            }
            Dead::Padded { length } if columns(line) == length => self.row(line, false),
            Dead::Padded { .. } if is_blank => Item::Gap,
            Dead::Padded { .. } => Item::Text(line),
            Dead::Trimmed => self.row(line.trim_end(), false),
        }
    }

    /// The bytes of a whole row at the start of some characters, if there is one.
    fn row_length(&self, characters: impl Iterator<Item = char>) -> Option<usize> {
        let (wanted, is_by_columns) = match self.dead {
            Dead::Symbol { count, .. } => (count, false),
            Dead::Padded { length } => (length, true),
            Dead::Trimmed => return None,
        };
        let (mut found, mut bytes) = (0, 0);
        for c in characters.take_while(|&c| self.can_be_in_row(c)) {
            found += if is_by_columns {
                c.width().unwrap_or(1).max(1)
            } else {
                usize::from(!is_separator(c))
            };
            bytes += c.len_utf8();
            if found == wanted {
                return Some(bytes);
            }
        }
        None
    }

    /// Where a row starts on a line that begins with a prompt. Input that is piped in is not echoed,
    /// so nothing ends the prompt's line.
    fn row_at_end(&self, line: &str) -> Option<usize> {
        if self.dead != Dead::Trimmed {
            return Some(line.len() - self.row_length(line.chars().rev())?);
        }
        let mut prompt = line.trim_end_matches(|c| self.can_be_in_row(c));
        // The last word of a message may end in the live cell's letter.
        if prompt.ends_with(char::is_alphabetic)
            && line[prompt.len()..].starts_with(char::is_alphabetic)
        {
            prompt =
                &line[..line[prompt.len()..].find(' ').map_or(line.len(), |at| prompt.len() + at)];
        }
        let rest = &line[prompt.len()..];
        let is_prompt = !line.starts_with(|c| self.is_cell(c))
            && !rest.is_empty()
            && (prompt.ends_with([':', '?', '>']) || !rest.trim().is_empty());
        is_prompt.then(|| prompt.len() + usize::from(rest.starts_with(' ')))
    }

    fn is_nearly_a_row(&self, line: &str) -> bool {
        let is_alike = match self.dead {
            Dead::Symbol { count, .. } => glyphs(line).count() == count,
            Dead::Padded { length } => columns(line) == length,
            Dead::Trimmed => true,
        };
        let cells = glyphs(line).filter(|&glyph| self.is_cell(glyph)).count();
        is_alike
            && 2 * cells > glyphs(line).count()
            && !has_word(line, |c| self.is_cell(c))
            && !line.contains("+-")
    }
}
