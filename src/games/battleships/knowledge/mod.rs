//! What a player at the table can work out from the answers. All strategies share it.
//!
//! Every deduction here is certain: a cell that holds a ship is never ruled out.

mod afloat;
mod chase;

pub(super) use afloat::Afloat;
pub(super) use chase::{Chase, Effects};

use super::bits::Bits;

use super::{Answer, Feedback, Rules, Touching};

/// One game as the shooter knows it.
#[derive(Clone)]
pub(super) struct Knowledge<const W: usize> {
    pub rules: Rules,
    pub board: Bits<W>,
    fleet: Afloat,
    pub untried: Bits<W>,
    /// The untried cells that may hold a ship.
    pub possible: Bits<W>,
    pub hits: Bits<W>,
    /// The hits that may belong to a ship afloat.
    pub open: Bits<W>,
    /// All that shares a side with an open hit.
    beside_open: Bits<W>,
    /// Where ships do not touch: how many ships the open hits belong to, at most.
    open_runs: usize,
    pub afloat: Afloat,
    /// Where ships touch: for each sunk ship whose cells are in doubt, where it may have lain.
    wrecks: Vec<Vec<Bits<W>>>,
}

impl<const W: usize> Knowledge<W> {
    pub fn new(rules: &Rules) -> Self {
        let (board, fleet) = (Bits::board(rules.size), Afloat::of(rules.fleet()));
        Self {
            rules: rules.clone(),
            board,
            fleet,
            untried: board,
            possible: board,
            hits: Bits::EMPTY,
            open: Bits::EMPTY,
            beside_open: Bits::EMPTY,
            open_runs: 0,
            afloat: fleet,
            wrecks: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn begin(&mut self) {
        (self.untried, self.possible, self.hits) = (self.board, self.board, Bits::EMPTY);
        self.afloat = self.fleet;
        self.close_all();
    }

    /// The cells beside an open hit that may hold a ship.
    #[inline(always)]
    pub fn frontier(&self) -> Bits<W> {
        self.beside_open & self.possible
    }

    pub fn wrecks(&self) -> &[Vec<Bits<W>>] {
        &self.wrecks
    }

    /// A shot that is always allowed, for when a strategy's own rule finds none.
    pub fn any_shot(&self) -> usize {
        (self.possible & self.untried).first().or(self.untried.first()).unwrap_or(0)
    }

    #[inline(always)]
    pub fn hear(&mut self, spot: usize, answer: Answer) {
        self.untried.remove(spot);
        self.possible.remove(spot);
        if answer != Answer::Miss {
            self.note_hit(spot);
        }
        self.deduce(spot, answer);
    }

    #[inline(always)]
    fn deduce(&mut self, spot: usize, answer: Answer) {
        match (self.rules.touching, answer) {
            (Touching::Yes, Answer::Sunk(length)) => self.locate_wreck(spot, length),
            (Touching::No, Answer::Sunk(_)) => self.close_run(self.run_through(spot)),
            (Touching::No, _) if self.open_runs > 0 && self.rules.feedback == Feedback::Hit => {
                self.infer_sinkings();
            }
            _ => {}
        }
    }

    /// Misses that were fired while no ship was left to finish, and so settle nothing.
    #[inline(always)]
    pub fn hear_distant_misses(&mut self, misses: Bits<W>) {
        self.untried -= misses;
        self.possible -= misses;
    }

    #[inline(always)]
    fn note_hit(&mut self, spot: usize) {
        if self.rules.touching == Touching::No {
            self.open_runs += 1;
            if self.open_runs > 1 {
                let joined = (Bits::beside(spot) & self.open).count();
                self.open_runs = self.open_runs.saturating_sub(joined);
            }
            self.possible -= Bits::diagonal(spot);
        }
        self.hits.insert(spot);
        self.open.insert(spot);
        self.beside_open |= Bits::beside(spot);
    }

    #[inline(always)]
    fn close_all(&mut self) {
        (self.open, self.beside_open, self.open_runs) = (Bits::EMPTY, Bits::EMPTY, 0);
        self.wrecks.clear();
    }

    /// The open hits that are joined to this one.
    #[inline(always)]
    fn run_through(&self, spot: usize) -> Bits<W> {
        if self.open_runs == 1 {
            return self.open;
        }
        let mut run = Bits::EMPTY;
        for step in Bits::<W>::STEPS {
            let [before, after] = self.open.reach(spot, step);
            (0..=before + after).for_each(|along| run.insert(spot - before * step + along * step));
        }
        run
    }

    /// Where ships do not touch: this run of hits is a whole ship, with water all round.
    #[inline(always)]
    fn close_run(&mut self, run: Bits<W>) {
        self.afloat.sink(run.count());
        if run == self.open {
            self.possible -= self.beside_open;
            self.close_all();
        } else {
            self.possible -= run.widened();
            self.open -= run;
            self.beside_open = self.open.widened();
            self.open_runs = self.open_runs.saturating_sub(1);
        }
    }

    /// Nobody announces a sinking, but a run of hits that cannot grow is a whole ship.
    #[inline(always)]
    fn infer_sinkings(&mut self) {
        if self.open_runs > 1 {
            return self.infer_among_runs();
        }
        let length = self.open.count();
        let cornered = self.frontier().is_empty();
        let longer = self.afloat.lengths().unbounded_shr(length as u32 + 1);
        // If a ship one longer is afloat, any free cell at an end is room enough.
        let lacks_room =
            || longer & 1 == 0 && !self.can_grow(self.open.first().unwrap_or(0), length);
        if cornered | (longer == 0) || lacks_room() {
            self.close_run(self.open);
        }
    }

    #[inline(never)]
    fn infer_among_runs(&mut self) {
        let mut unchecked = self.open;
        while let Some(spot) = unchecked.first() {
            let run = self.run_through(spot);
            unchecked -= run;
            if !self.can_grow(spot, run.count()) {
                self.close_run(run);
                // One ship fewer may settle a run that was passed over.
                unchecked = self.open;
            }
        }
    }

    #[inline(always)]
    fn can_grow(&self, spot: usize, length: usize) -> bool {
        let water = self.possible | self.open;
        let ([left, right], [up, down]) =
            (water.reach(spot, 1), water.reach(spot, Bits::<W>::STRIDE));
        let room = 1 + (left + right).max(up + down);
        self.afloat.shortest_beyond(length).is_some_and(|longer| longer <= room)
    }

    /// Where ships touch: the sunk ship is some line of open hits through the last shot.
    #[inline(always)]
    fn locate_wreck(&mut self, spot: usize, length: usize) {
        self.afloat.sink(length);
        if self.hits.count() + self.afloat.cells() == self.fleet.cells() {
            self.close_all();
        } else {
            self.sort_out_wrecks(spot, length);
        }
    }

    #[inline(never)]
    fn sort_out_wrecks(&mut self, spot: usize, length: usize) {
        let mut lines = Vec::new();
        for step in Bits::<W>::STEPS {
            let [before, after] = self.open.reach(spot, step);
            for back in (0..length).filter(|&back| back <= before && length - 1 - back <= after) {
                lines.push((0..length).map(|along| spot - back * step + along * step).collect());
            }
        }
        self.wrecks.push(lines);
        // What all of a wreck's lines share is surely its own, and so no other wreck's.
        loop {
            let open_before = self.open;
            for wreck in 0..self.wrecks.len() {
                let shared = self.wrecks[wreck].iter().copied().reduce(|a, b| a & b);
                let own = shared.unwrap_or(Bits::EMPTY) & self.open;
                self.open -= own;
                for (_, lines) in
                    self.wrecks.iter_mut().enumerate().filter(|other| other.0 != wreck)
                {
                    lines.retain(|line| !line.meets(own));
                }
            }
            if self.open == open_before {
                break;
            }
        }
        self.wrecks.retain(|lines| lines.iter().any(|line| line.meets(self.open)));
        self.beside_open = self.open.widened();
    }
}
