//! Life on a plain array, as a beginner writes it, with one mistake in its loops or its reading.

use std::ops::Range;

use super::verdict::{Cause, Misreading};
use crate::base::control::{Control, Halt};
use crate::model::geometry::{Point, Spot};
use crate::model::pattern::Pattern;
use crate::model::rule::{Form, Neighbourhood, Table, TwoState};
use crate::model::topology::{Field, Space};
use crate::model::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopMistake {
    SkipsEdge,
    ClearsEdge,
    WrapsNegative,
    SkipsZero,
    /// An index past the edge is moved back to it. That may make a cell its own neighbour.
    Clamps {
        skips_self: bool,
    },
    /// The grid is one long array, whose two ends may also join.
    RowEnds {
        joins_ends: bool,
    },
    /// A loop stops one short. What it misses either stays as it was, or is left dead.
    StopsShort {
        row: bool,
        column: bool,
        stays: bool,
    },
    /// The grid is overwritten while it is read, from this step on.
    InPlace {
        from_step: u64,
        by_columns: bool,
    },
    Neighbour {
        left_out: Option<usize>,
        twice: Option<usize>,
    },
}

impl LoopMistake {
    pub const AT_EDGES: [Self; 14] = [
        Self::SkipsEdge,
        Self::ClearsEdge,
        Self::WrapsNegative,
        Self::SkipsZero,
        Self::Clamps { skips_self: false },
        Self::Clamps { skips_self: true },
        Self::RowEnds { joins_ends: false },
        Self::RowEnds { joins_ends: true },
        Self::StopsShort { row: true, column: false, stays: true },
        Self::StopsShort { row: true, column: false, stays: false },
        Self::StopsShort { row: false, column: true, stays: true },
        Self::StopsShort { row: false, column: true, stays: false },
        Self::StopsShort { row: true, column: true, stays: true },
        Self::StopsShort { row: true, column: true, stays: false },
    ];

    pub const IN_PLACE: [Self; 4] = [
        Self::InPlace { from_step: 0, by_columns: false },
        Self::InPlace { from_step: 0, by_columns: true },
        Self::InPlace { from_step: 1, by_columns: false },
        Self::InPlace { from_step: 1, by_columns: true },
    ];

    /// Each neighbour left out, each counted twice, and each counted in place of another.
    pub fn of_neighbours() -> impl Iterator<Item = Self> {
        let any = || {
            [None]
                .into_iter()
                .chain((0..9).filter(|&place| place != Neighbourhood::MIDDLE).map(Some))
        };
        let pairs = any().flat_map(move |twice| any().map(move |left_out| (left_out, twice)));
        let mut pairs = Vec::from_iter(pairs.filter(|(left_out, twice)| left_out != twice));
        pairs.sort_by_key(|(left_out, twice)| left_out.and(*twice).is_some());
        pairs.into_iter().map(|(left_out, twice)| Self::Neighbour { left_out, twice })
    }

    pub fn cause(self) -> Cause {
        match self {
            Self::SkipsEdge => Cause::EdgeFrozen,
            Self::ClearsEdge => Cause::EdgeDead,
            Self::WrapsNegative => Cause::HalfWraps,
            Self::SkipsZero => Cause::EdgeUncounted,
            Self::Clamps { .. } => Cause::Clamped,
            Self::RowEnds { .. } => Cause::RowEnds,
            Self::StopsShort { row, column, .. } => Cause::LastLine { row, column },
            Self::InPlace { from_step: 0, .. } => Cause::InPlace,
            Self::InPlace { .. } => Cause::Aliased,
            Self::Neighbour { left_out, twice } => Cause::Neighbour { left_out, twice },
        }
    }
}

