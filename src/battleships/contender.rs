//! A strategy with its name: built in, written against the trait, or another program.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use fearless_simd::Simd;

use super::bitboard::{Bitboard, SmallBoard};
use super::game::AnyHunter;
use super::geometry::SMALL_SIDE;
use super::hunters::bayesian::{Bayesian, Evaluator};
use super::hunters::bot::{Bot, BotHunter};
use super::hunters::cache::Cache;
use super::hunters::custom::CustomHunter;
use super::hunters::density::{Density, PlainMap};
use super::hunters::hunt::{Everywhere, Hunt, SearchArea};
use super::hunters::lookahead::mean_field::{self, MeanField};
use super::hunters::order::{RandomKeys, Shuffle};
use super::hunters::parity::SmallestLattice;
use super::hunters::random::Random;
use super::hunters::robust::Robust;
use super::hunters::{Builtin, Fault, lookahead, posterior};
use super::inference::{MOST_SHIPS, is_within_reach};
use super::{Name, Rules, Strategy};
use crate::error::{Error, Result};
use crate::simd::{Backend, with_isa};
use crate::stop::Stop;
use crate::text::Keyword;

/// A named strategy that can be entered in a batch, and borrows nothing.
pub type Contender = ScopedContender<'static>;

/// A named strategy that can be entered in a batch. It may borrow for `'a`, from your parameters
/// for instance.
#[derive(Clone)]
pub struct ScopedContender<'a> {
    pub(crate) name: Name,
    source: Source<'a>,
}

#[derive(Clone)]
enum Source<'a> {
    Builtin(Builtin),
    Custom(Arc<dyn Factory + 'a>),
    Bot(Arc<Bot>),
}

/// Makes a worker's own strategy. Unlike `dyn Fn`, it lets a contender's lifetime be shortened.
trait Factory: Send + Sync {
    fn make(&self, rules: &Rules) -> Box<dyn Strategy + '_>;
}

impl<T: Strategy, F: Fn(&Rules) -> T + Send + Sync> Factory for (F, PhantomData<fn() -> T>) {
    fn make(&self, rules: &Rules) -> Box<dyn Strategy + '_> {
        Box::new(self.0(rules))
    }
}

impl<'a> ScopedContender<'a> {
    /// One of `random`, `hunt`, `parity`, `robust`, `density`, `posterior` and `lookahead`.
    pub fn builtin(name: &str) -> Result<Self> {
        let unknown = |reason| Error::Invalid(format!("unknown strategy: {reason}"));
        Builtin::parse(name).map(Self::of).map_err(unknown)
    }

    /// A strategy of your own. `make` is called for each worker thread.
    ///
    /// The name is a letter, then letters, digits, `.`, `-` or `_`.
    pub fn custom<T: Strategy + 'a>(
        name: &str,
        make: impl Fn(&Rules) -> T + Send + Sync + 'a,
    ) -> Result<Self> {
        let source = Source::Custom(Arc::new((make, PhantomData::<fn() -> T>)));
        Ok(Self { name: Name::new(name).map_err(Error::Invalid)?, source })
    }

    /// A program that speaks the bot protocol, and has `timeout` for each line.
    pub fn bot(name: &str, program: &str, arguments: &[&str], timeout: Duration) -> Result<Self> {
        let command = [program].iter().chain(arguments).map(|&word| word.into()).collect();
        Ok(Self::of_bot(
            Name::new(name).map_err(Error::Invalid)?,
            Bot::new(command, timeout, false),
        ))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    pub(crate) fn of(builtin: Builtin) -> Self {
        Self { name: builtin.into(), source: Source::Builtin(builtin) }
    }

    pub(crate) fn of_bot(name: Name, bot: Bot) -> Self {
        Self { name, source: Source::Bot(Arc::new(bot)) }
    }

    /// In the order of their names, or else a name that comes twice.
    pub(crate) fn sorted(mut contenders: Vec<Self>) -> Result<Vec<Self>, Name> {
        contenders.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        match contenders.windows(2).find(|pair| pair[0].name == pair[1].name) {
            Some(pair) => Err(pair[0].name.clone()),
            None => Ok(contenders),
        }
    }

    pub(crate) fn as_builtin(&self) -> Option<Builtin> {
        if let Source::Builtin(builtin) = self.source { Some(builtin) } else { None }
    }

    pub(crate) fn stand_in_notice(&self, rules: &Rules) -> Option<String> {
        let builtin = self.as_builtin()?;
        stand_in_notice(builtin.word(), builtin.revision(), rules)
    }

    pub(crate) fn as_bot(&self) -> Option<&Bot> {
        if let Source::Bot(bot) = &self.source { Some(bot) } else { None }
    }

    /// The revision of its results. A bot is started, to ask it. Fails if it would misread the rules.
    pub(crate) fn revision(&self, rules: &Rules, stop: &Stop) -> Result<u64, Fault> {
        let rules = &rules.as_told();
        match &self.source {
            Source::Builtin(builtin) => Ok(builtin.revision()),
            Source::Custom(_) if rules.protocol() == 1 => Ok(1),
            Source::Custom(factory) => {
                CustomHunter::new(|| factory.make(rules), rules, stop).map(|_| 1)
            }
            Source::Bot(bot) => bot.revision(rules, stop),
        }
    }

    pub(super) fn hunter(
        &self,
        rules: &Rules,
        backend: Backend,
        cache: &Cache,
        stop: &Stop,
    ) -> Result<Box<dyn AnyHunter + '_>, Fault> {
        let rules = &rules.as_told();
        Ok(match &self.source {
            Source::Builtin(builtin) => builtin_hunter(*builtin, rules, backend, cache, stop),
            Source::Custom(factory) => {
                Box::new(CustomHunter::new(|| factory.make(rules), rules, stop)?)
            }
            Source::Bot(bot) => Box::new(BotHunter::start(bot, rules, stop)?),
        })
    }
}

