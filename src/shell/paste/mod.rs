//! Separates pasted RLEs, pictures of cells and saved games from the commands in a script or a paste.
//!
//! A file that is pasted whole goes through these stages, any of which may be missing:
//! comments, the header and cells up to the `!`, a trailer of remarks, and a rule file.
//! An RLE is loaded at its `!`, unless it names a rule file, which may be about to follow.
//! Each stage takes only lines that can belong to it, so that a mistyped command is never lost.

mod rule_lines;

use self::rule_lines::Section;
use crate::base::limits;
use crate::format::{
    FENCE, GAME_HEADING, header_names_rule_file, is_bare_rle, is_plainly_row, is_rle_header,
    rule_file,
};
use crate::game::saved;
use crate::language::{self, Keyword, table};
use crate::session::error::PasteError;

/// The comments that may begin an RLE.
const RLE_TAGS: [&str; 9] = ["#N", "#O", "#C", "#c", "#D", "#P", "#R", "#r", "#CXRLE"];
/// Those of them that hold free text.
const REMARK_TAGS: [&str; 3] = ["#C", "#c", "#D"];

/// What [`Paste`] has recognised in the input. One line can produce several pieces.
#[derive(Debug, PartialEq)]
pub enum Piece<'a> {
    Commands(&'a str),
    /// An RLE or a picture.
    File(PastedText),
    /// A line after the `!` that is a comment on that RLE.
    Remark(String),
    /// A construct that was started but never finished.
    Unfinished {
        what: PasteError,
        opening: String,
        lines_back: u64,
    },
    /// The name of a pasted rule file that is skipped because no RLE is waiting for it.
    SkippedRule(String),
    TooLong,
}

/// The text of a pasted RLE or picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PastedText {
    pub text: String,
    /// How many of its lines were already emitted as remarks on the previous RLE.
    pub remarks: usize,
}

impl PastedText {
    /// The text without its fences, if it is a saved game.
    pub fn as_game(&self) -> Option<String> {
        let text = self.text.trim().trim_start_matches(FENCE).trim_end_matches(FENCE).trim();
        text.starts_with(GAME_HEADING).then(|| text.into())
    }

    fn push(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
    }
}

#[derive(Default)]
pub struct Paste {
    stage: Stage,
    draft: PastedText,
    /// Lines buffered until it is clear what they are.
    held: Vec<String>,
    /// The bytes consumed since the last command.
    bytes: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Commands,
    /// In comments that may turn out to be the start of an RLE.
    Comments,
    Cells,
    /// After the `!`. Once a blank line has passed (`is_apart`), comments belong to the next RLE.
    Trailer {
        is_apart: bool,
    },
    /// Between `[[` and `]]` in the trailer: LifeViewer's commands.
    ViewerScript,
    /// In a rule file that is skipped.
    Skipping(Section),
    /// After the `!` of an RLE that names a rule file. The section is `Some` once that file starts.
    Waiting(Option<Section>),
    /// The RLE was emitted without its rule file. That may still arrive, since some terminals paste
    /// one line at a time.
    Waited,
    /// In a saved game, up to its `end`.
    Game,
    /// Between two Markdown fences.
    Fenced,
    /// The rows of a picture. While they all begin with `#` they may only be comments.
    Rows {
        is_certain: bool,
    },
}

impl Paste {
    /// Prefixes `command` with `; ` if it could otherwise be mistaken for part of a paste.
    pub fn guarded(command: &str) -> String {
        let is_safe = Self::default().sort(command) == [Piece::Commands(command)];
        if is_safe { command.into() } else { format!("; {command}") }
    }

