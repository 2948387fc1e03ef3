//! Any line can be highlighted, completed and run, and no control code comes out.
#![no_main]

use lifesh::Shell;

libfuzzer_sys::fuzz_target!(|script: &str| {
    for line in script.lines() {
        Shell::highlight(line);
        Shell::hint(line, true);
        assert!(line.is_char_boundary(Shell::complete(line).start));
    }
    let transcript: String = script.lines().map(|line| format!("> {line}\n")).collect();
    if let Some(replay) = lifesh_fuzz::replay(&transcript) {
        assert!(!replay.replayed.contains('\x1b'));
    }
});
