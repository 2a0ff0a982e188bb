//! Counting layouts by dynamic programming over a broken profile (the transfer-matrix method),
//! cell by cell in reading order. Here a cell is its rank in that order.
//!
//! At each free cell a layout either has water or the bow of a ship. What it can still become
//! depends only on a *state*: the ships left, and the cells ahead that earlier ships have blocked.
//! Counting the ways into each state gives the number of layouts. Counting the ways out as well
//! gives each cell's chance of a ship, and turns any number below the count into a layout.

mod unranker;

use rustc_hash::FxHashMap;
pub(in crate::battleships) use unranker::LayoutUnranker;

use crate::battleships::geometry::{Axis, Grid, Halo, Hull, Square};
use crate::battleships::{Cell, Rules};

/// The low bits hold the ships that are left, in mixed radix. Above them is a bit for each cell from
/// the current one on, which is set if that cell is blocked.
type State = u128;
const FLEET_BITS: u32 = 16;
const FLEET: State = (1 << FLEET_BITS) - 1;
/// The most cells, in reading order, that a ship with its halo may span.
pub(in crate::battleships) const WIDEST_SPAN: usize = (State::BITS - FLEET_BITS) as usize;

/// A number for each state that can be reached at one cell.
type Counts = FxHashMap<State, u128>;

/// Why a fleet was not counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::battleships) enum TooLarge {
    Span,
    States,
    Count,
}

/// A ship with its bow at some cell. The masks begin at that cell, and are placed as in a state.
struct Choice {
    ship: Hull,
    /// The bit of its length in [`Remainder::lengths`].
    length_bit: u32,
    /// What placing it subtracts from the ships that are left.
    worth: State,
    hull: State,
    blocks: State,
}

/// Facts about one set of ships that are left.
struct Remainder {
    /// A bit for each length in the set.
    lengths: u32,
    /// The area that those ships take up with their share of the halos.
    footprint: usize,
}

pub(in crate::battleships) struct LayoutCounter {
    /// The rules for the board as it is scanned: see [`upright`].
    rules: Rules,
    /// The board as it was asked for.
    asked: Grid,
    /// The positions of all ships, by the cell of their bow.
    ships_from: Vec<Vec<Choice>>,
    remainders: Vec<Remainder>,
    /// For each cell, the area that is left for footprints.
    room: Vec<usize>,
    /// The cells that some ship must cover, ascending.
    hits: Vec<usize>,
}

/// The rules, transposed if that makes the rows shorter. The states grow with the length of a row.
pub(in crate::battleships) fn upright(rules: &Rules) -> Rules {
    if rules.width() > rules.size() { rules.transposed() } else { rules.clone() }
}

impl LayoutCounter {
    pub fn new(rules: &Rules) -> Result<Self, TooLarge> {
        Self::restricted(rules, rules.fleet(), &|_| true, &[])
    }

    /// Counts only the layouts of `fleet` that cover these hits and whose positions are all allowed.
    /// No allowed position may have a hit in its halo.
    pub fn restricted(
        rules: &Rules,
        fleet: &[usize],
        allows: &dyn Fn(Hull) -> bool,
        hits: &[Square],
    ) -> Result<Self, TooLarge> {
        let (asked, rules) = (rules.grid(), &upright(rules));
        let grid = rules.grid();
        let groups: Vec<_> = fleet.chunk_by(|a, b| a == b).collect();
        let fleets = groups.iter().fold(1usize, |all, group| all.saturating_mul(group.len() + 1));
        if fleets > 1 << FLEET_BITS {
            return Err(TooLarge::States);
        }
        let mut ships_from: Vec<_> = (0..grid.area()).map(|_| Vec::new()).collect();
        let mut remainders: Vec<_> =
            (0..fleets).map(|_| Remainder { lengths: 0, footprint: 0 }).collect();
        let mut worth = 1;
        for (group, ships) in groups.iter().enumerate() {
            let (length, length_bit) = (ships[0], 1 << group);
            for (value, remainder) in remainders.iter_mut().enumerate() {
                let left = value / worth % (ships.len() + 1);
                remainder.lengths |= if left > 0 { length_bit } else { 0 };
                remainder.footprint += left * rules.footprint(length);
            }
            for ship in grid.hulls(length).filter(|&ship| allows(moved(ship, grid, asked))) {
                let (hull, blocks) =
                    (mask(ship, Halo::None, grid)?, mask(ship, rules.halo(), grid)?);
                let choice = Choice { ship, length_bit, worth: worth as State, hull, blocks };
                ships_from[grid.rank(ship.bow)].push(choice);
            }
            worth *= ships.len() + 1;
        }
        let passed = |cell: Cell| cell.row * (grid.columns + rules.gap()) + cell.column;
        let room = grid.cells().map(|cell| rules.room_for_footprints() - passed(cell)).collect();
        let rank = |&hit| grid.rank(moved(Hull::new(1, Axis::Across, hit), asked, grid).bow);
        let mut hits: Vec<_> = hits.iter().map(rank).collect();
        hits.sort_unstable();
        Ok(Self { rules: rules.clone(), asked, ships_from, remainders, room, hits })
    }