    /// What the next line will be taken as, if that is not commands.
    pub fn awaiting(&self) -> Option<&'static str> {
        match self.stage {
            Stage::Cells | Stage::ViewerScript => Some("rle"),
            Stage::Game => Some("saved game"),
            Stage::Skipping(Section::Heading) | Stage::Waiting(Some(_)) => Some("rule"),
            Stage::Fenced | Stage::Rows { is_certain: true } => Some("picture"),
            _ => None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Ends the input, and returns the piece that was still in progress.
    pub fn finish(&mut self) -> Option<Piece<'static>> {
        let Self { stage, draft, held, .. } = std::mem::take(self);
        let what = match stage {
            Stage::Cells => return Some(Piece::File(draft)),
            Stage::Waiting(_) => {
                return Some(fenced(&Vec::from_iter(
                    draft.text.trim_end().lines().map(String::from),
                )));
            }
            // A single line such as `xx` is more likely a typo than a picture.
            Stage::Rows { is_certain: true } if held.len() == 1 => PasteError::OneRow,
            Stage::Rows { is_certain: true } => return Some(fenced(&held)),
            Stage::Fenced => PasteError::Fence,
            Stage::Game => PasteError::Game,
            Stage::Skipping(Section::Heading) => PasteError::Rule,
            Stage::ViewerScript => PasteError::ViewerScript,
            _ => return None,
        };
        let lines_back = held.len() as u64;
        Some(Piece::Unfinished { what, opening: held.into_iter().next()?, lines_back })
    }

