//! The reports as JSON. Results are made one at a time as they are written, since a sweep's would
//! not fit in memory together.

use std::io::{self, Write};

use serde_core::{Serialize, Serializer};

use super::rows;
use crate::games::AnyRules;
use crate::results::exact::{Question, Solution};
use crate::results::report::{Column, Duel, Estimate, Matrix, Played, Report};
use crate::results::rules_columns;
use crate::results::worst::WorstLayouts;
use crate::settings::Format;
use crate::stats::Interval;
use crate::text::Keyword;
use crate::value::{Record, Value, record};

enum Json<'a> {
    Field(Value),
    Flag(bool),
    Object(Members<'a>),
    /// Makes the item at each place, of so many.
    Array(usize, Box<dyn Fn(usize) -> Json<'a> + 'a>),
}

type Members<'a> = Vec<(&'static str, Json<'a>)>;

fn members<'a>(record: Record) -> Members<'a> {
    record.into_iter().map(|(name, value)| (name, Json::Field(value))).collect()
}

fn object<'a>(record: Record) -> Json<'a> {
    Json::Object(members(record))
}

fn array<'a, T>(items: &'a [T], json: impl Fn(&'a T) -> Json<'a> + 'a) -> Json<'a> {
    Json::Array(items.len(), Box::new(move |at| json(&items[at])))
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Field(Value::Undefined) => to.serialize_none(),
            // Most readers would round a number of more than 64 bits.
            Self::Field(Value::Whole(whole)) if *whole > u64::MAX.into() => to.collect_str(whole),
            Self::Field(Value::Whole(whole)) => whole.serialize(to),
            Self::Field(Value::Real(real)) => real.serialize(to),
            Self::Field(Value::Text(text)) => text.serialize(to),
            Self::Flag(flag) => flag.serialize(to),
            Self::Object(members) => {
                to.collect_map(members.iter().map(|(name, json)| (name, json)))
            }
            Self::Array(length, item) => to.collect_seq((0..*length).map(item)),
        }
    }
}

fn write(game: &str, mut rest: Members, out: &mut dyn Write) -> io::Result<()> {
    rest.splice(..0, members(record! { "version" => env!("CARGO_PKG_VERSION"), "game" => game }));
    // Tokens are tiny, and only a buffer of a known type takes them without a call each.
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer_pretty(&mut out, &Json::Object(rest))?;
    writeln!(out)?;
    out.flush()
}

pub(crate) fn write_report(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (duellists, matrices) = (Vec::from_iter(report.duellists()), report.matrices());
    let mut all = report.played.as_ref().map_or(Vec::new(), played);
    let format = report.summary_format();
    all.push(("results", array(&report.estimates, move |one| estimate(format, one))));
    let format = report.pairs_format();
    all.push(("pairs", array(&report.pairs, move |pair| object(rows::pair(format, pair)))));
    let format = report.summary_format();
    all.push((
        "duels",
        array(&duellists, move |[a, b]| object(rows::duel(format, &Duel::new(a, b)))),
    ));
    all.push(("matrices", array(&matrices, move |one| matrix(format, one))));
    write(report.heading.game.word(), all, out)
}

fn matrix<'a>(format: Format, matrix: &'a Matrix) -> Json<'a> {
    let verdict = |column: &'a Column| {
        let mut all = members(
            record! { "placement" => column.hider, "leader" => column.leader.name.as_str() },
        );
        all.push((
            "unbeaten",
            array(&column.unbeaten, |one| Json::Field(one.name.as_str().into())),
        ));
        Json::Object(all)
    };
    let mut rules = rules_columns(format, matrix.columns[0].best.rules());
    rules.retain(|column| column.0 != "placement");
    let mut all = members(rules);
    all.push(("winner_changes", Json::Flag(matrix.winner_changes())));
    all.push(("hiders", array(&matrix.columns, verdict)));
    all.push(("worst", array(&matrix.rows, |row| {
        object(record! { "strategy" => row.strategy.name.as_str(), "placement" => row.worst.0, "mean" => row.worst.1 })
    })));
    Json::Object(all)
}

