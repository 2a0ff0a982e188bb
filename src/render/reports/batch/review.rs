//! What a review adds to the report: where each strategy loses, and its costliest shots.

use super::super::game_review::{MISTAKES_SHOWN, add_mistake};
use crate::render::document::{Block, Document, Row, cell, optional};
use crate::results::{Results, Scorecard};
use crate::stats::Mean;

pub(super) fn loss_cells(card: &Scorecard) -> Row {
    let losses = [
        ("wasted", Some(card.wasted)),
        ("lost searching", card.lost_searching),
        ("lost finishing", card.lost_finishing),
    ];
    losses.map(|(name, shots)| optional(name, shots.map(|shots| format!("{shots:.2}")))).into()
}

pub(super) fn add_scorecards(results: &Results, doc: &mut Document) {
    let ranked = results.ranking.iter().map(|rank| &results.estimates[rank.estimate]);
    let cards = Vec::from_iter(ranked.filter_map(|one| Some((one, one.review.as_deref()?))));
    doc.table(&cards, "--summary", |(estimate, card)| {
        let name = cell("strategy", results.label_of(estimate));
        [
            vec![
                name,
                cell("mean", Mean::from(estimate.summary)),
                optional("adjusted", card.adjusted),
            ],
            loss_cells(card),
        ]
        .concat()
    });
    doc.section("All figures are shots a game, and +- is the 95% margin of error. Wasted shots went to cells where no ship afloat could lie.");
    if cards.iter().any(|(_, card)| card.adjusted.is_some()) {
        doc.say("Adjusted is the mean with the luck taken out.");
    }
    if cards.iter().any(|(_, card)| card.lost_searching.is_some()) {
        doc.say("Lost is what the other shots cost against lookahead's, without and with a wounded ship on the board.");
    }
    doc.add(Block::Figures);
}

pub(super) fn add_mistakes(results: &Results, doc: &mut Document) {
    let each = (MISTAKES_SHOWN / results.ranking.len().max(1)).max(1);
    for estimate in results.ranking.iter().map(|rank| &results.estimates[rank.estimate]) {
        let own = results
            .mistakes()
            .iter()
            .filter(|mistake| mistake.setup.subject == *estimate.subject());
        for (at, mistake) in own.take(each).enumerate() {
            if at == 0 {
                doc.section(format!(
                    "The costliest of {}'s shots, with ! for the shot and * for a better one:",
                    results.label_of(estimate)
                ));
            }
            add_mistake(mistake, doc);
        }
    }
}
