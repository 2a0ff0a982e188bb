//! What a review adds to the results: adjusted means, lost shots and the costliest mistakes.

use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::{Estimate, Results, SetupColumns};
use crate::battleships::analysis::review::{Appraisal, Appraiser, Assessment, Limit, Losses};
use crate::battleships::answer::Reply;
use crate::battleships::geometry::{Grid, Square};
use crate::battleships::{Cell, Contender, Rules};
use crate::stats::{Difference, Mean, Running, pairs};
use crate::value::as_text;

/// For each strategy, so many of the shots that seem costliest are priced afresh, and the worse half is kept.
const SUSPECTS: usize = 40;
/// A few games lose far more than all others, so a small run usually lacks them, and its standard error
/// is too low. That of n games is raised by a factor of 1 + c/sqrt(n). This c is from simulation.
const SKEW_CORRECTION: f64 = 1.25;

/// Where one strategy loses its shots, each as a mean over its games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scorecard {
    /// The mean shots with the luck taken out, where the rules allow that.
    #[serde(flatten, serialize_with = "adjusted_columns")]
    pub adjusted: Option<Mean>,
    /// The shots at cells where no ship afloat could lie.
    pub wasted: f64,
    /// What the other shots cost while no ship was wounded, where the rules allow pricing them.
    pub lost_searching: Option<f64>,
    /// What they cost while one was.
    pub lost_finishing: Option<f64>,
}

fn adjusted_columns<S: Serializer>(adjusted: &Option<Mean>, to: S) -> Result<S::Ok, S::Error> {
    let (mean, se) = (adjusted.map(|all| all.mean), adjusted.and_then(|all| all.se));
    to.collect_map([("adjusted", mean), ("adjusted_se", se)])
}

impl Scorecard {
    /// `losses` are those of all the `games` together.
    pub(super) fn new(
        adjusted: Option<Mean>,
        losses: Losses,
        games: u64,
        limit: Option<Limit>,
    ) -> Self {
        let priced = |lost: f64| limit.is_none().then_some(lost / games as f64);
        Self {
            adjusted: adjusted.filter(|_| Limit::allows_adjusting(limit)),
            wasted: losses.wasted / games as f64,
            lost_searching: priced(losses.searching),
            lost_finishing: priced(losses.finishing),
        }
    }

    /// Each kind of loss that is known, with the words for it.
    pub(crate) fn losses(&self) -> impl Iterator<Item = (f64, &'static str)> {
        let kinds = [
            (Some(self.wasted), "on cells already ruled out"),
            (self.lost_searching, "in searching"),
            (self.lost_finishing, "in finishing ships"),
        ];
        kinds.into_iter().filter_map(|(shots, kind)| Some((shots?, kind)))
    }

    /// The largest loss, unless that is too small to speak of.
    pub(super) fn largest_loss(&self) -> Option<(f64, &'static str)> {
        self.losses().max_by(|a, b| a.0.total_cmp(&b.0)).filter(|loss| loss.0 >= 0.1)
    }
}

/// A shot for which a better one is shown: a row of `--mistakes`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    #[serde(flatten)]
    pub(crate) setup: SetupColumns,
    /// The index of the game.
    pub index: u64,
    /// The number of the shot, from 1.
    pub shot: usize,
    /// The cell that was fired at.
    #[serde(serialize_with = "as_text")]
    pub cell: Cell,
    /// The cell that `lookahead` would have fired at.
    #[serde(serialize_with = "as_text")]
    pub better: Cell,
    /// How many more shots the game is expected to take for it.
    pub cost: f64,
    /// The command that replays the game.
    pub replay: Option<String>,
    /// The shots before this one.
    #[serde(skip)]
    pub(crate) before: Vec<(Square, Reply)>,
    #[serde(skip)]
    pub(crate) appraisal: Appraisal,
}

impl Mistake {
    /// The last of these shots as a mistake, if its appraisal shows a better one.
    pub(super) fn of(
        setup: &SetupColumns,
        grid: Grid,
        shots: &[(Square, Reply)],
        appraisal: Appraisal,
    ) -> Option<Self> {
        let ((fired, _), before) = shots.split_last()?;
        Some(Self {
            better: grid.cell(appraisal.better?),
            setup: setup.clone(),
            index: 0,
            shot: shots.len(),
            cell: grid.cell(*fired),
            cost: appraisal.losses.total(),
            replay: None,
            before: before.into(),
            appraisal,
        })
    }
}

/// The parts of a review that belong to no one estimate.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Review {
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
    /// Why some figures are missing, if any are.
    pub left_out: Option<String>,
}

impl Review {
    pub(super) fn new(mut mistakes: Vec<Mistake>, limit: Option<Limit>) -> Self {
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Self { mistakes, left_out: limit.map(|limit| limit.to_string()) }
    }
}

/// The running sums of a review, for its strategies in the order of their names.
pub(crate) struct Scores {
    limit: Option<Limit>,
    each: Vec<Score>,
    /// The differences of the adjusted shots, in the order of [`pairs`].
    differences: Vec<Running>,
}

#[derive(Clone, Default)]
struct Score {
    adjusted: Running,
    losses: Losses,
    /// The shots that seem costliest, the worst first, and no two of one game.
    suspects: Vec<Suspect>,
}

#[derive(Clone)]
struct Suspect {
    cost: f64,
    game: u64,
    /// The game up to the shot in question.
    shots: Vec<(Square, Reply)>,
}

