//! All that matters of a game so far.

use crate::games::battleships::bits::{Bits, SMALL};
use crate::games::battleships::knowledge::Knowledge;
use crate::games::battleships::{Cell, Feedback, Touching};
use crate::rng::mix;

pub(in super::super) type Board = Bits<SMALL>;
pub(in super::super) const STEPS: [usize; 2] = Board::STEPS;
/// One more than the longest ship.
pub(super) const LENGTHS: usize = Board::SIDE + 1;

/// The layouts that agree with a position are exactly those that agree with all the answers, in
/// their order: a sinking limits its ship to the hits before it, and no ship afloat is all hits.
#[derive(Clone)]
pub(in crate::games::battleships) struct Position {
    pub size: usize,
    /// Ships do not touch.
    pub apart: bool,
    /// Sinkings are announced.
    pub announces: bool,
    pub possible: Board,
    pub open: Board,
    /// The ships afloat, by length.
    pub afloat: [u8; LENGTHS],
    /// For each sunk ship whose cells are in doubt, the sets of open hits that may be its own.
    pub wrecks: Vec<Vec<Board>>,
}

/// One of the eight ways to turn or mirror a board.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    last: usize,
    /// Bit 0 mirrors the rows, bit 1 the columns, and bit 2 then swaps them.
    way: u8,
}

impl Turn {
    fn mirror(self, Cell { row, column }: Cell) -> Cell {
        let mirror = |at, bit| if self.way & bit == 0 { at } else { self.last - at };
        Cell { row: mirror(row, 1), column: mirror(column, 2) }
    }

    fn swap(self, cell: Cell) -> Cell {
        if self.way & 4 == 0 { cell } else { Cell { row: cell.column, column: cell.row } }
    }

    fn apply(self, cells: Board) -> Board {
        cells.spots().map(|spot| Board::spot(self.swap(self.mirror(Board::cell(spot))))).collect()
    }

    pub fn undo(self, spot: usize) -> usize {
        Board::spot(self.mirror(self.swap(Board::cell(spot))))
    }
}

impl Position {
    pub fn of(known: &Knowledge<SMALL>) -> Self {
        let open_part = |lines: &Vec<Board>| lines.iter().map(|&line| line & known.open).collect();
        Self {
            size: known.rules.size,
            apart: known.rules.touching == Touching::No,
            announces: known.rules.feedback == Feedback::Sunk,
            possible: known.possible,
            open: known.open,
            afloat: std::array::from_fn(|length| known.afloat.count(length) as u8),
            wrecks: known.wrecks().iter().map(open_part).collect(),
        }
    }

    /// The position, turned to the lowest of its images if it is one that recurs.
    pub(super) fn standard(known: &Knowledge<SMALL>) -> (Self, Turn) {
        let mut position = Self::of(known);
        let turn = |way| Turn { last: known.rules.size - 1, way };
        if !position.recurs() {
            return (position, turn(0));
        }
        let ruled_out = known.board - position.possible;
        let image = |way| (turn(way).apply(position.open), turn(way).apply(ruled_out), way);
        let (open, ruled_out, way) = (1..8).map(image).fold(image(0), Ord::min);
        (position.open, position.possible) = (open, known.board - ruled_out);
        (position, turn(way))
    }

    /// Whether it is early enough to be met again in other games.
    pub fn recurs(&self) -> bool {
        self.wrecks.is_empty() && self.possible.count() + 32 >= self.size * self.size
    }

    /// The samples to spend on it. Positions near the start are few and cached, so they get more.
    pub fn effort(&self, usual: usize) -> usize {
        usual << (self.possible.count().saturating_sub(80) / 3).min(5)
    }

    #[inline(always)]
    pub fn shortest_beyond_one(&self) -> Option<usize> {
        self.lengths().find(|&length| length > 1)
    }

    /// The lengths afloat, shortest first and each once.
    #[inline(always)]
    pub fn lengths(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..LENGTHS).filter(|&length| self.afloat[length] > 0)
    }

    pub(super) fn fingerprint(&self) -> u64 {
        [self.possible.0, self.open.0].as_flattened().iter().fold(0, |hash, word| mix(hash ^ word))
    }

    /// The bows, across and down, of a ship that lies wholly in `cells`.
    #[inline(always)]
    pub fn bows_within(cells: Board, length: usize) -> [Board; 2] {
        [cells.bows(length, STEPS[0]), cells.bows(length, STEPS[1]).only_if(length > 1)]
    }

    /// Where a ship afloat could lie if it were the only one.
    pub(super) fn berths(&self, length: usize) -> [Board; 2] {
        let mut berths = Self::bows_within(self.possible | self.open, length);
        for (bows, step) in berths.iter_mut().zip(STEPS) {
            if self.announces {
                *bows -= self.open.bows(length, step);
            }
            if self.apart {
                *bows -= self.open << step | self.open >> (length * step);
            }
        }
        berths
    }
}
