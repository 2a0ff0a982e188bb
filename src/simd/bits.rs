//! Finding the set bits of a word.

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(bits)?.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// For each byte, the places of its set bits, lowest first.
pub(super) static PLACES: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            places[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        at += 1;
    }
    places
};

/// [`PLACES`] as numbers of 16 bits.
static WIDE_PLACES: [[u16; 8]; 256] = {
    let (mut places, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        places[at / 8][at % 8] = PLACES[at / 8][at % 8] as u16;
        at += 1;
    }
    places
};

/// Appends `first` plus the place of each set bit to a list of `length` entries, and returns its new
/// length. It takes no branch, because it writes eight entries for each byte and later overwrites
/// the surplus. So `ROOM` must be eight more than a power of two that the list never reaches.
#[inline(always)]
pub(crate) fn list_bits<const ROOM: usize>(
    bits: u64,
    first: usize,
    list: &mut [u16; ROOM],
    mut length: usize,
) -> usize {
    let mut first = [first as u16; 8];
    for byte in bits.to_le_bytes() {
        let places = &WIDE_PLACES[usize::from(byte)];
        let entries: [u16; 8] = std::array::from_fn(|at| first[at] + places[at]);
        list[length % (ROOM - 8)..][..8].copy_from_slice(&entries);
        length += byte.count_ones() as usize;
        first = first.map(|first| first + 8);
    }
    length
}

/// The place of the set bit that has `rank` others below it (broadword select, after Vigna).
/// Running totals find its byte, and a table the bit within that, so there is no branch.
#[inline(always)]
pub(crate) fn nth_bit(word: u64, rank: usize) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let pairs = word - (word >> 1 & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
    let totals = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
    let passed = ((rank as u64 | 0x80) * ONES - totals) & (0x80 * ONES);
    let skipped = (passed.count_ones() * 8 % 64) as usize;
    let within = rank - usize::from((totals << 8 >> skipped) as u8);
    skipped + usize::from(PLACES[usize::from((word >> skipped) as u8)][within % 8])
}
