//! Unranking: from a number below the count of layouts to the layout that has that number.

use super::{Counts, Hull, LayoutCounter, Rules, State};

pub(in crate::battleships) struct LayoutUnranker {
    counter: LayoutCounter,
    layouts: u128,
    ways_out: Vec<Counts>,
}

impl LayoutUnranker {
    /// So many states take under a second.
    const MOST_STATES: usize = 4_000_000;

    /// Returns `None` if counting the layouts would take too long.
    pub fn new(rules: &Rules) -> Option<Self> {
        let counter = LayoutCounter::new(rules).ok()?;
        let mut reached: Vec<Vec<State>> = Vec::new();
        let keep = |layer: Counts| reached.push(layer.into_keys().collect());
        let layouts = counter.count(Self::MOST_STATES, keep).ok()?;
        let mut ways_out = vec![Counts::default(); counter.end()];
        while let Some(states) = reached.pop() {
            ways_out[reached.len()] =
                counter.ways_out(reached.len(), &states, &ways_out, |_, _, _| ());
        }
        Some(Self { counter, layouts, ways_out })
    }

    pub fn is_empty(&self) -> bool {
        self.layouts == 0
    }

    pub fn layouts(&self) -> u128 {
        self.layouts
    }

    fn as_asked(&self, ship: Hull) -> Option<Hull> {
        let [bow, stern] = self.counter.rules.grid().ends(ship).map(|end| self.counter.turned(end));
        self.counter.asked.hull_between(bow, stern)
    }

    /// Appends the ships of the layout that has `rank` others before it.
    pub fn unrank(&self, mut rank: u128, ships: &mut Vec<Hull>) {
        let (mut cell, mut state) = (0, self.counter.start());
        while cell < self.counter.end() {
            let mut chosen = false;
            self.counter.choices(cell, state, |ship, next, next_state| {
                if chosen {
                    return;
                }
                match rank.checked_sub(self.counter.look_up(&self.ways_out, next, next_state)) {
                    Some(beyond) => rank = beyond,
                    None => {
                        (chosen, cell, state) = (true, next, next_state);
                        ships.extend(ship.and_then(|ship| self.as_asked(ship)));
                    }
                }
            });
        }
    }
}
