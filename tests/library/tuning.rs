//! What a programmer who tunes a strategy asks of the library.

use std::error::Error as _;

use rollcast::battleships::{Answer, Cell, Contender, Position, Rules, Strategy, View};
use rollcast::{Batch, Error, HistogramFile, Outcome, Result, Stop, assignments, ludo, pix};

/// Fires at the possible cell that comes first in an order which it borrows.
struct InOrder<'a>(&'a [Cell]);

impl Strategy for InOrder<'_> {
    fn aim(&mut self, view: &View) -> Cell {
        *self.0.iter().find(|&&cell| view.is_possible(cell)).unwrap()
    }
}

fn reading_order() -> Vec<Cell> {
    Position::new(&Rules::default()).view().possible().collect()
}

#[test]
fn strategies_may_borrow_and_be_boxed() -> Result<()> {
    let order = reading_order();
    let entered = [
        Contender::custom("borrowed", |_| InOrder(&order))?,
        Contender::custom("boxed", |_| Box::new(InOrder(&order)) as Box<dyn Strategy>)?,
        Contender::builtin("hunt")?,
    ];
    let results = Batch::new(40).battleships(&Rules::default(), &entered)?;
    assert_eq!(results.difference("borrowed", "boxed").unwrap().ties, 40);
    assert!(results.names().eq(["borrowed", "boxed", "hunt"]));
    assert!(results.to_string().starts_with("borrowed: "));
    Ok(())
}

#[test]
fn a_strategy_may_have_a_large_stack_frame_and_its_panic_is_named() -> Result<()> {
    struct Greedy(u32);
    impl Strategy for Greedy {
        fn begin(&mut self, _: u32) {
            self.0 += 1;
            assert!(self.0 < 3, "no more than {} games", 2);
        }

        fn aim(&mut self, view: &View) -> Cell {
            let table = std::hint::black_box([0u8; 2 << 20]);
            view.possible().nth(table[7].into()).unwrap()
        }
    }
    let batch = Batch::new(9).first(10).threads(1);
    let failed =
        batch.battleships(&Rules::default(), &[Contender::custom("greedy", |_| Greedy(0))?]);
    assert_eq!(
        failed.unwrap_err().to_string(),
        "greedy failed in game 12: it panicked: no more than 2 games"
    );
    Ok(())
}

#[test]
fn every_back_end_plays_every_game_alike() -> Result<()> {
    let names = ["random", "hunt", "parity", "density", "posterior", "lookahead"];
    let all = names.iter().map(|name| Contender::builtin(name)).collect::<Result<Vec<_>>>()?;
    // Its stacks are of the usual size, which an unoptimised kernel must not outgrow.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let play = |simd: &str| -> Result<Vec<HistogramFile>> {
        let (batch, mut files) = (Batch::new(2).simd(simd), Vec::new());
        for rules in [
            "lode size 5 fleet 3,2,1",
            "classic size 5 fleet 3,2",
            "classic size 11",
            "lode size 40",
        ] {
            files.push(
                batch.run(rules.parse::<Rules>()?).contenders(&all).pool(&pool).play()?.into_file(),
            );
        }
        for size in [20, 300, 70_000] {
            files.push(batch.run(ludo::Rules::new(size)?).pool(&pool).play()?.into_file());
            files.push(batch.run(pix::Rules::new(size, 12)?).pool(&pool).play()?.into_file());
        }
        Ok(files)
    };
    let plain = play("scalar")?;
    for simd in ["auto", "sse4.2", "avx2", "neon"] {
        match play(simd) {
            Err(Error::Invalid(reason)) if simd != "auto" && reason.contains("this CPU offers") => {
            }
            played => assert_eq!(played?, plain, "{simd}"),
        }
    }
    Ok(())
}

