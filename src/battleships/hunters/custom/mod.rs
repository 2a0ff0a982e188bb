//! Strategies that other crates write.

mod view;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use view::{Position, View};

use super::{Fault, Hunter, Reply, Square};
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::Hull;
use crate::battleships::knowledge::Knowledge;
use crate::battleships::{Answer, Cell, Rules, Ship, Shot};
use crate::stop::Stop;

/// A way of hunting. It sees only what a player at the table would.
///
/// ```
/// use rollcast::Batch;
/// use rollcast::battleships::{Cell, Contender, Rules, Strategy, View};
///
/// /// Reads the board like a page, skipping the cells that cannot hold a ship.
/// struct Reader;
///
/// impl Strategy for Reader {
///     fn aim(&mut self, view: &View) -> Cell {
///         view.possible().next().expect("a ship is afloat")
///     }
/// }
///
/// let entered = [Contender::custom("reader", |_| Reader)?, Contender::builtin("random")?];
/// let results = Batch::new(1000).battleships(&Rules::default(), &entered)?;
/// assert!(results.difference("reader", "random").unwrap().mean < 0.0);
/// # Ok::<(), rollcast::Error>(())
/// ```
pub trait Strategy {
    /// A game begins. For results that are the same on any number of threads, forget all earlier
    /// games, and take any randomness from `seed`.
    fn begin(&mut self, seed: u32) {
        let _ = seed;
    }

    /// The next shot. One that is off the board or already tried ends the batch with an error, and
    /// so does a panic.
    fn aim(&mut self, view: &View) -> Cell;

    /// The answer to the last shot.
    fn hear(&mut self, cell: Cell, answer: Answer) {
        let _ = (cell, answer);
    }
}

/// For a strategy that is chosen at run time.
impl Strategy for Box<dyn Strategy + '_> {
    fn begin(&mut self, seed: u32) {
        (**self).begin(seed);
    }

    fn aim(&mut self, view: &View) -> Cell {
        (**self).aim(view)
    }

    fn hear(&mut self, cell: Cell, answer: Answer) {
        (**self).hear(cell, answer);
    }
}

/// A [`Strategy`] as a [`Hunter`]. It keeps the strategy's [`View`], and checks its shots.
pub(in crate::battleships) struct CustomHunter<'a> {
    strategy: Box<dyn Strategy + 'a>,
    known: Knowledge,
    past: Vec<Vec<Ship>>,
    stop: Stop,
    /// What went wrong while it heard a reply.
    heard: Result<(), Fault>,
}

impl<'a> CustomHunter<'a> {
    pub fn new(
        make: impl FnOnce() -> Box<dyn Strategy + 'a>,
        rules: &Rules,
        stop: &Stop,
    ) -> Result<Self, Fault> {
        let (strategy, known) = (catching_panics(make)?, Knowledge::new(rules));
        Ok(Self { strategy, known, past: Vec::new(), stop: stop.clone(), heard: Ok(()) })
    }

    #[inline]
    fn check_hearing(&mut self) -> Result<(), Fault> {
        if self.heard.is_ok() { Ok(()) } else { std::mem::replace(&mut self.heard, Ok(())) }
    }
}

/// A strategy that has panicked is never called again, so its state does not matter.
#[inline]
pub(in crate::battleships) fn catching_panics<T>(call: impl FnOnce() -> T) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied());
        Fault::Strategy(format!("it panicked: {}", message.unwrap_or("no message")).into())
    })
}

/// The square of a shot, or why the shot is not allowed.
#[inline]
pub(in crate::battleships) fn untried_square(
    known: &Knowledge,
    cell: Cell,
) -> Result<Square, String> {
    let wrong = match known.grid.contains(cell).then(|| known.grid.square(cell)) {
        Some(square) if known.untried.contains(square) => return Ok(square),
        Some(_) => "was already tried",
        None => "is off the board",
    };
    Err(format!("it fired at {cell}, which {wrong}"))
}

impl Hunter for CustomHunter<'_> {
    fn studies(&self) -> bool {
        true
    }

    fn study(&mut self, past: &[Hull]) {
        self.past = Ship::fleets(&self.known.rules, past);
    }

    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.known.begin();
        catching_panics(|| self.strategy.begin(seed))
    }

    #[inline]
    fn aim(&mut self) -> Result<Square, Fault> {
        self.check_hearing()?;
        if self.stop.is_requested() {
            return Err(Fault::Stopped);
        }
        let cell = catching_panics(|| self.strategy.aim(&View::of(&self.known, &self.past)))?;
        untried_square(&self.known, cell).map_err(|wrong| Fault::Strategy(wrong.into()))
    }

    #[inline]
    fn hear(&mut self, square: Square, reply: Reply) {
        self.known.hear(square, reply);
        let shot = Shot::of(self.known.grid, square, reply);
        if let Err(fault) = catching_panics(|| self.strategy.hear(shot.cell, shot.answer)) {
            self.heard = Err(fault);
        }
    }

    fn end(&mut self) -> Result<(), Fault> {
        self.check_hearing()
    }
}
