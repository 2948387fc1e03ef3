//! Tests of the `lifesh` program as its users meet it.

mod answers;
mod archives;
mod checking;
mod classroom;
mod faults;
mod figures;
mod games;
mod golly;
#[cfg(unix)]
mod grading;
mod growth;
mod lessons;
mod loading;
mod loops;
mod marks;
mod matches;
mod parts;
mod pasting;
mod patterns;
mod pictures;
mod released;
mod replays;
mod rules;
#[cfg(unix)]
mod saving;
mod scripting;
mod searching;
mod soups;
mod states;
mod student;
mod surroundings;
#[cfg(unix)]
mod terminal;
mod transcripts;
mod values;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_lifesh");

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let all = std::fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        all.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    files.sort();
    assert!(!files.is_empty(), "{folder} has no .{extension} files");
    files
}

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

/// An empty folder to run the program in, which is also its home.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.0).env("HOME", self.0.path());
        for variable in [
            "NO_COLOR",
            "FORCE_COLOR",
            "CLICOLOR",
            "CLICOLOR_FORCE",
            "XDG_STATE_HOME",
            "XDG_DATA_HOME",
        ] {
            command.env_remove(variable);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        finish(self.command(PROGRAM, arguments), input.as_ref())
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        self.pipe(arguments, "")
    }

    /// One object for each command, all of which must succeed.
    fn json(&self, commands: &str) -> Vec<Value> {
        let ran = self.run(&["--json", "-c", commands]);
        assert_eq!(ran.status, Some(0), "{commands}: {}", ran.err);
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn finish(mut command: Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    // The program may be right to stop reading.
    _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code(), out, err }
}

/// The object for the last of some commands.
fn last(commands: &str) -> Value {
    Folder::new().json(commands).pop().unwrap()
}
