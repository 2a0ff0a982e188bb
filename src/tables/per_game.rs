//! The table of single games, streamed.
//!
//! No field of it ever needs quoting, so its rows are put together by hand, at several times the
//! speed of a CSV writer. A thread of its own writes them, so that a reader who has stalled cannot
//! keep an interrupt from being answered.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use super::columns::setup_names;
use super::{Output, Setup};
use crate::engine::Stop;
use crate::error::Result;
use crate::games::Kind;
use crate::stats::Bin;
use crate::text::{Keyword, list};

const BUFFER: usize = 1 << 17;

pub(crate) struct PerGame<'a> {
    output: &'a Output,
    stop: Stop,
    rows: Vec<u8>,
    /// Full buffers, and then `None` to finish the file.
    to_writer: Sender<Option<Vec<u8>>>,
    /// An empty buffer for each of those.
    from_writer: Receiver<io::Result<Vec<u8>>>,
    /// `None` once it has been given up on.
    writer: Option<thread::JoinHandle<()>>,
}

impl<'a> PerGame<'a> {
    pub fn start(output: &'a Output, kind: Kind, stop: &Stop) -> Result<Self> {
        let (mut file, commit) = output.begin().map_err(|source| output.error(source))?;
        let ((to_writer, work), (done, from_writer)) = (channel::<Option<Vec<u8>>>(), channel());
        let write = move || {
            let _nobody_listens = done.send(Ok(Vec::new()));
            for rows in work {
                let Some(mut rows) = rows else {
                    return drop(done.send(commit.finish(&file).map(|()| Vec::new())));
                };
                let written = file.write_all(&rows);
                rows.clear();
                let _nobody_listens = done.send(written.map(|()| rows));
            }
        };
        let writer =
            Some(thread::Builder::new().spawn(write).map_err(|source| output.error(source))?);
        let rows = format!("{},index,outcome,moves\n", setup_names(kind).join(",")).into_bytes();
        Ok(Self { output, stop: stop.clone(), rows, to_writer, from_writer, writer })
    }

    /// Adds the games from `first` on. Each has a result for each of `setups`.
    pub fn add(&mut self, setups: &[Setup], first: u64, results: &[Bin]) -> Result<()> {
        let head = |setup: &Setup| list(setup.record().iter().map(|(_, value)| value), ",") + ",";
        let heads: Vec<_> = setups.iter().map(head).collect();
        let mut index = Odometer(first.to_string().into_bytes());
        for game in results.chunks(setups.len()) {
            for (head, bin) in heads.iter().zip(game) {
                self.rows.extend(head.as_bytes());
                self.rows.extend(&index.0);
                self.rows.push(b',');
                self.rows.extend(bin.outcome.word().as_bytes());
                self.rows.push(b',');
                self.rows.extend(itoa::Buffer::new().format(bin.moves).as_bytes());
                self.rows.push(b'\n');
            }
            index.advance();
            if self.rows.len() >= BUFFER {
                self.hand_over()?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.hand_over()?;
        self.await_buffer()?;
        let _writer_has_left = self.to_writer.send(None);
        self.await_buffer().map(drop)
    }

    fn hand_over(&mut self) -> Result<()> {
        let empty = self.await_buffer()?;
        let _writer_has_left = self.to_writer.send(Some(std::mem::replace(&mut self.rows, empty)));
        Ok(())
    }

    fn await_buffer(&mut self) -> Result<Vec<u8>> {
        while self.writer.is_some() {
            match self.from_writer.recv_timeout(Duration::from_millis(200)) {
                Ok(buffer) => return buffer.map_err(|source| self.output.error(source)),
                Err(RecvTimeoutError::Timeout)
                    if self.output.is_file() || !self.stop.requested() => {}
                Err(_) => self.writer = None,
            }
        }
        Ok(Vec::new())
    }
}

impl Drop for PerGame<'_> {
    /// Lets the writer remove an unfinished draft before the process ends.
    fn drop(&mut self) {
        self.to_writer = channel().0;
        if let Some(writer) = self.writer.take().filter(|_| self.output.is_file()) {
            let _cannot_panic = writer.join();
        }
    }
}

/// A number in decimal digits. Counting up is quicker than formatting each anew.
struct Odometer(Vec<u8>);

impl Odometer {
    fn advance(&mut self) {
        for digit in self.0.iter_mut().rev() {
            if *digit < b'9' {
                *digit += 1;
                return;
            }
            *digit = b'0';
        }
        self.0.insert(0, b'1');
    }
}
