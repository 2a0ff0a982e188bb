//! A histogram that is quick to add one game to.

use super::{Bar, Bin, Histogram};

/// Beyond this span an array would be mostly empty.
const WIDEST_SPAN: usize = 1 << 16;

/// Counts whole numbers in an array that grows to span those seen.
#[derive(Clone, Default)]
pub(crate) struct Counter {
    lowest: i32,
    bars: Vec<Bar>,
    /// Those that lie too far outside it.
    outliers: Vec<(i32, Bar)>,
}

impl Counter {
    #[inline]
    pub fn record(&mut self, value: i32, game: u64) {
        self.add(value, Bar { count: 1, example: game });
    }

    #[inline]
    pub fn add(&mut self, value: i32, bar: Bar) {
        match self.bars.get_mut((value - self.lowest) as usize) {
            Some(known) => known.add(bar),
            None => self.widen_to(value).add(bar),
        }
    }

    #[cold]
    fn widen_to(&mut self, value: i32) -> &mut Bar {
        if self.bars.is_empty() {
            self.lowest = value;
        }
        if value.abs_diff(self.lowest) as usize + self.bars.len() > WIDEST_SPAN {
            self.outliers.push((value, Bar::EMPTY));
            return &mut self.outliers.last_mut().expect("it was just pushed").1;
        }
        let below = (self.lowest - value).max(0);
        self.bars.splice(..0, (0..below).map(|_| Bar::EMPTY));
        self.lowest -= below;
        let at = (value - self.lowest) as usize;
        self.bars.resize(self.bars.len().max(at + 1), Bar::EMPTY);
        &mut self.bars[at]
    }

    /// The histogram in which each value has become `bin(value)`.
    pub fn into_histogram(self, bin: impl Fn(i32) -> Bin) -> Histogram {
        let seen = (self.lowest..).zip(self.bars).filter(|(_, bar)| bar.count > 0);
        Histogram::from_bars(
            seen.chain(self.outliers).map(|(value, bar)| (bin(value), bar)).collect(),
        )
    }
}
