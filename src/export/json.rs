//! The reports as JSON. Results are made one at a time as they are written, since a sweep's would
//! not fit in memory together.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::rows;
use crate::battleships::Accuracy;
use crate::battleships::analysis::advice::Advice;
use crate::games::AnyRules;
use crate::results::exact::{Question, Solution};
use crate::results::gate::Standing;
use crate::results::report::{Column, Duel, Estimate, Matrix, Played, Report};
use crate::results::review::Review;
use crate::results::worst::WorstLayouts;
use crate::results::{Contrast, rules_columns};
use crate::settings::Format;
use crate::stats::{Interval, Outcome};
use crate::text::Keyword;
use crate::transcript::PlayedGame;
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
    all.extend(report.standing.as_ref().map(|one| ("sprt", standing(one))));
    if !report.contrasts.is_empty() {
        all.push(("contrasts", array(&report.contrasts, contrast)));
    }
    write(report.heading.game.word(), all, out)
}

/// `setup` is its setup columns, and `index` is `None` for given dice.
pub(crate) fn write_game(
    mut setup: Record,
    index: Option<u64>,
    game: &PlayedGame,
    out: &mut dyn Write,
) -> io::Result<()> {
    fn rolls<'a>(rolls: &'a [u8]) -> Json<'a> {
        array(rolls, |&roll| Json::Field(u64::from(roll).into()))
    }
    let (name, mut all) = (setup[1].1.to_string(), members(setup.split_off(2)));
    all.push(("index", Json::Field(index.into())));
    let (outcome, moves) = match game {
        PlayedGame::Battleships(_, game) => {
            all.push(("ships", texts(game.fleet.iter().map(ToString::to_string).collect())));
            (Outcome::Sunk, array(&game.shots, |shot| object(rows::shot(shot))))
        }
        PlayedGame::Ludo(_, game) => (
            Outcome::Finished,
            array(&game.turns, |turn| {
                let mut all =
                    members(record! { "field" => turn.field, "jumped_from" => turn.jumped_from });
                all.insert(0, ("rolls", rolls(&turn.rolls)));
                Json::Object(all)
            }),
        ),
        PlayedGame::Pix(_, game) => (
            game.outcome,
            Json::Array(
                game.turns.len().div_ceil(2),
                Box::new(|leg| {
                    let (mat, pat) = (&game.turns[2 * leg], game.turns.get(2 * leg + 1));
                    let mut all = vec![
                        ("mat_rolls", rolls(&mat.rolls)),
                        ("pat_rolls", rolls(pat.map_or(&[], |turn| &turn.rolls))),
                    ];
                    all.extend(members(record! { "mat" => pat.unwrap_or(mat).mat, "pat" => pat.unwrap_or(mat).pat }));
                    Json::Object(all)
                }),
            ),
        ),
    };
    all.extend([("outcome", Json::Field(outcome.word().into())), ("moves", moves)]);
    write(&name, all, out)
}

fn texts<'a>(texts: Vec<String>) -> Json<'a> {
    Json::Array(texts.len(), Box::new(move |at| Json::Field(texts[at].as_str().into())))
}

fn contrast(contrast: &Contrast) -> Json<'_> {
    let (Contrast { setup, game, shots: [a, b] }, rules) = (contrast, &contrast.setup.rules);
    let mut all = members(setup.columns(AnyRules::format_for([rules])));
    all.extend(members(record! { "index" => *game, "a_shots" => *a, "b_shots" => *b }));
    all.push(("replay", texts(contrast.replay_commands())));
    Json::Object(all)
}

fn standing<'a>(Standing { gate, gain, log_ratio, decision }: &Standing) -> Json<'a> {
    object(record! {
        "baseline" => gate.baseline.as_str(),
        "strategy" => gate.candidate.as_str(),
        "low" => gate.test.low,
        "high" => gate.test.high,
        "games" => gain.games,
        "gain" => gain.mean,
        "se" => gain.se,
        "log_ratio" => *log_ratio,
        "decision" => decision.map(Keyword::word),
    })
}

pub(crate) fn write_review(review: &Review, out: &mut dyn Write) -> io::Result<()> {
    let mistakes = review.mistakes();
    let (mut all, format) =
        (review.played.as_ref().map_or(Vec::new(), played), AnyRules::format_for([review.rules]));
    all.push(("results", array(&review.strategies, |one| object(rows::reviewed(review, one)))));
    all.push(("pairs", array(&review.pairs, move |pair| object(rows::pair(format, pair)))));
    all.push((
        "mistakes",
        array(&mistakes, |(one, mistake)| {
            let command = record! { "replay" => mistake.replay_command.as_deref() };
            object([rows::mistake(review, one, mistake), command].concat())
        }),
    ));
    all.extend(review.standing.as_ref().map(|one| ("sprt", standing(one))));
    all.push(("left_out", Json::Field(review.limit.map(Value::text).into())));
    write(review.heading.game.word(), all, out)
}

pub(crate) fn write_advice(
    rules: &AnyRules,
    advice: &Advice,
    out: &mut dyn Write,
) -> io::Result<()> {
    let grid = advice.record.rules.grid();
    let squares = Vec::from_iter(grid.squares());
    let (layouts, samples, reach) = match advice.accuracy {
        Accuracy::Counted(layouts) => (Value::from(layouts), None, 0.0),
        Accuracy::Sampled { samples, layouts, reach } => (layouts.into(), Some(samples), reach),
    };
    let mut all = members(rules_columns(AnyRules::format_for([rules]), rules).split_off(2));
    all.push((
        "shot",
        Json::Field(advice.shots.first().map(|&at| Value::text(grid.cell(at))).into()),
    ));
    all.push(("exact", Json::Flag(samples.is_none())));
    all.extend(members(record! { "layouts" => layouts, "samples" => samples, "error" => reach }));
    all.push(("shots", array(&advice.shots, move |&at| {
        object(record! { "cell" => Value::text(grid.cell(at)), "occupied" => advice.chances[at.index()] })
    })));
    all.push(("occupied", array(&squares, |at| Json::Field(advice.chances[at.index()].into()))));
    write(rules.game().word(), all, out)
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
