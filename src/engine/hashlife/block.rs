//! The smallest pieces that HashLife stores. Four blocks make a leaf, which a kernel steps whole.
//!
//! The quicker the kernel, the larger a leaf should be. [`Planes`] suit the rules that are stepped
//! hundreds of cells at a time. Rule files that are stepped cell by cell use the far smaller
//! [`Bytes`], so that more of what repeats is looked up.

use bytemuck::{Pod, Zeroable};

use super::index::Id;
use super::records::Children;
use crate::base::bits::{BLANK, Bitmap};
use crate::base::hash::hash_words;
use crate::engine::kernel::job::{Job, Kernel, Method, States};
use crate::engine::kernel::logic::Logic;
use crate::engine::kernel::simd::Simd;
use crate::engine::kernel::states::{Stride, tree};
use crate::engine::kernel::window::Window;
use crate::engine::layers::COLOUR_LAYERS;
use crate::model::cell::MOST_LAYERS;

/// Where blocks and squares are read from.
pub trait Records<B> {
    fn block(&self, id: Id) -> B;
    fn children(&self, square: Id) -> Children;
}

pub trait Block: Pod + Send + Sync {
    /// A leaf has a side of 2^`LEAF` cells.
    const LEAF: u32;
    const WORDS: usize = size_of::<Self>() / size_of::<u64>();
    const IS_ONE_COLOUR: bool = false;
    /// 64x64 cells, as a pattern holds them.
    type Layers: AsRef<[Bitmap]> + AsMut<[Bitmap]> + Zeroable;

    /// The block whose top-left is cell (x, y) of `layers`.
    fn cut(layers: &Self::Layers, x: usize, y: usize) -> Self;

    /// The cells of the 64x64 square that has these children.
    fn layers(tables: &impl Records<Self>, children: Children) -> Self::Layers;

    /// The centre of the leaf that has these blocks.
    fn centre(tables: &impl Records<Self>, blocks: Children) -> Self;

    /// The same, some generations later.
    fn future(
        tables: &impl Records<Self>,
        blocks: Children,
        kernel: &Kernel,
        generations: usize,
    ) -> Self;

    #[inline(always)]
    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    fn hash(&self) -> u32 {
        hash_words(self.words()) as u32
    }
}

/// 32x32 cells in layers of bits. Two rows share a word.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Planes<const LAYERS: usize>([[u64; 16]; LAYERS]);

impl<const LAYERS: usize> Planes<LAYERS> {
    const SIDE: usize = 32;

    #[inline(always)]
    fn rows(&self, layer: usize) -> [u32; 32] {
        bytemuck::cast(self.0[layer])
    }

    #[inline(always)]
    fn centre_of(layers: &[Bitmap; LAYERS]) -> Self {
        Self::cut(layers, Self::SIDE / 2, Self::SIDE / 2)
    }
}

impl<const LAYERS: usize> Block for Planes<LAYERS> {
    const LEAF: u32 = 6;
    const IS_ONE_COLOUR: bool = LAYERS == 1;
    type Layers = [Bitmap; LAYERS];

    #[inline(always)]
    fn cut(layers: &Self::Layers, x: usize, y: usize) -> Self {
        let mut block = Self::zeroed();
        for (words, layer) in block.0.iter_mut().zip(layers) {
            for (to, row) in bytemuck::cast_slice_mut::<_, u32>(words).iter_mut().zip(&layer[y..]) {
                *to = (row >> x) as u32;
            }
        }
        block
    }

    #[inline(always)]
    fn layers(tables: &impl Records<Self>, blocks: Children) -> [Bitmap; LAYERS] {
        let mut layers = [BLANK; LAYERS];
        for half in 0..2 {
            let west = tables.block(blocks[2 * half]);
            let east = tables.block(blocks[2 * half + 1]);
            for (index, layer) in layers.iter_mut().enumerate() {
                let rows = &mut layer[half * Self::SIDE..][..Self::SIDE];
                for ((row, west), east) in
                    rows.iter_mut().zip(west.rows(index)).zip(east.rows(index))
                {
                    *row = u64::from(west) | u64::from(east) << Self::SIDE;
                }
            }
        }
        layers
    }

