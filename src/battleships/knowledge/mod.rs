//! What a player at the table can work out from the answers. All strategies share it.
//!
//! This is constraint propagation with a few local rules. Each is certain, so a square that holds
//! a ship is never ruled out. They are not complete: see [`View::is_possible`](super::View).

mod afloat;
mod wounds;
mod wrecks;

pub(super) use afloat::Afloat;
pub(super) use wounds::Wound;
pub(super) use wrecks::{Line, Wreck};

use super::Rules;
use super::answer::Reply;
use super::bitboard::{Bitboard, SquareSet};
use super::geometry::{Axis, Grid, Halo, Hull, Square};

/// One game as the shooter knows it. A hit is *open* until it is known to be part of a sunk ship.
#[derive(Clone)]
pub struct Knowledge<B = Bitboard> {
    pub rules: Rules,
    pub grid: Grid,
    /// All squares of the board.
    pub board: B,
    /// The ships afloat when a game begins.
    fleet: Afloat,
    pub untried: B,
    /// The untried squares that may hold a ship.
    pub possible: B,
    pub hits: B,
    /// The open hits, which may belong to a ship afloat.
    pub open: B,
    /// The possible squares beside an open hit at which its ship is expected to go on.
    pub frontier: B,
    /// Where ships keep apart: the number of unbroken lines of open hits, each a part of one ship.
    open_runs: usize,
    pub afloat: Afloat,
    /// Where ships touch: the sunk ships whose squares are in doubt.
    pub wrecks: Vec<Wreck<B>>,
    /// Settled wrecks, whose memory is used again.
    spare_wrecks: Vec<Wreck<B>>,
    /// Where hits name their ship: the ships that are hit and afloat.
    pub wounds: Vec<Wound>,
}

impl<B: SquareSet> Knowledge<B> {
    pub fn new(rules: &Rules) -> Self {
        let (grid, fleet) = (rules.grid(), Afloat::of(rules.fleet()));
        Self {
            rules: rules.clone(),
            grid,
            board: B::full(grid),
            fleet,
            untried: B::full(grid),
            possible: B::full(grid),
            hits: B::empty(grid),
            open: B::empty(grid),
            frontier: B::empty(grid),
            open_runs: 0,
            afloat: fleet,
            wrecks: Vec::new(),
            spare_wrecks: Vec::new(),
            wounds: Vec::new(),
        }
    }

    /// Forgets the last game.
    #[inline(always)]
    pub fn begin(&mut self) {
        self.untried.clone_from(&self.board);
        self.possible.clone_from(&self.board);
        self.hits.clear();
        self.afloat = self.fleet;
        self.close_all_hits();
    }

    /// A shot that is always allowed, for when a strategy's own rule finds none.
    pub fn any_shot(&self) -> Square {
        self.possible.first().or(self.untried.first()).unwrap_or_default()
    }

    /// Takes the reply to a shot, and deduces what it can.
    #[inline(always)]
    pub fn hear(&mut self, square: Square, reply: Reply) {
        self.untried.remove(square);
        self.possible.remove(square);
        self.frontier.remove(square);
        if reply.hit {
            self.note_hit(square);
            self.deduce(square, reply);
        } else {
            // Misses get their own inlined copy, so the processor predicts their branches separately.
            self.deduce(square, Reply::default());
        }
    }

    /// A quicker [`Self::hear`] for a miss that is not on the frontier, and so settles nothing.
    #[inline(always)]
    pub fn hear_distant_miss(&mut self, square: Square) {
        self.untried.remove(square);
        self.possible.remove(square);
    }

    /// Takes consecutive hits on all squares of a ship, from an empty frontier up to the `last` hit
    /// and its `reply`. Where ships keep apart, the shots so far must prove that the ship is whole.
    #[inline(always)]
    pub fn hear_whole_ship(&mut self, ship: Hull, last: Square, reply: Reply) {
        self.untried.remove_hull(ship, Halo::None);
        self.possible.remove_hull(ship, self.rules.halo());
        self.hits.insert_hull(ship);
        if self.rules.keeps_ships_apart() || (reply.length() > 0 && self.open.is_empty()) {
            return self.afloat.sink(ship.length());
        }
        self.open.insert_hull(ship);
        if reply.sinks {
            return self.locate_wreck(last, reply);
        }
        ship.squares(self.grid.stride).for_each(|hit| self.frontier.insert_sides(hit));
        self.frontier &= &self.possible;
    }

    /// The same for many such misses at once.
    #[inline(always)]
    pub fn hear_distant_misses(&mut self, misses: &B) {
        self.untried -= misses;
        self.possible -= misses;
    }

    #[inline(always)]
    fn note_hit(&mut self, square: Square) {
        if self.rules.keeps_ships_apart() {
            let joined = if self.open_runs > 0 { self.open.count_sides(square) } else { 0 };
            self.open_runs = (self.open_runs + 1).saturating_sub(joined);
            match self.rules.halo() {
                Halo::Full => self.possible.remove_corners(square),
                _ => self.rule_out_bends(square),
            }
        }
        self.hits.insert(square);
        self.open.insert(square);
        self.frontier.insert_sides(square);
        self.frontier &= &self.possible;
    }

