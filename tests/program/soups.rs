//! Soups under other rules, symmetries and seeds. `tests/soups.tsv` has Catagolue's, from lifelib.

use serde_json::Value;

use crate::{Folder, last, project};

fn count_of(soups: &Value, key: &str, value: &str) -> u64 {
    let mut objects = soups["objects"].as_array().unwrap().iter();
    objects.find(|found| found[key] == value).map_or(0, |found| found["count"].as_u64().unwrap())
}

#[test]
fn catagolues_soups_open_in_all_twenty_symmetries() {
    let samples = std::fs::read_to_string(project("tests/soups.tsv")).unwrap();
    assert_eq!(samples.lines().count(), 20);
    for sample in samples.lines() {
        let [seed, symmetry, rle] = Vec::from_iter(sample.split('\t'))[..] else {
            panic!("{sample}")
        };
        let [ours, theirs] = [format!("hashsoup:{symmetry}:{seed}"), format!("'{rle}'")]
            .map(|name| last(&format!("load {name}; save - forum"))["text"].clone());
        assert_eq!(ours, theirs, "{symmetry}");
    }
}

#[test]
fn a_soups_name_opens_the_soup_that_was_counted() {
    for options in
        ["root k_a symmetry C2_2", "seed 3 symmetry D4_x1 both", "seed 4 rule highlife from 7"]
    {
        let text = Folder::new().run(&["-qc", &format!("soups 1 {options}")]).out;
        let load = text
            .lines()
            .find_map(|line| line.strip_prefix("longest-lived")?.split_once(": "))
            .unwrap()
            .1;
        let [soups, census] =
            [format!("soups 1 {options}"), format!("{load}; settle; next 840; census")]
                .map(|commands| last(&commands));
        for found in census["objects"].as_array().unwrap() {
            assert_eq!(
                found["count"],
                count_of(&soups, "apgcode", found["apgcode"].as_str().unwrap()),
                "{options}"
            );
        }
    }
}

#[test]
fn colours_change_no_count() {
    let [one, two] = ["", "both"].map(|colours| last(&format!("soups 40 seed 1 {colours}")));
    assert_eq!(count_of(&one, "name", "block"), count_of(&two, "name", "block"));
    let blocks = &two["objects"][0];
    assert!(
        ["white", "black"].iter().all(|colour| blocks[colour].as_u64().unwrap() > 0),
        "{blocks}"
    );
}

#[test]
fn switch_engines_have_catagolues_codes() {
    let soups = last("soups 1 seed 1 from 11610");
    let code = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
    assert_eq!(
        (count_of(&soups, "apgcode", code), soups["unsettled"].as_array().unwrap().len()),
        (1, 0),
        "{soups}"
    );
}

#[test]
fn an_explosive_rule_is_named() {
    let ran = Folder::new().run(&["-qc", "soups 1e9 seed 1 rule seeds"]);
    assert!(ran.status == Some(1) && ran.err.contains("B2/S is explosive"), "{}", ran.err);
}
