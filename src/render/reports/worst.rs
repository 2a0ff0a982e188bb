//! The report of `worst`.

use std::io::{self, Write};

use maud::Markup;

use crate::error::Result;
use crate::games::Game;
use crate::render::csv::write_rows;
use crate::render::document::{Block, Document, Signs, decimals, ends};
use crate::render::page::plots;
use crate::render::{Render, Report, Table, only, write_json};
use crate::results::{Coverage, WorstLayouts};
use crate::text::{counted, list};
use crate::transcript::battleships::ship_letters;

impl Report for WorstLayouts {}

impl Render for WorstLayouts {
    fn seed(&self) -> Option<u64> {
        Some(self.seed)
    }

    fn coverage(&self) -> Coverage<'_> {
        self.covered_games()
    }

    fn has(&self, table: Table) -> Result<bool> {
        only(&[Table::Csv, Table::Summary, Table::Save], table)?;
        Ok(if table == Table::Save { !self.layouts.is_empty() } else { !self.results.is_empty() })
    }

    fn write_data(&self, table: Table, out: &mut dyn Write) -> io::Result<()> {
        match table {
            Table::Csv => self.fresh.file.write_rows(out),
            Table::Summary => write_rows(
                &["layout", "games", "mean", "se", "ci_low", "ci_high"],
                self.results.iter(),
                out,
            ),
            Table::Save => self.layouts.iter().try_for_each(|ships| writeln!(out, "{ships}")),
            _ => write_json(self, Game::Battleships, out),
        }
    }

    fn document(&self) -> Document {
        let (fresh, names) = (&self.fresh, Vec::from_iter(self.fresh.names()));
        let (searched, each) = (
            counted(self.games_searched, "game"),
            counted(fresh.games_each().unwrap_or(0), "fresh game"),
        );
        let scope = format!(
            "strategy {}, seed {}, {searched} of search, then {each} on each layout",
            list(&names, ", "),
            self.seed
        );
        let mut doc = Document::new(&fresh.heading.clone().without_hider(), scope, &self.verdict);
        doc.add(Block::Figures);
        for (rank, all) in (1..).zip(self.results.chunk_by(|a, b| a.layout == b.layout)) {
            let (best, estimate) = (&all[0], &fresh.estimates[all[0].estimate]);
            let places = decimals(best.mean.interval);
            let spread = match estimate.summary.min == estimate.summary.max {
                true => "in every game".into(),
                false => format!("(95% interval {})", ends(best.mean.interval, places)),
            };
            doc.label(
                &format!("Layout {rank}"),
                format!("{:.places$} shots {spread}: {}", best.mean.mean, best.layout),
            );
            if names.len() > 1 {
                doc.label(
                    "",
                    list(
                        all.iter().map(|one| {
                            format!(
                                "{} {}",
                                fresh.label_of(&fresh.estimates[one.estimate]),
                                one.mean
                            )
                        }),
                        ", ",
                    ),
                );
            }
            if let Some((rules, list)) =
                estimate.rules().board().and_then(|rules| Some((rules, rules.listed()?)))
            {
                doc.board(rules.grid(), Signs::Ships, ship_letters(rules.grid(), list.layout(0)));
            }
            best.replay.iter().for_each(|command| doc.add(Block::Command(command.clone())));
            doc.add(Block::Gap);
        }
        fresh.stand_ins.iter().for_each(|notice| doc.label("Note", notice));
        self.uniform
            .iter()
            .for_each(|mean| doc.label("Uniform", format!("{mean} shots on uniform fleets")));
        doc
    }

    fn figures(&self) -> Vec<Markup> {
        plots::of_worst(self)
    }
}
