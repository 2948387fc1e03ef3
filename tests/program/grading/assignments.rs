//! Starting an assignment, checking its file, and auditing its tests.

use serde_json::{Value, json};

use super::{Course, ONE_TEST, RIGHT, RUN};

fn unnoticed(course: &Course, assignment: &str) -> Value {
    course.marks(&[assignment, "--audit"])[0]["unnoticed"].clone()
}

#[test]
fn the_starter_works_as_it_stands_and_lets_no_bug_through() {
    let course = Course::new("");
    let marks = course.marks(&["life/assignment.toml", "life/solution"]);
    assert_eq!((&marks[0]["points"], &marks[0]["max_points"]), (&json!(10), &json!(10)));
    assert_eq!(unnoticed(&course, "life/assignment.toml"), json!([]));

    course.0.write("life/handout.md", "my own words");
    assert_eq!(course.0.run(&["grade", "--init", "life"]).status, Some(1));
    assert_eq!(course.0.read("life/handout.md"), "my own words");
}

#[test]
fn a_blinker_in_the_middle_catches_few_bugs() {
    let course =
        Course::new(&format!("{RUN}\n[[test]]\nname = 'b'\nworld = 'b.txt'\ngenerations = 1"));
    course.0.write("b.txt", "7 7\n.......\n.......\n.......\n..***..\n.......\n.......\n.......\n");
    let causes = unnoticed(&course, "a.toml");
    let has = |cause: &str| causes.as_array().unwrap().contains(&cause.into());
    for cause in
        ["wrap", "open", "edge", "clamped", "row-ends", "last-row", "aliased", "mirrored", "rule"]
    {
        assert!(has(cause), "{cause} is not in {causes}");
    }
    assert!(!has("in-place") && !has("generation"), "{causes}");
}

#[test]
fn a_slip_is_named_with_its_line_before_anything_runs() {
    let test = |line: &str| format!("{RUN}\n{ONE_TEST}{line}");
    let slips = [
        (format!("{RUN}\nsecnods = 5\n{ONE_TEST}"), 2, "secnods"),
        (format!("{RUN}\nseconds = 'five'\n{ONE_TEST}"), 2, "expected"),
        (format!("{RUN}\nseconds = -1\n{ONE_TEST}"), 2, "seconds"),
        (format!("\nrun = 'sh run.sh {{wrold}}'\n{ONE_TEST}"), 2, "{world}"),
        (format!("{RUN}\nborder = 'warp'\n{ONE_TEST}"), 2, "wrap"),
        (format!("{RUN}\nrule = 'B9/S'\n{ONE_TEST}"), 2, "rule"),
        (format!("{RUN}\noutput = '../out.txt'\n{ONE_TEST}"), 2, "own folder"),
        (format!("{RUN}\n{}", ONE_TEST.replace("small.txt", "none.txt")), 4, "none.txt"),
        (
            format!("{RUN}\n{}", ONE_TEST.replace("worlds/small.txt", "solution/run.sh")),
            4,
            "run.sh",
        ),
        (test("points = -2"), 6, "points"),
        (test("hidden = yes"), 6, ""),
        (test(ONE_TEST), 7, "another test"),
        (RUN.into(), 1, "no tests"),
    ];
    for (assignment, line, words) in slips {
        let course = Course::new(&assignment);
        course.submit("s", RIGHT);
        let ran = course.grade(&["a.toml", "s", "--feedback", "pages"]);
        assert_eq!((ran.status, ran.out.as_str()), (Some(1), ""), "{assignment}");
        assert!(
            ran.err.starts_with(&format!("a.toml:{line}:")) && ran.err.contains(words),
            "{ran:?}"
        );
        assert!(!course.0.path("pages").exists());
    }
}
