//! The report that `check` prints for each answer file.

use super::{Role, Text, board};
use crate::analysis::Difference;
use crate::base::words::{brief, counted};
use crate::marking::{Cause, Verdict, Wrong};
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
            Ok(Verdict::Right) => text.add(Role::Strong, "right"),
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

pub fn explanation(Wrong { generation, cause, difference }: &Wrong) -> String {
    let differing =
        difference.kinds().iter().map(|(_, cells)| cells.population()).sum::<num_bigint::BigUint>();
    let what = match cause {
        Some(Cause::Generation(other)) => {
            return format!("it shows generation {} in place of {}", brief(other), difference.name);
        }
        Some(Cause::HalfWraps) => "an index of -1 wraps round to the far side".into(),
        Some(Cause::EdgeUncounted) => "row 0 and column 0 are never counted as neighbours".into(),
        Some(Cause::Wraps) => "the edges wrap round, but this border is dead".into(),
        Some(Cause::DoesNotWrap) => "the edges do not wrap round, but here they should".into(),
        Some(Cause::Open) => "cells live on beyond the border, as if it were a window".into(),
        Some(Cause::EdgeFrozen) => "the cells along the border are never updated".into(),
        Some(Cause::EdgeDead) => "the cells along the border are forced dead".into(),
        Some(Cause::InPlace) => "cells are updated in place; write to a second grid".into(),
        Some(Cause::SelfCount) => "each cell counts itself as a neighbour".into(),
        Some(Cause::Rule(rule)) => format!("it follows the rule {rule}; check the counts"),
        Some(Cause::Transposed) => "rows and columns are swapped".into(),
        Some(Cause::Shifted(by)) => {
            format!("the cells are right, but shifted by {},{}", brief(&by.x), brief(&by.y))
        }
        Some(Cause::Size { found: Some(found), expected }) => {
            format!("it is {found}, not {expected}")
        }
        Some(Cause::Size { found: None, expected }) => format!("it is larger than {expected}"),
        None if difference.missing.population() == difference.both.population() => {
            "every cell is dead".into()
        }
        None if difference.both.size().is_some_and(|size| differing == size.area().into()) => {
            "live and dead cells are swapped".into()
        }
        None => {
            format!("{} off, and none of the usual bugs explains it", counted(differing, "cell"))
        }
    };
    match generation {
        Some(generation) => format!("from generation {}, {what}", brief(generation)),
        None => what,
    }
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
