//! Round trips of every format, and files as people and other programs write them.

use std::io::Write;
use std::sync::Arc;

use flate2::write::GzEncoder;
use num_bigint::BigUint;
use num_traits::Zero;
use proptest::prelude::*;

use super::error::Feature;
use super::*;
use crate::base::control::Control;
use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Point, Size};
use crate::model::pattern::{Pattern, Recolouring};
use crate::model::rule::{Rule, RuleOrName, TwoState};
use crate::model::testing::{cells_of, pattern_of, rule, scattered, seeded};
use crate::model::topology::{Border, Field, Space};
use crate::model::world::About;

const FORMATS: [Format; 5] =
    [Format::Text, Format::Rle, Format::Cells, Format::Life106, Format::Macrocell];

fn load(bytes: impl AsRef<[u8]>) -> Loaded {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    read(bytes.as_ref(), &Control::plain()).unwrap_or_else(|error| panic!("{error:?} in {shown:?}"))
}

/// The live cells in reading order, white ones marked with a `w`.
fn listing(text: &str) -> String {
    let mut cells: Vec<_> = cells_of(&load(text).world.pattern).into_iter().collect();
    cells.sort_by_key(|&((x, y), _)| (y, x));
    let word =
        |&((x, y), colour)| format!("{x},{y}{}", if colour == Colour::White { "w" } else { "" });
    cells.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    let ReadError { place, kind } = read(bytes.as_ref(), &Control::plain()).unwrap_err();
    format!(
        "{}{kind}",
        place.map_or_else(String::new, |(line, column)| format!("{line}:{column}: "))
    )
}

fn saved(world: &World, format: Format, gzip: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    Writer::new(world, format, gzip).unwrap().write(&mut bytes, &Control::plain()).unwrap();
    bytes
}

fn any_world() -> impl Strategy<Value = World> {
    let space = prop_oneof![
        Just(Space::Open),
        (1..140u32, 1..140u32, prop_oneof![Just(Border::Dead), Just(Border::Wrap)]).prop_map(
            |(width, height, border)| Space::Field(Field { size: Size { width, height }, border })
        )
    ];
    let note = || "[!-~é]([ -~]{0,20}[!-~])?";
    let about =
        (prop::option::of(note()), prop::option::of(note()), prop::collection::vec(note(), 0..3));
    let tint = prop::option::of(crate::model::testing::colour());
    (space, scattered(130), scattered(6), 0..200i64, tint, rule(true), any::<u128>(), about)
        .prop_map(
            |(space, mut cells, crowd, line, tint, rule, generation, (name, author, comments))| {
                cells.extend(crowd.into_iter().chain((0..line).map(|x| ((x, 9), Colour::Black))));
                let control = Control::plain();
                let paint = |colour| {
                    pattern_of(&cells).recoloured(Recolouring::To(colour), &control).unwrap()
                };
                let pattern = tint.map_or_else(|| pattern_of(&cells), paint);
                let about = Arc::new(About { name, author, comments, ..About::default() });
                World { pattern, space, rule, generation: generation.into(), about }
                    .clipped(&control)
                    .unwrap()
                    .0
            },
        )
}

