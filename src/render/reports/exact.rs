//! The report of `exact`.

use std::io::{self, Write};

use maud::Markup;
use serde::Serialize;

use super::cell_rows;
use crate::error::Result;
use crate::render::csv::write_rows;
use crate::render::document::{Block, Document, Row, cell, optional, varying_cells};
use crate::render::page::{maps, plots};
use crate::render::{Render, Report, Table, joined, only, sketches, write_json};
use crate::results::{Coverage, Heading, Solution, Solutions, layout_columns};
use crate::stats::Interval;
use crate::text::{Keyword, counted, grouped};
use crate::transcript::battleships::labelled_grid;

/// One player of a race.
#[derive(Serialize)]
struct Seat {
    players: usize,
    seat: usize,
    wins: f64,
    turns: f64,
}

fn seats(solution: &Solution) -> impl Iterator<Item = Seat> {
    solution.race.iter().flat_map(|race| {
        (1..).zip(&race.wins).map(|(seat, &wins)| Seat {
            players: race.wins.len(),
            seat,
            wins,
            turns: race.turns,
        })
    })
}

impl Report for Solutions {}

impl Render for Solutions {
    fn coverage(&self) -> Coverage<'_> {
        Coverage::without_games("exact")
    }

    fn has(&self, table: Table) -> Result<bool> {
        only(&[Table::Csv, Table::Summary, Table::HeatMap], table)
    }

    fn write_data(&self, table: Table, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Layouts(#[serde(serialize_with = "layout_columns")] Option<u128>);

        let all = self.results.iter();
        match table {
            Table::Csv => {
                let rows =
                    all.flat_map(|one| one.distribution.rows().map(|row| joined(&one.setup, row)));
                write_rows(&["outcome", "moves", "probability"], rows, out)
            }
            Table::Summary if self.results[0].race.is_some() => {
                let rows = all.flat_map(|one| seats(one).map(|seat| joined(&one.setup, seat)));
                write_rows(&["players", "seat", "wins", "turns"], rows, out)
            }
            Table::Summary => {
                let rows =
                    all.map(|one| joined(&one.setup, joined(&one.moments, Layouts(one.layouts))));
                write_rows(&["mean", "sd", "mat", "pat", "draw", "layouts"], rows, out)
            }
            Table::HeatMap => {
                let maps = all.filter_map(|one| Some((one, one.rules().board()?)));
                let rows = maps.flat_map(|(one, rules)| {
                    cell_rows(rules, &one.occupied).map(|cell| joined(&one.setup, cell))
                });
                write_rows(&["row", "column", "occupied"], rows, out)
            }
            _ => write_json(self, self.results[0].rules().game(), out),
        }
    }

    fn document(&self) -> Document {
        let heading = Heading::of(&Vec::from_iter(self.results.iter().map(Solution::rules)));
        let mut doc = Document::new(&heading, "exact", &self.verdict);
        match &self.results[..] {
            [one] => add_single(one, &mut doc),
            all => {
                doc.add(Block::Figures);
                doc.table(all, "--summary", |one| row(one, &heading));
            }
        }
        doc
    }

    fn figures(&self) -> Vec<Markup> {
        plots::of_solutions(&self.results)
    }

    fn heat_maps(&self) -> Vec<Markup> {
        maps::of_solutions(&self.results)
    }
}

fn add_single(solution: &Solution, doc: &mut Document) {
    let (game, moments) = (solution.rules().game(), &solution.moments);
    solution.layouts.into_iter().for_each(|layouts| doc.label("Layouts", grouped(layouts)));
    if solution.layouts == Some(0) {
        return doc.say("The fleet does not fit.");
    }
    if let Some(race) = &solution.race {
        doc.table(&Vec::from_iter(seats(solution)), "--summary", |one| {
            vec![cell("seat", one.seat), cell("wins", format!("{:.6}%", 100.0 * one.wins))]
        });
        doc.label(
            "Turns",
            format!("{:.9} of all {} players together", race.turns, race.wins.len()),
        );
        doc.section("For one player alone:");
    }
    for (names, (_, share)) in game.shares().iter().zip(&moments.shares) {
        doc.label(names.label, format!("{share:.12}"));
    }
    let how = if game.has_strategies() { " of blind fire" } else { "" };
    doc.label("Mean", format!("{:.12} {}s{how}", moments.mean, game.move_noun()));
    doc.label("Deviation", format!("{:.12}", moments.sd));
    if let Some(experiment) = &solution.experiment {
        doc.section(format!(
            "The result of {} falls in this range 95% of the time:",
            counted(experiment.games, "game")
        ));
        let ends = |range: Interval| format!("{range:.*}", range.decimals() + 1);
        doc.label("Mean", ends(experiment.mean));
        for (names, (_, range)) in game.shares().iter().zip(&experiment.shares) {
            doc.label(names.label, ends(range.in_percent()) + "%");
        }
    }
    doc.add(Block::Gap);
    doc.add(Block::Figures);
    doc.add(Block::Sketch(sketches::histogram(
        &sketches::of_chances(&solution.distribution),
        game.move_noun(),
    )));
    if let Some(grid) =
        solution.rules().board().map(|board| board.grid()).filter(|_| !solution.occupied.is_empty())
    {
        let lines = labelled_grid(grid, |square| {
            format!("{:.0}", (100.0 * solution.occupied[grid.rank(square)]).min(99.0))
        });
        doc.add(Block::Sketch(format!(
            "\nThe chance of a ship, in percent:\n{}",
            lines.join("\n")
        )));
    }
}

fn row(solution: &Solution, heading: &Heading) -> Row {
    let (moments, experiment) = (&solution.moments, solution.experiment.as_ref());
    let mut row = varying_cells(solution.rules(), heading);
    row.push(optional("layouts", solution.layouts.map(grouped)));
    let mut add = |name, value: f64, range: Option<Interval>| {
        row.extend([
            optional(name, value.is_finite().then(|| format!("{value:.9}"))),
            optional("95% range", range),
        ]);
    };
    add("mean", moments.mean, experiment.map(|experiment| experiment.mean));
    add("sd", moments.sd, None);
    for (at, &(outcome, share)) in moments.shares.iter().enumerate() {
        add(outcome.word(), share, experiment.map(|experiment| experiment.shares[at].1));
    }
    if let Some(race) = &solution.race {
        add("turns of all", race.turns, None);
        add("first wins", race.wins[0], None);
    }
    row
}
