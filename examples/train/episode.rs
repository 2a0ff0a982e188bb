//! One game of self-play. Each shot is scored by the critic's forecast over all the replies that it
//! might have got, which is a control variate: what was really heard adds next to no noise.

use rollcast::battleships::Rules;
use rollcast::internals::{self, *};

/// This is less than in play, because more games teach more than better marginals do.
const EFFORT: Effort = Effort { samples: 48, steps: 192 };
/// The effort for the chances of a shot's replies.
const REPLY_EFFORT: Effort = Effort { samples: 80, steps: 320 };

struct Forecast {
    evidence: Evidence,
    survey: Survey,
    inputs: [f32; CRITIC_INPUTS],
    misses: f32,
}

impl Forecast {
    fn of(backend: Backend, evidence: Evidence, critic: &ValueNetwork, salt: u64) -> Self {
        let survey =
            Survey::of(backend, &evidence, Marginals::of(backend, &evidence, EFFORT, salt));
        let inputs = inputs(backend, &evidence, &survey);
        Self { misses: forecast(backend, critic, &inputs), evidence, survey, inputs }
    }
}

pub(super) struct Episode {
    /// A step for each shot.
    pub steps: Vec<Step>,
    /// An estimate with the same expectation as the number of shots, and about a hundredth of the variance.
    pub adjusted_shots: f32,
}

pub(super) struct Step {
    /// The critic's inputs for the position before the shot.
    pub critic_inputs: [f32; CRITIC_INPUTS],
    /// The expected temporal-difference error: how much the shot raised the critic's forecast, over
    /// all replies that it might have got, beyond what the policy foresaw.
    pub td_error: f32,
    /// The shots that the policy might have fired, each with 1 if it did, less the chance of that.
    pub choices: Vec<([f32; FEATURES], f32)>,
}

/// Softmax exploration.
#[derive(Clone, Copy)]
pub(super) struct Exploration {
    /// A shot that costs so much more than another is fired 1/e times as often.
    pub temperature: f32,
    /// The policy learns costs that are so many times too large. So it explores less and less as it
    /// grows sure, and learns what suits a player who keeps to a plan.
    pub cost_scale: f32,
}

pub(super) struct ActorCritic<'a> {
    pub policy: &'a Policy,
    pub critic: &'a ValueNetwork,
    pub exploration: Exploration,
}

impl ActorCritic<'_> {
    pub fn play(&self, backend: Backend, rules: &Rules, fleet: &[Hull], rng: &mut Rng) -> Episode {
        let known = Knowledge::new(rules);
        let forecast = Forecast::of(backend, Evidence::of(&known), self.critic, rng.word());
        let adjusted_shots = rules.ship_cells() as f32 + forecast.misses;
        let episode = Episode { steps: Vec::new(), adjusted_shots };
        let mut learner = Explorer { backend, networks: self, known, forecast, rng, episode };
        let score = |learner: &mut Explorer, square, heard| {
            learner.score(square, heard, fleet);
            Ok(())
        };
        internals::play(&mut Referee::new(rules), fleet, &mut learner, 0, score)
            .expect("it has no way to fail");
        learner.episode
    }
}

/// The hunter of one episode.
struct Explorer<'a> {
    backend: Backend,
    networks: &'a ActorCritic<'a>,
    known: Knowledge,
    /// The forecast for the present position.
    forecast: Forecast,
    rng: &'a mut Rng,
    episode: Episode,
}

impl Hunter for Explorer<'_> {
    fn begin(&mut self, _: u32) -> Result<(), Fault> {
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        let shots = candidates(self.backend, &self.forecast.evidence, &self.forecast.survey, None);
        let critic_inputs = self.forecast.inputs;
        let mut step = Step { critic_inputs, td_error: 0.0, choices: Vec::new() };
        let square = self.choose(&shots, &mut step).unwrap_or_else(|| self.known.any_shot());
        self.episode.steps.push(step);
        Ok(square)
    }

    fn hear(&mut self, square: Square, heard: Reply) {
        self.known.hear(square, heard);
    }
}

