//! The labels of a grid's rows or columns.

use super::line::signs;
use crate::text::list;

/// Letters from `a`, or numbers from 0 or 1, in either direction.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Labels {
    pub are_letters: bool,
    pub is_reversed: bool,
}

impl Labels {
    /// Reads fields that are all labels of one kind. A number may show only its last digit.
    pub fn of(fields: &[&str]) -> Option<Self> {
        let labels = fields.iter().map(|field| label(field)).collect::<Option<Vec<_>>>()?;
        let kind @ (_, are_letters) = labels.first()?.0;
        let counts = |&(is_reversed, first): &(bool, usize)| {
            labels.iter().enumerate().all(|(at, &label)| {
                let due = first + if is_reversed { labels.len() - 1 - at } else { at };
                label == (kind, due) || label == (kind, due % 10)
            })
        };
        let (is_reversed, _) =
            [(false, 0), (false, 1), (true, 0), (true, 1)].into_iter().find(counts)?;
        Some(Self { are_letters, is_reversed })
    }

    /// Reads `count` labels without spaces, as `ABCD` or `12345678910`.
    pub fn run_together(word: &str, count: usize) -> Option<Self> {
        if signs(word).count() == count {
            return Self::of(&Vec::from_iter(signs(word)));
        }
        let numbers = [0..count, 1..count + 1].into_iter().filter(|_| word.len() > count.max(10));
        let spellings =
            numbers.flat_map(|up| [(false, list(up.clone(), "")), (true, list(up.rev(), ""))]);
        let (is_reversed, _) = { spellings }.find(|spelling| spelling.1 == word)?;
        Some(Self { are_letters: false, is_reversed })
    }
}

/// A label's kind and its number, where `a` is 1. The kind is the name that stands before it, as in
/// `Row 3`, `col_B` or `V2`, and whether it is letters.
fn label(field: &str) -> Option<((&str, bool), usize)> {
    let text = field.trim_matches([' ', '*', '#', '|', ':', ',', '[', ']', '(', ')']);
    let text = text.strip_suffix(".0").or(text.strip_suffix('.')).unwrap_or(text);
    let is_letters = text.ends_with(char::is_alphabetic);
    let name =
        text.trim_end_matches(if is_letters { char::is_alphabetic } else { char::is_numeric });
    let letter = |sign: char| {
        let place = |alphabet: &str| alphabet.chars().position(|own| sign.to_lowercase().eq([own]));
        Some(place("abcdefghijklmnopqrstuvwxyz").or_else(|| place("абвгдежзик"))? + 1)
    };
    let number = match &text[name.len()..] {
        _ if name.starts_with(|sign: char| !sign.is_alphabetic()) => return None,
        letters if is_letters && letters.len() <= 2 => {
            letters.chars().try_fold(0, |sum, sign| Some(26 * sum + letter(sign)?))?
        }
        digits => digits.parse().ok()?,
    };
    Some(((name, is_letters), number))
}