impl fmt::Debug for ScopedContender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Contender").field(&self.name()).finish()
    }
}

/// Its name.
impl fmt::Display for ScopedContender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// The strategy that plays for `builtin`: beyond their reach, the slow ones play as `density`.
pub(super) fn stand_in(builtin: Builtin, rules: &Rules) -> Builtin {
    match builtin {
        Builtin::Posterior if !is_within_reach(rules) => Builtin::Density,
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

pub(super) fn builtin_hunter(
    builtin: Builtin,
    rules: &Rules,
    backend: Backend,
    cache: &Cache,
    stop: &Stop,
) -> Box<dyn AnyHunter> {
    fn searching<A: SearchArea<Bitboard> + 'static>(rules: &Rules) -> Box<dyn AnyHunter> {
        match rules.grid().is_small() {
            true => Box::new(Hunt::<A, RandomKeys>::new(rules)),
            false => Box::new(Hunt::<A, Shuffle>::new(rules)),
        }
    }
    fn evaluator<S: Simd>(simd: S, builtin: Builtin) -> Evaluator {
        match builtin {
            Builtin::Lookahead => Box::new(move |evidence| lookahead::evaluate(simd, evidence)),
            _ => Box::new(move |evidence| posterior::evaluate(simd, evidence)),
        }
    }
    fn robust<S: Simd>(simd: S, rules: &Rules) -> Box<dyn AnyHunter> {
        match rules.grid().is_small() {
            true => Box::new(Robust::<_, SmallBoard>::new(simd, rules)),
            false => Box::new(Robust::<_, Bitboard>::new(simd, rules)),
        }
    }
    match stand_in(builtin, rules) {
        Builtin::Random => Box::new(Random::new(rules)),
        Builtin::Hunt => searching::<Everywhere>(rules),
        Builtin::Parity => searching::<SmallestLattice<_>>(rules),
        Builtin::Robust => {
            with_isa!(backend, Avx2, simd => robust(simd, rules), else robust(crate::simd::baseline(), rules))
        }
        Builtin::Density => Box::new(Density::new(rules, PlainMap::new(rules))),
        Builtin::Lookahead if !is_within_reach(rules) => with_isa!(
            backend, Avx2, simd => Box::new(MeanField::new(simd, rules, stop)),
            else Box::new(MeanField::new(crate::simd::baseline(), rules, stop))
        ),
        Builtin::Posterior | Builtin::Lookahead => {
            let evaluate = with_isa!(backend, Avx2, simd => evaluator(simd, builtin), else evaluator(crate::simd::baseline(), builtin));
            Box::new(Bayesian::new(builtin, evaluate, rules, cache, stop))
        }
    }
}
