//! The help pages on general topics.

#[derive(Debug, PartialEq)]
pub struct Guide {
    pub name: &'static str,
    /// The page as shown, which fits one screen. A line that is not indented is a heading.
    pub text: &'static str,
}

pub const GUIDES: &[Guide] = &[
    Guide {
        name: "rules",
        text: "\
The rules of Life
  Each cell is alive or dead. Its neighbours are the eight cells that touch it
  at a side or a corner. In each generation, all the cells change at once:
    a live cell with 2 or 3 live neighbours survives;
    a live cell with fewer or with more dies;
    a dead cell with exactly 3 live neighbours is born.
  This rule is written B3/S23, for birth on 3 and survival on 2 or 3.
Black and white
  Both colours count as alive. A survivor keeps its colour, and a newborn cell
  takes the colour of most of its three parents. `*` is black and `O` white.
The border
  Nothing lives outside a dead border. A wrapping border joins each edge to
  the opposite one. The open plane has no edges. Choose one with `border`.
To see it happen
  load glider; show neighbours; show changes; why 4 3; next
Other rules
  `help rule` explains how to change the rule.",
    },
    Guide {
        name: "keys",
        text: "\
At the prompt
  Enter       on an empty line, repeat the last `next` or `back`, or run a game
  Tab         complete a command, a word or a path
  Up, Ctrl-R  bring back an earlier line, or search for one
  Ctrl-C      stop a long command, or clear the line
  Ctrl-D      quit
In `play` and `edit`
  Space       pause or run              n      advance one step
  + -         faster, slower            i o    zoom in, out (or use the wheel)
  arrows      move the view or cursor   f      fit the pattern to the screen
  e           start editing             q Esc  return to the prompt
In `edit`
  click, Enter  fill or erase a cell; drag to paint
  w b         white pen, black pen      u r    undo, redo
  p           pick a pattern to place   t x    turn it, flip it
  s           select a rectangle; then c copies, x cuts, m moves, d erases,
              and k keeps only the selection
On the board of a game
  The keys are listed under the board, and you can click them too.",
    },
    Guide {
        name: "formats",
        text: "\
A world file is a picture, with one row of cells on each line
  3 2        The first line is WIDTH HEIGHT. You may leave it out.
  .*.        `*` is black, `O` is white, and `.` or a space is dead.
  *O.
  Other symbols work too, such as 1 and 0, or # and -, with or without spaces
  or commas between them. `load` tells you how it has read the file.
  A picture without a size has no border. `border dead` puts one round it.
`load` also reads these, whatever the file is called
  a list of live cells, with one `x y` pair on each line;
  a PNG or PNM image in two colours;
  Golly's RLE, macrocell, plaintext, Life 1.05, Life 1.06 and MCell files;
  any of these compressed with gzip.
Pasting
  You can paste a picture or an RLE at the prompt. In a script, put a picture
  between two lines of ```.
Saving
  `save` writes .txt, .rle, .cells, .lif and .mc files.
  `export` writes .png, .svg and .gif pictures.",
    },
    Guide {
        name: "scoring",
        text: "\
A game ends as soon as one of these happens
  a colour dies out;
  a cell is born outside the limit, which is the edge of the board;
  the whole pattern repeats, in the same place or further along.
If only one colour is left, it wins
  2-0 with 1 or 2 cells, 3-0 with 3 to 5 cells, and 4-0 with 6 or more.
If both colours are left, the one with more cells wins
  3-1 with a lead of up to 5 cells, and 4-1 with a lead of 6 or more.
A draw
  It is 2-2 if the colours have equal numbers, and 1-1 if both die out at once.
To try it
  `game` starts a game against the computer, and `hint` suggests a move.",
    },
    Guide {
        name: "states",
        text: "\
Some rules have more states than dead and alive, up to 256
  rule LifeHistory  Life, but dead cells show where the pattern has been.
  rule 345/2/4      A Generations rule: survival, birth and number of states.
                    A dying cell counts up through the states before it goes.
  rule bosco        A Larger than Life rule, which counts cells further away.
  rule wireworld    Signals run along wires. This rule file is built in.
  rule NAME         Golly's rule file NAME.rule, from the current folder, a
                    folder given with --rules, or an installed Golly.
Drawing
  Type `set state 3 X Y`, or `enter state 3` for a pen. In `edit`, w and b
  choose the next and the previous state. State 1 is drawn as `*`, and the
  others as 2 to 9, a to z and A to Z. A line under the status counts each.
These need a rule with two states
  Black against white, `why`, `show neighbours`, `show changes`,
  `census`, `parent`, `search`, `soups`, and saving as .txt, .cells or .lif.
To see it happen
  load wireworld; play      load brians-brain; play      load bosco; play",
    },
];
