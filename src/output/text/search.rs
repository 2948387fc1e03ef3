//! What a search has found, or proved that there is none of.

use super::{Role, Text};
use crate::base::words::counted;
use crate::model::symmetry::Symmetry;
use crate::model::world::World;
use crate::search::Wanted;
use crate::session::outcome::Sought;

pub fn sought(sought: &Sought, world: &World) -> Text {
    let line = match sought {
        Sought::Found { needs_plane } => {
            let advice = if *needs_plane { "; `border open` gives it room" } else { "" };
            format!("found, with {}{advice}", counted(world.population(), "cell"))
        }
        Sought::NoParent { ancestry, is_orphan } => {
            let back = match ancestry.generations {
                1 => String::new(),
                generations => format!(" {generations} generations back"),
            };
            let scope = match world.size() {
                _ if *is_orphan => "in any surroundings: it is an orphan".into(),
                Some(_) => "in this field, though other surroundings would give one".into(),
                None => format!("within a margin of {}; a wider one may have one", ancestry.margin),
            };
            format!("there is no parent{back} {scope}")
        }
        Sought::NoPattern(wanted) => {
            let part = if world.pattern.is_empty() { "" } else { " with these cells" };
            format!("there is no {} that fits this field{part}", described(wanted))
        }
    };
    Text::of(Role::Plain, line)
}

fn described(&Wanted { period, shift, symmetry, most_cells, .. }: &Wanted) -> String {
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
