//! Every fixed limit, in one place. `docs/limits.md` explains them to users.

use num_bigint::BigUint;

const MIB: usize = 1 << 20;

/// The memory limit for a pattern or an engine, unless the library's caller sets another.
pub const DEFAULT_MEMORY: usize = 1024 * MIB;
/// The longest side of a field.
pub const FIELD_SIDE: u32 = 65_536;
/// Counts and coordinates that are typed or read may reach 2 to this power.
pub const NUMBER_BITS: u64 = 4096;
/// The deepest tree that a macrocell file may hold; a pattern run for the largest count fits.
pub const TREE_LEVEL: u32 = NUMBER_BITS as u32 + 64;
/// The stack size of a thread, which is enough to recurse through a tree of that depth.
pub const STACK_BYTES: usize = 8 * MIB;
/// The longest line of a script or transcript.
pub const LINE_BYTES: usize = 16 * MIB;
/// The largest RLE that is pasted at the prompt or written inside a script.
pub const PASTE_BYTES: usize = 64 * MIB;
/// How deeply `source` may nest.
pub const SOURCE_DEPTH: usize = 32;
/// How deeply blocks, or brackets in an expression, may nest.
pub const NESTING: usize = 32;
/// The memory for the stored body of a `for` or `if` block.
pub const BLOCK_BYTES: usize = 64 * MIB;
/// The most numbers in a range.
pub const RANGE: u64 = 1 << 32;
/// How many names `let` and `for` may define, the longest name, and the longest value.
pub const NAMES: usize = 10_000;
pub const NAME_BYTES: usize = 100;
pub const VALUE_BYTES: usize = 4096;
/// The longest comment or header line of a pattern file.
pub const COMMENT_BYTES: usize = MIB;
/// The total size of the comments in one pattern file.
pub const ALL_COMMENTS_BYTES: usize = 16 * MIB;
/// The most that a gzip stream may unpack to, or that `save` writes in any format but macrocell.
pub const FILE_BYTES: u64 = 1 << 30;
/// Golly's limits: a listed cell's distance from the origin, and the length of a rule or a line.
pub const GOLLY_REACH: u32 = 1_000_000_000;
pub const GOLLY_RULE_BYTES: usize = 2000;
pub const GOLLY_LINE_BYTES: usize = 19_000;
/// The most consecutive blank lines in a pattern file.
pub const BLANK_LINES: u64 = 1 << 20;
/// In a file that lists cells, the greatest distance of any cell from the first.
pub const FILE_REACH: i64 = 1 << 60;
/// The longest run of live cells in an RLE.
pub const LIVE_RUN: i64 = 1 << 25;
/// The memory for undo and redo, beyond the current world and the world that `reset` returns to.
pub const UNDO_BYTES: usize = 256 * MIB;
/// The most changes that undo remembers.
pub const UNDO_STEPS: usize = 10_000;
/// The largest input file that a transcript carries a copy of.
pub const ATTACHMENT_BYTES: u64 = 1 << 20;
/// The total size of the files that a transcript carries for one command.
pub const CARRIED_BYTES: usize = 4 * MIB;
/// The largest saved game. The longest game that the rules allow takes under 2 KiB.
pub const GAME_BYTES: usize = 64 << 10;
/// How many named copies `copy` keeps, and the longest name.
pub const COPIES: usize = 10_000;
pub const COPY_NAME_BYTES: usize = 100;
/// The size of a `find`: the world's non-empty 64x64 leaves, and the object's cells summed over all
/// its phases and orientations.
pub const FIND_LEAVES: u64 = 1 << 22;
pub const FIND_CELLS: usize = 1 << 22;
/// The most matches that `find` lists.
pub const FOUND: usize = 100_000;
/// The cells in a row that `search ... width` chooses, which is half a row of a symmetric ship.
pub const SHIP_WIDTH: u32 = 12;
/// The period in such a search.
pub const SHIP_PERIOD: u32 = 100;
/// The answers that `search ... all` lists.
pub const LISTED_ANSWERS: usize = 100_000;
/// The rare objects that `soups ... keep` saves.
pub const KEPT_FINDS: usize = 10_000;
/// The most files in one folder or glob.
pub const LISTED_FILES: usize = 100_000;
/// The files of one student's folder that `check` looks at.
pub const STUDENT_FILES: usize = 1000;
/// The most cells, dead or alive, in a picture with a grid or labels, over all its generations.
pub const SHEET_SQUARES: u64 = 1 << 20;
/// The largest job, in cells times generations, on which `check` tries the classic mistakes.
pub const MISTAKE_WORK: u64 = 1 << 22;
/// The longest side of an exported picture, in pixels.
pub const IMAGE_SIDE: u64 = 16_384;
/// The total pixels in all the frames of a GIF.
pub const GIF_PIXELS: u64 = 1 << 31;
/// The most frames in a GIF.
pub const FRAMES: u64 = 10_000;
/// The highest frame rate of a GIF. Browsers slow down faster ones.
pub const GIF_FPS: u64 = 50;
/// The most squares in an SVG, dead or alive.
pub const SVG_SQUARES: u64 = 1 << 22;
/// The most generations that `plot` writes to a file.
pub const PLOT_ROWS: u64 = 10_000_000;
/// The most live cells that `census`, or `settle` on the plane, will separate into objects.
pub const CENSUS_CELLS: usize = 4_000_000;
/// The most generations that `identify` and `settle` can be asked to search.
pub const SEARCH_GENERATIONS: u64 = 1 << 60;
/// `identify` follows a growing world up to this many generations, and this many 64x64 leaves.
pub const GROWTH_GENERATIONS: u64 = 1 << 22;
pub const GROWTH_LEAVES: u64 = 1 << 16;
/// The most generations spent confirming that nothing will collide with a gun, puffer or rake.
pub const GROWTH_WATCH: u64 = 1 << 26;
/// The most generations that HashLife runs a growing world to find the trend of its population.
pub const GROWTH_LEAPS: u64 = 1 << 48;
/// The longest period that an apgcode may claim. The claim is checked by running the pattern.
pub const CLAIMED_PERIOD: u64 = 1 << 40;
/// The most unknown cells in a `parent` or `search`, summed over all generations.
pub const SEARCH_CELLS: u64 = 1 << 16;
/// The greatest range of a Larger than Life rule.
pub const RULE_RANGE: u32 = 500;
/// The largest rule file, and the longest name for one.
pub const RULE_BYTES: usize = 16 * MIB;
pub const RULE_NAME_BYTES: usize = GOLLY_RULE_BYTES;
/// The most branches in a rule's tree, counting temporary ones made while converting a table.
pub const RULE_BRANCHES: usize = 1 << 24;
/// The most soups in one search, and the highest number that the first soup may have.
pub const SOUPS: u64 = 1 << 62;

/// Whether a count, or the magnitude of a coordinate, is within [`NUMBER_BITS`].
pub fn allows(number: &BigUint) -> bool {
    number.bits() <= NUMBER_BITS || *number == BigUint::from(1u8) << NUMBER_BITS
}
