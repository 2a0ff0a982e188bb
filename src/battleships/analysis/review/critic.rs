//! The critics that ship, and what they say of a position and of a shot.

use std::sync::LazyLock;

use crate::battleships::answer::Reply;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::hunters::lookahead::critic::{
    CRITIC_INPUTS, ValueNetwork, describe, forecast,
};
use crate::battleships::inference::{Effort, Evidence, Marginals, Truth, replies};
use crate::battleships::knowledge::Knowledge;
use crate::battleships::{Preset, Rules};
use crate::rng::Rng;
use crate::simd::Backend;

/// Each of these presets has a critic of its own. One more critic serves all other rules, less well.
pub(super) const PRESETS: [Preset; 3] = [Preset::Classic, Preset::Lode, Preset::Russian];

/// The example `train` wrote these.
pub(super) const WEIGHTS: [&[u8]; 4] = [
    include_bytes!("weights/classic.bin"),
    include_bytes!("weights/lode.bin"),
    include_bytes!("weights/russian.bin"),
    include_bytes!("weights/other.bin"),
];
static TRAINED: LazyLock<[Box<ValueNetwork>; 4]> =
    LazyLock::new(|| WEIGHTS.map(ValueNetwork::from_bytes));

/// The weights were trained with this effort, and one of their inputs depends on it.
const FORECAST_EFFORT: Effort = Effort { samples: 48, steps: 192 };

pub(super) fn preset_of(rules: &Rules) -> Option<usize> {
    PRESETS.iter().position(|&preset| Rules::preset(preset) == *rules)
}

#[derive(Clone, Copy)]
pub struct Critic<'a> {
    pub network: &'a ValueNetwork,
    pub backend: Backend,
}

impl Critic<'_> {
    pub fn for_rules(rules: &Rules, backend: Backend) -> Self {
        Self { network: &TRAINED[preset_of(rules).unwrap_or(PRESETS.len())], backend }
    }

    /// The critic's inputs for a position, or `None` once the game is over. They never show the fleet.
    pub fn describe(self, known: &Knowledge, salt: u64) -> Option<[f32; CRITIC_INPUTS]> {
        let is_over = known.hits.len() == known.rules.ship_cells();
        (!is_over).then(|| describe(self.backend, &Evidence::of(known), FORECAST_EFFORT, salt))
    }

    pub fn forecast_from(self, inputs: Option<&[f32; CRITIC_INPUTS]>) -> f32 {
        inputs.map_or(0.0, |inputs| forecast(self.backend, self.network, inputs))
    }

    /// Forecasts the misses to come, within what is possible. Each `salt` gives other samples.
    pub fn forecast(self, known: &Knowledge, salt: u64) -> f64 {
        let misses = self.forecast_from(self.describe(known, salt).as_ref());
        let most =
            (known.possible.len() + known.hits.len()).saturating_sub(known.rules.ship_cells());
        f64::from(misses).max(0.0).min(most as f64)
    }

    /// The replies to a shot, with their chances. If the fleet is given, the chances have no bias.
    pub fn replies(
        self,
        known: &Knowledge,
        square: Square,
        fleet: Option<&[Hull]>,
        (samples, rng): (usize, &mut Rng),
    ) -> Vec<(Reply, f32)> {
        let (evidence, effort) = (&Evidence::of(known), Effort { samples, steps: samples });
        let marginals = match fleet.map(|fleet| Truth::of(known, fleet)) {
            Some(truth) => Marginals::unbiased(self.backend, evidence, effort, &truth, rng),
            None => Marginals::of(self.backend, evidence, effort, rng.word()),
        };
        replies(known, &marginals.ships, square)
    }
}

/// The knowledge after one more shot.
pub fn after(known: &Knowledge, square: Square, reply: Reply) -> Knowledge {
    let mut after = known.clone();
    after.hear(square, reply);
    after
}
