//! `lookahead` with past fleets. Where those show a habit, it weights its layouts by that habit.
//! Otherwise it plays exactly as it does without a past.

use super::rate;
use crate::battleships::answer::Reply;
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::habits::{Gap, Habits};
use crate::battleships::hunters::bayesian::{Bayesian, heat_map};
use crate::battleships::hunters::{Fault, Hunter};
use crate::battleships::inference::{Evidence, History, SquareMap, marginals_with_habits};

/// These samples are slow to draw, and twice as many gain nothing that can be measured.
const SAMPLES: usize = 32;
/// A habit is strong if it makes most past fleets so many times likelier than uniform placement does.
const STRONG: f64 = 25.0;
/// Ships are taken to keep apart if touching is at most this likely, against leaving a gap.
const RARE: f32 = 0.2;

/// How the chances under a hider's habits become a shot.
#[derive(Clone, Copy, PartialEq)]
enum Plan {
    /// There is no habit.
    Plain,
    /// The network of the rules rates the shots.
    Network,
    /// The hider's ships keep apart by habit, so the network for such rules rates the shots.
    NetworkForApart,
    /// The networks have only seen uniform fleets. Against a strong habit the likeliest square is
    /// the better shot, by over a shot a game against `cluster`.
    Likeliest,
}

impl Plan {
    fn against(habits: &Habits, past: &[Hull], ships_in_a_fleet: usize) -> Self {
        if habits.is_negligible() {
            return Self::Plain;
        }
        // A few fleets are enough to tell, and a long past would take long.
        let fleets = past.chunks(ships_in_a_fleet).take(20);
        let typical = fleets.clone().filter(|fleet| habits.layout(fleet) > STRONG).count();
        let keeps_apart = |kind| {
            let factors = habits.weights.contact(kind, ships_in_a_fleet);
            let [side, corner, gap] =
                [Gap::Side, Gap::Corner, Gap::OneCell].map(|gap| factors[gap as usize]);
            side.max(corner) < RARE * gap
        };
        if 2 * typical > fleets.len() {
            Self::Likeliest
        } else if (0..habits.index.kinds.len()).all(keeps_apart) {
            Self::NetworkForApart
        } else {
            Self::Network
        }
    }
}

pub(super) struct WithPast {
    /// It keeps the knowledge of the game, and chooses the shots if there is no habit.
    plain: Bayesian,
    /// The model is made for the first past, and used again after that.
    habits: Option<Habits>,
    plan: Plan,
    /// The replies in full, which tell where the sunk ships lie. They are kept only if there is a habit.
    history: History,
}

impl WithPast {
    pub fn new(plain: Bayesian) -> Self {
        Self { history: History::new(&plain.known.rules), plain, habits: None, plan: Plan::Plain }
    }

    /// The values of the shots, if there is a habit and a layout was found. A habit may break the
    /// board's symmetries and differs from game to game, so these are neither turned nor cached.
    fn values(&self) -> Option<(Evidence, SquareMap)> {
        let habits = self.habits.as_ref().filter(|_| self.plan != Plan::Plain)?;
        let mut evidence = Evidence::of(&self.plain.known);
        let marginals = marginals_with_habits(&evidence, &self.history, habits, SAMPLES)?;
        evidence.apart |= self.plan == Plan::NetworkForApart;
        let values = match self.plan {
            Plan::Likeliest => marginals.chances(),
            _ => rate(self.plain.backend, &evidence, marginals),
        };
        Some((evidence, values))
    }
}

impl Hunter for WithPast {
    fn studies(&self) -> bool {
        true
    }

    fn study(&mut self, past: &[Hull]) {
        let Bayesian { known, backend, .. } = &self.plain;
        let habits = self.habits.get_or_insert_with(|| Habits::new(&known.rules, *backend));
        habits.learn(past);
        self.plan = Plan::against(habits, past, known.rules.fleet().len());
    }

    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.history.clear();
        self.plain.begin(seed)
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        self.plain.check_stop()?;
        let shot = self.values().and_then(|(evidence, values)| values.highest(evidence.possible));
        shot.map_or_else(|| self.plain.aim(), Ok)
    }

    fn hear(&mut self, square: Square, reply: Reply) {
        if self.plan != Plan::Plain {
            self.history.add_trusted(square, reply);
        }
        self.plain.hear(square, reply);
    }

    fn heat_map(&mut self) -> Option<Vec<f64>> {
        match self.values() {
            Some((evidence, values)) => Some(heat_map(&evidence, &values, |square| square)),
            None => self.plain.heat_map(),
        }
    }
}