/// Makes some steps, which are numbered from the start of the run, with a mistake in each.
pub fn advance(
    world: &World,
    mistake: LoopMistake,
    steps: Range<u64>,
    control: &Control,
) -> Result<World, Halt> {
    let (Some(rule), Some(extent)) = (world.rule.two_state(), world.extent()) else {
        return Ok(world.clone());
    };
    // On the plane, the array is large enough that no cell reaches its edge.
    let margin = if world.size().is_some() { 0 } else { (steps.end - steps.start) as u32 + 2 };
    let area = extent.grown(margin);
    let (width, height) =
        Point::new(area.width.clone(), area.height.clone()).small().unwrap_or_default();
    control.afford(2 * (width * height) as u64)?;
    let mut array = Array {
        rule,
        table: rule.table(),
        width,
        height,
        wraps: world.space.topology().has_seams(),
        cells: vec![false; (width * height) as usize],
    };
    let near = world.pattern.shifted(&(&Point::default() - &area.corner), control)?;
    for (x, y) in near.spots(usize::MAX).unwrap_or_default() {
        array.cells[(y * width + x) as usize] = true;
    }
    for step in steps {
        control.check()?;
        array.step(mistake, step);
    }
    let pattern = pattern_of(array.cells.into_iter(), width, control)?;
    Ok(world.with_pattern(pattern.shifted(&area.corner, control)?))
}

/// The pattern whose cells are given in reading order.
fn pattern_of(
    cells: impl Iterator<Item = bool>,
    width: i64,
    control: &Control,
) -> Result<Pattern, Halt> {
    let live = (0..).zip(cells).filter(|&(_, is_alive)| is_alive);
    Pattern::from_spots(live.map(|(n, _)| (n % width, n / width)), control)
}

struct Array {
    rule: TwoState,
    table: Table,
    width: i64,
    height: i64,
    wraps: bool,
    cells: Vec<bool>,
}

impl Array {
    fn step(&mut self, mistake: LoopMistake, step: u64) {
        let Self { width, height, .. } = *self;
        let old = self.cells.clone();
        let (is_in_place, by_columns) = match mistake {
            LoopMistake::InPlace { from_step, by_columns } => (step >= from_step, by_columns),
            _ => (false, false),
        };
        for n in 0..width * height {
            let (x, y) = if by_columns { (n / height, n % height) } else { (n % width, n / width) };
            let index = (y * width + x) as usize;
            let is_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            self.cells[index] = match mistake {
                LoopMistake::SkipsEdge if is_edge => old[index],
                LoopMistake::ClearsEdge if is_edge => false,
                LoopMistake::StopsShort { row, column, stays }
                    if row && y == height - 1 || column && x == width - 1 =>
                {
                    stays && old[index]
                }
                _ => self.next(if is_in_place { &self.cells } else { &old }, (x, y), mistake),
            };
        }
    }

    fn next(&self, cells: &[bool], spot: Spot, mistake: LoopMistake) -> bool {
        let is_alive =
            |offset| self.index(spot, offset, mistake).is_some_and(|index| cells[index as usize]);
        let around = Neighbourhood::OFFSETS.map(is_alive);
        let (LoopMistake::Neighbour { left_out, twice }, Form::LifeLike(counts)) =
            (mistake, self.rule.form())
        else {
            return self.table.next(Neighbourhood::new(around));
        };
        let at = |place: Option<usize>| usize::from(place.is_some_and(|place| around[place]));
        let count = Neighbourhood::new(around).count(self.rule.reach()) + at(twice) - at(left_out);
        if around[Neighbourhood::MIDDLE] { counts.survives(count) } else { counts.is_born(count) }
    }

