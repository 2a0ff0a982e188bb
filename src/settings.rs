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

/// What a setting is called, and what its values look like.
#[derive(Clone, Copy)]
pub(crate) struct Declaration {
    pub name: &'static str,
    pub help: &'static str,
    pub syntax: Syntax,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Number,
    /// Numbers that make up one value: with plus signs in a column, and with commas elsewhere.
    Numbers,
    OneOf(&'static [&'static str]),
}

/// One setting of the rules `R`.
pub(crate) struct Setting<R> {
    pub declaration: Declaration,
    pub get: fn(&R) -> Value,
    /// Fails with the reason if the text is no value of this setting.
    pub set: fn(&mut R, &str) -> Result<(), String>,
}

/// Declares a setting whose field is a [`Keyword`](crate::text::Keyword).
macro_rules! keyword_setting {
    ($name:literal, $field:ident: $keyword:ty, $help:literal) => {{
        use $crate::settings::{Declaration, Setting, Syntax};
        use $crate::text::Keyword;
        let syntax = Syntax::OneOf(<$keyword>::WORDS);
        Setting {
            declaration: Declaration { name: $name, help: $help, syntax },
            get: |rules| rules.$field.word().into(),
            set: |rules, text| <$keyword>::parse(text).map(|word| rules.$field = word),
        }
    }};
}
pub(crate) use keyword_setting;

/// Declares a setting whose field is a whole number in a range.
macro_rules! number_setting {
    ($name:literal, $field:ident in $allowed:expr, $help:literal) => {{
        use $crate::settings::{Declaration, Setting, Syntax, number_in};
        Setting {
            declaration: Declaration { name: $name, help: $help, syntax: Syntax::Number },
            get: |rules| rules.$field.into(),
            set: |rules, text| number_in(text, $allowed).map(|number| rules.$field = number as _),
        }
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
        for (name, text) in given.iter().filter(|(name, _)| *name != PRESET) {
            let refuse = |reason| Refusal::new(name, shown(text), reason);
            let setting = Self::SETTINGS.iter().find(|setting| setting.declaration.name == *name);
            let known = || list(Self::declarations().iter().map(|known| known.name), ", ");
            let setting = setting.ok_or_else(|| refuse(format!("the settings are {}", known())))?;
            (setting.set)(&mut self, text).map_err(refuse)?;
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

    /// Each setting under the name of its column.
    fn columns(&self) -> Record {
        Self::SETTINGS.iter().map(|one| (one.declaration.name, (one.get)(self))).collect()
    }

    /// `size 10, fleet 3+2`.
    fn describe(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&crate::value::describe(&self.columns()))
    }

    /// Each setting as it is typed.
    fn typed(&self) -> Vec<(&'static str, String)> {
        let typed = |(name, value): (_, Value)| (name, value.to_string().replace('+', ","));
        self.columns().into_iter().map(typed).collect()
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
        /// Each setting's name and value, parted by commas.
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
