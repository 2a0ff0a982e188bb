//! Stream compaction: packing together the bytes that are wanted.

use std::ops::RangeInclusive;

use fearless_simd::{prelude::*, u8x16, u64x2};

use super::bits::PLACES;
use super::{Isa, Vector, WIDEST};

/// Bytes that were kept, in their order.
pub(crate) struct Packed {
    /// There is room for one whole store beyond the capacity.
    bytes: [u8; Self::CAPACITY + WIDEST],
    length: usize,
}

impl Packed {
    /// The caller must remove bytes before there are this many.
    pub const CAPACITY: usize = 8192;

    pub fn new() -> Self {
        Self { bytes: [0; _], length: 0 }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub fn remove_first(&mut self, count: usize) {
        self.bytes.copy_within(count..self.length, 0);
        self.length -= count;
    }

    /// Appends the bytes of a vector from each row, except the `dropped` values. Returns how many it
    /// kept of the first 32 bytes of the rows, and of the others.
    #[inline(always)]
    pub fn append<'a, I: Isa>(
        &mut self,
        isa: I,
        rows: impl Iterator<Item = &'a [u8; WIDEST]>,
        dropped: RangeInclusive<u8>,
    ) -> [u32; 2] {
        isa.pack(self, rows, dropped)
    }

    /// [`Self::append`], given a way to store the flagged bytes of a row at the start of a buffer.
    #[inline(always)]
    pub(super) fn append_by<'a, I: Isa>(
        &mut self,
        isa: I,
        rows: impl Iterator<Item = &'a [u8; WIDEST]>,
        dropped: RangeInclusive<u8>,
        compress: impl Fn(&[u8; WIDEST], u64, &mut [u8]),
    ) -> [u32; 2] {
        let (mut length, mut of_first_half) = (self.length, 0);
        for row in rows {
            let offsets = Vector::load(isa, row) - *dropped.start();
            let kept = (!offsets.min(dropped.end() - dropped.start()).equals(offsets)).bits();
            compress(row, kept, &mut self.bytes[length % Self::CAPACITY..][..WIDEST]);
            of_first_half += (kept as u32).count_ones();
            length += kept.count_ones() as usize;
        }
        let all = (length - std::mem::replace(&mut self.length, length)) as u32;
        [of_first_half, all - of_first_half]
    }
}

#[inline(always)]
pub(super) fn pack_by_shuffles<'a, I: Isa>(
    isa: I,
    packed: &mut Packed,
    rows: impl Iterator<Item = &'a [u8; WIDEST]>,
    dropped: RangeInclusive<u8>,
) -> [u32; 2] {
    packed.append_by(
        isa,
        rows,
        dropped,
        #[inline(always)]
        |row, kept, buffer| compress_by_shuffles(isa, row, kept, buffer),
    )
}

/// Stores the `kept` bytes of a row, eight at a time, with a byte shuffle from a table.
#[inline(always)]
fn compress_by_shuffles<I: Isa>(isa: I, row: &[u8; WIDEST], kept: u64, buffer: &mut [u8]) {
    let vector = |bytes: [u8; 8]| -> u8x16<_> {
        u64x2::splat(isa.portable(), u64::from_le_bytes(bytes)).to_bytes()
    };
    let mut length = 0;
    for (&eight, flags) in row[..I::BYTES].as_chunks::<8>().0.iter().zip(kept.to_le_bytes()) {
        let packed: u64x2<_> =
            vector(eight).swizzle_dyn_within_blocks(vector(PLACES[usize::from(flags)])).bitcast();
        buffer[length..][..8].copy_from_slice(&packed[0].to_le_bytes());
        length += flags.count_ones() as usize;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Stream};
    use crate::simd::{Backend, with_isa};

    #[test]
    fn both_ways_of_packing_equal_a_filter() {
        fn check<I: Isa>(isa: I) {
            let mut rng = Rng::new(1, Stream::Dice, 0);
            let rows = [[0; WIDEST]; 50].map(|row| row.map(|_| rng.word() as u8));
            let mut wanted: Vec<_> =
                rows.iter().flat_map(|row| &row[..I::BYTES]).copied().collect();
            wanted.retain(|byte| !(40..=170).contains(byte));
            let (mut best, mut shuffled) = (Packed::new(), Packed::new());
            let counts = best.append(isa, rows.iter(), 40..=170);
            assert_eq!(pack_by_shuffles(isa, &mut shuffled, rows.iter(), 40..=170), counts);
            assert_eq!((best.bytes(), shuffled.bytes()), (&wanted[..], &wanted[..]));
        }
        for backend in Backend::available() {
            with_isa!(backend, Sse42 | Avx2 | Avx512, isa => check(isa), else {});
        }
    }
}
