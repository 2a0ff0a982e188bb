//! Tells headers and titles from the lines that might be part of a layout.

use std::collections::BTreeSet;

use super::labels::Labels;
use super::line::{Line, commonest, fields, signs, words};
use crate::battleships::Rules;
use crate::text::list;

/// The labels of `count` columns, if the line is a header. Its corners may hold anything.
pub(super) fn header(line: &Line, count: usize, rules: &Rules) -> Option<Labels> {
    let text = without_rules(line.text, rules);
    let mut fields = fields(&text, rules);
    fields.retain(|field| !field.is_empty());
    // In a title such as `Game 321`, a short number is no labels.
    let is_numbered =
        count < 5 && text.starts_with(char::is_alphabetic) && !text.starts_with("row");
    let run_together = words(&text).find_map(|word| Labels::run_together(word, count));
    let apart =
        || fields.windows(count).rev().filter(|_| fields.len() <= count + 2).find_map(Labels::of);
    run_together.map_or_else(apart, |labels| (labels.are_letters || !is_numbered).then_some(labels))
}

/// Whether the first of these lines may be skipped, because it cannot be part of a layout.
pub(super) fn may_be_skipped(lines: &[Line], rules: &Rules) -> bool {
    let (line, next) = (&lines[0], lines.get(1).filter(|next| !next.is_filler));
    if line.is_filler {
        // So many rules in a row are a grid that is drawn with strokes.
        let is_rule = |line: &&Line| line.is_filler && words(line.text).next().is_some();
        return lines.iter().take_while(is_rule).count() < rules.size().max(4);
    }
    let text = without_rules(line.text, rules);
    let words = title_words(&text);
    // Marks, labels and coordinates are short and come in runs. Longer marks repeat, within a row or
    // down a column.
    let is_short = |word: &&str| signs(word).count() == 1 || word.parse::<u8>().is_ok();
    let mut columns = line.fields.iter().zip(next.iter().flat_map(|next| &next.fields));
    let is_row = words.windows(3).any(|run| run.iter().all(is_short))
        || commonest(&words).1 > (words.len() / 2).max(2)
        || line.text.contains([',', ';', '\t', '|'])
            && columns.any(|(a, b)| a == b && has_prose(a));
    // A name such as `P2`, `#7` or `x =` stands alone, where coordinates would go on in the next line.
    let is_name = |line: &Line| {
        let words = title_words(line.text);
        let longest = if words.len() == 1 { rules.width().clamp(6, 10) - 3 } else { 3 };
        line.text.contains(|sign: char| sign.is_ascii_digit() || sign == '=')
            && line.text.len() != rules.width()
            && words.len() <= 2
            && words.iter().all(|word| word.len() <= longest || word.contains('x'))
    };
    let is_comment = text.starts_with('#')
        && text.contains(char::is_alphabetic)
        && text.contains(char::is_numeric);
    let is_title =
        has_prose(line.text) || is_comment || is_name(line) && !next.is_some_and(is_name);
    let is_header = |count| count > 2 && header(line, count, rules).is_some();
    let is_fleet =
        words.iter().map(|word| word.parse()).eq(rules.fleet().iter().map(|&length| Ok(length)));
    let is_one_line = !text.trim().contains('\n');
    // A whole board may be run together after a name.
    let is_board = |part: &str| {
        let marks = Vec::from_iter(signs(part));
        marks.len() >= rules.grid().area().max(9)
            && commonest(&marks).1 < marks.len()
            && !has_prose(part)
    };
    let has_board = line.text.split([' ', ',', ';', ':', '\t', '=']).any(is_board);
    (is_title && !is_row && is_one_line && !has_board || is_fleet)
        && ![rules.size(), rules.width()].into_iter().any(is_header)
}

/// The text in lower case, without the size and the fleet, which a title may state.
fn without_rules(text: &str, rules: &Rules) -> String {
    let text = text.to_lowercase().replace(&format!(" x {}", rules.width()), "");
    let states_fleet = ["fleet", "ships", "lengths"].iter().any(|word| text.contains(word));
    let separators = [",", ", ", " "].into_iter().filter(|_| states_fleet);
    separators.fold(text, |text, between| text.replace(&list(rules.fleet(), between), ""))
}

/// The words of a line, without dates, times and the ornaments of a title.
pub(in crate::battleships) fn title_words(text: &str) -> Vec<&str> {
    let is_date = |part: &&str| {
        let mut numbers = part.split(|sign: char| !sign.is_ascii_digit());
        numbers.any(|year| year.len() == 4 && ("1990".."2100").contains(&year))
            || part
                .split(':')
                .skip(1)
                .any(|minutes| minutes.len() == 2 && minutes.parse::<u8>().is_ok())
    };
    let parts = text.split([' ', ',', ';', '\t']).filter(|part| !is_date(part));
    let words = parts.flat_map(words).flat_map(|word| word.split(['-', '=', '/']));
    words.map(|word| word.trim_matches(['#', '*'])).filter(|word| !word.is_empty()).collect()
}

/// Whether the text has a word of a language, whose letters vary more than the marks of a row do.
pub(super) fn has_prose(text: &str) -> bool {
    text.split(|sign: char| !sign.is_alphabetic()).any(|word| {
        let letters = Vec::from_iter(signs(word));
        let has_vowel = word.contains(['a', 'e', 'i', 'o', 'u']) && !word.contains(['x', 'X']);
        let fewest_kinds = if has_vowel || !word.is_ascii() { 2 } else { 3 };
        BTreeSet::from_iter(&letters).len() >= fewest_kinds
            && commonest(&letters).1 <= (letters.len() / 2).max(2)
    })
}
