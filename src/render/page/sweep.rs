//! The plots of a sweep: curves along its longest range, in a panel for each value of the other settings.

use indexmap::IndexMap;
use maud::Markup;

use super::charts::{self, Curve, MOST_CURVES, Point, Row, Stroke, thinned};
use crate::stats::Interval;
use crate::text::list;
use crate::value::{Value, describe};

const MOST_PANELS: usize = 8;

/// One figure of one combination.
pub(super) struct Result<'a> {
    /// The settings that vary.
    pub settings: Vec<(&'a str, Value)>,
    /// Empty if that does not vary.
    pub strategy: String,
    pub value: f64,
    pub interval: Option<Interval>,
}

fn number(value: &Value) -> Option<f64> {
    value.to_string().parse().ok().filter(|number: &f64| number.is_finite())
}

fn joined(parts: [String; 2]) -> String {
    list(parts.into_iter().filter(|part| !part.is_empty()), ", ")
}

/// The place of the numeric setting with the most values.
fn longest_range(all: &[Result]) -> Option<usize> {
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

pub(super) fn plots(measure: &str, all: Vec<Result>) -> Vec<Markup> {
    let Some(along) = longest_range(&all) else {
        let row = |Result { settings, strategy, value, interval }| Row {
            name: joined([strategy, describe(&settings)]),
            value,
            interval,
        };
        return vec![charts::intervals(measure, all.into_iter().map(row).collect(), false)];
    };
    let x_name = all[0].settings[along].0;
    let mut panels: IndexMap<String, IndexMap<String, Vec<Point>>> = IndexMap::new();
    for Result { mut settings, strategy, value: y, interval } in all {
        let x = number(&settings.remove(along).1).unwrap_or_default();
        // The curves of a panel differ in the strategy, or else in one setting.
        let curve =
            if strategy.is_empty() { describe(settings.pop().as_slice()) } else { strategy };
        panels.entry(describe(&settings)).or_default().entry(curve).or_default().push(Point {
            x,
            y,
            interval,
        });
    }
    let count = panels.len();
    let panel = |(settings, curves): (String, IndexMap<_, Vec<Point>>)| {
        let mut title = joined([measure.into(), settings]);
        for (shown, all, what) in
            [(MOST_CURVES, curves.len(), "curves"), (MOST_PANELS, count, "panels")]
        {
            title.extend((all > shown).then(|| format!(" ({shown} of {all} {what})")));
        }
        let curve = |(name, mut points): (_, Vec<Point>)| {
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            Curve { name, stroke: Stroke::Line, points }
        };
        charts::curves(
            &title,
            x_name,
            thinned(Vec::from_iter(curves), MOST_CURVES).into_iter().map(curve).collect(),
        )
    };
    thinned(Vec::from_iter(panels), MOST_PANELS).into_iter().map(panel).collect()
}
