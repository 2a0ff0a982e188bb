//! Cuts a file into lines, and those into fields.

use std::io::Read;

use super::ParseError;
use crate::battleships::Rules;
use crate::text::{LONGEST_ROW, decoded};

/// The whole of a file, with one kind of line ending and one kind of bar.
pub(in crate::battleships) fn text_of(input: impl Read) -> Result<String, ParseError> {
    let (mut input, mut bytes) = (input.take(256 << 20), Vec::new());
    decoded(&mut input).read_to_end(&mut bytes).map_err(|error| (1, error.to_string()))?;
    if input.limit() == 0 {
        return Err((1, "the limit for a file is 256 MiB".into()));
    }
    // Joined files have byte-order marks at their seams. The others only choose how an emoji looks.
    let mut text = String::from_utf8_lossy(&bytes)
        .replace(['\u{feff}', '\u{fe0e}', '\u{fe0f}', '\u{20e3}'], "");
    // A terminal's colour codes run from an escape to a letter.
    let mut is_in_code = false;
    text.retain(|sign| {
        let is_kept = !is_in_code && sign != '\x1b';
        is_in_code = !is_kept && !sign.is_alphabetic();
        is_kept
    });
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.replace(['│', '┃', '║'], "|").replace('…', "...") + "\n")
}

pub(super) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
    /// Its cells and labels, if separators tell them apart or they are run together.
    pub fields: Vec<&'a str>,
    /// Whether it is blank, empty cells or a rule. Such a line may be a row of water, or a spacer.
    pub is_filler: bool,
}

/// The lines of a text. A list within a list, as in JSON or NumPy, is one line however it is wrapped.
pub(super) fn split<'a>(text: &'a str, rules: &Rules) -> impl Iterator<Item = Line<'a>> {
    let (mut depth, mut next_number, mut last_ending) = (0usize, 1, None);
    let ends_line = move |sign| {
        depth += usize::from(sign == '[');
        let is_inner = depth > 1;
        depth = depth.saturating_sub(usize::from(sign == ']'));
        if is_inner { "[]".contains(sign) } else { sign == '\n' }
    };
    text.split_inclusive(ends_line).filter_map(move |text| {
        let number = next_number;
        next_number += text.matches('\n').count() as u64;
        // The commas and comments between inner lists are no lines.
        let ending_before = std::mem::replace(&mut last_ending, text.chars().next_back());
        let rest = text.trim_matches(|sign: char| sign.is_whitespace() || ",[]".contains(sign));
        let is_between = match ending_before {
            Some(']') => rest.is_empty() || rest.starts_with(['#', '/']),
            _ => rest.is_empty() && text.ends_with('['),
        };
        (!is_between).then(|| Line::new(number, text.trim_end_matches('\n'), rules))
    })
}

impl<'a> Line<'a> {
    fn new(number: u64, text: &'a str, rules: &Rules) -> Self {
        let line = text.trim();
        let is_long = line.chars().nth(rules.width()).is_some();
        let repeats = |sign: char| line.len() >= 3 && line.chars().all(|own| own == sign);
        let is_stroke = |sign: char| "-=+|: ".contains(sign) || ('─'..='╿').contains(&sign);
        let is_filler = words(text).next().is_none()
            || "-=_~`".chars().any(repeats)
            || is_long && ("*#".chars().any(repeats) || line.chars().all(is_stroke));
        Self { number, text, fields: fields(text, rules), is_filler }
    }

    /// Cuts the line as a grid needs whose water is spaces: into a margin, then every `pitch`th sign for
    /// `width` columns, and then the rest. `None` if a mark stands between the columns.
    pub fn fields_by_position(
        &self,
        margin: usize,
        pitch: usize,
        width: usize,
    ) -> Option<Vec<&'a str>> {
        let split = |text: &'a str, signs: usize| {
            text.split_at(text.char_indices().nth(signs).map_or(text.len(), |sign| sign.0))
        };
        let (margin, mut rest) = split(self.text, margin);
        let mut fields = vec![margin.trim()];
        while !rest.is_empty() && fields.len() <= width {
            let (mark, after) = split(rest, 1);
            let (between, after) = split(after, if fields.len() < width { pitch - 1 } else { 0 });
            // A tab or an emoji is wider than one sign, so positions would not line up.
            if !bare(between).is_empty() || !(" ".."☀").contains(&mark) {
                return None;
            }
            fields.push(mark.trim());
            rest = after;
        }
        fields.extend((!rest.is_empty()).then(|| bare(rest)));
        Some(fields)
    }
}

/// Cuts a line at a delimiter, or else into words. If those are too few for a row, a word
/// as long as a row is its cells, perhaps right after its number.
pub(super) fn fields<'a>(text: &'a str, rules: &Rules) -> Vec<&'a str> {
    let enough = rules.size().min(rules.width()).max(2);
    let within_bars = text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let delimiter = ['|', ',', ';', '\t']
        .into_iter()
        .max_by_key(|&sign| text.matches(sign).take(enough - 1).count());
    let delimited = within_bars.unwrap_or(text).split(delimiter.unwrap_or(',')).map(bare);
    let delimited = Vec::from_iter(delimited.take(LONGEST_ROW));
    let mut spaced = Vec::from_iter(words(text).take(LONGEST_ROW));
    let run_together = spaced.iter().enumerate().find_map(|(at, word)| {
        let (number, row) = word.split_at(word.char_indices().nth_back(rules.width() - 1)?.0);
        (number.is_empty() || number.parse::<u8>().is_ok()).then_some((at, number, row))
    });
    if let Some((at, number, row)) = run_together.filter(|_| spaced.len() < enough) {
        spaced.splice(at..=at, words(number).chain(signs(row)));
    }
    if delimited.len() >= enough.min(spaced.len()) { delimited } else { spaced }
}

/// A field without the spaces, quotes and brackets around it.
fn bare(field: &str) -> &str {
    field.trim_matches(|sign: char| sign.is_whitespace() || "\"'[](){}".contains(sign))
}

/// The text between spaces and the punctuation that programs and people put around cells.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |sign: char| sign.is_whitespace() || "|,;:\"'[](){}".contains(sign);
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(super) fn signs(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

/// The mark that comes most often, and how often.
pub(in crate::battleships) fn commonest<'a>(marks: &[&'a str]) -> (&'a str, usize) {
    let mut sorted = marks.to_vec();
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()));
    runs.max_by_key(|run| run.1).unwrap_or_default()
}
