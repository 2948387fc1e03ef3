//! The report that `check` prints for each answer file.

use super::parts::direction;
use super::{Role, Text, board};
use crate::analysis::Change;
use crate::analysis::Difference;
use crate::base::words::{brief, counted, listed};
use crate::marking::{Cause, Misreading, Verdict, Wrong, WrongCell};
use crate::model::cell::cell_name;
use crate::model::rule::Neighbourhood;
use crate::output::Scene;
use crate::session::error::Error;
use crate::session::outcome::Mark;

pub fn sheet(marks: &[Mark], scene: &Scene<'_>) -> Text {
    /// One long path must not push every verdict off the screen.
    const WIDEST_COLUMN: usize = 32;
    /// The most boards to draw. Nobody reads more, and thousands would fill the memory.
    const MOST_BOARDS: usize = 30;
    let mut boards = 0;
    let widest = marks.iter().map(|mark| mark.path.chars().count()).max().unwrap_or(0);
    let width = widest.min(WIDEST_COLUMN);
    let mut text = Text::default();
    for Mark { path, verdict } in marks {
        text.line(Role::Plain, format_args!("{path:width$}  "));
        match verdict {
            Ok(Verdict::Right(_)) => text.add(Role::Strong, "right"),
            Ok(Verdict::Wrong(wrong)) => text
                .add(Role::Error, "wrong")
                .add(Role::Plain, format_args!(": {}", explanation(wrong))),
            Err(error) => text
                .add(Role::Warning, "unreadable")
                .add(Role::Plain, format_args!(": {}", trouble(error))),
        };
        if let Ok(Verdict::Wrong(wrong)) = verdict
            && (marks.len() == 1 || wrong.cause.is_none())
            && !wrong.difference.is_none()
        {
            boards += 1;
            if boards <= MOST_BOARDS {
                text.append(difference(&wrong.difference, scene));
            }
        }
    }
    if boards > MOST_BOARDS {
        let hint = format!(
            "only the first {MOST_BOARDS} boards are drawn; check a file alone to see its own"
        );
        text.line(Role::Faint, hint);
    }
    text
}

pub fn explanation(Wrong { generation, cause, cell, difference, given, .. }: &Wrong) -> String {
    let differing =
        difference.kinds().iter().map(|(_, cells)| cells.population()).sum::<num_bigint::BigUint>();
    let what = match cause {
        Some(Cause::Generation(other)) => {
            return format!("it shows generation {} in place of {}", brief(other), difference.name);
        }
        Some(cause) => mistake(cause),
        None if given.pattern.is_empty() => "every cell is dead".into(),
        None if difference.both.size().is_some_and(|size| differing == size.area().into()) => {
            "live and dead cells are swapped".into()
        }
        None => {
            format!("{} off, and none of the usual bugs explains it", counted(differing, "cell"))
        }
    };
    let since =
        generation.as_ref().map(|generation| format!("from generation {}, ", brief(generation)));
    // Where the whole picture is out of place, one cell of it tells nothing.
    let is_local =
        !matches!(cause, Some(Cause::Size { .. } | Cause::Shifted(_) | Cause::Transposed));
    let cell =
        cell.as_ref().filter(|_| is_local).map(|cell| format!(". {}", first_wrong_cell(cell)));
    format!("{}{what}{}", since.unwrap_or_default(), cell.unwrap_or_default())
}

fn first_wrong_cell(WrongCell { point, found, before }: &WrongCell) -> String {
    let Some(before) = before else {
        let should = if found.is_some() { "should not be there" } else { "should be alive" };
        return format!("The first wrong cell is {point}, which {should}");
    };
    let should = match before.change() {
        Change::Born(colour) | Change::Survives(colour) if found.is_some() => {
            format!("be {colour}, and not {}", cell_name(*found))
        }
        Change::Born(_) => "be born".into(),
        Change::Survives(_) => "survive".into(),
        Change::Dies(_) => "die".into(),
        Change::StaysDead => "stay dead".into(),
    };
    let was = if before.cell().is_some() { "alive" } else { "dead" };
    let neighbours = counted(before.neighbours(), "live neighbour");
    format!(
        "The first wrong cell is {point}: it was {was} with {neighbours}, so it should {should}"
    )
}

