//! Limits, and things going wrong around the program.

use std::io::Read;

use crate::{Folder, PROGRAM};

#[test]
fn past_a_limit_comes_a_refusal_and_the_world_is_as_it_was() {
    let folder = Folder::new();
    folder.write("loop.lifesh", "source loop.lifesh; source loop.lifesh");
    folder.write("long.rle", "x = 0, y = 0\n30000000o$30000000o!");
    for (command, message) in [
        ("size 65537", "from 1 to 65536"),
        ("next 2^99999999999", "the limit is 2^4096"),
        ("source loop.lifesh", "nested more than 32"),
        ("export a.png scale 9999", "the limit is 16384"),
        ("export a.gif frames 9999 scale 900", "pixels in all its frames"),
        ("plot 1e8 a.csv", "up to 10000000"),
        ("load long.rle", "more memory"),
        ("size 9000; save -; undo", "more memory"),
        ("size 65536; random; undo", "more memory"),
    ] {
        let ran = folder.run(&[
            "--memory",
            "8M",
            "--keep-going",
            "-qc",
            &format!("load glider; {command}; status"),
        ]);
        assert_eq!(
            (ran.status, ran.err.matches("error").count()),
            (Some(1), 1),
            "{command}: {}",
            ran.err
        );
        assert!(
            ran.err.contains(message) && ran.out == "gen 0  pop 5  white 0  black 5  9x9 dead\n",
            "{ran:?}"
        );
    }
    let ran = folder.pipe(&[], "a".repeat(17 << 20));
    assert!(
        ran.status == Some(1) && ran.err.contains("longer than the limit of 16 MiB"),
        "{ran:?}"
    );
}

#[test]
fn running_out_of_memory_stops_on_a_whole_generation() {
    let setup = "rule B2/S; size 30; random black seed 1; border open";
    let ran = Folder::new().run(&[
        "--memory",
        "200K",
        "--keep-going",
        "-qc",
        &format!("{setup}; next 1e6; status"),
    ]);
    let generation = ran.out.split(' ').nth(1).unwrap();
    assert!(
        ran.err.contains(&format!("ran out of memory at generation {generation}\n")),
        "{ran:?}"
    );
    assert_eq!(
        Folder::new().run(&["-qc", &format!("{setup}; next {generation}; status")]).out,
        ran.out
    );
}

