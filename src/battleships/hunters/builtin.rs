//! The list of the built-in strategies, and how to make a hunter of each.

use super::adaptive::Adaptive;
use super::cache::Cache;
use super::density::{Density, PlainMap};
use super::hunt::Hunt;
use super::lookahead::mean_field;
use super::random::Random;
use super::robust::{self, Parameters, robust_hunter};
use super::{lookahead, posterior};
use crate::battleships::Rules;
use crate::battleships::game::AnyHunter;
use crate::battleships::geometry::SMALL_SIDE;
use crate::battleships::habits::Habits;
use crate::battleships::inference::{MOST_SHIPS, has_marginals};
use crate::simd::{Backend, baseline, with_isa};
use crate::stop::Stop;
use crate::text::{Keyword, keywords};

keywords! {
    /// The built-in strategies, the weakest against uniform fleets first.
    pub enum Builtin {
        Random = "random",
        Hunt = "hunt",
        Parity = "parity",
        Robust = "robust",
        Density = "density",
        Adaptive = "adaptive",
        Posterior = "posterior",
        Lookahead = "lookahead",
    }
}

impl Builtin {
    pub const FAST: [Self; 4] = [Self::Random, Self::Hunt, Self::Parity, Self::Density];

    /// It rises only when a seed's games change.
    pub fn revision(self) -> u64 {
        match self {
            Self::Robust => robust::REVISION,
            Self::Lookahead => lookahead::REVISION,
            _ => 1,
        }
    }

    pub fn has_heat_map(self) -> bool {
        self >= Self::Robust
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Random => "fires at any untried cell",
            Self::Hunt => "fires at random until it hits, then finishes that ship",
            Self::Parity => "like hunt, on a lattice that no ship afloat can slip through",
            Self::Robust => {
                "like density, partly at random, so that no layout is far worse (still improving)"
            }
            Self::Density => "fires where most placements of the ships afloat cross",
            Self::Adaptive => "like density, and learns the hider's habits from --past fleets",
            Self::Posterior => "fires by each cell's probability over whole layouts (slow)",
            Self::Lookahead => {
                "weighs what a shot does for the rest of the game (strongest; still improving)"
            }
        }
    }
}

/// The strategy that plays for `builtin`: beyond their reach, the slow ones play as `density`.
pub(crate) fn stand_in(builtin: Builtin, rules: &Rules) -> Builtin {
    match builtin {
        Builtin::Posterior if !has_marginals(rules) => Builtin::Density,
        Builtin::Lookahead if rules.grid().longer_side() > mean_field::LONGEST_SIDE => {
            Builtin::Density
        }
        _ => builtin,
    }
}

/// Says so, if the strategy of this name and revision plays as another under these rules.
pub(crate) fn stand_in_notice(name: &str, revision: u64, rules: &Rules) -> Option<String> {
    let builtin = Builtin::parse(name).ok()?;
    // Revision 1 of `lookahead`, which files still hold, had the reach of `posterior`.
    let alike =
        if (builtin, revision) == (Builtin::Lookahead, 1) { Builtin::Posterior } else { builtin };
    let other = Some(stand_in(alike, rules)).filter(|&other| other != alike)?;
    let side = if alike == Builtin::Lookahead { mean_field::LONGEST_SIDE } else { SMALL_SIDE };
    let beyond = match rules.grid().is_small() {
        true => format!("against more than {MOST_SHIPS} ships"),
        false => format!("on a board with a side of more than {side}"),
    };
    Some(format!("{builtin} plays as {other} {beyond}"))
}

pub fn builtin_hunter(
    builtin: Builtin,
    rules: &Rules,
    backend: Backend,
    cache: &Cache,
    stop: &Stop,
) -> Box<dyn AnyHunter> {
    match stand_in(builtin, rules) {
        Builtin::Random => Box::new(Random::new(rules)),
        Builtin::Hunt => Box::new(Hunt::new(rules, false)),
        Builtin::Parity => Box::new(Hunt::new(rules, true)),
        Builtin::Robust => robust_hunter(rules, &Parameters::shipped(rules), backend),
        Builtin::Density => Box::new(Density::new(rules, PlainMap::new(rules))),
        Builtin::Adaptive => {
            let habits = Habits::new(rules, backend);
            with_isa!(backend, Avx2, simd => Box::new(Adaptive::new(simd, rules, habits)), else Box::new(Adaptive::new(baseline(), rules, habits)))
        }
        Builtin::Posterior => posterior::hunter(rules, backend, cache, stop),
        Builtin::Lookahead => lookahead::hunter(rules, backend, cache, stop),
    }
}
