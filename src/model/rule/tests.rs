use proptest::prelude::*;

use super::*;
use crate::model::testing;

/// From Golly's help.
const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn any_rule(spelling: &str) -> Rule {
    spelling.parse().unwrap()
}

fn rule(spelling: &str) -> TwoState {
    any_rule(spelling).two_state().unwrap()
}

#[test]
fn the_table_of_life_has_its_140_live_entries() {
    // Births are 8 choose 3, and survivals 8 choose 2 and 8 choose 3.
    let lives = Neighbourhood::all().filter(|&cells| TwoState::LIFE.table.next(cells));
    let (survivals, births): (Vec<_>, Vec<_>) = lives.partition(|cells| cells.is_alive());
    assert_eq!((births.len(), survivals.len()), (56, 28 + 56));
    assert!(births.iter().all(|cells| cells.0.count_ones() == 3));
    assert_eq!(rule(LIFE_AS_MAP).table, TwoState::LIFE.table);
}

#[test]
fn the_51_shapes_share_out_every_neighbourhood() {
    let members = SHAPES.iter().flat_map(|shape| shape.members);
    assert_eq!(SHAPES.len(), 51);
    assert_eq!(members.clone().map(|table| table.count()).sum::<u32>(), 512);
    assert_eq!(members.fold(Table::EMPTY, |all, table| all | table), !Table::EMPTY);
}

#[test]
fn the_least_even_birth_counts_only_neighbours() {
    for (spelling, parents) in [
        ("B3/S24", None),
        ("B357/S", None),
        ("B368/S23", Some(6)),
        ("B3/S2-i34q", None),
        ("B34w/S", Some(4)),
        ("B03/S", Some(0)),
        ("B135/SH", None),
        ("B13/SV", None),
        ("W150", None),
        ("W110", Some(2)),
    ] {
        assert_eq!(rule(spelling).even_birth(), parents, "{spelling}");
    }
}

#[test]
fn every_spelling_of_life_is_life() {
    let spellings = "B3/S23,b3s23,B3S23,S23/B3,s23b3,B3/23,23/3,B3_S32,B33/S232,Life,Conway's Life,\
        B3 / S23,23/B3,B3aceijknqry/S2-3";
    for spelling in spellings.split(',') {
        assert_eq!(spelling.parse(), Ok(Rule::LIFE), "{spelling}");
    }
}

