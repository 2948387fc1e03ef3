use std::fmt::Write;

use proptest::prelude::*;

use super::*;
use crate::base::hash::mix;
use crate::model::rule::Neighbourhood;
use crate::model::testing::seeded;

fn parse(text: &str) -> Result<Arc<RuleFile>, String> {
    let file = read(text.as_bytes(), &Control::plain());
    file.map_err(|error| format!("{}: {}", error.place_suffix(), error.kind))
}

fn table(states: usize, ring: &str, symmetries: &str, body: &str) -> String {
    format!(
        "@RULE T\n@TABLE\nn_states:{states}\nneighborhood:{ring}\nsymmetries:{symmetries}\n{body}"
    )
}

/// Every way for nine cells to be, if there are few states.
fn all_cells(states: usize) -> impl Iterator<Item = [State; 9]> {
    (0..states.pow(9)).map(move |n| {
        std::array::from_fn(|cell| State((n / states.pow(cell as u32) % states) as u8))
    })
}

#[test]
fn wireworld_follows_its_definition() {
    let file = built_in("wireworld").unwrap();
    for cells in all_cells(4) {
        let heads = cells.iter().filter(|state| state.0 == 1).count();
        let expected = [0, 2, 3, if (1..=2).contains(&heads) { 1 } else { 3 }];
        assert_eq!(
            file.tree.next(|cell| cells[cell]).0,
            expected[cells[Neighbourhood::MIDDLE].index()]
        );
    }
    assert_eq!(file.signals.as_ref().unwrap().gate.to_string(), "B12/S");
}

/// The orders of four neighbours, N, E, S and W, as Golly's help lists them for each symmetry.
fn orders(symmetry: &str) -> Vec<[usize; 4]> {
    let turns = [[0, 1, 2, 3], [1, 2, 3, 0], [2, 3, 0, 1], [3, 0, 1, 2]];
    let mirrored = |[n, e, s, w]: [usize; 4]| [n, w, s, e];
    let any = (0..256).map(|n| [n % 4, n / 4 % 4, n / 16 % 4, n / 64]);
    match symmetry {
        "none" => vec![turns[0]],
        "reflect_horizontal" => vec![turns[0], mirrored(turns[0])],
        "rotate4" => turns.into(),
        "rotate4reflect" => [turns, turns.map(mirrored)].concat(),
        _ => any.filter(|order| (0..4).all(|place| order.contains(&place))).collect(),
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_table_means_its_first_transition_that_fits(
        symmetry in prop::sample::select(vec!["none", "reflect_horizontal", "rotate4", "rotate4reflect", "permute"]),
        seed: u64,
    ) {
        const WORDS: [&str; 7] = ["1", "2", "a", "b", "c", "d", "0"];
        let fits = |word: &str, [a, b, c, d]: [u8; 4]| match word {
            "a" => a,
            "b" => b,
            "c" => c,
            "d" => d,
            digit => digit.parse().unwrap(),
        };
        let word = |line: u64, entry: u64, choices: usize| WORDS[mix(seed, line << 8 | entry) as usize % choices];
        // A live middle cell keeps empty space empty, and a plain output needs no order of variables.
        let lines = Vec::from_iter((0..8).map(|line| {
            [word(line, 0, 3), word(line, 1, 7), word(line, 2, 7), word(line, 3, 7), word(line, 4, 7), ["0", "1", "2"][line as usize % 3]]
        }));
        let mut body = String::from("var a={1,2}\nvar b = {0, 1}\nvar c={a,b}\nvar d={c} # any\n");
        lines.iter().for_each(|line| _ = writeln!(body, "{}", line.join(",")));
        let file = parse(&table(3, "vonNeumann", symmetry, &body)).unwrap();
        let values = Vec::from_iter((0..36).map(|n| [1 + n % 2, n / 2 % 2, n / 4 % 3, n / 12]));
        for n in 0..243u32 {
            let [middle, around @ ..] = [1, 3, 9, 27, 81].map(|unit| (n / unit % 3) as u8);
            let applies = |line: &&[&str; 6]| values.iter().any(|&values| {
                let is_in_order = |order: &[usize; 4]| (0..4).all(|place| fits(line[1 + order[place]], values) == around[place]);
                fits(line[0], values) == middle && orders(symmetry).iter().any(is_in_order)
            });
            let expected = lines.iter().find(applies).map_or(middle, |line| line[5].parse().unwrap());
            let [north, east, south, west] = around;
            let cells = [0, north, 0, west, middle, east, 0, south, 0];
            prop_assert_eq!(file.tree.next(|cell| State(cells[cell])).0, expected);
        }
    }
}

#[test]
fn a_bound_variable_is_passed_on() {
    let file =
        parse(&table(200, "oneDimensional", "none", "var a={0,7,199}\nvar b={a}\n0,a,b,a\n"))
            .unwrap();
    for state in [7, 199, 8] {
        let next = file.tree.next(|cell| State(if cell == 3 { state } else { 0 }));
        assert_eq!(next.0, if state == 8 { 0 } else { state });
    }
}

#[test]
fn colours_are_single_or_a_ramp() {
    let colours = "@COLORS\n0 0 0 200 100 0\n2 1 2 3 a remark\n9 9 9 9\nwords\n";
    let file = parse(&table(4, "vonNeumann", "none", colours)).unwrap();
    assert_eq!(file.colours, [None, Some([0, 0, 0]), Some([1, 2, 3]), Some([200, 100, 0])]);
}

#[test]
fn each_fault_has_its_place() {
    let four = |body| table(3, "vonNeumann", "rotate4", body);
    let tree = |body| format!("@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n{body}");
    for (text, expected) in [
        ("@RULE ../T\n".into(), ":1:1: expected `@RULE` and a name"),
        ("@RULE T\nwords\n@COLORS\n".into(), ":1:1: this rule has no @TABLE"),
        (
            "@RULE T\n@TABLE\nn_states:3\n0,1,1,1,1,1".into(),
            ":4:1: expected a line `neighborhood:VALUE`",
        ),
        (table(257, "Moore", "none", ""), ":3:10: expected a number from 2 to 256"),
        (table(3, "Margolus", "none", ""), ":4:14: expected `Moore`,"),
        (table(3, "vonNeumann", "rotate8", ""), ":5:12: expected one of this neighbourhood's"),
        (four("n_states:4"), ":6:1: `n_states` may be given only once"),
        (four("1,0,0,0,1"), ":6:1: expected 6 entries in this line, found 5"),
        (four("100031"), ":6:5: expected a number from 0 to 2"),
        (four("1,0, x,0,0,1"), ":6:6: `x` is not a state or a variable"),
        (four("var a={}"), ":6:5: expected `var NAME={STATES}`"),
        (four("var a={1,2}\n1,0,0,0,0,a"), ":7:11: the next state may be a variable only"),
        (four("0,0,0,0,0,1"), ":2:1: this rule brings cells to life in empty space"),
        (tree("1 0 2"), ":6:5: expected a number from 0 to 1"),
        (tree("1 0 1\n2 0 1"), ":7:5: expected the number of an earlier node of level 1"),
        (tree("1 0 1\n2 0 0"), ":7:1: expected 5 nodes, the last of level 5"),
    ] {
        let error = parse(&text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_table_of_too_many_cases_is_refused() {
    let all = Vec::from_iter((0..=255).map(|state: u8| state.to_string())).join(",");
    let body =
        format!("var a={{{all}}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}\n1,a,b,c,d,a,b,c,d,0\n");
    let error = parse(&table(256, "Moore", "none", &body)).unwrap_err();
    assert!(error.starts_with(":10:1: this table is too large"), "{error}");
}
