//! What a batch came to, in a sentence.

use super::super::layout::with_reach;
use super::super::pairs;
use super::tables::label;
use crate::results::report::{Estimate, Report, Winner};
use crate::text::{counted, list};
use crate::value::describe;

pub(in crate::cli) fn verdict(report: &Report) -> String {
    let (noun, matrices) = (report.heading.game.move_noun(), report.matrices());
    match (&report.standing, &report.estimates[..], &report.ranking, &matrices[..]) {
        (Some(standing), ..) => pairs::verdict(standing) + ".",
        (_, [only], ..) if only.shares().count() > 0 => {
            let share = |(names, share): (&crate::games::ShareNames, crate::Share)| {
                format!("{}: {:.2}%", names.label, 100.0 * share.share)
            };
            list(only.shares().map(share), "; ") + "."
        }
        (_, [only], ..) => {
            format!("A game takes {} {noun}s on average.", with_reach(&only.summary))
        }
        (.., Some(ranking), _) => {
            of_ranking(report, [0, 1].map(|rank| &report.estimates[ranking[rank]]))
        }
        (.., [matrix]) => {
            let (safest, leader) = (&matrix.rows[0], matrix.columns[0].leader);
            let lead = match matrix.columns.iter().all(|column| column.leader == leader) {
                true => format!("{} leads against every hider", report.label(leader)),
                false if matrix.winner_changes() => "The winner changes with the hider".into(),
                false => "The lead changes with the hider".into(),
            };
            format!(
                "{lead}, and {} has the lowest worst case: {:.2} shots.",
                report.label(safest.strategy),
                safest.worst.1
            )
        }
        (_, all, ..) => {
            let by_mean = |a: &&Estimate, b: &&Estimate| a.summary.mean.total_cmp(&b.summary.mean);
            let named = |one: &Estimate| {
                let parts = [label(report, one), describe(&report.heading.tell_apart(one.rules()))];
                format!(
                    "{:.2} ({})",
                    one.summary.mean,
                    list(parts.iter().filter(|part| !part.is_empty()), ", ")
                )
            };
            let ends = all.iter().min_by(by_mean).into_iter().chain(all.iter().max_by(by_mean));
            let combinations = counted(all.len() as u64, "combination");
            format!(
                "Over {combinations}, the mean {noun}s run from {}.",
                list(ends.map(named), " to ")
            )
        }
    }
}

fn of_ranking(report: &Report, [best, next]: [&Estimate; 2]) -> String {
    let both = [best.strategy(), next.strategy()];
    let pair = report
        .pairs
        .iter()
        .find(|pair| both.contains(&Some(pair.a)) && both.contains(&Some(pair.b)));
    let test = match pair.map(|pair| pair.winner) {
        Some(Winner::Is(winner)) if Some(winner) == best.strategy() => "and is shown to beat",
        Some(Winner::Identical) => "as many in every game as",
        Some(_) => "but is not shown to beat",
        None => "but was not tested against",
    };
    format!(
        "{} needs the fewest shots, {}, {test} {}.",
        label(report, best),
        with_reach(&best.summary),
        label(report, next)
    )
}
