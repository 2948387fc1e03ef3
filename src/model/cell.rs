//! The states of a cell.

/// The colour of a live cell. Classic Life is all black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// Drawn as `*`; state 1 in files.
    Black,
    /// Drawn as `O`; state 2 in files.
    White,
}

/// A cell is dead (`None`) or alive in a colour.
pub type Cell = Option<Colour>;

impl Colour {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// Its name as a player's.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Black => "Black",
            Self::White => "White",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

pub fn cell_name(cell: Cell) -> &'static str {
    cell.map_or("dead", Colour::name)
}

/// Which colours some cells have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Palette {
    Only(Colour),
    Both,
}
