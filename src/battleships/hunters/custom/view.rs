//! What a strategy of another crate may know, in cells rather than bitboards.

use std::{array, fmt};

use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::inference::History;
use crate::battleships::knowledge::Knowledge;
use crate::battleships::{Answer, Cell, Rules, Ship, Shot};
use crate::error::{Error, Result};

/// The board as the shooter knows it, with all that the built-in strategies deduce.
///
/// To make one for a test, see [`Position`].
#[derive(Clone, Copy)]
pub struct View<'a> {
    known: &'a Knowledge,
    past: &'a [Vec<Ship>],
}

impl<'a> View<'a> {
    pub(in crate::battleships) fn of(known: &'a Knowledge, past: &'a [Vec<Ship>]) -> Self {
        Self { known, past }
    }

    /// The rules of the game. They name the hider only if it is `uniform` or `sequential`.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.known.rules
    }

    /// Other fleets of the same hider, as many as [`Rules::past`] says.
    pub fn past(&self) -> &[Vec<Ship>] {
        self.past
    }

    /// Whether the cell is on the board and has not been shot.
    #[inline]
    pub fn is_untried(&self, cell: Cell) -> bool {
        self.has(&self.known.untried, cell)
    }

    /// Whether the cell is untried and not known to be water.
    ///
    /// Only where ships may not share a side is any untried cell known to be water: those at which
    /// a ship would bend or touch a hit, and those around a ship that is known to be whole. It does not ask whether a ship
    /// afloat has room there, or leaves room for the others. So a cell in a gap that is too short
    /// for any ship is still possible.
    #[inline]
    pub fn is_possible(&self, cell: Cell) -> bool {
        self.has(&self.known.possible, cell)
    }

    /// Whether the cell was shot, and held a ship.
    #[inline]
    pub fn is_hit(&self, cell: Cell) -> bool {
        self.has(&self.known.hits, cell)
    }

    /// The cells of which [`Self::is_possible`] holds, in reading order. While the game lasts
    /// there is at least one.
    #[inline]
    pub fn possible(&self) -> impl Iterator<Item = Cell> + '_ {
        self.known.possible.squares().map(|square| self.known.grid.cell(square))
    }

    /// The hits that may belong to a ship afloat, in reading order.
    #[inline]
    pub fn open_hits(&self) -> impl Iterator<Item = Cell> + '_ {
        self.known.open.squares().map(|square| self.known.grid.cell(square))
    }

    /// The lengths of the ships that are not known to be sunk, shortest first.
    pub fn afloat(&self) -> impl Iterator<Item = usize> + '_ {
        self.known.afloat.ships()
    }

    /// How many ships of this length are not known to be sunk.
    #[inline]
    pub fn count_afloat(&self, length: usize) -> usize {
        self.known.afloat.count(length)
    }

    /// Writes a mark for each cell in reading order: 0 if it is untried, 1 for a miss, 2 for an open
    /// hit, and 3 for a hit that is known to be part of a sunk ship.
    ///
    /// It panics unless `board` has a place for each cell.
    pub fn fill_board(&self, board: &mut [i8]) {
        let Knowledge { untried, hits, open, .. } = self.known;
        // A mark's low bit is set for a miss or a sunk ship, and its high bit for any hit.
        let words = |at| [!(untried.word(at) | open.word(at)), hits.word(at)];
        self.fill(board, words, |bits| {
            let [low, high] = bits.map(|bits| BYTES[usize::from(bits)]);
            (low + 2 * high).to_le_bytes().map(u8::cast_signed)
        });
    }

    /// Writes [`Self::is_possible`] for each cell in reading order, and panics like [`Self::fill_board`].
    pub fn fill_possible(&self, possible: &mut [bool]) {
        self.fill(possible, |at| [self.known.possible.word(at)], |[bits]| BOOLS[usize::from(bits)]);
    }

    /// Fills `cells` eight at a time. `words` gives one word of each of some sets, and `eight` turns
    /// eight bits of each set into cells. Whatever spills over the end of a row is overwritten by the next.
    #[inline(always)]
    fn fill<T: Copy, const SETS: usize>(
        &self,
        cells: &mut [T],
        words: impl Fn(usize) -> [u64; SETS],
        eight: impl Fn([u8; SETS]) -> [T; 8],
    ) {
        let (grid, mut filled_rows) = (self.known.grid, 0);
        assert_eq!(cells.len(), grid.area(), "there must be a place for each cell");
        let two_words = |at: usize| -> [u128; SETS] {
            let (low, high) = (words(at), words(at + 1));
            array::from_fn(|set| u128::from(low[set]) | u128::from(high[set]) << 64)
        };
        // The sets of a small board stay in registers, and each row takes one step of 16 cells.
        if grid.columns <= 16 && grid.rows * grid.stride <= 128 {
            let mut bits = two_words(0);
            while let Some(room) = cells[filled_rows * grid.columns..].first_chunk_mut::<16>() {
                room[..8].copy_from_slice(&eight(bits.map(|bits| bits as u8)));
                room[8..].copy_from_slice(&eight(bits.map(|bits| (bits >> 8) as u8)));
                bits = bits.map(|bits| bits >> (grid.stride % 64));
                filled_rows += 1;
            }
        }
        for row in filled_rows..grid.rows {
            for column in (0..grid.columns).step_by(8) {
                let square = row * grid.stride + column;
                let new = eight(two_words(square / 64).map(|bits| (bits >> (square % 64)) as u8));
                let rest = &mut cells[row * grid.columns + column..];
                match rest.first_chunk_mut() {
                    Some(room) => *room = new,
                    None => rest.iter_mut().zip(new).for_each(|(cell, new)| *cell = new),
                }
            }
        }
    }

    #[inline]
    fn has(&self, squares: &Bitboard, cell: Cell) -> bool {
        self.known.grid.contains(cell) && squares.contains(self.known.grid.square(cell))
    }
}

