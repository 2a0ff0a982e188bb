//! A program written against release 1.0. It uses every public item of that release, and its
//! figures are those that 1.0 gave. It must keep passing as it stands.

use std::cell::RefCell;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;

// Globs, so that a new name cannot clash with an old one unnoticed.
use rollcast::battleships::*;
use rollcast::*;

fn mean(histogram: &Histogram) -> f64 {
    histogram.summary().unwrap().mean
}

#[test]
fn types_keep_their_traits() {
    fn shared<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    fn data<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn figures<T: Copy + Debug + PartialEq + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    fn word<T: Copy + Debug + Display + Ord + Hash + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    fn dice_rules<T: Copy + Debug + Default + Ord + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    fn error<T: std::error::Error + From<std::io::Error> + Send + Sync + Unpin + 'static>() {}
    fn view<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn key<T: Eq + Hash>() {}
    fn ordered<T: Ord + Default>() {}
    fn equal<T: Eq + Default>() {}

    shared::<Contender>();
    let _ = [data::<Batch>, data::<Comparison>, data::<Histogram>, data::<Rules>];
    let _ = [figures::<Interval>, figures::<Summary>, figures::<Share>, figures::<Difference>];
    let _ = [figures::<Answer>, key::<Answer>, ordered::<Rules>, equal::<Histogram>];
    let _ = [word::<Cell>, word::<Outcome>, word::<Preset>, word::<Placement>];
    let _ = [word::<Touching>, word::<Feedback>];
    let _ = [word::<pix::Sixes>, word::<pix::Move>, word::<pix::Capture>];
    let _ = [dice_rules::<ludo::Rules>, dice_rules::<pix::Rules>, error::<Error>, view::<View>];
    #[cfg(feature = "cli")]
    let _: fn() -> std::process::ExitCode = command_line;

    let words = [Outcome::Difference, Outcome::Draw, Outcome::Finished, Outcome::Sunk];
    assert_eq!(words.map(|word| word.to_string()), ["difference", "draw", "finished", "sunk"]);
    assert!(words.is_sorted() && Touching::No < Touching::Yes && Feedback::Hit < Feedback::Sunk);
    assert_eq!([Preset::Classic, Preset::Lode, Preset::Russian].map(|one| one as u8), [0, 1, 2]);
    assert_eq!([Placement::Sequential, Placement::Uniform].map(|one| one as u8), [0, 1]);
}

#[test]
fn dice_batches() -> Result<()> {
    let batch = Batch::new(1000).seed(7).first(5).threads(2).simd("scalar");
    let track = ludo::Rules::new(20)?;
    assert_eq!((track, track.size()), (ludo::Rules::default(), 20u64));
    let turns: Histogram = batch.ludo(&track)?;
    let Summary { games, mean, sd, se, interval, min, p50, p90, p99, max, .. } =
        turns.summary().unwrap();
    let Interval { low, high } = interval.unwrap();
    assert_eq!((games, turns.games(), mean), (1000u64, 1000u64, 10.151));
    assert!(low < mean && mean < high && se < sd && [min, p50, p90, p99, max].is_sorted());
    let (outcome, moves, count): (Outcome, i64, u64) = turns.bins().next().unwrap();
    assert!(outcome == Outcome::Finished && moves == min && count > 0);

    // These three are exhaustive, so they can gain no variant.
    let (sixes, step, capture) = Default::default();
    let (pix::Sixes::Chain | pix::Sixes::Once) = sixes;
    let (pix::Move::Die | pix::Move::Sum) = step;
    let (pix::Capture::Move | pix::Capture::Turn) = capture;
    let race = pix::Rules::new(20, 12)?.with_reading(sixes, step, capture);
    assert_eq!(race, pix::Rules::default());
    let legs = batch.pix(&race)?;
    let Share { count, share, interval, .. } = legs.share(Outcome::Mat).unwrap();
    assert_eq!((count, share), (460, 0.46));
    assert!(interval.low < share && legs.share(Outcome::Pat).unwrap().count == 462);
    Ok(())
}

/// It is not `Send`, and checks what the view tells it against its own notes.
#[derive(Default)]
struct Reader(Rc<RefCell<Vec<(Cell, Answer)>>>);

impl Strategy for Reader {
    fn begin(&mut self, _seed: u32) {
        self.0.borrow_mut().clear();
    }

