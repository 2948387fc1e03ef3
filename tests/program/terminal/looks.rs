//! How worlds, charts and messages look on a terminal.

use std::collections::HashMap;

use vt100::Color;

use super::Tty;
use crate::{Folder, last};

const BLACK: Color = Color::Idx(16);
const WHITE: Color = Color::Idx(231);
const GUN_AND_PULSAR: &str = "border open; load pulsar; place gosper-gun 42 44 white";

impl Tty {
    /// The number of braille dots on the screen in each colour.
    fn dots(&self) -> HashMap<u8, u32> {
        let screen = self.emulator.screen();
        let cells =
            (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
        let mut dots = HashMap::new();
        for cell in cells {
            if let (Some(character @ '⠁'..='⣿'), Color::Idx(colour)) =
                (cell.contents().chars().next(), cell.fgcolor())
            {
                *dots.entry(colour).or_default() += (character as u8).count_ones();
            }
        }
        dots
    }
}

#[test]
fn a_large_world_is_drawn_cell_for_cell_in_braille_with_its_colours_apart() {
    let mut tty = Tty::with_unicode(&Folder::new());
    tty.run(GUN_AND_PULSAR, "pop 84");
    assert_eq!(tty.dots(), HashMap::from([(16, 48), (231, 36)]));
    assert!(!tty.text().contains("scale") && !tty.text().contains("orange"), "{}", tty.text());

    // One white cell shares a character with two black ones.
    tty.run("set black 31 27 32 27; set white 31 28; help; show", "orange dots");
    assert_eq!(tty.dots().values().sum::<u32>(), 87);
    assert!(tty.dots()[&214] >= 2);
}

#[test]
fn play_draws_a_large_world_as_finely_as_the_prompt_and_zooms_through_the_styles() {
    let mut tty = Tty::with_unicode(&Folder::new());
    tty.run(GUN_AND_PULSAR, "pop 84").send("play fps 1\r").see("playing").send(" ").see("paused");
    assert!(!tty.text().contains("scale") && tty.dots().len() == 2, "{}", tty.text());
    tty.send("o").see("scale 1:2 ").send("iii").see("+-").send("q").until_restored();

    tty.run("load gosper-gun; next 2^20", "scale 1:4096")
        .send("play fps 1\r")
        .see("playing")
        .send(" ")
        .see("paused");
    assert!(tty.text().contains("scale 1:4096") && !tty.dots().is_empty(), "{}", tty.text());
}

#[test]
fn a_chart_is_a_line_of_dots_over_labelled_axes() {
    let mut tty = Tty::with_unicode(&Folder::new());
    tty.run("load diehard; plot 130", "generation");
    let text = tty.text();
    let row = |start: &str| text.lines().find(|line| line.trim_start().starts_with(start)).unwrap();
    // It has 40 cells at its largest, and none at the end.
    assert!(row("40 ┤").contains(|c| ('⠁'..='⣿').contains(&c)), "{text}");
    assert!(row("0 ┤").trim_end().chars().count() >= 78, "{text}");
    assert!(row("cells").contains("black: first 7, last 0") && row("└").contains('┬'), "{text}");
    assert_eq!(row("0  ").split_whitespace().nth(1), Some("20"));
}

#[test]
fn stones_in_edit_stand_on_the_board_and_do_not_touch() {
    let mut tty = Tty::with_unicode(&Folder::new());
    tty.send("size 12 3; set 0 0 1 0; set white 2 0; edit\r").see("0 | ● ● ◉ .");
    assert!(tty.see("0   2   4   6   8  10").text().contains("+-+---+---+"));
    let cell = |column| tty.emulator.screen().cell(2, column).unwrap();
    assert_eq!([cell(4).fgcolor(), cell(8).fgcolor()], [BLACK, WHITE]);
    assert!((3..=10).all(|column| cell(column).bgcolor() == cell(10).bgcolor()));
}

#[test]
fn messages_break_between_words() {
    let mut tty = Tty::start(&Folder::new(), &[]);
    let hint = Folder::new().run(&["-c", "search x"]).err;
    let hint = hint.lines().last().unwrap();
    for columns in [80, 47, 31] {
        tty.resize(columns, 24).run(&format!("help; search x{columns}"), &format!("`x{columns}`"));
        let rows = Vec::from_iter(tty.emulator.screen().rows(0, columns));
        let words = Vec::from_iter(rows.iter().flat_map(|row| row.split_whitespace()));
        assert!(words.join(" ").contains(hint), "{}", tty.text());
    }
}

#[test]
fn the_status_is_in_plain_words_and_names_the_states() {
    let folder = Folder::new();
    let table = "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
    folder.write("Fire.rule", format!("@RULE Fire\n{table}@NAMES\n1 old tree\n2 flame\n"));
    let mut tty = Tty::start(&folder, &[]);
    tty.see("black 0  9x9 field, dead border").run("border wrap", "9x9 field, wrapping border");
    tty.run("rule Fire; set 1 1; set state 2 2 2", "* old tree: 1   2 flame: 1");
    tty.run(
        "border open; load wireworld",
        "pop 33  open plane  rule WireWorld\n* head: 2   2 tail: 2   3 wire: 29",
    );
    let piped = folder.run(&["wireworld", "-qc", "status"]).out;
    assert_eq!(
        piped,
        "gen 0  pop 33  white 0  black 33  open  WireWorld\nstates  1:2  2:2  3:29\n"
    );
}

#[test]
fn every_job_that_help_suggests_works() {
    let help = last("help");
    let jobs =
        help["text"].as_str().unwrap().lines().skip_while(|line| !line.starts_with("Things"));
    for job in jobs.skip(1).take_while(|line| line.starts_with(' ')) {
        let mut tty = Tty::start(&Folder::new(), &[]);
        tty.send(job.trim().split("  ").next().unwrap()).send("; echo it is done\r");
        tty.until("its end", |screen| {
            screen.alternate_screen() || screen.contents().contains("\nit is done")
        });
        assert!(!tty.text().contains("error:"), "{}", tty.text());
    }
}
