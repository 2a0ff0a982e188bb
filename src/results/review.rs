//! What a review found, as plain data.

use std::collections::BTreeSet;

use super::gate::Standing;
use super::report::{Heading, Pair, Played};
use super::{Setup, StrategyId, commands};
use crate::battleships::analysis::review::{Appraisal, Appraiser, Assessment, Limit, Losses};
use crate::battleships::answer::Reply;
use crate::battleships::geometry::Square;
use crate::battleships::{Contender, Name, Rules};
use crate::games::AnyRules;
use crate::stats::{Difference, Running, pairs};

/// For each strategy, so many of the shots that seem costliest are priced afresh, and the worse half is kept.
const SUSPECTS: usize = 40;

/// One strategy's games so far.
#[derive(Clone, Default)]
pub(crate) struct Scorecard {
    pub shots: Running,
    pub adjusted: Running,
    all_shots: u64,
    losses: Losses,
    /// The costliest first, and no two of one game.
    suspects: Vec<Suspect>,
}

#[derive(Clone)]
struct Suspect {
    cost: f64,
    game: u64,
    /// Up to the shot in question.
    shots: Vec<(Square, Reply)>,
}

impl Scorecard {
    pub fn add(&mut self, game: u64, mut assessment: Assessment) {
        self.shots.add(assessment.shots.len() as f64);
        self.all_shots += assessment.shots.len() as u64;
        self.adjusted.add(assessment.adjusted());
        self.losses.add(assessment.losses);
        if let Some((cost, at)) = assessment.costliest {
            assessment.shots.truncate(at + 1);
            let place = self.suspects.partition_point(|one| one.cost >= cost);
            self.suspects.insert(place, Suspect { cost, game, shots: assessment.shots });
            self.suspects.truncate(SUSPECTS);
        }
    }

    /// Without the rounding of a running mean, so that it is the very figure of `run`.
    pub fn mean_shots(&self) -> f64 {
        self.all_shots as f64 / self.shots.count as f64
    }

    /// Those of a mean game.
    pub fn losses(&self) -> Losses {
        let (Losses { wasted, searching, finishing }, games) =
            (self.losses, self.shots.count as f64);
        Losses {
            wasted: wasted / games,
            searching: searching / games,
            finishing: finishing / games,
        }
    }
}

/// Those of all the strategies, in the order of their names.
pub(crate) struct Scorecards {
    pub each: Vec<Scorecard>,
    /// Of the adjusted shots, in the order of [`pairs`].
    pub differences: Vec<Running>,
}

impl Scorecards {
    pub fn new(strategies: usize) -> Self {
        let differences = vec![Running::default(); pairs(strategies).count()];
        Self { each: vec![Scorecard::default(); strategies], differences }
    }

    pub fn games(&self) -> u64 {
        self.each[0].shots.count
    }

    pub fn add(&mut self, game: u64, all: Vec<Assessment>) {
        for ((a, b), difference) in pairs(all.len()).zip(&mut self.differences) {
            difference.add(all[a].adjusted() - all[b].adjusted());
        }
        self.each.iter_mut().zip(all).for_each(|(card, one)| card.add(game, one));
    }
}

pub(crate) struct Review<'a> {
    pub rules: &'a AnyRules,
    pub heading: Heading,
    /// A game that was given has none.
    pub seed: Option<u64>,
    /// It is a game that was given, with ships still afloat.
    pub is_unfinished: bool,
    pub limit: Option<Limit>,
    /// In the order of their names.
    pub strategies: Vec<Reviewed<'a>>,
    pub pairs: Vec<Pair<'a>>,
    pub baseline: Option<&'a Name>,
    pub standing: Option<Standing>,
    pub stand_ins: BTreeSet<String>,
    pub played: Option<Played>,
}

pub(crate) struct Reviewed<'a> {
    pub strategy: &'a StrategyId,
    pub card: &'a Scorecard,
    /// The worst first.
    pub mistakes: Vec<Mistake<'a>>,
}

pub(crate) struct Mistake<'a> {
    pub game: u64,
    /// It is the last of these.
    pub shots: &'a [(Square, Reply)],
    pub appraisal: Appraisal,
    pub replay_command: Option<String>,
}

/// Those that had a better shot, the worst first.
fn ranked<'a>(all: impl Iterator<Item = Mistake<'a>>) -> Vec<Mistake<'a>> {
    let mut all = Vec::from_iter(all.filter(|one| one.appraisal.better.is_some()));
    all.sort_by(|a, b| b.appraisal.losses.total().total_cmp(&a.appraisal.losses.total()));
    all
}

