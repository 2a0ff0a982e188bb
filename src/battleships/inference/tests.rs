use std::collections::BTreeSet;

use super::*;
use crate::battleships::answer::Reply;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::habits::Habits;
use crate::battleships::knowledge::Knowledge;
use crate::battleships::referee::Referee;
use crate::battleships::testing::{all_layouts, every_touching_and_feedback, referee, rules};
use crate::battleships::{Answer, Feedback, Touching};
use crate::rng::{Rng, Stream};
use crate::simd::Backend;

/// A game under way, with every layout that agrees with it.
struct Moment<'a> {
    known: Knowledge,
    history: History,
    agreeing: Vec<(&'a Vec<Hull>, Referee)>,
}

/// Every layout in both ways of numbering its two ships of one length, if the rules tell those apart.
fn numbered_layouts(rules: &Rules) -> Vec<Vec<Hull>> {
    let twin = rules.fleet().windows(2).position(|pair| pair[0] == pair[1]).unwrap();
    let mut layouts = Vec::new();
    for mut layout in all_layouts(rules) {
        layout.reverse();
        layouts.push(layout.clone());
        layout.swap(twin, twin + 1);
        layouts.extend((rules.feedback() == Feedback::Ship).then_some(layout));
    }
    layouts
}

/// Fires at random through whole games under each touching and feedback rule, and calls `check`
/// before each shot.
fn along_games(games: u64, check: impl Fn(&Moment)) {
    let mut rng = Rng::new(1, Stream::Hunter, 0);
    for (&touching, &feedback) in every_touching_and_feedback() {
        let board = match touching {
            Touching::Yes => "size 4 fleet 3,2,2,1",
            Touching::Corners => "size 4x5 fleet 3,2,2,1",
            Touching::No => "size 5 fleet 3,2,1,1",
        };
        let rules = &rules(board).with_touching(touching).with_feedback(feedback);
        let layouts = numbered_layouts(rules);
        for _ in 0..games {
            let mut truth = referee(rules, &layouts[rng.below(layouts.len())]);
            let agreeing = layouts.iter().map(|fleet| (fleet, referee(rules, fleet))).collect();
            let mut now =
                Moment { known: Knowledge::new(rules), history: History::new(rules), agreeing };
            while !truth.is_over() {
                check(&now);
                let square = now.known.untried.nth(rng.below(now.known.untried.len()));
                let reply = truth.answer(square);
                now.agreeing.retain_mut(|(_, referee)| referee.answer(square) == reply);
                now.known.hear(square, reply);
                now.history.add(square, reply).unwrap();
            }
        }
    }
}

fn counted(now: &Moment) -> Marginals {
    let effort = Effort { samples: 1, steps: 400_000 };
    Marginals::of(Backend::best(), &Evidence::of(&now.known), effort, 0)
}

fn sampled(backend: Backend, now: &Moment, samples: usize) -> Marginals {
    Marginals::of(backend, &Evidence::of(&now.known), Effort { samples, steps: 0 }, 0)
}

/// The largest error of an untried square's chance of a ship, against brute force.
fn largest_error(marginals: &Marginals, now: &Moment) -> f32 {
    let mut occupied = [0.0; SmallBoard::SQUARES];
    let squares = now.agreeing.iter().flat_map(|(fleet, _)| SmallBoard::hulls(fleet));
    squares.for_each(|square| occupied[square] += 1.0);
    let chances = marginals.chances();
    let error =
        |square: Square| (chances[square] - occupied[square] / now.agreeing.len() as f32).abs();
    now.known.untried.squares().map(error).fold(0.0, f32::max)
}

#[test]
fn counted_marginals_equal_brute_force() {
    along_games(12, |now| {
        let marginals = counted(now);
        assert!(marginals.is_exact() && largest_error(&marginals, now) < 1e-5);
    });
}

#[test]
fn sampled_marginals_converge_to_them() {
    along_games(2, |now| {
        let marginals = sampled(Backend::best(), now, 20_000);
        assert!(!marginals.is_exact() && largest_error(&marginals, now) < 0.015);
    });
}

