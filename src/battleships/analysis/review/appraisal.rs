//! Single shots, priced with care against that of `lookahead`. A shot that was picked as the worst
//! of many rough prices would flatter itself, so these take fresh samples.

use super::critic::{Critic, after};
use super::judge::Position;
use super::{Assessment, Limit, Losses};
use crate::battleships::Rules;
use crate::battleships::answer::Reply;
use crate::battleships::game::AnyHunter;
use crate::battleships::geometry::Square;
use crate::battleships::hunters::Builtin;
use crate::battleships::hunters::builtin::builtin_hunter;
use crate::battleships::hunters::cache::Cache;
use crate::rng::{Rng, Stream};
use crate::simd::Backend;
use crate::stop::Stop;

/// The number of layouts that are sampled for the chances of a shot's replies.
const SAMPLES: usize = 4096;
/// The number of forecasts, each from other samples, that are averaged for a reply.
const FORECASTS: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Appraisal {
    /// What `lookahead` would have fired, if that is shown to be better.
    pub better: Option<Square>,
    pub losses: Losses,
    /// The chance of a hit with the shot, where it is known.
    pub chance: Option<f64>,
    /// The chance of a hit with the shot of `lookahead`.
    pub better_chance: Option<f64>,
    luck: f64,
}

/// What can be expected of a shot before its reply is known.
#[derive(Clone, Copy)]
struct Price {
    chance_of_hit: f64,
    /// The misses to the end of the game, this shot's included.
    misses: f64,
}

pub(crate) struct Appraiser {
    limit: Option<Limit>,
    critic: Option<Critic<'static>>,
    lookahead: Box<dyn AnyHunter>,
    position: Position,
}

impl Appraiser {
    pub fn new(rules: &Rules) -> Self {
        let limit = Limit::of(rules);
        let backend = Backend::best();
        let rules = &rules.as_told();
        let critic = Limit::allows_adjusting(limit).then(|| Critic::for_rules(rules, backend));
        let lookahead =
            builtin_hunter(Builtin::Lookahead, rules, backend, &Cache::default(), &Stop::default());
        Self { limit, critic, lookahead, position: Position::new(rules) }
    }

    /// Appraises the last of these shots.
    pub fn last_of(&mut self, shots: &[(Square, Reply)]) -> Appraisal {
        let (last, before) = shots.split_last().expect("there is a shot");
        self.begin();
        before.iter().for_each(|&shot| self.hear(shot));
        self.appraise(*last)
    }

    /// Appraises each shot of a game, which need not be over, and adds them up.
    pub fn each_of(&mut self, shots: &[(Square, Reply)]) -> (Vec<Appraisal>, Assessment) {
        let mut all = Vec::new();
        let mut sum = Assessment::default();
        self.begin();
        for &shot in shots {
            let one = self.appraise(shot);
            sum.add(shot, one.losses, one.luck);
            all.push(one);
            self.hear(shot);
        }
        (all, sum)
    }

    fn begin(&mut self) {
        self.position.begin(&[]);
        self.lookahead.begin(0).expect("nothing stops it");
    }

    fn hear(&mut self, (square, reply): (Square, Reply)) {
        self.position.hear(square, reply);
        self.lookahead.hear(square, reply);
    }

    fn appraise(&mut self, shot @ (square, heard): (Square, Reply)) -> Appraisal {
        let is_wasted = self.position.is_wasted(square, heard);
        let best = (is_wasted || self.limit.is_none())
            .then(|| self.lookahead.aim().expect("nothing stops it"))
            .filter(|&best| best != square);
        let own = self.price(square);
        let other = best.and_then(|best| self.price(best));
        let losses = match own.zip(other) {
            _ if is_wasted => Losses::WASTED_SHOT,
            // No shot costs more than a wasted one.
            Some((own, other)) => {
                Losses::of_shot(&self.position.known, (own.misses - other.misses).clamp(0.0, 1.0))
            }
            None => Losses::default(),
        };
        let luck = |(critic, own): (_, Price)| self.outlook(critic, shot) - own.misses;
        Appraisal {
            // A smaller loss would be printed as 0.00.
            better: best.filter(|_| losses.total() >= 0.005),
            losses,
            chance: own.map(|own| own.chance_of_hit),
            better_chance: other.map(|other| other.chance_of_hit),
            luck: self.critic.zip(own).map_or(0.0, luck),
        }
    }

    /// Every shot from one position gets the same samples, which makes their difference steadier.
    fn price(&self, square: Square) -> Option<Price> {
        let critic = self.critic?;
        let rng = &mut Rng::new(0, Stream::Review, 0);
        let mut price = Price { chance_of_hit: 0.0, misses: 0.0 };
        for (reply, chance) in critic.replies(&self.position.known, square, None, (SAMPLES, rng)) {
            price.chance_of_hit += f64::from(reply.hit) * f64::from(chance);
            price.misses += f64::from(chance) * self.outlook(critic, (square, reply));
        }
        Some(price)
    }

    /// The miss that this reply may be, and the misses that are forecast after it.
    fn outlook(&self, critic: Critic, (square, reply): (Square, Reply)) -> f64 {
        let known = &after(&self.position.known, square, reply);
        let forecasts = (0..FORECASTS).map(|salt| critic.forecast(known, salt));
        f64::from(!reply.hit) + forecasts.sum::<f64>() / FORECASTS as f64
    }
}
