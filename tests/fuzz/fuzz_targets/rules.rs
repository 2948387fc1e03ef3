//! Any text is refused as a rule or a grid, or reads as one whose canonical form reads the same.
#![no_main]

use lifesh::{Grid, Rule, World};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
    if let Ok(rule) = rule.parse::<Rule>() {
        assert_eq!(rule.to_string().parse::<Rule>().ok(), Some(rule));
    }
    if let Ok(world) = suffix.parse::<Grid>().and_then(|grid| World::new(grid, Rule::default())) {
        assert_eq!(World::new(world.grid(), Rule::default()).ok(), Some(world));
    }
});
