//! `robust`: the probability density method as a mixed strategy, so that no layout costs it much more
//! than another.
//!
//! It fires where the *weights* of the positions that cross, times the square's *bias*, are highest.
//!
//! - A position's weight depends on its ship's length and its distance from the edges.
//! - A square's bias is partly random, so that the order of the search cannot be foreseen. It favours one
//!   colour of a chessboard, so that the search leaves few gaps. And it depends on the rim and on the hits
//!   nearby. Few positions cross the water around a ship that was found, so `density` searches it last,
//!   and a hider would put the other ships there.
//!
//! For each game it draws the colour, a random number for each square, and a *style*, which says how much
//! each of these counts. The weights and the styles are fitted against the worst layouts.

mod parameters;

use fearless_simd::Simd;
pub use parameters::Parameters;
use parameters::{Finishing, Searching, Stage, Style};

use super::weighted::{Bias, WeightedBoard, score, search_bias, value_of};
use super::{Fault, Hunter, Reply, Square};
use crate::battleships::bitboard::{Bitboard, SmallBoard, SquareSet};
use crate::battleships::game::AnyHunter;
use crate::battleships::{Cell, Rules};
use crate::rng::{Rng, Stream};
use crate::simd::{Backend, baseline, vectorized, with_isa};

/// The revision of its games.
pub(super) const REVISION: u64 = 2;
/// A hit changes the biases of the squares up to so many steps away.
const FARTHEST: usize = 3;

/// `robust` with these parameters.
pub fn robust_hunter(
    rules: &Rules,
    parameters: &Parameters,
    backend: Backend,
) -> Box<dyn AnyHunter> {
    fn on<S: Simd>(simd: S, rules: &Rules, parameters: &Parameters) -> Box<dyn AnyHunter> {
        match rules.grid().is_small() {
            true => Box::new(Robust::<_, SmallBoard>::new(simd, rules, parameters)),
            false => Box::new(Robust::<_, Bitboard>::new(simd, rules, parameters)),
        }
    }
    with_isa!(backend, Avx2, simd => on(simd, rules, parameters), else on(baseline(), rules, parameters))
}

struct Robust<S, B> {
    simd: S,
    board: WeightedBoard<B>,
    /// The weights of the positions on the empty board.
    weights: Vec<u16>,
    styles: Vec<Style>,
    /// By colour and square: 1 if the square has that colour.
    chessboard: [Vec<u8>; 2],
    /// By square: the edges of the board at which it lies.
    edges: Vec<u8>,

    // What was drawn for this game.
    style: Style,
    colour: usize,
    /// By square, a random number.
    noise: Vec<u8>,
    /// By square, for each of the style's [`Finishing`].
    finishing_biases: [Vec<Bias>; 2],

    /// By distance and square: the hits in its row that lie just so far off. There are [`FARTHEST`] empty
    /// rows above and below the board.
    hits_in_row: [Vec<u8>; FARTHEST + 1],
    biases: Vec<Bias>,
    are_biases_stale: bool,
    /// By kind: the ships afloat that the weights on the map stand for.
    ships: Vec<usize>,
    /// The cells of those ships.
    cells: usize,
}

impl<S: Simd, B: SquareSet> Robust<S, B> {
    fn new(simd: S, rules: &Rules, parameters: &Parameters) -> Self {
        let board = WeightedBoard::new(rules);
        let (grid, index) = (rules.grid(), &board.map.index);
        let exact = index.table(|hull| {
            let ships = index.kinds[index.kind_of(hull.length())].ships;
            ships as f32 * value_of(score(1.0, parameters.of_position(grid, hull)))
        });
        let scale = f32::from(board.map.heaviest()) / exact.iter().copied().fold(0.0, f32::max);
        let rounded = |&weight: &f32| ((weight * scale) as u16).max(u16::from(weight > 0.0));
        let has_colour =
            |colour| move |Cell { row, column }| u8::from((row + column) % 2 == colour);
        Self {
            simd,
            weights: exact.iter().map(rounded).collect(),
            styles: parameters.styles.clone(),
            chessboard: [0, 1].map(|colour| index.by_square(has_colour(colour))),
            edges: index.by_square(|cell| {
                grid.depths(cell).iter().filter(|&&depth| depth == 0).count() as u8
            }),
            style: parameters.styles[0],
            colour: 0,
            noise: vec![0; index.sheet_length],
            finishing_biases: [0; 2].map(|_| vec![0; index.sheet_length]),
            hits_in_row: std::array::from_fn(|_| {
                vec![0; index.sheet_length + 2 * FARTHEST * grid.stride]
            }),
            biases: vec![0; index.sheet_length],
            are_biases_stale: true,
            ships: vec![0; index.kinds.len()],
            cells: 0,
            board,
        }
    }

    /// Brings the map up to date. A kind's weights fall in proportion as its ships sink.
    #[inline(always)]
    fn catch_up(&mut self) {
        self.board.catch_up();
        let WeightedBoard { known, map, .. } = &mut self.board;
        if self.cells == known.afloat.cells() {
            return;
        }
        (self.cells, self.are_biases_stale) = (known.afloat.cells(), true);
        for (kind, ships) in map.index.kinds.iter().zip(&mut self.ships) {
            let afloat = known.afloat.count(kind.length);
            if (1..*ships).contains(&afloat) {
                let share = u32::from(((afloat << 16) / *ships) as u16);
                for weight in &mut map.weights[kind.entries.clone()] {
                    let less = ((u32::from(*weight) * share) >> 16) as u16;
                    *weight = less.max((*weight).min(1));
                }
            }
            *ships = afloat;
        }
    }