/// With 21 samples, the last batch is partly empty whatever the number of lanes.
#[test]
fn every_back_end_draws_the_same_samples() {
    along_games(3, |now| {
        let bits = |backend| {
            let marginals = sampled(backend, now, 21);
            let chances = marginals.chances();
            let bits = now.known.untried.squares().map(|square| chances[square].to_bits());
            (marginals.layouts.to_bits(), Vec::from_iter(bits))
        };
        let plain = bits(Backend::Scalar);
        assert!(Backend::available().into_iter().all(|backend| bits(backend) == plain));
    });
}

/// Three samples alone would be far off.
#[test]
fn with_the_truth_among_them_few_samples_have_no_bias() {
    let (effort, draws) = (Effort { samples: 3, steps: 0 }, 6000);
    along_games(1, |now| {
        let (evidence, mut rng) = (Evidence::of(&now.known), Rng::new(1, Stream::Review, 0));
        let mut mean = Marginals::zero(&evidence);
        for draw in 0..draws {
            let fleet = now.agreeing[draw * now.agreeing.len() / draws].0;
            let truth = Truth::of(&now.known, fleet);
            let one = Marginals::unbiased(Backend::best(), &evidence, effort, &truth, &mut rng);
            for (mean, one) in mean.ships.iter_mut().zip(one.ships) {
                mean.chances += one.chances / draws as f32;
            }
        }
        assert!(largest_error(&mean, now) < 0.025, "{}", now.known.rules);
    });
}

#[test]
fn the_chances_of_replies_equal_brute_force() {
    along_games(2, |now| {
        let ships = counted(now).ships;
        let kind = |reply: Reply| (reply.hit, reply.sinks, reply.length(), reply.place());
        for square in now.known.possible.squares().step_by(3) {
            let given = now.agreeing.iter().map(|(_, referee)| referee.clone().answer(square));
            let (given, all) =
                (Vec::from_iter(given.map(kind)), replies(&now.known, &ships, square));
            for wanted in BTreeSet::from_iter(&given) {
                let share = given.iter().filter(|&one| one == wanted).count() as f32;
                let alike = all.iter().filter(|one| kind(one.0) == *wanted);
                let chance: f32 = alike.map(|one| one.1).sum();
                assert!((chance - share / given.len() as f32).abs() < 1e-4);
            }
        }
    });
}

#[test]
fn occupancy_equals_brute_force_by_each_method() {
    along_games(1, |now| {
        let (grid, layouts) = (now.known.grid, now.agreeing.len() as f64);
        let mut truth = vec![0.0; grid.table_length()];
        let squares = now.agreeing.iter().flat_map(|(fleet, _)| SmallBoard::hulls(fleet));
        squares.for_each(|square| truth[square.index()] += 1.0 / layouts);
        let distinct = now.agreeing.iter().map(|(fleet, _)| BTreeSet::from_iter(*fleet));
        let count = BTreeSet::from_iter(distinct).len();
        for found in
            Occupancy::by_each_method(&now.history, &Habits::new(&now.known.rules, Backend::best()))
        {
            let margin = match found.accuracy {
                Accuracy::Counted(counted) => {
                    assert_eq!(counted, count as u128);
                    1e-9
                }
                Accuracy::Sampled { margin, layouts, .. } => {
                    // It is rounded to a whole number.
                    assert!((layouts - count as f64).abs() < 0.5 + 0.1 * count as f64);
                    // Thousands of chances are compared, and the vector sampler adds in 32 bits.
                    3.0 * margin + 1e-5
                }
            };
            for (chance, truth) in found.chances.iter().zip(&truth) {
                assert!(
                    (chance - truth).abs() <= margin,
                    "{chance} for {truth}, {:?}",
                    found.accuracy
                );
            }
        }
    });
}

/// Each cell's chance of a ship by brute force, if every layout has its weight under these habits.
fn chances_with_habits(now: &Moment, habits: &Habits) -> Vec<f64> {
    let (mut chances, mut total) = (vec![0.0; now.known.grid.table_length()], 0.0);
    for &(fleet, _) in &now.agreeing {
        // The model takes the longest ship first, and the two of one length in either order.
        let mut swapped = fleet.clone();
        let twin = fleet.windows(2).position(|pair| pair[0].length() == pair[1].length()).unwrap();
        swapped.swap(twin, twin + 1);
        let weight = habits.layout(fleet) + habits.layout(&swapped);
        SmallBoard::hulls(fleet).squares().for_each(|square| chances[square.index()] += weight);
        total += weight;
    }
    chances.into_iter().map(|weight| weight / total).collect()
}

