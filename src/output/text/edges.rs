//! The frame round a board, with arrows that show which edges join and which way round.

use crate::model::geometry::{Axis, Rect};
use crate::model::topology::{Band, Space, Twist};
use crate::output::Scene;

#[derive(Clone, Copy, Default, PartialEq)]
enum Edge {
    #[default]
    Plain,
    /// The space goes on for ever.
    Endless,
    /// The edge joins another. The arrows on the two edges match when they are glued together.
    Joined { is_backwards: bool },
}

#[derive(Default)]
pub struct Edges {
    /// The top, the bottom, the left and the right.
    edges: [Edge; 4],
    /// A description of the joins in words.
    pub caption: Option<String>,
}

impl Edges {
    /// The edges of the `shown` area. Only those at the board's real edge get arrows.
    pub fn of(scene: &Scene<'_>, shown: &Rect) -> Self {
        const ON: Edge = Edge::Joined { is_backwards: false };
        const BACK: Edge = Edge::Joined { is_backwards: true };
        let space = scene.world.space;
        let mut edges = match (space, space.twist()) {
            (Space::Band(Band { across, wraps, .. }), _) => {
                let side = if wraps { ON } else { Edge::Plain };
                match across {
                    Axis::X => [Edge::Endless, Edge::Endless, side, side],
                    Axis::Y => [side, side, Edge::Endless, Edge::Endless],
                }
            }
            (_, Some(Twist::Shifted(..) | Twist::Sphere)) => [ON; 4],
            (_, Some(Twist::Klein { along: Axis::X, .. })) => [ON, BACK, ON, ON],
            (_, Some(Twist::Klein { along: Axis::Y, .. })) => [ON, ON, ON, BACK],
            (_, Some(Twist::Cross)) => [ON, BACK, ON, BACK],
            // In a pipe, a plain torus gets no arrows, because scripts rely on that output.
            (_, None) if space.topology().has_seams() && scene.screen.is_some() => [ON; 4],
            (_, None) => return Self::default(),
        };
        let all = space.spanned(shown.clone());
        let [last, last_shown] = [all.last(), shown.last()];
        let is_shown = [
            shown.corner.y <= all.corner.y,
            last_shown.y >= last.y,
            shown.corner.x <= all.corner.x,
            last_shown.x >= last.x,
        ];
        edges
            .iter_mut()
            .zip(is_shown)
            .filter(|(_, is_shown)| !is_shown)
            .for_each(|(edge, _)| *edge = Edge::Plain);
        Self { edges, caption: caption(space) }
    }

    /// The top and bottom of the frame, each `length` characters long.
    pub fn along(&self, length: usize) -> [String; 2] {
        let line = |edge| {
            String::from_iter((0..length).map(|at| mark(edge, at, length, ['-', '.', '>', '<'])))
        };
        [self.edges[0], self.edges[1]].map(line)
    }

    /// The left and right frame characters for `row`, out of `rows`.
    pub fn beside(&self, row: usize, rows: usize) -> [char; 2] {
        [self.edges[2], self.edges[3]].map(|edge| mark(edge, row, rows, ['|', ':', 'v', '^']))
    }
}

fn mark(edge: Edge, at: usize, length: usize, [line, dots, on, back]: [char; 4]) -> char {
    /// The arrows that are drawn on each side of the middle one.
    const SPREAD: usize = 1;
    match edge {
        Edge::Endless => dots,
        Edge::Joined { is_backwards } if at.abs_diff(length / 2) <= SPREAD => {
            if is_backwards {
                back
            } else {
                on
            }
        }
        Edge::Plain | Edge::Joined { .. } => line,
    }
}

fn caption(space: Space) -> Option<String> {
    let join = |how: [&str; 2]| format!("top joins bottom{}; left joins right{}", how[0], how[1]);
    let on = |along, how: &str| match along {
        Axis::X => join([how, ""]),
        Axis::Y => join(["", how]),
    };
    Some(match (space, space.twist()) {
        (Space::Band(Band { across: Axis::X, wraps: true, .. }), _) => {
            "left joins right; no top or bottom".into()
        }
        (Space::Band(Band { across: Axis::Y, wraps: true, .. }), _) => {
            "top joins bottom; no left or right".into()
        }
        (_, None) => return None,
        (_, Some(Twist::Shifted(along, by))) => on(along, &format!(", shifted by {by}")),
        (_, Some(Twist::Klein { along, is_shifted: false })) => on(along, ", reversed"),
        (_, Some(Twist::Klein { along, is_shifted: true })) => {
            on(along, ", reversed and shifted by 1")
        }
        (_, Some(Twist::Cross)) => join([", reversed"; 2]),
        (_, Some(Twist::Sphere)) => "top joins left; bottom joins right".into(),
    })
}
