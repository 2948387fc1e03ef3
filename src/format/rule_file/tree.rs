//! Reads `@TREE`: three settings, then one node per line, children before parents.

use super::{content, number};
use crate::base::control::Control;
use crate::base::limits;
use crate::format::error::{ReadError, ReadErrorKind, RuleFault};
use crate::format::io::source::Line;
use crate::model::rule::Tree;

const SETTINGS: [&str; 3] = ["num_states", "num_neighbors", "num_nodes"];

pub fn read(section: &[Line], control: &Control) -> Result<Tree, ReadError> {
    let mut lines = section[1..].iter().peekable();
    let mut settings = [None; 3];
    while let Some(line) = lines.next_if(|line| content(line).contains('=')) {
        let (key, value) = content(line).split_once('=').unwrap_or_default();
        let expected = ReadErrorKind::Expected("`num_states`, `num_neighbors` or `num_nodes`");
        let index = SETTINGS.iter().position(|&known| known == key.trim());
        let index = index.ok_or_else(|| line.error(key, expected))?;
        let (least, most) = [(2, 256), (4, 8), (1, limits::RULE_BRANCHES / 2)][index];
        let value = value.trim();
        settings[index] = Some(number(line, value, least, most)?);
        if let (1, Some(5..=7)) = (index, settings[1]) {
            return Err(line.error(value, ReadErrorKind::Expected("4 or 8")));
        }
    }
    let first = lines.peek().copied().unwrap_or(&section[0]);
    let setting = |index: usize| {
        settings[index]
            .ok_or_else(|| first.error(&first.text, RuleFault::Unset(SETTINGS[index], '=')))
    };
    let (states, neighbours, nodes) = (setting(0)?, setting(1)?, setting(2)?);
    let cells = if neighbours == 8 { Tree::MOORE } else { Tree::VON_NEUMANN };

    let mut budget = control.budget();
    let mut levels = Vec::new();
    let mut branches = Vec::new();
    for line in lines {
        budget.spend(2 * states * size_of::<u32>())?;
        let words = Vec::from_iter(content(line).split_whitespace());
        if words.len() != states + 1 {
            let fault = RuleFault::Entries { expected: states + 1, found: words.len() };
            return Err(line.error(content(line), fault));
        }
        let level = number(line, words[0], 1, cells.len())?;
        for word in &words[1..] {
            let branch = if level == 1 {
                number(line, word, 0, states - 1)?
            } else {
                let child = word
                    .parse()
                    .ok()
                    .filter(|&child: &usize| levels.get(child) == Some(&(level - 1)));
                states * child.ok_or_else(|| line.error(word, RuleFault::Child(level - 1)))?
            };
            branches.push(branch as u32);
        }
        levels.push(level);
    }
    if levels.len() != nodes || levels.last() != Some(&cells.len()) {
        let last = &section[section.len() - 1];
        return Err(
            last.error(&last.text, RuleFault::Nodes { expected: nodes, level: cells.len() })
        );
    }
    Ok(Tree { states, cells, root: (branches.len() - states) as u32, branches })
}
