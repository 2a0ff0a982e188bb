//! `play`: a person hunts a fleet.

use super::{shown_seed, warn_of_stand_ins};
use crate::battleships::{Contender, Contest};
use crate::cli::Result;
use crate::cli::args::PlayArgs;
use crate::cli::terminal::print;
use crate::simd::Backend;
use crate::transcript::person;

pub(super) fn play(args: &PlayArgs) -> Result<()> {
    let contest = Contest::new(&args.rules.single_board()?, Backend::best())?;
    warn_of_stand_ins(&[Contender::of(args.strategy)], [&contest.rules]);
    let game = (shown_seed(args.seed), 0);
    print(|out| Ok(person::play(&contest, args.strategy, game, out).map(drop)?))
}
