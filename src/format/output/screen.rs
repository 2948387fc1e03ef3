//! Plays a program's output on an emulated terminal, and writes down what was on the screen each
//! time before it was wiped or drawn over. Cells that are told apart only by colour get symbols.

use std::collections::BTreeSet;
use std::num::NonZero;

use vt100::{Color, Parser};

use crate::base::control::{Budget, Control, Halt};
use crate::format::picture::classify::is_usual;
use crate::model::geometry::Size;

const ESCAPE: char = '\x1b';
/// Stands between two screens, so that their rows never run together.
const NEW_SCREEN: &str = "(new screen)";
/// What a full-screen program, such as one that uses curses, prints first.
const FULL_SCREEN: &str = "\x1b[?1049h";
/// Marks a moment at which the program paused. It is the code for "end of a synchronised update".
const PAUSE: &str = "\x1b[?2026l";
/// The symbols that stand for colours are from Unicode's private use area, starting here.
const FIRST_COLOUR: u32 = 0xe000;

pub struct Seen {
    pub lines: Vec<String>,
    /// Whether the program drew over its earlier output.
    pub is_redrawn: bool,
}

/// One character on the screen.
#[derive(Clone, Copy)]
struct Mark {
    character: char,
    ink: Color,
    paper: Color,
}

/// What counts as the end of a frame, besides a wipe of the screen.
#[derive(Clone, Copy, PartialEq)]
pub enum FrameEnd {
    CursorUpOrPause,
    Pause,
    Nothing,
}

impl FrameEnd {
    /// A full-screen program sends only what has changed, in any order, so each of these may be right.
    pub fn all(text: &str) -> &'static [Self] {
        match text.contains(FULL_SCREEN) {
            true => &[Self::Pause, Self::CursorUpOrPause, Self::Nothing],
            false => &[Self::CursorUpOrPause],
        }
    }
}

/// Notes that a program has paused, if nothing else in its output would show where a frame ends.
pub fn note_pause(output: &mut Vec<u8>) {
    if output.windows(FULL_SCREEN.len()).any(|bytes| bytes == FULL_SCREEN.as_bytes()) {
        output.extend(PAUSE.bytes());
    }
}

pub fn as_seen(
    text: &str,
    frame_end: FrameEnd,
    expected: Option<Size>,
    control: &Control,
) -> Result<Seen, Halt> {
    let text = text.replace('\x0c', "\n\x0c\n").replace(['\x07', '\u{fe0e}', '\u{fe0f}'], "");
    if !text.contains([ESCAPE, '\x08']) {
        let lines =
            text.lines().map(|line| line.replace('\x0c', NEW_SCREEN).replace('\u{a0}', " "));
        return Ok(Seen { lines: lines.collect(), is_redrawn: false });
    }
    let mut terminal = Terminal::new(&text, frame_end, expected, control)?;
    let mut printer = Printer::default();
    for piece in pieces(&text) {
        terminal.play(&printer.plain(piece))?;
    }
    terminal.write_down()?;
    Ok(Seen { lines: in_symbols(&terminal.lines), is_redrawn: terminal.is_redrawn })
}

/// Spells out the two codes that curses uses and the emulator lacks.
#[derive(Default)]
struct Printer {
    last: Option<char>,
    draws_lines: bool,
}

impl Printer {
    fn plain(&mut self, piece: &str) -> String {
        let repeats = piece.strip_prefix("\x1b[").and_then(|rest| rest.strip_suffix('b'));
        if let Some(count) = repeats.and_then(|count| count.parse::<u8>().ok()) {
            return self.last.iter().cycle().take(count.into()).collect();
        }
        if piece.starts_with(ESCAPE) {
            self.draws_lines = piece == "\x1b(0" || self.draws_lines && piece != "\x1b(B";
            return piece.into();
        }
        let as_line =
            |letter| "lqkxmj`a0~".chars().zip("┌─┐│└┘◆▒█·".chars()).find(|pair| pair.0 == letter);
        let drawn =
            |letter| as_line(letter).filter(|_| self.draws_lines).map_or(letter, |pair| pair.1);
        let text = String::from_iter(piece.chars().map(drawn));
        self.last = text.chars().last();
        text
    }
}

