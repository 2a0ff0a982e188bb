//! One game as a report.

use std::io::{self, Write};

use maud::Markup;

use crate::error::Result;
use crate::render::document::{Block, Document};
use crate::render::{Render, Report, Table, only, page, write_json};
use crate::results::{Coverage, Heading, Moves, PlayedGame};
use crate::stats::Outcome;
use crate::text::list;
use crate::transcript;

impl Report for PlayedGame {}

impl Render for PlayedGame {
    fn seed(&self) -> Option<u64> {
        self.setup.seed
    }

    fn coverage(&self) -> Coverage<'_> {
        Coverage::without_games("game")
    }

    fn has(&self, table: Table) -> Result<bool> {
        only(&[], table)
    }

    fn write_data(&self, _: Table, out: &mut dyn Write) -> io::Result<()> {
        write_json(self, self.setup.rules.rules.game(), out)
    }

    fn document(&self) -> Document {
        let strategy = self.setup.subject.strategy().map(|name| format!("strategy {name}"));
        let game = self
            .setup
            .seed
            .zip(self.index)
            .map(|(seed, index)| format!("seed {seed}, game {index}"));
        let verdict = match &self.moves {
            Moves::Pix(_, game) if game.outcome == Outcome::Mat => "Mat wins.".into(),
            Moves::Pix(_, game) if game.outcome == Outcome::Pat => "Pat wins.".into(),
            Moves::Pix(..) => "The game is a draw.".into(),
            moves => transcript::ending(moves),
        };
        let mut doc = Document::new(
            &Heading::of(&[&self.setup.rules.rules]),
            list(strategy.iter().chain(&game), ", "),
            &verdict,
        );
        doc.add(Block::Figures);
        if let Moves::Battleships(_, game, _) = &self.moves {
            (1..)
                .zip(&game.past)
                .for_each(|(number, fleet)| doc.label(&format!("Past {number}"), list(fleet, " ")));
        }
        doc.add(Block::Sketch(transcript::brief_lines(&self.moves).join("\n")));
        doc
    }

    fn figures(&self) -> Vec<Markup> {
        page::replay::figures(&self.moves)
    }

    fn heat_maps(&self) -> Vec<Markup> {
        let Moves::Battleships(_, game, _) = &self.moves else { return Vec::new() };
        page::maps::of_past(&self.setup.rules.rules, &game.past)
    }
}
