//! Catagolue's codes for linear growth, such as `yl144_1_16_afb5…` for a switch engine.

use md5::{Digest, Md5};

use crate::analysis::Stepper;
use crate::analysis::growth::{Mechanism, populations};
use crate::base::control::Halt;
use crate::model::world::World;

/// `world` holds only the mechanism and its output. None if its population gain is not periodic.
pub fn code(
    world: &World,
    mechanism: &Mechanism,
    stepper: &mut Stepper<'_>,
) -> Result<Option<String>, Halt> {
    /// A multiple of the periods of the common oscillators, one of which may be in its output.
    const LONGER: usize = 6;
    let longest = LONGER * mechanism.period as usize;
    let counts = populations(world, 4 * longest as u64, stepper)?;
    let gains = |lag: usize| {
        Vec::from_iter(counts.iter().zip(&counts[lag..]).map(|(then, now)| now - then))
    };
    let repeats = |numbers: &[i64], period: usize| {
        numbers.iter().zip(&numbers[period..]).all(|(a, b)| a == b)
    };
    let divisors = |whole: usize| (1..=whole).filter(move |part| whole.is_multiple_of(*part));
    let Some(period) = divisors(longest).find(|&lag| repeats(&gains(lag), lag)) else {
        return Ok(None);
    };
    let rhythm = divisors(period).find(|&rhythm| repeats(&gains(period), rhythm)).unwrap_or(period);
    let steps = gains(rhythm);
    let [sum, squares, cubes] = [1, 2, 3]
        .map(|power| steps[..period].iter().map(|&step| i128::from(step).pow(power)).sum::<i128>());
    let hash = String::from_iter(
        Md5::digest(format!("{squares}#{cubes}")).iter().map(|byte| format!("{byte:02x}")),
    );
    Ok(Some(format!("yl{period}_{rhythm}_{sum}_{hash}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::growth::split_mechanisms;
    use crate::analysis::objects::Classifier;
    use crate::base::control::Control;

    #[test]
    fn the_glider_producing_switch_engine_has_catagolues_code() {
        // Doug Petrie's time bomb.
        let bomb = "bo11b2o$obo4bo6bo$7bo4bo$2bo2bo3bo2bo$2b2o6bo$3bo!";
        let control = Control::plain();
        let start = crate::format::read(bomb.as_bytes(), &control).unwrap().world;
        let mut classifier = Classifier::new(&start, &control);
        let world = classifier.stepper.advance(&start, 9000u16).unwrap();
        let (parts, _) = split_mechanisms(&world, &mut classifier).unwrap();
        let [(mechanism, part)] = &parts[..] else { panic!("{} parts", parts.len()) };
        let found = code(part, mechanism, &mut classifier.stepper).unwrap();
        assert_eq!(found.as_deref(), Some("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"));
    }
}
