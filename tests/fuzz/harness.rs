//! What the fuzz targets share. `docs/architecture.md` says how to run them.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};

use lifesh::{Monitor, Options};

/// Interrupts whatever goes on for long, so that `next 1e99` is not mistaken for a hang.
struct Impatient(AtomicI32);

impl Monitor for Impatient {
    fn interrupted(&self) -> bool {
        self.0.fetch_sub(1, Ordering::Relaxed) <= 0
    }
}

pub fn options() -> Options {
    let mut options = Options::default();
    options.memory = 4 << 20;
    options.monitor = Arc::new(Impatient(AtomicI32::new(300)));
    options
}

/// Replays a transcript in an empty folder, which is all that a replay can read.
pub fn replay(transcript: &str) -> Option<lifesh::Replay> {
    static EMPTY: std::sync::LazyLock<tempfile::TempDir> = std::sync::LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        std::env::set_current_dir(&folder).unwrap();
        folder
    });
    lifesh::replay(transcript, EMPTY.path(), &options()).ok()
}
