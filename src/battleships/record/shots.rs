//! Reads a list of shots, each with its answer.
//!
//! The text is first reduced to the words of the bot protocol, as in `e5 sunk 3`, and [`Shot`] reads those.

use super::GameRecord;
use crate::battleships::{Cell, Feedback, Rules, Shot};
use crate::text::quoted;

/// The answers of the protocol, each with the other words for it.
const ANSWERS: [&[&str]; 4] = [
    &["miss", "missed", "water"],
    &["hit"],
    &["sunk", "sank", "sink", "sunken", "destroyed"],
    &["done"],
];

/// Words that tell nothing, such as the keys of a JSON object.
const FILLERS: [&str; 13] = [
    "at", "shot", "move", "turn", "cell", "answer", "result", "length", "you", "my", "the",
    "aircraft", "boat",
];

/// The ships of the boxed game, in the order of the `classic` fleet. In the edition that has a patrol
/// boat, the destroyer is a cell longer.
const BOXED_FLEET: [usize; 5] = [5, 4, 3, 3, 2];
const BOXED_NAMES: [&str; 5] = ["carrier", "battleship", "cruiser", "submarine", "destroyer"];
const NEWER_NAMES: [&str; 5] = ["carrier", "battleship", "destroyer", "submarine", "patrol"];

impl GameRecord {
    /// Reads shots such as `e5 miss, f6 hit`, which are separated by commas, semicolons or lines.
    pub fn of_shots(rules: &Rules, text: &str) -> Result<Self, String> {
        // After its shots, `replay --brief` prints a board.
        let before_board =
            text.split("\n\n").next().filter(|_| text.contains("The fleet was sunk"));
        let text = before_board.unwrap_or(text);
        let names = if text.to_lowercase().contains("patrol") { NEWER_NAMES } else { BOXED_NAMES };
        let mut record = Self::new(rules);
        // A cell may stand apart from its answer, so text is gathered until an answer comes.
        let mut typed = String::new();
        for line in text.split(['\n', '\r']) {
            let line_words = words(line);
            let answers = line_words.iter().filter(|word| is_answer(word)).count();
            let is_header = record.shots.is_empty()
                && answers == 0
                && !line.contains(char::is_numeric)
                && text.contains(char::is_numeric);
            if is_header || line.starts_with("# ") {
                continue;
            }
            // In a table's row, the commas are within one shot.
            let is_row = answers == 1 && line_words.iter().filter(|word| is_cell(word)).count() < 2;
            for item in line.split_inclusive(|sign| !is_row && ",;".contains(sign)) {
                typed = format!("{typed} {item}");
                let words = words(&typed);
                if words.iter().any(|word| is_answer(word)) {
                    record.read_shot(&typed, &names)?;
                    typed.clear();
                } else if words.len() > 3 || words.len() > 1 && is_cell(&words[0]) {
                    return Err(record.misspelled(&typed));
                } else if words.is_empty() {
                    typed.clear();
                }
            }
        }
        if typed.is_empty() { Ok(record) } else { Err(record.misspelled(&typed)) }
    }

    /// Refuses the next shot, which was typed as `typed`.
    fn refuse_typed(&self, typed: &str, reason: &str) -> String {
        let typed = typed.trim().trim_end_matches([',', ';']);
        self.refusal(self.shots.len(), quoted(typed), reason)
    }

    fn misspelled(&self, typed: &str) -> String {
        let answers = self.rules.feedback().answers();
        self.refuse_typed(
            typed,
            &format!("give a cell and then {answers}, with a comma between shots"),
        )
    }

