//! Checks the reference engine against bgolly. It needs that program, so only `.ci/run` runs it.

use std::process::Command;

use super::*;
use crate::format::{self, Format, Writer};
use crate::model::geometry::Point;
use crate::model::testing::{rule_of_any_family, space};

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    #[ignore = "needs bgolly"]
    fn the_reference_agrees_with_bgolly(
        space in prop_oneof![1 => Just(Space::Open), 3 => space(1..4, 1..4), 8 => space(1..14, 1..14)],
        rule in rule_of_any_family(false),
        seed: u64,
        generations in 1..8u64,
    ) {
        let control = Control::plain();
        let [width, height] = space.sides().map(|side| side.map_or(9, i64::from));
        let cells = soup(seed, (0, 0), (width, height), Some(Colour::Black));
        let world = World { pattern: pattern_of(&cells), rule: rule.clone(), ..World::empty(space) };
        let folder = tempfile::tempdir().unwrap();
        let [start, end] = ["start.rle", "end.rle"].map(|name| folder.path().join(name));
        let mut file = std::fs::File::create(&start).unwrap();
        Writer::new(&world, Format::Rle, false).unwrap().write(&mut file, &control).unwrap();
        let limit = generations.to_string();
        Command::new("bgolly").args(["-m", &limit, "-o"]).args([&end, &start]).output().unwrap();

        // bgolly's RLE has no position, and its rule is in its canonical form.
        let written = std::fs::read_to_string(end).unwrap();
        let (header, runs) = written.split_once('\n').unwrap();
        let ours = std::fs::read_to_string(start).unwrap();
        prop_assert!(ours.contains(&format!("{}\n", &header[header.find("rule").unwrap()..])), "{}", header);
        let theirs = format::read(format!("x = 0, y = 0\n{runs}").as_bytes(), &control).unwrap().world.pattern;
        let expected = pattern_of(&reference::advance(&cells, space, &rule, generations));
        prop_assert_eq!(expected.moved_to(&Point::default(), &control).unwrap(), theirs, "{}", header);
    }
}
