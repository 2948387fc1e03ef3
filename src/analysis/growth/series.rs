//! Finds periods in the sequence of populations.

use num_integer::Integer;

use crate::base::control::{Control, Halt};

/// How many of the latest generations are examined for a repeating gain.
const WINDOW: usize = 384;
/// The longest period of the gain that the window can confirm. A Cordership's is 96.
const LONGEST_RHYTHM: usize = WINDOW / 3;
/// The longest period of a mechanism that is looked for.
const LONGEST_PERIOD: usize = 1 << 15;

/// The period of the second half of `populations`, if it repeats at least three times there.
pub fn period(populations: &[i64]) -> Option<u64> {
    let half = &populations[populations.len() / 2..];
    Some(least_period(half) as u64).filter(|&period| 3 * period <= half.len() as u64)
}

/// The periods that a mechanism might have, shortest first.
///
/// Over one period, the population gains one period's output. That gain is not constant, since the
/// emitted objects have phases too, but it repeats with a short period of its own: the rhythm.
pub fn likely_periods(populations: &[i64], control: &Control) -> Result<Vec<u64>, Halt> {
    let start = populations.len().saturating_sub(WINDOW);
    for lag in 1..=start.min(LONGEST_PERIOD) {
        control.check()?;
        let gain = |at: usize| populations[at] - populations[at - lag];
        let gains: Vec<i64> = (start..populations.len()).map(gain).collect();
        let rhythm = least_period(&gains);
        if rhythm > LONGEST_RHYTHM || gains[..rhythm].iter().sum::<i64>() <= 0 {
            continue;
        }
        // If a mechanism recurs mirrored or rotated, its period is a multiple of the population's.
        let both = lag.lcm(&rhythm) as u64;
        let lag = lag as u64;
        let mut periods = vec![lag, 2 * lag, both, 2 * both, 4 * both];
        periods.sort_unstable();
        periods.dedup();
        return Ok(periods);
    }
    Ok(Vec::new())
}

/// The least period of a sequence, from the Knuth-Morris-Pratt failure function.
fn least_period(numbers: &[i64]) -> usize {
    let mut borders = vec![0; numbers.len()];
    let mut border = 0;
    for at in 1..numbers.len() {
        while border > 0 && numbers[at] != numbers[border] {
            border = borders[border - 1];
        }
        border += usize::from(numbers[at] == numbers[border]);
        borders[at] = border;
    }
    numbers.len() - border
}
