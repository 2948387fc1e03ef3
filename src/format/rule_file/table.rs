//! Reads `@TABLE`: settings, variables and transitions. The first transition that matches applies.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::arranging::tree_of;
use super::diagram::{Diagram, Node, UNDECIDED};
use super::symmetries::{RINGS, Ring, Symmetry};
use super::{content, number};
use crate::base::control::Control;
use crate::base::words::{LONGEST_WORD, abridged, listed};
use crate::format::error::{ReadError, ReadErrorKind, RuleFault};
use crate::format::io::source::Line;
use crate::model::cell::State;
use crate::model::geometry::Orientation;
use crate::model::rule::Tree;

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

/// Returns the decision tree, and the orientations under which the table is declared invariant.
pub fn read(section: &[Line], control: &Control) -> Result<(Tree, Vec<Orientation>), ReadError> {
    let (mut table, rest) = Table::begin(section, control)?;
    for line in rest {
        match content(line).split_once(char::is_whitespace) {
            Some(("var", definition)) => table.define(line, definition)?,
            _ => table.add_transition(line)?,
        }
    }
    let orientations = table.ring.orientations(&table.symmetry);
    let tree = table.finish().map_err(|kind| section[0].error(&section[0].text, kind))?;
    Ok((tree, orientations))
}

struct Table<'a> {
    states: usize,
    ring: Ring,
    symmetry: Symmetry,
    /// The states of each variable, in the order given.
    variables: HashMap<&'a str, Vec<State>>,
    diagram: Diagram<'a>,
    /// The merged trees so far, earliest first, each with the number of transitions in it. Merging
    /// trees of equal size, as in a merge sort, is far cheaper than adding one at a time.
    parts: Vec<(Node, usize)>,
}

impl<'a> Table<'a> {
    /// Reads the settings, and gives the other lines.
    fn begin(
        section: &'a [Line],
        control: &'a Control,
    ) -> Result<(Self, Vec<&'a Line>), ReadError> {
        let (settings, rest): (Vec<_>, Vec<_>) =
            section[1..].iter().partition(|line| content(line).contains(':'));
        let mut values = [None; 3];
        for line in settings {
            let (key, value) = content(line).split_once(':').unwrap_or_default();
            let key = key.trim().to_lowercase().replace("bour", "bor");
            let expected = ReadErrorKind::Expected("`n_states`, `neighborhood` or `symmetries`");
            let index = SETTINGS.iter().position(|&known| known == key);
            let index = index.ok_or_else(|| line.error(content(line), expected))?;
            if values[index].replace((line, value.trim())).is_some() {
                return Err(line.error(content(line), RuleFault::Repeated(SETTINGS[index])));
            }
        }
        let first = rest.first().copied().unwrap_or(&section[0]);
        let value = |index: usize| {
            values[index]
                .ok_or_else(|| first.error(&first.text, RuleFault::Unset(SETTINGS[index], ':')))
        };
        let states = value(0).and_then(|(line, word)| number(line, word, 2, 256))?;
        let (line, word) = value(1)?;
        let rings = "`Moore`, `vonNeumann`, `hexagonal` or `oneDimensional`";
        let ring = RINGS.into_iter().find(|ring| ring.name.eq_ignore_ascii_case(word));
        let ring = ring.ok_or_else(|| line.error(word, ReadErrorKind::Expected(rings)))?;
        let (line, word) = value(2)?;
        let unknown =
            || line.error(word, RuleFault::Symmetries(listed(ring.symmetry_names(), "or")));
        let symmetry = ring.symmetry(word).ok_or_else(unknown)?;
        let diagram = Diagram::new(states, ring.asked(), control);
        let (variables, parts) = Default::default();
        Ok((Self { states, ring, symmetry, variables, diagram, parts }, rest))
    }

