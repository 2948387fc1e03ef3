//! Finds the generations in the output of somebody's Life program, among its prompts and messages.
//!
//! | Step | What it does |
//! |---|---|
//! | [`screen`] | plays terminal codes, to get the lines that a person would have seen |
//! | [`borders`] | turns whatever is drawn round and between the cells into spaces |
//! | [`drawing`] | works out which symbols are cells, and sorts each line into rows and text |
//! | [`frames`] | groups the rows into frames, and cuts them into cells |
//!
//! Output can be ambiguous even to a person: an empty line may be a dead row or a gap, and either of
//! two colours may be alive. So the result is every reading that accounts for all the rows, and
//! `check` gives the student the benefit of the doubt.

mod borders;
mod caption;
mod drawing;
mod frames;
mod screen;

use self::drawing::{Drawing, Item};
use self::frames::Shown;
pub use self::screen::note_pause;
use self::screen::{FrameEnd, Seen};
use super::rows::Row;
use super::{Frame, Loaded};
use crate::base::control::{Budget, Control, Halt};
use crate::model::geometry::Size;
use crate::model::pattern::Builder;
use crate::model::topology::Space;
use crate::model::world::World;

/// The pictures of an answer, in order, under one way of reading it. There is at least one.
pub type Reading = Vec<Loaded>;

/// The readings of `text`, likeliest first. There are none if it has no regular frames.
/// `expected` is the size that the frames probably have.
pub fn read(text: &str, expected: Option<Size>, control: &Control) -> Result<Vec<Reading>, Halt> {
    let mut budget = control.budget();
    let mut readings = Vec::new();
    for &frame_end in FrameEnd::all(text) {
        let seen = screen::as_seen(text, frame_end, expected, control)?;
        readings.extend(readings_of(seen, expected, &mut budget, control)?);
    }
    Ok(readings)
}

fn readings_of(
    seen: Seen,
    expected: Option<Size>,
    budget: &mut Budget<'_>,
    control: &Control,
) -> Result<Vec<Reading>, Halt> {
    /// The copies of the text that exist at once, and what each line takes besides.
    const COPIES: usize = 6;
    const LINE_BYTES: usize = 200;
    budget.spend(seen.lines.iter().map(|line| COPIES * line.len() + LINE_BYTES).sum())?;
    let (lines, is_framed) = borders::without_borders(seen.lines, expected);
    let (mut candidates, rest) = frames_in(&lines, is_framed, expected, control)?;
    // A program may print the world that it has read in one style, and its answer in another.
    if candidates.iter().all(|frames| frames.len() == 1) {
        let (later, _) = frames_in(rest, is_framed, expected, control)?;
        let fits = |frames: &Vec<Shown>| {
            expected == Size::checked(&frames[0].width, &frames[0].rows.len())
        };
        if later.iter().any(fits) {
            candidates = later;
        }
    }
    if seen.is_redrawn {
        // Nobody can see that a picture was drawn again in the same place.
        let mut distinct = candidates.clone();
        distinct.iter_mut().for_each(|frames| frames.dedup_by(|a, b| a.rows == b.rows));
        candidates.extend(distinct);
    }

    let mut readings = Vec::new();
    for (index, frames) in candidates.iter().enumerate() {
        if !candidates[..index].contains(frames) {
            /// The least that a pattern takes, with its world.
            const FRAME_BYTES: usize = size_of::<Loaded>() + 1024;
            budget.spend(
                frames.iter().map(|frame| FRAME_BYTES + frame.width * frame.rows.len()).sum(),
            )?;
            readings
                .push(frames.iter().map(|frame| loaded(frame, control)).collect::<Result<_, _>>()?);
        }
    }
    Ok(readings)
}

/// The ways to read the rows of the commonest style as frames, and the lines after the last such row.
fn frames_in<'a>(
    lines: &'a [String],
    is_framed: bool,
    expected: Option<Size>,
    control: &Control,
) -> Result<(Vec<Vec<Shown>>, &'a [String]), Halt> {
    let drawing = Drawing::of(lines, expected);
    let Some((items, drawing)) = drawing.and_then(|drawing| Some((drawing.items(lines)?, drawing)))
    else {
        return Ok((Vec::new(), &[]));
    };
    let mut candidates = frames::readings(&items, &drawing, is_framed, expected, control)?;
    if drawing.is_guess {
        let inverted = |frames: &Vec<Shown>| frames.iter().map(Shown::inverted).collect();
        candidates.extend(Vec::from_iter(candidates.iter().map(inverted)));
    }
    let after = items.iter().rev().take_while(|item| !matches!(item, Item::Row(_))).count();
    Ok((candidates, &lines[lines.len().saturating_sub(after)..]))
}

fn loaded(shown: &Shown, control: &Control) -> Result<Loaded, Halt> {
    let mut builder = Builder::new(control);
    for (y, row) in (0..).zip(&shown.rows) {
        Row::of_text(1, row).add_to(&mut builder, 0, y)?;
    }
    let world = World::empty(Space::Open).with_pattern(builder.finish()?);
    let size = Size::checked(&shown.width, &shown.rows.len());
    let frame = size.map(|size| Frame { size, is_exact: shown.is_exact });
    Ok(Loaded { frame, caption: shown.caption, ..Loaded::under_life(world, Vec::new()) })
}
