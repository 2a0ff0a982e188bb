//! Searching for costly layouts, and measuring them afresh.

use super::added_hiders::ONE_LAYOUT;
use super::plan::Plan;
use super::run::{Attempt, Run};
use super::yardstick::usual_games;
use crate::battleships::analysis::worst::{Findings, MOST_GAMES, Request};
use crate::battleships::layout::spelled;
use crate::battleships::{Contender, Rules};
use crate::error::{Error, Refusal, Result, within};
use crate::games::{AnyRules, Game};
use crate::results::{FEWEST_GAMES_FOR_INTERVALS, HistogramFile, Results, WorstLayouts};
use crate::text::counted;

impl Run<'_> {
    /// Spends the batch's games on a search for the layouts on which the best of its strategies does
    /// worst, as `rollcast worst` does. The worst `keep` of them, up to 1,000, are then measured on
    /// fresh games. If it is stopped or fails, it gives the layouts so far, unmeasured.
    pub fn worst(self, keep: u64) -> Result<Attempt<WorstLayouts>> {
        let rules =
            self.only_rules("worst")?.board().ok_or(Error::invalid("worst is for battleships"))?;
        if rules.past() > 0 {
            return Err(Refusal::new(
                "past",
                rules.past(),
                "worst rates single layouts, which have no past",
            )
            .into());
        } else if self.allows_forfeits {
            return Err(Error::invalid(
                "worst allows no forfeits: they would pass for bad layouts",
            ));
        }
        let contenders = self.entrants(false)?;
        let attempt = self.search_and_measure(rules, &contenders, within("keep", keep, 1..=1000)?);
        self.dismiss_bots(&contenders);
        attempt
    }

    fn search_and_measure(
        &self,
        rules: &Rules,
        contenders: &[Contender],
        keep: u64,
    ) -> Result<Attempt<WorstLayouts>> {
        let games = within(
            "games",
            self.batch.games.unwrap_or(usual_games(&self.rules, contenders)),
            1..=MOST_GAMES,
        )?;
        let (mut plan, seed) =
            (Plan::of(self, &self.rules, contenders, &[contenders])?, self.draw_seed()?);
        plan.identify(self, seed)?;
        let uniform = contenders
            .iter()
            .map(|one| self.on_uniform_fleets(rules, one, seed))
            .collect::<Result<Vec<_>>>()?;
        self.expect(games);
        let (contest, advance) =
            (plan.points[0].contest().expect("it is Battleships"), &|games| self.advance(games));
        let mut found = Request {
            contest,
            games,
            keep: keep as usize,
            seed,
            pool: self.workers()?,
            stop: &self.stop,
            advance,
        }
        .search();
        let measured = match found.failure.take() {
            Some((error, rules)) => Err(plan.with_replay(error, &rules.into())),
            None => self.measure(rules, &plan, &found, keep),
        };
        let (file, ended) = match measured {
            Ok(file) if !self.stop.is_requested() => (file, Ok(())),
            unfinished => (HistogramFile::new(Game::Battleships), unfinished.map(drop)),
        };
        let mut fresh = Results::new(file, contenders)?;
        for estimate in &mut fresh.estimates {
            let at = contenders.iter().position(|one| Some(one.name()) == estimate.strategy());
            estimate.uniform = at.and_then(|at| uniform[at]).map(Box::new);
        }
        let unmeasured = found.layouts.iter().map(|layout| spelled(rules.grid(), layout)).collect();
        let report =
            WorstLayouts::new(unmeasured, found.games, fresh.conclude(None), contenders, seed);
        if report.results.is_empty() && !report.layouts.is_empty() {
            let (games, layouts) = (counted(found.games, "game"), report.layouts.join("\n"));
            self.tell(format!("Stopped after {games}, so of the outputs only `save` is written. The worst layouts so far, unmeasured:\n{layouts}"));
        }
        let failure = Error::worst([ended, self.save(&report)]).err();
        Ok(Attempt { report, failure })
    }

    /// Plays fresh games on each layout: together a fifth as many as the search, within limits.
    fn measure(
        &self,
        rules: &Rules,
        search: &Plan,
        found: &Findings,
        keep: u64,
    ) -> Result<HistogramFile> {
        let most = if found.is_noisy { 1_000_000 } else { FEWEST_GAMES_FOR_INTERVALS };
        let each = (found.games / 5 / keep).clamp(FEWEST_GAMES_FOR_INTERVALS, most);
        let mut all: Vec<AnyRules> = found
            .layouts
            .iter()
            .map(|layout| rules.with_list(ONE_LAYOUT, layout.clone(), None).into())
            .collect();
        // Two of a thousand layouts can share a hash, and then count as one.
        all.sort();
        all.dedup();
        if all.is_empty() {
            return Ok(HistogramFile::new(Game::Battleships));
        }
        let mut plan = Plan::of(self, &all, &search.contenders, &[&search.contenders])?;
        plan.identify(self, search.seed)?;
        self.expect(each * all.len() as u64);
        let (files, ended) = self.play_aside(&plan, each, &|games| self.advance(games))?;
        let groups = files.into_iter().flat_map(HistogramFile::into_groups).collect();
        ended.map(|()| {
            HistogramFile::of(Game::Battleships, groups).expect("each layout has its own games")
        })
    }
}
