//! Transcripts, the sessions shown in the docs, and the teaching scripts.
//!
//! `LIFESH_UPDATE=1 cargo test` rewrites the transcripts and the docs with today's output.

use std::path::Path;

use lifesh::{Options, replay};

use crate::{Folder, files_in, project};

pub fn check(path: &Path, old: &str, new: &str) {
    if old != new && std::env::var_os("LIFESH_UPDATE").is_some() {
        return std::fs::write(path, new).unwrap();
    }
    assert!(
        old == new,
        "{}\n{}",
        path.display(),
        similar::TextDiff::from_lines(old, new).unified_diff()
    );
}

/// The first line of what this build records.
pub fn version_line() -> String {
    let folder = Folder::new();
    folder.run(&["--record", "empty.session"]);
    folder.read("empty.session")
}

/// What a transcript gives now, to the last character.
fn updated(transcript: &str) -> String {
    replay(transcript, &project("tests/sessions"), &Options::default()).unwrap().updated
}

/// What the entries in a page of the manual give now. A page leaves out what only a replay reads.
fn shown(entries: &str) -> String {
    let transcript = updated(&(version_line() + entries));
    let lines = transcript.lines().skip(1).filter(|line| !line.starts_with(">= "));
    lines.map(|line| format!("{line}\n")).collect()
}

#[test]
fn every_transcript_replays() {
    for path in files_in("tests/sessions", "session") {
        let text = std::fs::read_to_string(&path).unwrap();
        check(&path, &text, &updated(&text));
        let ran = Folder::new().run(&["--exact", "--replay", path.to_str().unwrap()]);
        assert_eq!(ran.status, Some(0), "{}", ran.out);
    }
}

/// Runs the `$ ` lines of a block, and puts below each what it prints, and its exit
/// status if that is not 0.
#[cfg(unix)]
fn console(block: &str, folder: &Folder) -> String {
    let binaries = Path::new(crate::PROGRAM).parent().unwrap().display();
    let run = |line: &str| {
        let script = format!("PATH=\"{binaries}:$PATH\"; set -o pipefail; exec 2>&1; {line}");
        let ran = crate::finish(folder.command("bash", &["-c", &script]), b"");
        match ran.status.unwrap() {
            0 => format!("$ {line}\n{}", ran.out),
            status => format!("$ {line}\n{}[exit status {status}]\n", ran.out),
        }
    };
    block.lines().filter_map(|line| line.strip_prefix("$ ")).map(run).collect()
}

#[test]
fn the_sessions_in_the_docs_are_real() {
    for path in files_in("docs", "md").into_iter().chain([project("README.md")]) {
        #[cfg(unix)]
        if path.ends_with("grading.md") && !*crate::grading::CAN_CONFINE {
            continue;
        }
        let page = std::fs::read_to_string(&path).unwrap();
        // An example may use the files that earlier ones on its page have made.
        let folder = Folder::new();
        // Only at the start of a line is it a fence.
        const FENCE: &str = "\n```";
        let fresh = page.split(FENCE).enumerate().map(|(index, part)| {
            let (kind, fresh) = match part.split_once('\n').filter(|_| index % 2 == 1) {
                Some(("session", block)) => ("session", shown(&format!("{block}\n"))),
                #[cfg(unix)]
                Some(("console", block)) => ("console", console(block, &folder)),
                _ => return part.into(),
            };
            format!("{kind}\n{}", fresh.strip_suffix('\n').unwrap())
        });
        check(&path, &page, &fresh.collect::<Vec<_>>().join(FENCE));
    }
}

#[test]
fn the_animation_in_the_tutorial_is_what_its_script_makes() {
    let folder = Folder::new();
    folder.run(&["-f", project("scripts/lessons/picture.lifesh").to_str().unwrap()]);
    let [made, kept] = [folder.path("battle.gif"), project("docs/battle.gif")]
        .map(|path| crate::pictures::gif_frames(&path));
    assert!(made == kept, "run scripts/lessons/picture.lifesh in docs/");
}
