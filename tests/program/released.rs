//! What released versions saved still opens.

use serde_json::json;

use crate::{Folder, files_in, project};

#[test]
fn released_transcripts_replay_and_migrate() {
    let folders = ["tests/released/v1/sessions", "tests/released/v2/sessions"];
    for path in folders.into_iter().flat_map(|folder| files_in(folder, "session")) {
        let folder = Folder::new();
        folder.write("r.session", std::fs::read(&path).unwrap());
        let ran = folder.run(&["--replay", "r.session"]);
        // These show results that `CHANGELOG.md` says have changed. Of the seeds, one game has.
        let differs = path.ends_with("surprises.session") || path.ends_with("seeds.session");
        if path.ends_with("seeds.session") {
            assert_eq!(ran.out.matches("\n-result").count(), 1, "{}", ran.out);
        }
        assert_eq!(ran.status, Some(differs.into()), "{path:?}\n{}{}", ran.out, ran.err);

        assert_eq!(folder.run(&["--update", "--replay", "r.session"]).status, Some(0));
        assert!(folder.read("r.session").starts_with(">version 3\n"));
        let ran = folder.run(&["--exact", "--replay", "r.session"]);
        assert_eq!(ran.out, "r.session: ok\n", "{path:?}");
    }
}

#[test]
fn released_games_resume_and_are_saved_as_they_were() {
    for path in files_in("tests/released/v2/games", "game") {
        let saved = crate::last(&format!("game resume '{}'; game save -", path.display()));
        assert_eq!(saved["text"], std::fs::read_to_string(&path).unwrap());
    }
}

#[test]
fn worlds_of_the_second_release_open_whole() {
    // The rule, the border, the generation, the population and the bounds.
    let one_colour = json!(["B36/S23", "wrap", 0, 6, [3, 1, 5, 3]]);
    let two_colours = json!(["B3/S2-i34q", "klein", 0, 6, [3, 1, 5, 3]]);
    let generations = json!(["345/2/4", "wrap", 0, 3, [4, 1, 3, 2]]);
    let larger = json!(["R2,C4,M1,S2..4,B3..3,NH", "wrap", 0, 3, [4, 1, 3, 2]]);
    for (names, expected) in [
        ("one-colour.rle one-colour.mc.gz", one_colour),
        ("one-colour.txt", json!(["B3/S23", "dead", 0, 6, [3, 1, 5, 3]])),
        ("one-colour.cells", json!(["B3/S23", "open", 0, 6, [0, 0, 5, 3]])),
        ("one-colour.lif", json!(["B3/S23", "open", 0, 6, [3, 1, 5, 3]])),
        ("two-colours.rle two-colours.mc", two_colours),
        ("b0.rle b0.mc", json!(["B03/S23", "tube", 1, 23, [2, 0, 7, 5]])),
        ("generations.rle generations.mc", generations),
        ("larger.rle larger.mc", larger),
        ("larger-tube.rle", json!(["R2,C4,M0,S2..4,B3..3,NM", "tube", 0, 4, [4, 1, 27, 2]])),
        ("wireworld.rle wireworld.mc", json!(["WireWorld", "dead", 0, 4, [6, 1, 27, 2]])),
    ] {
        for name in names.split(' ') {
            let path = project("tests/released/v2/worlds").join(name);
            let info = crate::last(&format!("load '{}'; info", path.display()));
            let facts = ["rule", "border", "generation", "population", "bounds"];
            assert_eq!(json!(facts.map(|key| &info[key])), expected, "{name}");
        }
    }
}

#[test]
fn released_worlds_open_whole() {
    let notes = "#N Pinned\n#O The lifesh project\n#C A first comment\n#C A second\n";
    let one_colour = format!("Pos=-3,-2 Gen=12\n{notes}x = 5, y = 3, rule = B36/S23:T12,7\n");
    let two_colours = format!("Pos=-3,-2 Gen=12\n{notes}x = 5, y = 3, rule = Immigration:P12,7\n");
    let far = format!(
        "Pos=-1180591620717411303421,100000000000000000001 Gen=12\n\
         {notes}x = 5, y = 3, rule = Immigration-B35-S23\n"
    );
    let black = "bo2bo$2bo$3o!";
    let mixed = ".A2.A$B.A$ABA!";
    for (name, head, cells) in [
        ("one-colour.rle", one_colour.as_str(), black),
        ("one-colour.rle.gz", &one_colour, black),
        ("one-colour.mc", &one_colour, black),
        ("one-colour.txt", "Pos=-3,-2\nx = 5, y = 3, rule = B3/S23:P12,7\n", black),
        ("one-colour.cells", &format!("Pos=0,0\n{notes}x = 5, y = 3, rule = B3/S23\n"), black),
        ("one-colour.lif", "Pos=3,1\nx = 5, y = 3, rule = B3/S23\n", black),
        ("two-colours.rle", &two_colours, mixed),
        ("two-colours.mc", &two_colours, mixed),
        ("two-colours.mc.gz", &two_colours, mixed),
        ("two-colours.txt", "Pos=-3,-2\nx = 5, y = 3, rule = Immigration:P12,7\n", mixed),
        ("far.rle", &far, mixed),
        ("far.mc", &far, mixed),
    ] {
        let path = project("tests/released/v1/worlds").join(name);
        let replies = Folder::new().json(&format!("load '{}'; save - rle", path.display()));
        let saved = replies[1]["text"].as_str().unwrap();
        assert!(saved.starts_with(&format!("#CXRLE {head}{cells}\n")), "{name}: {saved}");
        assert_eq!(replies[0]["warnings"], json!(null), "{name}");
    }
}
