//! The layouts of a file are a sample of their source.

use rollcast::Batch;
use rollcast::battleships::{Contender, Placement, Preset, Rules};

use crate::{Folder, column};

const CLASSIC: &str = "battleships --rules classic";

#[test]
fn a_run_that_stops_early_is_a_fair_sample_of_the_file() {
    let folder = Folder::new();
    let fleets = |hider, count| {
        folder.ok(&format!("layouts {CLASSIC} --placement {hider} -n {count} --seed 1"))
    };
    folder.write("f.txt", &(fleets("uniform", 2000) + &fleets("edge", 18_000)));
    let batch = format!("run {CLASSIC} --strategy density --layouts mine=f.txt --seed 2");
    let mean =
        |flags| column::<f64>(&folder.ok(&format!("{batch} {flags} --summary -")), "mean")[0];
    let (early, whole) = (mean("--precision 0.5"), mean("-n 20k"));
    assert!((whole - 51.1).abs() < 0.3 && (early - whole).abs() < 0.6, "{early} {whole}");
}

#[test]
fn each_layout_is_hunted_once_before_any_is_hunted_again() {
    let folder = Folder::new();
    let fleets = folder.ok(&format!("layouts {CLASSIC} -n 50 --seed 1"));
    folder.write("f.txt", &fleets);
    let batch = format!("{CLASSIC} --layouts mine=f.txt -n 100 --seed 2");
    let hunted = column::<usize>(&folder.ok(&format!("run {batch} --per-game -")), "layout");
    for round in hunted.chunks(50) {
        assert!(!round.is_sorted() && (1..=50).all(|layout| round.contains(&layout)));
    }
    let listed = Vec::from_iter(fleets.lines());
    assert!(
        folder.ok(&format!("layouts {batch}")).lines().eq(hunted.iter().map(|at| listed[at - 1]))
    );
}

#[test]
fn intervals_from_twenty_layouts_cover_their_sources_figures() {
    let human = Rules::preset(Preset::Classic).with_placement(Placement::Human);
    let both = ["density", "parity"].map(|name| Contender::builtin(name).unwrap());
    let figures = |rules: &Rules, games, seed| {
        let results = Batch::new(games).seed(seed).threads(1).battleships(rules, &both).unwrap();
        let (density, difference) =
            (results.estimates[0].summary, results.difference("density", "parity").unwrap());
        [(density.mean, density.interval.unwrap()), (difference.mean, difference.interval.unwrap())]
    };
    let (truth, mut covered) = (figures(&human, 50_000, 0), [0; 2]);
    for seed in 1..=300 {
        let mut fleets = Vec::new();
        Batch::new(20).seed(seed).run(human.clone()).write_fleets(&mut fleets).unwrap();
        let noted = human.clone().with_layouts("noted", &fleets[..]).unwrap();
        for (at, (_, interval)) in figures(&noted, 200, seed).into_iter().enumerate() {
            covered[at] += u32::from((interval.low..interval.high).contains(&truth[at].0));
        }
    }
    // Some of a game's variance is the hunter's own, which makes an interval wider than it need be.
    assert!(covered.iter().all(|&times| times >= 276) && covered[0] < 298, "{covered:?}");
}

#[test]
fn more_games_on_the_same_layouts_settle_neither_a_precision_nor_a_gate() {
    let folder = Folder::new();
    folder
        .write("f.txt", &folder.ok(&format!("layouts {CLASSIC} --placement human -n 20 --seed 1")));
    let batch =
        format!("compare {CLASSIC} --layouts mine=f.txt --strategy density,robust --seed 1");
    let report = folder.ok(&format!("{batch} --precision 0.1 --pairs p.csv"));
    assert!(column::<f64>(&folder.read("p.csv"), "se")[0] > 1.0, "{report}");
    assert!(report.contains("on these layouts") && report.contains("No winner"), "{report}");
    let gate = folder.feed(&format!("rollcast {batch} --baseline density --sprt 0,0.5"), b"");
    assert!(gate.status == Some(4) && gate.out.contains("more layouts"), "{}", gate.out);
}
