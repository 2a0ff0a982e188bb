//! Strategies from outside this crate.

use super::{Bits, Fault, Hunter, Knowledge};
use crate::games::battleships::{Answer, Cell, Rules};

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

    /// The next shot. One that is off the board or already tried ends the batch with an error.
    fn aim(&mut self, view: &View) -> Cell;

    /// The answer to the last shot.
    fn hear(&mut self, cell: Cell, answer: Answer) {
        let _ = (cell, answer);
    }
}

/// The board as the shooter knows it, with all that the built-in strategies deduce.
pub struct View<'a> {
    rules: &'a Rules,
    stride: usize,
    untried: &'a [u64],
    possible: &'a [u64],
    hits: &'a [u64],
    open: &'a [u64],
    afloat: &'a crate::games::battleships::knowledge::Afloat,
}

impl View<'_> {
    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        self.rules
    }

    /// Whether the cell is on the board and has not been shot.
    pub fn is_untried(&self, cell: Cell) -> bool {
        self.has(self.untried, cell)
    }

    /// Whether the cell is untried and not known to be water.
    pub fn is_possible(&self, cell: Cell) -> bool {
        self.has(self.possible, cell)
    }

    /// Whether the cell was shot, and held a ship.
    pub fn is_hit(&self, cell: Cell) -> bool {
        self.has(self.hits, cell)
    }

    /// The untried cells that are not known to be water, in reading order. While the game lasts
    /// there is at least one.
    pub fn possible(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells(self.possible)
    }

    /// The hits that may belong to a ship afloat, in reading order.
    pub fn open_hits(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells(self.open)
    }

    /// The lengths of the ships that are not known to be sunk, shortest first.
    pub fn afloat(&self) -> impl Iterator<Item = usize> + '_ {
        self.afloat.ships()
    }

    #[inline]
    fn has(&self, words: &[u64], cell: Cell) -> bool {
        cell.row.max(cell.column) < self.rules.size && {
            let spot = cell.index(self.stride);
            words[spot / 64] >> (spot % 64) & 1 == 1
        }
    }

    #[inline]
    fn cells(&self, words: &[u64]) -> impl Iterator<Item = Cell> {
        let stride = self.stride as u32;
        let spots = words.iter().zip((0..).step_by(64)).flat_map(|(&word, first)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros())
        });
        spots.map(move |spot| Cell {
            row: (spot / stride) as usize,
            column: (spot % stride) as usize,
        })
    }
}

pub(in crate::games::battleships) struct Guest(pub Box<dyn Strategy>);

impl<const W: usize> Hunter<W> for Guest {
    const QUICK: bool = false;

    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.0.begin(seed);
        Ok(())
    }

    fn aim(&mut self, known: &Knowledge<W>) -> Result<usize, Fault> {
        let view = View {
            rules: &known.rules,
            stride: Bits::<W>::STRIDE,
            untried: &known.untried.0,
            possible: &known.possible.0,
            hits: &known.hits.0,
            open: &known.open.0,
            afloat: &known.afloat,
        };
        let cell = self.0.aim(&view);
        if view.is_untried(cell) {
            return Ok(Bits::<W>::spot(cell));
        }
        let off_board = cell.row.max(cell.column) >= known.rules.size;
        let wrong = if off_board { "is off the board" } else { "was already tried" };
        Err(Fault::Broke(format!("it fired at {cell}, which {wrong}").into()))
    }

    fn hear(&mut self, spot: usize, answer: Answer) {
        self.0.hear(Bits::<W>::cell(spot), answer);
    }
}
