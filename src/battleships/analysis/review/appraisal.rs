//! Single shots, priced with care against that of `lookahead`. A shot that was picked as the worst
//! of many rough prices would flatter itself, so these take fresh samples.

use super::critic::Critic;
use super::{Assessment, Limit, Losses};
use crate::battleships::Rules;
use crate::battleships::answer::Reply;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::contender::builtin_hunter;
use crate::battleships::game::AnyHunter;
use crate::battleships::geometry::Square;
use crate::battleships::hunters::Builtin;
use crate::battleships::hunters::cache::Cache;
use crate::battleships::knowledge::Knowledge;
use crate::rng::{Rng, Stream};
use crate::simd::Backend;
use crate::stop::Stop;

const SAMPLES: usize = 4096;
/// Those that are averaged for each reply.
const FORECASTS: u64 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Appraisal {
    /// What `lookahead` would have fired, if that is shown to be better.
    pub better: Option<Square>,
    pub losses: Losses,
    /// Where they are known: the chances of a hit with the shot, and with the better one.
    pub chance: Option<f64>,
    pub better_chance: Option<f64>,
    luck: f64,
}

pub(crate) struct Appraiser {
    limit: Option<Limit>,
    critic: Option<Critic<'static>>,
    best: Box<dyn AnyHunter>,
    known: Knowledge,
}

impl Appraiser {
    pub fn new(rules: &Rules) -> Self {
        let (limit, backend, rules) = (Limit::of(rules), Backend::best(), &rules.as_told());
        let critic = Limit::allows_adjusting(limit).then(|| Critic::for_rules(rules, backend));
        let best =
            builtin_hunter(Builtin::Lookahead, rules, backend, &Cache::default(), &Stop::default());
        Self { limit, critic, best, known: Knowledge::new(rules) }
    }

    /// The last of these shots.
    pub fn last_of(&mut self, shots: &[(Square, Reply)]) -> Appraisal {
        let (last, before) = shots.split_last().expect("there is a shot");
        self.begin();
        before.iter().for_each(|&shot| self.hear(shot));
        self.appraise(*last)
    }

    /// Each shot of a game, which need not be over, and their sum.
    pub fn each_of(&mut self, shots: &[(Square, Reply)]) -> (Vec<Appraisal>, Assessment) {
        let (losses, mut all) = (Losses::default(), Vec::new());
        let mut sum = Assessment { shots: shots.into(), luck: 0.0, losses, costliest: None };
        self.begin();
        for &shot in shots {
            let one = self.appraise(shot);
            sum.luck += one.luck;
            sum.losses.add(one.losses);
            all.push(one);
            self.hear(shot);
        }
        (all, sum)
    }

    fn begin(&mut self) {
        self.known.begin();
        self.best.begin(0).expect("nothing stops it");
    }

    fn hear(&mut self, (square, reply): (Square, Reply)) {
        self.known.hear(square, reply);
        self.best.hear(square, reply);
    }

    fn appraise(&mut self, (square, heard): (Square, Reply)) -> Appraisal {
        let (known, is_wasted) = (&self.known, !self.known.possible.contains(square));
        let best =
            (is_wasted || self.limit.is_none()).then(|| self.best.aim().expect("nothing stops it"));
        let outlook = |critic: Critic, shot| {
            (0..FORECASTS).map(|salt| critic.outlook(known, shot, salt)).sum::<f64>()
                / FORECASTS as f64
        };
        // The chance of a hit, and the expected outlook. Both shots get the same samples.
        let price = |square| {
            let (critic, rng) = (self.critic?, &mut Rng::new(0, Stream::Review, 0));
            let (mut hit, mut expected) = (0.0, 0.0);
            for (reply, chance) in critic.replies(known, square, None, (SAMPLES, rng)) {
                hit += f64::from(reply.hit) * f64::from(chance);
                expected += f64::from(chance) * outlook(critic, (square, reply));
            }
            Some((hit, expected))
        };
        let (own, other) = (price(square), best.filter(|&best| best != square).and_then(price));
        // A sure miss tells nothing, so it costs 1, and no shot costs more.
        let price_of = |(own, other): ((f64, f64), (f64, f64))| {
            if own.0 == 0.0 { 1.0 } else { (own.1 - other.1).clamp(0.0, 1.0) }
        };
        let cost = own.zip(other).map_or(0.0, price_of);
        let losses = Losses::of_shot(known, square, cost);
        let luck = |(critic, own): (_, (f64, f64))| outlook(critic, (square, heard)) - own.1;
        Appraisal {
            // Less would be shown as no cost.
            better: best.filter(|_| losses.total() >= 0.005),
            losses,
            chance: own.map(|own| own.0),
            better_chance: other.map(|other| other.0),
            luck: self.critic.zip(own).map_or(0.0, luck),
        }
    }
}
