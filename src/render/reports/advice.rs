//! The report of `advise`.

use std::io::{self, Write};

use maud::Markup;

use super::cell_rows;
use crate::battleships::geometry::Square;
use crate::battleships::{Advice, Feedback};
use crate::error::Result;
use crate::games::Game;
use crate::render::csv::write_rows;
use crate::render::document::{Block, Document};
use crate::render::page::maps;
use crate::render::{Render, Report, Table, joined, only, write_json};
use crate::results::{Coverage, Heading, RuleColumns};
use crate::text::{counted, grouped, list};
use crate::transcript::battleships::{Marks, labelled_grid};

impl Report for Advice {}

impl Render for Advice {
    fn coverage(&self) -> Coverage<'_> {
        Coverage::without_games("advice")
    }

    fn has(&self, table: Table) -> Result<bool> {
        only(&[Table::HeatMap], table)
    }

    fn write_data(&self, table: Table, out: &mut dyn Write) -> io::Result<()> {
        if table != Table::HeatMap {
            return write_json(self, Game::Battleships, out);
        }
        let setup = RuleColumns::of(&self.rules.clone().into());
        write_rows(
            &["row", "column", "occupied"],
            cell_rows(&self.rules, &self.occupied).map(|cell| joined(&setup, cell)),
            out,
        )
    }

    fn document(&self) -> Document {
        let (grid, fired) = (self.rules.grid(), counted(self.fired.len() as u64, "shot"));
        let mut doc = Document::new(
            &Heading::of(&[&self.rules.clone().into()]),
            format!("after {fired}"),
            &self.verdict,
        );
        if self.past_fleets > 0 {
            let fleets = counted(self.past_fleets as u64, "fleet");
            match self.habits.len() {
                0 => doc.label("Habits", format!("none is beyond doubt in {fleets}")),
                found => {
                    let found = counted(found as u64, "habit");
                    doc.label("Habits", format!("{found} found in {fleets}:"));
                }
            }
            self.habits.iter().for_each(|habit| doc.label("", habit.to_string()));
            doc.add(Block::Gap);
        }
        let (marks, percent) = (Marks::of(grid, &self.fired), |square: Square| {
            100.0 * self.occupied[grid.rank(square)]
        });
        let untried = grid.squares().filter(|&square| marks.hit[square].is_none());
        let likeliest = untried
            .reduce(|best, square| if percent(square) > percent(best) { square } else { best });
        let places = usize::from(likeliest.is_some_and(|square| percent(square) < 9.95));
        let board = labelled_grid(grid, |square| match marks.hit[square] {
            Some(_) => marks.sign(square).into(),
            None if places == 0 && percent(square) > 0.0 && percent(square) <= 0.5 => "<1".into(),
            None => format!("{:.places$}", percent(square)),
        });
        doc.add(Block::Figures);
        doc.add(Block::Sketch(format!(
            "Each cell's chance of a ship in percent; X is a hit, . a miss:\n\n{}",
            board.join("\n")
        )));
        doc.add(Block::Gap);
        let best = list(
            self.shots.iter().map(|shot| format!("{} ({:.1}%)", shot.cell, 100.0 * shot.occupied)),
            ", ",
        );
        doc.label("Best shots", format!("{best}, as {} ranks them", self.strategy));
        let is_likelier = |&square: &Square| {
            self.shots
                .iter()
                .all(|good| percent(square) > 100.0 * (good.occupied + 2.0 * self.error) + 0.5)
        };
        if let Some(square) = likeliest.filter(is_likelier) {
            let reason = match self.strategy {
                "lookahead" | "adaptive" => "a shot also counts by what it tells".into(),
                other if !self.habits.is_empty() => format!("{other} ignores the habits"),
                other => format!("{other} goes by its own rule"),
            };
            doc.label(
                "Likeliest",
                format!("{} ({:.1}%), but {reason}", grid.cell(square), percent(square)),
            );
        }
        doc.label("Chances", method(self));
        if self.error > 0.02 {
            doc.label("Caution", "on so crowded a board these chances are rough");
        }
        if self.rules.feedback() == Feedback::Ship {
            doc.label(
                "Note",
                format!(
                    "ships are numbered from 1, longest first: {}",
                    list(self.rules.fleet(), ", ")
                ),
            );
        }
        doc
    }

    fn figures(&self) -> Vec<Markup> {
        vec![maps::of_advice(self)]
    }
}

fn method(advice: &Advice) -> String {
    use crate::battleships::Accuracy::{Counted, Sampled};

    match advice.accuracy {
        Counted(layouts) => format!("exact, by counting the {}", counted(layouts, "layout")),
        Sampled { .. } if advice.error >= 1.0 => {
            "sampled, but too few samples were layouts to say how far off they are".into()
        }
        Sampled { samples, layouts, .. } => {
            let layouts = match layouts {
                ..1e6 => format!("about {}", grouped(layouts as u64)),
                ..f64::INFINITY => format!("about {layouts:.1e}"),
                _ => "over 1e308".into(),
            };
            let (points, samples) = (100.0 * advice.error, grouped(samples));
            format!(
                "sampled, each to +-{points:.2} points or better (95% interval), from {samples} samples of {layouts} layouts"
            )
        }
    }
}