    /// Ships are straight and share no side, so a block of 2 x 2 squares holds two of theirs at most.
    #[inline(never)]
    fn rule_out_bends(&mut self, hit: Square) {
        for vertical in [hit.back(self.grid.stride), hit.forward(self.grid.stride)] {
            for sideways in [Square::back, Square::forward] {
                let others = [sideways(hit, 1), vertical, sideways(vertical, 1)];
                if others.iter().any(|&other| self.open.contains(other)) {
                    others.into_iter().for_each(|other| self.possible.remove(other));
                }
            }
        }
    }

    #[inline(always)]
    fn deduce(&mut self, square: Square, reply: Reply) {
        if let Some(number) = reply.number() {
            return self.note_wound(number, square, reply.sinks);
        }
        match (self.rules.keeps_ships_apart(), reply.sinks) {
            (false, true) => self.locate_wreck(square, reply),
            (true, true) if self.open_runs == 1 => self.sink_only_run(),
            (true, true) => self.sink_ship(self.run_through(square)),
            (true, false) if self.open_runs > 0 && !self.rules.announces_sinkings() => {
                self.infer_sinkings();
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn close_all_hits(&mut self) {
        self.open.clear();
        self.frontier.clear();
        self.open_runs = 0;
        self.spare_wrecks.append(&mut self.wrecks);
        self.wounds.clear();
    }

    /// Works out the frontier afresh, after more has become known about the open hits.
    fn redraw_frontier(&mut self) {
        self.frontier.clear();
        if self.wounds.is_empty() {
            let mut leads = self.open.clone();
            self.wrecks.iter().filter_map(Wreck::presumed_squares).for_each(|sunk| leads -= sunk);
            for hit in leads.squares() {
                self.frontier.insert_sides(hit);
            }
        }
        for wound in &self.wounds {
            wound.insert_continuations(self.grid.stride, &mut self.frontier);
        }
        self.frontier &= &self.possible;
    }

    /// The unbroken line of open hits through this hit.
    fn run_through(&self, hit: Square) -> Hull {
        let axis = Axis::down_if(self.open.run_lengths(hit, Axis::Down) != [0, 0]);
        let [before, after] = self.open.run_lengths(hit, axis);
        Hull::new(before + 1 + after, axis, hit.back(before * axis.step(self.grid.stride)))
    }

    /// Takes note that these open hits are a whole ship.
    #[inline(never)]
    fn sink_ship(&mut self, ship: Hull) {
        self.afloat.sink(ship.length());
        self.possible.remove_hull(ship, self.rules.halo());
        self.open.remove_hull(ship, Halo::None);
        self.open_runs = self.open_runs.saturating_sub(1);
        self.redraw_frontier();
    }

    /// A quicker [`Self::sink_ship`] for when ships keep apart and no other hit is open.
    #[inline(always)]
    fn sink_only_run(&mut self) {
        self.afloat.sink(self.open.len());
        self.possible -= &self.frontier;
        self.close_all_hits();
    }

    /// Where no sinking is announced, takes each run of hits that cannot grow for a whole ship.
    #[inline(always)]
    fn infer_sinkings(&mut self) {
        if self.open_runs > 1 {
            return self.infer_among_runs();
        }
        let length = self.open.len();
        // Bit 0 is for a ship one longer. If that is afloat, any free square at an end is room enough.
        let longer = self.afloat.lengths().unbounded_shr(length as u32 + 1);
        let lacks_room = || !self.can_grow(self.open.first().unwrap_or_default(), length);
        if self.frontier.is_empty() | (longer == 0) || (longer & 1 == 0 && lacks_room()) {
            self.sink_only_run();
        }
    }

    /// The same when several runs are open.
    #[inline(never)]
    fn infer_among_runs(&mut self) {
        let mut unchecked = self.open.clone();
        while let Some(hit) = unchecked.first() {
            let run = self.run_through(hit);
            unchecked.remove_hull(run, Halo::None);
            if !self.can_grow(hit, run.length()) {
                self.sink_ship(run);
                // One ship fewer may settle a run that was passed over.
                unchecked.clone_from(&self.open);
            }
        }
    }

    /// Whether a ship afloat that is longer than `length` has room through this hit.
    #[inline(always)]
    fn can_grow(&self, hit: Square, length: usize) -> bool {
        let mut free = self.possible.clone();
        free |= &self.open;
        let [left, right] = free.run_lengths(hit, Axis::Across);
        let [up, down] = free.run_lengths(hit, Axis::Down);
        let room = 1 + (left + right).max(up + down);
        self.afloat.shortest_beyond(length).is_some_and(|longer| longer <= room)
    }
}
