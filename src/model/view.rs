//! Which part of a world is drawn, at what scale and in what style.
//!
//! A picture is made of dots. At zoom `z` a dot is a square of 2^z cells a side, aligned with the
//! pattern's quadtree, so drawing a dot takes one lookup whatever its size.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::geometry::{Point, Rect};
use super::topology::Space;
use super::world::World;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Grid,
    Classic,
    Blocks,
    Braille,
}

impl Style {
    pub const NAMES: &[(&str, Self)] = &[
        ("grid", Self::Grid),
        ("classic", Self::Classic),
        ("blocks", Self::Blocks),
        ("braille", Self::Braille),
    ];

    pub fn name(self) -> &'static str {
        crate::base::words::name_in(Self::NAMES, &self)
    }

    /// The dots across and down that one glyph shows.
    pub fn dots_per_glyph(self) -> [usize; 2] {
        match self {
            Self::Grid | Self::Classic => [1, 1],
            Self::Blocks => [1, 2],
            Self::Braille => [2, 4],
        }
    }

    /// The columns that one glyph takes.
    pub fn glyph_width(self) -> usize {
        if self == Self::Grid { 2 } else { 1 }
    }

    /// The dots across and down that fit in `columns` and `rows` of characters.
    pub fn dots_in(self, columns: usize, rows: usize) -> [usize; 2] {
        let [across, down] = self.dots_per_glyph();
        [(columns / self.glyph_width()).max(2) * across, rows.max(2) * down]
    }
}

/// What is drawn over the cells, to explain the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Neighbours,
    Changes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ViewChange {
    Fit,
    Corner(Point),
    Area(Rect),
    Zoom(u32),
}

/// The corner, size and zoom that the user has set. Any that are unset follow the pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    corner: Option<Point>,
    size: Option<(BigInt, BigInt)>,
    zoom: Option<u32>,
}

/// A rectangle of dots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// Counted in dots from the origin.
    pub corner: Point,
    pub width: usize,
    pub height: usize,
    pub zoom: u32,
}

impl Window {
    /// As much of `frame` as there is room for, with `subject` in the middle. Both are in dots.
    pub fn around(subject: &Rect, frame: &Rect, zoom: u32, room: [usize; 2]) -> Self {
        let axis =
            |subject: (&BigInt, &BigInt), (start, length): (&BigInt, &BigInt), room: usize| {
                let shown = length.to_usize().map_or(room, |length| length.min(room));
                let centred: BigInt = subject.0 + ((subject.1 - shown) >> 1);
                (centred.clamp(start.clone(), start + length - shown), shown)
            };
        let (x, width) =
            axis((&subject.corner.x, &subject.width), (&frame.corner.x, &frame.width), room[0]);
        let (y, height) =
            axis((&subject.corner.y, &subject.height), (&frame.corner.y, &frame.height), room[1]);
        Self { corner: Point { x, y }, width, height, zoom }
    }

    /// The top-left cell of a dot.
    pub fn cell(&self, column: usize, row: usize) -> Point {
        Point::new((&self.corner.x + column) << self.zoom, (&self.corner.y + row) << self.zoom)
    }

    pub fn cells(&self) -> Rect {
        Rect::new(
            self.cell(0, 0),
            BigInt::from(self.width) << self.zoom,
            BigInt::from(self.height) << self.zoom,
        )
    }
}

/// The dots that cover `area`.
pub fn dots(area: &Rect, zoom: u32) -> Rect {
    let dot = |cell: &Point| Point::new(&cell.x >> zoom, &cell.y >> zoom);
    Rect::spanning(dot(&area.corner), &dot(&area.last()))
}

/// The least zoom at which `area` fits in `room`, which is at least two dots each way.
pub fn zoom_to_fit(area: &Rect, room: [usize; 2]) -> u32 {
    let least = |cells: &BigInt, room: usize| (cells / room).bits().saturating_sub(1) as u32;
    let fits = |dots: Rect| dots.width <= room[0].into() && dots.height <= room[1].into();
    let mut zoom = least(&area.width, room[0]).max(least(&area.height, room[1]));
    while !fits(dots(area, zoom)) {
        zoom += 1;
    }
    zoom
}