/// The ways in which an editor or a system may save the same text.
fn resaved(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{crlf}").encode_utf16().flat_map(unit).collect()
    };
    let texts = [
        crlf.clone(),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.strip_suffix('\n').unwrap().into(),
        text.replace('\n', "  \n"),
        text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect(),
        format!("\n\n{text}\n\n"),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn rle_and_macrocell_keep_everything(world in any_world(), gzip: bool) {
        for format in [Format::Rle, Format::Macrocell] {
            let loaded = load(saved(&world, format, gzip));
            prop_assert_eq!((&loaded.world, loaded.warnings), (&world, vec![]));
        }
    }

    #[test]
    fn the_other_formats_keep_what_they_do_not_warn_of(world in any_world(), gzip: bool) {
        let control = Control::plain();
        for format in [Format::Text, Format::Cells, Format::Life106] {
            let Ok(writer) = Writer::new(&world, format, gzip) else {
                prop_assert!(world.pattern.palette() == Palette::Both && format != Format::Text);
                continue;
            };
            let Some(Warning::Dropped(_, lost)) = writer.dropped() else { panic!("the generation is lost") };
            let mut expected = world.pattern.clone();
            let loaded = load(saved(&world, format, gzip)).world;
            if lost.contains(&Feature::Position) {
                expected = expected.moved_to(&Point::default(), &control).unwrap();
            }
            if lost.contains(&Feature::Colour) {
                expected = expected.recoloured(Recolouring::Swap, &control).unwrap();
            }
            prop_assert_eq!(loaded.pattern, expected);
            prop_assert_eq!(loaded.about == world.about, !lost.contains(&Feature::Notes));
        }
    }

    #[test]
    fn saving_again_in_an_editor_changes_nothing(world in any_world()) {
        for format in FORMATS.into_iter().filter(|&format| Writer::new(&world, format, false).is_ok()) {
            let text = String::from_utf8(saved(&world, format, false)).unwrap();
            let expected = load(&text).world;
            for variant in resaved(&text) {
                prop_assert_eq!(&load(&variant).world, &expected, "{:?}", String::from_utf8_lossy(&variant));
            }
        }
    }

    #[test]
    fn a_damaged_file_never_panics(world in any_world(), at: prop::sample::Index, byte: u8) {
        for format in FORMATS.into_iter().filter(|&format| Writer::new(&world, format, false).is_ok()) {
            let mut bytes = saved(&world, format, false);
            *at.get_mut(&mut bytes) = byte;
            if let Ok(Loaded { world, .. }) = read(&bytes[..], &Control::plain()) {
                prop_assert!(world.clipped(&Control::plain()).unwrap().1.is_zero());
            }
        }
    }

    #[test]
    fn apgcodes_come_back(cells in scattered(60)) {
        let control = Control::plain();
        let black = pattern_of(&cells).recoloured(Recolouring::To(Colour::Black), &control).unwrap();
        let pattern = black.moved_to(&Point::default(), &control).unwrap();
        let code = format!("xp2_{}", apgcode::encode(cells_of(&pattern).into_keys()));
        prop_assert_eq!(apgcode::decode(&code, &control).unwrap(), pattern);
    }
}

#[test]
fn every_form_of_the_text_format_is_the_same_world() {
    let expected = load("4 3\n* O \n    \n  **\n").world;
    for text in [
        "4\t3\n* O\n\n  **",
        "4,3\n*.o.\n....\n..**\n",
        "4 x 3\n*\u{a0}O\n\n\u{a0}\u{a0}**\n\n\n\n",
    ] {
        let loaded = load(text);
        assert_eq!((&loaded.world, loaded.warnings), (&expected, vec![]), "{text:?}");
    }
    for (text, assumed) in [
        ("My world\n\n4x3\n* O      \n\n  **\n", "skipped line 1"),
        ("1984\n\n4 3\n* O\n\n  **\n", "ignored the 1984 next to the size"),
        ("# a title\n4 3\n* O\n\n  **\nThe end\n", "skipped lines 1 and 6"),
    ] {
        let loaded = load(text);
        assert_eq!((&loaded.world, &*loaded.warnings[0].to_string()), (&expected, assumed));
    }
    for text in ["4 3\n* O \n\n    \n\n  **\n", "4 3\n\n* O\n\n\n\n  **\n\n"] {
        let loaded = load(text);
        assert_eq!((&loaded.world, loaded.warnings), (&expected, vec![Warning::DoubleSpaced]));
    }
    assert_eq!(load("3\n*\n").world.size(), Some(Size { width: 3, height: 3 }));
    assert_eq!(load("3\n*\n").warnings, [Warning::MissingRows { found: 1, height: 3 }]);
    assert_eq!(listing("2 4\n  \n\n *\n\n  \n\n  \n"), "1,1");
}