/// Cuts text into escape sequences, line endings, and the printed text between them.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match text.as_bytes() {
            [] => return None,
            [b'\n', ..] => 1,
            [0x1b, b'[', rest @ ..] => {
                2 + rest.iter().position(|byte| (0x40..0x7f).contains(byte)).map_or(0, |at| at + 1)
            }
            [0x1b, b'(' | b')', 0x20..0x7f, ..] => 3,
            [0x1b, 0x20..0x7f, ..] => 2,
            [0x1b, ..] => 1,
            _ => text.find([ESCAPE, '\n']).unwrap_or(text.len()),
        };
        let piece;
        (piece, text) = text.split_at(length);
        Some(piece)
    })
}

fn wipes(piece: &str) -> bool {
    ["\x1b[2J", "\x1bc", FULL_SCREEN, "\x1b[?1049l"].contains(&piece)
}

struct Terminal<'a> {
    parser: Parser,
    frame_end: FrameEnd,
    lines: Vec<Vec<Mark>>,
    /// Whether the program wipes the screen for each frame. If not, it moves the cursor back up.
    wipes_each_frame: bool,
    is_redrawn: bool,
    /// The first row that has not been written down, and the last that has been printed on.
    top: u16,
    bottom: u16,
    /// The furthest column at which printing has started since then, if there has been any.
    furthest: Option<u16>,
    budget: Budget<'a>,
}

impl<'a> Terminal<'a> {
    fn new(
        text: &str,
        frame_end: FrameEnd,
        expected: Option<Size>,
        control: &'a Control,
    ) -> Result<Self, Halt> {
        /// Room for a board that is larger than the world, and for the text around it.
        const SPARE: u32 = 256;
        const LARGEST: u32 = 4096;
        let Size { width, height } = expected.unwrap_or(Size { width: 64, height: 64 });
        let [rows, columns] =
            [2 * height, 4 * width].map(|side| (side + SPARE).min(LARGEST) as u16);
        let mut budget = control.budget();
        budget.spend(2 * usize::from(rows) * usize::from(columns) * size_of::<vt100::Cell>())?;
        let side = |length| NonZero::new(length).unwrap_or(NonZero::<u16>::MIN);
        let screens = text.split("\x1b[2J").flat_map(|part| part.split("\x1bc"));
        let is_drawn_on =
            |screen: &&str| pieces(screen).filter(|piece| !piece.starts_with(ESCAPE)).count() > 4;
        Ok(Self {
            parser: Parser::new(side(rows), side(columns), 0),
            frame_end,
            lines: Vec::new(),
            wipes_each_frame: screens.skip(1).filter(is_drawn_on).nth(1).is_some(),
            is_redrawn: false,
            top: 0,
            bottom: 0,
            furthest: None,
            budget,
        })
    }

    fn play(&mut self, piece: &str) -> Result<(), Halt> {
        let (row, column) = self.parser.screen().cursor_position();
        if piece == "\n" {
            self.bottom = self.bottom.max(row);
            self.furthest.get_or_insert(0);
            self.parser.process(b"\r\n");
            return self.make_room(row + 1);
        }
        if !piece.starts_with(ESCAPE) {
            self.parser.process(piece.as_bytes());
            self.bottom = self.bottom.max(self.parser.screen().cursor_position().0);
            self.furthest = self.furthest.max(Some(column));
            return Ok(());
        }
        if piece == PAUSE && self.frame_end != FrameEnd::Nothing {
            self.is_redrawn = true;
            return self.write_down();
        }
        if wipes(piece) || piece.ends_with('J') && row <= self.top {
            self.write_down()?;
            self.parser.process(piece.as_bytes());
            (self.top, self.bottom) = (if wipes(piece) { 0 } else { self.top }, 0);
            return Ok(());
        }
        self.parser.process(piece.as_bytes());
        let (to_row, to_column) = self.parser.screen().cursor_position();
        let is_absolute = piece.ends_with(['H', 'f', 'd']);
        // A program that draws one column at a time goes up for each, but always further right.
        let is_next_column = is_absolute && Some(to_column) > self.furthest;
        let goes_up = to_row < row && self.frame_end == FrameEnd::CursorUpOrPause;
        if goes_up && !self.wipes_each_frame && !is_next_column {
            self.is_redrawn |= self.furthest.is_some();
            self.write_down()?;
            self.top = if is_absolute { 0 } else { to_row };
        }
        Ok(())
    }

