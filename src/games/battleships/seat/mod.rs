//! A strategy at the table, with the width of its bitboards and its instruction set hidden.

mod builtin;
mod lanes;
mod squad;

use fearless_simd::Simd;

use super::bits::{Bits, SMALL};
use super::knowledge::Knowledge;
use super::referee::Sea;
use super::strategy::{Fault, Hunter};
use super::{Answer, Cell, Rules, Ship};
use crate::engine::Stop;
use crate::simd::vectorized;

/// What a seat's games came to.
#[derive(Default)]
pub(super) struct Scores {
    pub shots: Vec<i32>,
    /// If it is `Some`: the cells shot, game after game.
    pub targets: Option<Vec<Cell>>,
}

impl Scores {
    /// Adds a finished game.
    #[inline(always)]
    fn add<const W: usize>(&mut self, known: &Knowledge<W>) {
        let fired = known.board - known.untried;
        self.shots.push(fired.count() as i32);
        self.add_targets(fired);
    }

    #[inline(always)]
    fn add_targets<const W: usize>(&mut self, fired: Bits<W>) {
        if let Some(targets) = &mut self.targets {
            targets.extend(fired.spots().map(Bits::<W>::cell));
        }
    }
}

pub(super) trait Seat {
    /// Plays a game for each seed, against the fleets that follow each other in `ships`.
    fn play(&mut self, ships: &[Ship], seeds: &[u32], scores: &mut Scores) -> Result<(), Fault>;

    // The same a step at a time, for a referee elsewhere.

    fn begin(&mut self, seed: u32) -> Result<(), Fault>;
    fn aim(&mut self) -> Result<Cell, Fault>;
    fn hear(&mut self, cell: Cell, answer: Answer);
    fn end(&mut self) -> Result<(), Fault>;

    /// The value of each cell in reading order, if the strategy chooses from such a map.
    fn heat(&mut self) -> Option<Vec<f64>>;
}

/// A fast twin of [`Seat::play`].
trait Batches {
    fn play(&mut self, ships: &[Ship], seeds: &[u32], scores: &mut Scores) -> Result<(), Fault>;
}

pub(super) struct Seated<S, H, const W: usize> {
    simd: S,
    hunter: H,
    known: Knowledge<W>,
    sea: Sea<W>,
    stop: Stop,
    batches: Option<Box<dyn Batches>>,
}

impl<S: Simd, H: Hunter<W> + 'static, const W: usize> Seated<S, H, W> {
    fn new(simd: S, hunter: H, rules: &Rules, stop: &Stop) -> Self {
        Self {
            simd,
            hunter,
            known: Knowledge::new(rules),
            sea: Sea::new(rules),
            stop: stop.clone(),
            batches: None,
        }
    }

    fn with_batches(self, batches: impl Batches + 'static) -> Box<dyn Seat> {
        Box::new(Self { batches: Some(Box::new(batches)), ..self })
    }

    pub fn boxed(simd: S, hunter: H, rules: &Rules, stop: &Stop) -> Box<dyn Seat> {
        Box::new(Self::new(simd, hunter, rules, stop))
    }

    #[inline(always)]
    fn next_shot(&mut self) -> Result<usize, Fault> {
        if (!H::QUICK || W > SMALL) && self.stop.requested() {
            return Err(Fault::Stopped);
        }
        let spot = self.hunter.aim(&self.known)?;
        debug_assert!(self.known.untried.has(spot));
        Ok(spot)
    }

    #[inline(always)]
    fn tell(&mut self, spot: usize, answer: Answer) {
        if H::DEDUCES {
            self.known.hear(spot, answer);
        } else {
            self.known.untried.remove(spot);
        }
        self.hunter.hear(spot, answer);
    }

    #[inline(always)]
    fn fire(&mut self, spot: usize) {
        // Each arm gets its own copy of what follows, with the answer already known.
        match self.sea.shoot(spot).answer() {
            Answer::Miss => self.tell(spot, Answer::Miss),
            answer => self.tell(spot, answer),
        }
    }

    #[inline(always)]
    fn play_all(
        &mut self,
        ships: &[Ship],
        seeds: &[u32],
        scores: &mut Scores,
    ) -> Result<(), Fault> {
        for (fleet, &seed) in ships.chunks(self.known.rules.fleet().len()).zip(seeds) {
            self.sea.launch(fleet);
            self.begin(seed)?;
            while !self.sea.is_over() {
                let spot = self.next_shot()?;
                self.fire(spot);
            }
            self.end()?;
            scores.add(&self.known);
        }
        Ok(())
    }
}

impl<S: Simd, H: Hunter<W> + 'static, const W: usize> Seat for Seated<S, H, W> {
    fn play(&mut self, ships: &[Ship], seeds: &[u32], scores: &mut Scores) -> Result<(), Fault> {
        match &mut self.batches {
            Some(batches) => batches.play(ships, seeds, scores),
            None => vectorized!(self.simd, self.play_all(ships, seeds, scores)),
        }
    }

    #[inline(always)]
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.known.begin();
        self.hunter.begin(seed)
    }

    fn aim(&mut self) -> Result<Cell, Fault> {
        self.next_shot().map(Bits::<W>::cell)
    }

    fn hear(&mut self, cell: Cell, answer: Answer) {
        self.tell(Bits::<W>::spot(cell), answer);
    }

    #[inline(always)]
    fn end(&mut self) -> Result<(), Fault> {
        self.hunter.end()
    }

    fn heat(&mut self) -> Option<Vec<f64>> {
        let heat = self.hunter.heat(&self.known)?;
        Some(self.known.board.spots().map(|spot| heat[spot]).collect())
    }
}
