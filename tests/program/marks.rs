//! History and Super rules keep their marks, and questions look past them.

use serde_json::{Value, json};

use crate::loading::refusal;
use crate::{Folder, last};

/// The cells of an RLE so many generations on.
pub fn evolved(rule: &str, cells: &str, generations: u32) -> String {
    let saved =
        last(&format!("x = 0, y = 0, rule = {rule}\n{cells}\nnext {generations}; save - forum"));
    saved["text"].as_str().unwrap().lines().skip(1).collect()
}

/// The right cells are from the bgolly of Golly 5.
#[test]
fn marks_evolve_as_in_golly() {
    for (rule, cells, generations, expected) in [
        ("LifeHistory", "3A!", 1, ".A$BAB$.A!"),
        ("LifeHistory", "ECE$.D!", 1, ".A$DCD$.C!"),
        ("LifeHistory", "3AF!", 1, ".A$BABF$.A!"),
        (
            "LifeHistory",
            ".A.FAB.$...ACA.$.CCAA..$A..EAA.$.AAEFA.!",
            4,
            "2.B.F2B$2.B.BDB$.ACD2B$2A.AD2B$.A2BDFB$2.2A!",
        ),
        (
            "B2/S34HHistory",
            "DAEAC..$.BA.CA.$ADFAC.A$ADAAB..$AA...BE!",
            2,
            "3.2A$3.B2A$2.DBEBD2A$2.ABA.CAB$A2BDFBC.B$.2BD5B$2.4B.BC$3.B2A!",
        ),
        ("MAPAIAAAAAAAACAAAAAAAAAAAHistory", "A!", 1, "A$.A!"),
        ("B0/S8History", "A!", 1, "3A$3A$3A!"),
        (
            "LifeSuper",
            "DTUQH..$.M.OD.I$NXGV.G.$.ADXB.H$.EP..I.!",
            1,
            "DTUQH$.M.OC.J$.AGV.H$.ACRB.H$.DN2.J!",
        ),
        (
            "LifeSuper",
            "EG.GEG.$M.E.OE.$CKpA.HW.$J.P.JJE$W.O.N..!",
            2,
            "2.4A$.EGAGCG$A2.D2.DA$ACLpAAGWA$.B.A.2AD!",
        ),
        ("LifeSuper", "3I2.COO2.GKK2.G2M!", 1, ".I4.O4.K4.M$JIJ2.DO3.HKL2.HM$.I4.O4.K4.M!"),
    ] {
        assert_eq!(evolved(rule, cells, generations), expected, "{rule} {cells}");
    }
}

#[test]
fn questions_see_only_the_live_cells() {
    const SETUP: &str = "load r-pentomino; rule RULE; next 40";
    let folder = Folder::new();
    folder.json("load r-pentomino; next 40; save plain.rle; next 3; save later.rle");
    for question in [
        "status",
        "info",
        "identify",
        "settle",
        "settle; census",
        "plot 20",
        "envelope 9",
        "find block",
        "diff plain.rle",
        "check 3 later.rle",
        "why 0 0",
        "show changes",
        "soups 2 seed 1",
        "save - cells",
        "load glider; next 9; identify",
        "load blinker; next 3; expect object blinker",
        "load blinker; next 3; parent",
    ] {
        let [plain, history, more] = ["life", "LifeHistory", "LifeSuper"].map(|rule| {
            let commands = format!("{}; {question}", SETUP.replace("RULE", rule));
            let mut reply = folder.json(&commands).pop().unwrap();
            let own = ["rule", "states", "marks", "warnings"];
            reply.as_object_mut().unwrap().retain(|key, _| !own.contains(&key.as_str()));
            reply
        });
        assert_eq!([&history, &more], [&plain; 2], "{question}");
    }
}

#[test]
fn marks_are_counted_drawn_and_saved() {
    const SETUP: &str = "size 3; rule lifehistory; set 0 1 1 1 2 1; next";
    let shown = last(&format!("{SETUP}; expect cell 0 1 dead; expect cell 0 1 state 2; show"));
    let facts = ["rule", "population", "marks"].map(|key| &shown[key]);
    assert_eq!(json!(facts), json!(["LifeHistory", 3, 2]));
    assert_eq!(shown["grid"][3], "1 | 2 * 2 |");
    let states = |reply: &Value| reply["states"].clone();
    for name in ["a.rle", "a.mc"] {
        assert_eq!(states(&last(&format!("{SETUP}; save {name}; load {name}"))), states(&shown));
    }
    let plain = last(&format!("{SETUP}; set state 3 0 0; rule life"));
    assert_eq!([&plain["population"], &plain["white"]], [4, 0]);
    assert!(refusal(&Folder::new(), "set white 1 1; rule LifeHistory").contains("recolour black"));
}

#[test]
fn a_wall_is_heeded_or_else_the_question_is_refused() {
    // Alone, this is a block.
    const BY_WALL: &str = "x = 0, y = 0, rule = LifeHistory\n2AF$2A!\n";
    assert_eq!(last(&format!("{BY_WALL}identify"))["kind"], "unknown");
    assert_eq!(last(&format!("{BY_WALL}settle"))["population"], 0);
    for question in ["census", "why 2 0", "parent"] {
        assert!(refusal(&Folder::new(), &format!("{BY_WALL}{question}")).contains("state 6"));
    }
    let apart = "x = 0, y = 0, rule = LifeHistory\n3A5.F!\n";
    assert_eq!(last(&format!("{apart}census"))["objects"][0]["name"], "blinker");
    assert_eq!(last(&format!("{apart}identify"))["period"], 2);
}
