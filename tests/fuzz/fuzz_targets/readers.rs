//! Any file is refused, or loads as a world that can be used, and that macrocell and RLE give
//! back whole.
#![no_main]

use std::sync::LazyLock;

use lifesh::{Colour, Flow, Shell, World};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fn load(bytes: &[u8]) -> Result<Shell, String> {
    let mut options = lifesh_fuzz::options();
    let mut output = String::new();
    let path = FOLDER.path().join("file");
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
    let loaded = load(bytes);
    // As an answer, the same file is also searched for a program's several pictures.
    let path = FOLDER.path().join("file");
    let check = format!("size 5 4; set 1 1 2 1 3 1; check 2 '{}'", path.display());
    Shell::new(lifesh_fuzz::options()).run(&check, &mut String::new());
    let resume = format!("game resume '{}'; score; game save -; next", path.display());
    Shell::new(lifesh_fuzz::options()).run(&resume, &mut String::new());
    let Ok(mut shell) = loaded else { return };
    for format in ["rle", "macrocell"] {
        let mut saved = String::new();
        if shell.run(&format!("save - {format}"), &mut saved) != Flow::Continue {
            continue;
        }
        // A string gets the warnings too, ahead of the file.
        let file = saved.split_inclusive('\n').skip_while(|line| line.starts_with("warning: "));
        match load(String::from_iter(file).as_bytes()) {
            Ok(again) => {
                assert_eq!(again.world().population(), shell.world().population());
                assert_eq!(again.world().generation(), shell.world().generation());
            }
            Err(error) => {
                assert!(error.contains("more memory") || error.contains("interrupted"), "{error}")
            }
        }
    }
    use_world(&mut shell);
});

/// A reader's fault may show only when the world is counted, drawn, turned or run.
fn use_world(shell: &mut Shell) {
    let counts = |world: &World| [world.count(Colour::White), world.count(Colour::Black)];
    let [white, black] = counts(shell.world());
    assert_eq!(&white + &black, shell.world().population());
    if shell.run("status; show; recolour swap; flip x", &mut String::new()) == Flow::Continue {
        // With more states, every cell counts as black.
        let has_white = shell.world().rule().states() == 2;
        assert_eq!(counts(shell.world()), if has_white { [black, white] } else { [white, black] });
    }
    // Each may fail for want of memory or patience, but none may panic.
    for command in ["next", "save -", "identify 4", "size 20", "next 30", "census"] {
        shell.run(command, &mut String::new());
    }
}
