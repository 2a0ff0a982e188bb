//! Counts the past ships in each class of each feature, and how many a set of weights expects there.

use std::array;

use super::arithmetic::sum_of;
use super::features::Feature;
use super::gaps::Gap;
use super::positions::PositionIndex;
use super::survey::Survey;
use super::weights::Weights;

/// A number for each feature.
pub(super) type Row = [f32; Feature::ALL.len()];

/// For each kind: the entry of each position, and its classes under the geometric features.
pub(super) type Classes = Vec<Vec<(u32, [u8; Feature::GEOMETRIC])>>;

pub(super) fn classify(index: &PositionIndex) -> Classes {
    let classify = |hull| (index.entry(hull) as u32, Feature::classes_of(index.grid, hull));
    index.kinds.iter().map(|kind| index.grid.hulls(kind.length).map(classify).collect()).collect()
}

/// Numbers of ships, by kind, class and feature. Each includes the ships of the lower classes. One more
/// kind at the end stands for all ships.
pub(super) struct Tally {
    classes: usize,
    ships: Vec<Row>,
}

impl Tally {
    fn empty(index: &PositionIndex) -> Self {
        let classes = Feature::most_classes(index.grid);
        Self { classes, ships: vec![Row::default(); classes * (index.kinds.len() + 1)] }
    }

    pub fn observed(index: &PositionIndex, survey: &Survey) -> Self {
        let mut tally = Self::empty(index);
        for ship in &survey.ships {
            let rows = &mut tally.ships[index.kind_of(ship.hull.length()) * tally.classes..];
            add_to_classes(rows, Feature::classes_of(index.grid, ship.hull), ship.familiarity, 1.0);
            rows[ship.gap as usize][Feature::Contact as usize] += 1.0;
        }
        tally.accumulated(index)
    }

    /// Where the past ships would lie on average if the hider had these weights. The second result has
    /// that by position.
    #[inline(always)]
    pub fn expected(
        index: &PositionIndex,
        classes: &Classes,
        survey: &Survey,
        weights: &Weights,
    ) -> (Self, Vec<f32>) {
        let mut tally = Self::empty(index);
        let mut by_position = vec![0.0; index.table_length];
        for (number, kind) in index.kinds.iter().enumerate() {
            let rows = &mut tally.ships[number * tally.classes..][..tally.classes];
            let by_chance = gaps_by_chance(index, survey, weights, number);
            let factors = weights.gaps[number];
            let total: f32 = (0..Gap::COUNT).map(|gap| by_chance[gap] * factors[gap]).sum();
            let scale = (survey.fleets().len() * kind.ships) as f32 / total;
            for gap in survey.legal_gaps() {
                let factor = scale * factors[gap];
                rows[gap][Feature::Contact as usize] = factor * by_chance[gap];
                let first = kind.entries.start;
                let terms = survey.by_chance[gap][first..].iter().zip(&weights.positions[first..]);
                for (sum, (ships, weight)) in
                    by_position[kind.entries.clone()].iter_mut().zip(terms)
                {
                    *sum += factor * ships * weight;
                }
            }
            for &(entry, geometric) in &classes[number] {
                let entry = entry as usize;
                add_to_classes(rows, geometric, survey.familiarities[entry], by_position[entry]);
            }
        }
        (tally.accumulated(index), by_position)
    }

    /// Adds up the classes of each feature, and then the kinds.
    fn accumulated(mut self, index: &PositionIndex) -> Self {
        let (of_kinds, of_all) = self.ships.split_at_mut(index.kinds.len() * self.classes);
        for (rows, kind) in of_kinds.chunks_mut(self.classes).zip(&index.kinds) {
            let mut sums = Row::default();
            for (row, all) in rows.iter_mut().zip(&mut *of_all) {
                if kind.length == 1 {
                    // A ship of one cell has no direction.
                    row[Feature::Direction as usize] = 0.0;
                }
                sums = array::from_fn(|feature| sums[feature] + row[feature]);
                *row = sums;
                *all = array::from_fn(|feature| all[feature] + sums[feature]);
            }
        }
        self
    }

    /// The rows of one kind, or else of all ships. The last has the totals.
    #[inline]
    pub fn rows(&self, kind: Option<usize>) -> &[Row] {
        let first = kind.map_or(self.ships.len() - self.classes, |kind| kind * self.classes);
        &self.ships[first..][..self.classes]
    }
}

#[inline(always)]
fn add_to_classes(
    rows: &mut [Row],
    geometric: [u8; Feature::GEOMETRIC],
    familiarity: u8,
    ships: f32,
) {
    for (feature, &class) in geometric.iter().enumerate() {
        rows[usize::from(class)][feature] += ships;
    }
    rows[usize::from(familiarity)][Feature::Familiarity as usize] += ships;
}

/// In proportion to how often a kind would have each gap, if only the weights of its positions held.
#[inline(always)]
pub(super) fn gaps_by_chance(
    index: &PositionIndex,
    survey: &Survey,
    weights: &Weights,
    kind: usize,
) -> [f32; Gap::COUNT] {
    let entries = || index.kinds[kind].entries.clone();
    let mut sums = [0.0; Gap::COUNT];
    for gap in survey.legal_gaps() {
        sums[gap] =
            sum_of(&survey.by_chance[gap][entries()], &weights.positions[entries()], |a, b| a * b);
    }
    sums
}
