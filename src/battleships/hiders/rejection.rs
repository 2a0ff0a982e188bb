//! `uniform`, by rejection sampling: every ship goes anywhere, and a clash spoils the whole try.
//!
//! Few tries succeed (one in 84 for `lode`), so they are made in *rounds* of 64, which a kernel can
//! make side by side. The last ships clash most often, and are added by a method that fails less: see
//! [`counting`](super::counting). As a rule those are the ships of one cell.
//!
//! ```text
//! repeat:
//!     for each of the first ships, while any try is left:
//!         draw its position in all 64 tries
//!         drop the tries in which it clashes with an earlier ship
//!     for each try that is left, in order:
//!         if the last ships can be added, that is the next fleet
//! ```

use super::counting::LastShips;
use super::{Blocks, Budget, Sampler};
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, Hull};
use crate::battleships::{Cell, Rules};
use crate::rng::Rng;
use crate::simd::{nth_bit, set_bits};

pub(in crate::battleships) const TRIES: usize = 64;
/// A round whose tries have all failed ends early only after this many ships. Small fleets are
/// quicker without that branch, which cannot be predicted.
pub(in crate::battleships) const SHIPS_ALWAYS_DRAWN: usize = 7;

/// Makes rounds of tries at placing the first ships.
pub(in crate::battleships) trait Rounds {
    fn seed(&mut self, parent: &mut Rng);

    /// Makes a round. Returns a bit for each try that succeeded, and how many ships were drawn.
    fn next(&mut self) -> (u64, usize);

    /// One of the ships of a try of the last round that succeeded.
    fn ship(&self, attempt: usize, ship: usize) -> Hull;

    /// The quickest [`nth_bit`] that the instruction set of these rounds has.
    #[inline(always)]
    fn nth_bit(&self, word: u64, rank: usize) -> usize {
        nth_bit(word, rank)
    }
}

/// How the first ships are drawn: each position from two random bytes, by Lemire's multiplication.
/// One picks its *line*. The other picks its *place* in that line, and by its lowest bit the axis.
///
/// On a square board the line is a row or a column, as the axis says. On any other it is the bow's
/// row and the place its column, so a ship may stick out, and is then drawn again.
#[derive(Clone)]
pub(in crate::battleships) struct Proposal {
    pub rules: Rules,
    /// For each of the first ships: its length, and the number of its places in a line.
    pub ships: Vec<(usize, usize)>,
    /// On a square board a byte that would bias its draw spoils the try, unless that would spoil
    /// more than half of them. Then it is drawn again.
    pub redraws: bool,
    /// On any other board, a ship is drawn again until it spoils no more tries than this.
    pub most_spoiled: usize,
}

impl Proposal {
    pub fn new(rules: &Rules, first_ships: usize) -> Self {
        let Grid { rows, columns, .. } = rules.grid();
        let bows_in_a_line = |length| if rows == columns { rows + 1 - length } else { columns };
        let first = &rules.fleet()[..first_ships];
        let ships: Vec<_> =
            first.iter().map(|&length| (length, 2 * bows_in_a_line(length))).collect();
        let fair_bytes = |faces: usize| (256 - 256 % faces) as u64;
        let unspoiled = ships.iter().fold(1u64 << 32, |share, &(_, places)| {
            share * fair_bytes(places) * fair_bytes(rows) / (256 * 256)
        });
        let redraws = rows == columns && unspoiled < 1 << 31;
        Self { rules: rules.clone(), ships, redraws, most_spoiled: TRIES / 2 / first_ships.max(1) }
    }

    /// What a round is charged in a [`Budget`]. Prices decide between methods, so they are fixed.
    pub(super) fn price_of_a_round(ships: usize) -> usize {
        ships * (ships + 24) + 1
    }

    pub(super) fn price_of_last_ships(grid: Grid, ships_placed: usize) -> usize {
        (ships_placed + 2) * (Budget::price_of_a_board(grid) + 8)
    }
}

