//! The grammar of `game`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{fail, opt};

use super::command::{Command, Directive};
use super::grammar::{Reading, destination, whole_name};
use super::tokens::{
    Parsed, after, bounded, choice, expect, keyword, options, path, seed, unless_ended, word,
};
use crate::game::settings::{CELLS, GRADES, INTERVALS, LEAD_NAMES, SIDE_NAMES, SIDES};
use crate::game::{Level, Name, Settings, Variant};
use crate::model::cell::{Colour, Palette};

pub fn game(input: &str) -> Reading<'_> {
    let off = keyword("off").map(|()| Command::Game(None));
    let record = keyword("record").map(|()| Command::Shell(Directive::GameRecord));
    let save = after("save", unless_ended(destination(path))).map(Command::SaveGame);
    let resume = after("resume", unless_ended(whole_name)).map(Command::ResumeGame);
    let kinds = "`static`, `dynamic`, `puzzle`, `save`, `resume`, `record` or `off`";
    expect(
        kinds,
        alt((off, record, save, resume, after("puzzle", puzzle), of_variant, on_the_board)),
    )
    .parse(input)
}

fn puzzle(input: &str) -> Reading<'_> {
    if input.trim().is_empty() {
        return Ok(("", Command::Shell(Directive::NextPuzzle)));
    }
    let date = expect("a date such as 2027-01-31", word.map_opt(|word| word.parse().ok()));
    if let (rest, Some(day)) = opt(after("daily", unless_ended(date))).parse(input)? {
        let dated = |day| Command::Game(Some(Settings::daily(day)));
        return Ok((rest, day.map_or(Command::Shell(Directive::DailyPuzzle), dated)));
    }
    let mut settings = Settings::new(Variant::Puzzle);
    let rest = options!(input,
        after("grade", bounded("a grade", GRADES)) => |grade| settings.grade = Some(grade),
        level => |level| settings.level = level,
        seed => |seed| settings.seed = Some(seed),
    );
    Ok((rest, Command::Game(Some(settings))))
}

fn of_variant(input: &str) -> Reading<'_> {
    let (input, variant) = choice("", Variant::NAMES).parse(input)?;
    let (rest, settings) = with_options(Settings::new(variant), input)?;
    Ok((rest, Command::Game(Some(settings))))
}

/// With no variant, it is the fair static game. It is against the computer, unless it has two names.
fn on_the_board(input: &str) -> Reading<'_> {
    let (rest, mut settings) = with_options(Settings::fair(Variant::Static), input)?;
    if rest == input && !input.trim().is_empty() {
        return fail().parse(input);
    }
    if settings.names.is_none() {
        settings.computer.get_or_insert(Palette::Only(Colour::Black));
    }
    Ok((rest, Command::Shell(Directive::Board(settings))))
}

fn with_options(mut settings: Settings, input: &str) -> Parsed<'_, Settings> {
    let (mut cells, mut alternates, mut limit) = (None, None, None);
    let mut usual = settings;
    let rest = options!(input,
        keyword("fair") => |()| usual = Settings::fair(settings.variant),
        after("cells", bounded("White's cells", CELLS)) => |count| cells = Some(count as usize),
        after("every", bounded("the generations between rounds", INTERVALS))
            => |every| settings.every = every,
        after("lead", choice("`white` or `alternate`", LEAD_NAMES)) => |lead| alternates = Some(lead),
        after("side", bounded("the opening field's side", SIDES))
            => |side| settings.side = side as usize,
        after("limit", bounded("a limit", SIDES)) => |side| limit = Some(side as usize),
        after("computer", choice("`white`, `black` or `both`", SIDE_NAMES))
            => |sides| settings.computer = Some(sides),
        after("names", (name, name)) => |names| settings.names = Some(names.into()),
        level => |level| settings.level = level,
        seed => |seed| settings.seed = Some(seed),
    );
    settings.cells = cells.unwrap_or(usual.cells);
    settings.alternates = alternates.unwrap_or(usual.alternates);
    settings.limit = limit.unwrap_or(Settings::usual_limit(settings.side));
    Ok((rest, settings))
}

fn name(input: &str) -> Parsed<'_, Name> {
    expect(Name::EXPECTED, path.map_opt(|text| Name::new(&text))).parse(input)
}

fn level(input: &str) -> Parsed<'_, Level> {
    after("level", choice("`easy`, `normal` or `hard`", Level::NAMES)).parse(input)
}
