//! How a file of no fixed format was understood.

use std::fmt;
use std::ops::RangeInclusive;

use crate::base::words::listed;

/// What the reader assumed. Every line that is not a row, a pair or a size is listed here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assumed {
    /// None if the cells are drawn as in the text format or in plaintext.
    pub drawing: Option<Drawing>,
    pub skipped: Lines,
    /// Rows or pairs with a remark after them.
    pub remarks: Lines,
    /// Empty lines that were read as rows of dead cells, with no size to confirm it.
    pub empty_rows: Lines,
    /// Extra numbers that were found next to the size.
    pub other_numbers: Vec<i128>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Drawing {
    Symbols { black: String, white: String, dead: char, separator: Separator, has_size: bool },
    Pairs { is_row_first: bool },
    Pixels { dead: [u8; 3], side: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    None,
    /// Any number of spaces, so a space cannot be a cell.
    Spaces,
    /// One space after each cell, where a dead cell is a space too.
    EveryOtherColumn,
    Mark(char),
}

/// Some line numbers, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lines(Vec<RangeInclusive<u64>>);

impl Lines {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds the lines of `span`, merging ranges that touch.
    pub fn add(&mut self, span: RangeInclusive<u64>) {
        if span.is_empty() {
            return;
        }
        let index = self.0.partition_point(|other| other.start() < span.start());
        self.0.insert(index, span);
        self.0.dedup_by(|later, earlier| {
            let touches = *later.start() <= earlier.end() + 1;
            if touches {
                *earlier = *earlier.start()..=*later.end().max(earlier.end());
            }
            touches
        });
    }
}

impl FromIterator<u64> for Lines {
    fn from_iter<T: IntoIterator<Item = u64>>(numbers: T) -> Self {
        let mut spans: Vec<RangeInclusive<u64>> = Vec::new();
        for number in numbers {
            match spans.last_mut() {
                Some(span) if number <= span.end() + 1 => *span = *span.start()..=number,
                _ => spans.push(number..=number),
            }
        }
        Self(spans)
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 8;
        let span = |span: &RangeInclusive<u64>| match span.start() == span.end() {
            true => span.start().to_string(),
            false => format!("{} to {}", span.start(), span.end()),
        };
        let others = (self.0.len() > MOST_LISTED).then(|| "others".into());
        let spans = self.0.iter().take(MOST_LISTED).map(span).chain(others);
        let is_one = matches!(&self.0[..], [only] if only.start() == only.end());
        write!(f, "{} {}", if is_one { "line" } else { "lines" }, listed(spans, "and"))
    }
}

impl fmt::Display for Assumed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { drawing, skipped, remarks, empty_rows, other_numbers } = self;
        let mut clauses = Vec::from_iter(drawing.as_ref().map(Drawing::to_string));
        if !empty_rows.is_empty() {
            clauses.push(format!("took the empty {empty_rows} as dead cells"));
        }
        if !other_numbers.is_empty() {
            clauses.push(format!("ignored the {} next to the size", listed(other_numbers, "and")));
        }
        if !remarks.is_empty() {
            clauses.push(format!("ignored the remark on {remarks}"));
        }
        if !skipped.is_empty() {
            clauses.push(format!("skipped {skipped}"));
        }
        f.write_str(&clauses.join("; "))
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbols { black, white, dead, separator, has_size } => {
                match (black.is_empty(), white.is_empty()) {
                    (true, true) => write!(f, "read ")?,
                    (false, true) => write!(f, "read `{black}` as alive and ")?,
                    (true, false) => write!(f, "read `{white}` as white and ")?,
                    (false, false) => {
                        write!(f, "read `{black}` as black, `{white}` as white and ")?
                    }
                }
                match dead {
                    ' ' => write!(f, "a blank as dead{separator}")?,
                    dead => write!(f, "`{dead}` as dead{separator}")?,
                }
                f.write_str(if *has_size { "" } else { "; with no size, the world has no border" })
            }
            Self::Pairs { is_row_first } => {
                let order = if *is_row_first { "y and x" } else { "x and y" };
                write!(f, "read each pair as a live cell's {order}")
            }
            Self::Pixels { dead: [red, green, blue], side } => write!(
                f,
                "read the colour #{red:02x}{green:02x}{blue:02x} as dead, and {side}x{side} pixels as a cell"
            ),
        }
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "",
            Self::Spaces | Self::EveryOtherColumn => ", between spaces",
            Self::Mark(',') => ", between commas",
            Self::Mark(';') => ", between semicolons",
            Self::Mark('\t') => ", between tabs",
            Self::Mark('|') => ", between bars",
            Self::Mark(mark) => return write!(f, ", between `{mark}`"),
        })
    }
}