    /// Maps a cell from the board as it is scanned to the one that was asked for, or back.
    fn turned(&self, Cell { row, column }: Cell) -> Cell {
        if self.asked == self.rules.grid() {
            Cell { row, column }
        } else {
            Cell { row: column, column: row }
        }
    }

    fn start(&self) -> State {
        self.remainders.len() as State - 1
    }

    fn end(&self) -> usize {
        self.rules.grid().area()
    }

    /// Calls `visit` with each choice at this cell: the ship, and the next free cell and its state.
    /// A complete layout leads to state 0 at [`Self::end`].
    #[inline]
    fn choices(
        &self,
        cell: usize,
        state: State,
        mut visit: impl FnMut(Option<Hull>, usize, State),
    ) {
        let hits_ahead = &self.hits[self.hits.partition_point(|&hit| hit < cell)..];
        let mut go_on = |ship, state: State| {
            let (left, blocked) = (state & FLEET, state >> FLEET_BITS | 1);
            let next = cell + blocked.trailing_ones() as usize;
            let footprint = self.remainders[left as usize].footprint;
            if left == 0 {
                let is_covered = |hit: &usize| blocked.unbounded_shr((hit - cell) as u32) & 1 == 1;
                if hits_ahead.iter().all(is_covered) {
                    visit(ship, self.end(), 0);
                }
            } else if self.room.get(next).is_some_and(|&room| footprint <= room) {
                visit(ship, next, blocked >> (next - cell) << FLEET_BITS | left);
            }
        };
        if hits_ahead.first() != Some(&cell) {
            go_on(None, state);
        }
        let lengths = self.remainders[(state & FLEET) as usize].lengths;
        for choice in &self.ships_from[cell] {
            if lengths & choice.length_bit != 0 && state & choice.hull == 0 {
                go_on(Some(choice.ship), (state | choice.blocks) - choice.worth);
            }
        }
    }

    /// Counts the layouts, and hands `keep` the ways into the states of each cell in turn.
    /// It gives up as soon as it is on course for more than `most_states`.
    pub fn count(
        &self,
        most_states: usize,
        mut keep: impl FnMut(Counts),
    ) -> Result<u128, TooLarge> {
        let mut layers = vec![Counts::default(); self.end() + 1];
        layers[0].insert(self.start(), 1);
        let (mut states, mut overflowed) = (0, false);
        for cell in 0..self.end() {
            let layer = std::mem::take(&mut layers[cell]);
            states += layer.len();
            if states + layer.len() * (self.end() - cell) / 2 > most_states {
                return Err(TooLarge::States);
            }
            for (&state, &ways) in &layer {
                self.choices(cell, state, |_, next, state| {
                    let sum = layers[next].entry(state).or_default();
                    overflowed |= sum.checked_add(ways).map(|more| *sum = more).is_none();
                });
            }
            if overflowed {
                return Err(TooLarge::Count);
            }
            keep(layer);
        }
        Ok(layers[self.end()].get(&0).copied().unwrap_or(0))
    }