    fn aim(&mut self, view: &View<'_>) -> Cell {
        let mut afloat = view.rules().fleet().len();
        for &(cell, answer) in self.0.borrow().iter() {
            assert!(!view.is_untried(cell) && !view.is_possible(cell));
            assert_eq!(view.is_hit(cell), answer != Answer::Miss);
            match answer {
                Answer::Miss | Answer::Hit => {}
                Answer::Sunk(length) => afloat -= usize::min(length, 1),
            }
        }
        assert_eq!(view.afloat().count(), afloat);
        assert!(view.open_hits().all(|cell| view.is_hit(cell)));
        view.possible().next().unwrap()
    }

    fn hear(&mut self, cell: Cell, answer: Answer) {
        self.0.borrow_mut().push((cell, answer));
    }
}

#[test]
fn battleships_batches() -> Result<(), Error> {
    let rules = Rules::preset(Preset::Classic)
        .with_size(12)?
        .with_board(6, &[2, 3])?
        .with_touching(Touching::No)
        .with_feedback(Feedback::Sunk)
        .with_placement(Placement::Sequential);
    assert_eq!((rules.size(), rules.fleet()), (6usize, &[3usize, 2][..]));
    let switches = (rules.touching(), rules.feedback(), rules.placement());
    assert_eq!(switches, (Touching::No, Feedback::Sunk, Placement::Sequential));
    assert_eq!(Rules::default(), Rules::preset(Preset::default()));

    let names = ["random", "hunt", "parity", "density", "posterior", "lookahead"];
    let mut entered =
        names.iter().map(|name| Contender::builtin(name)).collect::<Result<Vec<_>>>()?;
    entered.push(Contender::custom::<Reader>("Reader", |_: &Rules| Reader::default())?);
    assert_eq!(entered[6].name(), "Reader");
    let results: Comparison = Batch::new(4).seed(3).battleships(&rules, &entered)?;
    assert_eq!(
        names[..5].iter().map(|name| mean(results.shots(name).unwrap())).sum::<f64>(),
        93.25
    );
    let Difference { games, mean, se, interval, p_value, a_better, ties, b_better, .. } =
        results.difference("reader", "hunt").unwrap();
    assert_eq!((games, a_better + ties + b_better), (4, 4));
    assert_eq!(-mean, results.difference("hunt", "reader").unwrap().mean);
    assert!(se.is_some() && interval.is_some() && p_value.is_some());
    assert!(results.shots("nobody").is_none() && results.difference("hunt", "hunt").is_none());
    assert_eq!(Cell { row: 2, column: 6 }.to_string(), "c7");
    Ok(())
}

#[test]
fn errors() {
    struct Stuck;
    impl Strategy for Stuck {
        fn aim(&mut self, _: &View) -> Cell {
            Cell { row: 0, column: 0 }
        }
    }
    let stuck = [Contender::custom("stuck", |_| Stuck).unwrap()];
    let failed = Batch::new(9).first(4).battleships(&Rules::default(), &stuck).unwrap_err();
    let Error::Strategy { name, game, reason, .. } = failed else { panic!("{failed}") };
    assert!(name == "stuck" && game == 4 && reason.contains("a1"));

    assert!(matches!(ludo::Rules::new(0), Err(Error::Invalid(text)) if text.contains("size")));
    assert!(matches!(Batch::new(0).pix(&pix::Rules::default()), Err(Error::Invalid(_))));
    assert!(matches!(Contender::builtin("best"), Err(Error::Invalid(_))));
    assert_eq!(Error::Failed("why".into()).to_string(), "why");
    let Error::Io { action, cause, .. } = Error::from(std::io::Error::other("full")) else {
        panic!("it is no I/O error")
    };
    assert!(action.contains("write") && cause.to_string() == "full");
}

#[test]
fn the_assignments() -> Result<()> {
    let mut session = assignments::ludo::Session::new(7, Vec::new());
    let results: [u64; 2] = [session.throw_dice(), session.play_game(20)?];
    assert_eq!(results, [4, 9]);
    assert!(session.into_writer().starts_with(b"Turn: 1\n"));

    let mut session = assignments::pix::Session::new(7, Vec::new());
    assert_eq!(
        (session.pix(10, 6)?, session.pix_analyse(20, 12, 100)?),
        (Outcome::Mat, [49, 42, 9])
    );
    assert!(format!("{session:?}").contains("Session"));
    assert!(session.into_writer().starts_with(b"leg 1\n"));

    let mut session = assignments::battleships::Session::new(7, Vec::new());
    assert_eq!((session.play_game(10, true, false)?, session.analyze_game(10, 11)?), (58, 71.7));
    assert!(session.into_writer().starts_with(b"Shot 1: "));
    Ok(())
}
