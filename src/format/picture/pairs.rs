//! Reads a list of live cells, with one pair of coordinates per line.

use hashbrown::HashSet;

use super::classify::{fields, has_word, is_blank, is_plainly_row, is_row, numbers};
use super::tidy::in_digits;
use crate::base::control::Control;
use crate::format::assumed::{Assumed, Drawing};
use crate::format::error::{ReadError, ReadErrorKind, Warning};
use crate::format::io::source::Line;
use crate::format::life::Points;
use crate::format::{Hints, Loaded};
use crate::model::topology::Space;
use crate::model::world::World;

type Pair = (i128, i128);

/// The lines of a coordinate list, sorted by kind.
#[derive(Default)]
struct List<'a> {
    titles: Vec<&'a Line>,
    /// The numbers that stand alone above the pairs.
    counts: Vec<(&'a Line, i128)>,
    pairs: Vec<(&'a Line, Pair)>,
    /// Lines that look like mistyped pairs.
    typos: Vec<&'a Line>,
    skipped: Vec<u64>,
    remarks: Vec<u64>,
}

/// `None` if the lines are not a coordinate list.
pub fn read(lines: &[Line], control: &Control) -> Result<Option<Loaded>, ReadError> {
    let Some(list) = List::of(lines) else { return Ok(None) };
    let is_row_first = list.is_row_first()?;
    list.check()?;
    let mut points = Points::new(control);
    for &(line, (first, second)) in &list.pairs {
        let point = if is_row_first { (second, first) } else { (first, second) };
        points.add(point).map_err(|kind| kind.at((line.number, 1)))?;
    }
    let assumed = Assumed {
        drawing: Some(Drawing::Pairs { is_row_first }),
        skipped: list.skipped.into_iter().collect(),
        remarks: list.remarks.into_iter().collect(),
        ..Assumed::default()
    };
    let world = World::empty(Space::Open).with_pattern(points.finish()?);
    Ok(Some(Loaded::under_life(world, vec![Warning::Assumed(Box::new(assumed))])))
}

impl<'a> List<'a> {
    fn of(lines: &'a [Line]) -> Option<Self> {
        let mut list = Self::default();
        for line in lines.iter().filter(|line| !is_blank(line)) {
            let text = line.text.trim();
            let data = text.split(['#', '/', '%']).next().unwrap_or_default();
            let is_comment =
                text == "#" || ["# ", "//", "--"].iter().any(|sign| text.starts_with(sign));
            match numbers(&in_digits(data).unwrap_or(data.into())).as_deref() {
                Some(&[x, y]) => {
                    list.pairs.push((line, (x, y)));
                    list.remarks.extend((data != text).then_some(line.number));
                }
                Some(&[count]) if list.pairs.len() <= 1 => {
                    // A pair above a count is a size.
                    list.counts.extend(list.pairs.pop().map(|(size, (width, _))| (size, width)));
                    list.counts.push((line, count));
                }
                _ if is_plainly_row(text) && !text.starts_with("--") => return None,
                _ if is_row(text, &Hints::default()) && !is_comment && !list.pairs.is_empty() => {
                    return None;
                }
                _ if is_like_a_pair(data, list.pairs.is_empty()) => list.typos.push(line),
                _ => {
                    list.skipped.push(line.number);
                    list.titles.extend(list.pairs.is_empty().then_some(line));
                }
            }
        }
        // One pair alone is the size of an empty field.
        let is_counted = matches!(list.counts[..], [(line, 1)] if line.text == "1");
        let is_list = list.pairs.len() > list.typos.len() && (list.pairs.len() > 1 || is_counted);
        (is_list && !list.is_narrow_picture()).then_some(list)
    }

    fn points(&self) -> impl Iterator<Item = Pair> {
        self.pairs.iter().map(|(_, pair)| *pair)
    }

    /// Whether the pairs are really rows of two cells: all 0 or 1, with a size or a duplicate.
    fn is_narrow_picture(&self) -> bool {
        let rows = self.pairs.len() as i128 - 1;
        let has_size = [(2, rows), (rows, 2)].contains(&self.pairs[0].1);
        let has_repeat = self.points().collect::<HashSet<_>>().len() < self.pairs.len();
        self.points().skip(usize::from(has_size)).all(is_bits) && (has_size || has_repeat)
    }

    /// Fails if the pairs might be something other than cells.
    fn check(&self) -> Result<(), ReadError> {
        let refuse = |kind: ReadErrorKind, line: &Line| Err(kind.at((line.number, 1)));
        let (first, (width, height)) = self.pairs[0];
        let (last, last_pair) = self.pairs[self.pairs.len() - 1];
        let is_inside = |(x, y): Pair| (0..width).contains(&x) && (0..height).contains(&y);
        if let Some(slip) = self.typos.first() {
            return refuse(
                ReadErrorKind::Expected("two whole numbers, as on the other lines"),
                slip,
            );
        }
        match self.counts[..] {
            [(_, count)] if count == self.pairs.len() as i128 => {}
            [(line, _), ..] => {
                return refuse(ReadErrorKind::NumbersAbovePairs(first.number - 1), line);
            }
            [] if self.points().all(is_bits) => {
                return refuse(ReadErrorKind::PairsOrPicture, first);
            }
            [] if self.points().skip(1).all(is_inside) => {
                return refuse(ReadErrorKind::SizeOrCell(first.number), first);
            }
            [] => {}
        }
        let is_first_negative = self.points().position(|(x, y)| x < 0 || y < 0);
        if last_pair == (-1, -1) && is_first_negative == Some(self.pairs.len() - 1) {
            let expected =
                "a cell, but this may only mark the end; remove it, or put `#Life 1.06` on top";
            return refuse(ReadErrorKind::Expected(expected), last);
        }
        // One cell per column with jumps between them would die at once, so this is a data series.
        let points = Vec::from_iter(self.points());
        let counts_up = points.windows(2).all(|pair| pair[0].0.checked_add(1) == Some(pair[1].0));
        let jumps = points.windows(2).any(|pair| pair[0].1.abs_diff(pair[1].1) > 1);
        if points.len() > 3 && counts_up && jumps && !self.names_axes() {
            return refuse(ReadErrorKind::Series, first);
        }
        Ok(())
    }

    fn heading_words(&self) -> Vec<String> {
        let heading = self.titles.last().map(|line| line.text.to_lowercase()).unwrap_or_default();
        let words = heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.map(String::from).collect()
    }

    fn names_axes(&self) -> bool {
        let is_axis = |word: &&String| is_one_of(word, ROWS) || is_one_of(word, COLUMNS);
        self.heading_words().iter().filter(is_axis).count() >= 2
    }

    /// Whether the heading is like `row,col` or `y x`. It is an error if it names other columns.
    fn is_row_first(&self) -> Result<bool, ReadError> {
        const FIGURES: &str = "generation gen population pop step time count alive";
        let words = self.heading_words();
        if let Some(title) = self.titles.last().filter(|_| !self.names_axes()) {
            let parts_both =
                |mark| title.text.contains(mark) && self.pairs[0].0.text.contains(mark);
            let is_heading = [',', ';', '\t'].into_iter().any(parts_both)
                || words.iter().all(|word| is_one_of(word, FIGURES));
            if is_heading && words.len() >= 2 && fields(&title.text).count() == 2 {
                return Err(ReadErrorKind::OtherColumns(title.number).at((title.number, 1)));
            }
        }
        Ok(words.windows(2).any(|pair| is_one_of(&pair[0], ROWS) && is_one_of(&pair[1], COLUMNS)))
    }
}

const ROWS: &str = "row r y i";
const COLUMNS: &str = "col column c x j";

fn is_one_of(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn is_bits((x, y): Pair) -> bool {
    (0..=1).contains(&x) && (0..=1).contains(&y)
}

/// Whether a line is probably a mistyped pair, rather than a title such as `Level 2`.
fn is_like_a_pair(text: &str, is_above: bool) -> bool {
    let is_number = |field: &str| field.trim_matches(['(', ')']).parse::<f64>().is_ok();
    let has_only_digits = text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
    let could_be_title = is_above
        && has_word(text, |_| false)
        && !text.contains([',', ';', '\t'])
        && !fields(text).all(is_number);
    let is_half_a_pair = fields(text).count() <= 2 && fields(text).any(is_number);
    let begins_with_number = fields(text).next().is_some_and(is_number) && !is_above;
    let ends_in_a_pair = text.split_once(':').is_some_and(|(label, rest)| {
        !label.to_lowercase().contains("size")
            && numbers(rest).is_some_and(|numbers| numbers.len() == 2)
    });
    has_only_digits || ends_in_a_pair || begins_with_number || is_half_a_pair && !could_be_title
}
