//! Every fixed limit, in one place. `docs/limits.md` explains them to users.

const MIB: usize = 1 << 20;

/// The longest side of a field.
pub const FIELD_SIDE: u32 = 65_536;
/// Counts and coordinates that are typed or read may reach 2 to this power.
pub const NUMBER_BITS: u64 = 4096;
/// The deepest tree that a macrocell file may hold; a pattern run for the largest count fits.
pub const TREE_LEVEL: u32 = NUMBER_BITS as u32 + 64;
/// Stack for any thread that walks a tree of that depth.
pub const STACK_BYTES: usize = 16 * MIB;
/// One line of a script or transcript.
pub const LINE_BYTES: usize = MIB;
/// One RLE pasted at the prompt or standing in a script.
pub const PASTE_BYTES: usize = 64 * MIB;
/// How deeply `source` may nest.
pub const SOURCE_DEPTH: usize = 32;
/// One comment or header line of a pattern file.
pub const COMMENT_BYTES: usize = MIB;
/// All the comments of one pattern file.
pub const ALL_COMMENTS_BYTES: usize = 16 * MIB;
/// A pattern file after unpacking, read or written. The largest field, as text, fits.
pub const FILE_BYTES: u64 = 5 << 30;
/// How much larger than its packed form a gzip stream may be without holding a single new cell.
pub const IDLE_UNPACKED_BYTES: u64 = 256 << 20;
/// What undo and redo may hold beyond the present world and the world that `reset` returns to.
pub const UNDO_BYTES: usize = 256 * MIB;
/// The most changes that undo remembers.
pub const UNDO_STEPS: usize = 10_000;
/// The commands remembered so that a recording can begin in mid-session.
pub const JOURNAL_BYTES: usize = 16 * MIB;
/// The largest input file that a transcript carries a copy of.
pub const ATTACHMENT_BYTES: u64 = 1 << 20;
