use super::critic::Critic;
use super::judge::Judge;
use super::*;
use crate::battleships::answer::Reply;
use crate::battleships::geometry::{Axis, Hull, Square};
use crate::battleships::hunters::Builtin;
use crate::battleships::hunters::builtin::builtin_hunter;
use crate::battleships::hunters::cache::Cache;
use crate::battleships::hunters::lookahead::critic::ValueNetwork;
use crate::battleships::testing::{all_layouts, every_touching_and_feedback, rules, shots_at};
use crate::battleships::{Cell, Contest, Feedback, Rules, Shot};
use crate::rng::{Rng, Stream};
use crate::simd::Backend;
use crate::stats::Running;
use crate::stop::Stop;

fn assess(
    judge: &mut Judge,
    rules: &Rules,
    builtin: Builtin,
    fleet: &[Hull],
    salt: u64,
) -> Assessment {
    let mut hunter =
        builtin_hunter(builtin, rules, Backend::best(), &Cache::with_capacity(0), &Stop::default());
    judge.assess(fleet, shots_at(fleet, rules, &mut *hunter, 7), Rng::new(1, Stream::Review, salt))
}

fn nonsense() -> ValueNetwork {
    let (mut network, mut rng) = (ValueNetwork::ZERO, Rng::new(1, Stream::Hunter, 0));
    network
        .layers_mut()
        .into_iter()
        .flatten()
        .for_each(|weight| *weight = 0.4 * (rng.fraction() as f32 - 0.45));
    network
}

/// With their longest ships first, as the referee numbers them.
fn fleets(rules: &Rules) -> Vec<Vec<Hull>> {
    all_layouts(rules).into_iter().map(|fleet| fleet.into_iter().rev().collect()).collect()
}

#[test]
fn over_all_layouts_luck_cancels_exactly_whatever_the_critic_says() {
    let network = &nonsense();
    for (&touching, &feedback) in every_touching_and_feedback() {
        let rules = &rules("size 4 fleet 3,2").with_touching(touching).with_feedback(feedback);
        let mut judge = Judge::new(rules, Backend::best());
        judge.critic = Some(Critic { network, backend: Backend::best() });
        for builtin in [Builtin::Random, Builtin::Density] {
            let luck = |fleet: Vec<Hull>| assess(&mut judge, rules, builtin, &fleet, 0).luck;
            let all: Running = fleets(rules).into_iter().map(luck).collect();
            assert!(all.mean.abs() < 1e-5 && all.variance().unwrap() > 0.5, "{rules} {all:?}");
        }
    }
}

#[test]
fn it_cancels_too_where_chances_come_from_two_samples() {
    let (rules, network) =
        (&rules("classic size 4 fleet 3,2,2").with_feedback(Feedback::Bare), &nonsense());
    let mut judge = Judge::new(rules, Backend::best());
    (judge.critic, judge.samples) = (Some(Critic { network, backend: Backend::best() }), 2);
    let luck = |(salt, fleet): (u64, Vec<Hull>)| {
        assess(&mut judge, rules, Builtin::Hunt, &fleet, salt).luck
    };
    let all: Running = (0..).zip(fleets(rules)).map(luck).collect();
    assert!(all.mean.abs() < 3.0 * all.estimate().se.unwrap(), "{all:?}");
}

#[test]
fn the_shipped_critics_take_most_luck_out_and_all_back_ends_agree() {
    for (preset, best) in [("classic", 43.5), ("lode", 54.3), ("russian", 55.0)] {
        let rules = &rules(preset);
        let contest = Contest::new(rules, Backend::best()).unwrap();
        let mut judges =
            [Backend::best(), Backend::Scalar].map(|backend| Judge::new(rules, backend));
        let mut judged = |judge: usize, game| {
            assess(&mut judges[judge], rules, Builtin::Density, &contest.fleet(1, game), game)
        };
        let games: Vec<_> = (0..150).map(|game| judged(0, game)).collect();
        let variance = |figure: fn(&Assessment) -> f64| {
            Running::from_iter(games.iter().map(figure)).variance().unwrap()
        };
        assert!(
            variance(|game| game.shots.len() as f64) > 25.0 * variance(Assessment::adjusted),
            "{preset}"
        );
        let unexplained = games.iter().map(|game| game.adjusted() - game.losses.total());
        assert!((Running::from_iter(unexplained).mean - best).abs() < 0.3, "{preset}");
        assert_eq!(judged(1, 0).luck.to_bits(), games[0].luck.to_bits());
    }
}

fn parsed(rules: &Rules, shots: &[&str]) -> Vec<(Square, Reply)> {
    let grid = rules.grid();
    let shots = shots.iter().map(|text| text.parse::<Shot>().unwrap());
    shots.map(|shot| (grid.square(shot.cell), shot.reply(grid).unwrap())).collect()
}

fn appraise(text: &str, shots: &[&str]) -> Appraisal {
    let rules = &rules(text);
    Appraiser::new(rules).last_of(&parsed(rules, shots))
}

#[test]
fn a_blunder_costs_much() {
    let astray = appraise("classic", &["e5 hit", "e6 hit", "a1 miss"]);
    assert!((0.2..1.0).contains(&astray.losses.finishing) && astray.better.is_some());
}

#[test]
fn a_shot_is_wasted_where_no_ship_afloat_can_lie() {
    let cases: [(&str, &[&str]); 4] = [
        ("lode", &["e5 hit", "f6 miss"]),
        ("classic", &["a2 miss", "b1 miss", "a1 miss"]),
        ("classic size 40", &["a2 miss", "b1 miss", "a1 miss"]),
        ("size 5 fleet 3,2 feedback ship", &["c3 hit ship 1", "e5 hit ship 2", "a1 miss"]),
    ];
    for (rules, shots) in cases {
        let Appraisal { losses, better, chance, .. } = appraise(rules, shots);
        assert_eq!((losses.wasted, losses.total()), (1.0, 1.0), "{rules}");
        assert!(better.is_some() && chance.is_none_or(|chance| chance == 0.0), "{rules}");
    }
}

#[test]
fn an_unfinished_game_is_judged_shot_by_shot() {
    let rules = &rules("classic");
    let row = |(row, &length): (usize, &usize)| {
        Hull::new(length, Axis::Across, rules.grid().square(Cell { row: row + 4, column: 2 }))
    };
    let fleet = Vec::from_iter(rules.fleet().iter().enumerate().map(row));
    let shots = parsed(rules, &["a2 miss", "b1 miss", "a1 miss", "e5 hit"]);
    let rng = Rng::new(1, Stream::Review, 0);
    let game = Judge::new(rules, Backend::best()).assess(&fleet, shots, rng);
    assert_eq!((game.costs.len(), game.costs[2], game.losses.wasted), (4, 1.0, 1.0));
    assert_eq!(game.costliest, Some((1.0, 2)));
    assert!((game.costs.iter().sum::<f64>() - game.losses.total()).abs() < 1e-9);
}
