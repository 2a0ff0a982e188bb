//! A strategy behind the bot protocol. All that it learns of a game comes through its input.

use std::io::{BufRead, Write};

use super::geometry::{Grid, Hull, Square};
use super::hunters::bot::protocol::{Ready, parse_greeting, ready};
use super::hunters::cache::Cache;
use super::hunters::{Fault, Hunter};
use super::inference::History;
use super::{Contender, Rules, Shot, layout_file};
use crate::error::{Error, Result};
use crate::simd::Backend;
use crate::stop::Stop;
use crate::text::{is_cut_short, quoted, read_line};

/// Plays as a bot: answers a referee on `input` and `out` until it says `quit` or its input ends.
pub fn serve(contender: &Contender, input: &mut dyn BufRead, out: &mut dyn Write) -> Result<()> {
    let mut server: Option<Server> = None;
    for number in 1.. {
        let line = read_line(input).map_err(|source| Error::io("cannot read the input", source))?;
        let Some(line) = line else { break };
        let text = String::from_utf8_lossy(&line).to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let response = match (&mut server, &words[..]) {
            _ if is_cut_short(&line) => Err("it is too long".into()),
            (_, []) => continue,
            (_, ["quit"]) => break,
            (Some(server), _) => server.respond(&words),
            (None, _) => parse_greeting(&words).and_then(|(version, rules)| {
                let revision = contender.revision(&rules, &Stop::default()).map_err(failed)?;
                let hunter = &server.insert(Server::new(contender, &rules)?).hunter;
                let wants_past = rules.past() > 0 && hunter.studies();
                Ok(Some(ready(version, Ready { revision, wants_past })))
            }),
        };
        let wrong =
            |reason| Error::Failed(format!("line {number}, {}: {reason}", quoted(text.trim())));
        if let Some(response) = response.map_err(wrong)? {
            writeln!(out, "{response}")?;
            out.flush()?;
        }
    }
    Ok(())
}

fn failed(fault: Fault) -> String {
    match fault {
        Fault::Strategy(reason) => format!("the strategy failed: {reason}"),
        fault => fault.in_game("the strategy", 0).to_string(),
    }
}

struct Server<'a> {
    rules: Rules,
    grid: Grid,
    hunter: Box<dyn Hunter + 'a>,
    history: History,
    /// The past fleets of the next game.
    past: Vec<Hull>,
    /// The shot that awaits its answer.
    last_shot: Option<Square>,
}

impl<'a> Server<'a> {
    fn new(contender: &'a Contender, rules: &Rules) -> Result<Self, String> {
        let hunter = contender.hunter(rules, Backend::best(), &Cache::default(), &Stop::default());
        Ok(Self {
            rules: rules.clone(),
            grid: rules.grid(),
            hunter: hunter.map_err(failed)?,
            history: History::new(rules),
            past: Vec::new(),
            last_shot: None,
        })
    }

    fn respond(&mut self, words: &[&str]) -> Result<Option<String>, String> {
        let shot = self.last_shot.and_then(|square| Shot::answered(self.grid.cell(square), words));
        match (words, self.last_shot.take(), shot) {
            (["past", ships @ ..], None, _) => {
                if self.past.len() >= self.rules.past() * self.rules.fleet().len() {
                    return Err("that is more past fleets than the greeting announced".into());
                }
                let read = layout_file::read(ships.join(" ").as_bytes(), &[&self.rules]);
                self.past.extend(read.map_err(|(_, cause)| cause)?.concat());
                return Ok(None);
            }
            (["game", seed], ..) => {
                let seed =
                    seed.parse().map_err(|_| "the seed must be a whole number below 2^32")?;
                if self.rules.past() > 0 {
                    self.hunter.study(&std::mem::take(&mut self.past));
                }
                self.hunter.begin(seed).map_err(failed)?;
                self.history.clear();
            }
            (["done"], Some(square), _) if self.history.hits_to_come() == 1 => {
                self.history.add_last_hit(square)?;
                return Ok(None);
            }
            (["done"], Some(_), _) => {
                return Err("the hits so far are too few to sink the fleet".into());
            }
            (_, _, Some(shot)) => {
                let (square, reply) = self.history.add_shot(shot)?;
                self.hunter.hear(square, reply);
            }
            (_, Some(_), None) => {
                return Err(format!("expected done, {}", self.rules.feedback().answers()));
            }
            (_, None, _) => return Err("expected game SEED or quit".into()),
        }
        if self.history.hits_to_come() == 0 {
            return Err("that was the last ship cell, so the answer must be done".into());
        }
        let square = self.hunter.aim().map_err(failed)?;
        self.last_shot = Some(square);
        Ok(Some(self.grid.cell(square).to_string()))
    }
}
