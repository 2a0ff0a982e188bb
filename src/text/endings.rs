//! The lines of a file, whichever system saved it.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::grouped;

/// The most bytes in a row of a file.
pub(crate) const LONGEST_ROW: usize = 1 << 16;

/// The refusal of a row that is longer than [`LONGEST_ROW`].
pub(crate) fn too_long() -> String {
    format!("it is longer than {} bytes", grouped(LONGEST_ROW as u64))
}

/// A file's bytes as UTF-8. A byte-order mark tells of UTF-16, and is dropped.
pub(crate) fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Text in which every line ends in a line feed, the only ending that `csv` and `BufRead` count.
/// It also keeps them from reading an endless row.
pub(crate) struct Lines<'a> {
    text: Box<dyn Read + 'a>,
    last_byte: u8,
    since_last_row: usize,
    /// Whether all of the text has been read.
    pub has_ended: bool,
    /// Whether the last line had no ending, as in a file that was cut short.
    pub ends_abruptly: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: impl Read + 'a) -> Self {
        let (text, last_byte) = (Box::new(text), b'\n');
        Self { text, last_byte, since_last_row: 0, has_ended: false, ends_abruptly: false }
    }

    /// Starts counting the bytes of a new row.
    pub fn start_row(&mut self) {
        self.since_last_row = 0;
    }
}

impl Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Callers read ahead into buffers, so twice the limit is allowed here.
        if self.since_last_row > 2 * LONGEST_ROW {
            return Err(io::Error::other(too_long()));
        }
        let (read, mut kept) = (self.text.read(buffer)?, 0);
        if read == 0 && !b"\r\n".contains(&self.last_byte) {
            (buffer[0], self.last_byte, self.ends_abruptly) = (b'\n', b'\n', true);
            return Ok(1);
        }
        for at in 0..read {
            let (before, byte) = (self.last_byte, buffer[at]);
            buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
            self.since_last_row += usize::from(buffer[kept] != b'\n');
            kept += usize::from([before, byte] != *b"\r\n");
            self.last_byte = byte;
        }
        self.has_ended = read == 0;
        if read > 0 && kept == 0 { self.read(buffer) } else { Ok(kept) }
    }
}
