//! The arguments of the commands that search.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, verify};

use super::command::{Command, Soups};
use super::tokens::*;
use crate::analysis::soups::{Layout, Source};
use crate::base::limits;
use crate::model::rule::Rule;
use crate::model::symmetry::Symmetry;
use crate::search::{ParentSearch, PeriodicSearch, ShipSearch};

pub fn parent(input: &str) -> Parsed<'_, Command> {
    const USUAL_MARGIN: u64 = 3;
    let generations = opt(bounded("a number of generations", 1..=limits::SEARCH_CELLS));
    let margin = opt(after("margin", bounded("a margin", 0..=limits::SEARCH_CELLS)));
    let parent_search = |(generations, margin): (Option<u64>, Option<u64>)| ParentSearch {
        generations: generations.unwrap_or(1) as u32,
        margin: margin.unwrap_or(USUAL_MARGIN) as u32,
    };
    (generations, margin).map(parent_search).map(Command::Parent).parse(input)
}

pub fn search(input: &str) -> Parsed<'_, Command> {
    let period = || bounded("a period", 1..=limits::SEARCH_CELLS);
    let small =
        |(dx, dy): (i64, i64)| dx.unsigned_abs().max(dy.unsigned_abs()) <= limits::SEARCH_CELLS;
    let shift =
        verify(point.map_opt(|point| point.small()), |&shift| shift != (0, 0) && small(shift));
    let kind = alt((
        keyword("still").map(|()| (1, (0, 0))),
        after("oscillator", period()).map(|period| (period, (0, 0))),
        after("spaceship", (period(), cut(expect("a move other than 0 0: DX DY", shift)))),
    ));
    let (input, (period, shift)) =
        expect("`still`, `oscillator` or `spaceship`", kind).parse(input)?;
    let mut wanted = PeriodicSearch {
        period: period as u32,
        shift,
        symmetry: Symmetry::NONE,
        most_cells: None,
        seed: None,
    };
    let (mut lists_all, mut is_strict) = (false, false);
    let mut width = None;
    let symmetry = || expect("a symmetry such as C2, D2_+ or D8_1", word.map_opt(Symmetry::named));
    let rest = options!(input,
        after("symmetry", symmetry()) => |symmetry| wanted.symmetry = symmetry,
        after("max", bounded("a number of cells", 1..=limits::SEARCH_CELLS)) => |most| wanted.most_cells = Some(most as usize),
        seed => |seed| wanted.seed = Some(seed),
        after("width", bounded("a width", 1..=limits::SEARCH_CELLS)) => |cells| width = Some(cells as u32),
        keyword("all") => |()| lists_all = true,
        keyword("strict") => |()| is_strict = true,
    );
    if let Some(width) = width {
        let ship = ShipSearch { period: wanted.period, shift, width, symmetry: wanted.symmetry };
        if shift == (0, 0) || ship.motion() != wanted || lists_all || is_strict {
            let expected = "a spaceship with no other option but `symmetry`, if `width` is given";
            return fatal(input, SyntaxErrorKind::Expected(expected));
        }
        return Ok((rest, Command::SearchShip(ship)));
    }
    match (lists_all, is_strict) {
        (true, _) => Ok((rest, Command::SearchAll { wanted, is_strict })),
        (false, true) => fatal(rest, SyntaxErrorKind::Expected("`all`, which `strict` goes with")),
        (false, false) => Ok((rest, Command::Search(wanted))),
    }
}

pub fn soups(input: &str) -> Parsed<'_, Command> {
    let (input, count) = bounded("a number of soups", 1..=limits::SOUPS).parse(input)?;
    let mut soups = Soups {
        count,
        first: 0,
        source: None,
        layout: Layout::PLAIN,
        has_both_colours: false,
        rule: None,
        keep: None,
    };
    let layout = || {
        expect(
            "one of Catagolue's symmetries, such as C1, D8_1 or 8x32",
            word.map_opt(Layout::named),
        )
    };
    let mut seeded = None;
    let root = || expect("a root of up to 100 letters, digits and `_`", verify(word, is_root));
    let rest = options!(input,
        seed => |seed| seeded = Some(Source::Seed(seed)),
        after("root", root()) => |root| soups.source = Some(Source::Root(root.into())),
        after("from", bounded("a soup's number", 0..=limits::SOUPS)) => |from| soups.first = from,
        after("symmetry", layout()) => |layout| soups.layout = layout,
        after("rule", rule) => |rule| soups.rule = Some(rule),
        after("keep", expect("a folder", path)) => |folder| soups.keep = Some(folder),
        keyword("both") => |()| soups.has_both_colours = true,
    );
    if soups.source.is_some() && seeded.is_some() {
        return fatal(input, SyntaxErrorKind::Expected("a `seed` or a `root`, but not both"));
    }
    soups.source = soups.source.or(seeded);
    Ok((rest, Command::Soups(soups)))
}

/// Whether `word` can be the prefix of soup names, which must be easy to type.
fn is_root(word: &str) -> bool {
    word.len() <= limits::NAME_BYTES && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn rule(input: &str) -> Parsed<'_, Rule> {
    let (rest, spelling) = expect("a rule", path).parse(input)?;
    spelling
        .parse()
        .map_or_else(|error| fatal(input, SyntaxErrorKind::Rule(error)), |rule| Ok((rest, rule)))
}
