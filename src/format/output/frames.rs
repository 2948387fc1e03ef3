//! Groups rows into frames, and cuts them into cells.

use super::caption::generation_in;
use super::drawing::{Dead, Drawing, Item, Row};
use crate::base::control::{Control, Halt};
use crate::model::geometry::Size;

/// The most empty or ruled lines that may stand above a frame, or between two.
const MOST_SKIPPED: usize = 3;
/// The most columns that a cell may take, as in `| X `.
const WIDEST_CELL: usize = 4;

/// One generation as the program showed it.
#[derive(Clone, PartialEq)]
pub struct Shown {
    /// A space, `*` or `O` for each cell.
    pub rows: Vec<String>,
    pub width: usize,
    /// Whether the dead cells at the right were drawn, so that the width is known.
    pub is_exact: bool,
    pub caption: Option<u64>,
}

impl Shown {
    pub fn inverted(&self) -> Self {
        let invert = |row: &String| row.chars().map(|c| if c == ' ' { '*' } else { ' ' }).collect();
        Self { rows: self.rows.iter().map(invert).collect(), ..self.clone() }
    }
}

/// Rows with nothing between them.
struct Run<'a> {
    rows: Vec<&'a Row>,
    caption: Option<u64>,
}

pub fn readings(
    items: &[Item<'_>],
    drawing: &Drawing,
    is_framed: bool,
    expected: Option<Size>,
    control: &Control,
) -> Result<Vec<Vec<Shown>>, Halt> {
    let is_trimmed = drawing.dead == Dead::Trimmed;
    let Some(runs) = runs(items, is_trimmed) else { return Ok(Vec::new()) };
    let mut groupings: Vec<Vec<Shown>> = Vec::new();
    for height in
        heights(&runs, expected.filter(|size| may_have_width(&runs, drawing.dead, size.width)))
    {
        for (above, between) in (0..=MOST_SKIPPED)
            .flat_map(|above| (0..=MOST_SKIPPED).map(move |between| (above, between)))
        {
            control.check()?;
            let frames = Spacing { height, above, between, is_trimmed }.frames(&runs);
            groupings
                .extend(frames.filter(|frames| !frames.is_empty() && !groupings.contains(frames)));
        }
    }
    if groupings.is_empty() && !is_trimmed {
        let whole = runs.iter().filter(|run| run.rows.len() > 1);
        groupings.push(whole.map(|run| shown(&run.rows, run.caption, true)).collect());
    }
    // A program may show the seed at its own size, before it starts on a larger board.
    let last_size = |frames: &[Shown]| frames.last().map(|last| (last.width, last.rows.len()));
    let on_board = |frames: &Vec<Shown>| {
        let first = frames
            .iter()
            .position(|frame| Some((frame.width, frame.rows.len())) == last_size(frames))?;
        (first == 1 && !is_trimmed).then(|| frames[first..].to_vec())
    };
    groupings.extend(Vec::from_iter(groupings.iter().filter_map(on_board)));
    // It may also show its empty board, before it reads the world.
    let after_blank = |frames: &Vec<Shown>| {
        let (first, rest) = frames.split_first()?;
        (rest.len() > 1 && first.rows.iter().all(|row| row.trim().is_empty()))
            .then(|| rest.to_vec())
    };
    groupings.extend(Vec::from_iter(groupings.iter().filter_map(after_blank)));

    let mut readings = Vec::new();
    for frames in groupings.iter().filter(|frames| !frames.is_empty()) {
        for ruler in Ruler::all(frames, drawing.dead, is_framed, expected) {
            control.check()?;
            readings.extend(ruler.cut(frames));
        }
    }
    Ok(readings)
}

/// `None` if rows of different lengths touch, which no program that draws every cell would do.
fn runs<'a>(items: &'a [Item<'_>], is_trimmed: bool) -> Option<Vec<Run<'a>>> {
    let mut runs: Vec<Run<'a>> = Vec::new();
    let mut caption = None;
    let mut is_open = false;
    for (index, item) in items.iter().enumerate() {
        let is_after_text = index > 1 && matches!(items[index - 2], Item::Text(_));
        match (item, runs.last_mut().filter(|_| is_open)) {
            (Item::Row(row), Some(run))
                if is_trimmed || row.marks.len() == run.rows[0].marks.len() =>
            {
                run.rows.push(row)
            }
            // A line of dots of another length may stand above a frame, to show progress.
            (Item::Row(row), Some(run))
                if is_after_text && run.rows.len() == 1 && is_dead(run.rows[0]) =>
            {
                run.rows = vec![row]
            }
            // The program was stopped in the middle of its last line.
            (Item::Row(_), Some(run)) if index + 1 == items.len() && run.rows.len() > 3 => {}
            (Item::Row(_), Some(_)) => return None,
            (Item::Row(row), None) => runs.push(Run { rows: vec![row], caption: caption.take() }),
            (Item::Text(text), _) => caption = generation_in(text).or(caption),
            (Item::Gap, _) => {}
        }
        is_open = matches!(item, Item::Row(_));
    }
    Some(runs)
}

/// Whether the rows may have `width` cells. Only a symbol for each cell can show that they do not.
fn may_have_width(runs: &[Run<'_>], dead: Dead, width: u32) -> bool {
    let fits = |run: &Run<'_>| {
        [1, 2].map(|pitch| pitch * width as usize).contains(&run.rows[0].marks.len())
    };
    !matches!(dead, Dead::Symbol { .. }) || runs.iter().any(fits)
}

/// The heights that the frames may have: as expected, as most runs have, or that of a square.
fn heights(runs: &[Run<'_>], expected: Option<Size>) -> Vec<usize> {
    let mut lengths =
        Vec::from_iter(runs.iter().map(|run| run.rows.len()).filter(|&length| length > 1));
    lengths.sort_unstable();
    let usual =
        lengths.chunk_by(|a, b| a == b).max_by_key(|alike| alike.len()).map(|alike| alike[0]);
    let square =
        runs.last().map(|run| run.rows[0].marks.len()).filter(|&side| side > 2 && runs.len() <= 2);
    let mut heights = Vec::new();
    for height in [expected.map(|size| size.height as usize), usual, square].into_iter().flatten() {
        heights.extend((!heights.contains(&height)).then_some(height));
    }
    heights
}

fn is_dead(row: &Row) -> bool {
    row.marks.trim().is_empty()
}

fn shown(rows: &[&Row], caption: Option<u64>, is_exact: bool) -> Shown {
    let width = rows.iter().map(|row| row.marks.len()).max().unwrap_or(0);
    Shown { rows: rows.iter().map(|row| row.marks.clone()).collect(), width, is_exact, caption }
}

/// How the frames lie in the runs.
struct Spacing {
    height: usize,
    above: usize,
    between: usize,
    is_trimmed: bool,
}

impl Spacing {
    /// `None` if that would leave out rows that must be part of a frame.
    fn frames(&self, runs: &[Run<'_>]) -> Option<Vec<Shown>> {
        let mut frames = Vec::new();
        // The rows of a frame that has text between them, such as a debug line after each.
        let mut partial = Run { rows: Vec::new(), caption: None };
        for run in runs {
            let rows = self.without_stray_ends(&run.rows, partial.rows.is_empty());
            let is_stray = rows.iter().all(|row| row.is_optional || row.is_shared && is_dead(row));
            let is_seed = frames.is_empty()
                && !self.is_trimmed
                && rows.first().map(|row| row.marks.len())
                    != runs.last().map(|last| last.rows[0].marks.len());
            if rows.len() >= self.height && !is_seed {
                self.end_partial(&mut partial, &mut frames)?;
                self.cut(rows, run.caption, std::ptr::eq(run, runs.last()?), &mut frames)?;
            } else if is_seed && rows.len() > 1 {
                frames.push(shown(rows, run.caption, true));
            } else if self.is_trimmed && rows.len() > 1 && !is_stray {
                // The empty lines at the bottom have been left out.
                self.cut(rows, run.caption, true, &mut frames)?;
            } else if !self.is_trimmed || !is_stray || rows.len() == 1 {
                let is_full = partial.rows.len() + rows.len() > self.height;
                if is_full
                    || partial
                        .rows
                        .first()
                        .zip(rows.first())
                        .is_some_and(|(a, b)| a.marks.len() != b.marks.len() && !self.is_trimmed)
                {
                    self.end_partial(&mut partial, &mut frames)?;
                }
                partial.caption =
                    if partial.rows.is_empty() { run.caption } else { partial.caption };
                partial.rows.extend(rows);
                if partial.rows.len() == self.height {
                    frames.push(shown(
                        &std::mem::take(&mut partial.rows),
                        partial.caption,
                        !self.is_trimmed,
                    ));
                }
            }
        }
        // A last frame that is cut short is left out, since the program may have been stopped.
        if frames.is_empty() {
            self.end_partial(&mut partial, &mut frames)?;
        }
        Some(frames)
    }

    /// Ends a frame that has too few rows. A line or two may be only decoration.
    fn end_partial(&self, partial: &mut Run<'_>, frames: &mut Vec<Shown>) -> Option<()> {
        let rows = std::mem::take(&mut partial.rows);
        let is_stray = rows.iter().all(|row| row.is_optional || row.is_shared && is_dead(row));
        match rows.len() {
            _ if is_stray => Some(()),
            1 if self.is_trimmed => self.cut(&rows, partial.caption, true, frames),
            1 => Some(()),
            _ => None,
        }
    }

    /// Text that ends in dots or spaces can pass for a dead row, and make a frame one too tall.
    fn without_stray_ends<'r, 'a>(
        &self,
        rows: &'r [&'a Row],
        is_frame_start: bool,
    ) -> &'r [&'a Row] {
        let is_stray = |row: &Row| row.is_shared && is_dead(row);
        match rows {
            _ if !is_frame_start || rows.len() != self.height + 1 || self.is_trimmed => rows,
            [first, rest @ ..] if is_stray(first) => rest,
            [rest @ .., last] if is_stray(last) => rest,
            _ => rows,
        }
    }

    /// Cuts a run into frames. If it `is_last`, it may stop in the middle of one.
    fn cut(
        &self,
        mut rows: &[&Row],
        mut caption: Option<u64>,
        is_last: bool,
        frames: &mut Vec<Shown>,
    ) -> Option<()> {
        let mut skip = if rows.len() == self.height { 0 } else { self.above };
        let before = frames.len();
        loop {
            let skipped;
            (skipped, rows) = rows.split_at(skip.min(rows.len()));
            if !skipped.iter().all(|row| row.is_optional) {
                return None;
            }
            let whole_run = skipped.len() + rows.len();
            // Enough empty lines for a whole frame are a generation in which everything is dead.
            let is_all_gap =
                rows.iter().all(|row| row.is_optional && (is_dead(row) || !self.is_trimmed));
            if rows.len() < self.height && is_all_gap && whole_run < self.height {
                return Some(());
            }
            if rows.len() < self.height && !self.is_trimmed {
                return (is_last && frames.len() > before + 1).then_some(());
            }
            let frame;
            (frame, rows) = rows.split_at(self.height.min(rows.len()));
            let mut frame = shown(frame, caption.take(), !self.is_trimmed);
            frame.rows.resize(self.height, String::new());
            frames.push(frame);
            skip = self.between;
        }
    }
}

/// Where the cells are in a row of marks.
#[derive(Clone, Copy, PartialEq)]
struct Ruler {
    margin: usize,
    /// The marks from one cell to the next.
    pitch: usize,
    /// The cells in a row, if every frame has the same number.
    width: Option<usize>,
}

impl Ruler {
    /// Those that give the expected width come first.
    fn all(frames: &[Shown], dead: Dead, is_framed: bool, expected: Option<Size>) -> Vec<Self> {
        /// The most spaces that a row may be indented by.
        const INDENT: usize = 8;
        let length = frames.iter().map(|frame| frame.width).max().unwrap_or(0);
        let mut rulers = Vec::new();
        for (pitch, width) in (1..=WIDEST_CELL)
            .zip(std::iter::repeat(expected))
            .filter_map(|(pitch, size)| Some((pitch, size?.width as usize)))
        {
            // The last cell may lack the gap after it.
            let spare = length.saturating_sub(pitch * width);
            let margins = match dead {
                Dead::Symbol { .. } => Vec::from_iter(
                    (frames.iter().all(|frame| frame.width == pitch * width)).then_some(0),
                ),
                Dead::Trimmed => Vec::from_iter((spare == 0).then_some(0)),
                Dead::Padded { .. } if length + pitch <= pitch * width => Vec::new(),
                Dead::Padded { .. } if is_framed => Vec::from_iter(
                    [spare / 2, spare.div_ceil(2)].into_iter().filter(|_| spare <= 4),
                ),
                Dead::Padded { .. } => {
                    [(spare < 2).then_some(0), (spare <= INDENT).then_some(spare)]
                        .into_iter()
                        .flatten()
                        .collect()
                }
            };
            rulers.extend(margins.into_iter().map(|margin| Self {
                margin,
                pitch,
                width: Some(width),
            }));
        }
        let margins =
            if is_framed && matches!(dead, Dead::Padded { .. }) { &[1, 2][..] } else { &[0] };
        let pitches = match dead {
            Dead::Symbol { .. } if length % 2 == 1 => &[1][..],
            Dead::Symbol { .. } => &[2, 1],
            _ if is_framed => &[4, 3, 2, 1],
            _ => &[2, 1, 3, 4],
        };
        for &pitch in pitches {
            rulers.extend(margins.iter().map(|&margin| Self { margin, pitch, width: None }));
        }
        rulers
    }

    /// `None` unless every live cell is drawn in the same way, and lies inside the margins.
    fn cut(self, frames: &[Shown]) -> Option<Vec<Shown>> {
        let mut live_cell: Option<u32> = None;
        let mut cut_row = |row: &String, width: usize| {
            let (margin, rest) = row.as_bytes().split_at(self.margin.min(row.len()));
            let mut cells = String::new();
            for marks in rest.chunks(self.pitch) {
                let mask =
                    marks.iter().rev().fold(0, |mask, &mark| mask << 1 | u32::from(mark != b' '));
                if mask != 0 && (*live_cell.get_or_insert(mask) != mask || cells.len() >= width) {
                    return None;
                }
                cells.push(marks.iter().copied().max().map_or(' ', char::from));
            }
            cells.truncate(width);
            margin.trim_ascii().is_empty().then_some(cells)
        };
        let cut_frame = |frame: &Shown| {
            let drawn = frame.width.saturating_sub(2 * self.margin).div_ceil(self.pitch).max(1);
            let width = self.width.unwrap_or(drawn);
            let rows = frame.rows.iter().map(|row| cut_row(row, width)).collect::<Option<_>>()?;
            Some(Shown { rows, width, ..*frame })
        };
        frames.iter().map(cut_frame).collect()
    }
}
