//! The result of a search in words: what it found, or what it proved impossible.

use super::{Role, Text};
use crate::base::words::counted;
use crate::format::catalogue::name_of;
use crate::model::symmetry::Symmetry;
use crate::model::world::World;
use crate::search::{Listing, ListingEnd, PeriodicSearch};
use crate::session::outcome::SearchOutcome;

pub fn search_outcome(search_outcome: &SearchOutcome, world: &World) -> Text {
    let line = match search_outcome {
        SearchOutcome::Found { needs_plane } => {
            let advice = if *needs_plane { "; `border open` gives it room" } else { "" };
            format!("found, with {}{advice}", counted(world.population(), "cell"))
        }
        SearchOutcome::NoParent { parent_search, is_orphan } => {
            let back = match parent_search.generations {
                1 => String::new(),
                generations => format!(" {generations} generations back"),
            };
            let scope = match world.size() {
                _ if *is_orphan => "in any surroundings: it is an orphan".into(),
                Some(_) => "in this field, though other surroundings would give one".into(),
                None => {
                    format!("within a margin of {}; a wider one may have one", parent_search.margin)
                }
            };
            format!("there is no parent{back} {scope}")
        }
        SearchOutcome::NoShip(ship) => {
            let width = counted(ship.width, "cell");
            format!("there is no {} that fits a width of {width}", described(&ship.motion()))
        }
        SearchOutcome::NoPattern(wanted) => {
            let part = if world.pattern.is_empty() { "" } else { " with these cells" };
            format!("there is no {} that fits this field{part}", described(wanted))
        }
    };
    Text::of(Role::Plain, line)
}

pub fn listing(
    wanted: &PeriodicSearch,
    listing @ Listing { answers, is_strict, end }: &Listing,
    world: &World,
) -> Text {
    let mut text = Text::default();
    let width = answers.iter().map(|answer| answer.apgcode.len()).max().unwrap_or(0).min(40);
    for answer in answers {
        let name = name_of(&answer.apgcode, &world.rule).unwrap_or_default();
        let group = if answer.is_group { " (a group)" } else { "" };
        text.line(
            Role::Plain,
            format!(
                "{:3} cells  {:width$}  {}",
                answer.cells,
                answer.apgcode,
                format!("{name}{group}").trim()
            )
            .trim_end(),
        );
    }
    let groups = listing.groups();
    let remark = match groups {
        _ if *is_strict => "not counting groups of separate objects".into(),
        0 => "and none is a group of separate objects".into(),
        _ => format!(
            "counting {} of separate objects, which `strict` leaves out",
            counted(groups, "group")
        ),
    };
    let extent = match end {
        ListingEnd::Complete => "in all",
        ListingEnd::TooMany => "up to the limit",
        ListingEnd::Interrupted => "so far",
    };
    match (answers.len(), end) {
        (0, ListingEnd::Complete) if !is_strict => {
            text.append(search_outcome(&SearchOutcome::NoPattern(*wanted), world))
        }
        (count, _) => {
            text.line(Role::Strong, format_args!("{} {extent}, {remark}", counted(count, "answer")))
        }
    };
    text
}

fn described(
    &PeriodicSearch { period, shift, symmetry, most_cells, .. }: &PeriodicSearch,
) -> String {
    let mut words = match shift {
        (0, 0) if period == 1 => "still life".into(),
        (0, 0) => format!("oscillator of period {period}"),
        (dx, dy) => format!("spaceship of period {period} and move {dx},{dy}"),
    };
    if symmetry != Symmetry::NONE {
        words += &format!(", with symmetry {} about the middle,", symmetry.name);
    }
    if let Some(most) = most_cells {
        words += &format!(" of up to {}", counted(most, "cell"));
    }
    words
}
