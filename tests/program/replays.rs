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

    for ending in ["\r", "\r\n"] {
        assert_eq!(replay(&here.read("r.session").replace('\n', ending)).status, Some(0));
    }
}

/// The transcript of some commands, of which those after `record r.session` are in it.
fn recorded(folder: &Folder, commands: &str) -> String {
    folder.run(&["--keep-going", "-qc", commands]);
    let transcript = folder.read("r.session");
    let elsewhere = Folder::new();
    elsewhere.write("r.session", &transcript);
    let ran = elsewhere.run(&["--replay", "--exact", "r.session"]);
    assert_eq!(ran.status, Some(0), "{commands}\n{}", ran.out);
    transcript
}

#[test]
fn a_replay_judges_what_happened_and_not_the_words() {
    let commands = "record r.session; load glider; next; identify; let x = 2^80; expect pop 9";
    let transcript = recorded(&Folder::new(), commands);
    let reworded =
        transcript.replace("spaceship, period", "a ship of period").replace("expected", "want");
    assert_ne!(reworded, transcript);
    assert_eq!(replay(&reworded).status, Some(0));
    let folder = Folder::new();
    folder.write("r.session", &reworded);
    let ran = folder.run(&["--exact", "--replay", "r.session"]);
    assert!(ran.status == Some(1) && ran.out.contains("\n+glider: spaceship, period"), "{ran:?}");
    assert_eq!(folder.run(&["--update", "--replay", "r.session"]).out, "r.session: updated\n");
    assert_eq!(folder.read("r.session"), transcript);

    for (was, becomes) in [
        // The population stays the same, but the cells do not.
        ("> next\n", "> flip x\n"),
        ("\"period\":4", "\"period\":2"),
        ("2^80", "2^80 + 1"),
        ("pop 9\n", "pop 5\n"),
    ] {
        let ran = replay(&transcript.replacen(was, becomes, 1));
        assert!(ran.status == Some(1) && ran.out.ends_with("differs\n"), "{becomes}: {ran:?}");
    }
}

#[test]
fn an_older_transcript_is_judged_by_its_status_lines_and_its_errors() {
    const EMPTY: &str = "gen 0  pop 0  white 0  black 0  9x9 dead";
    for version in ["", ">version 1\n", ">version 2\n"] {
        for entries in [
            format!("> show\nanother drawing\n{EMPTY}\n"),
            format!("> help; status\nas it was\n{EMPTY}\n"),
            format!("> status; nonsense; next\n{EMPTY}\nerror: worded as it was then\n"),
            "> echo error: only an echo\nerror: only an echo\n".into(),
        ] {
            assert_eq!(replay(&format!("{version}{entries}")).out, "r.session: ok\n", "{entries}");
        }
        for entries in [
            "> status\ngen 1  pop 0  white 0  black 0  9x9 dead\n",
            "> next\ngen 2  pop 0  white 0  black 0  9x9 dead\n",
            "> expect pop 1\n",
            "> echo error: a; nonsense\nerror: a\n",
        ] {
            let ran = replay(&format!("{version}{entries}"));
            assert!(ran.status == Some(1) && ran.out.ends_with("differs\n"), "{entries}: {ran:?}");
        }
    }
    let refused_then = format!("> load glider\nerror: no\n> status\n{EMPTY}\n");
    assert_eq!(replay(&refused_then).status, Some(0));
    assert_eq!(replay(&format!(">version 2\n{refused_then}")).status, Some(1));
}

