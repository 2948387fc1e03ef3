//! `parent` and `search`, against published patterns.

use serde_json::json;

use crate::{Folder, last};

/// By Marijn Heule, Christiaan Hartman, Kees Kwekkeboom and Alain Noels.
const EDEN: &str =
    "bob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!";

#[test]
fn a_garden_of_eden_is_an_orphan_until_it_is_changed() {
    let verdict = last(&format!("load '{EDEN}'; parent"));
    assert_eq!(
        [&verdict["found"], &verdict["orphan"], &verdict["population"]],
        [&json!(false), &json!(true), &json!(56)]
    );
    assert_eq!(last(&format!("load '{EDEN}'; erase 0 0 10 3; parent"))["found"], true);
}

#[test]
fn a_parent_becomes_the_world_in_its_colours_on_any_grid() {
    for setup in [
        "load glider; border open; move 2^80 0",
        "size 9; random seed 3; border klein",
        "size 8; rule tlife; random seed 4; border T0,8",
        "size 6; rule B135/S234H; random seed 5; border wrap",
    ] {
        let replies = Folder::new().json(&format!(
            "{setup}; next 3; save a.mc; parent 2; next 2; expect same a.mc; expect gen 3"
        ));
        assert_eq!(replies[replies.len() - 4]["found"], true, "{setup}");
    }
}

#[test]
fn none_says_what_it_is_proved_of() {
    for (commands, words) in [
        ("size 1; set 0 0; parent", "no parent in this field, though"),
        ("border open; set 0 0; parent margin 0", "within a margin of 0"),
        ("size 4; search oscillator 3", "no oscillator of period 3 that fits this field"),
        ("size 6; search still max 3", "no still life of up to 3 cells"),
    ] {
        let ran = Folder::new().run(&["-qc", commands]);
        assert!(ran.status == Some(0) && ran.out.contains(words), "{commands}: {}", ran.out);
    }
}

#[test]
fn the_smallest_of_each_kind_is_the_published_one() {
    for (search, name) in [
        ("size 5; search spaceship 4 1 1 max 5", "glider"),
        ("size 7 6; search spaceship 4 -2 0 max 9", "lightweight spaceship"),
        ("size 5; search oscillator 2 max 3", "blinker"),
        ("size 4; set 0 0 1 0 0 1 3 3; search still max 7", "eater"),
        ("size 15; search oscillator 3 symmetry D8_1 max 48; expect pop <= 48", ""),
    ] {
        let found = last(&format!("{search}; border open; identify"));
        assert!(
            found["period"].is_u64() && (name.is_empty() || found["name"] == name),
            "{search}: {found}"
        );
    }
    let ship = last("size 16 5; search spaceship 3 0 1; border open; identify");
    assert_eq!([&ship["speed"], &ship["displacement"]], [&json!("c/3 orthogonal"), &json!([0, 1])]);
}

#[test]
fn a_ship_of_any_length_opens_on_the_plane_whatever_the_field() {
    let replies = Folder::new().json(
        "size 3; set 1 1; search spaceship 4 -2 0 width 4; search spaceship 4 -2 0 width 5; \
        identify; undo",
    );
    let [.., none, found, identity, undone] = &replies[..] else { panic!("{replies:?}") };
    assert_eq!([&none["found"], &none["population"]], [&json!(false), &json!(1)]);
    assert_eq!([&found["found"], &found["border"]], [&json!(true), &json!("open")]);
    assert_eq!(identity["apgcode"], "xq4_6frc");
    assert_eq!([&undone["width"], &undone["population"]], [3, 1]);
}

#[test]
fn the_widest_search_for_a_ship_keeps_to_the_memory() {
    let search = "search spaceship 7 0 1 width 23 symmetry D2_+";
    let ran = Folder::new().run(&["--memory", "32M", "-qc", search]);
    assert!(ran.status == Some(1) && ran.err.contains("memory"), "{ran:?}");
}

#[test]
fn the_answer_does_not_depend_on_the_threads() {
    let commands = "size 9; search oscillator 2 symmetry C2; save -; parent 2; save -";
    let [one, two] =
        ["1", "2"].map(|threads| Folder::new().run(&["--threads", threads, "-qc", commands]).out);
    assert!(one == two && one.contains('*'), "{one}");
}

