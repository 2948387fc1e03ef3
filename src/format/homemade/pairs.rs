//! A list of live cells, as a pair of numbers to a line.

use hashbrown::HashSet;

use super::lines::{is_blank, is_plainly_row, numbers};
use crate::base::control::Control;
use crate::format::Loaded;
use crate::format::error::{ReadError, ReadErrorKind, Warning};
use crate::format::io::source::Line;
use crate::format::life::Points;
use crate::format::reading::Reading;
use crate::model::topology::Space;
use crate::model::world::World;

type Pair = (i128, i128);

/// None if the lines are not such a list.
pub fn read(lines: &[Line], control: &Control) -> Result<Option<Loaded>, ReadError> {
    let is_remark =
        |line: &Line| is_blank(line) || line.text.starts_with("# ") || line.text.starts_with("//");
    // Digits with no word are a pair with a slip in it.
    let has_only_digits =
        |text: &str| text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
    let is_title = |line: &&Line| {
        numbers(&line.text).is_none() && !is_plainly_row(&line.text) && !has_only_digits(&line.text)
    };
    let titles = lines.iter().take_while(is_title).count();
    let mut listed = Vec::new();
    let mut counts = Vec::new();
    for line in lines[titles..].iter().filter(|line| !is_remark(line)) {
        match numbers(&line.text).as_deref() {
            Some(&[x, y]) => listed.push((line, (x, y))),
            Some(&[count]) if listed.is_empty() => counts.push((line, count)),
            _ => return Ok(None),
        }
    }
    let pairs: Vec<Pair> = listed.iter().map(|(_, pair)| *pair).collect();
    let Some((first, _)) = listed.first() else { return Ok(None) };
    if is_narrow_picture(&pairs) {
        return Ok(None);
    }
    match counts[..] {
        [] => check_is_only_cells(&pairs).map_err(|kind| kind.at((first.number, 1)))?,
        [(_, count)] if count == pairs.len() as i128 => {}
        [(line, _), ..] => return Err(ReadErrorKind::NumbersAbovePairs.at((line.number, 1))),
    }

    if let [others @ .., (line, (-1, -1))] = &listed[..]
        && others.iter().all(|(_, (x, y))| *x >= 0 && *y >= 0)
    {
        let expected =
            "a cell, but this may only mark the end; remove it, or put `#Life 1.06` on top";
        return Err(ReadErrorKind::Expected(expected).at((line.number, 1)));
    }

    let heading = lines[..titles].iter().rfind(|line| !is_blank(line));
    let is_row_first = heading.is_some_and(|line| names_rows_first(&line.text));
    let mut points = Points::new(control);
    for (line, (first, second)) in listed {
        let point = if is_row_first { (second, first) } else { (first, second) };
        points.add(point).map_err(|kind| kind.at((line.number, 1)))?;
    }
    let world = World::empty(Space::Open).with_pattern(points.finish()?);
    Ok(Some(Loaded::under_life(world, vec![Warning::Assumed(Reading::Pairs { is_row_first })])))
}

fn is_bits(&(x, y): &Pair) -> bool {
    (0..=1).contains(&x) && (0..=1).contains(&y)
}

/// Rows of two digits under their size, or with a repeat that no list would have.
fn is_narrow_picture(pairs: &[Pair]) -> bool {
    let rows = pairs.len() as i128 - 1;
    let has_size = pairs[0] == (2, rows) || pairs[0] == (rows, 2);
    let has_repeat = pairs.iter().collect::<HashSet<_>>().len() < pairs.len();
    pairs[usize::from(has_size)..].iter().all(is_bits) && (has_size || has_repeat)
}

fn check_is_only_cells(pairs: &[Pair]) -> Result<(), ReadErrorKind> {
    if pairs.iter().all(is_bits) {
        return Err(ReadErrorKind::PairsOrPicture);
    }
    let (width, height) = pairs[0];
    let is_inside = |(x, y): &Pair| (0..width).contains(x) && (0..height).contains(y);
    if pairs[1..].iter().all(is_inside) {
        return Err(ReadErrorKind::SizeOrCell);
    }
    Ok(())
}

/// Whether a heading is like `row,col` or `y x`.
fn names_rows_first(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let words: Vec<_> =
        heading.split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()).collect();
    words
        .windows(2)
        .any(|pair| matches!(pair, ["row" | "r" | "y" | "i", "col" | "column" | "c" | "x" | "j"]))
}
