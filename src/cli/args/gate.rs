//! From `--baseline` and `--sprt` to the pairs that are tested, and how.

use clap::Args;

use super::values::nearest;
use crate::battleships::hunters::Builtin;
use crate::battleships::{Contender, Name};
use crate::cli::{Failure, Result};
use crate::error::Refusal;
use crate::games::AnyRules;
use crate::results::gate::Gate;
use crate::stats::Sprt;
use crate::text::{Keyword, list};

#[derive(Args)]
#[command(next_help_heading = "Testing a change (compare, review)")]
pub(in crate::cli) struct GateArgs {
    /// Test only the pairs with this strategy; another's gain is its shots minus that one's
    #[arg(long, value_name = "NAME", value_parser = name)]
    pub baseline: Option<Name>,
    /// Play until a gain of LOW or less (status 3) is told from one of HIGH or more (status 0); -n is then the cap (status 4)
    #[arg(long, value_name = "LOW,HIGH", value_parser = bounds, allow_hyphen_values = true, requires = "baseline", conflicts_with = "precision")]
    pub sprt: Option<Sprt>,
}

pub(super) fn name(text: &str) -> Result<Name, String> {
    Name::new(text.trim())
}

fn bounds(text: &str) -> Result<Sprt, &'static str> {
    let text = text.replace('−', "-");
    let parts = text.trim().trim_matches(['[', ']']).split(',');
    let numbers = parts.map(|part| part.trim().parse().ok().filter(|gain: &f64| gain.abs() <= 1e4));
    match numbers.collect::<Option<Vec<_>>>().as_deref() {
        Some(&[low, high]) if high - low >= 1e-5 => Ok(Sprt { low, high }),
        Some([_, _]) => Err("HIGH must be above LOW, by 0.00001 at least"),
        _ => Err(
            "it must be two gains in shots, such as 0,0.2 to ask for a gain, or -0.2,0 for no loss",
        ),
    }
}

impl GateArgs {
    /// The built-ins that play beside the bots where no strategy is named.
    pub fn beside_bots(&self, usual: &[Builtin]) -> Vec<Builtin> {
        let baseline = self.baseline.iter().filter_map(|name| Builtin::parse(name.as_str()).ok());
        let usual = usual.iter().copied().filter(|_| self.sprt.is_none());
        Vec::from_iter(std::collections::BTreeSet::from_iter(usual.chain(baseline)))
    }

    /// Checks the flags against what is played. `None` without `--sprt`.
    pub fn gate(
        &self,
        contenders: &[Contender<'static>],
        rules: &[AnyRules],
    ) -> Result<Option<Gate>> {
        let Some(baseline) = &self.baseline else { return Ok(None) };
        let (own, others): (Vec<_>, Vec<_>) =
            contenders.iter().partition(|one| one.name == *baseline);
        let ([baseline], [candidate, more @ ..]) = (&own[..], &others[..]) else {
            let reason = format!(
                "name it and one more in --strategy, which now plays {}",
                list(contenders, ", ")
            );
            let others = others.iter().map(|one| one.name());
            return Err(Refusal::new(
                "baseline",
                baseline,
                reason + &nearest(baseline.as_str(), others),
            )
            .into());
        };
        match (self.sprt, rules) {
            (None, _) => Ok(None),
            (Some(_), _) if !more.is_empty() => Err(Failure::invalid(format!(
                "--sprt tests one strategy against the baseline, not {}: choose with --strategy",
                list(others, " and ")
            ))),
            (Some(test), [AnyRules::Battleships(rules)]) => {
                Ok(Some(Gate::new(test, [baseline, candidate].map(|one| one.name.clone()), rules)))
            }
            _ => {
                Err(Failure::invalid("--sprt tests under one set of rules, not a list or a range"))
            }
        }
    }
}
