//! `uniform`, by rejection sampling: every ship goes anywhere, and a clash spoils the whole try.
//!
//! Few tries succeed (one in 84 for `lode`), so they are made in *rounds* of 64, which a kernel can
//! make side by side. One-cell ships clash most often, and come last by a kinder method.
//!
//! ```text
//! repeat:
//!     for each longer ship, while any try is left:
//!         draw its position in all 64 tries
//!         drop the tries in which it clashes with an earlier ship
//!     for each try that is left, in order:
//!         if the one-cell ships can be added, that is the next fleet
//! ```

use super::{Blocks, Budget, Sampler};
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, Hull};
use crate::battleships::{Cell, Rules};
use crate::rng::Rng;

pub(in crate::battleships) const TRIES: usize = 64;
/// A round ends early, once no try is left, only after so many ships. Small fleets are better
/// off without a branch that cannot be predicted.
pub(in crate::battleships) const SHIPS_ALWAYS_DRAWN: usize = 7;

/// Makes rounds of tries at placing the ships of two or more cells.
pub(in crate::battleships) trait Rounds {
    fn seed(&mut self, parent: &mut Rng);

    /// Returns a bit for each try that succeeded, and how many ships it took to find out.
    fn next(&mut self) -> (u64, usize);

    /// Appends the ships of one try of the last round.
    fn append(&self, attempt: usize, hulls: &mut Vec<Hull>);
}

/// How a ship's position is drawn from two random bytes, by Lemire's multiplication. One picks its
/// *line*, a row or column. The other picks its *place* in that line, and by its lowest bit the axis.
pub(in crate::battleships) struct Proposal {
    pub lines: usize,
    /// For each ship: its length, and its places.
    pub ships: Vec<(usize, usize)>,
    /// A byte that would bias its draw spoils the try, unless that would spoil more than half of
    /// them. Then it is drawn again.
    pub redraws: bool,
}

impl Proposal {
    pub fn new(rules: &Rules) -> Self {
        let lines = rules.size();
        let longer = rules.fleet().iter().filter(|&&length| length > 1);
        let ships: Vec<_> = longer.map(|&length| (length, 2 * (lines + 1 - length))).collect();
        let fair_bytes = |faces: usize| (256 - 256 % faces) as u64;
        let unspoiled = ships.iter().fold(1u64 << 32, |share, &(_, places)| {
            share * fair_bytes(places) * fair_bytes(lines) / (256 * 256)
        });
        Self { lines, ships, redraws: unspoiled < 1 << 31 }
    }
}

/// Appends the fleets of each block, until the budget is spent.
#[inline(always)]
pub(in crate::battleships) fn draw<B: SquareSet>(
    rules: &Rules,
    rounds: &mut impl Rounds,
    blocks: Blocks,
    hulls: &mut Vec<Hull>,
    budget: &mut Budget,
) {
    let (board, bounds) = (B::full(rules.grid()), bounds_on_free_squares(rules));
    for (mut rng, mut fleets) in blocks {
        rounds.seed(&mut rng);
        let mut successes = 0u64;
        while fleets > 0 {
            while successes == 0 {
                if budget.is_spent() {
                    return;
                }
                let ships;
                (successes, ships) = rounds.next();
                budget.spend(ships * (ships + 24) + 1);
            }
            let first = hulls.len();
            rounds.append(successes.trailing_zeros() as usize, hulls);
            successes &= successes - 1;
            if bounds.is_empty() || add_singles(rules, &board, &bounds, first, hulls, &mut rng) {
                fleets -= 1;
            } else {
                budget.spend(
                    (hulls.len() - first + 2) * (Budget::price_of_a_board(rules.grid()) + 8),
                );
                hulls.truncate(first);
            }
        }
    }
}

/// Adds the one-cell ships to the fleet that begins at `first`, or returns false.
///
/// Each draws a number below a fixed bound, and takes the free square of that rank if there is one.
/// So every free square has the same chance whatever the other ships are, just as if it were drawn
/// from the whole board, but far fewer draws fail.
#[inline(always)]
fn add_singles<B: SquareSet>(
    rules: &Rules,
    board: &B,
    bounds: &[usize],
    first: usize,
    hulls: &mut Vec<Hull>,
    rng: &mut Rng,
) -> bool {
    let mut free = board.clone();
    free.remove_hulls(&hulls[first..], rules.keeps_ships_apart());
    for &bound in bounds {
        debug_assert!(free.len() <= bound);
        let rank = rng.below(bound);
        if rank >= free.len() {
            return false;
        }
        let square = free.nth(rank);
        hulls.push(Hull::new(1, Axis::Across, square));
        free.remove(square);
        if rules.keeps_ships_apart() {
            free.remove_sides(square);
            free.remove_corners(square);
        }
    }
    true
}

