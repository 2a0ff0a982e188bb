//! What appears in the terminal: reports, progress and messages, and the line editor.

pub(super) mod progress;

use std::io::{self, BufWriter, IsTerminal, Write};

use rollcast::{Error, Result, Terminal, harmless};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

/// Writes to standard output, without colour unless that is a terminal that wants it.
pub(super) fn print(contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    let written = contents(&mut out);
    written.and(out.flush().map_err(Into::into))
}

/// Writes to standard error. Messages may quote foreign text, so control codes are spelled out.
pub(super) fn tell(message: impl std::fmt::Display) {
    let lines = Vec::from_iter(message.to_string().split('\n').map(harmless));
    let _nobody_listens = writeln!(io::stderr(), "{}", lines.join("\n"));
}

pub(super) struct LineEditor(DefaultEditor);

impl LineEditor {
    /// `None` unless both standard input and standard output are a terminal.
    pub fn open() -> Option<Self> {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        is_terminal.then(DefaultEditor::new)?.ok().map(Self)
    }
}

impl Terminal for LineEditor {
    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        match self.0.readline(prompt) {
            Ok(line) => {
                let _only_a_convenience = self.0.add_history_entry(&line);
                Ok(Some(line))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => Err(Error::Stopped),
            Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(cause) => Err(Error::Failed(format!("cannot read the input: {cause}"))),
        }
    }

    fn columns(&self) -> usize {
        console::Term::stdout().size().1.into()
    }
}