pub(crate) fn mistakes_of_game<'a>(
    shots: &'a [(Square, Reply)],
    appraisals: &[Appraisal],
) -> Vec<Mistake<'a>> {
    let mistake = |(at, &appraisal)| Mistake {
        game: 0,
        shots: &shots[..=at],
        appraisal,
        replay_command: None,
    };
    ranked(appraisals.iter().enumerate().map(mistake))
}

impl<'a> Review<'a> {
    /// `setups` and `contenders` are those of the scorecards.
    pub fn of_batch(
        cards: &'a Scorecards,
        (setups, contenders): (&'a [Setup], &[Contender]),
        baseline: Option<&'a Name>,
    ) -> Self {
        let (Setup { rules, seed, .. }, mut review) = (&setups[0], Self::empty(&setups[0].rules));
        let mut appraiser = Appraiser::new(review.board());
        for (setup, card) in setups.iter().zip(&cards.each) {
            let mut mistakes =
                ranked(card.suspects.iter().map(|Suspect { game, shots, .. }| {
                    let name = setup.subject.strategy();
                    let replay_command =
                        Some(commands::replay(rules, name.as_deref(), contenders, (*seed, *game)));
                    Mistake {
                        game: *game,
                        shots,
                        appraisal: appraiser.last_of(shots),
                        replay_command,
                    }
                }));
            mistakes.truncate(SUSPECTS / 2);
            review.strategies.extend(setup.subject.strategies().next().map(|strategy| Reviewed {
                strategy,
                card,
                mistakes,
            }));
        }
        for ((a, b), difference) in pairs(setups.len()).zip(&cards.differences) {
            let both = [a, b].map(|at| review.strategies[at].strategy);
            review.pairs.push(Pair::new(
                rules,
                both,
                vec![*seed],
                Difference::of_running(difference),
            ));
        }
        Pair::judge(&mut review.pairs, baseline);
        let stand_ins =
            contenders.iter().filter_map(|one| one.stand_in_notice(review.board())).collect();
        Self { seed: Some(*seed), baseline, stand_ins, ..review }
    }

    /// `card` has the one game, of whose shots these are the appraisals.
    pub fn of_game(
        (rules, strategy): (&'a AnyRules, &'a StrategyId),
        card: &'a Scorecard,
        shots: &'a [(Square, Reply)],
        appraisals: &[Appraisal],
    ) -> Self {
        let mistakes = mistakes_of_game(shots, appraisals);
        let (review, hits) = (Self::empty(rules), shots.iter().filter(|shot| shot.1.hit).count());
        let is_unfinished = hits < review.board().ship_cells();
        Self { strategies: vec![Reviewed { strategy, card, mistakes }], is_unfinished, ..review }
    }

    fn empty(rules: &'a AnyRules) -> Self {
        Self {
            rules,
            heading: Heading::of(&[rules]),
            seed: None,
            is_unfinished: false,
            limit: rules.board().and_then(Limit::of),
            strategies: Vec::new(),
            pairs: Vec::new(),
            baseline: None,
            standing: None,
            stand_ins: BTreeSet::new(),
            played: None,
        }
    }

    pub fn board(&self) -> &'a Rules {
        self.rules.board().expect("it is Battleships")
    }

    pub fn is_adjusted(&self) -> bool {
        Limit::allows_adjusting(self.limit)
    }

    pub fn has_costs(&self) -> bool {
        self.limit.is_none()
    }

    /// Those of all strategies, the worst first.
    pub fn mistakes(&self) -> Vec<(&Reviewed<'a>, &Mistake<'a>)> {
        let each = self
            .strategies
            .iter()
            .flat_map(|one| one.mistakes.iter().map(move |mistake| (one, mistake)));
        let mut all = Vec::from_iter(each);
        all.sort_by(|a, b| b.1.appraisal.losses.total().total_cmp(&a.1.appraisal.losses.total()));
        all
    }

    /// The strategy with the fewest shots first.
    pub fn ranking(&self) -> Vec<&Reviewed<'a>> {
        let mut all = Vec::from_iter(&self.strategies);
        all.sort_by(|a, b| a.card.adjusted.mean.total_cmp(&b.card.adjusted.mean));
        all
    }
}
