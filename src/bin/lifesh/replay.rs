//! `--replay`: runs transcripts again, and shows how they differ or brings them up to date.

use std::path::{Path, PathBuf};
use std::time::Duration;

use lifesh::{Monitor, Options, Replay, escape_controls};
use similar::TextDiff;

use crate::host::Console;

/// Whether every transcript came out the same, or has been updated.
pub fn run(paths: &[PathBuf], update: bool, options: &Options, console: &mut Console) -> bool {
    let mut all_well = true;
    for path in paths {
        all_well &= console.monitor.clone().during(|| replay(path, update, options, console));
        if console.monitor.interrupted() {
            break;
        }
    }
    all_well
}

fn replay(path: &Path, update: bool, options: &Options, console: &mut Console) -> bool {
    let text = match console.monitor.with_fatal_ctrl_c(|| lifesh::read_transcript(path, options)) {
        Ok(text) => text,
        Err(error) => return console.complain(path, &error),
    };
    let replay = match lifesh::replay(&text, path.parent().unwrap_or(Path::new("")), options) {
        Ok(_) if console.monitor.interrupted() => return console.complain(path, &"interrupted"),
        Ok(replay) => replay,
        Err(error) => return console.complain(path, &error),
    };
    let is_updated = update && replay.updated != text;
    if is_updated && let Err(error) = replay.write_updated(path) {
        return console.complain(path, &error);
    }
    let name = escape_controls(&path.to_string_lossy()).into_owned();
    let is_same = replay.recorded == replay.replayed;
    let diff = if is_same { String::new() } else { diff(&replay, &name) };
    let ok = is_same || update;
    if options.json {
        let [path, diff] = [name, diff].map(serde_json::Value::from);
        let facts = format!(r#""ok":{ok},"path":{path},"diff":{diff},"updated":{is_updated}"#);
        console.print(&format!("{{\"command\":\"replay\",{facts}}}\n"));
    } else if !is_same || !options.quiet {
        let verdict = match (is_updated, is_same) {
            (true, _) => "updated",
            (false, true) => "ok",
            (false, false) => "differs",
        };
        console.print(&format!("{diff}{name}: {verdict}\n"));
    }
    ok
}

fn diff(replay: &Replay, name: &str) -> String {
    let mut config = TextDiff::configure();
    config.timeout(Duration::from_secs(2));
    let lines = config.diff_lines(&replay.recorded, &replay.replayed);
    let mut diff = lines.unified_diff();
    diff.header(&format!("{name} (recorded)"), &format!("{name} (replayed)"));
    diff.to_string().lines().map(|line| format!("{}\n", escape_controls(line))).collect()
}
