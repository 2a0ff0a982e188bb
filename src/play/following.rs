//! Advice through a whole real game: it proposes a shot, takes the answer, and proposes the next.

use std::io::Write;

use super::Terminal;
use crate::battleships::Adviser;
use crate::battleships::record::GameRecord;
use crate::error::{Error, Result};
use crate::render::Report;
use crate::text::{counted, quoted};

const HELP: &str = "Fire the proposed shot and type its answer, such as miss or hit. If you fired elsewhere, name that
cell too, as in c7 miss. Type undo to take back the last shot, or quit to stop.";

impl Adviser {
    /// Follows a game on a terminal until the fleet is sunk or the person quits. `out` gets a
    /// terminal's colour codes.
    pub fn follow(&self, terminal: &mut dyn Terminal, out: &mut dyn Write) -> Result<()> {
        // Each entry is what one line added to the game.
        let (mut typed, mut advice) = (Vec::<String>::new(), self.on_shots("")?);
        writeln!(out, "{}\n{HELP}", advice.styled_text())?;
        loop {
            out.flush()?;
            let proposed = advice.shot.map(|cell| cell.to_string()).unwrap_or_default();
            let line =
                terminal.read_line(&format!("Shot {} at {proposed}: ", advice.fired.len() + 1))?;
            let (line, mut next) =
                (line.unwrap_or("quit".into()).trim().to_lowercase(), typed.clone());
            match &*line {
                "quit" | "exit" => {
                    return Ok(writeln!(
                        out,
                        "To go on later, run the same command and paste: {}",
                        typed.join(", ")
                    )?);
                }
                "undo" if next.pop().is_some() => {}
                "undo" => {
                    writeln!(out, "There is no shot to take back.")?;
                    continue;
                }
                "" | "help" | "?" => {
                    writeln!(out, "{HELP} The answers are {}.", self.rules().feedback().answers())?;
                    continue;
                }
                _ if ["miss", "hit", "sunk", "done"]
                    .iter()
                    .any(|answer| line.starts_with(answer)) =>
                {
                    next.push(format!("{proposed} {line}"))
                }
                _ if !line.contains(char::is_numeric) => {
                    let answers = self.rules().feedback().answers();
                    writeln!(out, "{} is not an answer. Type {answers}.", quoted(&line))?;
                    continue;
                }
                _ => next.push(line),
            }
            let advised = match GameRecord::of_shots(self.rules(), &next.join("\n")) {
                Ok(record) if record.is_over() => {
                    return Ok(writeln!(
                        out,
                        "The fleet was sunk in {}.",
                        counted(record.shots.len() as u64, "shot")
                    )?);
                }
                Ok(record) => self.on_record(&record),
                Err(cause) => Err(Error::Invalid(cause)),
            };
            match advised {
                Ok(advised) => {
                    (typed, advice) = (next, advised);
                    writeln!(out, "\n{}", advice.styled_text())?;
                }
                Err(error) => writeln!(out, "That is not taken: {error}.")?,
            }
        }
    }
}

#[test]
fn a_game_is_followed_with_other_shots_and_undo() {
    struct Script(std::vec::IntoIter<&'static str>);
    impl Terminal for Script {
        fn read_line(&mut self, _prompt: &str) -> Result<Option<String>> {
            Ok(self.0.next().map(String::from))
        }

        fn columns(&self) -> usize {
            80
        }
    }
    let follow = |lines: &[&'static str]| {
        let (adviser, mut out) =
            (Adviser::new(&"size 3 fleet 2".parse().unwrap()).unwrap(), Vec::new());
        adviser.follow(&mut Script(Vec::from(lines).into_iter()), &mut out).unwrap();
        String::from_utf8(out).unwrap()
    };
    assert!(follow(&["miss", "a1 hit", "undo", "c3 miss"]).ends_with("paste: b2 miss, c3 miss\n"));
    let slips = follow(&["undo", "mis"]);
    assert!(slips.contains("no shot to take back") && slips.contains("'mis' is not an answer"));
    let whole = follow(&["a1 hit", "c3 hit", "A2 hit"]);
    assert!(
        whole.contains("That is not taken") && whole.ends_with("sunk in 2 shots.\n"),
        "{whole}"
    );
}
