//! Leaves the terminal as it was found, however the program ends or stops.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once, OnceLock};

use lifesh::GameKeeper;

use crate::terminal;

/// Whether Ctrl-Z suspends the program at once, and whether a deferred suspension is pending.
static STOP_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static STOP_WANTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

static GAME_KEEPER: OnceLock<(GameKeeper, bool)> = OnceLock::new();

/// Saves the game and the drawing if a signal ends the program, as when its window is closed. With
/// no prompt, only a game that has been played on the board is saved.
pub fn keep_on_ending(keeper: GameKeeper, has_prompt: bool) {
    _ = GAME_KEEPER.set((keeper, has_prompt));
}

/// Whether the caller has asked for a signal to be ignored, as `nohup` and a background job do.
/// Without unsafe code only Linux can tell.
pub fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// Call before the terminal's modes are first changed.
pub fn guard_terminal() {
    static GUARDED: Once = Once::new();
    GUARDED.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            terminal::restore();
            report(panic);
        }));
        #[cfg(unix)]
        let _ = watch_signals();
    });
}

#[cfg(unix)]
fn watch_signals() -> std::io::Result<()> {
    use std::io::Write;

    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM, SIGTSTP};

    const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l\n";
    let modes = tcgetattr(std::io::stdin())?;
    if !is_ignored(SIGTSTP) {
        signal_hook::flag::register_conditional_default(SIGTSTP, Arc::clone(&STOP_AT_ONCE))?;
        signal_hook::flag::register(SIGTSTP, Arc::clone(&STOP_WANTED))?;
    }
    let endings = [SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    let mut endings = signal_hook::iterator::Signals::new(endings)?;
    let end = move || {
        for signal in &mut endings {
            if let Some((keeper, has_prompt)) = GAME_KEEPER.get() {
                _ = (*has_prompt || keeper.has_used_board()).then(|| keeper.keep());
                _ = has_prompt.then(|| keeper.keep_drawing());
            }
            // Hold the lock until the process ends, so that no other frame is drawn.
            let mut stdout = std::io::stdout().lock();
            terminal::restore();
            _ = stdout.write_all(END_BRACKETED_PASTE);
            _ = tcsetattr(&stdout, OptionalActions::Now, &modes);
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().stack_size(lifesh::STACK_BYTES).spawn(end).map(drop)
}

/// While `defer` is set, Ctrl-Z waits for [`take_stop`], so the terminal can be restored first.
pub fn defer_stops(defer: bool) {
    STOP_AT_ONCE.store(!defer, Ordering::Relaxed);
    take_stop();
}

pub fn request_stop() {
    STOP_WANTED.store(cfg!(unix), Ordering::Relaxed);
}

pub fn take_stop() -> bool {
    STOP_WANTED.swap(false, Ordering::Relaxed)
}

/// Stops the program until it is resumed.
pub fn stop() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
}
