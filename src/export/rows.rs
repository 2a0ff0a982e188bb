//! The rows of each table, with the names of their columns. CSV and JSON are both made from these.

use crate::battleships::Shot;
use crate::battleships::analysis::advice::Advice;
use crate::battleships::answer::from_end_to_end;
use crate::battleships::hunters::Builtin;
use crate::engine::Tally;
use crate::games::AnyRules;
use crate::results::exact::{Moments, Solution};
use crate::results::report::{Duel, Estimate, Pair};
use crate::results::review::{Mistake, Review, Reviewed};
use crate::results::worst::Found;
use crate::results::{Setup, Subject, rules_columns, setup_columns};
use crate::settings::Format;
use crate::stats::{Bar, Bin, Interval, Summary};
use crate::text::Keyword;
use crate::value::{Record, Value, record};

pub(super) fn bar((bin, bar): (Bin, Bar)) -> Record {
    record! { "outcome" => bin.outcome.word(), "moves" => bin.moves, "count" => bar.count, "example" => bar.example }
}

fn only(mut seeds: impl Iterator<Item = u64>) -> Option<u64> {
    seeds.next().filter(|_| seeds.next().is_none())
}

fn interval(interval: Option<Interval>) -> Record {
    record! { "ci_low" => interval.map(|ends| ends.low), "ci_high" => interval.map(|ends| ends.high) }
}

pub(crate) fn summary(format: Format, estimate: &Estimate) -> Record {
    let all = estimate.summary;
    let mut row =
        setup_columns(format, estimate.rules(), estimate.subject(), only(estimate.seeds()));
    row.extend(
        record! { "games" => all.games, "mean" => all.mean, "sd" => all.sd, "se" => all.se },
    );
    row.extend(interval(all.interval));
    row.extend(record! { "min" => all.min, "p50" => all.p50, "p90" => all.p90, "p99" => all.p99, "max" => all.max });
    row.extend(estimate.shares().map(|(names, share)| (names.columns[0], share.count.into())));
    for (names, share) in estimate.shares() {
        let [_, low, high] = names.columns;
        row.extend(record! { names.outcome.word() => share.share, low => share.interval.low, high => share.interval.high });
    }
    row
}

pub(crate) fn pair(format: Format, pair: &Pair) -> Record {
    let difference = pair.difference;
    let mut row = rules_columns(format, pair.rules);
    row.extend(record! {
        "seed" => only(pair.seeds.iter().copied()),
        "a" => pair.a.name.as_str(),
        "b" => pair.b.name.as_str(),
        "games" => difference.games,
        "mean_diff" => difference.mean,
        "se" => difference.se,
    });
    row.extend(interval(difference.interval));
    row.extend(record! {
        "p_value" => difference.p_value,
        "p_holm" => pair.p_holm,
        "a_better" => difference.a_better,
        "ties" => difference.ties,
        "b_better" => difference.b_better,
    });
    row
}

pub(crate) fn duel(format: Format, duel: &Duel) -> Record {
    let ([a, b], [first, second]) = (duel.strategies(), duel.chances);
    let seed = only(duel.a.seeds()).filter(|&seed| only(duel.b.seeds()) == Some(seed));
    let mut row = rules_columns(format, duel.a.rules());
    row.extend(record! {
        "seed" => seed,
        "a" => a.name.as_str(),
        "b" => b.name.as_str(),
        "games" => duel.a.summary.games.min(duel.b.summary.games),
        "a_first" => first.value,
        "a_first_low" => first.interval.low,
        "a_first_high" => first.interval.high,
        "a_second" => second.value,
        "a_second_low" => second.interval.low,
        "a_second_high" => second.interval.high,
    });
    row
}

/// The mean of some games, with its error and interval.
pub(super) fn mean(all: &Summary) -> Record {
    [record! { "games" => all.games, "mean" => all.mean, "se" => all.se }, interval(all.interval)]
        .concat()
}

pub(crate) fn worst_layout(Found { estimate, ships, .. }: &Found) -> Record {
    let (rules, seed) = (estimate.rules(), only(estimate.seeds()));
    let setup = setup_columns(AnyRules::format_for([rules]), rules, estimate.subject(), seed);
    [setup, record! { "layout" => ships.as_str() }, mean(&estimate.summary)].concat()
}

/// A row for each cell of the board: `head`, the row and column, and then `tail(rank)`.
fn by_cell(
    rules: &AnyRules,
    head: Record,
    tail: impl Fn(usize) -> Record,
) -> impl Iterator<Item = Record> {
    let cells = rules.board().into_iter().flat_map(|board| board.grid().cells());
    cells.enumerate().map(move |(rank, cell)| {
        [head.clone(), record! { "row" => cell.row + 1, "column" => cell.column + 1 }, tail(rank)]
            .concat()
    })
}

