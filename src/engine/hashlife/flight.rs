//! Finds the cells of a 64x64 leaf that fly along an axis, as gliders and the standard spaceships do.

use crate::base::bits::Bitmap;
use crate::engine::kernel::job::{Job, Kernel, Method};
use crate::engine::kernel::logic::Logic;
use crate::engine::kernel::simd::Simd;
use crate::engine::kernel::window::Window;

/// The ships of a stream have this period.
pub const PERIOD: usize = 4;

/// How far a ship moves in one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    dx: i32,
    dy: i32,
}

impl Axis {
    pub const ALL: [Self; 4] = [
        Self { dx: 1, dy: 1 },
        Self { dx: 1, dy: -1 },
        Self { dx: 2, dy: 0 },
        Self { dx: 0, dy: 2 },
    ];

    pub fn reversed(self) -> Self {
        Self { dx: -self.dx, dy: -self.dy }
    }

    /// Numbers the lines that run along the axis. Neighbouring cells differ by at most 2.
    pub fn lane(self, x: usize, y: usize) -> i32 {
        x as i32 * self.dy.signum() - y as i32 * self.dx.signum()
    }

    /// The cells of a row that differ from what one period would make of them, if all were in flight.
    #[inline(always)]
    pub fn strays(self, before: &Bitmap, after: &Bitmap, y: usize) -> u64 {
        self.moved(before[self.earlier(y)]) ^ after[y]
    }

    /// Of the live cells of the last of three periods, those that seem to belong to ships. They are
    /// given for each row that has cells, and is at least `margin` cells from every edge.
    #[inline(always)]
    pub fn ships(
        self,
        [first, second, third]: &[Bitmap; 3],
        margin: usize,
    ) -> impl Iterator<Item = (usize, u64)> {
        // Other things match a ship's flight in single cells, but seldom for two cells all around.
        inside(third, margin).filter(|&(_, row)| row != 0).map(move |(y, row)| {
            let earlier = self.earlier(y);
            let strays =
                (earlier - 2..earlier + 3).fold(0, |all, y| all | self.strays(first, second, y));
            let near_strays = strays << 2 | strays << 1 | strays | strays >> 1 | strays >> 2;
            (y, row & self.moved(second[earlier] & !near_strays))
        })
    }

    /// The row that moves to row `y`.
    #[inline(always)]
    fn earlier(self, y: usize) -> usize {
        y.wrapping_add_signed(-self.dy as isize)
    }

    #[inline(always)]
    fn moved(self, row: u64) -> u64 {
        row.rotate_left(self.dx.rem_euclid(64) as u32)
    }
}

/// The rows that are at least `margin` cells from every edge, with their numbers.
#[inline(always)]
pub fn inside(cells: &Bitmap, margin: usize) -> impl Iterator<Item = (usize, u64)> {
    let columns = u64::MAX << margin & u64::MAX >> margin;
    (margin..cells.len() - margin).map(move |y| (y, cells[y] & columns))
}

/// The leaf after each of these numbers of generations, which must not decrease.
pub fn snapshots<const N: usize>(
    kernel: &Kernel,
    cells: &Bitmap,
    times: [usize; N],
) -> [Bitmap; N] {
    let mut snapshots = [*cells; N];
    kernel.run(Snapshots { cells, times: &times, snapshots: &mut snapshots });
    snapshots
}

struct Snapshots<'a> {
    cells: &'a Bitmap,
    times: &'a [usize],
    snapshots: &'a mut [Bitmap],
}

impl Job for Snapshots<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut method: Method<'_, S, impl Logic<S::Vector>>) {
        let mut window = Window::new(simd, std::array::from_ref(self.cells));
        let mut now = 0;
        for (&time, snapshot) in self.times.iter().zip(self.snapshots) {
            for generation in now..time {
                window.step(&mut method, generation);
            }
            now = time;
            window.write(std::array::from_mut(snapshot));
        }
    }
}