/// What a program with this bug does.
pub fn mistake(cause: &Cause) -> String {
    let side = |place: &usize| direction(Neighbourhood::OFFSETS[*place]).unwrap_or_default();
    let fixed = match cause {
        Cause::Generation(_) => "it runs one generation too few or too many",
        Cause::HalfWraps => "an index of -1 wraps round to the far side",
        Cause::EdgeUncounted => "row 0 and column 0 are never counted as neighbours",
        Cause::Wraps => "the edges wrap round, but this border is dead",
        Cause::DoesNotWrap => "the edges do not wrap round, but here they should",
        Cause::Open => "cells live on beyond the border, as if it were a window",
        Cause::EdgeFrozen => "the cells along the border are never updated",
        Cause::EdgeDead => "the cells along the border are forced dead",
        Cause::Clamped => "an index past the edge is clamped, so the edge cell is counted again",
        Cause::RowEnds => "the end of each row touches the start of the next, as in one long array",
        Cause::LastLine { row: true, column: true } => {
            "the last row and the last column are never updated"
        }
        Cause::LastLine { row: true, .. } => "the last row is never updated",
        Cause::LastLine { .. } => "the last column is never updated",
        Cause::InPlace => "cells are updated in place; write to a second grid",
        Cause::Aliased => {
            "after one step the old and the new grid are the same array; copy or swap them"
        }
        Cause::SelfCount => "each cell counts itself as a neighbour",
        Cause::Transposed => "rows and columns are swapped",
        Cause::Mirrored { across: true, down: true } => "the picture is mirrored both ways",
        Cause::Mirrored { across: true, .. } => "the picture is mirrored left to right",
        Cause::Mirrored { .. } => "the picture is mirrored top to bottom",
        Cause::Reading(Misreading::SpacesStripped) => "the world was read with its spaces stripped",
        Cause::Reading(Misreading::NewlineAsCell) => {
            "the world was read with each newline taken as a cell"
        }
        Cause::Reading(Misreading::SidesSwapped) => {
            "the world was read with its width and height swapped"
        }
        Cause::Reading(Misreading::Other) => {
            "the world was read wrongly, though it is run rightly from there"
        }
        Cause::Neighbour { left_out, twice } => {
            let left_out = left_out
                .iter()
                .map(|place| format!("the neighbour to the {} is left out", side(place)));
            let twice = twice
                .iter()
                .map(|place| format!("the neighbour to the {} is counted twice", side(place)));
            return listed(left_out.chain(twice), "and");
        }
        Cause::Rule(rule) => return format!("it follows the rule {rule}; check the counts"),
        Cause::Shifted(by) => {
            return format!(
                "the cells are right, but shifted by {},{}",
                brief(&by.x),
                brief(&by.y)
            );
        }
        Cause::Size { found: Some(found), expected } => {
            return format!("it is {found}, not {expected}");
        }
        Cause::Size { found: None, expected } => return format!("it is larger than {expected}"),
    };
    fixed.into()
}

/// The error's message without the path, which is already on the line.
pub fn trouble(error: &Error) -> String {
    match error {
        Error::Unreadable { error, .. } => error.to_string(),
        Error::Malformed { error, .. } => match error.place {
            Some((line, _)) => format!("line {line}: {}", error.kind),
            None => error.kind.to_string(),
        },
        _ => error.to_string(),
    }
}

/// The diff: the marked board, a count of each kind of mark, and a legend.
pub fn difference(difference: &Difference, scene: &Scene<'_>) -> Text {
    let mut text = board::difference(scene, difference);
    text.line(Role::Plain, "");
    let kinds = difference.kinds().into_iter().zip(board::DIFFERENCE_MARKS);
    for (index, ((kind, cells), (mark, role))) in kinds.enumerate() {
        let gap = if index == 0 { "" } else { "  " };
        text.add(Role::Plain, format_args!("{gap}{} {kind} (", cells.population()));
        text.add(role, mark).add(Role::Plain, ')');
    }
    let Difference { name, own_name, .. } = difference;
    text.line(Role::Faint, format_args!("`-` is only in {name}, and `+` is only in {own_name}"));
    text
}
