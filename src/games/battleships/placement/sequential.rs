//! Longest ship first, each uniform over the positions that are still legal. Most programs do
//! this, and it favours some layouts over others.

use super::{Blocks, Budget};
use crate::games::battleships::bits::Bits;
use crate::games::battleships::{Rules, Ship, Touching};
use crate::rng::Rng;

/// For each generator, appends as many fleets as come with it, until the budget is spent.
pub(super) fn place<const W: usize>(
    rules: &Rules,
    blocks: Blocks,
    ships: &mut Vec<Ship>,
    budget: &mut Budget,
) {
    let board = Bits::<W>::board(rules.size);
    for (mut rng, mut fleets) in blocks {
        while fleets > 0 && !budget.is_spent() {
            let first = ships.len();
            match attempt(rules, board, &mut rng, ships, budget) {
                Some(()) => fleets -= 1,
                None => ships.truncate(first),
            }
        }
    }
}

/// `None` at a dead end.
fn attempt<const W: usize>(
    rules: &Rules,
    mut free: Bits<W>,
    rng: &mut Rng,
    ships: &mut Vec<Ship>,
    budget: &mut Budget,
) -> Option<()> {
    for &length in rules.fleet() {
        budget.spend(20 + 2 * W * (length + 3));
        let [across, down] = Bits::<W>::STEPS.map(|step| free.bows(length, step));
        let down = if length == 1 { Bits::EMPTY } else { down };
        let positions = across.count() + down.count();
        let chosen = (positions > 0).then(|| rng.below(positions))?;
        let (bow, lies_down) = match chosen.checked_sub(across.count()) {
            None => (across.nth(chosen), false),
            Some(chosen) => (down.nth(chosen), true),
        };
        let ship = Ship::new(length, Bits::<W>::cell(bow), lies_down);
        let hull = Bits::ship(ship);
        free -= if rules.touching == Touching::Yes { hull } else { hull.with_halo() };
        ships.push(ship);
    }
    Some(())
}
