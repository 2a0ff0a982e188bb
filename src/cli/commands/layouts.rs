//! `layouts`: the fleets of a batch.

use super::shown_seed;
use crate::battleships::Contest;
use crate::battleships::layout::spelled;
use crate::cli::Result;
use crate::cli::args::LayoutsArgs;
use crate::cli::terminal::print;
use crate::engine::{Simulation, game_range};
use crate::simd::Backend;

pub(super) fn layouts(args: &LayoutsArgs) -> Result<()> {
    let (rules, games) = (args.rules.single_board()?, game_range(args.first, args.games)?);
    let (contest, seed) = (Contest::new(&rules, Backend::best())?, shown_seed(args.seed));
    // A reader that leaves is noticed within a second or so.
    let at_once = (contest.affordable_games() / 10).clamp(1, 1024);
    print(|out| {
        for first in games.clone().step_by(at_once as usize) {
            for fleet in contest
                .fleets(seed, first..games.end.min(first + at_once))
                .chunks(rules.fleet().len())
            {
                writeln!(out, "{}", spelled(rules.grid(), fleet))?;
            }
            out.flush()?;
        }
        Ok(())
    })
}
