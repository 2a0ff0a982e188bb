//! The plots that fit each report.

use maud::Markup;

use super::boards::{self, Frame};
use super::charts::{self, Curve, MOST_CURVES, Point, Row, Stroke};
use super::sweep;
use crate::battleships::analysis::advice::Advice;
use crate::battleships::geometry::Square;
use crate::cli::reports::batch::{label, shares_of};
use crate::cli::reports::layout::percent;
use crate::cli::reports::sketches::{Shares, shares};
use crate::engine::Tally;
use crate::games::{AnyRules, Game};
use crate::results::Setup;
use crate::results::exact::Solution;
use crate::results::report::{Estimate, Heading, Matrix, Pair, Report};
use crate::results::review::Review;
use crate::results::worst::WorstLayouts;
use crate::stats::{Distribution, Interval};
use crate::text::list;
use crate::transcript::battleships::Marks;
use crate::value::describe;

const MOST_MAPS: usize = 12;
/// In all the heat maps of a page.
const MOST_CELLS: usize = 20_000;
const MOST_BINS: i32 = 150;

fn named(heading: &Heading, rules: &AnyRules, strategy: String) -> String {
    list(
        [strategy, describe(&heading.tell_apart(rules))].iter().filter(|part| !part.is_empty()),
        ", ",
    )
}

/// `counted` has the setups and the tally of each point, if its cells were counted.
pub(in crate::cli) fn of_batch(report: &Report, counted: &[(&[Setup], &Tally)]) -> Vec<Markup> {
    let (heading, matrices) = (&report.heading, report.matrices());
    let strategy = |one: &Estimate| {
        if report.scope.subject.is_some() { String::new() } else { label(report, one) }
    };
    let mut plots =
        Vec::from_iter(matrices.iter().take(MOST_MAPS).map(|matrix| of_matrix(report, matrix)));
    if report.estimates.len() <= MOST_CURVES && matrices.is_empty() {
        let curves = report.estimates.iter().flat_map(|one| {
            let name =
                Some(named(heading, one.rules(), strategy(one))).filter(|name| !name.is_empty());
            let exact = |_| ("exact".into(), Stroke::Rings, law(&one.rules().distribution()));
            [(name.unwrap_or("played".into()), Stroke::Steps, shares_of(one))]
                .into_iter()
                .chain(one.exact.as_ref().map(exact))
        });
        plots.extend(distributions(heading.game, &Vec::from_iter(curves)));
    }
    if report.estimates.len() > 1 && matrices.is_empty() {
        for (at, measure) in measures(heading.game).into_iter().enumerate() {
            let result = |one: &Estimate| {
                let share = one
                    .shares()
                    .nth(at)
                    .map(|(_, one)| (100.0 * one.share, Some(percent(one.interval))));
                let (value, interval) = share.unwrap_or((one.summary.mean, one.summary.interval));
                sweep::Result {
                    settings: heading.tell_apart(one.rules()),
                    strategy: strategy(one),
                    value,
                    interval,
                }
            };
            plots.extend(sweep::plots(&measure, report.estimates.iter().map(result).collect()));
        }
    }
    plots.extend(of_pairs("shots", heading, &report.pairs));
    plots.extend(heat_maps(heading, counted));
    plots
}

/// The shares of the game's outcomes, or else its mean.
fn measures(game: Game) -> Vec<String> {
    match game.shares() {
        [] => vec![format!("Mean {}s", game.move_noun())],
        shares => shares.iter().map(|names| format!("{}, in percent", names.label)).collect(),
    }
}

/// Without the far tails, which would squeeze the rest.
fn law(distribution: &Distribution) -> Shares {
    let mut all = shares(distribution.chances().iter().map(|&(bin, chance)| (bin.moves, chance)));
    let peak = all.iter().map(|one| one.1).fold(0.0, f64::max);
    all.retain(|one| one.1 > 1e-4 * peak);
    all
}

