//! The reader of drawn boards, which serves both `--layouts` and `--board`.
//!
//! No line can be judged alone: `,,,` may be a row of water or a spreadsheet's spacer, and `----` a
//! row or a frame. So the reader follows every way to divide the file into titles and grids, and
//! keeps those in which each grid makes sense to its [`Subject`]. If several remain, the one that
//! accounts for the most grids and labels wins. If those still differ, the file is refused.
//!
//! This is dynamic programming: each line keeps only the best [`Reading`] of the lines above it.

// Imports point down this list.
mod grid;

mod title;

mod labels;

mod line;

use std::collections::{BTreeMap, VecDeque};
use std::hash::{BuildHasher, Hash};

pub(super) use line::commonest;
pub(in crate::battleships) use line::text_of;
use rustc_hash::FxBuildHasher;
pub(super) use title::title_words;

use crate::battleships::Rules;
use crate::text::{LONGEST_ROW, too_long};

/// The number of a line, and what is wrong there.
pub(crate) type ParseError = (u64, String);

const TOO_MANY_TITLES: &str = "over 1,000 lines in a row are blank or titles";

/// What the grids of a file show.
pub(in crate::battleships) struct Subject<T> {
    /// Reads the marks of a grid, which come in the board's reading order.
    pub read_grid: fn(&[&str], &Rules) -> Result<T, String>,
    /// Reads an item in a notation of one line, unless the line does not try to be one.
    pub read_line: fn(&str, &Rules) -> Result<Option<T>, String>,
    /// The most items in a file, and the refusal of one more.
    pub limit: (usize, &'static str),
    /// How to write an item, for messages.
    pub advice: &'static str,
}

/// One way to understand the file up to some line.
#[derive(Clone, Copy, Default)]
struct Reading {
    items: usize,
    /// A hash of its items. Readings with the same hash give the same result.
    digest: u64,
    score: usize,
    /// The lines that it has skipped since its last item.
    skipped: usize,
    /// The labels of its last grid.
    axes: grid::Axes,
    /// The line from which another reading is as good, and gives another result.
    doubt: Option<u64>,
}

/// The items that are drawn or written in a text. There is at least one.
pub(in crate::battleships) fn read<T: Hash>(
    text: &str,
    rules: &Rules,
    subject: &Subject<T>,
) -> Result<Vec<T>, ParseError> {
    let (mut source, mut window) = (line::split(text, rules), VecDeque::new());
    // A grid may have a rule and a blank line after each row, and labels at both ends.
    let tallest_grid = 4 * (rules.grid().longer_side() + 3);
    // By the index of the next line: the best reading, where its last step began, and that step's item.
    let mut table = BTreeMap::from([(0, (Reading::default(), 0, None))]);
    // Why the subject last refused a grid, and the index of the line after that grid.
    let mut refusal = None;
    let mut at = 0;
    loop {
        window.extend(source.by_ref().take(tallest_grid - window.len()));
        let lines @ [first, ..] = &*window.make_contiguous() else { break };
        let (reading, number) = (table[&at].0, first.number);
        if first.text.len() > LONGEST_ROW {
            return Err((number, too_long()));
        }
        // The ways to go on: how many lines each takes, its item, and the reading that it gives.
        let mut steps = Vec::new();
        let written = (subject.read_line)(first.text, rules);
        let line_error = written.as_ref().err().map(|cause| (number, cause.clone()));
        if let Ok(item @ Some(_)) = written {
            steps.push((1, item, reading));
        } else {
            let mut causes = Vec::new();
            for grid in grid::find(lines, rules, (reading.axes, reading.skipped == 0)) {
                let (score, axes) = (reading.score + grid.score, grid.axes);
                match grid.marks.and_then(|marks| (subject.read_grid)(&marks, rules)) {
                    Ok(item) => {
                        steps.push((grid.lines, Some(item), Reading { score, axes, ..reading }))
                    }
                    Err(cause) => causes.push(((number, cause), at + grid.lines)),
                }
            }
            let own = causes.into_iter().next().filter(|_| steps.is_empty());
            refusal = own.or(refusal.filter(|(_, end)| *end > at));
            if line_error.is_none() && title::may_be_skipped(lines, rules) {
                steps.push((1, None, Reading { skipped: reading.skipped + 1, ..reading }));
            }
        }
        for (length, item, mut longer) in steps {
            if let Some(item) = &item {
                let digest = FxBuildHasher.hash_one((longer.digest, item));
                longer = Reading { items: longer.items + 1, digest, skipped: 0, ..longer };
            }
            match table.get_mut(&(at + length)) {
                _ if longer.items > subject.limit.0 => {
                    return Err((number, subject.limit.1.into()));
                }
                _ if longer.skipped > 1000 => return Err((number, TOO_MANY_TITLES.into())),
                Some((best, ..)) if best.score > longer.score => {}
                Some((best, ..)) if best.score == longer.score => {
                    let rivalry = (best.digest != longer.digest).then_some(number);
                    best.doubt = best.doubt.or(longer.doubt).or(rivalry);
                }
                _ => _ = table.insert(at + length, (longer, at, item)),
            }
        }
        let Some((&next, _)) = table.range(at + 1..).next() else {
            let error = line_error.or(refusal.map(|refusal| refusal.0));
            return Err(error.unwrap_or_else(|| grid::why_none(lines, rules, subject.advice)));
        };
        window.drain(..next - at);
        at = next;
    }
    if let Some(line) = table[&at].0.doubt {
        let advice = "give each grid its labels and a blank line, or write water as a point";
        return Err((line, format!("the grid here can be read in two ways: {advice}")));
    }
    let mut items = Vec::new();
    while let Some((_, before, item)) = table.remove(&at) {
        items.extend(item);
        at = before;
    }
    items.reverse();
    let nothing = || (1, format!("there are only titles and blank lines. {}", subject.advice));
    if items.is_empty() { Err(nothing()) } else { Ok(items) }
}