#[test]
fn a_run_that_memory_makes_endless_is_stopped() {
    let ran =
        Folder::new().run(&["--memory", "100K", "-qc", "load acorn; border open; next 2^100"]);
    assert!(
        ran.status == Some(1) && ran.err.contains("ran out of memory at generation"),
        "{ran:?}"
    );
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let folder = Folder::new();
    let mut child = folder.command(PROGRAM, &["-c", "load pulsar; play 1e12"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn control_characters_never_come_out_raw() {
    let folder = Folder::new();
    folder.write(
        "evil.rle",
        "#N a\x1b[2J\u{9b}b</title>\n#O \x07\u{202e}\n#C \x1b]0;x\nx = 1, y = 1\no!",
    );
    let commands =
        "load evil.rle; save - rle; export e.svg; echo \x1b[1m; load \x1b[2J; \x1b[2J; rule \x1b";
    for flags in [
        &["--keep-going"][..],
        &["--keep-going", "--json"],
        &["--keep-going", "--record", "r.session"],
    ] {
        let ran = folder.run(&[flags, &["-c", commands]].concat());
        let transcript = std::fs::read_to_string(folder.path("r.session")).unwrap_or_default();
        let all = [ran.out, ran.err, folder.read("e.svg"), transcript].concat();
        assert!(
            all.contains("a") && !all.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']),
            "{all:?}"
        );
    }
    assert!(folder.read("e.svg").contains("<title>a[2Jb&lt;/title&gt;</title>"));
    assert_eq!(folder.run(&["--replay", "r.session"]).out, "r.session: ok\n");
}

#[test]
fn control_characters_in_arguments_never_come_out_raw() {
    const EVIL: &str = "a\u{202e}b\x1b[2J";
    let folder = Folder::new();
    folder.write("r.session", format!("> echo a\n{EVIL}\n"));
    for arguments in [
        &["-f", EVIL][..],
        &["--replay", EVIL],
        &["--exact", "--replay", "r.session"],
        &["--json", "--exact", "--replay", "r.session"],
        &["--color", "always", "--memory", EVIL],
        &["glider", EVIL],
    ] {
        let ran = folder.run(arguments);
        let all = ran.out + &ran.err;
        assert!(all.contains("u{202e}b") && !all.contains("\x1b[2J"), "{arguments:?}: {all:?}");
        assert!(!all.contains('\u{202e}'), "{arguments:?}: {all:?}");
    }
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    #[test]
    fn a_signal_in_the_middle_of_long_work_loses_nothing() {
        for (signal, command) in [
            (Signal::KILL, "plot 1e7 old.csv replace"),
            (Signal::INT, "plot 1e7 old.csv replace"),
            (Signal::INT, "export old.gif frames 1000 step 1000 scale 1 replace"),
            (Signal::INT, "settle 1e18"),
            (Signal::INT, "next 1e18"),
        ] {
            let folder = Folder::new();
            ["old.csv", "old.gif"].iter().for_each(|name| folder.write(name, "precious"));
            let commands = format!(
                "rule B34/S34; size 500; random black seed 1; echo ready; {command}; echo never"
            );
            let mut child = folder
                .command(PROGRAM, &["--record", "r.session", "--keep-going", "-qc", &commands])
                .spawn()
                .unwrap();
            let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
            assert_eq!(output.next().unwrap().unwrap(), "ready");
            std::thread::sleep(std::time::Duration::from_millis(50));
            kill_process(Pid::from_child(&child), signal).unwrap();
            let ended = child.wait_with_output().unwrap();
            assert_eq!(
                (output.count(), folder.read("old.csv"), folder.read("old.gif")),
                (0, "precious".into(), "precious".into())
            );
            if signal == Signal::INT {
                assert!(
                    ended.status.code() == Some(1)
                        && String::from_utf8_lossy(&ended.stderr).contains("interrupted"),
                    "{command}"
                );
                assert_eq!(folder.run(&["--replay", "r.session"]).status, Some(0), "{command}");
            }
        }
    }

    #[test]
    fn interrupted_soups_say_what_they_have_and_where_to_go_on() {
        let folder = Folder::new();
        let arguments = ["--record", "r.session", "--json", "-c", "echo ready; soups 1e9 from 5"];
        let mut child = folder.command(PROGRAM, &arguments).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        output.next().unwrap().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(1500));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let soups: serde_json::Value =
            serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
        // On a busy machine it may not have got through its first few.
        let Some(done) = soups["soups"].as_u64() else {
            return assert_eq!(soups["error"], "interrupted");
        };
        assert_eq!(
            soups["error"],
            format!("interrupted; add `from {}` to continue from here", 5 + done)
        );
        let again = folder.json(&format!("soups {done} from 5 seed {}", soups["seed"]));
        assert_eq!(again[0]["objects"], soups["objects"]);
        assert_eq!(folder.run(&["--replay", "r.session"]).status, Some(0));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_limit_of_the_process_gives_an_error_and_not_a_crash() {
    let folder = Folder::new();
    let commands = "load glider; size 40000; random seed 1; status";
    let script = format!("ulimit -v 200000; exec \"$0\" --keep-going -qc '{commands}'");
    let ran = crate::finish(folder.command("sh", &["-c", &script, crate::PROGRAM]), b"");
    assert_eq!(ran.status, Some(1), "{ran:?}");
    assert!(ran.err.contains("memory") && ran.out.contains("pop 5"), "{ran:?}");
}
