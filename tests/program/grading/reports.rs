//! The gradebook, the reports for other tools, and the students' pages.

use serde_json::{Value, json};

use super::{Course, ONE_TEST, RIGHT, RUN};

const HIDDEN: &str = "[[test]]\nname = 'secret'\nworld = 'life/worlds/wide.txt'\ngenerations = 2\npoints = 2.5\nhidden = true";
const REPORTS: [&str; 8] =
    ["--report", "r.csv", "--report", "r.xml", "--report", "r.json", "--feedback", "pages"];

fn graded(class: &[(&str, &str)]) -> Course {
    let course = Course::new(&format!("{RUN}\n{ONE_TEST}{HIDDEN}"));
    class.iter().for_each(|(name, script)| course.submit(name, script));
    let names = Vec::from_iter(class.iter().map(|&(name, _)| name));
    let ran = course.grade(&[&["a.toml"], &names[..], &REPORTS].concat());
    assert_eq!(ran.status, Some(0), "{ran:?}");
    assert!(!ran.out.contains('\x1b'), "{ran:?}");
    course
}

#[test]
fn a_students_text_stays_text() {
    let course = graded(&[("=1+1", RIGHT), ("a,<b>", "printf '</error>\\033]0;x\\007'; exit 1")]);
    let table =
        "submission,points,max_points,small,secret\n'=1+1,3.5,3.5,1,2.5\n\"a,<b>\",0,3.5,0,0\n";
    assert_eq!(course.0.read("r.csv"), table);
    let junit = course.0.read("r.xml");
    assert_eq!((junit.matches("<testcase ").count(), junit.matches("</error>").count()), (4, 2));
    assert!(junit.contains("a,&lt;b&gt;") && !junit.contains('\x1b'), "{junit}");
}

#[test]
fn gradescope_gets_a_score_and_each_test() {
    let course = graded(&[("s", "[ $2 = 3 ] && life 3")]);
    let report: Value = serde_json::from_str(&course.0.read("r.json")).unwrap();
    let brief =
        |test: &Value| json!([test["name"], test["score"], test["max_score"], test["status"]]);
    assert_eq!(report["score"], 1);
    assert_eq!(brief(&report["tests"][0]), json!(["small", 1, 1, "passed"]));
    assert_eq!(brief(&report["tests"][1]), json!(["secret", 0, 2.5, "failed"]));
}

#[test]
fn a_page_shows_both_grids_but_nothing_of_a_hidden_test() {
    let course =
        graded(&[("early", "life 0"), ("leaks", "sed 's/^/row /; s/$/ end/' $1; exit $2")]);
    let page = course.0.read("pages/early.txt");
    // The top rows of generations 3 and 0, and of their difference.
    let right = course.0.run(&["life/worlds/small.txt", "-qc", "next 3; save -"]).out;
    let top = format!("{:8}   *...**  ", right.lines().nth(1).unwrap().replace(' ', "."));
    assert!(page.contains(&top) && page.contains("secret: wrong, 0 of 2.5"), "{page}");

    let hidden = course.0.read("life/worlds/wide.txt");
    for name in ["pages/early.txt", "pages/leaks.txt", "r.xml", "r.json", "r.csv"] {
        let text = course.0.read(name);
        assert!(hidden.lines().skip(1).all(|row| !text.contains(row)), "{name}: {text}");
        assert!(!text.contains("status 2") && !text.contains("wide"), "{name}: {text}");
    }
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let course = graded(&[("s", RIGHT)]);
    assert_eq!(course.grade(&[&["a.toml", "s"][..], &REPORTS].concat()).status, Some(0));
    course.0.write("roster.csv", "name,email\n");
    course.0.write("r.csv", "submission,points,max_points,small,secret,remarks\n");
    for path in ["r.csv", "roster.csv", "marks.xlsx", "none/marks.csv"] {
        let ran = course.grade(&["a.toml", "s", "--report", path]);
        assert!(ran.status == Some(1) && ran.err.contains(path), "{ran:?}");
    }
    assert_eq!(course.0.read("roster.csv"), "name,email\n");
}
