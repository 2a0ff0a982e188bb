//! Snakes and ladders: fields from which the piece goes on to another.

use std::fmt;
use std::sync::Arc;

use crate::text::{list, quoted};

const MOST_JUMPS: usize = 1000;

/// From where and to where, in rising order. No two begin on the same field.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::dice) struct Jumps(pub Arc<[(u32, u32)]>);

impl Jumps {
    /// Where the jump from this field leads, if it has one.
    pub fn from(&self, field: u32) -> Option<u32> {
        self.0.binary_search_by_key(&field, |jump| jump.0).ok().map(|at| self.0[at].1)
    }

    /// Reads `none`, `1:38,4:14`, `1to38+4to14`, or such a list as a program would hold it.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::default());
        }
        let text =
            text.to_lowercase().replace("to", ":").replace("->", ":").replace(['-', '='], ":");
        let text = text.trim().trim_matches(['{', '}', '[', ']']).replace(':', " : ");
        let words: Vec<_> = text.split([',', ';', '+']).flat_map(str::split_whitespace).collect();
        let jump = |words: &[&str]| match *words {
            [from, ":", to] => from.parse().ok().zip(to.parse().ok()),
            _ => None,
        };
        let wrong = |words: &[&str]| {
            format!(
                "{} is no jump: give FROM:TO for each, as in 1:38,16:6, or none",
                quoted(&words.concat())
            )
        };
        let jumps = words.chunks(3).map(|words| jump(words).ok_or_else(|| wrong(words)));
        let mut jumps: Vec<(u32, u32)> = jumps.collect::<Result<_, _>>()?;
        jumps.sort_unstable();
        jumps.dedup();
        if jumps.is_empty() {
            Err(wrong(&[]))
        } else if jumps.len() > MOST_JUMPS {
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

/// As its column spells it. A spreadsheet would take `1:38` for a time.
impl fmt::Display for Jumps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let jumps = list(self.0.iter().map(|(from, to)| format!("{from}to{to}")), "+");
        f.write_str(if jumps.is_empty() { "none" } else { &jumps })
    }
}
