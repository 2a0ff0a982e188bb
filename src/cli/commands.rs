//! Commands that the user is invited to paste into a shell.

use crate::error::Error;
use crate::games::Rules;
use crate::games::battleships::{self, Contender, Preset};
use crate::text::{Keyword, harmless, list};

/// The words as a shell must be given them.
pub(super) fn pasteable(words: impl IntoIterator<Item: AsRef<str>>) -> String {
    let quote = |word: &str| match harmless(word) == word {
        true => shell_words::quote(word).into_owned(),
        // Only these quotes can spell a control code without printing it.
        false => format!("$'{}'", word.as_bytes().escape_ascii()),
    };
    list(words.into_iter().map(|word| quote(word.as_ref())), " ")
}

/// `rollcast COMMAND GAME`, and the flags that set these rules.
pub(super) fn with_rules(command: &str, rules: &Rules) -> Vec<String> {
    let mut words = vec!["rollcast".into(), command.into(), rules.kind().to_string()];
    let mut usual = rules.kind().default_rules();
    let mut needs_fleet = false;
    if let Rules::Battleships(ours) = rules {
        let has_our_fleet =
            |preset: &&Preset| battleships::Rules::preset(**preset).fleet == ours.fleet;
        needs_fleet = ours.size < 10;
        if let Some(&preset) =
            Preset::ALL.iter().find(has_our_fleet).filter(|&&preset| preset != Preset::default())
        {
            words.extend(["--rules".into(), preset.to_string()]);
            usual = Rules::Battleships(battleships::Rules::preset(preset));
        }
    }
    for ((name, value), (_, usual)) in rules.settings().into_iter().zip(usual.settings()) {
        if value != usual || (name == "fleet" && needs_fleet) {
            words.extend([format!("--{name}"), value.to_string().replace('+', ",")]);
        }
    }
    words
}

/// The command that shows one game. A bot's own command is taken from `contenders`.
pub(super) fn replay(
    rules: &Rules,
    strategy: Option<&str>,
    contenders: &[Contender],
    seed: u64,
    game: u64,
) -> String {
    let mut words = with_rules("replay", rules);
    if let Some(name) = strategy {
        match contenders
            .iter()
            .find(|one| one.name().eq_ignore_ascii_case(name))
            .and_then(Contender::as_bot)
        {
            Some(bot) => words
                .extend(["--bot".into(), format!("{name}={}", shell_words::join(&bot.command))]),
            None => words.extend(["--strategy".into(), name.into()]),
        }
    }
    words.extend(["--seed".into(), seed.to_string(), "--game".into(), game.to_string()]);
    pasteable(words)
}

/// Adds to a strategy's failure the command that shows it again.
pub(super) fn with_replay(
    error: Error,
    rules: &Rules,
    contenders: &[Contender],
    seed: u64,
) -> Error {
    let Error::Strategy { name, game, .. } = &error else { return error };
    let command = replay(rules, Some(name), contenders, seed, *game);
    Error::Failed(format!("{error}\n  To see it again: {command}"))
}

/// The command of this process, without these flags and their values.
pub(super) fn this_one_without(flags: &[&str]) -> Vec<String> {
    let mut given = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let mut words = Vec::new();
    while let Some(word) = given.next() {
        let has_its_value = |flag: &&str| {
            word.strip_prefix(flag).is_some_and(|rest| flag.len() == 2 || rest.starts_with('='))
        };
        if flags.contains(&word.as_str()) {
            given.next();
        } else if !flags.iter().any(has_its_value) {
            words.push(word);
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_words_and_print_no_control_code() {
        assert_eq!(pasteable(["a", "b c", "$(x)", "it's\x1b\n"]), r"a 'b c' '$(x)' $'it\'s\x1b\n'");
    }
}
