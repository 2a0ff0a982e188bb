//! Several games that take turns on one core (software pipelining).
//!
//! One game is a chain of steps, each of which waits for the last, with branches that cannot be
//! predicted. When a kernel takes one step in each of several games before the next step in any,
//! the processor overlaps those waits. When it also takes the games that miss before those that
//! hit, the branches become predictable. A set of games is a `u64` with a bit for each.

/// Evaluates `$step` with `$game` bound to each game of the set in turn, and returns the set of
/// those for which it is true. It is a macro so that the step is always inlined into its kernel.
macro_rules! take_turns {
    ($set:expr, $game:ident in $games:expr => $step:expr) => {{
        let mut kept = 0u64;
        for index in $crate::simd::set_bits($set) {
            let $game = &mut $games[index];
            kept |= u64::from($step) << index;
        }
        kept
    }};
}
pub(super) use take_turns;
