//! The command as it was given, flag by flag, for printing it again with changes.

use std::ffi::{OsStr, OsString};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use rollcast::pasteable;

pub(in crate::cli) struct Invocation {
    /// The words of each argument under its long name, in order. The program and its command have none.
    arguments: Vec<(String, Vec<OsString>)>,
}

impl Invocation {
    pub(super) fn of(definition: &Command, matches: &ArgMatches, all: &[OsString]) -> Self {
        let mut arguments = vec![(String::new(), all[..1].to_vec())];
        if let Some((name, matches)) = matches.subcommand() {
            arguments.push((String::new(), vec![name.into()]));
            let known =
                definition.find_subcommand(name).into_iter().flat_map(Command::get_arguments);
            let mut given: Vec<_> = known
                .filter(|arg| {
                    matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
                })
                .collect();
            given.sort_unstable_by_key(|arg| matches.index_of(arg.get_id().as_str()));
            let argument = |arg: &Arg| (arg.get_long().unwrap_or("").into(), words(arg, matches));
            arguments.extend(given.into_iter().map(argument));
        }
        Self { arguments }
    }

    /// The command without its seed, as it is typed on any machine.
    pub fn without_seed(&self) -> String {
        let mut arguments = self.arguments.clone();
        arguments[0].1 = vec!["rollcast".into()];
        Self { arguments }.changed(&["seed"], &[])
    }

    /// The command without the flags of these long names, and with more words at its end.
    pub fn changed(&self, without: &[&str], more: &[String]) -> String {
        let kept = self.arguments.iter().filter(|(name, _)| !without.contains(&name.as_str()));
        let kept = kept.flat_map(|(_, words)| words).map(OsString::as_os_str);
        pasteable(kept.chain(more.iter().map(OsStr::new)))
    }
}

fn words(arg: &Arg, matches: &ArgMatches) -> Vec<OsString> {
    let mut words = Vec::new();
    for values in matches.get_raw_occurrences(arg.get_id().as_str()).into_iter().flatten() {
        let mut values = Vec::from_iter(values);
        let has_two = arg.get_value_names().is_some_and(|names| names.len() == 2);
        let second = values.pop_if(|_| has_two).map(OsString::from);
        let value = values.join(OsStr::new(","));
        let looks_like_a_flag = value.len() > 1 && value.as_encoded_bytes().starts_with(b"-");
        match (arg.get_short(), arg.get_long()) {
            (_, None) => words.push(value),
            (_, Some(long)) if !arg.get_action().takes_values() => {
                words.push(format!("--{long}").into())
            }
            (_, Some(long)) if looks_like_a_flag => {
                words.push([format!("--{long}=").into(), value].join(OsStr::new("")))
            }
            (Some(short), _) => words.extend([format!("-{short}").into(), value]),
            (None, Some(long)) => words.extend([format!("--{long}").into(), value]),
        }
        words.extend(second);
    }
    words
}