    /// Stops waiting for a rule file, and returns the RLE. If the rule file is arriving one line at
    /// a time, the wait continues until the next command.
    pub fn end_wait(&mut self, was_one_line: bool) -> Option<Piece<'static>> {
        match self.stage {
            Stage::Waiting(None) => {
                let draft = self.draft.clone();
                let piece = self.finish();
                *self = Self { stage: Stage::Waited, draft, ..Self::default() };
                piece
            }
            Stage::Waiting(Some(_)) if !was_one_line => self.finish(),
            _ => None,
        }
    }

    /// Stops collecting remarks for an RLE that failed to load.
    pub fn drop_trailer(&mut self) {
        if self.stage != Stage::Waited {
            *self = Self::default();
        }
    }

    pub fn sort<'a>(&mut self, line: &'a str) -> Vec<Piece<'a>> {
        self.bytes += line.len() + size_of::<String>();
        if let Some(pieces) = self.go_on(line) {
            let is_remark = matches!(pieces[..], [Piece::Remark(_), ..]);
            let most = if is_remark { limits::ALL_COMMENTS_BYTES } else { limits::PASTE_BYTES };
            if self.bytes <= most {
                return pieces;
            }
            *self = Self::default();
            return vec![Piece::TooLong];
        }
        let mut pieces = Vec::from_iter(self.finish());
        pieces.extend(self.begin(line));
        pieces
    }

    /// Takes a line into the present stage. None if it does not belong there.
    fn go_on<'a>(&mut self, line: &'a str) -> Option<Vec<Piece<'a>>> {
        let text = line.trim();
        match self.stage {
            Stage::Commands => None,
            Stage::Comments => self.in_comments(line),
            Stage::Cells => (!is_command(text)).then(|| self.in_cells(line)),
            Stage::Trailer { is_apart } => self.in_trailer(line, is_apart),
            Stage::ViewerScript => {
                (text.contains("]]") || !is_command(text)).then(|| self.in_viewer_script(line))
            }
            Stage::Skipping(section) => self.in_skipped_rule(line, section).then(Vec::new),
            Stage::Waiting(section) => self.in_wait(line, section).then(Vec::new),
            Stage::Waited if text.is_empty() => Some(Vec::new()),
            Stage::Waited if first_word(text) == rule_file::HEADING => {
                self.in_wait(line, None).then(Vec::new)
            }
            Stage::Waited => None,
            Stage::Fenced => Some(self.in_fence(line)),
            Stage::Game => {
                let belongs = text.is_empty()
                    || text.starts_with('#')
                    || saved::KEYS.split(' ').any(|key| key == first_word(text));
                belongs.then(|| self.in_game(line))
            }
            Stage::Rows { is_certain: true } => is_plainly_row(text).then(|| self.in_rows(line)),
            Stage::Rows { is_certain: false } => begins_picture(text).then(|| self.in_rows(line)),
        }
    }

    fn begin<'a>(&mut self, line: &'a str) -> Vec<Piece<'a>> {
        let text = line.trim();
        if begins_rle(text) {
            return self.in_cells(line);
        }
        if text.starts_with(GAME_HEADING) {
            return self.in_game(line);
        }
        if RLE_TAGS.contains(&first_word(text)) {
            self.stage = Stage::Comments;
            self.draft.push(line);
        } else if first_word(text) == rule_file::HEADING {
            self.stage = Stage::Skipping(Section::Heading);
            self.held.push(line.into());
            let name = rule_file::name_in(text).filter(|name| !rule_file::is_stand_in(name));
            return Vec::from_iter(name.map(|name| Piece::SkippedRule(name.into())));
        } else if text.starts_with(FENCE) {
            self.stage = Stage::Fenced;
            self.held.push(line.into());
        } else if begins_picture(text) {
            return self.in_rows(line);
        } else {
            return vec![Piece::Commands(line)];
        }
        Vec::new()
    }

    fn in_game(&mut self, line: &str) -> Vec<Piece<'static>> {
        self.stage = Stage::Game;
        self.held.push(line.into());
        self.draft.push(line);
        Vec::from_iter((line.trim() == "end").then(|| Piece::File(std::mem::take(self).draft)))
    }

    fn in_fence(&mut self, line: &str) -> Vec<Piece<'static>> {
        if line.trim() != FENCE {
            self.held.push(line.into());
            return Vec::new();
        }
        let Self { held, .. } = std::mem::take(self);
        vec![fenced(&held[1..])]
    }

    fn in_rows<'a>(&mut self, line: &'a str) -> Vec<Piece<'a>> {
        let is_certain =
            self.stage == Stage::Rows { is_certain: true } || !line.trim_start().starts_with('#');
        self.stage = Stage::Rows { is_certain };
        self.held.push(line.into());
        if is_certain { Vec::new() } else { vec![Piece::Commands(line)] }
    }

    fn in_comments<'a>(&mut self, line: &'a str) -> Option<Vec<Piece<'a>>> {
        let text = line.trim();
        if begins_rle(text) {
            return Some(self.in_cells(line));
        }
        if !text.is_empty() && !text.starts_with('#') {
            return None;
        }
        self.stage = Stage::Comments;
        self.draft.push(line);
        Some(Vec::new())
    }

    fn in_cells<'a>(&mut self, line: &'a str) -> Vec<Piece<'a>> {
        self.stage = Stage::Cells;
        let is_comment = line.trim_start().starts_with('#');
        let Some((_, after)) = line.split_once('!').filter(|_| !is_comment) else {
            self.draft.push(line);
            return Vec::new();
        };
        // What follows the `!` is free text, unless a `;` says that it is commands.
        let commands = if after.trim_start().starts_with(';') { after } else { "" };
        self.draft.push(&line[..line.len() - commands.len()]);
        if commands.is_empty() && self.draft.text.lines().any(header_names_rule_file) {
            self.stage = Stage::Waiting(None);
            return Vec::new();
        }
        let mut pieces = Vec::from_iter(self.finish());
        if commands.is_empty() {
            self.stage = Stage::Trailer { is_apart: false };
        } else {
            pieces.push(Piece::Commands(commands));
        }
        pieces
    }

    fn in_trailer<'a>(&mut self, line: &'a str, is_apart: bool) -> Option<Vec<Piece<'a>>> {
        let text = line.trim();
        if text.is_empty() {
            self.stage = Stage::Trailer { is_apart: true };
            return Some(Vec::new());
        }
        if text.starts_with("[[") {
            return Some(self.in_viewer_script(line));
        }
        if REMARK_TAGS.contains(&first_word(text)) && (!is_apart || text.contains("[[")) {
            // It may just as well be the first comment of another RLE, so both get it.
            self.draft.push(line);
            self.draft.remarks += 1;
            return Some(vec![Piece::Remark(line.into())]);
        }
        if self.draft.text.is_empty() { None } else { self.in_comments(line) }
    }

    fn in_viewer_script(&mut self, line: &str) -> Vec<Piece<'static>> {
        self.held.push(line.into());
        if !line.contains("]]") {
            self.stage = Stage::ViewerScript;
            return Vec::new();
        }
        self.stage = Stage::Trailer { is_apart: false };
        self.held.drain(..).map(Piece::Remark).collect()
    }

    /// Whether the line belongs to the RLE, as a remark or as part of its rule file.
    fn in_wait(&mut self, line: &str, section: Option<Section>) -> bool {
        let text = line.trim();
        let word = first_word(text);
        let begun =
            Section::begun_by(word).filter(|&new| section.is_some() || new == Section::Heading);
        let is_remark = text.is_empty() || text.starts_with("[[") || REMARK_TAGS.contains(&word);
        // A heading accepts even command-like lines. If no section follows, that is an error.
        let belongs = begun.is_some() || is_remark || section.is_some_and(|now| now.takes(text));
        if belongs {
            self.draft.push(line);
            self.stage = Stage::Waiting(begun.or(section));
        }
        belongs
    }

    /// Whether the line is part of a rule file that no RLE is waiting for.
    fn in_skipped_rule(&mut self, line: &str, section: Section) -> bool {
        let text = line.trim();
        let word = first_word(text);
        if word == rule_file::HEADING || begins_rle(text) || RLE_TAGS.contains(&word) {
            return false;
        }
        if let Some(begun) = Section::begun_by(word) {
            self.stage = Stage::Skipping(begun);
            return true;
        }
        let belongs = section.takes(text) && !is_command(text);
        if belongs && section == Section::Heading {
            self.held.push(line.into());
        }
        belongs
    }
}

