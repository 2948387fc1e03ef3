//! Macrocell: a quadtree, one node to a line, children before parents. It is never expanded.
//!
//! The smallest nodes are 8x8 pictures in one colour, or 2x2 squares of states in more.

mod write;

use num_bigint::{BigInt, BigUint};

pub use self::write::write;
use super::error::{Limit, ReadError, ReadErrorKind, Warning};
use super::golly::FileRule;
use super::io::source::{Line, Source};
use super::notes::{Notes, tagged};
use super::{Loaded, golly, rule_file};
use crate::base::bits::{BLANK, Bitmap, set_bits};
use crate::base::control::Control;
use crate::base::limits;
use crate::model::cell::{MOST_LAYERS, State};
use crate::model::geometry::Point;
use crate::model::pattern::leaf::LEAF_LEVEL;
use crate::model::pattern::{Node, Pattern};
use crate::model::rule::{Rule, RuleOrName};

const PICTURE_LEVEL: u32 = 3;
/// Prefixes each line of an embedded rule file. Golly treats those lines as comments.
const RULE_FILE_TAG: &str = "#@";

/// Up to 8x8 cells, live and white: cell (x, y) is bit `8 * y + x`.
type Picture = [u64; 2];

enum Content {
    Picture(Picture),
    /// 2x2 cells, at least one of which has a state above 2.
    States([State; 4]),
    /// The node numbers of the children of a node that is smaller than a leaf but not a picture.
    Parts([usize; 4]),
    Node(Node),
}

impl Content {
    fn of(states: [State; 4]) -> Self {
        if states.iter().any(|&state| state > State::WHITE) {
            return Self::States(states);
        }
        let bit = |layer: usize, q: usize| {
            u64::from(states[q].bits() >> layer & 1) << (q / 2 * 8 + q % 2)
        };
        Self::Picture([0, 1].map(|layer| (0..4).map(|q| bit(layer, q)).sum()))
    }
}

struct Entry {
    level: u32,
    content: Content,
    used: bool,
}

/// The nodes read so far. Number 0 is empty at every level.
struct Tree {
    entries: Vec<Entry>,
    file_rule: FileRule,
    /// The highest state seen so far.
    highest: State,
}

impl Tree {
    fn parse(&mut self, line: &Line) -> Result<(u32, Content), ReadError> {
        let text = line.text.trim();
        if text.starts_with(['.', '*', '$']) {
            return Ok((PICTURE_LEVEL, Content::Picture([parse_picture(line, text)?, 0])));
        }
        let malformed = |part| {
            line.error(
                part,
                ReadErrorKind::Expected(
                    "a node: a level and four numbers, or a picture in `.`, `*` and `$`",
                ),
            )
        };
        let mut words = text.split_whitespace();
        let mut numbers = [(text, 0); 5];
        for number in &mut numbers {
            let word = words.next().ok_or_else(|| malformed(&text[text.len()..]))?;
            *number = (word, word.parse::<u64>().map_err(|_| malformed(word))?);
        }
        let [(_, level @ 1..), quarters @ ..] = numbers else { return Err(malformed(text)) };
        if let Some(extra) = words.next() {
            return Err(malformed(extra));
        }
        if level > limits::TREE_LEVEL.into() {
            return Err(line.error(text, ReadErrorKind::Limit(Limit::Level)));
        }
        let level = level as u32;
        let mut states = [State::DEAD; 4];
        let mut children = [0; 4];
        for (q, (word, number)) in quarters.into_iter().enumerate() {
            if level == 1 {
                let state = self.file_rule.state(number.try_into().unwrap_or(u32::MAX));
                states[q] = state.map_err(|kind| line.error(word, kind))?;
                self.highest = self.highest.max(states[q]);
            } else if number != 0 {
                children[q] =
                    self.claim(number, level - 1).map_err(|kind| line.error(word, kind))?;
            }
        }
        Ok((level, if level == 1 { Content::of(states) } else { self.join(level, children) }))
    }

    fn claim(&mut self, child: u64, expected: u32) -> Result<usize, ReadErrorKind> {
        let node = self.entries.len();
        let entry = usize::try_from(child).ok().and_then(|child| self.entries.get_mut(child));
        let entry = entry.ok_or(ReadErrorKind::ForwardNode { node, child })?;
        entry.used = true;
        if entry.level != expected {
            return Err(ReadErrorKind::WrongLevel { child, found: entry.level, expected });
        }
        Ok(child as usize)
    }

    fn join(&self, level: u32, children: [usize; 4]) -> Content {
        let is_picture = |&child: &usize| {
            child == 0 || matches!(self.entries[child].content, Content::Picture(_))
        };
        match level {
            ..=PICTURE_LEVEL if children.iter().all(is_picture) => {
                let mut picture = [0; 2];
                for (q, child) in children.into_iter().enumerate() {
                    if let Content::Picture(part) = self.entries[child].content {
                        let shift = (q / 2 * 8 + q % 2) << (level - 1);
                        picture = [0, 1].map(|layer| picture[layer] | part[layer] << shift);
                    }
                }
                Content::Picture(picture)
            }
            _ if level < LEAF_LEVEL => Content::Parts(children),
            LEAF_LEVEL => Content::Node(self.leaf(&Content::Parts(children), level)),
            _ => Content::Node(Node::branch(children.map(
                |child| match &self.entries[child].content {
                    Content::Node(node) => node.clone(),
                    _ => Node::Empty,
                },
            ))),
        }
    }

