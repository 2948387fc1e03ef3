//! Enumerates combinations of squares in parallel. A *place* is an index into a list of squares.

use std::sync::{Mutex, PoisonError};

use num_bigint::BigUint;
use num_integer::binomial;

use crate::base::control::{Control, Halt};

/// A unit of work is all the choices that differ only in their last `TAIL` places. With 2, a unit
/// takes a few milliseconds, and one refutation usually serves for much of it.
const TAIL: usize = 2;
/// With fewer choices than this, the work is done before a second thread could start.
const WORTH_THREADS: u32 = 1000;

/// The ways to choose `size` places below `of`, each in rising order.
#[derive(Clone, Copy)]
pub struct Choices {
    pub of: usize,
    pub size: usize,
}

/// The choices that no thread has taken yet.
struct Queue {
    head: Option<Vec<usize>>,
    taken: BigUint,
}

/// Steps `places` to the next combination in lexicographic order. Returns false after the last.
fn advance(places: &mut [usize], of: usize) -> bool {
    let size = places.len();
    let Some(moved) = (0..size).rfind(|&n| places[n] + size - n < of) else { return false };
    let first = places[moved] + 1;
    for (step, place) in places[moved..].iter_mut().enumerate() {
        *place = first + step;
    }
    true
}

/// Like [`advance`], but in colexicographic order, which exhausts the low places first.
pub fn advance_outwards(places: &mut [usize], of: usize) -> bool {
    for n in 0..places.len() {
        if places[n] + 1 < places.get(n + 1).copied().unwrap_or(of) {
            places[n] += 1;
            return true;
        }
        places[n] = n;
    }
    false
}

impl Choices {
    pub fn count(self) -> BigUint {
        binomial(BigUint::from(self.of), BigUint::from(self.size))
    }

    /// Visits the choices on all threads, and returns each thread's final state.
    ///
    /// Each thread sees its share in lexicographic order. A choice is skipped unless both it and
    /// its prefix (all but the last `TAIL` places) are `wanted`.
    pub fn visit<S: Clone + Send>(
        self,
        unit: &'static str,
        control: &Control,
        start: S,
        wanted: impl Fn(&[usize]) -> bool + Sync,
        visit: impl Fn(&mut S, &[usize]) -> Result<(), Halt> + Sync,
    ) -> Result<Vec<S>, Halt> {
        let tail = TAIL.min(self.size);
        let head_size = self.size - tail;
        let total = self.count();
        let queue =
            Mutex::new(Queue { head: Some((0..head_size).collect()), taken: BigUint::ZERO });
        let take = || {
            let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
            let head = queue.head.take()?;
            let mut next = head.clone();
            queue.head = advance(&mut next, self.of - tail).then_some(next);
            control.report(unit, &BigUint::ZERO, queue.taken.clone(), total.clone());
            queue.taken += binomial(self.of - head.last().map_or(0, |last| last + 1), tail);
            Some(head)
        };
        let work = |mut state: S| {
            while let Some(mut places) = take() {
                control.check()?;
                if !wanted(&places) {
                    continue;
                }
                let first = places.last().map_or(0, |last| last + 1);
                places.extend(first..first + tail);
                loop {
                    if wanted(&places) {
                        visit(&mut state, &places)?;
                    }
                    if !advance(&mut places[head_size..], self.of) {
                        break;
                    }
                }
            }
            Ok(state)
        };
        let states = vec![start; control.threads];
        control.map(total > WORTH_THREADS.into(), states, work).into_iter().collect()
    }
}
