//! The games as one would first write them. Each returns its number of moves.

use std::hint::black_box;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Dice {
    rng: Xoshiro256PlusPlus,
    rolled: u64,
}

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.rolled += 1;
        ((u128::from(self.rng.next_u64()) * bound as u128) >> 64) as usize
    }
}

fn play(games: u32, game: impl Fn(&mut Dice) -> usize) -> Dice {
    let mut dice = Dice { rng: Xoshiro256PlusPlus::seed_from_u64(1), rolled: 0 };
    black_box((0..games).map(|_| game(&mut dice)).sum::<usize>());
    dice
}

pub fn repeat(games: u32, game: impl Fn(&mut Dice) -> usize) -> f64 {
    play(games, game);
    games.into()
}

pub fn mean_dice(game: fn(&mut Dice) -> usize) -> f64 {
    play(1_000_000, game).rolled as f64 / 1e6
}

pub fn ludo(dice: &mut Dice) -> usize {
    let (mut distance, mut turns) = (black_box(19usize), 0);
    while distance > 0 {
        let throw = (0..3).find_map(|sixes| {
            Some(dice.below(6) + 1).filter(|&die| die < 6).map(|die| 6 * sixes + die)
        });
        distance = distance.checked_sub(throw.unwrap_or(0)).unwrap_or(distance);
        turns += 1;
    }
    turns
}

pub fn pix(dice: &mut Dice) -> usize {
    let (length, legs): (usize, usize) = black_box((20, 12));
    let (mut mover, mut other, mut turns) = (length, length, 0);
    while mover > 0 && turns < 2 * legs {
        let die = dice.below(6) + 1;
        mover = mover.checked_sub(die).unwrap_or(mover);
        if mover == other {
            other = length;
        }
        if die < 6 && mover > 0 {
            (mover, other, turns) = (other, mover, turns + 1);
        }
    }
    legs.min(turns / 2 + 1)
}

/// Cells are numbered on a board of 12 x 12, so that the real one has a margin.
const SIDES: [usize; 2] = [1, 12];

fn cells() -> impl Iterator<Item = usize> {
    (0..100).map(|cell| 13 + cell / 10 * 12 + cell % 10)
}

/// Draws a fleet by rejection, and returns the number of the ship on each cell, from 1.
fn fleet(dice: &mut Dice, lengths: &[usize], apart: bool) -> [usize; 144] {
    let attempt = |dice: &mut Dice| {
        let mut sea = [0; 144];
        for (number, &length) in (1..).zip(lengths) {
            let step = SIDES[dice.below(2)];
            let bow = 13 + dice.below(11 - length) * step + dice.below(10) * (13 - step);
            for cell in (0..length).map(|along| bow + along * step) {
                let near: &[usize] = if apart { &[0, 1, 11, 12, 13] } else { &[0] };
                if near
                    .iter()
                    .flat_map(|far| [sea[cell - far], sea[cell + far]])
                    .any(|ship| ship != 0 && ship != number)
                {
                    return None;
                }
                sea[cell] = number;
            }
        }
        Some(sea)
    };
    std::iter::repeat_with(|| attempt(dice)).flatten().next().unwrap()
}

pub fn hunt(dice: &mut Dice) -> usize {
    let sea = fleet(dice, &[4, 3, 3, 2, 2, 2, 1], true);
    let (mut deck, mut leads, mut open): (Vec<_>, _, _) =
        (cells().collect(), Vec::new(), [false; 144]);
    cells().for_each(|cell| open[cell] = true);
    let (mut shots, mut hits) = (0, 0);
    while hits < 17 {
        let cell = leads.pop().unwrap_or_else(|| deck.swap_remove(dice.below(deck.len())));
        if std::mem::take(&mut open[cell]) {
            shots += 1;
            if sea[cell] > 0 {
                hits += 1;
                leads.extend([cell - 1, cell + 1, cell - 12, cell + 12]);
                [cell - 13, cell - 11, cell + 11, cell + 13]
                    .into_iter()
                    .for_each(|corner| open[corner] = false);
            }
        }
    }
    shots
}

pub fn density(dice: &mut Dice) -> usize {
    let lengths = [5, 4, 3, 3, 2];
    let sea = fleet(dice, &lengths, false);
    // What a cell multiplies the weight of a placement by: 0 off the board, on a miss or a wreck.
    let (mut factor, mut unhit, mut shots) = ([0u64; 144], lengths, 0);
    cells().for_each(|cell| factor[cell] = 1);
    while unhit != [0; 5] {
        let mut heat = [0; 144];
        for length in (0..5).filter(|&ship| unhit[ship] > 0).map(|ship| lengths[ship]) {
            for (bow, step) in cells().flat_map(|bow| SIDES.map(|step| (bow, step))) {
                let hull = (0..length).map(|along| (bow + along * step).min(143));
                let weight: u64 = hull.clone().map(|cell| factor[cell]).product();
                hull.for_each(|cell| heat[cell] += weight);
            }
        }
        let shot =
            cells().filter(|&cell| factor[cell] == 1).max_by_key(|&cell| heat[cell]).unwrap();
        shots += 1;
        factor[shot] = if sea[shot] > 0 { 50 } else { 0 };
        if let Some(ship) = sea[shot].checked_sub(1) {
            unhit[ship] -= 1;
            cells()
                .filter(|&cell| unhit[ship] == 0 && sea[cell] == ship + 1)
                .for_each(|cell| factor[cell] = 0);
        }
    }
    shots
}
