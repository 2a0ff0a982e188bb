//! What some results show, in sentences. Every claim that one strategy is better than another, on
//! the terminal, in the JSON or on a page, is made here, and rests on a paired test.

use super::ranking::Lead;
use super::{Ending, Estimate, Matrix, Rank, Results, Standing};
use crate::stats::Decision;
use crate::text::{counted, grouped, in_words, list};
use crate::value::describe;

impl Results {
    pub(super) fn pronounce(&self) -> String {
        let games =
            counted(self.estimates.iter().map(|one| one.summary.games).max().unwrap_or(0), "game");
        if let Some(cause) = self.failed_check() {
            return format!("The check FAILED: {cause}.");
        } else if !self.is_complete() || self.estimates.is_empty() {
            let undecided = if self.gate.is_some() { "UNDECIDED and " } else { "" };
            return format!(
                "{undecided}PARTIAL: the batch stopped before its end, after {games}, so it has no verdict."
            );
        }
        let mut sentences =
            vec![match (&self.gate, &self.estimates[..], self.only_field(), &self.matrices[..]) {
                (Some(gate), ..) => self.of_gate(gate),
                (_, [only], ..) => of_one(only),
                (.., Some(field), _) if self.baseline.is_some() => self.of_baseline(field),
                (.., Some(field), _) => self.of_field(field),
                (.., [matrix]) => self.of_matrix(matrix),
                _ => self.of_sweep(),
            }];
        sentences.extend(self.largest_loss());
        let mut forfeiters = Vec::from_iter(
            self.estimates.iter().filter(|one| one.forfeits > 0).filter_map(Estimate::id),
        );
        forfeiters.sort();
        forfeiters.dedup();
        if !forfeiters.is_empty() {
            let names = in_words(forfeiters.into_iter().map(|id| self.label(id)), "and");
            sentences.push(format!("Games were forfeited by {names}."));
        }
        let is_narrow = |one: &Estimate| {
            one.rules().has_uncounted_list() || one.rules().listed_layouts() == Some(1)
        };
        if self.estimates.iter().any(is_narrow) {
            sentences.push(
                "This holds for the very layouts that were played, and not for others like them."
                    .into(),
            );
        }
        sentences.join(" ")
    }

    /// Whether there is a gate whose baseline forfeited every game.
    pub(crate) fn has_dead_baseline(&self) -> bool {
        let baseline = self.gate.as_ref().map(|gate| gate.baseline.as_str());
        self.estimates.iter().any(|one| one.strategy() == baseline && one.has_only_forfeits())
    }

    fn of_gate(
        &self,
        Standing { baseline, strategy, low, high, games, gain, decision, .. }: &Standing,
    ) -> String {
        let (games, gain_of) =
            (counted(*games, "game"), format!("the gain of {strategy} over {baseline}"));
        let is_out_of_layouts =
            self.played.as_ref().is_some_and(|played| played.ended_by == Some(Ending::Layouts));
        let lacking = if is_out_of_layouts { "more layouts" } else { "more games" };
        match decision {
            Some(Decision::High) => {
                format!("PASSED after {games}: {gain_of} is above {low}; it measured {gain:+.2}.")
            }
            Some(Decision::Low) => {
                format!("FAILED after {games}: {gain_of} is below {high}; it measured {gain:+.2}.")
            }
            None if self.has_dead_baseline() => {
                format!("UNDECIDED after {games}: the baseline {baseline} did not finish any.")
            }
            None => format!(
                "UNDECIDED after {games}: it takes {lacking} to tell a gain of {low} from one of {high}."
            ),
        }
    }

