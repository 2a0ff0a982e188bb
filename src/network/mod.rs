//! A multilayer perceptron: two layers of rectified units, and one number out.
//!
//! It adds and multiplies in a fixed order, so all CPUs agree to the bit.

#[cfg(feature = "training")]
pub(crate) mod learner;

#[cfg(feature = "training")]
mod soap;

pub(crate) const WIDE: usize = 64;
pub(crate) const NARROW: usize = 32;

/// For each input in turn, its weight in every unit; then the units' biases.
#[derive(Clone)]
pub(crate) struct Layer<const UNITS: usize>(pub Vec<[f32; UNITS]>);

impl<const UNITS: usize> Layer<UNITS> {
    #[inline(always)]
    pub fn sums(&self, inputs: &[f32]) -> [f32; UNITS] {
        let mut sums = self.0[inputs.len()];
        for (weights, input) in self.0.iter().zip(inputs) {
            for unit in 0..UNITS {
                sums[unit] += weights[unit] * input;
            }
        }
        sums
    }

    #[inline(always)]
    fn rectified(&self, inputs: &[f32]) -> [f32; UNITS] {
        let mut units = self.sums(inputs);
        for unit in &mut units {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        units
    }
}

#[derive(Clone)]
pub(crate) struct Network {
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

    /// The units of both layers, and the output.
    #[inline(always)]
    pub fn trace(&self, inputs: &[f32]) -> ([f32; WIDE], [f32; NARROW], f32) {
        let wide = self.first.rectified(inputs);
        let narrow = self.second.rectified(&wide);
        (wide, narrow, self.last.sums(&narrow)[0])
    }

    #[inline(always)]
    pub fn output(&self, inputs: &[f32]) -> f32 {
        self.trace(inputs).2
    }
}
