//! The answers to questions about a world, as JSON.

use super::value::{Json, Object, object};
use crate::analysis::census::{Census, Tally};
use crate::analysis::figures::{Figures, Stillness};
use crate::analysis::growth::{Emission, Growth, GrowthKind};
use crate::analysis::identify::{End, Identity, speed};
use crate::analysis::settle::Settled;
use crate::analysis::soups::{ObjectCount, SoupCensus};
use crate::analysis::{Difference, Sample, Surroundings};
use crate::marking::{Cause, Verdict};
use crate::model::cell::{Colour, cell_name};
use crate::output::text::marks;
use crate::output::text::parts::direction;
use crate::session::outcome::Mark;

pub fn difference(difference: &Difference) -> Object {
    let same = object! { "same": difference.is_none() };
    difference.kinds().iter().fold(same, |all, (kind, cells)| all.with(kind, cells.population()))
}

pub fn identity(identity: &Identity) -> Object {
    let found = identity.periodic();
    let (looked, growing) = match identity {
        Identity::Unknown { looked, .. } => (Some(*looked), None),
        Identity::Growing(growing) => (Some(growing.looked), Some(growing)),
        Identity::Empty | Identity::Periodic(_) => (None, None),
    };
    object! {
        "kind": identity.kind(),
        "period": found.map(|found| found.period),
        "apgcode": identity.apgcode(),
        "name": found.and_then(|found| found.name),
        "displacement": found.map(|found| found.shift),
        "speed": found.and_then(|found| speed(found.shift, found.period)),
        "population_range": found.map(|found| (&found.least_population, &found.greatest_population)),
        "colour_period": found.and_then(|found| found.colour_period),
        "looked": looked,
    }
    .and(figures(identity.periodic().and_then(|found| found.figures.as_deref())))
    .with("growth", growing.map(growth))
    .and(end(identity))
}

/// What becomes of a world that was not recognised.
fn end(identity: &Identity) -> Object {
    let (mut dies_after, mut settles, mut seen) = (None, None, None);
    match *identity {
        Identity::Unknown { looked, end: Some(End::Dies) } => dies_after = Some(looked),
        Identity::Unknown { end: Some(End::Settles { within, period }), .. } => {
            settles = Some(object! { "within": within, "period": period });
        }
        Identity::Unknown { end: Some(End::Open(found)), .. } => {
            seen = Some(object! {
                "generations": found.generations,
                "population": found.population,
                "exponent": found.exponent,
            });
        }
        _ => {}
    }
    object! { "dies_after": dies_after, "settles": settles, "seen": seen }
}

fn growth(growth: &Growth) -> Object {
    let emission = |emission: &Emission| {
        object! {
            "apgcode": &emission.apgcode,
            "name": emission.name,
            "count": emission.count,
            "direction": direction(emission.shift),
        }
    };
    let found = growth.mechanism();
    let teeth = match &growth.kind {
        GrowthKind::Sawtooth(teeth) => Some(teeth),
        _ => None,
    };
    object! {
        "kind": growth.name(),
        "period": found.map(|found| found.period),
        "displacement": found.map(|found| found.shift),
        "speed": found.and_then(|found| speed(found.shift, found.period)),
        "emits": found.map(|found| Json::list(found.emits.iter().map(emission))),
        "floor": teeth.map(|teeth| teeth.floor),
        "peaks": teeth.map(|teeth| Json::list(teeth.peaks.iter().copied())),
    }
}

fn figures(figures: Option<&Figures>) -> Object {
    let is_strict = |stillness| stillness == Stillness::Strict;
    object! {
        "heat": figures.map(|figures| figures.heat),
        "volatility": figures.map(|figures| figures.volatility),
        "box": figures.map(|figures| Json::list(figures.size)),
        "mod": figures.map(|figures| figures.modulus),
        "symmetry": figures.map(|figures| figures.symmetry),
        "strict": figures.and_then(|figures| figures.stillness).map(is_strict),
        "rule_range": figures.and_then(|figures| figures.rules).map(|rules| Json::list(rules.map(|rule| rule.to_string()))),
    }
}

