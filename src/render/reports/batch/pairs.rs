//! Paired differences, the games in which two strategies differ most, and the gate.

use super::MOST_SECTIONS;
use crate::render::document::{
    Block, Document, Row, cell, decimals, ends, optional, p_value, varying_cells,
};
use crate::results::{Pair, Results, Standing, Winner};
use crate::stats::Sprt;
use crate::text::grouped;

pub(super) fn add_pairs(results: &Results, doc: &mut Document) {
    let (pairs, measure) = (results.shown_pairs(), results.measure());
    // Under one set of rules, a tournament's ranking already says what its neighbours' tests show.
    let is_ranked =
        results.is_tournament() && results.only_field().is_some() && results.baseline.is_none();
    if let Some(places) =
        pairs.iter().map(|pair| decimals(pair.difference.interval)).max().filter(|_| !is_ranked)
    {
        doc.section(match &results.baseline {
            Some(name) => format!(
                "On the same fleets, each strategy's gain: the {measure} of {name} minus its own:"
            ),
            None if pairs.len() < results.pairs.len() => {
                format!("On the same fleets, a's {measure} minus b's, for the neighbours in rank:")
            }
            None => format!("On the same fleets, a's {measure} minus b's:"),
        });
        let usual_games = results.games_each();
        doc.table(&pairs, "--pairs", |pair| row(results, pair, places, usual_games));
    }
    let rival_pairs: usize =
        results.fields().map(|field| field.len() * (field.len() - 1) / 2).sum();
    if results.baseline.is_none() && results.pairs.len() < rival_pairs {
        let which = if results.pairs.is_empty() { "These" } else { "Some of these" };
        doc.section(format!("{which} strategies were run apart, so their intervals are unpaired."));
        doc.say("`rollcast compare` pairs them fleet by fleet, and tests the difference.");
        doc.say("So does `rollcast report` with their --per-game files, if those share games of one seed.");
    }
}

fn row(results: &Results, pair: &Pair, places: usize, usual_games: Option<u64>) -> Row {
    let mut row = varying_cells(pair.rules(), &results.heading);
    let (difference, [mean, first_fewer, second_fewer]) = match &results.baseline {
        Some(baseline) => {
            let (other, gain) = pair.gain_over(baseline);
            row.push(cell("strategy", results.label(other)));
            (gain, ["gain", "loses", "wins"])
        }
        None => {
            row.extend([cell("a", results.label(&pair.a)), cell("b", results.label(&pair.b))]);
            (pair.difference, ["mean", "a fewer", "b fewer"])
        }
    };
    let verdict = match pair.better() {
        Some(better) => format!("{} is better", results.label(better)),
        None if pair.winner == Winner::Identical => "identical".into(),
        None => "no difference shown".into(),
    };
    let share = |games: u64| format!("{:.1}%", 100.0 * games as f64 / difference.games as f64);
    row.extend([
        optional(
            "games",
            (usual_games != Some(difference.games)).then(|| grouped(difference.games)),
        ),
        cell(mean, format!("{:+.places$}", difference.mean)),
        cell("95% interval", ends(difference.interval, places)),
        optional(
            "on these layouts",
            pair.on_these_layouts.as_ref().map(|mean| format!("+-{:.2}", mean.margin())),
        ),
        cell("p (Holm)", p_value(pair.p_holm, "")),
        cell(first_fewer, share(difference.a_better)),
        cell(second_fewer, share(difference.b_better)),
        cell("verdict", verdict),
    ]);
    row
}

pub(super) fn add_contrasts(results: &Results, doc: &mut Document) {
    let by_pair = results.contrasts.chunk_by(|a, b| a.setup.record() == b.setup.record());
    for of_pair in by_pair.clone().take(MOST_SECTIONS) {
        let names =
            Vec::from_iter(of_pair[0].setup.subject.strategies().map(|one| results.label(one)));
        doc.section(format!("The games in which {} differ most:", names.join(" and ")));
        for contrast in of_pair {
            doc.say(format!(
                "Game {}: {} {}, {} {} shots",
                contrast.index, names[0], contrast.a_shots, names[1], contrast.b_shots
            ));
            contrast.replay.iter().for_each(|command| doc.add(Block::Command(command.clone())));
        }
    }
    if by_pair.count() > MOST_SECTIONS {
        doc.section("--json FILE has such games for the other pairs too.");
    }
}

pub(super) fn add_gate(
    &Standing { low, high, log_ratio, decision, .. }: &Standing,
    doc: &mut Document,
) {
    let rule = match decision.is_some() && log_ratio.abs() < Sprt::BOUND {
        true => "but the gain was so far from one bound that this decided".into(),
        false => format!("and +-{} decides", Sprt::BOUND),
    };
    doc.label("Gate", format!("The chance is at most 5% of wrongly passing a gain of {low} or less, or failing one of {high} or more."));
    doc.label("", "Between them it may go either way. Stopping early flatters the figures above: trust the verdict.");
    doc.label("", format!("The log-likelihood ratio is {log_ratio:+.2}, {rule}."));
}
