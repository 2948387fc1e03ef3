//! Writes a macrocell file, with each distinct square once.

use std::sync::Arc;

use hashbrown::HashMap;
use num_traits::Zero;

use super::{PICTURE_LEVEL, RULE_FILE_TAG};
use crate::base::bits::low_bits;
use crate::base::control::{Budget, Control};
use crate::base::limits;
use crate::format::error::WriteError;
use crate::format::golly::field_corner;
use crate::format::io::sink::Sink;
use crate::format::{Format, golly, notes, rule_file};
use crate::model::geometry::Point;
use crate::model::pattern::leaf::Leaf;
use crate::model::pattern::{Address, Node};
use crate::model::rule::RuleFile;
use crate::model::world::World;

pub fn write(world: &World, sink: &mut Sink<'_>, control: &Control) -> Result<(), WriteError> {
    sink.line("[M2] (lifesh)")?;
    sink.line(format_args!("#R {}", golly::rule_string(world)))?;
    if !world.generation.is_zero() {
        sink.line(format_args!("#G {}", world.generation))?;
    }
    notes::write(&world.about, ["#N ", "#O ", "#C "], sink)?;
    let is_built_in =
        |file: &&Arc<RuleFile>| rule_file::built_in(&file.name).as_ref() == Some(file);
    for line in world
        .rule
        .file()
        .filter(|file| !is_built_in(file))
        .iter()
        .flat_map(|file| file.text.lines())
    {
        sink.line(format_args!("{RULE_FILE_TAG}{line}"))?;
    }
    let pattern =
        world.pattern.shifted(&(&field_corner(world.space) - &Point::new(0, 1)), control)?;
    if pattern.level() > limits::TREE_LEVEL {
        return Err(WriteError::TooWide(Format::Macrocell));
    }
    // Golly reads 8x8 pictures only in its two-state engines.
    let has_pictures = world.rule.two_state().is_some() && !world.has_white();
    let budget = control.budget();
    let mut encoder =
        Encoder { sink, has_pictures, budget, numbers: HashMap::new(), nodes: HashMap::new() };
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
    has_pictures: bool,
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
            Node::Leaf(leaf) => self.part(leaf, level, 0, 0)?,
            Node::Branch(branch) => {
                self.square(level, |this, q| this.node(&branch.children[q], level - 1))?
            }
        };
        self.nodes.insert(node.address(), number);
        Ok(number)
    }

    /// Writes the square at (x, y) in a leaf and returns its number. At level 0, returns a state.
    fn part(&mut self, leaf: &Leaf, level: u32, x: usize, y: usize) -> Result<u32, WriteError> {
        let side = 1 << level;
        let rows = leaf.live[y..y + side].iter().map(|row| row >> x & low_bits(side));
        if rows.clone().all(|row| row == 0) {
            Ok(0)
        } else if level == 0 {
            Ok(leaf.state(x, y).0.into())
        } else if level == PICTURE_LEVEL && self.has_pictures {
            self.number(Written::Picture(rows.rev().fold(0, |cells, row| cells << 8 | row)))
        } else {
            self.square(level, |this, q| {
                this.part(leaf, level - 1, x + q % 2 * side / 2, y + q / 2 * side / 2)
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
