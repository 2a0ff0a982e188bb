//! What holds for both strategies that play on a weighted map.

use proptest::prelude::*;

use crate::battleships::Rules;
use crate::battleships::hunters::builtin::{Builtin, builtin_hunter};
use crate::battleships::hunters::cache::Cache;
use crate::battleships::testing::{any_rules, fixed_cases, fleets, rules, shots_at};
use crate::simd::Backend;
use crate::stop::Stop;
use crate::text::list;

/// Plays one game twice: plainly, and on the best back end after another game and with heat maps.
fn assert_games_repeat(rules: &Rules, past: usize) {
    let fleets = fleets(rules, 1, past as u64 + 2);
    let ([other_fleet, fleet], past) = fleets.split_first_chunk().unwrap();
    for builtin in [Builtin::Adaptive, Builtin::Robust] {
        let [mut plain, mut other] = [Backend::Scalar, Backend::best()].map(|backend| {
            builtin_hunter(builtin, rules, backend, &Cache::default(), &Stop::default())
        });
        other.study(&other_fleet.repeat(3));
        shots_at(other_fleet, rules, &mut *other, 1);
        plain.study(&past.concat());
        other.study(&past.concat());
        other.begin(0).unwrap();
        for (square, reply) in shots_at(fleet, rules, &mut *plain, 0) {
            let heat = other.heat_map().unwrap();
            assert_eq!(other.aim().unwrap(), square, "{builtin}");
            assert!(heat.iter().all(|&value| value <= 1.0001 * heat[square.index()]), "{builtin}");
            other.hear(square, reply);
        }
    }
}

#[test]
fn extreme_boards_and_fleets_are_played() {
    let singles = format!("size 10 touching yes fleet {}", list([1; 100], ","));
    for text in
        ["size 1 fleet 1", "size 100x1 fleet 60,9", "size 2x100 fleet 100,1 touching yes", &singles]
    {
        assert_games_repeat(&rules(text), 3);
    }
}

proptest! {
    #![proptest_config(fixed_cases(40))]

    #[test]
    fn games_depend_on_neither_the_back_end_nor_earlier_games_nor_heat_maps(rules in any_rules(), past in 0..12usize) {
        assert_games_repeat(&rules, past);
    }
}
