//! What `patterns` says of each built-in pattern is true.

use serde_json::json;

use crate::{Folder, files_in, last};

/// The number that follows `words` in a description.
fn number_after(description: &str, words: &str) -> Option<u64> {
    description.split_once(words)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

#[test]
fn every_description_is_true() {
    let listing = last("patterns");
    let entries = listing["patterns"].as_array().unwrap();
    assert_eq!(
        entries.len(),
        files_in("patterns", "txt").len() + files_in("patterns", "rle").len()
    );
    for entry in entries {
        let name = entry["name"].as_str().unwrap();
        let description = entry["description"].as_str().unwrap();
        let replies =
            Folder::new().json(&format!("size 13; load {name}; identify 200; settle 20000"));
        let [_, loaded, identity, settled] = &replies[..] else { panic!("{replies:?}") };
        let mut claims = Vec::new();
        for kind in ["still life", "oscillator", "spaceship"]
            .into_iter()
            .filter(|kind| description.contains(kind))
        {
            claims.push(identity["kind"] == kind);
        }
        claims.extend(
            number_after(description, "period ").map(|period| identity["period"] == period),
        );
        claims.extend(
            description
                .contains(" c/")
                .then(|| description.contains(identity["speed"].as_str().unwrap())),
        );
        claims.extend(
            description
                .contains(" cells")
                .then(|| description.contains(&format!("{} cells", loaded["population"]))),
        );
        claims.extend(
            number_after(description, "at generation ")
                .map(|generation| settled["generation"] == generation),
        );
        claims.extend(description.contains("dies out").then(|| settled["population"] == 0));
        claims.extend(description.contains("both colours").then(|| {
            loaded["white"] != 0
                && loaded["black"] != 0
                && identity["colour_period"] == identity["period"]
        }));
        claims.extend(description.contains("grows for ever").then(|| {
            settled["settled"] == false
                && last(&format!("load {name}; next 1e6"))["population"].as_u64() > Some(40_000)
        }));
        assert!(
            !claims.is_empty() && !claims.contains(&false),
            "{name}: {claims:?}\n{identity}\n{settled}"
        );
        if entry["kind"] == "standard" {
            assert_eq!((&loaded["width"], &loaded["height"]), (&json!(13), &json!(13)), "{name}");
            let cramped = last(&format!("size 1; load {name}; identify"));
            assert_eq!(
                cramped["apgcode"], identity["apgcode"],
                "{name} is not given the room that it needs"
            );
        }
    }
}

#[test]
fn every_well_known_object_loads_and_is_what_the_table_says() {
    let table = std::fs::read_to_string(crate::project("patterns/objects.tsv")).unwrap();
    let rows = table.lines().filter(|line| !line.starts_with('#'));
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split('\t'))));
    assert!(rows.len() > 300);
    let load = |row: &Vec<&str>| {
        let word = row[0].replace(['\'', '$'], "").replace([' ', '/'], "-");
        format!("border open; load {word}; identify 400\n")
    };
    let replies = Folder::new().json(&String::from_iter(rows.iter().map(load)));
    for (row, replies) in rows.iter().zip(replies.chunks(3)) {
        let [name, cells, description] = row[..] else { panic!("{row:?}") };
        let found = &replies[2];
        let kind = found["kind"].as_str().unwrap().replace("unknown", "not periodic");
        assert!(description.starts_with(&kind), "{name}: {found}");
        assert!(
            number_after(description, "period ").is_none_or(|period| found["period"] == period)
        );
        if cells.starts_with('x') {
            let first_name = rows.iter().find(|other| other[1] == cells).unwrap()[0];
            assert_eq!([&found["apgcode"], &found["name"]], [cells, first_name], "{name}");
        }
    }
}

#[test]
fn well_known_objects_are_found_by_a_word_and_left_out_of_the_plain_list() {
    for (name, speed) in [("copperhead", "c/10 orthogonal"), ("loafer", "c/7 orthogonal")] {
        assert_eq!(last(&format!("load {name}; identify"))["speed"], speed);
    }
    assert_eq!(last("load herschel; settle")["generation"], 128);
    assert_eq!(last("patterns galaxy")["patterns"][0]["name"], "koks-galaxy");
    assert!(!last("patterns")["patterns"].to_string().contains("galaxy"));
    assert_eq!(lifesh::Shell::complete("load copp").words, ["copperhead"]);
}
