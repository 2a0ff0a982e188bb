//! Adding the last ships to a uniform layout, by counting their positions.
//!
//! Each such ship draws a number below a fixed bound, and takes the legal position of that rank if there is
//! one. So every legal position has the same chance whatever the other ships are, just as if it
//! were drawn from the whole board, but far fewer draws fail.

use super::rejection::{Proposal, TRIES};
use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, Positions, SquareSet};
use crate::battleships::geometry::{Axis, Halo, Hull};
use crate::rng::{Rng, Stream};

pub(super) struct LastShips<B> {
    halo: Halo,
    board: B,
    /// Scratch space for the squares that are still free.
    free: B,
    /// For each ship: its length, and a bound on its legal positions.
    ships: Vec<(usize, usize)>,
    pub placed: Vec<Hull>,
}

impl<B: SquareSet> LastShips<B> {
    pub fn new(rules: &Rules, first_ships: usize) -> Self {
        let (board, ships): (B, _) =
            (B::full(rules.grid()), bounded_ships(rules).skip(first_ships).collect());
        Self { halo: rules.halo(), free: board.clone(), board, ships, placed: Vec::new() }
    }

    /// Places the last ships among the first ones. Returns false as soon as a draw fails.
    #[inline(always)]
    pub fn place(
        &mut self,
        first_ships: &[Hull],
        rng: &mut Rng,
        nth_bit: impl Fn(u64, usize) -> usize,
    ) -> bool {
        if self.ships.is_empty() {
            return true;
        }
        let free = &mut self.free;
        free.clone_from(&self.board);
        for &ship in first_ships {
            free.remove_hull(ship, self.halo);
        }
        self.placed.clear();
        for &(length, bound) in &self.ships {
            let rank = rng.below(bound);
            let ship = if length == 1 {
                assert!(free.len() <= bound);
                if rank >= free.len() {
                    return false;
                }
                Hull::new(1, Axis::Across, free.nth_by(rank, &nth_bit))
            } else {
                let positions = Positions::within(free, length);
                assert!(positions.count <= bound);
                if rank >= positions.count {
                    return false;
                }
                positions.nth(rank)
            };
            self.placed.push(ship);
            free.remove_hull(ship, self.halo);
        }
        true
    }
}

/// For each ship, its length and the most positions that the earlier ones can leave it.
///
/// With a gap, `n` free squares have 2 x 2 footprints that together cover at least `(sqrt(n) + 1)^2`
/// (the Brunn-Minkowski inequality), and these must lie in the area that earlier ships have left.
/// In each line a ship has `length - 1` positions fewer than there are squares. So it has most if
/// they form one line, or else a square block.
fn bounded_ships(rules: &Rules) -> impl Iterator<Item = (usize, usize)> {
    let mut area = rules.room_for_footprints();
    rules.fleet().iter().map(move |&length| {
        // `(sqrt(area) - 1)^2`, rounded down.
        let free = if rules.gap() == 0 { area } else { area - (4 * area - 1).isqrt() };
        let in_a_block = (2 * free).saturating_sub((4 * (length - 1).pow(2) * free).isqrt());
        let most = if length == 1 { free } else { free.max(in_a_block) };
        area -= rules.footprint(length);
        (length, most.min(rules.grid().positions(length)))
    })
}

/// How a crowded fleet is best split between rounds and counting.
pub(super) struct Split {
    /// How many ships are drawn in rounds.
    pub first_ships: usize,
    /// An estimate in the units of a [`Budget`](super::Budget), infinite if no layout was seen.
    pub work_for_a_fleet: f64,
}

impl Split {
    /// A ship costs far less in a round, but fails more often. So a round takes as many ships as
    /// leave about one of its tries alive.
    pub fn of(rules: &Rules) -> Self {
        let (grid, survival) = (rules.grid(), chances_of_no_clash(rules));
        let last = survival.len() - 1;
        let first_ships =
            survival.iter().position(|&chance| chance * (TRIES as f64) < 1.0).unwrap_or(last);
        let gain = |(length, bound): (usize, usize)| grid.positions(length) as f64 / bound as f64;
        let success = bounded_ships(rules)
            .skip(first_ships)
            .map(gain)
            .fold(survival[last], |chance, gain| chance * gain);
        let work_for_a_try = Proposal::price_of_a_round(first_ships) as f64 / TRIES as f64
            + survival[first_ships] * Proposal::price_of_last_ships(grid, last) as f64;
        Self { first_ships, work_for_a_fleet: work_for_a_try / success }
    }
}

/// For each number of ships, the chance that they do not clash when each goes anywhere. It is
/// estimated by sequential importance sampling, from a fixed seed and in basic IEEE arithmetic, so
/// all CPUs agree.
fn chances_of_no_clash(rules: &Rules) -> Vec<f64> {
    const SAMPLES: usize = 256;
    let (grid, mut rng) = (rules.grid(), Rng::new(0, Stream::Fleet, 0));
    let (board, mut chances) = (<Bitboard>::full(grid), vec![0.0; rules.fleet().len() + 1]);
    for _ in 0..SAMPLES {
        let (mut free, mut weight) = (board.clone(), 1.0 / SAMPLES as f64);
        chances[0] += weight;
        for (chance, &length) in chances[1..].iter_mut().zip(rules.fleet()) {
            let positions = Positions::within(&free, length);
            if positions.count == 0 {
                break;
            }
            weight *= positions.count as f64 / grid.positions(length) as f64;
            *chance += weight;
            free.remove_hull(positions.nth(rng.below(positions.count)), rules.halo());
        }
    }
    chances
}