/// Histograms, and cumulative curves.
fn distributions(game: Game, all: &[(String, Stroke, Shares)]) -> Vec<Markup> {
    let moves = all.iter().flat_map(|one| one.2.iter().map(|bin| bin.0));
    let Some((low, high)) = moves.clone().min().zip(moves.max()) else { return Vec::new() };
    let (step, noun) = ((high - low) / MOST_BINS + 1, format!("{}s", game.move_noun()));
    let plot = |title: &str, is_cumulative: bool| {
        let curve = |(name, stroke, shares): &(String, Stroke, Shares)| {
            // An empty bin at each end brings the curve down to the axis.
            let mut heights = vec![0.0; ((high - low) / step + 3) as usize];
            shares.iter().for_each(|&(moves, share)| {
                heights[((moves - low) / step + 1) as usize] += 100.0 * share
            });
            if is_cumulative {
                (1..heights.len()).for_each(|at| heights[at] += heights[at - 1]);
            }
            let point = |(bin, y)| Point {
                x: f64::from(low + bin * step) + f64::from(step - 1) / 2.0,
                y,
                interval: None,
            };
            Curve {
                name: name.clone(),
                stroke: *stroke,
                points: (-1..).zip(heights).map(point).collect(),
            }
        };
        charts::curves(title, &noun, all.iter().map(curve).collect())
    };
    let bins = if step > 1 { format!(", in bins of {step}") } else { String::new() };
    vec![
        plot(&format!("Percent of games by their {noun}{bins}"), false),
        plot("Percent of games that have ended", true),
    ]
}

fn of_pairs(measure: &str, heading: &Heading, pairs: &[Pair]) -> Option<Markup> {
    let row = |Pair { rules, a, b, difference, .. }: &Pair| {
        let name = named(heading, rules, format!("{} − {}", a.name, b.name));
        Row { name, value: difference.mean, interval: difference.interval }
    };
    let title =
        format!("Differences in {measure}, with 95% intervals. Below 0 the first is better");
    (!pairs.is_empty()).then(|| charts::intervals(&title, pairs.iter().map(row).collect(), true))
}

fn of_matrix(report: &Report, matrix: &Matrix) -> Markup {
    let mut others = report.heading.tell_apart(matrix.columns[0].best.rules());
    others.retain(|setting| setting.0 != "placement");
    let title =
        format!("Mean shots against each hider, with * for the fewest. {}", describe(&others));
    let rows = matrix.rows.iter().map(|row| report.label(row.strategy)).collect();
    let frame =
        Frame::new(rows, matrix.columns.iter().map(|column| column.hider.into()).collect(), 7);
    frame.heat_map(&title, &|[row, column]| {
        let mean = matrix.rows[row].cells[column].map(|one| one.summary.mean);
        let star =
            if matrix.columns[column].leader == matrix.rows[row].strategy { "*" } else { "" };
        (mean, mean.map(|mean| format!("{mean:.1}{star}")).unwrap_or_default())
    })
}

fn heat_maps(heading: &Heading, counted: &[(&[Setup], &Tally)]) -> Vec<Markup> {
    let (mut all, mut last_rules) = (Vec::new(), None);
    for (setups, tally) in counted.iter().filter(|one| !one.1.occupied.is_empty()) {
        let rules = &setups[0].rules;
        if last_rules.replace(rules) != Some(rules) {
            all.push((
                rules,
                "Percent of games with a ship on the cell".into(),
                &tally.occupied,
                tally.games,
            ));
        }
        for (setup, series) in setups.iter().zip(&tally.series) {
            let title = format!(
                "Percent of games in which {} fires at the cell",
                setup.subject.strategy().unwrap_or_default()
            );
            all.push((rules, title, &series.shot_at, tally.games));
        }
    }
    let map = |(rules, title, counts, games): (_, _, &Vec<u64>, u64)| {
        (
            rules,
            named(heading, rules, title),
            counts.iter().map(|&count| count as f64 / games as f64).collect(),
        )
    };
    of_cells(all.into_iter().map(map))
}

/// As many as fit a page. Each has a title, and shares in reading order.
fn of_cells<'a>(all: impl Iterator<Item = (&'a AnyRules, String, Vec<f64>)>) -> Vec<Markup> {
    let mut room = MOST_CELLS;
    let map = |(rules, title, shares): (&AnyRules, String, Vec<f64>)| {
        let grid = rules.board()?.grid();
        room = room.checked_sub(grid.area())?;
        Some(boards::shares(&title, grid, &|square| shares[grid.rank(square)], &|_| None))
    };
    all.take(MOST_MAPS).map_while(map).collect()
}

