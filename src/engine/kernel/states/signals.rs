//! Rules of [`Signals`] as logic gates.
//!
//! While the window is stepped, each state has its own bit plane. The two-state kernel computes the
//! gate from the signal states' planes, and the gate splits each plane between its two next states.

use std::cell::Cell;

use super::Stride;
use crate::base::bits::{BLANK, Bitmap, set_bits};
use crate::engine::kernel::job::Kernel;
use crate::engine::kernel::simd::{AlignedWords, Simd, Vectorised};
use crate::model::cell::State;
use crate::model::rule::Signals;

pub fn step(kernel: &Kernel, signals: &Signals, layers: &mut [Bitmap], stride: Stride<'_>) {
    thread_local! {
        static PLANES: Cell<AlignedWords> = Cell::default();
    }
    let states = signals.next.len();
    let mut words = PLANES.take();
    let planes = words.at_least((2 * states + 1) * BLANK.len()).as_chunks_mut().0;
    kernel.isa.run(Steps { kernel, signals, layers, stride, planes });
    PLANES.set(words);
}

struct Steps<'a> {
    kernel: &'a Kernel,
    signals: &'a Signals,
    layers: &'a mut [Bitmap],
    stride: Stride<'a>,
    /// The gate's plane, then a plane per state for this generation and for the next.
    planes: &'a mut [Bitmap],
}

impl Vectorised for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Self { kernel, signals, layers, stride, planes } = self;
        let [gate, planes @ ..] = planes else { return };
        let (mut now, mut next) = planes[..2 * signals.next.len()].split_at_mut(signals.next.len());
        split(layers, now);
        for _ in 0..stride.generations {
            let mut has_signal = false;
            for (plane, _) in now.iter().zip(&signals.is_signal).filter(|(_, is)| **is) {
                put(gate, &mut has_signal, |y| plane[y]);
            }
            if !has_signal {
                *gate = BLANK;
            }
            kernel.step_bands(gate, stride.inside);
            part(signals, now, gate, next);
            std::mem::swap(&mut now, &mut next);
        }
        join(now, layers);
    }
}

/// ORs rows into a plane. The first call, while `is_begun` is false, overwrites it instead.
#[inline(always)]
fn put(plane: &mut Bitmap, is_begun: &mut bool, row: impl Fn(usize) -> u64) {
    if std::mem::replace(is_begun, true) {
        for (y, to) in plane.iter_mut().enumerate() {
            *to |= row(y);
        }
    } else {
        for (y, to) in plane.iter_mut().enumerate() {
            *to = row(y);
        }
    }
}

#[inline(always)]
fn part(signals: &Signals, now: &[Bitmap], gate: &Bitmap, next: &mut [Bitmap]) {
    // The plane of dead cells can be skipped unless dead cells can come to life.
    let first = usize::from(signals.next[0] == [State::DEAD; 2]);
    let mut is_begun = [false; Signals::MOST_STATES];
    for (plane, fates) in now.iter().zip(&signals.next).skip(first) {
        let [shut, open] = fates.map(State::index);
        if shut == open {
            put(&mut next[shut], &mut is_begun[shut], |y| plane[y]);
        } else {
            put(&mut next[shut], &mut is_begun[shut], |y| plane[y] & !gate[y]);
            put(&mut next[open], &mut is_begun[open], |y| plane[y] & gate[y]);
        }
    }
    for (plane, is_begun) in next.iter_mut().zip(is_begun).skip(first) {
        if !is_begun {
            *plane = BLANK;
        }
    }
}

#[inline(always)]
fn split(layers: &[Bitmap], planes: &mut [Bitmap]) {
    for (state, plane) in planes.iter_mut().enumerate() {
        *plane = [u64::MAX; _];
        for (index, layer) in layers.iter().enumerate() {
            let unwanted = u64::from(State(state as u8).bits() >> index & 1).wrapping_sub(1);
            for (to, row) in plane.iter_mut().zip(layer) {
                *to &= row ^ unwanted;
            }
        }
    }
}

#[inline(always)]
fn join(planes: &[Bitmap], layers: &mut [Bitmap]) {
    layers.fill(BLANK);
    for (state, plane) in planes.iter().enumerate() {
        for index in set_bits(State(state as u8).bits().into()) {
            put(&mut layers[index], &mut true, |y| plane[y]);
        }
    }
}
