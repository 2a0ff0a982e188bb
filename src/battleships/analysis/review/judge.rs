//! One game, judged quickly. The cost of any one shot is rough, but sums of them are good.

use std::fmt;

use super::critic::{Critic, PRESETS, after, preset_of};
use crate::battleships::answer::Reply;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Hull, SMALL_SIDE, Square};
use crate::battleships::hunters::Builtin;
use crate::battleships::hunters::cache::Cache;
use crate::battleships::inference::{Evidence, History, MOST_SHIPS, has_marginals};
use crate::battleships::knowledge::Knowledge;
use crate::battleships::{Placement, Rules};
use crate::rng::Rng;
use crate::simd::Backend;
use crate::text::list;

/// Why some figures would not hold under some rules.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Limit {
    /// The board or the fleet is too large for the critic.
    Board,
    /// The fleets are not uniform.
    Hider,
    /// No critic was trained for these very rules. Luck can still be taken out.
    Critic,
}

impl Limit {
    pub fn of(rules: &Rules) -> Option<Self> {
        match rules.placement() {
            _ if !has_marginals(rules) => Some(Self::Board),
            Some(Placement::Uniform) => preset_of(rules).is_none().then_some(Self::Critic),
            _ => Some(Self::Hider),
        }
    }

    pub fn allows_adjusting(limit: Option<Self>) -> bool {
        matches!(limit, None | Some(Self::Critic))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let both = "the adjusted mean and the lost shots are left out";
        match self {
            Self::Board => write!(
                f,
                "{both}: the critic knows boards of up to {SMALL_SIDE} x {SMALL_SIDE} with {MOST_SHIPS} ships"
            ),
            Self::Hider => write!(f, "{both}: they rest on the chances of uniform fleets"),
            Self::Critic => write!(
                f,
                "the lost shots are left out: the critic prices shots only under the presets {}",
                list(PRESETS, ", ")
            ),
        }
    }
}

/// The shots that were lost, by kind of mistake.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    /// The shots at squares where no ship afloat can lie. Each costs 1.
    pub wasted: f64,
    /// What the other shots cost while no ship was wounded.
    pub searching: f64,
    /// What they cost while one was.
    pub finishing: f64,
}

impl Losses {
    pub(super) const WASTED_SHOT: Self = Self { wasted: 1.0, searching: 0.0, finishing: 0.0 };

    pub fn add(&mut self, more: Self) {
        self.wasted += more.wasted;
        self.searching += more.searching;
        self.finishing += more.finishing;
    }

    /// Books the cost of a shot that is fired from this position, and is not wasted.
    pub(super) fn of_shot(known: &Knowledge, cost: f64) -> Self {
        match known.open.is_empty() {
            true => Self { searching: cost, ..Self::default() },
            false => Self { finishing: cost, ..Self::default() },
        }
    }

    pub fn total(self) -> f64 {
        self.wasted + self.searching + self.finishing
    }
}

/// The verdict on one game, or on as much of it as was played.
#[derive(Default)]
pub(crate) struct Assessment {
    pub shots: Vec<(Square, Reply)>,
    /// What each shot cost: 1 if it was wasted, and else 0 where shots cannot be priced. A quick
    /// price is noisy, and may be negative.
    pub costs: Vec<f64>,
    /// The number of shots that chance added to the game.
    pub luck: f64,
    pub losses: Losses,
    /// The cost and the index of the shot that seems to have cost most.
    pub costliest: Option<(f64, usize)>,
}

impl Assessment {
    /// The number of shots with the luck taken out. It means nothing for an unfinished game.
    pub fn adjusted(&self) -> f64 {
        self.shots.len() as f64 - self.luck
    }

    pub(super) fn add(&mut self, shot: (Square, Reply), lost: Losses, luck: f64) {
        // Only noise can price a shot above a wasted one.
        let price = lost.wasted.max(lost.total().min(0.999));
        if price > self.costliest.map_or(0.0, |(most, _)| most) {
            self.costliest = Some((price, self.shots.len()));
        }
        self.shots.push(shot);
        self.costs.push(lost.total());
        self.luck += luck;
        self.losses.add(lost);
    }
}

