//! Small helpers for text that people read or type.

use std::fmt::Display;
use std::io::{self, BufRead, Read};

/// Defines an enum whose variants are spelled as fixed words in flags, files and the protocol.
/// List the words alphabetically: files are sorted by the derived order.
macro_rules! keywords {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::text::Keyword for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::text::Keyword::word(*self))
            }
        }
    };
}
pub(crate) use keywords;

/// One of a fixed set of words. See [`keywords`].
pub(crate) trait Keyword: Copy + 'static {
    const ALL: &[Self];

    fn word(self) -> &'static str;

    /// Reads the word in any letter case.
    fn parse(text: &str) -> Result<Self, String> {
        let known = Self::ALL.iter().find(|keyword| keyword.word().eq_ignore_ascii_case(text));
        known.copied().ok_or_else(|| {
            let words = list(Self::ALL.iter().map(|keyword| keyword.word()), ", ");
            format!("{} is not one of {words}", quoted(text))
        })
    }
}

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

/// The items with `between` between them.
pub(crate) fn list(items: impl IntoIterator<Item: Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// The longest line that a person, a bot or a referee may send.
pub(crate) const LONGEST_LINE: usize = 4096;

/// Reads a line, or its first [`LONGEST_LINE`] bytes. `None` at the end of input.
pub(crate) fn read_line(input: &mut dyn BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE as u64).read_until(b'\n', &mut line)?;
    Ok((!line.is_empty()).then_some(line))
}

/// Whether [`read_line`] stopped before the end of this line.
pub(crate) fn is_cut_short(line: &[u8]) -> bool {
    line.len() >= LONGEST_LINE && !line.ends_with(b"\n")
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
