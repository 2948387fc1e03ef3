use proptest::prelude::*;

use super::*;
use crate::model::testing;

/// Each grid's cells are lettered in reading order, and drawn with the cells that surround them.
/// The letters follow Golly's help, except for a shifted Klein bottle: bgolly shifts that the
/// opposite way from its help, and we follow bgolly.
#[test]
fn edges_join_as_in_golly() {
    for (suffix, expected) in [
        ("P4,3", "...... .ABCD. .EFGH. .IJKL. ......"),
        ("T4,3", "LIJKLI DABCDA HEFGHE LIJKLI DABCDA"),
        ("T4+1,3", "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB"),
        ("T4,3+1", "HIJKLA LABCDE DEFGHI HIJKLA LABCDE"),
        ("K4*,3", "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD"),
        ("K4,3*", "DIJKLA LABCDI HEFGHE DIJKLA LABCDI"),
        ("K4*+1,3", "LKJILK DABCDA HEFGHE LIJKLI DCBADC"),
        ("K3,4*+1", "LJKLJ IABCG FDEFD CGHIA LJKLJ IABCG"),
        ("C4,3", "ALKJID LABCDI HEFGHE DIJKLA IDCBAL"),
        ("S3", "AADGC AABCG BDEFH CGHII GCFII"),
    ] {
        let space: Space = suffix.parse().unwrap();
        let [width, height] = space.sides().map(|side| i64::from(side.unwrap()));
        let letter = |(x, y): Spot| char::from(b'A' + (y * width + x) as u8);
        let row = |y| {
            String::from_iter(
                (-1..=width).map(|x| space.topology().locate((x, y)).map_or('.', letter)),
            )
        };
        assert_eq!(Vec::from_iter((-1..=height).map(row)).join(" "), expected, "{suffix}");
    }
}

/// The second of each pair is what bgolly writes.
#[test]
fn suffixes_are_written_as_golly_writes_them() {
    for (suffix, canonical) in [
        ("t30+35,20", "T30+5,20"),
        ("T30-35,20", "T30-5,20"),
        ("T30+30,20", "T30,20"),
        ("T30+5", "T30+5,30"),
        ("T30,", "T30,30"),
        ("T,20", "T0,20"),
        ("K30,20", "K30,20*"),
        ("K30*", "K30*,30"),
        ("K30*-2,20", "K30*+1,20"),
        ("C30", "C30,30"),
        ("S30", "S30"),
        ("T0,0", ""),
    ] {
        assert_eq!(suffix.parse::<Space>().map(Space::suffix), Ok(canonical.into()));
    }
}

#[test]
fn each_impossible_grid_has_its_reason() {
    for (suffixes, reason) in [
        ("Q3 T3,4,5 T3x4 K30+1*,20 T3++1", "expected P, T"),
        ("T65537,1 P99999999999", "up to 65536"),
        ("K30*,0 C30,0 S0", "infinite one way"),
        ("T30*,20 K30*,20*", "has a `*`"),
        ("T30+1,20+1 T30+1,0 K30*,20+1 C30+1,20 P30+1,20 S30+1", "a shift needs"),
        ("K31*+1,20", "an even length"),
        ("S30,20", "must be square"),
    ] {
        for suffix in suffixes.split(' ') {
            assert!(suffix.parse::<Space>().unwrap_err().to_string().contains(reason), "{suffix}");
        }
    }
}

proptest! {
    #![proptest_config(testing::seeded(300))]

    #[test]
    fn patches_cover_an_area_as_locate_does(space in testing::space(1..12, 1..12), first in (-20..9i64, -20..9i64)) {
        prop_assert_eq!(space.suffix().parse(), Ok(space));
        let topology = space.topology();
        let mut found = Vec::new();
        topology.each_patch::<5>(first, (first.0 + 23, first.1 + 17), |patch| {
            let [columns, rows] = patch.in_block();
            for (x, y) in columns.flat_map(|x| rows.clone().map(move |y| (x, y))) {
                found.push((patch.on_plane(x, y), (5 * patch.block.0 + x as i64, 5 * patch.block.1 + y as i64)));
            }
        });
        found.sort_unstable();
        let area = (0..24).flat_map(|dx| (0..18).map(move |dy| (first.0 + dx, first.1 + dy)));
        prop_assert_eq!(found, Vec::from_iter(area.filter_map(|at| Some((at, topology.locate(at)?)))));
    }
}
