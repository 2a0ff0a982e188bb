//! What can be measured of a ship's place, and the words for it.
//!
//! A feature sorts ships into numbered *classes*, such as the rows. A *cut* is the first class of the
//! upper side of a division in two. To teach the model another kind of habit, add a feature.

use super::gaps::Gap;
use crate::battleships::geometry::{Axis, Grid, Hull, row_label};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Feature {
    /// The distance from the rim of the ship's innermost cell.
    InnerDepth,
    /// The distance from the rim of its outermost cell.
    OuterDepth,
    /// Its distance from the nearest corner, in king's moves.
    Corner,
    FirstRow,
    LastRow,
    FirstColumn,
    LastColumn,
    Direction,
    /// How often the other past fleets used the least used of its cells, compared with chance. This
    /// finds regions of any shape.
    Familiarity,
    /// The [`Gap`] to the nearest other ship.
    Contact,
}

impl Feature {
    pub const ALL: [Self; 10] = [
        Self::InnerDepth,
        Self::OuterDepth,
        Self::Corner,
        Self::FirstRow,
        Self::LastRow,
        Self::FirstColumn,
        Self::LastColumn,
        Self::Direction,
        Self::Familiarity,
        Self::Contact,
    ];
    /// So many features come first that depend on the position alone.
    pub const GEOMETRIC: usize = Self::Familiarity as usize;
    /// A cell that is used as often as by chance has this familiarity, and none has more than twice that.
    pub const USUAL_FAMILIARITY: usize = 4;

    /// The classes of a position under the geometric features, in their order.
    pub fn classes_of(grid: Grid, hull: Hull) -> [u8; Self::GEOMETRIC] {
        let [bow, stern] = grid.ends(hull);
        let ends = [grid.depths(bow), grid.depths(stern)];
        // The cell of a span that is nearest to the middle of a side is its deepest.
        let deepest =
            |first: usize, last: usize, side: usize| last.min(side - 1 - first).min((side - 1) / 2);
        [
            deepest(bow.row, stern.row, grid.rows).min(deepest(
                bow.column,
                stern.column,
                grid.columns,
            )),
            ends[0][0].min(ends[0][1]).min(ends[1][0]).min(ends[1][1]),
            ends[0][0].max(ends[0][1]).min(ends[1][0].max(ends[1][1])),
            bow.row,
            stern.row,
            bow.column,
            stern.column,
            usize::from(hull.axis == Axis::Down),
        ]
        .map(|class| class as u8)
    }

    /// How many classes it has.
    pub fn classes(self, grid: Grid) -> usize {
        match self {
            Self::InnerDepth | Self::OuterDepth => grid.rows.min(grid.columns).div_ceil(2),
            Self::Corner => grid.longer_side().div_ceil(2),
            Self::FirstRow | Self::LastRow => grid.rows,
            Self::FirstColumn | Self::LastColumn => grid.columns,
            Self::Direction => 2,
            Self::Familiarity => 2 * Self::USUAL_FAMILIARITY + 1,
            Self::Contact => Gap::COUNT,
        }
    }

    /// The most classes that any feature has.
    pub fn most_classes(grid: Grid) -> usize {
        Self::ALL.iter().map(|feature| feature.classes(grid)).fold(0, usize::max)
    }

    /// The odds, before any fleet is seen, that a hider has a tendency at this cut.
    pub fn prior_odds(self, grid: Grid, cut: usize) -> f64 {
        // The shares 1/2, 1/6, 1/12 and so on add up to 1, and favour the cuts next to the rim.
        let outermost_first = 1.0 / (cut * (cut + 1)) as f64;
        let all_alike = 1.0 / (self.classes(grid) - 1) as f64;
        match self {
            Self::InnerDepth | Self::OuterDepth => 0.4 * outermost_first,
            Self::Corner => 0.1 * outermost_first,
            Self::Direction => 0.1,
            Self::Contact => 0.4 * all_alike,
            _ => 0.04 * all_alike,
        }
    }

    /// The kind of habit, for [`Finding::habit`](super::Finding::habit).
    pub fn habit(self) -> &'static str {
        match self {
            Self::InnerDepth | Self::OuterDepth => "rim",
            Self::Corner => "corner",
            Self::Direction => "direction",
            Self::Contact => "contact",
            _ => "region",
        }
    }

    /// What ships did whose class is below the cut, and what the others did.
    pub fn words(self, grid: Grid, cut: usize) -> [String; 2] {
        let fixed = |below: &str, above: &str| [below.to_owned(), above.to_owned()];
        let within =
            |zone: String| [format!("lay within {zone}"), format!("reached beyond {zone}")];
        let clear_of =
            |zone: String| [format!("reached into {zone}"), format!("kept out of {zone}")];
        let rows = || match cut {
            1 => "row a".to_owned(),
            _ => format!("rows a to {}", row_label(cut - 1)),
        };
        let columns = || match cut {
            1 => "column 1".to_owned(),
            _ => format!("columns 1 to {cut}"),
        };
        match (self, cut) {
            (Self::InnerDepth, 1) => fixed("lay on the rim", "did not lie on the rim"),
            (Self::InnerDepth, _) => within(format!("the outer {cut} rings of cells")),
            (Self::OuterDepth, 1) => fixed("touched the rim", "kept off the rim"),
            (Self::OuterDepth, _) => clear_of(format!("the outer {cut} rings of cells")),
            (Self::Corner, 1) => fixed("covered a corner", "kept out of the corners"),
            (Self::Corner, _) => clear_of(format!("the {cut} x {cut} cells at the corners")),
            (Self::FirstRow, _) => [
                format!("reached into {}", rows()),
                format!("lay within rows {} to {}", row_label(cut), row_label(grid.rows - 1)),
            ],
            (Self::LastRow, _) => within(rows()),
            (Self::FirstColumn, _) => [
                format!("reached into {}", columns()),
                format!("lay within columns {} to {}", cut + 1, grid.columns),
            ],
            (Self::LastColumn, _) => within(columns()),
            (Self::Direction, _) => fixed("lay across", "lay down"),
            (Self::Familiarity, _) => {
                fixed("used a rarely used cell", "lay on cells that the other fleets favour too")
            }
            (Self::Contact, _) => match Gap::ALL[cut - 1] {
                Gap::Overlap | Gap::Side => {
                    fixed("touched another ship by a side", "touched no other ship by a side")
                }
                Gap::Corner => fixed("touched another ship", "touched no other ship"),
                Gap::OneCell => fixed(
                    "lay at most one cell from another ship",
                    "kept more than one cell from all other ships",
                ),
                Gap::TwoCells | Gap::Wide => fixed(
                    "lay at most two cells from another ship",
                    "kept more than two cells from all other ships",
                ),
            },
        }
    }
}
