//! How far the work is, on standard error.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{
    HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle,
};

use rollcast::abbreviated;

use super::tell;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(in crate::cli) enum Style {
    Auto,
    Bar,
    Lines,
    None,
}

const LINE_EVERY: Duration = Duration::from_secs(10);

/// Counts the work and estimates its rate, whether or not a bar is drawn.
pub(in crate::cli) struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    /// When the next line is due, if lines are wanted.
    next_line: Option<Instant>,
}

impl Progress {
    pub fn new(style: Style, unit: &'static str) -> Self {
        let target = match style {
            Style::Auto if io::stderr().is_terminal() => ProgressDrawTarget::stderr_with_hz(10),
            Style::Bar => ProgressDrawTarget::term_like_with_hz(
                Box::new(console::Term::buffered_stderr()),
                10,
            ),
            _ => ProgressDrawTarget::hidden(),
        };
        let bar = ProgressBar::with_draw_target(None, target).with_finish(ProgressFinish::AndClear);
        if let Ok(look) = ProgressStyle::with_template("{bar:24} {status}") {
            bar.set_style(look.with_key(
                "status",
                move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                    let _never_fails =
                        out.write_str(&status(state.pos(), state.len(), state.per_sec(), unit));
                },
            ));
        }
        Self { bar, unit, next_line: (style == Style::Lines).then(Instant::now) }
    }

    pub fn show(&mut self, now: rollcast::Progress) {
        self.bar.set_length(now.total);
        self.bar.set_position(now.played);
        if self.next_line.is_some_and(|due| Instant::now() >= due) {
            self.next_line = Some(Instant::now() + LINE_EVERY);
            self.write_line();
        }
    }

    /// Takes the bar off the screen while `write` prints something else.
    pub fn around(&self, write: impl FnOnce()) {
        self.bar.suspend(write);
    }

    fn write_line(&self) {
        let rate = self.bar.position() as f64 / self.bar.elapsed().as_secs_f64();
        tell(status(self.bar.position(), self.bar.length(), rate, self.unit));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.next_line.is_some() && self.bar.position() > 0 {
            self.write_line();
        }
    }
}

fn status(done: u64, total: Option<u64>, rate: f64, unit: &str) -> String {
    let total = total.unwrap_or(done).max(done);
    let percent = (100 * u128::from(done)).checked_div(total.into()).unwrap_or(100);
    let eta = match Duration::try_from_secs_f64((total - done) as f64 / rate) {
        Ok(left) if left.as_secs() < u32::MAX.into() => format!("{:#}", HumanDuration(left)),
        _ => "unknown".into(),
    };
    let [done, total, rate] = [done as f64, total as f64, rate].map(abbreviated);
    format!("{percent:3}%  {done} of {total} {unit}, {rate}/s, ETA {eta}")
}
