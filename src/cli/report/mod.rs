//! The report on a batch or on files: for people in the terminal, and as JSON.

mod charts;
pub(super) mod exact;
mod json;
mod layout;
mod ranking;
mod single;
mod sweep;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

pub(super) use layout::abbreviated;
use layout::{heading, labelled, p_value};

use super::laws::Laws;
use super::outputs::{Outputs, worst};
use super::{commands, print, warn};
use crate::engine::Precision;
use crate::error::Result;
use crate::games::Rules;
use crate::games::battleships::Contender;
use crate::simd::Backend;
use crate::tables::{self, Entry, Findings, Subject};
use crate::text::{counted, grouped, list};
use crate::value::Value;

/// What is known only of games that this process played.
pub(super) struct Played {
    pub plan_is_finished: bool,
    pub games: u64,
    pub seconds: f64,
    pub threads: Option<usize>,
    pub backend: Backend,
    /// Each strategy's games per second on one thread.
    pub rates: BTreeMap<(Rules, Subject), f64>,
    /// With the number of points that did not reach it.
    pub precision: Option<(Precision, usize)>,
}

pub(super) struct Report<'a> {
    /// It has at least one entry.
    pub findings: &'a Findings,
    pub laws: &'a Laws,
    pub contenders: &'a [Contender],
    pub batch: Option<&'a Played>,
}

impl Report<'_> {
    /// Writes `--json` and the terminal report, and fails if `--check` does.
    pub fn deliver(&self, outputs: &Outputs) -> Result<()> {
        let json = outputs.write("json", |out| tables::json::write(&self.as_json(), out));
        let shown = if outputs.leave_room_for_report() {
            print(|out| Ok(self.write(out)?))
        } else {
            Ok(())
        };
        if let Some(unchecked) = self.laws.unchecked() {
            warn(format!("--check: {unchecked}"));
        }
        worst([json, shown, self.laws.verdict(self.findings)])
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let entries = &self.findings.entries;
        let swept = heading(entries.iter().map(|entry| &entry.rules), out)?;
        self.write_scope(out)?;
        writeln!(out)?;
        match &entries[..] {
            [entry] => self.write_single(entry, out)?,
            _ if swept.is_empty() && self.findings.kind.has_strategies() => {
                self.write_ranking(out)?
            }
            _ => self.write_sweep(&swept, out)?,
        }
        writeln!(out)?;
        self.write_check(out)?;
        if let Some(batch) = self.batch {
            batch.write(out)?;
        }
        self.write_longest(out)
    }

    /// The line that says which games these are.
    fn write_scope(&self, out: &mut dyn Write) -> io::Result<()> {
        let entries = &self.findings.entries;
        let mut parts = Vec::new();
        if let Some(name) =
            entries[0].subject.strategy().filter(|_| self.has_one(|entry| entry.subject.clone()))
        {
            parts.push(format!("strategy {name}"));
        }
        if self.has_one(|entry| entry.subject.clone())
            && entries[0].subject.revision() != Value::Whole(1)
        {
            parts.push(format!("revision {}", entries[0].subject.revision()));
        }
        let seeds: BTreeSet<_> = entries.iter().flat_map(|entry| &entry.seeds).collect();
        parts.push(match seeds.len() {
            1 => format!("seed {}", list(seeds, "")),
            2..=5 => format!("seeds {} pooled", list(seeds, ", ")),
            many => format!("{} seeds pooled", grouped(many as u64)),
        });
        if self.has_one(|entry| entry.summary.games) {
            parts.push(
                counted(entries[0].summary.games, "game")
                    + if entries.len() > 1 { " each" } else { "" },
            );
        }
        if self.batch.is_some_and(|batch| !batch.plan_is_finished) {
            parts.push("PARTIAL: stopped before the end".into());
        }
        writeln!(out, "{}", list(parts, ", "))
    }

    /// Whether all entries agree in this.
    fn has_one<T: PartialEq>(&self, key: impl Fn(&Entry) -> T) -> bool {
        self.findings.entries.windows(2).all(|pair| key(&pair[0]) == key(&pair[1]))
    }

    /// The exact value of a column of the summary of the entry at `place`.
    fn exact(&self, place: usize, column: &str) -> Option<f64> {
        let moments = &self.laws.of_entries[place].as_ref().ok()?.moments;
        moments.iter().find_map(|field| match field {
            (name, Value::Real(value)) if *name == column => Some(*value),
            _ => None,
        })
    }

    fn rate(&self, entry: &Entry) -> Option<f64> {
        self.batch?.rates.get(&(entry.rules.clone(), entry.subject.clone())).copied()
    }

    fn write_check(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some((fit, _, limit)) = self.laws.worst_fit() {
            let verdict = match fit.freedom {
                _ if fit.p_value < limit && fit.strays > 0 => {
                    "FAILED, with results that cannot happen"
                }
                _ if fit.p_value < limit => "FAILED",
                0 => "no impossible result, but too few games or bins to test more",
                _ => "passed",
            };
            let which = if self.findings.entries.len() > 1 { "the worst fit has " } else { "" };
            let test =
                format!("chi-squared {:.1} on {} degrees of freedom", fit.chi_squared, fit.freedom);
            labelled(
                "Check",
                format_args!("{verdict}: {which}{test}, p {}", p_value(Some(fit.p_value), "= ")),
                out,
            )?;
        }
        self.laws.unchecked().map_or(Ok(()), |unchecked| labelled("Check", unchecked, out))
    }

    fn write_longest(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(entry) = self.findings.entries.iter().max_by_key(|entry| entry.summary.max) else {
            return Ok(());
        };
        let (seed, game) = entry.longest;
        let strategy = entry.subject.strategy();
        let was_entered = self.contenders.iter().any(|one| Some(one.name()) == strategy.as_deref());
        let command = match was_entered || entry.subject.is_built_in() {
            true => {
                commands::replay(&entry.rules, strategy.as_deref(), self.contenders, seed, game)
            }
            false => format!(
                "game {game} of seed {seed}, which only the program that played it can replay"
            ),
        };
        let moves = counted(entry.summary.max as u64, self.findings.kind.move_noun());
        labelled("Longest", format_args!("{moves}: {command}"), out)
    }
}

impl Played {
    /// What ended a run to a precision.
    fn ended_by(&self) -> Option<&'static str> {
        self.precision
            .filter(|_| self.plan_is_finished)
            .map(|(_, short)| if short == 0 { "precision" } else { "cap" })
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.precision.filter(|_| self.plan_is_finished) {
            Some((precision, 0)) => labelled(
                "Stopped",
                format_args!("by the precision: +-{} was reached", precision.0),
                out,
            )?,
            Some((precision, short)) => {
                let short = counted(short as u64, "combination");
                labelled(
                    "Stopped",
                    format_args!("by the cap of -n: +-{} was not reached ({short})", precision.0),
                    out,
                )?;
            }
            None => {}
        }
        if self.games == 0 {
            return labelled("Speed", "no game was played: the file had them", out);
        }
        let threads =
            self.threads.map_or(String::new(), |threads| counted(threads as u64, "thread") + ", ");
        let (rate, games) =
            (abbreviated(self.games as f64 / self.seconds), counted(self.games, "game"));
        labelled(
            "Speed",
            format_args!(
                "{rate} games/s ({games} in {:.3} s, {threads}{})",
                self.seconds,
                self.backend.name()
            ),
            out,
        )
    }
}
