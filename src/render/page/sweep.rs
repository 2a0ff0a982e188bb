//! The plots of a sweep: curves along its longest range, in a panel for each value of the other settings.

use indexmap::IndexMap;
use maud::Markup;

use super::charts::{self, Curve, MOST_CURVES, Point, Row, Stroke, thinned};
use crate::stats::Interval;
use crate::text::list;
use crate::value::{Value, describe};

const MOST_PANELS: usize = 8;

/// One figure of one combination.
pub(super) struct Measurement<'a> {
    /// The settings that vary.
    pub settings: Vec<(&'a str, Value)>,
    /// The name of the strategy, which is empty if all have the same.
    pub strategy: String,
    pub value: f64,
    pub interval: Option<Interval>,
    /// The true value, if it is known beside an estimate.
    pub exact: Option<f64>,
}

fn number(value: &Value) -> Option<f64> {
    value.to_string().parse().ok().filter(|number: &f64| number.is_finite())
}

fn joined(parts: [String; 2]) -> String {
    list(parts.into_iter().filter(|part| !part.is_empty()), ", ")
}

/// The place of the numeric setting with the most values.
fn longest_range(all: &[Measurement]) -> Option<usize> {
    // A fleet of one ship is a number too, but no place on an axis.
    let values = |at: usize| {
        let mut values: Vec<_> = all
            .iter()
            .map(|one| number(&one.settings[at].1).filter(|_| one.settings[at].0 != "fleet"))
            .collect::<Option<_>>()?;
        values.sort_by(f64::total_cmp);
        values.dedup();
        Some((values.len(), at))
    };
    (0..all[0].settings.len()).filter_map(values).max().map(|(_, at)| at)
}

pub(super) fn plots(measure: &str, all: Vec<Measurement>) -> Vec<Markup> {
    let Some(along) = longest_range(&all) else {
        let row = |Measurement { settings, strategy, value, interval, .. }| Row {
            name: joined([strategy, describe(&settings)]),
            value,
            interval,
        };
        return vec![charts::intervals(measure, all.into_iter().map(row).collect(), false)];
    };
    let x_name = match all[0].settings[along].0 {
        "past" => "past fleets",
        name => name,
    };
    let mut panels: IndexMap<String, IndexMap<String, Vec<_>>> = IndexMap::new();
    for mut one in all {
        let x = number(&one.settings.remove(along).1).unwrap_or_default();
        // The curves of a panel differ in the strategy, or else in one setting.
        let name = match one.strategy.as_str() {
            "" => describe(one.settings.pop().as_slice()),
            strategy => strategy.into(),
        };
        panels.entry(describe(&one.settings)).or_default().entry(name).or_default().push((x, one));
    }
    let count = panels.len();
    let panel = |(settings, groups): (String, IndexMap<_, Vec<(_, Measurement)>>)| {
        let has_intervals = groups.values().flatten().any(|(_, one)| one.interval.is_some());
        let mut notes = Vec::from_iter(has_intervals.then(|| "The bars are 95% intervals.".into()));
        for (most, all, what) in
            [(MOST_CURVES, groups.len(), "curves"), (MOST_PANELS, count, "panels")]
        {
            notes.extend(
                (all > most)
                    .then(|| format!("The page shows {most} of {all} {what}, evenly chosen.")),
            );
        }
        let curves = thinned(Vec::from_iter(groups), MOST_CURVES).into_iter().flat_map(curves);
        charts::curves(
            &joined([measure.into(), settings]),
            x_name,
            curves.collect(),
            &notes.join(" "),
        )
    };
    thinned(Vec::from_iter(panels), MOST_PANELS).into_iter().map(panel).collect()
}

/// The curve through some measurements, each at its x, and then their exact values if any are known.
fn curves((name, mut all): (String, Vec<(f64, Measurement)>)) -> impl Iterator<Item = Curve> {
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let point = |x: f64, y, interval| Point { x, label: x.to_string(), y, interval };
    let exact = Curve {
        name: joined(["exact".into(), name.clone()]),
        stroke: Stroke::Rings,
        points: all.iter().filter_map(|(x, one)| Some(point(*x, one.exact?, None))).collect(),
    };
    let points = all.iter().map(|(x, one)| point(*x, one.value, one.interval)).collect();
    [Curve { name, stroke: Stroke::Line, points }, exact]
        .into_iter()
        .filter(|one| !one.points.is_empty())
}