    /// The ways out of the given states of `cell`, from those of later cells. Dead ends are left
    /// out. `each_ship` gets the state's place in the list, a ship, and the ways out through it.
    fn ways_out(
        &self,
        cell: usize,
        states: &[State],
        later: &[Counts],
        mut each_ship: impl FnMut(usize, Hull, u128),
    ) -> Counts {
        let mut layer = Counts::default();
        for (at, &state) in states.iter().enumerate() {
            let mut all = 0;
            self.choices(cell, state, |ship, next, state| {
                let ways = self.look_up(later, next, state);
                all += ways;
                ship.into_iter().for_each(|ship| each_ship(at, ship, ways));
            });
            layer.extend((all > 0).then_some((state, all)));
        }
        layer
    }

    #[inline]
    fn look_up(&self, ways_out: &[Counts], cell: usize, state: State) -> u128 {
        ways_out.get(cell).map_or(1, |layer| layer.get(&state).copied().unwrap_or(0))
    }

    /// The number of layouts, and how many of them have a ship on each cell. It calls `advance`
    /// twice for each cell. `is_symmetric` halves the work, and is right unless the counter is restricted.
    pub fn occupancy(
        &self,
        most_states: usize,
        is_symmetric: bool,
        advance: impl Fn(),
    ) -> Result<(u128, Vec<u128>), TooLarge> {
        let grid = self.rules.grid();
        // The lower half mirrors the upper, and only ships that begin in the upper half cover it.
        let upper_half =
            if is_symmetric { grid.rows.div_ceil(2) * grid.columns } else { self.end() };
        let mut reached: Vec<(Vec<State>, Vec<u128>)> = Vec::new();
        let layouts = self.count(most_states, |layer| {
            let ways_in = layer.values().copied().filter(|_| reached.len() < upper_half).collect();
            reached.push((layer.into_keys().collect(), ways_in));
            advance();
        })?;
        let mut occupied = vec![0; self.end()];
        let mut ways_out = vec![Counts::default(); self.end()];
        while let Some((states, ways_in)) = reached.pop() {
            let cell = reached.len();
            ways_out[cell] = self.ways_out(cell, &states, &ways_out, |at, ship, ways| {
                if let Some(ways_in) = ways_in.get(at) {
                    ship.squares(grid.stride)
                        .for_each(|part| occupied[grid.rank(part)] += ways_in * ways);
                }
            });
            let first_unneeded = cell + (self.rules.fleet()[0] + 1) * grid.columns;
            ways_out.iter_mut().skip(first_unneeded).for_each(|layer| *layer = Counts::default());
            advance();
        }
        for (rank, Cell { row, column }) in grid.cells().enumerate().skip(upper_half) {
            occupied[rank] = occupied[(grid.rows - 1 - row) * grid.columns + column];
        }
        let scanned = self.asked.cells().map(|cell| grid.square(self.turned(cell)));
        Ok((layouts, scanned.map(|square| occupied[grid.rank(square)]).collect()))
    }
}

/// A ship of one board on another, which is the same or its transpose.
fn moved(ship: Hull, from: Grid, to: Grid) -> Hull {
    let Cell { row, column } = from.cell(ship.bow);
    let axis = if ship.length() > 1 { ship.axis.other() } else { ship.axis };
    if from == to {
        ship
    } else {
        Hull::new(ship.length(), axis, to.square(Cell { row: column, column: row }))
    }
}

/// The cells of a ship and its halo, from the bow on.
fn mask(ship: Hull, halo: Halo, grid: Grid) -> Result<State, TooLarge> {
    let ([bow, stern], mut mask) = (grid.ends(ship), 0);
    for row in bow.row..grid.rows.min(stern.row + 2) {
        for column in bow.column.saturating_sub(1)..grid.columns.min(stern.column + 2) {
            let aside = column.abs_diff(column.clamp(bow.column, stern.column));
            if halo.allows(row.saturating_sub(stern.row), aside) {
                continue;
            }
            match (row * grid.columns + column).checked_sub(grid.rank(ship.bow)) {
                Some(WIDEST_SPAN..) => return Err(TooLarge::Span),
                Some(ahead) => mask |= 1 << ahead,
                None => {}
            }
        }
    }
    Ok(mask << FLEET_BITS)
}
