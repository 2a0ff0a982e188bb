//! Snakes and ladders: fields from which the piece goes on to another.

use std::fmt;
use std::sync::Arc;

use crate::text::{list, quoted};

const MOST_JUMPS: usize = 1000;

/// The first and last field of each jump, in rising order. No two begin on the same field.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::dice) struct Jumps(pub Arc<[(u32, u32)]>);

impl Jumps {
    /// The end of the jump that begins on this field, if one does.
    pub fn from(&self, field: u32) -> Option<u32> {
        self.0.binary_search_by_key(&field, |jump| jump.0).ok().map(|at| self.0[at].1)
    }

    /// Reads `none`, or pairs of fields such as `1:38,4:14`, `1 38, 4 14` or `[(1, 38), (4, 14)]`.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::default());
        }
        let mut jumps = pairs(text).map_err(|wrong| {
            let wrong = quoted(wrong.trim());
            format!("{wrong} is no jump: give FROM:TO for each, as in 1:38,16:6, or none")
        })?;
        jumps.sort_unstable();
        jumps.dedup();
        if jumps.len() > MOST_JUMPS {
            Err(format!("it has {} jumps, and the limit is {MOST_JUMPS}", jumps.len()))
        } else if let Some([(field, _), _]) = jumps.array_windows().find(|[a, b]| a.0 == b.0) {
            Err(format!("two jumps begin on field {field}"))
        } else if let Some((field, _)) = jumps.iter().find(|(from, to)| from == to) {
            Err(format!("the jump from field {field} leads to that same field"))
        } else {
            Ok(Self(jumps.into()))
        }
    }
}

/// The pairs of numbers in a text, or the place from which it holds no pair.
///
/// What stands between the numbers tells which belong together. Within a pair it is a sign that links
/// them, or else a space or a comma that does not also stand between pairs. So a flat list such as
/// `3,22,25,4` is refused.
fn pairs(text: &str) -> Result<Vec<(u32, u32)>, &str> {
    const LINKS: [&str; 10] = [":", "-", "–", "=", ">", "->", "=>", "→", "to", ",to:"];
    const KEYS: [&str; 8] =
        ["from,to", "from;to", "fromto", "from:", "from", "snakes:", "ladders:", "jumps:"];
    let is_digit = |sign: char| sign.is_ascii_digit();
    let numbers = Vec::from_iter(text.split(|sign| !is_digit(sign)).filter(|run| !run.is_empty()));
    // The text around the numbers: where each gap starts, and its signs without padding and keys.
    let (mut gaps, mut start) = (Vec::new(), 0);
    for number in numbers.iter().chain([&""]) {
        let end = text[start..].find(is_digit).map_or(text.len(), |length| start + length);
        let gap = text[start..end].to_lowercase().replace([' ', '\t', '"', '\''], "");
        gaps.push((start, KEYS.iter().fold(gap, |gap, key| gap.replace(key, ""))));
        start = end + number.len();
    }
    let separates = |at: usize| {
        gaps[at].1.chars().all(|sign| ",;+|()[]{}".contains(sign) || sign.is_whitespace())
    };
    let pair = |first: usize| {
        let (from, to) = (numbers.get(first)?.parse().ok()?, numbers.get(first + 1)?.parse().ok()?);
        let inside = gaps[first + 1].1.as_str();
        let differs = |at: usize| at == 0 || at == numbers.len() || gaps[at].1 != inside;
        let stands_apart = ["", ",", ";"].contains(&inside) && differs(first) && differs(first + 2);
        let is_pair = LINKS.contains(&inside.trim()) || stands_apart;
        (is_pair && separates(first) && separates(first + 2)).then_some((from, to))
    };
    let rest = |first: usize| text[gaps[first].0..].trim_start_matches([',', ';', '+']);
    let firsts = (0..numbers.len().max(1)).step_by(2);
    firsts.map(|first| pair(first).ok_or_else(|| rest(first))).collect()
}

/// Writes `1to38+4to14`, as the `jumps` column does: a spreadsheet would take `1:38` for a time.
impl fmt::Display for Jumps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let jumps = list(self.0.iter().map(|(from, to)| format!("{from}to{to}")), "+");
        f.write_str(if jumps.is_empty() { "none" } else { &jumps })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::ludo::Rules;
    use crate::settings::Configurable;

    #[test]
    fn pairs_are_read_as_people_and_programs_write_them() {
        for text in [
            "3:22,25:4",
            "25to4+3to22",
            "3 22, 25 4",
            "3 22\r\n25\t4\r\n",
            "3,22;25,4",
            "from,to\n3,22\n25,4\n",
            "From;To\r\n3;22\r\n25;4",
            "3,22 25,4",
            "3-22 25 -> 4",
            "from 3 to 22, from 25 to 4",
            "[(3, 22), (25, 4)]",
            "[[ 3 22]\n [25  4]]",
            "{3: 22, 25: 4,}",
            r#"{"ladders": {"3": 22}, "snakes": {"25": 4}}"#,
            r#"[{"from": 3, "to": 22}, {"from": 25, "to": 4}]"#,
        ] {
            assert_eq!(Jumps::parse(text), Ok(Jumps([(3, 22), (25, 4)].into())), "{text}");
        }
        let rules = Rules::snakes().with_jumps(&[(3, 22), (25, 4)]).unwrap();
        assert!((rules.exact().unwrap().mean() - 34.389_100).abs() < 1e-6);
    }

    #[test]
    fn what_is_no_pair_is_quoted_as_it_was_typed() {
        for text in [
            "3 22 25 4",
            "[3, 22, 25, 4]",
            "3:22, 25",
            "3:22:25:4",
            "3:-22",
            "-3:22",
            "3.5:22",
            "1,500:2,500",
            "3:99999999999",
            r#"{"to": 22, "from": 3}"#,
            "[]",
            "Ladders",
        ] {
            let refusal = Jumps::parse(text).unwrap_err();
            let quote = refusal.split('\'').nth(1).unwrap();
            assert!(!quote.is_empty() && text.contains(quote), "{refusal}");
        }
        let off_the_track = Rules::from_given(&[("jumps", "3 9, 25 4".into())]).unwrap_err();
        assert!(off_the_track.to_string().starts_with("jumps '3 9, 25 4': 25:4 is off"));
    }
}
