//! The samples in `tests/homemade`, and every mix of the ways to write a picture.

use std::path::Path;

use proptest::prelude::*;

use crate::base::control::Control;
use crate::format::{Hints, Loaded, ReadError, Warning, read, read_with, rule_file};
use crate::model::geometry::Size;
use crate::model::testing::seeded;

/// The field and the live cells, or the error's line and message.
fn outcome(bytes: &[u8]) -> Result<(String, String), String> {
    described(read(bytes, &Control::plain()))
}

fn described(loaded: Result<Loaded, ReadError>) -> Result<(String, String), String> {
    let Loaded { world, .. } = loaded.map_err(|error| {
        let (line, _) = error.place.unwrap_or_default();
        format!("{line}: {}", error.kind)
    })?;
    let mut cells =
        Vec::from_iter(world.pattern.cells_in(world.pattern.bounds().unwrap_or_default()));
    cells.sort_by_key(|(point, _)| (point.y.clone(), point.x.clone()));
    let cells = Vec::from_iter(cells.iter().map(|(point, _)| point.to_string())).join(" ");
    Ok((world.size().map_or("open".into(), |size| size.to_string()), cells))
}

#[test]
fn the_samples_load_as_their_table_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/homemade");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [file, field, cells] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let cause = match file {
            "numbers-only.txt" => "1: there are numbers here, but",
            "size-then-offset.txt" => "3: it is not clear which of these numbers",
            "coords-after-four-lines.txt" => "1: it is not clear what the numbers above the pairs",
            "cells.json" => "1: this is JSON with no list of rows",
            "populations.csv" => "1: this heading names columns other than",
            "two-fenced-pictures.md" => "9: another picture",
            "two-rles.txt" => "4: another picture",
            "pairs-with-slip.csv" => "2: expected two whole numbers",
            _ => "",
        };
        match outcome(&std::fs::read(folder.join(file)).unwrap()) {
            Ok(found) => assert_eq!(found, (field.into(), cells.into()), "{file}"),
            Err(error) => assert!(field == "-" && error.starts_with(cause), "{file}: {error}"),
        }
    }
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    for (text, cause) in [
        ("Dear Sam,\nhere is my homework.\n", "1: this is not a pattern"),
        ("a\n", "1: this is not a pattern"),
        ("-----\n", "1: this is not a pattern"),
        ("ab\nba\n", "1: `a` and `b` are equally common"),
        (".X.\n.X.\n.@.\n", "3: `@` is a third symbol"),
        (".X.Y.\n.XX..\n.....\n", "1: expected a live or a dead cell"),
        ("01000\n01200\n01000\n", "2: expected a live or a dead cell"),
        ("01000\n01000\n01200\n", "3: expected a live or a dead cell"),
        ("0 1 0\n0 1\n0 1 0\n", "2: this row has 2 cells, but the first has 3"),
        ("0 1 0\n01 0\n0 1 0\n", "1: expected a cell, or the same gap"),
        (".X.\n.X.\n\nXXX\n...\n", "4: another picture begins here"),
        (".X.\n.X.\nGeneration 2\nXXX\n...\n", "4: another picture begins here"),
        ("2 2\n.X.\n.X.\n.X.\n", "1: the size is 2x2, but the rows are 3x3"),
        ("9 9 9\n.X.\n.X.\n", "1: the size is 9x9, but the rows are 3x2"),
        ("9 9\n1 2\n2 2\n3 2\n", "1: this pair could be a size or a cell"),
        ("0 0\n0 1\n1 0\n1 1\n", "1: these could be pairs or rows"),
        ("2 0\n3 1\n-1 -1\n", "3: expected a cell, but this may only mark the end"),
        ("NaN,0,0,0\n0,1,0,0\n0,1,1,0\n", "1: expected a live or a dead cell"),
        ("（1, 1）\n(1, 2)\n(4, 2)\n", "1: expected two whole numbers"),
        ("P1\n2 2\n1 0 1\n", "0: this image is cut off"),
        ("0,5\n1,6\n2,9\n3,8\n", "1: this looks like a number for each step"),
        ("1 0\n2 l\n0 2\n1 2\n", "2: expected two whole numbers"),
        ("Live cells: 1,0\n2,1\n0,2\n", "1: expected two whole numbers"),
        ("6 5\n2\n1 3\n2 1\n", "1: it is not clear what the numbers above"),
        ("### Glider\n.#.\n..#\n", "1: this could be a title, or a row"),
        (".*.\n.*.\n.*.\n\n...\n***\n...\n", "5: another picture"),
        ("2 1\n*\n2 1\n *\n", "4: another picture"),
        ("3 3\nwhat?\n.X.\n.X.\n", "2: expected a row of cells"),
        ("3 2\nabc\ndef\n", "3: this is not a pattern"),
        ("Look:\n```\n.X.\n.@.\n.X.\n```\n", "4: `@` is a third symbol"),
    ] {
        let error = outcome(text.as_bytes()).expect_err(text);
        assert!(error.starts_with(cause), "{text:?} gave {error}");
    }
}

