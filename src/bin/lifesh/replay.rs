//! `--replay`: runs transcripts again and shows how they differ.

use std::path::{Path, PathBuf};

use lifesh::{Monitor, Options, escape_controls};
use similar::TextDiff;

use crate::host::Console;

/// Whether every transcript came out the same.
pub fn run(paths: &[PathBuf], options: &Options, console: &mut Console) -> bool {
    let mut all_same = true;
    for path in paths {
        all_same &= console.monitor.clone().during(|| replay(path, options, console));
        if console.monitor.interrupted() {
            break;
        }
    }
    all_same
}

fn replay(path: &Path, options: &Options, console: &mut Console) -> bool {
    let text = match console.monitor.idly(|| std::fs::read_to_string(path)) {
        Ok(text) => text,
        Err(error) => return console.complain(path, &error),
    };
    let replay = match lifesh::replay(&text, path.parent().unwrap_or(Path::new("")), options) {
        Ok(_) if console.monitor.interrupted() => return console.complain(path, &"interrupted"),
        Ok(replay) => replay,
        Err(error) => return console.complain(path, &error),
    };
    let name = escape_controls(&path.to_string_lossy()).into_owned();
    let same = replay.recorded == replay.replayed;
    let mut diff = String::new();
    if !same {
        let mut config = TextDiff::configure();
        let lines = config
            .timeout(std::time::Duration::from_secs(2))
            .diff_lines(&replay.recorded, &replay.replayed);
        let text = lines
            .unified_diff()
            .header(&format!("{name} (recorded)"), &format!("{name} (replayed)"))
            .to_string();
        diff = text.lines().map(|line| format!("{}\n", escape_controls(line))).collect();
    }
    if options.json {
        let [path, diff] = [name, diff].map(serde_json::Value::from);
        let line = format!(r#"{{"command":"replay","ok":{same},"path":{path},"diff":{diff}}}"#);
        console.print(&format!("{line}\n"));
    } else if !same || !options.quiet {
        console.print(&format!("{diff}{name}: {}\n", if same { "ok" } else { "differs" }));
    }
    same
}
