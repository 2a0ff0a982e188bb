//! A game of pix, leg by leg, for people.

use std::io::{self, Write};

use super::{Rules, Standing};
use crate::error::Result;
use crate::games::race::{Dice, Recorded};
use crate::games::track;
use crate::stats::Outcome;
use crate::text::list;

const PLAYERS: [(&str, &str, Outcome); 2] =
    [("Mat", "M", Outcome::Mat), ("Pat", "P", Outcome::Pat)];

impl Rules {
    /// Plays a game onto `out`, and returns how it ended.
    pub(crate) fn transcribe(&self, dice: &mut impl Dice, out: &mut dyn Write) -> Result<Outcome> {
        let mut positions = [0, 0];
        for leg in 1..=self.legs {
            let mut rolls = Vec::new();
            let mut winner = None;
            for (player, (name, letter, outcome)) in PLAYERS.into_iter().enumerate() {
                let mut recorded = Recorded::new(dice);
                let before = Standing { mover: positions[player], other: positions[1 - player] };
                let after = self.turn(before, &mut recorded)?;
                (positions[player], positions[1 - player]) = (after.mover, after.other);
                rolls.push(format!("{name}: {}", list(recorded.rolls, ", ")));
                if after.mover == self.length {
                    winner = Some((letter, outcome));
                    break;
                }
            }
            writeln!(out, "leg {leg}\n{}", rolls.join(", "))?;
            self.draw(positions, out)?;
            writeln!(out)?;
            if let Some((letter, outcome)) = winner {
                writeln!(out, "{letter} wins!")?;
                return Ok(outcome);
            }
        }
        writeln!(out, "Draw!")?;
        Ok(Outcome::Draw)
    }

    fn draw(&self, positions: [u32; 2], out: &mut dyn Write) -> io::Result<()> {
        const FIELDS_IN_A_LINE: u32 = 30;
        let fields = self.length - 1;
        let mut lines = track::lines(fields, FIELDS_IN_A_LINE, &positions);
        if lines.is_empty() {
            lines.push(1..=fields);
        }
        let margin = match (positions.contains(&0), fields > FIELDS_IN_A_LINE) {
            (true, _) => "M in Home".len(),
            (false, true) => fields.to_string().len().max("Home".len()),
            (false, false) => "Home".len(),
        };
        for line in lines {
            for ((_, letter, _), position) in PLAYERS.into_iter().zip(positions) {
                let place = |name: &str, at| match position == at {
                    true => format!("{letter} in {name}"),
                    false => name.to_owned(),
                };
                // A line that carries the track on begins with the number of its first field.
                let start =
                    if *line.start() == 1 { place("Home", 0) } else { line.start().to_string() };
                let marks = line.clone().map(|field| if field == position { letter } else { "." });
                let finish = (*line.end() == fields).then(|| place("Finish", self.length));
                let start = format!("{start:>margin$}");
                let words = [start.as_str()].into_iter().chain(marks).chain(finish.as_deref());
                writeln!(out, "{}", list(words, " "))?;
            }
        }
        Ok(())
    }
}