#[test]
fn a_replay_takes_the_recorded_answer_but_checks_it() {
    let folder = Folder::new();
    folder.run(&["--record", "a.session", "-qc", "size 3; set 0 1 1 1 2 1; parent"]);
    let recorded = folder.read("a.session");
    let (start, _) = recorded.split_once(">answer").unwrap();
    assert_eq!(folder.run(&["--replay", "a.session"]).status, Some(0));
    for (answer, words) in
        [(">|none\n", "there is no parent"), (">|found 0 0\n>|*\n", "does not do what was asked")]
    {
        folder.write("b.session", format!("{start}>answer\n{answer}"));
        let ran = folder.run(&["--replay", "b.session"]);
        assert!(ran.status == Some(1) && (ran.out + &ran.err).contains(words), "{answer}");
    }
}

#[test]
#[cfg(unix)]
fn another_solver_is_run_but_not_trusted() {
    for (reply, words) in [
        ("s UNSATISFIABLE", "it is an orphan"),
        ("s SATISFIABLE\\nv 1 0", "does not do what was asked"),
        ("hello", "printed neither"),
    ] {
        let folder = folder_with_solver(&format!("grep -q '^p cnf' \"$1\" && printf '{reply}\\n'"));
        let ran = folder.run(&["--solver", "./solver", "-qc", "load glider; parent"]);
        assert!(format!("{}{}", ran.out, ran.err).contains(words), "{reply}: {ran:?}");
    }
}

#[test]
fn what_cannot_be_searched_is_refused_at_once() {
    for (commands, words) in [
        ("size 300; set 1 1; parent", "up to 65536 cells"),
        ("size 100; search oscillator 7", "up to 65536 cells"),
        ("rule B03/S23; search still", "with B0"),
        ("border open; search still", "has no field"),
        ("search spaceship 4 1 1 symmetry C2", "can have the symmetry C2"),
        ("soups 5 seed 1 root a", "but not both"),
        ("search spaceship 4 0 1 width 13", "a width of up to 12"),
        ("search spaceship 4 0 1 width 5 max 9", "no other option but `symmetry`"),
        ("rule B2/S34H; search spaceship 4 0 1 width 5", "the same in every direction"),
        ("search spaceship 4 0 0", "a move other than 0 0"),
    ] {
        let ran = Folder::new().run(&["-qc", commands]);
        assert!(ran.status == Some(1) && ran.err.contains(words), "{commands}: {}", ran.err);
    }
}

#[cfg(unix)]
fn folder_with_solver(script: &str) -> Folder {
    let folder = Folder::new();
    folder.write("script", format!("#!/bin/sh\n{script}\n"));
    // Had this process written it, another test's child might hold it open and keep it from running.
    assert!(folder.command("install", &["script", "solver"]).status().unwrap().success());
    folder
}

#[test]
#[cfg(unix)]
fn a_solver_that_fails_proves_nothing() {
    for (ending, words) in [
        ("echo out of memory >&2; exit 1", "status: 1, saying `out of memory`"),
        ("exit 10", "status: 10"),
        ("kill -s SEGV $$", "SIGSEGV"),
    ] {
        let folder = folder_with_solver(&format!("echo s UNSATISFIABLE; {ending}"));
        let ran = folder.run(&["--solver", "./solver", "-qc", "size 4; search still"]);
        assert!(ran.status == Some(1) && ran.err.contains(words), "{ending}: {ran:?}");
    }
    let folder = folder_with_solver("echo s UNSATISFIABLE; exit 20");
    assert!(
        folder.run(&["--solver", "./solver", "-qc", "search still"]).out.contains("there is no")
    );
}

#[test]
#[cfg(unix)]
fn a_solver_and_its_file_go_when_the_program_does() {
    use std::io::Read;

    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::TERM, Signal::KILL, Signal::INT] {
        // The pipe stays open for as long as the solver, or the `sleep` that it starts, is alive.
        let folder = folder_with_solver("exec 3>pipe; sleep 600 & echo \"$1\" >&3; wait");
        assert!(folder.command("mkfifo", &["pipe"]).status().unwrap().success());
        let arguments = ["--solver", "./solver", "-qc", "search still"];
        let mut child = folder.command(crate::PROGRAM, &arguments).spawn().unwrap();
        let mut pipe = std::fs::File::open(folder.path("pipe")).unwrap();
        let mut path = vec![0];
        pipe.read_exact(&mut path).unwrap();
        kill_process(Pid::from_child(&child), signal).unwrap();
        pipe.read_to_end(&mut path).unwrap();
        assert!(!child.wait().unwrap().success());
        assert!(!std::path::Path::new(str::from_utf8(&path).unwrap().trim()).exists());
    }
}
