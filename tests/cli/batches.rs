//! `run`, `compare` and `exact`.

use rollcast::{Batch, ludo};

use crate::{Folder, column};

#[test]
fn threads_and_back_ends_change_no_file() {
    let folder = Folder::new();
    let batches = [
        "run ludo -n 300k --first 999",
        "run pix -n 200k --length 9,300",
        "compare battleships -n 2000 --rules russian",
        "compare battleships -n 6 --size 8 --fleet 4,3,2,1 --strategy posterior,lookahead",
        "run ludo --precision 0.05 --size 10,20",
    ];
    for batch in batches {
        let files = ["-j 1", "-j 2", "-j 7 --simd scalar"]
            .map(|how| folder.ok(&format!("{batch} --seed 3 {how} --csv -")));
        assert!(files[0] == files[1] && files[0] == files[2], "{batch}");
    }
}

#[test]
fn every_example_is_the_first_game_of_its_bin_and_can_be_replayed() {
    let folder = Folder::new();
    for (game, games) in [("ludo", "400k"), ("battleships --strategy parity", "3k")] {
        folder.ok(&format!("run {game} -n {games} --seed 5 --csv bins.csv --per-game games.csv"));
        assert_eq!(
            folder.ok(&format!("run {game} -n {games} --seed 5 --csv -")),
            folder.read("bins.csv")
        );
        let (bins, results) =
            (folder.read("bins.csv"), column::<u64>(&folder.read("games.csv"), "moves"));
        assert!(
            column::<usize>(&folder.read("games.csv"), "index").into_iter().eq(0..results.len())
        );
        let bars: Vec<(u64, usize)> =
            column(&bins, "moves").into_iter().zip(column(&bins, "example")).collect();
        for &(moves, example) in &bars {
            assert_eq!(results.iter().position(|&result| result == moves), Some(example));
        }
        let (moves, example) = bars[bars.len() - 1];
        let replay = folder.ok(&format!("replay {game} --seed 5 --game {example}"));
        assert!(replay.lines().last().unwrap().contains(&format!(" in {moves} ")));
    }
}

#[test]
fn a_point_or_a_strategy_does_not_change_with_its_company() {
    let folder = Folder::new();
    let pairs = [
        ("run pix --length 5..25:5 --legs 3,12", "run pix --length 15 --legs 3"),
        ("compare battleships --strategy parity,random,hunt", "run battleships --strategy parity"),
    ];
    for (together, alone) in pairs {
        let [together, alone] =
            [together, alone].map(|batch| folder.ok(&format!("{batch} -n 2k --seed 1 --csv -")));
        assert!(together.contains(alone.split_once('\n').unwrap().1));
    }
}

#[test]
fn compare_pairs_the_games() {
    let folder = Folder::new();
    let report = folder.ok("compare battleships --strategy hunt,density -n 500 --seed 1 --per-game g.csv --pairs p.csv --heatmap h.csv --json r.json");
    let shots = column::<f64>(&folder.read("g.csv"), "moves");
    let mean = shots.chunks(2).map(|both| both[0] - both[1]).sum::<f64>() / 500.0;
    assert_eq!(column::<f64>(&folder.read("p.csv"), "mean_diff"), [mean]);
    assert!(report.contains("density is better") && !report.contains('\x1b'));
    let json: serde_json::Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    assert_eq!(json["pairs"][0]["a"], "density");
    let total = |name| column::<f64>(&folder.read("h.csv"), name).iter().sum::<f64>();
    assert!(
        (total("occupied") - 34.0).abs() < 1e-9
            && (total("shot") - shots.iter().sum::<f64>() / 500.0).abs() < 1e-9
    );
}

#[test]
fn intervals_cover_the_exact_mean_95_times_in_100() {
    const EXACT: f64 = 10.062_347_103;
    let covers = |&seed: &u64| {
        let turns = Batch::new(2000).seed(seed).threads(1).ludo(&ludo::Rules::default()).unwrap();
        let interval = turns.summary().unwrap().interval.unwrap();
        (interval.low..interval.high).contains(&EXACT)
    };
    assert!((1870..=1930).contains(&(0..2000).filter(covers).count()));

    let folder = Folder::new();
    let covers = |seed: &u64| {
        let summary =
            folder.ok(&format!("run ludo --precision 0.1 --seed {seed} -j 1 --summary -"));
        let [low, high, games] =
            ["ci_low", "ci_high", "games"].map(|name| column::<f64>(&summary, name)[0]);
        // 12,563 games are needed.
        assert!(high - low <= 0.2 && games < 1.5 * 12_563.0);
        (low..high).contains(&EXACT)
    };
    assert!((368..=392).contains(&(0..400).filter(covers).count()));
}

