//! The answers to questions about a world, in words.

use super::parts::direction;
use super::{Role, Text};
use crate::analysis::census::{Census, Tally, Unsettled};
use crate::analysis::figures::{Figures, Stillness};
use crate::analysis::growth::{Emission, Growth, GrowthKind, LastTrend, Mechanism, Sawtooth};
use crate::analysis::identify::{End, Identity, Periodic, speed};
use crate::analysis::settle::Settled;
use crate::analysis::soups::{ObjectCount, SoupCensus, SoupRequest};
use crate::base::words::{abridged, counted};
use crate::model::cell::Colour;
use crate::model::rule::TwoState;
use crate::model::world::World;

/// A longer apgcode is abridged, except in JSON.
const LONGEST_CODE: usize = 200;

pub fn identity(identity: &Identity, world: &World) -> Text {
    let line = match identity {
        Identity::Periodic(found) => return periodic(identity.kind(), found, world),
        Identity::Growing(found) => return growth(found),
        Identity::Empty => "empty".into(),
        Identity::Unknown { looked, end: Some(End::Dies) } => {
            format!("not periodic: it dies out after {}", counted(looked, "generation"))
        }
        Identity::Unknown { end: Some(End::Settles { .. }), .. } => {
            "not periodic yet; `settle` goes to where it stops changing".into()
        }
        Identity::Unknown { looked, .. } => {
            format!("not periodic within {}; `settle` looks further", counted(looked, "generation"))
        }
    };
    let mut text = Text::of(Role::Plain, line);
    match identity {
        Identity::Unknown { end: Some(End::Settles { within, period }), .. } => {
            let within = counted(within, "generation");
            let line =
                format!("within {within} it has settled, and what stays has period {period}");
            text.line(Role::Plain, line);
        }
        Identity::Unknown { end: Some(End::Open(seen)), .. } => {
            text.line(Role::Plain, self::seen(seen));
        }
        _ => {}
    }
    text
}

fn seen(LastTrend { generations, population, exponent }: &LastTrend) -> String {
    let generations = counted(generations, "generation");
    let cells = counted(population, "cell");
    let trend = exponent.map(|power| format!(", and has recently grown roughly as t^{power}"));
    format!("after {generations} it has {cells}{}", trend.unwrap_or_default())
}

fn periodic(kind: &str, found: &Periodic, world: &World) -> Text {
    let Periodic {
        period,
        shift: (dx, dy),
        colour_period,
        least_population: least,
        greatest_population: greatest,
        apgcode,
        name,
        figures,
    } = found;
    let mut text =
        Text::of(Role::Strong, name.map_or_else(String::new, |name| format!("{name}: ")));
    text.add(Role::Plain, kind);
    let speed = speed(found.shift, *period);
    if *period > 1 || speed.is_some() {
        text.add(Role::Plain, format_args!(", period {period}"));
    }
    if let Some(speed) = speed {
        text.add(Role::Plain, format_args!(", {speed}, moves {dx},{dy} each period"));
        if world.space.topology().obstructs(found.shift) {
            text.add(Role::Plain, " until the border");
        }
    }
    text.line(Role::Plain, format_args!("population {least}"));
    if least != greatest {
        text.add(Role::Plain, format_args!(" to {greatest}"));
    }
    match apgcode {
        Some(code) => {
            text.add(Role::Plain, format_args!(", apgcode {}", abridged(code, LONGEST_CODE)))
        }
        None if world.rule.two_state().is_none() => &mut text,
        None => text.add(Role::Plain, ", no apgcode: it is too large or needs its field"),
    };
    match colour_period {
        Some(colours) if colours == period => &mut text,
        Some(colours) => text.line(
            Role::Plain,
            format_args!("the colours repeat with period {colours}, longer than the shape"),
        ),
        None => text.line(Role::Plain, "the shape repeats, but these colours were not seen again"),
    };
    text.append(figures.as_deref().map(self::figures).unwrap_or_default());
    text
}

fn growth(growth: &Growth) -> Text {
    let looked = counted(growth.looked, "generation");
    let mut text = Text::of(Role::Strong, growth.name());
    if let GrowthKind::Sawtooth(Sawtooth { floor, peaks }) = &growth.kind {
        let peaks = Vec::from_iter(peaks.iter().map(u128::to_string)).join(", ");
        text.add(Role::Plain, format_args!(", judged from the population of {looked}"));
        let falls = format!("it keeps falling back to {floor} cells or fewer");
        text.line(
            Role::Plain,
            format_args!("{falls}, most recently from peaks of at least {peaks}"),
        );
        return text;
    }
    let Some(Mechanism { period, shift, emits }) = growth.mechanism() else {
        text.add(Role::Plain, format_args!(" growth, judged from the population of {looked}"));
        return text;
    };
    text.add(Role::Plain, format_args!(", period {period}"));
    if let Some(speed) = speed(*shift, *period) {
        let (dx, dy) = shift;
        text.add(Role::Plain, format_args!(", {speed}, moves {dx},{dy} each period"));
    }
    let rows = Vec::from_iter(emits.iter().map(|Emission { apgcode, name, shift, count }| Row {
        count: *count,
        name: name.unwrap_or_default(),
        code: apgcode,
        remark: direction(*shift).map(|way| format!("going {way}")).unwrap_or_default(),
    }));
    text.line(Role::Plain, format_args!("watched for {looked}; in each period it emits:"));
    text.append(table(&rows));
    text
}

