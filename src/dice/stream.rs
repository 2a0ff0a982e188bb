//! From random bytes to dice, by rejection and three small tables that suit a byte shuffle.
//!
//! A byte gives two dice: 252 of its values are each of the 36 pairs seven times. The other four
//! give two blanks, on which a lane does nothing, so the dice are exactly fair.
//!
//! The byte's high nibble and lowest two bits pick one of nine *cases*, which says of each die
//! whether it is 1 or 4, 2 or 5, 3 or 6. The two bits between them settle which.

/// Indexed by the high nibble. Adding the lowest two bits gives the case modulo nine, or 12 for a blank.
pub(super) const CASE: [u8; 16] = [3, 7, 2, 6, 1, 5, 0, 4, 8, 3, 7, 2, 6, 1, 5, 9];
/// For each die, indexed by the case: the higher of its two possible faces.
pub(super) const HIGH_FACE: [[u8; 16]; 2] = [
    [4, 5, 6, 4, 5, 6, 4, 5, 6, 4, 5, 6, 0, 0, 0, 0],
    [4, 4, 4, 5, 5, 5, 6, 6, 6, 4, 4, 4, 0, 0, 0, 0],
];
/// For each die, indexed by the low nibble: what to subtract from the higher face.
pub(super) const DROP: [[u8; 16]; 2] = [
    [0, 0, 0, 0, 3, 3, 3, 3, 0, 0, 0, 0, 3, 3, 3, 3],
    [0, 0, 0, 0, 0, 0, 0, 0, 3, 3, 3, 3, 3, 3, 3, 3],
];

/// The first (0) or second (1) die of a byte, or 0 for a blank.
pub(super) fn die(byte: u8, which: usize) -> u8 {
    let case = CASE[usize::from(byte >> 4)] + (byte & 3);
    HIGH_FACE[which][usize::from(case)].saturating_sub(DROP[which][usize::from(byte & 15)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_256_bytes_give_each_pair_of_dice_equally_often() {
        let mut pairs = [[0; 7]; 7];
        for byte in 0..=255 {
            pairs[usize::from(die(byte, 0))][usize::from(die(byte, 1))] += 1;
        }
        assert_eq!(pairs[0], [4, 0, 0, 0, 0, 0, 0]);
        assert_eq!(pairs[1..], [[0, 7, 7, 7, 7, 7, 7]; 6]);
    }
}
