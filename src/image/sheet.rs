//! Pictures for handouts: cells that can be counted, with rulers and captions, and several
//! generations side by side.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::ImageError;
use super::drawing::{
    Alignment, CHARACTER_WIDTH, Drawing, Ink, ON_PAPER, Position, board_inks, inks_for,
};
use crate::base::limits;
use crate::base::words::{LONGEST_WORD, abridged, brief};
use crate::model::cell::State;
use crate::model::geometry::Rect;
use crate::model::rule::Rgb;
use crate::model::view::{Window, dots};
use crate::model::world::World;

/// About the width of a page on a screen.
const PAGE_WIDTH: u64 = 1000;
/// A smaller cell has no room for a line and a gap, and a larger one only wastes paper.
const SMALLEST_CELL: u64 = 8;
const LARGEST_CELL: u64 = 48;
/// The height of a line of words.
const LINE: i32 = 20;
/// The margin around each panel, in pixels.
const MARGIN: i32 = 12;

/// What to draw besides the cells, and whether to use colours for printing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SheetOptions {
    pub grid: bool,
    pub labels: bool,
    pub paper: bool,
    /// Whether every generation after the first is left blank, to be filled in by hand.
    pub is_blank: bool,
}

/// The layout of a sheet, already checked against the size limits.
pub struct Sheet {
    window: Window,
    sheet_options: SheetOptions,
    panels: i32,
    across: i32,
    /// The side of a cell, in pixels.
    cell: i32,
    /// The length of the longest caption, in characters.
    caption: i32,
    /// The rule's own state colours, if it has any.
    colours: Option<Vec<Rgb>>,
    /// Whether any frame has white cells, which need a darker background.
    pub has_white: bool,
}

impl Sheet {
    /// `last` is the world with the longest caption.
    pub fn new(
        area: &Rect,
        zoom: u32,
        scale: Option<u64>,
        sheet_options: SheetOptions,
        panels: u64,
        last: &World,
    ) -> Result<Self, ImageError> {
        let Rect { corner, width, height } = dots(area, zoom);
        if &width * &height * panels > limits::SHEET_SQUARES.into() {
            return Err(ImageError::TooManyForSheet);
        }
        let [width, height] = [width, height].map(|side| side.to_u64().unwrap_or(1));
        // Choose the columns so that the sheet is roughly square and its rows are evenly filled.
        let rows = panels.div_ceil((panels * height).div_ceil(width).isqrt().clamp(1, panels) + 1);
        let across = panels.div_ceil(rows);
        let fitting = PAGE_WIDTH / (across * width).max(rows * height);
        let cell = scale.unwrap_or(fitting.clamp(SMALLEST_CELL, LARGEST_CELL));
        let too_large = |width: u64, height: u64| ImageError::TooLarge {
            width: brief(&width),
            height: brief(&height),
        };
        if (across * width).max(rows * height) * cell > limits::IMAGE_SIDE {
            return Err(too_large(across * width * cell, rows * height * cell));
        }
        let window = Window { corner, width: width as usize, height: height as usize, zoom };
        let mut sheet = Self {
            window,
            sheet_options,
            panels: panels as i32,
            across: across as i32,
            cell: cell as i32,
            caption: 0,
            colours: last.rule.colours(),
            has_white: last.has_white(),
        };
        sheet.caption = sheet.caption(last).map_or(0, |caption| caption.chars().count() as i32);
        match sheet.pixels().map(|side| side as u64) {
            [width, height] if width.max(height) > limits::IMAGE_SIDE => {
                Err(too_large(width, height))
            }
            _ => Ok(sheet),
        }
    }

    pub fn pixels(&self) -> [usize; 2] {
        let (width, height) = self.panel_size();
        let rows = (self.panels + self.across - 1) / self.across;
        [(self.across * width) as usize, (rows * height) as usize]
    }

    pub fn bytes(&self) -> u64 {
        let [width, height] = self.pixels();
        let squares = self.window.width * self.window.height * self.panels as usize;
        (width * height) as u64
            + squares as u64 * (1 + u64::from(self.has_white)) * Drawing::SHAPE_BYTES
    }

    pub fn inks(&self) -> Vec<Rgb> {
        match &self.colours {
            _ if self.sheet_options.paper => ON_PAPER.into(),
            Some(colours) => inks_for(colours),
            None => board_inks(self.has_white).into(),
        }
    }

    pub fn blank(&self) -> Drawing {
        let [width, height] = self.pixels();
        Drawing::new(width as u32, height as u32, &self.inks())
    }

    fn caption(&self, world: &World) -> Option<String> {
        let generation = format!("generation {}", brief(&world.generation));
        match &world.about.name {
            _ if self.panels > 1 => Some(generation),
            Some(name) => self
                .sheet_options
                .labels
                .then(|| format!("{}, {generation}", abridged(name, LONGEST_WORD))),
            None => self.sheet_options.labels.then_some(generation),
        }
    }

    /// The room that the rulers take, left of the cells and above them.
    fn rulers(&self) -> Position {
        if !self.sheet_options.labels {
            return (0, 0);
        }
        let ends = [0, self.window.height - 1].map(|row| brief(&self.window.cell(0, row).y).len());
        ((ends[0].max(ends[1]) as i32 + 1) * CHARACTER_WIDTH, LINE)
    }

    fn cells_size(&self) -> Position {
        (self.window.width as i32 * self.cell, self.window.height as i32 * self.cell)
    }

