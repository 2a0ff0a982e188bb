//! One game of training, with its luck taken out.

use fearless_simd::Simd;

use super::super::cost;
use super::super::features::{FEATURES, Shot, candidates};
use super::super::network::Network;
use super::critic::{Outlook, SIGNS};
use super::fraction;
use crate::games::battleships::knowledge::Knowledge;
use crate::games::battleships::referee::Referee;
use crate::games::battleships::strategy::inference::{Board, Odds, Position};
use crate::games::battleships::{Answer, Rules, Ship};
use crate::rng::Rng;

/// Fewer than in play, as more games teach more than better odds do.
const SAMPLES: usize = 128;

pub(super) struct Game {
    /// One for each shot.
    pub turns: Vec<Turn>,
    /// It has the same expectation as the number of shots, but for a slight bias of sampled
    /// chances, and about a hundredth of the variance.
    pub luckless_shots: f32,
}

pub(super) struct Turn {
    /// Of the position before the shot.
    pub signs: [f32; SIGNS],
    /// How much the shot raised the critic's forecast, over all answers that it might have got,
    /// beyond what the player foresaw.
    pub surprise: f32,
    /// The shots that the player might have fired, each with 1 if it did, less the chance of that.
    pub choices: Vec<([f32; FEATURES], f32)>,
}

pub(super) struct Table<'a> {
    pub rules: &'a Rules,
    pub player: &'a Network,
    pub critic: &'a Network,
    pub exploring: Exploring,
}

#[derive(Clone, Copy)]
pub(super) struct Exploring {
    /// A shot that costs so much more than another is fired 1/e times as often.
    pub temperature: f32,
    /// The player learns costs that are so many times too large. So it explores less and less as it
    /// grows sure, and learns what suits a player who keeps to a plan.
    pub boldness: f32,
}

impl Table<'_> {
    #[inline(always)]
    pub fn play<S: Simd>(&self, simd: S, ships: &[Ship], rng: &mut Rng) -> Game {
        let (mut known, mut referee) =
            (Knowledge::new(self.rules), Referee::new(self.rules, ships));
        let mut outlook = Outlook::of(simd, Position::of(&known), self.critic, rng.word());
        let mut game = Game {
            turns: Vec::new(),
            luckless_shots: self.rules.ship_cells() as f32 + outlook.misses,
        };
        loop {
            // The critic has samples of its own, or a shot that these flatter would seem lucky.
            let odds = Odds::salted(simd, &outlook.position, SAMPLES, rng.word());
            let shots = candidates(simd, &outlook.position, &odds);
            let mut turn = Turn { signs: outlook.signs, surprise: 0.0, choices: Vec::new() };
            let spot = self.choose(&shots, &mut turn, rng).unwrap_or_else(|| known.any_shot());
            let (heard, mut answers) = (referee.shoot(Board::cell(spot)), outlook.answers(spot));
            if answers.iter().all(|answer| answer.0 != heard) {
                answers.push((heard, 0.0));
            }
            let (mut rise, mut next) = (-outlook.misses, None);
            for (answer, chance) in answers {
                let mut after = known.clone();
                after.hear(spot, answer);
                rise += chance * f32::from(answer == Answer::Miss);
                if after.hits.count() < self.rules.ship_cells() {
                    let outlook = Outlook::of(simd, Position::of(&after), self.critic, rng.word());
                    rise += chance * outlook.misses;
                    if answer == heard {
                        next = Some((after, outlook));
                    }
                }
            }
            game.luckless_shots += rise;
            game.turns.push(Turn { surprise: turn.surprise + rise, ..turn });
            let Some(next) = next else { return game };
            (known, outlook) = next;
        }
    }

    /// Draws a shot, the cheaper ones more often, and notes the choice.
    #[inline(always)]
    fn choose(&self, shots: &[Shot], turn: &mut Turn, rng: &mut Rng) -> Option<usize> {
        let mut costs = Vec::with_capacity(shots.len());
        for shot in shots {
            costs.push(cost(self.player, shot));
        }
        let least = costs.iter().copied().reduce(f32::min)?;
        // Now and then it strays further, so that a shot it has written off gets another hearing.
        let temperature = self.exploring.temperature * if rng.below(8) == 0 { 4.0 } else { 1.0 };
        let weighed = |(shot, cost): (_, f32)| (shot, cost, ((least - cost) / temperature).exp());
        let likely: Vec<(&Shot, _, _)> =
            shots.iter().zip(costs).map(weighed).filter(|weighed| weighed.2 > 0.01).collect();
        let total: f32 = likely.iter().map(|weighed| weighed.2).sum();
        let mut left = fraction(rng) * total;
        let drawn = likely.iter().position(|weighed| {
            left -= weighed.2;
            left < 0.0
        });
        let drawn = drawn.unwrap_or(0);
        for (at, &(shot, cost, weight)) in likely.iter().enumerate().filter(|_| likely.len() > 1) {
            let lead = f32::from(at == drawn) - weight / total;
            turn.surprise -= lead * cost / self.exploring.boldness;
            turn.choices.push((shot.features, lead));
        }
        Some(likely[drawn].0.spot)
    }
}

#[test]
fn over_all_layouts_luck_cancels_whatever_the_critic_says() {
    use super::learner::Learner;
    use crate::games::battleships::tests::{all_layouts, rules};
    use crate::games::battleships::{Feedback, Touching};
    use crate::rng::Stream;

    let rules = &rules(4, &[3, 2], Touching::No).with_feedback(Feedback::Sunk);
    let mut rng = Rng::new(1, Stream::Shooter, 0);
    let mut critic = Learner::new(SIGNS, &mut rng).network;
    critic.last.randomise(&mut rng);
    let table = Table {
        rules,
        player: &super::super::TRAINED[2],
        critic: &critic,
        exploring: Exploring { temperature: 0.01, boldness: 1.0 },
    };
    let luck = |ships: Vec<Ship>| {
        let game = table.play(fearless_simd::Fallback::new(), &ships, &mut rng.clone());
        game.turns.len() as f32 - game.luckless_shots
    };
    let lucks: Vec<_> = all_layouts(rules).into_iter().map(luck).collect();
    assert!(lucks.iter().any(|luck| luck.abs() > 1.0));
    assert!(lucks.iter().sum::<f32>().abs() < 0.01);
}
