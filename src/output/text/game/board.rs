//! A game on a terminal: the board, which keeps its place and size, and a panel at its side.

use super::latest_squares;
use crate::game::{Game, Span, Square};
use crate::model::cell::{Cell, Colour, Palette};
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
/// The fewest columns in which the usual board has a panel.
pub const WIDE_SCREEN: usize = 73;
/// The most lines that a square takes.
const LARGEST: usize = 4;

/// Where the squares of a game's board go on the screen.
pub struct GameBoard {
    limit: Span,
    /// The columns and the rows that are shown.
    xs: Span,
    ys: Span,
    /// A square's height in lines. It is twice as many columns wide, so that it looks square.
    size: usize,
    /// The columns and lines that the board and the panel may take.
    room: [usize; 2],
}

impl GameBoard {
    /// The board at its normal size, if it fits with `spare` lines left.
    pub fn new(scene: &Scene<'_>, spare: usize) -> Option<Self> {
        Self::usual(scene, spare, 1)
    }

    /// The largest board that fits with `spare` lines left.
    pub fn largest(scene: &Scene<'_>, spare: usize) -> Option<Self> {
        (1..=LARGEST).rev().find_map(|size| Self::usual(scene, spare, size))
    }

    fn usual(scene: &Scene<'_>, spare: usize, size: usize) -> Option<Self> {
        let is_usual = scene.style == Style::Grid && scene.view.is_fitted();
        let game = scene.drawn_game().filter(|_| is_usual)?;
        let [columns, rows] = scene.screen?;
        Some(Self::whole(game, [columns, rows.checked_sub(spare)?], size)).filter(Self::fits)
    }

    fn whole(game: &Game, room: [usize; 2], size: usize) -> Self {
        let limit = game.settings.limit_span();
        Self { limit, xs: limit, ys: limit, size, room }
    }

    fn fits(&self) -> bool {
        let [width, height] = self.extent();
        width < self.room[0] && height <= self.room[1]
    }

    /// The largest board that fits in `room` beside a panel, if the room is wide enough for one. A
    /// board that does not fit whole stays where it was `before`, or scrolls to show `cursor`.
    pub fn to_play_on(
        game: &Game,
        room: [usize; 2],
        cursor: Square,
        before: Option<&Self>,
    ) -> Self {
        let is_wide = room[0] >= WIDE_SCREEN;
        let whole = (1..=LARGEST).rev().map(|size| Self::whole(game, room, size));
        if let Some(board) =
            whole.into_iter().find(|board| board.fits() && (board.has_panel() || !is_wide))
        {
            return board;
        }
        let board = Self::whole(game, room, 1);
        let [left, top] = board.origin();
        let panel = if is_wide { GAP + NARROWEST_PANEL } else { 0 };
        let part = |most: usize, cursor: i64, before: Option<Span>| {
            let length = most.clamp(1, board.limit.length()) as i64;
            let first = before.map_or(cursor - length / 2, |before| {
                before.first.clamp(cursor + 1 - length, cursor)
            });
            let first = first.clamp(board.limit.first, board.limit.last + 1 - length);
            Span { first, last: first + length - 1 }
        };
        let xs =
            part(room[0].saturating_sub(left + 3 + panel) / 2, cursor.0, before.map(|it| it.xs));
        let ys = part(room[1].saturating_sub(top + 1), cursor.1, before.map(|it| it.ys));
        Self { xs, ys, ..board }
    }

    fn gutter(&self) -> usize {
        self.limit.first.to_string().len().max(self.limit.last.to_string().len())
    }

    /// The column and line at which the first square starts.
    fn origin(&self) -> [usize; 2] {
        [self.gutter() + 2, 2]
    }

    /// The columns and lines of the board with its rulers and frame.
    fn extent(&self) -> [usize; 2] {
        let [left, top] = self.origin();
        [left + 2 * self.xs.length() * self.size + 2, top + self.ys.length() * self.size + 1]
    }

    pub fn has_panel(&self) -> bool {
        self.extent()[0] + GAP + NARROWEST_PANEL < self.room[0]
    }

    pub fn square_at(&self, [column, line]: [usize; 2]) -> Option<Square> {
        let [left, top] = self.origin();
        let x = column.checked_sub(left)? / (2 * self.size);
        let y = line.checked_sub(top)? / self.size;
        let is_shown = x < self.xs.length() && y < self.ys.length();
        is_shown.then(|| (self.xs.first + x as i64, self.ys.first + y as i64))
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
        let Span { first, last } = self.xs;
        let (ruler, ticks) = numbered(first..=last, 2 * self.size);
        text.line(Role::Faint, format_args!("{:1$}{ruler}", "", self.origin()[0]));
        self.add_edge(&mut text, scene, self.ys.first - 1, &ticks);
        for y in self.ys.first..=self.ys.last {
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
        self.add_edge(&mut text, scene, self.ys.last + 1, &ticks);
        if self.has_panel() {
            self.add_panel(&mut text, panel);
        }
        text
    }

    /// Adds one of the lines of a square.
    fn add_square(&self, text: &mut Text, (glyph, role): Glyph, line: usize, scene: &Scene<'_>) {
        // Only a stone has a character that is not ASCII.
        if self.size > 1 && !glyph.is_ascii() {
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
        for (index, x) in (self.xs.first..=self.xs.last).enumerate() {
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

/// What a square shows of the change that is coming to it.
pub fn previewed(scene: &Scene<'_>, change: [Cell; 2], glyph: Glyph) -> Glyph {
    let inked = |character, colour| (character, Role::Ink(Palette::Only(colour), Ground::Board));
    match change {
        [None, None] => glyph,
        [Some(colour), None] => inked('x', colour),
        [before, Some(colour)] if before != Some(colour) && scene.colour => inked('+', colour),
        [before, Some(colour)] if before != Some(colour) => {
            inked(if colour == Colour::White { 'w' } else { 'b' }, colour)
        }
        [_, Some(colour)] => stone(colour, Ground::Board, scene.has_stones && scene.has_unicode),
    }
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