impl View {
    pub fn of(area: Rect) -> Self {
        Self { corner: Some(area.corner), size: Some((area.width, area.height)), zoom: None }
    }

    pub fn changed(&self, change: ViewChange) -> Self {
        match change {
            ViewChange::Fit => Self::default(),
            ViewChange::Corner(corner) => {
                Self { corner: Some(corner), size: None, zoom: self.zoom }
            }
            ViewChange::Area(area) => Self::of(area),
            ViewChange::Zoom(zoom) => Self { zoom: Some(zoom), ..self.clone() },
        }
    }

    /// The changes that turn the default, fitted view into this one.
    pub fn changes(&self) -> Vec<ViewChange> {
        let place =
            self.area().map(ViewChange::Area).or(self.corner.clone().map(ViewChange::Corner));
        place.into_iter().chain(self.zoom.map(ViewChange::Zoom)).collect()
    }

    pub fn is_fitted(&self) -> bool {
        *self == Self::default()
    }

    /// The area and zoom of an exported picture of a world that stays within `extent`.
    pub fn picture(&self, extent: Rect) -> (Rect, u32) {
        let from_corner = |corner: &Point| {
            Rect::spanning(corner.clone(), &extent.union(&Rect::new(corner.clone(), 1, 1)).last())
        };
        let area = self.area().or(self.corner.as_ref().map(from_corner));
        (area.unwrap_or(extent), self.zoom.unwrap_or(0))
    }

    /// The area that the user asked for, if a whole one was given.
    fn area(&self) -> Option<Rect> {
        let (corner, (width, height)) = self.corner.clone().zip(self.size.clone())?;
        Some(Rect { corner, width, height })
    }

    /// What to draw of `world` in `room` dots across and down.
    pub fn window(&self, world: &World, room: [usize; 2]) -> Window {
        /// The empty dots drawn around a pattern on the plane, if there is room.
        const MARGIN: u32 = 1;
        /// On the plane, the smallest side that is drawn from a fixed corner.
        const LEAST_PLANE: u32 = 16;
        let field = world.size().map(|size| size.rect());
        let blank = || Rect::new(Point::default(), 7, 7);
        // `subject` must be in the picture, and `frame` is the most that the picture may show.
        let (subject, frame) = match (self.area(), &self.corner) {
            (Some(area), _) => (area.clone(), Some(area)),
            (None, Some(corner)) => {
                let last = world.extent().unwrap_or_else(blank).last();
                let least = if field.is_some() { 1 } else { LEAST_PLANE };
                let rest = Rect::new(corner.clone(), least, least).union(&Rect::new(last, 1, 1));
                let rest = Rect::spanning(corner.clone(), &rest.last());
                (Rect::new(corner.clone(), 1, 1), Some(rest))
            }
            (None, None) => {
                let corner =
                    || if field.is_some() { Rect::new(Point::default(), 1, 1) } else { blank() };
                let cells = world.pattern.bounds().unwrap_or_else(corner);
                let band = || world.space.spanned(cells.grown(MARGIN));
                let frame = field.or_else(|| matches!(world.space, Space::Band(_)).then(band));
                (cells, frame)
            }
        };
        let zoom = self.zoom.unwrap_or_else(|| zoom_to_fit(&subject, room));
        let frame =
            frame.map_or_else(|| dots(&subject, zoom).grown(MARGIN), |frame| dots(&frame, zoom));
        // From a fixed corner, the window must not slide along to centre anything.
        let subject = if self.corner.is_some() {
            Rect { width: 1.into(), height: 1.into(), ..frame.clone() }
        } else {
            dots(&subject, zoom)
        };
        Window::around(&subject, &frame, zoom, room)
    }
}