/// Appends the fleets of each block, until the budget is spent.
#[inline(always)]
pub(in crate::battleships) fn draw<B: SquareSet>(
    proposal: &Proposal,
    rounds: &mut impl Rounds,
    blocks: Blocks,
    hulls: &mut Vec<Hull>,
    budget: &mut Budget,
) {
    let grid = proposal.rules.grid();
    let mut last_ships = LastShips::<B>::new(&proposal.rules, proposal.ships.len());
    let mut first_ships = vec![Hull::default(); proposal.ships.len()];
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
                budget.spend(Proposal::price_of_a_round(ships));
            }
            let attempt = successes.trailing_zeros() as usize;
            successes &= successes - 1;
            for (ship, hull) in first_ships.iter_mut().enumerate() {
                *hull = rounds.ship(attempt, ship);
            }
            if last_ships.place(&first_ships, &mut rng, |word, rank| rounds.nth_bit(word, rank)) {
                hulls.extend_from_slice(&first_ships);
                hulls.extend_from_slice(&last_ships.placed);
                fleets -= 1;
            } else {
                let placed = proposal.ships.len() + last_ships.placed.len();
                budget.spend(Proposal::price_of_last_ships(grid, placed));
            }
        }
    }
}

/// The sampler that makes its tries one by one.
pub(super) struct Plain(pub Proposal);

impl Sampler for Plain {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        let (proposal, tries) = (&self.0, vec![Vec::new(); TRIES]);
        let mut rounds = PlainRounds { proposal, generators: Vec::new(), tries };
        draw::<Bitboard>(proposal, &mut rounds, blocks, hulls, budget);
    }
}

/// The bow and the stern of a ship.
type Ends = [Cell; 2];

fn ends(bow: Cell, length: usize, axis: Axis) -> Ends {
    match axis {
        Axis::Across => [bow, Cell { column: bow.column + length - 1, ..bow }],
        Axis::Down => [bow, Cell { row: bow.row + length - 1, ..bow }],
    }
}

struct PlainRounds<'a> {
    proposal: &'a Proposal,
    generators: Vec<Rng>,
    /// For each try, its ships up to the first clash.
    tries: Vec<Vec<Ends>>,
}

impl PlainRounds<'_> {
    /// Draws a number below `faces` for each try, or `None` where the byte would have biased it.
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

    /// Draws a position of this ship for each try, or `None` where that spoils the try.
    fn propose(&mut self, (length, places): (usize, usize)) -> [Option<Ends>; TRIES] {
        let (grid, mut proposed) = (self.proposal.rules.grid(), [None; TRIES]);
        loop {
            let (places, lines) = (self.roll(places), self.roll(grid.rows));
            for (ship, rolls) in proposed.iter_mut().zip(places.into_iter().zip(lines)) {
                let (None, (Some(place), Some(line))) = (*ship, rolls) else { continue };
                let (along, line, axis) =
                    (usize::from(place / 2), line.into(), Axis::down_if(place % 2 == 1));
                let bow = match axis {
                    Axis::Down if grid.is_square() => Cell { row: along, column: line },
                    _ => Cell { row: line, column: along },
                };
                *ship = Some(ends(bow, length, axis)).filter(|&[_, stern]| grid.contains(stern));
            }
            let spoiled = proposed.iter().filter(|ship| ship.is_none()).count();
            if grid.is_square() || spoiled <= self.proposal.most_spoiled {
                return proposed;
            }
        }
    }
}

impl Rounds for PlainRounds<'_> {
    fn seed(&mut self, parent: &mut Rng) {
        self.generators = parent.four().into();
    }

    fn next(&mut self) -> (u64, usize) {
        self.tries.iter_mut().for_each(Vec::clear);
        let (halo, mut left) = (self.proposal.rules.halo(), u64::MAX);
        for ship in 0..self.proposal.ships.len() {
            let proposed = self.propose(self.proposal.ships[ship]);
            for attempt in set_bits(left) {
                let earlier = &mut self.tries[attempt];
                match proposed[attempt] {
                    Some(new) if earlier.iter().all(|&old| halo.allows_ships(old, new)) => {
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

    fn ship(&self, attempt: usize, ship: usize) -> Hull {
        let [bow, stern] = self.tries[attempt][ship];
        self.proposal.rules.grid().hull_between(bow, stern).expect("it lies on the board")
    }
}