    /// `NAME={STATE or NAME,...}`. A later definition takes the place of an earlier.
    fn define(&mut self, line: &Line, definition: &'a str) -> Result<(), ReadError> {
        let mut words = words(definition);
        let expected = || line.error(definition, ReadErrorKind::Expected("`var NAME={STATES}`"));
        let name = words.next().filter(|_| definition.contains('=')).ok_or_else(expected)?;
        let mut states = Vec::new();
        for word in words {
            let more = self.states_of(line, word)?;
            states.extend(Vec::from_iter(more.into_iter().filter(|state| !states.contains(state))));
        }
        if states.is_empty() {
            return Err(expected());
        }
        self.diagram.spend(self.states).map_err(|kind| line.error(definition, kind))?;
        self.variables.insert(name, states);
        Ok(())
    }

    fn states_of(&self, line: &Line, word: &str) -> Result<Vec<State>, ReadError> {
        match self.variables.get(word) {
            Some(states) => Ok(states.clone()),
            None if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(vec![State(number(line, word, 0, self.states - 1)? as u8)])
            }
            None => Err(line.error(word, RuleFault::UnknownVariable(abridged(word, LONGEST_WORD)))),
        }
    }

    /// The middle cell, its neighbours, and its next state.
    fn entries(&self, line: &'a Line) -> Result<Vec<&'a str>, ReadError> {
        let text = content(line);
        // Single digits need no commas.
        let entries: Vec<&str> =
            if self.states <= 10 && text.bytes().all(|byte| byte.is_ascii_digit()) {
                (0..text.len()).map(|at| &text[at..=at]).collect()
            } else {
                words(text).collect()
            };
        let expected = self.ring.cells.len() + 2;
        if entries.len() != expected {
            return Err(line.error(text, RuleFault::Entries { expected, found: entries.len() }));
        }
        Ok(entries)
    }

    fn add_transition(&mut self, line: &'a Line) -> Result<(), ReadError> {
        let entries = self.entries(line)?;
        let choices = entries.iter().map(|word| self.states_of(line, word));
        let choices = choices.collect::<Result<Vec<_>, _>>()?;
        // A repeated variable is bound: it has the same state everywhere. Like Golly, vary the
        // alphabetically first one fastest, since the order decides between overlapping cases.
        let is_bound = |word: &str| {
            self.variables.contains_key(word)
                && entries.iter().filter(|&&other| other == word).count() > 1
        };
        let bound = entries.iter().zip(&choices).filter(|(word, _)| is_bound(word));
        let mut bound: BTreeMap<&str, (usize, usize)> =
            bound.map(|(&word, states)| (word, (0, states.len()))).collect();
        let output = entries.len() - 1;
        if choices[output].len() > 1 && !bound.contains_key(entries[output]) {
            return Err(line.error(entries[output], RuleFault::FreeOutput));
        }
        loop {
            let states = |entry: usize| match bound.get(entries[entry]) {
                Some(&(turn, _)) => &choices[entry][turn..=turn],
                None => &choices[entry][..],
            };
            let sets = Vec::from_iter((0..output).map(|entry| self.set_of(states(entry))));
            self.add(&sets, states(output)[0]).map_err(|kind| line.error(content(line), kind))?;
            let is_new = |(turn, count): &mut (usize, usize)| {
                *turn = (*turn + 1) % *count;
                *turn > 0
            };
            if !bound.values_mut().any(is_new) {
                return Ok(());
            }
        }
    }

    fn set_of(&self, states: &[State]) -> Vec<bool> {
        let mut set = vec![false; self.states];
        states.iter().for_each(|state| set[state.index()] = true);
        set
    }

    /// Adds a transition that has no bound variables, in all the orders of its neighbours.
    fn add(&mut self, sets: &[Vec<bool>], next: State) -> Result<(), ReadErrorKind> {
        let mut node = tree_of(sets, next, self.ring, &self.symmetry, &mut self.diagram)?;
        let mut count = 1;
        while let Some((earlier, _)) = self.parts.pop_if(|(_, earlier)| *earlier == count) {
            node = self.diagram.or_else(0, earlier, node)?;
            count *= 2;
        }
        self.parts.push((node, count));
        Ok(())
    }

    fn finish(mut self) -> Result<Tree, ReadErrorKind> {
        let mut root = UNDECIDED;
        for (earlier, _) in self.parts.into_iter().rev() {
            root = self.diagram.or_else(0, earlier, root)?;
        }
        self.diagram.finish(root)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
}