    #[inline(always)]
    fn centre(tables: &impl Records<Self>, blocks: Children) -> Self {
        Self::centre_of(&Self::layers(tables, blocks))
    }

    #[inline(always)]
    fn future(
        tables: &impl Records<Self>,
        blocks: Children,
        kernel: &Kernel,
        generations: usize,
    ) -> Self {
        if const { LAYERS <= COLOUR_LAYERS } {
            return kernel.run(StepLeaf::<_, LAYERS> { tables, blocks, generations });
        }
        let mut layers = Self::layers(tables, blocks);
        kernel
            .step_states(&mut layers, Stride { generations, margin: Self::SIDE / 2, inside: None });
        Self::centre_of(&layers)
    }
}

struct StepLeaf<'a, R, const LAYERS: usize> {
    tables: &'a R,
    blocks: Children,
    generations: usize,
}

impl<R: Records<Planes<LAYERS>>, const LAYERS: usize> Job for StepLeaf<'_, R, LAYERS> {
    type Output = Planes<LAYERS>;

    #[inline(always)]
    fn run<S: Simd>(
        self,
        simd: S,
        mut method: Method<'_, S, impl Logic<S::Vector>>,
    ) -> Self::Output {
        let mut layers = Planes::layers(self.tables, self.blocks);
        let mut window = Window::new(simd, &layers);
        for generation in 0..self.generations {
            window.step(&mut method, generation);
        }
        window.write(&mut layers);
        Planes::centre_of(&layers)
    }
}

/// 8x8 cells with a byte for each. A row is a word.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Bytes([u64; 8]);

impl Bytes {
    #[inline(always)]
    fn leaf(tables: &impl Records<Self>, blocks: Children) -> [[u8; 16]; 16] {
        let mut rows = [[[0; 8]; 2]; 16];
        for (quadrant, block) in blocks.into_iter().enumerate() {
            for (row, word) in rows[quadrant / 2 * 8..].iter_mut().zip(tables.block(block).0) {
                row[quadrant % 2] = word.to_le_bytes();
            }
        }
        bytemuck::cast(rows)
    }

    fn centre_of(cells: &[[u8; 16]; 16]) -> Self {
        Self(std::array::from_fn(|y| (u128::from_le_bytes(cells[4 + y]) >> 32) as u64))
    }
}

impl Block for Bytes {
    const LEAF: u32 = 4;
    type Layers = [Bitmap; MOST_LAYERS];

    fn cut(layers: &Self::Layers, x: usize, y: usize) -> Self {
        Self(std::array::from_fn(|row| tree::eight_states(layers, x, y + row)))
    }

    fn layers(tables: &impl Records<Self>, children: Children) -> Self::Layers {
        let mut layers = Self::Layers::zeroed();
        for (x, y) in (0..64).map(|n| (n % 8, n / 8)) {
            let quadrant = |size: usize| y / size % 2 * 2 + x / size % 2;
            let leaf = tables.children(children[quadrant(4)])[quadrant(2)];
            let block = tables.block(tables.children(leaf)[quadrant(1)]);
            for (row, states) in (8 * y..).zip(block.0) {
                tree::add_eight_states(&mut layers, 8 * x, row, states);
            }
        }
        layers
    }

    fn centre(tables: &impl Records<Self>, blocks: Children) -> Self {
        Self::centre_of(&Self::leaf(tables, blocks))
    }

    fn future(
        tables: &impl Records<Self>,
        blocks: Children,
        kernel: &Kernel,
        generations: usize,
    ) -> Self {
        let States::File(file) = &kernel.states else { unreachable!("only rule files use bytes") };
        let mut cells = Self::leaf(tables, blocks);
        tree::step_cells(&file.tree, &mut cells, Stride { generations, margin: 4, inside: None });
        Self::centre_of(&cells)
    }
}
