//! Games that the caller steps shot by shot: for environments, and for strategies that aim in many
//! games at once. A [`Round`] is the loop of [`game::play`](super::game::play) turned inside out.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::answer::Reply;
use super::contest::hunter_seed;
use super::geometry::{Hull, Square};
use super::hiders::Hider;
use super::hunters::Fault;
use super::hunters::custom::{catching_panics, untried_square};
use super::knowledge::Knowledge;
use super::referee::Referee;
use super::{Answer, Cell, Contest, Hunt, Rules, Ship, Shot, View};
use crate::engine::check_game;
use crate::error::{Error, Result};
use crate::simd::Backend;
use crate::stop::Stop;

/// Deals the games of any batch as [`Round`]s. A clone is cheap.
///
/// ```
/// use rollcast::battleships::{Dealer, Rules};
///
/// let mut round = Dealer::new(&Rules::default())?.deal(7, 0)?;
/// while !round.is_over() {
///     let cell = round.view().possible().next().expect("a ship is afloat");
///     round.fire(cell)?;
/// }
/// assert!(round.shots() >= Rules::default().ship_cells());
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone)]
pub struct Dealer {
    rules: Rules,
    hider: Arc<Hider>,
    /// The seed and the first game of the block of fleets that was drawn last.
    block: Option<(u64, u64)>,
    fleets: Vec<Hull>,
}

impl Dealer {
    /// A dealer for these rules. It fails if the fleet cannot be placed.
    pub fn new(rules: &Rules) -> Result<Self> {
        let hider = Contest::new(rules, Backend::best())?.hider;
        Ok(Self { rules: rules.clone(), hider, block: None, fleets: Vec::new() })
    }

    /// The game of this index in the batch of this seed, before its first shot.
    pub fn deal(&mut self, seed: u64, index: u64) -> Result<Round> {
        let mut round = Round::new(&self.rules);
        self.deal_into(&mut round, seed, index).map(|()| round)
    }

    /// The same as [`Self::deal`], but faster, since the game takes over the memory of an earlier one.
    pub fn deal_into(&mut self, round: &mut Round, seed: u64, index: u64) -> Result<()> {
        check_game(seed, index)?;
        if round.known.rules != self.rules.as_told() {
            *round = Round::new(&self.rules);
        }
        let (length, stop) = (self.hider.block(), &Stop::default());
        let (first, ships) = (index - index % length, self.rules.fleet().len());
        if self.block.replace((seed, first)) != Some((seed, first)) {
            self.fleets = self.hider.fleets(seed, first..first + length, stop);
        }
        let fleet = &self.fleets[(index - first) as usize * ships..][..ships];
        round.begin(&self.hider, fleet, (seed, index), stop);
        Ok(())
    }
}

impl fmt::Debug for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Dealer").field(&self.rules).finish()
    }
}

/// One game in progress. It answers shots, and never shows its fleet.
///
/// A [`Dealer`] gives one, and a [batched](super::Contender::batched) strategy is given many.
pub struct Round {
    referee: Referee,
    known: Knowledge,
    past: Vec<Vec<Ship>>,
    index: u64,
    seed: u32,
    shots: Vec<(Square, Reply)>,
    failure: Option<Box<str>>,
}

impl Round {
    /// A round with no fleet yet.
    fn new(rules: &Rules) -> Self {
        Self {
            referee: Referee::new(rules),
            known: Knowledge::new(&rules.as_told()),
            past: Vec::new(),
            index: 0,
            seed: 0,
            shots: Vec::with_capacity(100),
            failure: None,
        }
    }

    /// Forgets the last game, and starts the game of this seed and index.
    fn begin(&mut self, hider: &Hider, fleet: &[Hull], (seed, index): (u64, u64), stop: &Stop) {
        self.referee.hide(fleet);
        self.known.begin();
        if self.known.rules.past() > 0 {
            self.past = Ship::fleets(&self.known.rules, &hider.past(seed, index, stop));
        }
        self.shots.clear();
        (self.index, self.seed, self.failure) = (index, hunter_seed(seed, index), None);
    }

    /// The index of the game in its batch.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The seed for the strategy's own random choices, as [`Strategy::begin`](super::Strategy::begin) gets it.
    #[inline]
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// What the shooter knows now.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View::of(&self.known, &self.past)
    }

    /// The number of shots so far.
    pub fn shots(&self) -> usize {
        self.shots.len()
    }

    /// Whether the fleet is sunk, or the game was given up.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.referee.is_over() || self.failure.is_some()
    }

    /// Fires a shot. It is refused, and changes nothing, unless the cell is untried and the game goes on.
    pub fn fire(&mut self, cell: Cell) -> Result<Answer> {
        if self.is_over() {
            return Err(Error::invalid("the game is over"));
        }
        let square = untried_square(&self.known, cell).map_err(Error::Invalid)?;
        let reply = self.referee.answer(square);
        self.known.hear(square, reply);
        self.shots.push((square, reply));
        Ok(Shot::of(self.known.grid, square, reply).answer)
    }

    /// Ends the game as a failure of its strategy, for this reason.
    pub fn give_up(&mut self, reason: &str) {
        self.failure = Some(reason.into());
    }
}

impl fmt::Debug for Round {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.view().fmt(f)
    }
}

/// The function that plays a batched strategy's rounds.
pub(super) type PlayRounds<'a> = dyn Fn(&mut Vec<Round>, &Stop) -> Duration + Send + Sync + 'a;

