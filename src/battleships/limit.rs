//! The part of a batch that no faster hunter can save, which `cargo bench` sets the kernels against.

use std::hint::black_box;

use super::geometry::Square;
use super::referee::Referee;
use super::{Contender, Contest, Rules};
use crate::error::Result;
use crate::simd::Backend;
use crate::stop::Stop;

/// Records the first games of a strategy, and returns a function that draws their fleets again.
/// Given true, it also has the referee answer the recorded shots. This is not a stable interface.
#[doc(hidden)]
pub fn without_hunter(rules: &Rules, strategy: &str, games: u64) -> Result<impl Fn(bool) + use<>> {
    const SEED: u64 = 1;
    let (contest, contender) =
        (Contest::new(rules, Backend::best())?, Contender::builtin(strategy)?);
    let mut shots: Vec<Square> = Vec::new();
    for game in 0..games {
        contest.watch(&contender, (SEED, game), &Stop::default(), &mut |_, square, _| {
            shots.push(square);
            Ok(())
        })?;
    }
    Ok(move |answers_shots| {
        let (mut referee, mut shots) = (Referee::new(&contest.rules), shots.iter());
        let hulls = black_box(contest.fleets(SEED, 0..games));
        for fleet in hulls.chunks(contest.rules.fleet().len()).filter(|_| answers_shots) {
            referee.hide(fleet);
            for &square in &mut shots {
                black_box(referee.answer(square));
                if referee.is_over() {
                    break;
                }
            }
        }
    })
}
