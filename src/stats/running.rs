//! The mean and variance of real numbers that come one at a time (Welford's method).

use super::Mean;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Running {
    pub count: u64,
    pub mean: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
    /// How many of the numbers were below 0, and how many above.
    pub signs: [u64; 2],
}

impl Running {
    pub fn add(&mut self, number: f64) {
        let surprise = number - self.mean;
        self.count += 1;
        self.mean += surprise / self.count as f64;
        self.squares += surprise * (number - self.mean);
        self.signs[0] += u64::from(number < 0.0);
        self.signs[1] += u64::from(number > 0.0);
    }

    pub fn variance(&self) -> Option<f64> {
        (self.count > 1).then(|| self.squares / (self.count - 1) as f64)
    }

    /// The mean with its error, if the numbers are independent.
    pub fn estimate(&self) -> Mean {
        Mean::new(self.count, self.mean, self.variance().map(f64::sqrt), self.count)
    }
}

impl FromIterator<f64> for Running {
    fn from_iter<I: IntoIterator<Item = f64>>(numbers: I) -> Self {
        let mut all = Self::default();
        numbers.into_iter().for_each(|number| all.add(number));
        all
    }
}

#[test]
fn a_small_sample_by_hand() {
    let all = Running::from_iter([2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]);
    assert!((all.variance().unwrap() - 32.0 / 7.0).abs() < 1e-12);
    assert!((all.estimate().interval.unwrap().high - 6.787_488).abs() < 1e-6);
    assert_eq!(Running::from_iter([-1.0]).estimate().interval, None);
}
