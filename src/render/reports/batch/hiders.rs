//! The parts of a report that are about hiders: the matrix, the rating of layouts, and duels.

use std::collections::BTreeSet;

use super::MOST_SECTIONS;
use crate::battleships::{Placement, Touching};
use crate::render::document::{Block, Document, cell, optional, varying_cells};
use crate::results::{Duel, Results};
use crate::stats::Mean;
use crate::text::counted;
use crate::value::describe;

pub(super) fn add_matrices(results: &Results, doc: &mut Document) {
    doc.add(Block::Figures);
    for matrix in &results.matrices {
        let under = Some(results.settings_of(matrix)).filter(|others| !others.is_empty());
        doc.section(format!(
            "Mean shots against each hider, with the 95% margin of error{}:",
            under.map(|others| format!(", under {others}")).unwrap_or_default()
        ));
        doc.table(&matrix.rows, "--summary", |row| {
            let means = matrix.columns.iter().zip(&row.cells).map(|(column, at)| {
                optional(&column.hider, at.map(|at| results.estimates[at].score()))
            });
            [cell("strategy", results.label(&row.strategy))]
                .into_iter()
                .chain(means)
                .chain([cell("worst", &row.worst_hider)])
                .collect()
        });
        doc.add(Block::Gap);
        results.of_hiders(matrix).into_iter().for_each(|sentence| doc.say(sentence));
        if results.matrices.len() > 1 {
            doc.say(results.of_matrix(matrix));
        }
    }
}

/// Each strategy's shots on the very layouts of a list, and on a single layout beside uniform fleets.
pub(super) fn add_ratings(results: &Results, doc: &mut Document) {
    let is_ranked = results.is_tournament() && results.only_field().is_some();
    let sampled = Vec::from_iter(
        results.estimates.iter().filter(|one| one.on_these_layouts.is_some() && !is_ranked),
    );
    let rated = Vec::from_iter(results.estimates.iter().filter(|one| one.uniform.is_some()));
    for (all, title) in [
        (sampled, "Mean shots on the listed layouts, with the 95% margin of error:"),
        (rated, "What the layout costs, beside uniform fleets:"),
    ] {
        if !all.is_empty() {
            doc.section(title);
        }
        doc.table(&all, "--json", |estimate| {
            let (mut row, mean) =
                (varying_cells(estimate.rules(), &results.heading), Mean::from(estimate.summary));
            row.extend([
                cell("strategy", results.label_of(estimate)),
                cell(
                    if estimate.uniform.is_some() {
                        "this layout"
                    } else {
                        "on others from their source"
                    },
                    mean,
                ),
                optional("on these layouts", estimate.on_these_layouts.as_ref()),
                optional("uniform fleets", estimate.uniform.as_ref()),
                optional(
                    "more shots",
                    estimate
                        .uniform
                        .as_ref()
                        .map(|uniform| format!("{:+.1}", mean.mean - uniform.mean)),
                ),
            ]);
            row
        });
    }
}

pub(super) fn add_notes(results: &Results, doc: &mut Document) {
    let boards = || results.estimates.iter().filter_map(|one| one.rules().board());
    let lists = BTreeSet::from_iter(
        boards().filter_map(|rules| Some((rules.hider(), rules.list()?.count()))),
    );
    for (label, layouts) in lists.into_iter().take(MOST_SECTIONS) {
        doc.label("Note", match layouts {
            Some(1) => format!("against {label}, the intervals are for that layout alone, and not for others like it"),
            Some(all) => format!("the {} of {label} are a sample, so the intervals and tests are for the next fleet from their source", counted(all, "layout")),
            None => format!("against {label}, the intervals are for its layouts alone, since the file does not say how many they are"),
        });
    }
    if boards().any(|rules| {
        (rules.placement(), rules.touching()) == (Some(&Placement::Apart), Touching::No)
    }) {
        doc.label("Note", "where no ships may touch, apart draws the same fleets as uniform");
    }
    let fields =
        Vec::from_iter(results.fields().filter(|field| field.len() > 1 && !field[1].is_short));
    let has_crosstable = results.is_tournament() && results.only_field().is_some();
    for field in fields
        .iter()
        .filter(|_| fields.len() <= MOST_SECTIONS && !has_crosstable && results.review.is_none())
    {
        let [a, b] = [0, 1].map(|rank| &results.estimates[field[rank].estimate]);
        let Some(duel) = Duel::between(a, b) else { continue };
        let [first, second] = [
            [duel.a_first, duel.a_first_low, duel.a_first_high],
            [duel.a_second, duel.a_second_low, duel.a_second_high],
        ]
        .map(|[chance, low, high]| {
            format!("{:.1}% ({:.1} to {:.1})", 100.0 * chance, 100.0 * low, 100.0 * high)
        });
        let rules = describe(&results.heading.tell_apart(a.rules()));
        let (a, b, colon) =
            (results.label_of(a), results.label_of(b), if rules.is_empty() { "" } else { ": " });
        doc.label("Duel", format!("{rules}{colon}{a} beats {b} in {first} of games if it shoots first, and {second} if second"));
    }
}
