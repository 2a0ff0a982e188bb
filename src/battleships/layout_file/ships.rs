//! A layout as a line of ships, and the check of any layout against the rules.

use super::reader::title_words;
use crate::battleships::answer::from_end_to_end;
use crate::battleships::geometry::{Halo, Hull};
use crate::battleships::layout::sort_ships;
use crate::battleships::{Cell, Rules};
use crate::text::{list, quoted};

pub(super) const ADVICE: &str =
    "Give a grid, or a line with the ends of each ship, as in a1-a5 c3-f3 h2-h4 j6-j8 e9-f9";

/// What people put between the two ends of a ship.
const DASHES: [&str; 11] = ["–", "—", "−", "→", "->", "..", "_", "/", " to ", " -", "- "];

/// The words that other notations put beside a ship's first cell.
const OTHER_NOTATIONS: &str = "horizontal vertical across down up left right north south east west \
                               true false carrier cruiser submarine destroyer";

/// Reads a line of ships. Names and notes may stand among them, and a comment after `#`.
/// `None` if the line does not try to place ships.
pub(super) fn read(line: &str, rules: &Rules) -> Result<Option<Vec<Hull>>, String> {
    // Before a digit, `#` numbers the layout.
    let is_comment = |&(at, _): &(usize, _)| !line[at + 1..].starts_with(char::is_numeric);
    let line = line.match_indices('#').find(is_comment).map_or(line, |(at, _)| &line[..at]);
    let text = DASHES.into_iter().fold(line.to_owned(), |text, dash| text.replace(dash, "-"));
    let is_separator = |sign: char| sign.is_whitespace() || ",;|#\"'[](){}".contains(sign);
    // A name may look like a cell, as in `P1: a1-a5`.
    let words = text.split(is_separator).filter(|word| !word.is_empty() && !word.ends_with(':'));
    let words =
        words.map(|word| word.trim_end_matches('.')).filter(|word| word.parse::<u64>().is_err());
    let (ships, notes): (Vec<_>, Vec<_>) =
        words.map(|word| (word, ends_of(word))).partition(|word| word.1 != [None; 2]);
    // Cells among other words are as likely a title, such as `Fleets Q1 v2`, as ships of one cell.
    let has_long_ship = ships.iter().any(|ship| matches!(ship.1, [Some(a), Some(b)] if a != b));
    if !has_long_ship
        && (rules.fleet()[0] > 1 || !notes.is_empty() || ships.len() != rules.fleet().len())
    {
        let unknown = || format!("{} is in no known notation. {ADVICE}", quoted(line.trim()));
        return if places_ships(line, rules) { Err(unknown()) } else { Ok(None) };
    }
    let hull = |(word, ends): (&str, [Option<Cell>; 2])| {
        let grid = rules.grid();
        let fault = match ends {
            [Some(bow), Some(stern)] => match grid.hull_between(bow, stern) {
                Some(ship) => return Ok(ship),
                None if grid.contains(bow) && grid.contains(stern) => "is not straight",
                None => "is off the board",
            },
            _ => "is no ship: give its ends, as in a1-a5",
        };
        Err(format!("{} {fault}", quoted(word)))
    };
    checked(ships.into_iter().map(hull).collect::<Result<_, _>>()?, rules).map(Some)
}

/// The two ends of `a1-a5`, `a1:a5` or `a1`, as far as they are cells.
fn ends_of(word: &str) -> [Option<Cell>; 2] {
    let ends = word.split_once(['-', ':']).unwrap_or((word, word));
    // A longer word is a row of digits after its label.
    [ends.0, ends.1].map(|end| (end.len() <= 5).then(|| end.parse().ok())?)
}

/// Whether a line names places on the board in some other notation, and so must not pass for a title.
fn places_ships(line: &str, rules: &Rules) -> bool {
    let text = line.to_lowercase();
    let words = title_words(&text);
    let is_on_board = |text: &str| text.parse().is_ok_and(|cell| rules.grid().contains(cell));
    let cells = words.iter().filter(|word| is_on_board(word)).count();
    let has_only_cells = words.len() > 1 && words.iter().all(|word| word.parse::<Cell>().is_ok());
    // A code such as `a1a5`, `a1h5` or `а1-а5` has two letters, each before a digit.
    let is_code = |part: &str| {
        let after_letters = Vec::from_iter(part.split(char::is_alphabetic).skip(1));
        after_letters.len() == 2
            && after_letters.iter().all(|rest| rest.starts_with(char::is_numeric))
    };
    let has_pair = words
        .array_windows()
        .any(|[a, b]| (a.len() == 1 || *a == "row") && b.parse::<u8>().is_ok());
    let has_keyword = words.iter().any(|word| {
        OTHER_NOTATIONS.split(' ').any(|known| word.strip_suffix("ly").unwrap_or(word) == known)
    });
    cells > 1
        || has_only_cells
        || text.split([' ', ',']).any(is_code)
        || has_keyword && (cells == 1 || has_pair) && !text.contains(" = ")
}

/// Sorts the ships, and checks that they are the fleet and lie legally.
pub(super) fn checked(mut fleet: Vec<Hull>, rules: &Rules) -> Result<Vec<Hull>, String> {
    sort_ships(&mut fleet);
    let lengths = fleet.iter().map(|ship| ship.length());
    if fleet.len() > 2 * rules.fleet().len() {
        return Err(format!("it has {} ships: give each layout a line of its own", fleet.len()));
    } else if !lengths.clone().eq(rules.fleet().iter().copied()) {
        let (theirs, ours) = (list(lengths, ","), list(rules.fleet(), ","));
        return Err(format!(
            "its ships have the lengths {theirs}, but the fleet is {ours}. {ADVICE}"
        ));
    }
    let ends: Vec<_> = fleet.iter().map(|&ship| rules.grid().ends(ship)).collect();
    let mut pairs = (0..ends.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    let Some(clash) = pairs.find(|&[a, b]| !rules.halo().allows_ships(ends[a], ends[b])) else {
        return Ok(fleet);
    };
    let [a, b] = clash.map(|ship| ends[ship]);
    let fault = match Halo::None.allows_ships(a, b) {
        true => format!("touch, which touching {} forbids", rules.touching()),
        false => "overlap".into(),
    };
    Err(format!("{} and {} {fault}", from_end_to_end(a), from_end_to_end(b)))
}
