//! Rules that share a critic, and the gradients that games under them give.

use super::super::critic::CRITIC_INPUTS;
use super::super::features::FEATURES;
use super::episode::{ActorCritic, Episode, Exploration};
use crate::battleships::Rules;
use crate::battleships::hiders::Hider;
use crate::network::Network;
use crate::network::learner::Learner;
use crate::rng::{Rng, Stream};
use crate::simd::{Backend, vectorized, with_isa};
use crate::stop::Stop;

/// λ of generalised advantage estimation. Nearer 1 trusts the critic less, and is noisier.
const POLICY_LAMBDA: f32 = 0.97;
/// λ of the critic's own TD(λ).
const CRITIC_LAMBDA: f32 = 0.6;

pub(super) struct TrainingSet {
    rules: Vec<(Rules, Hider)>,
    games_in_a_round: usize,
    critic: Learner,
    /// The mean square of the advantages. A noisier set teaches less.
    variance: f32,
    rng: Rng,
    /// Of all its games so far.
    pub adjusted_shots: Vec<f32>,
}

/// What a round's games have to teach.
struct Gradients {
    policy: Network,
    critic: Network,
    squared_advantages: f32,
    steps: usize,
}

impl TrainingSet {
    pub fn new(rules: Vec<Rules>, games_in_a_round: usize, seed: u64) -> Self {
        let with_hider = |rules: Rules| Some((rules.clone(), Hider::new(&rules, &|_| None).ok()?));
        let mut rng = Rng::new(seed, Stream::Hunter, 0);
        Self {
            rules: rules.into_iter().filter_map(with_hider).collect(),
            games_in_a_round,
            critic: Learner::new(CRITIC_INPUTS, &mut rng),
            variance: 1.0,
            rng,
            adjusted_shots: Vec::new(),
        }
    }

    /// Plays a round, and teaches the critic. Returns the policy gradient.
    pub fn play(&mut self, policy: &Learner, exploration: Exploration, rate: f32) -> Network {
        let sums = with_isa!(
            Backend::best(),
            Avx2,
            simd => self.gradients(simd, policy, exploration),
            else self.gradients(crate::simd::baseline(), policy, exploration)
        );
        self.critic.descend(sums.critic, rate);
        self.variance += 0.02 * (sums.squared_advantages / sums.steps as f32 - self.variance);
        sums.policy
    }

    fn gradients(
        &mut self,
        simd: impl fearless_simd::Simd,
        policy: &Learner,
        exploration: Exploration,
    ) -> Gradients {
        let (for_policy, critic) = (Network::new(FEATURES), Network::new(CRITIC_INPUTS));
        let mut sums = Gradients { policy: for_policy, critic, squared_advantages: 0.0, steps: 0 };
        for _ in 0..self.games_in_a_round {
            let (rules, hider) = &self.rules[self.rng.below(self.rules.len())];
            let fleet = hider.fleets(self.rng.word(), 0..1, &Stop::default());
            let critic = &self.critic.network;
            let networks = ActorCritic { policy: &policy.network, critic, exploration };
            let episode = networks.play(simd, rules, &fleet, &mut self.rng);
            vectorized!(simd, self.add_gradients(&episode, policy, &mut sums));
            self.adjusted_shots.push(episode.adjusted_shots);
        }
        sums
    }

    #[inline(always)]
    fn add_gradients(&self, episode: &Episode, policy: &Learner, sums: &mut Gradients) {
        let (mut advantage, mut critic_error) = (0.0, 0.0);
        for step in episode.steps.iter().rev() {
            advantage = step.td_error + POLICY_LAMBDA * advantage;
            critic_error = step.td_error + CRITIC_LAMBDA * critic_error;
            sums.squared_advantages += advantage * advantage;
            self.critic.add_gradient(&step.critic_inputs, -critic_error, &mut sums.critic);
            for (features, score) in &step.choices {
                policy.add_gradient(features, -advantage * score / self.variance, &mut sums.policy);
            }
        }
        sums.steps += episode.steps.len();
    }
}
