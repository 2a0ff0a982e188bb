//! From settings as they are typed, with their lists and ranges, to every combination of rules.

use std::path::PathBuf;

use super::added_hiders::AddedHiders;
use crate::error::{Error, Notice, Notify, Refusal, Result};
use crate::games::{AnyRules, Game};
use crate::settings::{Declaration, PRESET, Syntax};
use crate::text::{BY, grouped, list, quoted};
use crate::typed::{self, MOST_COMBINATIONS};

/// The setting whose values may be hiders that the user adds.
const HIDER: &str = "placement";

/// The rules of one game as the command's flags give them.
///
/// ```
/// use rollcast::{Batch, Game, Sweep};
///
/// let sweep = Sweep::new(Game::Ludo).with("size", "10..30:10").with("overshoot", "stay,bounce");
/// let results = Batch::new(1000).sweep(sweep.rules(&drop)?).play()?;
/// assert_eq!(results.estimates.len(), 6);
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    game: Game,
    /// Each setting with the texts that were given for it.
    given: Vec<(String, Vec<String>)>,
}

/// One of a game's rules, as a flag of the command or a keyword in Python.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flag {
    /// Its name, without dashes.
    pub name: &'static str,
    /// What it means, with its default.
    pub help: String,
    /// A word that stands for its value in a usage line.
    pub value_name: &'static str,
    /// The words that it takes, if it takes nothing else.
    pub words: Vec<&'static str>,
    /// Whether one value holds commas, so that several are given by repeating the flag.
    pub is_repeated: bool,
}

impl Game {
    /// The settings that a [`Sweep`] of this game takes.
    pub fn flags(self) -> Vec<Flag> {
        let (usual, presets) = (self.default_rules(), self.presets());
        let flag = |name, help: &str, value_name, words, is_repeated| Flag {
            name,
            help: help.into(),
            value_name,
            words,
            is_repeated,
        };
        let mut flags = Vec::new();
        if !presets.is_empty() {
            let default = presets
                .iter()
                .find(|preset| preset.1 == usual)
                .map(|preset| format!(" [default: {}]", preset.0));
            let help = format!(
                "A preset, whose parts the other flags override{}",
                default.unwrap_or_default()
            );
            flags.push(flag(
                PRESET,
                &help,
                "WORD",
                presets.iter().map(|preset| preset.0).collect(),
                false,
            ));
        }
        for Declaration { name, help, syntax, .. } in self.settings() {
            let Some((_, default)) = usual.typed().into_iter().find(|setting| setting.0 == name)
            else {
                continue;
            };
            let names = if let Syntax::Name(names) = syntax {
                format!(": {}, or one that is added", list(names, ", "))
            } else {
                String::new()
            };
            let help = &format!("{help}{names} [default: {default}]");
            flags.push(match syntax {
                Syntax::Number | Syntax::Part => flag(name, help, "N", Vec::new(), false),
                Syntax::Numbers => flag(name, help, "A,B,...", Vec::new(), true),
                Syntax::Pairs => flag(name, help, "A:B,...", Vec::new(), true),
                Syntax::Name(_) => flag(name, help, "NAME", Vec::new(), false),
                Syntax::OneOf(words) => flag(name, help, "WORD", words.into(), false),
            });
        }
        if self == Self::Battleships {
            let from_file = "Add a hider whose layouts are in a file or pipe: one a line as a1-a5 c3-f3 ..., or as grids";
            flags.push(flag("layouts", from_file, "NAME=FILE", Vec::new(), true));
            flags.push(flag(
                "layout",
                "Add a hider that is this one layout, such as 'a1-a5 c3-f3 ...'",
                "SHIPS",
                Vec::new(),
                false,
            ));
        }
        flags
    }
}

impl Sweep {
    /// The default rules of this game.
    pub fn new(game: Game) -> Self {
        Self { game, given: Vec::new() }
    }

    /// Adds values of a setting: one, a list such as `chain,once`, or a range such as `10..50:10`.
    /// [`Game::flags`] lists the settings.
    pub fn with(mut self, setting: &str, values: &str) -> Self {
        match self.given.iter_mut().find(|given| given.0 == setting) {
            Some((_, texts)) => texts.push(values.into()),
            None => self.given.push((setting.into(), vec![values.into()])),
        }
        self
    }

    fn texts(&self, setting: &str) -> &[String] {
        self.given.iter().find(|given| given.0 == setting).map_or(&[], |given| &given.1)
    }

