//! `soups`, and the files in which it keeps the rare finds.

use std::sync::Arc;

use md5::{Digest, Md5};

use super::error::Error;
use super::files::Contents;
use super::outcome::{KeptFind, Outcome};
use super::{Handled, Session};
use crate::analysis::soups::{self, ObjectCount, Recipe, SoupCensus, SoupRequest, Source};
use crate::base::control::Control;
use crate::base::limits;
use crate::format::{Format, Writer, apgcode};
use crate::language::{Destination, Soups};
use crate::model::topology::Space;
use crate::model::world::{About, UnplayableError, World};

/// An object is rare if it turns up once, or no more than once in this many objects.
const RARITY: u64 = 1000;
/// A longer code is cut short in a file's name.
const LONGEST_STEM: usize = 100;

impl Session {
    pub(super) fn soups(&mut self, soups: &Soups) -> Handled {
        let Soups { count, first, layout, has_both_colours, .. } = *soups;
        let rule = soups.rule.clone().unwrap_or_else(|| self.world().rule.clone());
        let rule = rule.base().ok_or(Error::NeedsTwoStates { command: "soups", rule })?;
        if has_both_colours {
            UnplayableError::check_colours(rule)?;
        }
        // A folder that cannot be made should be found out before a long search, and not after it.
        if let Some(folder) = &soups.keep {
            self.files.make_folder(folder).map_err(|error| Error::unwritable(folder, error))?;
        }
        let source = soups.source.clone().unwrap_or(Source::Seed(0));
        let recipe = Recipe { source, layout, has_both_colours };
        let request = SoupRequest { recipe, rule, numbers: first..first + count };
        let census = soups::search(&request, &self.control)?.ok_or(Error::Explosive(rule))?;

        // What was found before a Ctrl-C is kept too.
        let uninterruptible = self.control.uninterruptible(usize::MAX);
        let control =
            census.is_cut_short.then(|| std::mem::replace(&mut self.control, uninterruptible));
        let kept = soups.keep.as_ref().map(|folder| self.keep_rare(&census, folder)).transpose();
        self.control = control.unwrap_or_else(|| self.control.clone());
        Ok(Outcome::SoupCensus(Box::new(census), kept?).into())
    }

    /// Saves the rare objects, rarest first.
    fn keep_rare(&mut self, census: &SoupCensus, folder: &str) -> Result<Vec<KeptFind>, Error> {
        let all: u64 = census.finds.iter().map(|find| find.tally.count()).sum();
        let rare = census
            .finds
            .iter()
            .rev()
            .take_while(|find| find.tally.count() <= (all / RARITY).max(1));
        rare.take(limits::KEPT_FINDS)
            .map(|find| self.keep_find(find, &census.request, folder))
            .collect()
    }

    fn keep_find(
        &mut self,
        find: &ObjectCount,
        request: &SoupRequest,
        folder: &str,
    ) -> Result<KeptFind, Error> {
        let code = find.tally.apgcode.clone().unwrap_or_default();
        let stem = match code.get(..LONGEST_STEM) {
            Some(start) => format!(
                "{start}-{:x}",
                Md5::digest(&code).iter().fold(0u64, |all, &byte| all << 8 | u64::from(byte))
            ),
            None => code.clone(),
        };
        let mut save = |ending: &str, world: World, name: String| {
            let path = format!("{}/{stem}{ending}.rle", folder.trim_end_matches('/'));
            let comments = vec![format!("{code} comes from {}", request.recipe.name(find.soup))];
            let about = Arc::new(About { name: Some(name), comments, ..About::default() });
            let world = World { rule: request.rule.into(), about, ..world };
            let writer = Writer::new(&world, Format::Rle, false).map_err(Error::Unsavable)?;
            let to = Destination { path, replaces: false };
            self.write_file(&to, Contents::World, |file, control| writer.write(file, control))
                .map(|()| to.path)
        };
        let control = Control::unwatched(limits::DEFAULT_MEMORY, 1);
        let soup = save(
            "-soup",
            request.recipe.world(find.soup, &control)?,
            request.recipe.name(find.soup).to_string(),
        )?;
        let cells =
            apgcode::is_apgcode(&code).then(|| apgcode::decode(&code, &control).ok()).flatten();
        let name = find.tally.name.unwrap_or(&code).to_owned();
        let object = cells
            .map(|cells| save("", World::empty(Space::Open).with_pattern(cells), name))
            .transpose()?;
        Ok(KeptFind { apgcode: code, object, soup })
    }
}
