//! Whether some layout would have given all the replies so far, on a board of any size.
//!
//! It keeps one such layout as a *witness*. When a reply refutes that, a [`Search`] looks for
//! another. The problem is NP-complete, so the search is bounded, and only a finished one proves anything.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use super::search::{Group, Halt, Search};
use crate::battleships::answer::Reply;
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, Halo, Hull, Square};
use crate::battleships::knowledge::Knowledge;
use crate::battleships::{Rules, Shot};

/// The most steps that one search may take.
const MOST_STEPS: usize = 200_000;
pub(in crate::battleships) const NO_LAYOUT: &str =
    "no layout of the fleet agrees with that and the answers before it";

/// The replies of one game. As far as the search can tell, they do not contradict each other.
#[derive(Clone)]
pub(in crate::battleships) struct History {
    pub(super) rules: Rules,
    grid: Grid,
    board: Bitboard,
    /// By square: the number of the shot at it, and the reply.
    replies: Box<[Option<(usize, Reply)>]>,
    shots: usize,
    pub(super) hits: Bitboard,
    /// By a ship's number, how many hits have named it.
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
        self.witness.iter().rev().any(|&ship| self.can_move_onto(ship, square))
            || self.may_have_layout(square, &|_| true)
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

    /// Adds the reply to a shot at an untried square, unless no layout would give it.
    pub fn add(&mut self, square: Square, reply: Reply) -> Result<(), &'static str> {
        self.check_counts(reply)?;
        self.add_trusted(square, reply);
        if self.calls_for_search(square, reply) {
            match self.find_layout(None, &|_| true) {
                Ok(Some(witness)) => self.witness = witness,
                Err(Undecided) => self.witness.clear(),
                Ok(None) => {
                    self.shots -= 1;
                    self.replies[square] = None;
                    reply.number().into_iter().for_each(|number| self.named[number] -= 1);
                    self.hits.remove(square);
                    self.unmissed.insert(square);
                    return Err(NO_LAYOUT);
                }
            }
        }
        Ok(())
    }

    /// Adds a reply that a referee gave, without a check. The witness may then no longer agree.
    pub fn add_trusted(&mut self, square: Square, reply: Reply) {
        reply.number().into_iter().for_each(|number| self.named[number] += 1);
        self.replies[square] = Some((self.shots, reply));
        self.shots += 1;
        if reply.hit { self.hits.insert(square) } else { self.unmissed.remove(square) }
    }

    /// The shared deductions from these replies.
    pub(super) fn knowledge(&self) -> Knowledge {
        let heard =
            |square: Square| self.replies[square].map(|(shot, reply)| (shot, square, reply));
        let mut known = Knowledge::new(&self.rules);
        for (_, square, reply) in BTreeSet::from_iter(self.grid.squares().filter_map(heard)) {
            known.hear(square, reply);
        }
        known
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

    /// For a game in which no sinkings were told, finds the ships that are all hits. If those differ
    /// between layouts, the error is a ship that is in doubt.
    pub fn sunk_ships(&self) -> Result<Vec<Hull>, Hull> {
        let (stride, mut sunk) = (self.grid.stride, Vec::new());
        for &length in BTreeSet::from_iter(self.rules.fleet()) {
            for axis in Axis::BOTH.into_iter().take(length) {
                for bow in self.hits.bows(length, axis).squares() {
                    let ship = Hull::new(length, axis, bow);
                    let spares_bow = |other: Hull| other.squares(stride).all(|part| part != bow);
                    if self.may_have_layout(bow, &|other| other == ship || spares_bow(other)) {
                        if self.may_have_layout(bow, &|other| other != ship) {
                            return Err(ship);
                        }
                        sunk.push(ship);
                    }
                }
            }
        }
        Ok(sunk)
    }

    /// Refuses a reply that is wrong wherever the ships lie.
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
            None => reply.hit || (self.witness.is_empty() && self.shots == 1),
        }
    }

    /// Whether a ship here would have given the replies that were heard at its squares.
    fn explains_replies(&self, hull: Hull) -> bool {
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

    /// The positions through this square that the replies allow, and whose halos spare `to_cover`.
    pub(super) fn covers(&self, square: Square, to_cover: &Bitboard) -> impl Iterator<Item = Hull> {
        let (stride, halo) = (self.grid.stride, self.rules.halo());
        let spares_others = move |ship: Hull| {
            let mut beyond = to_cover.clone();
            beyond.remove_hull(ship, halo);
            let own = ship.squares(stride).filter(|&part| to_cover.contains(part)).count();
            beyond.len() + own == to_cover.len()
        };
        let lengths = self.rules.fleet().chunk_by(usize::eq).map(|alike| alike[0]);
        lengths.flat_map(move |length| Hull::all_through(square, length, stride)).filter(
            move |&ship| {
                self.unmissed.has_hull(ship)
                    && self.explains_replies(ship)
                    && (halo == Halo::None || spares_others(ship))
            },
        )
    }

    /// Looks for a layout that agrees with the replies, and has a ship on `square` if one is given.
    /// `allows` restricts the ships that lie on that square or on hits.
    fn find_layout(
        &self,
        square: Option<Square>,
        allows: &dyn Fn(Hull) -> bool,
    ) -> Result<Option<Vec<Hull>>, Undecided> {
        let (mut to_cover, mut layout) = (self.hits.clone(), None);
        square.into_iter().for_each(|square| to_cover.insert(square));
        let covers = |hit| self.covers(hit, &to_cover).filter(|&ship| allows(ship));
        let visit = &mut |group: Group<Bitboard>| {
            layout = group.last_ships().next().map(|last| [group.others, &[last]].concat());
            if layout.is_some() { Break(Halt::Found) } else { Continue(()) }
        };
        // A step costs more on a larger board.
        let steps = MOST_STEPS / (1 + self.grid.area() / 256);
        let fleet = self.rules.fleet().iter().copied();
        let mut search = Search::new(fleet, self.rules.halo(), steps, covers, visit);
        // If the square in question can have no ship, starting there shows it soonest.
        let outcome = match square {
            Some(square) => search.cover(square, &self.unmissed, &to_cover),
            None => search.run(&self.unmissed, &to_cover),
        };
        if outcome == Break(Halt::OutOfSteps) { Err(Undecided) } else { Ok(layout) }
    }

    /// Whether there is such a layout. If the search is cut off, nothing is proved and the answer is yes.
    fn may_have_layout(&self, square: Square, allows: &dyn Fn(Hull) -> bool) -> bool {
        !matches!(self.find_layout(Some(square), allows), Ok(None))
    }
}
