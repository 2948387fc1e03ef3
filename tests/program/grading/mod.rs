//! `lifesh grade`, on submissions that need only a POSIX shell and awk.

mod assignments;
#[cfg(target_os = "linux")]
mod confinement;
mod driving;
mod reports;

use std::sync::LazyLock;

use serde_json::Value;

use crate::{Folder, Ran};

/// Prints the generation that its first argument asks for, of the world in the second.
const LIFE: &str = "life() { awk -v generations=\"$1\" -f life.awk \"${2:-world.txt}\"; }\n";
const RUN: &str = "run = 'sh run.sh {world} {generations}'";
const RIGHT: &str = "life $2 $1";
const ONE_TEST: &str =
    "[[test]]\nname = 'small'\nworld = 'life/worlds/small.txt'\ngenerations = 3\n";

/// Where programs cannot be confined, the refusal must say how to go on.
pub static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
    let ran = Course::new("").0.run(&["grade", "life/assignment.toml", "life/solution"]);
    assert!(ran.status == Some(0) || ran.err.contains("--unconfined"), "{ran:?}");
    ran.status == Some(0)
});

/// A folder with the starter assignment in `life`, and another in `a.toml`.
struct Course(Folder);

impl Course {
    fn new(assignment: &str) -> Self {
        let folder = Folder::new();
        assert_eq!(folder.run(&["grade", "--init", "life"]).status, Some(0));
        folder.write("a.toml", assignment);
        Self(folder)
    }

    fn with_one_test(keys: &str) -> Self {
        Self::new(&format!("{keys}\n{ONE_TEST}"))
    }

    fn submit(&self, name: &str, script: &str) {
        self.0.write(&format!("{name}/life.awk"), self.0.read("life/solution/life.awk"));
        self.0.write(&format!("{name}/run.sh"), format!("{LIFE}{script}\n"));
    }

    fn arguments<'a>(more: &[&'a str]) -> Vec<&'a str> {
        [&["grade"][..], more, if *CAN_CONFINE { &[] } else { &["--unconfined"] }].concat()
    }

    fn grade(&self, arguments: &[&str]) -> Ran {
        self.0.run(&Self::arguments(arguments))
    }

    /// One object for each submission.
    fn marks(&self, arguments: &[&str]) -> Vec<Value> {
        let ran = self.grade(&[arguments, &["--json"]].concat());
        assert_eq!(ran.status, Some(0), "{ran:?}");
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// What one script gets on the first test of `a.toml`.
    fn result(&self, script: &str) -> Value {
        self.submit("s", script);
        self.marks(&["a.toml", "s"])[0]["tests"][0].clone()
    }
}
