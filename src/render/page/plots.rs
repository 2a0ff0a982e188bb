//! The plots that fit each report.

use indexmap::IndexMap;
use maud::Markup;

use super::charts::{self, MOST_CURVES, Row, Stroke};
use super::distributions::{self, Series};
use super::sweep::{self, Measurement};
use super::{maps, note};
use crate::games::{AnyRules, Game};
use crate::render::sketches;
use crate::results::{
    Estimate, Heading, Moments, Pair, Results, Scorecard, Solution, WorstLayouts,
};
use crate::stats::{Interval, Mean};
use crate::text::list;
use crate::value::{Value, describe};

const MOST_MATRICES: usize = 12;

/// A name, followed by the settings that tell these rules from the others.
pub(super) fn named(heading: &Heading, rules: &AnyRules, name: String) -> String {
    list([name, describe(&heading.tell_apart(rules))].iter().filter(|part| !part.is_empty()), ", ")
}

fn row(name: String, mean: Mean) -> Row {
    Row { name, value: mean.mean, interval: mean.interval }
}

pub(in crate::render) fn of_batch(results: &Results) -> Vec<Markup> {
    let (estimates, matrices) = (&results.estimates, &results.matrices);
    let mut plots = of_parameters(results);
    plots.extend(matrices.iter().take(MOST_MATRICES).map(|one| maps::of_matrix(results, one)));
    if matrices.len() > MOST_MATRICES {
        plots.push(note(&format!(
            "These are the first {MOST_MATRICES} of {} matrices.",
            matrices.len()
        )));
    }
    if results.review.is_some() {
        plots.extend(of_review(results));
    } else if let Some(field) = results.only_field() {
        let rows =
            field.iter().map(|rank| row(results.label_of(&estimates[rank.estimate]), rank.mean));
        plots.push(charts::intervals("Mean shots, with 95% intervals", rows.collect(), false));
    } else if estimates.len() > 1 && matrices.len() != 1 {
        plots.extend(of_sweep(results));
    }
    plots.extend(of_pairs(results));
    if results.review.is_none() {
        plots.extend(of_histograms(results));
    }
    plots
}

/// The note in place of the histograms of too many combinations.
fn without_histograms(combinations: usize) -> Markup {
    note(&format!(
        "The histograms are left out: a plot has room for {MOST_CURVES}, and there are {combinations}. --csv FILE writes them all."
    ))
}

fn of_histograms(results: &Results) -> Vec<Markup> {
    let all = &results.estimates;
    let shown = match results.only_field() {
        // A bot that forfeited every game has one bar, which would dwarf all the others.
        Some(field) => (field.iter().map(|rank| &all[rank.estimate]))
            .filter(|one| one.forfeits < one.summary.games)
            .take(MOST_CURVES)
            .collect(),
        None if all.len() > MOST_CURVES => return vec![without_histograms(all.len())],
        None => Vec::from_iter(all),
    };
    let mut series = Vec::new();
    for one in &shown {
        let strategy =
            if results.only_subject().is_some() { String::new() } else { results.label_of(one) };
        let name = named(&results.heading, one.rules(), strategy);
        let exact = named(&results.heading, one.rules(), "exact".into());
        series.push(Series {
            name: if name.is_empty() { "played".into() } else { name },
            stroke: Stroke::Steps,
            shares: sketches::of_games(&one.histogram),
            games: Some(one.summary.games),
        });
        if one.exact.is_some() {
            series.push(Series::exact(exact, Stroke::Rings, &one.rules().distribution()));
        }
    }
    let left_out = match shown.len() {
        count if count == all.len() => String::new(),
        count => format!("These are the best {count} of {} strategies.", all.len()),
    };
    distributions::plots(results.game(), &series, &left_out)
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
            Measurement {
                settings: results.heading.tell_apart(one.rules()),
                strategy,
                value,
                interval,
                exact: one.exact.as_ref().map(|exact| measured(exact, at)),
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
        families.entry(pattern).or_default().push(Measurement {
            settings,
            strategy: String::new(),
            value,
            interval,
            exact: None,
        });
    }
    let plots = families.into_iter().filter(|(_, all)| all.len() > 1);
    plots
        .flat_map(|(pattern, all)| {
            sweep::plots(&format!("Mean {} of {pattern}", results.measure()), all)
        })
        .collect()
}

/// The titles of the shares of the game's outcomes, and then of its mean.
fn measures(game: Game) -> Vec<String> {
    let shares = game.shares().iter().map(|names| format!("{}, in percent", names.label));
    shares.chain([format!("Mean {}s", game.move_noun())]).collect()
}

/// The exact value of the measure at this place of [`measures`].
fn measured(exact: &Moments, at: usize) -> f64 {
    exact.shares.get(at).map_or(exact.mean, |share| 100.0 * share.1)
}

fn of_pairs(results: &Results) -> Option<Markup> {
    // A baseline comes first, so that the plot shows the report's gains. Otherwise the better one does.
    let row = |pair: &Pair| {
        let is_reversed = match &results.baseline {
            Some(baseline) => pair.a.name != *baseline,
            None => pair.difference.mean > 0.0,
        };
        let (a, b, difference) = match is_reversed {
            true => (&pair.b, &pair.a, pair.difference.reversed()),
            false => (&pair.a, &pair.b, pair.difference),
        };
        let name = format!("{} − {}", results.label(a), results.label(b));
        row(named(&results.heading, pair.rules(), name), difference.estimate())
    };
    let (pairs, measure) = (results.shown_pairs(), results.measure());
    let which = if pairs.len() < results.pairs.len() { " between neighbours in rank" } else { "" };
    let better = match &results.baseline {
        Some(baseline) => format!("Above 0 is a gain over {baseline}"),
        None => "Below 0 the first is better".into(),
    };
    let title = format!("Differences in {measure}{which}, with 95% intervals. {better}");
    (!pairs.is_empty())
        .then(|| charts::intervals(&title, pairs.into_iter().map(row).collect(), true))
}

pub(in crate::render) fn of_solutions(all: &[Solution]) -> Vec<Markup> {
    let (heading, mut plots) =
        (&Heading::of(&Vec::from_iter(all.iter().map(Solution::rules))), Vec::new());
    let playable = Vec::from_iter(all.iter().filter(|one| !one.distribution.chances().is_empty()));
    let is_race = all.iter().any(|one| one.race.is_some());
    for (at, measure) in
        measures(heading.game).into_iter().enumerate().filter(|_| playable.len() > 1)
    {
        let result = |one: &&Solution| Measurement {
            settings: heading.tell_apart(one.rules()),
            strategy: String::new(),
            value: measured(&one.moments, at),
            interval: None,
            exact: None,
        };
        let measure = if is_race { measure + " of one player alone" } else { measure };
        plots.extend(sweep::plots(&measure, playable.iter().map(result).collect()));
    }
    if playable.len() > MOST_CURVES {
        plots.push(without_histograms(playable.len()));
    } else {
        let series = playable.iter().map(|one| {
            let name = named(heading, one.rules(), String::new());
            Series::exact(name, Stroke::Steps, &one.distribution)
        });
        let whose = match heading.game.has_strategies() {
            true => "These are games of blind fire.",
            false if is_race => "These are games of one player alone.",
            false => "",
        };
        plots.extend(distributions::plots(heading.game, &Vec::from_iter(series), whose));
    }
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
            name: if name.is_empty() { kind.into() } else { format!("{name}, {kind}") },
            value,
            interval: Some(Interval { low: 0.0, high: value }),
        })
    });
    charts::intervals("Shots lost in a game", bars.collect(), true)
}
