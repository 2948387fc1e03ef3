//! Loops, conditions, variables and `last`.

use crate::{Folder, Ran};

fn quietly(script: &str) -> Ran {
    Folder::new().pipe(&["-q"], script)
}

fn prints(script: &str) -> String {
    let ran = quietly(script);
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{script}");
    ran.out.trim_end().replace('\n', " ")
}

#[test]
fn loops_branch_nest_and_break() {
    for (script, printed) in [
        ("for x in -1..1; echo $x; end", "-1 0 1"),
        ("for x in a 'b c' \"d\"; echo <$x>; end", "<a> <b c> <d>"),
        ("for x in 1..3\n  for y in $x+1 .. 3 # pairs\n\n echo $x$y\n end\nend", "12 13 23"),
        ("for x in 1..9; if $x > 2; break; end; echo $x; end; echo at $x", "1 2 at 3"),
        ("for x in 1..2; for y in 1..9; break; end; echo $x$y; end", "11 21"),
        ("load glider; if not pop 5; echo no; else; echo yes; end", "yes"),
        ("load block; if object block; if cell 0 0 dead; echo both; end; end", "both"),
        ("load diehard; for n in 1..500; next; if pop 0; break; end; end; echo $n", "130"),
        ("for n in 1..2\nx = 3, y = 1\n3o!\nnext $n; let p = gen; echo $p\nend", "1 2"),
        ("FOR x IN 1..1; ECHO ${x}0; END", "10"),
    ] {
        assert_eq!(prints(script), printed, "{script}");
    }
}

#[test]
fn sums_are_exact_and_follow_the_usual_rules() {
    for (sum, value) in [
        ("1 + 2 * 3 - 4", "3"),
        ("(1 + 2) * -3", "-9"),
        ("2 ^ 3 ^ 2", "512"),
        ("-2 ^ 2", "-4"),
        ("$m ^ 2", "9"),
        ("10 - 3 - 2", "5"),
        ("-7 / 2", "-4"),
        ("m % 4", "1"),
        ("2^100 / 1e30", "1"),
        ("2^64 + 1", "18446744073709551617"),
        ("(-1) ^ (2^80 + 1)", "-1"),
        ("0 ^ 0", "1"),
        ("pop * 100 + white + black + gen", "507"),
    ] {
        let script = format!("load glider; next 2; let m = -3; let x = {sum}; echo $x");
        assert_eq!(prints(&script), value, "{sum}");
    }
}

#[test]
fn a_name_is_never_replaced_in_single_quotes() {
    assert_eq!(
        prints("let x = 1; echo '$x'; echo \"$x; it's $x\"; echo a '$x' $x"),
        "$x 1; it's 1 a '$x' 1"
    );
    assert_eq!(prints("let o = 1; border open; place 'o$o$o!'; let n = pop; echo $n"), "3");
}

