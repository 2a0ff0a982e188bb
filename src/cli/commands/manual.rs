//! `completions` and `man`.

use clap::CommandFactory;
use clap_complete::Shell;
use rollcast::{Error, Result};

use crate::cli::args::Cli;
use crate::cli::terminal::print;

pub(super) fn completions(shell: Shell) -> Result<()> {
    // The generator would panic if it could not write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "rollcast", &mut script);
    print(|out| Ok(out.write_all(&script)?))
}

pub(super) fn man_page(command: Option<&str>) -> Result<()> {
    let mut all = Cli::command().disable_help_subcommand(true);
    all.build();
    let page = command.map_or(Ok(&all), |name| {
        let known = Vec::from_iter(all.get_subcommands().map(clap::Command::get_name)).join(", ");
        all.find_subcommand(name).ok_or(Error::Invalid(format!("'{name}' is not one of {known}")))
    })?;
    print(|out| Ok(clap_mangen::Man::new(page.clone()).render(out)?))
}
