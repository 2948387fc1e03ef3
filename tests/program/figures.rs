//! The figures that `identify` gives, against LifeWiki's and against trying every rule.

use serde_json::{Value, json};

use crate::{Folder, last};

fn identified(pattern: &str) -> Value {
    last(&format!("border open; load {pattern}; identify"))
}

#[test]
fn heat_volatility_box_and_mod_are_as_published() {
    for (pattern, heat, volatility, size, modulus) in [
        ("pulsar", 42.67, 0.73, [15, 15], 3),
        ("blinker", 4.0, 0.8, [3, 3], 1),
        ("beacon", 2.0, 0.25, [4, 4], 2),
        ("pentadecathlon", 22.4, 1.0, [16, 9], 15),
        ("glider", 4.0, 1.0, [3, 3], 2),
        ("lwss", 11.0, 1.0, [5, 4], 2),
    ] {
        let found = identified(pattern);
        for (key, published) in [("heat", heat), ("volatility", volatility)] {
            assert!((found[key].as_f64().unwrap() - published).abs() < 0.005, "{pattern}: {found}");
        }
        assert_eq!([&found["box"], &found["mod"]], [&json!(size), &json!(modulus)], "{pattern}");
    }
}

#[test]
fn symmetries_have_their_usual_names_in_any_orientation() {
    for (pattern, symmetry) in [
        ("block", "D8_4"),
        ("pulsar", "D8_1"),
        ("beehive", "D4_+2"),
        ("blinker", "D4_+1"),
        ("ship", "D4_x1"),
        ("beacon", "D4_x4"),
        ("boat", "D2_x"),
        ("toad", "C2_4"),
        ("tumbler", "D2_+1"),
        ("eater", "C1"),
    ] {
        for turn in ["", "; rotate 90"] {
            assert_eq!(identified(&format!("{pattern}{turn}"))["symmetry"], symmetry, "{pattern}");
        }
    }
}

#[test]
fn a_still_life_is_strict_only_if_it_has_no_still_part() {
    for (pattern, strict, words) in [
        ("eater", true, "a strict still life"),
        ("'2o$2o2$4o$o2bo!'", true, "a strict still life"),
        ("'2ob2o$2ob2o!'", false, "a pseudo still life"),
        ("'2o3b2o$2o3b2o!'", false, "several still lifes"),
    ] {
        assert_eq!(identified(pattern)["strict"], strict, "{pattern}");
        assert!(
            Folder::new().run(&["-qc", &format!("load {pattern}; identify")]).out.contains(words)
        );
    }
    assert_eq!(identified("blinker")["strict"], Value::Null);
}

#[test]
fn one_change_to_the_rule_matters_just_if_it_leaves_the_range() {
    assert_eq!(identified("glider")["rule_range"], json!(["B3/S23", "B3678/S0235678"]));
    for (pattern, period) in [("pulsar", 3), ("lwss", 4), ("eater", 1)] {
        let range = identified(pattern)["rule_range"].clone();
        let [least, greatest] = [0, 1].map(|end| range[end].as_str().unwrap().to_owned());
        let phases = |rule: &str| {
            let steps = "; next; save - life".repeat(period);
            let replies = Folder::new()
                .json(&format!("border open; load {pattern}; border open; rule {rule}{steps}"));
            Vec::from_iter(
                replies.iter().filter_map(|reply| reply["text"].as_str().map(String::from)),
            )
        };
        let usual = phases("B3/S23");
        for (side, digit) in
            (0..2).flat_map(|side| ('0'..='8').map(move |digit| (side, digit))).skip(1)
        {
            let has = |rule: &str| rule.split('/').nth(side).unwrap().contains(digit);
            let mut changed = ["B3", "S23"].map(String::from);
            changed[side] = if has("B3/S23") {
                changed[side].replace(digit, "")
            } else {
                format!("{}{digit}", changed[side])
            };
            let is_free = has(&greatest) && !has(&least);
            assert_eq!(phases(&changed.join("/")) == usual, is_free, "{pattern} under {changed:?}");
        }
    }
}
