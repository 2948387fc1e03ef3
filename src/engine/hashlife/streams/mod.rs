//! Adam P. Goucher's StreamLife: two streams of spaceships that pass each other are stored apart.
//!
//! A self-constructing pattern sends gliders both ways along one line. A square on that line holds
//! a piece of each stream, and every pairing of pieces is a new square, so HashLife's cache is of
//! little use. Here the world is a pair of squares that lie on top of each other. The second has
//! the ships that fly back along an axis, and the first has everything else.
//!
//! Where [`traffic`] proves that the two cannot touch, each has its ordinary future. Elsewhere
//! [`pairs`] recurses on both, down to leaves, which it merges, steps and splits again. Only that
//! proof has to be right: a cell on the wrong side of a split costs time, and changes no result.
//!
//! Streams would slow other patterns down, so they are used only when [`notice`] sees the need.

mod lanes;
mod notice;
mod pairs;
#[cfg(test)]
mod tests;
mod traffic;

pub use self::notice::Lookout;
