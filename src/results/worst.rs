//! What `worst` found, as plain data.

use super::report::{Estimate, Heading, Report};
use super::{Subject, commands};
use crate::battleships::layout::spelled;
use crate::battleships::{Contender, Rules};
use crate::stats::Summary;

pub(crate) struct WorstLayouts<'a> {
    /// Of the rules without a hider.
    pub heading: Heading,
    pub subject: &'a Subject,
    pub seed: u64,
    /// The games of the search.
    pub searched: u64,
    /// The worst first.
    pub layouts: Vec<Found<'a>>,
    /// The strategy's shots on uniform fleets, if those can be drawn.
    pub uniform: Option<Summary>,
    pub stand_ins: &'a std::collections::BTreeSet<String>,
}

pub(crate) struct Found<'a> {
    /// Its hider is this layout alone.
    pub rules: &'a Rules,
    /// `a1-a5 c3-f3`.
    pub ships: String,
    /// Of its fresh games.
    pub estimate: &'a Estimate<'a>,
    /// That of a game of median length.
    pub replay_command: String,
}

impl<'a> WorstLayouts<'a> {
    /// `report` is on the fresh games, in which each hider is one layout.
    pub fn of(
        report: &'a Report,
        contender: &Contender,
        searched: u64,
        uniform: Option<Summary>,
    ) -> Self {
        let seed = report.scope.seeds[0];
        let found = |estimate: &'a Estimate| {
            let rules = estimate.rules().board()?;
            let game = estimate.histogram.example(crate::Outcome::Sunk, estimate.summary.p50)?;
            let (name, entered) = (Some(contender.name()), std::slice::from_ref(contender));
            let replay_command = commands::replay(estimate.rules(), name, entered, (seed, game));
            Some(Found {
                rules,
                ships: spelled(rules.grid(), rules.listed()?.layout(0)),
                estimate,
                replay_command,
            })
        };
        let mut layouts: Vec<_> = report.estimates.iter().filter_map(found).collect();
        layouts.sort_by(|a, b| b.estimate.summary.mean.total_cmp(&a.estimate.summary.mean));
        let mut heading = Heading::of(&[report.estimates[0].rules()]);
        heading.shared.retain(|setting| setting.0 != "placement");
        let (subject, stand_ins) = (report.estimates[0].subject(), &report.stand_ins);
        Self { heading, subject, seed, searched, layouts, uniform, stand_ins }
    }
}
