//! `review`, and the pairing of stored games.

use crate::{Folder, column};

#[test]
fn a_review_plays_the_games_of_run_and_is_the_same_on_any_threads() {
    let (folder, batch) = (
        Folder::new(),
        "battleships --rules classic --strategy parity,density -n 60 --first 5 --seed 3",
    );
    let tables = |threads| {
        folder.ok(&format!(
            "review {batch} -j {threads} --summary s.csv --pairs p.csv --mistakes m.csv"
        ));
        ["s.csv", "p.csv", "m.csv"].map(|name| folder.read(name))
    };
    let [summary, pairs, mistakes] = tables(1);
    assert_eq!(tables(3), [&summary, &pairs, &mistakes].map(String::clone));
    assert_eq!(folder.names(), ["m.csv", "p.csv", "s.csv"]);
    assert!(summary.contains(
        ",seed,games,mean,se,adjusted,adjusted_se,wasted,lost_searching,lost_finishing\n"
    ));
    assert_eq!(
        column::<f64>(&summary, "mean"),
        column::<f64>(&folder.ok(&format!("run {batch} --summary -")), "mean")
    );
    let adjusted = column::<f64>(&summary, "adjusted");
    assert!((adjusted[0] - 44.44).abs() < 0.5 && (adjusted[1] - 48.94).abs() < 1.0, "{adjusted:?}");
    assert!((column::<f64>(&pairs, "mean_diff")[0] - (adjusted[0] - adjusted[1])).abs() < 1e-9);

    assert!(column::<f64>(&mistakes, "cost").is_sorted_by(|a, b| a >= b));
    let [strategy, index, shot, cell] = ["strategy", "index", "shot", "cell"]
        .map(|name| column::<String>(&mistakes, name).remove(0));
    let replay = folder.ok(&format!(
        "replay battleships --rules classic --strategy {strategy} --seed 3 --game {index}"
    ));
    assert!(replay.contains(&format!("Shot {shot}: {cell}\n")));
}

#[test]
fn figures_that_would_not_hold_are_left_out_with_the_reason() {
    for (rules, reason, is_adjusted) in [
        ("--size 12", "10 x 10", false),
        ("--placement edge", "uniform fleets", false),
        ("--size 8 --fleet 3,2", "presets", true),
    ] {
        let ended = Folder::new().feed(
            &format!(
                "rollcast review battleships {rules} --strategy random -n 5 --seed 1 --summary -"
            ),
            b"",
        );
        assert!(ended.err.contains(reason), "{}", ended.err);
        assert_eq!(column::<String>(&ended.out, "adjusted")[0].is_empty(), !is_adjusted);
        assert!(ended.out.ends_with(",,\n") && column::<f64>(&ended.out, "wasted")[0] > 1.0);
    }
    let only_wasted = Folder::new().ok("review battleships --size 12 -n 5 --seed 1 --mistakes -");
    assert_eq!(column::<f64>(&only_wasted, "cost"), [1.0; 4]);
}

#[test]
fn one_game_is_reviewed_shot_by_shot() {
    let (folder, game) = (Folder::new(), "review battleships --shots 'e5 hit, f6 miss, e6 hit'");
    assert!(folder.ok(game).contains("Shot 2: f6 was ruled out, and cost 1 shot."));
    assert_eq!(column::<f64>(&folder.ok(&format!("{game} --summary -")), "wasted"), [1.0]);
    folder.fails(&format!("{game} --strategy hunt"), 2, &["--shots"]);
    folder.fails("review battleships --shots 'e5 hit, f6 hit'", 2, &["shot 2"]);
}

#[test]
fn a_bot_that_fails_is_named_with_its_replay() {
    Folder::new().fails(
        "review battleships --bot 'mine=echo ready' --seed 1",
        1,
        &["mine failed in game 0", "rollcast replay"],
    );
}

#[test]
fn report_pairs_stored_games_as_compare_would() {
    let (folder, batch) = (Folder::new(), "battleships --rules classic --seed 5");
    folder.ok(&format!("run {batch} --strategy density -n 300 --per-game a.csv"));
    folder.ok(&format!("run {batch} --strategy hunt -n 200 --per-game b.csv"));
    let together = folder.ok(&format!(
        "compare {batch} --strategy density,hunt -n 200 --pairs - --per-game both.csv"
    ));
    for files in ["a.csv b.csv", "both.csv", "b.csv both.csv a.csv"] {
        assert_eq!(folder.ok(&format!("report {files} --pairs -")), together);
    }
    let report = folder.ok("report a.csv b.csv");
    let listed: Vec<_> = report.lines().skip_while(|line| !line.starts_with("Game ")).collect();
    let replay = folder.ok(listed[1].trim().strip_prefix("rollcast ").unwrap());
    let shots = replay.rsplit(' ').nth(1).unwrap();
    assert!(listed[0].contains(&format!("density {shots},")), "{report}");

    folder.write("changed.csv", &folder.read("b.csv").replacen(",0,sunk,", ",1,sunk,", 1));
    folder.fails("report b.csv changed.csv", 1, &["game 1 ", "twice"]);
    folder.ok("run battleships --rules classic --seed 6 -n 10 --per-game other.csv");
    folder.fails("report a.csv other.csv --pairs -", 1, &["seed"]);
    folder.fails("merge a.csv --csv -", 1, &["single games"]);
}

#[test]
fn a_shot_where_no_ship_afloat_can_lie_is_wasted() {
    for game in [
        "--rules classic --shots 'a2 miss, b1 miss, a1 miss'",
        "--size 5 --fleet 3,2 --feedback ship --shots 'c3 hit ship 1, e5 hit ship 2, a1 miss'",
    ] {
        let summary = Folder::new().ok(&format!("review battleships {game} --summary -"));
        assert_eq!(column::<f64>(&summary, "wasted"), [1.0], "{game}");
    }
}

#[test]
fn the_moves_are_the_shots_of_each_game_with_their_costs() {
    let (folder, batch) =
        (Folder::new(), "battleships --rules classic --strategy hunt,density -n 5 --seed 2");
    folder
        .ok(&format!("review {batch} --moves priced.csv --per-game reviewed.csv --summary s.csv"));
    let moves = folder.ok(&format!("compare {batch} -j 3 --moves - --per-game games.csv"));
    assert_eq!(folder.read("reviewed.csv"), folder.read("games.csv"));
    assert_eq!(
        column::<String>(&folder.read("priced.csv"), "cell"),
        column::<String>(&moves, "cell")
    );
    let shots = column::<u8>(&moves, "shot");
    let lengths = shots.chunk_by(|a, b| *b == a + 1).map(|game| game.len());
    assert_eq!(Vec::from_iter(lengths), column::<usize>(&folder.read("games.csv"), "moves"));

    let first = column::<String>(&moves, "cell").remove(0);
    let replay = folder.ok("replay battleships --rules classic --strategy density --seed 2");
    assert!(replay.contains(&format!("Shot 1: {first}\n")));
    let total = |table: &str, name| column::<f64>(&folder.read(table), name).iter().sum::<f64>();
    let lost: f64 = ["wasted", "lost_searching", "lost_finishing"]
        .map(|kind| total("s.csv", kind))
        .iter()
        .sum();
    assert!((total("priced.csv", "cost") / 5.0 - lost).abs() < 0.01);
}
