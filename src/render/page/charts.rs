//! Curves and intervals as SVG. Colours come from the style sheet, and each has a dash pattern of its own.

use maud::{Markup, html};

use super::note;
use crate::stats::Interval;
use crate::text::list;

/// The number of line styles that can be told apart.
pub(super) const MOST_CURVES: usize = 8;
const MOST_POINTS: usize = 300;
const MOST_ROWS: usize = 64;
/// A forest plot with more rows may not fit a screen or a sheet, so it has its axis at the top too.
const MOST_SHORT_ROWS: usize = 12;
/// A plot this narrow keeps its text legible on a phone.
const WIDTH: f64 = 420.0;

pub(super) struct Point {
    pub x: f64,
    /// What the reader is shown as x. It has no spaces or commas.
    pub label: String,
    pub y: f64,
    pub interval: Option<Interval>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stroke {
    /// A histogram, which stands on the axis.
    Steps,
    Line,
    /// The exact values of the curve before it, in that curve's colour.
    Rings,
}

pub(super) struct Curve {
    pub name: String,
    pub stroke: Stroke,
    /// Ascending in x.
    pub points: Vec<Point>,
}

/// Maps values to pixels, and has ticks at round numbers.
struct Scale {
    values: [f64; 2],
    pixels: [f64; 2],
    step: f64,
}

impl Scale {
    fn new(values: impl Iterator<Item = f64> + Clone, pixels: [f64; 2], least_step: f64) -> Self {
        let (low, high) =
            (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        let margin = if high > low { (high - low) / 30.0 } else { 1.0 };
        let rough = ((high - low + 2.0 * margin) / 6.0).max(least_step);
        let power = 10f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= rough);
        Self { values: [low - margin, high + margin], pixels, step: step.unwrap_or(10.0 * power) }
    }

    /// The pixel of a value, to a tenth.
    fn place(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.values, self.pixels);
        (10.0 * (from + (to - from) * (value - low) / (high - low))).round() / 10.0
    }

    /// The decimals of a tick.
    fn places(&self) -> usize {
        (-self.step.log10().floor()).max(0.0) as usize
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let [first, last] = self.values.map(|end| end / self.step);
        let (unit, suffix) = if self.step >= 5000.0 { (1000.0, "k") } else { (1.0, "") };
        let places = self.places();
        let values =
            (first.ceil() as i64..=last.floor() as i64).map(|tick| tick as f64 * self.step);
        values.map(move |value| (self.place(value), format!("{:.places$}{suffix}", value / unit)))
    }
}

fn with_ends(value: f64, interval: Option<Interval>) -> [f64; 2] {
    interval.map_or([value; 2], |ends| [ends.low, ends.high])
}

/// At most `most` of the items, evenly spread, with the first and the last.
pub(super) fn thinned<T>(all: Vec<T>, most: usize) -> Vec<T> {
    let (count, most) = (all.len(), most.max(2));
    let is_kept =
        |at: usize| at == 0 || at * (most - 1) / (count - 1) > (at - 1) * (most - 1) / (count - 1);
    all.into_iter().enumerate().filter(|one| is_kept(one.0)).map(|one| one.1).collect()
}

/// A plot of curves, with the sentences of `notes` under it.
pub(super) fn curves(title: &str, x_name: &str, mut all: Vec<Curve>, notes: &str) -> Markup {
    let most_points = all.iter().map(|curve| curve.points.len()).max().unwrap_or(0);
    for curve in &mut all {
        curve.points = thinned(std::mem::take(&mut curve.points), MOST_POINTS);
    }
    let points = || all.iter().flat_map(|curve| &curve.points);
    let margin = all.iter().find(|curve| curve.stroke == Stroke::Steps).map(Curve::half_step);
    let xs =
        points().flat_map(|point| [-1.0, 1.0].map(|side| point.x + side * margin.unwrap_or(0.0)));
    let ys = points().flat_map(|point| with_ends(point.y, point.interval));
    let is_whole = points().all(|point| point.x.fract() == 0.0);
    let x = Scale::new(xs, [48.0, WIDTH - 12.0], if is_whole { 1.0 } else { 1e-9 });
    let y = Scale::new(ys.chain(margin.map(|_| 0.0)), [222.0, 8.0], 1e-6);
    let styles = all.iter().scan(0, |style, curve| {
        *style += usize::from(curve.stroke != Stroke::Rings);
        Some(format!("s{style}"))
    });
    let styled = Vec::from_iter(all.iter().zip(styles));
    html! {
        figure {
            figcaption { (title) }
            div.plot {
                output {}
                svg viewBox={ "0 0 " (WIDTH) " 262" } data-axis=(x_name) role="img" aria-label=(title) {
                    @for (at, text) in y.ticks() {
                        line.grid x1="48" x2=(WIDTH - 12.0) y1=(at) y2=(at) {}
                        text.end x="43" y=(at + 4.0) { (text) }
                    }
                    @for (at, text) in x.ticks() {
                        line.grid x1=(at) x2=(at) y1="8" y2="226" {}
                        text.middle x=(at) y="240" { (text) }
                    }
                    text.middle x=(WIDTH / 2.0 + 18.0) y="258" { (x_name) }
                    path.zero.cursor d="M0 8V226" {}
                    @for (curve, style) in &styled {
                        g class=(style) data-name=(curve.name) data-points=(curve.values(&x, &y)) { (curve.drawn(&x, &y)) }
                    }
                }
            }
            (key(&styled))
            @if most_points > MOST_POINTS {
                (note(&format!("A curve shows {MOST_POINTS} of up to {most_points} points, evenly chosen.")))
            }
            @if !notes.is_empty() { (note(notes)) }
        }
    }
}

