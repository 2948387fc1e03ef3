//! Any file is refused as a rule file, or reads as a rule that runs, and that an RLE carries whole.
#![no_main]

use lifesh::{Format, Grid, Simulator, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let simulator = || Simulator::new().with_memory(4 << 20);
    let Ok(rule) = simulator().add_rule(bytes) else { return };
    let states = rule.states();
    let mut world = World::new(Grid::Torus { width: 5, height: 4 }, rule).unwrap();
    for n in 0..20 {
        world.set_state(n % 5, n / 5, (n * n % states) as u8).unwrap();
    }
    let later = simulator().advance(&world, 3).unwrap();
    let mut saved = Vec::new();
    simulator().write(&world, Format::Rle, &mut saved).unwrap();
    let again = Simulator::new().read(&saved[..]).unwrap().world;
    assert_eq!(simulator().advance(&again, 3).unwrap(), later);
});
