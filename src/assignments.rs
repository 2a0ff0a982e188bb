//! The entry points of the three programming assignments of Masaryk University (courses IB111 and
//! IB113) that the games come from, under the names given there.
//!
//! Each game has a `Session` that holds a seed and where to write. Its games are those of that
//! seed's batch, one after the other.

/// Battleships under the `lode` rules.
///
/// ```
/// use rollcast::assignments::battleships::Session;
///
/// let mut session = Session::new(7, Vec::new());
/// let shots = session.play_game(10, true, false)?;
/// let mean = session.analyze_game(1000, 10)?;
/// assert!((17..=100).contains(&shots) && (60.0..66.0).contains(&mean));
/// assert!(String::from_utf8_lossy(&session.into_writer()).starts_with("Shot 1: "));
/// # Ok::<(), rollcast::Error>(())
/// ```
pub mod battleships {
    use std::io::Write;

    use crate::Result;
    use crate::battleships::transcript::Replay;
    use crate::battleships::{Builtin, Contender, Contest, Rules, play};
    use crate::engine::Stop;
    use crate::simd::Backend;

    super::session!();

    impl<W: Write> Session<W> {
        /// Plays on an `n` x `n` board, and returns the shots. The game is written out if `output`
        /// or `human` is set. With `human` the shots come from standard input, and else from `hunt`.
        pub fn play_game(&mut self, n: u64, output: bool, human: bool) -> Result<u64> {
            let contest = &Contest::new(&Rules::default().with_size(n)?, Backend::best())?;
            let contender = &Contender::of(Builtin::Hunt);
            let game =
                Replay { contest, contender, seed: self.seed, game: self.take(1), explain: false };
            let shots = match human {
                true => play::play(&game, &mut self.out)?,
                false => game.play(output.then_some(&mut self.out), &Stop::default())?,
            };
            Ok(shots as u64)
        }

        /// Lets `hunt` play `num_iter` games on an `n` x `n` board. Writes and returns the mean shots.
        pub fn analyze_game(&mut self, num_iter: u64, n: u64) -> Result<f64> {
            let rules = Rules::default().with_size(n)?;
            let results =
                self.batch(num_iter)?.battleships(&rules, &[Contender::of(Builtin::Hunt)])?;
            let summary = results.shots("hunt").and_then(|shots| shots.summary());
            let mean = summary.expect("a batch has games").mean;
            writeln!(self.out, "Average number of shots: {mean}")?;
            Ok(mean)
        }
    }
    super::batches!();
}

/// Ludo.
///
/// ```
/// use rollcast::assignments::ludo::Session;
///
/// let mut session = Session::new(7, Vec::new());
/// assert!(session.throw_dice() <= 17);
/// let turns = session.play_game(20)?;
/// let transcript = String::from_utf8_lossy(&session.into_writer()).into_owned();
/// assert!(transcript.ends_with(&format!("The game ended in {turns} turns.\n")));
/// # Ok::<(), rollcast::Error>(())
/// ```
pub mod ludo {
    use std::io::Write;

    use crate::Result;
    use crate::games::race::dice_of_game;
    use crate::ludo::{Rules, throw};
    use crate::rng::{Rng, Stream};

    super::session!();

    impl<W: Write> Session<W> {
        /// The worth of one throw: 0 for three sixes, and else up to 17. It uses up a game's index.
        pub fn throw_dice(&mut self) -> u64 {
            let mut dice = Rng::new(self.seed, Stream::LoneThrow, self.take(1));
            throw(&mut dice).expect("a generator's dice never end").into()
        }

        /// Plays on a track of `game_size` fields. Writes the game out, and returns its turns.
        pub fn play_game(&mut self, game_size: u64) -> Result<u64> {
            let rules = Rules::new(game_size)?;
            let mut dice = dice_of_game(&rules, self.seed, self.take(1));
            rules.transcribe(&mut dice, &mut self.out).map(u64::from)
        }
    }
}

/// Pix, in the default reading.
///
/// ```
/// use rollcast::assignments::pix::Session;
///
/// let mut session = Session::new(7, std::io::stdout());
/// session.pix(10, 6)?;
/// let [mat, pat, draws] = session.pix_analyse(20, 12, 10_000)?;
/// assert!(mat > pat && mat + pat + draws == 10_000);
/// # Ok::<(), rollcast::Error>(())
/// ```
pub mod pix {
    use std::io::Write;

    use crate::games::race::dice_of_game;
    use crate::pix::{OUTCOMES, Rules};
    use crate::{Outcome, Result};

    super::session!();

    impl<W: Write> Session<W> {
        /// Plays at most `leg` legs on a track of `length`. Writes the game out, and returns its outcome.
        pub fn pix(&mut self, length: u64, leg: u64) -> Result<Outcome> {
            let rules = Rules::new(length, leg)?;
            let mut dice = dice_of_game(&rules, self.seed, self.take(1));
            rules.transcribe(&mut dice, &mut self.out)
        }

        /// Plays `count` games. Writes and returns Mat's wins, Pat's wins and the draws.
        pub fn pix_analyse(&mut self, length: u64, leg: u64, count: u64) -> Result<[u64; 3]> {
            let rules = Rules::new(length, leg)?;
            let games = self.batch(count)?.pix(&rules)?;
            let [mat, pat, draws] =
                OUTCOMES.map(|outcome| games.count_where(|bin| bin.outcome == outcome));
            writeln!(self.out, "Mat wins: {mat}\nPat wins: {pat}\nDraws: {draws}")?;
            Ok([mat, pat, draws])
        }
    }
    super::batches!();
}

/// Each game needs a type of its own, since two of them have a `play_game`.
macro_rules! session {
    () => {
        /// A seed, the next game of it, and where to write.
        #[derive(Debug)]
        pub struct Session<W> {
            seed: u64,
            next_game: u64,
            out: W,
        }

        impl<W: Write> Session<W> {
            /// Starts with game 0 of `seed`, which should be below 10^15.
            pub fn new(seed: u64, out: W) -> Self {
                Self { seed, next_game: 0, out }
            }

            /// Gives the writer back.
            pub fn into_writer(self) -> W {
                self.out
            }

            /// The first of the next `games` indices.
            fn take(&mut self, games: u64) -> u64 {
                self.next_game += games;
                self.next_game - games
            }
        }
    };
}
use session;

macro_rules! batches {
    () => {
        impl<W: Write> Session<W> {
            fn batch(&mut self, games: u64) -> Result<crate::Batch> {
                crate::batch::game_range(self.next_game, games)?;
                Ok(crate::Batch::new(games).seed(self.seed).first(self.take(games)))
            }
        }
    };
}
use batches;
