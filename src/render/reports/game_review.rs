//! The review of one game, and how any review shows a mistake.

use std::io::{self, Write};

use maud::Markup;

use crate::battleships::Shot;
use crate::battleships::analysis::review::Appraisal;
use crate::error::Result;
use crate::games::Game;
use crate::render::csv::{write_header, write_rows};
use crate::render::document::{Block, Document, Signs, cell, optional};
use crate::render::page::plots;
use crate::render::{Render, Report, Table, only, write_json};
use crate::results::{Coverage, GameReview, Heading, Mistake};
use crate::settings::Format;
use crate::text::counted;
use crate::transcript::battleships::Marks;

pub(super) const REVIEW_COLUMNS: [&str; 8] = [
    "games",
    "mean",
    "se",
    "adjusted",
    "adjusted_se",
    "wasted",
    "lost_searching",
    "lost_finishing",
];
const MISTAKE_COLUMNS: [&str; 5] = ["index", "shot", "cell", "better", "cost"];
/// A report draws so many mistakes in all, but one at least for each strategy.
pub(super) const MISTAKES_SHOWN: usize = 3;
/// A board with more columns would not fit a terminal.
const WIDEST_BOARD: usize = 32;

impl Report for GameReview {}

impl Render for GameReview {
    fn coverage(&self) -> Coverage<'_> {
        Coverage::without_games("game review")
    }

    fn has(&self, table: Table) -> Result<bool> {
        only(&[Table::Summary, Table::Mistakes], table)
    }

    fn write_data(&self, table: Table, out: &mut dyn Write) -> io::Result<()> {
        match table {
            Table::Summary => write_rows(&REVIEW_COLUMNS, self.results.iter(), out),
            Table::Mistakes => {
                write_mistakes(self.results[0].setup.rules.format, self.mistakes(), out)
            }
            _ => write_json(self, Game::Battleships, out),
        }
    }

    fn document(&self) -> Document {
        let (grid, card) = (self.rules.grid(), self.scorecard());
        let mut doc = Document::new(&Heading::of(&[&self.rules.clone().into()]), "", &self.verdict);
        doc.add(Block::Figures);
        doc.table(
            &Vec::from_iter((1..).zip(&self.shots)),
            "--mistakes",
            |&(number, &((square, reply), appraisal))| {
                let Appraisal { better, losses, chance, better_chance, .. } = appraisal;
                vec![
                    cell("#", number),
                    cell("shot", Shot::of(grid, square, reply)),
                    optional("to hit", chance.map(percent)),
                    optional("cost", better.map(|_| format!("{:.2}", losses.total()))),
                    optional("better", better.map(|better| grid.cell(better))),
                    optional("to hit", better.and(better_chance).map(percent)),
                    optional("", (losses.wasted > 0.0).then_some("wasted")),
                ]
            },
        );
        add_costliest(self.mistakes(), &mut doc);
        doc.add(Block::Gap);
        doc.label(
            "Wasted",
            format!("{} at cells already ruled out", counted(card.wasted as u64, "shot")),
        );
        if let Some((searching, finishing)) = card.lost_searching.zip(card.lost_finishing) {
            doc.label("Lost", format!("{searching:.1} shots searching and {finishing:.1} finishing ships, against lookahead"));
        }
        if let Some(luck) = self.luck {
            doc.label(
                "Luck",
                format!("{} {:.1} shots", if luck > 0.0 { "cost" } else { "saved" }, luck.abs()),
            );
        }
        self.review.left_out.iter().for_each(|note| doc.label("Note", note));
        doc
    }

    fn figures(&self) -> Vec<Markup> {
        vec![plots::of_losses([(String::new(), self.scorecard())].into_iter())]
    }
}

pub(super) fn write_mistakes(
    format: Format,
    mistakes: &[Mistake],
    out: &mut dyn Write,
) -> io::Result<()> {
    match mistakes {
        [] => write_header(format, Game::Battleships, &MISTAKE_COLUMNS, out),
        _ => write_rows(&MISTAKE_COLUMNS, mistakes.iter(), out),
    }
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

/// Draws the costliest shots of one game.
pub(crate) fn add_costliest(mistakes: &[Mistake], doc: &mut Document) {
    if !mistakes.is_empty() {
        doc.section("The costliest shots, with ! for the shot and * for a better one:");
    }
    mistakes.iter().take(MISTAKES_SHOWN).for_each(|mistake| add_mistake(mistake, doc));
}

pub(super) fn add_mistake(mistake: &Mistake, doc: &mut Document) {
    let Mistake { setup, index, shot, cell, better, cost, replay, before, appraisal } = mistake;
    let Some(grid) = setup.rules.rules.board().map(|rules| rules.grid()) else { return };
    let named = |cell, chance: Option<f64>| match chance {
        Some(chance) => format!("{cell} ({} to hit)", percent(chance)),
        None => format!("{cell}"),
    };
    let game = if setup.seed.is_some() { format!("Game {index}, shot") } else { "Shot".into() };
    let cost = match appraisal.losses.wasted > 0.0 {
        true => format!("{cell} was ruled out, and cost 1 shot"),
        false => format!("{} cost {cost:.2} shots", named(cell, appraisal.chance)),
    };
    doc.section(format!(
        "{game} {shot}: {cost}. Better was {}.",
        named(better, appraisal.better_chance)
    ));
    let marks = Marks::of(grid, before);
    if grid.columns <= WIDEST_BOARD {
        let signs = [(*cell, "!"), (*better, "*")];
        doc.board(grid, Signs::Shots, |square| {
            signs
                .iter()
                .find(|sign| sign.0 == grid.cell(square))
                .map_or(marks.sign(square), |sign| sign.1)
                .into()
        });
    }
    replay.iter().for_each(|command| doc.add(Block::Command(command.clone())));
}
