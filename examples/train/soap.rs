//! The optimiser SOAP (Vyas and others, 2024): Adam, along the principal axes of a layer's
//! gradients. The features are much alike, which slows plain Adam down.

use nalgebra::DMatrix;

pub(super) struct Soap {
    steps: u32,
    momentum: DMatrix<f32>,
    /// The covariances of the slopes, between the units and between the inputs.
    spreads: [DMatrix<f32>; 2],
    /// The principal axes of those covariances.
    axes: [DMatrix<f32>; 2],
    /// The mean squares of the slopes along those axes.
    squares: DMatrix<f32>,
}

impl Soap {
    pub fn new(units: usize, inputs: usize) -> Self {
        Self {
            steps: 0,
            momentum: DMatrix::zeros(units, inputs),
            spreads: [units, inputs].map(|side| DMatrix::zeros(side, side)),
            axes: [units, inputs].map(|side| DMatrix::identity(side, side)),
            squares: DMatrix::zeros(units, inputs),
        }
    }

    /// The direction in which the loss rises, scaled to about 1 or less for each weight.
    pub fn direction(&mut self, slopes: &DMatrix<f32>) -> DMatrix<f32> {
        self.steps += 1;
        let fresh = (1.0 / self.steps as f32).max(0.005);
        self.spreads[0].gemm(fresh, slopes, &slopes.transpose(), 1.0 - fresh);
        self.spreads[1].gemm(fresh, &slopes.transpose(), slopes, 1.0 - fresh);
        if self.steps % if self.steps < 500 { 10 } else { 40 } == 2 {
            // One round of orthogonal iteration keeps up with axes that move slowly.
            for (axes, spread) in self.axes.iter_mut().zip(&self.spreads) {
                *axes = (spread * &*axes + &*axes * (1e-5 * spread.trace() + 1e-12)).qr().q();
            }
        }
        let [left, right] = &self.axes;
        let turned = |matrix: &DMatrix<f32>| left.transpose() * matrix * right;
        self.momentum = &self.momentum * 0.9 + slopes * 0.1;
        self.squares.zip_apply(&turned(slopes), |square, slope| {
            *square += fresh.max(0.01) * (slope * slope - *square);
        });
        let floor = 1e-3 * self.squares.mean() + 1e-16;
        let scaled = |mean: f32, square: f32| mean / (square + floor).sqrt();
        left * turned(&self.momentum).zip_map(&self.squares, scaled) * right.transpose()
    }
}
