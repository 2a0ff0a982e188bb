//! The command line: it parses the arguments, calls the library, and shows what comes back.

// Imports point down this list.
mod commands;

mod args;

mod signals;
mod terminal;

use std::ffi::OsString;
use std::io::ErrorKind;

use rollcast::Error;
use terminal::tell;

/// Does what these words of a command line say, and returns the exit status.
pub fn main(words: Vec<OsString>) -> u8 {
    let result = match args::parse(&words) {
        Ok((command, invocation)) => commands::dispatch(command, &invocation),
        Err(wrong) if wrong.use_stderr() => {
            tell(wrong.to_string().trim_end());
            return 2;
        }
        Err(help) => help.print().map(|()| 0).map_err(Error::from),
    };
    let status = match result {
        Ok(status) => status,
        Err(error) if error.is_io(ErrorKind::BrokenPipe) => 0,
        // On a terminal, the line editor takes Ctrl-C as a key.
        Err(Error::Stopped) => signals::die_of_interrupt(),
        Err(error) => {
            tell(format_args!("error: {}", args::with_flags(&error.to_string())));
            if let Error::Strategy { replay: Some(command), .. } = &error {
                tell(format_args!("  To see it again: {command}"));
            }
            if matches!(error, Error::Invalid(_)) { 2 } else { 1 }
        }
    };
    signals::die_of_any_signal();
    status
}