#[test]
fn files_from_the_wild_load_as_in_golly() {
    for (text, cells) in [
        ("x = 1, y = 4\no3$o!", "0,0 0,3"),
        ("x=3, y=3, rule=B3/S23\n3b$3b$3o$!", "0,2 1,2 2,2"),
        ("  #C indented\n  X = 0, Y = 0\n  bo$\n  #C inside\n  xy2!and some text", "1,0 0,1 1,1"),
        ("#P 5 5\nx = 1, y = 1\n1\n2b2\no!", "12,0 13,0"),
        ("#Life 1.05\nx = 1, y = 1\n2o!", "0,0 1,0"),
        ("x = 2, y = 2, rule = B3 / S23, h = 1\n2o!", "0,0 1,0"),
        ("x = 2, y = 2, rule = B3/S23 bo$o!", "1,0 0,1"),
        ("bo$2bo!", "1,0 2,1"),
        (".A $2.A!", "1,0 2,1"),
        ("#C no header\no b\no$o!", "0,0 2,0 0,1"),
        ("Bob\nx = 1, y = 1\no!", "0,0"),
        ("#Life 1.05\n#P-1 -1\n*\n#P3 4\n*", "-1,-1 3,4"),
        ("#Life  1.06\n5 5", "5,5"),
        ("#MCell 4.20\n#GOLLY Immigration\n#L AB", "0,0 1,0w"),
        ("x = 3, y = 1, rule = Immigration\nBAB!", "0,0w 1,0 2,0w"),
        ("#CXRLE Pos=-3,-1\nx = 1, y = 3, rule = B3/S23:P6,5\no$o$o!", "0,1 0,2 0,3"),
        ("x = 2, y = 1, rule = B3/S23:T7,5\n2o!", "2,2 3,2"),
        ("x = 0, y = 1, rule = B3/S23:t7+0\n2o!", "0,0 1,0"),
        ("!Name: ragged\n.O\n\n*..o", "1,0 0,2 3,2"),
        (".O\nO", "1,0 0,1"),
        ("! ones\n.1.\n.11.", "1,0 1,1 2,1"),
        ("# a title\n*O\n", "0,0 1,0w"),
        ("#Life 1.05\n#N\n#P -1 -1\n.*\n\n*\n#P\n..*", "0,-1 -1,0 2,0"),
        ("#Life 1.06\n2 3\n 3 3\n3 3", "2,3 3,3"),
        ("[M2]\n$.*$\n4 0 0 0 1", "1,2"),
        ("[M2]\n#R Immigration\n1 1 0 0 2\n2 0 0 0 1", "0,1 1,2w"),
        ("#MCell 4.20\n#RULE 23/3\n#L .A$2\n#L B", "1,0 0,1 1,1"),
        ("#MCell 4.20\n#BOARD 9x9\n#L 4A", "3,4 4,4 5,4 6,4"),
        ("#MCell 4.20\n#BOARD 10x9\n#L 3A$A", "4,4 5,4 6,4 4,5"),
        ("#MCell 4.20\n#BOARD 0x0\n#L 2A", "0,0 1,0"),
        ("#r B3/S23:P20,20\nb2o$2o$bo!", "11,10 12,10 10,11 11,11 11,12"),
        ("! title\n3.O\n4.O\n2.3O", "3,0 4,1 2,2 3,2 4,2"),
        ("x = 70, y = 1\n#r Immigration\n3.2.3..B........!", "9,0w"),
        ("x = 70, y = 1\n3A\n#r Immigration\n.B........AB!", "0,0 1,0 2,0 4,0w 13,0 14,0w"),
        ("#MCell 4.20\n#L A\n#GOLLY Immigration\n#L 3.2.3..B........A", "0,0 10,0w 19,0"),
    ] {
        assert_eq!(listing(text), cells, "{text:?}");
    }
    assert_eq!(load(b"#N caf\xe9\no!").world.about.name.as_deref(), Some("caf\u{fffd}"));
    for text in [
        "#r 23/36\nx = 1, y = 1\no!",
        "x = 1, y = 1\n#r23/36\no!",
        "#Life\n#R23/36\n*",
        "[M2]\n#RB36/S23\n*$",
    ] {
        assert_eq!(load(text).world.rule.to_string(), "B36/S23", "{text:?}");
    }
}

