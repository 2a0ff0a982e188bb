//! Counting layouts, cell by cell in reading order.
//!
//! At each free cell a layout either has water or the bow of a ship. What it can still become
//! depends only on a *state*: the ships left, and the cells ahead that earlier ships have blocked.
//! Counting the ways into each state gives the number of layouts. Counting the ways out as well
//! gives each cell's chance of a ship, and turns any number below the count into a layout.

mod catalogue;

pub(super) use catalogue::Catalogue;
use rustc_hash::FxHashMap;

use super::{Cell, Rules, Ship};

/// The ships left in the low bits, in mixed radix. Above them a bit for each cell from here on.
type State = u128;
const FLEET_BITS: u32 = 16;
const FLEET: State = (1 << FLEET_BITS) - 1;
/// The most cells, in reading order, that a ship with its halo may span.
pub(super) const WIDEST_SPAN: usize = (State::BITS - FLEET_BITS) as usize;

/// A number for each state that can be reached at one cell.
type Layer = FxHashMap<State, u128>;

/// Why a fleet was not counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TooLarge {
    Span,
    States,
    Count,
}

/// A ship with its bow at some cell. The masks begin at that cell, and are placed as in a state.
struct Berth {
    ship: Ship,
    /// Its length's bit in [`Remainder::lengths`], and its worth in the ships left.
    length_bit: u32,
    worth: State,
    hull: State,
    blocks: State,
}

/// What a value of the ships left stands for.
struct Remainder {
    lengths: u32,
    footprint: usize,
}

pub(super) struct Census {
    rules: Rules,
    berths: Vec<Vec<Berth>>,
    remainders: Vec<Remainder>,
    /// For each cell, the area that is left for footprints.
    room: Vec<usize>,
}

impl Census {
    pub fn new(rules: &Rules) -> Result<Self, TooLarge> {
        let groups: Vec<_> = rules.fleet().chunk_by(|a, b| a == b).collect();
        let fleets = groups.iter().fold(1usize, |all, group| all.saturating_mul(group.len() + 1));
        if fleets > 1 << FLEET_BITS {
            return Err(TooLarge::States);
        }
        let mut berths: Vec<_> = (0..rules.cells()).map(|_| Vec::new()).collect();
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
            for ship in positions(rules.size, length) {
                let (hull, blocks) =
                    (mask(ship, 0, rules.size)?, mask(ship, rules.gap(), rules.size)?);
                let berth = Berth { ship, length_bit, worth: worth as State, hull, blocks };
                berths[ship.bow().index(rules.size)].push(berth);
            }
            worth *= ships.len() + 1;
        }
        let side = rules.size + rules.gap();
        let room = Cell::all(rules.size).map(|cell| side * side - cell.index(side)).collect();
        Ok(Self { rules: rules.clone(), berths, remainders, room })
    }

    fn start(&self) -> State {
        self.remainders.len() as State - 1
    }

    fn end(&self) -> usize {
        self.rules.cells()
    }

    /// Calls `visit` with each choice at this cell: the ship, and the next free cell and its state.
    /// A complete layout leads to state 0 at [`Self::end`].
    #[inline(always)]
    fn choices(
        &self,
        cell: usize,
        state: State,
        mut visit: impl FnMut(Option<Ship>, usize, State),
    ) {
        let mut go_on = |ship, state: State| {
            let (left, blocked) = (state & FLEET, state >> FLEET_BITS | 1);
            let next = cell + blocked.trailing_ones() as usize;
            let footprint = self.remainders[left as usize].footprint;
            if left == 0 {
                visit(ship, self.end(), 0);
            } else if self.room.get(next).is_some_and(|&room| footprint <= room) {
                visit(ship, next, blocked >> (next - cell) << FLEET_BITS | left);
            }
        };
        go_on(None, state);
        let lengths = self.remainders[(state & FLEET) as usize].lengths;
        for berth in &self.berths[cell] {
            if lengths & berth.length_bit != 0 && state & berth.hull == 0 {
                go_on(Some(berth.ship), (state | berth.blocks) - berth.worth);
            }
        }
    }

    /// Counts the layouts, and hands `keep` the ways into the states of each cell in turn.
    /// It gives up as soon as it is on course for more than `most_states`.
    pub fn count(&self, most_states: usize, mut keep: impl FnMut(Layer)) -> Result<u128, TooLarge> {
        let mut layers = vec![Layer::default(); self.end() + 1];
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
        later: &[Layer],
        mut each_ship: impl FnMut(usize, Ship, u128),
    ) -> Layer {
        let mut layer = Layer::default();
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

    #[inline(always)]
    fn look_up(&self, ways_out: &[Layer], cell: usize, state: State) -> u128 {
        ways_out.get(cell).map_or(1, |layer| layer.get(&state).copied().unwrap_or(0))
    }

    /// The number of layouts, and how many of them have a ship on each cell. It calls `advance`
    /// twice for each cell.
    pub fn occupancy(
        &self,
        most_states: usize,
        advance: impl Fn(),
    ) -> Result<(u128, Vec<u128>), TooLarge> {
        let size = self.rules.size;
        // The lower half mirrors the upper, and only ships that begin in the upper half cover it.
        let upper_half = size.div_ceil(2) * size;
        let mut reached: Vec<(Vec<State>, Vec<u128>)> = Vec::new();
        let layouts = self.count(most_states, |layer| {
            let ways_in = layer.values().copied().filter(|_| reached.len() < upper_half).collect();
            reached.push((layer.into_keys().collect(), ways_in));
            advance();
        })?;
        let mut occupied = vec![0; self.end()];
        let mut ways_out = vec![Layer::default(); self.end()];
        while let Some((states, ways_in)) = reached.pop() {
            let cell = reached.len();
            ways_out[cell] = self.ways_out(cell, &states, &ways_out, |at, ship, ways| {
                if let Some(ways_in) = ways_in.get(at) {
                    ship.cells().for_each(|part| occupied[part.index(size)] += ways_in * ways);
                }
            });
            let out_of_reach = cell + (self.rules.fleet()[0] + 1) * size;
            ways_out.iter_mut().skip(out_of_reach).for_each(|layer| *layer = Layer::default());
            advance();
        }
        for cell in Cell::all(size).skip(upper_half) {
            occupied[cell.index(size)] =
                occupied[Cell { row: size - 1 - cell.row, ..cell }.index(size)];
        }
        Ok((layouts, occupied))
    }
}

/// Every position of a ship on an empty board.
pub(super) fn positions(size: usize, length: usize) -> impl Iterator<Item = Ship> {
    let ships =
        Cell::all(size).flat_map(move |bow| [false, true].map(|down| Ship::new(length, bow, down)));
    ships.filter(move |ship| match ship.down {
        true => length > 1 && usize::from(ship.top) + length <= size,
        false => usize::from(ship.left) + length <= size,
    })
}

/// The cells from the bow on that are within `gap` of the ship.
fn mask(ship: Ship, gap: usize, size: usize) -> Result<State, TooLarge> {
    let (bow, stern) = (ship.bow(), ship.cells().last().unwrap_or(ship.bow()));
    let mut mask = 0;
    for row in bow.row..size.min(stern.row + gap + 1) {
        for column in bow.column.saturating_sub(gap)..size.min(stern.column + gap + 1) {
            match (row * size + column).checked_sub(bow.index(size)) {
                Some(WIDEST_SPAN..) => return Err(TooLarge::Span),
                Some(ahead) => mask |= 1 << ahead,
                None => {}
            }
        }
    }
    Ok(mask << FLEET_BITS)
}
