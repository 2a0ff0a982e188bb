//! Hunters against hiders: a table of the estimates whose rules differ in the hider alone.

use std::collections::BTreeSet;

use super::duel::MOST_RIVALS;
use super::{Estimate, Report, Winner};
use crate::battleships::{Placement, Rules};
use crate::results::StrategyId;

pub(crate) struct Matrix<'a> {
    /// `uniform` first.
    pub columns: Vec<Column<'a>>,
    /// The one with the best worst case first.
    pub rows: Vec<Row<'a>>,
}

/// One hider, and the verdict under it.
pub(crate) struct Column<'a> {
    pub hider: &'a str,
    /// That of the strategy with the fewest shots.
    pub best: &'a Estimate<'a>,
    pub leader: &'a StrategyId,
    /// Those that no paired test shows it to beat.
    pub unbeaten: Vec<&'a StrategyId>,
}

pub(crate) struct Row<'a> {
    pub strategy: &'a StrategyId,
    /// By column.
    pub cells: Vec<Option<&'a Estimate<'a>>>,
    /// The hider that costs it most, and its mean shots there.
    pub worst: (&'a str, f64),
}

impl Report<'_> {
    /// One for each set of the other rules, if each has several hunters and several hiders.
    pub fn matrices(&self) -> Vec<Matrix<'_>> {
        let others = |one: &Estimate| {
            one.rules().board().map(|rules| rules.clone().with_placement(Placement::Uniform))
        };
        if !self.heading.varying.contains(&"placement") {
            return Vec::new();
        }
        let groups = self.estimates.chunk_by(|a, b| others(a) == others(b));
        groups.map(|group| Matrix::of(self, group)).collect::<Option<_>>().unwrap_or_default()
    }
}

impl<'a> Matrix<'a> {
    fn of(report: &'a Report, estimates: &'a [Estimate]) -> Option<Self> {
        let mut by_hider: Vec<_> = estimates.chunk_by(|a, b| a.rules() == b.rules()).collect();
        by_hider.sort_by_key(|all| {
            all[0].rules().board().and_then(Rules::placement) != Some(&Placement::Uniform)
        });
        let strategies: BTreeSet<_> = estimates.iter().filter_map(Estimate::strategy).collect();
        if [by_hider.len(), strategies.len()].iter().any(|count| !(2..=MOST_RIVALS).contains(count))
        {
            return None;
        }
        let columns: Vec<_> =
            by_hider.iter().map(|all| Column::of(report, all)).collect::<Option<_>>()?;
        let row = |strategy| {
            let cell =
                |all: &&'a [Estimate]| all.iter().find(|one| one.strategy() == Some(strategy));
            let cells: Vec<_> = by_hider.iter().map(cell).collect();
            let means = columns
                .iter()
                .zip(&cells)
                .filter_map(|(column, cell)| Some((column.hider, (*cell)?.summary.mean)));
            Some(Row { strategy, worst: means.max_by(|a, b| a.1.total_cmp(&b.1))?, cells })
        };
        let mut rows: Vec<_> = strategies.into_iter().filter_map(row).collect();
        rows.sort_by(|a, b| a.worst.1.total_cmp(&b.worst.1));
        Some(Self { columns, rows })
    }

    /// Whether the tests show that no one strategy is the best against every hider.
    pub fn winner_changes(&self) -> bool {
        let is_beaten = |row: &Row| {
            let beats_it = |(column, cell): (&Column, &Option<_>)| {
                cell.is_some()
                    && column.leader != row.strategy
                    && !column.unbeaten.contains(&row.strategy)
            };
            self.columns.iter().zip(&row.cells).any(beats_it)
        };
        self.rows.iter().all(is_beaten)
    }
}

impl<'a> Column<'a> {
    fn of(report: &'a Report, all: &'a [Estimate]) -> Option<Self> {
        let best = all.iter().min_by(|a, b| a.summary.mean.total_cmp(&b.summary.mean))?;
        let (rules, leader) = (best.rules(), best.strategy()?);
        let pairs = &report.pairs[report.pairs.partition_point(|pair| pair.rules < rules)..];
        let is_beaten = |other: &StrategyId| {
            let mut pairs = pairs.iter().take_while(|pair| pair.rules == rules);
            pairs.any(|pair| {
                [pair.a, pair.b].contains(&other)
                    && matches!(pair.winner, Winner::Is(one) if one == leader)
            })
        };
        let others = all.iter().filter_map(Estimate::strategy).filter(|&other| other != leader);
        let unbeaten = others.filter(|other| !is_beaten(other)).collect();
        Some(Self { hider: rules.board()?.hider(), best, leader, unbeaten })
    }
}