#[test]
fn replays_and_logs_show_the_games_that_were_counted() -> Result<()> {
    let (batch, hunt) = (Batch::new(30).seed(4).first(250), [Contender::builtin("hunt")?]);
    let played = batch.run(Rules::default()).contenders(&hunt).keep_games().play()?;
    assert_eq!(played.logs()[0].games(), 250..280);
    for (game, _, shots) in played.logs()[0].results() {
        let replay = Rules::default().replay(&hunt[0], 4, game)?;
        let hits = replay.shots.iter().filter(|shot| shot.answer != Answer::Miss);
        assert!(
            hits.map(|shot| shot.cell)
                .all(|cell| replay.fleet.iter().any(|ship| ship.cells.contains(&cell)))
        );
        assert_eq!(replay.shots.len() as i64, shots);
    }
    for (game, outcome, legs) in
        batch.run(pix::Rules::default()).keep_games().play()?.logs()[0].results()
    {
        let replay = pix::Rules::default().replay(4, game)?;
        assert_eq!((replay.outcome, replay.turns.len().div_ceil(2) as i64), (outcome, legs));
    }
    Ok(())
}

#[test]
fn games_of_separate_batches_pair_as_those_of_one() -> Result<()> {
    let both = [Contender::builtin("hunt")?, Contender::builtin("parity")?];
    let log = |batch: Batch, at: usize| {
        let played = batch.run(Rules::default()).contenders(&both[at..=at]).keep_games().play()?;
        Ok::<_, Error>(played.logs()[0].clone())
    };
    let apart = log(Batch::new(60), 0)?.minus(&log(Batch::new(60).first(20), 1)?)?;
    let together = Batch::new(40).first(20).battleships(&Rules::default(), &both)?;
    assert_eq!(Some(apart), together.difference("hunt", "parity"));
    assert!(log(Batch::new(9), 0)?.minus(&log(Batch::new(9).seed(1), 1)?).is_err());
    Ok(())
}

#[test]
fn a_batch_runs_on_the_callers_pool_and_can_be_stopped() -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .thread_name(|_| "ours".into())
        .build()
        .unwrap();
    let (order, stop, mut seen) = (reading_order(), Stop::default(), 0);
    let on_our_pool = [Contender::custom("mine", |_| {
        assert_eq!(std::thread::current().name(), Some("ours"));
        InOrder(&order)
    })?];
    let run = Batch::new(1 << 40).run(Rules::default()).contenders(&on_our_pool).pool(&pool);
    let watch = |progress: rollcast::Progress| {
        seen = progress.played;
        stop.request();
    };
    let results = run.stop_on(&stop).on_progress(watch).play()?;
    assert!(!results.is_complete() && seen > 0 && results.histogram().games() == seen);
    Ok(())
}

#[test]
fn a_strategy_may_use_the_pool_that_the_batch_was_started_from() -> Result<()> {
    let order = reading_order();
    let waits_for_rayon = [Contender::custom("mine", |_| {
        rayon::yield_now();
        InOrder(&order)
    })?];
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let run = || Batch::new(5000).run(Rules::default()).contenders(&waits_for_rayon).pool(&pool);
    assert_eq!(pool.install(|| run().play())?.histogram().games(), 5000);

    let stop = Stop::default();
    stop.request();
    assert_eq!(run().stop_on(&stop).keep_games().play()?.logs().len(), 1);
    Ok(())
}

#[test]
fn files_are_written_read_and_merged() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let play =
        |batch: Batch| batch.run(pix::Rules::default()).play().map(|played| played.into_file());
    play(Batch::new(70))?.write(folder.path().join("a.csv"))?;
    let first = HistogramFile::read(folder.path().join("a.csv"))?;
    assert!(
        first.clone().merge(first.clone()).unwrap_err().to_string().contains("both hold game 0")
    );
    let sum = first.merge(play(Batch::new(30).first(70))?)?;
    assert_eq!(sum.groups()[0].histogram(), &Batch::new(100).pix(&pix::Rules::default())?);
    assert_eq!(folder.path().read_dir()?.count(), 1);
    assert!(HistogramFile::read(folder.path().join("none.csv")).unwrap_err().source().is_some());
    Ok(())
}

