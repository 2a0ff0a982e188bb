//! Laying a track out in lines of text.

use std::ops::RangeInclusive;

/// The fields, from 1, of each line to draw. Of a very long track only the lines that hold a
/// piece are drawn, since a transcript would otherwise grow with the square of the length.
pub(super) fn lines(fields: u64, in_a_line: u64, pieces: &[u64]) -> Vec<RangeInclusive<u64>> {
    const LONGEST_DRAWN_WHOLE: u64 = 200;
    let mut lines: Vec<u64> = match fields {
        ..=LONGEST_DRAWN_WHOLE => (0..fields.div_ceil(in_a_line)).collect(),
        _ => pieces.iter().map(|field| (field.clamp(&1, &fields) - 1) / in_a_line).collect(),
    };
    lines.sort_unstable();
    lines.dedup();
    lines.iter().map(|line| line * in_a_line + 1..=fields.min((line + 1) * in_a_line)).collect()
}
