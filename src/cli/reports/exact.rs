//! The report of `exact`.

use std::io;

use super::layout::{Row, cell, labelled, percent, table, varying_cells, write_heading};
use super::sketches;
use crate::cli::reports::Surface;
use crate::results::exact::{Question, Solution};
use crate::results::report::Heading;
use crate::stats::Interval;
use crate::text::{Keyword, counted, grouped, list};
use crate::transcript::battleships::labelled_grid;

pub(in crate::cli) fn write(
    all: &[Solution],
    question: Question,
    out: &mut dyn Surface,
) -> io::Result<()> {
    let heading = Heading::of(&Vec::from_iter(all.iter().map(|one| &one.rules)));
    write_heading(&heading, out)?;
    writeln!(out, "exact\n")?;
    match all {
        [one] => write_single(one, question, out),
        _ => table(all.len(), &|at| row(&all[at], &heading), out),
    }
}

pub(in crate::cli) fn verdict(all: &[Solution]) -> String {
    let (noun, means) = (all[0].rules.game().move_noun(), all.iter().map(|one| one.moments.mean));
    match all {
        [Solution { layouts: Some(layouts), .. }] => {
            format!("The fleet has {}.", counted(layouts.count, "layout"))
        }
        [one] if one.moments.shares.is_empty() => {
            format!("A game takes {:.4} {noun}s on average.", one.moments.mean)
        }
        [one] => {
            list(
                one.moments
                    .shares
                    .iter()
                    .map(|(names, share)| format!("{}: {:.4}%", names.label, 100.0 * share)),
                "; ",
            ) + "."
        }
        _ => format!(
            "Over {}, the mean {noun}s run from {:.4} to {:.4}.",
            counted(all.len() as u64, "combination"),
            means.clone().fold(f64::NAN, f64::min),
            means.fold(f64::NAN, f64::max)
        ),
    }
}

fn write_single(solution: &Solution, question: Question, out: &mut dyn Surface) -> io::Result<()> {
    let (game, moments) = (solution.rules.game(), &solution.moments);
    if let Some(layouts) = &solution.layouts {
        labelled("Layouts", grouped(layouts.count), out)?;
        if layouts.count == 0 {
            return writeln!(out, "The fleet does not fit.");
        }
    }
    for (names, share) in &moments.shares {
        labelled(names.label, format_args!("{share:.12}"), out)?;
    }
    let how = if game.has_strategies() { " of blind fire" } else { "" };
    labelled("Mean", format_args!("{:.12} {}s{how}", moments.mean, game.move_noun()), out)?;
    labelled("Deviation", format_args!("{:.12}", moments.sd), out)?;
    if let Some((games, prediction)) = question.games.zip(solution.prediction.as_ref()) {
        let games = counted(games.get(), "game");
        writeln!(out, "\nThe result of {games} falls in this range 95% of the time:")?;
        let ends = |range: Interval| format!("{range:.*}", range.decimals() + 1);
        labelled("Mean", ends(prediction.mean), out)?;
        for &(names, range) in &prediction.shares {
            labelled(names.label, ends(percent(range)) + "%", out)?;
        }
    }
    writeln!(out)?;
    let chances = solution.distribution.chances().iter().map(|&(bin, chance)| (bin.moves, chance));
    let shares = sketches::shares(chances);
    out.sketch(&|out| sketches::histogram(&shares, game.move_noun(), out))?;
    if let Some(grid) =
        solution.rules.board().map(|board| board.grid()).filter(|_| question.heat_map)
    {
        let percent = |square| (100.0 * solution.occupied()[grid.rank(square)]).min(99.0);
        let lines = labelled_grid(grid, |square| format!("{:.0}", percent(square)));
        out.sketch(&|out| {
            writeln!(out, "\nThe chance of a ship, in percent:\n{}", lines.join("\n"))
        })?;
    }
    Ok(())
}

fn row(solution: &Solution, heading: &Heading) -> Row {
    let (moments, prediction) = (&solution.moments, solution.prediction.as_ref());
    let mut row = varying_cells(&solution.rules, heading);
    row.extend(solution.layouts.as_ref().map(|layouts| cell("layouts", grouped(layouts.count))));
    let mut add = |name, value: f64, range: Option<Interval>| {
        row.push(cell(name, if value.is_finite() { format!("{value:.9}") } else { String::new() }));
        row.push(cell("95% range", range.map_or(String::new(), |range| range.to_string())));
    };
    add("mean", moments.mean, prediction.map(|prediction| prediction.mean));
    add("sd", moments.sd, None);
    for (at, &(names, share)) in moments.shares.iter().enumerate() {
        add(names.outcome.word(), share, prediction.map(|prediction| prediction.shares[at].1));
    }
    row
}
