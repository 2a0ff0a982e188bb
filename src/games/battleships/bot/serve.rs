//! A built-in strategy behind the protocol. All that it learns of a game comes through `input`.

use std::io::{BufRead, Write};

use super::protocol::{Spoken, parse_greeting};
use crate::engine::Stop;
use crate::error::{Error, Result};
use crate::games::battleships::seat::Seat;
use crate::games::battleships::strategy::{Cache, Fault};
use crate::games::battleships::{Builtin, Cell};
use crate::simd::Backend;
use crate::text::{is_cut_short, quoted, read_line};

/// Answers a referee until it says `quit` or its input ends.
pub(crate) fn serve(builtin: Builtin, input: &mut dyn BufRead, out: &mut dyn Write) -> Result<()> {
    let mut table: Option<Table> = None;
    for number in 1.. {
        let line = read_line(input).map_err(|source| Error::io("cannot read the input", source))?;
        let Some(line) = line else { break };
        let text = String::from_utf8_lossy(&line).to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let reply = match (&mut table, &words[..]) {
            _ if is_cut_short(&line) => Err("it is too long".into()),
            (_, []) => continue,
            (_, ["quit"]) => break,
            (Some(table), _) => table.reply(&words).map(|shot| shot.map(|cell| cell.to_string())),
            (None, _) => parse_greeting(&words).map(|rules| {
                let seat =
                    builtin.seat(&rules, Backend::best(), &Cache::default(), &Stop::default());
                table = Some(Table { seat, cells: rules.cells(), shots: 0, last_shot: None });
                Some(format!("ready revision {}", builtin.revision()))
            }),
        };
        let wrong =
            |reason| Error::Failed(format!("line {number}, {}: {reason}", quoted(text.trim())));
        if let Some(reply) = reply.map_err(wrong)? {
            writeln!(out, "{reply}")?;
            out.flush()?;
        }
    }
    Ok(())
}

struct Table {
    seat: Box<dyn Seat>,
    cells: usize,
    shots: usize,
    /// The shot that awaits its answer.
    last_shot: Option<Cell>,
}

impl Table {
    fn reply(&mut self, words: &[&str]) -> Result<Option<Cell>, String> {
        let failed = |fault: Fault| format!("the strategy failed: {fault:?}");
        match (words, self.last_shot.take(), Spoken::parse(words)) {
            (["game", seed], ..) => {
                let seed =
                    seed.parse().map_err(|_| "the seed must be a whole number below 2^32")?;
                self.seat.begin(seed).map_err(failed)?;
                self.shots = 0;
            }
            (["done"], Some(_), _) => return Ok(None),
            (_, Some(cell), Some(answer)) => self.seat.hear(cell, answer),
            (_, Some(_), None) => return Err("expected miss, hit, sunk LENGTH or done".into()),
            (_, None, _) => return Err("expected game SEED or quit".into()),
        }
        if self.shots == self.cells {
            return Err("every cell has been tried, so the game must be done".into());
        }
        self.shots += 1;
        self.last_shot = Some(self.seat.aim().map_err(failed)?);
        Ok(self.last_shot)
    }
}
