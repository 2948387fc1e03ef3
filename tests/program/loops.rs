//! `for`, `if`, `let` and `break`, and the scripts that search with them.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::{Folder, Ran, project};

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
        ("for x in 1..3 5; end", "1:15: error: expected no more"),
        ("for x in 1..n; end", "1:1: error: nothing is called `n`"),
        ("for x in 0..2^32; end", "1:1: error: a range may have up to 4294967296"),
        ("for f in *.rle; end", "1:1: error: no file matches `*.rle`"),
        ("if pop 0; else; else; end", "1:17: error: this `else` does not belong"),
        ("if pop 0; break; end", "1:11: error: this `break` is not inside a `for`"),
        ("if same nothing; end", "1:1: error: no file or built-in pattern"),
        ("end", "1:1: error: this `end` has no"),
        ("let pop = 1", "1:5: error: expected a name other than"),
        ("let x = (1 + 2", "1:15: error: expected `)`"),
        ("let x = 1 / 0", "1:1: error: this divides by zero"),
        ("let x = 9^9^9", "1:1: error: the result is too large"),
        ("for w in a; let x = w; end", "1:13: error: `w` is `a`, which is not a whole"),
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

type Cells = HashSet<(i64, i64)>;

/// Life by its definition.
fn after(generations: usize, cells: &Cells) -> Cells {
    (0..generations).fold(cells.clone(), |cells, _| {
        let mut counts: HashMap<_, u8> = HashMap::new();
        for (x, y) in &cells {
            (0..9).for_each(|n| *counts.entry((x + n % 3 - 1, y + n / 3 - 1)).or_default() += 1);
        }
        counts.retain(|cell, count| *count == 3 || *count == 4 && cells.contains(cell));
        counts.into_keys().collect()
    })
}

fn cells_of(commands: &str) -> Cells {
    let listing = quietly(&format!("border open; {commands}; save - life")).out;
    let pair = |line: &str| {
        line.split_once(' ').and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)))
    };
    listing.lines().filter_map(pair).collect()
}

fn run_script(folder: &Folder, flags: &[&str], name: &str) -> Ran {
    let path = project(&format!("scripts/lessons/{name}.lifesh"));
    folder.run(&[flags, &["-f", path.to_str().unwrap()]].concat())
}

#[test]
fn the_eater_script_finds_the_places_that_work() {
    let gun = cells_of("load gosper-gun");
    let eater = cells_of("place eater 0 0");
    let mut expected = String::new();
    for (x, y) in (18..=22).flat_map(|y| (30..=39).map(move |x| (x, y))) {
        let eater: Cells = eater.iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
        let world = after(150, &(&gun | &eater));
        if gun.is_subset(&world) && after(30, &world) == world {
            expected += &format!("an eater at {x} {y} works\n");
        }
    }
    assert!(!expected.is_empty());
    assert_eq!(run_script(&Folder::new(), &["-q"], "eaters").out, expected);
}

#[test]
fn the_glider_table_has_what_each_pair_leaves() {
    let table = run_script(&Folder::new(), &["-q"], "two-gliders").out;
    let glider = cells_of("place glider 0 0");
    for (lane, phase) in [(-3, 0), (-2, 2), (-1, 1), (0, 0), (1, 2), (4, 0)] {
        let other = cells_of(&format!("place glider 20 {lane} flip x phase {phase}"));
        let cells = after(1000, &(&glider | &other)).len();
        assert!(table.contains(&format!("lane {lane}, phase {phase}: {cells} cells\n")), "{table}");
    }
    // Two gliders at right angles are known to make each of these.
    for name in ["block", "beehive", "blinker", "pond"] {
        assert!(table.contains(&format!("cells\n1  {name} ")), "{name}: {table}");
    }
}

#[test]
fn the_catalogue_describes_every_file_of_a_folder() {
    let folder = Folder::new();
    folder.json("load gosper-gun; save 'a gun.rle'; load pulsar; save 'c;pulsar.mc'");
    folder.write("b.rle", "x = 3, y = 3\n3o?!");
    let ran = run_script(&folder, &["--json", "--keep-going"], "catalogue");
    let replies: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [gun, broken, pulsar] = replies.as_chunks::<5>().0 else { panic!("{}", ran.out) };
    assert_eq!([&gun[0]["text"], &gun[4]["growth"]["kind"]], ["a gun.rle", "gun"]);
    assert_eq!((&broken[2]["ok"], &broken[4]["kind"]), (&false.into(), &"empty".into()));
    assert_eq!([&pulsar[0]["text"], &pulsar[4]["name"]], ["c;pulsar.mc", "pulsar"]);
}
