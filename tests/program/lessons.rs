//! The example scripts, against published results and against Life by its definition.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::{Folder, Ran, last, project};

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
    let listing = Folder::new().pipe(&["-q"], format!("border open; {commands}; save - life")).out;
    let pair = |line: &str| {
        line.split_once(' ').and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)))
    };
    listing.lines().filter_map(pair).collect()
}

fn run_lesson(folder: &Folder, flags: &[&str], name: &str) -> Ran {
    let path = project(&format!("scripts/lessons/{name}.lifesh"));
    folder.run(&[flags, &["-f", path.to_str().unwrap()]].concat())
}

fn printed_by(folder: &Folder, name: &str) -> String {
    let ran = run_lesson(folder, &[], name);
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{name}");
    ran.out
}

fn moved(cells: &Cells, (dx, dy): (i64, i64)) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

#[test]
fn the_lessons_for_beginners_run() {
    for name in ["black-and-white", "borders", "classic"] {
        assert!(printed_by(&Folder::new(), name).contains("pop"), "{name}");
    }
}

#[test]
fn two_gliders_leave_what_they_are_known_to() {
    let table = printed_by(&Folder::new(), "two-gliders");
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split(','))));
    // The objects of the 71 collisions, as LifeWiki lists them.
    let known = "beehive blinker block boat eater glider loaf nothing pond ship tub";
    assert_eq!(BTreeSet::from_iter(rows.iter().map(|row| row[4])), known.split(' ').collect());

    let sizes = HashMap::from([
        ("nothing", 0),
        ("blinker", 3),
        ("block", 4),
        ("tub", 4),
        ("boat", 5),
        ("glider", 5),
        ("beehive", 6),
        ("ship", 6),
        ("eater", 7),
        ("loaf", 7),
        ("pond", 8),
    ]);
    let [glider, mirrored] =
        ["", "flip x"].map(|turn| cells_of(&format!("place glider 0 0 {turn}")));
    for (lane, delay) in (-5..=5).flat_map(|lane| [(lane, 1), (lane, 6)]) {
        let start = ["90".into(), lane.to_string(), delay.to_string()];
        let listed = Vec::from_iter(rows.iter().filter(|row| row[..3] == start));
        let cells: usize =
            listed.iter().map(|row| row[3].parse::<usize>().unwrap() * sizes[row[4]]).sum();
        let ash = after(600, &(&after(delay, &glider) | &moved(&mirrored, (20, lane))));
        assert_eq!(ash.len(), if listed.is_empty() { 10 } else { cells }, "{start:?}");
    }
}

#[test]
fn the_eaters_that_are_listed_are_those_that_work() {
    let listed = printed_by(&Folder::new(), "eaters");
    let herschel = cells_of("place herschel 0 0");
    let usual = after(200, &herschel);
    let is_apart = |eater: &Cells, rest: &Cells| {
        (0..9).all(|n| moved(eater, (n % 3 - 1, n / 3 - 1)).is_disjoint(rest))
    };
    let mut working = 0;
    for orientation in 0..8 {
        let eater = cells_of(&format!("place eater 0 0 orient {orientation}"));
        for (x, y) in (-8..=8).flat_map(|x| [(x, -8), (x, 7)]) {
            let eater = moved(&eater, (x, y));
            let outcome = after(200, &(&herschel | &eater));
            let rest = &outcome - &eater;
            let survives = eater.is_subset(&outcome) && is_apart(&eater, &rest);
            let works = is_apart(&eater, &herschel) && survives && rest != usual;
            let line = format!("place eater {x} {y} orient {orientation}\n");
            assert_eq!(listed.contains(&line), works, "{line}");
            working += usize::from(works);
        }
    }
    assert!(working > 0);
}

#[test]
fn the_catalogue_has_a_row_for_every_file() {
    let folder = Folder::new();
    folder.json("load gosper-gun; save 'a, gun.rle'; load glider; save 'c;glider.mc'");
    folder.write("b.rle", "x = 3, y = 3\n3o?!");
    let table = run_lesson(&folder, &["--keep-going"], "catalogue").out;
    let [_, gun, broken, glider] = Vec::from_iter(table.lines())[..] else { panic!("{table}") };
    assert_eq!(gun, "\"a, gun.rle\",Gosper glider gun,gun,30,,,");
    assert!(broken.starts_with("b.rle,,,,,,\"b.rle:2:3: expected"), "{broken}");
    assert_eq!(glider, "c;glider.mc,,spaceship,4,c/4 diagonal,4,");
}

