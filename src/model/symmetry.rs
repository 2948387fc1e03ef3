//! The symmetries that a pattern can have, by Catagolue's names.

use super::geometry::{Orientation, Spot};

/// A group of rotations and reflections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    C1,
    C2,
    C4,
    /// One mirror along the rows.
    D2Plus,
    /// One mirror on a diagonal.
    D2Cross,
    D4Plus,
    D4Cross,
    D8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub name: &'static str,
    pub group: Group,
    /// Whether the centre lies between two columns, and between two rows. `None` if either will do.
    pub is_even: [Option<bool>; 2],
}

const FREE: [Option<bool>; 2] = [None, None];
const ON_CELL: [Option<bool>; 2] = [Some(false), Some(false)];
const ON_SIDE: [Option<bool>; 2] = [Some(true), Some(false)];
const ON_CORNER: [Option<bool>; 2] = [Some(true), Some(true)];

impl Symmetry {
    pub const NONE: Self = Self::new("C1", Group::C1, FREE);
    /// Catagolue's symmetries, and then those whose centre depends on the size of the field.
    pub const ALL: &[Self] = &[
        Self::NONE,
        Self::new("C2_1", Group::C2, ON_CELL),
        Self::new("C2_2", Group::C2, ON_SIDE),
        Self::new("C2_4", Group::C2, ON_CORNER),
        Self::new("C4_1", Group::C4, ON_CELL),
        Self::new("C4_4", Group::C4, ON_CORNER),
        Self::new("D2_+1", Group::D2Plus, [None, Some(false)]),
        Self::new("D2_+2", Group::D2Plus, [None, Some(true)]),
        Self::new("D2_x", Group::D2Cross, FREE),
        Self::new("D4_+1", Group::D4Plus, ON_CELL),
        Self::new("D4_+2", Group::D4Plus, ON_SIDE),
        Self::new("D4_+4", Group::D4Plus, ON_CORNER),
        Self::new("D4_x1", Group::D4Cross, ON_CELL),
        Self::new("D4_x4", Group::D4Cross, ON_CORNER),
        Self::new("D8_1", Group::D8, ON_CELL),
        Self::new("D8_4", Group::D8, ON_CORNER),
        Self::new("C2", Group::C2, FREE),
        Self::new("C4", Group::C4, FREE),
        Self::new("D2_+", Group::D2Plus, FREE),
        Self::new("D4_+", Group::D4Plus, FREE),
        Self::new("D4_x", Group::D4Cross, FREE),
        Self::new("D8", Group::D8, FREE),
    ];
    /// How many of [`Self::ALL`] are Catagolue's.
    pub const CATAGOLUES: usize = 16;

    const fn new(name: &'static str, group: Group, is_even: [Option<bool>; 2]) -> Self {
        Self { name, group, is_even }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|symmetry| symmetry.name.eq_ignore_ascii_case(name))
    }
}

impl Group {
    pub fn members(self) -> Vec<Orientation> {
        let is_member = |&turn: &Orientation| {
            let Orientation { swap_axes, flip_x, flip_y } = turn;
            match self {
                Self::C1 => !swap_axes && !flip_x && !flip_y,
                Self::C2 => !swap_axes && flip_x == flip_y,
                Self::C4 => swap_axes == (flip_x != flip_y),
                Self::D2Plus => !swap_axes && !flip_x,
                Self::D2Cross => !flip_x && !flip_y,
                Self::D4Plus => !swap_axes,
                Self::D4Cross => flip_x == flip_y,
                Self::D8 => true,
            }
        };
        Orientation::all().filter(is_member).collect()
    }
}

/// Where a cell goes when the plane is turned about half of `doubled_middle`.
pub fn turned_about((x, y): Spot, turn: Orientation, (a, b): Spot) -> Spot {
    let (dx, dy) = turn.turn((2 * x - a, 2 * y - b));
    ((dx + a) / 2, (dy + b) / 2)
}
