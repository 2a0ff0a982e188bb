//! A multilayer perceptron: two layers of rectified units, and one number out.
//!
//! It adds and multiplies in a fixed order, so all CPUs agree to the bit.

pub const WIDE: usize = 64;
pub const NARROW: usize = 32;

/// For each input in turn, its weight in every unit; then the units' biases.
#[derive(Clone)]
pub struct Layer<const UNITS: usize>(pub Vec<[f32; UNITS]>);

impl<const UNITS: usize> Layer<UNITS> {
    #[inline(always)]
    pub fn sums(&self, inputs: &[f32]) -> [f32; UNITS] {
        self.sums_from(self.0[self.0.len() - 1], 0, inputs)
    }

    /// Carries on from the `sums` of the first so many inputs.
    #[inline(always)]
    fn sums_from(&self, mut sums: [f32; UNITS], done: usize, inputs: &[f32]) -> [f32; UNITS] {
        for (weights, input) in self.0[done..].iter().zip(inputs) {
            for unit in 0..UNITS {
                sums[unit] += weights[unit] * input;
            }
        }
        sums
    }
}

/// A rectifier whose knee, from -1 to 1, is a parabola. What it must learn is smooth too.
#[inline(always)]
pub fn rectified(sum: f32) -> f32 {
    slope(sum) * slope(sum) + if sum > 1.0 { sum - 1.0 } else { 0.0 }
}

/// The derivative of [`rectified`].
#[inline(always)]
pub fn slope(sum: f32) -> f32 {
    (0.5 * sum + 0.5).clamp(0.0, 1.0)
}

#[inline(always)]
fn units<const UNITS: usize>(mut sums: [f32; UNITS]) -> [f32; UNITS] {
    for sum in &mut sums {
        *sum = rectified(*sum);
    }
    sums
}

#[derive(Clone)]
pub struct Network {
    pub first: Layer<WIDE>,
    pub second: Layer<NARROW>,
    pub last: Layer<1>,
}

impl Network {
    /// All its weights are 0.
    pub fn new(inputs: usize) -> Self {
        Self {
            first: Layer(vec![[0.0; WIDE]; inputs + 1]),
            second: Layer(vec![[0.0; NARROW]; WIDE + 1]),
            last: Layer(vec![[0.0]; NARROW + 1]),
        }
    }

    /// Reads the weights, layer by layer, as little-endian `f32`.
    pub fn from_bytes(inputs: usize, bytes: &[u8]) -> Self {
        let mut network = Self::new(inputs);
        for (weight, bytes) in network.layers_mut().into_iter().flatten().zip(bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        network
    }

    pub fn layers_mut(&mut self) -> [&mut [f32]; 3] {
        let Self { first, second, last } = self;
        [first.0.as_flattened_mut(), second.0.as_flattened_mut(), last.0.as_flattened_mut()]
    }

    /// The output, from the sums of the first layer.
    #[inline(always)]
    fn output_from(&self, sums: [f32; WIDE]) -> f32 {
        self.last.sums(&units(self.second.sums(&units(sums))))[0]
    }

    #[inline(always)]
    pub fn output(&self, inputs: &[f32]) -> f32 {
        self.output_from(self.first.sums(inputs))
    }

    /// The outputs for several lists of inputs, whose first so many are the same and are summed once.
    #[inline(always)]
    pub fn outputs<'a>(&self, shared: usize, lists: impl Iterator<Item = &'a [f32]>) -> Vec<f32> {
        let (mut start, mut outputs) = (None, Vec::with_capacity(lists.size_hint().0));
        for inputs in lists {
            let sums = match start {
                Some(sums) => sums,
                None => *start.insert(self.first.sums(&inputs[..shared])),
            };
            outputs.push(self.output_from(self.first.sums_from(sums, shared, &inputs[shared..])));
        }
        outputs
    }
}

#[test]
fn summing_shared_inputs_once_changes_no_output() {
    let mut network = Network::new(3);
    let weights = network.layers_mut().into_iter().flatten();
    weights.zip(0..).for_each(|(weight, at)| *weight = (at % 7 - 3) as f32 / 9.0);
    let lists = [[0.5, -1.0, 0.8], [0.5, -1.0, -2.0]];
    let outputs = network.outputs(2, lists.iter().map(|inputs| &inputs[..]));
    assert_eq!(outputs, lists.map(|inputs| network.output(&inputs)));
    assert_ne!(outputs[0], outputs[1]);
}
