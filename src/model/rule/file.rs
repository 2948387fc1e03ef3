//! A rule that comes from one of Golly's `.rule` files.

use super::{Rgb, Signals, Tree};
use crate::base::limits;
use crate::model::geometry::Orientation;

#[derive(PartialEq, Eq)]
pub struct RuleFile {
    pub name: String,
    /// The file as it was read, for an RLE or a transcript to carry.
    pub text: String,
    pub tree: Tree,
    /// A quicker way to run the tree, if it has one.
    pub signals: Option<Signals>,
    /// The colour and the name of each state, where the file gives them.
    pub colours: Vec<Option<Rgb>>,
    pub names: Vec<Option<String>>,
    /// The symmetries that its table declares.
    pub symmetries: Vec<Orientation>,
}

impl RuleFile {
    /// Whether this is a valid name for a rule. A valid name cannot be a path or a hidden file.
    pub fn allows_name(name: &str) -> bool {
        name.len() <= limits::RULE_NAME_BYTES
            && name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || "-_+&.'()[]~^@%".contains(c))
    }

    pub fn is_symmetric(&self, orientation: Orientation) -> bool {
        orientation == Orientation::default()
            || self.symmetries.contains(&orientation)
            || self.signals.as_ref().is_some_and(|signals| signals.gate.is_symmetric(orientation))
    }
}

impl std::fmt::Debug for RuleFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RuleFile").field("name", &self.name).finish_non_exhaustive()
    }
}
