//! The settings of a game's rules, each declared once.
//!
//! A setting's flag, its list of values, its CSV column, its key in a bot's greeting and its place
//! in a replay command all follow from its [`Setting`]. Values travel as text, as a column spells them.

use std::fmt;

use crate::error::Refusal;
use crate::text::{list, quoted};
use crate::value::{Record, Value};

/// The name under which a preset is given. It is no column: it only stands for other settings.
pub(crate) const PRESET: &str = "rules";

/// The version of the tables. A table has the lowest that has all the columns which its rows need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Format {
    #[default]
    One = 1,
    Two = 2,
    Three = 3,
}

impl Format {
    pub const LATEST: Self = Self::Three;
}

/// What a setting is called, and what its values look like.
#[derive(Clone, Copy)]
pub(crate) struct Declaration {
    pub name: &'static str,
    pub help: &'static str,
    pub syntax: Syntax,
    /// The first format that has its column.
    pub since: Format,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Number,
    /// Numbers that make up one value: with plus signs in a column, and with commas elsewhere.
    Numbers,
    /// Pairs of numbers that make up one value: `1to38+4to14` in a column, and `1:38,4:14` elsewhere.
    Pairs,
    /// A number that has a column but no flag, as it is typed with another: the 12 of `--size 8x12`.
    Part,
    OneOf(&'static [&'static str]),
    /// One of these words, or a name that the user has given.
    Name(&'static [&'static str]),
}

/// One setting of the rules `R`.
pub(crate) struct Setting<R> {
    pub declaration: Declaration,
    pub get: fn(&R) -> Value,
    /// Fails with the reason if the text is no value of this setting.
    pub set: fn(&mut R, &str) -> Result<(), String>,
}

impl<R> Setting<R> {
    pub const fn new(
        name: &'static str,
        syntax: Syntax,
        help: &'static str,
        get: fn(&R) -> Value,
        set: fn(&mut R, &str) -> Result<(), String>,
    ) -> Self {
        Self { declaration: Declaration { name, help, syntax, since: Format::One }, get, set }
    }

    pub const fn since(mut self, format: Format) -> Self {
        self.declaration.since = format;
        self
    }
}

/// Declares a setting whose field is a [`Keyword`](crate::text::Keyword).
macro_rules! keyword_setting {
    ($name:literal, $($field:ident).+: $keyword:ty, $help:literal) => {{
        use $crate::settings::{Setting, Syntax};
        use $crate::text::Keyword;
        Setting::new(
            $name,
            Syntax::OneOf(<$keyword>::WORDS),
            $help,
            |rules: &Self| rules.$($field).+.word().into(),
            |rules, text| <$keyword>::parse(text).map(|word| rules.$($field).+ = word),
        )
    }};
}
pub(crate) use keyword_setting;

/// Declares a setting whose field is a whole number in a range.
macro_rules! number_setting {
    ($name:literal, $($field:ident).+ in $allowed:expr, $help:literal) => {{
        use $crate::settings::{Setting, Syntax, number_in};
        Setting::new(
            $name,
            Syntax::Number,
            $help,
            |rules: &Self| rules.$($field).+.into(),
            |rules, text| number_in(text, $allowed).map(|number| rules.$($field).+ = number as _),
        )
    }};
}
pub(crate) use number_setting;

pub(crate) fn number_in(text: &str, allowed: std::ops::RangeInclusive<u64>) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| allowed.contains(number));
    number.ok_or_else(|| format!("it must be from {} to {}", allowed.start(), allowed.end()))
}

/// Settings by name, each with its value as text.
pub(crate) type Given<'a> = [(&'a str, String)];