impl Explorer<'_> {
    /// The fleet only makes the chances of the replies unbiased. Nothing that chooses a shot sees them.
    fn score(&mut self, square: Square, heard: Reply, fleet: &[Hull]) {
        let (evidence, truth) = (&self.forecast.evidence, &Truth::of(&self.known, fleet));
        let marginals = Marginals::unbiased(self.backend, evidence, REPLY_EFFORT, truth, self.rng);
        let mut replies = replies(&self.known, &marginals.ships, square);
        if replies.iter().all(|reply| reply.0 != heard) {
            replies.push((heard, 0.0));
        }
        let mut rise = -self.forecast.misses;
        for (reply, chance) in replies {
            let mut after = self.known.clone();
            after.hear(square, reply);
            rise += chance * f32::from(!reply.hit);
            if after.hits.len() < after.rules.ship_cells() {
                let (evidence, critic) = (Evidence::of(&after), self.networks.critic);
                let forecast = Forecast::of(self.backend, evidence, critic, self.rng.word());
                rise += chance * forecast.misses;
                if reply == heard {
                    self.forecast = forecast;
                }
            }
        }
        self.episode.adjusted_shots += rise;
        self.episode.steps.last_mut().expect("it has aimed").td_error += rise;
    }

    /// Draws a shot, the cheaper ones more often, and notes the choice.
    fn choose(&mut self, shots: &[Candidate], step: &mut Step) -> Option<Square> {
        let ActorCritic { policy, exploration, .. } = self.networks;
        let costs = costs(self.backend, policy, shots);
        let least = costs.iter().copied().reduce(f32::min)?;
        // Now and then it strays further, so that a shot it has written off gets another hearing.
        let temperature = exploration.temperature * if self.rng.below(8) == 0 { 4.0 } else { 1.0 };
        let weighed = |(shot, cost): (_, f32)| (shot, cost, ((least - cost) / temperature).exp());
        let likely: Vec<(&Candidate, _, _)> =
            shots.iter().zip(costs).map(weighed).filter(|weighed| weighed.2 > 0.01).collect();
        let total: f32 = likely.iter().map(|weighed| weighed.2).sum();
        let mut left = self.rng.fraction() as f32 * total;
        let drawn = likely.iter().position(|weighed| {
            left -= weighed.2;
            left < 0.0
        });
        let drawn = drawn.unwrap_or(0);
        for (at, &(shot, cost, weight)) in likely.iter().enumerate().filter(|_| likely.len() > 1) {
            let score = f32::from(at == drawn) - weight / total;
            step.td_error -= score * cost / exploration.cost_scale;
            step.choices.push((shot.features, score));
        }
        Some(likely[drawn].0.square)
    }
}

#[test]
fn over_all_layouts_luck_cancels_whatever_the_critic_says() {
    let rules: &Rules = &"size 4 fleet 3,2 feedback sunk".parse().unwrap();
    let drawn = Contest::new(rules, Backend::best()).unwrap().fleets(1, 0..5000);
    let layouts = std::collections::BTreeSet::from_iter(drawn.chunks(2).map(<[_]>::to_vec));
    assert_eq!(layouts.len() as u128, rules.layouts().unwrap().count);
    let weights = include_bytes!("../../src/battleships/hunters/lookahead/weights/russian.bin");
    let policy = &Policy::from_bytes(weights);
    let mut rng = Rng::new(1, rollcast::internals::Stream::Hunter, 0);
    let mut critic = crate::learner::Learner::new(&mut rng).network;
    crate::learner::randomise(&mut critic.last, &mut rng);
    let exploration = Exploration { temperature: 0.01, cost_scale: 1.0 };
    let networks = ActorCritic { policy, critic: &critic, exploration };
    let luck = |fleet: Vec<Hull>| {
        let game = networks.play(Backend::best(), rules, &fleet, &mut rng.clone());
        game.steps.len() as f32 - game.adjusted_shots
    };
    let lucks: Vec<_> = layouts.into_iter().map(luck).collect();
    assert!(lucks.iter().any(|luck| luck.abs() > 1.0));
    assert!(lucks.iter().sum::<f32>().abs() < 0.01);
}
