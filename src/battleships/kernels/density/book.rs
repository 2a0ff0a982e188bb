//! An opening book: the shots of the most common openings, in a trie that branches on the reply.
//!
//! `density` makes no random choice, so the same replies always lead it to the same shot. The book
//! only remembers those shots, and changes none.

use crate::battleships::Rules;
use crate::battleships::answer::Reply;
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::hunters::density::{Density, PlainMap};

/// A larger book would not stay in the processor's cache.
const MOST_NODES: usize = 1 << 15;

/// The index of a node.
pub(super) type NodeId = u16;
/// The node that stands for every position that the book lacks.
const OUT_OF_BOOK: NodeId = 0;

/// One position: its shot, and the node that follows each [`branch`].
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Node {
    shot: Square,
    next: [NodeId; 7],
}

/// Numbers the replies to a shot. Two replies share a number only if they show different places.
#[inline(always)]
fn branch(reply: Reply) -> usize {
    let sinking = usize::from(reply.sinks).max(reply.length());
    // A ship's number and the hits so far tell whether it sinks.
    reply.number().unwrap_or(usize::from(reply.hit) + sinking)
}

pub(super) struct OpeningBook {
    nodes: Vec<Node>,
    most_nodes: usize,
    /// For each node, the place of the sunk ship if the reply that leads there showed one.
    places: Vec<Option<Hull>>,
}

impl OpeningBook {
    pub const START: NodeId = 1;

    /// Unless the book `learns`, it holds only the first shot.
    pub fn new(rules: &Rules, learns: bool) -> Self {
        let shot = Density::new(rules, PlainMap::new(rules)).choose_shot();
        let nodes = vec![Node::default(), Node { shot, ..Node::default() }];
        Self { nodes, most_nodes: if learns { MOST_NODES } else { 0 }, places: vec![None; 2] }
    }

    pub fn first_shot(&self) -> Square {
        self.nodes[usize::from(Self::START)].shot
    }

    /// Moves on from `node` by the reply to its shot, and returns the next shot, if the book has it.
    #[inline(always)]
    pub fn follow(&self, node: &mut NodeId, reply: Reply) -> Option<Square> {
        if *node == OUT_OF_BOOK {
            return None;
        }
        let next = *self.nodes[usize::from(*node)].next.get(branch(reply))?;
        let is_same = reply.place().is_none() || reply.place() == self.places[usize::from(next)];
        *node = Some(next).filter(|_| next != OUT_OF_BOOK && is_same)?;
        Some(self.nodes[usize::from(next)].shot)
    }

    /// Takes the hunter's shot after [`Self::follow`] had none. Only the first such position of a
    /// game is added, so the book grows where games often go.
    #[inline(always)]
    pub fn leave(&mut self, node: &mut NodeId, reply: Reply, shot: Square) {
        let (last, fresh) = (std::mem::replace(node, OUT_OF_BOOK), self.nodes.len());
        if last != OUT_OF_BOOK
            && fresh < self.most_nodes
            && let Some(next @ &mut OUT_OF_BOOK) =
                self.nodes[usize::from(last)].next.get_mut(branch(reply))
        {
            *next = fresh as NodeId;
            self.nodes.push(Node { shot, ..Node::default() });
            self.places.push(reply.place());
        }
    }
}
