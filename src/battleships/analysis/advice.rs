//! What to do in a position from a real game: each cell's chance of a ship, and the best shots.

use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::Square;
use crate::battleships::hunters::Builtin;
use crate::battleships::hunters::builtin::{builtin_hunter, stand_in};
use crate::battleships::hunters::cache::Cache;
use crate::battleships::inference::{Accuracy, Occupancy};
use crate::battleships::knowledge::Knowledge;
use crate::battleships::record::GameRecord;
use crate::error::{Error, Result};
use crate::simd::Backend;
use crate::stop::Stop;

const MOST_SHOTS: usize = 5;

pub(crate) struct Advice<'a> {
    pub record: &'a GameRecord,
    /// By square. A hit's is 1.
    pub chances: Vec<f64>,
    pub accuracy: Accuracy,
    /// The best first.
    pub shots: Vec<Square>,
    /// The strategy that ranked them.
    pub adviser: Builtin,
}

impl<'a> Advice<'a> {
    /// For uniform fleets.
    pub fn of(record: &'a GameRecord) -> Result<Self> {
        if record.is_over() {
            return Err(Error::Invalid(
                "the fleet is sunk, so no shot is left to advise on".into(),
            ));
        }
        let unproved = "no layout was found that agrees with all the answers, though that does not prove that there is none";
        let found = Occupancy::of(&record.history).ok_or(Error::Failed(unproved.into()))?;
        if found.has_no_layout() {
            return Err(Error::Invalid(record.first_contradiction()));
        }
        let (rules, Occupancy { chances, accuracy }) = (&record.rules, found);
        let adviser = stand_in(Builtin::Lookahead, rules);
        let mut hunter =
            builtin_hunter(adviser, rules, Backend::best(), &Cache::default(), &Stop::default());
        let mut known: Knowledge = Knowledge::new(rules);
        hunter.begin(0).expect("nothing stops it");
        for &(square, reply) in &record.shots {
            known.hear(square, reply);
            hunter.hear(square, reply);
        }
        let heat = hunter.heat_map().expect("the strong hunters have one");
        // The hunter knows the chances less well, and may overlook a sure hit or a sure miss.
        let is_counted = matches!(accuracy, Accuracy::Counted(_));
        let mut shots = Vec::from_iter(
            known.possible.squares().filter(|at| !is_counted || chances[at.index()] > 0.0),
        );
        let worth = |at: &Square| {
            [(chances[at.index()] + 1e-9).floor(), heat[at.index()], chances[at.index()]]
        };
        shots.sort_by(|a, b| worth(b).partial_cmp(&worth(a)).unwrap_or(std::cmp::Ordering::Equal));
        shots.truncate(MOST_SHOTS);
        // It ranks only the good shots well.
        let floor = shots.first().map_or(0.0, |best| 0.8 * heat[best.index()]);
        shots.retain(|at| heat[at.index()] >= floor);
        Ok(Self { record, chances, accuracy, shots, adviser })
    }
}
