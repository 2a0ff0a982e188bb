//! Parameter lists: a bot for each value of a variable, as in hyperfine.

use super::lineup::MOST_STRATEGIES;
use crate::error::Refusal;
use crate::text::{is_plain_name, quoted};
use crate::typed;

/// Each variable with its values.
pub(super) struct Parameters(Vec<(String, Vec<String>)>);

/// Some words in which the variables have been replaced.
#[derive(Clone)]
pub(super) struct Expanded {
    pub words: Vec<String>,
    /// The variables that the words had, each with the value that it got.
    pub values: Vec<(String, String)>,
}

fn refuse(variable: &str, reason: impl std::fmt::Display) -> Refusal {
    Refusal::new("parameter-list", quoted(variable), reason)
}

fn braced(variable: &str) -> String {
    format!("{{{variable}}}")
}

/// Reads a list of values, in which an item such as `2..10:2` stands for the numbers of its range.
fn values(text: &str) -> Result<Vec<String>, String> {
    let item = |item: &str| match item.trim() {
        "" => Err("one of its values is empty".to_owned()),
        range if range.contains("..") => {
            Ok(typed::numbers(range)?.iter().map(u64::to_string).collect())
        }
        value => Ok(vec![value.to_owned()]),
    };
    let all = text.split(',').map(item).collect::<Result<Vec<_>, _>>()?.concat();
    Ok(Vec::from_iter(indexmap::IndexSet::<_>::from_iter(all)))
}

impl Parameters {
    pub fn new(given: &[(String, String)]) -> Result<Self, Refusal> {
        let (mut all, mut combinations) = (Vec::<(String, _)>::new(), 1);
        for (variable, text) in given {
            let values = values(text).map_err(|reason| refuse(variable, reason))?;
            combinations *= values.len();
            let reason = if !is_plain_name(variable) {
                "give a name and then its values, as in -L w 1,1.5,2".into()
            } else if all.iter().any(|other| other.0 == *variable) {
                "it is named twice".into()
            } else if combinations > MOST_STRATEGIES {
                format!(
                    "that makes {combinations} combinations, and the limit is {MOST_STRATEGIES} strategies"
                )
            } else {
                all.push((variable.clone(), values));
                continue;
            };
            return Err(refuse(variable, reason));
        }
        Ok(Self(all))
    }

    /// Refuses a variable that would make no bots, several of one name, or several alike. Each bot
    /// is its name and then the words of its command.
    pub fn check_use(&self, bots: &[Vec<String>], strategies: &[String]) -> Result<(), Refusal> {
        for (variable, values) in &self.0 {
            let braced = braced(variable);
            let has = |words: &[String]| words.iter().any(|word| word.contains(&braced));
            for (name, command) in bots.iter().map(|bot| bot.split_at(1)) {
                let reason = match (has(name), has(command)) {
                    (true, false) => format!("the command of {} lacks {braced}", quoted(&name[0])),
                    (false, true) if values.len() > 1 => format!(
                        "each bot needs a name of its own: put {braced} in {}",
                        quoted(&name[0])
                    ),
                    _ => continue,
                };
                return Err(refuse(variable, reason));
            }
            if !has(strategies) && !bots.iter().any(|bot| has(bot)) {
                return Err(refuse(
                    variable,
                    format!("no bot has {braced} in its name and command"),
                ));
            }
        }
        Ok(())
    }

    /// The words for each combination of the variables that they have. A value never splits a word.
    pub fn expand(&self, words: &[String]) -> Vec<Expanded> {
        let used = self
            .0
            .iter()
            .filter(|(variable, _)| words.iter().any(|word| word.contains(&braced(variable))));
        used.fold(
            vec![Expanded { words: words.into(), values: Vec::new() }],
            |all, (variable, values)| {
                let with = |one: &Expanded, value: &String| Expanded {
                    words: one
                        .words
                        .iter()
                        .map(|word| word.replace(&braced(variable), value))
                        .collect(),
                    values: [&one.values[..], &[(variable.clone(), value.clone())]].concat(),
                };
                all.iter().flat_map(|one| values.iter().map(|value| with(one, value))).collect()
            },
        )
    }
}
