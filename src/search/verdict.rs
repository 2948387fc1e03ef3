//! The result of a search, and its text form in a transcript.

use crate::base::control::Control;
use crate::model::cell::Colour;
use crate::model::geometry::Point;
use crate::model::pattern::Pattern;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Found(Pattern),
    /// Nothing was found. An orphan is a pattern that has no parent, whatever cells surround it.
    None {
        is_orphan: bool,
    },
}

impl Verdict {
    /// `none`, `orphan`, or `found X Y` and a row of `*`, `O` and `.` for each row of cells.
    pub fn to_text(&self) -> String {
        let pattern = match self {
            Self::None { is_orphan: true } => return "orphan\n".into(),
            Self::None { is_orphan: false } => return "none\n".into(),
            Self::Found(pattern) => pattern,
        };
        let bounds = pattern.bounds().unwrap_or_default();
        let Point { x: left, y: top } = &bounds.corner;
        let (width, height) = Point::new(bounds.width, bounds.height).small().unwrap_or_default();
        let mut text = format!("found {left} {top}\n");
        for y in 0..height {
            text.extend((0..width).map(|x| match pattern.cell(&Point::new(left + x, top + y)) {
                Some(Colour::Black) => '*',
                Some(Colour::White) => 'O',
                None => '.',
            }));
            text.push('\n');
        }
        text
    }

    pub fn from_text(text: &str, control: &Control) -> Option<Self> {
        /// Enough for two coordinates of the largest size.
        const LONGEST_HEADING: usize = 4096;
        let (heading, rows) =
            text.split_once('\n').filter(|(first, _)| first.len() <= LONGEST_HEADING)?;
        let corner = match Vec::from_iter(heading.split(' '))[..] {
            ["orphan"] => return Some(Self::None { is_orphan: true }),
            ["none"] => return Some(Self::None { is_orphan: false }),
            ["found", x, y] => Point { x: x.parse().ok()?, y: y.parse().ok()? },
            _ => return None,
        };
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(rows.lines()) {
            for (x, symbol) in (0..).zip(row.chars()) {
                match symbol {
                    '*' => cells.push(((x, y), Colour::Black)),
                    'O' => cells.push(((x, y), Colour::White)),
                    '.' => {}
                    _ => return None,
                }
            }
        }
        Pattern::from_cells(cells, control).ok()?.shifted(&corner, control).ok().map(Self::Found)
    }
}
