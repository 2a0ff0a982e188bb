//! `--resume`: taking up the games of a histogram file.

use std::collections::BTreeSet;

use super::plan::Plan;
use crate::cli::args::BatchArgs;
use crate::cli::commands::{pasteable, this_one_without};
use crate::cli::outputs::Outputs;
use crate::cli::warn;
use crate::error::{Error, Result};
use crate::tables::{Ledger, Setup, read_file};

/// What the `--csv` file holds, if it is there.
pub(super) fn stored(outputs: &Outputs) -> Result<Option<Ledger>> {
    let Some(csv) = outputs.get("csv").filter(|csv| csv.is_file()) else {
        return Err(Error::Invalid(
            "--resume needs a --csv that is a file, which it can read back".into(),
        ));
    };
    let has_contents = csv.name.metadata().is_ok_and(|file| file.len() > 0);
    has_contents.then(|| read_file(&csv.name, warn)).transpose()
}

/// Refuses a file that holds anything that the plan would not have put there.
pub(super) fn check(stored: &Ledger, plan: &Plan, outputs: &Outputs) -> Result<()> {
    let Some(cause) = misfit(stored, plan) else { return Ok(()) };
    let file = outputs.get("csv").map(|csv| csv.name.display().to_string()).unwrap_or_default();
    Err(Error::Failed(format!("cannot resume {file}, which is left as it is: {cause}")))
}

fn misfit(stored: &Ledger, plan: &Plan) -> Option<String> {
    if stored.kind != plan.kind {
        return Some(format!("it holds {}, not {}", stored.kind, plan.kind));
    }
    let planned: BTreeSet<_> = plan.points.iter().flat_map(|point| &point.setups).collect();
    for (setup, run) in stored.runs() {
        let games = format!("games {} to {}", run.games.start, run.games.end - 1);
        if !planned.contains(setup) {
            let likeness = |other: &&&Setup| {
                (other.rules == setup.rules, other.subject.strategy() == setup.subject.strategy())
            };
            let nearest = planned.iter().max_by_key(likeness)?.describe();
            return Some(format!(
                "it holds games of {}\n  but this command plays {nearest}",
                setup.describe()
            ));
        } else if run.games.start < plan.games.start || run.games.end > plan.games.end {
            let asked =
                format!("{} from game {} on", plan.games.end - plan.games.start, plan.games.start);
            return Some(format!(
                "it holds {games}, but this command asks for {asked}; check -n, --first and --shard"
            ));
        } else if plan.precision.is_some() && run.games.start != plan.games.start {
            return Some(format!(
                "it has a gap before {games}, and --precision judges games in their order"
            ));
        }
    }
    if plan.points.iter().any(|point| plan.overshoots(point, stored)) {
        return Some("it holds many more games than this --precision would have played".into());
    }
    let missing = |setup| stored.missing(setup, plan.games.clone());
    let mut setups = plan
        .points
        .iter()
        .flat_map(|point| point.setups.iter().map(|setup| (&point.setups[0], setup)));
    let (first, other) = setups.find(|(first, other)| missing(first) != missing(other))?;
    let [first, other] = [first, other].map(|setup| setup.subject.strategy().unwrap_or_default());
    Some(format!(
        "it does not hold the same games of {first} and of {other}, as a compare of these strategies would"
    ))
}

/// How to play what a stopped batch has left.
pub(super) fn advice(args: &BatchArgs, plan: &Plan, can_resume: bool, next_game: u64) -> String {
    let seed = ["--seed".into(), plan.seed.to_string()];
    let mut words = this_one_without(&["--per-game", "--heatmap", "--seed"]);
    if can_resume {
        words.extend(seed.into_iter().chain((!args.resume).then(|| "--resume".into())));
        return format!("To resume: {}", pasteable(words));
    }
    let tip = "With --csv FILE, a run can be resumed.";
    if plan.points.len() > 1 || plan.precision.is_some() || args.resume {
        return tip.into();
    }
    // The outputs go too, or the rest would overwrite what was just saved.
    let outputs = ["--csv", "--summary", "--json", "--pairs", "--per-game", "--heatmap"];
    words = this_one_without(
        &[&outputs[..], &["--seed", "--first", "--games", "-n", "--shard"]].concat(),
    );
    let rest = [
        "--first".into(),
        next_game.to_string(),
        "-n".into(),
        (plan.games.end - next_game).to_string(),
    ];
    words.extend(seed.into_iter().chain(rest));
    format!("To play the rest: {}\n{tip}", pasteable(words))
}