    /// Adds one shot: perhaps its number, then its cell, and then its answer.
    fn read_shot(&mut self, typed: &str, names: &[&str; 5]) -> Result<(), String> {
        let mut words = words(typed);
        let name = words.extract_if(.., |word| names.contains(&word.as_str())).next();
        let answer_at = words.iter().position(|word| is_answer(word)).unwrap_or_default();
        let mut answer = words.split_off(answer_at);
        // The cell may come last, as in `miss at e5`.
        if !words.iter().any(|word| word.contains(char::is_alphabetic)) {
            words.extend(answer.pop_if(|last| is_cell(last)));
        }
        if let Some(name) = name {
            let ship = names.iter().position(|known| *known == name).unwrap_or_default();
            self.spell_out_ship(ship, &mut answer)
                .map_err(|reason| self.refuse_typed(typed, reason))?;
        }
        // Shots may be numbered from 1, or from 0 as a table's index is.
        let is_number =
            |word: &str| [0, 1].iter().any(|first| word.parse() == Ok(self.shots.len() + first));
        let cell = match &words[..] {
            [number, cell @ ..] if is_number(number) && is_cell(&cell.concat()) => cell,
            cell @ ([_] | [_, _]) => cell,
            _ => return Err(self.misspelled(typed)),
        };
        let grid = self.rules.grid();
        let square = grid.parse_square(cell.join(" ").as_bytes());
        let square = square.map_err(|reason| self.refuse_typed(typed, &reason))?;
        if let Some(earlier) = self.shots.iter().position(|shot| shot.0 == square) {
            return Err(
                self.refuse_typed(typed, &format!("shot {} went there already", earlier + 1))
            );
        }
        if answer != ["done"] {
            let answer = Vec::from_iter(answer.iter().map(String::as_str));
            let shot = Shot::answered(grid.cell(square), &answer);
            let added = self.history.add_shot(shot.ok_or_else(|| self.misspelled(typed))?);
            self.shots.push(added.map_err(|reason| self.refuse_typed(typed, &reason))?);
            return Ok(());
        } else if self.history.hits_to_come() != 1 {
            let reason = "done is the answer to the fleet's last cell, and this is not it";
            return Err(self.refuse_typed(typed, reason));
        }
        let reply = self.history.add_last_hit(square);
        self.shots.push((square, reply.map_err(|reason| self.refuse_typed(typed, reason))?));
        Ok(())
    }

    /// Adds to `answer` the length and the number of a ship that was named, by its place in the box.
    fn spell_out_ship(&self, ship: usize, answer: &mut Vec<String>) -> Result<(), &'static str> {
        let fleet = self.rules.fleet();
        let length = BOXED_FLEET[ship];
        let mut boxed = BOXED_FLEET.iter();
        if !fleet.iter().all(|own| boxed.any(|length| length == own)) || !fleet.contains(&length) {
            return Err("a name fits only the ships of the boxed game: give the ship's length");
        }
        let is_sunk = answer[0] == "sunk";
        if is_sunk && answer.get(1) != Some(&length.to_string()) {
            answer.insert(1, length.to_string());
        }
        if self.rules.feedback() == Feedback::Ship {
            // The submarine is the second ship of its length, if the fleet has two.
            let is_second = BOXED_FLEET[..ship].contains(&length);
            let longer = fleet.iter().filter(|&&own| own > length).count();
            let is_second = is_second && fleet.get(longer + 1) == Some(&length);
            answer.extend(["ship".into(), (longer + 1 + usize::from(is_second)).to_string()]);
        } else if !is_sunk {
            return Err("only feedback ship names the ship that was hit");
        }
        Ok(())
    }
}

/// The words that matter, in lower case and with each answer as the protocol spells it.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let text = ["hit and ", "hit & ", "hit+", "hit, sunk"].iter().fold(text, |text, both| {
        text.replace(both, if both.ends_with("sunk") { "sunk" } else { "" })
    });
    // A dash stays within a cell or a ship, as in `e-5` and `e5-e7`.
    let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '-').flat_map(|word| {
        let word = word.trim_matches('-');
        let halves = word.rsplit_once('-').filter(|(_, last)| last.len() > 2 && !is_cell(last));
        halves.map_or([word, ""], <[_; 2]>::from)
    });
    let standard = |word: &str| {
        let answer = ANSWERS.iter().find(|spellings| spellings.contains(&word));
        answer.map_or(word, |spellings| spellings[0]).to_owned()
    };
    words.filter(|word| !word.is_empty() && !FILLERS.contains(word)).map(standard).collect()
}

fn is_answer(word: &str) -> bool {
    ANSWERS.iter().any(|spellings| spellings[0] == word)
}

fn is_cell(word: &str) -> bool {
    word.parse::<Cell>().is_ok()
}
