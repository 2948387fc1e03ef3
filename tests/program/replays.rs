//! Recording and replaying: versions, and what each may touch.

use crate::transcripts::version_line;
use crate::{Folder, Ran};

fn replay(transcript: &str) -> Ran {
    let folder = Folder::new();
    folder.write("r.session", transcript);
    folder.run(&["--replay", "r.session"])
}

#[test]
fn a_recording_replays_without_its_files_and_writes_none() {
    let here = Folder::new();
    here.write("w.txt", "3 3\r\n\r\n*O*");
    here.write("more.lifesh", "random\nnext 2");
    let commands =
        "load w.txt; next; save w.txt; save no/where.txt; source more.lifesh; echo > a; load w.txt";
    let ran = here.run(&["--record", "r.session", "--keep-going", "-qc", commands]);
    assert_eq!(ran.status, Some(1));

    let elsewhere = Folder::new();
    elsewhere.write("r.session", here.read("r.session").replace('\n', "\r\n"));
    let ran = elsewhere.run(&["--replay", "r.session"]);
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), "r.session: ok\n"));
    assert!(!elsewhere.path("w.txt").exists());

    let ran = replay(&here.read("r.session").replacen("pop 3", "pop 4", 1));
    assert_eq!(ran.status, Some(1));
    assert!(ran.out.contains("\n-gen 0  pop 4") && ran.out.contains("\n+gen 0  pop 3"), "{ran:?}");
}

#[test]
fn an_older_transcript_has_leeway_that_a_present_one_has_not() {
    const EMPTY: &str = "gen 0  pop 0  white 0  black 0  9x9 dead";
    for entries in [
        // There are new lines among the old.
        format!("> show\n0 | . . . . . . . . . |\n{EMPTY}\n"),
        format!("> status\nwarning: worded as it was then\n{EMPTY}\n"),
        format!("> help; status\nas it was\n`help COMMAND` explains one.\n{EMPTY}\n"),
        format!("> help next; status\nas it was\nTry:\n  next 1\n{EMPTY}\n"),
        // What was refused is skipped, with the rest of its line.
        format!("> status; load glider; next\n{EMPTY}\nerror: no\nhint: no\n> status\n{EMPTY}\n"),
        format!("> x = 1, y = 1\n> o!\nerror: pasted RLE: no\n> status\n{EMPTY}\n"),
        // So is a question that had no answer, since the answer would move the world on.
        "> set black 1 1\n> settle; expect gen 0\nnot settled within 9 generations\n".into(),
        "> census\n1  block\n1 object, and 5 cells in 1 group not found to be periodic\n".into(),
    ] {
        for older in ["", ">version 1\n"] {
            assert_eq!(replay(&format!("{older}{entries}")).out, "r.session: ok\n", "{entries}");
        }
        assert_eq!(replay(&(version_line() + &entries)).status, Some(1), "{entries}");
    }
}

#[test]
fn an_older_transcript_still_fails_on_any_other_result() {
    for entries in [
        "> status\ngen 1  pop 0  white 0  black 0  9x9 dead\n",
        "> size; rule\nB3/S23\n9x9\n",
        "> expect pop 1\n",
        "> echo error: now\nerror: then\n",
        "> size; nonsense\n8x8\nerror: unknown command\n",
        "> census\n1  block  xs4_33\n1 object\n",
        "> game static computer white seed 1; hint\nhint: set black 0,0 0,1 0,2\n",
    ] {
        let ran = replay(entries);
        assert!(ran.status == Some(1) && ran.out.ends_with("differs\n"), "{entries}: {ran:?}");
    }
}

#[test]
fn a_recording_replaces_only_a_transcript() {
    let folder = Folder::new();
    for text in [
        "1 1\n*\n",
        "> Note: this is a quotation.\n\nAnd this is my answer.\n",
        "> load the dishwasher\n\nDone.\n",
        "> help\n> me with this\n",
        "> # A heading in a quotation\n",
        ">gene 1\nACGT\n",
    ] {
        folder.write("notes.md", text);
        let ran = folder.run(&["--record", "notes.md", "-c", "show"]);
        assert!(ran.status == Some(1) && ran.err.contains("is not a transcript"), "{text}");
        assert_eq!(folder.read("notes.md"), text);
    }
    let released = crate::files_in("tests/released/v1/sessions", "session");
    let released = released.iter().map(|path| std::fs::read_to_string(path).unwrap());
    for text in released.chain(["".into(), "> echo a\na\n".into(), version_line()]) {
        folder.write("r.session", &text);
        folder.run(&["--record", "r.session", "-c", "echo b"]);
        assert_eq!(folder.read("r.session"), version_line() + "> echo b\nb\n", "{text}");
    }
}

#[test]
fn nothing_replaces_the_running_transcript() {
    for command in ["save r.svg text", "save ./r.svg rle", "export r.svg", "plot 5 r.svg"] {
        let folder = Folder::new();
        let ran = folder.run(&["--record", "r.svg", "--keep-going", "-c", command, "-c", "next"]);
        assert!(ran.err.contains("the transcript that is being recorded"), "{ran:?}");
        assert!(folder.read("r.svg").ends_with("gen 1  pop 0  white 0  black 0  9x9 dead\n"));
        assert_eq!(folder.run(&["--replay", "r.svg"]).status, Some(0));
    }
    Folder::new().json("record r.txt; record off; save r.txt");
}

#[cfg(unix)]
#[test]
fn a_replay_reads_only_under_its_own_folder_and_the_current_one() {
    let current = Folder::new();
    let beside = Folder::new();
    let private = Folder::new();
    private.write("secret", "password\n");
    let secret = private.path("secret");
    std::os::unix::fs::symlink(&secret, beside.path("link")).unwrap();
    let transcript = beside.path("r.session");
    let run = |input: &str| {
        beside.write("r.session", format!("{}> {input}\nran\n", version_line()));
        current.run(&["--replay", transcript.to_str().unwrap()])
    };
    let sideways = format!("../{}/secret", private.path("").file_name().unwrap().display());
    for path in [secret.to_str().unwrap(), &sideways, "link", "/dev/zero"] {
        let ran = run(&format!("source {path}"));
        assert!(
            ran.out.contains("+error: cannot read") && !ran.out.contains("password"),
            "{ran:?}"
        );
    }
    std::fs::create_dir(beside.path("below")).unwrap();
    beside.write("below/one", "echo ran");
    current.write("two", "echo ran");
    for path in ["below/one", "two", "/on/another/machine/two"] {
        assert_eq!(run(&format!("source {path}")).status, Some(0), "{path}");
    }
}
