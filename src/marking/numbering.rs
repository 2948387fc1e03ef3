//! Which generation each picture of an answer is meant to be.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::Task;
use super::board::Board;
use super::verdict::Evidence;
use crate::analysis::Stepper;
use crate::base::control::Halt;
use crate::format::Loaded;

#[derive(Clone, PartialEq)]
pub struct Numbering {
    /// One for each picture, or for the first few if the later ones are ignored.
    pub numbers: Vec<BigUint>,
    /// Whether the numbers come from counting the pictures or from their captions, and not from
    /// assuming that the last picture is the answer.
    is_counted: bool,
}

impl Numbering {
    /// The ways in which programs number their pictures, likeliest first.
    pub fn all(pictures: &[Loaded], task: &Task) -> Vec<Self> {
        let wanted = &task.generations;
        let count = pictures.len() as u64;
        let counted = |numbers: Vec<u64>| Self {
            numbers: numbers.into_iter().map(BigUint::from).collect(),
            is_counted: true,
        };
        let ends_right = |numbering: &Self| numbering.numbers.last() == Some(wanted);
        let mut all = Vec::new();
        if let Some(captions) = captions(pictures) {
            let less =
                |offset: u64| captions.iter().map(|n| n.checked_sub(offset)).collect::<Option<_>>();
            // Some programs call the start 1.
            all.extend([less(0), less(1)].into_iter().flatten().map(counted));
            // Others count their loop from 0, and step before they print.
            let more = counted(captions.iter().map(|n| n.saturating_add(1)).collect());
            all.extend(ends_right(&more).then_some(Self { is_counted: false, ..more }));
        }
        if pictures[0].caption.is_none() || all.is_empty() {
            if count > 1 {
                // The start may be shown twice or not at all, and the end may be shown again.
                for (first, repeats_first, repeats_last) in
                    [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (0, 1, 1)]
                {
                    let number = |n: u64| {
                        first + n.min(count - 1 - repeats_last).saturating_sub(repeats_first)
                    };
                    all.push(counted((0..count).map(number).collect()));
                }
            }
            if count > 3 {
                // Each step may be shown as "before" and "after".
                all.push(counted((1..=count).map(|n| n / 2).collect()));
            }
            // Evenly spaced pictures that end at the answer. One picture alone is the answer.
            let (stride, rest) = wanted.div_rem(&(count - 1).max(1).into());
            let numbers = (0..count).rev().map(|left| wanted - &stride * left);
            all.extend(
                rest.is_zero().then(|| Self { numbers: numbers.collect(), is_counted: false }),
            );
        }
        all.sort_by_key(|numbering| !ends_right(numbering));
        if task.ignores_later {
            for numbering in all.iter_mut().filter(|numbering| numbering.numbers.contains(wanted)) {
                numbering.numbers.retain(|number| number <= wanted);
            }
        }
        all.dedup();
        all
    }

    /// How an answer whose pictures are all right shows the generation that was asked for, if it does.
    pub fn evidence(
        &self,
        pictures: &[Loaded],
        board: &mut Board,
        task: &Task,
        stepper: &mut Stepper<'_>,
    ) -> Result<Option<Evidence>, Halt> {
        let Some(last) = self.numbers.last() else { return Ok(None) };
        let mut cells =
            |generation: &BigUint| board.after(generation, stepper).map(|world| world.pattern);
        let is_only_start = pictures.len() == 1
            && !task.generations.is_zero()
            && cells(&BigUint::ZERO)? == cells(last)?;
        if self.numbers.contains(&task.generations) {
            return Ok(Some(match self.is_counted && pictures.len() > 1 {
                true => Evidence::Counted,
                false if is_only_start => Evidence::OnlyStart,
                false => Evidence::LastPicture,
            }));
        }
        // A program may stop once the world is still, or once it has come round again.
        let last_cells = cells(last)?;
        let shown = &pictures[..self.numbers.len()];
        let repeats = |(picture, number): (&Loaded, &BigUint)| {
            number < last && picture.world.pattern == shown[shown.len() - 1].world.pattern
        };
        let has_settled =
            shown.iter().zip(&self.numbers).any(repeats) || cells(&(last + 1u8))? == last_cells;
        // It may also say that every cell has died, in place of drawing that.
        let dies_next = pictures.len() > 1 && cells(&(last + 1u8))?.is_empty();
        let stays = has_settled && cells(&task.generations)? == last_cells;
        let stops_early = *last < task.generations && (stays || dies_next);
        Ok(stops_early.then_some(if is_only_start {
            Evidence::OnlyStart
        } else {
            Evidence::StopsEarly
        }))
    }
}

/// The numbers that the captions give, if they look like generations. The first picture may lack one.
fn captions(pictures: &[Loaded]) -> Option<Vec<u64>> {
    if let [only] = pictures {
        // Above a single picture, a number may be anything, such as the count that was typed.
        return only.caption.filter(|&number| number == 0).map(|number| vec![number]);
    }
    let first = pictures[0].caption.unwrap_or(0);
    let rest = pictures[1..].iter().map(|picture| picture.caption);
    let mut numbers = [Some(first)].into_iter().chain(rest).collect::<Vec<_>>();
    // A last picture under a heading such as `Final state` repeats the one before it.
    if let [.., before, last @ None] = &mut numbers[..]
        && pictures.len() > 2
    {
        *last = *before;
    }
    let numbers = numbers.into_iter().collect::<Option<Vec<_>>>()?;
    (numbers.is_sorted() && numbers.first() < numbers.last()).then_some(numbers)
}
