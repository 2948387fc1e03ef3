//! Analyses of a world: running it until it settles, counting its objects and finding a parent.

use super::error::{Cause, Error};
use super::simulator::Simulator;
use crate::analysis::settle::Settling;
use crate::analysis::{census, settle};
use crate::model::world::World;

/// What [`Simulator::settle`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settled {
    /// The world at the first generation from which it is periodic.
    pub world: World,
    /// The period of what remains, not counting the escaping spaceships.
    pub period: u64,
    /// How many spaceships fly off for ever.
    pub spaceships: usize,
}

/// What [`Simulator::census`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The kinds of object found, commonest first.
    pub objects: Vec<Count>,
    /// The number of live cells that belong to no still life, oscillator or spaceship.
    pub unsettled_cells: usize,
}

/// One kind of object in a [`Census`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The object's Catagolue code. `None` if it repeats only because of the field's border.
    pub apgcode: Option<String>,
    /// Its common name, such as `block`.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}

impl Simulator {
    /// Runs a world until it is periodic. `None` if that is not seen within `most` generations.
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) if it has too many cells to list.
    pub fn settle(&mut self, world: &World, most: u64) -> Result<Option<Settled>, Error> {
        let most = most.min(crate::base::limits::SEARCH_GENERATIONS);
        match settle::settle_any(world, most, &mut self.engine, &self.control)
            .map_err(Error::new)?
        {
            Settling::Settled(found) => {
                let settle::Settled { world, period, spaceships, .. } = *found;
                Ok(Some(Settled { world, period, spaceships }))
            }
            Settling::NotYet => Ok(None),
            Settling::TooManyCells => Err(Error::new(Cause::TooManyCells)),
        }
    }

    /// Splits a world into objects, and counts them.
    ///
    /// # Errors
    ///
    /// As [`Self::settle`], and [`Unsupported`](crate::ErrorKind::Unsupported) unless the rule has
    /// two states and a range of 1.
    pub fn census(&self, world: &World) -> Result<Census, Error> {
        world.rule.two_state().ok_or(Error::new(Cause::NeedsTwoStates))?;
        let found = census::census(world, &self.control).map_err(Error::new)?;
        let found = found.ok_or(Error::new(Cause::TooManyCells))?;
        let count = |tally: census::Tally| Count {
            count: tally.count(),
            name: tally.name,
            apgcode: tally.apgcode,
        };
        let objects = found.objects.into_iter().map(count).collect();
        Ok(Census { objects, unsettled_cells: found.unsettled.cells })
    }

    /// Finds a parent: a world that becomes `world` in one generation. `None` proves that no parent
    /// exists in the field or, on the plane, within `margin` cells of the bounding box.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](crate::ErrorKind::Unsupported) for a world that is too large to search, or a
    /// rule with B0 or more than two states.
    #[cfg(feature = "search")]
    pub fn parent(&self, world: &World, margin: u16) -> Result<Option<World>, Error> {
        use crate::search::{ParentSearch, SearchError, Verdict};
        let rule = world.rule.two_state().ok_or(Error::new(Cause::NeedsTwoStates))?;
        let parent_search = ParentSearch { generations: 1, margin: margin.into() };
        match parent_search.search(world, rule, None, &self.control) {
            Ok(Verdict::Found(pattern)) => {
                Ok(Some(World { pattern, rule: world.rule.clone(), ..World::empty(world.space) }))
            }
            Ok(Verdict::None { .. }) => Ok(None),
            Err(SearchError::Halt(halt)) => Err(Error::new(halt)),
            Err(error) => Err(Error::new(Cause::Search(error))),
        }
    }
}