#[test]
fn a_rule_is_read_as_it_was_meant_with_a_warning_where_programs_disagree() {
    let highlife: Rule = "B36/S23".parse().unwrap();
    for (head, rule, warning) in [
        ("x = 3, y = 1, r = b36/s23", highlife.clone(), None),
        ("x = 3, y = 1, rule = B36 S23", highlife.clone(), None),
        ("x = 3, y = 1, rule = B 36 / S 23", highlife.clone(), None),
        ("x = 3, y = 1, rule = Conway's Life", Rule::LIFE, None),
        ("x = 3, y = 1, rule = B3/S23 (Conway)", Rule::LIFE, None),
        ("x = 3, y = 1, rule = B3/S23 4", Rule::LIFE, Some(Warning::AfterRule("4".into()))),
        ("x = 3, y = 1, rlue = B36/S23", Rule::LIFE, Some(Warning::UnknownKey("rlue".into()))),
        ("#R see http://a.b/c\nx = 3, y = 1", Rule::LIFE, None),
        ("#R seen/heard 3\nx = 3, y = 1", Rule::LIFE, None),
        ("#R -22 -57\nx = 3, y = 1", Rule::LIFE, None),
        ("#R 23/36\nx = 3, y = 1", highlife.clone(), Some(Warning::CapitalRuleTag)),
        ("#r 23/36\nx = 3, y = 1, rule = B36/S23", highlife.clone(), None),
        (
            "#r 23/3\n#r 23/36\nx = 3, y = 1",
            highlife.clone(),
            Some(Warning::TwoRules { taken: RuleOrName::Rule(highlife.clone()) }),
        ),
        (
            "#r 23/3\nx = 3, y = 1, r = 23/36",
            highlife.clone(),
            Some(Warning::TwoRules { taken: RuleOrName::Rule(highlife.clone()) }),
        ),
        (
            "x = 3, y = 1, r = 23/36\n#r 23/3",
            highlife.clone(),
            Some(Warning::TwoRules { taken: RuleOrName::Rule(highlife.clone()) }),
        ),
    ] {
        let loaded = load(format!("{head}\n3o!"));
        assert_eq!((loaded.world.rule, loaded.warnings), (rule, Vec::from_iter(warning)), "{head}");
    }
    assert_eq!(load("#R see http://a.b/c\no!").world.about.comments, ["see http://a.b/c"]);
    assert_eq!(load("#Life 1.05\n#R 23/36\n#N\n*").world.rule, Rule::LIFE);
    let named = load("#Life 1.05\n#R 23/36\n#N Replicator\n*");
    assert_eq!((named.world.rule, named.warnings), (highlife, vec![Warning::NameAfterRule]));
}

#[test]
fn text_after_the_cells_is_kept_as_comments() {
    for (text, comments) in [
        ("x = 1, y = 1\no! found in 1970\n\n#C [[ GPS 5 ]]", &["found in 1970", "[[ GPS 5 ]]"][..]),
        ("x = 1, y = 1 o! one\n[[ ZOOM 9 ]]\n@RULE X\n@TABLE", &["one", "[[ ZOOM 9 ]]"]),
    ] {
        let world = load(text).world;
        assert_eq!(world.about.comments, comments);
        assert_eq!(load(saved(&world, Format::Rle, false)).world, world);
    }
    let long = load(format!("o!\nkept\n{}", "x".repeat(2 << 20)));
    assert_eq!(long.world.about.comments, ["kept"]);
    assert_eq!(long.warnings, [Warning::LongTrailer]);
}

#[test]
fn doubtful_files_load_with_a_warning() {
    for (text, warning) in [
        ("x = 1, y = 1\n3o", Warning::Unterminated),
        ("x = 0, y = 0, rule = B3/S23:P2,2\n5o!", Warning::OutsideField(3u8.into())),
        ("x = 1, y = 1\noz!", Warning::LetterZ),
        ("#C first\n#CXRLE Pos=1,1\no!", Warning::LateExtension),
        ("[M2]\n*$\n.*$\n", Warning::UnusedNodes(1)),
    ] {
        assert_eq!(load(text).warnings, [warning]);
    }
}

