//! Any file is refused, or loads as a world that macrocell and RLE give back whole.
#![no_main]

use std::sync::LazyLock;

use lifesh::{Flow, Shell};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fn load(bytes: &[u8]) -> Result<Shell, String> {
    let (mut options, mut output, path) =
        (lifesh_fuzz::options(), String::new(), FOLDER.path().join("file"));
    options.quiet = true;
    std::fs::write(&path, bytes).unwrap();
    let mut shell = Shell::new(options);
    if shell.load(path.to_str().unwrap(), &mut output) == Flow::Continue {
        Ok(shell)
    } else {
        Err(output)
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut shell) = load(bytes) else { return };
    for format in ["rle", "macrocell"] {
        let mut saved = String::new();
        if shell.run(&format!("save - {format}"), &mut saved) != Flow::Continue {
            continue;
        }
        match load(saved.as_bytes()) {
            Ok(again) => {
                assert_eq!(again.world().population(), shell.world().population());
                assert_eq!(again.world().generation(), shell.world().generation());
            }
            Err(error) => {
                assert!(error.contains("more memory") || error.contains("interrupted"), "{error}")
            }
        }
    }
});
