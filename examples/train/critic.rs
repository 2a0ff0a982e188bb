//! Where the critics come from: temporal-difference learning, TD(λ) with experience replay.
//!
//! The critic must know what `lookahead` would make of the positions that other hunters reach. So in
//! most games another hunter fires some of the shots. Each position is still scored by the shot that
//! `lookahead` would fire, over all its replies, and the trace is cut where another was fired.

use std::collections::VecDeque;
use std::iter::repeat_with;

use rollcast::Stop;
use rollcast::battleships::{Preset, Rules};
use rollcast::internals::{self, *};

use crate::learner::{Batch, Learner, into_bytes};
use crate::lookahead::random_rules;

const LAMBDA: f32 = 0.7;
/// A round plays one game, and learns from so many of the latest.
const GAMES_IN_A_BATCH: usize = 8;
const GAMES_REMEMBERED: usize = 4000;
const OTHER_HUNTERS: [Builtin; 8] = {
    use Builtin::{Density, Hunt, Parity, Posterior, Random, Robust};
    [Density, Density, Parity, Parity, Hunt, Posterior, Robust, Random]
};

type Inputs = [f32; CRITIC_INPUTS];

struct Step {
    inputs: Inputs,
    /// The replies to the shot of `lookahead`, each with its chance and the position after it.
    outcomes: Vec<(Reply, f32, Option<Inputs>)>,
    /// Whether that shot was the one that was fired.
    was_followed: bool,
}

/// Trains the critic of `review` for a preset, or for all other rules, and returns its weights as
/// they are shipped. Ten times, it tells `report` the round and the root mean square of the errors.
pub fn train_critic(
    preset: Option<Preset>,
    rounds: usize,
    mut report: impl FnMut(usize, f64),
) -> Vec<u8> {
    let (backend, mut rng) = (Backend::best(), Rng::new(1, Stream::Review, 0));
    let contest = |rules: Rules| Contest::new(&rules, backend).ok();
    let contests: Vec<_> = match preset {
        Some(preset) => Vec::from_iter(contest(Rules::preset(preset))),
        None => repeat_with(|| random_rules(&mut rng))
            .flatten()
            .filter_map(contest)
            .take(rounds.min(2000))
            .collect(),
    };
    let (mut learner, mut games) = (Learner::new(&mut rng), VecDeque::new());
    let (cache, mut squares, mut steps) = (Cache::default(), 0.0, 0);
    for round in 1..=rounds {
        let critic = Critic { network: &learner.network, backend };
        // A cache serves one set of rules.
        let cache = if preset.is_some() { cache.clone() } else { Cache::with_capacity(0) };
        games.push_front(play(&contests[round % contests.len()], critic, &cache, &mut rng));
        games.truncate(GAMES_REMEMBERED);
        let mut batch = Batch::default();
        for _ in 0..GAMES_IN_A_BATCH {
            let game = &games[rng.below(games.len())];
            for (step, error) in game.iter().rev().zip(errors(game, critic)) {
                batch.add(&step.inputs, -error);
                (squares, steps) = (squares + f64::from(error * error), steps + 1);
            }
        }
        learner.descend(&batch, 0.001 * (1.0 - 0.97 * round as f32 / rounds as f32));
        if round % rounds.div_ceil(10) == 0 {
            report(
                round,
                (std::mem::take(&mut squares) / f64::from(std::mem::take(&mut steps))).sqrt(),
            );
        }
    }
    into_bytes(learner.average)
}

/// By how much each forecast falls short of its λ-return, the last first.
fn errors(game: &[Step], critic: Critic) -> impl Iterator<Item = f32> {
    game.iter().rev().scan(0.0, move |error, step| {
        let outlook = |(reply, chance, inputs): &(Reply, f32, Option<Inputs>)| {
            chance * (f32::from(!reply.hit) + critic.forecast_from(inputs.as_ref()))
        };
        let own = step.outcomes.iter().map(outlook).sum::<f32>()
            - critic.forecast_from(Some(&step.inputs));
        *error = own + if step.was_followed { LAMBDA * *error } else { 0.0 };
        Some(*error)
    })
}

fn play(contest: &Contest, critic: Critic, cache: &Cache, rng: &mut Rng) -> Vec<Step> {
    let (rules, fleet) = (&contest.rules, &contest.fleet(rng.word(), 0));
    let hunter = |builtin| builtin_hunter(builtin, rules, critic.backend, cache, &Stop::default());
    let mut pair = Pair {
        hunters: [Builtin::Lookahead, OTHER_HUNTERS[rng.below(OTHER_HUNTERS.len())]].map(hunter),
        share_of_other: [0.0, 0.2, 0.6, 1.0, 1.0][rng.below(5)],
        shots_of_other: rng.below(rules.size() * rules.width()),
        best: Square::default(),
        tried: Vec::new(),
        rng: Rng::new(rng.word(), Stream::Hunter, 0),
    };
    let (mut known, mut steps, mut next) = (Knowledge::new(rules), Vec::new(), None);
    let played = internals::play(
        &mut Referee::new(rules),
        fleet,
        &mut pair,
        rng.word() as u32,
        |pair, square, heard| {
            let inputs = next
                .take()
                .or_else(|| critic.describe(&known, rng.word()))
                .expect("it is not over");
            let replies = critic.replies(&known, pair.best, Some(fleet), (64, rng));
            let outcome = |(reply, chance)| {
                (reply, chance, critic.describe(&after(&known, pair.best, reply), rng.word()))
            };
            let (outcomes, was_followed) =
                (Vec::from_iter(replies.into_iter().map(outcome)), square == pair.best);
            next = outcomes.iter().find(|one| was_followed && one.0 == heard).and_then(|one| one.2);
            steps.push(Step { inputs, outcomes, was_followed });
            known.hear(square, heard);
            Ok(())
        },
    );
    played.expect("nothing stops it");
    steps
}

/// `lookahead`, and another hunter that takes a share of the first so many shots.
struct Pair {
    hunters: [Box<dyn AnyHunter>; 2],
    share_of_other: f64,
    shots_of_other: usize,
    /// The last choice of `lookahead`.
    best: Square,
    tried: Vec<Square>,
    rng: Rng,
}

impl Hunter for Pair {
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.hunters.iter_mut().try_for_each(|hunter| hunter.begin(seed))
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        self.best = self.hunters[0].aim()?;
        self.shots_of_other = self.shots_of_other.saturating_sub(1);
        let is_others = self.shots_of_other > 0 && self.rng.fraction() < self.share_of_other;
        // `random` does not mind the shots of others.
        let others = is_others.then(|| self.hunters[1].aim()).transpose()?;
        Ok(others.filter(|square| !self.tried.contains(square)).unwrap_or(self.best))
    }

    fn hear(&mut self, square: Square, reply: Reply) {
        self.tried.push(square);
        self.hunters.iter_mut().for_each(|hunter| hunter.hear(square, reply));
    }
}

#[test]
fn a_short_training_learns_and_fills_a_network() {
    let weights = train_critic(Some(Preset::Classic), 1000, |_, _| ());
    let network = &ValueNetwork::from_bytes(&weights);
    let start = Knowledge::new(&Rules::preset(Preset::Classic));
    // An untrained one says 0, and the truth is about 27.
    let misses = Critic { network, backend: Backend::best() }.forecast(&start, 0);
    assert!((20.0..34.0).contains(&misses), "{misses}");
    assert_eq!(
        weights.len(),
        include_bytes!("../../src/battleships/analysis/review/weights/classic.bin").len()
    );
    assert_eq!(train_critic(None, 10, |_, _| ()).len(), weights.len());
}