pub fn settled(settled: &Settled) -> Object {
    let died = |colour| {
        let death = settled.died_out.iter().find(|(dead, _)| *dead == colour);
        death.map(|(_, generation)| generation)
    };
    object! {
        "settled": true,
        "period": settled.period,
        "spaceships": settled.spaceships,
        "died_out": object! { "white": died(Colour::White), "black": died(Colour::Black) },
    }
}

pub fn census(Census { objects, unsettled }: &Census) -> Object {
    let tally = |tally: &Tally| {
        object! {
            "apgcode": tally.apgcode.as_ref(),
            "name": tally.name,
            "count": tally.count(),
            "white": tally.white,
            "black": tally.black,
            "mixed": tally.mixed,
        }
    };
    object! {
        "objects": Json::list(objects.iter().map(tally)),
        "not_periodic": object! { "groups": unsettled.clusters, "cells": unsettled.cells },
    }
}

pub fn trend(samples: &[Sample]) -> Object {
    let point = |Sample { generation, white, black }: &Sample| {
        object! { "generation": generation, "white": white, "black": black }
    };
    object! { "points": Json::list(samples.iter().map(point)) }
}

pub fn soup_census(soup_census: &SoupCensus) -> Object {
    let find = |ObjectCount { tally, soup }: &ObjectCount| {
        let found = object! {
            "apgcode": tally.apgcode.as_ref(),
            "name": tally.name,
            "count": tally.count(),
            "soup": *soup,
        };
        let colours = object! { "white": tally.white, "black": tally.black, "mixed": tally.mixed };
        if soup_census.request.recipe.has_both_colours { found.and(colours) } else { found }
    };
    let longest = soup_census
        .longest
        .map(|(soup, lifespan)| object! { "soup": soup, "generations": lifespan });
    object! {
        "soups": soup_census.soups(),
        "from": soup_census.request.numbers.start,
        "objects": Json::list(soup_census.finds.iter().map(find)),
        "longest": longest,
        "unsettled": Json::list(soup_census.unsettled.iter().copied()),
    }
}

pub fn why(around: &Surroundings) -> Object {
    let change = around.change();
    object! {
        "neighbours": around.neighbours(),
        "fate": change.name(),
        "next": cell_name(change.next()),
    }
}

pub fn mark(Mark { path, verdict }: &Mark) -> Object {
    let (verdict, wrong, message) = match verdict {
        Ok(Verdict::Right(_)) => ("right", None, None),
        Ok(Verdict::Wrong(wrong)) => ("wrong", Some(wrong), Some(marks::explanation(wrong))),
        Err(error) => ("unreadable", None, Some(marks::trouble(error))),
    };
    object! {
        "path": path,
        "verdict": verdict,
        "cause": wrong.and_then(|wrong| wrong.cause.as_ref()).map(cause),
        "first_wrong": wrong.and_then(|wrong| wrong.generation.as_ref()),
        "cell": wrong.and_then(|wrong| wrong.cell.as_ref()).map(|cell| Json::list([&cell.point.x, &cell.point.y])),
        "message": message,
    }
}

pub fn cause(cause: &Cause) -> &'static str {
    match cause {
        Cause::Generation(_) => "generation",
        Cause::Wraps | Cause::HalfWraps | Cause::DoesNotWrap => "wrap",
        Cause::Open => "open",
        Cause::EdgeFrozen | Cause::EdgeUncounted | Cause::EdgeDead => "edge",
        Cause::Clamped => "clamped",
        Cause::RowEnds => "row-ends",
        Cause::LastLine { .. } => "last-row",
        Cause::Aliased => "aliased",
        Cause::Neighbour { .. } => "neighbour",
        Cause::Reading(_) => "reading",
        Cause::Mirrored { .. } => "mirrored",
        Cause::InPlace => "in-place",
        Cause::SelfCount => "self-count",
        Cause::Rule(_) => "rule",
        Cause::Transposed => "transposed",
        Cause::Shifted(_) => "shifted",
        Cause::Size { .. } => "size",
    }
}
