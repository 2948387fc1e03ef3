//! Which part of the world the full screen shows. It holds still until it has to move.

use num_bigint::BigInt;

use crate::base::limits;
use crate::model::geometry::{Point, Rect};
use crate::model::view::{View, Window, dots};
use crate::output::Scene;
use crate::output::text::layout;

#[derive(Default)]
pub struct Camera {
    /// The centre cell and the zoom. `None` before the first frame.
    aim: Option<(Point, u32)>,
    /// Whether the camera keeps the whole pattern in view. `None` until the user chooses.
    follows: Option<bool>,
}

impl Camera {
    pub fn fitting() -> Self {
        Self { aim: None, follows: Some(true) }
    }

    /// Whether the camera still chooses what to show: on the first frame, and while it follows.
    pub fn is_automatic(&self, scene: &Scene<'_>) -> bool {
        self.aim.is_none() || self.follows.unwrap_or(scene.view.is_fitted())
    }

    pub fn forget_aim(&mut self) {
        self.aim = None;
    }

    pub fn middle(window: &Window) -> Point {
        window.cell(window.width / 2, window.height / 2)
    }

    pub fn window(&self, scene: &Scene<'_>, room: [usize; 2]) -> Window {
        let follows = self.follows.unwrap_or(scene.view.is_fitted());
        let filling = |middle: &Point, zoom| {
            let middle = dots(&Rect::new(middle.clone(), 1, 1), zoom);
            let frame = scene
                .board()
                .map_or_else(|| middle.grown(u16::MAX.into()), |board| dots(&board, zoom));
            Window::around(&middle, &frame, zoom, room)
        };
        let has_lost = |window: &Window| {
            follows
                && scene.world.pattern.bounds().is_some_and(|all| !window.cells().encloses(&all))
        };
        let held = self.aim.as_ref().map(|(middle, zoom)| filling(middle, *zoom));
        held.filter(|window| !has_lost(window)).unwrap_or_else(|| {
            let view = if follows { &View::default() } else { scene.view };
            let window = layout::window(&Scene { view, ..*scene }, room);
            filling(&Self::middle(&window), window.zoom)
        })
    }

    /// Remembers the window that was drawn, so that the next frame shows the same area.
    pub fn settle_on(&mut self, window: &Window) {
        // Zooming out and in again should come back to the same cell.
        let is_same = |(middle, zoom): &(Point, u32)| {
            *zoom == window.zoom
                && Rect::new(Self::middle(window), BigInt::from(1) << zoom, BigInt::from(1) << zoom)
                    .contains(middle)
        };
        if !self.aim.as_ref().is_some_and(is_same) {
            self.aim = Some((Self::middle(window), window.zoom));
        }
    }

    pub fn look_at(&mut self, middle: Point, zoom: u32) {
        self.aim = Some((middle, zoom));
        self.follows = Some(false);
    }

    /// Pans by an offset in dots.
    pub fn pan(&mut self, by: &Point) {
        if let Some((middle, zoom)) = self.aim.take() {
            self.look_at(Point::new(middle.x + (&by.x << zoom), middle.y + (&by.y << zoom)), zoom);
        }
    }

    /// Zooms out, or in if `change` is negative, keeping `anchor` where it is on the screen.
    /// A change of 0 goes with a change of style.
    pub fn zoom_by(&mut self, change: i32, anchor: Option<Point>) {
        let Some((middle, zoom)) = self.aim.take() else { return };
        let new = zoom.saturating_add_signed(change).min(limits::TREE_LEVEL);
        let halfway =
            |anchor: Point| Point::new((anchor.x + &middle.x) >> 1, (anchor.y + &middle.y) >> 1);
        self.look_at(
            anchor.filter(|_| new < zoom || change == 0).map(halfway).unwrap_or(middle),
            new,
        );
    }

    /// Scrolls just far enough to show `cell`.
    pub fn keep_in_view(&mut self, cell: &Point, window: &Window) {
        let dot = &dots(&Rect::new(cell.clone(), 1, 1), window.zoom).corner - &window.corner;
        let excess =
            |n: BigInt, length: usize| &n - n.clone().clamp(BigInt::ZERO, (length - 1).into());
        self.pan(&Point::new(excess(dot.x, window.width), excess(dot.y, window.height)));
    }
}
