//! Whether some layout would have given all the replies so far, on a board of any size.
//!
//! It keeps one such layout as a *witness*. When a reply refutes that, a backtracking search looks
//! for another: ships cover the hits in reading order, and the rest go into untried water. The
//! problem is NP-complete, so the search is bounded, and only a finished one proves anything.

use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, Hull, Square};
use crate::battleships::referee::Reply;
use crate::battleships::{Answer, Rules};

/// The hulls that one search may try.
const MOST_STEPS: usize = 200_000;
const NO_LAYOUT: &str = "no layout of the fleet agrees with that and the answers before it";

/// The replies of one game, known not to contradict each other as far as that can be told.
#[derive(Clone)]
pub(in crate::battleships) struct History {
    rules: Rules,
    grid: Grid,
    board: Bitboard,
    /// By square: the number of the shot at it, and the reply.
    replies: Box<[Option<(usize, Reply)>]>,
    shots: usize,
    hits: Bitboard,
    /// The board without the misses.
    unmissed: Bitboard,
    /// A layout that agrees with the replies. It is empty at first, and after a search that was cut off.
    witness: Vec<Hull>,
}

/// The search was cut off.
struct Undecided;

impl History {
    pub fn new(rules: &Rules) -> Self {
        let grid = rules.grid();
        Self {
            rules: rules.clone(),
            grid,
            board: Bitboard::full(grid),
            replies: vec![None; grid.table_length()].into(),
            shots: 0,
            hits: Bitboard::empty(grid),
            unmissed: Bitboard::full(grid),
            witness: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.replies.fill(None);
        self.shots = 0;
        self.hits.clear();
        self.unmissed.clone_from(&self.board);
    }

    pub fn hits_to_come(&self) -> usize {
        self.rules.ship_cells() - self.hits.len()
    }

    /// Adds the reply to a shot at an untried square, unless it cannot be true.
    pub fn add(&mut self, square: Square, reply: Reply) -> Result<(), &'static str> {
        self.check_counts(reply)?;
        self.replies[square] = Some((self.shots, reply));
        if reply.hit {
            self.hits.insert(square)
        } else {
            self.unmissed.remove(square)
        }
        if self.calls_for_search(square, reply) {
            match self.search() {
                Ok(Some(witness)) => self.witness = witness,
                Err(Undecided) => self.witness.clear(),
                Ok(None) => {
                    self.replies[square] = None;
                    self.hits.remove(square);
                    self.unmissed.insert(square);
                    return Err(NO_LAYOUT);
                }
            }
        }
        self.shots += 1;
        Ok(())
    }

    /// Adds the shot that ended the game, without being told which ship it sank.
    pub fn add_last_hit(&mut self, square: Square) -> Result<(), &'static str> {
        if !self.rules.announces_sinkings() {
            return self.add(square, Answer::Hit.into());
        }
        let mut lengths = self.rules.fleet().to_vec();
        lengths.dedup();
        let sank = |&length: &usize| self.add(square, Answer::Sunk(length).into()).is_ok();
        lengths.iter().any(sank).then_some(()).ok_or(NO_LAYOUT)
    }

    /// What is wrong wherever the ships lie.
    fn check_counts(&self, reply: Reply) -> Result<(), &'static str> {
        Err(match reply.sunk() {
            _ if self.hits_to_come() == 0 => "the fleet is already sunk",
            Some(_) if !self.rules.announces_sinkings() => "these rules announce no sinkings",
            Some(length) if !self.rules.fleet().contains(&length) => "no ship has that length",
            None if !reply.hit && self.unmissed.len() == self.rules.ship_cells() => {
                "that leaves too few cells for the fleet"
            }
            _ => return Ok(()),
        })
    }

    fn calls_for_search(&self, square: Square, reply: Reply) -> bool {
        let struck = |hull: &&Hull| hull.squares(self.grid.stride).any(|part| part == square);
        match self.witness.iter().find(struck) {
            Some(&hull) => !reply.hit || !self.explains_sinkings(hull),
            // Without a witness, misses are too many to search after each.
            None => reply.hit || (self.witness.is_empty() && self.shots == 0),
        }
    }

    /// Whether a ship here would have been announced as sunk just when it was.
    fn explains_sinkings(&self, hull: Hull) -> bool {
        let replies = hull.squares(self.grid.stride).map(|square| self.replies[square]);
        let is_sunk = self.rules.announces_sinkings() && replies.clone().all(|shot| shot.is_some());
        let last = replies.clone().flatten().map(|(shot, _)| shot).max().filter(|_| is_sunk);
        replies
            .flatten()
            .all(|(shot, reply)| reply.sunk() == (Some(shot) == last).then(|| hull.length()))
    }

    fn search(&self) -> Result<Option<Vec<Hull>>, Undecided> {
        let (left, placed) = (self.rules.fleet().to_vec(), Vec::new());
        let mut search = Backtracking { history: self, left, placed, steps: MOST_STEPS };
        Ok(search.extend(&self.unmissed, &self.hits, None)?.then_some(search.placed))
    }
}

