//! How many games are soon played, and a strategy's shots on uniform fleets, to measure a layout by.

use std::slice;

use crate::batch::Point;
use crate::battleships::hunters::Builtin;
use crate::battleships::{Contender, Placement, Rules};
use crate::engine::Options;
use crate::error::Result;
use crate::games::AnyRules;
use crate::simd::Backend;
use crate::stats::Summary;
use crate::stop::Stop;

/// A million, or as many fewer as it takes for the slowest strategy and board to end in seconds.
pub(super) fn default_games(combinations: &[AnyRules], contenders: &[Contender]) -> u64 {
    let games = |area, contender: &Contender| {
        let [small, medium, large] = match contender.as_builtin() {
            None => [2_000, 200, 20],
            Some(Builtin::Random | Builtin::Hunt | Builtin::Parity) => [1_000_000, 100_000, 10_000],
            Some(Builtin::Robust) => [100_000, 10_000, 200],
            Some(Builtin::Density) => [1_000_000, 10_000, 200],
            Some(Builtin::Adaptive) => [20_000, 2_000, 100],
            Some(Builtin::Posterior) => [2_000, 10_000, 200],
            Some(Builtin::Lookahead) => [500, 100, 200],
        };
        match area {
            ..=100 => small,
            101..=1024 => medium,
            _ => large,
        }
    };
    let areas = combinations.iter().filter_map(|rules| Some(rules.board()?.grid().area()));
    areas
        .flat_map(|area| contenders.iter().map(move |one| games(area, one)))
        .min()
        .unwrap_or(1_000_000)
}

/// From a tenth of the usual games. `None` if it is stopped, or if no uniform fleet can be drawn.
pub(super) fn on_uniform_fleets(
    rules: &Rules,
    contender: &Contender,
    options: Options,
    stop: &Stop,
) -> Result<Option<Summary>> {
    let (rules, team) =
        (rules.clone().with_placement(Placement::Uniform).into(), slice::from_ref(contender));
    let Some(mut point) =
        Point::for_teams(&rules, &[team], Backend::best()).into_iter().flatten().next()
    else {
        return Ok(None);
    };
    point.identify(options.seed, 0, stop)?;
    let games =
        default_games(&[rules], team).min(point.simulation().affordable_games()).div_ceil(10);
    let file = Point::play_all(&[(point, games)], options, stop, &drop)?;
    Ok(file
        .groups()
        .first()
        .and_then(|group| group.histogram().summary())
        .filter(|_| !stop.is_requested()))
}