pub(crate) fn write_worst(worst: &WorstLayouts, out: &mut dyn Write) -> io::Result<()> {
    let mut all = members(record! { "games_searched" => worst.searched });
    all.extend(worst.uniform.map(|uniform| ("uniform", object(rows::mean(&uniform)))));
    all.push((
        "results",
        array(&worst.layouts, |found| {
            object(
                [rows::worst_layout(found), record! { "replay" => found.replay_command.as_str() }]
                    .concat(),
            )
        }),
    ));
    write(worst.heading.game.word(), all, out)
}

fn played<'a>(played: &Played) -> Members<'a> {
    let ending = |(_, short)| if short == 0 { "precision" } else { "cap" };
    let mut all = members(record! {
        "backend" => played.backend,
        "threads" => played.threads,
        "games_played" => played.games,
        "seconds" => played.seconds,
        "games_per_second" => played.games as f64 / played.seconds,
        "precision" => played.precision.map(|(precision, _)| precision.0),
        "ended_by" => played.precision.filter(|_| played.is_finished).map(ending),
    });
    all.push(("partial", Json::Flag(!played.is_finished)));
    all
}

fn estimate<'a>(format: Format, estimate: &'a Estimate) -> Json<'a> {
    let (mut all, seeds) =
        (members(rows::summary(format, estimate)), Vec::from_iter(estimate.seeds()));
    all.push((
        "seeds",
        Json::Array(seeds.len(), Box::new(move |at| Json::Field(seeds[at].into()))),
    ));
    all.extend(estimate.rate.map(|rate| ("games_per_core_second", Json::Field(rate.into()))));
    all.extend(
        estimate.on_uniform_fleets.as_ref().map(|uniform| ("uniform", object(rows::mean(uniform)))),
    );
    if let Some(exact) = &estimate.exact {
        all.push(("exact", object(rows::moments(&exact.moments))));
        let check = exact.fit.map(|fit| {
            record! { "chi_squared" => fit.chi_squared, "freedom" => fit.freedom, "p_value" => fit.p_value }
        });
        all.extend(check.map(|check| ("check", object(check))));
    }
    let (setup, game) = estimate.longest();
    all.push(("longest", object(record! { "seed" => setup.seed, "index" => game })));
    all.push(("histogram", array(estimate.histogram.as_slice(), |&bar| object(rows::bar(bar)))));
    Json::Object(all)
}

pub(crate) fn write_solutions(
    all: &[Solution],
    question: Question,
    seconds: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let format = AnyRules::format_for(all.iter().map(|one| &one.rules));
    let results = array(all, move |one| solution(format, one, question));
    write(
        all[0].rules.game().word(),
        vec![("seconds", Json::Field(seconds.into())), ("results", results)],
        out,
    )
}

fn solution(format: Format, solution: &Solution, question: Question) -> Json<'_> {
    let mut all = members(rows::exact_summary(format, solution));
    // jq and JavaScript round a number above 2^53.
    let digits = solution.layouts.as_ref().map(|layouts| Value::text(layouts.count));
    all.extend(digits.map(|digits| ("layouts_exact", Json::Field(digits))));
    all.push(("law", array(solution.distribution.chances(), |bin| object(rows::chance(bin)))));
    if let Some(games) = question.games {
        let range = |Interval { low, high }| object(record! { "low" => low, "high" => high });
        let mut experiment = members(record! { "games" => games.get() });
        if let Some(prediction) = &solution.prediction {
            experiment.push(("mean", range(prediction.mean)));
            experiment.extend(
                prediction
                    .shares
                    .iter()
                    .map(|&(names, share)| (names.outcome.word(), range(share))),
            );
        }
        all.push(("experiment", Json::Object(experiment)));
    }
    if question.heat_map {
        all.push(("occupied", array(solution.occupied(), |&chance| Json::Field(chance.into()))));
    }
    Json::Object(all)
}
