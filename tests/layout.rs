//! The source keeps to the layers that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every source file under `folder`, but for tests, with its text up to its own tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().is_some_and(|name| name == "tests") {
            continue;
        } else if path.is_dir() {
            found.extend(sources(&path));
        } else {
            let text = fs::read_to_string(&path).unwrap();
            found.push((path, text.split("#[cfg(test)]\nmod tests {").next().unwrap().into()));
        }
    }
    found
}

/// The folders in the order of the manual's table.
fn layers() -> Vec<String> {
    let manual = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let names = manual.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("/` |"));
    names.map(|(name, _)| name.into()).collect()
}

/// The names that follow `prefix` in the `use` lines of `text`.
fn imports<'a>(text: &'a str, prefix: &str) -> BTreeSet<&'a str> {
    let paths = text.split(prefix).skip(1).map(|rest| rest.split(';').next().unwrap());
    let items = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split(',').collect(),
        None => vec![path],
    });
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    items.filter_map(|item| item.trim().split(|c| !is_in_name(c)).next()).collect()
}

#[test]
fn the_manual_lists_every_folder() {
    let entries = fs::read_dir(project("src")).unwrap().map(|entry| entry.unwrap().file_name());
    let present: BTreeSet<_> = entries.map(|name| name.into_string().unwrap()).collect();
    assert_eq!(present, layers().into_iter().chain(["lib.rs".into()]).collect());
}

#[test]
fn a_layer_uses_only_those_above_it() {
    let layers = layers();
    for (number, layer) in layers.iter().enumerate().filter(|(_, layer)| *layer != "bin") {
        for (path, text) in sources(&project("src").join(layer)) {
            for used in imports(&text, "use crate::") {
                assert!(layers[..=number].iter().any(|above| above == used), "{path:?}: {used}");
            }
        }
    }
}

#[test]
fn the_files_of_a_folder_do_not_import_each_other_in_a_circle() {
    let mut siblings: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
    for (path, text) in sources(&project("src")) {
        let module = if path.ends_with("mod.rs") { path.with_file_name("") } else { path };
        let prefix =
            if module.starts_with(project("src/bin")) { "use crate::" } else { "use super::" };
        let used = imports(&text, prefix).into_iter().map(|name| module.with_file_name(name));
        siblings.insert(module.with_extension(""), used.collect());
    }
    // What imports nothing that is left cannot be in a circle.
    loop {
        let left: BTreeSet<_> = siblings.keys().cloned().collect();
        siblings.retain(|_, used| !used.is_disjoint(&left));
        if siblings.len() == left.len() {
            break;
        }
    }
    assert!(siblings.is_empty(), "{:#?}", siblings.keys());
}

#[test]
fn kinds_of_space_are_matched_and_never_compared() {
    for (path, text) in sources(&project("src")) {
        for kind in ["Border::", "Space::", "Extent::"] {
            let compares = |operator| text.contains(&format!("{operator} {kind}"));
            assert!(!compares("==") && !compares("!="), "{path:?} would overlook a new grid");
        }
    }
}