/// For each one-cell ship, the most squares that can be free for it.
///
/// With a gap, `n` free squares have 2 x 2 footprints that together cover at least `(sqrt(n) + 1)^2`
/// (the Brunn-Minkowski inequality), and these must lie in the area that earlier ships have left.
fn bounds_on_free_squares(rules: &Rules) -> Vec<usize> {
    let (mut area, mut bounds) = (rules.room_for_footprints(), Vec::new());
    for &length in rules.fleet() {
        match rules.keeps_ships_apart() {
            _ if length > 1 => {}
            false => bounds.push(area),
            // `(sqrt(area) - 1)^2`, rounded down.
            true => bounds.push(area - (4 * area - 1).isqrt()),
        }
        area -= rules.footprint(length);
    }
    bounds
}

/// The sampler that makes its tries one by one.
pub(super) struct Plain(pub Rules);

impl Sampler for Plain {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        let rules = &self.0;
        let mut rounds = PlainRounds {
            grid: rules.grid(),
            gap: rules.gap(),
            proposal: Proposal::new(rules),
            generators: Vec::new(),
            tries: vec![Vec::new(); TRIES],
        };
        draw::<Bitboard>(rules, &mut rounds, blocks, hulls, budget);
    }
}

struct PlainRounds {
    grid: Grid,
    gap: usize,
    proposal: Proposal,
    generators: Vec<Rng>,
    /// For each try, the bow and the stern of its ships, as far as they did not clash.
    tries: Vec<Vec<[Cell; 2]>>,
}

impl PlainRounds {
    /// For each try a number below `faces`, or `None` if its byte would have biased it.
    fn roll(&mut self, faces: usize) -> [Option<u8>; TRIES] {
        let mut rolls = [None; TRIES];
        loop {
            for (eight, rolls) in rolls.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                for (roll, byte) in
                    rolls.iter_mut().zip(self.generators[eight % 4].word().to_le_bytes())
                {
                    let product = usize::from(byte) * faces;
                    *roll =
                        roll.or((product % 256 >= 256 % faces).then_some((product / 256) as u8));
                }
            }
            if !self.proposal.redraws || !rolls.contains(&None) {
                return rolls;
            }
        }
    }
}

impl Rounds for PlainRounds {
    fn seed(&mut self, parent: &mut Rng) {
        self.generators = parent.four().into();
    }

    fn next(&mut self) -> (u64, usize) {
        self.tries.iter_mut().for_each(Vec::clear);
        let mut left = u64::MAX;
        for ship in 0..self.proposal.ships.len() {
            let (length, places) = self.proposal.ships[ship];
            let (places, lines) = (self.roll(places), self.roll(self.proposal.lines));
            for (attempt, earlier) in
                self.tries.iter_mut().enumerate().filter(|(_, earlier)| earlier.len() == ship)
            {
                let ends = places[attempt].zip(lines[attempt]).map(|(place, line)| {
                    let (along, line) = (usize::from(place / 2), usize::from(line));
                    [along, along + length - 1].map(|along| match place % 2 {
                        0 => Cell { row: line, column: along },
                        _ => Cell { row: along, column: line },
                    })
                });
                let precedes = |[_, stern]: [Cell; 2], [bow, _]: [Cell; 2]| {
                    stern.row + self.gap < bow.row || stern.column + self.gap < bow.column
                };
                match ends {
                    Some(new)
                        if earlier.iter().all(|&old| precedes(old, new) || precedes(new, old)) =>
                    {
                        earlier.push(new)
                    }
                    _ => left &= !(1 << attempt),
                }
            }
            if left == 0 && ship + 1 >= SHIPS_ALWAYS_DRAWN {
                return (0, ship + 1);
            }
        }
        (left, self.proposal.ships.len())
    }

    fn append(&self, attempt: usize, hulls: &mut Vec<Hull>) {
        for (&[bow, stern], &(length, _)) in self.tries[attempt].iter().zip(&self.proposal.ships) {
            hulls.push(Hull::new(
                length,
                Axis::down_if(stern.row > bow.row),
                self.grid.square(bow),
            ));
        }
    }
}
