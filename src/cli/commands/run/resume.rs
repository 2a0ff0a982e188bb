//! `--resume`: taking up the games of a histogram file.

use std::collections::BTreeMap;

use super::plan::Plan;
use crate::cli::outputs::{Outputs, Table};
use crate::cli::terminal::{tell, warn};
use crate::cli::{Failure, Result};
use crate::results::{Group, HistogramFile, Setup, read_file};
use crate::text::counted;

/// What the `--csv` file holds, if it is there.
pub(super) fn stored(outputs: &Outputs) -> Result<Option<HistogramFile>> {
    let Some(csv) = outputs.get(Table::Histogram).filter(|csv| csv.file().is_some()) else {
        return Err(Failure::invalid(
            "--resume needs a --csv that is a file, which it can read back",
        ));
    };
    let has_contents = csv.name.metadata().is_ok_and(|file| file.len() > 0);
    Ok(has_contents.then(|| read_file(&csv.name, warn)).transpose()?)
}

/// The stored games of each point. It refuses a file that holds anything that the plan would not
/// have put there.
pub(super) fn take_up(
    stored: HistogramFile,
    plan: &mut Plan,
    outputs: &Outputs,
) -> Result<Vec<HistogramFile>> {
    let fits = |games: &std::ops::Range<u64>| {
        stored
            .groups()
            .iter()
            .all(|group| games.start <= group.games.start && group.games.end <= games.end)
    };
    if !fits(&plan.games) && fits(&plan.games_by_last_point) {
        plan.games = plan.games_by_last_point.clone();
    }
    let files = by_point(stored, plan).map_err(|cause| {
        let file = outputs
            .get(Table::Histogram)
            .map(|csv| csv.name.display().to_string())
            .unwrap_or_default();
        Failure::failed(format!("cannot resume {file}, which is left as it is: {cause}"))
    })?;
    let groups =
        plan.points.iter().zip(&files).flat_map(|(point, file)| file.groups_of(&point.setups[0]));
    let games: u128 = groups.map(|group| u128::from(group.len())).sum();
    tell(format_args!("Resuming after {}.", counted(games, "game")));
    Ok(files)
}

fn by_point(stored: HistogramFile, plan: &Plan) -> Result<Vec<HistogramFile>, String> {
    if stored.game != plan.game {
        return Err(format!("it holds {}, not {}", stored.game, plan.game));
    }
    let setups_of = |place: usize| {
        plan.points[place].setups.iter().cloned().chain(plan.points[place].differences())
    };
    let places =
        (0..plan.points.len()).flat_map(|place| setups_of(place).map(move |setup| (setup, place)));
    let planned: BTreeMap<Setup, usize> = places.collect();
    let mut files = vec![HistogramFile::new(plan.game); plan.points.len()];
    for group in stored.into_groups() {
        let (setup, &place) =
            planned.get_key_value(&group.setup).ok_or_else(|| foreign(&group.setup, &planned))?;
        check_games(&group, plan)?;
        // The names are spelled as this command spells them.
        files[place].add(Group { setup: setup.clone(), ..group });
    }
    for (place, file) in files.iter().enumerate() {
        let (first, missing) =
            (&plan.points[place].setups[0], |setup: &_| file.missing(setup, plan.games.clone()));
        if let Some(other) = setups_of(place).find(|other| missing(other) != missing(first)) {
            let [first, other] =
                [first, &other].map(|setup| setup.subject.strategy().unwrap_or_default());
            return Err(format!(
                "it does not hold the same games of {first} and of {other}, as a compare of these strategies would"
            ));
        } else if plan.is_overshot(file) {
            return Err("it holds many more games than this --precision would have played".into());
        }
    }
    Ok(files)
}

fn foreign(setup: &Setup, planned: &BTreeMap<Setup, usize>) -> String {
    let likeness = |other: &&Setup| {
        (other.rules == setup.rules, other.subject.strategy() == setup.subject.strategy())
    };
    let nearest = planned.keys().max_by_key(likeness).map(Setup::to_string).unwrap_or_default();
    format!("it holds games of {setup}\n  but this command plays {nearest}")
}

fn check_games(group: &Group, plan: &Plan) -> Result<(), String> {
    let games = || format!("games {} to {}", group.games.start, group.games.end - 1);
    if group.games.start < plan.games.start || group.games.end > plan.games.end {
        let asked =
            format!("{} from game {} on", plan.games.end - plan.games.start, plan.games.start);
        Err(format!(
            "it holds {}, but this command asks for {asked}; check -n, --first and --shard",
            games()
        ))
    } else if plan.schedule().is_some() && group.games.start != plan.games.start {
        Err(format!(
            "it has a gap before {}, and --precision and --sprt judge games in their order",
            games()
        ))
    } else {
        Ok(())
    }
}
