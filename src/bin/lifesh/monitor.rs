//! Ctrl-C and the progress bar.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use lifesh::{Monitor, Progress};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use signal_hook::consts::SIGINT;

use crate::{keyboard, signals, terminal};

/// Work that is over sooner than this never shows a bar.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1000;

pub struct TerminalMonitor {
    interrupted: Arc<AtomicBool>,
    /// While set, Ctrl-C ends the program, because no work that checks for it is running.
    fatal: Arc<AtomicBool>,
    /// None if there is no terminal to show progress on.
    meter: Option<Mutex<Meter>>,
}

#[derive(Default)]
struct Meter {
    /// When the current job first reported progress, and its start and total.
    job: Option<(Instant, BigUint, BigUint)>,
    /// `None` after something has been printed, when `done` says how far the job had got.
    latest: Option<Reading>,
    done: BigUint,
    drawn: Option<Instant>,
    bar: Option<ProgressBar>,
}

struct Reading {
    unit: &'static str,
    done: BigUint,
    at: Instant,
}

impl TerminalMonitor {
    pub fn new(show_progress: bool) -> Self {
        let interrupted = Arc::new(AtomicBool::new(false));
        let fatal = Arc::new(AtomicBool::new(true));
        // Without the handlers Ctrl-C just ends the program.
        if !signals::is_ignored(SIGINT) {
            _ = signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&fatal));
            _ = signal_hook::flag::register(SIGINT, Arc::clone(&interrupted));
        }
        #[cfg(unix)] // A write past `ulimit -f` should fail like any other, not kill.
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        Self { interrupted, fatal, meter: show_progress.then(Mutex::default) }
    }

    /// Runs `work` with Ctrl-C asking it to stop.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.take_interrupt();
        self.fatal.store(false, Ordering::Relaxed);
        let result = work();
        self.clear();
        result
    }

    /// Whether Ctrl-C has come since the last call.
    pub fn take_interrupt(&self) -> bool {
        self.interrupted.swap(false, Ordering::Relaxed)
    }

    /// Lets Ctrl-C end the program during `wait`, which no flag can interrupt.
    pub fn with_fatal_ctrl_c<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.fatal.store(true, Ordering::Relaxed);
        let result = wait();
        self.fatal.store(false, Ordering::Relaxed);
        result
    }

    /// Wraps `input` so that each read runs inside [`Self::with_fatal_ctrl_c`].
    pub fn idle_while_reading(&self, input: impl Read) -> impl Read {
        struct Idle<'a, R>(&'a TerminalMonitor, R);
        impl<R: Read> Read for Idle<'_, R> {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                self.0.with_fatal_ctrl_c(|| self.1.read(buffer))
            }
        }
        Idle(self, input)
    }

    fn meter(&self) -> Option<MutexGuard<'_, Meter>> {
        self.meter.as_ref().map(|meter| meter.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Takes the bar off the screen, before anything else is written there.
    pub fn clear(&self) {
        let Some(mut meter) = self.meter() else { return };
        // The job's start stays, since a loop goes on after it has printed.
        meter.latest = None;
        if let Some(bar) = meter.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl Monitor for TerminalMonitor {
    fn interrupted(&self) -> bool {
        if terminal::is_active() {
            return keyboard::wants_to_leave() || self.interrupted.load(Ordering::Relaxed);
        }
        // One step of HashLife may be long, so the bar is drawn from here, between reports.
        if let Some(Ok(mut meter)) = self.meter.as_ref().map(Mutex::try_lock) {
            meter.draw();
        }
        self.interrupted.load(Ordering::Relaxed)
    }

    fn progress(&self, progress: &Progress<'_>) {
        let Some(mut meter) = self.meter() else { return };
        let now = Instant::now();
        let is_same = |(_, start, total): &(Instant, BigUint, BigUint)| {
            (start, total) == (progress.start, progress.total)
        };
        let has_restarted = meter.latest.is_none() && *progress.done <= meter.done;
        if !meter.job.as_ref().is_some_and(is_same) || has_restarted {
            meter.job = Some((now, progress.start.clone(), progress.total.clone()));
            meter.drawn = meter.drawn.filter(|_| meter.bar.is_some());
        }
        meter.done.clone_from(progress.done);
        meter.latest = Some(Reading {
            unit: progress.unit,
            done: progress.done.min(progress.total).clone(),
            at: now,
        });
    }
}

impl Meter {
    fn draw(&mut self) {
        let (Some((began, start, total)), Some(Reading { unit, done, at })) =
            (&self.job, &self.latest)
        else {
            return;
        };
        if self.drawn.map_or(began.elapsed() < PATIENCE, |drawn| drawn.elapsed() < REDRAW) {
            return;
        }
        self.drawn = Some(Instant::now());
        let float = |number: &BigUint| number.to_f64().unwrap_or(f64::MAX);
        let rate = float(done) / at.duration_since(*began).as_secs_f64().max(1e-3);
        let left = match Duration::try_from_secs_f64(float(&(total - done)) / rate) {
            _ if *total == u64::MAX.into() => "an unknown time".into(),
            Ok(left) if left.as_secs() < 1 << 30 => format!("{:#}", HumanDuration(left)),
            _ => "ages".into(),
        };
        let number =
            |value: f64| if value < 1e12 { format!("{value:.0}") } else { format!("{value:.2e}") };
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("[{bar:16}] {wide_msg}")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(BAR_STEPS).with_style(style.progress_chars("=> "))
        });
        bar.set_message(format!(
            "{unit} {}  {}/s  {left} left  (Ctrl-C stops)",
            number(float(&(start + done))),
            number(rate)
        ));
        bar.set_position((done * BAR_STEPS / total.max(&BigUint::from(1u8))).to_u64().unwrap_or(0));
    }
}
