//! The rule files with which Golly runs two colours, and their names. State 1 is black and 2 white.

use std::collections::HashMap;
use std::fmt::Write;

use crate::model::rule::{self, Form, LifeLike, Neighbourhood, Rule, RuleError, TwoState};

const NAME: &str = "Immigration";

/// The rule's name for Golly. It is also a file name, so it has no `/`; MAPs use URL-safe base64.
pub fn name(rule: TwoState) -> String {
    match rule.form() {
        Form::LifeLike(LifeLike::LIFE) => NAME.into(),
        Form::Map(_) => format!("{NAME}-{}", rule.to_string().replace('/', "_").replace('+', "-")),
        _ => format!("{NAME}-{rule}").replace('/', "-"),
    }
}

/// The inverse of [`name`]. `None` if this is not the name of a two-colour rule.
pub fn rule_of(name: &str) -> Option<Result<Rule, RuleError>> {
    let lower = name.to_lowercase();
    if ["immigration", "black&white"].contains(&lower.as_str()) {
        return Some(Ok(Rule::LIFE));
    }
    let (start, rule) = name.split_once('-')?;
    let spelling = match rule.get(..1)? {
        _ if !start.eq_ignore_ascii_case(NAME) => return None,
        "M" | "m" => rule.replace('_', "/").replace('-', "+"),
        "W" | "w" => rule.into(),
        "B" | "b" if lower.contains("-s") => rule.to_lowercase().replacen("-s", "/s", 1),
        "B" | "b" => rule.replace('-', "/"),
        _ => return None,
    };
    Some(spelling.parse())
        .filter(|rule| rule.as_ref().map_or(true, |rule: &Rule| rule.two_state().is_some()))
}

pub fn rule_file(rule: TwoState) -> String {
    let section = match rule.form() {
        Form::LifeLike(counts) => table(counts),
        Form::Counted(_) | Form::Isotropic | Form::Map(_) | Form::Wolfram(_) => tree(rule),
    };
    format!("@RULE {}\n{section}", name(rule))
}

fn table(counts: LifeLike) -> String {
    let mut table = String::from("@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n");
    let mut line = |cells: Vec<String>| _ = writeln!(table, "{}", cells.join(","));
    let transition = |centre: &str, neighbours: Vec<String>, next: &str| -> Vec<String> {
        let neighbours = neighbours.into_iter().chain(std::iter::repeat("0".into())).take(8);
        [centre.into()].into_iter().chain(neighbours).chain([next.into()]).collect()
    };
    let names = |prefix: &str, count: usize| {
        (1..=count).map(|n| format!("{prefix}{n}")).collect::<Vec<_>>()
    };
    line(vec!["var me={1,2}".into()]);
    for (prefix, states) in [("live", "1,2"), ("any", "0,1,2")] {
        names(prefix, 8).iter().for_each(|name| line(vec![format!("var {name}={{{states}}}")]));
    }
    for parents in (1..=8).filter(|&parents| counts.is_born(parents)) {
        for whites in 0..=parents {
            let colours = (0..parents).map(|n| if n < whites { "2".into() } else { "1".into() });
            line(transition("0", colours.collect(), if 2 * whites > parents { "2" } else { "1" }));
        }
    }
    for neighbours in (0..=8).filter(|&neighbours| counts.survives(neighbours)) {
        line(transition("me", names("live", neighbours), "me"));
    }
    line(transition("me", names("any", 8), "0"));
    table
}

/// Writes the rule as a `@TREE`, since a `@TABLE` would take thousands of lines.
fn tree(rule: TwoState) -> String {
    let mut tree = Tree { rule, numbers: HashMap::new(), lines: String::new() };
    tree.node(0, Neighbourhood::EMPTY, Neighbourhood::EMPTY);
    let nodes = tree.numbers.len();
    format!("@TREE\nnum_states=3\nnum_neighbors=8\nnum_nodes={nodes}\n{}", tree.lines)
}

struct Tree {
    rule: TwoState,
    /// The number of each node so far, keyed by its level and its three children.
    numbers: HashMap<[usize; 4], usize>,
    lines: String,
}

impl Tree {
    /// The node reached once `known` cells have been tested, or the next state once all have.
    fn node(&mut self, known: usize, live: Neighbourhood, white: Neighbourhood) -> usize {
        let Some(&cell) = rule::Tree::MOORE.get(known) else {
            let reach = self.rule.reach();
            let is_white = if live.is_alive() {
                white.is_alive()
            } else {
                2 * white.count(reach) > live.count(reach)
            };
            return if self.rule.table().next(live) { 1 + usize::from(is_white) } else { 0 };
        };
        let states = [(live, white), (live.with(cell), white), (live.with(cell), white.with(cell))];
        let [dead, black, white] = states.map(|(live, white)| self.node(known + 1, live, white));
        let level = rule::Tree::MOORE.len() - known;
        let new = self.numbers.len();
        *self.numbers.entry([level, dead, black, white]).or_insert_with(|| {
            _ = writeln!(self.lines, "{level} {dead} {black} {white}");
            new
        })
    }
}
