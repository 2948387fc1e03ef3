//! The user's record of games and puzzles.

use crate::base::words::{counted, name_in};
use crate::game::record::{Games, Record};
use crate::game::settings::GRADES;
use crate::game::{Level, Variant};
use crate::output::text::{Role, Text};

pub fn record(record: &Record) -> Text {
    let mut text = Text::default();
    for of_kind in &record.games {
        text.line(Role::Plain, games(of_kind));
    }
    for (grade, solved) in GRADES.zip(record.solved).filter(|&(_, solved)| solved > 0) {
        text.line(Role::Plain, format_args!("Puzzles of grade {grade}: {solved} solved."));
    }
    if let Some((day, days)) = record.streak {
        text.line(
            Role::Plain,
            format_args!("Daily puzzles: {} in a row, up to {day}.", counted(days, "day")),
        );
    }
    if text.height() == 0 {
        text.line(Role::Plain, "You have not finished a game yet. Type `game` to play one.");
    }
    text
}

pub fn games(Games { variant, opponent, won, drawn, lost }: &Games) -> String {
    let kind = if *variant == Variant::Dynamic { "Dynamic" } else { "Static" };
    match opponent {
        Some(level) => {
            let level = name_in(Level::NAMES, level);
            format!(
                "{kind} games against the {level} computer: {won} won, {drawn} drawn, {lost} lost."
            )
        }
        None => {
            format!("{kind} games for two: White won {won}, Black won {lost}, and {drawn} drawn.")
        }
    }
}
