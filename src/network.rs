//! A multilayer perceptron with two hidden layers of rectified units and one output.
//!
//! It adds and multiplies in a fixed order, so all CPUs give the same bits.

/// The number of units in the first hidden layer.
pub const WIDE: usize = 64;
/// The number of units in the second hidden layer.
pub const NARROW: usize = 32;

/// A row for each input, with its weight in every unit, and then a row of the units' biases.
#[derive(Clone)]
#[repr(align(64))]
pub struct Layer<const ROWS: usize, const UNITS: usize>(pub [[f32; UNITS]; ROWS]);

impl<const ROWS: usize, const UNITS: usize> Layer<ROWS, UNITS> {
    const ZERO: Self = Self([[0.0; UNITS]; ROWS]);

    /// The sums of the units over these inputs, which are the first ones.
    #[inline(always)]
    pub fn sums(&self, inputs: &[f32]) -> [f32; UNITS] {
        self.sums_from(self.0[ROWS - 1], 0, inputs)
    }

    /// Adds further inputs to the `sums` of the first so many.
    #[inline(always)]
    fn sums_from(&self, mut sums: [f32; UNITS], done: usize, inputs: &[f32]) -> [f32; UNITS] {
        let rows = &self.0[done..][..inputs.len()];
        for at in 0..inputs.len() {
            for unit in 0..UNITS {
                sums[unit] += rows[at][unit] * inputs[at];
            }
        }
        sums
    }
}

/// A rectifier whose knee, from -1 to 1, is a parabola. It is smooth because what it must learn is.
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

/// `ROWS` is one more than the number of its inputs.
#[derive(Clone)]
pub struct Network<const ROWS: usize> {
    pub first: Layer<ROWS, WIDE>,
    pub second: Layer<{ WIDE + 1 }, NARROW>,
    pub last: Layer<{ NARROW + 1 }, 1>,
}

impl<const ROWS: usize> Network<ROWS> {
    pub const ZERO: Self = Self { first: Layer::ZERO, second: Layer::ZERO, last: Layer::ZERO };

    /// Reads the weights, layer by layer, as little-endian `f32`.
    pub fn from_bytes(bytes: &[u8]) -> Box<Self> {
        let mut network = Box::new(Self::ZERO);
        for (weight, bytes) in network.layers_mut().into_iter().flatten().zip(bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        network
    }

    pub fn layers_mut(&mut self) -> [&mut [f32]; 3] {
        let Self { first, second, last } = self;
        [first.0.as_flattened_mut(), second.0.as_flattened_mut(), last.0.as_flattened_mut()]
    }

    #[inline(always)]
    pub fn output(&self, inputs: &[f32]) -> f32 {
        self.output_after(self.first.sums(&[]), 0, inputs)
    }

    /// The same output, given the first layer's sums of the first so many inputs. Several lists of
    /// inputs that begin alike can share that work.
    #[inline(always)]
    pub fn output_after(&self, sums: [f32; WIDE], done: usize, inputs: &[f32]) -> f32 {
        let wide = units(self.first.sums_from(sums, done, &inputs[done..]));
        self.last.sums(&units(self.second.sums(&wide)))[0]
    }
}

#[test]
fn summing_shared_inputs_once_changes_no_output() {
    let mut network = Network::<4>::ZERO;
    let weights = network.layers_mut().into_iter().flatten();
    weights.zip(0..).for_each(|(weight, at)| *weight = (at % 7 - 3) as f32 / 9.0);
    let lists = [[0.5, -1.0, 0.8], [0.5, -1.0, -2.0]];
    let shared = network.first.sums(&lists[0][..2]);
    let outputs = lists.map(|inputs| network.output_after(shared, 2, &inputs));
    assert_eq!(outputs, lists.map(|inputs| network.output(&inputs)));
    assert_ne!(outputs[0], outputs[1]);
}
