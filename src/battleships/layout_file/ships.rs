//! A layout as a line of ships, and the check of any layout against the rules.

use crate::battleships::answer::from_end_to_end;
use crate::battleships::geometry::{Halo, Hull};
use crate::battleships::layout::sort_ships;
use crate::battleships::{Cell, Rules};
use crate::text::{list, quoted};

/// `None` if the line is none of ships. A number or a title with a colon may stand before them, and
/// a comment after `#`.
pub(super) fn read(line: &str, rules: &Rules) -> Option<Result<Vec<Hull>, String>> {
    let line = line
        .split('#')
        .next()
        .filter(|line| line.contains(|sign: char| sign.is_ascii_alphabetic()))?;
    let dashes = ["–", "—", "−", "->", "..", "_", "/", " to ", " -", "- "];
    let line = dashes.into_iter().fold(line.to_owned(), |line, dash| line.replace(dash, "-"));
    let parts = |sign: char| sign.is_whitespace() || ",;\"'[]()".contains(sign);
    let words: Vec<_> = line.split(parts).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.trim_end_matches('.').parse::<u64>().is_ok();
    let title = words.iter().position(|word| word.ends_with(':'));
    let title = title
        .map_or(usize::from(words.first().is_some_and(|word| is_number(word))), |last| last + 1);
    let (words, ends) =
        (&words[title..], Vec::from_iter(words[title..].iter().map(|word| ends_of(word))));
    let has_a_long_ship = ends.iter().flatten().any(|[bow, stern]| bow != stern);
    // One cell alone is a title such as `P2`, unless it can be the fleet.
    if !has_a_long_ship && (ends.len() < rules.fleet().len().min(2) || ends.contains(&None)) {
        return None;
    }
    let ship = |(word, ends): (&&str, Option<[Cell; 2]>)| {
        let reason = match ends {
            Some([bow, stern]) => match rules.grid().hull_between(bow, stern) {
                Some(ship) => return Ok(ship),
                None if rules.grid().contains(bow) && rules.grid().contains(stern) => {
                    "is not straight"
                }
                None => "is off the board",
            },
            None => "is no ship: give its ends, as in a1-a5",
        };
        Err(format!("{} {reason}", quoted(word)))
    };
    Some(
        words
            .iter()
            .zip(ends)
            .map(ship)
            .collect::<Result<_, _>>()
            .and_then(|fleet| checked(fleet, rules)),
    )
}

/// Whether a line that is nothing else seems meant as ships, and so must not pass for a title.
pub(super) fn names_cells(line: &str) -> bool {
    let line = format!(" {line}");
    let cells = line.as_bytes().array_windows().filter(|[before, letter, digit]| {
        !before.is_ascii_alphabetic() && letter.is_ascii_alphabetic() && digit.is_ascii_digit()
    });
    cells.count() >= 2
}

/// Whether it is a layout with `#` before it.
pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#') && names_cells(line)
}

fn ends_of(word: &str) -> Option<[Cell; 2]> {
    let (bow, stern) = word.split_once(['-', ':']).unwrap_or((word, word));
    // A longer one is a row of a grid with its label.
    let cell = |text: &str| text.parse().ok().filter(|_| text.len() <= 5);
    Some([cell(bow)?, cell(stern)?])
}

/// The ships sorted, if they are the fleet and lie legally.
pub(super) fn checked(mut fleet: Vec<Hull>, rules: &Rules) -> Result<Vec<Hull>, String> {
    sort_ships(&mut fleet);
    let lengths = fleet.iter().map(|ship| ship.length());
    if !lengths.clone().eq(rules.fleet().iter().copied()) {
        let (theirs, ours) = (list(lengths, ","), list(rules.fleet(), ","));
        return Err(format!("its ships have the lengths {theirs}, but the fleet is {ours}"));
    }
    let ends: Vec<_> = fleet.iter().map(|&ship| rules.grid().ends(ship)).collect();
    let pairs = (0..ends.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    let Some(clash) = { pairs }.find(|&[a, b]| !rules.halo().allows_ships(ends[a], ends[b])) else {
        return Ok(fleet);
    };
    let [a, b] = clash.map(|ship| ends[ship]);
    let fault = match Halo::None.allows_ships(a, b) {
        true => format!("touch, which touching {} forbids", rules.touching()),
        false => "overlap".into(),
    };
    Err(format!("{} and {} {fault}", from_end_to_end(a), from_end_to_end(b)))
}