    #[inline(always)]
    fn note_hit(&mut self, square: Square) {
        let grid = self.board.known.grid;
        let (column, at) = (grid.cell(square).column, FARTHEST * grid.stride + square.index());
        self.hits_in_row[0][at] = 1;
        for distance in 1..=FARTHEST {
            self.hits_in_row[distance][at - distance] += u8::from(column >= distance);
            self.hits_in_row[distance][at + distance] += u8::from(column + distance < grid.columns);
        }
        self.are_biases_stale = true;
    }

    #[inline(always)]
    fn update_biases(&mut self) {
        if !std::mem::take(&mut self.are_biases_stale) {
            return;
        }
        let known = &self.board.known;
        let Searching { noise, colour, rim, contact } =
            self.style.searching[Stage::of(&known.afloat) as usize];
        let squares = self.biases.len();
        // The hits so many rows up or down, and so many columns to either side.
        let hits = |rows: isize, columns: usize| {
            &self.hits_in_row[columns][FARTHEST.wrapping_add_signed(rows) * known.grid.stride..]
                [..squares]
        };
        let sides = [hits(0, 1), hits(-1, 0), hits(1, 0)];
        let corners = [hits(-1, 1), hits(1, 1)];
        let two_off = [hits(0, 2), hits(-2, 0), hits(2, 0)];
        let three_off =
            [hits(0, 3), hits(-1, 2), hits(1, 2), hits(-2, 1), hits(2, 1), hits(-3, 0), hits(3, 0)];
        let random = &self.noise[..squares];
        let colours = &self.chessboard[self.colour][..squares];
        let edges = &self.edges[..squares];
        let biases = &mut self.biases[..squares];
        for at in 0..squares {
            let count =
                |lines: &[&[u8]]| Bias::from(lines.iter().fold(0u8, |sum, line| sum + line[at]));
            biases[at] = noise_bias(noise, random[at])
                + colour * Bias::from(colours[at])
                + rim * Bias::from(edges[at])
                + contact[0] * count(&sides)
                + contact[1] * count(&corners)
                + contact[2] * count(&two_off)
                + contact[3] * count(&three_off);
        }
        self.board.map.set_biases(&self.biases);
    }

    /// Works out the part of the finishing biases that holds for the whole game.
    fn prepare_finishing_biases(&mut self) {
        for (biases, Finishing { noise, colour, rim, .. }) in
            self.finishing_biases.iter_mut().zip(self.style.finishing)
        {
            let squares = self.noise.iter().zip(&self.chessboard[self.colour]).zip(&self.edges);
            for (bias, ((&random, &has_colour), &edges)) in biases.iter_mut().zip(squares) {
                *bias = noise_bias(noise, random)
                    + colour * Bias::from(has_colour)
                    + rim * Bias::from(edges);
            }
        }
    }

    /// The bias of each finishing shot in this position.
    #[inline(always)]
    fn finishing_bias(&self) -> impl Fn(Square) -> Bias {
        let has_two = usize::from(self.board.known.afloat.count(2) > 0);
        let biases = &self.finishing_biases[has_two][..];
        let sums = &self.board.map.last_sums[..biases.len()];
        let exponent = self.style.finishing[has_two].search;
        #[inline(always)]
        move |square| biases[square] + search_bias(sums[square], exponent)
    }
}

/// The part of the size of `most`, which is below 2,048, that a random byte chooses.
#[inline(always)]
fn noise_bias(most: Bias, random: u8) -> Bias {
    (((most.unsigned_abs() >> 3) * u16::from(random)) >> 5) as Bias
}

impl<S: Simd, B: SquareSet> Hunter for Robust<S, B> {
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        let mut rng = Rng::new(seed.into(), Stream::Hunter, 0);
        self.noise.as_chunks_mut().0.fill_with(|| rng.word().to_le_bytes());
        self.colour = rng.below(2);
        self.style = self.styles[rng.below(self.styles.len())];
        self.prepare_finishing_biases();
        self.board.begin(&self.weights);
        self.hits_in_row.iter_mut().for_each(|hits| hits.fill(0));
        self.ships
            .iter_mut()
            .zip(&self.board.map.index.kinds)
            .for_each(|(ships, kind)| *ships = kind.ships);
        self.cells = 0;
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        vectorized!(self.simd, {
            self.catch_up();
            if let Some(square) = self.board.finishing_shot(self.finishing_bias()) {
                return Ok(square);
            }
            self.update_biases();
            Ok(self.board.searching_shot())
        })
    }

    #[inline(always)]
    fn hear(&mut self, square: Square, reply: Reply) {
        if !self.board.hears_plain_miss(square, reply) {
            vectorized!(self.simd, self.board.known.hear(square, reply));
            if reply.hit {
                self.note_hit(square);
            }
        }
    }

    fn heat_map(&mut self) -> Option<Vec<f64>> {
        self.catch_up();
        self.update_biases();
        Some(self.board.heat_map(&self.finishing_bias()))
    }
}
