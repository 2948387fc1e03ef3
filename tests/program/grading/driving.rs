//! The ways in which programs take their input, and the ways in which they end.

use super::{Course, RIGHT, RUN};

#[test]
fn programs_are_driven_as_they_expect() {
    let menu = "n=0; life 0; while printf '[N]ext / [Q]uit: ' && read key && [ $key = n ]; do n=$((n + 1)); life $n; done";
    let ways = [
        (RUN, RIGHT),
        (
            "run = 'sh run.sh'\nstdin = \"{world}\\n{generations}\\n\"",
            "printf 'File? '; read f; printf 'Steps? '; read n; life $n $f",
        ),
        ("run = 'sh run.sh {generations} < {world}'", "life $1 -"),
        ("run = 'sh run.sh {generations}'\nstdin = '{contents}'", "life $1 -"),
        ("run = 'sh run.sh'\nworld_name = 'data/in.dat'", "life 3 data/in.dat"),
        ("run = 'sh run.sh {width} {height}'", "[ $1x$2 = 6x5 ] && life 3"),
        ("run = 'sh run.sh'\nstep = \"n\\n\"\nquit = \"q\\n\"", menu),
        ("run = 'sh run.sh'\noutput = 'out.txt'", "life 3 > out.txt; echo saved"),
        ("run = 'sh built.sh'\nbuild = 'cp run.sh built.sh'", "life 3 >&2"),
        // This one throws away whatever has been typed ahead of its second question.
        (
            "run = 'sh run.sh'\nstdin = \"{world}\\n{generations}\\n\"",
            "read f; stty -icanon min 0; cat >/dev/null; stty icanon; read n; life $n $f",
        ),
        (RUN, "[ -t 0 ] && [ -t 1 ] && life 3"),
    ];
    for (keys, script) in ways {
        let result = Course::with_one_test(keys).result(script);
        assert_eq!(result["verdict"], "right", "{script}: {result}");
    }
}

#[test]
fn a_program_that_never_ends_is_stopped_once_it_has_shown_enough() {
    // Waiting for the time limit would outlast any run of these tests.
    let course = Course::with_one_test(&format!("{RUN}\nseconds = 3600"));
    let scripts = [
        "n=0; while :; do life $n; echo; n=$((n + 1)); done",
        "for n in 0 1 2 3; do printf '\\033[2J\\033[H'; life $n; done; sleep 3600",
    ];
    for script in scripts {
        assert_eq!(course.result(script)["verdict"], "right", "{script}");
    }
    let stuck = course.result("while :; do life 0; echo; done");
    assert_eq!((&stuck["verdict"], &stuck["cause"]), (&"wrong".into(), &"generation".into()));
}

#[test]
fn each_kind_of_failure_has_its_verdict_and_disturbs_nobody_else() {
    let build = "build = 'if [ -f broken ]; then echo no semicolon; exit 1; fi'";
    let course = Course::with_one_test(&format!("{build}\n{RUN}\nseconds = 3"));
    let class = [
        ("crashes", "life 0; echo index out of range; exit 3", "crashed", "index out of range"),
        ("faults", "echo oops; kill -s SEGV $$", "crashed", "oops"),
        ("hangs", "echo thinking; sleep 3600", "timeout", "thinking"),
        (
            "floods",
            "awk 'BEGIN { for (;;) printf \"%999s\\n\", \"again\" }' | tr ' ' x",
            "timeout",
            "xxx",
        ),
        ("unbuilt", RIGHT, "not built", "no semicolon"),
        ("chatty", "echo hello", "unreadable", "hello"),
        ("early", "life 2", "wrong", ""),
        ("fine", RIGHT, "right", ""),
    ];
    class.iter().for_each(|(name, script, ..)| course.submit(name, script));
    course.0.write("unbuilt/broken", "");
    let marks = course.marks(&[&["a.toml"][..], &class.map(|(name, ..)| name)].concat());
    for (mark, (name, _, verdict, words)) in marks.iter().zip(class) {
        let test = &mark["tests"][0];
        assert_eq!(
            (&mark["submission"], &test["verdict"]),
            (&name.into(), &verdict.into()),
            "{mark}"
        );
        assert!(test["last_words"].as_str().unwrap().contains(words), "{mark}");
        assert_eq!(mark["points"], i32::from(name == "fine"));
    }
    assert_eq!(marks[3]["tests"][0]["cause"], "flood");
}

#[test]
fn an_answer_that_came_with_the_submission_does_not_count() {
    let course = Course::with_one_test("run = 'sh run.sh'\noutput = 'out.txt'");
    let answer = course.0.run(&["life/worlds/small.txt", "-qc", "next 3; save -"]).out;
    course.0.write("s/out.txt", answer);
    assert_eq!(course.result("true")["verdict"], "unreadable");
    assert_eq!(
        course.result("ln -s life.awk out.txt")["message"],
        "the program did not write out.txt"
    );
}

#[test]
fn each_test_starts_from_a_fresh_copy() {
    let again = "[[test]]\nname = 'again'\nworld = 'life/worlds/glider.txt'\ngenerations = 1";
    let course = Course::with_one_test(&format!("{RUN}\n{again}"));
    course
        .submit("s", &format!("[ ! -e mark ] && [ ! -e ~/mark ] && touch mark ~/mark && {RIGHT}"));
    assert_eq!(course.marks(&["a.toml", "s", "--threads", "1"])[0]["points"], 2);
    assert!(!course.0.path("s/mark").exists());
}
