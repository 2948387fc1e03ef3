//! Transcripts, the sessions shown in the docs, and the teaching scripts.
//!
//! `LIFESH_UPDATE=1 cargo test` rewrites the transcripts and the docs with today's output.

use std::path::Path;

use lifesh::{Options, replay};

use crate::{Folder, files_in, project};

fn check(path: &Path, old: &str, new: &str) {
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

fn replayed(transcript: &str) -> String {
    replay(transcript, &project("tests/sessions"), &Options::default()).unwrap().replayed
}

#[test]
fn every_transcript_replays() {
    for path in files_in("tests/sessions", "session") {
        let text = std::fs::read_to_string(&path).unwrap();
        check(&path, &text, &replayed(&text));
    }
}

/// Runs the `$ ` lines of a block in one folder, and puts what they print below each.
#[cfg(unix)]
fn console(block: &str) -> String {
    let folder = Folder::new();
    std::os::unix::fs::symlink(project("scripts"), folder.path("scripts")).unwrap();
    let binaries = Path::new(crate::PROGRAM).parent().unwrap().display();
    let run = |line: &str| {
        let script = format!("PATH=\"{binaries}:$PATH\"; exec 2>&1; {line}");
        format!("$ {line}\n{}", crate::finish(folder.command("sh", &["-c", &script]), b"").out)
    };
    block.lines().filter_map(|line| line.strip_prefix("$ ")).map(run).collect()
}

#[test]
fn the_sessions_in_the_docs_are_real() {
    for path in files_in("docs", "md").into_iter().chain([project("README.md")]) {
        let page = std::fs::read_to_string(&path).unwrap();
        let fresh =
            page.split("```").enumerate().map(|(index, part)| match part.split_once('\n') {
                Some(("session", block)) if index % 2 == 1 => {
                    format!("session\n{}", replayed(block))
                }
                #[cfg(unix)]
                Some(("console", block)) if index % 2 == 1 => {
                    format!("console\n{}", console(block))
                }
                _ => part.into(),
            });
        check(&path, &page, &fresh.collect::<Vec<_>>().join("```"));
    }
}

#[test]
fn every_script_runs() {
    for path in files_in("scripts", "lifesh") {
        let ran = Folder::new().run(&["-f", path.to_str().unwrap()]);
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{path:?}");
    }
}

#[test]
fn the_picture_in_the_readme_is_what_its_script_makes() {
    let folder = Folder::new();
    folder.run(&["-f", project("scripts/picture.lifesh").to_str().unwrap()]);
    let [made, kept] = [folder.path("battle.gif"), project("docs/battle.gif")]
        .map(|path| crate::pictures::gif_frames(&path));
    assert!(made == kept, "run scripts/picture.lifesh in docs/");
}

#[test]
fn a_recording_replays_without_its_files_and_writes_none() {
    let (here, elsewhere) = (Folder::new(), Folder::new());
    here.write("w.txt", "3 3\r\n\r\n*O*");
    here.write("more.lifesh", "random\nnext 2");
    let commands =
        "load w.txt; next; save w.txt; save no/where.txt; source more.lifesh; echo > a; load w.txt";
    let ran = here.run(&["--record", "r.session", "--keep-going", "-qc", commands]);
    assert_eq!(ran.status, Some(1));
    elsewhere.write("r.session", here.read("r.session").replace('\n', "\r\n"));
    let ran = elsewhere.run(&["--replay", "r.session"]);
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), "r.session: ok\n"));
    assert!(!elsewhere.path("w.txt").exists());

    elsewhere.write("r.session", here.read("r.session").replacen("pop 3", "pop 4", 1));
    let ran = elsewhere.run(&["--replay", "r.session"]);
    assert!(
        ran.status == Some(1)
            && ran.out.contains("\n-gen 0  pop 4")
            && ran.out.contains("\n+gen 0  pop 3"),
        "{ran:?}"
    );
}
