//! The critics that ship, and what they say of a position and of a shot.

use std::sync::LazyLock;

use crate::battleships::answer::Reply;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::hunters::lookahead::critic::{CRITIC_INPUTS, describe, forecast};
use crate::battleships::inference::{Evidence, Marginals, ShipChances, Truth, replies};
use crate::battleships::knowledge::Knowledge;
use crate::battleships::{Preset, Rules};
use crate::network::Network;
use crate::rng::Rng;
use crate::simd::{Backend, baseline, with_isa};

/// Each has a critic of its own. One more serves all other rules, less well.
pub(super) const PRESETS: [Preset; 3] = [Preset::Classic, Preset::Lode, Preset::Russian];

/// Written by `training`.
pub(super) const WEIGHTS: [&[u8]; 4] = [
    include_bytes!("weights/classic.bin"),
    include_bytes!("weights/lode.bin"),
    include_bytes!("weights/russian.bin"),
    include_bytes!("weights/other.bin"),
];
static TRAINED: LazyLock<[Network; 4]> =
    LazyLock::new(|| WEIGHTS.map(|bytes| Network::from_bytes(CRITIC_INPUTS, bytes)));

/// The weights were trained with so many.
const SAMPLES_FOR_A_FORECAST: usize = 48;

pub(super) fn preset_of(rules: &Rules) -> Option<usize> {
    PRESETS.iter().position(|&preset| Rules::preset(preset) == *rules)
}

#[derive(Clone, Copy)]
pub struct Critic<'a> {
    pub network: &'a Network,
    pub backend: Backend,
}

impl Critic<'_> {
    pub fn for_rules(rules: &Rules, backend: Backend) -> Self {
        Self { network: &TRAINED[preset_of(rules).unwrap_or(PRESETS.len())], backend }
    }

    /// Its inputs, or `None` once the game is over. It never sees the fleet.
    pub fn describe(self, known: &Knowledge, salt: u64) -> Option<[f32; CRITIC_INPUTS]> {
        let (evidence, samples) = (&Evidence::of(known), SAMPLES_FOR_A_FORECAST);
        (known.hits.len() < known.rules.ship_cells()).then(|| {
            with_isa!(
                self.backend, Avx2, simd => describe(simd, evidence, samples, salt),
                else describe(baseline(), evidence, samples, salt)
            )
        })
    }

    pub fn forecast_from(self, inputs: Option<&[f32; CRITIC_INPUTS]>) -> f32 {
        inputs.map_or(0.0, |inputs| {
            with_isa!(
                self.backend, Avx2, simd => forecast(simd, self.network, inputs),
                else forecast(baseline(), self.network, inputs)
            )
        })
    }

    /// The misses to come, within what is possible.
    pub fn forecast(self, known: &Knowledge, salt: u64) -> f64 {
        let misses = self.forecast_from(self.describe(known, salt).as_ref());
        let most =
            (known.possible.len() + known.hits.len()).saturating_sub(known.rules.ship_cells());
        f64::from(misses).max(0.0).min(most as f64)
    }

    /// The same with the miss that this reply may be.
    pub fn outlook(self, known: &Knowledge, (square, reply): (Square, Reply), salt: u64) -> f64 {
        f64::from(!reply.hit) + self.forecast(&after(known, square, reply), salt)
    }

    /// The replies to a shot, with their chances. Given the fleet, those have no bias.
    pub fn replies(
        self,
        known: &Knowledge,
        square: Square,
        fleet: Option<&[Hull]>,
        (samples, rng): (usize, &mut Rng),
    ) -> Vec<(Reply, f32)> {
        fn ships<S: fearless_simd::Simd>(
            simd: S,
            evidence: &Evidence,
            truth: Option<Truth>,
            (samples, rng): (usize, &mut Rng),
        ) -> Vec<ShipChances> {
            match truth {
                Some(truth) => {
                    Marginals::unbiased(simd, evidence, &truth, samples, rng).ships(evidence)
                }
                None => Marginals::salted(simd, evidence, samples, rng.word()).ships(evidence),
            }
        }
        let (evidence, truth) = (&Evidence::of(known), fleet.map(|fleet| Truth::of(known, fleet)));
        let ships = with_isa!(
            self.backend, Avx2, simd => ships(simd, evidence, truth, (samples, rng)),
            else ships(baseline(), evidence, truth, (samples, rng))
        );
        replies(known, &ships, square)
    }
}

pub fn after(known: &Knowledge, square: Square, reply: Reply) -> Knowledge {
    let mut after = known.clone();
    after.hear(square, reply);
    after
}
