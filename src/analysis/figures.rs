//! The statistics that pattern collections give for an object: heat, volatility, symmetry, etc.

use hashbrown::{HashMap, HashSet};

use super::cycle::Cycle;
use super::objects::{Classifier, RunLimit, clusters};
use crate::base::control::{Control, Halt};
use crate::model::geometry::{Orientation, Spot, corners};
use crate::model::pattern::Pattern;
use crate::model::rule::{Form, Neighbourhood, Reach, SHAPES, Table, TwoState};
use crate::model::topology::Space;

/// The most cells, summed over all phases, for which figures are computed.
const MOST_CELLS: usize = 1 << 20;
/// The memory that the sets and maps need for each cell of one phase.
const BYTES_PER_CELL: u64 = 512;

#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// Of the cells that are ever alive, the fraction that change.
    pub volatility: f64,
    /// The bounding box of all phases, or for a spaceship the greatest width and height of a phase.
    pub size: [i64; 2],
    /// The generations until the shape first recurs in any orientation.
    pub modulus: u64,
    /// In Catagolue's notation.
    pub symmetry: &'static str,
    /// None unless it is a still life.
    pub stillness: Option<Stillness>,
    /// The minimum and maximum rules of the same family in which the object behaves the same. None
    /// for a B0, MAP or Wolfram rule.
    pub rules: Option<[TwoState; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stillness {
    /// No part is stable without the rest.
    Strict,
    /// Still lifes that together overcrowd the dead cells between them.
    Pseudo,
    /// Still lifes that merely stand near each other.
    Constellation,
}

impl Figures {
    /// `cycle` must be on the plane. Returns None if it has too many cells.
    pub fn of(cycle: &Cycle, classifier: &mut Classifier<'_>) -> Result<Option<Self>, Halt> {
        let control = classifier.control();
        let Some(first) = cycle.world.pattern.spots(MOST_CELLS) else { return Ok(None) };
        let rule = &cycle.world.rule;
        let images = Vec::from_iter(rule.symmetries().map(|turn| normalised(&first, turn)));
        let mut room = MOST_CELLS;
        let mut phase = cycle.world.clone();
        let mut now = HashSet::from_iter(first.iter().copied());
        let mut always = now.clone();
        let mut ever = now.clone();
        let mut largest = [0, 0];
        let mut changes = 0;
        // Empty space stays empty.
        let mut met = Table::EMPTY.with(Neighbourhood::EMPTY);
        let mut modulus = cycle.period;
        for generation in 1..=cycle.period {
            phase = classifier.stepper.advance(&phase, 1u8)?;
            let Some(cells) = phase.pattern.spots(room) else { return Ok(None) };
            room -= cells.len();
            if control.afford((cells.len() + ever.len() / 8) as u64 * BYTES_PER_CELL).is_err() {
                return Ok(None);
            }
            let next = HashSet::from_iter(cells.iter().copied());
            changes += now.symmetric_difference(&next).count();
            met = neighbourhoods(&now, control)?.into_values().fold(met, Table::with);
            always.retain(|cell| next.contains(cell));
            ever.extend(&cells);
            let [width, height] = size(cells.iter().copied());
            largest = [largest[0].max(width), largest[1].max(height)];
            let could_match = generation < modulus
                && rule.allows_period(generation)
                && cells.len() == first.len();
            if could_match && images.contains(&normalised(&cells, Orientation::default())) {
                modulus = generation;
            }
            now = next;
        }
        let is_still = cycle.period == 1 && !cycle.moves();
        let stator = if cycle.moves() { 0 } else { always.len() };
        Ok(Some(Self {
            heat: changes as f64 / cycle.period as f64,
            volatility: (ever.len() - stator) as f64 / ever.len() as f64,
            size: if cycle.moves() { largest } else { size(ever.iter().copied()) },
            modulus,
            symmetry: symmetry(&first),
            stillness: is_still.then(|| stillness(&now, classifier)).transpose()?,
            rules: rule.two_state().and_then(|rule| rule_range(&rule, met)),
        }))
    }
}

fn size(cells: impl IntoIterator<Item = Spot>) -> [i64; 2] {
    let ((left, top), (right, bottom)) = corners(cells);
    [right - left + 1, bottom - top + 1]
}

/// The cells in `orientation`, sorted, with their bounding box moved to the origin.
pub fn normalised(cells: &[Spot], orientation: Orientation) -> Vec<Spot> {
    let turned = || cells.iter().map(|&cell| orientation.apply(cell));
    let ((left, top), _) = corners(turned());
    let mut cells = Vec::from_iter(turned().map(|(x, y)| (x - left, y - top)));
    cells.sort_unstable();
    cells
}

/// The neighbourhood of every live cell, and of every cell next to one.
fn neighbourhoods(
    cells: &HashSet<Spot>,
    control: &Control,
) -> Result<HashMap<Spot, Neighbourhood>, Halt> {
    let mut all = HashMap::with_capacity(4 * cells.len());
    for (done, &(x, y)) in (1..).zip(cells) {
        control.check_now_and_then(done)?;
        for (cell, (dx, dy)) in Neighbourhood::OFFSETS.into_iter().enumerate() {
            let around = all.entry((x - dx, y - dy)).or_insert(Neighbourhood::EMPTY);
            *around = around.with(cell);
        }
    }
    Ok(all)
}

/// The minimum and maximum rules that agree with `rule` on every neighbourhood in `met`.
fn rule_range(rule: &TwoState, met: Table) -> Option<[TwoState; 2]> {
    let reach = rule.reach();
    let of_count =
        |n: usize| [Table::of_counts(1 << n, 0, reach), Table::of_counts(0, 1 << n, reach)];
    let kinds: Vec<Table> = match rule.form() {
        _ if rule.fills_space() => return None,
        Form::LifeLike(_) | Form::Counted(_) => (0..=reach.size()).flat_map(of_count).collect(),
        Form::Isotropic => SHAPES.iter().flat_map(|shape| shape.members).collect(),
        Form::Map(_) | Form::Wolfram(_) => return None,
    };
    let unmet = kinds.into_iter().filter(|&kind| (kind & met).is_empty());
    let free = unmet.fold(Table::EMPTY, |all, kind| all | kind);
    Some([rule.table() & !free, rule.table() | free].map(|table| TwoState::of_table(table, reach)))
}

/// Catagolue's name for the symmetry. The suffix counts the cells that the centre or mirror
/// touches.
fn symmetry(cells: &[Spot]) -> &'static str {
    let itself = normalised(cells, Orientation::default());
    let kept = Vec::from_iter(Orientation::all().filter(|&turn| normalised(cells, turn) == itself));
    let has = |orientation| kept.contains(&orientation);
    let is_even = size(cells.iter().copied()).map(|side| usize::from(side % 2 == 0));
    let evens = is_even[0] + is_even[1];
    match kept.len() {
        8 => ["D8_1", "D8_4"][is_even[0]],
        4 if has(Orientation::CLOCKWISE) => ["C4_1", "C4_4"][is_even[0]],
        4 if has(Orientation::FLIP_X) => ["D4_+1", "D4_+2", "D4_+4"][evens],
        4 => ["D4_x1", "D4_x4"][is_even[0]],
        2 if has(Orientation::HALF_TURN) => ["C2_1", "C2_2", "C2_4"][evens],
        2 if has(Orientation::FLIP_X) => ["D2_+1", "D2_+2"][is_even[0]],
        2 if has(Orientation::FLIP_Y) => ["D2_+1", "D2_+2"][is_even[1]],
        2 => "D2_x",
        _ => "C1",
    }
}

fn stillness(cells: &HashSet<Spot>, classifier: &mut Classifier<'_>) -> Result<Stillness, Halt> {
    let control = classifier.control();
    let objects = classifier.objects(&Vec::from_iter(cells.iter().copied()), RunLimit::full(1))?;
    if objects.is_none_or(|objects| objects.len() == 1) {
        return Ok(Stillness::Strict);
    }
    let counts = neighbourhoods(cells, control)?.into_iter();
    let joined = counts.filter(|(_, around)| around.is_alive() || around.count(Reach::Moore) > 3);
    let joined = Pattern::from_spots(joined.map(|(cell, _)| cell), control)?;
    let is_one = clusters(&joined, 1, Space::Open.topology(), control)?.len() == 1;
    Ok(if is_one { Stillness::Pseudo } else { Stillness::Constellation })
}
