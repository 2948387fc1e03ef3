//! The command language: typed commands, their grammar, and the one table that describes them.
//!
//! Parsing never looks at the session. Each file uses only those before it: [`tokens`],
//! [`expression`], [`command`], the grammars, [`spec`], [`table`], [`mod@parse`], and then [`names`] and
//! [`assist`]. `docs/architecture.md` says how to add a command.

pub mod assist;
mod command;
mod condition;
mod effect;
mod expression;
mod games;
mod grammar;
pub mod names;
mod parse;
mod searching;
mod spec;
mod spelling;
mod statement;
pub mod table;
#[cfg(test)]
mod tests;
mod tokens;

pub use self::command::*;
pub use self::effect::{Effect, Need};
pub use self::expression::{Expression, Operand, Quantity, ValueError};
pub use self::parse::{SyntaxError, check, parse, spec_of};
pub use self::spec::Spec;
pub use self::statement::Keyword;
pub use self::table::{Guide, HelpTopic};
pub use self::tokens::{LAST, SyntaxErrorKind, quoted, split, unquoted};
