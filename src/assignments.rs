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
    use crate::battleships::hunters::Builtin;
    use crate::battleships::{Contender, Contest, Rules};
    use crate::play::person;
    use crate::simd::Backend;
    use crate::stop::Stop;
    use crate::transcript::{Style, battleships};

    super::session!();

    impl<W: Write> Session<W> {
        /// Plays on an `n` x `n` board, and returns the shots. The game is written out if `output`
        /// or `human` is set. With `human` the shots come from standard input, and else from `hunt`.
        pub fn play_game(&mut self, n: u64, output: bool, human: bool) -> Result<u64> {
            let contest = &Contest::new(&Rules::default().with_size(n)?, Backend::best())?;
            let (hunt, stop) = (&Contender::of(Builtin::Hunt), &Stop::default());
            let game = (self.seed, self.take(1));
            if human {
                return Ok(person::play_plainly(contest, game, &mut self.out)? as u64);
            } else if output {
                battleships::play(
                    contest,
                    hunt,
                    game,
                    Style::default(),
                    stop,
                    Some(&mut self.out),
                )?;
            }
            Ok(contest.shots(hunt, game, stop)? as u64)
        }

        /// Lets `hunt` play `num_iter` games on an `n` x `n` board. Writes and returns the mean shots.
        pub fn analyze_game(&mut self, num_iter: u64, n: u64) -> Result<f64> {
            let rules = Rules::default().with_size(n)?;
            let run = self.batch(num_iter)?.run(rules).contenders(&[Contender::of(Builtin::Hunt)]);
            let mean = run.play()?.histogram().summary().expect("a batch has games").mean;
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
    use crate::dice::GivenDice;
    use crate::ludo::{Replay, Rules};
    use crate::rng::{Rng, Stream};
    use crate::transcript;

    super::session!();

    impl<W: Write> Session<W> {
        /// The worth of one throw: 0 for three sixes, and else up to 17. It uses up a game's index.
        pub fn throw_dice(&mut self) -> u64 {
            let mut dice = Rng::new(self.seed, Stream::LoneThrow, self.take(1));
            Rules::default().throw(&mut dice).expect("a generator's dice never end").into()
        }

        /// Does the same with these rolls, and uses up no index.
        pub fn throw_dice_with(&self, rolls: &[u8]) -> Result<u64> {
            Ok(GivenDice::play(rolls, |mut dice| Rules::default().throw(&mut dice))?.into())
        }

        /// Plays on a track of `game_size` fields. Writes the game out, and returns its turns.
        pub fn play_game(&mut self, game_size: u64) -> Result<u64> {
            let game = Rules::new(game_size)?.record_game(self.seed, self.take(1));
            self.write(&game, game_size)
        }

        /// Does the same with these rolls, and uses up no index.
        pub fn play_game_with(&mut self, game_size: u64, rolls: &[u8]) -> Result<u64> {
            self.write(&Rules::new(game_size)?.replay_with(rolls)?, game_size)
        }

        fn write(&mut self, game: &Replay, size: u64) -> Result<u64> {
            transcript::ludo::write(game, size, &mut self.out)?;
            Ok(game.turns.len() as u64)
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

    use crate::pix::{OUTCOMES, Replay, Rules};
    use crate::{Outcome, Result, transcript};

    super::session!();

    impl<W: Write> Session<W> {
        /// Plays at most `leg` legs on a track of `length`. Writes the game out, and returns its outcome.
        pub fn pix(&mut self, length: u64, leg: u64) -> Result<Outcome> {
            let game = Rules::new(length, leg)?.record_game(self.seed, self.take(1));
            self.write(&game, length)
        }

        /// Does the same with these rolls, and uses up no index.
        pub fn pix_with(&mut self, length: u64, leg: u64, rolls: &[u8]) -> Result<Outcome> {
            self.write(&Rules::new(length, leg)?.replay_with(rolls)?, length)
        }

        fn write(&mut self, game: &Replay, length: u64) -> Result<Outcome> {
            transcript::pix::write(game, length, &mut self.out)?;
            Ok(game.outcome)
        }

        /// Plays `count` games. Writes and returns Mat's wins, Pat's wins and the draws.
        pub fn pix_analyse(&mut self, length: u64, leg: u64, count: u64) -> Result<[u64; 3]> {
            let rules = Rules::new(length, leg)?;
            let results = self.batch(count)?.run(rules).play()?;
            let games = results.histogram();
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
            /// Starts with game 0 of `seed`, which must be below 10^15.
            pub fn new(seed: u64, out: W) -> Self {
                Self { seed, next_game: 0, out }
            }

            /// Its seed.
            pub fn seed(&self) -> u64 {
                self.seed
            }

            /// The index of the game that it will play next.
            pub fn next_game(&self) -> u64 {
                self.next_game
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
                crate::engine::game_range(self.next_game, games)?;
                Ok(crate::Batch::new(games).seed(self.seed).first(self.take(games)))
            }
        }
    };
}
use batches;
