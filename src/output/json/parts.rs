//! A pattern's labels, bounds and objects, as JSON.

use super::value::{Json, Object, object};
use crate::analysis::find::Occurrence;
use crate::model::geometry::{Orientation, Rect};
use crate::model::pattern::Pattern;
use crate::model::world::World;
use crate::output::text::parts::direction;

fn bounds(bounds: Option<Rect>) -> Option<Json> {
    let Rect { corner, width, height } = bounds?;
    Some(Json::list([&corner.x, &corner.y, &width, &height]))
}

pub fn info(world: &World) -> Object {
    object! {
        "bounds": bounds(world.live_bounds()),
        "name": world.about.name.as_ref(),
        "author": world.about.author.as_ref(),
        "comments": Json::list(&world.about.comments),
    }
}

pub fn found(found: &[Occurrence]) -> Object {
    let sighting = |sighting: &Occurrence| {
        let place = object! {
            "x": &sighting.corner.x,
            "y": &sighting.corner.y,
            "phase": sighting.phase,
            "orientation": sighting.orientation.to_string(),
            "orient": Orientation::NUMBERED.iter().position(|&known| known == sighting.orientation),
        };
        match direction(sighting.shift) {
            Some(direction) => {
                place.with("direction", direction).with("displacement", sighting.shift)
            }
            None => place,
        }
    };
    object! { "found": Json::list(found.iter().map(sighting)) }
}

pub fn envelope(envelope: &Pattern) -> Object {
    object! { "cells": envelope.population(), "bounds": bounds(envelope.bounds()) }
}