    fn labels<'a>(&self, all: impl IntoIterator<Item = &'a Estimate>, and: &str) -> String {
        in_words(all.into_iter().map(|one| self.label_of(one)), and)
    }

    fn of_field(&self, field: &[Rank]) -> String {
        let lead = self.lead(field);
        let (name, mean) = (self.label_of(lead.leader), lead.leader.score());
        let beaten = match field.len() - 1 - lead.short.len() {
            0 => None,
            1 => Some(self.label_of(&self.estimates[field[1].estimate])),
            others => Some(format!("each of the other {others}")),
        };
        let sentence = match (self.doubt(&lead), beaten) {
            (Some(doubt), _) => format!("No winner is shown: {doubt}."),
            (None, Some(beaten)) => {
                format!("{name} needs the fewest shots, {mean}, and is shown to beat {beaten}.")
            }
            (None, None) => format!("{name} needs {mean} shots."),
        };
        sentence + &self.of_short(field)
    }

    /// Why the strategy with the lowest mean is not shown to be the best, if it is not.
    fn doubt(&self, Lead { leader, identical, unbeaten, untested, .. }: &Lead) -> Option<String> {
        let name = self.label_of(leader);
        let doubts = [
            (
                identical,
                format!(
                    "{name} ties in every game with {}",
                    self.labels(identical.iter().copied(), "and")
                ),
            ),
            (
                unbeaten,
                format!(
                    "the paired tests do not separate {name} from {}",
                    self.labels(unbeaten.iter().copied(), "or")
                ),
            ),
            (
                untested,
                format!(
                    "{name} has the lowest mean, but was not tested against {}",
                    self.labels(untested.iter().copied(), "or")
                ),
            ),
        ];
        let doubts = doubts.into_iter().filter(|doubt| !doubt.0.is_empty()).map(|doubt| doubt.1);
        Some(list(doubts, "; ")).filter(|doubts| !doubts.is_empty())
    }

    /// A sentence on strategies that played fewer games than the others, or nothing.
    fn of_short(&self, field: &[Rank]) -> String {
        let most = field.iter().map(|rank| rank.mean.games).max().unwrap_or(0);
        let fewer = field.iter().filter(|rank| rank.mean.games < most).map(|rank| {
            let too_few = if rank.is_short { " (too few to rank)" } else { "" };
            let name = self.label_of(&self.estimates[rank.estimate]);
            format!("{name} played only {}{too_few}", grouped(rank.mean.games))
        });
        match in_words(fewer, "and") {
            fewer if fewer.is_empty() => fewer,
            fewer => format!(" Of {}, {fewer}.", counted(most, "game")),
        }
    }

    fn of_baseline(&self, field: &[Rank]) -> String {
        let is_baseline = |rank: &&Rank| {
            self.estimates[rank.estimate].id().map(|id| &id.name) == self.baseline.as_ref()
        };
        let Some(base) = field.iter().find(is_baseline) else { return self.of_field(field) };
        let baseline = &self.estimates[base.estimate];
        let mut kinds =
            ["Shown to be better", "Shown to be worse", "No difference is shown", "Not tested"]
                .map(|words| (words, Vec::new()));
        for rank in field.iter().filter(|rank| rank.estimate != base.estimate) {
            let other = &self.estimates[rank.estimate];
            let kind = match self.pair_of(baseline, other).map(|pair| pair.better()) {
                _ if rank.is_short || base.is_short => 3,
                Some(Some(better)) => usize::from(Some(better) != other.id()),
                Some(None) => 2,
                None => 3,
            };
            kinds[kind].1.push(other);
        }
        let kinds = kinds.into_iter().filter(|kind| !kind.1.is_empty());
        let kinds = kinds.map(|(words, all)| format!("{words}: {}.", self.labels(all, "and")));
        let (name, mean) = (self.label_of(baseline), baseline.score());
        format!(
            "The baseline {name} needs {mean} shots. {}{}",
            list(kinds, " "),
            self.of_short(field)
        )
    }

    /// A sentence for each hider of a matrix.
    pub(crate) fn of_hiders(&self, matrix: &Matrix) -> Vec<String> {
        let sentence = |column: &super::matrix::Column| {
            let (hider, lead) = (&column.hider, self.lead(&column.field));
            let sentence = match self.doubt(&lead) {
                Some(doubt) => format!("Against {hider}, no winner is shown: {doubt}."),
                None if column.field.len() == lead.short.len() + 1 => {
                    format!("Against {hider}, only {} is ranked.", self.label(&column.leader))
                }
                None => format!("Against {hider}, {} is the best.", self.label(&column.leader)),
            };
            sentence + &self.of_short(&column.field)
        };
        matrix.columns.iter().map(sentence).collect()
    }

    pub(crate) fn of_matrix(
        &self,
        Matrix { columns, rows, winner_changes, .. }: &Matrix,
    ) -> String {
        let leader = &columns[0].leader;
        let is_best = |column: &super::matrix::Column| {
            column.leader == *leader
                && column.unbeaten.is_empty()
                && column.field.len() == rows.len()
        };
        let lead = if *winner_changes {
            "The winner changes with the hider: no strategy is the best against all.".into()
        } else if columns.iter().all(is_best) {
            format!("{} leads against every hider, as the paired tests show.", self.label(leader))
        } else if columns.iter().all(|column| column.is_tested) {
            "No strategy is shown to be the best against every hider.".into()
        } else {
            "Not all strategies were tested against each other, so no winner is shown.".to_owned()
        };
        let (safest, mean) = (self.label(&rows[0].strategy), rows[0].worst_mean);
        format!(
            "{lead} The lowest worst case that was measured is that of {safest}: {mean:.2} shots."
        )
    }

    /// What tells an estimate from the others: its strategy and its settings, as far as they vary.
    pub(crate) fn name_of(&self, estimate: &Estimate) -> String {
        let parts = [self.label_of(estimate), describe(&self.heading.tell_apart(estimate.rules()))];
        list(parts.iter().filter(|part| !part.is_empty()), ", ")
    }

    fn of_sweep(&self) -> String {
        let (measure, unit) = match self.game().shares().first() {
            Some(names) => (format!("the share of {}", names.label), "%"),
            None => (format!("the mean number of {}s", self.game().move_noun()), ""),
        };
        let value = |one: &Estimate| {
            one.shares.0.first().map_or(one.summary.mean, |(_, share)| 100.0 * share.share)
        };
        let (all, by_value) =
            (self.estimates.iter(), |a: &&Estimate, b: &&Estimate| value(a).total_cmp(&value(b)));
        let ends = all.clone().min_by(by_value).into_iter().chain(all.max_by(by_value));
        let ends = ends.map(|one| format!("{:.2}{unit} ({})", value(one), self.name_of(one)));
        let combinations = counted(self.estimates.len() as u64, "combination");
        format!("Over {combinations}, {measure} runs from {}.", list(ends, " to "))
    }

    /// In a review: the largest loss of any strategy.
    fn largest_loss(&self) -> Option<String> {
        let losses = self
            .estimates
            .iter()
            .filter_map(|one| Some((one, one.review.as_ref()?.largest_loss()?)));
        let (loser, (shots, kind)) = losses.max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        let whose = if self.estimates.len() > 1 {
            format!("that of {}: ", self.label_of(loser))
        } else {
            String::new()
        };
        Some(format!("The largest loss is {whose}{shots:.1} shots a game {kind}."))
    }
}

fn of_one(only: &Estimate) -> String {
    let shares = only
        .shares
        .0
        .iter()
        .map(|(names, share)| format!("{}: {:.2}%", names.label, 100.0 * share.share));
    match only.strategy() {
        _ if !only.shares.0.is_empty() => list(shares, "; ") + ".",
        Some(name) if only.review.is_some() => format!("{name} needs {} shots.", only.score()),
        _ => format!(
            "A game takes {} {}s on average.",
            only.score(),
            only.rules().game().move_noun()
        ),
    }
}