struct Backtracking<'a> {
    history: &'a History,
    /// The lengths of the ships still to place, longest first.
    left: Vec<usize>,
    placed: Vec<Hull>,
    steps: usize,
}

impl Backtracking<'_> {
    /// Whether the ships left fit into `free` and cover `uncovered`. `previous` is the last ship
    /// that went into untried water.
    fn extend(
        &mut self,
        free: &Bitboard,
        uncovered: &Bitboard,
        previous: Option<Hull>,
    ) -> Result<bool, Undecided> {
        if let Some(hit) = uncovered.first() {
            return self.cover(hit, free, uncovered);
        }
        let Some(&length) = self.left.first() else { return Ok(true) };
        // Ships of one length are interchangeable, so they are placed in one order only.
        let is_next = |hull| previous.is_none_or(|twin| twin.length() != length || twin < hull);
        for axis in Axis::BOTH.into_iter().take(length) {
            for bow in free.bows(length, axis).squares() {
                let hull = Hull::new(length, axis, bow);
                if is_next(hull) && self.try_ship(0, hull, free, uncovered)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn cover(
        &mut self,
        hit: Square,
        free: &Bitboard,
        uncovered: &Bitboard,
    ) -> Result<bool, Undecided> {
        let stride = self.history.grid.stride;
        for ship in 0..self.left.len() {
            let length = self.left[ship];
            let is_like_last = ship > 0 && self.left[ship - 1] == length;
            for axis in Axis::BOTH.into_iter().take(if is_like_last { 0 } else { length }) {
                for back in 0..length {
                    let hull = Hull::new(length, axis, hit.back(back * axis.step(stride)));
                    if hull.squares(stride).all(|square| free.contains(square))
                        && self.history.explains_sinkings(hull)
                        && self.try_ship(ship, hull, free, uncovered)?
                    {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn try_ship(
        &mut self,
        ship: usize,
        hull: Hull,
        free: &Bitboard,
        uncovered: &Bitboard,
    ) -> Result<bool, Undecided> {
        // A step costs more on a larger board.
        let cost = 1 + self.history.grid.area() / 256;
        self.steps = self.steps.checked_sub(cost).ok_or(Undecided)?;
        let in_untried_water = uncovered.is_empty().then_some(hull);
        let (mut free, mut uncovered) = (free.clone(), uncovered.clone());
        free.remove_hull(hull, self.history.rules.keeps_ships_apart());
        uncovered.remove_hull(hull, false);
        if uncovered.shared_with(&free) < uncovered.len() {
            return Ok(false);
        }
        self.left.remove(ship);
        self.placed.push(hull);
        let is_whole = self.extend(&free, &uncovered, in_untried_water)?;
        if !is_whole {
            self.placed.pop();
            self.left.insert(ship, hull.length());
        }
        Ok(is_whole)
    }
}
