//! A small square of cells as rows of bits, in which a spaceship is looked for.

use crate::engine::soup_grid::PASS;

pub const SIDE: usize = 24;
pub const MIDDLE: usize = SIDE / 2;
type Square = [u32; SIDE];

/// The cluster that contains cell `(x, y)`, shifted right by `PASS` to leave room for stepping.
/// None if it is too near the top or bottom to step correctly, or may continue past the sides.
pub fn small_cluster(square: &Square, (x, y): (usize, usize)) -> Option<Square> {
    const SIDES: u32 = 0b11 | 0b11 << (SIDE - 2);
    const SPOILT: usize = PASS as usize + 1;
    let mut cluster = [0; SIDE];
    cluster[y] = 1 << x;
    loop {
        let mut wide = cluster;
        wide.iter_mut().for_each(|row| *row |= *row << 1 | *row << 2 | *row >> 1 | *row >> 2);
        let mut grown = [0; SIDE];
        for y in 2..SIDE - 2 {
            grown[y] =
                square[y] & (wide[y - 2] | wide[y - 1] | wide[y] | wide[y + 1] | wide[y + 2]);
        }
        let all = |rows: &[u32]| rows.iter().fold(0, |all, row| all | row);
        if all(&grown) & SIDES | all(&grown[..SPOILT]) | all(&grown[SIDE - SPOILT..]) != 0 {
            return None;
        }
        if grown == cluster {
            cluster.iter_mut().for_each(|row| *row <<= PASS);
            return Some(cluster);
        }
        cluster = grown;
    }
}

/// Whether the two squares hold the same shape, ignoring position.
pub fn is_moved(one: &Square, other: &Square) -> bool {
    let shape = |square: &Square| {
        let left = square.iter().fold(0, |all, row| all | row).trailing_zeros();
        (*square)
            .into_iter()
            .skip_while(|&row| row == 0)
            .map(move |row| row >> left)
            .chain([0; SIDE])
            .take(SIDE)
    };
    shape(one).eq(shape(other))
}