#[test]
fn habits_weight_the_chances_as_brute_force_does() {
    let (largest_change, errors) =
        (std::cell::Cell::new(0.0f64), std::cell::RefCell::new(Vec::new()));
    along_games(1, |now| {
        if now.known.untried.len() % 5 != 0 {
            return;
        }
        // The hider likes the top left corner, and has used a fleet again.
        let (rules, mut habits) =
            (&now.known.rules, Habits::new(&now.known.rules, Backend::best()));
        let mut all = numbered_layouts(rules);
        all.sort_by_key(|fleet| fleet.iter().map(|ship| ship.bow.index()).sum::<usize>());
        habits.learn(&[0, 9, 20, 9, 33, 9, 50].map(|rank| &all[rank][..]).concat());
        assert!(!habits.is_negligible());

        let truth = chances_with_habits(now, &habits);
        let found = Occupancy::by_each_method(&now.history, &habits).remove(0);
        let Accuracy::Sampled { margin, .. } = found.accuracy else { panic!("it was counted") };
        let evidence = Evidence::of(&now.known);
        let quick =
            marginals_with_habits(&evidence, &now.history, &habits, 1000).unwrap().chances();
        let uniform = counted(now).chances();
        for square in now.known.possible.squares() {
            let truth = truth[square.index()];
            assert!(
                (found.chances[square.index()] - truth).abs() <= 2.0 * margin + 1e-3,
                "{rules}"
            );
            errors.borrow_mut().push((f64::from(quick[square]) - truth).abs());
            largest_change
                .set(largest_change.get().max((f64::from(uniform[square]) - truth).abs()));
        }
    });
    assert!(largest_change.get() > 0.5);
    // The quick marginals only approximate a habit of contact, which so crowded a board makes strong.
    let errors = errors.into_inner();
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    let largest = errors.into_iter().fold(0.0, f64::max);
    assert!(mean < 0.02 && largest < 0.15, "{mean}, {largest}");
}

#[test]
fn a_reply_is_refused_exactly_if_no_layout_would_give_it() {
    along_games(2, |now| {
        let (rules, grid) = (&now.known.rules, now.known.grid);
        for square in now.known.untried.squares().step_by(3) {
            let mut replies = BTreeSet::from([Reply::default()]);
            for (number, length) in
                (1..=5).flat_map(|number| (1..=4).map(move |length| (number, length)))
            {
                for ship in Hull::all_through(square, length, grid.stride) {
                    replies.extend(
                        [false, true]
                            .map(|last| Reply::of_hit(rules.feedback(), (number, ship), last)),
                    );
                }
            }
            let given: Vec<_> =
                now.agreeing.iter().map(|(_, referee)| referee.clone().answer(square)).collect();
            for reply in replies {
                assert_eq!(now.history.clone().add(square, reply).is_ok(), given.contains(&reply));
            }
        }
    });
}

#[test]
fn a_square_may_hold_a_ship_exactly_if_some_layout_has_one_there() {
    along_games(6, |now| {
        let occupied: SmallBoard =
            now.agreeing.iter().flat_map(|(fleet, _)| SmallBoard::hulls(fleet)).collect();
        for square in now.known.untried.squares() {
            assert_eq!(now.history.may_hold_ship(square), occupied.contains(square));
        }
    });
}

#[test]
fn the_order_of_hits_tells_where_a_wreck_lies() {
    // a2 sinks a ship of 2 when a1 and b2 are hit. a3, hit only later, cannot be its other cell.
    let mut known = Knowledge::new(&rules("classic size 5 fleet 3,3,2"));
    let [a1, a2, a3, b2] = [0, 1, 2, 12].map(Square::new);
    for (square, answer) in
        [(a1, Answer::HIT), (b2, Answer::HIT), (a2, Answer::sunk(2)), (a3, Answer::HIT)]
    {
        known.hear(square, answer.into());
    }
    let line = |hit| evidence::WreckLine { hits: SmallBoard::only(hit), afloat_as: None };
    assert_eq!(Evidence::of(&known).wrecks, [[line(a1), line(b2)]]);
}