#[test]
#[cfg(unix)]
fn a_files_name_stays_a_name_and_replays() {
    let folder = Folder::new();
    let names = ["$file.rle", "'a' \"b\".rle", "[*].rle", "a; quit # b.rle", "back\\;slash .rle"];
    for (cells, name) in (1..).zip(names) {
        folder.write(name, format!("x = 9, y = 1\n{cells}o!\n"));
    }
    let body =
        "load $file; let n = pop; echo $n: $file; save $file.txt; for f in $file.t*; load $f; end";
    // A seed that is picked makes the transcript hold each command as it ran.
    for more in ["", "size 9; random"] {
        let script = format!("for file in *.rle\n{body}\n{more}\nend\necho $file");
        let ran = folder.pipe(&["-q", "--record", "a.session"], script);
        let mut expected: Vec<_> =
            (1..).zip(names).map(|(n, name)| format!("{n}: {name}")).collect();
        expected.push(names[4].into());
        assert_eq!(Vec::from_iter(ran.out.lines()), expected, "{}", ran.err);
        let transcript = folder.read("a.session");
        assert_eq!(transcript.contains("> for file in *.rle\n"), more.is_empty());
        let elsewhere = Folder::new();
        elsewhere.write("a.session", transcript);
        let replayed = elsewhere.run(&["--replay", "a.session"]);
        assert_eq!(replayed.status, Some(0), "{}", replayed.out);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_glob_leaves_out_hidden_files_and_names_that_are_not_text() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::new();
    [".hidden", "a.rle"].into_iter().for_each(|name| folder.write(name, ""));
    std::fs::write(folder.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9")), "").unwrap();
    let ran = folder.run(&["-c", "for f in * .h*; echo $f; end"]);
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("a.rle\n.hidden\n", ""));
}

#[test]
fn a_fault_is_placed_and_nothing_of_a_bad_block_runs() {
    let deep = "if pop 0;".repeat(33) + &"end;".repeat(33);
    let brackets = format!("let x = {}1{}", "(".repeat(33), ")".repeat(33));
    for (script, start) in [
        ("for x in 1..3\n echo $x\n nxt\nend", "3:2: error: unknown command `nxt`"),
        ("for x in 1..3\n echo $x\n next x\nend", "3:7: error: expected a count"),
        ("echo a; for x in 1..3\n echo $x", "1:9: error: this block has no `end`"),
        ("for x on 1..3; end", "1:7: error: expected `in`"),
        ("for x in 1...3; end", "1:13: error: expected a number"),
        ("for x in 1..3 5; end", "1:15: error: expected `step`"),
        ("for x in 1..n; end", "1:1: error: nothing is called `n`"),
        ("for x in 0..2^32; end", "1:1: error: a range may have up to 4294967296"),
        ("for f in *.rle; end", "1:1: error: no file matches `*.rle`"),
        ("if pop 0; else; else; end", "1:17: error: this `else` does not belong"),
        ("if pop 0; break; end", "1:11: error: this `break` is not inside a loop"),
        ("if same nothing; end", "1:1: error: no file or built-in pattern"),
        ("end", "1:1: error: this `end` has no"),
        ("let pop = 1", "1:5: error: expected a name other than"),
        ("let x = (1 + 2", "1:15: error: expected `)`"),
        ("let x = 1 / 0", "1:1: error: this divides by zero"),
        ("let x = 9^9^9", "1:1: error: the result is too large"),
        ("for w in a; let x = w + 1; end", "1:13: error: `w` is `a`, which is not a whole"),
        ("for w in ab; for n in 1..99; for w in $w$w; end; end; end", "1:30: error: a value may"),
        (&deep, "1:289: error: blocks are nested more than 32"),
        (&brackets, "1:42: error: this expression is nested more than 32"),
    ] {
        for flags in [&["-q"][..], &["-q", "--keep-going"]] {
            let ran = Folder::new().pipe(flags, script);
            assert!(ran.err.starts_with(&format!("<stdin>:{start}")), "{script}: {}", ran.err);
            assert_eq!((ran.status, ran.out.as_str()), (Some(1), ""), "{script}");
        }
    }
}

#[test]
fn a_script_uses_the_last_answer() {
    for (script, printed) in [
        (
            "load pulsar; identify; echo ${last.period} ${last.name}; echo ${last.period}",
            "3 pulsar 3",
        ),
        ("load glider; info; let w = last.bounds.2 * 2; echo $w", "6"),
        (
            "load gosper-gun; next 60; find glider; echo ${last.found.count} ${last.found.1.x}",
            "2 30",
        ),
        ("load gosper-gun; identify; if last.kind = gun; echo ${last.growth.period}; end", "30"),
        ("load block; identify; if last.speed; echo moves; else; echo stays; end", "stays"),
        ("load acorn; settle 5; if not last.settled; echo busy; end", "busy"),
        ("if 1 = 1 or 1 = 2 and 1 = 2; echo and binds tighter; end", "and binds tighter"),
        (
            "let x = 2; set (x + 3) (2 * x); if cell 5 4 black or cell 5 4 white; echo set; end",
            "set",
        ),
        ("load diehard; while pop > 0; next; end; let n = gen; echo $n", "130"),
        ("for x in 9..1 step -4; if x = 5; continue; end; echo $x; end", "9 1"),
        (
            "place block 2 3; if contains block 2 3 and not contains block 3 3; echo there; end",
            "there",
        ),
        ("csv 'a,b' null (2 * 3) '=1+1' -4", "\"a,b\",,6,'=1+1,-4"),
    ] {
        assert_eq!(prints(&format!("quiet on; {script}")), printed, "{script}");
    }
}

#[test]
fn a_loop_is_one_undo_step() {
    let loops = "for x in 0..2; for y in 0..1; set $x $y; end; end";
    assert_eq!(prints(&format!("set 8 8; {loops}; undo; expect pop 1; redo; expect pop 7")), "");
}

#[test]
fn an_error_in_a_loop_gives_the_values_of_its_names() {
    let ran = quietly("for x in 1..20\nfor y in a b\nset $x 0\nend\nend");
    assert!(ran.err.starts_with("<stdin>:3:"), "{}", ran.err);
    assert!(ran.err.contains("x = 9") && ran.err.contains("y = a"), "{}", ran.err);
}

#[test]
fn a_script_that_uses_answers_replays() {
    let folder = Folder::new();
    let script = "load pulsar; record a.session\nidentify\nnext (last.period)\nquiet on\n\
        while gen < 6; next; info; csv ${last.bounds.2}; end\nsize 20; random; echo ${last.seed}";
    assert_eq!(folder.pipe(&["-q"], script).status, Some(0));
    let replayed = folder.run(&["--replay", "a.session"]);
    assert_eq!(replayed.status, Some(0), "{}", replayed.out);
}
