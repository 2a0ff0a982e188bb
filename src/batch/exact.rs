//! Answers without sampling.

use std::time::Instant;

use rayon::prelude::*;

use super::run::Run;
use crate::error::{Error, Refusal, Result, within};
use crate::games::{AnyRules, Game};
use crate::render::Table;
use crate::results::commands::{pasteable, with_rules};
use crate::results::{Question, Solution, Solutions};
use crate::value::describe;

impl Run<'_> {
    /// Works out the answers under each of its rules without playing, as `rollcast exact` does.
    pub fn exact(self, question: Question) -> Result<Solutions> {
        let game = self.first_rules()?.game();
        if question.heat_map && game != Game::Battleships {
            return Err(Error::invalid("`heatmap` is for battleships"));
        } else if let Some(players) = question.players {
            within("players", players, 2..=16)?;
            if game != Game::Ludo {
                return Err(Error::invalid("`players` is for ludo"));
            }
        }
        let steps = |rules| question.steps(rules).map_err(|limit| suggest_run(&limit, rules));
        self.expect(self.rules.iter().map(steps).sum::<Result<u64>>()?);
        let started = Instant::now();
        let solutions =
            Solutions::new(self.solve(question, game)?, started.elapsed().as_secs_f64());
        if let Some(empty) =
            solutions.results.iter().find(|one| one.layouts == Some(0) && self.wants(Table::Csv))
        {
            let rules = describe(&empty.rules().notable());
            return Err(Error::Invalid(format!(
                "{rules} has no layout, so there is no distribution for `csv`"
            )));
        }
        self.save(&solutions).map(|()| solutions)
    }

    fn solve(&self, question: Question, game: Game) -> Result<Vec<Solution>> {
        let (format, pool, mut all) =
            (AnyRules::format_for(&self.rules), self.workers()?, Vec::new());
        let solve = |rules, advance: &dyn Fn()| {
            question.solve(rules, format, advance).map_err(|limit| suggest_run(&limit, rules))
        };
        // Boards are solved one at a time, to bound the memory. The largest go first, to be refused soonest.
        let at_once = if game == Game::Battleships { 1 } else { 16 * pool.current_num_threads() };
        for some in self.rules.rchunks(at_once) {
            if self.stop.is_requested() {
                return Err(Error::Stopped);
            }
            all.extend(match some {
                [rules] => vec![solve(rules, &|| self.advance(1))?],
                _ => pool.install(|| {
                    some.par_iter().rev().map(|rules| solve(rules, &|| ())).collect::<Result<_>>()
                })?,
            });
            self.advance(some.len() as u64);
        }
        all.reverse();
        if self.stop.is_requested() { Err(Error::Stopped) } else { Ok(all) }
    }
}

fn suggest_run(limit: &Refusal, rules: &AnyRules) -> Error {
    let mut words = with_rules("run", rules, (0, 0));
    if rules.board().is_some() {
        words.extend(["--strategy", "random", "--heatmap", "cells.csv"].map(String::from));
    }
    Error::Invalid(format!("invalid {limit}\n  To estimate it: {}", pasteable(words)))
}
