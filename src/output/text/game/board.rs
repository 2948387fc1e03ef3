//! A game on a terminal: the board, which keeps its place and size, and a panel at its side.

use super::latest_squares;
use crate::game::{Game, Span, Square};
use crate::model::view::Style;
use crate::output::Scene;
use crate::output::text::glyph::{Glyph, highlighted, letter, solid, stone};
use crate::output::text::rulers::numbered;
use crate::output::text::{Ground, Role, Text};

/// A narrower panel has too many lines, and a wider one is tiring to read.
const NARROWEST_PANEL: usize = 30;
const WIDEST_PANEL: usize = 50;
/// The columns between the board and the panel.
const GAP: usize = 2;
/// The panel's height during the opening, when it is tallest.
const PANEL_LINES: usize = 21;
/// The most lines that a square takes.
const LARGEST: usize = 4;

/// Where the squares of a game's board go on the screen.
pub struct GameBoard {
    span: Span,
    /// A square's height in lines. It is twice as many columns wide, so that it looks square.
    size: usize,
    /// The columns and lines that the board and the panel may take.
    room: [usize; 2],
}

impl GameBoard {
    /// The board at its normal size, if it fits with `spare` lines left.
    pub fn new(scene: &Scene<'_>, spare: usize) -> Option<Self> {
        Self::of_size(scene, spare, 1)
    }

    /// The largest board that fits with `spare` lines left.
    pub fn largest(scene: &Scene<'_>, spare: usize) -> Option<Self> {
        (1..=LARGEST).rev().find_map(|size| Self::of_size(scene, spare, size))
    }

    fn of_size(scene: &Scene<'_>, spare: usize, size: usize) -> Option<Self> {
        let is_usual = scene.style == Style::Grid && scene.view.is_fitted();
        let game = scene.drawn_game().filter(|_| is_usual)?;
        let [columns, rows] = scene.screen?;
        let room = [columns, rows.checked_sub(spare)?];
        let board = Self { span: game.settings.limit_span(), size, room };
        let [width, height] = board.extent();
        (width < room[0] && height <= room[1]).then_some(board)
    }

    fn gutter(&self) -> usize {
        self.span.first.to_string().len().max(self.span.last.to_string().len())
    }

    /// The column and line at which the first square starts.
    fn origin(&self) -> [usize; 2] {
        [self.gutter() + 2, 2]
    }

    /// The columns and lines of the board with its rulers and frame.
    fn extent(&self) -> [usize; 2] {
        let [left, top] = self.origin();
        let lines = self.span.length() * self.size;
        [left + 2 * lines + 2, top + lines + 1]
    }

    pub fn has_panel(&self) -> bool {
        self.extent()[0] + GAP + NARROWEST_PANEL < self.room[0]
    }

    pub fn square_at(&self, [column, line]: [usize; 2]) -> Option<Square> {
        let [left, top] = self.origin();
        let x = column.checked_sub(left)? / (2 * self.size);
        let y = line.checked_sub(top)? / self.size;
        Some((self.span.first + x as i64, self.span.first + y as i64))
            .filter(|&square| self.span.contains(square))
    }

    /// Draws the board, and `panel` if it fits. `mark` may replace the glyph of any square.
    pub fn draw(
        &self,
        scene: &Scene<'_>,
        panel: &Text,
        mark: &dyn Fn(Square, Glyph) -> Glyph,
    ) -> Text {
        let mut text = Text::default();
        let Some(game) = scene.drawn_game() else { return text };
        let Span { first, last } = self.span;
        let (ruler, ticks) = numbered(first..=last, 2 * self.size);
        text.line(Role::Faint, format_args!("{:1$}{ruler}", "", self.origin()[0]));
        self.add_edge(&mut text, scene, first - 1, &ticks);
        for y in first..=last {
            for line in 0..self.size {
                let is_middle = line == (self.size - 1) / 2;
                let label = if is_middle { y.to_string() } else { String::new() };
                text.line(Role::Faint, format_args!("{label:>0$} ", self.gutter()));
                add_frame(&mut text, scene, (first - 1, y), '|');
                for x in first..=last {
                    let glyph = mark((x, y), glyph(scene, game, (x, y)));
                    self.add_square(&mut text, glyph, line, scene);
                }
                text.add(ground(game, (last, y)).1, ' ');
                add_frame(&mut text, scene, (last + 1, y), '|');
            }
        }
        self.add_edge(&mut text, scene, last + 1, &ticks);
        if self.has_panel() {
            self.add_panel(&mut text, panel);
        }
        text
    }

