//! Exact answers: the number of layouts, where ships lie, and the distribution of blind fire.

use super::hiders::edge::{Rim, is_all_rim};
use super::inference::{LayoutCounter, TooLarge, WIDEST_SPAN, upright};
use super::{Placement, Rules, Touching};
use crate::error::{Refusal, Result};
use crate::stats::{Bin, Distribution, Outcome};
use crate::text::grouped;

/// This keeps the heat map within 2 GB.
const MOST_STATES: usize = 60_000_000;

/// All the ways in which a fleet can lie. Ships of one length are interchangeable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layouts {
    /// Their number, which is 0 if the fleet does not fit.
    pub count: u128,
    /// If asked for: the share of them with a ship on each cell, in reading order.
    pub occupied: Vec<f64>,
}

impl Rules {
    /// Counts the layouts of the fleet: under `Edge` and `Apart`, those that the hider draws from. It
    /// is refused under `Cluster` and a list, and if it would take minutes or gigabytes.
    ///
    /// ```
    /// let rules: rollcast::battleships::Rules = "size 5 fleet 3,2".parse()?;
    /// assert_eq!(rules.layouts()?.count, 524);
    /// assert_eq!(rules.occupancy()?.occupied[12], 25.0 / 131.0);
    /// # Ok::<(), rollcast::Error>(())
    /// ```
    pub fn layouts(&self) -> Result<Layouts> {
        self.check_countable(false)?;
        Ok(self.count_layouts(false, &|| ())?)
    }

    /// The same with [`Layouts::occupied`], which takes about three times as long.
    pub fn occupancy(&self) -> Result<Layouts> {
        self.check_countable(true)?;
        Ok(self.count_layouts(true, &|| ())?)
    }

    /// Refuses what is beyond the limits at first sight.
    pub(crate) fn check_countable(&self, heat_map: bool) -> Result<(), Refusal> {
        match self.placement() {
            Some(Placement::Apart) => return self.kept_apart().check_countable(heat_map),
            Some(Placement::Cluster | Placement::Listed(_)) | None => {
                return Err(self.refuse_hider("its layouts cannot be counted"));
            }
            Some(Placement::Edge | Placement::Human) if heat_map => {
                return Err(self.refuse_heat_map());
            }
            Some(Placement::Edge) if !is_all_rim(self.grid()) => return Ok(()),
            _ => {}
        }
        LayoutCounter::new(self).map_err(|limit| self.beyond(limit))?;
        // The estimate runs 10 to 25 times too high, since it tells apart much that is one state.
        let hopeless = upright(self).estimated_states() > 20.0 * MOST_STATES as f64;
        if hopeless { Err(self.beyond(TooLarge::States)) } else { Ok(()) }
    }

    pub(crate) fn refuse_heat_map(&self) -> Refusal {
        self.refuse_hider("only uniform and apart have an exact heat map")
    }

    fn kept_apart(&self) -> Self {
        self.clone().with_touching(Touching::No).with_placement(Placement::Uniform)
    }

    /// For every cell, the ways in which some ships can stick down through its row, times the
    /// ways in which the others can be placed or not.
    fn estimated_states(&self) -> f64 {
        let depth = |length: usize| (length + usize::from(self.keeps_ships_apart()) - 1) as f64;
        // By the number of ships that stick through, taken in any one order.
        let mut ways = vec![1.0];
        for ships in self.fleet().chunk_by(|a, b| a == b) {
            let (mut more, mut depths) = (vec![0.0; ways.len() + ships.len()], 1.0);
            for sticking in 0..=ships.len() {
                let placed_or_not = (ships.len() - sticking + 1) as f64;
                more[sticking..]
                    .iter_mut()
                    .zip(&ways)
                    .for_each(|(sum, ways)| *sum += ways * depths * placed_or_not);
                depths *= depth(ships[0]) / (sticking + 1) as f64;
            }
            ways = more;
        }
        let (mut states, mut orders, mut any_depths) = (0.0, 1.0, ways[0]);
        for (sticking, ways) in ways.iter().enumerate().take(self.grid().columns + 1) {
            let columns = (self.grid().columns + self.gap()).saturating_sub(self.gap() * sticking);
            let choices =
                (0..sticking).map(|taken| columns.saturating_sub(taken) as f64).product::<f64>()
                    / orders;
            states += choices * (ways * orders).min(any_depths);
            (orders, any_depths) =
                (orders * (sticking + 1) as f64, any_depths * depth(self.fleet()[0]));
        }
        states * self.grid().area() as f64
    }

    /// Counts the layouts. It calls `advance` for each cell, and once more for the heat map.
    pub(crate) fn count_layouts(
        &self,
        heat_map: bool,
        advance: &dyn Fn(),
    ) -> Result<Layouts, Refusal> {
        if self.placement() == Some(&Placement::Apart) {
            return self.kept_apart().count_layouts(heat_map, advance);
        } else if self.placement() == Some(&Placement::Edge) && !is_all_rim(self.grid()) {
            let rim = Rim::new(self)
                .ok_or_else(|| self.refuse_hider("its layouts are too many to count"))?;
            return Ok(Layouts { count: rim.layouts, occupied: Vec::new() });
        }
        let counted = LayoutCounter::new(self).and_then(|counter| match heat_map {
            true => counter.occupancy(MOST_STATES, true, advance),
            false => Ok((counter.count(MOST_STATES, |_| advance())?, Vec::new())),
        });
        let (count, occupied) = counted.map_err(|limit| self.beyond(limit))?;
        Ok(Layouts { count, occupied: occupied.iter().map(|&n| n as f64 / count as f64).collect() })
    }

    fn beyond(&self, limit: TooLarge) -> Refusal {
        let limit = match limit {
            TooLarge::Span => format!("ships that span {WIDEST_SPAN} cells in reading order"),
            TooLarge::States => format!("{} partial layouts", grouped(MOST_STATES as u64)),
            TooLarge::Count => "counts of 128 bits".into(),
        };
        let size = self.shape();
        self.refuse_fleet(format_args!(
            "at size {size} it is beyond the exact solver's limit of {limit}"
        ))
    }

    /// The exact distribution of the shots of `random`, which ignores the answers.
    ///
    /// Wherever the ships lie, the last of their
    /// `k` cells comes at shot `m` of `n` with chance `C(m - 1, k - 1) / C(n, k)`.
    pub fn blind_fire(&self) -> Distribution {
        let (cells, ship_cells) = (self.grid().area(), self.ship_cells());
        let mut chance = ship_cells as f64 / cells as f64;
        let mut chances = Vec::new();
        for shots in (ship_cells..=cells).rev() {
            chances.push((Bin { outcome: Outcome::Sunk, moves: shots as i32 }, chance));
            chance *= (shots - ship_cells) as f64 / (shots - 1).max(1) as f64;
        }
        Distribution::new(chances)
    }
}