    fn added_hiders(&self) -> Result<AddedHiders<'_>> {
        AddedHiders::new(self.texts("layouts"), self.texts("layout"))
    }

    /// The files of layouts that it reads, so that no output is put in their place.
    pub fn files(&self) -> Vec<PathBuf> {
        self.added_hiders().map(|added| added.files()).unwrap_or_default()
    }

    /// Every combination, up to 100,000, in the order of the files. Equal ones count once.
    pub fn rules(&self, notify: Notify) -> Result<Vec<AnyRules>> {
        let settings =
            self.given.iter().filter(|given| !["layouts", "layout"].contains(&given.0.as_str()));
        let lists =
            settings.map(|(name, texts)| Ok((name.as_str(), self.values(name, texts, notify)?)));
        let (mut lists, added) = (lists.collect::<Result<Vec<_>>>()?, self.added_hiders()?);
        if !added.names().is_empty() && self.game != Game::Battleships {
            return Err(Error::invalid("layouts are for battleships"));
        } else if !added.names().is_empty() && lists.iter().all(|list| list.0 != HIDER) {
            lists.push((HIDER, added.names().into_iter().map(String::from).collect()));
        }
        let count =
            lists.iter().fold(1u128, |count, list| count.saturating_mul(list.1.len() as u128));
        if count > MOST_COMBINATIONS.into() {
            let swept =
                lists.iter().filter(|list| list.1.len() > 1).map(|list| format!("`{}`", list.0));
            let (swept, count, most) =
                (list(swept, " and "), grouped(count), grouped(MOST_COMBINATIONS));
            return Err(Error::Invalid(format!(
                "{swept} give {count} combinations; the limit is {most}"
            )));
        }
        let hiders = lists.extract_if(.., |list| list.0 == HIDER).next().map(|list| list.1);
        // Each combination is a number in mixed radix, with a digit for each setting.
        let combination = |mut number: usize| {
            let digits = lists.iter().map(|(name, values)| {
                let value = values[number % values.len()].clone();
                number /= values.len();
                (*name, value)
            });
            self.game.rules(&Vec::from_iter(digits))
        };
        let count = count as usize / hiders.as_ref().map_or(1, Vec::len);
        let mut all = (0..count).map(combination).collect::<Result<Vec<_>, _>>()?;
        all.sort_unstable();
        if let Some(hiders) = hiders {
            let boards = Vec::from_iter(all.iter().filter_map(AnyRules::board));
            all = added.combine(&boards, &hiders, notify)?.into_iter().map(Into::into).collect();
            all.sort_unstable();
        }
        all.dedup();
        Ok(all)
    }

    /// The one set of Battleships rules that it gives.
    pub fn board(&self, notify: Notify) -> Result<crate::battleships::Rules> {
        match &self.rules(notify)?[..] {
            [AnyRules::Battleships(rules)] => Ok(rules.clone()),
            _ => Err(Error::invalid(
                "this takes one value of each rule of battleships, not a list or a range",
            )),
        }
    }

    /// The values that some texts list, as a setting takes them.
    fn values(&self, name: &str, texts: &[String], notify: Notify) -> Result<Vec<String>> {
        let flags = self.game.flags();
        let Some(flag) = flags.iter().find(|flag| flag.name == name) else {
            let own = list(flags.iter().map(|flag| format!("`{}`", flag.name)), ", ");
            return Err(Error::Invalid(format!(
                "`{name}` is no rule of {}, which takes {own}",
                self.game
            )));
        };
        let is_number =
            self.game.settings().iter().any(|one| one.name == name && one.syntax == Syntax::Number);
        if flag.is_repeated {
            return Ok(texts.into());
        } else if !is_number {
            return Ok(texts
                .iter()
                .flat_map(|text| text.split(','))
                .map(|word| word.trim().into())
                .collect());
        }
        // A shape such as `8x12` is the setting's to read, but `0x2a` is a number.
        let is_shape = |item: &&str| {
            item.contains(BY) && !item.trim().starts_with("0x") && !item.contains("**")
        };
        let mut values = Vec::new();
        for text in texts {
            let (shapes, rest): (Vec<_>, Vec<_>) = text.split(',').partition(is_shape);
            let rest = Some(rest.join(",")).filter(|_| !rest.is_empty());
            let numbers = rest
                .as_deref()
                .map(typed::numbers)
                .transpose()
                .map_err(|reason| Refusal::new(name, quoted(text), reason))?;
            rest.as_deref()
                .and_then(typed::doubt_about_list)
                .into_iter()
                .map(Notice::Warning)
                .for_each(notify);
            values.extend(
                numbers
                    .iter()
                    .flatten()
                    .map(u64::to_string)
                    .chain(shapes.into_iter().map(String::from)),
            );
        }
        Ok(values)
    }
}
