//! Macrocell: a quadtree, one node to a line, children before parents. It is never expanded.
//!
//! The smallest nodes are 8x8 pictures in one colour, or 2x2 squares of states in more.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::error::{Limit, ReadError, ReadErrorKind, Warning, WriteError};
use super::golly::{FileRule, field_corner};
use super::io::sink::Sink;
use super::io::source::{Line, Source};
use super::notes::{Notes, tagged};
use super::{Loaded, golly, notes};
use crate::base::bits::{BLANK, Bitmap, low_bits};
use crate::base::control::{Budget, Control};
use crate::base::limits;
use crate::model::cell::Colour;
use crate::model::geometry::Point;
use crate::model::pattern::leaf::LEAF_LEVEL;
use crate::model::pattern::{Address, Node, Pattern};
use crate::model::world::World;

const PICTURE_LEVEL: u32 = 3;

/// Up to 8x8 cells, live and white: cell (x, y) is bit `8 * y + x`.
type Picture = [u64; 2];

enum Content {
    Picture(Picture),
    /// Larger than a picture but smaller than a leaf: the numbers of its children.
    Parts([usize; 4]),
    Node(Node),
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
        let mut picture = [0; 2];
        let mut children = [0; 4];
        for (q, (word, number)) in quarters.into_iter().enumerate() {
            if level == 1 {
                let cell = self.file_rule.cell(number.try_into().unwrap_or(u32::MAX));
                let cell = cell.map_err(|kind| line.error(word, kind))?;
                picture[0] |= u64::from(cell.is_some()) << (q / 2 * 8 + q % 2);
                picture[1] |= u64::from(cell == Some(Colour::White)) << (q / 2 * 8 + q % 2);
            } else if number != 0 {
                children[q] =
                    self.claim(number, level - 1).map_err(|kind| line.error(word, kind))?;
            }
        }
        Ok((level, if level == 1 { Content::Picture(picture) } else { self.join(level, children) }))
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
        match level {
            ..=PICTURE_LEVEL => {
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
        let mut layers = [BLANK; 2];
        self.paint(content, level, (0, 0), &mut layers);
        Node::leaf(&layers[0], &layers[1])
    }

    fn paint(
        &self,
        content: &Content,
        level: u32,
        (x, y): (usize, usize),
        layers: &mut [Bitmap; 2],
    ) {
        match content {
            Content::Picture(picture) => {
                for (layer, cells) in layers.iter_mut().zip(picture) {
                    let rows = layer[y..].iter_mut().zip(cells.to_le_bytes());
                    rows.for_each(|(row, cells)| *row |= u64::from(cells) << x);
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
    let mut tree = Tree { entries: vec![empty], file_rule: FileRule::default() };
    let mut notes = Notes::default();
    let mut generation = BigUint::ZERO;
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
        let (tag, value) = tagged(&line.text);
        let located = |kind: ReadErrorKind| line.error(value.trim(), kind);
        match tag {
            "R" => tree.file_rule.restate(value).map_err(located)?,
            "G" => generation = golly::generation(value).map_err(located)?,
            "FRAMES" => return Err(located(ReadErrorKind::Foreign("a Golly timeline"))),
            _ => notes.add_tagged(&line)?,
        }
    }
    let unused = tree.entries.iter().rev().skip(1).filter(|entry| !entry.used).count();
    let (pattern, origin) = tree.root();
    drop(tree.entries);
    let mut loaded = tree.file_rule.load(&pattern, &origin, notes, control)?;
    loaded.world.generation = generation;
    loaded.warnings.extend((unused > 0).then_some(Warning::UnusedNodes(unused)));
    Ok(loaded)
}

pub fn write(world: &World, sink: &mut Sink<'_>, control: &Control) -> Result<(), WriteError> {
    sink.line("[M2] (lifesh)")?;
    sink.line(format_args!("#R {}", golly::rule_string(world)))?;
    if !world.generation.is_zero() {
        sink.line(format_args!("#G {}", world.generation))?;
    }
    notes::write(&world.about, ["#N ", "#O ", "#C "], sink)?;
    let pattern =
        world.pattern.shifted(&(&field_corner(world.space) - &Point::new(0, 1)), control)?;
    if pattern.level() > limits::TREE_LEVEL {
        return Err(WriteError::TooWide(super::Format::Macrocell));
    }
    let two_colours = golly::has_white(world);
    let budget = control.budget();
    let mut encoder =
        Encoder { sink, two_colours, budget, numbers: HashMap::new(), nodes: HashMap::new() };
    encoder.node(&pattern.root_at(pattern.level()), pattern.level()).map(drop)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Written {
    Picture(u64),
    /// A level, and four children or states.
    Square(u32, [u32; 4]),
}

struct Encoder<'a, 'b> {
    sink: &'a mut Sink<'b>,
    two_colours: bool,
    budget: Budget<'a>,
    numbers: HashMap<Written, u32>,
    nodes: HashMap<Address, u32>,
}

impl Encoder<'_, '_> {
    fn node(&mut self, node: &Node, level: u32) -> Result<u32, WriteError> {
        if let Some(&number) = self.nodes.get(&node.address()) {
            return Ok(number);
        }
        let number = match node {
            Node::Empty => 0,
            Node::Leaf(leaf) => self.part([&leaf.live, leaf.white()], level, 0, 0)?,
            Node::Branch(branch) => {
                self.square(level, |this, q| this.node(&branch.children[q], level - 1))?
            }
        };
        self.nodes.insert(node.address(), number);
        Ok(number)
    }

    /// The square of a leaf with its top-left at (x, y). At level 0 that is a state.
    fn part(
        &mut self,
        layers: [&Bitmap; 2],
        level: u32,
        x: usize,
        y: usize,
    ) -> Result<u32, WriteError> {
        let side = 1 << level;
        let rows = layers[0][y..y + side].iter().map(|row| row >> x & low_bits(side));
        if rows.clone().all(|row| row == 0) {
            Ok(0)
        } else if level == 0 {
            Ok(1 + (layers[1][y] >> x & 1) as u32)
        } else if level == PICTURE_LEVEL && !self.two_colours {
            self.number(Written::Picture(rows.rev().fold(0, |cells, row| cells << 8 | row)))
        } else {
            self.square(level, |this, q| {
                this.part(layers, level - 1, x + q % 2 * side / 2, y + q / 2 * side / 2)
            })
        }
    }

    fn square(
        &mut self,
        level: u32,
        mut child: impl FnMut(&mut Self, usize) -> Result<u32, WriteError>,
    ) -> Result<u32, WriteError> {
        let children = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.number(Written::Square(level, children))
    }

    /// The number of a node, which is written now if it is new.
    fn number(&mut self, node: Written) -> Result<u32, WriteError> {
        let new = self.numbers.len() as u32 + 1;
        let number = *self.numbers.entry(node).or_insert(new);
        if number == new {
            self.budget.spend(2 * size_of::<(Written, u32)>())?;
            match node {
                Written::Square(level, [a, b, c, d]) => {
                    self.sink.line(format_args!("{level} {a} {b} {c} {d}"))?
                }
                Written::Picture(cells) => self.sink.line(draw_picture(cells))?,
            }
        }
        Ok(number)
    }
}

fn draw_picture(mut cells: u64) -> String {
    let mut text = String::with_capacity(72);
    while cells != 0 {
        let row = cells as u8;
        text.extend(
            (0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }),
        );
        text.push('$');
        cells >>= 8;
    }
    text
}