    /// Writes down the upper half of the screen when the cursor nears the bottom, and scrolls it away.
    fn make_room(&mut self, row: u16) -> Result<(), Halt> {
        let rows = u16::from(self.parser.screen().size().0);
        let half = rows / 2;
        if row + 2 >= rows {
            self.copy(self.top..half)?;
            self.parser.process(format!("\x1b[{half}S\x1b[{half}A").as_bytes());
            self.top = self.top.saturating_sub(half);
            self.bottom = self.bottom.saturating_sub(half);
        }
        Ok(())
    }

    /// Writes down the screen, if anything has been printed on it since the last time.
    fn write_down(&mut self) -> Result<(), Halt> {
        if self.furthest.take().is_some() {
            self.copy(self.top..self.bottom + 1)?;
            let plain = |character| Mark { character, ink: Color::Default, paper: Color::Default };
            self.lines.push(NEW_SCREEN.chars().map(plain).collect());
        }
        Ok(())
    }

    fn copy(&mut self, rows: std::ops::Range<u16>) -> Result<(), Halt> {
        let screen = self.parser.screen();
        for row in rows {
            let cells = Vec::from_iter(
                (0..screen.size().1.into()).filter_map(|column| screen.cell(row, column)),
            );
            let length =
                cells.iter().rposition(|cell| cell.has_contents()).map_or(0, |last| last + 1);
            let mark = |cell: &&vt100::Cell| {
                let character = cell.contents().chars().next().unwrap_or(' ');
                // Reverse video on a plain terminal is a light background.
                let paper = match cell.fgcolor() {
                    _ if !cell.inverse() => cell.bgcolor(),
                    Color::Default => Color::Idx(15),
                    ink => ink,
                };
                Mark { character, ink: cell.fgcolor(), paper }
            };
            self.budget.spend((length + 2) * size_of::<Mark>())?;
            self.lines.push(
                cells[..length]
                    .iter()
                    .filter(|cell| !cell.is_wide_continuation())
                    .map(mark)
                    .collect(),
            );
        }
        Ok(())
    }
}

/// The lines as text. Where only a colour says whether a cell is alive, it becomes a symbol.
fn in_symbols(lines: &[Vec<Mark>]) -> Vec<String> {
    let is_symbol = |mark: &Mark| mark.character != ' ' && is_usual(mark.character);
    let is_bare = |line: &&Vec<Mark>| {
        !line.iter().any(|mark| mark.character.is_lowercase() && !is_symbol(mark))
    };
    let marks = || lines.iter().filter(is_bare).flatten();
    let by_paper = !marks().any(|mark| is_symbol(mark) && mark.paper != Color::Default);
    let by_ink = symbol_in_two_inks(lines);
    let mut colours = Vec::new();
    let mut symbol_for = |colour: Color| {
        let index = colours.iter().position(|&known| known == colour).unwrap_or(colours.len());
        // Three are enough to show that there are more colours than cells have.
        colours.extend((index == colours.len() && index < 3).then_some(colour));
        char::from_u32(FIRST_COLOUR + index as u32).unwrap_or('?')
    };
    let mut line_of = |line: &Vec<Mark>| {
        let is_title =
            line.iter().any(|mark| mark.character != ' ' && mark.paper != Color::Default);
        let character = |mark: &Mark| match mark.character {
            ' ' if by_paper && !is_title && mark.paper != Color::Default => symbol_for(mark.paper),
            symbol if Some(symbol) == by_ink => symbol_for(mark.ink),
            other => other,
        };
        line.iter().map(character).collect()
    };
    lines.iter().map(&mut line_of).collect()
}

/// The symbol with which every cell is drawn, if its colour is what tells live from dead.
fn symbol_in_two_inks(lines: &[Vec<Mark>]) -> Option<char> {
    let glyphs = |line: &'_ Vec<Mark>| {
        Vec::from_iter(line.iter().copied().filter(|mark| !" |".contains(mark.character)))
    };
    let rows = Vec::from_iter(
        lines
            .iter()
            .map(glyphs)
            .filter(|row| row.iter().all(|mark| mark.character == row[0].character)),
    );
    let symbol =
        rows.iter().find(|row| row.iter().any(|mark| mark.ink != row[0].ink))?[0].character;
    // If the dead cells were blank, the rows would have different numbers of symbols.
    let of_symbol =
        rows.iter().filter(|row| row.first().is_some_and(|mark| mark.character == symbol));
    let lengths = BTreeSet::from_iter(of_symbol.map(Vec::len));
    (lengths.len() == 1 && lengths.first() > Some(&2)).then_some(symbol)
}
