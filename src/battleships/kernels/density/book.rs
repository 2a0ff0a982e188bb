//! An opening book: the shots of the most common openings, in a trie by reply. It is for a hunter
//! without dice, whom the same replies always lead to the same shot, so it changes none.

use crate::battleships::answer::Reply;
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::hunters::{Fault, Hunter};

/// More would leave the processor's cache.
const MOST_NODES: usize = 1 << 15;
/// The node of every position that is not in the book.
const OUT_OF_BOOK: u16 = 0;
const START: u16 = 1;
/// Stands for a shot that is not worked out yet. An `Option` would make a node larger than 16 bytes.
const NO_SHOT: Square = Square::new(u16::MAX as usize);

/// One position.
#[derive(Clone, Copy)]
struct Node {
    shot: Square,
    /// By the reply's [`branch`].
    next: [u16; 7],
}

const EMPTY: Node = Node { shot: NO_SHOT, next: [OUT_OF_BOOK; 7] };

/// Under any one feedback, replies to a shot differ in this unless they differ only in a ship's place.
#[inline(always)]
fn branch(reply: Reply) -> usize {
    let sinking = usize::from(reply.sinks).max(reply.length());
    // A ship's number and the hits so far tell whether it sinks.
    reply.number().unwrap_or(usize::from(reply.hit) + sinking)
}

pub(super) struct OpeningBook<H> {
    hunter: H,
    nodes: Vec<Node>,
    most_nodes: usize,
    /// By node: the place of a ship, if the reply that leads to it showed one.
    places: Vec<Option<Hull>>,
    current: u16,
    /// The current node's shot.
    shot: Square,
    /// A game may add one node, so the book grows where games often go.
    may_grow: bool,
}

impl<H> OpeningBook<H> {
    /// Unless it `learns`, it stays empty but for the first shot.
    pub fn new(hunter: H, learns: bool) -> Self {
        Self {
            hunter,
            most_nodes: if learns { MOST_NODES } else { 0 },
            nodes: vec![EMPTY; 2],
            places: vec![None; 2],
            current: OUT_OF_BOOK,
            shot: NO_SHOT,
            may_grow: false,
        }
    }

    #[inline(always)]
    fn go_to(&mut self, node: u16) {
        (self.current, self.shot) = (node, self.nodes[usize::from(node)].shot);
    }

    #[inline(always)]
    fn follow(&mut self, reply: Reply) {
        let (place, fresh) = (reply.place(), self.nodes.len() as u16);
        let node = match self.nodes[usize::from(self.current)].next.get_mut(branch(reply)) {
            Some(next) if *next != OUT_OF_BOOK => {
                let is_same = place.is_none() || place == self.places[usize::from(*next)];
                if is_same { *next } else { OUT_OF_BOOK }
            }
            Some(next) if std::mem::take(&mut self.may_grow) => {
                *next = fresh;
                self.nodes.push(EMPTY);
                self.places.push(place);
                fresh
            }
            _ => OUT_OF_BOOK,
        };
        self.go_to(node);
    }
}

impl<H: Hunter> Hunter for OpeningBook<H> {
    #[inline(always)]
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.may_grow = self.nodes.len() < self.most_nodes;
        self.go_to(START);
        self.hunter.begin(seed)
    }

    #[inline(always)]
    fn aim(&mut self) -> Result<Square, Fault> {
        if self.shot != NO_SHOT {
            return Ok(self.shot);
        }
        let shot = self.hunter.aim()?;
        if self.current != OUT_OF_BOOK {
            self.nodes[usize::from(self.current)].shot = shot;
        }
        Ok(shot)
    }

    #[inline(always)]
    fn hear(&mut self, square: Square, reply: Reply) {
        // The book goes first, so that the hunter's work hides the wait for the next node.
        if self.current != OUT_OF_BOOK {
            self.follow(reply);
        }
        self.hunter.hear(square, reply);
    }
}