#[test]
fn refusals_give_the_place_and_the_cause() {
    for (text, message) in [
        ("", "the file is empty"),
        ("3 2\n*x*\n...\n", "2:1: `x` is a third symbol"),
        ("3 2\n**\t*\n", "2:1: expected one symbol for each cell"),
        ("2 4\n***\n*\n", "2:3: a live cell lies to the right of the 2x4 field; it fits if"),
        ("2 2\n*\n*\n *\n", "4:2: a live cell lies below the 2x2 field; correct"),
        ("0 5\n", "1:1: a field's sides run from 1 to 65536"),
        ("99999999999999999999999 5\n", "1:1: a field's sides"),
        (".O.\n#OO\n", "2:1: `#` is a third symbol"),
        ("x = 3, y = 1, rule = B3/S239\n3o!", "1:22: `B3/S239` is not a rule"),
        (
            "x = 1, y = 1, rule = B3/S23:S30,20\no!",
            "1:22: `:S30,20` is not a grid: a sphere must be",
        ),
        (
            "x = 1, y = 1, rule = B3/S23:T0+7,20\no!",
            "1:22: `:T0+7,20` is not a grid: a shift needs",
        ),
        ("x = 1, y = 1, rule = B3/S2z\no!", "1:22: `B3/S2z` is not a rule: 2 has no letter `z`"),
        (
            "x = 1, y = 1, rule = B3/S23Investigator\no!",
            "1:22: `B3/S23Investigator` is an Investigator rule",
        ),
        ("x = 1, y = 1, rule = LifeHistory\nG!", "2:1: this rule has no state 7"),
        ("x = 1, y = 1\noB!", "2:2: this rule has no state 2"),
        ("x = 1, y = 1\nok!", "2:2: expected `b`, `o`"),
        ("x = 1, y = 1\n3 o!", "2:3: expected no space"),
        ("x = 1, y = 1\n0b!", "2:2: expected a count from 1 up"),
        ("x = 1, y = 1\n99999999999999999999b!", "2:19: this count is too large"),
        ("x = 1, y = 1\n4000000000o!", "2:11: this count is too large"),
        ("x = 1, y = 1, rule = Immigration-B36-S23\nAB!", "two colours need a majority"),
        ("#R 23/39\nx = 1, y = 1\no!", "1:4: `23/39` is not a rule"),
        ("! ends\n.O\nO2", "3:2: expected a live or a dead cell"),
        ("#Life 1.06\n1 2 3", "2:5: expected the end of the line"),
        ("[M2]\n4 2 0 0 0", "2:3: node 1 points forward to node 2"),
        ("[M2]\n*$\n5 1 0 0 0", "3:3: node 1 has level 3, but its parent needs level 4"),
        ("[M2]\n9999 0 0 0 0", "2:1: this level is too large"),
        ("PK\u{3}\u{4}", "this is a zip archive"),
    ] {
        assert!(error(text).starts_with(message), "{text:?} gave {}", error(text));
    }
    assert!(
        error(format!("#C {}\no!", "x".repeat(1 << 20))).starts_with("1:1: this line is longer")
    );
}

#[test]
fn a_large_rle_comes_back_in_lines_of_70() {
    let control = Control::unwatched(1 << 30, 2);
    for density in [1, 5000, 9990] {
        let size = Size { width: 9000, height: 200 };
        let pattern = crate::model::random::fill(
            size,
            crate::model::random::Density(density),
            Palette::Both,
            1,
            &control,
        )
        .unwrap();
        let world = World::empty(Space::dead(size)).with_pattern(pattern);
        let mut text = Vec::new();
        Writer::new(&world, Format::Rle, false).unwrap().write(&mut text, &control).unwrap();
        assert!(text.split(|&byte| byte == b'\n').all(|line| line.len() <= 70));
        assert_eq!(load(text).world, world);
    }
}

#[test]
fn gzip_is_read_to_its_end() {
    let packed = saved(&load("3o!").world, Format::Rle, true);
    for length in 2..packed.len() {
        assert!(error(&packed[..length]).contains("cut off"), "{length}");
    }
    let member = |text: &str| {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    assert_eq!(load([member("x = 3, y = 1\n2o"), member("o!")].concat()).world, load("3o!").world);
    for padding in [1, 511, 70_000] {
        assert_eq!(load([member("3o!"), vec![0; padding]].concat()).world, load("3o!").world);
    }
    assert!(error([member("3o!"), b"\0\0rubbish after it".to_vec()].concat()).contains("damaged"));
}

#[test]
fn a_vast_world_is_only_for_macrocell() {
    let nodes: String =
        (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let world = load(format!("[M2]\n**$**$\n{nodes}")).world;
    assert_eq!(world.population(), BigUint::from(4u8) << 74);
    assert_eq!(load(saved(&world, Format::Macrocell, false)).world, world);
    for format in &FORMATS[..4] {
        assert!(
            Writer::new(&world, *format, false).err().unwrap().to_string().contains("macrocell")
        );
    }
    let empty = World { pattern: Pattern::default(), ..world };
    assert_eq!(
        saved(&empty, Format::Rle, false),
        b"#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n!\n"
    );
}

#[test]
fn the_rule_file_for_golly_is_the_table_that_is_written() {
    assert_eq!(
        include_str!("../../patterns/Immigration.rule"),
        two_colours::rule_file(TwoState::LIFE)
    );
}
