//! Paired differences, and the verdict of a gate.

use std::io;

use super::layout::{Row, cell, decimals, ends, labelled, p_value, table, varying_cells};
use crate::battleships::Name;
use crate::cli::reports::Surface;
use crate::results::StrategyId;
use crate::results::gate::{Gate, Standing};
use crate::results::report::{Heading, Pair, Winner};
use crate::stats::{Decision, Sprt};
use crate::text::{counted, grouped};

pub(super) struct PairTable<'a> {
    pub pairs: &'a [Pair<'a>],
    pub baseline: Option<&'a Name>,
    pub heading: &'a Heading,
    /// A number of games that need not be shown.
    pub usual_games: Option<u64>,
    /// What they are differences of.
    pub measure: &'a str,
    pub label: &'a dyn Fn(&StrategyId) -> String,
}

impl PairTable<'_> {
    pub fn write(&self, out: &mut dyn Surface) -> io::Result<()> {
        let (places, measure) =
            (self.pairs.iter().map(|pair| decimals(pair.difference.interval)), self.measure);
        let Some(places) = places.max() else { return Ok(()) };
        match self.baseline {
            Some(name) => writeln!(
                out,
                "\nOn the same fleets, each strategy's gain: the {measure} of {name} minus its own:"
            )?,
            None => writeln!(out, "\nOn the same fleets, a's {measure} minus b's:")?,
        }
        table(self.pairs.len(), &|at| self.row(&self.pairs[at], places), out)
    }

    fn row(&self, pair: &Pair, places: usize) -> Row {
        let (label, mut row) = (self.label, varying_cells(pair.rules, self.heading));
        let (difference, [mean, first_fewer, second_fewer]) = match self.baseline {
            Some(baseline) => {
                let (other, gain) = pair.gain_over(baseline);
                row.push(cell("strategy", label(other)));
                (gain, ["gain", "loses", "wins"])
            }
            None => {
                row.extend([cell("a", label(pair.a)), cell("b", label(pair.b))]);
                (pair.difference, ["mean", "a fewer", "b fewer"])
            }
        };
        let verdict = match pair.winner {
            Winner::Is(strategy) => format!("{} is better", label(strategy)),
            Winner::NoneShown => "no difference shown".into(),
            Winner::Identical => "identical".into(),
        };
        let share = |games: u64| format!("{:.1}%", 100.0 * games as f64 / difference.games as f64);
        let is_usual = self.usual_games == Some(difference.games);
        row.extend([
            cell("games", if is_usual { String::new() } else { grouped(difference.games) }),
            cell(mean, format!("{:+.places$}", difference.mean)),
            cell("95% interval", ends(difference.interval, places)),
            cell("p (Holm)", p_value(pair.p_holm, "")),
            cell(first_fewer, share(difference.a_better)),
            cell(second_fewer, share(difference.b_better)),
            cell("verdict", verdict),
        ]);
        row
    }
}

/// In a sentence.
pub(in crate::cli) fn verdict(Standing { gate, gain, decision, .. }: &Standing) -> String {
    let (Gate { test: Sprt { low, high }, baseline, candidate, .. }, games) =
        (gate, counted(gain.games, "game"));
    match decision {
        Some(Decision::High) => format!(
            "PASSED after {games}: the gain of {candidate} over {baseline} is above {low}; it measured {:+.2}",
            gain.mean
        ),
        Some(Decision::Low) => format!(
            "FAILED after {games}: the gain of {candidate} over {baseline} is below {high}; it measured {:+.2}",
            gain.mean
        ),
        None => format!(
            "UNDECIDED after {games}: it takes more to tell a gain of {low} from one of {high}"
        ),
    }
}

pub(super) fn write_gate(standing: &Standing, out: &mut dyn Surface) -> io::Result<()> {
    let (Sprt { low, high }, bound) = (standing.gate.test, Sprt::BOUND);
    labelled("Gate", verdict(standing), out)?;
    let is_clear = standing.decision.is_some() && standing.log_ratio.abs() < bound;
    let rule = if is_clear {
        "but the gain was so far beyond its bound that this decided".into()
    } else {
        format!("and +-{bound} decides")
    };
    [
        format!("The chance is at most 5% of wrongly passing a gain of {low} or less, or failing one of {high} or more."),
        "Between them it may go either way. Stopping early flatters the figures above: trust the verdict.".into(),
        format!("The log-likelihood ratio is {:+.2}, {rule}.", standing.log_ratio),
    ]
    .iter()
    .try_for_each(|line| labelled("", line, out))
}
