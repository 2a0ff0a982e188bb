//! Curves and intervals as SVG. Colours come from the style sheet, and each has a dash pattern of its own.

use maud::{Markup, html};

use crate::stats::Interval;
use crate::text::list;

/// The styles that can be told apart.
pub(super) const MOST_CURVES: usize = 8;
const MOST_POINTS: usize = 300;
const MOST_ROWS: usize = 40;
/// Small enough for its text to be read on a phone.
const WIDTH: f64 = 420.0;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
    pub interval: Option<Interval>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stroke {
    Steps,
    Line,
    /// An exact value beside the estimate before it.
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

    /// To a tenth of a pixel.
    fn place(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.values, self.pixels);
        (10.0 * (from + (to - from) * (value - low) / (high - low))).round() / 10.0
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let [first, last] = self.values.map(|end| end / self.step);
        let (unit, suffix) = if self.step >= 5000.0 { (1000.0, "k") } else { (1.0, "") };
        let places = (-self.step.log10().floor()).max(0.0) as usize;
        let values =
            (first.ceil() as i64..=last.floor() as i64).map(|tick| tick as f64 * self.step);
        values.map(move |value| (self.place(value), format!("{:.places$}{suffix}", value / unit)))
    }
}

fn with_ends(value: f64, interval: Option<Interval>) -> [f64; 2] {
    interval.map_or([value; 2], |ends| [ends.low, ends.high])
}

/// At most so many of them, evenly spread, with the first and the last.
pub(super) fn thinned<T>(all: Vec<T>, most: usize) -> Vec<T> {
    let (count, most) = (all.len(), most.max(2));
    let is_kept =
        |at: usize| at == 0 || at * (most - 1) / (count - 1) > (at - 1) * (most - 1) / (count - 1);
    all.into_iter().enumerate().filter(|one| is_kept(one.0)).map(|one| one.1).collect()
}

pub(super) fn curves(title: &str, x_name: &str, mut all: Vec<Curve>) -> Markup {
    all.iter_mut()
        .for_each(|curve| curve.points = thinned(std::mem::take(&mut curve.points), MOST_POINTS));
    let points = || all.iter().flat_map(|curve| &curve.points);
    let x = Scale::new(points().map(|point| point.x), [48.0, WIDTH - 12.0], 1.0);
    let y = Scale::new(
        points().flat_map(|point| with_ends(point.y, point.interval)),
        [222.0, 8.0],
        1e-6,
    );
    let styles = all.iter().scan(0, |style, curve| {
        *style += usize::from(curve.stroke != Stroke::Rings);
        Some(format!("s{style}"))
    });
    let styled = Vec::from_iter(all.iter().zip(styles));
    html! {
        figure {
            figcaption { (title) }
            svg viewBox={ "0 0 " (WIDTH) " 262" } role="img" aria-label=(title) {
                @for (at, text) in y.ticks() {
                    line.grid x1="48" x2=(WIDTH - 12.0) y1=(at) y2=(at) {}
                    text.end x="43" y=(at + 4.0) { (text) }
                }
                @for (at, text) in x.ticks() {
                    line.grid x1=(at) x2=(at) y1="8" y2="226" {}
                    text.middle x=(at) y="240" { (text) }
                }
                text.middle x=(WIDTH / 2.0 + 18.0) y="258" { (x_name) }
                @for (curve, style) in &styled { g class=(style) { (drawn(curve, &x, &y)) } }
            }
            ul.key {
                @for (curve, style) in styled.iter().filter(|one| !one.0.name.is_empty()) {
                    li { svg class=(style) viewBox="0 0 34 10" aria-hidden="true" {
                        @if curve.stroke == Stroke::Rings { circle.ring cx="17" cy="5" r="3" {} }
                        @else { path.curve d="M0 5H34" {} }
                    } (curve.name) }
                }
            }
        }
    }
}

