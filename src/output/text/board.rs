//! Draws a window on a world in one of the four styles.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::rulers::Rulers;
use super::{Role, Text};
use crate::analysis::Difference;
use crate::base::words::brief;
use crate::game::Game;
use crate::model::cell::{Cell, Colour};
use crate::model::geometry::Rect;
use crate::model::pattern::{Pattern, Samples};
use crate::model::topology::Space;
use crate::model::view::{Style, View, Window, dots};
use crate::model::world::World;
use crate::output::Scene;

/// The most dots each way that go down a pipe or into a transcript.
const PIPE_DOTS: usize = 120;
/// The lines that a board leaves free: the status line, the prompt, and the line Enter moves to.
const LINES_AROUND: usize = 3;

pub type Glyph = (char, Role);

/// A window, and where on the screen its dots go.
pub struct Layout {
    pub window: Window,
    rulers: Option<Rulers>,
    /// Says which part is drawn and at what scale, unless it is all, cell for cell.
    pub caption: Option<String>,
}

impl Layout {
    /// The scene's own window, with room for `more_lines` of text besides the usual.
    pub fn new(scene: &Scene<'_>, more_lines: usize) -> Self {
        Self::fitting(scene, LINES_AROUND + more_lines, |room| window(scene, room))
    }

    /// Lays out the window that `choose` picks for a number of dots, leaving `spare` lines.
    pub fn fitting(scene: &Scene<'_>, spare: usize, choose: impl Fn([usize; 2]) -> Window) -> Self {
        let Some([columns, rows]) = scene.screen else {
            return Self::of(scene, choose([PIPE_DOTS; 2]), 40);
        };
        // The rulers depend on the window and the window on the room that they leave.
        let mut taken = [0, 0];
        loop {
            let room = scene
                .style
                .dots_in(columns.saturating_sub(taken[0]), rows.saturating_sub(taken[1] + spare));
            let layout = Self::of(scene, choose(room), columns / 5);
            let [left, top] = layout.origin();
            let [right, bottom] = if layout.rulers.is_some() { [1, 1] } else { [0, 0] };
            let caption =
                layout.caption.as_ref().map_or(0, |caption| caption.len().div_ceil(columns.max(1)));
            let needed = [left + 2 * right, top + bottom + caption];
            if needed[0] <= taken[0] && needed[1] <= taken[1] {
                return layout;
            }
            taken = [taken[0].max(needed[0]), taken[1].max(needed[1])];
        }
    }

    fn of(scene: &Scene<'_>, window: Window, longest_label: usize) -> Self {
        let shown = window.cells();
        let extent = scene.board().or_else(|| scene.world.pattern.bounds());
        let is_whole = extent.as_ref().is_none_or(|extent| shown.encloses(extent));
        let rulers = (scene.style == Style::Grid).then(|| Rulers::new(&window, longest_label));
        let far = rulers
            .as_ref()
            .is_some_and(|r| r.rows[0].starts_with('+') || r.columns[0].contains('+'));
        let caption = (!is_whole || window.zoom > 0 || far).then(|| {
            let side = if window.zoom < 20 {
                brief(&(BigUint::from(1u8) << window.zoom))
            } else {
                format!("2^{}", window.zoom)
            };
            let unit = if scene.style.dots_per_glyph() == [1, 1] { "character" } else { "dot" };
            let scale = match window.zoom {
                1..10 => format!("scale 1:{side} ({side}x{side} to a {unit})"),
                _ => format!("scale 1:{side}"),
            };
            match scene.board().filter(|_| is_whole) {
                Some(board) => format!("showing {board}, {scale}"),
                None => format!("showing {}{shown}, {scale}", if is_whole { "" } else { "part: " }),
            }
        });
        Self { window, rulers, caption }
    }

    /// The column and line at which the first glyph's place starts.
    pub fn origin(&self) -> [usize; 2] {
        self.rulers.as_ref().map_or([0, 0], |rulers| [rulers.gutter + 2, rulers.columns.len() + 1])
    }

    pub fn sample(&self, pattern: &Pattern) -> Samples {
        let Window { corner, width, height, zoom } = &self.window;
        pattern.sample(corner, *width, *height, *zoom)
    }

    /// Tells whether a dot has any cell of `area`.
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

    /// Draws the world, with whatever `mark` puts over the glyph at a column and row of glyphs.
    fn draw(&self, scene: &Scene<'_>, mark: &dyn Fn(usize, usize, Glyph) -> Glyph) -> Text {
        let samples = self.sample(&scene.world.pattern);
        let in_field = scene.board().map(|board| self.covering(&board));
        let in_opening = scene.game.map(|_| self.covering(&Game::opening_field()));
        let [across, down] = scene.style.dots_per_glyph();
        let width = self.window.width.div_ceil(across);
        let height = self.window.height.div_ceil(down);
        let mut text = Text::default();
        for y in 0..height {
            match &self.rulers {
                Some(rulers) => {
                    text.line(Role::Faint, format_args!("{:>1$} |", rulers.rows[y], rulers.gutter))
                }
                None => text.line(Role::Plain, ""),
            };
            let mut last = Role::Plain;
            for x in 0..width {
                let dot = |dx, dy| samples.get(x * across + dx, y * down + dy);
                let mut places =
                    (0..across * down).map(|n| (x * across + n % across, y * down + n / across));
                let is_outside =
                    in_field.as_ref().is_some_and(|inside| !places.any(|(x, y)| inside(x, y)));
                let glyph = match scene.style {
                    _ if is_outside && dot(0, 0).is_none() => (' ', Role::Plain),
                    Style::Grid if in_opening.as_ref().is_some_and(|inside| !inside(x, y)) => {
                        (letter(dot(0, 0), ',').0, Role::Outskirts(dot(0, 0)))
                    }
                    Style::Grid => letter(dot(0, 0), '.'),
                    Style::Classic => letter(dot(0, 0), ' '),
                    Style::Blocks => half_blocks(dot(0, 0), dot(0, 1), scene.colour),
                    Style::Braille => braille(dot),
                };
                last = glyph.1;
                let (glyph, role) = mark(x, y, glyph);
                match (&self.rulers, role) {
                    (None, _) => text.add(role, glyph),
                    (Some(_), Role::Cursor(_)) => {
                        text.add(last, if scene.colour { ' ' } else { '>' }).add(role, glyph)
                    }
                    (Some(_), _) => text.add(role, ' ').add(role, glyph),
                };
            }
            if self.rulers.is_some() {
                text.add(last, ' ').add(Role::Faint, '|');
            }
        }
        self.framed(text, width)
    }

