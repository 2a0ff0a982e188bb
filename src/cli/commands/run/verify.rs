//! `--verify`: whether a histogram file holds a whole batch. A file does not record how many games
//! were planned, so only the command can tell.

use std::path::Path;

use super::plan::Plan;
use crate::cli::terminal::warn;
use crate::cli::{Failure, Result};
use crate::results::{Group, read_file};

/// No bot is started, so a strategy's games count at whichever revision the file has them.
pub(super) fn verify(plan: &Plan, path: &Path, seed: Option<u64>) -> Result<()> {
    let file = read_file(path, warn)?;
    let seed = seed.or(file.groups().first().map(Group::seed)).unwrap_or(0);
    for point in &plan.points {
        let under_its_rules =
            &file.groups()[file.groups().partition_point(|group| *group.rules() < point.rules)..];
        let groups = under_its_rules.iter().take_while(|group| *group.rules() == point.rules);
        let players = point.contest().map_or(vec![None], |contest| {
            contest.contenders.iter().map(|one| Some(&one.name)).collect()
        });
        for name in players {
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
                let (file, rules, last) = (path.display(), &point.rules, gap.end - 1);
                return Err(Failure::failed(format!(
                    "{file} lacks games {} to {last} of {rules}{strategy}, seed {seed}",
                    gap.start
                )));
            }
        }
    }
    Ok(())
}
