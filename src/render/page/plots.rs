//! The plots that fit each report.

use indexmap::IndexMap;
use maud::Markup;

use super::boards::{self, Frame};
use super::charts::{self, Curve, MOST_CURVES, Point, Row, Stroke};
use super::sweep;
use crate::battleships::Advice;
use crate::battleships::geometry::Square;
use crate::games::{AnyRules, Game};
use crate::render::sketches::{self, Shares};
use crate::results::{Estimate, Heading, Matrix, Pair, Results, Scorecard, Solution, WorstLayouts};
use crate::stats::{Distribution, Interval, Mean};
use crate::text::list;
use crate::transcript::battleships::Marks;
use crate::value::{Value, describe};

const MOST_MAPS: usize = 12;
/// The most cells in all the heat maps of a page.
const MOST_CELLS: usize = 20_000;
const MOST_BINS: i32 = 150;

fn named(heading: &Heading, rules: &AnyRules, strategy: String) -> String {
    list(
        [strategy, describe(&heading.tell_apart(rules))].iter().filter(|part| !part.is_empty()),
        ", ",
    )
}

fn row(name: String, mean: Mean) -> Row {
    Row { name, value: mean.mean, interval: mean.interval }
}

pub(in crate::render) fn of_batch(results: &Results) -> Vec<Markup> {
    let (heading, estimates) = (&results.heading, &results.estimates);
    let mut plots = of_parameters(results);
    plots.extend(results.matrices.iter().take(MOST_MAPS).map(|matrix| of_matrix(results, matrix)));
    if results.review.is_some() {
        plots.extend(of_review(results));
    } else if let Some(field) = results.only_field() {
        let rows =
            field.iter().map(|rank| row(results.label_of(&estimates[rank.estimate]), rank.mean));
        plots.push(charts::intervals("Mean shots, with 95% intervals", rows.collect(), false));
    } else if estimates.len() > 1 && results.matrices.len() != 1 {
        plots.extend(of_sweep(results));
    }
    if estimates.len() <= MOST_CURVES && results.matrices.is_empty() && results.review.is_none() {
        let curves = estimates.iter().flat_map(|one| {
            let name = Some(named(
                heading,
                one.rules(),
                if results.only_subject().is_some() {
                    String::new()
                } else {
                    results.label_of(one)
                },
            ))
            .filter(|name| !name.is_empty());
            let exact = |_| ("exact".into(), Stroke::Rings, law(&one.rules().distribution()));
            let played = (
                name.unwrap_or("played".into()),
                Stroke::Steps,
                sketches::of_games(&one.histogram),
            );
            [played].into_iter().chain(one.exact.as_ref().map(exact))
        });
        plots.extend(distributions(heading.game, &Vec::from_iter(curves)));
    }
    plots.extend(of_pairs(results));
    plots.extend(heat_maps(results));
    plots
}

fn of_sweep(results: &Results) -> Vec<Markup> {
    let has_one_subject = results.only_subject().is_some();
    let plots = measures(results.game()).into_iter().enumerate().flat_map(|(at, measure)| {
        let result = |one: &Estimate| {
            let share = one
                .shares
                .0
                .get(at)
                .map(|(_, one)| (100.0 * one.share, Some(one.interval.in_percent())));
            let (value, interval) = share.unwrap_or((one.summary.mean, one.summary.interval));
            let strategy = if has_one_subject { String::new() } else { results.label_of(one) };
            sweep::Result {
                settings: results.heading.tell_apart(one.rules()),
                strategy,
                value,
                interval,
            }
        };
        sweep::plots(&measure, results.estimates.iter().map(result).collect())
    });
    plots.collect()
}

/// For each bot that a parameter list has multiplied: its mean along the values.
fn of_parameters(results: &Results) -> Vec<Markup> {
    let mut families = IndexMap::<_, Vec<_>>::new();
    for estimate in &results.estimates {
        let Some((pattern, values)) = &estimate.parameters else { continue };
        let values = values.iter().map(|(variable, value)| (variable.as_str(), Value::text(value)));
        let settings =
            results.heading.tell_apart(estimate.rules()).into_iter().chain(values).collect();
        let Mean { mean: value, interval, .. } = estimate.score();
        families.entry(pattern).or_default().push(sweep::Result {
            settings,
            strategy: String::new(),
            value,
            interval,
        });
    }
    let plots = families.into_iter().filter(|(_, all)| all.len() > 1);
    plots
        .flat_map(|(pattern, all)| {
            sweep::plots(&format!("Mean {} of {pattern}", results.measure()), all)
        })
        .collect()
}

/// The shares of the game's outcomes, or else its mean.
fn measures(game: Game) -> Vec<String> {
    match game.shares() {
        [] => vec![format!("Mean {}s", game.move_noun())],
        shares => shares.iter().map(|names| format!("{}, in percent", names.label)).collect(),
    }
}