    /// Where the program looks for a cell's neighbour, if it looks at all.
    fn index(&self, (from_x, from_y): Spot, (dx, dy): Spot, mistake: LoopMistake) -> Option<i64> {
        let Self { width, height, .. } = *self;
        let (mut x, mut y) = (from_x + dx, from_y + dy);
        let is_self = (dx, dy) == (0, 0);
        match mistake {
            LoopMistake::WrapsNegative => {
                (x, y) = (if x < 0 { width - 1 } else { x }, if y < 0 { height - 1 } else { y });
                return (x < width && y < height).then_some(y * width + x);
            }
            LoopMistake::SkipsZero if !is_self && (x == 0 || y == 0) => return None,
            LoopMistake::Clamps { skips_self } => {
                (x, y) = (x.clamp(0, width - 1), y.clamp(0, height - 1));
                return (is_self || !skips_self || (x, y) != (from_x, from_y))
                    .then_some(y * width + x);
            }
            LoopMistake::RowEnds { joins_ends: true } => {
                return Some((y * width + x).rem_euclid(width * height));
            }
            LoopMistake::RowEnds { joins_ends: false } => {
                return Some(y * width + x).filter(|index| (0..width * height).contains(index));
            }
            _ => {}
        }
        if (0..width).contains(&x) && (0..height).contains(&y) {
            return Some(y * width + x);
        }
        self.wraps.then(|| y.rem_euclid(height) * width + x.rem_euclid(width))
    }
}

/// A wrong way to read a world file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misread {
    /// The spaces at the start of each row are stripped, and empty rows may be skipped.
    Strips { skips_empty: bool },
    /// Every space is skipped, as `cin >> c` does within a row.
    SkipsSpaces,
    /// The file is read a character at a time. `before` line endings come before the first row, and
    /// `after` after each. They count as dead cells, or as live ones if anything but a dot is alive.
    Newline { before: usize, after: usize, is_alive: bool },
    /// The first number is taken for the height. The rows are either cut to fit or run on.
    SwapsSides { runs_on: bool },
}

impl Misread {
    pub const ALL: [Self; 11] = [
        Self::Strips { skips_empty: false },
        Self::Strips { skips_empty: true },
        Self::SkipsSpaces,
        Self::Newline { before: 0, after: 1, is_alive: false },
        Self::Newline { before: 1, after: 1, is_alive: false },
        Self::Newline { before: 0, after: 1, is_alive: true },
        Self::Newline { before: 1, after: 1, is_alive: true },
        Self::Newline { before: 0, after: 2, is_alive: false },
        Self::Newline { before: 2, after: 2, is_alive: false },
        Self::SwapsSides { runs_on: false },
        Self::SwapsSides { runs_on: true },
    ];

    pub fn kind(self) -> Misreading {
        match self {
            Self::Strips { .. } | Self::SkipsSpaces => Misreading::SpacesStripped,
            Self::Newline { .. } => Misreading::NewlineAsCell,
            Self::SwapsSides { .. } => Misreading::SidesSwapped,
        }
    }

    pub fn applied_to(self, world: &World, field: Field, control: &Control) -> Result<World, Halt> {
        let row = |y: u32| {
            Vec::from_iter(
                (0..field.size.width)
                    .map(|x| world.pattern.cell_at((x.into(), y.into())).is_some()),
            )
        };
        let rows = (0..field.size.height).map(row);
        let size =
            if let Self::SwapsSides { .. } = self { field.size.transposed() } else { field.size };
        let fitted = |mut row: Vec<bool>| {
            row.resize(size.width as usize, false);
            row
        };
        let stripped =
            |row: Vec<bool>| fitted(row.into_iter().skip_while(|is_alive| !is_alive).collect());
        let cells: Vec<bool> = match self {
            Self::Strips { skips_empty } => {
                rows.filter(|row| !skips_empty || row.contains(&true)).flat_map(stripped).collect()
            }
            Self::SkipsSpaces => rows
                .flat_map(|row| fitted(row.into_iter().filter(|&is_alive| is_alive).collect()))
                .collect(),
            Self::Newline { before, after, is_alive } => {
                let lines = rows.flat_map(|row| [row, vec![is_alive; after]].concat());
                vec![is_alive; before].into_iter().chain(lines).collect()
            }
            Self::SwapsSides { runs_on: true } => rows.flatten().collect(),
            Self::SwapsSides { runs_on: false } => rows.flat_map(fitted).collect(),
        };
        let pattern =
            pattern_of(cells.into_iter().take(size.area() as usize), size.width.into(), control)?;
        Ok(World { pattern, space: Space::Field(Field { size, ..field }), ..world.clone() })
    }
}
