//! Games under rules that share a critic, and what they teach.

use super::super::features::FEATURES;
use super::super::network::Network;
use super::critic::SIGNS;
use super::game::{Exploring, Game, Table};
use super::learner::Learner;

use crate::engine::Stop;
use crate::games::battleships::Rules;
use crate::games::battleships::placement::Placer;
use crate::rng::{Rng, Stream};
use crate::simd::{Backend, with_simd};

/// A turn's error is its surprise, and this share of the next turn's error. The larger that is,
/// the less the critic's blind spots matter, and the more noise there is.
const PLAYERS_MEMORY: f32 = 0.97;
const CRITICS_MEMORY: f32 = 0.6;

pub(super) struct League {
    rules: Vec<(Rules, Placer)>,
    /// In each round.
    games: usize,
    critic: Learner,
    /// The mean square of the player's errors. A noisier league teaches less.
    noise: f32,
    rng: Rng,
    /// Of all its games so far.
    pub luckless_shots: Vec<f32>,
}

/// What a round's games have to teach.
struct Lesson {
    for_player: Network,
    for_critic: Network,
    squared_errors: f32,
    turns: usize,
}

impl League {
    pub fn new(rules: Vec<Rules>, games: usize, seed: u64) -> Self {
        let placed =
            |rules: Rules| Some((rules.clone(), Placer::new(&rules, Backend::best()).ok()?));
        let mut rng = Rng::new(seed, Stream::Shooter, 0);
        Self {
            rules: rules.into_iter().filter_map(placed).collect(),
            games,
            critic: Learner::new(SIGNS, &mut rng),
            noise: 1.0,
            rng,
            luckless_shots: Vec::new(),
        }
    }

    /// Plays a round, and teaches the critic. Returns the gradient for the player.
    pub fn play(&mut self, player: &Learner, exploring: Exploring, rate: f32) -> Network {
        let (for_player, for_critic) = (Network::new(FEATURES), Network::new(SIGNS));
        let mut lesson = Lesson { for_player, for_critic, squared_errors: 0.0, turns: 0 };
        for _ in 0..self.games {
            let (rules, placer) = &self.rules[self.rng.below(self.rules.len())];
            let ships = placer.place(self.rng.word(), 0..1, &Stop::default());
            let critic = &self.critic.network;
            let table = Table { rules, player: &player.network, critic, exploring };
            let game = with_simd!(Backend::best(), simd => table.play(simd, &ships, &mut self.rng));
            with_simd!(Backend::best(), _simd => self.review(&game, player, &mut lesson));
            self.luckless_shots.push(game.luckless_shots);
        }
        self.critic.descend(lesson.for_critic, rate);
        self.noise += 0.02 * (lesson.squared_errors / lesson.turns as f32 - self.noise);
        lesson.for_player
    }

    #[inline(always)]
    fn review(&self, game: &Game, player: &Learner, lesson: &mut Lesson) {
        let (mut players_error, mut critics_error) = (0.0, 0.0);
        for turn in game.turns.iter().rev() {
            players_error = turn.surprise + PLAYERS_MEMORY * players_error;
            critics_error = turn.surprise + CRITICS_MEMORY * critics_error;
            lesson.squared_errors += players_error * players_error;
            self.critic.add_gradient(&turn.signs, -critics_error, &mut lesson.for_critic);
            for (features, lead) in &turn.choices {
                let factor = -players_error * lead / self.noise;
                player.add_gradient(features, factor, &mut lesson.for_player);
            }
        }
        lesson.turns += game.turns.len();
    }
}
