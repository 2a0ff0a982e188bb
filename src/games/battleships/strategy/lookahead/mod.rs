//! `lookahead`: starts from the odds that `posterior` has, and asks what a shot does for the rest
//! of the game. The weights here were tuned against simulation under the three presets.

mod endgame;
mod plan;

use fearless_simd::Simd;

use super::Builtin;
use super::cover::favour_covers;
use super::inference::{Judge, Map, Odds, Position};

pub(super) struct Lookahead;

impl Judge for Lookahead {
    const STRATEGY: Builtin = Builtin::Lookahead;

    #[inline(always)]
    fn rate<S: Simd>(simd: S, position: &Position) -> Map {
        let odds =
            Odds::of(simd, position, position.effort(if position.apart { 320 } else { 200 }));
        if let Some(values) = endgame::rate(simd, position, &odds) {
            return values;
        }
        let mut values = odds.chances(position, |length| worth_of_finding(position, length));
        if position.apart {
            spare_halos(position, &odds, &mut values);
        }
        favour_covers(position, &mut values);
        if position.open.is_empty() && position.afloat[1] == 0 {
            plan::reweigh(simd, position, &odds, &mut values);
        }
        values
    }
}

/// Where ships touch, the shortest is the one that drags a game out. Where they do not, the long
/// ones should be found first, since their halos rule out the most water.
#[inline(always)]
fn worth_of_finding(position: &Position, length: usize) -> f32 {
    let beyond_shortest =
        length.saturating_sub(position.shortest_beyond_one().unwrap_or(length)) as f32;
    match length {
        _ if !position.open.is_empty() => 1.0,
        1 => 0.6,
        _ if position.apart => 1.0 + 0.12 * beyond_shortest,
        _ => (1.0 - 0.25 * beyond_shortest).max(0.1),
    }
}

/// A miss beside a ship is wasted, as finding that ship would have ruled the cell out for nothing.
/// Any other miss is partly repaid, and the more so the more one-cell ships are afloat, since the
/// search for them would have gone there anyway.
#[inline(always)]
fn spare_halos(position: &Position, odds: &Odds, values: &mut Map) {
    let waste = match position.afloat[1] {
        _ if position.shortest_beyond_one().is_none() => return,
        0 => 0.8,
        singles => 0.2 + 0.8 * f32::from(singles),
    };
    let neighbours = odds.neighbours(position, |length| if length == 1 { 0.5 } else { 1.0 });
    *values = Map::from_fn(|spot| values[spot] / (1.0 + waste * neighbours[spot].min(1.0)));
    if position.announces {
        // The hit that sinks a ship also clears its ends.
        position
            .open
            .widened()
            .spots()
            .filter(|&spot| position.possible.has(spot))
            .for_each(|spot| values[spot] *= 1.2);
    }
}
