//! `-L VAR A,B,...`: a bot for each value of a parameter, as in hyperfine.

use crate::error::Refusal;
use crate::text::{is_plain_name, quoted};

/// Each as `{VAR}`, with its values.
pub(super) struct Parameters(Vec<(String, Vec<String>)>);

fn refuse(variable: &str, reason: impl std::fmt::Display) -> Refusal {
    Refusal::new("parameter-list", quoted(variable.trim_matches(['{', '}'])), reason)
}

impl Parameters {
    /// `given` has a variable, its values, the next variable, and so on.
    pub fn new(given: &[String], most_bots: usize) -> Result<Self, Refusal> {
        let (mut all, mut combinations) = (Vec::<(String, _)>::new(), 1);
        for [variable, values] in given.as_chunks().0 {
            let values = Vec::from_iter(values.split(',').map(|value| value.trim().to_owned()));
            let braced = format!("{{{variable}}}");
            combinations *= values.len();
            let reason = if !is_plain_name(variable) {
                "give a name and then its values, as in -L w 1,1.5,2".into()
            } else if all.iter().any(|other| other.0 == braced) {
                "it is named twice".into()
            } else if values.iter().any(String::is_empty) {
                "one of its values is empty".into()
            } else if values.iter().any(|value| value.contains("..")) {
                "it takes a list, not a range".into()
            } else if combinations > most_bots {
                format!(
                    "that makes {combinations} combinations, and the limit is {most_bots} strategies"
                )
            } else {
                all.push((braced, values));
                continue;
            };
            return Err(refuse(variable, reason));
        }
        Ok(Self(all))
    }

    /// Refuses a variable that would make no bots, or several of one name, or alike ones.
    pub fn check_use(
        &self,
        bots: &[(String, Vec<String>)],
        strategies: &[String],
    ) -> Result<(), Refusal> {
        for (variable, values) in &self.0 {
            let mut is_used = strategies.iter().any(|name| name.contains(variable));
            for (name, command) in bots {
                match (name.contains(variable), command.iter().any(|word| word.contains(variable)))
                {
                    (true, false) => {
                        return Err(refuse(
                            variable,
                            format!("the command of {} lacks {variable}", quoted(name)),
                        ));
                    }
                    (false, true) if values.len() > 1 => {
                        return Err(refuse(
                            variable,
                            format!(
                                "each bot needs a name of its own: put {variable} in {}",
                                quoted(name)
                            ),
                        ));
                    }
                    (_, in_command) => is_used |= in_command,
                }
            }
            if !is_used {
                return Err(refuse(
                    variable,
                    format!("no bot has {variable} in its name and command"),
                ));
            }
        }
        Ok(())
    }

    /// The words for each combination of the variables that they have. A value never splits a word.
    pub fn expand(&self, words: Vec<String>) -> Vec<Vec<String>> {
        let is_used =
            |(variable, _): &&(String, _)| words.iter().any(|word| word.contains(variable));
        self.0.iter().filter(is_used).fold(vec![words.clone()], |all, (variable, values)| {
            let with = |words: &[String], value| {
                words.iter().map(|word| word.replace(variable, value)).collect()
            };
            all.iter().flat_map(|words| values.iter().map(|value| with(words, value))).collect()
        })
    }
}
