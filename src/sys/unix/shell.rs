//! Words as a POSIX shell takes them.

use std::ffi::OsStr;

use crate::sys::is_plain_word;
use crate::text::{harmless, list};

pub(crate) fn split_command(command: &str) -> Result<Vec<String>, String> {
    shell_words::split(command).map_err(|error| error.to_string())
}

/// The inverse of [`split_command`].
pub(crate) fn join_command(words: &[String]) -> String {
    shell_words::join(words)
}

/// `shell_words::quote` will not do: it leaves braces for bash to expand.
pub(crate) fn quote_for_shell(word: &OsStr) -> String {
    match word.to_str().filter(|&word| harmless(word) == word) {
        Some(word) if is_plain_word(word) => word.into(),
        Some(word) => format!("'{}'", list(word.split('\''), r"'\''")),
        // Only these quotes can spell a control code without printing it.
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

#[test]
fn words_stay_words_and_print_no_control_code() {
    let words = ["5,4", "b c", "$(x)", "{a,b}.csv", "~", "it's!", "it's\x1b\n"];
    let quoted = words.map(|word| quote_for_shell(word.as_ref())).join(" ");
    assert_eq!(quoted, r"5,4 'b c' '$(x)' '{a,b}.csv' '~' 'it'\''s!' $'it\'s\x1b\n'");
}
