//! The patterns built into the program, from `patterns/`.

mod objects;

use std::sync::LazyLock;

pub use self::objects::{OBJECTS, name_of};
use super::{Loaded, ReadError, apgcode};
use crate::base::control::Control;
use crate::base::words::closest;
use crate::format;
use crate::model::topology::Space;
use crate::model::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Opens in a field of its own.
    World,
    /// Is centred in the current field, which grows to the size given in the file if necessary.
    Standard,
    /// Opens on the plane.
    Plane,
    /// Opens on the plane, like `Plane`, but is left out of the default listing.
    Object,
}

#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    pub kind: Kind,
    /// The tests check the facts in it: see `tests/program/patterns.rs`.
    pub description: &'static str,
    /// The text of its file, or its apgcode.
    file: &'static str,
}

macro_rules! entries {
    ($($kind:ident $extension:literal { $($name:literal $description:literal,)* })*) => {
        &[$($(Entry {
            name: $name,
            kind: Kind::$kind,
            description: $description,
            file: include_str!(concat!("../../../patterns/", $name, $extension)),
        },)*)*]
    };
}

pub const ENTRIES: &[Entry] = entries! {
    World ".txt" {
        "pulsar" "oscillator, period 3 (John Conway)",
        "acorn" "7 cells; settles at generation 92 (Charles Corderman)",
        "spaceship" "flies into the border and settles at generation 41",
        "small-world" "4x4; settles at generation 5",
        "large-world" "7x7; dies out at generation 20",
        "stable-border" "still life, but only because the border is dead",
        "exercise-small" "6x5, for `check`; settles at generation 15",
        "exercise-medium" "10x8, for `check`; settles at generation 61",
        "exercise-large" "20x15, for `check`; settles at generation 34",
    }
    Standard ".txt" {
        "block" "still life, 4 cells",
        "tub" "still life, 4 cells",
        "boat" "still life, 5 cells",
        "beehive" "still life, 6 cells",
        "ship" "still life, 6 cells",
        "loaf" "still life, 7 cells",
        "eater" "still life, 7 cells (Bill Gosper)",
        "pond" "still life, 8 cells",
        "blinker" "oscillator, period 2",
        "toad" "oscillator, period 2 (Simon Norton)",
        "beacon" "oscillator, period 2 (John Conway)",
        "clock" "oscillator, period 2 (Simon Norton)",
        "mold" "oscillator, period 4 (Achim Flammenkamp)",
        "octagon" "oscillator, period 5 (Sol Goodman and Arthur Taber)",
        "figure-eight" "oscillator, period 8 (Simon Norton)",
        "tumbler" "oscillator, period 14 (George Collins)",
        "glider" "spaceship, period 4, c/4 diagonal (Richard Guy)",
        "lwss" "lightweight spaceship, c/2 orthogonal (John Conway)",
        "two-colour-block" "still life in both colours",
        "two-colour-blinker" "oscillator, period 2; keeps both colours for ever",
        "two-colour-beacon" "oscillator, period 2; keeps both colours for ever",
        "two-colour-glider" "spaceship, period 4; keeps both colours for ever",
    }
    Plane ".rle" {
        "r-pentomino" "5 cells; settles at generation 1103 (John Conway)",
        "diehard" "7 cells; dies out at generation 130",
        "rabbits" "9 cells; settles at generation 17331 (Andrew Trevorrow)",
        "gosper-gun" "shoots gliders, so grows for ever (Bill Gosper)",
        "simkin-gun" "shoots gliders, so grows for ever (Michael Simkin)",
        "puffer" "moves and leaves debris, so grows for ever (Bill Gosper)",
        "mwss" "middleweight spaceship, c/2 orthogonal (John Conway)",
        "hwss" "heavyweight spaceship, c/2 orthogonal (John Conway)",
        "pentadecathlon" "oscillator, period 15 (John Conway)",
        "battle" "black against white; settles at generation 2331",
        "brians-brain" "oscillator, period 3, under a Generations rule",
        "bosco" "oscillator, period 166, in Larger than Life (Kellie Evans)",
        "wireworld" "oscillator, period 14, under a rule table",
    }
};

/// The well-known objects that have no file of their own.
static MORE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let others = OBJECTS.iter().filter(|object| find_among(&object.word, ENTRIES).is_none());
    let entries = others.map(|object| Entry {
        name: &object.word,
        kind: Kind::Object,
        description: object.description,
        file: object.cells,
    });
    entries.collect()
});

pub fn all() -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter().chain(&*MORE)
}

const ALIASES: &[(&str, &str)] = &[
    ("lightweight-spaceship", "lwss"),
    ("middleweight-spaceship", "mwss"),
    ("heavyweight-spaceship", "hwss"),
    ("gosper-glider-gun", "gosper-gun"),
    ("simkin-glider-gun", "simkin-gun"),
    ("puffer-train", "puffer"),
];

impl Entry {
    pub fn read(&self, control: &Control) -> Result<Loaded, ReadError> {
        if !apgcode::is_apgcode(self.file) {
            return format::read(self.file.as_bytes(), control);
        }
        let world = World::empty(Space::Open).with_pattern(apgcode::decode(self.file, control)?);
        Ok(Loaded::under_life(world, Vec::new()))
    }
}

/// Normalises a name for lookup: ignores case, separators and the spelling of "colour".
fn key(name: &str) -> String {
    let name = name.to_lowercase().replace("color", "colour");
    name.replace(['-', '_', ' ', '\''], "")
}

pub fn find(name: &str) -> Option<&'static Entry> {
    find_among(name, ENTRIES).or_else(|| find_among(name, &MORE))
}

fn find_among(name: &str, entries: &'static [Entry]) -> Option<&'static Entry> {
    let wanted = key(name);
    let alias = ALIASES.iter().find(|(alias, _)| key(alias) == wanted);
    let wanted = alias.map_or(wanted, |(_, name)| key(name));
    entries.iter().find(|entry| key(entry.name) == wanted)
}

/// The built-in pattern whose name is `path` without its extension.
pub fn named_like(path: &str) -> Option<&'static Entry> {
    find(path.rsplit_once('.')?.0)
}

pub fn suggest(name: &str) -> Option<&'static str> {
    // A typo is more likely to be for one of the main entries, so try those first.
    [ENTRIES, &MORE]
        .into_iter()
        .find_map(|entries| closest(name, entries.iter().map(|entry| entry.name)))
}

/// The entries with `word` in their name or description. An empty word omits each [`Kind::Object`].
pub fn search(word: &str) -> Vec<&'static Entry> {
    let word = key(word);
    all()
        .filter(|entry| entry.kind != Kind::Object || !word.is_empty())
        .filter(|entry| {
            [entry.name, entry.description].iter().any(|text| key(text).contains(&word))
        })
        .collect()
}
