//! The review of one game that was played elsewhere.

use serde::Serialize;

use super::review::Review;
use super::{Mistake, RuleColumns, Scorecard, SetupColumns, StrategyId, Subject};
use crate::battleships::analysis::review::{Appraisal, Appraiser, Limit};
use crate::battleships::answer::Reply;
use crate::battleships::geometry::Square;
use crate::battleships::record::GameRecord;
use crate::battleships::{Name, Rules};
use crate::error::{Error, Result};
use crate::stats::Running;
use crate::text::counted;

/// The price of each shot of one game, finished or not, as `rollcast review --shots` gives it.
///
/// ```
/// use rollcast::GameReview;
///
/// let review = GameReview::of_shots(&"classic".parse()?, "a2 miss, b1 miss, a1 miss")?;
/// assert_eq!(review.scorecard().wasted, 1.0);
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameReview {
    /// What the review shows, in a sentence or two.
    pub verdict: String,
    pub(crate) results: [Row; 1],
    pairs: [(); 0],
    #[serde(flatten)]
    pub(crate) review: Review,
    #[serde(skip)]
    pub(crate) rules: Rules,
    #[serde(skip)]
    pub(crate) shots: Vec<((Square, Reply), Appraisal)>,
    /// The shots that chance added to the game, where the rules allow telling.
    #[serde(skip)]
    pub(crate) luck: Option<f64>,
}

/// The game's row in `--summary`. An unfinished game has no means.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Row {
    #[serde(flatten)]
    pub setup: SetupColumns,
    games: u64,
    pub mean: Option<f64>,
    se: Option<f64>,
    #[serde(flatten)]
    card: Scorecard,
}

impl GameReview {
    /// Reviews shots such as `e5 miss, f6 hit, f7 sunk 2`.
    pub fn of_shots(rules: &Rules, shots: &str) -> Result<Self> {
        let record = GameRecord::of_shots(rules, shots)
            .map_err(|cause| Error::Invalid(format!("in `shots`, {cause}")))?;
        if record.shots.is_empty() {
            return Err(Error::invalid("`shots` has no shot to review"));
        }
        Ok(Self::of(rules, &record.shots))
    }

    pub(crate) fn of(rules: &Rules, shots: &[(Square, Reply)]) -> Self {
        let ((appraisals, sum), limit) = (Appraiser::new(rules).each_of(shots), Limit::of(rules));
        let given = StrategyId { name: Name::new("given").expect("it is plain"), revision: 1 };
        let setup = SetupColumns {
            rules: RuleColumns::of(&rules.clone().into()),
            subject: Subject::Strategy(given),
            seed: None,
        };
        let is_over = shots.iter().filter(|shot| shot.1.hit).count() == rules.ship_cells();
        let adjusted = is_over.then(|| Running::from_iter([sum.adjusted()]).estimate());
        let card = Scorecard::new(adjusted, sum.losses, 1, limit);
        let mistakes = (0..)
            .zip(&appraisals)
            .filter_map(|(at, &one)| Mistake::of(&setup, rules.grid(), &shots[..=at], one));
        let loss = card
            .largest_loss()
            .map(|(shots, kind)| format!(" The largest loss is {shots:.1} shots {kind}."));
        let ending = if is_over { "which sank the fleet" } else { "with ships still afloat" };
        Self {
            verdict: format!(
                "The game has {}, {ending}.{}",
                counted(shots.len() as u64, "shot"),
                loss.unwrap_or_default()
            ),
            review: Review::new(mistakes.collect(), limit),
            results: [Row {
                setup,
                games: 1,
                mean: is_over.then_some(shots.len() as f64),
                se: None,
                card,
            }],
            pairs: [],
            rules: rules.clone(),
            shots: shots.iter().copied().zip(appraisals).collect(),
            luck: Limit::allows_adjusting(limit).then_some(sum.luck),
        }
    }

    /// Where the game lost its shots.
    pub fn scorecard(&self) -> &Scorecard {
        &self.results[0].card
    }

    /// The shots for which a better one is shown, the costliest first.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.review.mistakes
    }
}
