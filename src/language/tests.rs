use num_bigint::BigUint;

use super::*;

fn commands(line: &str) -> Vec<&str> {
    split(line).into_iter().map(|span| &line[span]).collect()
}

#[test]
fn lines_split_outside_quotes_and_comments() {
    assert_eq!(commands("  next 2 ;; show# a; b"), ["next 2", "show"]);
    assert_eq!(commands(r#"load "a;b #.txt"; save c\;d"#), [r#"load "a;b #.txt""#, r"save c\;d"]);
    assert_eq!(commands("echo don't; echo 'tis; next"), ["echo don't", "echo 'tis", "next"]);
}

#[test]
fn spellings_of_the_same_thing_parse_alike() {
    for spellings in [
        &["next 1000000", "NEXT 1_000_000", "n 1e6", "next 10^6", "next\u{a0}0001E6"][..],
        &["set white 3 4 -1 2", "set White 3,4 -1, 2", "set white 3 , 4, -1 +2"],
        &["size 20 7", "size 20x7", "size 20 X 7", "size 20,7"],
        &["size 20", "size 20 20"],
        &["random 50% both seed 1", "random seed 1 BOTH 50", "random 50.0 % seed 1 both"],
        &["load 'a b'", r#"load "a b""#, r"load a\ b", "load a b"],
        &["place a b rotate 180", "place 'a b' flip x flip y"],
        &["view zoom 3", "view zoom 4"],
    ] {
        let first = parse(spellings[0]).unwrap();
        spellings.iter().for_each(|other| assert_eq!(parse(other).as_ref(), Ok(&first), "{other}"));
    }
}

#[test]
fn a_command_is_spelt_so_that_it_parses_back() {
    const OTHERS: &str = "load 'a b' live # skip 2 picture 3; save - forum; save x mc replace; 3 4; \
        set state 9 1 -2; place 'a;b' 1 2 white flip y phase -3 xor; random 12.5% both seed 4; \
        border klein; border T0,9; border open; rule wireworld:T9,9; view 1 2 3 4; view zoom 8; \
        export a.gif scale 2 frames 3 step 4 fps 5 grid labels paper replace; label name ' #'; \
        soups 9 root a from 2 symmetry D8_1 rule highlife both; if not pop >= 3; expect 1 != -2; \
        for i in -1..2*(x+1); for f in 'a b' *.rle; game dynamic computer both level easy seed 1; \
        search spaceship 4 1 -1 symmetry D2_x max 9 seed 2; play 3 fps 4 step 5; echo; record 'off'";
    let examples = table::all().flat_map(|spec| spec.examples).copied();
    for text in examples.chain([OTHERS]).flat_map(commands).filter(|text| !text.contains('$')) {
        let command = parse(text).unwrap_or_else(|error| panic!("{text}: {error:?}"));
        assert_eq!(parse(&command.to_string()).as_ref(), Ok(&command), "{text} became {command}");
    }
}

#[test]
fn any_path_can_be_quoted() {
    for path in ["a", "a b", r"C:\x\", "it's", "\"", "a;b#c", r"\\server"] {
        assert_eq!(
            parse(&format!("source {}", quoted(path))),
            Ok(Command::Shell(Directive::Source(path.into())))
        );
    }
}

#[test]
fn huge_numbers_are_refused_without_being_computed() {
    assert_eq!(parse("next 2^4096"), Ok(Command::Next(BigUint::from(1u8) << 4096)));
    for count in ["2^4097", "2^99999999999", "1e99999999", "3^4000", &"9".repeat(100_000)] {
        assert_eq!(parse(&format!("next {count}")).unwrap_err().kind, SyntaxErrorKind::TooLarge);
    }
}

#[test]
fn every_keyword_in_a_form_is_one_the_grammar_takes() {
    for spec in table::all() {
        for keyword in spec.keywords() {
            let mut lines = vec![format!("{} ", spec.name())];
            let offers = |line: &String| assist::complete(line).words.contains(&keyword);
            for _ in 0..4 {
                let longer = lines.iter().flat_map(|line| {
                    let words = spec.keywords().chain(["1"]);
                    words.map(move |word| format!("{line}{word} "))
                });
                if !lines.iter().any(offers) {
                    lines = longer.filter(|line| assist::hint(line).is_some()).collect();
                }
            }
            let line = lines
                .into_iter()
                .find(offers)
                .unwrap_or_else(|| panic!("{keyword} is never offered"));
            let text = format!("{line}{keyword}");
            assert!(
                parse(&text).err().is_none_or(|error| error.span.start == text.len()),
                "{text}"
            );
        }
    }
}

#[test]
fn completion_offers_what_can_come_next() {
    for (line, words, paths) in [
        ("lo", &["load"][..], false),
        ("next; und", &["undo"], false),
        ("load pul", &["pulsar"], true),
        ("set ", &["black", "dead", "state", "white"], false),
        ("place glider 1 2 white ", &["erase", "flip", "orient", "phase", "rotate", "xor"], false),
        ("place glider rotate ", &["0", "180", "270", "90"], false),
        ("save ", &[], true),
        ("save x rl", &["rle"], false),
        ("expect same gos", &["gosper-gun"], true),
        ("help bor", &["border"], false),
        ("next # lo", &[], false),
    ] {
        let completions = assist::complete(line);
        assert_eq!((&completions.words[..], completions.paths), (words, paths), "{line}");
    }
}

#[test]
fn hints_show_the_arguments_still_to_type() {
    for (line, hint) in [
        ("set", Some(" white|black|dead X Y [X Y ...] | state N X Y [X Y ...]")),
        ("set white 1 ", Some("Y [X Y ...]")),
        ("set white 1,2 3 ", Some("Y [X Y ...]")),
        ("show; random black ", Some("[seed N]")),
        ("view ", Some("fit | X Y [W H] | zoom N")),
        ("view zoom ", Some("N")),
        ("next 5 ", None),
        ("se", None),
    ] {
        assert_eq!(assist::hint(line).as_deref(), hint, "{line}");
    }
}