    /// A leaf with `content` in its top-left corner.
    fn leaf(&self, content: &Content, level: u32) -> Node {
        let painted = |layers: &mut [Bitmap]| {
            self.paint(content, level, (0, 0), layers);
            Node::leaf(layers)
        };
        match self.highest {
            State::BLACK => painted(&mut [BLANK]),
            highest => painted(&mut [BLANK; MOST_LAYERS][..highest.layers()]),
        }
    }

    fn paint(&self, content: &Content, level: u32, (x, y): (usize, usize), layers: &mut [Bitmap]) {
        match content {
            Content::Picture(picture) => {
                for (layer, cells) in layers.iter_mut().zip(picture) {
                    let rows = layer[y..].iter_mut().zip(cells.to_le_bytes());
                    rows.for_each(|(row, cells)| *row |= u64::from(cells) << x);
                }
            }
            Content::States(states) => {
                for (q, state) in states.iter().enumerate() {
                    for layer in set_bits(state.bits().into()) {
                        layers[layer][y + q / 2] |= 1 << (x + q % 2);
                    }
                }
            }
            Content::Parts(children) => {
                for (q, &child) in children.iter().enumerate() {
                    let corner = (x + ((q % 2) << (level - 1)), y + ((q / 2) << (level - 1)));
                    self.paint(&self.entries[child].content, level - 1, corner, layers);
                }
            }
            Content::Node(_) => {}
        }
    }

    /// The last node as a pattern, and Golly's coordinates of that pattern's origin.
    fn root(&self) -> (Pattern, Point) {
        let Some(Entry { level: level @ 1.., content, .. }) = self.entries.last() else {
            return Default::default();
        };
        let leaf = match content {
            Content::Node(root) if *level > LEAF_LEVEL => {
                return (Pattern::from_root(root.clone(), *level), Point::new(0, 1));
            }
            Content::Node(leaf) => leaf.clone(),
            smaller => self.leaf(smaller, *level),
        };
        let root = Node::branch([Node::Empty, Node::Empty, Node::Empty, leaf]);
        let half = BigInt::from(1) << (level - 1);
        (Pattern::from_root(root, LEAF_LEVEL + 1), Point::new(-&half, 1 - half))
    }
}

fn parse_picture(line: &Line, text: &str) -> Result<u64, ReadError> {
    let mut cells = 0;
    let mut x = 0;
    let mut y = 0;
    for (offset, found) in text.char_indices() {
        let refuse = |kind| Err(line.error(&text[offset..], kind));
        match found {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => {
                return refuse(ReadErrorKind::Expected("at most 8 rows of 8 cells"));
            }
            '.' | '*' => (cells, x) = (cells | u64::from(found == '*') << (8 * y + x), x + 1),
            _ => return refuse(ReadErrorKind::Character { found, expected: "`.`, `*` or `$`" }),
        }
    }
    Ok(cells)
}

pub fn read(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let empty = Entry { level: 0, content: Content::Node(Node::Empty), used: true };
    let mut tree =
        Tree { entries: vec![empty], file_rule: FileRule::default(), highest: State::BLACK };
    let mut notes = Notes::default();
    let mut generation = BigUint::ZERO;
    let mut rule_text = String::new();
    let mut budget = control.budget();
    source.skip_blanks()?;
    source.line()?;
    while let Some(line) = source.line()? {
        let Some(first) = line.text.trim_start().chars().next() else { continue };
        if first != '#' {
            let (level, content) = tree.parse(&line)?;
            let node_bytes = if let Content::Node(node) = &content { node.bytes() } else { 0 };
            budget.spend(size_of::<Entry>() + node_bytes)?;
            tree.entries.push(Entry { level, content, used: false });
            continue;
        }
        if let Some(text) = line.text.strip_prefix(RULE_FILE_TAG) {
            budget.spend(2 * line.text.len())?;
            rule_text.extend([text, "\n"]);
            continue;
        }
        let (tag, value) = tagged(&line.text);
        let located = |kind: ReadErrorKind| line.error(value.trim(), kind);
        match tag {
            "R" => tree.file_rule.restate(value, &line)?,
            "G" => generation = golly::generation(value).map_err(located)?,
            "FRAMES" => return Err(located(ReadErrorKind::Foreign("a Golly timeline"))),
            _ => notes.add_tagged(&line)?,
        }
    }
    let unused = tree.entries.iter().rev().skip(1).filter(|entry| !entry.used).count();
    let (pattern, origin) = tree.root();
    drop(tree.entries);
    if matches!(&tree.file_rule.rule, RuleOrName::File(_)) && !rule_text.is_empty() {
        let file = rule_file::read(rule_text.as_bytes(), control)?;
        tree.file_rule.rule = RuleOrName::Rule(Rule::File(file));
    }
    // Golly has no macrocell files of Larger than Life.
    tree.file_rule.keep_given_space();
    let mut loaded = tree.file_rule.load(&pattern, &origin, notes, control)?;
    loaded.world.generation = generation;
    loaded.warnings.extend((unused > 0).then_some(Warning::UnusedNodes(unused)));
    Ok(loaded)
}
