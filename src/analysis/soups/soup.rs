//! Generates and names soups, from lifesh's own seeds or from Catagolue's.

use std::collections::BTreeMap;
use std::fmt;

use sha2::{Digest, Sha256};

use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;
use crate::model::geometry::{Orientation, Spot};
use crate::model::pattern::Pattern;
use crate::model::random::Random;
use crate::model::symmetry::{Group, Symmetry, turned_about};
use crate::model::topology::Space;
use crate::model::world::World;

const SIDE: usize = 16;
const BOTH: &str = ",both";

/// Sixteen rows, with the leftmost cell in the lowest bit.
type Square = [u16; SIDE];

/// How a soup's 256 random bits are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Square(Symmetry),
    /// Rows of this width.
    Oblong(usize),
}

impl Layout {
    pub const PLAIN: Self = Self::Square(Symmetry::NONE);

    /// Catagolue's twenty layouts.
    pub fn all() -> impl Iterator<Item = Self> {
        let squares = Symmetry::ALL[..Symmetry::CATAGOLUES].iter().copied().map(Self::Square);
        squares.chain([32, 64, 128, 256].map(Self::Oblong))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Square(symmetry) => symmetry.name,
            Self::Oblong(32) => "8x32",
            Self::Oblong(64) => "4x64",
            Self::Oblong(128) => "2x128",
            Self::Oblong(_) => "1x256",
        }
    }

    /// Roughly how much ash this layout leaves, as a multiple of a plain soup's.
    pub fn copies(self) -> u64 {
        match self {
            Self::Square(symmetry) => symmetry.group.members().len() as u64,
            Self::Oblong(_) => 2,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|layout| layout.name().eq_ignore_ascii_case(name))
    }

    /// The cells of the soup that one bit of the 16x16 square controls.
    fn places(self, (x, y): Spot) -> Vec<Spot> {
        let symmetry = match self {
            Self::Oblong(width) => {
                let (index, width) = (y * SIDE as i64 + x, width as i64);
                return vec![(index % width, index / width)];
            }
            Self::Square(symmetry) => symmetry,
        };
        let [a, b] = symmetry.is_even.map(|is_even| -i64::from(is_even == Some(true)));
        // A diagonal mirror needs only the upper triangle. D4_x also uses the lower one, flipped.
        let upper = (x >= y).then_some((x, y));
        let seeds = match symmetry.group {
            Group::D2Cross | Group::D8 => [upper, None],
            Group::D4Cross => [upper, (x <= y).then_some((a - x, y))],
            Group::C1 | Group::C2 | Group::C4 | Group::D2Plus | Group::D4Plus => {
                [Some((x, y)), None]
            }
        };
        let images = |seed| {
            symmetry.group.members().into_iter().map(move |turn| turned_about(seed, turn, (a, b)))
        };
        seeds.into_iter().flatten().flat_map(images).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Seed(u64),
    /// Catagolue's seed is this prefix followed by the soup's number.
    Root(String),
}

/// Everything that defines a soup except its number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub source: Source,
    pub layout: Layout,
    pub has_both_colours: bool,
}

impl Recipe {
    /// What `load` takes: `soup:SEED:K`, perhaps with a layout after it, or `hashsoup:LAYOUT:SEED`.
    pub fn name(&self, index: u64) -> impl fmt::Display {
        let layout =
            format!("{}{}", self.layout.name(), if self.has_both_colours { BOTH } else { "" });
        match &self.source {
            Source::Seed(seed) if layout == Layout::PLAIN.name() => format!("soup:{seed}:{index}"),
            Source::Seed(seed) => format!("soup:{seed}:{index}:{layout}"),
            Source::Root(root) => format!("hashsoup:{layout}:{root}{index}"),
        }
    }

    /// The soup with that name.
    pub fn world_named(name: &str, control: &Control) -> Option<Result<World, Halt>> {
        let recipe = |layout: &str, source| {
            let plain = layout.strip_suffix(BOTH);
            Some(Self {
                source,
                layout: Layout::named(plain.unwrap_or(layout))?,
                has_both_colours: plain.is_some(),
            })
        };
        let (kind, rest) = name.split_once(':')?;
        let (first, rest) = rest.split_once(':')?;
        if kind.eq_ignore_ascii_case("hashsoup") {
            return Some(recipe(first, Source::Root(rest.into()))?.hashed(rest, control));
        }
        let (index, layout) = rest.split_once(':').unwrap_or((rest, Layout::PLAIN.name()));
        let recipe = recipe(layout, Source::Seed(first.parse().ok()?))
            .filter(|_| kind.eq_ignore_ascii_case("soup"))?;
        Some(recipe.world(index.parse().ok()?, control))
    }

    pub fn world(&self, index: u64, control: &Control) -> Result<World, Halt> {
        match &self.source {
            Source::Root(root) => self.hashed(&format!("{root}{index}"), control),
            Source::Seed(seed) => {
                let mut random = Random::new(*seed, index);
                let mut square = || std::array::from_fn(|_| (random.word() >> (64 - SIDE)) as u16);
                self.laid_out([square(), square()], Orientation::default(), control)
            }
        }
    }

    /// The cells come from the SHA-256 hash of `seed`, and the colours from the hash of that hash.
    fn hashed(&self, seed: &str, control: &Control) -> Result<World, Halt> {
        let cells = Sha256::digest(seed);
        let square = |hash: &[u8]| {
            std::array::from_fn(|y| {
                u16::from_be_bytes([hash[2 * y], hash[2 * y + 1]]).reverse_bits()
            })
        };
        let is_transposed = self.layout.name() == "C2_2" && !seed.starts_with("l_");
        let turn = if is_transposed { Orientation::TRANSPOSE } else { Orientation::default() };
        self.laid_out([square(&cells), square(&Sha256::digest(cells))], turn, control)
    }

    fn laid_out(
        &self,
        [live, white]: [Square; 2],
        turn: Orientation,
        control: &Control,
    ) -> Result<World, Halt> {
        let all = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
        let cells = all.filter(|&(x, y)| live[y] >> x & 1 == 1).map(|(x, y)| {
            let is_white = self.has_both_colours && white[y] >> x & 1 == 1;
            (turn.apply((x as i64, y as i64)), is_white)
        });
        let colour =
            |(spot, is_white)| (spot, if is_white { Colour::White } else { Colour::Black });
        let pattern = if self.layout == Layout::PLAIN {
            Pattern::from_cells(cells.map(colour), control)?
        } else {
            // Where two copies meet, white wins.
            let mut placed = BTreeMap::new();
            for (spot, is_white) in cells {
                self.layout
                    .places(spot)
                    .into_iter()
                    .for_each(|at| *placed.entry(at).or_default() |= is_white);
            }
            Pattern::from_cells(placed.into_iter().map(colour), control)?
        };
        Ok(World::empty(Space::Open).with_pattern(pattern))
    }
}
