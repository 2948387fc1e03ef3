//! Options for `load` that tell the reader how to interpret an ambiguous file.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The symbols that are alive. For an image, `dark` or `light`.
    pub live: Option<String>,
    /// The number of lines to skip at the top.
    pub skip: u64,
    /// Which of several pictures or RLEs to load, counted from 1.
    pub picture: Option<u64>,
}

impl Hints {
    pub fn is_live(&self, symbol: char) -> bool {
        self.live.as_ref().is_some_and(|live| live.contains(symbol))
    }
}

/// A hint that an error message suggests, to resolve an ambiguous file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SuggestedHint {
    Live(String),
    Skip(u64),
    Picture,
}

impl SuggestedHint {
    /// Returns `given` with this hint added.
    pub fn added_to(self, given: &Hints) -> Hints {
        let mut hints = given.clone();
        match self {
            Self::Live(symbols) => hints.live = Some(symbols),
            Self::Skip(lines) => hints.skip = lines,
            Self::Picture => hints.picture = Some(1),
        }
        hints
    }
}
