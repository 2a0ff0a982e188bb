//! Hunters against hiders: a table of the estimates whose rules differ in the hider alone.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::Serialize;

use super::duel::MOST_RIVALS;
use super::{Estimate, Rank, Results, StrategyId};
use crate::battleships::{Placement, Rules};
use crate::value::{Record, as_map, describe};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Matrix {
    /// The columns of the rules, without the hider.
    #[serde(flatten, serialize_with = "as_map")]
    rules: Record,
    /// Whether the tests show that no one strategy is the best against every hider.
    pub winner_changes: bool,
    /// The columns, with `uniform` first.
    #[serde(rename = "hiders")]
    pub columns: Vec<Column>,
    /// The rows, with the lowest worst case first.
    #[serde(rename = "worst")]
    pub rows: Vec<Row>,
}

/// One hider, and what the tests show against it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Column {
    #[serde(rename = "placement")]
    pub hider: String,
    /// The strategy with the lowest mean.
    pub leader: StrategyId,
    /// The strategies that no paired test shows it to beat.
    pub unbeaten: Vec<StrategyId>,
    /// Whether it has paired games with each of the others.
    pub is_tested: bool,
    #[serde(skip)]
    pub field: Vec<Rank>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Row {
    pub strategy: StrategyId,
    /// The hider that costs the strategy most, and its mean shots there.
    #[serde(rename = "placement")]
    pub worst_hider: String,
    #[serde(rename = "mean")]
    pub worst_mean: f64,
    /// For each column, the index of the strategy's estimate.
    #[serde(skip)]
    pub cells: Vec<Option<usize>>,
}

impl Results {
    /// One matrix for each set of the other rules, if each has several hunters and several hiders.
    pub(super) fn find_matrices(&self) -> Vec<Matrix> {
        if !self.heading.varying.contains(&"placement") {
            return Vec::new();
        }
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for field in self.fields() {
            let others =
                self.board_of(field).map(|rules| rules.clone().with_placement(Placement::Uniform));
            groups.entry(others).or_default().push(field);
        }
        groups
            .into_values()
            .map(|fields| self.matrix(fields))
            .collect::<Option<_>>()
            .unwrap_or_default()
    }

    /// The settings that tell a matrix from the others.
    pub(crate) fn settings_of(&self, matrix: &Matrix) -> String {
        let rules = self.estimates[matrix.columns[0].field[0].estimate].rules();
        describe(&self.heading.clone().without_hider().tell_apart(rules))
    }

    fn board_of(&self, field: &[Rank]) -> Option<&Rules> {
        self.estimates[field[0].estimate].rules().board()
    }

    fn matrix(&self, mut fields: Vec<&[Rank]>) -> Option<Matrix> {
        fields.sort_by_key(|field| {
            self.board_of(field).and_then(Rules::placement) != Some(&Placement::Uniform)
        });
        let id = |rank: &Rank| self.estimates[rank.estimate].id();
        let strategies = BTreeSet::from_iter(fields.iter().copied().flatten().filter_map(id));
        if [fields.len(), strategies.len()].iter().any(|count| !(2..=MOST_RIVALS).contains(count)) {
            return None;
        }
        let columns: Vec<_> =
            fields.iter().map(|field| self.column(field)).collect::<Option<_>>()?;
        let ranks_of = |strategy| {
            fields.iter().map(move |field| field.iter().find(|rank| id(rank) == Some(strategy)))
        };
        let row = |&strategy: &_| {
            let means = columns
                .iter()
                .zip(ranks_of(strategy))
                .filter_map(|(column, rank)| Some((column, rank?.mean.mean)));
            let (worst, worst_mean) = means.max_by(|a, b| a.1.total_cmp(&b.1))?;
            let cells = ranks_of(strategy).map(|rank| Some(rank?.estimate)).collect();
            Some(Row {
                strategy: StrategyId::clone(strategy),
                worst_hider: worst.hider.clone(),
                worst_mean,
                cells,
            })
        };
        let mut rows: Vec<_> = strategies.iter().filter_map(row).collect();
        // A strategy that has not met every hider may not have met its worst.
        let key = |row: &Row| (row.cells.contains(&None), row.worst_mean);
        rows.sort_by(|a, b| key(a).partial_cmp(&key(b)).expect("means are numbers"));
        let is_beaten = |&strategy: &_| ranks_of(strategy).flatten().any(|rank| rank.rank_low > 1);
        let mut rules = self.estimates[fields[0][0].estimate].setup.rules.record();
        rules.retain(|column| column.0 != "placement");
        Some(Matrix { rules, winner_changes: strategies.iter().all(is_beaten), columns, rows })
    }

    fn column(&self, field: &[Rank]) -> Option<Column> {
        let lead = self.lead(field);
        Some(Column {
            hider: self.board_of(field)?.hider().into(),
            leader: lead.leader.id()?.clone(),
            unbeaten: lead
                .rivals()
                .chain(lead.short.iter().copied())
                .filter_map(Estimate::id)
                .cloned()
                .collect(),
            is_tested: lead.untested.is_empty(),
            field: field.into(),
        })
    }
}
