//! A built-in strategy behind the bot protocol. All that it learns of a game comes through `input`.

use std::io::{BufRead, Write};

use super::geometry::{Grid, Square};
use super::hunters::bot::protocol::{parse_greeting, ready};
use super::hunters::builtin::builtin_hunter;
use super::hunters::cache::Cache;
use super::hunters::{Builtin, Fault, Hunter};
use super::inference::History;
use super::{Feedback, Rules, Shot};
use crate::error::{Error, Result};
use crate::simd::Backend;
use crate::stop::Stop;
use crate::text::{is_cut_short, quoted, read_line};

/// Answers a referee until it says `quit` or its input ends.
pub(crate) fn serve(builtin: Builtin, input: &mut dyn BufRead, out: &mut dyn Write) -> Result<()> {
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
            (None, _) => parse_greeting(&words).map(|(version, rules)| {
                server = Some(Server::new(builtin, &rules));
                Some(ready(version, builtin.revision()))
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

struct Server {
    grid: Grid,
    feedback: Feedback,
    hunter: Box<dyn Hunter>,
    history: History,
    /// The shot that awaits its reply.
    last_shot: Option<Square>,
}

impl Server {
    fn new(builtin: Builtin, rules: &Rules) -> Self {
        let (cache, stop) = (Cache::default(), Stop::default());
        let hunter = builtin_hunter(builtin, rules, Backend::best(), &cache, &stop);
        Self {
            grid: rules.grid(),
            feedback: rules.feedback(),
            hunter,
            history: History::new(rules),
            last_shot: None,
        }
    }

    fn respond(&mut self, words: &[&str]) -> Result<Option<String>, String> {
        let failed = |fault: Fault| format!("the strategy failed: {fault:?}");
        let shot = self.last_shot.and_then(|square| Shot::answered(self.grid.cell(square), words));
        match (words, self.last_shot.take(), shot) {
            (["game", seed], ..) => {
                let seed =
                    seed.parse().map_err(|_| "the seed must be a whole number below 2^32")?;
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
                return Err(format!("expected done, {}", self.feedback.answers()));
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
