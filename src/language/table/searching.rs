//! The commands that search.

use crate::language::searching;
use crate::language::spec::Spec;

pub const SEARCHING: &[Spec] = &[
    Spec {
        names: &["parent"],
        forms: &["[N] [margin M]"],
        summary: "go back to a world that becomes this one",
        details: "It looks for cells, colours included, that become these in N generations, 1 by \
            default: in the field under its border, or where there is no edge within M cells of \
            the bounds, 3 by default. If there is none, that is a proof, and the world stays. An \
            orphan has no parent whatever lies around it.",
        examples: &[
            "load glider; parent 2; next 2; expect same glider",
            "load r-pentomino; parent margin 1",
        ],
        grammar: searching::parent,
    },
    Spec {
        names: &["search"],
        forms: &[
            "still [symmetry SYMMETRY] [max CELLS] [seed N]",
            "oscillator P [symmetry SYMMETRY] [max CELLS] [seed N]",
            "spaceship P DX DY [symmetry SYMMETRY] [max CELLS] [seed N]",
        ],
        summary: "find a pattern with a given period",
        details: "It has exactly that period on the open plane, and all its phases fit in the \
            field. Cells that are alive stay, so it also completes a part. `max` bounds the cells \
            of the first phase. A seed changes the order in which cells are tried, so it may lead \
            to another answer. SYMMETRY is C2, C4, D2_+, D2_x, D4_+, D4_x \
            or D8, about the middle of the field; Catagolue's endings 1, 2 and 4 may leave out a \
            row or a column. If there is none, that is a proof, and the world stays.",
        examples: &[
            "size 5; search spaceship 4 1 1",
            "size 6; set 2 2 3 3; search still max 9 seed 1",
        ],
        grammar: searching::search,
    },
    Spec {
        names: &["soups"],
        forms: &["N [seed S] [from K] [rule RULE] [symmetry LAYOUT] [both] [root WORD]"],
        summary: "run random soups to the end and count what is left",
        details: "Each is 16x16, half full, and runs on the open plane under the world's rule or \
            the given one. They are numbered from K, 0 by default. Soup K of seed S is the same everywhere, \
            and `load soup:S:K` opens it. The world is unchanged.\n\
            LAYOUT is one of Catagolue's twenty symmetries, and `both` mixes the colours. With \
            `root` the soups are Catagolue's, and `load hashsoup:LAYOUT:SEED` opens one. Ctrl-C \
            prints the counts so far, and the `from` that goes on.",
        examples: &[
            "soups 100 seed 1",
            "soups 100 seed 1 from 100",
            "soups 20 rule highlife symmetry D2_+1 root k_test",
            "load hashsoup:D8_1:test0",
        ],
        grammar: searching::soups,
    },
];
