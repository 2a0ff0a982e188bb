//! Where the ships that are not hit yet may lie, in the mean-field approximation: a position is the
//! less likely, the more other ships are expected in its way.

use std::ops::RangeBounds;

use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, Halo, Hull};
use crate::battleships::knowledge::Knowledge;

/// The ships of one length along one axis.
struct Class {
    length: usize,
    axis: Axis,
    positions: usize,
    /// The number of such ships that are expected at each bow.
    expected: Vec<f32>,
    /// A summed-area table of `expected`, with a margin all round.
    sums: Vec<f32>,
}

impl Class {
    /// Adds a number for each bow to all the squares of its position.
    #[inline(always)]
    fn add_spread(&self, by_bow: &[f32], grid: Grid, sums: &mut [f32]) {
        for along in 0..self.length {
            let ahead = sums.get_mut(along * self.axis.step(grid.stride)..).unwrap_or_default();
            ahead.iter_mut().zip(by_bow).for_each(|(sum, one)| *sum += one);
        }
    }

    /// The rows and the columns that such a ship spans.
    fn extent(&self) -> [usize; 2] {
        if self.axis == Axis::Down { [self.length, 1] } else { [1, self.length] }
    }
}

pub(super) struct UnhitShips {
    grid: Grid,
    halo: Halo,
    /// The squares that these ships may take.
    pub water: Bitboard,
    /// The classes of the ships afloat, shortest first.
    classes: Vec<Class>,
    /// The number of ships of each length that are expected not to be hit yet.
    ships: Vec<f32>,
    margin: usize,
}

impl UnhitShips {
    pub fn new(rules: &Rules) -> Self {
        let (grid, longest) = (rules.grid(), rules.fleet()[0]);
        let (water, ships) = (Bitboard::empty(grid), vec![0.0; longest + 1]);
        Self { grid, halo: rules.halo(), water, classes: Vec::new(), ships, margin: longest + 1 }
    }

    fn table_width(&self) -> usize {
        self.grid.columns + 2 * self.margin
    }

    /// Lists the positions that are left, and gives them all the same weight.
    #[inline(always)]
    pub fn find_room(&mut self, known: &Knowledge) {
        self.water.clone_from(&known.possible);
        for hit in known.open.squares() {
            self.water.remove_hull(Hull::new(1, Axis::Across, hit), self.halo);
        }
        self.classes.clear();
        for length in (1..self.ships.len()).filter(|&length| known.afloat.count(length) > 0) {
            for axis in Axis::BOTH.into_iter().take(length) {
                let (bows, mut expected) =
                    (self.water.bows(length, axis), vec![0.0; self.grid.table_length()]);
                bows.squares().for_each(|bow| expected[bow.index()] = 1.0);
                self.classes.push(Class {
                    length,
                    axis,
                    positions: bows.len(),
                    expected,
                    sums: Vec::new(),
                });
            }
        }
    }

    /// The number of positions of a ship of this length.
    pub fn room(&self, length: usize) -> usize {
        self.classes
            .iter()
            .filter(|class| class.length == length)
            .map(|class| class.positions)
            .sum()
    }

    /// Shares so many ships of each length out among their positions.
    #[inline(always)]
    pub fn spread(&mut self, ships: impl Fn(usize) -> f32) {
        self.ships
            .iter_mut()
            .enumerate()
            .for_each(|(length, count)| *count = ships(length).max(0.0));
        self.normalise();
        self.sum_up();
        for at in 0..self.classes.len() {
            let in_the_way = self.in_the_way(self.classes[at].extent(), |other| {
                let is_alike = other == self.classes[at].length;
                // A ship is not in its own way.
                if is_alike { (1.0 - 1.0 / self.ships[other]).max(0.0) } else { 1.0 }
            });
            for (expected, ships) in self.classes[at].expected.iter_mut().zip(in_the_way) {
                // This is about e^-ships, the chance that no ship is in the way.
                *expected /= 1.0 + ships * (1.0 + ships * (0.5 + ships / 6.0));
            }
        }
        self.normalise();
    }

