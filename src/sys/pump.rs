//! A writer with a thread of its own (double buffering). Making the bytes overlaps with writing
//! them, and a reader who has stalled cannot keep an interrupt from being answered.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use crate::stop::Stop;

const BUFFER: usize = 1 << 18;
/// After an interrupt, a reader has so long to take each buffer.
const PATIENCE: Duration = Duration::from_millis(300);

pub(super) struct Pump {
    buffer: Vec<u8>,
    to_thread: Sender<Vec<u8>>,
    from_thread: Receiver<io::Result<Vec<u8>>>,
    /// The other buffer, unless the thread has it.
    spare: Option<Vec<u8>>,
    /// Once this is requested, it gives up on a stalled reader with [`ErrorKind::TimedOut`].
    gives_up_on: Option<Stop>,
}

impl Pump {
    pub fn start(mut file: File, gives_up_on: Option<Stop>) -> io::Result<Self> {
        let ((to_thread, full), (emptied, from_thread)) = (channel::<Vec<u8>>(), channel());
        thread::Builder::new().spawn(move || {
            for mut buffer in full {
                let written = file.write_all(&buffer);
                buffer.clear();
                let _nobody_listens = emptied.send(written.map(|()| buffer));
            }
        })?;
        Ok(Self {
            buffer: Vec::new(),
            to_thread,
            from_thread,
            spare: Some(Vec::new()),
            gives_up_on,
        })
    }

    fn await_spare(&mut self) -> io::Result<Vec<u8>> {
        loop {
            match self
                .spare
                .take()
                .map_or_else(|| self.from_thread.recv_timeout(PATIENCE), |spare| Ok(Ok(spare)))
            {
                // After a failure the thread has no buffer to give back.
                Ok(spare) => return spare.inspect_err(|_| self.spare = Some(Vec::new())),
                Err(RecvTimeoutError::Timeout)
                    if !self.gives_up_on.as_ref().is_some_and(Stop::is_requested) => {}
                Err(_) => {
                    return Err(io::Error::new(ErrorKind::TimedOut, "its reader has stalled"));
                }
            }
        }
    }

    fn hand_over(&mut self) -> io::Result<()> {
        let spare = self.await_spare()?;
        self.to_thread.send(std::mem::replace(&mut self.buffer, spare)).map_err(io::Error::other)
    }
}

impl Write for Pump {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() >= BUFFER {
            self.hand_over()?;
        }
        self.buffer.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.buffer.is_empty() {
            self.hand_over()?;
        }
        self.spare = Some(self.await_spare()?);
        Ok(())
    }
}