#[test]
fn a_transcript_holds_nothing_that_its_commands_do_not_need() {
    const CELLS: &str = "2o3b2o$7o";
    let folder = Folder::new();
    folder.write("private.rle", format!("#N SECRET\n#C SECRET\nx = 7, y = 2\n{CELLS}!\n"));
    std::fs::create_dir(folder.path("class")).unwrap();
    folder.write("class/a.txt", "1 1\n*\n");
    folder.write("class/notes.txt", "My password, which nobody should see, is\nSECRET\n");
    folder.write("Odd.rule", "@RULE Odd\nSECRET\n@TABLE\nn_states:0\n");
    folder.write("odd.rle", "#C SECRET\nx = 1, y = 1, rule = Odd\no!");
    std::fs::create_dir(folder.path("many")).unwrap();
    folder.write("many/1", "");
    folder.write("many/SECRET", "");
    let before = "load private.rle; copy SECRET; for SECRET in SECRET; end";
    for commands in [
        "load glider; next",
        "echo a; random seed 1; clear; size 5; info",
        "load class/notes.txt; game resume class/notes.txt; load odd.rle; clear; rule Odd",
        "load block; check 0 class",
        "for f in many/*; break; end",
    ] {
        let transcript = recorded(&folder, &format!("{before}; record r.session; {commands}"));
        assert!(!transcript.contains("SECRET") && !transcript.contains(CELLS), "{transcript}");
    }
    let transcript =
        recorded(&folder, &format!("{before}; next; record r.session; next; save a.txt"));
    assert!(!transcript.contains("SECRET") && !transcript.contains(CELLS), "{transcript}");
}

#[test]
fn a_late_recording_is_given_what_it_uses_of_the_session() {
    let folder = Folder::new();
    folder.write("picture.txt", "010\n010\n010\n");
    for (before, commands) in [
        ("load r-pentomino; next 9", "next; info; back 5; reset; undo; undo; undo; redo; next"),
        ("load glider; copy g; let x = 3; clear", "place g $x 1; let y = x + pop; echo $y"),
        ("load picture.txt", "border wrap; next; reload"),
        ("style classic; view 1 1 4 4; enter white; border wrap", "2 2; load acorn; next 9"),
        ("game dynamic computer white seed 1; 0 0 1 0", "0 1; next 3; pass; resign; score"),
        ("game static computer both seed 1; settle; back 2", "next; goto 0; rematch"),
        ("game static computer both seed 1; settle; game off", "score; rematch"),
        ("load wireworld; border open; move 2^70 0", "next 3; save - macrocell"),
    ] {
        let transcript = recorded(&folder, &format!("{before}; record r.session; {commands}"));
        assert!(!transcript.contains("error"), "{transcript}");
    }
}

#[test]
fn two_shells_cannot_record_to_one_file() {
    let folder = Folder::new();
    let mut first = lifesh::Shell::new(lifesh::Options::default());
    first.record(folder.path("r.session").to_str().unwrap(), &mut String::new());
    first.run("load glider", &mut String::new());
    for arguments in [["--record", "r.session"], ["-c", "save r.session text replace"]] {
        let ran = folder.run(&arguments);
        assert!(ran.status == Some(1) && ran.err.contains("is being recorded"), "{ran:?}");
    }
    first.run("next; record off", &mut String::new());
    assert_eq!(folder.run(&["--replay", "r.session"]).out, "r.session: ok\n");
    assert!(folder.read("r.session").contains("gen 1  pop 5"));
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
    for text in released.chain(["".into(), version_line()]) {
        folder.write("r.session", &text);
        folder.run(&["--record", "r.session", "-c", "echo b"]);
        assert!(
            folder.read("r.session").starts_with(&(version_line() + "> echo b\nb\n")),
            "{text}"
        );
    }
}

#[test]
fn nothing_replaces_the_running_transcript() {
    for command in ["save r.svg text", "save ./r.svg rle", "export r.svg", "plot 5 r.svg"] {
        let folder = Folder::new();
        let ran = folder.run(&["--record", "r.svg", "--keep-going", "-c", command, "-c", "next"]);
        assert!(ran.err.contains("a transcript that is being recorded"), "{ran:?}");
        assert!(folder.read("r.svg").contains("gen 1  pop 0  white 0  black 0  9x9 dead\n"));
        assert_eq!(folder.run(&["--replay", "r.svg"]).status, Some(0));
    }
    Folder::new().json("record r.txt; record off; save r.txt replace");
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
        current.run(&["--exact", "--replay", transcript.to_str().unwrap()])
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
