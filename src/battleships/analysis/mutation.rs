//! Small random changes to a layout that keep it legal.

use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, Positions, SquareSet};
use crate::battleships::geometry::Hull;
use crate::battleships::layout::sort_ships;
use crate::rng::Rng;

pub struct Mutator<'a> {
    rules: &'a Rules,
    board: Bitboard,
    pub rng: Rng,
}

impl<'a> Mutator<'a> {
    pub fn new(rules: &'a Rules, rng: Rng) -> Self {
        Self { rules, board: Bitboard::full(rules.grid()), rng }
    }

    /// `parent` with one or more ships moved, some perhaps to where `mate` has them. All three are sorted.
    pub fn child(&mut self, parent: &[Hull], mate: &[Hull]) -> Vec<Hull> {
        let mut child = parent.to_vec();
        // A large fleet needs more changes for one to show.
        let moves = 1 + self.rng.below(3) / 2 + self.rng.below(1 + parent.len() / 12);
        for _ in 0..moves {
            let ship = self.rng.below(child.len());
            child[ship] = self.new_place(&child, ship, mate[ship]);
        }
        sort_ships(&mut child);
        child
    }

    /// One step away, or that of the mate, or anywhere.
    fn new_place(&mut self, fleet: &[Hull], ship: usize, mates: Hull) -> Hull {
        let (mut free, old, stride) = (self.board.clone(), fleet[ship], self.rules.grid().stride);
        for other in (0..fleet.len()).filter(|&other| other != ship) {
            free.remove_hull(fleet[other], self.rules.halo());
        }
        let steps =
            [old.bow.back(stride), old.bow.back(1), old.bow.forward(1), old.bow.forward(stride)];
        let wish = match self.rng.below(4) {
            0 => Some(Hull::new(old.length(), old.axis, steps[self.rng.below(4)])),
            1 => Some(mates),
            _ => None,
        };
        wish.filter(|&wish| wish != old && free.has_hull(wish)).unwrap_or_else(|| {
            let positions = Positions::within(&free, old.length());
            positions.nth(self.rng.below(positions.count))
        })
    }
}
