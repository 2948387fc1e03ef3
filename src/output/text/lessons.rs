//! Explains the next generation: for one cell, or on the whole board.

use super::board::scrolling_if_needed;
use super::glyph::Glyph;
use super::layout::Layout;
use super::{Role, Text};
use crate::analysis::{Change, Surroundings};
use crate::base::words::{counted, listed};
use crate::model::cell::cell_name;
use crate::model::geometry::{Point, Rect};
use crate::model::pattern::Pattern;
use crate::model::rule::{Form, Neighbourhood, Shape, TwoState};
use crate::model::topology::Space;
use crate::model::view::{Overlay, Style, View, ViewChange};
use crate::model::world::World;
use crate::output::Scene;

const BIRTH: Glyph = ('+', Role::Added);
const DEATH: Glyph = ('-', Role::Removed);

/// The board with a neighbour count or a coming change on each cell, always at scale 1:1.
pub fn overlaid(overlay: Overlay, rule: TwoState, scene: &Scene<'_>) -> Text {
    // The legend takes a line.
    let scene = scrolling_if_needed(&Scene { style: Style::Grid, ..*scene }, 1);
    let scene = Scene { view: &scene.view.changed(ViewChange::Zoom(0)), ..scene };
    let layout = Layout::new(&scene, 1);
    let board = scene.board_around(&layout.window.cells());
    let table = rule.table_at(&scene.world.generation);
    layout.captioned(&scene, &|x, y, glyph| {
        let point = layout.window.cell(x, y);
        if board.as_ref().is_some_and(|board| !board.contains(&point)) {
            return glyph;
        }
        let around = Surroundings::of(scene.world, rule, table, point);
        match (overlay, around.change()) {
            (Overlay::Neighbours, _) => {
                (char::from(b'0' + around.neighbours() as u8), Role::Counted(around.cell()))
            }
            (Overlay::Changes, Change::Born(_)) => BIRTH,
            (Overlay::Changes, Change::Dies(_)) => DEATH,
            (Overlay::Changes, Change::Survives(_) | Change::StaysDead) => glyph,
        }
    })
}

pub fn legend(overlay: Overlay, colour: bool) -> Text {
    let mut text = Text::default();
    match overlay {
        Overlay::Neighbours if colour => text.line(Role::Plain, "each cell's live neighbours"),
        Overlay::Neighbours => text.line(
            Role::Plain,
            "each cell's live neighbours; `*` or `O` before a count marks a live cell",
        ),
        Overlay::Changes => text
            .line(BIRTH.1, BIRTH.0)
            .add(Role::Plain, " will be born  ")
            .add(DEATH.1, DEATH.0)
            .add(Role::Plain, " will die  the other live cells survive"),
    };
    text
}

pub fn why(around: &Surroundings, scene: &Scene<'_>) -> Text {
    let has_colours = scene.world.has_white();
    let state = match around.cell() {
        Some(_) if !has_colours => "alive",
        cell => cell_name(cell),
    };
    let neighbours = counted(around.neighbours(), "live neighbour");
    let mut text = picture(around, scene);
    text.line(Role::Plain, format_args!("{} is {state}, and has {neighbours}", around.point));
    if around.cells.contains(&None) {
        text.add(Role::Plain, "; nothing lives beyond the border");
    }
    let change = around.change();
    let verb = if matches!(change, Change::Born(_)) { "is born" } else { change.name() };
    text.line(Role::Strong, format_args!("in the next generation it {verb}"));
    text.add(Role::Plain, format_args!(": {}", reason(change, around)));
    if around.rule.fills_space() {
        text.line(
            Role::Plain,
            format_args!(
                "under {}, a cell counts as alive when it differs from the background",
                around.rule
            ),
        );
    }
    match change {
        Change::Born(colour) if has_colours => {
            let parents = counted(around.neighbours(), "parent");
            let most = around.count(colour);
            text.line(Role::Plain, format_args!("it is {colour}, like {most} of its {parents}"))
        }
        Change::Survives(colour) if has_colours => {
            text.line(Role::Plain, format_args!("it stays {colour}: a survivor keeps its colour"))
        }
        _ => &mut text,
    };
    text
}

/// Draws a cell's 3x3 neighbourhood, including any neighbours across a joined edge.
fn picture(around: &Surroundings, scene: &Scene<'_>) -> Text {
    let Point { x, y } = &around.point;
    let mut pattern = Pattern::default();
    for ((dx, dy), cell) in Neighbourhood::OFFSETS.into_iter().zip(around.cells) {
        pattern = pattern.with_cell(&Point::new(x + dx, y + dy), cell.flatten());
    }
    let world = World::empty(Space::Open).with_pattern(pattern);
    let view = View::of(Rect::new(around.point.clone(), 1, 1).grown(1));
    let scene = Scene {
        world: &world,
        view: &view,
        game: None,
        style: Style::Grid,
        screen: None,
        ..*scene
    };
    Layout::new(&scene, 0).captioned(&scene, &|x, y, glyph| match 3 * y + x {
        Neighbourhood::MIDDLE => (glyph.0, Role::Cursor(around.cell())),
        index if around.cells[index].is_none() || !around.rule.reach().cells().has(index) => {
            (' ', Role::Plain)
        }
        _ => glyph,
    })
}

/// The part of the rule that decides the cell's fate, in words.
fn reason(change: Change, around: &Surroundings) -> String {
    let neighbours = around.neighbours();
    let reach = around.rule.reach();
    let rule = if around.rule.fills_space() {
        TwoState::of_table(around.table, reach)
    } else {
        around.rule
    };
    let Some(sides) = around.table.counts(reach) else {
        return reason_by_shape(change, around, &rule);
    };
    let [births, survivals] =
        sides.map(|side| Vec::from_iter((0..=8).filter(|n| side >> n & 1 == 1)));
    let (needed, event) = match change {
        Change::Born(_) | Change::StaysDead => (births, "a dead cell is born"),
        Change::Survives(_) | Change::Dies(_) => (survivals, "a live cell survives"),
    };
    if needed.is_empty() {
        return format!("under {rule} there is no count at which {event}");
    }
    let only = if change.next().is_some() { "" } else { " only" };
    let cause = match change {
        Change::Dies(_) if needed.iter().all(|&n| n > neighbours) => "it is lonely; ",
        Change::Dies(_) if needed.iter().all(|&n| n < neighbours) => "it is overcrowded; ",
        _ => "",
    };
    format!("{cause}under {rule} {event}{only} with {}", listed(needed, "or"))
}

/// As [`reason`], for a non-totalistic rule, where the neighbours' positions matter.
fn reason_by_shape(change: Change, around: &Surroundings, rule: &TwoState) -> String {
    let effect = match change {
        Change::Born(_) => "gives birth",
        Change::StaysDead => "gives no birth",
        Change::Survives(_) => "keeps a cell alive",
        Change::Dies(_) => "does not keep a cell alive",
    };
    match rule.form() {
        Form::Isotropic => {
            let shape = Shape::name_of(around.neighbourhood());
            format!("its neighbours lie in the shape {shape}, which under {rule} {effect}")
        }
        Form::Wolfram(_) if around.cell().is_none() => {
            let above = (0..3).map(|cell| if around.neighbourhood().has(cell) { '1' } else { '0' });
            format!(
                "the cells above it are {}, which under {rule} {effect}",
                String::from_iter(above)
            )
        }
        _ => format!("the rule's table says that this neighbourhood {effect}"),
    }
}
