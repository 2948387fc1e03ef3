//! The states of a cell.

/// The colour of a live cell. Classic Life is all black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// Drawn as `*`; state 1 in files.
    Black,
    /// Drawn as `O`; state 2 in files.
    White,
}

/// A cell under a rule of two states: dead (`None`), or alive in a colour.
pub type Cell = Option<Colour>;

/// A cell under any rule. Black and white are states 1 and 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State(pub u8);

/// Cells are stored as layers of bits. The first marks the cells that are not dead, and the rest
/// are the binary digits of `state - 1`. With two colours, the second layer is the white cells.
pub const MOST_LAYERS: usize = 9;

impl State {
    pub const DEAD: Self = Self(0);
    pub const BLACK: Self = Self(1);
    pub const WHITE: Self = Self(2);

    pub fn is_live(self) -> bool {
        self != Self::DEAD
    }

    /// A state above 2 counts as black.
    pub fn cell(self) -> Cell {
        self.is_live().then_some(if self == Self::WHITE { Colour::White } else { Colour::Black })
    }

    /// The state's bit in each layer, with the first layer as the lowest bit.
    #[inline]
    pub fn bits(self) -> u16 {
        (2 * u16::from(self.0)).saturating_sub(1)
    }

    #[inline]
    pub fn of_bits(bits: u16) -> Self {
        Self(bits.div_ceil(2) as u8)
    }

    /// The number of layers needed to hold this state and all lower ones.
    pub fn layers(self) -> usize {
        (self.bits() | 1).ilog2() as usize + 1
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl From<Colour> for State {
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self::BLACK,
            Colour::White => Self::WHITE,
        }
    }
}

impl From<Cell> for State {
    fn from(cell: Cell) -> Self {
        cell.map_or(Self::DEAD, Self::from)
    }
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "state {}", self.0)
    }
}

impl Colour {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// The capitalised name, for use as a player's name.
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
