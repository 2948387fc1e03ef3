//! Words and squares of bits.

/// The side of a [`Bitmap`], which is the bits in a word.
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
