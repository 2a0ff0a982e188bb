//! What the rules of a report have in common, and the fewest settings that tell them apart.

use indexmap::IndexSet;

use crate::games::{AnyRules, Game};
use crate::settings::{Format, PRESET};
use crate::value::{Record, Value};

/// A list of jumps or ships with more characters is too long for a label or a column.
const LONGEST_LIST: usize = 24;

#[derive(Clone, Debug)]
pub(crate) struct Heading {
    pub game: Game,
    /// The settings that all the rules have alike.
    pub shared: Record,
    /// The names of the others. If all the rules go by a preset, its name stands for the settings
    /// that none of them changes.
    pub varying: Vec<&'static str>,
    /// The varying lists that are too long for a label, which calls them `list 1`, `list 2` and so on.
    pub long_lists: IndexSet<String>,
}

/// The name of the preset, if there is one, and then each flag.
fn settings_of(rules: &AnyRules) -> Record {
    let preset = Value::from(rules.preset().map(|preset| preset.0));
    [vec![(PRESET, preset)], rules.flags()].concat()
}

impl Heading {
    /// There must be some rules, all of one game.
    pub fn of(all: &[&AnyRules]) -> Self {
        let (game, first) = (all[0].game(), settings_of(all[0]));
        let (mut varies, mut is_overridden) = (vec![false; first.len()], vec![false; first.len()]);
        let mut has_presets = true;
        for rules in all.chunk_by(|a, b| a == b).map(|equal| equal[0]) {
            let preset = rules.preset();
            has_presets &= preset.is_some();
            for (at, setting) in settings_of(rules).iter().enumerate() {
                varies[at] |= *setting != first[at];
                is_overridden[at] |= preset.as_ref().is_none_or(|one| !one.1.contains(setting));
            }
        }
        let (basic, notable) = (all[0].columns(Format::One), all[0].notable());
        let has = |record: &Record, name| record.iter().any(|setting| setting.0 == name);
        let mut heading =
            Self { game, shared: Vec::new(), varying: Vec::new(), long_lists: IndexSet::new() };
        for (at, setting) in first.into_iter().enumerate().skip(usize::from(!has_presets)) {
            let is_news = if has_presets { is_overridden[at] } else { has(&notable, setting.0) };
            match varies[at] {
                true if is_news || !has_presets => heading.varying.push(setting.0),
                false if is_news || has(&basic, setting.0) => heading.shared.push(setting),
                _ => {}
            }
        }
        let is_list = |name: &str| matches!(name, "jumps" | "fleet");
        if heading.varying.iter().any(|name| is_list(name)) {
            let settings = all.iter().flat_map(|rules| heading.tell_apart(rules));
            let lists = settings.filter(|one| is_list(one.0)).map(|one| one.1.to_string());
            heading.long_lists = lists.filter(|list| list.len() > LONGEST_LIST).collect();
        }
        heading
    }

    pub fn without_hider(mut self) -> Self {
        self.shared.retain(|setting| setting.0 != "placement");
        self.varying.retain(|&name| name != "placement");
        self
    }

    /// The settings that tell these rules from the others.
    pub fn tell_apart(&self, rules: &AnyRules) -> Record {
        let shortened = |(name, value): (_, Value)| {
            let number = self.long_lists.get_index_of(&value.to_string());
            (name, number.map_or(value, |at| Value::Text(format!("list {}", at + 1))))
        };
        let varying =
            settings_of(rules).into_iter().filter(|(name, _)| self.varying.contains(name));
        varying.map(shortened).collect()
    }
}
