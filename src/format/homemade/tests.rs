//! The samples in `tests/homemade`, and every mix of the ways to write a picture.

use std::path::Path;

use proptest::prelude::*;

use crate::base::control::Control;
use crate::format::{Loaded, Warning, read};
use crate::model::geometry::Size;
use crate::model::testing::seeded;

/// The field and the live cells, or else the place and the cause.
fn outcome(bytes: &[u8]) -> Result<(String, String), String> {
    let Loaded { world, .. } = read(bytes, &Control::plain()).map_err(|error| {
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
            "size-then-offset.txt" => "3: these numbers are not a size",
            "coords-after-four-lines.txt" => "1: it is not clear what the numbers above the pairs",
            "cells.json" => "1: this is JSON with named fields",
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
        ("Dear Sam,\nhere is my homework.\n", "1: this is no pattern"),
        ("a\n", "1: this is no pattern"),
        ("-----\n", "1: this is no pattern"),
        ("ab\nba\n", "1: `a` and `b` are equally common"),
        (".X.\n.X.\n.@.\n", "3: `@` is a third symbol"),
        (".X.Y.\n.XX..\n.....\n", "1: expected a live or a dead cell"),
        ("01000\n01200\n01000\n", "2: expected a live or a dead cell"),
        ("01000\n01000\n01200\n", "3: expected a live or a dead cell"),
        ("0 1 0\n0 1\n0 1 0\n", "2: this row has 2 cells, but the first has 3"),
        ("0 1 0\n01 0\n0 1 0\n", "1: expected a cell, or the same gap"),
        (".X.\n.X.\n\nXXX\n...\n", "4: another picture begins here"),
        (".X.\n.X.\nGeneration 2\nXXX\n...\n", "3: another picture begins here"),
        ("2 2\n.X.\n.X.\n.X.\n", "1: the size is 2x2, but the rows are 3x3"),
        ("9 9 9\n.X.\n.X.\n", "1: the size is 9x9, but the rows are 3x2"),
        ("9 9\n1 2\n2 2\n3 2\n", "1: this pair could be a size or a cell"),
        ("0 0\n0 1\n1 0\n1 1\n", "1: these could be pairs or rows"),
        ("2 0\n3 1\n-1 -1\n", "3: expected a cell, but this may only mark the end"),
        ("NaN,0,0,0\n0,1,0,0\n0,1,1,0\n", "1: expected a live or a dead cell"),
        ("（1, 1）\n(1, 2)\n(4, 2)\n", "2: there are numbers here"),
        ("P1\n2 2\n1 0 1\n", "3: expected as many cells as the size says"),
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
    assert_eq!(warnings("oo*oo\no***o\n")[0], Warning::NoDeadCells);
    let [assumed] = &warnings("3 2\n0,1,0\n0,0,0\n")[..] else { panic!("one line") };
    assert_eq!(assumed.to_string(), "read `1` as alive and `0` as dead, between commas");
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
