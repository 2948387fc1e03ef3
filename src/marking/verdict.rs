//! What marking says about an answer.

use num_bigint::BigUint;

use crate::analysis::{Difference, Surroundings};
use crate::model::cell::Cell;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::world::World;

#[derive(Debug)]
pub enum Verdict {
    Right(Evidence),
    Wrong(Box<Wrong>),
}

/// How plainly a right answer shows the generation that was asked for, from least to most. This
/// matters if the program has not ended properly, since it may have had more to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Its one picture is the starting world, which happens to come back at that generation.
    OnlyStart,
    /// It stops early, at a world that only repeats itself from there on.
    StopsEarly,
    /// Its last picture is that generation.
    LastPicture,
    /// It counts its way to that generation, one picture at a time or by captions.
    Counted,
}

#[derive(Debug)]
pub struct Wrong {
    /// The first wrong generation, if the answer shows several.
    pub generation: Option<BigUint>,
    pub cause: Option<Cause>,
    pub cell: Option<WrongCell>,
    pub difference: Difference,
    pub expected: World,
    pub given: World,
    /// How many pictures the answer has.
    pub pictures: usize,
}

/// The first wrong cell in reading order.
#[derive(Debug)]
pub struct WrongCell {
    pub point: Point,
    pub found: Cell,
    /// The cell and its neighbours one generation earlier, which decide what it should be.
    pub before: Option<Surroundings>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The answer is the world after this number of generations instead.
    Generation(BigUint),
    Wraps,
    DoesNotWrap,
    /// The field is treated as a window on the plane.
    Open,
    /// An index of -1 wraps round to the far side, but the other two edges are dead.
    HalfWraps,
    /// The first row and column are never counted as neighbours.
    EdgeUncounted,
    EdgeFrozen,
    EdgeDead,
    /// The cell at the edge stands in for whatever lies past it.
    Clamped,
    /// The end of each row touches the start of the next.
    RowEnds,
    LastLine {
        row: bool,
        column: bool,
    },
    InPlace,
    /// The first step is right, and then the old and the new grid are the same array.
    Aliased,
    SelfCount,
    /// The neighbours are given by their places in a block of nine cells.
    Neighbour {
        left_out: Option<usize>,
        twice: Option<usize>,
    },
    Rule(Rule),
    Reading(Misreading),
    Transposed,
    Mirrored {
        across: bool,
        down: bool,
    },
    Shifted(Point),
    /// `found` is None if the picture states no size but has a cell outside the expected area.
    Size {
        found: Option<Size>,
        expected: Size,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misreading {
    SpacesStripped,
    NewlineAsCell,
    SidesSwapped,
    /// The starting world is wrong in some other way, but evolves rightly from there.
    Other,
}

impl Verdict {
    pub fn bytes(&self) -> usize {
        let Self::Wrong(wrong) = self else { return 0 };
        // `both` is about as large as each of the two worlds, and as the differences together.
        size_of::<Wrong>() + 4 * wrong.difference.both.pattern.bytes_beyond(&Pattern::default())
    }
}

impl WrongCell {
    pub(super) fn first(
        difference: &Difference,
        given: &World,
        before: Option<&World>,
    ) -> Option<Self> {
        let first_of = |cells: &Pattern| {
            let top_row = Rect { height: 1.into(), ..cells.bounds()? };
            cells.cells_in(top_row).map(|(point, _)| point).min_by(|a, b| a.x.cmp(&b.x))
        };
        let firsts = difference.kinds().into_iter().filter_map(|(_, cells)| first_of(cells));
        let point = firsts.min_by(|a, b| (&a.y, &a.x).cmp(&(&b.y, &b.x)))?;
        let around = |world: &World| {
            let rule = world.rule.two_state().filter(|rule| !rule.fills_space())?;
            world.check_on_field(&point).ok()?;
            Some(Surroundings::of(world, rule, rule.table(), point.clone()))
        };
        Some(Self { found: given.pattern.cell(&point), before: before.and_then(around), point })
    }
}
