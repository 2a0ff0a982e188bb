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

use line::Line;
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
    /// How many items it has.
    items: usize,
    /// A hash of its items. Readings with the same hash give the same result.
    digest: u64,
    /// The sum of its grids' scores.
    score: usize,
    /// The lines that it has skipped since its last item.
    skipped: usize,
    /// The labels of its last grid.
    axes: grid::Axes,
    /// The line from which another reading is as good, and gives another result.
    doubt: Option<u64>,
}

/// One way to go on from a line: past a title, a grid or a written item.
struct Step<T> {
    lines: usize,
    item: Option<T>,
    /// The reading of the file up to the end of this step.
    reading: Reading,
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
    // By the index of a line: the last step of the best reading that ends above it.
    let mut table =
        BTreeMap::from([(0, Step { lines: 0, item: None, reading: Reading::default() })]);
    // The latest refusal, and the index of the line after what was refused.
    let mut refusal = None;
    let mut at = 0;
    loop {
        window.extend(source.by_ref().take(tallest_grid - window.len()));
        let lines @ [first, ..] = &*window.make_contiguous() else { break };
        if first.text.len() > LONGEST_ROW {
            return Err((first.number, too_long()));
        }
        let (steps, refused) = subject.steps(table[&at].reading, lines, rules);
        let refused = refused.map(|(cause, lines)| ((first.number, cause), at + lines));
        refusal = refused.or(refusal.filter(|(_, end)| *end > at));
        for step in steps {
            let Reading { items, digest, score, skipped, doubt, .. } = step.reading;
            match table.get_mut(&(at + step.lines)).map(|best| &mut best.reading) {
                _ if items > subject.limit.0 => return Err((first.number, subject.limit.1.into())),
                _ if skipped > 1000 => return Err((first.number, TOO_MANY_TITLES.into())),
                Some(best) if best.score > score => {}
                Some(best) if best.score == score => {
                    let rivalry = (best.digest != digest).then_some(first.number);
                    best.doubt = best.doubt.or(doubt).or(rivalry);
                }
                _ => _ = table.insert(at + step.lines, step),
            }
        }
        let Some((&next, _)) = table.range(at + 1..).next() else {
            let why_none = || grid::why_none(lines, rules, subject.advice);
            return Err(refusal.map_or_else(why_none, |refusal| refusal.0));
        };
        window.drain(..next - at);
        at = next;
    }
    if let Some(line) = table[&at].reading.doubt {
        let advice = "give each grid its labels and a blank line, or write water as a point";
        return Err((line, format!("the grid here can be read in two ways: {advice}")));
    }
    let mut items = Vec::new();
    while let Some(step) = table.remove(&at) {
        items.extend(step.item);
        at -= step.lines;
    }
    items.reverse();
    let nothing = || (1, format!("there are only titles and blank lines. {}", subject.advice));
    if items.is_empty() { Err(nothing()) } else { Ok(items) }
}

impl<T: Hash> Subject<T> {
    /// The ways to go on from `reading`, which ends above these lines. If they hold no item, it also
    /// gives the reason why the likeliest one was refused, and how many lines that takes.
    fn steps(
        &self,
        reading: Reading,
        lines: &[Line],
        rules: &Rules,
    ) -> (Vec<Step<T>>, Option<(String, usize)>) {
        let past = |item: T, lines, reading: Reading| {
            let digest = FxBuildHasher.hash_one((reading.digest, &item));
            let reading = Reading { items: reading.items + 1, digest, skipped: 0, ..reading };
            Step { lines, item: Some(item), reading }
        };
        let mut refusal = match (self.read_line)(lines[0].text, rules) {
            Ok(Some(item)) => return (vec![past(item, 1, reading)], None),
            other => other.err().map(|cause| (cause, 1)),
        };
        let is_title = refusal.is_none() && title::may_be_skipped(lines, rules);
        let mut steps = Vec::new();
        for grid in grid::find(lines, rules, (reading.axes, reading.skipped == 0)) {
            let longer = Reading { score: reading.score + grid.score, axes: grid.axes, ..reading };
            match grid.marks.and_then(|marks| (self.read_grid)(&marks, rules)) {
                Ok(item) => steps.push(past(item, grid.lines, longer)),
                Err(cause) => refusal = refusal.or(Some((cause, grid.lines))),
            }
        }
        let refusal = refusal.filter(|_| steps.is_empty());
        let reading = Reading { skipped: reading.skipped + 1, ..reading };
        steps.extend(is_title.then_some(Step { lines: 1, item: None, reading }));
        (steps, refusal)
    }
}
