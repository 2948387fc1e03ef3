//! What a user may say about a file, so that the reader need not work it out.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The symbols that are alive. For an image, `dark` or `light`.
    pub live: Option<String>,
    /// The lines to leave out at the top.
    pub skip: u64,
    /// Which of several pictures or RLEs is meant, from 1.
    pub picture: Option<u64>,
}

impl Hints {
    pub fn is_live(&self, symbol: char) -> bool {
        self.live.as_ref().is_some_and(|live| live.contains(symbol))
    }
}

/// One of the hints, as a way out of a refusal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SuggestedHint {
    Live(String),
    Skip(u64),
    Picture,
}

impl SuggestedHint {
    /// The hints that were `given`, with this one.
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
