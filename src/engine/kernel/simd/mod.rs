//! Vectors of cells, and the run-time choice between instruction sets.
//!
//! A vector is a row of 64-bit lanes with one cell in each bit. Kernels are written once against
//! [`Simd`] and [`Bits`], and [`Isa::run`] compiles them for each instruction set. That works only
//! for code that is inlined into it. So everything that a kernel calls is `#[inline(always)]`, and
//! uses plain loops instead of closures.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor};

pub use self::portable::Portable;
use crate::base::bits::lowest_bits;

/// No instruction set has fewer lanes than this.
pub const MIN_LANES: usize = 4;
/// No instruction set has more.
pub const MAX_LANES: usize = 8;

pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Whether any function of three inputs is one instruction.
    const HAS_TERNARY: bool = false;

    fn and_not(self, other: Self) -> Self;

    /// The function whose value for inputs (a, b, c) is bit `4a + 2b + c` of `TABLE`.
    fn ternary<const TABLE: i32>(_: Self, _: Self, _: Self) -> Self {
        unreachable!("only called when `HAS_TERNARY`")
    }
}

/// A token that proves an instruction set is available, and provides its non-logic operations.
pub trait Simd: Copy {
    type Vector: Bits;
    const LANES: usize;

    fn splat(self, word: u64) -> Self::Vector;
    /// Reads the first `LANES` words.
    fn load(self, words: &[u64]) -> Self::Vector;
    /// Writes the first `LANES` words.
    fn store(self, vector: Self::Vector, words: &mut [u64]);
    /// Moves each bit one place up within its lane.
    fn shift_up(self, vector: Self::Vector) -> Self::Vector;
    fn shift_down(self, vector: Self::Vector) -> Self::Vector;
    /// The top bit of each lane, moved to the bottom.
    fn top_bit(self, vector: Self::Vector) -> Self::Vector;
    /// The bottom bit of each lane, moved to the top.
    fn bottom_bit(self, vector: Self::Vector) -> Self::Vector;
    /// Moves each lane one place up, and the last to the first.
    fn rotate_up(self, vector: Self::Vector) -> Self::Vector;
    fn rotate_down(self, vector: Self::Vector) -> Self::Vector;

    /// Packs 64 bytes into one bit each. Every byte must be 0 or 0xff.
    #[inline(always)]
    fn bits_of(self, bytes: &[u8; 64]) -> u64 {
        let mut bits = [0; 8];
        for (bits, bytes) in bits.iter_mut().zip(bytes.as_chunks().0) {
            *bits = lowest_bits(u64::from_le_bytes(*bytes));
        }
        u64::from_le_bytes(bits)
    }

    /// Swaps lanes with vectors, among the first `LANES` vectors.
    #[inline(always)]
    fn transpose(self, vectors: &mut [Self::Vector; MAX_LANES]) {
        let mut words = [[0; MAX_LANES]; MAX_LANES];
        for (&vector, words) in vectors.iter().zip(&mut words).take(Self::LANES) {
            self.store(vector, words);
        }
        for (lane, vector) in vectors.iter_mut().enumerate().take(Self::LANES) {
            let mut column = [0; MAX_LANES];
            for (word, row) in column.iter_mut().zip(&words) {
                *word = row[lane];
            }
            *vector = self.load(&column);
        }
    }
}

/// Work that can be compiled for any instruction set.
pub trait Vectorised {
    type Output;
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

#[derive(Clone, Copy, Debug)]
pub enum Isa {
    Portable,
    /// AVX-512's width and ternary logic in portable code, so that any machine can test them.
    #[cfg(test)]
    Emulated512,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
}

impl Isa {
    /// What this machine can run, fastest last.
    pub fn available() -> Vec<Self> {
        let sets = [
            #[cfg(test)]
            Some(Self::Emulated512),
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Self::Avx512),
        ];
        sets.into_iter().flatten().collect()
    }

    pub fn best() -> Self {
        static BEST: std::sync::OnceLock<Isa> = std::sync::OnceLock::new();
        *BEST.get_or_init(|| Self::available().pop().unwrap_or(Self::Portable))
    }

    #[inline(always)]
    pub fn run<W: Vectorised>(self, work: W) -> W::Output {
        match self {
            Self::Portable => outlined(Portable::<4>, work),
            #[cfg(test)]
            Self::Emulated512 => outlined(Portable::<8>, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(x86::Call(simd, work)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.vectorize(x86::Call(simd, work)),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(test)]
            Self::Emulated512 => "emulated AVX-512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "AVX-512",
        }
    }

    pub fn lanes(self) -> usize {
        struct Lanes;
        impl Vectorised for Lanes {
            type Output = usize;
            fn run<S: Simd>(self, _: S) -> usize {
                S::LANES
            }
        }
        self.run(Lanes)
    }
}

#[inline(never)] // keeps a kernel's buffers out of its caller's stack frame
fn outlined<W: Vectorised>(simd: impl Simd, work: W) -> W::Output {
    work.run(simd)
}

/// Starts fetching `value` into the cache, where the machine can.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(value);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Zeroed words that start on a cache line, so that no vector straddles two.
#[derive(Clone, Default)]
pub struct AlignedWords(Vec<CacheLine>);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u64; 8]);

impl AlignedWords {
    pub fn at_least(&mut self, words: usize) -> &mut [u64] {
        self.0.resize(self.0.len().max(words.div_ceil(8)), CacheLine([0; 8]));
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