#[test]
fn the_report_says_what_ended_a_run_and_what_was_checked() {
    let folder = Folder::new();
    assert!(folder.ok("run pix --precision 0.01 --seed 1").contains("by the precision"));
    assert!(folder.ok("run pix --precision 0.001 -n 5k --seed 1").contains("by the cap"));
    assert!(
        folder
            .ok("run battleships -n 10 --check")
            .contains("no exact distribution to check against")
    );
    assert!(folder.ok("run pix --seed 1 --check --csv pix.csv").contains("passed"));
    folder.write("misread.csv", &folder.read("pix.csv").replace("chain", "once"));
    folder.fails("report misread.csv --check", 1, &["--check failed"]);
    assert!(folder.ok("run ludo -n 1 --seed 1 --summary -").contains(",,,,"));
}

#[test]
fn exact_answers() {
    let folder = Folder::new();
    let means = column::<f64>(&folder.ok("exact ludo --size 2,7 --summary -"), "mean");
    assert!((means[0] - 6.0).abs() < 1e-9 && (means[1] - 7.2).abs() < 1e-9);
    assert!(folder.ok("exact ludo -n 1000").contains("9.713 to 10.422"));
    assert_eq!(
        column::<u64>(&folder.ok("exact battleships --size 5 --fleet 3,2 --summary -"), "layouts"),
        [524]
    );
}

#[test]
fn wrong_calls_are_refused_with_their_cause() {
    let cases = [
        ("run ludo --size 0", "--size 0"),
        ("run ludo --size 999999..1000001", "1 to 1000000"),
        ("run ludo -n 0", "--games"),
        ("run ludo -n 1.5", "whole number"),
        ("run ludo -n 2 --first 999999999999999", "--first"),
        ("run ludo --size 9..2", "backward"),
        ("run ludo --legs 3", "no rule of ludo"),
        ("run ludo --simd mmx", "scalar"),
        ("run ludo --csv a --json ./a", "its own file"),
        ("run ludo --shard 1/2", "--seed"),
        ("run ludo --precision nan", "above 0"),
        ("run ludo --precision 1e-8", "10^15"),
        ("run ludo --resume --csv a --per-game b", "cannot be rebuilt"),
        ("run pix --length 1..1000 --legs 1..1000", "100,000"),
        ("run battleships --size 9", "--fleet"),
        ("run battleships --fleet 11", "length 11"),
        ("run battleships --fleet 3,0", "length 0"),
        ("run battleships --strategy best", "hunt, parity"),
        ("compare battleships --strategy hunt,hunt", "twice"),
        ("replay ludo --dice 7", "1 to 6"),
        ("replay pix --dice 1,2", "too few"),
        ("exact ludo --size 1000000", "rollcast run ludo --size 1000000"),
        ("exact battleships --size 16", "rollcast run battleships --size 16"),
    ];
    let folder = Folder::new();
    for (args, cause) in cases {
        folder.fails(args, 2, &[cause]);
    }
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 0);
}

#[test]
fn reports_do_not_overstate() {
    let folder = Folder::new();
    let few = folder.ok("run ludo -n 2 --seed 2 --summary s.csv");
    assert!(column::<f64>(&folder.read("s.csv"), "ci_low")[0] < 0.0);
    assert!(few.contains("interval 0.0 to") && few.contains("90% to 93%"), "{few}");
    assert!(!folder.ok("run ludo -n 31").contains("90% to 93%"));
    assert!(folder.ok("compare battleships --size 1 --fleet 1 -n 50").contains("identical"));
    let json = folder.ok("exact battleships --size 8 --fleet 2,2,2,2,2,2,2,2,2,2,2,2,1,1,1,1,1,1 --touching yes --json -");
    let result = &serde_json::from_str::<serde_json::Value>(&json).unwrap()["results"][0];
    assert_eq!(
        result["layouts_exact"].as_str().unwrap(),
        result["layouts"].to_string().trim_matches('"')
    );
}

#[test]
fn a_race_of_two_agrees_with_the_published_figures() {
    let folder = Folder::new();
    let preset =
        column::<String>(&folder.ok("exact ludo --rules snakes --summary -"), "jumps").remove(0);
    let jumps = preset.replace("47to26", "48to26");
    let seats =
        folder.ok(&format!("exact ludo --rules snakes --jumps {jumps} --players 2 --summary -"));
    assert!((column::<f64>(&seats, "turns")[0] - 52.518_789).abs() < 1e-6);
    let wins = column::<f64>(&seats, "wins");
    assert!(wins.len() == 2 && (wins[0] - 0.507_80).abs() < 5e-6);
    folder.fails("exact ludo --players 17", 2, &["2 to 16"]);
    folder.fails("exact pix --players 2", 2, &["--players"]);
}
