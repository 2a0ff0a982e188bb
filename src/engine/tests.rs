use std::sync::LazyLock;

use super::*;

/// Counts its games, and fails or panics on reaching one of them.
struct Toy {
    trouble_at: u64,
    panics: bool,
}

impl Simulation for Toy {
    fn block(&self) -> u64 {
        10
    }

    fn player(&self, _: u64, _: Detail) -> Box<dyn Player + '_> {
        Box::new(self)
    }
}

impl Player for &Toy {
    fn play(&mut self, games: Range<u64>, _: &Stop, tally: &mut Tally) -> Result<()> {
        tally.games = games.end.min(self.trouble_at).saturating_sub(games.start);
        if games.end <= self.trouble_at {
            return Ok(());
        }
        assert!(!self.panics);
        Err(Error::Failed(format!("game {}", games.start + tally.games)))
    }
}

/// How far each of two jobs got, if each is dropped on reaching `enough`.
fn ends(game: &Toy, options: Options, enough: u64) -> ([u64; 2], Result<()>) {
    let jobs =
        [Job { simulation: game, games: 7..50_000 }, Job { simulation: game, games: 7..90_000 }];
    let mut ends = [7, 7];
    let result = run(&jobs, options, &Stop::default(), &mut |job, first, tally| {
        assert_eq!(first, ends[job]);
        ends[job] += tally.games;
        Ok(if ends[job] >= enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    (ends, result)
}

fn seven_threads() -> Options<'static> {
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| start_pool(Some(7)).unwrap());
    Options::new(0, &POOL)
}

#[test]
fn a_failure_leaves_exactly_the_games_before_it() {
    let (ends, result) =
        ends(&Toy { trouble_at: 61_234, panics: false }, seven_threads(), u64::MAX);
    assert_eq!(ends, [50_000, 61_234]);
    assert_eq!(result.unwrap_err().to_string(), "game 61234");
}

#[test]
fn a_job_can_be_dropped_at_a_checkpoint_whatever_lies_beyond() {
    let options = Options { checkpoints: Some((Schedule::COARSE, 7)), ..seven_threads() };
    let (ends, result) = ends(&Toy { trouble_at: 1447, panics: false }, options, 1447);
    assert_eq!((ends, result.unwrap()), ([1447, 1447], ()));
}

#[test]
#[should_panic(expected = "self.panics")]
fn a_panicking_player_does_not_hang_the_batch() {
    let _ = ends(&Toy { trouble_at: 500, panics: true }, seven_threads(), u64::MAX);
}

#[test]
fn batches_run_on_a_pool_from_outside_and_from_all_its_threads_at_once() {
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let options = Options::new(0, &pool);
        let play = || ends(&Toy { trouble_at: u64::MAX, panics: false }, options, u64::MAX).0;
        assert_eq!(play(), [50_000, 90_000]);
        assert_eq!(pool.broadcast(|_| play()), vec![[50_000, 90_000]; threads]);
    }
}