fn corrected(adjusted: &Running) -> Mean {
    adjusted.estimate().widened(1.0 + SKEW_CORRECTION / (adjusted.count as f64).sqrt())
}

impl Scores {
    pub fn new(rules: &Rules, strategies: usize) -> Self {
        let differences = vec![Running::default(); pairs(strategies).count()];
        Self { limit: Limit::of(rules), each: vec![Score::default(); strategies], differences }
    }

    /// Adds one game: for each strategy, the shots that it counts as and their assessment.
    pub fn add(&mut self, game: u64, all: &[(i32, &Assessment)]) {
        let adjusted = |at: usize| f64::from(all[at].0) - all[at].1.luck;
        for ((a, b), difference) in pairs(all.len()).zip(&mut self.differences) {
            difference.add(adjusted(a) - adjusted(b));
        }
        for (at, (score, (_, assessment))) in self.each.iter_mut().zip(all).enumerate() {
            score.adjusted.add(adjusted(at));
            score.losses.add(assessment.losses);
            if let Some((cost, shot)) = assessment.costliest {
                let place = score.suspects.partition_point(|one| one.cost >= cost);
                score
                    .suspects
                    .insert(place, Suspect { cost, game, shots: assessment.shots[..=shot].into() });
                score.suspects.truncate(SUSPECTS);
            }
        }
    }

    /// Whether the rules allow taking the luck out.
    pub fn are_adjusted(&self) -> bool {
        Limit::allows_adjusting(self.limit)
    }

    pub fn adjusted(&self, strategy: usize) -> Mean {
        corrected(&self.each[strategy].adjusted)
    }

    /// The adjusted shots of a minus those of b, in the order of [`pairs`].
    pub fn differences(&self) -> impl Iterator<Item = Difference> {
        self.differences.iter().map(|all| Difference::new(corrected(all), all.signs))
    }
}

impl Results {
    /// Adds a review of these contenders, on the current rayon pool. The pairs must be untested yet.
    pub(crate) fn add_review(&mut self, scores: &Scores, contenders: &[Contender]) {
        let place = |one: &Estimate| {
            contenders.iter().position(|entered| one.id().is_some_and(|id| id.name == entered.name))
        };
        let review = |estimate: &mut Estimate| {
            let (at, rules) = (place(estimate)?, estimate.rules().board()?);
            let (score, setup, mut appraiser) =
                (&scores.each[at], estimate.setup_of(estimate.seeds[0]), Appraiser::new(rules));
            let mistakes = score.suspects.iter().filter_map(|Suspect { game, shots, .. }| {
                let mistake =
                    Mistake::of(&estimate.setup, rules.grid(), shots, appraiser.last_of(shots))?;
                Some(Mistake {
                    index: *game,
                    replay: setup.replay_command(*game, contenders),
                    ..mistake
                })
            });
            let mut mistakes = Review::new(mistakes.collect(), None).mistakes;
            mistakes.truncate(SUSPECTS / 2);
            let card = Scorecard::new(
                Some(scores.adjusted(at)),
                score.losses,
                score.adjusted.count,
                scores.limit,
            );
            estimate.review = Some(card.into());
            Some(mistakes)
        };
        let mistakes: Vec<_> = self.estimates.par_iter_mut().map(review).collect();
        self.review =
            Some(Review::new(mistakes.into_iter().flatten().flatten().collect(), scores.limit));
        if scores.are_adjusted() {
            self.pairs.sort_by(|a, b| a.key().cmp(&b.key()));
            self.pairs
                .iter_mut()
                .zip(scores.differences())
                .for_each(|(pair, adjusted)| pair.difference = adjusted);
        }
    }

    /// What the pairs and the ranking go by.
    pub(crate) fn measure(&self) -> &'static str {
        let card = self.estimates.first().and_then(|one| one.review.as_ref());
        if card.is_some_and(|card| card.adjusted.is_some()) { "adjusted shots" } else { "shots" }
    }

    /// In a review: why some figures are left out, if any are.
    pub fn left_out(&self) -> Option<&str> {
        self.review.as_ref()?.left_out.as_deref()
    }

    /// In a review: the costliest shots of all strategies, the worst first.
    pub fn mistakes(&self) -> &[Mistake] {
        self.review.as_ref().map_or(&[], |review| &review.mistakes)
    }
}

/// `density` has the most skewed adjusted shots of the built-in strategies.
#[test]
fn the_adjusted_interval_of_a_small_run_holds_95_times_in_100() {
    use crate::battleships::analysis::review::Judge;
    use crate::battleships::{Contest, Preset};
    use crate::rng::{Rng, Stream};
    use crate::simd::Backend;

    let (rules, density) = (Rules::preset(Preset::Classic), Contender::builtin("density").unwrap());
    let contest = Contest::new(&rules, Backend::best()).unwrap();
    let mut judge = Judge::new(&rules, Backend::best());
    let all = Vec::from_iter((0..2000).map(|game| {
        let shots = contest.hunt(&density, (9, game), &crate::Stop::default()).ok().unwrap().shots;
        judge.assess(&contest.fleet(9, game), shots, Rng::new(9, Stream::Review, game)).adjusted()
    }));
    let (truth, mut rng) = (all.iter().sum::<f64>() / 2000.0, Rng::new(1, Stream::Dice, 0));
    let holds = |_: &u32| {
        let mean = corrected(&Running::from_iter((0..40).map(|_| all[rng.below(all.len())])));
        (mean.mean - truth).abs() <= mean.margin()
    };
    let held = (0..5000).filter(holds).count();
    assert!((4700..4880).contains(&held), "{held}");
}
