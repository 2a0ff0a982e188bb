//! A quick score that picks the few shots which the network then rates.
//!
//! The network takes far longer for a square than this score does, and its choice is nearly always
//! among the best dozen or two by the score.

use super::Survey;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::inference::SquareMap;

/// A square's score is its chance of a hit plus these multiples of other maps. They were fitted to
/// the choices of one network, by multinomial logistic regression on 250 of its games.
pub struct Shortlist {
    /// The number of squares that are kept.
    pub size: usize,
    /// For the chance of a ship that is already hit.
    pub wounded: f32,
    /// For the chance of a one-square ship.
    pub single: f32,
    /// For the chance to lie in the halo of a longer ship that is not hit yet.
    pub halo: f32,
    /// For the chance of a ship that is not hit yet, in a smallest cover of the shortest ship.
    pub cover: f32,
    /// For what a square wins in the competition for the positions of any ship, and of a shortest one.
    pub won: [f32; 2],
}

impl Shortlist {
    /// The best of these squares by the score, and the likeliest.
    #[inline(always)]
    pub(super) fn pick(
        &self,
        survey: &Survey,
        covers: SmallBoard,
        squares: SmallBoard,
    ) -> SmallBoard {
        if squares.len() <= self.size {
            return squares;
        }
        let Survey { prospects, competition, .. } = survey;
        let scores = prospects.chances
            + prospects.any_wounded() * self.wounded
            + prospects.unhit[0] * self.single
            + prospects.halos[1] * self.halo
            + competition.any * SquareMap::of(covers, self.cover)
            + competition.won_of_any[1] * self.won[0]
            + competition.won_of_shortest[1] * self.won[1];
        // Positive floats sort as their bits do. The low byte of a key holds its square.
        let (scores, mut keys) = ((scores + 1.0).at_least(0.0), Vec::with_capacity(squares.len()));
        for square in squares {
            keys.push(!scores[square].to_bits() & !0xff | square.index() as u32);
        }
        let (best, ..) = keys.select_nth_unstable(self.size);
        let best = best.iter().map(|&key| Square::new(key as usize & 0xff));
        best.chain(prospects.chances.highest(squares)).collect()
    }
}
