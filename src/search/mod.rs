//! Searches for parents of a world, and for patterns with a given period and speed.
//!
//! Both searches build a [`problem`]: unknown cells constrained by the rule's table. The [`sat`]
//! solver can solve any problem. For periodic patterns without a seed, two [`backtrack`] searches
//! run beside it, since each method is far quicker on some problems. They take [`turns`] by counted
//! work. A spaceship of a given width and any length has a search of its own, in [`ships`]. Every
//! answer is checked by running it on the engines.

mod backtrack;
mod consequences;
mod cover;
mod error;
mod external;
mod frame;
mod listing;
mod parent;
mod periodic;
mod problem;
mod sat;
mod ships;
#[cfg(test)]
mod tests;
mod turns;
mod two_ended;
mod verdict;
mod watchdog;

pub use self::error::SearchError;
pub use self::listing::{Listing, ListingEnd};
pub use self::parent::ParentSearch;
pub use self::periodic::PeriodicSearch;
pub use self::ships::ShipSearch;
pub use self::verdict::Verdict;
