//! Lines of input, of a bounded length.

use std::io::{self, BufRead, Read};

/// The longest line that a person, a bot or a referee may send.
pub(crate) const LONGEST_LINE: usize = 4096;

/// Reads a line, or its first [`LONGEST_LINE`] bytes. `None` at the end of input.
pub(crate) fn read_line(input: &mut dyn BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE as u64).read_until(b'\n', &mut line)?;
    Ok((!line.is_empty()).then_some(line))
}

/// Whether [`read_line`] stopped before the end of this line.
pub(crate) fn is_cut_short(line: &[u8]) -> bool {
    line.len() >= LONGEST_LINE && !line.ends_with(b"\n")
}
