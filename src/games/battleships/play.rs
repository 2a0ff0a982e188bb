//! A person shoots.

use std::io::{self, BufRead, IsTerminal, Write};

use super::referee::Referee;
use super::seat::Seat;
use super::transcript::{Replay, write_answer, write_board, write_ending};
use super::{Builtin, Cell, Contender, Touching};
use crate::engine::Stop;
use crate::error::{Error, Result};
use crate::text::{counted, harmless, is_cut_short, list, read_line};

/// Lets the person at standard input hunt the fleet of `game`, then says how the computer does. Returns their shots.
pub(crate) fn play(game: &Replay, out: &mut dyn Write) -> Result<usize> {
    let (rules, stop) = (&game.contest.rules, Stop::default());
    let ships = game.contest.fleet_of_game(game.seed, game.game);
    let mut referee = Referee::new(rules, &ships);
    let has_heat = game.contender.as_builtin().filter(|builtin| builtin.has_heat_map());
    let adviser = Contender::of(has_heat.unwrap_or(Builtin::Density));
    let mut advice = game.contest.seat(&adviser, &stop);
    advice.begin(0).map_err(|fault| fault.blame(&adviser, game.game))?;

    let touch =
        if rules.touching == Touching::Yes { "may touch" } else { "do not touch, even at corners" };
    writeln!(out, "Ships of length {} are hidden here. They {touch}.", list(rules.fleet(), ", "))?;
    writeln!(out, "Name a cell to shoot at, such as a1, or type hint.")?;
    write_board(&referee, None, out)?;
    while !referee.is_over() {
        let cell = ask(&referee, &mut *advice, out)?;
        let answer = referee.shoot(cell);
        advice.hear(cell, answer);
        write_answer(answer, out)?;
        write_board(&referee, None, out)?;
    }
    write_ending(&referee, out)?;
    let computer = counted(game.play(None, &stop)? as u64, "shot");
    writeln!(out, "The computer ({}) needs {computer} on this fleet.", game.contender.name)?;
    Ok(referee.shots())
}

/// Prompts until an untried cell is named.
fn ask(referee: &Referee, advice: &mut dyn Seat, out: &mut dyn Write) -> Result<Cell> {
    let input = &mut io::stdin().lock();
    let unreadable = |source| Error::io("cannot read the input", source);
    loop {
        write!(out, "Shot {}: ", referee.shots() + 1)?;
        out.flush()?;
        let Some(line) = read_line(input).map_err(unreadable)? else {
            writeln!(out)?;
            let shots = counted(referee.shots() as u64, "shot");
            return Err(Error::Failed(format!(
                "the input ended after {shots}, with ships still afloat"
            )));
        };
        if !input.is_terminal() {
            // A terminal would have shown what was typed.
            writeln!(out, "{}", harmless(String::from_utf8_lossy(&line).trim()))?;
        }
        if line.trim_ascii().eq_ignore_ascii_case(b"hint") {
            let heat = advice.heat();
            if let Ok(cell) = advice.aim() {
                writeln!(out, "Try {cell}. Higher numbers mark better shots.")?;
            }
            write_board(referee, heat.as_deref(), out)?;
            continue;
        }
        let reason = match Cell::parse(&line, referee.size()) {
            _ if is_cut_short(&line) => {
                input.skip_until(b'\n').map_err(unreadable)?;
                "that line is far too long for a cell".into()
            }
            Ok(cell) if referee.mark(cell).is_none() => return Ok(cell),
            Ok(cell) => format!("{cell} was already tried"),
            Err(reason) => reason,
        };
        writeln!(out, "No shot: {reason}.")?;
    }
}
