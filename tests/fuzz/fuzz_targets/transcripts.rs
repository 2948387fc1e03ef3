//! Any text is refused as a transcript, or replays to one that is read again without fault.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(replay) = lifesh_fuzz::replay(text) {
        assert!(lifesh_fuzz::replay(&replay.replayed).is_some());
    }
});
