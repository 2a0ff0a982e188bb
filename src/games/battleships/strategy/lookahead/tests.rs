use fearless_simd::Fallback;

use super::*;
use crate::games::battleships::knowledge::Knowledge;
use crate::games::battleships::referee::Referee;
use crate::games::battleships::strategy::inference::Board;
use crate::games::battleships::tests::{all_layouts, rules};
use crate::games::battleships::{Cell, Feedback, Touching};
use crate::rng::{Rng, Stream};

#[test]
fn the_weights_fill_the_networks_exactly() {
    assert!(WEIGHTS[0] != WEIGHTS[1] && WEIGHTS[1] != WEIGHTS[2]);
    for (network, bytes) in TRAINED.iter().zip(WEIGHTS) {
        assert!(network.clone().into_bytes() == bytes);
        assert!(network.answer(&[1.0; FEATURES]).is_finite());
    }
}

#[test]
fn a_shot_costs_the_same_on_a_board_that_is_turned() {
    let turn = |Cell { row, column }| Cell { row: column, column: 4 - row };
    let mut rng = Rng::new(1, Stream::Shooter, 0);
    for (touching, feedback) in [(Touching::No, Feedback::Hit), (Touching::Yes, Feedback::Sunk)] {
        let rules = rules(5, &[3, 2, 1], touching).with_feedback(feedback);
        for ships in all_layouts(&rules).iter().step_by(499).take(8) {
            let mut referee = Referee::new(&rules, ships);
            let mut both = [Knowledge::new(&rules), Knowledge::new(&rules)];
            while !referee.is_over() {
                let [costs, turned_costs] = both.each_ref().map(|known| {
                    let (position, mut costs) = (Position::of(known), Map::ZERO);
                    let odds = Odds::of(Fallback::new(), &position, 100_000);
                    let shots = candidates(Fallback::new(), &position, &odds);
                    // Of several sure hits, any one will do.
                    for shot in shots.iter().filter(|shot| shot.chance < 1.0) {
                        costs[shot.spot] =
                            cost(&TRAINED[kind(position.apart, position.announces)], shot);
                    }
                    costs
                });
                for cell in Cell::all(5) {
                    let pair = (costs[Board::spot(cell)], turned_costs[Board::spot(turn(cell))]);
                    assert!((pair.0 - pair.1).abs() < 2e-3, "{pair:?} at {cell} for {ships:?}");
                }
                let cell = Board::cell(both[0].untried.nth(rng.below(both[0].untried.count())));
                let answer = referee.shoot(cell);
                both[0].hear(Board::spot(cell), answer);
                both[1].hear(Board::spot(turn(cell)), answer);
            }
        }
    }
}
