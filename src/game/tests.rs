//! Tests the referee against a simple second one, written from the rules on the reference engine.

use std::collections::BTreeSet;

use super::computer::advise;
use super::score::points;
use super::*;
use crate::engine::reference;
use crate::model::random::Random;
use crate::model::rule::Rule;
use crate::model::testing::{Cells, cells_of};

fn counts(cells: &Cells) -> Counts {
    let of = |colour| cells.values().filter(|&&cell| cell == colour).count() as u32;
    Counts { white: of(Colour::White), black: of(Colour::Black) }
}

/// The generation at which a static game ends, its points, and a label for how it ended.
fn plain_referee(opening: &Cells, side: i64, limit: i64) -> (u64, Counts, &'static str) {
    let shape = |cells: &Cells| -> Cells {
        let left = cells.keys().map(|at| at.0).min().unwrap();
        let top = cells.keys().map(|at| at.1).min().unwrap();
        cells.iter().map(|(&(x, y), &colour)| ((x - left, y - top), colour)).collect()
    };
    let mut history = vec![opening.clone()];
    loop {
        let cells = reference::step(history.last().unwrap(), Space::Open, &Rule::LIFE, 0);
        let generation = history.len() as u64;
        let now = counts(&cells);
        if now.white == 0 || now.black == 0 {
            return (generation, points(now), "died");
        }
        // Twice the distance from the middle, which may lie between squares.
        let off_centre = |n: i64| (2 * n + 1 - side).abs();
        if cells.keys().any(|&(x, y)| off_centre(x).max(off_centre(y)) > limit) {
            return (generation, points(now), "limit");
        }
        if let Some(first) = history.iter().position(|earlier| shape(earlier) == shape(&cells)) {
            let cycle: Vec<_> = history[first..].iter().map(counts).collect();
            let lead: i64 = cycle.iter().map(|phase| phase.lead(Colour::White)).sum();
            let behind = if lead < 0 { Colour::White } else { Colour::Black };
            let picked = cycle
                .iter()
                .map(|&phase| points(phase))
                .max_by_key(|points| points.of(behind))
                .unwrap();
            let way = match () {
                () if history[first] != cells => "moving cycle",
                () if cycle.iter().any(|phase| *phase != now) => "varying cycle",
                () => "cycle",
            };
            return (
                generation,
                if lead == 0 { Counts { white: 2, black: 2 } } else { picked },
                way,
            );
        }
        history.push(cells);
    }
}

fn play(game: &mut Game, squares: &[Square]) {
    game.play_squares(squares).unwrap();
}

fn finish(game: &mut Game) -> Verdict {
    while game.step().is_ok() {}
    game.verdict().unwrap()
}

#[test]
fn the_scoring_table() {
    for (cells, expected) in [
        ((0, 0), (1, 1)),
        ((1, 0), (2, 0)),
        ((2, 0), (2, 0)),
        ((3, 0), (3, 0)),
        ((5, 0), (3, 0)),
        ((6, 0), (4, 0)),
        ((7, 7), (2, 2)),
        ((2, 1), (3, 1)),
        ((6, 1), (3, 1)),
        ((7, 1), (4, 1)),
    ] {
        let both_ways = |(a, b)| [Counts { white: a, black: b }, Counts { white: b, black: a }];
        assert_eq!(both_ways(cells).map(points), both_ways(expected));
    }
}

