//! Rules that share a critic, and the gradients that games under them give.

use rollcast::battleships::Rules;
use rollcast::internals::*;

use crate::episode::{ActorCritic, Episode, Exploration};
use crate::learner::{Batch, Learner};

/// λ of the critic's own TD(λ).
const CRITIC_LAMBDA: f32 = 0.6;

/// What changes as training goes on.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub exploration: Exploration,
    /// The learning rate.
    pub rate: f32,
    /// λ of generalised advantage estimation. Nearer 1 is noisier, but trusts the critic less.
    pub lambda: f32,
}

pub(super) struct TrainingSet {
    contests: Vec<Contest<'static>>,
    games_in_a_round: usize,
    critic: Learner<{ CRITIC_INPUTS + 1 }>,
    /// The mean square of the advantages. A noisier set teaches less.
    variance: f32,
    rng: Rng,
    /// The result of each game so far, with its luck taken out.
    pub adjusted_shots: Vec<f32>,
}

impl TrainingSet {
    pub fn new(rules: Vec<Rules>, games_in_a_round: usize, seed: u64) -> Self {
        let contest = |rules| Contest::new(rules, Backend::best()).ok();
        let mut rng = Rng::new(seed, Stream::Hunter, 0);
        Self {
            contests: rules.iter().filter_map(contest).collect(),
            games_in_a_round,
            critic: Learner::new(&mut rng),
            variance: 1.0,
            rng,
            adjusted_shots: Vec::new(),
        }
    }

    /// Plays a round, and teaches the critic. What the policy can learn goes into `lessons`.
    pub fn play(&mut self, policy: &Policy, schedule: Schedule, lessons: &mut Batch) {
        let Schedule { exploration, rate, lambda } = schedule;
        let (mut for_critic, mut squares, mut steps) = (Batch::default(), 0.0, 0);
        for _ in 0..self.games_in_a_round {
            let episode = self.episode(policy, exploration);
            let (mut advantage, mut critic_error) = (0.0, 0.0);
            for step in episode.steps.iter().rev() {
                advantage = step.td_error + lambda * advantage;
                critic_error = step.td_error + CRITIC_LAMBDA * critic_error;
                (squares, steps) = (squares + advantage * advantage, steps + 1);
                for_critic.add(&step.critic_inputs, -critic_error);
                for (features, score) in &step.choices {
                    lessons.add(features, -advantage * score / self.variance);
                }
            }
            self.adjusted_shots.push(episode.adjusted_shots);
        }
        self.critic.descend(&for_critic, rate);
        self.variance += 0.02 * (squares / steps as f32 - self.variance);
    }

    fn episode(&mut self, policy: &Policy, exploration: Exploration) -> Episode {
        let contest = &self.contests[self.rng.below(self.contests.len())];
        let (rules, fleet) = (&contest.rules, contest.fleet(self.rng.word(), 0));
        let networks = ActorCritic { policy, critic: &self.critic.network, exploration };
        networks.play(Backend::best(), rules, &fleet, &mut self.rng)
    }
}
