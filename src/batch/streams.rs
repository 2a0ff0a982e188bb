//! The tables that are written while the games are played: single games, moves and failures.

use std::io::{self, ErrorKind, Write};

use super::plan::Plan;
use super::point::PointTally;
use super::run::Run;
use super::stopping::Rule;
use crate::error::{Error, Result};
use crate::games::AnyRules;
use crate::render::{Table, streamed};
use crate::settings::Format;
use crate::stats::Bin;
use crate::sys::Draft;

pub(super) struct Streams<'a> {
    run: &'a Run<'a>,
    plan: &'a Plan<'a>,
    /// The tables that are wanted, until one is given up.
    drafts: Vec<(Table, Draft<'a>)>,
    /// Why any were given up while the batch went on.
    failures: Vec<Error>,
    /// The format that the rules need.
    format: Format,
    /// The format of the table of single games, once its header is written.
    per_game_format: Option<Format>,
    /// A forfeit needs format 3. So where there may be one, single games wait here until the first
    /// forfeit or the end: each entry has a point, a first game, and each contender's results.
    held: Vec<(usize, u64, Vec<Vec<Bin>>)>,
    may_forfeit: bool,
}

impl<'a> Streams<'a> {
    pub fn open(run: &'a Run<'a>, plan: &'a Plan<'a>) -> Result<Self> {
        let mut streams = Self {
            run,
            plan,
            drafts: Vec::new(),
            failures: Vec::new(),
            format: AnyRules::format_for(plan.points.iter().map(|point| &point.rules)),
            per_game_format: None,
            held: Vec::new(),
            may_forfeit: run.allows_forfeits
                && plan.contenders.iter().any(|one| one.as_builtin().is_none()),
        };
        for table in [Table::PerGame, Table::Moves, Table::Failures] {
            let draft = run.outputs.map(|outputs| outputs.begin(table)).transpose()?;
            streams.drafts.extend(draft.flatten().map(|draft| (table, draft)));
        }
        let (format, has_costs) = (streams.format, plan.points[0].is_reviewed);
        streams.append(Table::Moves, &mut |out| {
            streamed::write_moves_header(format, has_costs, out)
        })?;
        streams.append(Table::Failures, &mut streamed::write_failures_header)?;
        Ok(streams)
    }

    /// Writes the rows of some games of the point at `place`.
    pub fn write(&mut self, place: usize, first: u64, counted: &PointTally) -> Result<()> {
        let (point, format) = (&self.plan.points[place], self.format);
        let PointTally { tally, hunts, assessments } = counted;
        self.append(Table::Failures, &mut |out| {
            streamed::write_failures(&point.setups, hunts, out)
        })?;
        self.append(Table::Moves, &mut |out| {
            streamed::write_moves(format, &point.setups, hunts, assessments, out)
        })?;
        if !self.drafts.iter().any(|(table, _)| *table == Table::PerGame) {
            return Ok(());
        }
        let results = Vec::from_iter(tally.series.iter().map(|series| &series.results[..]));
        if hunts.iter().any(|one| one.hunt.failure.is_some()) {
            self.begin_single_games(Format::Three)?;
        } else if !self.may_forfeit || format == Format::Three {
            self.begin_single_games(format)?;
        }
        match self.per_game_format {
            Some(format) => self.append(Table::PerGame, &mut |out| {
                streamed::write_games(format, &point.setups, first, &results, out)
            }),
            None => {
                self.held.push((place, first, results.into_iter().map(Vec::from).collect()));
                Ok(())
            }
        }
    }

    /// Writes the header of the single games and those that were held, unless that is done.
    fn begin_single_games(&mut self, format: Format) -> Result<()> {
        if self.per_game_format.is_some() {
            return Ok(());
        }
        let (plan, held) = (self.plan, std::mem::take(&mut self.held));
        self.per_game_format = Some(format);
        self.append(Table::PerGame, &mut |out| {
            streamed::write_games_header(format, plan.game, out)?;
            held.iter().try_for_each(|(place, first, results)| {
                let results = Vec::from_iter(results.iter().map(Vec::as_slice));
                streamed::write_games(format, &plan.points[*place].setups, *first, &results, out)
            })
        })
    }

    /// If a table's reader has gone, the batch still goes on for the other outputs, or for a gate.
    fn append(
        &mut self,
        table: Table,
        rows: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let Some(at) = self.drafts.iter().position(|draft| draft.0 == table) else { return Ok(()) };
        let Err(error) = self.drafts[at].1.append(rows) else { return Ok(()) };
        self.drafts.remove(at);
        let has_gone =
            error.is_io(ErrorKind::BrokenPipe) || error.is_io(ErrorKind::ConnectionAborted);
        let is_still_wanted = self.run.outputs.is_some_and(|outputs| outputs.has_more_than(table))
            || matches!(self.plan.stopping.rule, Rule::Gate(_));
        if error.is_io(ErrorKind::TimedOut) || has_gone && is_still_wanted {
            self.failures.push(error);
            return Ok(());
        }
        Err(error)
    }

    /// Puts the tables in their places.
    pub fn finish(mut self) -> Result<()> {
        let begun = self.begin_single_games(self.format);
        let commit = |(table, draft)| {
            self.run.outputs.map_or(Ok(()), |outputs| outputs.finish(table, draft))
        };
        let committed: Vec<_> = self.drafts.into_iter().map(commit).collect();
        Error::worst(committed.into_iter().chain([begun]).chain(self.failures.into_iter().map(Err)))
    }
}
