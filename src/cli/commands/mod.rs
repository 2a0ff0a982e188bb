//! The commands. Each turns its flags into a call of the library, and shows the report.

// Imports point down this list.
mod batches;
mod manual;
mod others;

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;

use rollcast::battleships::{self, Contender};
use rollcast::{Destinations, Notice, Outputs, PageNotes, Report, Result, Run, Stop, Table};

use super::args::{Command, Invocation, Tables, WholeReportArgs, with_flags};
use super::signals;
use super::terminal::progress::{Progress, Style};
use super::terminal::{print, tell};

/// Returns the exit status.
pub(super) fn dispatch(command: Command, invocation: &Invocation) -> Result<u8> {
    let done = match command {
        Command::Run(args) => return batches::batch(&args, |run| run.apart(), invocation),
        Command::Compare(args) => return batches::batch(&args, |run| run.compare(), invocation),
        Command::Review(args) => return batches::review(&args, invocation),
        Command::Advise(args) => others::advise(&args, invocation),
        Command::Worst(args) => others::worst(&args, invocation),
        Command::Layouts(args) => others::layouts(&args),
        Command::Replay(args) => others::replay(&args, invocation),
        Command::Play(args) => others::play(args),
        Command::Exact(args) => others::exact(&args, invocation),
        Command::Merge(args) => others::merge(args),
        Command::Report(args) => others::report(&args, invocation),
        Command::Bot { strategy } => battleships::serve(
            &Contender::builtin(&strategy)?,
            &mut io::stdin().lock(),
            &mut io::stdout().lock(),
        ),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man { command } => manual::man_page(command.as_deref()),
    };
    done.map(|()| 0)
}

fn notify(notice: Notice) {
    tell(with_flags(&notice.to_string()));
}

/// What every command with outputs needs: its signals, its outputs and its progress bar.
struct Session<'a> {
    stop: Stop,
    invocation: &'a Invocation,
    progress: RefCell<Option<Progress>>,
}

impl<'a> Session<'a> {
    fn start(plays: bool, invocation: &'a Invocation) -> Result<Self> {
        Ok(Self { stop: signals::listen(plays)?, invocation, progress: RefCell::default() })
    }

    fn notify(&self, notice: Notice) {
        match &*self.progress.borrow() {
            Some(progress) => progress.around(|| notify(notice)),
            None => notify(notice),
        }
    }

    /// `tables` are the command's own, and `inputs` the files that it reads.
    fn destinations(
        &self,
        tables: Tables,
        whole: &WholeReportArgs,
        inputs: Vec<PathBuf>,
    ) -> Destinations {
        let tables =
            tables.into_iter().chain([(Table::Json, &whole.json), (Table::Html, &whole.html)]);
        Destinations {
            tables: tables.filter_map(|(table, path)| Some((table, path.clone()?))).collect(),
            inputs,
            summed: Vec::new(),
            overwrite: whole.overwrite,
            page: PageNotes {
                title: whole.title.clone(),
                command: Some(self.invocation.without_seed()),
            },
        }
    }

    /// Connects some work to the signals, the outputs and the progress bar, which counts `unit`s.
    fn connect<'b>(
        &'b self,
        run: Run<'b>,
        outputs: &'b Outputs,
        style: Style,
        unit: &'static str,
    ) -> Run<'b> {
        let show = move |now| {
            self.progress.borrow_mut().get_or_insert_with(|| Progress::new(style, unit)).show(now)
        };
        run.save_to(outputs)
            .stop_on(&self.stop)
            .on_notice(|notice| self.notify(notice))
            .on_progress(show)
    }

    /// Prints a report, unless a table has gone to standard output.
    fn show(&self, report: &dyn Report, outputs: &Outputs) -> Result<()> {
        self.progress.take();
        if outputs.use_stdout() {
            Ok(())
        } else {
            print(|out| Ok(out.write_all(report.styled_text().as_bytes())?))
        }
    }
}