fn drawn(Curve { stroke, points, .. }: &Curve, x: &Scale, y: &Scale) -> Markup {
    let corners = points.iter().enumerate().map(|(at, point)| match (at, stroke) {
        (1.., Stroke::Steps) => {
            format!("H{}V{}", x.place(point.x.midpoint(points[at - 1].x)), y.place(point.y))
        }
        _ => {
            format!("{}{} {}", if at == 0 { 'M' } else { 'L' }, x.place(point.x), y.place(point.y))
        }
    });
    let end = points.last().map(|last| format!("H{}", x.place(last.x))).unwrap_or_default();
    let whisker = |point: &Point| {
        let ends = point.interval?;
        Some(format!("M{} {}V{}", x.place(point.x), y.place(ends.low), y.place(ends.high)))
    };
    let dotted = thinned(
        Vec::from_iter(points.iter().filter(|point| *stroke != Stroke::Rings || point.y > 0.0)),
        60,
    );
    html! {
        @if *stroke != Stroke::Rings { path.curve d={ (list(corners, "")) (end) } {} }
        @if *stroke == Stroke::Line { path.whisker d=(list(dotted.iter().copied().filter_map(whisker), "")) {} }
        @if *stroke == Stroke::Rings || (*stroke == Stroke::Line && points.len() <= 30) {
            @for point in dotted {
                circle.ring[*stroke == Stroke::Rings] cx=(x.place(point.x)) cy=(y.place(point.y)) r="2.6" {}
            }
        }
    }
}

pub(super) struct Row {
    pub name: String,
    pub value: f64,
    pub interval: Option<Interval>,
}

/// A forest plot. Differences are drawn `around_zero`.
pub(super) fn intervals(title: &str, mut rows: Vec<Row>, around_zero: bool) -> Markup {
    const HEIGHT: f64 = 34.0;
    let title = if rows.len() > MOST_ROWS {
        format!("{title} (the first {MOST_ROWS} of {})", rows.len())
    } else {
        title.into()
    };
    rows.truncate(MOST_ROWS);
    let ends = rows.iter().flat_map(|row| with_ends(row.value, row.interval));
    let x = Scale::new(ends.chain(around_zero.then_some(0.0)), [14.0, WIDTH - 14.0], 1e-6);
    let bottom = HEIGHT * rows.len() as f64 + 4.0;
    html! {
        figure {
            figcaption { (title) }
            svg viewBox={ "0 0 " (WIDTH) " " (bottom + 20.0) } role="img" aria-label=(title) {
                @for (at, text) in x.ticks() {
                    line.grid x1=(at) x2=(at) y1="0" y2=(bottom) {}
                    text.middle x=(at) y=(bottom + 14.0) { (text) }
                }
                @if around_zero { line.zero x1=(x.place(0.0)) x2=(x.place(0.0)) y1="0" y2=(bottom) {} }
                @for (at, row) in rows.iter().enumerate() {
                    @let (y, [low, high]) = (HEIGHT * at as f64 + 25.0, with_ends(row.value, row.interval));
                    @let squeezed = (row.name.len() > 54).then_some(WIDTH - 60.0);
                    line.grid x1="0" x2=(WIDTH) y1=(y + 9.0) y2=(y + 9.0) {}
                    text.name x="0" y=(y - 11.0) textLength=[squeezed] lengthAdjust="spacingAndGlyphs" { (row.name) }
                    text.name.end x=(WIDTH) y=(y - 11.0) { (format!("{:.2}", row.value)) }
                    g.s1 {
                        path.curve d=(format!("M{} {y}H{}", x.place(low), x.place(high))) {}
                        circle cx=(x.place(row.value)) cy=(y) r="3.5" {}
                    }
                }
            }
        }
    }
}

#[test]
fn thinning_keeps_both_ends() {
    assert_eq!(thinned((0..=10).collect(), 3), [0, 5, 10]);
    assert_eq!(thinned(vec![1, 2], 300), [1, 2]);
    assert_eq!(thinned(vec![7], 3), [7]);
}