#[test]
fn other_layouts_load() {
    for (text, field, cells) in [
        ("###\n# #\n", "open", "0,0 1,0 2,0 0,1 2,1"),
        ("#######\n# title\n.O\nOO\n", "open", "1,0 0,1 1,1"),
        ("10\n2\n0100000000\n0000000001\n", "10x2", "1,0 9,1"),
        ("2 3\n0 1\n1 0\n0 0\n", "2x3", "1,0 0,1"),
        ("3 2\n  X  \nX   X\n", "3x2", "1,0 0,1 2,1"),
        ("+---+\n| X |\n|X  |\n+---+\n", "open", "1,0 0,1"),
        (
            "    0 1 2\n  +-------+\n0 | . * . |\n1 | * . . |\n  +-------+\ngen 0  pop 2\n",
            "open",
            "1,0 0,1",
        ),
        ("[ ][X][ ]\n[X][ ][ ]\n", "open", "1,0 0,1"),
        ("grid = [\n  [False, True, False],\n  [True, False, False],\n]\n", "open", "1,0 0,1"),
        ("[[0 1 0]\n [1 0 0]]\n", "open", "1,0 0,1"),
        ("[(1, 0), (2, 5)]", "open", "1,0 2,5"),
        ("row,col\n0,3\n2,1\n", "open", "3,0 1,2"),
        ("2\n7 7\n1 2\n", "open", "1,2 7,7"),
        ("000\n000\n", "open", ""),
        ("0 10\n1 10\n2 11\n", "open", "0,10 1,10 2,11"),
        ("\"0\",\"1\",\"0\"\n\"1\",\"0\",\"0\"\n", "open", "1,0 0,1"),
        ("01110\n", "open", "1,0 2,0 3,0"),
        ("---\nXXX\n---\n3\n", "open", "0,1 1,1 2,1"),
        ("Gen 1:\n-----\n..#..\n.#...\n=====\n", "open", "2,0 1,1"),
        ("-----\n  *  \n *   \n", "open", "2,0 1,1"),
        (
            "[\n  [\n    0,\n    1,\n    0\n  ],\n  [\n    1,\n    0,\n    0\n  ]\n]",
            "open",
            "1,0 0,1",
        ),
        ("[[0], [1], [1], [0]]", "open", "0,1 0,2"),
        ("Live cells (row, col):\n0,2\n1,3\n", "open", "2,0 3,1"),
        ("1 1\n1 1\n", "open", "0,0 1,0 0,1 1,1"),
        ("  0 1 2\n0 . # .\n1 # . .\n2 . . .\n", "open", "1,0 0,1"),
        ("0: .#.\n1: #..\n2: ...\n", "open", "1,0 0,1"),
        ("0. 1. 0.\n1. 0. 0.\n", "open", "1,0 0,1"),
        ("False True False\nTrue False False\n", "open", "1,0 0,1"),
        ("\".#.\",\n\"#..\",\n", "open", "1,0 0,1"),
        ("\t1\t\t\n1\t\t1\t\n", "open", "1,0 0,1 2,1"),
        ("####\n1x2\n*\n*\n", "1x2", "0,0 0,1"),
        ("=====\n3 2\n010\n100\n", "3x2", "1,0 0,1"),
        ("1984\n3\n *\n*\n  *\n", "3x3", "1,0 0,1 2,2"),
        ("1x10\n\n*\n", "1x10", "0,1"),
        ("#.#\n.#.\n5\n", "open", "0,0 2,0 1,1"),
        (";1;;\n;;;\n1;1;1;1\n", "open", "1,0 0,2 1,2 2,2 3,2"),
        ("1,1,\n,,\n,,1\n", "open", "0,0 1,0 2,2"),
        ("int g[2][3] = {{0,1,0},\n{1,0,0}};\n", "open", "1,0 0,1"),
        (".*.\n*..Press any key\n", "open", "1,0 0,1"),
        ("Two: .*.\n     *..\n", "open", "1,0 0,1"),
        ("****\n*Hi*\n****\n.*..\n*...\n", "open", "1,0 0,1"),
        ("# Two\n#\n.#\n#\n", "open", "1,0 0,1"),
        ("~~~#\n~~~~\n#~~~\n", "open", "3,0 0,2"),
        ("bob\nooo\n", "open", "1,0 0,1 1,1 2,1"),
        (".$.\n$..\n", "open", "1,0 0,1"),
        (" 1\n11  1\n", "open", "1,0 0,1 1,1 4,1"),
        ("2 # rows\n3 # columns\n-X-\nX--\n", "3x2", "1,0 0,1"),
        ("Size: 3 x 2\n~#~\n#~~\n", "3x2", "1,0 0,1"),
        ("\x1b[H[0, 1, 0]\n[1, 0, 0]\n", "open", "1,0 0,1"),
        (",0,1,2\n0,0,1,0\n1,1,0,0\n2,0,0,0\n", "open", "1,0 0,1"),
        ("| 0 | 1 |\n|---|---|\n| 1 | 0 |\n", "open", "1,0 0,1"),
        ("[\"010\", \"100\"]", "open", "1,0 0,1"),
        ("3 2\n.*.\n*..\n-1\n", "3x2", "1,0 0,1"),
        ("P2 3 2 65535 0 1 0 1 0 0\n", "3x2", "1,0 0,1"),
        ("oo*oo\no*ooo\n", "open", "2,0 1,1"),
        ("D A D\nA A A\n", "open", "1,0 0,1 1,1 2,1"),
        ("rows = 2\ncols = 4\n.X\nX\n", "4x2", "1,0 0,1"),
        ("####\n# t\n####\n.#..\n#...\n", "open", "1,0 0,1"),
        ("0 1 0 // top\n1 0 0 # middle\n1 1 1\n", "open", "1,0 0,1 0,2 1,2 2,2"),
        ("Title\n\n.*.\n*..\n", "open", "1,0 0,1"),
        ("OO\nOO\n\nOO\n", "open", "0,0 1,0 0,1 1,1 0,3 1,3"),
    ] {
        assert_eq!(outcome(text.as_bytes()), Ok((field.into(), cells.into())), "{text:?}");
    }
}

