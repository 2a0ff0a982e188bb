//! How far `robust` strays from the likeliest shot. These numbers are chosen, and the weights are then
//! fitted to them. To judge others, fit the weights again and run `rollcast worst`.

use std::array;

use crate::battleships::Rules;
use crate::battleships::knowledge::Afloat;

/// The ship of two cells is as a rule the hardest to find, so the search goes by that.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    TwoAndLonger,
    /// No longer ship is afloat.
    Two,
    NoTwo,
}

impl Stage {
    #[inline]
    pub fn of(afloat: &Afloat) -> Self {
        match (afloat.count(2), afloat.shortest_beyond(2)) {
            (0, _) => Self::NoTwo,
            (_, None) => Self::Two,
            _ => Self::TwoAndLonger,
        }
    }
}

/// All but the flag are factors.
pub(super) struct Temper {
    /// By stage and a square's luck.
    pub noise: [[f32; 256]; 3],
    /// By stage, for a square of the chosen colour.
    pub colour: [f32; 3],
    pub minds_nooks: bool,
    /// While it finishes a ship: the most that luck adds to 1, and the factor for the colour.
    pub finishing_noise: f32,
    pub finishing_colour: f32,
    /// For a position, by the open hits that it covers.
    pub by_hits: [f32; 9],
}

/// From 1, each so many times the last. Unlike `powi`, it is the same on all platforms.
fn powers<const N: usize>(ratio: f32) -> [f32; N] {
    let mut power = 1.0;
    array::from_fn(|_| {
        let this = power;
        power *= ratio;
        this
    })
}

impl Temper {
    pub fn of(rules: &Rules) -> Self {
        let by_hits = |first: f32, further: f32| {
            let powers: [f32; 8] = powers(further);
            array::from_fn(|hits| hits.checked_sub(1).map_or(0.0, |more| first * powers[more]))
        };
        match rules.fleet().contains(&1) {
            // The last ship is sought on one colour, in an order that is nearly all luck.
            false => Self {
                noise: [1.002, 1.02, 1.0004].map(powers),
                colour: [1.58, 60.0, 1.0],
                minds_nooks: true,
                finishing_noise: 1.6,
                finishing_colour: 1.55,
                by_hits: by_hits(11.0, 14.0),
            },
            // A ship of one cell has all the water searched, so no pattern helps.
            true => Self {
                noise: [1.0016, 1.0016, 1.012].map(powers),
                colour: [1.0; 3],
                minds_nooks: false,
                finishing_noise: 0.3,
                finishing_colour: 1.0,
                by_hits: by_hits(16.0, 16.0),
            },
        }
    }
}
