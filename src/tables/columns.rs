//! The rows of each table. CSV and JSON are both made from these.

use std::io::{self, Write};

use super::setup::{rules_record, setup_record};
use super::{Entrant, Entry, Findings, Ledger, Pair, Setup, Subject};
use crate::games::battleships::{Builtin, Cell, Contender};
use crate::games::{Kind, Rules};
use crate::stats::{Bar, Bin, Interval, Law, Outcome};
use crate::text::Keyword;
use crate::value::{Record, Value, record};

pub(super) const HISTOGRAM: [&str; 6] = ["first", "games", "outcome", "moves", "count", "example"];

/// Writes a header, taken from the first row, and the rows.
pub(crate) fn write_csv(
    rows: impl IntoIterator<Item = Record>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for (number, row) in rows.into_iter().enumerate() {
        if number == 0 {
            writer.write_record(row.iter().map(|(name, _)| name)).map_err(into_io)?;
        }
        writer.write_record(row.iter().map(|(_, value)| value.to_string())).map_err(into_io)?;
    }
    writer.flush()
}

/// The crate's own conversion would hide a broken pipe.
pub(super) fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// The names of a game's setup columns.
pub(super) fn setup_names(kind: Kind) -> Vec<&'static str> {
    let subject = match kind.has_strategies() {
        true => Subject::Strategy(Entrant { name: Contender::of(Builtin::Hunt).name, revision: 1 }),
        false => Subject::Dice(1),
    };
    setup_record(&kind.default_rules(), &subject, None).into_iter().map(|(name, _)| name).collect()
}

/// The histogram file. It has its header even when it has no games.
pub(crate) fn write_ledger(ledger: &Ledger, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(setup_names(ledger.kind).into_iter().chain(HISTOGRAM)).map_err(into_io)?;
    for (setup, run) in ledger.runs() {
        let mut group = setup.record();
        group.extend(
            record! { "first" => run.games.start, "games" => run.games.end - run.games.start },
        );
        let group: Vec<_> = group.iter().map(|(_, value)| value.to_string()).collect();
        for (bin, bar) in run.histogram.bars() {
            group.iter().try_for_each(|field| writer.write_field(field)).map_err(into_io)?;
            let fields = self::bar(bin, bar).into_iter().map(|(_, value)| value.to_string());
            writer.write_record(fields).map_err(into_io)?;
        }
    }
    writer.flush()
}

pub(crate) fn bar(bin: Bin, bar: Bar) -> Record {
    record! { "outcome" => bin.outcome.word(), "moves" => bin.moves, "count" => bar.count, "example" => bar.example }
}

fn only(seeds: &[u64]) -> Option<u64> {
    if let [seed] = seeds { Some(*seed) } else { None }
}

fn interval(interval: Option<Interval>) -> Record {
    record! { "ci_low" => interval.map(|ends| ends.low), "ci_high" => interval.map(|ends| ends.high) }
}

/// An outcome's columns: its count, and the ends of its share's interval.
fn share_names(outcome: Outcome) -> [&'static str; 3] {
    match outcome {
        Outcome::Mat => ["mat_wins", "mat_low", "mat_high"],
        Outcome::Pat => ["pat_wins", "pat_low", "pat_high"],
        _ => ["draws", "draw_low", "draw_high"],
    }
}

pub(crate) fn summary(entry: &Entry) -> Record {
    let all = entry.summary;
    let mut row = setup_record(&entry.rules, &entry.subject, only(&entry.seeds));
    row.extend(
        record! { "games" => all.games, "mean" => all.mean, "sd" => all.sd, "se" => all.se },
    );
    row.extend(interval(all.interval));
    row.extend(record! { "min" => all.min, "p50" => all.p50, "p90" => all.p90, "p99" => all.p99, "max" => all.max });
    let shares: Vec<_> = entry.shares().collect();
    row.extend(
        shares.iter().map(|(outcome, share)| (share_names(*outcome)[0], share.count.into())),
    );
    for (outcome, share) in shares {
        let [_, low, high] = share_names(outcome);
        row.extend(record! { outcome.word() => share.share, low => share.interval.low, high => share.interval.high });
    }
    row
}

pub(crate) fn summaries(findings: &Findings) -> impl Iterator<Item = Record> {
    findings.entries.iter().map(summary)
}

pub(crate) fn pair(pair: &Pair) -> Record {
    let difference = pair.difference;
    let mut row = rules_record(&pair.rules);
    row.extend(record! {
        "seed" => only(&pair.seeds),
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

/// The rows of a square of `cells` cells: `head`, the row and column, and then `tail(index)`.
fn by_cell(
    head: Record,
    cells: usize,
    tail: impl Fn(usize) -> Record,
) -> impl Iterator<Item = Record> {
    Cell::all(cells.isqrt()).enumerate().map(move |(index, cell)| {
        [head.clone(), record! { "row" => cell.row + 1, "column" => cell.column + 1 }, tail(index)]
            .concat()
    })
}

pub(crate) fn heatmap(
    setup: &Setup,
    games: u64,
    occupied: &[u64],
    shot: &[u64],
) -> impl Iterator<Item = Record> {
    by_cell(setup.record(), occupied.len(), move |cell| {
        let share = |counts: &[u64]| counts[cell] as f64 / games as f64;
        record! { "games" => games, "occupied" => share(occupied), "shot" => share(shot) }
    })
}

/// The setup columns of `exact`, whose one strategy is blind fire.
fn exact_setup(rules: &Rules) -> Record {
    let mut row = rules_record(rules);
    row.extend(rules.kind().has_strategies().then(|| ("strategy", Value::text(Builtin::Random))));
    row
}

pub(crate) fn chance(bin: Bin, chance: f64) -> Record {
    record! { "outcome" => bin.outcome.word(), "moves" => bin.moves, "probability" => chance }
}

pub(crate) fn exact_law(rules: &Rules, law: &Law) -> impl Iterator<Item = Record> {
    let setup = exact_setup(rules);
    law.chances()
        .iter()
        .map(move |&(bin, probability)| [setup.clone(), chance(bin, probability)].concat())
}

/// A law's `mean`, `sd` and shares.
pub(crate) fn moments(kind: Kind, law: &Law) -> Record {
    let mut row = record! { "mean" => law.mean(), "sd" => law.sd() };
    row.extend(kind.shares().iter().map(|&outcome| (outcome.word(), law.share(outcome).into())));
    row
}

pub(crate) fn exact_summary(rules: &Rules, law: &Law, layouts: Option<u128>) -> Record {
    let mut row = [exact_setup(rules), moments(rules.kind(), law)].concat();
    row.extend(layouts.map(|count| ("layouts", count.into())));
    row
}

pub(crate) fn exact_heatmap(rules: &Rules, occupied: &[f64]) -> impl Iterator<Item = Record> {
    by_cell(exact_setup(rules), occupied.len(), |cell| record! { "occupied" => occupied[cell] })
}