#[test]
fn a_guess_and_a_swap_are_warned_of() {
    let warnings = |text: &str| read(text.as_bytes(), &Control::plain()).unwrap().warnings;
    assert_eq!(warnings("aab\naaa\n")[0], Warning::RarerIsAlive { live: 'b', dead: 'a' });
    assert_eq!(warnings("2 3\n.*.\n...\n")[0], Warning::RowsFirst(Size { width: 3, height: 2 }));
    assert_eq!(warnings("..##..\n##..##\n")[0], Warning::TwoWide);
    assert_eq!(warnings("OO*OO\nO***O\n")[0], Warning::NoDeadCells);
    let [assumed] = &warnings("3 2\n0,1,0\n0,0,0\n")[..] else { panic!("one line") };
    assert_eq!(assumed.to_string(), "read `1` as alive and `0` as dead, between commas");
}

#[test]
fn a_ring_under_a_size_is_white_however_the_rows_are_laid_out() {
    let world = |text: &str| read(text.as_bytes(), &Control::plain()).unwrap().world;
    let plain = world("3 2\n.O.\n.O.\n");
    assert!(plain.has_white());
    for text in ["3 2\n  .O.\n  .O.\n", "3 2\n. O .\n. O .\n", "3\n2\n.O.\n.O.\n"] {
        assert_eq!(world(text), plain, "{text:?}");
    }
    assert!(!world(".O.\n.O.\n").has_white());
}

#[test]
fn every_line_that_is_no_row_or_size_is_named() {
    for (text, assumed) in [
        (
            "Hi\n3 2 9\n.*.\n*.. the tail\nBye\n",
            "ignored the 9 next to the size; ignored the remark on line 4; skipped lines 1 and 5",
        ),
        (".*\n\n***\n", "took the empty line 2 as dead cells"),
        ("Look:\n```\n.*.\n*..\n```\nNice.\n", "skipped lines 1 and 6"),
    ] {
        let warnings = read(text.as_bytes(), &Control::plain()).unwrap().warnings;
        assert_eq!(warnings.last().unwrap().to_string(), assumed);
    }
}

