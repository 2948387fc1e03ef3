//! Draws a window on a world in one of the four styles.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::edges::Edges;
use super::game::latest_squares;
use super::glyph::{Glyph, braille, half_blocks, highlighted, letter, solid, stone};
use super::rulers::Rulers;
use super::states::Tints;
use super::{Ground, Role, Text};
use crate::model::cell::{Palette, State};
use crate::model::geometry::{Point, Rect};
use crate::model::pattern::{Pattern, Samples};
use crate::model::view::{Style, Window, dots};
use crate::output::Scene;

/// The width and height, in dots, of the largest board in a pipe or a transcript.
const PIPE_DOTS: usize = 120;
/// The longest label of a row there: enough for coordinates up to 2^128.
const PIPE_LABEL: usize = 40;
/// On a screen, a row's label may take a fifth of the width.
const LABELS_ACROSS: usize = 5;
/// The lines that a board leaves free: the status line, the prompt, and the line Enter moves to.
pub const LINES_AROUND: usize = 3;

/// A window, and where on the screen its dots go.
pub struct Layout {
    pub window: Window,
    rulers: Option<Rulers>,
    /// Whether half blocks or braille get a frame. Without one, the cells at an edge would merge
    /// with a terminal of their colour.
    is_boxed: bool,
    /// Says which part is drawn and at what scale. `None` if all is drawn at 1:1.
    pub caption: Option<String>,
    /// Whether a line is kept free to explain the third colour of braille.
    may_mix: bool,
    edges: Edges,
}

/// What the rulers, the frame and the caption take of the screen.
#[derive(Default)]
struct Margins {
    columns: usize,
    lines: usize,
}

fn scale(zoom: u32, style: Style) -> String {
    let side = || BigUint::from(1u8) << zoom;
    let unit = if style.dots_per_glyph() == [1, 1] { "character" } else { "dot" };
    // Explain the scale while it has up to three digits. From seven digits, write a power of two.
    match zoom {
        1..10 => format!("scale 1:{0} (a {unit} is {0}x{0} cells)", side()),
        0 | 10..20 => format!("scale 1:{}", side()),
        20.. => format!("scale 1:2^{zoom}"),
    }
}

impl Layout {
    /// The scene's own window, with room for `more_lines` of text besides the usual.
    pub fn new(scene: &Scene<'_>, more_lines: usize) -> Self {
        Self::fitting(scene, LINES_AROUND + more_lines, |room| window(scene, room))
    }

    /// Lays out the window that `choose` picks for the available dots, leaving `spare` lines.
    pub fn fitting(scene: &Scene<'_>, spare: usize, choose: impl Fn([usize; 2]) -> Window) -> Self {
        let Some([columns, rows]) = scene.screen else {
            return Self::of(scene, choose([PIPE_DOTS; 2]), PIPE_LABEL);
        };
        // The counts of states take a line.
        let spare = spare + usize::from(scene.world.rule.has_states());
        // The rulers and the window depend on each other, so repeat until the margins stop growing.
        let mut taken = Margins::default();
        loop {
            let free_columns = columns.saturating_sub(taken.columns);
            let free_lines = rows.saturating_sub(taken.lines + spare);
            let window = choose(scene.style.dots_in(free_columns, free_lines));
            let layout = Self::of(scene, window, columns / LABELS_ACROSS);
            let needed = layout.margins(columns);
            if needed.columns <= taken.columns && needed.lines <= taken.lines {
                return layout;
            }
            taken.columns = taken.columns.max(needed.columns);
            taken.lines = taken.lines.max(needed.lines);
        }
    }

    fn captions(&self) -> impl Iterator<Item = &String> {
        self.caption.iter().chain(&self.edges.caption)
    }

    fn margins(&self, screen_columns: usize) -> Margins {
        let [left, top] = self.origin();
        // The frame takes a space and a bar on the right, and a line below.
        let frame = usize::from(self.rulers.is_some() || self.is_boxed);
        let caption: usize =
            self.captions().map(|line| line.len().div_ceil(screen_columns.max(1))).sum();
        Margins {
            columns: left + 2 * frame,
            lines: top + frame + caption + usize::from(self.may_mix),
        }
    }

