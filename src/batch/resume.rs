//! Taking up the games of a histogram file, and checking that a file holds a whole batch.

use std::collections::BTreeMap;
use std::path::Path;

use super::plan::Plan;
use super::recheck::stored_game_that_differs;
use super::run::Run;
use super::stopping::Rule;
use crate::error::{Error, Result};
use crate::render::Table;
use crate::results::{Group, HistogramFile, Setup, read_file};
use crate::text::counted;

fn file_to_resume<'a>(run: &'a Run) -> Result<&'a Path> {
    let file = run.outputs.and_then(|outputs| outputs.file(Table::Csv));
    file.ok_or(Error::invalid("`resume` needs a `csv` that is a file, which it can read back"))
}

/// What the histogram file holds, if it is there.
pub(super) fn stored(run: &Run) -> Result<Option<HistogramFile>> {
    let path = file_to_resume(run)?;
    run.outputs.into_iter().for_each(|outputs| outputs.resume());
    let has_contents = path.metadata().is_ok_and(|file| file.len() > 0);
    has_contents.then(|| read_file(path, &|notice| run.notify(notice))).transpose()
}

/// The stored games of each point. It refuses a file that holds anything that the plan would not
/// have put there.
pub(super) fn take_up(run: &Run, plan: &Plan, stored: HistogramFile) -> Result<Vec<HistogramFile>> {
    let name = file_to_resume(run)?.display();
    let refuse =
        |cause| Error::Failed(format!("cannot resume {name}, which is left as it is: {cause}"));
    let files = by_point(stored, plan).map_err(refuse)?;
    if let Some(difference) = stored_game_that_differs(run, plan, &files)? {
        return Err(refuse(format!(
            "{difference}.\n  The file's games are another program's, or the strategy does not repeat its games. \
             Leave out `resume` to start afresh"
        )));
    }
    let groups =
        plan.points.iter().zip(&files).flat_map(|(point, file)| file.groups_of(&point.setups[0]));
    let games: u128 = groups.map(|group| u128::from(group.len())).sum();
    run.tell(format_args!("Resuming after {}.", counted(games, "game")));
    Ok(files)
}

fn by_point(stored: HistogramFile, plan: &Plan) -> Result<Vec<HistogramFile>, String> {
    if stored.game != plan.game {
        return Err(format!("it holds {}, not {}", stored.game, plan.game));
    }
    let places = (0..)
        .zip(&plan.points)
        .flat_map(|(place, point)| point.all_setups().map(move |setup| (setup, place)));
    let planned: BTreeMap<Setup, usize> = places.collect();
    let mut files = vec![HistogramFile::new(plan.game); plan.points.len()];
    for group in stored.into_groups() {
        let (setup, &place) =
            planned.get_key_value(&group.setup).ok_or_else(|| foreign(&group.setup, &planned))?;
        check_games(&group, plan)?;
        // The names are spelled as this command spells them.
        files[place].add(Group { setup: setup.clone(), ..group });
    }
    for (point, file) in plan.points.iter().zip(&files) {
        let (first, missing) =
            (&point.setups[0], |setup: &_| file.missing(setup, plan.games.clone()));
        if let Some(other) = point.all_setups().find(|other| missing(other) != missing(first)) {
            let [first, other] =
                [first, &other].map(|setup| setup.subject.strategy().unwrap_or_default());
            return Err(format!(
                "it does not hold the same games of {first} and of {other}, as a compare of these strategies would"
            ));
        } else if is_overshot(plan, file) {
            return Err("it holds many more games than this `precision` would have played".into());
        }
    }
    Ok(files)
}

/// Whether a checkpoint lies well beyond the games that the precision needs, and yet before the file's end.
fn is_overshot(plan: &Plan, file: &HistogramFile) -> bool {
    let stopping = &plan.stopping;
    matches!(stopping.rule, Rule::Precision(_))
        && stopping.evidence(file, None).is_some_and(|evidence| {
            let needed = 1.5 * stopping.games_needed(evidence);
            let layouts = file.groups()[0]
                .rules()
                .listed_layouts()
                .and_then(|all| stopping.most_games_on(all));
            stopping.schedule.after(needed as u64).min(layouts.unwrap_or(u64::MAX)) < evidence.games
        })
}

fn foreign(setup: &Setup, planned: &BTreeMap<Setup, usize>) -> String {
    let likeness = |other: &&Setup| {
        (other.rules == setup.rules, other.subject.strategy() == setup.subject.strategy())
    };
    let nearest = planned.keys().max_by_key(likeness).map(Setup::to_string).unwrap_or_default();
    format!("it holds games of {setup}\n  but this command plays {nearest}")
}

fn check_games(group: &Group, plan: &Plan) -> Result<(), String> {
    let games = format!("games {} to {}", group.games.start, group.games.end - 1);
    if group.games.start < plan.games.start || group.games.end > plan.games.end {
        let asked =
            format!("{} from game {} on", plan.games.end - plan.games.start, plan.games.start);
        Err(format!(
            "it holds {games}, but this command asks for {asked}; check `games`, `first` and `shard`"
        ))
    } else if plan.stopping.checkpoints().is_some() && group.games.start != plan.games.start {
        Err(format!(
            "it has a gap before {games}, and `precision` and `sprt` judge games in their order"
        ))
    } else {
        Ok(())
    }
}

impl Run<'_> {
    /// Plays nothing, and fails unless this histogram file holds every game of the batch. A file does
    /// not record how many games were planned, so only the batch can tell.
    ///
    /// No bot is started, so a strategy's games count at whichever revision the file has them.
    pub fn verify(self, path: &Path) -> Result<()> {
        let (plan, file) = (Plan::new(&self)?, read_file(path, &|notice| self.notify(notice))?);
        let seed = self.batch.seed.or(file.groups().first().map(Group::seed)).unwrap_or(0);
        for point in &plan.points {
            let start = file.groups().partition_point(|group| *group.rules() < point.rules);
            let groups =
                file.groups()[start..].iter().take_while(|group| *group.rules() == point.rules);
            let names = point.contest().map_or(vec![None], |contest| {
                contest.contenders.iter().map(|one| Some(&one.name)).collect()
            });
            for name in names {
                let is_its = |group: &&Group| {
                    group.seed() == seed
                        && group.setup.subject.strategies().map(|one| &one.name).eq(name)
                };
                let missing = match groups.clone().find(is_its) {
                    Some(group) => file.missing(&group.setup, plan.games.clone()),
                    None => vec![plan.games.clone()],
                };
                if let Some(gap) = missing.iter().find(|gap| !gap.is_empty()) {
                    let strategy = name.map_or(String::new(), |name| format!(", strategy {name}"));
                    let (file, rules, first, last) =
                        (path.display(), &point.rules, gap.start, gap.end - 1);
                    return Err(Error::Failed(format!(
                        "{file} lacks games {first} to {last} of {rules}{strategy}, seed {seed}"
                    )));
                }
            }
        }
        Ok(())
    }
}
