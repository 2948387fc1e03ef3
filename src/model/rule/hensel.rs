//! Alan Hensel's letters for the 51 arrangements of eight neighbours, up to symmetry.

use std::sync::LazyLock;

use super::table::{Neighbourhood, Reach, Table};
use crate::model::geometry::Orientation;

const NW: u16 = 1 << 0;
const N: u16 = 1 << 1;
const NE: u16 = 1 << 2;
const E: u16 = 1 << 5;
const SW: u16 = 1 << 6;
const S: u16 = 1 << 7;
const SE: u16 = 1 << 8;
const W: u16 = 1 << 3;

/// One example of each letter, for up to four live neighbours. With more than four, the letter
/// describes the dead neighbours.
const EXAMPLES: [(char, u16); 31] = [
    ('c', NE),
    ('e', N),
    ('a', N | NE),
    ('c', NE | SE),
    ('e', N | E),
    ('i', N | S),
    ('k', N | SE),
    ('n', NE | SW),
    ('a', N | NE | E),
    ('c', NE | SE | SW),
    ('e', N | E | S),
    ('i', NE | E | SE),
    ('j', N | E | SE),
    ('k', N | E | SW),
    ('n', N | NE | SE),
    ('q', N | NE | SW),
    ('r', N | NE | S),
    ('y', N | SE | SW),
    ('a', N | NE | E | SE),
    ('c', NE | SE | SW | NW),
    ('e', N | E | S | W),
    ('i', N | NE | SE | S),
    ('j', N | E | S | SW),
    ('k', N | E | SE | SW),
    ('n', NE | E | SE | SW),
    ('q', N | NE | E | SW),
    ('r', N | NE | E | S),
    ('t', N | SE | S | SW),
    ('w', NE | E | S | SW),
    ('y', N | NE | SE | SW),
    ('z', N | NE | S | SW),
];

/// The neighbourhoods that a digit and a letter stand for.
pub struct Shape {
    pub count: usize,
    /// `None` for counts 0 and 8, which have only one arrangement.
    pub letter: Option<char>,
    /// Around a dead cell, and around a live one.
    pub members: [Table; 2],
}

/// Every shape, sorted by count and then by letter.
pub static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| {
    let lettered = EXAMPLES.iter().map(|&(letter, cells)| (Some(letter), cells));
    let mut shapes = Vec::new();
    for (letter, cells) in lettered.chain([(None, 0)]) {
        shapes.push(Shape::of(letter, cells));
        if cells.count_ones() < 4 {
            shapes.push(Shape::of(letter, cells ^ Reach::Moore.cells().0));
        }
    }
    shapes.sort_by_key(|shape| (shape.count, shape.letter));
    shapes
});

impl Shape {
    fn of(letter: Option<char>, cells: u16) -> Self {
        let members = [0, 1 << Neighbourhood::MIDDLE].map(|middle| {
            let turns = Orientation::all().map(|turn| Neighbourhood(cells | middle).turned(turn));
            turns.fold(Table::EMPTY, Table::with)
        });
        Self { count: cells.count_ones() as usize, letter, members }
    }

    pub fn with_count(count: usize) -> impl Iterator<Item = &'static Self> + Clone {
        SHAPES.iter().filter(move |shape| shape.count == count)
    }

    /// The count and letter of a neighbourhood, such as `3a`.
    pub fn name_of(cells: Neighbourhood) -> String {
        let count = cells.count(Reach::Moore);
        let is_it = |shape: &&Self| shape.members[usize::from(cells.is_alive())].next(cells);
        let letter = Self::with_count(count).find(is_it).and_then(|shape| shape.letter);
        format!("{count}{}", String::from_iter(letter))
    }
}

/// The births or the survivals of an isotropic table, as Golly writes them: each count with its
/// letters in order, or with a minus and the others if that is shorter.
pub fn side(table: &Table, is_survival: bool) -> String {
    let mut text = String::new();
    for count in 0..=8 {
        let lives = |shape: &&Shape| !(*table & shape.members[usize::from(is_survival)]).is_empty();
        let (living, others): (Vec<_>, Vec<_>) = Shape::with_count(count).partition(lives);
        let letters = |shapes: &[&Shape]| String::from_iter(shapes.iter().filter_map(|s| s.letter));
        text += &match (living.len(), others.len()) {
            (0, _) => continue,
            (_, 0) => count.to_string(),
            (some, rest) if rest + 1 < some => format!("{count}-{}", letters(&others)),
            _ => format!("{count}{}", letters(&living)),
        };
    }
    text
}
