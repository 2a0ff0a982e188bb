//! The report of `review`.

use std::io;

use super::batch::{FEW_GAMES, write_played};
use super::layout::{cell, labelled, mean_with_reach, table, write_heading};
use super::pairs::{PairTable, write_gate};
use crate::battleships::Shot;
use crate::battleships::analysis::review::Appraisal;
use crate::battleships::geometry::Grid;
use crate::battleships::record::GameRecord;
use crate::cli::reports::Surface;
use crate::results::report::FEWEST_GAMES_FOR_INTERVALS;
use crate::results::review::{Mistake, Review, Reviewed};
use crate::stats::Running;
use crate::text::counted;
use crate::transcript::battleships::Marks;

/// In all, but one at least for each strategy.
const MISTAKES_SHOWN: usize = 3;
/// A board with more columns would not fit a terminal.
const WIDEST_BOARD: usize = 32;

pub(in crate::cli) fn write(review: &Review, out: &mut dyn Surface) -> io::Result<()> {
    let (ranking, games) = (review.ranking(), review.strategies[0].card.shots.count);
    let each = if ranking.len() > 1 { " each" } else { "" };
    let is_partial = review.played.as_ref().is_some_and(|played| !played.is_finished);
    let partial = if is_partial { ", PARTIAL: stopped before the end" } else { "" };
    write_heading(&review.heading, out)?;
    writeln!(
        out,
        "seed {}, {}{each}{partial}\n",
        review.seed.unwrap_or(0),
        counted(games, "game")
    )?;
    let row =
        |at: usize| {
            let Reviewed { strategy, card, .. } = ranking[at];
            let (losses, cost) = (card.losses(), |cost: f64| {
                if review.has_costs() { format!("{cost:.2}") } else { String::new() }
            });
            vec![
                cell("strategy", &strategy.name),
                cell("mean", with_reach(&card.shots)),
                cell(
                    "adjusted",
                    if review.is_adjusted() { with_reach(&card.adjusted) } else { String::new() },
                ),
                cell("wasted", format!("{:.2}", losses.wasted)),
                cell("lost searching", cost(losses.searching)),
                cell("lost finishing", cost(losses.finishing)),
            ]
        };
    table(ranking.len(), &row, out)?;
    writeln!(
        out,
        "\nAll are shots a game, with the reach of the 95% interval. Wasted ones went to cells already ruled out."
    )?;
    if review.is_adjusted() {
        writeln!(out, "Adjusted is the mean with the luck taken out.")?;
    }
    if review.has_costs() {
        writeln!(
            out,
            "Lost is what the other shots cost against lookahead's, without and with a wounded ship on the board."
        )?;
    }
    for one in &ranking {
        let shown =
            &one.mistakes[..one.mistakes.len().min((MISTAKES_SHOWN / ranking.len()).max(1))];
        if !shown.is_empty() {
            writeln!(
                out,
                "\nThe costliest of {}'s shots, with ! for the shot and * for a better one:",
                one.strategy.name
            )?;
        }
        shown.iter().try_for_each(|mistake| write_mistake(review.board().grid(), mistake, out))?;
    }
    let measure = if review.is_adjusted() { "adjusted shots" } else { "shots" };
    let Review { pairs, baseline, heading, .. } = review;
    PairTable {
        pairs,
        baseline: *baseline,
        heading,
        usual_games: Some(games),
        measure,
        label: &|one| one.name.to_string(),
    }
    .write(out)?;
    writeln!(out)?;
    review.standing.iter().try_for_each(|standing| write_gate(standing, out))?;
    if (2..FEWEST_GAMES_FOR_INTERVALS).contains(&games) {
        labelled("Caution", FEW_GAMES, out)?;
    }
    review.limit.iter().try_for_each(|limit| labelled("Note", limit, out))?;
    review.stand_ins.iter().try_for_each(|notice| labelled("Note", notice, out))?;
    review.played.iter().try_for_each(|played| write_played(played, out))
}

pub(in crate::cli) fn verdict(review: &Review) -> String {
    let Reviewed { strategy, card, .. } = review.ranking()[0];
    let losses = card.losses();
    let kinds = [
        (losses.wasted, "on cells already ruled out"),
        (losses.searching, "searching"),
        (losses.finishing, "finishing ships"),
    ];
    let largest = kinds.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).filter(|loss| loss.0 >= 0.1);
    let loss = largest
        .map(|(shots, kind)| format!(". The largest loss is {shots:.1} shots {kind}"))
        .unwrap_or_default();
    let is_partial = review.played.as_ref().is_some_and(|played| !played.is_finished);
    let loss = loss + if is_partial { ". The review was stopped before its end" } else { "" };
    match (&review.standing, review.seed, review.strategies.len()) {
        (Some(standing), ..) => super::pairs::verdict(standing) + ".",
        (_, None, _) => format!("The game has {}{loss}.", counted(card.shots.mean as u64, "shot")),
        (.., 1) => format!("{} needs {} shots{loss}.", strategy.name, with_reach(&card.adjusted)),
        _ => format!(
            "{} needs the fewest shots, {}{loss}.",
            strategy.name,
            with_reach(&card.adjusted)
        ),
    }
}

