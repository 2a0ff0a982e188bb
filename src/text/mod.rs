//! Text that people read or type.

mod endings;
mod keyword;
mod line;
mod whole;

use std::fmt::Display;

pub(crate) use endings::{LONGEST_ROW, Lines, decoded, too_long};
pub(crate) use keyword::{Keyword, keywords};
pub(crate) use line::{LONGEST_LINE, is_cut_short, read_line};
pub(crate) use whole::{Whole, could_be_decimals, without_thousands};

/// The signs that people put between rows and columns, as in `8x12`.
pub(crate) const BY: [char; 4] = ['x', 'X', '×', '*'];

/// Spells out control codes, so that foreign text cannot steer a terminal.
pub fn harmless(text: &str) -> String {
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

const LONGEST_NAME: usize = 64;

/// Whether a name is safe in any file, shell or terminal: a letter or digit of any script, then
/// more of those with their accents, `.`, `-` or `_`.
pub(crate) fn is_plain_name(name: &str) -> bool {
    let is_plain = |sign: char| unicode_ident::is_xid_continue(sign) || ".-".contains(sign);
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_plain)
        && name.chars().count() <= LONGEST_NAME
}

/// Passes a plain name on, or says what is wrong with it.
pub(crate) fn plain_name(name: &str) -> Result<&str, String> {
    let rule = "letters, digits, dots, - or _, and begin with a letter or digit";
    let wrong = || format!("{} is no name: use up to {LONGEST_NAME} {rule}", quoted(name));
    is_plain_name(name).then_some(name).ok_or_else(wrong)
}

/// A key that sorts names as people expect: `w2` before `w10`.
pub(crate) fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let key = |run: &[u8]| match run.iter().position(|&digit| digit != b'0') {
        _ if !run[0].is_ascii_digit() => (usize::MAX, run.to_vec()),
        Some(start) => (run.len() - start, run[start..].to_vec()),
        None => (0, Vec::new()),
    };
    runs.map(key).collect()
}

/// `. Did you mean NAME?`, if one of these names is much like what was typed.
pub(crate) fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let likeness =
        |name: &str| strsim::jaro_winkler(&typed.trim().to_lowercase(), &name.to_lowercase());
    let best = names.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let close = best.filter(|name| likeness(name) > 0.75);
    close.map(|name| format!(". Did you mean {name}?")).unwrap_or_default()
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

/// `a, b and c`. A long list names only its first few items.
pub(crate) fn in_words(items: impl IntoIterator<Item: Display>, and: &str) -> String {
    const MOST_NAMED: usize = 5;
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST_NAMED {
        let others = items.drain(MOST_NAMED - 1..).count();
        items.push(format!("{others} others"));
    }
    match items.split_last() {
        Some((last, before @ [_, ..])) => format!("{} {and} {last}", before.join(", ")),
        _ => items.concat(),
    }
}

/// A count in three digits and a suffix: `12.3M`.
pub fn abbreviated(mut number: f64) -> String {
    let mut suffixes = ["k", "M", "G", "T", "P", "E"].into_iter();
    let mut suffix = "";
    while let Some(next) = suffixes.next().filter(|_| number >= 999.5) {
        (number, suffix) = (number / 1000.0, next);
    }
    let decimals = match number {
        _ if suffix.is_empty() && number.fract() == 0.0 => 0,
        ..9.995 => 2,
        ..99.95 => 1,
        _ => 0,
    };
    format!("{number:.decimals$}{suffix}")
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
    fn abbreviations_keep_three_digits() {
        let short = [0.0, 12.34, 999.6, 12_345.0, 999_600.0, 1e15].map(abbreviated);
        assert_eq!(short, ["0", "12.3", "1.00k", "12.3k", "1.00M", "1.00P"]);
    }

    #[test]
    fn names_may_be_in_any_script_but_never_a_formula_or_a_flag() {
        assert!(["želva", "z\u{30c}elva", "514233", "कछुआ", "w-1.5"].into_iter().all(is_plain_name));
        assert!(!["", "=1", "-x", "a,b", "a:b", "a b", "a\u{202e}"].into_iter().any(is_plain_name));
    }

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(harmless("č\x1b[2J\n\u{202e}"), "č\\u{1b}[2J\\n\\u{202e}");
    }
}