#[test]
fn rules_read_back_and_errors_name_settings() -> Result<()> {
    let rules: Rules = "--rules classic --size=12 --feedback HIT".parse()?;
    assert_eq!(
        rules.to_string(),
        "size 12, fleet 5+4+3+3+2, touching yes, feedback hit, placement uniform"
    );
    assert_eq!(rules.to_string().parse::<Rules>()?, rules);
    let race: pix::Rules = "legs 3, move sum".parse()?;
    assert_eq!(
        (race.legs(), race.step(), race.to_string().parse::<pix::Rules>()?),
        (3, pix::Move::Sum, race)
    );
    let errors = [
        ("size 9".parse::<Rules>().unwrap_err(), "invalid size 9"),
        ("colour red".parse::<Rules>().unwrap_err(), "the settings are size, width, fleet"),
        ("size".parse::<ludo::Rules>().unwrap_err(), "no value"),
        (ludo::Rules::default().with_size(200_000)?.exact().unwrap_err(), "invalid size 200000"),
        (Batch::new(1).battleships(&rules, &[]).unwrap_err(), "empty"),
        (Batch::new(1).simd("mmx").pix(&race).unwrap_err(), "invalid simd"),
        (rules.replay(&Contender::builtin("hunt")?, 1 << 60, 0).unwrap_err(), "invalid seed"),
    ];
    for (error, cause) in errors.map(|(error, cause)| (error.to_string(), cause)) {
        assert!(error.contains(cause) && !error.contains("--"), "{error}");
    }
    Ok(())
}

#[test]
fn the_assignments_take_given_dice_and_treat_a_seed_alike_in_every_call() -> Result<()> {
    let mut session = assignments::ludo::Session::new(0, Vec::new());
    assert_eq!(
        (session.throw_dice_with(&[6, 6, 2])?, session.throw_dice_with(&[6, 6, 6])?),
        (14, 0)
    );
    assert_eq!(session.play_game_with(20, &[1, 6, 5, 6, 2, 5, 6, 6, 6, 4, 2])?, 7);
    assert!(session.throw_dice_with(&[6]).is_err() && session.throw_dice_with(&[7]).is_err());

    let mut session = assignments::pix::Session::new(7, Vec::new());
    assert_eq!(session.pix_with(10, 6, &[5, 3, 2, 5, 1, 6, 1, 1, 2, 6, 2, 1])?, Outcome::Pat);
    assert!(session.pix(10, 6).is_ok() && session.pix_analyse(10, 6, 9).is_ok());
    assert!(assignments::pix::Session::new(u64::MAX, Vec::new()).pix_analyse(10, 6, 9).is_err());
    Ok(())
}

#[test]
fn a_strategy_is_told_what_the_rules_tell_and_never_shown_the_hunted_layout() -> Result<()> {
    struct Listener;
    impl Strategy for Listener {
        fn aim(&mut self, view: &View) -> Cell {
            assert_eq!((view.rules().placement(), view.past().len()), (None, 1));
            // The file's other layout is the only possible past, and has no cell of this one.
            assert!(view.past()[0][0].cells.iter().all(|&cell| !view.is_hit(cell)));
            view.possible().next().unwrap()
        }

        fn hear(&mut self, _: Cell, answer: Answer) {
            assert_eq!(answer.ship().is_some(), answer.is_hit());
        }
    }
    let rules = "size 3x4 fleet 3 feedback ship past 1".parse::<Rules>()?;
    let rules = rules.with_layouts("two", "a1-a3\nc2-c4".as_bytes())?;
    let played = Batch::new(9).battleships(&rules, &[Contender::custom("mine", |_| Listener)?])?;
    assert_eq!(played.shots("mine").unwrap().games(), 9);
    Ok(())
}