#[test]
fn random_openings_reach_every_score_and_ending_as_the_plain_referee_does() {
    let mut random = Random::new(1, 0);
    let mut scores = BTreeSet::new();
    let mut ways = BTreeSet::new();
    for number in 0..4000 {
        let cells = 3 + number % 5;
        let (side, limit) =
            [(9, 17), (9, 9), (9, 61), (9, 17), (8, 12), (7, 61), (9, 17)][number % 7];
        let mut game = Game::new(Settings { cells, side, limit, ..Settings::new(Variant::Static) });
        while game.turn().is_ok() {
            let square = (2 + random.below(5) as i64, 2 + random.below(4) as i64);
            if game.board.cell(square).is_none() {
                play(&mut game, &[square]);
            }
        }
        let opening = cells_of(&game.world(&Control::plain()).unwrap().pattern);
        let (generation, expected, way) = plain_referee(&opening, side as i64, limit as i64);
        assert_eq!(
            (finish(&mut game).points, game.generation),
            (expected, generation),
            "{opening:?}"
        );
        scores.insert((expected.white.max(expected.black), expected.white.min(expected.black)));
        ways.insert(way);
    }
    assert_eq!(Vec::from_iter(scores), [(1, 1), (2, 0), (2, 2), (3, 0), (3, 1), (4, 0), (4, 1)]);
    assert_eq!(Vec::from_iter(ways), ["cycle", "died", "limit", "moving cycle", "varying cycle"]);
}

#[test]
fn the_side_behind_over_a_cycle_picks_its_phase() {
    let phase = |white, black| Counts { white, black };
    assert_eq!(Verdict::of_cycle(&[phase(12, 4), phase(3, 4)]).points, phase(1, 3));
    assert_eq!(Verdict::of_cycle(&[phase(10, 4), phase(4, 10)]).points, phase(2, 2));
}

#[test]
fn a_dynamic_game_ignores_repeats_until_both_pass_or_the_rounds_are_up() {
    for (black_moves, last_round) in [(0, 1), (3, 4), (99, ROUNDS)] {
        let mut game = Game::new(Settings { cells: 6, ..Settings::new(Variant::Dynamic) });
        play(&mut game, &[(1, 0), (2, 0), (0, 1), (3, 1), (1, 2), (2, 2)]);
        play(&mut game, &[(7, 7), (8, 7), (7, 8), (8, 8)]);
        while game.verdict().is_none() {
            match game.turn() {
                Ok((Colour::Black, _)) if game.round <= black_moves => play(&mut game, &[(-4, 12)]),
                Ok(_) => play(&mut game, &[]),
                Err(_) => game.step().unwrap(),
            }
        }
        // The stray cell of the last round takes one generation to die.
        let end = 3 * last_round + if black_moves >= ROUNDS { 2 } else { 1 };
        assert_eq!(
            (game.round, game.generation, game.verdict().unwrap().points),
            (last_round, end, Counts { white: 3, black: 1 })
        );
    }
}

#[test]
fn hard_as_black_finds_the_best_reply_there_is() {
    let mut game = Game::new(Settings { cells: 4, ..Settings::new(Variant::Static) });
    play(&mut game, &[(3, 3), (4, 3), (3, 4), (4, 4)]);
    let white = cells_of(&game.world(&Control::plain()).unwrap().pattern);
    let free: Vec<Square> =
        (0..81).map(|n| (n % 9, n / 9)).filter(|square| !white.contains_key(square)).collect();
    let pairs = free.iter().enumerate().flat_map(|(n, &a)| free[..n].iter().map(move |&b| [a, b]));
    let lead = |pair: [Square; 2]| {
        let opening =
            white.clone().into_iter().chain(pair.map(|square| (square, Colour::Black))).collect();
        plain_referee(&opening, 9, 17).1.lead(Colour::Black)
    };
    let advice = advise(&game, Level::Hard, &Control::plain()).unwrap().unwrap();
    play(&mut game, &advice.squares);
    assert_eq!(finish(&mut game).points, advice.points);
    assert_eq!(Some(advice.points.lead(Colour::Black)), pairs.map(lead).max());
}

