//! A network that learns: gradients by backpropagation, steps against them, and a Polyak average.

use nalgebra::{DMatrix, DMatrixView};

use rollcast::internals::{Layer, NARROW, Network, Rng, WIDE, rectified, slope};

use crate::soap::Soap;

/// What one step learns from. The gradient is that of the sum of the outputs, each times its factor.
#[derive(Default)]
pub(crate) struct Batch {
    /// Each example's inputs, and then a 1 for the biases.
    inputs: Vec<f32>,
    factors: Vec<f32>,
}

impl Batch {
    pub fn add(&mut self, inputs: &[f32], factor: f32) {
        self.inputs.extend(inputs);
        self.inputs.push(1.0);
        self.factors.push(factor);
    }
}

pub(crate) struct Learner<const ROWS: usize> {
    pub network: Network<ROWS>,
    /// An average of the weights, mostly over the last eighth of the steps. It is steadier than the latest network.
    pub average: Network<ROWS>,
    optimisers: [Soap; 3],
    steps: u32,
}

impl<const ROWS: usize> Learner<ROWS> {
    /// The new network gives 0 for all inputs.
    pub fn new(rng: &mut Rng) -> Self {
        let mut network = Network::ZERO;
        randomise(&mut network.first, rng);
        randomise(&mut network.second, rng);
        let shapes = [(WIDE, ROWS), (NARROW, WIDE + 1), (1, NARROW + 1)];
        let optimisers = shapes.map(|(units, inputs)| Soap::new(units, inputs));
        Self { average: network.clone(), optimisers, steps: 0, network }
    }

    pub fn descend(&mut self, batch: &Batch, rate: f32) {
        const WARM_UP: f32 = 200.0;
        const DECAY: f32 = 0.015;
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        let gradient = gradient(&self.network, batch);
        let layers = self.network.layers_mut().into_iter().zip(&gradient);
        for ((weights, slopes), optimiser) in layers.zip(&mut self.optimisers) {
            for (weight, uphill) in weights.iter_mut().zip(&optimiser.direction(slopes)) {
                *weight -= rate * (uphill + DECAY * *weight);
            }
        }
        let share = 8.0 / (7 + self.steps) as f32;
        for (means, weights) in self.average.layers_mut().into_iter().zip(self.network.layers_mut())
        {
            means
                .iter_mut()
                .zip(weights)
                .for_each(|(mean, weight)| *mean += share * (*weight - *mean));
        }
    }
}

/// The gradient of each layer. Each matrix on the way has a column for each example.
fn gradient<const ROWS: usize>(network: &Network<ROWS>, batch: &Batch) -> [DMatrix<f32>; 3] {
    let (examples, width) = (batch.factors.len(), network.first.0.len());
    let inputs = DMatrixView::from_slice(&batch.inputs, width, examples);
    let wide = matrix(&network.first) * inputs;
    let narrow = matrix(&network.second) * units(&wide);
    let at_output = DMatrix::from_row_slice(1, examples, &batch.factors);
    let at_narrow = back(&network.last, &at_output, &narrow);
    let at_wide = back(&network.second, &at_narrow, &wide);
    [
        (inputs * at_wide.transpose()).transpose(),
        (units(&wide) * at_narrow.transpose()).transpose(),
        (units(&narrow) * at_output.transpose()).transpose(),
    ]
}

pub fn into_bytes<const ROWS: usize>(mut network: Network<ROWS>) -> Vec<u8> {
    network.layers_mut().into_iter().flatten().flat_map(|weight| weight.to_le_bytes()).collect()
}

pub fn randomise<const ROWS: usize, const UNITS: usize>(
    layer: &mut Layer<ROWS, UNITS>,
    rng: &mut Rng,
) {
    let inputs = layer.0.len() - 1;
    for weight in layer.0[..inputs].as_flattened_mut() {
        *weight = (2.0 * rng.fraction() as f32 - 1.0) * (4.0 / inputs as f32).sqrt();
    }
}

/// The weights of a layer, with a row for each unit.
fn matrix<const ROWS: usize, const UNITS: usize>(
    layer: &Layer<ROWS, UNITS>,
) -> DMatrixView<'_, f32> {
    DMatrixView::from_slice(layer.0.as_flattened(), UNITS, layer.0.len())
}

/// Takes the slopes at a layer's sums back to those at the `sums` of the layer before.
fn back<const ROWS: usize, const UNITS: usize>(
    layer: &Layer<ROWS, UNITS>,
    slopes: &DMatrix<f32>,
    sums: &DMatrix<f32>,
) -> DMatrix<f32> {
    let mut before = matrix(layer).columns(0, sums.nrows()).transpose() * slopes;
    let pairs = before.as_mut_slice().iter_mut().zip(sums.as_slice());
    pairs.for_each(|(at_unit, &sum)| *at_unit *= slope(sum));
    before
}

/// The units of these sums, and a row of ones for the biases.
fn units(sums: &DMatrix<f32>) -> DMatrix<f32> {
    let mut units = Vec::with_capacity(sums.len() + sums.ncols());
    for column in sums.as_slice().chunks(sums.nrows()) {
        units.extend(column.iter().map(|&sum| rectified(sum)));
        units.push(1.0);
    }
    DMatrix::from_vec(sums.nrows() + 1, sums.ncols(), units)
}

#[test]
fn gradients_equal_finite_differences() {
    let mut rng = Rng::new(1, rollcast::internals::Stream::Sampler, 0);
    let mut network = Learner::<4>::new(&mut rng).network;
    randomise(&mut network.last, &mut rng);
    let (inputs, mut batch) = ([0.5, -1.0, 0.8], Batch::default());
    batch.add(&inputs, 1.5);
    batch.add(&inputs, -0.5);
    for (layer, slopes) in gradient(&network, &batch).iter().enumerate() {
        assert!(slopes.iter().any(|slope| slope.abs() > 0.1));
        for (at, slope) in slopes.iter().enumerate() {
            let mut nudged = network.clone();
            nudged.layers_mut()[layer][at] += 1e-4;
            let rise = nudged.output(&inputs) - network.output(&inputs);
            assert!((rise / 1e-4 - slope).abs() < 0.01, "layer {layer}, weight {at}");
        }
    }
}