pub(in crate::cli) fn of_solutions(all: &[Solution]) -> Vec<Markup> {
    let (heading, mut plots) =
        (&Heading::of(&Vec::from_iter(all.iter().map(|one| &one.rules))), Vec::new());
    if all.len() <= MOST_CURVES {
        let curve = |one: &Solution| {
            (named(heading, &one.rules, String::new()), Stroke::Steps, law(&one.distribution))
        };
        plots.extend(distributions(heading.game, &Vec::from_iter(all.iter().map(curve))));
    }
    let playable = Vec::from_iter(all.iter().filter(|one| !one.distribution.chances().is_empty()));
    for (at, measure) in
        measures(heading.game).into_iter().enumerate().filter(|_| playable.len() > 1)
    {
        let result = |one: &&Solution| {
            let value =
                one.moments.shares.get(at).map_or(one.moments.mean, |share| 100.0 * share.1);
            sweep::Result {
                settings: heading.tell_apart(&one.rules),
                strategy: String::new(),
                value,
                interval: None,
            }
        };
        plots.extend(sweep::plots(&measure, playable.iter().map(result).collect()));
    }
    let mapped = playable.into_iter().filter(|one| !one.occupied().is_empty());
    let title = "The exact chance of a ship, in percent";
    plots.extend(of_cells(
        mapped.map(|one| {
            (&one.rules, named(heading, &one.rules, title.into()), one.occupied().into())
        }),
    ));
    plots
}

pub(in crate::cli) fn of_worst(worst: &WorstLayouts) -> Vec<Markup> {
    let layouts = (1..)
        .zip(&worst.layouts)
        .map(|(rank, found)| (format!("Layout {rank}"), found.estimate.summary));
    let all =
        worst.uniform.map(|uniform| ("Uniform fleets".into(), uniform)).into_iter().chain(layouts);
    let rows =
        all.map(|(name, summary)| Row { name, value: summary.mean, interval: summary.interval });
    vec![charts::intervals("Mean shots, with 95% intervals", rows.collect(), false)]
}

pub(in crate::cli) fn of_review(review: &Review) -> Vec<Markup> {
    let (mut means, mut losses) = (Vec::new(), Vec::new());
    for one in review.ranking() {
        let (name, card, lost) = (&one.strategy.name, one.card, one.card.losses());
        let both = [("as played", card.shots), ("adjusted", card.adjusted)]
            .into_iter()
            .take(1 + usize::from(review.is_adjusted()));
        means.extend(both.map(|(kind, all)| Row {
            name: format!("{name}, {kind}"),
            value: all.mean,
            interval: all.interval(),
        }));
        let kinds =
            [("wasted", lost.wasted), ("searching", lost.searching), ("finishing", lost.finishing)];
        let known = kinds.into_iter().take(if review.has_costs() { 3 } else { 1 });
        // A line from 0 makes a bar of it.
        losses.extend(known.map(|(kind, value)| Row {
            name: format!("{name}, {kind}"),
            value,
            interval: Some(Interval { low: 0.0, high: value }),
        }));
    }
    let measure = if review.is_adjusted() { "adjusted shots" } else { "shots" };
    let means =
        review.seed.map(|_| charts::intervals("Mean shots, with 95% intervals", means, false));
    let losses = charts::intervals("Shots lost in a game", losses, true);
    means
        .into_iter()
        .chain([losses])
        .chain(of_pairs(measure, &review.heading, &review.pairs))
        .collect()
}

pub(in crate::cli) fn of_advice(advice: &Advice) -> Vec<Markup> {
    let grid = advice.record.rules.grid();
    let (marks, title) = (
        Marks::of(grid, &advice.record.shots),
        "The chance of a ship, in percent. X is a hit, and • a miss",
    );
    let sign = |square: Square| marks.hit[square].map(|is_hit| if is_hit { "X" } else { "•" });
    vec![boards::shares(title, grid, &|square| advice.chances[square.index()], &sign)]
}
