//! The CSV tables of a batch, and its JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::super::cell_rows;
use super::super::game_review::{REVIEW_COLUMNS, write_mistakes};
use crate::error::{Error, Result};
use crate::render::csv::write_rows;
use crate::render::{Table, joined, only, write_json};
use crate::results::{Group, Results};

const SUMMARY_COLUMNS: [&str; 11] =
    ["games", "mean", "sd", "se", "ci_low", "ci_high", "min", "p50", "p90", "p99", "max"];
const RANKING_COLUMNS: [&str; 8] =
    ["rank", "rank_low", "rank_high", "games", "forfeits", "mean", "ci_low", "ci_high"];
const PAIR_COLUMNS: [&str; 12] = [
    "a",
    "b",
    "games",
    "mean_diff",
    "se",
    "ci_low",
    "ci_high",
    "p_value",
    "p_holm",
    "a_better",
    "ties",
    "b_better",
];
const DUEL_COLUMNS: [&str; 9] = [
    "a",
    "b",
    "games",
    "a_first",
    "a_first_low",
    "a_first_high",
    "a_second",
    "a_second_low",
    "a_second_high",
];

pub(super) fn has(results: &Results, table: Table) -> Result<bool> {
    match table {
        Table::Csv => Ok(true),
        _ if results.estimates.is_empty() => Ok(false),
        Table::Pairs if results.pairs.is_empty() => Err(Results::lacking_pairs("pairs")),
        Table::Duels if results.duels.is_empty() => Err(Error::failed(
            "`duels` needs 2 to 64 strategies under the same rules, and these results have none",
        )),
        Table::Ranking if results.ranking.is_empty() => {
            Err(Error::failed("`ranking` needs strategies, and these results have none"))
        }
        Table::Mistakes if results.review.is_some() => Ok(true),
        Table::HeatMap if results.estimates[0].cells.is_some() => Ok(true),
        _ => only(&[Table::Summary, Table::Ranking, Table::Pairs, Table::Duels], table),
    }
}

pub(super) fn write(results: &Results, table: Table, out: &mut dyn Write) -> io::Result<()> {
    match table {
        Table::Csv => results.file.write_rows(out),
        Table::Summary => write_summary(results, out),
        Table::Ranking => write_rows(&RANKING_COLUMNS, results.ranking.iter(), out),
        Table::Pairs => write_rows(&PAIR_COLUMNS, results.pairs.iter(), out),
        Table::Duels => write_rows(&DUEL_COLUMNS, results.duels.iter(), out),
        Table::Mistakes => {
            write_mistakes(Group::format_for(results.file.groups()), results.mistakes(), out)
        }
        Table::HeatMap => write_heat_map(results, out),
        _ => write_json(results, results.game(), out),
    }
}

fn write_summary(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Forfeits {
        forfeits: u64,
    }
    let (mut columns, shares) = (Vec::from(SUMMARY_COLUMNS), results.game().shares());
    if results.review.is_some() {
        columns = REVIEW_COLUMNS.into();
    }
    columns.extend(shares.iter().map(|names| names.columns[0]));
    columns.extend(shares.iter().flat_map(|names| {
        [crate::text::Keyword::word(names.outcome), names.columns[1], names.columns[2]]
    }));
    columns.extend(results.estimates.iter().any(|one| one.forfeits > 0).then_some("forfeits"));
    let rows = results.estimates.iter().map(|one| {
        let figures = joined(
            joined(&one.summary, &one.shares),
            joined(&one.review, Forfeits { forfeits: one.forfeits }),
        );
        joined(&one.setup, figures)
    });
    write_rows(&columns, rows, out)
}

fn write_heat_map(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Shots {
        games: u64,
        shot: f64,
    }
    let maps = results
        .estimates
        .iter()
        .filter_map(|one| Some((one, one.rules().board()?, one.cells.as_ref()?)));
    let rows = maps.flat_map(|(one, rules, cells)| {
        let shots = cells.shot.iter().map(|&shot| Shots { games: one.summary.games, shot });
        cell_rows(rules, &cells.occupied)
            .zip(shots)
            .map(|(cell, shots)| joined(&one.setup, joined(cell, shots)))
    });
    write_rows(&["row", "column", "games", "occupied", "shot"], rows, out)
}
