//! What a player at the table can work out from the answers. All strategies share it.
//!
//! Every deduction here is certain: a cell that holds a ship is never ruled out.

use std::array;

use super::bits::Bits;
use super::referee::Splash;
use super::rules::LARGEST_SIZE;
use super::{Answer, Feedback, Rules, Touching};

/// The ships that are not known to be sunk.
#[derive(Clone, Copy)]
pub(super) struct Afloat {
    counts: [u8; LARGEST_SIZE + 2],
    /// Bit `n` is set if one has length `n`.
    lengths: u128,
    cells: usize,
}

impl Afloat {
    fn of(fleet: &[usize]) -> Self {
        Self {
            counts: array::from_fn(|length| {
                fleet.iter().filter(|&&ship| ship == length).count() as u8
            }),
            lengths: fleet.iter().fold(0, |lengths, length| lengths | 1 << length),
            cells: fleet.iter().sum(),
        }
    }

    #[inline(always)]
    pub fn count(&self, length: usize) -> usize {
        self.counts.get(length).map_or(0, |&count| count.into())
    }

    /// Their cells, hit or not. It falls with every sinking.
    #[inline(always)]
    pub fn cells(&self) -> usize {
        self.cells
    }

    #[inline(always)]
    pub fn shortest_beyond(&self, length: usize) -> Option<usize> {
        let longer = self.lengths.unbounded_shr(length as u32 + 1);
        (longer != 0).then(|| length + 1 + longer.trailing_zeros() as usize)
    }

    /// Their lengths, shortest first.
    pub fn ships(&self) -> impl Iterator<Item = usize> {
        let lengths =
            std::iter::successors(self.shortest_beyond(0), |&last| self.shortest_beyond(last));
        lengths.flat_map(|length| std::iter::repeat_n(length, self.count(length)))
    }

    #[inline(always)]
    fn sink(&mut self, length: usize) {
        if self.count(length) > 0 {
            self.counts[length] -= 1;
            self.cells -= length;
            self.lengths ^= u128::from(self.counts[length] == 0) << length;
        }
    }
}

/// One game as the shooter knows it.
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

    /// The fast twin of hearing a hit at `spot`, when none is open, and then firing at the first
    /// cell in line with the hits until there is something to deduce. Hit or miss is a coin toss
    /// to the processor, so this takes no branch on it. Returns the number of shots.
    #[inline(always)]
    pub fn chase(&mut self, mut spot: usize, mut fire: impl FnMut(usize) -> Splash) -> i32 {
        let apart = self.rules.touching == Touching::No;
        let infers = apart && self.rules.feedback == Feedback::Hit;
        // Bit n says that a run of n hits surely has a longer ship to grow into.
        let mut growing = if infers { (self.afloat.lengths >> 1) as u64 } else { u64::MAX };
        let ([mut fired, mut hits, mut beside], mut in_reach) = ([Bits::EMPTY; 3], self.possible);
        let splash = loop {
            let splash = fire(spot);
            growing >>= u32::from(splash.hit);
            fired.insert(spot);
            hits |= Bits::only(spot).only_if(splash.hit);
            beside |= Bits::beside(spot).only_if(splash.hit);
            in_reach -= Bits::only(spot) | Bits::diagonal(spot).only_if(splash.hit);
            let goes_on = (growing & 1 == 1) & !splash.ends_a_ship;
            match (beside & in_reach).only_if(goes_on).first() {
                Some(next) => spot = next,
                None => break splash,
            }
        };
        self.untried -= fired;
        self.possible = if apart { in_reach } else { self.possible - fired };
        self.hits |= hits;
        (self.open, self.beside_open, self.open_runs) = (hits, beside, apart.into());
        self.deduce(spot, splash.answer());
        fired.count() as i32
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
        // If a ship one longer is afloat, any free cell at an end is room enough.
        let settled = cornered | (self.afloat.count(length + 1) > 0);
        let complete =
            if settled { cornered } else { !self.can_grow(self.open.first().unwrap_or(0), length) };
        if complete {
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
        if self.hits.count() + self.afloat.cells == self.fleet.cells {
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