/// `setups` are those of the tally's series.
pub(crate) fn heat_map<'a>(
    format: Format,
    setups: &'a [Setup],
    tally: &'a Tally,
) -> impl Iterator<Item = Record> {
    setups.iter().zip(&tally.series).flat_map(move |(setup, series)| {
        by_cell(&setup.rules, setup.columns(format), move |cell| {
            let share = |counts: &[u64]| counts[cell] as f64 / tally.games as f64;
            record! { "games" => tally.games, "occupied" => share(&tally.occupied), "shot" => share(&series.shot_at) }
        })
    })
}

/// The setup columns of `exact`, whose one strategy is blind fire.
fn exact_setup(format: Format, rules: &AnyRules) -> Record {
    let mut row = rules_columns(format, rules);
    row.extend(rules.game().has_strategies().then(|| ("strategy", Value::text(Builtin::Random))));
    row
}

pub(super) fn chance(&(bin, chance): &(Bin, f64)) -> Record {
    record! { "outcome" => bin.outcome.word(), "moves" => bin.moves, "probability" => chance }
}

pub(crate) fn exact_distribution(
    format: Format,
    solution: &Solution,
) -> impl Iterator<Item = Record> {
    let setup = exact_setup(format, &solution.rules);
    solution.distribution.chances().iter().map(move |bin| [setup.clone(), chance(bin)].concat())
}

pub(super) fn moments(moments: &Moments) -> Record {
    let mut row = record! { "mean" => moments.mean, "sd" => moments.sd };
    row.extend(moments.shares.iter().map(|&(names, share)| (names.outcome.word(), share.into())));
    row
}

pub(crate) fn exact_summary(format: Format, solution: &Solution) -> Record {
    let mut row = [exact_setup(format, &solution.rules), moments(&solution.moments)].concat();
    row.extend(solution.layouts.as_ref().map(|layouts| ("layouts", layouts.count.into())));
    row
}

pub(crate) fn exact_heat_map(format: Format, solution: &Solution) -> impl Iterator<Item = Record> {
    let (rules, occupied) = (&solution.rules, solution.occupied());
    by_cell(rules, exact_setup(format, rules), |cell| record! { "occupied" => occupied[cell] })
}

/// The setup columns of one strategy of a review.
fn reviewed_setup(review: &Review, one: &Reviewed) -> Record {
    let (format, subject) =
        (AnyRules::format_for([review.rules]), Subject::Strategy(one.strategy.clone()));
    setup_columns(format, review.rules, &subject, review.seed)
}

pub(crate) fn reviewed(review: &Review, one: &Reviewed) -> Record {
    let (shots, losses) = (one.card.shots, one.card.losses());
    let adjusted = (review.is_adjusted() && !review.is_unfinished).then_some(one.card.adjusted);
    let figures = record! {
        "games" => shots.count,
        "mean" => (!review.is_unfinished).then(|| one.card.mean_shots()),
        "se" => shots.se(),
        "adjusted" => adjusted.map(|all| all.mean),
        "adjusted_se" => adjusted.and_then(|all| all.se()),
        "wasted" => losses.wasted,
        "lost_searching" => review.has_costs().then_some(losses.searching),
        "lost_finishing" => review.has_costs().then_some(losses.finishing),
    };
    [reviewed_setup(review, one), figures].concat()
}

pub(crate) const MISTAKE_COLUMNS: [&str; 5] = ["index", "shot", "cell", "better", "cost"];

pub(crate) fn mistake(review: &Review, one: &Reviewed, mistake: &Mistake) -> Record {
    let cell = |square| Value::text(review.board().grid().cell(square));
    let Mistake { game, shots, appraisal, .. } = *mistake;
    let (fired, better) = (cell(shots[shots.len() - 1].0), appraisal.better.map(cell));
    let values =
        [game.into(), shots.len().into(), fired, better.into(), appraisal.losses.total().into()];
    reviewed_setup(review, one).into_iter().chain(MISTAKE_COLUMNS.into_iter().zip(values)).collect()
}

pub(crate) fn advised_heat_map(rules: &AnyRules, advice: &Advice) -> impl Iterator<Item = Record> {
    let chances =
        Vec::from_iter(advice.record.rules.grid().squares().map(|at| advice.chances[at.index()]));
    let setup = rules_columns(AnyRules::format_for([rules]), rules);
    by_cell(rules, setup, move |cell| record! { "occupied" => chances[cell] })
}

pub(super) fn shot(&Shot { cell, answer }: &Shot) -> Record {
    let cells = answer.ends().map(|ends| Value::text(from_end_to_end(ends)));
    record! { "cell" => Value::text(cell), "answer" => answer.word(), "length" => answer.length(), "ship" => answer.ship(), "cells" => cells }
}
