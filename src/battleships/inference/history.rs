//! Whether some layout would have given all the replies so far, on a board of any size.
//!
//! It keeps one such layout as a *witness*. When a reply refutes that, a backtracking search looks
//! for another: ships cover the hits in reading order, and the rest go into untried water. The
//! problem is NP-complete, so the search is bounded, and only a finished one proves anything.

use std::collections::BTreeSet;

use crate::battleships::answer::Reply;
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, Halo, Hull, Square};
use crate::battleships::{Rules, Shot};

/// The hulls that one search may try.
const MOST_STEPS: usize = 200_000;
pub(in crate::battleships) const NO_LAYOUT: &str =
    "no layout of the fleet agrees with that and the answers before it";

/// The replies of one game, known not to contradict each other as far as that can be told.
#[derive(Clone)]
pub(in crate::battleships) struct History {
    pub(super) rules: Rules,
    grid: Grid,
    board: Bitboard,
    /// By square: the number of the shot at it, and the reply.
    replies: Box<[Option<(usize, Reply)>]>,
    shots: usize,
    pub(super) hits: Bitboard,
    /// By a ship's number: the hits that named it.
    named: [u8; 256],
    /// The board without the misses.
    pub(super) unmissed: Bitboard,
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
            named: [0; 256],
            unmissed: Bitboard::full(grid),
            witness: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.replies.fill(None);
        self.shots = 0;
        self.hits.clear();
        self.named.fill(0);
        self.unmissed.clone_from(&self.board);
    }

    /// Starts a game whose fleet is known. With that as the witness, no reply needs a search.
    pub fn restart_with(&mut self, fleet: &[Hull]) {
        self.clear();
        fleet.clone_into(&mut self.witness);
    }

    /// Whether some layout that agrees with the replies has a ship on this untried square. If the
    /// search is cut off, nothing is proved and the answer is yes.
    pub fn may_hold_ship(&self, square: Square) -> bool {
        if self.witness.iter().rev().any(|&ship| self.can_move_onto(ship, square)) {
            return true;
        }
        let mut to_cover = self.hits.clone();
        to_cover.insert(square);
        Backtracking::new(self).cover(square, &self.unmissed, &to_cover).unwrap_or(true)
    }

    /// Whether this ship of the witness could lie on `square` while the others stay where they are.
    fn can_move_onto(&self, ship: Hull, square: Square) -> bool {
        let (grid, halo) = (self.grid, self.rules.halo());
        let hits = |hull: Hull| hull.squares(grid.stride).filter(|&part| self.hits.contains(part));
        Hull::all_through(square, ship.length(), grid.stride).any(|moved| {
            let is_clear = |&other: &Hull| {
                other == ship || halo.allows_ships(grid.ends(moved), grid.ends(other))
            };
            moved.squares(grid.stride).all(|part| self.unmissed.contains(part))
                && hits(moved).eq(hits(ship))
                && self.explains_replies(moved)
                && self.witness.iter().all(is_clear)
        })
    }

    pub fn hits_to_come(&self) -> usize {
        self.rules.ship_cells() - self.hits.len()
    }

    /// Adds a shot at an untried cell of the board, unless its answer cannot be true.
    pub fn add_shot(&mut self, shot: Shot) -> Result<(Square, Reply), String> {
        let (square, reply) = (self.grid.square(shot.cell), shot.reply(self.grid)?);
        let feedback = self.rules.feedback();
        if !reply.has_form_of(feedback) {
            let lack = if reply.sinks && !self.rules.announces_sinkings() {
                "these rules announce no sinkings, so "
            } else {
                ""
            };
            return Err(format!(
                "{lack}the answers under feedback {feedback} are {}",
                feedback.answers()
            ));
        }
        self.add(square, reply)?;
        Ok((square, reply))
    }

    pub fn add(&mut self, square: Square, reply: Reply) -> Result<(), &'static str> {
        self.check_counts(reply)?;
        reply.number().into_iter().for_each(|number| self.named[number] += 1);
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
                    reply.number().into_iter().for_each(|number| self.named[number] -= 1);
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
    pub fn add_last_hit(&mut self, square: Square) -> Result<Reply, &'static str> {
        let (stride, mut replies) = (self.grid.stride, BTreeSet::new());
        for (number, &length) in (1..).zip(self.rules.fleet()) {
            let is_hit = |part| part == square || self.hits.contains(part);
            let ships = Hull::all_through(square, length, stride)
                .filter(|ship| ship.squares(stride).all(is_hit));
            replies.extend(
                ships.map(|ship| Reply::of_hit(self.rules.feedback(), (number, ship), true)),
            );
        }
        replies.into_iter().find(|&reply| self.add(square, reply).is_ok()).ok_or(NO_LAYOUT)
    }

    /// Where no sinkings were told: the ships that are all hits, if those are the same in every
    /// layout. Else one that is in doubt.
    pub fn sunk_ships(&self) -> Result<Vec<Hull>, Hull> {
        let (stride, lengths) = (self.grid.stride, BTreeSet::from_iter(self.rules.fleet()));
        let mut sunk = Vec::new();
        for (&length, axis) in lengths
            .into_iter()
            .flat_map(|length| Axis::BOTH.into_iter().take(*length).map(move |axis| (length, axis)))
        {
            for ship in
                self.hits.bows(length, axis).squares().map(|bow| Hull::new(length, axis, bow))
            {
                let is_possible = |excluded: Option<Hull>| {
                    let mut search = Backtracking { excluded, ..Backtracking::new(self) };
                    let at = search.left.partition_point(|&longer| longer > length);
                    let found = match excluded {
                        Some(_) => search.cover(ship.stern(stride), &self.unmissed, &self.hits),
                        None => search.try_ship(at, ship, &self.unmissed, &self.hits),
                    };
                    found.unwrap_or(true)
                };
                if is_possible(None) {
                    sunk.push((!is_possible(Some(ship))).then_some(ship).ok_or(ship)?);
                }
            }
        }
        Ok(sunk)
    }

    /// What is wrong wherever the ships lie.
    fn check_counts(&self, reply: Reply) -> Result<(), &'static str> {
        let fleet = self.rules.fleet();
        let is_afloat = |number: usize| usize::from(self.named[number]) < fleet[number - 1];
        Err(match (reply.length(), reply.number()) {
            _ if self.hits_to_come() == 0 => "the fleet is already sunk",
            (length @ 1.., _) if !fleet.contains(&length) => "no ship has that length",
            (_, Some(number)) if number > fleet.len() => "no ship has that number",
            (length @ 1.., Some(number)) if fleet[number - 1] != length => {
                "that ship has another length, as ships are numbered longest first"
            }
            (_, Some(number)) if !is_afloat(number) => "that ship is already sunk",
            _ if !reply.hit && self.unmissed.len() == self.rules.ship_cells() => {
                "that leaves too few cells for the fleet"
            }
            _ => return Ok(()),
        })
    }

    fn calls_for_search(&self, square: Square, reply: Reply) -> bool {
        let struck = |hull: &&Hull| hull.squares(self.grid.stride).any(|part| part == square);
        match self.witness.iter().find(struck) {
            Some(&hull) => !self.explains_replies(hull),
            // Without a witness, misses are too many to search after each.
            None => reply.hit || (self.witness.is_empty() && self.shots == 0),
        }
    }

    /// Whether a ship here would have given the replies that were heard at its squares.
    pub(super) fn explains_replies(&self, hull: Hull) -> bool {
        let heard = hull.squares(self.grid.stride).filter_map(|square| self.replies[square]);
        let (hits, latest) = (heard.clone().count(), heard.clone().max());
        let number = latest.and_then(|(_, reply)| reply.number());
        let is_that_ship = |number: usize| {
            self.rules.fleet()[number - 1] == hull.length()
                && usize::from(self.named[number]) == hits
        };
        let is_true = |(shot, reply)| {
            let is_last = hits == hull.length() && latest == Some((shot, reply));
            reply == Reply::of_hit(self.rules.feedback(), (number.unwrap_or(0), hull), is_last)
        };
        number.is_none_or(is_that_ship) && heard.into_iter().all(is_true)
    }

    fn search(&self) -> Result<Option<Vec<Hull>>, Undecided> {
        let mut search = Backtracking::new(self);
        Ok(search.extend(&self.unmissed, &self.hits, None)?.then_some(search.placed))
    }
}

struct Backtracking<'a> {
    history: &'a History,
    /// The lengths of the ships still to place, longest first.
    left: Vec<usize>,
    placed: Vec<Hull>,
    steps: usize,
    /// A position on hits that no ship may take.
    excluded: Option<Hull>,
}

impl<'a> Backtracking<'a> {
    fn new(history: &'a History) -> Self {
        let left = history.rules.fleet().to_vec();
        Self { history, left, placed: Vec::new(), steps: MOST_STEPS, excluded: None }
    }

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
            if ship > 0 && self.left[ship - 1] == length {
                continue;
            }
            for hull in Hull::all_through(hit, length, stride) {
                if hull.squares(stride).all(|square| free.contains(square))
                    && self.excluded != Some(hull)
                    && self.history.explains_replies(hull)
                    && self.try_ship(ship, hull, free, uncovered)?
                {
                    return Ok(true);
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
        free.remove_hull(hull, self.history.rules.halo());
        uncovered.remove_hull(hull, Halo::None);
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
