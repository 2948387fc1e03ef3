//! Writing to files of every kind loses nothing that was there.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

use rustix::process::{Pid, Signal, geteuid, kill_process};

use crate::{Folder, PROGRAM, Ran, finish};

/// Runs a line of the system's shell, in which `lifesh` is the program.
fn sh(folder: &Folder, line: &str) -> Ran {
    let script = format!("lifesh() {{ '{PROGRAM}' \"$@\"; }}; {line}");
    finish(folder.command("sh", &["-c", &script]), b"")
}

fn names_in(folder: &Folder) -> usize {
    fs::read_dir(folder.path("")).unwrap().count()
}

#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let long = "n".repeat(250);
    for (command, name) in
        [("save", "old.rle"), ("export", "old.png"), ("plot 900", "old.csv"), ("save", &long)]
    {
        for links in [1, 2] {
            let folder = Folder::new();
            folder.write(name, "precious");
            if links == 2 {
                fs::hard_link(folder.path(name), folder.path("link")).unwrap();
            }
            let commands = format!("size 300; random seed 1; {command} {name} replace; echo on");
            let ran = sh(&folder, &format!("ulimit -f 2; lifesh --keep-going -qc '{commands}'"));
            assert!(ran.err.contains("file too large") && ran.out == "on\n", "{ran:?}");
            assert_eq!((folder.read(name).as_str(), names_in(&folder)), ("precious", links));
        }
    }
}

#[test]
fn saving_keeps_links_and_the_mode() {
    for name in ["real.txt".into(), "n".repeat(250)] {
        for old in ["", "something much longer than the new world"] {
            let folder = Folder::new();
            folder.write(&name, old);
            fs::set_permissions(folder.path(&name), PermissionsExt::from_mode(0o640)).unwrap();
            symlink(&name, folder.path("soft.txt")).unwrap();
            folder.json("size 1; save soft.txt replace");
            assert!(folder.path("soft.txt").is_symlink());
            assert_eq!(folder.read(&name), "1 1\n \n");

            folder.write(&name, old);
            fs::hard_link(folder.path(&name), folder.path("hard.txt")).unwrap();
            folder.json("size 2 1; save hard.txt replace");
            assert_eq!(folder.read(&name), "2 1\n  \n");
            assert_eq!(folder.path(&name).metadata().unwrap().mode() & 0o777, 0o640);
            assert_eq!(names_in(&folder), 3);
        }
    }
}

#[test]
fn a_writable_file_in_an_unwritable_folder_is_saved() {
    /// Folders refuse nothing to root, so root hands the job to the user `nobody`.
    const NOBODY: u32 = 65_534;
    let folder = Folder::new();
    let made = format!("cp '{PROGRAM}' copy; echo old > w.txt; chmod 666 w.txt; chmod 555 . copy");
    assert_eq!(sh(&folder, &made).status, Some(0));
    let copy = folder.path("copy");
    let mut command = folder
        .command(copy.to_str().unwrap(), &["-qc", "size 1; save w.txt replace; save new.txt"]);
    if geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    let ran = finish(command, b"");
    fs::set_permissions(folder.path(""), PermissionsExt::from_mode(0o700)).unwrap();
    assert_eq!(folder.read("w.txt"), "1 1\n \n");
    assert!(ran.err.contains("cannot write `new.txt`: permission denied"), "{ran:?}");
}

#[test]
fn the_name_of_a_folder_never_makes_a_file() {
    for command in ["save new/", "save new/.", "plot 5 new/", "record new/"] {
        let folder = Folder::new();
        let ran = folder.run(&["-c", command]);
        assert!(ran.status == Some(1) && ran.err.contains("names a folder"), "{ran:?}");
        assert_eq!(names_in(&folder), 0);
    }
}

#[test]
fn a_redirected_stream_is_written_to_and_never_replaced() {
    const SAVED: &str = "1 1\n \n";
    let folder = Folder::new();
    for (line, expected) in [
        ("lifesh -qc 'size 1; save /dev/stdout' >> log", format!("old\n{SAVED}")),
        ("lifesh -qc 'size 1; save /dev/stderr' 2>> log", format!("old\n{SAVED}")),
        ("lifesh -qc 'size 1; save /dev/fd/3' 3>> log", format!("old\n{SAVED}")),
        ("lifesh -qc 'size 1; save /dev/stdout' | cat >> log", format!("old\n{SAVED}")),
        ("lifesh -qc 'size 1; echo a; save /dev/stdout; echo b' > log", format!("a\n{SAVED}b\n")),
        (
            "lifesh --record /dev/stderr -c 'echo a' 2>> log",
            format!(
                "old\n{}> echo a\na\n>= {{\"ok\":true,\"text\":\"a\"}}\n",
                crate::transcripts::version_line()
            ),
        ),
    ] {
        folder.write("log", "old\n");
        assert_eq!(sh(&folder, line).status, Some(0), "{line}");
        assert_eq!(folder.read("log"), expected, "{line}");
    }
}

#[test]
fn a_world_goes_through_a_named_pipe_whichever_end_comes_first() {
    for [before_saving, before_loading] in [["sleep 0.1", ":"], [":", "sleep 0.1"]] {
        let line = format!(
            "mkfifo pipe; ({before_saving}; lifesh -qc 'size 900; random 100% black seed 1; save pipe') &
            {before_loading}; lifesh pipe -qc status; wait"
        );
        let ran = sh(&Folder::new(), &line);
        assert!(ran.out.starts_with("gen 0  pop 810000 "), "{ran:?}");
    }
}

