//! A tournament: the ranking of many strategies, their duels, and their forfeits.

use super::review::loss_cells;
use crate::render::document::{Block, Document, cell, decimals, ends, optional};
use crate::results::{Duel, Rank, Results};
use crate::text::{abbreviated, counted, grouped};

/// A crosstable of more strategies would be too wide to read.
const WIDEST_CROSSTABLE: usize = 20;
/// The most strategies whose forfeits are explained, which is all of them under one set of rules.
const MOST_EXPLAINED: usize = 64;

/// `1.25 ms`.
fn duration(seconds: f64) -> String {
    let (unit, scale) = [("s", 1.0), ("ms", 1e3)]
        .into_iter()
        .find(|unit| seconds * unit.1 >= 1.0)
        .unwrap_or(("µs", 1e6));
    format!("{} {unit}", abbreviated(seconds * scale))
}

pub(super) fn add_tournament(results: &Results, field: &[Rank], doc: &mut Document) {
    let places = field.iter().map(|rank| decimals(rank.mean.interval)).max().unwrap_or(2);
    let (is_tested, games_differ) =
        (!results.pairs.is_empty() && results.is_complete(), results.games_each().is_none());
    doc.table(field, "--ranking", |rank| {
        let estimate = &results.estimates[rank.estimate];
        let is_out = estimate.commonest_forfeit.as_ref().is_some_and(|forfeit| forfeit.is_out);
        let range = if rank.rank_low == rank.rank_high {
            rank.rank_low.to_string()
        } else {
            format!("{}-{}", rank.rank_low, rank.rank_high)
        };
        let is_adjusted = estimate.review.as_ref().is_some_and(|card| card.adjusted.is_some());
        let mut row = vec![
            cell("#", rank.rank),
            cell("strategy", results.label_of(estimate)),
            optional("games", games_differ.then(|| grouped(rank.mean.games))),
            cell(
                if is_adjusted { "adjusted" } else { "mean" },
                format!("{:.places$}", rank.mean.mean),
            ),
            cell("95% interval", ends(rank.mean.interval, places)),
            optional("on these layouts", estimate.on_these_layouts.as_ref()),
            optional("ranks", is_tested.then_some(range)),
            cell("forfeits", grouped(rank.forfeits)),
            optional("time a game", estimate.thinking_seconds.filter(|_| !is_out).map(duration)),
        ];
        row.extend(estimate.review.iter().flat_map(|card| loss_cells(card)));
        row
    });
    if is_tested {
        doc.say("Ranks are the places that the paired tests allow. For the test of each pair, use --pairs FILE.");
    }
    if results.baseline.is_none() {
        add_crosstable(results, field, doc);
    }
    doc.add(Block::Figures);
}

fn add_crosstable(results: &Results, field: &[Rank], doc: &mut Document) {
    let shown =
        Vec::from_iter((1..).zip(
            field.iter().take(WIDEST_CROSSTABLE).map(|rank| &results.estimates[rank.estimate]),
        ));
    let which = if shown.len() < field.len() {
        format!(", for the first {} (--duels FILE has all)", shown.len())
    } else {
        String::new()
    };
    doc.section(format!("The chance in percent that the row beats the column in a duel, if a coin decides who starts{which}:"));
    doc.table(&shown, "--duels", |&(place, one)| {
        let chances = shown.iter().map(|&(column, other)| {
            let chance = Duel::between(one, other).filter(|_| column != place);
            cell(
                &column.to_string(),
                chance.map_or("-".into(), |duel| format!("{:.0}", 100.0 * duel.a_wins())),
            )
        });
        [cell("", place), cell("strategy", results.label_of(one))]
            .into_iter()
            .chain(chances)
            .collect()
    });
}

/// A line for each strategy that forfeited, with its commonest reason and the command that shows it.
pub(super) fn add_forfeits(results: &Results, doc: &mut Document) {
    let all = Vec::from_iter(
        results.estimates.iter().filter_map(|one| Some((one, one.commonest_forfeit.as_ref()?))),
    );
    for (at, (estimate, forfeit)) in all.iter().take(MOST_EXPLAINED).enumerate() {
        let (name, games) = (results.name_of(estimate), counted(estimate.summary.games, "game"));
        let out = if forfeit.is_out {
            " and is out: it failed in each of the first ten, so the rest were forfeited unplayed"
        } else {
            ""
        };
        let reason = forfeit
            .reason
            .as_ref()
            .map(|reason| format!(" In {}: {reason}.", counted(forfeit.count, "game")));
        let replay = if forfeit.replay.is_some() { " To see it:" } else { "" };
        let text = format!(
            "{name} forfeited {} of {games}{out}.{}{replay}",
            grouped(estimate.forfeits),
            reason.unwrap_or_default()
        );
        doc.add(Block::Labelled {
            label: if at == 0 { "Forfeits" } else { "" }.into(),
            text,
            command: forfeit.replay.clone(),
        });
    }
    if all.len() > MOST_EXPLAINED {
        doc.label(
            "",
            format!(
                "There were forfeits in {} more combinations, which --summary FILE lists.",
                all.len() - MOST_EXPLAINED
            ),
        );
    }
}
