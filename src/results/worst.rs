//! What the search for the worst layouts found.

use serde::Serialize;

use super::{Coverage, Estimate, Results, SetupColumns};
use crate::battleships::Contender;
use crate::battleships::layout::spelled;
use crate::stats::{Mean, Outcome};
use crate::text::{counted, in_words};

/// The layouts that cost some strategies most. [`Run::worst`](crate::Run::worst) finds them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WorstLayouts {
    /// What was found, in a sentence.
    pub verdict: String,
    /// The number of games of the search.
    pub games_searched: u64,
    /// On uniform fleets, the mean shots of the strategy that does best there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uniform: Option<Mean>,
    /// Each layout with each strategy: the worst layout first, and for it the best strategy first.
    /// This is empty if the search was cut short.
    pub results: Vec<RatedLayout>,
    /// The layouts as `--layouts` reads them, the worst first.
    #[serde(skip)]
    pub layouts: Vec<String>,
    /// The results of the fresh games, in which each layout is a hider of its own.
    #[serde(skip)]
    pub(crate) fresh: Results,
    #[serde(skip)]
    pub(crate) seed: u64,
}

/// One strategy's shots on one layout: a row of `worst --summary`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RatedLayout {
    #[serde(flatten)]
    setup: SetupColumns,
    /// The ships, as in `a1-a5 c3-f3`.
    pub layout: String,
    /// The mean shots in fresh games.
    #[serde(flatten)]
    pub mean: Mean,
    /// The command that replays a game of median length.
    pub replay: Option<String>,
    /// The index of its estimate among those of the fresh games.
    #[serde(skip)]
    pub(crate) estimate: usize,
}

impl WorstLayouts {
    /// `unmeasured` are the layouts of the search, and `fresh` has games on each unless that was cut short.
    pub(crate) fn new(
        unmeasured: Vec<String>,
        games_searched: u64,
        fresh: Results,
        contenders: &[Contender],
        seed: u64,
    ) -> Self {
        let rate = |at: usize| {
            let estimate = &fresh.estimates[at];
            let (rules, median) = (
                estimate.rules().board()?,
                estimate.histogram.example(Outcome::Sunk, estimate.summary.p50)?,
            );
            Some(RatedLayout {
                setup: estimate.setup.clone(),
                layout: spelled(rules.grid(), rules.listed()?.layout(0)),
                mean: estimate.score(),
                replay: estimate.setup_of(seed).replay_command(median, contenders),
                estimate: at,
            })
        };
        let mut fields = Vec::from_iter(fresh.fields());
        fields.sort_by(|a, b| b[0].mean.mean.total_cmp(&a[0].mean.mean));
        let results =
            Vec::from_iter(fields.into_iter().flatten().filter_map(|rank| rate(rank.estimate)));
        let mut layouts = Vec::from_iter(results.iter().map(|one| one.layout.clone()));
        layouts.dedup();
        let uniform = fresh.estimates.iter().filter_map(|one| one.uniform.as_deref().copied());
        let uniform = uniform.min_by(|a, b| a.mean.total_cmp(&b.mean));
        let verdict = match results.first() {
            Some(worst) => verdict(&fresh, &fresh.estimates[worst.estimate], uniform),
            None => format!(
                "PARTIAL: the search stopped after {}, so its layouts are unmeasured.",
                counted(games_searched, "game")
            ),
        };
        let layouts = if results.is_empty() { unmeasured } else { layouts };
        Self { verdict, games_searched, uniform, results, layouts, fresh, seed }
    }

    pub(crate) fn covered_games(&self) -> Coverage<'_> {
        let coverage = Coverage::of(&self.fresh.file).ignoring_layouts();
        Coverage { kind: "worst", is_partial: self.results.is_empty(), ..coverage }
    }
}

fn verdict(fresh: &Results, worst: &Estimate, uniform: Option<Mean>) -> String {
    let (names, mean) = (Vec::from_iter(fresh.names()), worst.score());
    // A strategy without random choices needs the same shots in every game.
    let mean = if mean.se == Some(0.0) { mean.mean.to_string() } else { mean.to_string() };
    let (costs, them) = match names[..] {
        [only] => (format!("{only} {mean} shots"), "it"),
        _ => (
            format!("each of {} at least {mean} shots", in_words(&names, "and")),
            "the best of them",
        ),
    };
    let uniform = uniform.map(|uniform| format!(", where uniform fleets cost {them} {uniform}"));
    format!("The worst layout that was found costs {costs}{}.", uniform.unwrap_or_default())
}
