//! Bit tricks on 64-bit words and on 64x64 bitmaps.

/// The side of a [`Bitmap`]: the number of bits in a word.
const SIDE: usize = 64;

/// 64x64 bits. The one at (x, y) is bit `x` of word `y`.
pub type Bitmap = [u64; SIDE];
pub const BLANK: Bitmap = [0; SIDE];

/// A word whose lowest `count` bits are set.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(64) as u32)
}

/// The positions of the set bits, lowest first.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The lowest bit of each byte of a word.
pub const ONES: u64 = u64::MAX / 0xff;

/// Spreads eight bits over a word: bit `n` becomes the lowest bit of byte `n`.
#[inline(always)]
pub const fn as_bytes(bits: u8) -> u64 {
    // Keep bit `n` in byte `n`. Adding 0x7f then carries it to the top of that byte.
    let own = (bits as u64 * ONES) & 0x8040_2010_0804_0201;
    (own + 0x7f * ONES) >> 7 & ONES
}

/// The reverse of [`as_bytes`]. The other bits of each byte do not matter.
#[inline(always)]
pub fn lowest_bits(bytes: u64) -> u8 {
    ((bytes & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Swaps rows with columns, by swapping ever smaller blocks across the diagonal.
#[inline(always)]
pub fn transpose(bitmap: &mut Bitmap) {
    #[inline(always)]
    fn swap_blocks<const SIDE: usize>(bitmap: &mut Bitmap) {
        let mask = u64::MAX / ((1 << SIDE) + 1);
        for rows in bitmap.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = rows.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> SIDE ^ *lower) & mask;
                *upper ^= difference << SIDE;
                *lower ^= difference;
            }
        }
    }
    swap_blocks::<32>(bitmap);
    swap_blocks::<16>(bitmap);
    swap_blocks::<8>(bitmap);
    swap_blocks::<4>(bitmap);
    swap_blocks::<2>(bitmap);
    swap_blocks::<1>(bitmap);
}