    fn framed(&self, rows: Text, width: usize) -> Text {
        let Some(Rulers { columns, gutter, .. }) = &self.rulers else { return rows };
        let edge = format!("{:gutter$} +{}+", "", "-".repeat(2 * width + 1));
        let mut text = Text::default();
        columns
            .iter()
            .for_each(|line| _ = text.line(Role::Faint, format_args!("{:gutter$}  {line}", "")));
        text.line(Role::Faint, &edge).append(rows).line(Role::Faint, &edge);
        text
    }

    /// [`Self::draw`] with the caption below.
    pub fn captioned(
        &self,
        scene: &Scene<'_>,
        mark: &dyn Fn(usize, usize, Glyph) -> Glyph,
    ) -> Text {
        let mut text = self.draw(scene, mark);
        self.caption.iter().for_each(|caption| _ = text.line(Role::Faint, caption));
        text
    }
}

/// What the view shows. In a game that is the board, cell for cell, since moves must be aimed.
pub fn window(scene: &Scene<'_>, room: [usize; 2]) -> Window {
    let Some(game) = scene.game.filter(|_| scene.view.is_fitted()) else {
        return scene.view.window(scene.world, room);
    };
    let subject = scene.world.extent().unwrap_or_else(Game::opening_field);
    Window::around(&subject, &game.limit().union(&subject), 0, room)
}

pub fn world(scene: &Scene<'_>, more_lines: usize) -> Text {
    const WAY_OUT: &str = "; see `help view`";
    let mut layout = Layout::new(scene, more_lines);
    let has_room = |caption: &&mut String| {
        scene.screen.is_some_and(|[columns, _]| caption.len() + WAY_OUT.len() < columns)
    };
    layout.caption.iter_mut().filter(has_room).for_each(|caption| *caption += WAY_OUT);
    layout.captioned(scene, &|_, _, glyph| glyph)
}

/// The marks for missing, extra and recoloured cells.
pub const DIFFERENCE_MARKS: [char; 3] = ['-', '+', 'x'];

pub fn difference(scene: &Scene<'_>, difference: &Difference) -> Text {
    let scene = Scene {
        world: &difference.both,
        game: None,
        view: &Default::default(),
        style: Style::Grid,
        ..*scene
    };
    let mut layout = Layout::new(&scene, 0);
    // If not everything fits, the differences matter most.
    let places = difference
        .kinds()
        .into_iter()
        .filter_map(|(_, cells)| cells.bounds())
        .reduce(|a, b| a.union(&b));
    if let Some(places) = places.filter(|_| layout.window.zoom > 0) {
        let view = View::of(places.grown(3));
        let open = World { space: Space::Open, ..scene.world.clone() };
        layout = Layout::new(&Scene { view: &view, world: &open, ..scene }, 0);
    }
    let marks = difference.kinds().map(|(_, cells)| layout.sample(cells));
    layout.captioned(&scene, &|x, y, glyph| {
        let mark = marks.iter().zip(DIFFERENCE_MARKS).find(|(cells, _)| cells.get(x, y).is_some());
        mark.map_or(glyph, |(_, mark)| (mark, Role::Mark))
    })
}

pub fn letter(cell: Cell, dead: char) -> Glyph {
    (cell.map_or(dead, |colour| if colour == Colour::White { 'O' } else { '*' }), Role::cell(cell))
}

fn half_blocks(top: Cell, bottom: Cell, colour: bool) -> Glyph {
    if !colour {
        // White takes only the left half of the character, so that it can be told from black.
        const BY_TOP_AND_BOTTOM: [[char; 3]; 3] =
            [[' ', '▄', '▖'], ['▀', '█', '▛'], ['▘', '▙', '▌']];
        let index = |cell: Cell| cell.map_or(0, |colour| 1 + colour as usize);
        return (BY_TOP_AND_BOTTOM[index(top)][index(bottom)], Role::cell(top));
    }
    match (top, bottom) {
        (None, None) => (' ', Role::cell(None)),
        (None, _) => ('▄', Role::cell(bottom)),
        _ => (if top == bottom { '█' } else { '▀' }, Role::Board { ink: top, paper: bottom }),
    }
}

fn braille(dot: impl Fn(usize, usize) -> Cell) -> Glyph {
    /// The column and row of each bit of a braille character.
    const PLACES: [(usize, usize); 8] =
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let cells = PLACES.map(|(x, y)| dot(x, y));
    let bits = cells.iter().rev().fold(0, |bits, cell| bits << 1 | u32::from(cell.is_some()));
    let whites = cells.iter().filter(|&&cell| cell == Some(Colour::White)).count() as u32;
    let ink = (bits != 0).then_some(if 2 * whites > bits.count_ones() {
        Colour::White
    } else {
        Colour::Black
    });
    // Some fonts draw the blank braille character as eight rings.
    (ink.and(char::from_u32(0x2800 + bits)).unwrap_or(' '), Role::cell(ink))
}