/// The value for White with best play, by trying everything on the plain referee.
fn brute_force(cells: &Cells, settings: &Settings, to_place: &[Colour], from: usize) -> i64 {
    let [colour, rest @ ..] = to_place else {
        return value(plain_referee(cells, settings.side as i64, settings.limit as i64).1);
    };
    let squares = settings.field_span().squares().enumerate().skip(from);
    let values =
        squares.filter(|(_, square)| !cells.contains_key(square)).map(|(index, square)| {
            let cells = cells.clone().into_iter().chain([(square, *colour)]).collect();
            let from = if rest.first() == Some(colour) { index + 1 } else { 0 };
            brute_force(&cells, settings, rest, from)
        });
    match colour {
        Colour::White => values.max().unwrap_or(i64::MIN),
        Colour::Black => values.min().unwrap_or(i64::MAX),
    }
}

fn on_threads(threads: usize) -> Control {
    Control::unwatched(1 << 30, threads)
}

#[test]
fn solving_agrees_with_brute_force_from_any_position_and_on_any_threads() {
    let starts: [(usize, usize, &[Square]); 9] = [
        (3, 3, &[]),
        (3, 5, &[]),
        (4, 3, &[]),
        (4, 4, &[(0, 0)]),
        (4, 4, &[(1, 0), (2, 0)]),
        (5, 3, &[(2, 2)]),
        (5, 4, &[(1, 2), (3, 2)]),
        (4, 5, &[(0, 1), (1, 1), (2, 3), (3, 0)]),
        (5, 5, &[(1, 1), (2, 1), (1, 2), (3, 2), (2, 3), (0, 0)]),
    ];
    let mut values = BTreeSet::new();
    for (side, cells, placed) in starts {
        let settings = Settings { side, cells, limit: side + 2, ..Settings::new(Variant::Static) };
        let mut game = Game::new(settings);
        placed.iter().for_each(|&square| play(&mut game, &[square]));
        let order = [vec![Colour::White; cells], vec![Colour::Black; cells - 2]].concat();
        let board = cells_of(&game.world(&Control::plain()).unwrap().pattern);
        let expected = brute_force(&board, &settings, &order[placed.len()..], 0);

        let solution = solve::solve(&game, &Control::plain()).unwrap();
        assert_eq!(value(solution.points), expected, "{side} {cells} {placed:?}");
        assert_eq!(solve::solve(&game, &on_threads(3)).unwrap(), solution);
        while let Some((_, squares)) = solve::solve(&game, &Control::plain()).unwrap().best {
            play(&mut game, &squares);
        }
        assert_eq!(value(finish(&mut game).points), expected);
        values.insert(expected);
    }
    assert!(values.len() > 2, "{values:?}");
}

#[test]
fn the_best_replies_are_counted() {
    let mut game = Game::new(Settings { cells: 4, ..Settings::new(Variant::Static) });
    play(&mut game, &[(3, 3), (4, 3), (5, 3), (4, 4)]);
    let white = cells_of(&game.world(&Control::plain()).unwrap().pattern);
    let free = game.free_squares();
    let pairs = free.iter().enumerate().flat_map(|(n, &a)| free[..n].iter().map(move |&b| [a, b]));
    let after = |pair: [Square; 2]| {
        let black = pair.map(|square| (square, Colour::Black));
        value(plain_referee(&white.clone().into_iter().chain(black).collect(), 9, 17).1)
    };
    let values: Vec<_> = pairs.map(after).collect();
    let best = values.iter().filter(|&value| Some(value) == values.iter().min()).count() as u64;
    let replies = solve::solve(&game, &on_threads(2)).unwrap().replies.unwrap();
    assert_eq!((replies.best, replies.all), (best, values.len().into()));
}

/// The expected values come from an exhaustive search written independently of lifesh.
#[test]
fn the_smaller_games_have_their_known_values() {
    for (cells, expected) in [(3, 2), (4, 0)] {
        let game = Game::new(Settings { cells, ..Settings::new(Variant::Static) });
        assert_eq!(value(solve::solve(&game, &on_threads(2)).unwrap().points), expected);
    }
    assert_eq!(solve::moves_open(&Game::new(Settings::new(Variant::Static))), 25_621_596u32.into());
}
