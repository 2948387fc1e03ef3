//! The answers to questions about a world, in words.

use super::{Role, Text};
use crate::analysis::census::{Census, Unsettled};
use crate::analysis::identify::{Identity, Periodic};
use crate::analysis::settle::Settled;
use crate::analysis::soups::{Find, Haul};
use crate::base::words::{abridged, counted};
use crate::model::cell::Colour;
use crate::model::world::World;

/// A longer apgcode is whole only in JSON.
const LONGEST_CODE: usize = 200;

pub fn identity(identity: &Identity, world: &World) -> Text {
    let found = match identity {
        Identity::Empty => return Text::of(Role::Plain, "empty"),
        Identity::Unknown { looked, dies: true } => {
            return Text::of(
                Role::Plain,
                format_args!("not periodic: it dies out after {}", counted(looked, "generation")),
            );
        }
        Identity::Unknown { looked, .. } => {
            let line = format!(
                "not periodic within {}; `settle` looks further",
                counted(looked, "generation")
            );
            return Text::of(Role::Plain, line);
        }
        Identity::Periodic(found) => found,
    };
    let Periodic {
        period,
        shift: (dx, dy),
        colour_period,
        least_population: least,
        greatest_population: greatest,
        apgcode,
        name,
    } = found;
    let mut text =
        Text::of(Role::Strong, name.map_or_else(String::new, |name| format!("{name}: ")));
    text.add(Role::Plain, identity.kind());
    if *period > 1 || found.speed().is_some() {
        text.add(Role::Plain, format_args!(", period {period}"));
    }
    if let Some(speed) = found.speed() {
        text.add(Role::Plain, format_args!(", {speed}, moves {dx},{dy} each period"));
        if world.space.topology().has_walls() {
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
    text.line(
        Role::Plain,
        format_args!("{} left: {white} white, {black} black", counted(world.population(), "cell")),
    );
    for (colour, generation) in died_out {
        text.line(Role::Plain, format_args!("{colour} died out at generation {generation}"));
    }
    text
}

/// Lines of a count, a name and a code, in columns, each followed by its remark.
fn table<'a>(rows: impl Iterator<Item = (u64, Option<&'a str>, &'a str, String)> + Clone) -> Text {
    let widths = rows.clone().fold([0; 3], |[a, b, c], (count, name, code, _)| {
        [a.max(count.to_string().len()), b.max(name.map_or(0, str::len)), c.max(code.len().min(20))]
    });
    let mut text = Text::default();
    for (count, name, code, remark) in rows {
        let [counts, names, codes] = widths;
        let code = abridged(code, LONGEST_CODE);
        text.line(
            Role::Plain,
            format!(
                "{count:counts$}  {:names$}  {code:codes$}  {remark}",
                name.unwrap_or_default()
            )
            .trim_end(),
        );
    }
    text
}

pub fn census(census: &Census) -> Text {
    let is_all_black = census.objects.iter().all(|tally| tally.black == tally.count());
    let mut text = table(census.objects.iter().map(|tally| {
        let colours = [(tally.white, "white"), (tally.black, "black"), (tally.mixed, "mixed")];
        let colours = colours
            .iter()
            .filter(|(count, _)| *count > 0 && !is_all_black)
            .map(|(count, name)| format!("{count} {name}"));
        (
            tally.count(),
            tally.name,
            tally.apgcode.as_deref().unwrap_or_default(),
            colours.collect::<Vec<_>>().join(", "),
        )
    }));
    text.line(
        Role::Strong,
        counted(census.objects.iter().map(|tally| tally.count()).sum::<u64>(), "object"),
    );
    if let Unsettled { clusters: groups @ 1.., cells } = census.unsettled {
        text.add(
            Role::Plain,
            format_args!(
                ", and {} in {} not found to be periodic",
                counted(cells, "cell"),
                counted(groups, "group")
            ),
        );
    }
    text
}

pub fn haul(haul: &Haul) -> Text {
    const RAREST: usize = 5;
    let row = |find: &'_ Find| {
        (find.count, find.name, find.apgcode.clone(), format!("load {}", find.soup))
    };
    let rows: Vec<_> = haul.finds.iter().map(row).collect();
    let objects: u64 = haul.finds.iter().map(|find| find.count).sum();
    let mut text = table(
        rows.iter().map(|(count, name, code, _)| (*count, *name, code.as_str(), String::new())),
    );
    let each = objects as f64 / haul.soups as f64;
    text.line(
        Role::Strong,
        format_args!(
            "{} left {}, {each:.1} each",
            counted(haul.soups, "soup"),
            counted(objects, "object")
        ),
    );
    if !rows.is_empty() {
        let rarest = rows
            .iter()
            .rev()
            .take(RAREST)
            .map(|(count, name, code, load)| (*count, *name, code.as_str(), load.clone()));
        text.line(Role::Plain, "rarest:").append(table(rarest));
    }
    if let Some((soup, lifespan)) = haul.longest {
        text.line(
            Role::Plain,
            format_args!("longest-lived, {}: load {soup}", counted(lifespan, "generation")),
        );
    }
    haul.unsettled.iter().for_each(|soup| {
        _ = text.line(Role::Plain, format_args!("not settled, and not counted: load {soup}"))
    });
    text
}
