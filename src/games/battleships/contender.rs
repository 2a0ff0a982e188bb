//! A strategy with its name: built in, written against the trait, or another program.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use fearless_simd::Fallback;

use super::bits::with_words;
use super::bot::Bot;
use super::seat::{Seat, Seated};
use super::strategy::{Builtin, Cache, Fault, Guest};
use super::{Rules, Strategy};
use crate::engine::Stop;
use crate::error::{Error, Result};
use crate::simd::Backend;
use crate::text::{Keyword, quoted};

/// The name of a strategy. Letter case is kept but does not tell names apart.
#[derive(Clone, Debug)]
pub(crate) struct Name(Arc<str>);

impl Name {
    const LONGEST: usize = 64;

    pub fn new(name: &str) -> Result<Self, String> {
        let plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '-' || letter == '_';
        let starts_well = name.starts_with(|letter: char| letter.is_ascii_alphabetic());
        if !starts_well || !name.chars().all(plain) || name.len() > Self::LONGEST {
            let rule = "a letter, then letters, digits, - or _";
            return Err(format!(
                "{} is no name: use {rule}, up to {}",
                quoted(name),
                Self::LONGEST
            ));
        }
        Ok(Self(Builtin::parse(name).map_or(name, |builtin| builtin.word()).into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        let lower = |letter: u8| letter.to_ascii_lowercase();
        self.0.bytes().map(lower).cmp(other.0.bytes().map(lower))
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl Eq for Name {}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A named strategy that can be entered in a batch.
#[derive(Clone)]
pub struct Contender {
    pub(crate) name: Name,
    kind: Kind,
}

type Maker = dyn Fn(&Rules) -> Box<dyn Strategy> + Send + Sync;

#[derive(Clone)]
enum Kind {
    Builtin(Builtin),
    Custom(Arc<Maker>),
    Bot(Arc<Bot>),
}

impl Contender {
    /// One of `random`, `hunt`, `parity`, `density`, `posterior` and `lookahead`.
    pub fn builtin(name: &str) -> Result<Self> {
        let unknown = |reason| Error::Invalid(format!("unknown --strategy: {reason}"));
        Builtin::parse(name).map(Self::of).map_err(unknown)
    }

    /// A strategy of your own. `make` is called for each worker thread.
    ///
    /// The name is a letter, then letters, digits, `-` or `_`.
    pub fn custom<T: Strategy + 'static>(
        name: &str,
        make: impl Fn(&Rules) -> T + Send + Sync + 'static,
    ) -> Result<Self> {
        let kind = Kind::Custom(Arc::new(move |rules| Box::new(make(rules))));
        Ok(Self { name: Name::new(name).map_err(Error::Invalid)?, kind })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    pub(crate) fn of(builtin: Builtin) -> Self {
        Self { name: Name(builtin.word().into()), kind: Kind::Builtin(builtin) }
    }

    pub(crate) fn of_bot(name: Name, bot: Bot) -> Self {
        Self { name, kind: Kind::Bot(Arc::new(bot)) }
    }

    /// In the order of their names, or else a name that comes twice.
    pub(crate) fn lined_up(mut contenders: Vec<Self>) -> Result<Vec<Self>, Name> {
        contenders.sort_by(|a, b| a.name.cmp(&b.name));
        match contenders.windows(2).find(|pair| pair[0].name == pair[1].name) {
            Some(pair) => Err(pair[0].name.clone()),
            None => Ok(contenders),
        }
    }

    pub(crate) fn as_builtin(&self) -> Option<Builtin> {
        if let Kind::Builtin(builtin) = self.kind { Some(builtin) } else { None }
    }

    pub(crate) fn as_bot(&self) -> Option<&Bot> {
        if let Kind::Bot(bot) = &self.kind { Some(bot) } else { None }
    }

    /// The revision of its results. A bot is started, to ask it.
    pub(crate) fn revision(&self, rules: &Rules, stop: &Stop) -> Result<u64, Fault> {
        match &self.kind {
            Kind::Builtin(builtin) => Ok(builtin.revision()),
            Kind::Custom(_) => Ok(1),
            Kind::Bot(bot) => bot.revision(rules, stop),
        }
    }

    pub(super) fn seat(
        &self,
        rules: &Rules,
        backend: Backend,
        cache: &Cache,
        stop: &Stop,
    ) -> Box<dyn Seat> {
        let plain = Fallback::new();
        match &self.kind {
            Kind::Builtin(builtin) => builtin.seat(rules, backend, cache, stop),
            Kind::Custom(make) => {
                with_words!(rules.size, W => Seated::<_, _, W>::boxed(plain, Guest(make(rules)), rules, stop))
            }
            Kind::Bot(bot) => {
                with_words!(rules.size, W => Seated::<_, _, W>::boxed(plain, bot.hunter(rules, stop), rules, stop))
            }
        }
    }
}

impl fmt::Debug for Contender {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Contender").field(&self.name()).finish()
    }
}