/// A game under review.
pub(super) struct Position {
    /// The quick deductions that the hunters share, which the critic reads.
    pub known: Knowledge,
    /// The replies in full, which can prove more than those deductions do.
    history: History,
}

impl Position {
    pub fn new(rules: &Rules) -> Self {
        Self { known: Knowledge::new(rules), history: History::new(rules) }
    }

    /// Starts a game. `fleet` may be empty: it only saves searching for a layout.
    pub fn begin(&mut self, fleet: &[Hull]) {
        self.known.begin();
        self.history.restart_with(fleet);
    }

    pub fn hear(&mut self, square: Square, reply: Reply) {
        self.known.hear(square, reply);
        // Replies that no layout would give are refused where a game is read, and prove nothing.
        _ = self.history.add(square, reply);
    }

    /// Whether it was certain beforehand that this shot would miss.
    pub fn is_wasted(&self, square: Square, reply: Reply) -> bool {
        let is_possible = self.known.possible.contains(square);
        !(reply.hit || is_possible && self.history.may_hold_ship(square))
    }
}

pub(crate) struct Judge<'a> {
    pub critic: Option<Critic<'a>>,
    /// The number of layouts that are sampled for the chances of a shot's replies.
    pub samples: usize,
    has_costs: bool,
    position: Position,
    /// The forecasts of early positions.
    openings: Cache<f64>,
}

impl Judge<'_> {
    pub fn new(rules: &Rules, backend: Backend) -> Self {
        let limit = Limit::of(rules);
        let critic = Limit::allows_adjusting(limit).then(|| Critic::for_rules(rules, backend));
        Self {
            critic,
            samples: 48,
            has_costs: limit.is_none(),
            position: Position::new(rules),
            openings: Cache::with_capacity(50_000),
        }
    }

    /// Judges the shots that were fired at this fleet. They need not have sunk it.
    pub fn assess(
        &mut self,
        fleet: &[Hull],
        shots: Vec<(Square, Reply)>,
        mut rng: Rng,
    ) -> Assessment {
        let salt = rng.word();
        let mut assessment = Assessment::default();
        self.position.begin(fleet);
        let mut forecast =
            self.critic.map_or(0.0, |critic| critic.forecast(&self.position.known, salt));
        for shot @ (square, heard) in shots {
            let known = &self.position.known;
            if self.position.is_wasted(square, heard) {
                // Its reply was certain, so it has no luck and leaves the forecast as it is.
                assessment.add(shot, Losses::WASTED_SHOT, 0.0);
            } else if let Some(critic) = self.critic {
                let came = self.outlook(critic, shot, salt);
                let replies = critic.replies(known, square, Some(fleet), (self.samples, &mut rng));
                let others = replies.into_iter().filter(|&(reply, _)| reply != heard);
                let surprise = |(reply, chance)| {
                    f64::from(chance) * (came - self.outlook(critic, (square, reply), salt))
                };
                let luck: f64 = others.map(surprise).sum();
                let cost = if self.has_costs { came - luck - forecast } else { 0.0 };
                assessment.add(shot, Losses::of_shot(known, cost), luck);
                forecast = came - f64::from(!heard.hit);
            } else {
                assessment.add(shot, Losses::default(), 0.0);
            }
            self.position.hear(square, heard);
        }
        assessment
    }

    /// The miss that this reply may be, and the misses that are forecast after it.
    fn outlook(&self, critic: Critic, (square, reply): (Square, Reply), salt: u64) -> f64 {
        let known = &after(&self.position.known, square, reply);
        let evidence = &Evidence::of(known);
        // An early position gets the same samples in every game, so the cache changes no result.
        let forecast = || critic.forecast(known, if evidence.is_opening() { 0 } else { salt });
        f64::from(!reply.hit) + self.openings.get_or(Builtin::Lookahead, evidence, forecast)
    }
}
