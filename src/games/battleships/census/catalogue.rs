//! All layouts of a fleet, numbered, so that one can be drawn.

use super::{Census, Layer, Rules, Ship, State};
use crate::rng::Rng;

pub(in crate::games::battleships) struct Catalogue {
    census: Census,
    layouts: u128,
    ways_out: Vec<Layer>,
}

impl Catalogue {
    /// Under a second's work.
    const MOST_STATES: usize = 4_000_000;

    /// `None` if it would take too long.
    pub fn new(rules: &Rules) -> Option<Self> {
        let census = Census::new(rules).ok()?;
        let mut reached: Vec<Vec<State>> = Vec::new();
        let keep = |layer: Layer| reached.push(layer.into_keys().collect());
        let layouts = census.count(Self::MOST_STATES, keep).ok()?;
        let mut ways_out = vec![Layer::default(); census.end()];
        while let Some(states) = reached.pop() {
            ways_out[reached.len()] =
                census.ways_out(reached.len(), &states, &ways_out, |_, _, _| ());
        }
        Some(Self { census, layouts, ways_out })
    }

    pub fn is_empty(&self) -> bool {
        self.layouts == 0
    }

    /// Appends a layout, each as likely as any other.
    pub fn draw(&self, rng: &mut Rng, ships: &mut Vec<Ship>) {
        let mut rank = rng.below_wide(self.layouts);
        let (mut cell, mut state) = (0, self.census.start());
        while cell < self.census.end() {
            let mut chosen = false;
            self.census.choices(cell, state, |ship, next, next_state| {
                if chosen {
                    return;
                }
                match rank.checked_sub(self.census.look_up(&self.ways_out, next, next_state)) {
                    Some(beyond) => rank = beyond,
                    None => {
                        (chosen, cell, state) = (true, next, next_state);
                        ships.extend(ship);
                    }
                }
            });
        }
    }
}