    fn of(scene: &Scene<'_>, window: Window, longest_label: usize) -> Self {
        let shown = window.cells();
        let extent = scene.board().or_else(|| scene.world.extent());
        let is_whole = extent.as_ref().is_none_or(|extent| shown.encloses(extent));
        let rulers = (scene.style == Style::Grid)
            .then(|| Rulers::new(&window, longest_label, scene.screen.is_some()));
        let has_offsets = rulers.as_ref().is_some_and(Rulers::has_offsets);
        let scale = scale(window.zoom, scene.style);
        let caption = match scene.board() {
            _ if !is_whole => Some(format!("showing part: {shown}, {scale}")),
            _ if window.zoom == 0 && !has_offsets => None,
            Some(board) => Some(format!("showing {board}, {scale}")),
            None => Some(format!("showing {shown}, {scale}")),
        };
        let is_boxed =
            matches!(scene.style, Style::Blocks | Style::Braille) && scene.screen.is_some();
        let may_mix =
            scene.style == Style::Braille && scene.colour && scene.world.has_both_colours();
        let edges = Edges::of(scene, &shown);
        Self { window, rulers, is_boxed, caption, may_mix, edges }
    }

    /// The column and line at which the first glyph's place starts.
    pub fn origin(&self) -> [usize; 2] {
        let bare = [usize::from(self.is_boxed); 2];
        self.rulers.as_ref().map_or(bare, |rulers| [rulers.gutter + 2, rulers.columns.len() + 1])
    }

    pub fn sample(&self, pattern: &Pattern) -> Samples {
        let Window { corner, width, height, zoom } = &self.window;
        pattern.sample(corner, *width, *height, *zoom)
    }

    /// Returns a test of whether the dot at a column and row overlaps `area`.
    pub fn covering(&self, area: &Rect) -> impl Fn(usize, usize) -> bool + use<> {
        let area = dots(area, self.window.zoom);
        let first = &area.corner - &self.window.corner;
        let last = &area.last() - &self.window.corner;
        let near =
            |n: num_bigint::BigInt| n.clamp((-1).into(), u32::MAX.into()).to_i64().unwrap_or(0);
        let columns = near(first.x)..=near(last.x);
        let rows = near(first.y)..=near(last.y);
        move |x, y| columns.contains(&(x as i64)) && rows.contains(&(y as i64))
    }

    /// Draws the world. `mark` may replace the glyph at any column and row.
    fn draw(&self, scene: &Scene<'_>, mark: &dyn Fn(usize, usize, Glyph) -> Glyph) -> Text {
        let glyph_at = self.glyphs(scene);
        let [across, down] = scene.style.dots_per_glyph();
        let width = self.window.width.div_ceil(across);
        let height = self.window.height.div_ceil(down);
        let tints = Tints::of_rule(&scene.world.rule);
        let empty = tints.map_or(Role::cell(None), |tints| tints.solid(State::DEAD, ' ', false).1);
        let mut text = Text::default();
        for y in 0..height {
            let [left, right] = self.edges.beside(y, height);
            match &self.rulers {
                Some(rulers) => text.line(
                    Role::Faint,
                    format_args!("{:>1$} {left}", rulers.rows[y], rulers.gutter),
                ),
                None => text.line(Role::Faint, if self.is_boxed { "│" } else { "" }),
            };
            let mut background = empty;
            for x in 0..width {
                let glyph = glyph_at(x, y);
                if !matches!(
                    glyph.1,
                    Role::Solid(_) | Role::Latest(_) | Role::Tinted(_) | Role::Ink(..)
                ) {
                    background = glyph.1;
                }
                let (character, role) = mark(x, y, glyph);
                // In a grid each glyph has a space before it, where a cursor without colour shows.
                match (&self.rulers, role) {
                    (None, _) => &mut text,
                    (Some(_), Role::Cursor(_)) if !scene.colour => text.put(role, '>'),
                    (Some(_), Role::Latest(_)) => text.add(role, '+'),
                    (Some(_), Role::Counted(cell)) if !scene.colour => {
                        text.add(role, letter(cell, ' ').0)
                    }
                    (Some(_), _) => text.put(role, ' '),
                };
                text.put(role, character);
            }
            if self.rulers.is_some() {
                text.add(background, ' ').add(Role::Faint, right);
            } else if self.is_boxed {
                text.add(Role::Faint, '│');
            }
        }
        self.framed(text, width)
    }

