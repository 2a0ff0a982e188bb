//! What to do in a position from a real game: each cell's chance of a ship, and the best shots.

use std::path::Path;

use serde::{Serialize, Serializer};

use crate::battleships::answer::Reply;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::habits::{Finding, Habits};
use crate::battleships::hunters::Builtin;
use crate::battleships::hunters::builtin::{builtin_hunter, stand_in};
use crate::battleships::hunters::cache::Cache;
use crate::battleships::inference::{Accuracy, Occupancy, has_marginals};
use crate::battleships::knowledge::Knowledge;
use crate::battleships::record::{GameRecord, MarkedBoard};
use crate::battleships::{Cell, Contest, Placement, Rules};
use crate::error::{Error, Refusal, Result};
use crate::settings::Configurable;
use crate::simd::Backend;
use crate::stop::Stop;
use crate::sys;
use crate::text::{Keyword, quoted};
use crate::value::{Value, as_map, as_text};

const MOST_SHOTS: usize = 5;
/// The habits of a built-in hider are learned from so many of its fleets.
const DRAWN_FLEETS: u64 = 1_000;

/// Advises on positions from real games, as `rollcast advise` does.
///
/// ```
/// use rollcast::battleships::Adviser;
///
/// let advice = Adviser::new(&"size 5 fleet 3,2".parse()?)?.on_shots("a1 hit, b1 miss")?;
/// assert_eq!(advice.shot, Some("a2".parse()?));
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Adviser {
    rules: Rules,
    strategy: Builtin,
    /// The hider's earlier fleets, one after the other.
    past: Vec<Hull>,
}

/// The best shots in a position, and each cell's chance of a ship.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advice {
    #[serde(flatten, serialize_with = "rule_columns")]
    pub(crate) rules: Rules,
    /// The advice in a sentence.
    pub verdict: String,
    /// The name of the strategy that ranked the shots.
    pub strategy: &'static str,
    /// The number of the hider's fleets from which the habits were learned.
    pub past_fleets: usize,
    /// The habits that those fleets show beyond reasonable doubt.
    pub habits: Vec<Finding>,
    /// The best shot.
    #[serde(serialize_with = "cell_as_text")]
    pub shot: Option<Cell>,
    #[serde(flatten, serialize_with = "accuracy_columns")]
    pub(crate) accuracy: Accuracy,
    /// The widest 95% margin of error of any chance, which is 0 if the layouts were counted.
    pub error: f64,
    /// Up to five good shots, the best first.
    pub shots: Vec<GoodShot>,
    /// Each cell's chance of a ship, in reading order. That of a hit is 1.
    pub occupied: Vec<f64>,
    #[serde(skip)]
    pub(crate) fired: Vec<(Square, Reply)>,
}

/// One of the shots that an [`Advice`] names.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct GoodShot {
    /// Where to fire.
    #[serde(serialize_with = "as_text")]
    pub cell: Cell,
    /// The chance that it hits.
    pub occupied: f64,
}

fn rule_columns<S: Serializer>(rules: &Rules, to: S) -> Result<S::Ok, S::Error> {
    as_map(&rules.columns(rules.format()), to)
}

fn cell_as_text<S: Serializer>(cell: &Option<Cell>, to: S) -> Result<S::Ok, S::Error> {
    cell.map(|cell| cell.to_string()).serialize(to)
}

fn accuracy_columns<S: Serializer>(accuracy: &Accuracy, to: S) -> Result<S::Ok, S::Error> {
    let columns = match *accuracy {
        Accuracy::Counted(layouts) => {
            serde_json::json!({ "exact": true, "layouts": Value::from(layouts), "samples": null })
        }
        Accuracy::Sampled { samples, layouts, .. } => {
            serde_json::json!({ "exact": false, "layouts": layouts, "samples": samples })
        }
    };
    columns.serialize(to)
}

impl Adviser {
    /// An adviser against the hider of these rules, whose habits it learns from all the added
    /// layouts, or from fleets that it draws. It goes by `lookahead`, or by `adaptive` on a board
    /// that is too large for `lookahead` to heed habits.
    pub fn new(rules: &Rules) -> Result<Self> {
        if rules.past() > 0 {
            let reason = "advise takes all the layouts of the hider as the past";
            return Err(Refusal::new("past", rules.past(), reason).into());
        }
        let past = match rules.listed() {
            Some(list) => (0..list.len()).flat_map(|place| list.layout(place)).copied().collect(),
            None if rules.placement() == Some(&Placement::Uniform) => Vec::new(),
            None => {
                let hider = Contest::new(rules, Backend::best())?;
                hider.fleets(0, 0..DRAWN_FLEETS.min(hider.affordable_fleets().div_ceil(10)))
            }
        };
        let strategy = match past.is_empty() || has_marginals(rules) {
            true => stand_in(Builtin::Lookahead, rules),
            false => Builtin::Adaptive,
        };
        Ok(Self { rules: rules.clone(), strategy, past })
    }