fn figures(figures: &Figures) -> Text {
    let Figures { heat, volatility, size: [width, height], modulus, symmetry, .. } = figures;
    let two_places = |number: &f64| (100.0 * number).round() / 100.0;
    let kind = match figures.stillness {
        Some(Stillness::Strict) => "a strict still life".into(),
        Some(Stillness::Pseudo) => "a pseudo still life".into(),
        Some(Stillness::Constellation) => "several still lifes".into(),
        None => {
            format!(
                "heat {}, volatility {}, mod {modulus}",
                two_places(heat),
                two_places(volatility)
            )
        }
    };
    let mut text =
        Text::of(Role::Plain, format_args!("{kind}, box {width}x{height}, symmetry {symmetry}"));
    if let Some([least, greatest]) = &figures.rules {
        text.line(
            Role::Plain,
            format_args!("it behaves the same under every rule from {least} to {greatest}"),
        );
    }
    text
}

pub fn settled(settled: &Settled) -> Text {
    let Settled { world, period, spaceships, died_out } = settled;
    let mut text =
        Text::of(Role::Strong, format_args!("settled at generation {}", world.generation));
    text.add(Role::Plain, format_args!(", period {period}"));
    if *spaceships > 0 {
        text.add(
            Role::Plain,
            format_args!(", apart from {}", counted(spaceships, "escaping spaceship")),
        );
    }
    let [white, black] = [Colour::White, Colour::Black].map(|colour| world.count(colour));
    text.line(Role::Plain, format_args!("{} left", counted(world.population(), "cell")));
    if !world.rule.has_states() {
        text.add(Role::Plain, format_args!(": {white} white, {black} black"));
    }
    for (colour, generation) in died_out {
        text.line(Role::Plain, format_args!("{colour} died out at generation {generation}"));
    }
    text
}

/// A line of a table of objects.
struct Row<'a> {
    count: u64,
    name: &'a str,
    code: &'a str,
    remark: String,
}

fn table(rows: &[Row<'_>]) -> Text {
    /// A long apgcode, such as a pulsar's, must not push every remark off the screen.
    const WIDEST_CODE_COLUMN: usize = 20;
    let widest = |width: fn(&Row<'_>) -> usize| rows.iter().map(width).max().unwrap_or(0);
    let counts = widest(|row| row.count.to_string().len());
    let names = widest(|row| row.name.len());
    let codes = widest(|row| row.code.len()).min(WIDEST_CODE_COLUMN);
    let mut text = Text::default();
    for Row { count, name, code, remark } in rows {
        let code = abridged(code, LONGEST_CODE);
        let line = format!("{count:counts$}  {name:names$}  {code:codes$}  {remark}");
        text.line(Role::Plain, line.trim_end());
    }
    text
}

pub fn census(census: &Census) -> Text {
    let is_all_black = census.objects.iter().all(|tally| tally.black == tally.count());
    let rows = census.objects.iter().map(|tally| Row {
        count: tally.count(),
        name: tally.name.unwrap_or_default(),
        code: tally.apgcode.as_deref().unwrap_or_default(),
        remark: if is_all_black { String::new() } else { colours(tally) },
    });
    let mut text = table(&Vec::from_iter(rows));
    let objects: u64 = census.objects.iter().map(Tally::count).sum();
    text.line(Role::Strong, counted(objects, "object"));
    if let Unsettled { clusters: groups @ 1.., cells } = census.unsettled {
        let cells = counted(cells, "cell");
        let groups = counted(groups, "group");
        text.add(Role::Plain, format_args!(", and {cells} in {groups} not found to be periodic"));
    }
    text
}

fn colours(tally: &Tally) -> String {
    let counts = [(tally.white, "white"), (tally.black, "black"), (tally.mixed, "mixed")];
    let present = counts.iter().filter(|(count, _)| *count > 0);
    Vec::from_iter(present.map(|(count, name)| format!("{count} {name}"))).join(", ")
}

pub fn soup_census(soup_census: &SoupCensus, world: &World) -> Text {
    const RAREST: usize = 5;
    fn row(ObjectCount { tally, .. }: &ObjectCount, remark: String) -> Row<'_> {
        let code = tally.apgcode.as_deref().unwrap_or_default();
        Row { count: tally.count(), name: tally.name.unwrap_or_default(), code, remark }
    }
    let SoupRequest { recipe, rule, .. } = &soup_census.request;
    let load = |soup| match *rule {
        TwoState::LIFE if world.rule.is_life() => format!("load {}", recipe.name(soup)),
        rule => format!("load {}; rule {rule}", recipe.name(soup)),
    };
    let remark = |find: &ObjectCount| {
        if recipe.has_both_colours { colours(&find.tally) } else { String::new() }
    };
    let mut text =
        table(&Vec::from_iter(soup_census.finds.iter().map(|find| row(find, remark(find)))));
    let objects: u64 = soup_census.finds.iter().map(|find| find.tally.count()).sum();
    let each = objects as f64 / soup_census.soups() as f64;
    let soups = counted(soup_census.soups(), "soup");
    text.line(
        Role::Strong,
        format_args!("{soups} left {}, {each:.1} each", counted(objects, "object")),
    );
    if !soup_census.finds.is_empty() {
        let rarest = soup_census.finds.iter().rev().take(RAREST);
        let rows = Vec::from_iter(rarest.map(|find| row(find, load(find.soup))));
        text.line(Role::Plain, "rarest:").append(table(&rows));
    }
    if let Some((soup, lifespan)) = soup_census.longest {
        let lifespan = counted(lifespan, "generation");
        text.line(Role::Plain, format_args!("longest-lived, {lifespan}: {}", load(soup)));
    }
    for &soup in &soup_census.unsettled {
        text.line(Role::Plain, format_args!("not settled, and not counted: {}", load(soup)));
    }
    text
}