/// Lets a batched strategy play these games side by side.
pub(super) fn play_together(
    contest: &Contest,
    play: &PlayRounds,
    (seed, games): (u64, Range<u64>),
    stop: &Stop,
) -> Result<Vec<Hunt>, Fault> {
    let (rules, fleets) = (&contest.rules, contest.hider.fleets(seed, games.clone(), stop));
    let deal = |(index, fleet)| {
        let mut round = Round::new(rules);
        round.begin(&contest.hider, fleet, (seed, index), stop);
        round
    };
    let mut rounds =
        Vec::from_iter(games.clone().zip(fleets.chunks(rules.fleet().len())).map(deal));
    let played = catching_panics(|| play(&mut rounds, stop));
    if stop.is_requested() {
        return Err(Fault::Stopped);
    } else if !rounds.iter().map(Round::index).eq(games) {
        return Err(Error::failed("a batched strategy must leave its rounds in their order").into());
    }
    let (time, unfinished) = match played {
        Ok(time) => (time / rounds.len() as u32, "it left the game unfinished".into()),
        Err(Fault::Strategy(panic)) => (Duration::ZERO, panic),
        Err(fault) => return Err(fault),
    };
    let hunt = |Round { referee, shots, failure, .. }| {
        let failure = failure.or_else(|| (!referee.is_over()).then(|| unfinished.clone()));
        Hunt { shots, failure, time }
    };
    Ok(rounds.into_iter().map(hunt).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battleships::{Contender, Strategy};
    use crate::{Batch, Report, Table};

    /// Takes a possible cell that depends on the seed and on the past fleets.
    fn choice(view: &View, seed: u32) -> Cell {
        let past = view.past().iter().map(|fleet| fleet[0].cells[0].row).sum::<usize>();
        view.possible().nth((seed as usize + past) % view.possible().count()).unwrap()
    }

    struct Twin(u32);

    impl Strategy for Twin {
        fn begin(&mut self, seed: u32) {
            self.0 = seed;
        }

        fn aim(&mut self, view: &View) -> Cell {
            choice(view, self.0)
        }
    }

    fn finish(round: &mut Round) {
        while !round.is_over() {
            round.fire(choice(&round.view(), round.seed())).unwrap();
        }
    }

    fn rules() -> [Rules; 2] {
        let small: Rules = "size 6 fleet 3,2,2 touching yes feedback ship".parse().unwrap();
        [Rules::default(), small.with_past(2).unwrap()]
    }

    #[test]
    fn dealt_and_batched_games_are_those_of_the_game_loop() {
        let twin = Contender::custom("mine", |_| Twin(0)).unwrap();
        for rules in rules() {
            let histogram = |contender: &Contender| {
                let (batch, mut csv) = (Batch::new(70).first(5).seed(3), Vec::new());
                let results = batch.battleships(&rules, std::slice::from_ref(contender));
                results.unwrap().write(Table::Csv, &mut csv).unwrap();
                csv
            };
            for size in [1, 16, 300] {
                let batched = twin.clone().batched(size, |rounds, _| {
                    rounds.iter_mut().for_each(finish);
                    Duration::ZERO
                });
                assert_eq!(histogram(&batched.unwrap()), histogram(&twin));
            }
            let contest = Contest::new(&rules, Backend::best()).unwrap();
            let mut dealer = Dealer::new(&rules).unwrap();
            // The second dealer is first given a round with other rules.
            let mut round = Dealer::new(&Rules::default()).unwrap().deal(0, 0).unwrap();
            for game in [(3, 0), (3, 31), (3, 32), (4, 33), (3, 1)] {
                dealer.deal_into(&mut round, game.0, game.1).unwrap();
                finish(&mut round);
                assert_eq!(round.shots, contest.hunt(&twin, game, &Stop::default()).unwrap().shots);
            }
        }
    }

    #[test]
    fn a_round_that_is_left_unfinished_is_a_failure_in_that_game() {
        let lazy = Contender::custom("lazy", |_| Twin(0)).unwrap().batched(16, |rounds, _| {
            rounds.iter_mut().filter(|round| round.index() != 21).for_each(finish);
            Duration::ZERO
        });
        let error = Batch::new(50).battleships(&Rules::default(), &[lazy.unwrap()]).unwrap_err();
        assert_eq!(error.to_string(), "lazy failed in game 21: it left the game unfinished");
    }

    #[test]
    fn a_view_fills_arrays_with_what_its_cells_say() {
        let shapes = [(1, 9), (7, 3), (10, 10), (7, 16), (11, 11), (9, 17), (3, 70)];
        for (rows, columns) in shapes {
            let rules = rules()[1].clone().with_past(0).unwrap().with_shape(rows, columns).unwrap();
            let mut round = Dealer::new(&rules).unwrap().deal(1, 0).unwrap();
            let area = rules.grid().area();
            let (mut board, mut possible) = (vec![9; area], vec![true; area]);
            while !round.is_over() {
                round.fire(choice(&round.view(), 12345)).unwrap();
                let view = round.view();
                view.fill_board(&mut board);
                view.fill_possible(&mut possible);
                assert_eq!(view.count_afloat(2), view.afloat().filter(|&ship| ship == 2).count());
                for (at, cell) in rules.grid().cells().enumerate() {
                    let mark = match view.is_hit(cell) {
                        true if view.open_hits().any(|open| open == cell) => 2,
                        true => 3,
                        false => i8::from(!view.is_untried(cell)),
                    };
                    assert_eq!((board[at], possible[at]), (mark, view.is_possible(cell)));
                }
            }
        }
    }
}
