//! Encodes a rule's table as a small set of short clauses: 190 for Life.

use crate::model::rule::Table;

/// A partial neighbourhood that is enough to decide whether the middle cell lives.
pub struct Cube {
    pub cells: Vec<(usize, bool)>,
    pub lives: bool,
}

pub fn cover(table: Table) -> Vec<Cube> {
    let cells: [Table; 9] = std::array::from_fn(|cell| Table::from_fn(|cells| cells.has(cell)));
    let mut cubes = Vec::new();
    for (lives, side) in [(false, !table), (true, table)] {
        let mut primes = Vec::new();
        find_primes(&cells, side, &mut Vec::new(), 0, &mut primes);
        // Greedy set cover: take the prime implicant that covers the most of what is left.
        let mut left = side;
        while let Some((members, chosen)) =
            primes.iter().max_by_key(|(all, _)| (*all & left).count())
            && !left.is_empty()
        {
            left = left & !*members;
            cubes.push(Cube { cells: chosen.clone(), lives });
        }
    }
    cubes
}

type Prime = (Table, Vec<(usize, bool)>);

/// Adds the prime implicants of `side` that extend `chosen` with cells from `next` onwards.
fn find_primes(
    cells: &[Table; 9],
    side: Table,
    chosen: &mut Vec<(usize, bool)>,
    next: usize,
    primes: &mut Vec<Prime>,
) {
    let members = |left_out: Option<usize>| {
        let kept = chosen.iter().filter(|(cell, _)| Some(*cell) != left_out);
        kept.fold(!Table::EMPTY, |all, &(cell, is_alive)| {
            all & if is_alive { cells[cell] } else { !cells[cell] }
        })
    };
    let is_within = |members: Table| (members & !side).is_empty();
    let all = members(None);
    if is_within(all) {
        if !chosen.iter().any(|&(cell, _)| is_within(members(Some(cell)))) {
            primes.push((all, chosen.clone()));
        }
        return;
    }
    if (all & side).is_empty() {
        return;
    }
    for choice in (next..9).flat_map(|cell| [(cell, false), (cell, true)]) {
        chosen.push(choice);
        find_primes(cells, side, chosen, choice.0 + 1, primes);
        chosen.pop();
    }
}