#[test]
fn the_longest_lived_seed_settles_when_it_is_said_to() {
    let folder = Folder::new();
    let said = printed_by(&folder, "methuselah");
    assert!(said.starts_with("seed 2516 settles at generation 6930,"), "{said}");
    let mut cells = cells_of(&format!("load '{}'", folder.path("methuselah.rle").display()));
    let mut populations = Vec::new();
    for _ in 0..7000 {
        populations.push(cells.len());
        cells = after(1, &cells);
    }
    let last_change = populations.windows(7).rposition(|window| window[0] != window[6]);
    assert_eq!(last_change, Some(6929));
}

#[test]
fn a_synthesis_that_is_rewound_leads_to_the_same_gliders() {
    let folder = Folder::new();
    assert_eq!(printed_by(&folder, "rewind").matches("builds a pentadecathlon").count(), 2);
    let earlier = cells_of(&format!("load '{}'", folder.path("earlier.rle").display()));
    assert_eq!(after(100, &earlier), cells_of("load '6bo$6bobo$6b2o2$3o$2bo$bo5b2o$8b2o$7bo!'"));
}

#[test]
fn still_lifes_are_as_many_as_published() {
    let table = printed_by(&Folder::new(), "still-lifes");
    let strict = table.lines().skip(1).map(|row| row.split(',').nth(1).unwrap());
    assert_eq!(Vec::from_iter(strict), ["2", "1", "5", "4", "9", "10", "25"]);
    // Two blocks in a 5x2 field are a group, and there is only one way to put them.
    let listing = last("size 5 2; search still all");
    assert_eq!((&listing["groups"], &listing["complete"]), (&1.into(), &true.into()));
}

#[test]
fn a_kept_find_comes_out_of_its_soup() {
    let folder = Folder::new();
    assert!(printed_by(&folder, "highlife-soups").contains("and leaves xs8_69ic"));
    assert!(folder.read("finds/xs8_69ic-soup.rle").contains("rule = B36/S23"));
    assert_eq!(folder.json("load finds/xs8_69ic.rle; identify")[1]["apgcode"], "xs8_69ic");
}

#[test]
fn the_parts_turn_or_eat_a_glider_and_survive() {
    let glider = cells_of("place glider -50 -50");
    for (part, phase, lane, gliders, way) in [
        ("snark 0 0 orient 1", 0, -2, 1, Some((-1, 1))),
        ("semi-snark 0 0", 0, 6, 2, Some((1, -1))),
        ("boojum-reflector 0 0", 0, 5, 1, Some((-1, -1))),
        ("rectifier 0 0", 0, 2, 1, Some((-1, -1))),
        ("buckaroo 0 0", 24, 3, 1, Some((1, -1))),
        ("p8-bouncer 0 0 orient 3", 6, -6, 1, Some((-1, 1))),
        ("p8-bumper 0 0 orient 3", 0, -8, 1, Some((-1, 1))),
        ("eater5 0 0", 0, 5, 1, None),
    ] {
        let cells = after(phase, &cells_of(&format!("place {part}")));
        let input = (0..gliders).flat_map(|n| moved(&glider, (lane - 30 * n, -30 * n)));
        let output = &after(720, &(&cells | &input.collect())) ^ &cells;
        assert_eq!(output.len(), if way.is_some() { 5 } else { 0 }, "{part}");
        assert_eq!(after(4, &output), moved(&output, way.unwrap_or_default()), "{part}");
    }
    assert_eq!(last("load simkin-gun; identify")["growth"]["period"], 120);
}

#[test]
fn rewind_refuses_what_has_no_simple_past() {
    for (commands, error) in [
        ("border open; place block 0 0; place glider 9 9; rewind 100", "would have met"),
        ("load r-pentomino; rewind 1", "not part of a separate still life"),
        ("load glider; rewind 100", "field"),
    ] {
        let ran = Folder::new().run(&["-qc", commands]);
        assert!(ran.status == Some(1) && ran.err.contains(error), "{commands}: {}", ran.err);
    }
}

#[test]
fn the_eight_orientations_differ() {
    let turned = |k| BTreeSet::from_iter(cells_of(&format!("place herschel 0 0 orient {k}")));
    assert_eq!(BTreeSet::from_iter((0..8).map(turned)).len(), 8);
}
