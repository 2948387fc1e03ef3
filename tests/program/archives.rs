//! Zip archives that hold a pattern with its rule files.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Folder;

/// A rule in which every cell moves one step to the right.
const DRIFT: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar b={0,1,2}\nvar c={0,1,2}\na,b,c,b\n";
const ROW: &str = "x = 2, y = 1, rule = Drift\nAB!";
const BLINKER: &str = "x = 3, y = 1\n3o!";

fn folder_with(files: &[(&str, &str)]) -> Folder {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    let folder = Folder::new();
    folder.write("a.zip", zip.finish().unwrap().into_inner());
    folder
}

#[test]
fn a_pattern_runs_under_the_rule_beside_it_and_nothing_is_unpacked() {
    let folder =
        folder_with(&[("../rules/Drift.rule", DRIFT), ("row.rle", ROW), ("init.lua", "os.exit()")]);
    let replies = folder.json("load a.zip; info; next 5; info");
    let left = |reply: usize| replies[reply]["bounds"][0].as_i64().unwrap();
    assert_eq!(left(3) - left(1), 5);
    assert!(replies[0]["warnings"][0].as_str().unwrap().contains("`init.lua` was not run"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn one_of_several_patterns_must_be_chosen() {
    let folder = folder_with(&[("a.rle", BLINKER), ("b.rle", "x = 2, y = 2\n2o$2o!")]);
    assert!(folder.run(&["-qc", "load a.zip"]).err.contains("load a.zip picture 1"));
    assert_eq!(folder.json("load a.zip picture 2")[0]["population"], 4);
}

#[test]
fn an_archive_that_is_broken_or_unpacks_to_too_much_is_refused() {
    let folder =
        folder_with(&[("a.rle", &format!("{}{BLINKER}", "#C padding\n".repeat(2_000_000)))]);
    let whole = std::fs::read(folder.path("a.zip")).unwrap();
    folder.write("cut.zip", &whole[..whole.len() / 2]);
    for (name, error) in [("a.zip", "limit"), ("cut.zip", "archive")] {
        let ran = folder.run(&["--memory", "16M", name, "-qc", "status"]);
        assert!(ran.status == Some(1) && ran.err.contains(error), "{name}: {}", ran.err);
    }
}