/// The second of each pair is what bgolly writes.
#[test]
fn rules_are_written_as_golly_writes_them() {
    for (spelling, canonical) in [
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("S0", "B/S0"),
        ("B2ceikn/S", "B2-a/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("b2nic_s", "B2cin/S"),
        ("B2a2c/S", "B2ac/S"),
        ("B1-c/S2acek", "B1e/S2-in"),
        ("B2aceik3aceij/S3aceijk4aceijkn", "B2-n3aceij/S3-nqry4aceijkn"),
        ("2a34/3", "B3/S2a34"),
        ("34/2H", "B2/S34H"),
        ("b13s012v", "B13/S012V"),
        ("w030", "W30"),
        ("b03s23", "B03/S23"),
        ("mapAAD//w==", "MAPAAD//w"),
        ("MAPFgFoF2gXgH5oF4B+gH4A6A", "MAPFgFoF2gXgH5oF4B+gH4A6A"),
        ("Day & Night", "B3678/S34678"),
        ("JustFriendsHistory", "B2-a/S12History"),
        ("B2/S345/4", "345/2/4"),
        ("B2/S345/C4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("Brian's Brain", "/2/3"),
        ("2ceikn/2c/5", "2-a/2c/5"),
        ("34/2/4h", "34/2/4H"),
        ("1/2/256V", "1/2/256V"),
        ("MAPAAD//w==/3", "MAPAAD//w/3"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5,c2,m1,s34..58,b34..45,nc", "R5,C0,M1,S34..58,B34..45,NC"),
        ("R5,C2,S33-57,B34-45", "R5,C0,M0,S33..57,B34..45,NM"),
    ] {
        assert_eq!(any_rule(spelling).to_string(), canonical);
    }
    NAMES.iter().for_each(|(name, spelling)| assert_eq!(any_rule(name), any_rule(spelling)));
}

/// The examples of Golly's help.
#[test]
fn b0_rules_have_gollys_stand_ins() {
    for (spelling, stand_ins) in [
        ("B0123478/S01234678", ["B3/S23", "B3/S23"]),
        ("B03/S23", ["B1245678/S0145678", "B56/S58"]),
        ("B0124-k/S1c25", ["B34k5678/S01-c34678", "B367c/S4-k678"]),
    ] {
        let tables = [0u8, 1].map(|generation| rule(spelling).table_at(&generation.into()));
        assert_eq!(tables, stand_ins.map(|stand_in| rule(stand_in).table), "{spelling}");
    }
}

#[test]
fn a_rule_has_only_its_own_symmetries() {
    for (spelling, count, has_threefold_symmetry) in [
        ("B2-a/S12", 8, false),
        (LIFE_AS_MAP, 8, false),
        ("B2/S013V", 8, false),
        ("B2/S34H", 4, true),
        ("W22", 2, false),
        ("W110", 1, false),
    ] {
        let rule = rule(spelling);
        assert_eq!(
            (Rule::from(rule).symmetries().count(), rule.has_threefold_symmetry()),
            (count, has_threefold_symmetry),
            "{spelling}"
        );
    }
}

#[test]
fn other_families_are_named() {
    for (spelling, family) in [
        ("345/02/4", Family::FillsSpace),
        ("R5,C0,M1,S34..58,B0..45,NM", Family::FillsSpace),
        ("R2,C2,S3,B4,NL", Family::OtherArea),
        ("R2,C2,S3,B4,NW0010100010", Family::OtherArea),
        ("W111", Family::OddWolfram),
        ("B2o/S2m34H", Family::HexagonalLetters),
        ("WireWorld", Family::Table),
        ("Banks-I", Family::Table),
    ] {
        assert_eq!(spelling.parse::<Rule>(), Err(RuleError::Unsupported(spelling.into(), family)));
    }
}

#[test]
fn each_flaw_is_named() {
    let nonsense = ["B3/S239", "B3/S23 4", "23", "", "B3/B3", "S2/S3", "é/3", "B3/S2!", "B2a-c/S"];
    for (spelling, flaw) in nonsense.map(|text| (text, Flaw::Unreadable)).into_iter().chain([
        ("B1a/S", Flaw::Letter { count: 1, letter: 'a' }),
        ("b3s5z", Flaw::Letter { count: 5, letter: 'z' }),
        ("B3/S8c", Flaw::Letter { count: 8, letter: 'c' }),
        ("B22-a/S", Flaw::Repeated(2)),
        ("B7/SH", Flaw::BeyondReach(6)),
        ("B2a/SV", Flaw::BeyondReach(4)),
        ("MAPAAD//", Flaw::MapLength(5)),
        ("MAPAA?//w", Flaw::MapCharacter),
        ("W256", Flaw::WolframNumber),
        ("345/2/257", Flaw::States),
        ("345/2/1", Flaw::States),
        ("349/2/4", Flaw::Unreadable),
        ("R501,C2,S3,B4", Flaw::Range),
        ("R1,C2,S3,B9", Flaw::Counts(8)),
        ("R1,C0,M1,S4..3,B3..3,NN", Flaw::Counts(5)),
        ("R1,C2,B3,S2", Flaw::UnreadableLarger),
    ]) {
        assert_eq!(spelling.parse::<Rule>(), Err(RuleError::Malformed(spelling.into(), flaw)));
    }
}

#[test]
fn lists_of_counts_are_written_as_hrot_writes_them() {
    for (spelling, canonical) in [
        ("R2,C0,S9-12,4-6,7,B5", "R2,C2,S4-7,9-12,B5"),
        ("R3,C7,S,B2-3,N+", "R3,C7,S,B2-3,N+"),
        ("R3, C2, S4, B2, NH", "R3,C2,S4,B2,NH"),
    ] {
        assert_eq!(any_rule(spelling).to_string(), canonical);
    }
}

/// The sizes for range 2 are from Golly's help.
#[test]
fn each_area_has_its_number_of_cells() {
    let sizes = Area::LETTERS.map(|(letter, area)| (letter, area.size(2)));
    assert_eq!(sizes, [('M', 24), ('N', 12), ('C', 20), ('H', 18), ('+', 8), ('B', 12)]);
}

#[test]
fn a_rule_s_name_is_never_a_path() {
    for name in ["../x", "a/b", "a\\b", ".hidden", "/etc/passwd", "~", "C:x", "a\0", "x y"] {
        assert!(name.parse::<RuleOrName>().is_err(), "{name}");
    }
    assert_eq!("Banks-I".parse(), Ok(RuleOrName::File("Banks-I".into())));
}

#[test]
fn no_two_states_have_one_character() {
    let characters = (0..=255).map(|state| State(state).character());
    let characters = std::collections::HashSet::<char>::from_iter(characters);
    assert_eq!(characters.len(), 256);
    assert!(characters.iter().all(|&c| unicode_width::UnicodeWidthChar::width(c) == Some(1)));
}

proptest! {
    #![proptest_config(testing::seeded(300))]

    #[test]
    fn a_rule_reads_back_as_it_is_written(rule in prop_oneof![testing::rule_of_any_family(false), testing::generations_rule(), testing::larger_rule(1..501)]) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}
