//! A game of Ludo, turn by turn, for people.

use std::io::{self, Write};

use super::{Rules, throw};
use crate::error::Result;
use crate::games::race::{Dice, Recorded};
use crate::games::track;
use crate::text::list;

impl Rules {
    /// Plays a game onto `out`, and returns its turns.
    pub(crate) fn transcribe(&self, dice: &mut impl Dice, out: &mut dyn Write) -> Result<u32> {
        let (mut field, mut turns) = (1, 0);
        while field != self.size {
            let mut recorded = Recorded::new(dice);
            field = self.moved(field, throw(&mut recorded)?);
            turns += 1;
            writeln!(out, "Turn: {turns}\nThrows: {}", list(&recorded.rolls, " "))?;
            self.draw(field, out)?;
            writeln!(out)?;
        }
        writeln!(out, "The game ended in {turns} turn{}.", if turns == 1 { "" } else { "s" })?;
        Ok(turns)
    }

    fn draw(&self, piece: u32, out: &mut dyn Write) -> io::Result<()> {
        let width = self.size.to_string().len().max(2);
        let fields_in_a_line = if width == 2 { 20 } else { 10 * (8 / (width as u32 + 1)) };
        for fields in track::lines(self.size, fields_in_a_line, &[piece]) {
            let mark = |field| if field == piece { "#" } else { "-" }.repeat(width);
            writeln!(out, "{}", list(fields.clone().map(mark), " "))?;
            writeln!(out, "{}", list(fields.map(|field| format!("{field:width$}")), " "))?;
        }
        Ok(())
    }
}
