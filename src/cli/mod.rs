//! The command line: arguments, a module for each command, and what appears in the terminal.

mod args;
mod batch;
mod commands;
mod exact;
mod files;
mod laws;
mod outputs;
mod progress;
mod report;
mod signals;
mod watch;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};

use crate::error::{Error, Result};
use crate::games::battleships::bot;
use crate::text::{harmless, list, quoted};

/// The whole `rollcast` command: reads the arguments of this process, and does what they say.
pub fn command_line() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => dispatch(cli.command),
        Err(wrong) if wrong.use_stderr() => {
            tell(wrong.to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(help) => help.print().map_err(Error::from),
    };
    let status = match result {
        Ok(()) => 0,
        Err(error) if error.is_broken_pipe() => 0,
        Err(error) => {
            tell(format_args!("error: {error}"));
            if matches!(error, Error::Invalid(_)) { 2 } else { 1 }
        }
    };
    ExitCode::from(signals::exit_status().filter(|_| status == 0).unwrap_or(status))
}

fn dispatch(command: Command) -> Result<()> {
    match command {
        Command::Run(args) => batch::run(&args, batch::Mode::Run),
        Command::Compare(args) => batch::run(&args, batch::Mode::Compare),
        Command::Replay(args) => watch::replay(&args),
        Command::Play(args) => watch::play(&args),
        Command::Exact(args) => exact::exact(&args),
        Command::Merge(args) => files::merge(&args),
        Command::Report(args) => files::report(&args),
        Command::Bot { strategy } => {
            bot::serve(strategy, &mut io::stdin().lock(), &mut io::stdout().lock())
        }
        Command::Completions { shell } => print(|out| {
            // It would panic if it could not write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rollcast", &mut script);
            Ok(out.write_all(&script)?)
        }),
        Command::Man { command } => print(|out| manual(command.as_deref(), out)),
    }
}

fn manual(command: Option<&str>, out: &mut dyn Write) -> Result<()> {
    let mut all = Cli::command().disable_help_subcommand(true);
    all.build();
    let page = command.map_or(Ok(&all), |name| {
        let known = list(all.get_subcommands().map(clap::Command::get_name), ", ");
        all.find_subcommand(name)
            .ok_or(Error::Invalid(format!("{} is not one of {known}", quoted(name))))
    })?;
    Ok(clap_mangen::Man::new(page.clone()).render(out)?)
}

/// Writes to standard output, without colour unless that is a terminal that wants it.
fn print(contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    let written = contents(&mut out);
    written.and(out.flush().map_err(Error::from))
}

/// Writes to standard error. Messages may quote foreign text, so control codes are spelled out.
fn tell(message: impl std::fmt::Display) {
    let _nobody_listens =
        writeln!(io::stderr(), "{}", list(message.to_string().split('\n').map(harmless), "\n"));
}

fn warn(message: String) {
    tell(format_args!("warning: {message}"));
}
