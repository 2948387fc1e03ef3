//! The rotations and reflections that leave a position unchanged. Among moves that are equivalent
//! under them, only the lexicographically first needs to be tried.

use crate::game::{Span, Square};

/// A list of free squares, and where each symmetry sends each of them.
pub struct Symmetries {
    pub squares: Vec<Square>,
    images: Vec<Vec<usize>>,
}

/// The images of a square under the eight rotations and reflections of the field.
fn images_of((x, y): Square, field: Span) -> [Square; 8] {
    let (far_x, far_y) = (field.last - x, field.last - y);
    [(x, y), (far_x, y), (x, far_y), (far_x, far_y), (y, x), (far_y, x), (y, far_x), (far_y, far_x)]
}

impl Symmetries {
    pub fn of(field: Span, taken: &[Square]) -> Self {
        let mut squares: Vec<_> =
            field.squares().filter(|square| !taken.contains(square)).collect();
        // Sorting a square's images together lets most moves be rejected by their first square.
        squares.sort_by_key(|&square| images_of(square, field).into_iter().min());
        let keeps_position =
            |&way: &usize| taken.iter().all(|&cell| taken.contains(&images_of(cell, field)[way]));
        let place_of = |square: Square| squares.iter().position(|&other| other == square);
        let image = |way: usize| {
            squares.iter().filter_map(|&square| place_of(images_of(square, field)[way])).collect()
        };
        let images = (1..8).filter(keeps_position).map(image).collect();
        Self { squares, images }
    }

    /// Whether `places`, in rising order, comes first among its symmetric images. If a prefix of a
    /// move fails this test, so does the whole move.
    pub fn is_first(&self, places: &[usize]) -> bool {
        self.images.iter().all(|image| {
            let moved = || places.iter().map(|&place| image[place]);
            // Nearly always the least place decides, and there is no need to sort.
            if moved().min() != places.first().copied() {
                return moved().min() > places.first().copied();
            }
            let mut moved: Vec<_> = moved().collect();
            moved.sort_unstable();
            *moved >= *places
        })
    }
}
