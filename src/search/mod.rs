//! Runs Life backwards, and finds patterns to order.
//!
//! Both are a [`problem`]: cells that are not known, tied together by the rule's table. A [`sat`]
//! solver answers any. For periodic patterns a [`backtrack`] search works beside it, since each is
//! far quicker than the other on some. Every answer is then stepped by the engines.

mod backtrack;
mod consequences;
mod cover;
mod error;
mod external;
mod frame;
mod parent;
mod periodic;
mod problem;
mod sat;
#[cfg(test)]
mod tests;
mod turns;
mod two_ended;
mod verdict;
mod watchdog;

pub use self::error::SearchError;
pub use self::parent::ParentSearch;
pub use self::periodic::PeriodicSearch;
pub use self::verdict::Verdict;