/// For each eight bits, the word whose eight bytes are those bits.
static BYTES: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// The same as [`BYTES`], as `bool`s.
static BOOLS: [[bool; 8]; 256] = {
    let (mut table, mut at) = ([[false; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = (at / 8) >> (at % 8) & 1 == 1;
        at += 1;
    }
    table
};

/// The board, a row a line: `X` is a hit, `.` a miss, `~` deduced water and `?` a possible cell.
impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for cell in self.known.grid.cells() {
            let mark = match self.is_untried(cell) {
                false if self.is_hit(cell) => 'X',
                false => '.',
                true if self.is_possible(cell) => '?',
                true => '~',
            };
            let after = if cell.column + 1 == self.known.grid.columns { '\n' } else { ' ' };
            write!(f, "{mark}{after}")?;
        }
        Ok(())
    }
}

/// A game so far, which you set up shot by shot. It gives the [`View`] that a strategy would get.
///
/// ```
/// use rollcast::battleships::{Answer, Position, Rules};
///
/// let mut position = Position::new(&Rules::default());
/// position.hear("b2".parse()?, Answer::HIT)?;
/// assert!(!position.view().is_possible("a1".parse()?));
/// assert!(position.hear("a1".parse()?, Answer::HIT).is_err());
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone)]
pub struct Position {
    known: Knowledge,
    history: History,
}

impl Position {
    /// Before the first shot.
    pub fn new(rules: &Rules) -> Self {
        Self { known: Knowledge::new(&rules.as_told()), history: History::new(rules) }
    }

    /// Adds a shot and its answer. It is refused, and changes nothing, if the cell is not untried
    /// or if a search of bounded length proves that no fleet would have given these answers.
    pub fn hear(&mut self, cell: Cell, answer: Answer) -> Result<()> {
        let shot = Shot::new(cell, answer);
        let refuse = |reason: &str| Error::Invalid(format!("{shot}: {reason}"));
        if !self.view().is_untried(shot.cell) {
            return Err(refuse("that is no untried cell of the board"));
        }
        let (square, reply) = self.history.add_shot(shot).map_err(|reason| refuse(&reason))?;
        self.known.hear(square, reply);
        Ok(())
    }

    /// What a strategy would be shown now.
    pub fn view(&self) -> View<'_> {
        View::of(&self.known, &[])
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.view().fmt(f)
    }
}
