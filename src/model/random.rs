//! Random cells. A seed must give the same cells on every machine for ever, so only raw 64-bit
//! outputs are used, and a test pins the result.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::cell::{Colour, Palette};
use super::geometry::Size;
use super::pattern::leaf::{LEAF_SIDE, Leaf};
use super::pattern::{Node, Pattern};
use crate::base::bits::{BLANK, low_bits};
use crate::base::control::{Control, Halt};

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// One of the independent streams of a seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(scramble(scramble(seed) ^ stream)))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// 64 cells, each alive with the given probability. Each binary digit of it, lowest first, ORs
    /// or ANDs in a random word, which moves the probability halfway to 1 or to 0.
    fn cells(&mut self, Density(hundredths): Density) -> u64 {
        const DIGITS: u32 = 16;
        let chance = ((u32::from(hundredths) << DIGITS) + 5000) / 10_000;
        if chance >> DIGITS == 1 {
            return u64::MAX;
        }
        (chance.trailing_zeros()..DIGITS).fold(0, |cells, digit| {
            if chance >> digit & 1 == 1 { cells | self.word() } else { cells & self.word() }
        })
    }
}

/// Mixes a seed's bits. The cells for every seed depend on this, so it must never change.
fn scramble(value: u64) -> u64 {
    let product = u128::from(value ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// In hundredths of a percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Density(pub u16);

impl Density {
    pub const DEFAULT: Self = Self(3500);
}

pub fn fill(
    size: Size,
    density: Density,
    palette: Palette,
    seed: u64,
    control: &Control,
) -> Result<Pattern, Halt> {
    let [columns, rows] = [size.width, size.height].map(|side| (side as usize).div_ceil(LEAF_SIDE));
    let leaf_bytes = Leaf::BYTES + if palette == Palette::Both { size_of_val(&BLANK) } else { 0 };
    control.afford((columns * rows * leaf_bytes) as u64)?;
    let leaf = |x: usize, y: usize| {
        let mut random = Random::new(seed, (y as u64) << 32 | x as u64);
        let inside = low_bits(size.width as usize - x * LEAF_SIDE);
        let mut live = BLANK;
        let mut white = BLANK;
        for (live, white) in
            live.iter_mut().zip(&mut white).take(size.height as usize - y * LEAF_SIDE)
        {
            *live = random.cells(density) & inside;
            // Draw this for every palette, so that a seed gives the same shape in any colours.
            let coin = random.word();
            *white = match palette {
                Palette::Only(Colour::Black) => 0,
                Palette::Only(Colour::White) => *live,
                Palette::Both => *live & coin,
            };
        }
        ((x as i64, y as i64), Node::leaf(&[live, white]))
    };
    /// Fewer leaves than this are filled before a second thread could start.
    const PARALLEL_LEAVES: usize = 256;
    let bands = control.map(columns * rows > PARALLEL_LEAVES, (0..rows).collect(), |y| {
        control.check()?;
        Ok((0..columns)
            .map(|x| leaf(x, y))
            .filter(|(_, leaf)| !leaf.is_empty())
            .collect::<Vec<_>>())
    });
    let bands = bands.into_iter().collect::<Result<Vec<_>, Halt>>()?;
    Pattern::from_leaves(bands.into_iter().flatten().collect(), control)
}
