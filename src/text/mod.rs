//! Text that people read or type.

mod endings;
mod keyword;
mod line;
mod whole;

use std::fmt::Display;

pub(crate) use endings::{LONGEST_ROW, Lines, too_long};
pub(crate) use keyword::{Keyword, keywords};
pub(crate) use line::{LONGEST_LINE, is_cut_short, read_line};
pub(crate) use whole::{Whole, could_be_decimals, without_thousands};

/// The signs that people put between rows and columns, as in `8x12`.
pub(crate) const BY: [char; 4] = ['x', 'X', '×', '*'];

/// Spells out control codes, so that foreign text cannot steer a terminal.
pub(crate) fn harmless(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// Foreign text for a message: harmless, short and in quotes.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("'{}...'", harmless(&text[..cut])),
        None => format!("'{}'", harmless(text)),
    }
}

pub(crate) const LONGEST_NAME: usize = 64;

/// Whether a name is safe in any file, shell or terminal: a letter, then letters, digits, `.`, `-` or `_`.
pub(crate) fn is_plain_name(name: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ".-_".contains(letter);
    name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(is_plain)
        && name.len() <= LONGEST_NAME
}

/// Passes such a name on, or says what is wrong with it.
pub(crate) fn plain_name(name: &str) -> Result<&str, String> {
    let rule = "a letter, then letters, digits, dots, - or _";
    let wrong = || format!("{} is no name: use {rule}, up to {LONGEST_NAME}", quoted(name));
    is_plain_name(name).then_some(name).ok_or_else(wrong)
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    let mut digits = number.into().to_string();
    for at in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// `1 game`, `2,000 games`.
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The items of a list as people type it: perhaps in brackets, and parted by commas, semicolons,
/// plus signs or spaces. Between two signs is an empty one.
pub(crate) fn items(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let text = [('[', ']'), ('(', ')'), ('{', '}')].into_iter().find_map(inside).unwrap_or(text);
    let parts = text.trim().split_terminator([',', ';', '+']);
    parts.flat_map(|part| part.split_whitespace().chain(part.trim().is_empty().then_some("")))
}

/// The items with `between` between them.
pub(crate) fn list(items: impl IntoIterator<Item: Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        let spelled = [0u64, 999, 1000, 123_456, 1_234_567].map(grouped);
        assert_eq!(spelled, ["0", "999", "1,000", "123,456", "1,234,567"]);
    }

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(harmless("č\x1b[2J\n\u{202e}"), "č\\u{1b}[2J\\n\\u{202e}");
    }
}