/// An exact distribution without its far tails, which would squeeze the rest.
fn law(distribution: &Distribution) -> Shares {
    let mut all = sketches::of_chances(distribution);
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

fn of_pairs(results: &Results) -> Option<Markup> {
    let row = |pair: &Pair| {
        let name = format!("{} − {}", results.label(&pair.a), results.label(&pair.b));
        row(named(&results.heading, pair.rules(), name), pair.difference.estimate())
    };
    let (pairs, measure) = (results.shown_pairs(), results.measure());
    let which = if pairs.len() < results.pairs.len() { " between neighbours in rank" } else { "" };
    let title =
        format!("Differences in {measure}{which}, with 95% intervals. Below 0 the first is better");
    (!pairs.is_empty())
        .then(|| charts::intervals(&title, pairs.into_iter().map(row).collect(), true))
}

fn of_matrix(results: &Results, matrix: &Matrix) -> Markup {
    let title = format!(
        "Mean shots against each hider, with * where a strategy is shown to be the best. {}",
        results.settings_of(matrix)
    );
    let rows = matrix.rows.iter().map(|row| results.label(&row.strategy)).collect();
    let frame =
        Frame::new(rows, matrix.columns.iter().map(|column| column.hider.clone()).collect(), 7);
    frame.heat_map(&title, &|[row, at]| {
        let (row, column) = (&matrix.rows[row], &matrix.columns[at]);
        let mean = row.cells[at].map(|estimate| results.estimates[estimate].summary.mean);
        let star =
            if column.leader == row.strategy && column.unbeaten.is_empty() { "*" } else { "" };
        (mean, mean.map(|mean| format!("{mean:.1}{star}")).unwrap_or_default())
    })
}

fn heat_maps(results: &Results) -> Vec<Markup> {
    let mut all = Vec::new();
    for rivals in results.estimates.chunk_by(|a, b| a.rules() == b.rules()) {
        let (rules, counted) =
            (rivals[0].rules(), rivals.iter().filter_map(|one| Some((one, one.cells.as_ref()?))));
        let map = |title: String, shares: &[f64]| {
            (rules, named(&results.heading, rules, title), shares.to_vec())
        };
        all.extend(counted.clone().next().map(|(_, cells)| {
            map("Percent of games with a ship on the cell".into(), &cells.occupied)
        }));
        all.extend(counted.map(|(one, cells)| {
            map(
                format!("Percent of games in which {} fires at the cell", results.label_of(one)),
                &cells.shot,
            )
        }));
    }
    of_cells(all.into_iter())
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

pub(in crate::render) fn of_solutions(all: &[Solution]) -> Vec<Markup> {
    let (heading, mut plots) =
        (&Heading::of(&Vec::from_iter(all.iter().map(Solution::rules))), Vec::new());
    if all.len() <= MOST_CURVES {
        let curve = |one: &Solution| {
            (named(heading, one.rules(), String::new()), Stroke::Steps, law(&one.distribution))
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
                settings: heading.tell_apart(one.rules()),
                strategy: String::new(),
                value,
                interval: None,
            }
        };
        plots.extend(sweep::plots(&measure, playable.iter().map(result).collect()));
    }
    let mapped = playable.into_iter().filter(|one| !one.occupied.is_empty());
    let title = "The exact chance of a ship, in percent";
    plots.extend(of_cells(mapped.map(|one| {
        (one.rules(), named(heading, one.rules(), title.into()), one.occupied.clone())
    })));
    plots
}

pub(in crate::render) fn of_worst(worst: &WorstLayouts) -> Vec<Markup> {
    let layouts = (1..)
        .zip(worst.results.chunk_by(|a, b| a.layout == b.layout))
        .map(|(rank, all)| row(format!("Layout {rank}"), all[0].mean));
    let rows = worst
        .uniform
        .map(|uniform| row("Uniform fleets".into(), uniform))
        .into_iter()
        .chain(layouts);
    vec![charts::intervals("Mean shots, with 95% intervals", rows.collect(), false)]
}

fn of_review(results: &Results) -> [Markup; 2] {
    let ranked = results.ranking.iter().map(|rank| &results.estimates[rank.estimate]);
    let cards = ranked.filter_map(|one| Some((one, one.review.as_deref()?)));
    let means = cards.clone().flat_map(|(one, card)| {
        let played =
            (!results.is_tournament() || card.adjusted.is_none()).then(|| one.summary.into());
        let means = [("as played", played), ("adjusted", card.adjusted)].into_iter();
        means.filter_map(|(kind, mean)| {
            Some(row(format!("{}, {kind}", results.label_of(one)), mean?))
        })
    });
    let losses = of_losses(cards.map(|(one, card)| (results.label_of(one), card)));
    [charts::intervals("Mean shots, with 95% intervals", means.collect(), false), losses]
}

pub(in crate::render) fn of_losses<'a>(
    cards: impl Iterator<Item = (String, &'a Scorecard)>,
) -> Markup {
    // A line from 0 makes a bar of each loss.
    let bars = cards.flat_map(|(name, card)| {
        card.losses().map(move |(value, kind)| Row {
            name: format!("{name}, {kind}"),
            value,
            interval: Some(Interval { low: 0.0, high: value }),
        })
    });
    charts::intervals("Shots lost in a game", bars.collect(), true)
}

pub(in crate::render) fn of_advice(advice: &Advice) -> Vec<Markup> {
    let grid = advice.rules.grid();
    let (marks, title) = (
        Marks::of(grid, &advice.fired),
        "The chance of a ship, in percent. X is a hit, and • a miss",
    );
    let sign = |square: Square| marks.hit[square].map(|is_hit| if is_hit { "X" } else { "•" });
    vec![boards::shares(title, grid, &|square| advice.occupied[grid.rank(square)], &sign)]
}
