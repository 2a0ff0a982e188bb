//! One game of any kind, with all that is needed to show it.

use serde::Serialize;

use super::SetupColumns;
use crate::battleships::answer::from_end_to_end;
use crate::battleships::{self, Shot};
use crate::dice::{ludo, pix};
use crate::stats::Outcome;
use crate::value::{Record, as_map};

/// A whole game, as `rollcast replay` shows it. [`Run::replay`](crate::Run::replay) gives one.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    pub(crate) setup: SetupColumns,
    /// A game with given dice has no index.
    pub(crate) index: Option<u64>,
    pub(crate) moves: Moves,
}

#[derive(Clone, Debug)]
pub(crate) enum Moves {
    /// With the heat map of each shot, if those were asked for: by cell in reading order, from 0 to
    /// 99, or `None` where a cell has no heat at all.
    Battleships(battleships::Rules, battleships::Replay, Vec<Vec<Option<u8>>>),
    Ludo(ludo::Rules, ludo::Replay),
    Pix(pix::Rules, pix::Replay),
}

#[derive(Serialize)]
#[serde(untagged)]
enum Move<'a> {
    Shot {
        cell: String,
        answer: &'static str,
        length: Option<usize>,
        ship: Option<usize>,
        cells: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        heat: Option<Vec<u8>>,
    },
    Turn {
        rolls: &'a [u8],
        field: u64,
        jumped_from: Option<u64>,
    },
    Leg {
        mat_rolls: &'a [u8],
        pat_rolls: &'a [u8],
        mat: u64,
        pat: u64,
    },
}

impl Moves {
    fn list(&self) -> (Outcome, Vec<Move<'_>>) {
        match self {
            Self::Battleships(_, game, heat) => {
                let shot = |(at, &Shot { cell, answer }): (usize, _)| Move::Shot {
                    cell: cell.to_string(),
                    answer: answer.word(),
                    length: answer.length(),
                    ship: answer.ship(),
                    cells: answer.ends().map(|ends| from_end_to_end(ends).to_string()),
                    heat: heat
                        .get(at)
                        .map(|map| map.iter().map(|heat| heat.unwrap_or(0)).collect()),
                };
                (Outcome::Sunk, game.shots.iter().enumerate().map(shot).collect())
            }
            Self::Ludo(_, game) => {
                let turns = game.turns.iter().map(|turn| Move::Turn {
                    rolls: &turn.rolls,
                    field: turn.field,
                    jumped_from: turn.jumped_from,
                });
                (Outcome::Finished, turns.collect())
            }
            Self::Pix(_, game) => {
                let legs = game.turns.chunks(2).map(|leg| {
                    let (last, pat_rolls) =
                        (&leg[leg.len() - 1], leg.get(1).map_or(&[][..], |turn| &turn.rolls));
                    Move::Leg { mat_rolls: &leg[0].rolls, pat_rolls, mat: last.mat, pat: last.pat }
                });
                (game.outcome, legs.collect())
            }
        }
    }
}

impl Serialize for PlayedGame {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Game<'a> {
            #[serde(flatten, serialize_with = "as_map")]
            setup: Record,
            index: Option<u64>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            ships: &'a [battleships::Ship],
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            past_fleets: &'a [Vec<battleships::Ship>],
            outcome: Outcome,
            moves: Vec<Move<'a>>,
        }
        let (ships, past_fleets) = match &self.moves {
            Moves::Battleships(_, game, _) => (&game.fleet[..], &game.past[..]),
            _ => Default::default(),
        };
        // The format is a matter of tables, and the JSON names the game already.
        let (setup, (outcome, moves)) = (self.setup.record().split_off(2), self.moves.list());
        Game { setup, index: self.index, ships, past_fleets, outcome, moves }.serialize(to)
    }
}
