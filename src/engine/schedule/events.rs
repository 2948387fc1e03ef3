//! A log of what a run did, so that a test can check that it exercised the intended code.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    TileSlice,
    DenseSlice,
    /// The dense engine's work was thrown away, to answer an interrupt in time.
    DenseAbandoned,
    /// HashLife began with no futures known.
    ColdStart,
    /// HashLife began with the futures of an earlier slice or run.
    WarmStart,
    /// An engine resumed where it had stopped, without importing the pattern.
    Resumed,
    HashLifeStep,
    /// That step kept two streams of spaceships apart.
    StreamsApart,
    Collection,
}

#[cfg(test)]
thread_local! {
    static LOG: std::cell::RefCell<Vec<Event>> = const { std::cell::RefCell::new(Vec::new()) };
}

impl Event {
    /// Does nothing outside the tests.
    #[inline]
    pub fn note(self) {
        #[cfg(test)]
        LOG.with_borrow_mut(|log| log.extend((log.last() != Some(&self)).then_some(self)));
    }

    /// The events on this thread since the last call, without consecutive duplicates.
    #[cfg(test)]
    pub fn take_log() -> Vec<Self> {
        LOG.take()
    }
}
