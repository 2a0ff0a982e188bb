//! The numbers that `robust` plays by. `examples/fit_robust.rs` fits them, and writes `parameters.txt`.

use crate::battleships::geometry::{Axis, Grid, Hull};
use crate::battleships::hunters::weighted::Bias;
use crate::battleships::knowledge::Afloat;
use crate::battleships::{Preset, Rules};
use crate::text::Keyword;

/// Distances from an edge are told apart below this.
const DEPTHS: usize = 3;
/// A longer ship has the weights of one of this length.
const LENGTHS: usize = 5;

/// Which ships are afloat. The ship of two cells is as a rule the hardest to find, so it decides.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    TwoAndManyLonger,
    TwoAndFewLonger,
    /// No ship of more than two cells is afloat.
    Two,
    /// No ship of two cells is afloat, but a longer one is.
    Longer,
    Singles,
}

impl Stage {
    const COUNT: usize = 5;

    #[inline]
    pub fn of(afloat: &Afloat) -> Self {
        match (afloat.count(2) > 0, afloat.shortest_beyond(2).is_some()) {
            (true, true) if afloat.cells() > 8 => Self::TwoAndManyLonger,
            (true, true) => Self::TwoAndFewLonger,
            (true, false) => Self::Two,
            (false, true) => Self::Longer,
            (false, false) => Self::Singles,
        }
    }
}

/// The biases of a square while `robust` searches.
#[derive(Clone, Copy)]
pub(super) struct Searching {
    /// The most that the square's random number adds.
    pub noise: Bias,
    /// For being of the chosen colour of a chessboard.
    pub colour: Bias,
    /// For each edge of the board at which it lies.
    pub rim: Bias,
    /// For each hit that shares a side with it, shares a corner, lies two cells off in line, and lies
    /// three steps off by any way.
    pub contact: [Bias; 4],
}

/// The biases of a square while `robust` finishes a ship. All but the last are as in [`Searching`].
#[derive(Clone, Copy)]
pub(super) struct Finishing {
    pub noise: Bias,
    pub colour: Bias,
    pub rim: Bias,
    /// The exponent of the square's worth to the search.
    pub search: Bias,
}

/// The habits of one game.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// By [`Stage`].
    pub searching: [Searching; Stage::COUNT],
    /// For when no ship of two cells is afloat, and for when one is.
    pub finishing: [Finishing; 2],
}

/// The weights of the positions, and the mixture of styles.
pub struct Parameters {
    /// By length, and by the depths of the ship's side and of its ends: the logarithm of its weight.
    positions: Vec<Bias>,
    /// They are equally likely.
    pub(super) styles: Vec<Style>,
}

impl Parameters {
    /// How many numbers give the weights of the positions of one length.
    pub const FOR_A_LENGTH: usize = DEPTHS * DEPTHS;
    /// How many numbers give the weights of all positions, from length 1 up.
    pub const FOR_POSITIONS: usize = LENGTHS * Self::FOR_A_LENGTH;
    /// How many numbers give a style: the fields of its parts, in their order.
    pub const FOR_A_STYLE: usize = 7 * Stage::COUNT + 4 * 2;

    /// From the numbers for the positions, followed by those of one style or more.
    pub fn of(numbers: &[Bias]) -> Self {
        let style = |numbers: &[Bias]| {
            let (searching, finishing) = numbers.split_at(7 * Stage::COUNT);
            Style {
                searching: std::array::from_fn(|stage| {
                    let [noise, colour, rim, contact @ ..] = searching.as_chunks::<7>().0[stage];
                    Searching { noise, colour, rim, contact }
                }),
                finishing: std::array::from_fn(|has_two| {
                    let [noise, colour, rim, search] = finishing.as_chunks().0[has_two];
                    Finishing { noise, colour, rim, search }
                }),
            }
        };
        let (positions, styles) = numbers.split_at(Self::FOR_POSITIONS);
        Self {
            positions: positions.to_vec(),
            styles: styles.chunks(Self::FOR_A_STYLE).map(style).collect(),
        }
    }

    /// Those that were fitted under the preset that these rules are most like.
    pub(in crate::battleships) fn shipped(rules: &Rules) -> Self {
        let preset = match (rules.fleet().contains(&1), rules.announces_sinkings()) {
            (false, _) => Preset::Classic,
            (true, false) => Preset::Lode,
            (true, true) => Preset::Russian,
        };
        // A line is a preset, a label, a colon and numbers.
        let lines =
            include_str!("parameters.txt").lines().filter(|line| line.starts_with(preset.word()));
        let numbers = lines
            .flat_map(|line| line.split_once(':'))
            .flat_map(|(_, list)| list.split_whitespace());
        Self::of(&Vec::from_iter(
            numbers.map(|number| number.parse().expect("the file holds numbers")),
        ))
    }

    /// The logarithm of a position's weight.
    pub(super) fn of_position(&self, grid: Grid, hull: Hull) -> Bias {
        let [bow, stern] = grid.ends(hull).map(|end| grid.depths(end));
        let [rows, columns] = [0, 1].map(|axis| bow[axis].min(stern[axis]).min(DEPTHS - 1));
        let [side, ends] = match hull.axis {
            _ if hull.length() == 1 => [rows.min(columns), rows.max(columns)],
            Axis::Across => [rows, columns],
            Axis::Down => [columns, rows],
        };
        self.positions[(hull.length().min(LENGTHS) - 1) * Self::FOR_A_LENGTH + side * DEPTHS + ends]
    }
}

#[test]
fn the_shipped_biases_stay_within_the_range_of_a_score() {
    for preset in [Preset::Classic, Preset::Lode, Preset::Russian] {
        let Parameters { styles, .. } = Parameters::shipped(&Rules::preset(preset));
        assert!(styles.len() > 1, "{preset}");
        for Searching { noise, colour, rim, contact } in
            styles.iter().flat_map(|style| style.searching)
        {
            let most_hits = contact.iter().zip([4, 4, 4, 12]).map(|(bias, hits)| hits * bias.abs());
            let most = noise.abs() + colour.abs() + 2 * rim.abs() + most_hits.sum::<Bias>();
            assert!(noise.abs() < 2048 && most < 60 * 128, "{preset}");
        }
    }
}
