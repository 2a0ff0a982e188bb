//! A network that learns: gradients by backpropagation, steps against them, and a Polyak average.

use std::array;

use super::soap::Soap;
use super::{Layer, NARROW, Network, WIDE};
use crate::rng::Rng;

pub(crate) struct Learner {
    pub network: Network,
    /// Mostly of the last eighth of the steps. It is steadier than the latest network.
    pub average: Network,
    /// The last two layers, the other way round.
    backward: (Layer<NARROW>, Layer<WIDE>),
    optimisers: [Soap; 3],
    steps: u32,
}

impl Learner {
    /// It gives 0 at first.
    pub fn new(inputs: usize, rng: &mut Rng) -> Self {
        let mut network = Network::new(inputs);
        network.first.randomise(rng);
        network.second.randomise(rng);
        Self::of(network)
    }

    fn of(network: Network) -> Self {
        let shapes = [(WIDE, network.first.0.len()), (NARROW, WIDE + 1), (1, NARROW + 1)];
        Self {
            average: network.clone(),
            backward: (network.last.transposed(), network.second.transposed()),
            optimisers: shapes.map(|(units, inputs)| Soap::new(units, inputs)),
            steps: 0,
            network,
        }
    }

    /// Adds the gradient of the output for these inputs, times `factor`.
    #[inline(always)]
    pub fn add_gradient(&self, inputs: &[f32], factor: f32, gradient: &mut Network) {
        let (wide, narrow, _) = self.network.trace(inputs);
        gradient.last.add_product(&narrow, [factor]);
        let slopes = where_active(&narrow, self.backward.0.sums(&[factor]));
        gradient.second.add_product(&wide, slopes);
        gradient.first.add_product(inputs, where_active(&wide, self.backward.1.sums(&slopes)));
    }

    pub fn descend(&mut self, mut gradient: Network, rate: f32) {
        const WARM_UP: f32 = 200.0;
        const DECAY: f32 = 0.01;
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        let layers = self.network.layers_mut().into_iter().zip(gradient.layers_mut());
        for ((weights, slopes), optimiser) in layers.zip(&mut self.optimisers) {
            for (weight, uphill) in weights.iter_mut().zip(&optimiser.direction(slopes)) {
                *weight -= rate * (uphill + DECAY * *weight);
            }
        }
        self.backward = (self.network.last.transposed(), self.network.second.transposed());
        let share = 8.0 / (7 + self.steps) as f32;
        self.average.merge(&mut self.network, |mean, weight| mean + share * (weight - mean));
    }
}

impl Network {
    /// Joins each weight with its like in `other`.
    pub(crate) fn merge(&mut self, other: &mut Self, join: impl Fn(f32, f32) -> f32) {
        for (ours, theirs) in self.layers_mut().into_iter().zip(other.layers_mut()) {
            ours.iter_mut().zip(theirs).for_each(|(our, their)| *our = join(*our, *their));
        }
    }

    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        self.layers_mut().into_iter().flatten().flat_map(|weight| weight.to_le_bytes()).collect()
    }
}

impl<const UNITS: usize> Layer<UNITS> {
    pub(crate) fn randomise(&mut self, rng: &mut Rng) {
        let inputs = self.0.len() - 1;
        for weight in self.0[..inputs].as_flattened_mut() {
            *weight = (2.0 * rng.fraction() as f32 - 1.0) * (4.0 / inputs as f32).sqrt();
        }
    }

    #[inline(always)]
    fn add_product(&mut self, inputs: &[f32], slopes: [f32; UNITS]) {
        for (at, weights) in self.0.iter_mut().enumerate() {
            // A bias is the weight of an input that is always 1.
            let (input, mut sums) = (inputs.get(at).copied().unwrap_or(1.0), *weights);
            for unit in 0..UNITS {
                sums[unit] += slopes[unit] * input;
            }
            *weights = sums;
        }
    }

    /// The layer that leads back from its units to its `N` inputs.
    fn transposed<const N: usize>(&self) -> Layer<N> {
        let weights = (0..UNITS).map(|unit| array::from_fn(|input| self.0[input][unit]));
        Layer(weights.chain([[0.0; N]]).collect())
    }
}

/// The slopes at rectified units, as slopes at their sums.
#[inline(always)]
fn where_active<const N: usize>(units: &[f32; N], mut slopes: [f32; N]) -> [f32; N] {
    for (slope, &unit) in slopes.iter_mut().zip(units) {
        *slope = if unit > 0.0 { *slope } else { 0.0 };
    }
    slopes
}

#[test]
fn gradients_equal_finite_differences() {
    let mut rng = Rng::new(1, crate::rng::Stream::Sampler, 0);
    let mut network = Learner::new(3, &mut rng).network;
    network.last.randomise(&mut rng);
    let (inputs, mut gradient) = ([0.5, -1.0, 0.8], Network::new(3));
    Learner::of(network.clone()).add_gradient(&inputs, 1.0, &mut gradient);
    for (layer, slopes) in gradient.layers_mut().into_iter().enumerate() {
        assert!(slopes.iter().any(|slope| slope.abs() > 0.1));
        for (at, slope) in slopes.iter().enumerate() {
            let mut nudged = network.clone();
            nudged.layers_mut()[layer][at] += 1e-4;
            let rise = nudged.output(&inputs) - network.output(&inputs);
            assert!((rise / 1e-4 - slope).abs() < 0.01, "layer {layer}, weight {at}");
        }
    }
}
