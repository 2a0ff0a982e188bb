//! Words as `cmd` and PowerShell take them. A backslash is part of a path, and escapes nothing.

use std::ffi::OsStr;

use crate::sys::is_plain_word;
use crate::text::{harmless, list};

/// Either kind of quotes keeps a word whole.
pub(crate) fn split_command(command: &str) -> Result<Vec<String>, String> {
    // No argument can hold a NUL, so it can stand in for the backslash.
    let words =
        shell_words::split(&command.replace('\\', "\0")).map_err(|error| error.to_string())?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// The inverse of [`split_command`]. It prefers single quotes, as the whole goes into double ones.
pub(crate) fn join_command(words: &[String]) -> String {
    let quoted = |word: &String| match is_plain_word(&word.replace('\\', "/")) {
        true => word.clone(),
        false => format!("'{}'", word.replace('\'', "'\"'\"'")),
    };
    list(words.iter().map(quoted), " ")
}

pub(crate) fn quote_for_shell(word: &OsStr) -> String {
    let word = harmless(&word.to_string_lossy());
    // To PowerShell a bare comma makes an array.
    if is_plain_word(&word.replace('\\', "/")) && !word.contains(',') {
        return word;
    }
    // Backslashes are doubled only before the closing quote.
    let last_backslashes = &word[word.trim_end_matches('\\').len()..];
    format!("\"{}{last_backslashes}\"", word.replace('"', "\"\""))
}

#[test]
fn backslashes_stay_in_a_command() {
    let words = split_command(r#""C:\Program Files\py.exe" bots\mine.py 'it is'"#).unwrap();
    assert_eq!(words, [r"C:\Program Files\py.exe", r"bots\mine.py", "it is"]);
    assert_eq!(split_command(&join_command(&words)).unwrap(), words);
}
