//! Hashing for hash tables and fingerprints. No result may depend on it, so it is free to change.

/// Folds `value` into `hash`.
#[inline]
pub fn mix(hash: u64, value: u64) -> u64 {
    // Without the rotation, a value equal to the hash would cancel it. The constants are the
    // fractional parts of pi and the golden ratio, chosen only for their well-mixed bits.
    let input = hash.rotate_left(23) ^ value ^ 0x243f_6a88_85a3_08d3;
    let product = u128::from(input) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// Hashes two words with one multiplication.
#[inline]
pub fn hash_pair([first, second]: [u64; 2]) -> u64 {
    let product =
        u128::from(first ^ 0x243f_6a88_85a3_08d3) * u128::from(second ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}

/// Hashes a multiple of four words, in four independent chains that the CPU can overlap.
#[inline]
pub fn hash_words(words: &[u64]) -> u64 {
    let mut chains = [1, 2, 3, 4];
    for quad in words.as_chunks::<4>().0 {
        for (chain, &word) in chains.iter_mut().zip(quad) {
            *chain = mix(*chain, word);
        }
    }
    chains.into_iter().fold(0, mix)
}
