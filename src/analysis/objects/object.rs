//! One object, and where in a world it is.

use std::rc::Rc;

use num_integer::Integer;

use crate::analysis::Stepper;
use crate::analysis::cycle::Cycle;
use crate::base::control::{Control, Halt};
use crate::format::apgcode;
use crate::model::geometry::{Orientation, Spot, corners};
use crate::model::rule::third_turn;

/// The most cells, summed over all phases, of an object that gets a full apgcode.
const MOST_CODED: usize = 1 << 23;

/// A shape that is periodic on the plane.
pub struct Object {
    pub period: u64,
    /// How far it moves in a period.
    pub shift: Spot,
    pub cells: Vec<Spot>,
    /// Every cell that it covers in a period.
    pub envelope: Vec<Spot>,
    pub apgcode: String,
}

/// A shift and a period in lowest terms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    shift: Spot,
    period: i64,
}

impl Velocity {
    pub fn new((dx, dy): Spot, period: u64) -> Self {
        let period = period as i64;
        let common = dx.gcd(&dy).gcd(&period);
        Self { shift: (dx / common, dy / common), period: period / common }
    }
}

impl Object {
    pub fn new(cycle: &Cycle, stepper: &mut Stepper<'_>) -> Result<Self, Halt> {
        let envelope = cycle.envelope(stepper)?;
        Ok(Self {
            period: cycle.period,
            shift: cycle.shift,
            cells: cycle.world.pattern.spots(usize::MAX).unwrap_or_default(),
            envelope: envelope.spots(usize::MAX).unwrap_or_default(),
            apgcode: Self::apgcode(cycle, stepper)?.unwrap_or_else(|| oversized_code(cycle)),
        })
    }

    /// The shortest code over all phases and orientations, with ties broken alphabetically. None if
    /// the phases have too many cells.
    pub fn apgcode(cycle: &Cycle, stepper: &mut Stepper<'_>) -> Result<Option<String>, Halt> {
        let mut room = MOST_CODED;
        let mut best: Option<(usize, String)> = None;
        let mut phase = cycle.world.clone();
        let symmetries = Vec::from_iter(phase.rule.symmetries());
        let turns = if phase.rule.two_state().is_some_and(|rule| rule.has_threefold_symmetry()) {
            3
        } else {
            1
        };
        for _ in 0..cycle.period {
            let Some(mut cells) = phase.pattern.spots(room) else { return Ok(None) };
            room -= cells.len();
            // Codes load at generation 0, so skip the odd generations of an alternating B0 rule.
            for _ in 0..if phase.is_odd() { 0 } else { turns } {
                for &orientation in &symmetries {
                    let code = encoded(&cells, orientation, stepper.control)?;
                    best = best.into_iter().chain([(code.len(), code)]).min();
                }
                cells.iter_mut().for_each(|cell| *cell = third_turn(*cell));
            }
            phase = stepper.advance(&phase, 1u8)?;
        }
        Ok(best.map(|(_, code)| format!("x{}_{code}", kind_and_number(cycle))))
    }

    pub fn moves(&self) -> bool {
        self.shift != (0, 0)
    }

    pub fn velocity(&self) -> Velocity {
        Velocity::new(self.shift, self.period)
    }

    pub fn bytes(&self) -> usize {
        let spots = self.cells.capacity() + self.envelope.capacity();
        size_of::<Self>() + spots * size_of::<Spot>() + self.apgcode.capacity()
    }
}

/// `q4`, `s6` or `p2`: a spaceship's period, a still life's cells, or an oscillator's period.
fn kind_and_number(cycle: &Cycle) -> String {
    match cycle.period {
        period if cycle.moves() => format!("q{period}"),
        1 => format!("s{}", cycle.world.population()),
        period => format!("p{period}"),
    }
}

/// Catagolue's name for an object that is too large to encode, such as `ov_p30`.
fn oversized_code(cycle: &Cycle) -> String {
    format!("ov_{}", kind_and_number(cycle))
}

fn encoded(cells: &[Spot], orientation: Orientation, control: &Control) -> Result<String, Halt> {
    control.check()?;
    let turned = || cells.iter().map(|&cell| orientation.apply(cell));
    let ((left, top), _) = corners(turned());
    Ok(apgcode::encode(turned().map(|(x, y)| (x - left, y - top))))
}

/// An object in a world. On a torus its cells may lie beyond the field.
#[derive(Clone)]
pub struct Placed {
    /// Where the object's own coordinates start.
    pub origin: Spot,
    pub object: Rc<Object>,
}

impl Placed {
    pub fn moved(&self, (dx, dy): Spot) -> Self {
        let origin = (self.origin.0 + dx, self.origin.1 + dy);
        Self { origin, object: Rc::clone(&self.object) }
    }

    /// The same object after `periods` whole periods.
    pub fn after(&self, periods: u64) -> Self {
        let (dx, dy) = self.object.shift;
        self.moved((periods as i64 * dx, periods as i64 * dy))
    }

    pub fn cells(&self) -> impl Iterator<Item = Spot> {
        self.in_world(&self.object.cells)
    }

    pub fn envelope(&self) -> impl Iterator<Item = Spot> {
        self.in_world(&self.object.envelope)
    }

    fn in_world(&self, spots: &[Spot]) -> impl Iterator<Item = Spot> {
        let (x, y) = self.origin;
        spots.iter().map(move |(dx, dy)| (x + dx, y + dy))
    }
}
