//! A strategy with its name: built in, written against the trait, or another program.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use super::game::AnyHunter;
use super::hunters::bot::{Bot, BotHunter, Program};
use super::hunters::builtin::{builtin_hunter, stand_in_notice};
use super::hunters::cache::Cache;
use super::hunters::custom::CustomHunter;
use super::hunters::{Builtin, Fault};
use super::round::PlayRounds;
use super::{Name, Round, Rules, Strategy};
use crate::error::{Error, Result, within};
use crate::simd::Backend;
use crate::stop::Stop;
use crate::text::Keyword;

/// A named strategy that can be entered in a batch. It may borrow for `'a`, from your parameters
/// for instance.
#[derive(Clone)]
pub struct Contender<'a> {
    pub(crate) name: Name,
    source: Source<'a>,
    /// For a batched strategy: how many games it likes at once, and the function that plays them.
    pub(super) batched: Option<(u64, Arc<PlayRounds<'a>>)>,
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

impl<'a> Contender<'a> {
    /// The built-in strategy of this name. [`Self::built_in`] lists them.
    pub fn builtin(name: &str) -> Result<Self> {
        let unknown = |reason| Error::Invalid(format!("unknown strategy: {reason}"));
        Builtin::parse(name.trim()).map(Self::of).map_err(unknown)
    }

    /// The name of each built-in strategy, and how it hunts.
    pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
        Builtin::ALL.iter().map(|builtin| (builtin.word(), builtin.about()))
    }

    /// A strategy of your own. `make` is called for each worker thread, and again after a forfeit.
    ///
    /// The name has letters, digits, `.`, `-` or `_`, and is not that of a built-in strategy.
    pub fn custom<T: Strategy + 'a>(
        name: &str,
        make: impl Fn(&Rules) -> T + Send + Sync + 'a,
    ) -> Result<Self> {
        let source = Source::Custom(Arc::new((make, PhantomData::<fn() -> T>)));
        Ok(Self { name: own_name(name).map_err(Error::Invalid)?, source, batched: None })
    }

    /// Lets a [custom](Self::custom) strategy play `size` games side by side, up to 65,536, so that a
    /// neural network can be called once for all of them.
    ///
    /// In a batch, `play` takes the place of the [`Strategy`], which still serves for replays and as a
    /// bot, and must choose the same shots. `play` may get more or fewer rounds than `size`. It ends
    /// each, unless it is stopped, leaves them in their order, and returns the time that it thought.
    pub fn batched(
        self,
        size: u64,
        play: impl Fn(&mut Vec<Round>, &Stop) -> Duration + Send + Sync + 'a,
    ) -> Result<Self> {
        if !matches!(self.source, Source::Custom(_)) {
            return Err(Error::invalid("only a custom strategy can be batched"));
        }
        let size = within("batch size", size, 1..=1 << 16)?;
        Ok(Self { batched: Some((size, Arc::new(play))), ..self })
    }

    /// A program that speaks the bot protocol, and has `timeout` for each line.
    pub fn bot(name: &str, program: &str, arguments: &[&str], timeout: Duration) -> Result<Self> {
        let command = [program].iter().chain(arguments).map(|&word| word.into()).collect();
        let bot = Bot::new(Program { command, timeout, ..Program::default() });
        Self::of_bot(name, bot).map_err(Error::Invalid)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    pub(crate) fn of(builtin: Builtin) -> Self {
        Self { name: builtin.into(), source: Source::Builtin(builtin), batched: None }
    }

    pub(crate) fn of_bot(name: &str, bot: Bot) -> Result<Self, String> {
        Ok(Self { name: own_name(name)?, source: Source::Bot(Arc::new(bot)), batched: None })
    }

    /// Sorts contenders by name. It fails with a name that comes twice.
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
            Source::Custom(_) => Ok(1),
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

/// Files know a strategy only by its name, so one with a built-in's name would be added to that one.
fn own_name(name: &str) -> Result<Name, String> {
    match Builtin::parse(name) {
        Ok(taken) => Err(format!("{taken} is the name of a built-in strategy: choose another")),
        Err(_) => Name::new(name),
    }
}

impl fmt::Debug for Contender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Contender").field(&self.name()).finish()
    }
}

/// Its name.
impl fmt::Display for Contender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}