    /// Adds one of the lines of a square.
    fn add_square(&self, text: &mut Text, (glyph, role): Glyph, line: usize, scene: &Scene<'_>) {
        let is_stone = matches!(role, Role::Ink(..) | Role::Cursor(Some(_)));
        if is_stone && self.size > 1 && scene.has_stones && scene.has_unicode {
            text.add(role, disc(2 * self.size - 1, line));
            return;
        }
        let before = match role {
            Role::Cursor(_) if !scene.colour => '>',
            Role::Latest(_) => '+',
            _ => ' ',
        };
        let is_middle = line == (self.size - 1) / 2;
        let middle = if is_middle { format!("{before}{glyph}") } else { String::new() };
        text.add(role, format_args!("{middle:^0$}", 2 * self.size));
    }

    /// The frame above or below, where `y` is the row just beyond the limit.
    fn add_edge(&self, text: &mut Text, scene: &Scene<'_>, y: i64, ticks: &[usize]) {
        text.line(Role::Faint, format_args!("{:1$} +", "", self.gutter()));
        for (index, x) in (self.span.first..=self.span.last).enumerate() {
            text.add(Role::Faint, "-".repeat(self.size));
            add_frame(text, scene, (x, y), if ticks.contains(&index) { '+' } else { '-' });
            text.add(Role::Faint, "-".repeat(self.size - 1));
        }
        text.add(Role::Faint, "-+");
    }

    fn add_panel(&self, board: &mut Text, panel: &Text) {
        let column = self.extent()[0] + GAP;
        let width = (self.room[0] - column - 1).min(WIDEST_PANEL);
        let height = board.height().max(PANEL_LINES.min(self.room[1]));
        let mut panel = panel.wrapped(width);
        panel.clip([width, height]);
        board.pad(height);
        board.put_beside(panel, column);
    }
}

/// One line of a disc made of half blocks, after a space that parts it from its neighbour.
fn disc(diameter: usize, line: usize) -> String {
    let is_inside = |x: usize, y: usize| {
        let [dx, dy] = [x, y].map(|at| (2 * at + 1).abs_diff(diameter));
        dx * dx + dy * dy <= diameter * diameter
    };
    let half_block = |x| match (is_inside(x, 2 * line), is_inside(x, 2 * line + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    [' '].into_iter().chain((0..diameter).map(half_block)).collect()
}

/// Adds a character of the frame, or the live cell there if one has crossed the limit.
fn add_frame(text: &mut Text, scene: &Scene<'_>, square: Square, frame: char) {
    let (character, role) = match scene.world.pattern.cell_at(square) {
        None => (frame, Role::Faint),
        cell => highlighted(cell),
    };
    text.add(role, character);
}

/// A square with no cell on it.
fn ground(game: &Game, square: Square) -> Glyph {
    let is_in_field = game.settings.field_span().contains(square);
    if is_in_field { letter(None, '.') } else { (',', Role::Outskirts) }
}

fn glyph(scene: &Scene<'_>, game: &Game, square: Square) -> Glyph {
    let Some(colour) = scene.world.pattern.cell_at(square) else { return ground(game, square) };
    let is_latest = latest_squares(game, scene.world).contains(&square);
    let is_in_field = game.settings.field_span().contains(square);
    match (scene.has_stones, is_latest) {
        (true, true) => stone(colour, Ground::Latest, scene.has_unicode),
        (true, false) if is_in_field => stone(colour, Ground::Board, scene.has_unicode),
        (true, false) => stone(colour, Ground::Outskirts, scene.has_unicode),
        (false, true) => highlighted(Some(colour)),
        (false, false) => solid(Some(colour), ' ', false),
    }
}
