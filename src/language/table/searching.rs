//! The commands that search.

use crate::language::searching;
use crate::language::spec::Spec;

pub const SEARCHING: &[Spec] = &[
    Spec {
        names: &["parent"],
        forms: &["[N] [margin M]"],
        summary: "find a world that becomes this one",
        details: "It searches for cells that become this world, colours included, after N \
            generations. N is 1 if you leave it out. In a field it searches the whole field. On \
            the open plane it searches up to M cells around the pattern, 3 by default.\n\
            If it finds nothing, it has proved that there is no parent in that area, and the world \
            does not change. It also tells you if the pattern is an orphan, which means that it \
            has no parent whatever cells surround it.",
        examples: &[
            "load glider; parent 2; next 2; expect same glider",
            "load r-pentomino; parent margin 1",
        ],
        grammar: searching::parent,
    },
    Spec {
        names: &["search"],
        forms: &[
            "still [symmetry SYMMETRY] [max CELLS] [seed N] [all] [strict]",
            "oscillator P [symmetry SYMMETRY] [max CELLS] [seed N] [all] [strict]",
            "spaceship P DX DY [symmetry SYMMETRY] [max CELLS] [seed N] [all] [strict]",
            "spaceship P DX DY width W [symmetry SYMMETRY]",
        ],
        summary: "find a still life, oscillator or spaceship that fits the field",
        details: "P is the exact period, and DX DY is how far a spaceship moves in one period. \
            Every phase must fit in the field. Live cells stay alive, so you can have a drawing \
            completed. With `width`, a spaceship is W cells across and of any length. \
            If nothing is found, that proves that nothing fits.\n\
            `max` limits the cells in the first phase, and a seed may give another answer. SYMMETRY \
            is C2, C4, D2_+, D2_x, D4_+, D4_x or D8, with or without an ending as on Catagolue. \
            `all` lists every answer, and `all strict` leaves out groups of separate objects.",
        examples: &[
            "search spaceship 4 0 1 width 13 symmetry D2_+",
            "size 6; search still max 7 all",
        ],
        grammar: searching::search,
    },
    Spec {
        names: &["soups"],
        forms: &[
            "N [seed S] [from K] [rule RULE] [symmetry LAYOUT] [both] [root WORD] [keep PATH]",
        ],
        summary: "run random soups to the end and count what is left",
        details: "A soup is a 16x16 square in which half the cells are alive. Each one runs on the \
            open plane, under the world's rule unless you give another. The world does not change.\n\
            The soups are numbered from K, which is 0 by default. Soup K of seed S is the same on \
            every machine, and `load soup:S:K` opens it. Ctrl-C prints the counts so far, and the \
            `from` with which to continue.\n\
            LAYOUT is one of Catagolue's twenty symmetries. `both` uses both colours. `root` runs \
            Catagolue's soups for that seed root, and `load hashsoup:LAYOUT:SEED` opens one of \
            those. `keep` saves each rare object and its soup in a folder.",
        examples: &[
            "soups 100 seed 1",
            "soups 100 seed 1 from 100",
            "soups 20 rule highlife symmetry D2_+1 root k_test",
            "load hashsoup:D8_1:test0",
        ],
        grammar: searching::soups,
    },
];
