//! Reads a list of shots, each with its answer in the words of the bot protocol.

use super::GameRecord;
use crate::battleships::{Cell, Rules, Shot};
use crate::text::quoted;

const ANSWERS: [&str; 4] = ["miss", "hit", "sunk", "done"];

impl GameRecord {
    /// Reads `e5 miss, f6 hit`. An answer begins at its first word, so a comma or a line may also
    /// part it from its cell.
    pub fn of_shots(rules: &Rules, text: &str) -> Result<Self, String> {
        // The game itself prints `Hit and sunk (3): ship 2`.
        let text = text.to_lowercase().replace("hit and sunk", "sunk");
        let text = text.replace([':', '=', '(', ')', '"', '\'', '\u{feff}'], " ");
        let (mut record, mut words) = (Self::new(rules), Vec::new());
        // After its shots, `replay --brief` prints a board.
        let text = text
            .split("\n\n")
            .next()
            .filter(|_| text.contains("the fleet was sunk"))
            .unwrap_or(&text);
        for item in text.split([',', ';', '\n', '\r']) {
            words.extend(item.trim().trim_end_matches('.').split_whitespace());
            let number = (record.shots.len() + 1).to_string();
            match words[..] {
                ["shot", own, ..] if own == number => _ = words.drain(..2),
                [own, ..] if own.strip_suffix('.') == Some(&number) => _ = words.remove(0),
                _ => {}
            }
            if let Some(answer) = words.iter().position(|word| ANSWERS.contains(word)) {
                record.read_shot(&words[..answer], &words[answer..])?;
                words.clear();
            } else if words.len() > 1 && words[0].parse::<Cell>().is_ok() {
                break;
            }
        }
        words.is_empty().then_some(()).ok_or_else(|| record.misspelled(&words))?;
        Ok(record)
    }

    fn misspelled(&self, words: &[&str]) -> String {
        let reason = format!("give a cell and then {}", self.rules.feedback().answers());
        self.refusal(
            self.shots.len(),
            quoted(&words.join(" ")),
            &(reason + ", with a comma between shots"),
        )
    }

    fn read_shot(&mut self, cell: &[&str], answer: &[&str]) -> Result<(), String> {
        let (grid, words) = (self.rules.grid(), [cell, answer].concat());
        if !(1..=2).contains(&cell.len()) {
            return Err(self.misspelled(&words));
        }
        let number = self.shots.len();
        let refuse =
            |this: &Self, reason: &str| this.refusal(number, quoted(&words.join(" ")), reason);
        let square =
            grid.parse_square(cell.join(" ").as_bytes()).map_err(|reason| refuse(self, &reason))?;
        if let Some(earlier) = self.shots.iter().position(|shot| shot.0 == square) {
            return Err(refuse(self, &format!("shot {} went there already", earlier + 1)));
        }
        if answer != ["done"] {
            return self.add(
                Shot::answered(grid.cell(square), answer).ok_or_else(|| self.misspelled(&words))?,
            );
        } else if self.history.hits_to_come() != 1 {
            return Err(refuse(
                self,
                "done is the answer to the fleet's last cell, and this is not it",
            ));
        }
        let reply = self.history.add_last_hit(square).map_err(|reason| refuse(self, reason))?;
        self.shots.push((square, reply));
        Ok(())
    }
}