    fn panel_size(&self) -> Position {
        let (left, top) = self.rulers();
        let (width, height) = self.cells_size();
        let below = if self.caption > 0 { LINE } else { 0 };
        (
            left + width.max(self.caption * CHARACTER_WIDTH) + 2 * MARGIN,
            top + height + below + 2 * MARGIN,
        )
    }

    /// The top left of a panel's cells.
    fn corner(&self, index: i32) -> Position {
        let (width, height) = self.panel_size();
        let (left, top) = self.rulers();
        (index % self.across * width + MARGIN + left, index / self.across * height + MARGIN + top)
    }

    /// Draws a line around an area that the first panel shows, cell for cell.
    pub fn outline(&self, drawing: &mut Drawing, area: &Rect, ink: Ink) {
        let pixels = |cells: &BigInt| cells.to_i32().unwrap_or(0) * self.cell;
        let offset = &area.corner - &self.window.corner;
        let corner = self.corner(0);
        let corner = (corner.0 + pixels(&offset.x), corner.1 + pixels(&offset.y));
        drawing.line(ink, 2, around(corner, (pixels(&area.width), pixels(&area.height))));
    }

    pub fn draw_panel(&self, drawing: &mut Drawing, index: i32, world: &World) {
        let corner = self.corner(index);
        self.draw_lines(drawing, corner);
        if index == 0 || !self.sheet_options.is_blank {
            self.draw_cells(drawing, corner, world);
        }
        if self.sheet_options.labels {
            self.draw_rulers(drawing, corner);
        }
        if let Some(caption) = self.caption(world) {
            let below = (corner.0, corner.1 + self.cells_size().1 + LINE);
            drawing.label(Ink::Label, below, Alignment::Left, caption);
        }
    }

    fn draw_lines(&self, drawing: &mut Drawing, (left, top): Position) {
        let (width, height) = self.cells_size();
        let right = left + width;
        let bottom = top + height;
        if self.sheet_options.grid {
            for x in (left..right).step_by(self.cell as usize) {
                drawing.line(Ink::Faint, 1, [(x, top), (x, bottom)]);
            }
            for y in (top..bottom).step_by(self.cell as usize) {
                drawing.line(Ink::Faint, 1, [(left, y), (right, y)]);
            }
        }
        let outline = around((left, top), (width, height));
        drawing.line(if self.sheet_options.paper { Ink::Black } else { Ink::Faint }, 1, outline);
    }

    fn draw_cells(&self, drawing: &mut Drawing, (left, top): Position, world: &World) {
        let Window { corner, width, height, zoom } = &self.window;
        let samples = world.pattern.sample(corner, *width, *height, *zoom);
        // A gap of an eighth all round keeps a row of cells from merging into a bar.
        let gap = self.cell / 8;
        let side = (self.cell - 2 * gap - 1).max(1) as u32;
        for (x, y) in (0..*height).flat_map(|y| (0..*width).map(move |x| (x, y))) {
            let at = (left + x as i32 * self.cell + gap + 1, top + y as i32 * self.cell + gap + 1);
            match samples.get(x, y) {
                State::DEAD => {}
                state if self.colours.is_some() && !self.sheet_options.paper => {
                    drawing.square(Ink::Of(state), at, side);
                }
                State::BLACK => drawing.square(Ink::Black, at, side),
                State::WHITE if !self.sheet_options.paper => {
                    // A dark edge keeps a white cell clear on a washed-out projector.
                    let edge = i32::from(side > 8);
                    drawing.square(Ink::Black, at, side);
                    drawing.square(Ink::White, (at.0 + edge, at.1 + edge), side - 2 * edge as u32);
                }
                State::WHITE => drawing.ring(Ink::Black, at, side, side.div_ceil(10)),
                // On paper, a higher state is drawn as its number, if that fits.
                state if (state.0.ilog10() as i32 + 1) * CHARACTER_WIDTH < self.cell - 4 => {
                    let middle = (at.0 + side as i32 / 2, at.1 + side as i32 / 2 + 4);
                    drawing.label(Ink::Black, middle, Alignment::Center, state.0.to_string());
                }
                _ => drawing.square(Ink::Faint, at, side),
            }
        }
    }

    fn draw_rulers(&self, drawing: &mut Drawing, (left, top): Position) {
        let middle = |index: usize| index as i32 * self.cell + self.cell / 2;
        let last = self.window.cell(self.window.width - 1, 0).x;
        let widest = brief(&self.window.cell(0, 0).x).len().max(brief(&last).len()) as i32;
        for column in
            self.labelled(&self.window.corner.x, self.window.width, widest * CHARACTER_WIDTH + 2)
        {
            let label = brief(&self.window.cell(column, 0).x);
            drawing.label(
                Ink::Label,
                (left + middle(column), top - LINE / 3),
                Alignment::Center,
                label,
            );
        }
        for row in self.labelled(&self.window.corner.y, self.window.height, 2 * LINE / 3) {
            let at = (left - CHARACTER_WIDTH, top + middle(row) + LINE / 5);
            drawing.label(Ink::Label, at, Alignment::Right, brief(&self.window.cell(0, row).y));
        }
    }

    /// The columns or rows to label, given a label's size in `pixels`: all, or only round numbers.
    fn labelled(&self, first: &BigInt, count: usize, pixels: i32) -> Vec<usize> {
        let step =
            [1, 5, 10, 50, 100].into_iter().find(|step| step * self.cell >= pixels).unwrap_or(1000);
        (0..count).filter(|&index| ((first + index) % step).is_zero()).collect()
    }
}

/// The corners of a rectangle, and the first again.
fn around((left, top): Position, (width, height): Position) -> [Position; 5] {
    let right = left + width;
    let bottom = top + height;
    [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
}