#[test]
fn the_suggested_hint_resolves_a_refusal() {
    for (text, cells) in [
        ("ab\nba\n", "1,0 0,1"),
        (".X.\n@..\n", "1,0 0,1"),
        ("9 8\n2 3\n.*\n*.\n", "1,0 0,1"),
        ("7 7\n1 0\n0 1\n3 3\n", "1,0 0,1 3,3"),
        (".X\nX.\nThen:\nXX\nXX\n", "1,0 0,1"),
        ("bo$o!\nx = 2, y = 1\n2o!\n", "1,0 0,1"),
    ] {
        let control = Control::plain();
        let suggested_hint =
            read(text.as_bytes(), &control).unwrap_err().kind.suggested_hint().expect(text);
        let hints = suggested_hint.added_to(&Hints::default());
        let loaded = read_with(text.as_bytes(), &hints, &mut rule_file::among(&[]), &control);
        assert_eq!(described(loaded), Ok(("open".into(), cells.into())), "{text:?}");
    }
}

#[test]
fn a_file_too_large_to_gather_is_read_alike() {
    let row = |y: usize| {
        String::from_iter((0..1500).map(|x| [' ', '*', 'O'][(x * y + x / 7) % 3])) + "\n"
    };
    // The rows that show both colours come only after the part that is gathered.
    let blank = format!("{:1500}\n", "").repeat(800);
    let rows = String::from_iter((0..200).map(row));
    let control = Control::plain();
    let large = read(format!("1500 1000\n{blank}{rows}").as_bytes(), &control).unwrap();
    let small = read(format!("1500 200\n{rows}").as_bytes(), &control).unwrap().world;
    let moved =
        small.pattern.shifted(&crate::model::geometry::Point::new(0, 800), &control).unwrap();
    assert!(large.world.pattern == moved && large.warnings.is_empty());
    let slip = format!("1500 1000\n{blank}*x\n");
    assert!(outcome(slip.as_bytes()).unwrap_err().starts_with("802: expected `*`"));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_mix_of_symbols_separator_and_header_loads(
        (width, height, bits) in (3..14usize, 2..13usize, any::<[u16; 13]>()),
        (dead, live) in prop::sample::select(&[
            ('0', '1'), ('0', 'X'), ('.', '#'), ('.', '0'), ('.', '*'), ('.', 'O'), ('-', 'X'), ('-', '+'),
            ('_', '@'), ('o', 'x'), ('.', '█'), ('○', '●'), ('-', '1'), ('.', '🟩'),
        ][..]),
        separator in prop::sample::select(&["", " ", ",", ", ", ";", "\t"][..]),
        header in prop::sample::select(&["", "W H\n", "H W\n", "W\nH\n", "W,H\n", "W H 30\n"][..]),
        title in prop::sample::select(&["", "My world\n", "Generation 7:\n", "# a shape\n"][..]),
        indent in prop::sample::select(&["", "    ", "\t"][..]),
        (opening, closing) in prop::sample::select(&[("", ""), ("```text\n", "```\n"), ("[code]", "[/code]")][..]),
    ) {
        // Both symbols must show, so the first two cells are fixed.
        let is_alive = |x: usize, y: usize| if (x < 2, y) == (true, 0) { x == 1 } else { bits[y] >> x & 1 == 1 };
        let row = |y| {
            let cells = (0..width).map(|x| if is_alive(x, y) { live } else { dead }.to_string());
            format!("{indent}{}\n", Vec::from_iter(cells).join(separator))
        };
        let size = header.replace('W', &width.to_string()).replace('H', &height.to_string());
        let text = format!("{opening}{title}{size}{}{closing}", String::from_iter((0..height).map(row)));
        let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let cells = Vec::from_iter(all.filter(|&(x, y)| is_alive(x, y)).map(|(x, y)| format!("{x},{y}")));
        let field = if header.is_empty() { "open".into() } else { format!("{width}x{height}") };
        prop_assert_eq!(outcome(text.as_bytes()), Ok((field, cells.join(" "))), "\n{}", text);
    }
}