    /// Gives the world's glyph at a column and row of glyphs.
    fn glyphs(&self, scene: &Scene<'_>) -> impl Fn(usize, usize) -> Glyph {
        let samples = self.sample(&scene.world.pattern);
        let in_field = scene.board_around(&self.window.cells()).map(|board| self.covering(&board));
        let in_opening = scene.drawn_game().map(|game| self.covering(&game.opening_field()));
        let game = scene.drawn_game().filter(|_| scene.screen.is_some() && self.window.zoom == 0);
        let latest = game.map_or(&[][..], |game| latest_squares(game, scene.world));
        let at_latest: Vec<_> = latest
            .iter()
            .map(|&(x, y)| self.covering(&Rect::new(Point::new(x, y), 1, 1)))
            .collect();
        let [across, down] = scene.style.dots_per_glyph();
        let is_reduced = scene.screen.is_some() && self.window.zoom > 0;
        let tints = Tints::of_rule(&scene.world.rule);
        let ground = Ground::for_dots(scene.world.has_white());
        move |x, y| {
            let state = |dx, dy| samples.get(x * across + dx, y * down + dy);
            let dot = |dx, dy| state(dx, dy).cell();
            let mut places =
                (0..across * down).map(|n| (x * across + n % across, y * down + n / across));
            let is_outside =
                in_field.as_ref().is_some_and(|inside| !places.any(|(x, y)| inside(x, y)));
            if is_outside && dot(0, 0).is_none() {
                return (' ', Role::Plain);
            }
            if let Some(tints) = &tints {
                return match scene.style {
                    Style::Grid => tints.solid(state(0, 0), '.', is_reduced),
                    Style::Classic => tints.solid(state(0, 0), ' ', is_reduced),
                    Style::Blocks => tints.half_blocks(state(0, 0), state(0, 1), scene.colour),
                    Style::Braille => tints.braille(state),
                };
            }
            match scene.style {
                Style::Grid
                    if dot(0, 0).is_none()
                        && in_opening.as_ref().is_some_and(|inside| !inside(x, y)) =>
                {
                    (',', Role::Outskirts)
                }
                Style::Grid => match (dot(0, 0), at_latest.iter().any(|is_at| is_at(x, y))) {
                    (Some(colour), is_latest) if scene.has_stones && !is_reduced => {
                        let ground = if is_latest { Ground::Latest } else { Ground::Board };
                        stone(colour, ground, scene.has_unicode)
                    }
                    (cell, true) => highlighted(cell),
                    (cell, false) => solid(cell, '.', is_reduced),
                },
                Style::Classic => solid(dot(0, 0), ' ', is_reduced),
                Style::Blocks => half_blocks(dot(0, 0), dot(0, 1), scene.colour),
                Style::Braille => braille(|x, y| dot(x, y).map(Palette::Only), ground),
            }
        }
    }

    fn framed(&self, rows: Text, width: usize) -> Text {
        if self.is_boxed {
            let edge = "─".repeat(width);
            let mut text = Text::of(Role::Faint, format_args!("┌{edge}┐"));
            text.append(rows).line(Role::Faint, format_args!("└{edge}┘"));
            return text;
        }
        let Some(Rulers { columns, ticks, gutter, .. }) = &self.rulers else { return rows };
        let [mut top, bottom] = self.edges.along(2 * width + 1);
        for at in ticks.iter().map(|column| 2 * column + 1) {
            if top.get(at..=at) == Some("-") {
                top.replace_range(at..=at, "+");
            }
        }
        let [top, bottom] = [top, bottom].map(|edge| format!("{:gutter$} +{edge}+", ""));
        let mut text = Text::default();
        for line in columns {
            text.line(Role::Faint, format_args!("{:gutter$}  {line}", ""));
        }
        text.line(Role::Faint, top).append(rows).line(Role::Faint, bottom);
        text
    }

    /// [`Self::draw`] with the caption below.
    pub fn captioned(
        &self,
        scene: &Scene<'_>,
        mark: &dyn Fn(usize, usize, Glyph) -> Glyph,
    ) -> Text {
        let mut text = self.draw(scene, mark);
        if self.may_mix {
            const LEGEND: &str = "orange dots are black and white cells that share a character";
            let is_mixed = text.has(Role::Ink(Palette::Both, Ground::Board));
            text.line(Role::Faint, if is_mixed { LEGEND } else { "" });
        }
        for caption in self.captions() {
            text.line(Role::Faint, caption);
        }
        text
    }
}

/// The window to draw. A game's board stays at scale 1:1, so that players can aim their moves.
pub fn window(scene: &Scene<'_>, room: [usize; 2]) -> Window {
    let Some(game) = scene.drawn_game().filter(|_| scene.view.is_fitted()) else {
        return scene.view.window(scene.world, room);
    };
    let subject = scene.world.extent().unwrap_or_else(|| game.opening_field());
    Window::around(&subject, &game.limit().union(&subject), 0, room)
}
