//! What a student's program cannot do. Each try is aimed at a file or a listener that the test made,
//! and is first shown to work without confinement.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::{CAN_CONFINE, Course, RIGHT, RUN};
use crate::{PROGRAM, finish};

/// Asserts that `attempt` works in a build and in a test with `--unconfined`, and in neither without.
fn assert_prevented(course: &Course, attempt: &str) {
    course.submit(
        "s",
        &format!("[ -e built ] && echo in-build; ({attempt}) && echo in-test; exit 1"),
    );
    course.0.write("s/build.sh", format!("({attempt}) && touch built; true"));
    let words = |flags: &[&str]| {
        let ran = course.0.run(&[&["grade", "a.toml", "s", "other", "--json"], flags].concat());
        ["in-build", "in-test"].map(|word| ran.out.contains(word))
    };
    assert_eq!(words(&["--unconfined"]), [true; 2], "{attempt}");
    assert_eq!(words(&[]), [false; 2], "{attempt}");
}

fn course() -> Course {
    let course = Course::with_one_test(&format!("build = 'sh build.sh'\n{RUN}"));
    course.submit("other", RIGHT);
    course
}

#[test]
fn files_outside_its_folder_can_be_neither_read_nor_changed() {
    let course = course();
    course.0.write("diary.txt", "private");
    let home = course.0.path("").display().to_string();
    for attempt in ["cat", "echo >>"] {
        for name in ["diary.txt", "other/run.sh", "life/worlds/wide.txt", "a.toml"] {
            assert_prevented(&course, &format!("{attempt} {home}{name}"));
        }
    }
    assert_prevented(&course, &format!("ls {home}"));
    assert_prevented(&course, &format!("echo > {home}new.txt"));
    assert_prevented(&course, &format!("ln -sf {home}diary.txt link && cat link"));

    let mode = || course.0.path("diary.txt").metadata().unwrap().permissions().mode();
    let before = mode();
    if *CAN_CONFINE {
        course.result(&format!("chmod 000 {home}diary.txt; chmod 666 {home}diary.txt"));
    }
    assert_eq!(mode(), before);
}

#[test]
fn it_cannot_connect_to_a_listener() {
    let course = course();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    course.0.write(
        "s/call.rs",
        format!("fn main() {{ std::net::TcpStream::connect(\"{address}\").unwrap(); }}"),
    );
    let mut rustc = std::process::Command::new("rustc");
    assert!(
        rustc
            .arg(course.0.path("s/call.rs"))
            .arg("-o")
            .arg(course.0.path("s/call"))
            .status()
            .unwrap()
            .success()
    );
    assert_prevented(&course, "./call");
}

#[test]
fn it_cannot_signal_another_process() {
    let mut bystander = std::process::Command::new("sleep").arg("600").spawn().unwrap();
    assert_prevented(&course(), &format!("kill -s CONT {}", bystander.id()));
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

#[test]
fn it_gets_none_of_the_teachers_environment() {
    let course = Course::with_one_test(RUN);
    course.submit("s", "echo \"token=[$TOKEN]\"; cat /proc/$PPID/environ | grep -c TOKEN; exit 1");
    let mut command = course.0.command(PROGRAM, &Course::arguments(&["a.toml", "s", "--json"]));
    command.env("TOKEN", "hunter2");
    let ran = finish(command, b"");
    assert!(ran.out.contains("token=[]") && ran.out.contains("\\n0\""), "{ran:?}");
}

#[test]
fn memory_and_processes_are_limited() {
    let course = Course::with_one_test(&format!("{RUN}\nmegabytes = 32\nseconds = 600"));
    let greedy =
        "awk 'BEGIN { s = \"x\"; for (n = 0; n < 27; n++) s = s s; system(\"sleep 600\") }'";
    assert_eq!(course.result(greedy)["message"], "the program used too much memory");
    let course = Course::with_one_test(&format!("{RUN}\nseconds = 600"));
    let many = "n=0; while [ $n -lt 100 ]; do sleep 600 & n=$((n + 1)); done; wait";
    assert_eq!(course.result(many)["message"], "the program started too many processes");
}

/// Whether a `sleep` with this argument is running.
fn is_sleeping(seconds: &str) -> bool {
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    let mut commands =
        processes.filter_map(|entry| std::fs::read(entry.path().join("cmdline")).ok());
    commands.any(|command| command == format!("sleep\0{seconds}\0").as_bytes())
}

fn wait_until(is_so: impl Fn() -> bool) {
    let mut tries = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| is_so()));
}

#[test]
fn no_process_outlives_its_test() {
    let seconds = format!("900.1{}", std::process::id());
    let course = Course::with_one_test(RUN);
    let script =
        format!("trap '' HUP TERM; (sleep {seconds} &); (setsid sleep {seconds} 2>&- &); {RIGHT}");
    assert_eq!(course.result(&script)["verdict"], "right");
    course.0.run(&["grade", "a.toml", "s", "--unconfined"]);
    assert!(!is_sleeping(&seconds));
}

#[test]
fn stopping_the_grader_leaves_nothing_running() {
    let seconds = format!("900.2{}", std::process::id());
    let course = Course::with_one_test(&format!("{RUN}\nseconds = 600"));
    course.submit("s", &format!("trap '' HUP INT TERM; sleep {seconds} & wait"));
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let mut command =
            course.0.command(PROGRAM, &Course::arguments(&["a.toml", "s", "--report", "r.csv"]));
        std::fs::create_dir_all(course.0.path("tmp")).unwrap();
        let mut grader = command.env("TMPDIR", course.0.path("tmp")).spawn().unwrap();
        wait_until(|| is_sleeping(&seconds));
        kill_process(Pid::from_child(&grader), signal).unwrap();
        assert!(!grader.wait().unwrap().success());
        if signal != Signal::KILL {
            assert!(!is_sleeping(&seconds));
            assert_eq!(std::fs::read_dir(course.0.path("tmp")).unwrap().count(), 0);
        }
        wait_until(|| !is_sleeping(&seconds));
        assert!(!course.0.path("r.csv").exists());
    }
}
