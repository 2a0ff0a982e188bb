//! The ships that are not known to be sunk, as a multiset of lengths.

use std::array;

use crate::battleships::geometry::LARGEST_SIDE;

#[derive(Clone, Copy)]
pub struct Afloat {
    /// The number of ships of each length.
    counts: [u8; LARGEST_SIDE + 2],
    lengths: u128,
    cells: usize,
}

impl Afloat {
    pub fn of(fleet: &[usize]) -> Self {
        Self {
            counts: array::from_fn(|length| {
                fleet.iter().filter(|&&ship| ship == length).count() as u8
            }),
            lengths: fleet.iter().fold(0, |lengths, length| lengths | 1 << length),
            cells: fleet.iter().sum(),
        }
    }

    #[inline]
    pub fn count(&self, length: usize) -> usize {
        self.counts.get(length).map_or(0, |&count| count.into())
    }

    /// A mask in which bit `n` is set if a ship of length `n` is afloat.
    #[inline]
    pub fn lengths(&self) -> u128 {
        self.lengths
    }

    /// The cells of all the ships, hit or not. The number falls with every sinking.
    #[inline]
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The length of the shortest ship that is longer than `length`.
    #[inline]
    pub fn shortest_beyond(&self, length: usize) -> Option<usize> {
        let longer = self.lengths.unbounded_shr(length as u32 + 1);
        (longer != 0).then(|| length + 1 + longer.trailing_zeros() as usize)
    }

    /// The length of each ship, shortest first.
    pub fn ships(&self) -> impl Iterator<Item = usize> {
        let lengths =
            std::iter::successors(self.shortest_beyond(0), |&last| self.shortest_beyond(last));
        lengths.flat_map(|length| std::iter::repeat_n(length, self.count(length)))
    }

    /// Removes one ship of this length, if there is one.
    #[inline]
    pub(super) fn sink(&mut self, length: usize) {
        if self.count(length) > 0 {
            self.counts[length] -= 1;
            self.cells -= length;
            self.lengths ^= u128::from(self.counts[length] == 0) << length;
        }
    }
}
