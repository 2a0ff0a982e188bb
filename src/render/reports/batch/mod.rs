//! The report on a batch, or on stored games.

mod hiders;
mod pairs;
mod ranking;
mod review;
mod summary;
mod tables;

use std::io::{self, Write};

use maud::Markup;

use crate::error::Result;
use crate::render::document::{Block, Document, p_value};
use crate::render::page::{maps, plots};
use crate::render::{Render, Report, Table};
use crate::results::{Coverage, Ending, FEWEST_GAMES_FOR_INTERVALS, Fitness, Played, Results};
use crate::text::{abbreviated, counted, grouped, list};

/// A report shows no more than this many sections of one kind.
const MOST_SECTIONS: usize = 12;

impl Report for Results {}

impl Render for Results {
    fn seed(&self) -> Option<u64> {
        self.played.as_ref().map(|played| played.seed)
    }

    fn coverage(&self) -> Coverage<'_> {
        self.covered_games()
    }

    fn has(&self, table: Table) -> Result<bool> {
        tables::has(self, table)
    }

    fn write_data(&self, table: Table, out: &mut dyn Write) -> io::Result<()> {
        tables::write(self, table, out)
    }

    fn document(&self) -> Document {
        let mut doc = Document::new(&self.heading, scope(self), &self.verdict);
        match (&self.estimates[..], self.only_field()) {
            ([], _) => return doc,
            (_, Some(field)) if self.is_tournament() => {
                ranking::add_tournament(self, field, &mut doc)
            }
            _ if self.review.is_some() => review::add_scorecards(self, &mut doc),
            ([only], _) => summary::add_single(only, &mut doc),
            (_, Some(field)) => summary::add_rivals(self, field, &mut doc),
            _ if (1..=MOST_SECTIONS).contains(&self.matrices.len()) => {
                hiders::add_matrices(self, &mut doc)
            }
            _ => summary::add_sweep(self, &mut doc),
        }
        hiders::add_ratings(self, &mut doc);
        pairs::add_pairs(self, &mut doc);
        if !self.is_tournament() {
            review::add_mistakes(self, &mut doc);
            pairs::add_contrasts(self, &mut doc);
        }
        doc.add(Block::Gap);
        ranking::add_forfeits(self, &mut doc);
        self.gate.iter().for_each(|gate| pairs::add_gate(gate, &mut doc));
        add_notes(self, &mut doc);
        self.played.iter().for_each(|played| add_played(played, &mut doc));
        add_longest(self, &mut doc);
        doc
    }

    fn figures(&self) -> Vec<Markup> {
        plots::of_batch(self)
    }

    fn heat_maps(&self) -> Vec<Markup> {
        maps::of_batch(self)
    }
}

/// The line that says which games these are.
fn scope(results: &Results) -> String {
    let mut parts = Vec::new();
    if let Some(subject) = results.only_subject() {
        parts.extend(subject.strategy().map(|name| format!("strategy {name}")));
        parts.extend(
            (subject.revisions()[0] != 1).then(|| format!("revision {}", subject.revision())),
        );
    }
    let seeds =
        std::collections::BTreeSet::from_iter(results.estimates.iter().flat_map(|one| &one.seeds));
    parts.extend(match seeds.len() {
        0 => None,
        1 => Some(format!("seed {}", list(seeds, ""))),
        2..=5 => Some(format!("seeds {} pooled", list(seeds, ", "))),
        many => Some(format!("{} seeds pooled", grouped(many as u64))),
    });
    let each = if results.estimates.len() > 1 { " each" } else { "" };
    parts.extend(results.games_each().map(|games| counted(games, "game") + each));
    list(parts, ", ")
}

fn add_notes(results: &Results, doc: &mut Document) {
    let pairs = results.pairs.iter().map(|pair| pair.difference.observations);
    let mut counts = results.estimates.iter().map(|one| one.summary.observations).chain(pairs);
    if counts.any(|count| (2..FEWEST_GAMES_FOR_INTERVALS).contains(&count)) {
        doc.label("Caution", "with 30 games or layouts or fewer, a 95% interval may hold only 90% to 93% of the time");
    }
    hiders::add_notes(results, doc);
    let left_out = results.review.iter().flat_map(|review| &review.left_out);
    left_out.chain(&results.stand_ins).for_each(|note| doc.label("Note", note));
    let Some(check) = &results.check else { return };
    if let Some((fit, _, fitness)) = check.worst {
        let fitness = match fitness {
            Fitness::Passed => "passed",
            Fitness::Untestable => "no impossible result, but too few games or bins to test more",
            Fitness::Failed => "FAILED",
            Fitness::Impossible => "FAILED, with results that cannot happen",
        };
        let which = if results.estimates.len() > 1 { "the worst fit has " } else { "" };
        let test =
            format!("chi-squared {:.1} on {} degrees of freedom", fit.chi_squared, fit.freedom);
        doc.label(
            "Check",
            format!("{fitness}: {which}{test}, p {}", p_value(Some(fit.p_value), "= ")),
        );
    }
    check.unchecked.iter().for_each(|unchecked| doc.label("Check", unchecked));
}

fn add_played(played: &Played, doc: &mut Document) {
    if let Some((precision, ending)) = played.precision.zip(played.ended_by) {
        doc.label(
            "Stopped",
            match ending {
                Ending::Precision => format!("by the precision: +-{precision} was reached"),
                Ending::Layouts => format!(
                    "by the number of layouts: it takes more of them to reach +-{precision}"
                ),
                Ending::Cap => format!("by the cap of -n: +-{precision} was not reached"),
            },
        );
    }
    let Played { games_played, seconds, backend, .. } = *played;
    let (rate, threads) =
        (abbreviated(played.games_per_second), counted(played.threads as u64, "thread"));
    doc.label(
        "Speed",
        match games_played {
            0 => "no game was played: the file had them".into(),
            games => format!(
                "{rate} games/s ({} in {seconds:.3} s, {threads}, {backend})",
                counted(games, "game")
            ),
        },
    );
}

fn add_longest(results: &Results, doc: &mut Document) {
    let longest =
        results.estimates.iter().filter_map(|one| one.longest).max_by_key(|game| game.moves);
    let Some(game) = longest.filter(|_| results.review.is_none()) else { return };
    let (moves, command) =
        (counted(game.moves as u64, results.game().move_noun()), results.longest_replay.clone());
    let text = match command {
        Some(_) => format!("{moves}:"),
        None => format!(
            "{moves}: game {} of seed {}, which only the program that played it can replay",
            game.index, game.seed
        ),
    };
    doc.add(Block::Labelled { label: "Longest".into(), text, command });
}