#[test]
fn ctrl_c_ends_the_wait_on_a_named_pipe() {
    let commands = ["load", "source", "diff", "save", "export", "plot 5", "record"];
    // With the pipe held open, the wait is for data or for room instead of for the other end.
    let idle = ["load", "size 900; save"].map(|command| (command, true));
    for (command, is_held) in commands.map(|command| (command, false)).into_iter().chain(idle) {
        let folder = Folder::new();
        let pipe = if command == "export" { "pipe.png" } else { "pipe" };
        sh(&folder, &format!("mkfifo {pipe}"));
        let _held =
            is_held.then(|| fs::File::options().read(true).write(true).open(folder.path(pipe)));
        let line = format!("echo ready; {command} {pipe}");
        let mut child = folder.command(PROGRAM, &["-qc", &line]).spawn().unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(50));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let ended = child.wait_with_output().unwrap();
        let error = String::from_utf8_lossy(&ended.stderr);
        assert!(error.contains("error: interrupted\n"), "{command}: {error}");
    }
}

#[test]
fn no_command_writes_over_another_kind_of_file_unless_it_is_told_to() {
    const SETUP: &str = "game static cells 3 computer both seed 1; settle";
    let folder = Folder::new();
    folder.json("load glider; save world rle; export picture.png; plot 3 table; game static; game save game");
    let ours = ["world", "picture.png", "table", "game"];
    let ours = ours.map(|name| std::fs::read(folder.path(name)).unwrap());
    let others = [
        "all: life\n\tcc life.c\n",
        "# Only comments\n# are here.\n",
        "x = 5\n",
        "42\n",
        "1,20\n2,35\n3,41\n",
        "name,mark\nAda,9\n",
        "My notes on the glider\n\n.O.\n..O\nOOO\n\nIt moves.\n",
        "<html><svg></svg></html>\n",
        "\0\u{1}\u{2}",
    ];
    for (own, command) in
        ["save a.png text", "export a.png", "plot 3 a.csv", "game save a.png"].iter().enumerate()
    {
        let name = if command.contains("csv") { "a.csv" } else { "a.png" };
        let olds = ours.iter().map(Vec::as_slice).chain(others.map(str::as_bytes)).enumerate();
        for (_, old) in olds.filter(|(kind, _)| *kind != own) {
            folder.write(name, old);
            folder.write("script", command);
            let ran = folder.run(&["-qc", SETUP, "-c", "source script"]);
            assert!(ran.status == Some(1) && ran.err.contains("add `replace`"), "{old:?}: {ran:?}");
            assert_eq!(std::fs::read(folder.path(name)).unwrap(), old);
        }
        folder.json(&format!("{SETUP}; {command} replace; {command}"));
        folder.write(name, "\n");
        folder.json(&format!("{SETUP}; {command}"));
    }
}

#[test]
fn every_command_writes_over_its_own_files() {
    let mut commands = String::new();
    for world in [
        "clear",
        "load glider",
        "load gosper-gun",
        "load wireworld; crop 0 0 1 1; clear",
        "size 65536 2",
    ] {
        for name in
            ["a.txt", "a.rle", "a.cells", "a.lif", "a.mc", "a.rle.gz", "a.txt.gz", "a forum"]
        {
            commands += &format!("load block; {world}; save {name}; save {name}\n");
        }
    }
    for command in
        ["export b.svg", "export b.gif", "plot 2 b.svg", "plot 2 b.png", "plot 2 b.csv.gz"]
    {
        commands += &format!("size 9; {command}; {command}\n");
    }
    let folder = Folder::new();
    folder.write("a.txt", "3 2\n0 1 0\n1 1 0\n");
    folder.write("a.rle", "#N Glider\nx = 3, y = 3, rule = Elsewhere\nbo$2bo$3o!\n");
    folder.write("titled.txt", "My glider\n.O.\n..O\nOOO\n");
    folder.json(&(commands + "load titled.txt; next; save titled.txt"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_saved_file_keeps_its_access_control_list_and_gains_none() {
    const ACCESS: &str = "system.posix_acl_access";
    // As Linux stores it: the owner and user 1234 may write, and the group may only read.
    let entries = [
        (1u16, 6u16, u32::MAX),
        (2, 6, 1234),
        (4, 4, u32::MAX),
        (16, 6, u32::MAX),
        (32, 0, u32::MAX),
    ];
    let mut list = 2u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        list.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
    }
    let folder = Folder::new();
    folder.json("save shared.rle; save own.rle");
    if xattr::set(folder.path("shared.rle"), ACCESS, &list).is_err() {
        return eprintln!("this file system has no access control lists");
    }
    xattr::set(folder.path(""), "system.posix_acl_default", &list).unwrap();
    folder.json("load glider; save shared.rle; save own.rle");
    assert_eq!(xattr::get(folder.path("shared.rle"), ACCESS).unwrap(), Some(list));
    assert_eq!(xattr::get(folder.path("own.rle"), ACCESS).unwrap(), None);
    assert_eq!(folder.json("load shared.rle")[0]["population"], 5);
}