/// Rules that are made of settings.
pub(crate) trait Configurable: Clone + Default + PartialEq + 'static {
    /// In the order of the columns.
    const SETTINGS: &[Setting<Self>];

    fn presets() -> Vec<(&'static str, Self)> {
        Vec::new()
    }

    /// Whether these rules are that preset, or a variant of it that goes by its name.
    fn is_variant_of(&self, _preset: &Self) -> bool {
        false
    }

    /// The lowest format that can tell these rules from all others.
    fn format(&self) -> Format {
        Format::One
    }

    /// Refuses settings that do not go together, and gives equal rules one spelling.
    fn settled(self, _given: &Given) -> Result<Self, Refusal> {
        Ok(self)
    }

    /// The default rules or the given preset, with the given settings changed.
    fn from_given(given: &Given) -> Result<Self, Refusal> {
        match given.iter().find(|(name, _)| *name == PRESET) {
            Some((_, preset)) => preset_named::<Self>(preset)?.changed(given),
            None => Self::default().changed(given),
        }
    }

    fn changed(mut self, given: &Given) -> Result<Self, Refusal> {
        let place = |name| Self::SETTINGS.iter().position(|one| one.declaration.name == name);
        // In the order of the columns, so that a part is set after the whole.
        let mut changes: Vec<_> = given.iter().filter(|(name, _)| *name != PRESET).collect();
        changes.sort_by_key(|(name, _)| place(*name));
        for (name, text) in changes {
            let refuse = |reason| Refusal::new(name, shown(text), reason);
            let known = || list(Self::declarations().iter().map(|known| known.name), ", ");
            let place =
                place(*name).ok_or_else(|| refuse(format!("the settings are {}", known())))?;
            (Self::SETTINGS[place].set)(&mut self, text).map_err(refuse)?;
        }
        self.settled(given)
    }

    /// Reads names and values in turn, as [`Self::describe`] writes them or as flags. A preset's
    /// name may come first.
    fn from_text(text: &str) -> Result<Self, Refusal> {
        let text = text.to_lowercase();
        let words = text.split(|letter: char| letter.is_whitespace() || letter == '=');
        let words = words.map(|word| word.trim_start_matches("--").trim_end_matches(','));
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let is_setting =
            |word: &str| word == PRESET || Self::declarations().iter().any(|one| one.name == word);
        if words.len() % 2 == 1 && !is_setting(words[0]) {
            words.insert(0, PRESET);
        }
        match words.as_chunks() {
            (pairs, []) => Self::from_given(&Vec::from_iter(
                pairs.iter().map(|&[name, text]| (name, text.into())),
            )),
            (_, last) => Err(Refusal::new("setting", quoted(last[0]), "it has no value")),
        }
    }

    fn declarations() -> Vec<Declaration> {
        Self::SETTINGS.iter().map(|setting| setting.declaration).collect()
    }

    /// Each setting that this format has, under the name of its column.
    fn columns(&self, format: Format) -> Record {
        let settings = Self::SETTINGS.iter().filter(|one| one.declaration.since <= format);
        settings.map(|one| (one.declaration.name, (one.get)(self))).collect()
    }

    /// The value of each flag, for people to read.
    fn flags(&self) -> Record {
        self.columns(Format::LATEST)
    }

    /// The flags, without those that format 1 lacks if they have their default.
    fn notable(&self) -> Record {
        let (usual, basic) = (Self::default().flags(), self.columns(Format::One));
        let is_basic = |name| basic.iter().any(|column| column.0 == name);
        self.flags().into_iter().filter(|flag| is_basic(flag.0) || !usual.contains(flag)).collect()
    }

    /// `size 10, fleet 3+2`.
    fn describe(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&crate::value::describe(&self.notable()))
    }

    /// Each flag as it is typed.
    fn typed(&self) -> Vec<(&'static str, String)> {
        Self::as_typed(self.flags())
    }

    /// The values of columns as they are typed, and as a bot is told them.
    fn as_typed(columns: Record) -> Vec<(&'static str, String)> {
        let typed = |(name, value): (&'static str, Value)| {
            let setting = Self::SETTINGS.iter().find(|one| one.declaration.name == name);
            match setting.map(|setting| setting.declaration.syntax) {
                Some(Syntax::Numbers | Syntax::Pairs) => {
                    (name, value.to_string().replace('+', ",").replace("to", ":"))
                }
                _ => (name, value.to_string()),
            }
        };
        columns.into_iter().map(typed).collect()
    }

    /// The fewest settings that give these rules.
    fn typed_briefly(&self) -> Vec<(&'static str, String)> {
        let all = self.typed();
        let changes_to = |preset: Option<&'static str>, base: Self| {
            let changed = all.iter().zip(base.typed()).filter(|(ours, usual)| *ours != usual);
            let preset = preset.map(|preset| (PRESET, preset.to_owned()));
            Vec::from_iter(preset.into_iter().chain(changed.map(|(ours, _)| ours.clone())))
        };
        let mut ways = vec![changes_to(None, Self::default())];
        ways.extend(Self::presets().into_iter().map(|(name, base)| changes_to(Some(name), base)));
        let brief = ways.into_iter().min_by_key(Vec::len).unwrap_or_default();
        // One setting may insist that another is named, as a small board does of the fleet.
        let padded = all.iter().map(|setting| [&brief[..], std::slice::from_ref(setting)].concat());
        let gives_these =
            |typed: &Vec<_>| Self::from_given(typed).is_ok_and(|rules| rules == *self);
        let found = [brief.clone()].into_iter().chain(padded).find(gives_these);
        found.unwrap_or(all)
    }
}

fn preset_named<R: Configurable>(name: &str) -> Result<R, Refusal> {
    let presets = R::presets();
    let reason = match list(presets.iter().map(|preset| preset.0), ", ") {
        none if none.is_empty() => "this game has no presets".into(),
        names => format!("the presets are {names}"),
    };
    let found = presets.into_iter().find(|preset| preset.0.eq_ignore_ascii_case(name));
    found.map(|preset| preset.1).ok_or_else(|| Refusal::new(PRESET, quoted(name), reason))
}

/// A value for a message: a short number as it is, and anything else in quotes.
fn shown(text: &str) -> String {
    if text.parse::<u64>().is_ok() { text.into() } else { quoted(text) }
}

/// Gives public rules `Display` and `FromStr`.
macro_rules! rules_as_text {
    ($rules:ty) => {
        /// Each setting's name and value, separated by commas.
        impl std::fmt::Display for $rules {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                $crate::settings::Configurable::describe(self, f)
            }
        }

        /// Reads what `Display` writes, or the command's flags. What is left out keeps its default.
        impl std::str::FromStr for $rules {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                Ok($crate::settings::Configurable::from_text(text)?)
            }
        }
    };
}
pub(crate) use rules_as_text;
