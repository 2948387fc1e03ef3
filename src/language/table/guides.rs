//! The help pages that are about no one command.

#[derive(Debug, PartialEq)]
pub struct Guide {
    pub name: &'static str,
    /// As it is shown, on one screen. A line that is not indented is a heading.
    pub text: &'static str,
}

pub const GUIDES: &[Guide] = &[
    Guide {
        name: "rules",
        text: "\
The rules of Life
  Each cell is alive or dead, and has eight neighbours: those that touch it at
  a side or a corner. All cells change at once, by their live neighbours:
    a live cell with 2 or 3 survives;
    a live cell with fewer dies of loneliness, and with more of overcrowding;
    a dead cell with exactly 3 is born.
  That is written B3/S23: birth on 3, survival on 2 or 3. `rule` sets another.
Black and white
  Both colours count as alive. A survivor keeps its colour, and a newborn cell
  takes the colour of most of its three parents. `*` is black and `O` white.
The border
  Beyond a dead border nothing lives. A border that wraps joins each edge to
  the opposite one. The open plane has no edges. `border` chooses.
To see it happen
  load glider; show neighbours; show changes; why 4 3; next
Other rules
  `help rule` has those with two states, and `help states` those with more.",
    },
    Guide {
        name: "states",
        text: "\
Rules with up to 256 states
  rule LifeHistory  Life, in which cells leave a trail. Odd states are alive.
  rule 345/2/4    Generations: survival, birth and states. A cell that does not
                  survive counts up through the other states, and then dies.
  rule bosco      Larger than Life, here R5,C0,M1,S34..58,B34..45,NM: the same
                  over a wider range. Only cells in state 1 are counted.
  rule NAME       Golly's file NAME.rule, from the current folder, --rules DIR
                  or an installed Golly. `wireworld` needs no file.
Drawing
  set state 3 X Y, toggle state 3 X Y, or enter state 3 for a pen. In `edit`,
  w and b go up and down the states. State 1 is `*`, and then come 2 to 9, a to
  z and A to Z. `pop` counts all but state 0, and a line below counts each.
What needs two states
  Black against white, the game, `why`, `show neighbours`, `show changes`,
  `census`, `parent`, `search`, and saving as .txt, .cells or .lif.
To see it happen
  load wireworld; play      load brians-brain; play      load bosco; play",
    },
    Guide {
        name: "formats",
        text: "\
`load` goes by what is in a file, never by its name.
A picture, with a row of cells to a line
  3 2        The size is WIDTH HEIGHT, and may be left out.
  .*.        `*` is black, `O` is white, and `.` or a space is dead.
  *O.
  Other symbols do too: 1 and 0, or # X @ + or a block against . - _ or a
  space, with spaces, commas or tabs between them or not. So do nested lists
  and PNG or PNM images. One line says how the file was read.
  With no size there is no border; `border dead` puts one round the picture.
A list of live cells
  An `x y` pair to a line.
Golly's files, gzipped or not
  RLE, macrocell, plaintext, Life 1.05 and 1.06, and MCell. For rule files, see
  `help states`.
Pasting
  A picture or an RLE can be pasted at the prompt. In a script, put a picture
  between two lines of ```.
Saving
  `save` writes .txt, .rle, .cells, .lif and .mc, and `export` pictures.",
    },
    Guide {
        name: "keys",
        text: "\
At the prompt
  Enter       on an empty line, repeat the last `next` or `back`, or run a game
  Tab         complete a command, a word or a path
  Up, Ctrl-R  bring back, or search, earlier lines
  Ctrl-C      stop a long command, or drop the line
  Ctrl-D      leave
In `play` and `edit`
  space       pause or run              n      one step
  + -         faster, slower            i o    zoom in, out; so does the wheel
  arrows      move the view or cursor   f      fit the pattern
  e           edit                      q Esc  back to the prompt
In `edit`
  click, Enter  put or erase a cell; dragging paints
  w b         white, black pen; states  u r    undo, redo
  p           pick a pattern to place   t x    turn it, flip it
  s           select; then c copy, x cut, m move, d erase, k keep only that
In `edit`, in a game
  click, Enter  place a cell, or take back one of the present move
  h           show a hint               p      pass",
    },
];