    /// Goes by the shots of another built-in strategy.
    pub fn strategy(self, name: &str) -> Result<Self> {
        let strategy = Builtin::parse(name.trim())
            .map_err(|reason| Refusal::new("strategy", quoted(name), reason))?;
        Ok(Self { strategy: stand_in(strategy, &self.rules), ..self })
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Advises after shots such as `e5 miss, f6 hit, f7 sunk 2`.
    pub fn on_shots(&self, shots: &str) -> Result<Advice> {
        let record = GameRecord::of_shots(&self.rules, shots);
        self.on_record(&record.map_err(|cause| Error::Invalid(format!("in `shots`, {cause}")))?)
    }

    /// Advises on the board in a file, where `X` is a hit, `.` a miss and `?` an untried cell. `-` is standard input.
    pub fn on_board(&self, path: &Path) -> Result<Advice> {
        let wrong =
            |(line, cause)| Error::Failed(format!("{}, line {line}: {cause}", path.display()));
        let board = MarkedBoard::read(sys::open_input(path)?, &self.rules).map_err(wrong)?;
        self.on_record(
            &board
                .into_record(&self.rules)
                .map_err(|cause| Error::Invalid(format!("{}: {cause}", path.display())))?,
        )
    }

    pub(crate) fn on_record(&self, record: &GameRecord) -> Result<Advice> {
        if record.is_over() {
            return Err(Error::invalid("the fleet is sunk, so no shot is left to advise on"));
        }
        let unproved = "no layout was found that agrees with all the answers, though that does not prove that there is none";
        let mut habits = Habits::new(&self.rules, Backend::best());
        habits.learn(&self.past);
        let found =
            Occupancy::with_habits(&record.history, &habits).ok_or(Error::failed(unproved))?;
        if found.has_no_layout() {
            return Err(Error::Invalid(record.first_contradiction()));
        }
        let (grid, Occupancy { chances, accuracy }) = (self.rules.grid(), found);
        let best = self.best_shots(record, &chances, matches!(accuracy, Accuracy::Counted(_)));
        let shots = Vec::from_iter(
            best.iter().map(|&at| GoodShot { cell: grid.cell(at), occupied: chances[at.index()] }),
        );
        let verdict = shots.first().map(|best| {
            format!(
                "The best shot is {}, with a chance of {:.1}% to hit.",
                best.cell,
                100.0 * best.occupied
            )
        });
        Ok(Advice {
            rules: self.rules.clone(),
            verdict: verdict.unwrap_or_default(),
            strategy: self.strategy.word(),
            past_fleets: self.past.len() / self.rules.fleet().len(),
            habits: habits.findings(),
            shot: shots.first().map(|best| best.cell),
            error: if let Accuracy::Sampled { margin, .. } = accuracy { margin } else { 0.0 },
            accuracy,
            shots,
            occupied: grid.squares().map(|at| chances[at.index()]).collect(),
            fired: record.shots.clone(),
        })
    }

    /// The strategy's best shots, the best first.
    fn best_shots(&self, record: &GameRecord, chances: &[f64], are_exact: bool) -> Vec<Square> {
        let rules = &self.rules.as_told();
        let mut hunter = builtin_hunter(
            self.strategy,
            rules,
            Backend::best(),
            &Cache::default(),
            &Stop::default(),
        );
        let mut known: Knowledge = Knowledge::new(rules);
        if !self.past.is_empty() {
            hunter.study(&self.past);
        }
        hunter.begin(0).expect("nothing stops it");
        for &(square, reply) in &record.shots {
            known.hear(square, reply);
            hunter.hear(square, reply);
        }
        let Some(heat) = hunter.heat_map() else {
            return vec![hunter.aim().expect("nothing stops it")];
        };
        // The hunter knows the chances less well, and may overlook a sure hit or a sure miss.
        let mut shots = Vec::from_iter(
            known.possible.squares().filter(|at| !are_exact || chances[at.index()] > 0.0),
        );
        let worth = |at: &Square| {
            [(chances[at.index()] + 1e-9).floor(), heat[at.index()], chances[at.index()]]
        };
        shots.sort_by(|a, b| worth(b).partial_cmp(&worth(a)).unwrap_or(std::cmp::Ordering::Equal));
        shots.truncate(MOST_SHOTS);
        // A hunter ranks only the good shots well.
        let floor = shots.first().map_or(0.0, |best| 0.8 * heat[best.index()]);
        shots.retain(|at| heat[at.index()] >= floor);
        shots
    }
}