/// Each curve that has a name, with its style, and the rings once for all.
fn key(styled: &[(&Curve, String)]) -> Markup {
    let (rings, lines): (Vec<_>, Vec<_>) =
        styled.iter().partition(|(curve, _)| curve.stroke == Stroke::Rings);
    let entry = |style: &str, sample: Markup, name: &str| {
        html! { li { svg class=(style) viewBox="0 0 34 10" aria-hidden="true" { (sample) } (name) } }
    };
    let ring = html! { circle.ring cx="17" cy="5" r="3" {} };
    html! {
        ul.key {
            @for (curve, style) in lines.iter().filter(|one| !one.0.name.is_empty()) {
                (entry(style, html! { path.curve d="M0 5H34" {} }, &curve.name))
            }
            @match rings[..] {
                [] => {}
                [(_, style)] => (entry(style, ring, "exact")),
                _ => (entry("s8", ring, "exact, in each curve's colour")),
            }
        }
    }
}

impl Curve {
    /// Half the width of a histogram's bins.
    fn half_step(&self) -> f64 {
        self.points.get(1).map_or(1.0, |second| second.x - self.points[0].x) / 2.0
    }

    /// The points as `values.js` reads them, with two more digits than the axis has.
    fn values(&self, x: &Scale, y: &Scale) -> String {
        let places = y.places() + 2;
        let value =
            |point: &Point| format!("{} {} {:.places$}", x.place(point.x), point.label, point.y);
        list(self.points.iter().map(value), ",")
    }

    fn drawn(&self, x: &Scale, y: &Scale) -> Markup {
        let points = &self.points;
        let dot = |point: &Point| {
            let is_ring = self.stroke == Stroke::Rings;
            html! { circle.ring[is_ring] cx=(x.place(point.x)) cy=(y.place(point.y)) r=(if is_ring { 2.8 } else { 2.2 }) {} }
        };
        match self.stroke {
            Stroke::Steps => {
                let half = self.half_step();
                let step =
                    |point: &Point| format!("V{}H{}", y.place(point.y), x.place(point.x + half));
                let start = format!("M{} {}", x.place(points[0].x - half), y.place(0.0));
                html! { path.curve d={ (start) (list(points.iter().map(step), "")) } {} }
            }
            Stroke::Line => {
                let corner = |point: &Point| format!("{} {}", x.place(point.x), y.place(point.y));
                let whisker = |point: &Point| {
                    let Interval { low, high } = point.interval?;
                    Some(format!("M{} {}V{}", x.place(point.x), y.place(low), y.place(high)))
                };
                html! {
                    path.curve d={ "M" (list(points.iter().map(corner), "L")) } {}
                    path.whisker d=(list(points.iter().filter_map(whisker), "")) {}
                    @if points.len() <= 30 { @for point in points { (dot(point)) } }
                }
            }
            Stroke::Rings => {
                let seen = Vec::from_iter(points.iter().filter(|point| point.y > 0.0));
                html! { @for point in thinned(seen, 50) { (dot(point)) } }
            }
        }
    }
}

/// A row of a forest plot.
pub(super) struct Row {
    pub name: String,
    pub value: f64,
    pub interval: Option<Interval>,
}

/// A forest plot. Differences are drawn `around_zero`. Each name stands above its own strip of the
/// plot, where it can wrap and no line runs through it.
pub(super) fn intervals(title: &str, mut rows: Vec<Row>, around_zero: bool) -> Markup {
    let count = rows.len();
    rows.truncate(MOST_ROWS);
    let ends = rows.iter().flat_map(|row| with_ends(row.value, row.interval));
    let x = Scale::new(ends.chain(around_zero.then_some(0.0)), [14.0, WIDTH - 14.0], 1e-6);
    let grid = list(x.ticks().map(|(at, _)| format!("M{at} 0V12")), "") + &format!("M0 12H{WIDTH}");
    let places = (x.places() + 1).max(2);
    let axis = html! {
        svg viewBox={ "0 0 " (WIDTH) " 18" } aria-hidden="true" {
            @for (at, text) in x.ticks() { text.middle x=(at) y="14" { (text) } }
        }
    };
    let is_tall = rows.len() > MOST_SHORT_ROWS;
    html! {
        figure.tall[is_tall] {
            figcaption { (title) }
            @if is_tall { (axis) }
            @for row in &rows {
                @let [low, high] = with_ends(row.value, row.interval).map(|end| x.place(end));
                div.row {
                    span { (row.name) } " " span { (format!("{:.places$}", row.value)) }
                    svg.s1 viewBox={ "0 0 " (WIDTH) " 13" } aria-hidden="true" {
                        path.grid d=(grid) {}
                        @if around_zero { path.zero d={ "M" (x.place(0.0)) " 0V12" } {} }
                        path.curve d={ "M" (low) " 6H" (high) } {}
                        circle cx=(x.place(row.value)) cy="6" r="3.5" {}
                    }
                }
            }
            (axis)
            @if count > MOST_ROWS { (note(&format!("These are the first {MOST_ROWS} of {count}."))) }
        }
    }
}

#[test]
fn thinning_keeps_both_ends() {
    assert_eq!(thinned((0..=10).collect(), 3), [0, 5, 10]);
    assert_eq!(thinned(vec![1, 2], 300), [1, 2]);
    assert_eq!(thinned(vec![7], 3), [7]);
}