    #[inline(always)]
    fn normalise(&mut self) {
        for alike in self.classes.chunk_by_mut(|a, b| a.length == b.length) {
            let mut lanes = [1e-9; 8];
            for eight in alike.iter().flat_map(|class| class.expected.chunks(8)) {
                lanes.iter_mut().zip(eight).for_each(|(sum, one)| *sum += one);
            }
            let scale = self.ships[alike[0].length] / lanes.iter().sum::<f32>();
            alike
                .iter_mut()
                .for_each(|class| class.expected.iter_mut().for_each(|one| *one *= scale));
        }
    }

    #[inline(always)]
    fn sum_up(&mut self) {
        let (Grid { rows, columns, stride }, margin, width) =
            (self.grid, self.margin, self.table_width());
        for class in &mut self.classes {
            class.sums.resize((rows + 2 * margin) * width, 0.0);
            for row in 0..rows + margin {
                let (above, own) =
                    class.sums[(margin + row - 1) * width..][..2 * width].split_at_mut(width);
                let (mut sum, bows) = (0.0, class.expected.get(row * stride..).unwrap_or_default());
                for (column, (own, above)) in own.iter_mut().zip(above).skip(margin).enumerate() {
                    sum += bows.get(column).filter(|_| column < columns).unwrap_or(&0.0);
                    *own = *above + sum;
                }
            }
        }
    }

    /// For each bow, the number of ships that are expected to keep a ship of this extent from there.
    /// The ships of each length count by their `share`.
    #[inline(always)]
    fn in_the_way(&self, extent: [usize; 2], share: impl Fn(usize) -> f32) -> Vec<f32> {
        let (Grid { rows, columns, stride }, width) = (self.grid, self.table_width());
        let (gap, mut all) =
            (usize::from(self.halo != Halo::None), vec![0.0; self.grid.table_length()]);
        for class in &self.classes {
            let [top, left] = class.extent().map(|side| self.margin - side - gap);
            let ([bottom, right], share) =
                (extent.map(|side| self.margin + side - 1 + gap), share(class.length));
            for row in 0..rows {
                let corner = |down: usize, across: usize| {
                    &class.sums[(row + down) * width + across..][..columns]
                };
                let (a, b, c, d) = (
                    corner(bottom, right),
                    corner(bottom, left),
                    corner(top, right),
                    corner(top, left),
                );
                for (at, ships) in all[row * stride..][..columns].iter_mut().enumerate() {
                    *ships += share * ((a[at] - b[at]) - (c[at] - d[at]));
                }
            }
        }
        all
    }

    /// The lengths of which a ship may well not be hit yet, shortest first.
    pub fn likely_lengths(&self) -> Vec<usize> {
        (1..self.ships.len()).filter(|&length| self.ships[length] > 0.2).collect()
    }

    /// Multiplies the chances of the ships of each length by its weight.
    #[inline(always)]
    pub fn weigh(&mut self, weight: impl Fn(usize) -> f32) {
        for class in &mut self.classes {
            let weight = weight(class.length);
            class.expected.iter_mut().for_each(|one| *one *= weight);
        }
    }

    /// Each square's chance of a ship of these lengths.
    #[inline(always)]
    pub fn chances(&self, lengths: impl RangeBounds<usize>) -> Vec<f32> {
        let mut all = vec![0.0; self.grid.table_length()];
        for class in self.classes.iter().filter(|class| lengths.contains(&class.length)) {
            class.add_spread(&class.expected, self.grid, &mut all);
        }
        all
    }

    /// Shares each position of two or more squares out among those by their strengths, and returns
    /// what each square wins. This is a step of expectation maximisation.
    #[inline(always)]
    pub fn compete(&self, strengths: &[f32]) -> Vec<f32> {
        let [mut offers, mut rivals] = [(); 2].map(|()| vec![0.0; strengths.len()]);
        for class in self.classes.iter().filter(|class| class.length > 1) {
            rivals.fill(1e-20);
            for along in 0..class.length {
                let ahead = strengths.get(along * class.axis.step(self.grid.stride)..);
                rivals.iter_mut().zip(ahead.unwrap_or_default()).for_each(|(sum, one)| *sum += one);
            }
            rivals.iter_mut().zip(&class.expected).for_each(|(sum, ships)| *sum = ships / *sum);
            class.add_spread(&rivals, self.grid, &mut offers);
        }
        offers.iter_mut().zip(strengths).for_each(|(offer, strength)| *offer *= strength);
        offers
    }
}