/// Wraps lines in Markdown fences, so that a transcript can hold them whatever they contain.
fn fenced(lines: &[String]) -> Piece<'static> {
    let mut draft = PastedText::default();
    draft.push(FENCE);
    lines.iter().for_each(|line| draft.push(line));
    draft.push(FENCE);
    Piece::File(draft)
}

/// Whether a line is a row of cells, and could not be a command or a list of points.
fn begins_picture(text: &str) -> bool {
    let is_points = text.starts_with(['0', '1', '-'])
        && text.contains([' ', '\t', ','])
        && text.contains(['0', '1'])
        && text.chars().all(|c| "01-+ \t,;".contains(c));
    is_plainly_row(text) && !is_points && !text.starts_with(';')
}

/// Whether a whole paste is one picture, perhaps with a size or a title. If `can_be_points`, lines
/// that could be coordinates do not count as rows.
pub fn is_picture(input: &str, can_be_points: bool) -> bool {
    let lines = || input.lines().map(str::trim).filter(|line| !line.is_empty());
    // A list of points never contains letters.
    let can_be_points = can_be_points && !input.contains(char::is_alphabetic);
    let is_other = |line: &str| {
        is_command(line) || begins_rle(line) || line.starts_with(FENCE) || line.starts_with("@RULE")
    };
    let is_row = |line: &str| match line {
        _ if line.starts_with('#') => is_plainly_row(line) && line.contains('.'),
        _ if can_be_points => begins_picture(line),
        _ => is_plainly_row(line) || line.starts_with(['*', '[']),
    };
    lines().nth(1).is_some() && !lines().any(is_other) && lines().any(is_row)
}

fn first_word(text: &str) -> &str {
    text.split([' ', '\t', ';']).next().unwrap_or_default()
}

fn is_command(text: &str) -> bool {
    let before_comment = first_word(text).split('#').next().unwrap_or_default();
    let Some(spec) = table::find(before_comment) else { return false };
    // These commands are everyday words, which often start a sentence in a rule file's heading.
    let is_everyday_word = spec.reads_names() || Keyword::of(before_comment).is_some();
    let first = || language::split(text).first().map_or("", |span| &text[span.clone()]);
    !is_everyday_word || language::check(first()).is_ok()
}

fn begins_rle(text: &str) -> bool {
    is_rle_header(text) || is_bare_rle(text) && text.contains(['$', '!'])
}
