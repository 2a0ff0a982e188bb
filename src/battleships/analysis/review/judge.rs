//! One finished game, judged quickly. The cost of any one shot is rough, but sums of them are good.

use std::fmt;

use super::critic::{Critic, PRESETS, preset_of};
use crate::battleships::answer::Reply;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Hull, SMALL_SIDE, Square};
use crate::battleships::inference::{MOST_SHIPS, is_within_reach};
use crate::battleships::knowledge::Knowledge;
use crate::battleships::{Placement, Rules};
use crate::rng::Rng;
use crate::simd::Backend;
use crate::text::list;

/// Why some figures would not hold under some rules.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Limit {
    Board,
    Hider,
    /// Luck can still be taken out.
    Critic,
}

impl Limit {
    pub fn of(rules: &Rules) -> Option<Self> {
        match rules.placement() {
            _ if !is_within_reach(rules) => Some(Self::Board),
            Placement::Uniform => preset_of(rules).is_none().then_some(Self::Critic),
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

/// In shots.
#[derive(Clone, Copy, Default)]
pub(crate) struct Losses {
    /// Those at squares that were ruled out.
    pub wasted: f64,
    /// What the others cost, without and with a wounded ship on the board.
    pub searching: f64,
    pub finishing: f64,
}

impl Losses {
    pub fn add(&mut self, more: Self) {
        self.wasted += more.wasted;
        self.searching += more.searching;
        self.finishing += more.finishing;
    }

    /// Those of one shot from this position.
    pub(super) fn of_shot(known: &Knowledge, square: Square, cost: f64) -> Self {
        match known.open.is_empty() {
            _ if !known.possible.contains(square) => Self { wasted: 1.0, ..Self::default() },
            true => Self { searching: cost, ..Self::default() },
            false => Self { finishing: cost, ..Self::default() },
        }
    }

    pub fn total(self) -> f64 {
        self.wasted + self.searching + self.finishing
    }
}

pub(crate) struct Assessment {
    pub shots: Vec<(Square, Reply)>,
    /// The shots that chance added.
    pub luck: f64,
    pub losses: Losses,
    /// The cost and the place of the shot that seems to have cost most.
    pub costliest: Option<(f64, usize)>,
}

impl Assessment {
    pub fn adjusted(&self) -> f64 {
        self.shots.len() as f64 - self.luck
    }
}

pub(super) struct Judge<'a> {
    pub critic: Option<Critic<'a>>,
    /// For the chances of a shot's replies.
    pub samples: usize,
    has_costs: bool,
    known: Knowledge,
}

impl Judge<'_> {
    pub fn new(rules: &Rules, backend: Backend) -> Self {
        let limit = Limit::of(rules);
        let critic = Limit::allows_adjusting(limit).then(|| Critic::for_rules(rules, backend));
        Self { critic, samples: 128, has_costs: limit.is_none(), known: Knowledge::new(rules) }
    }

    pub fn assess(
        &mut self,
        fleet: &[Hull],
        shots: Vec<(Square, Reply)>,
        mut rng: Rng,
    ) -> Assessment {
        let (known, salt) = (&mut self.known, rng.word());
        let (mut luck, mut losses, mut costliest) = (0.0, Losses::default(), None);
        known.begin();
        let mut forecast = self.critic.map_or(0.0, |critic| critic.forecast(known, salt));
        for (at, &(square, heard)) in shots.iter().enumerate() {
            let mut cost = 0.0;
            // A wasted shot changes nothing.
            if let Some(critic) = self.critic.filter(|_| known.possible.contains(square)) {
                let came = critic.outlook(known, (square, heard), salt);
                let replies = critic.replies(known, square, Some(fleet), (self.samples, &mut rng));
                let others = replies.into_iter().filter(|&(reply, _)| reply != heard);
                let surprise = |(reply, chance)| {
                    f64::from(chance) * (came - critic.outlook(known, (square, reply), salt))
                };
                let of_shot: f64 = others.map(surprise).sum();
                luck += of_shot;
                cost = if self.has_costs { came - of_shot - forecast } else { 0.0 };
                forecast = came - f64::from(!heard.hit);
            }
            let lost = Losses::of_shot(known, square, cost);
            // Only noise prices a shot above a wasted one.
            let price = lost.wasted.max(cost.min(0.999));
            if price > costliest.map_or(0.0, |(most, _)| most) {
                costliest = Some((price, at));
            }
            losses.add(lost);
            known.hear(square, heard);
        }
        Assessment { shots, luck, losses, costliest }
    }
}
