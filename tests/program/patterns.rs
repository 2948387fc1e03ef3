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
            Folder::new().json(&format!("size 13; load {name}; identify 100; settle 20000"));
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
                && last(&format!("load {name}; next 1e6"))["population"].as_u64() > Some(100_000)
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
