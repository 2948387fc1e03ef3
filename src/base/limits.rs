//! Every fixed limit, in one place. `docs/limits.md` explains them to users.

use num_bigint::BigUint;

const MIB: usize = 1 << 20;

/// The bytes for a pattern or an engine, where a program that uses the library does not say.
pub const DEFAULT_MEMORY: usize = 1024 * MIB;
/// The longest side of a field.
pub const FIELD_SIDE: u32 = 65_536;
/// Counts and coordinates that are typed or read may reach 2 to this power.
pub const NUMBER_BITS: u64 = 4096;
/// The deepest tree that a macrocell file may hold; a pattern run for the largest count fits.
pub const TREE_LEVEL: u32 = NUMBER_BITS as u32 + 64;
/// Stack for any thread that walks a tree of that depth.
pub const STACK_BYTES: usize = 8 * MIB;
/// One line of a script or transcript.
pub const LINE_BYTES: usize = 16 * MIB;
/// One RLE pasted at the prompt or standing in a script.
pub const PASTE_BYTES: usize = 64 * MIB;
/// How deeply `source` may nest.
pub const SOURCE_DEPTH: usize = 32;
/// How deeply blocks may nest, and brackets in a sum.
pub const NESTING: usize = 32;
/// All that stands between a `for` or an `if` and its `end`, as it is held.
pub const BLOCK_BYTES: usize = 64 * MIB;
/// The numbers of a range.
pub const RANGE: u64 = 1 << 32;
/// The names that `let` and `for` define, the length of one, and of its value.
pub const NAMES: usize = 10_000;
pub const NAME_BYTES: usize = 100;
pub const VALUE_BYTES: usize = 4096;
/// One comment or header line of a pattern file.
pub const COMMENT_BYTES: usize = MIB;
/// All the comments of one pattern file.
pub const ALL_COMMENTS_BYTES: usize = 16 * MIB;
/// What a gzip stream may unpack to, and what `save` will write in any format but macrocell.
pub const FILE_BYTES: u64 = 1 << 30;
/// What Golly reads: how far from the origin a listed cell may be, a rule, and any line.
pub const GOLLY_REACH: u32 = 1_000_000_000;
pub const GOLLY_RULE_BYTES: usize = 2000;
pub const GOLLY_LINE_BYTES: usize = 19_000;
/// Blank lines in a row in a pattern file.
pub const BLANK_LINES: u64 = 1 << 20;
/// How far from its first cell a file that lists cells may reach.
pub const FILE_REACH: i64 = 1 << 60;
/// One run of live cells in an RLE.
pub const LIVE_RUN: i64 = 1 << 25;
/// What undo and redo may hold beyond the present world and the world that `reset` returns to.
pub const UNDO_BYTES: usize = 256 * MIB;
/// The most changes that undo remembers.
pub const UNDO_STEPS: usize = 10_000;
/// The largest input file that a transcript carries a copy of.
pub const ATTACHMENT_BYTES: u64 = 1 << 20;
/// All the files that a transcript carries for one command.
pub const CARRIED_BYTES: usize = 4 * MIB;
/// A saved game. The longest that the rules allow takes under 2 KiB.
pub const GAME_BYTES: usize = 64 << 10;
/// The names that `copy` remembers, and the length of one.
pub const COPIES: usize = 10_000;
pub const COPY_NAME_BYTES: usize = 100;
/// What `find` searches: the world's squares of 64x64 that have cells, and the object's cells in
/// all its phases and orientations.
pub const FIND_LEAVES: u64 = 1 << 22;
pub const FIND_CELLS: usize = 1 << 22;
/// The copies that `find` lists.
pub const FOUND: usize = 100_000;
/// The files of one folder or glob.
pub const LISTED_FILES: usize = 100_000;
/// The cells, dead or alive, of a picture with a grid or labels, over all its generations.
pub const SHEET_SQUARES: u64 = 1 << 20;
/// The cells times the generations for which `check` runs the classic mistakes.
pub const MISTAKE_WORK: u64 = 1 << 22;
/// The longest side of an exported picture, in pixels.
pub const IMAGE_SIDE: u64 = 16_384;
/// The pixels in all the frames of a GIF.
pub const GIF_PIXELS: u64 = 1 << 31;
/// The frames of a GIF.
pub const FRAMES: u64 = 10_000;
/// The frames a second of a GIF. Browsers slow down any that is faster.
pub const GIF_FPS: u64 = 50;
/// The squares of an SVG, dead or alive.
pub const SVG_SQUARES: u64 = 1 << 22;
/// The generations that `plot` writes to a file.
pub const PLOT_ROWS: u64 = 10_000_000;
/// The live cells that `census`, and `settle` on the plane, will sort into objects.
pub const CENSUS_CELLS: usize = 4_000_000;
/// How far `identify` and `settle` can be asked to look.
pub const SEARCH_GENERATIONS: u64 = 1 << 60;
/// How far `identify` follows a world that grows, and the most squares of 64x64 that it may have.
pub const GROWTH_GENERATIONS: u64 = 1 << 22;
pub const GROWTH_LEAVES: u64 = 1 << 16;
/// The longest that a gun, puffer or rake is watched for, until nothing more can get in its way.
pub const GROWTH_WATCH: u64 = 1 << 26;
/// How far HashLife takes a world that grows, to see the trend of its population.
pub const GROWTH_LEAPS: u64 = 1 << 48;
/// The period of an apgcode, which is checked by running it.
pub const CLAIMED_PERIOD: u64 = 1 << 40;
/// The cells of all the generations that `parent` or `search` has to find.
pub const SEARCH_CELLS: u64 = 1 << 16;
/// The range of a Larger than Life rule.
pub const RULE_RANGE: u32 = 500;
/// The text of a rule file, and its name.
pub const RULE_BYTES: usize = 16 * MIB;
pub const RULE_NAME_BYTES: usize = GOLLY_RULE_BYTES;
/// The branches of a rule's tree, with those that are made on the way to it from a table.
pub const RULE_BRANCHES: usize = 1 << 24;
/// The soups of one search, and the number of its first.
pub const SOUPS: u64 = 1 << 62;

/// Whether a count, or the size of a coordinate, is within [`NUMBER_BITS`].
pub fn allows(number: &BigUint) -> bool {
    number.bits() <= NUMBER_BITS || *number == BigUint::from(1u8) << NUMBER_BITS
}