fn with_reach(all: &Running) -> String {
    mean_with_reach(all.mean, all.interval())
}

fn percent(chance: Option<f64>) -> String {
    chance.map_or(String::new(), |chance| format!("{:.0}%", 100.0 * chance))
}

fn write_mistake(grid: Grid, mistake: &Mistake, out: &mut dyn Surface) -> io::Result<()> {
    let Mistake { game, shots, appraisal, replay_command } = mistake;
    let ([before @ .., (fired, _)], Some(better)) = (shots, appraisal.better) else {
        return Ok(());
    };
    let named = |square, chance: Option<f64>| match chance {
        Some(_) => format!("{} ({} to hit)", grid.cell(square), percent(chance)),
        None => grid.cell(square).to_string(),
    };
    let game = if replay_command.is_some() { format!("Game {game}, shot") } else { "Shot".into() };
    let cost = match appraisal.losses.wasted > 0.0 {
        true => format!("{} was ruled out, and cost 1 shot", grid.cell(*fired)),
        false => format!(
            "{} cost {:.2} shots",
            named(*fired, appraisal.chance),
            appraisal.losses.total()
        ),
    };
    writeln!(
        out,
        "\n{game} {}: {cost}. Better was {}.",
        shots.len(),
        named(better, appraisal.better_chance)
    )?;
    let marks = Marks::of(grid, before);
    let sign = |square| {
        if square == *fired {
            "!"
        } else if square == better {
            "*"
        } else {
            marks.sign(square)
        }
    };
    if grid.columns <= WIDEST_BOARD {
        out.board(grid, &|square| sign(square).into())?;
    }
    replay_command.iter().try_for_each(|command| out.command(command))
}

/// One game, shot by shot.
pub(in crate::cli) fn write_game(
    review: &Review,
    record: &GameRecord,
    appraisals: &[Appraisal],
    out: &mut dyn Surface,
) -> io::Result<()> {
    let (grid, card) = (review.board().grid(), review.strategies[0].card);
    write_heading(&review.heading, out)?;
    let ending = if record.is_over() { "which sank the fleet" } else { "with ships still afloat" };
    writeln!(out, "one game of {}, {ending}\n", counted(record.shots.len() as u64, "shot"))?;
    let row = |at: usize| {
        let ((square, reply), Appraisal { better, losses, chance, better_chance, .. }) =
            (record.shots[at], appraisals[at]);
        vec![
            cell("#", at + 1),
            cell("shot", Shot::of(grid, square, reply)),
            cell("to hit", percent(chance)),
            cell("cost", better.map_or(String::new(), |_| format!("{:.2}", losses.total()))),
            cell("better", better.map_or(String::new(), |better| grid.cell(better).to_string())),
            cell("to hit", percent(better.and(better_chance))),
            cell("", if losses.wasted > 0.0 { "wasted" } else { "" }),
        ]
    };
    table(appraisals.len(), &row, out)?;
    write_costliest(grid, &review.strategies[0].mistakes, out)?;
    let losses = card.losses();
    writeln!(out)?;
    labelled(
        "Wasted",
        format_args!("{} at cells already ruled out", counted(losses.wasted as u64, "shot")),
        out,
    )?;
    if review.has_costs() {
        labelled(
            "Lost",
            format_args!(
                "{:.1} shots searching and {:.1} finishing ships, against lookahead",
                losses.searching, losses.finishing
            ),
            out,
        )?;
    }
    if review.is_adjusted() {
        let luck = card.shots.mean - card.adjusted.mean;
        let verb = if luck > 0.0 { "cost" } else { "saved" };
        labelled("Luck", format_args!("{verb} {:.1} shots", luck.abs()), out)?;
    }
    review.limit.iter().try_for_each(|limit| labelled("Note", limit, out))
}

/// Those of one game.
pub(in crate::cli) fn write_costliest(
    grid: Grid,
    mistakes: &[Mistake],
    out: &mut dyn Surface,
) -> io::Result<()> {
    if !mistakes.is_empty() {
        writeln!(out, "\nThe costliest shots, with ! for the shot and * for a better one:")?;
    }
    mistakes.iter().take(MISTAKES_SHOWN).try_for_each(|mistake| write_mistake(grid, mistake, out))
}
