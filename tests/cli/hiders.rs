//! Hiders, layouts from files, duels, and the search for the worst layouts.

use crate::{Folder, column};

const CLASSIC: &str = "battleships --rules classic";
const LAYOUT: &str = "a1-a5 c3-f3 h2-h4 j6-j8 e9-f9";

/// The first command in a report that replays a game, without the program's name.
fn replay_in(report: &str) -> &str {
    report.split_once("rollcast ").unwrap().1.lines().next().unwrap()
}

#[test]
fn the_fleets_that_layouts_writes_give_the_batchs_games_through_a_pipe() {
    let folder = Folder::new();
    for hider in ["uniform", "edge", "cluster", "human --feedback ship"] {
        let fleets = folder.ok(&format!("layouts {CLASSIC} --placement {hider} -n 70 --seed 4"));
        let late =
            folder.ok(&format!("layouts {CLASSIC} --placement {hider} -n 5 --first 65 --seed 4"));
        assert!(fleets.ends_with(&late) && fleets.lines().count() == 70);
        let batch = format!("run {CLASSIC} --strategy density -n 70 --seed 4 --per-game -");
        let rest = hider.trim_start_matches(char::is_alphabetic);
        let piped =
            folder.feed(&format!("rollcast {batch} --layouts mine=- {rest}"), fleets.as_bytes());
        let direct = folder.ok(&format!("{batch} --placement {hider}"));
        assert!(piped.err.contains("70 layouts"), "{}", piped.err);
        // `density` has no random choices, so its shots depend on the fleet alone.
        let [listed, drawn] = [&piped.out, &direct].map(|table| column::<u8>(table, "moves"));
        let in_order = column::<usize>(&piped.out, "layout").into_iter().map(|at| drawn[at - 1]);
        assert_eq!(listed, Vec::from_iter(in_order));
    }
}

#[test]
fn the_hash_goes_by_the_layouts_and_keeps_other_files_apart() {
    let folder = Folder::new();
    let play = |text: &str, more: &str| {
        folder.write("f.txt", text);
        folder.ok(&format!(
            "run battleships --size 3 --fleet 2,1 --layouts mine=f.txt -n 9 --seed 1 {more}"
        ))
    };
    let table = play("a1-a2 c3\n", "--csv -");
    assert_eq!(table, play("My fleet\r\n1;1;0\r\n0;0;0\r\n0;0;1\r\n", "--csv -"));
    assert!(play("a1-a2 c3\nc1 a1-a2", "--csv other.csv").contains("2 layouts"));
    folder.write("one.csv", &table);
    let report = folder.ok("report one.csv other.csv --summary -");
    assert_eq!(column::<u64>(&report, "games"), [9, 9]);
    assert!(
        column::<String>(&report, "placement").iter().all(|name| name.len() == "mine@2-".len() + 8)
    );
    folder.write("f.txt", "a1-a2 c3\n\na1-a2 b3\n");
    folder.fails(
        "run battleships --size 3 --fleet 2,1 --layouts mine=f.txt",
        1,
        &["f.txt, line 3", "touch"],
    );
}

#[test]
fn one_layout_is_rated_and_its_games_replay() {
    let folder = Folder::new();
    let report = folder
        .feed(
            &format!("rollcast run {CLASSIC} --layouts mine=- -n 500 --seed 1"),
            LAYOUT.as_bytes(),
        )
        .out;
    assert!(report.contains("uniform fleets") && report.contains(" 59.7"), "{report}");
    let longest = report.split_once("Longest").unwrap().1.split_whitespace().next().unwrap();
    assert!(folder.ok(replay_in(&report)).contains(&format!("sunk in {longest} shots")));
}

#[test]
fn the_matrix_says_when_the_winner_changes_and_survives_shards() {
    let folder = Folder::new();
    let batch =
        format!("compare {CLASSIC} --strategy parity,density -n 2k --seed 1 --placement uniform");
    assert!(folder.ok(&format!("{batch},human")).contains("density leads against every hider"));
    let whole = folder.ok(&format!("{batch},edge --csv all.csv --duels duels.csv"));
    for shard in 1..=2 {
        folder.ok(&format!("{batch},edge --shard {shard}/2 --csv {shard}.csv"));
    }
    assert_eq!(folder.ok("merge 1.csv 2.csv --csv -"), folder.read("all.csv"));
    assert_eq!(folder.ok("report 1.csv 2.csv --duels -"), folder.read("duels.csv"));
    for report in [whole, folder.ok("report 1.csv 2.csv")] {
        let verdicts = [
            "uniform, density is the best",
            "edge, parity is the best",
            "The winner changes",
            "Duel ",
        ];
        assert!(verdicts.iter().all(|verdict| report.contains(verdict)), "{report}");
    }
}

#[test]
fn a_duel_is_the_share_of_all_pairs_of_games() {
    let folder = Folder::new();
    let duels = folder.ok(
        "compare battleships --strategy hunt,density -n 300 --seed 1 --per-game g.csv --duels -",
    );
    let shots = column::<u8>(&folder.read("g.csv"), "moves");
    for (name, head_start) in [("a_first", 1), ("a_second", 0)] {
        let wins = |a: &[u8]| shots.chunks(2).filter(|b| a[0] < b[1] + head_start).count();
        let share = shots.chunks(2).map(wins).sum::<usize>() as f64 / 90_000.0;
        assert!((column::<f64>(&duels, name)[0] - share).abs() < 1e-12);
    }
}

#[test]
fn a_bot_is_not_told_of_a_new_hider() {
    let folder = Folder::new();
    folder.write(
        "bot.sh",
        "read rules; echo $rules >greeting; (echo $rules; cat) | rollcast bot --strategy density",
    );
    let batch = format!("run {CLASSIC} --placement edge -n 20 --seed 1 --per-game -");
    let outside = folder.ok(&format!("{batch} --bot 'mine=sh bot.sh' --bot-timeout 2"));
    assert_eq!(
        outside.replace("mine", "density"),
        folder.ok(&format!("{batch} --strategy density"))
    );
    assert!(
        folder.read("greeting").starts_with("rollcast 1 ")
            && folder.read("greeting").ends_with(" placement unknown\n")
    );
}

#[test]
fn worst_beats_as_many_random_games_on_any_threads_and_its_layouts_replay() {
    let folder = Folder::new();
    let search = format!("worst {CLASSIC} -n 5k --keep 3 --seed 1");
    let report =
        folder.ok(&format!("{search} --strategy density -j 1 --summary s.csv --save w.txt"));
    let means = column::<f64>(&folder.read("s.csv"), "mean");
    let random = folder.ok(&format!("run {CLASSIC} --strategy density -n 5k --seed 1 --summary -"));
    assert!(means.len() == 3 && means[0] >= column::<f64>(&random, "max")[0], "{means:?}");
    assert!(folder.ok(replay_in(&report)).contains(&format!("sunk in {} shots", means[0])));
    let saved =
        folder.ok(&format!("run {CLASSIC} --strategy density --layouts w=w.txt -n 3 --per-game -"));
    let in_order = column::<usize>(&saved, "layout").into_iter().map(|at| means[at - 1]);
    assert_eq!(column::<f64>(&saved, "moves"), Vec::from_iter(in_order));
    let by_bot = folder
        .ok(&format!("{search} --bot 'mine=rollcast bot --strategy density' -j 3 --summary -"));
    assert_eq!(by_bot.replace(",mine,", ",density,"), folder.read("s.csv"));
}

#[test]
fn worst_for_several_strategies_finds_layouts_that_trouble_them_all() {
    let best_of_both = |strategies: &str| {
        let folder = Folder::new();
        folder.ok(&format!(
            "worst {CLASSIC} --strategy {strategies} -n 300k --keep 1 --seed 1 --save w.txt"
        ));
        let rated = folder.ok(&format!(
            "run {CLASSIC} --layouts w=w.txt --strategy density,parity -n 2k --seed 1 --summary -"
        ));
        column::<f64>(&rated, "mean").into_iter().fold(f64::INFINITY, f64::min)
    };
    assert!(best_of_both("density,parity") > best_of_both("density") + 1.0);
}

#[test]
fn worst_on_a_board_of_twelve_layouts_ends() {
    let summary = Folder::new()
        .ok("worst battleships --size 3 --fleet 2 --strategy density --keep 20 --summary -");
    assert_eq!(column::<f64>(&summary, "mean").len(), 12);
}

#[test]
fn worst_is_not_fooled_by_noise() {
    let folder = Folder::new();
    let search = |strategy| {
        let summary = folder.ok(&format!(
            "worst {CLASSIC} --strategy {strategy} -n 200k --keep 5 --seed 1 --summary -"
        ));
        (column::<f64>(&summary, "mean"), column::<f64>(&summary, "se")[0])
    };
    // No layout is worse than another for blind fire.
    let (means, se) = search("random");
    assert!(means.iter().all(|mean| (mean - 95.3889).abs() < 3.5 * se), "{means:?}");
    assert!(search("hunt").0[0] > 59.7 + 2.0);
}

#[test]
fn what_a_hider_cannot_do_is_refused_with_the_reason() {
    let cases = [
        ("run battleships --placement mine", "the hiders are"),
        ("run battleships --placement unknown", "the hiders are"),
        ("run battleships --rules german --placement edge", "cannot fit on the rim"),
        ("run battleships --rules classic --size 5 --placement apart", "--placement apart"),
        ("run battleships --layouts edge=f", "is taken"),
        ("run battleships --layouts a=- --layouts b=-", "only once"),
        ("run battleships --layouts =a", "is no name"),
        ("run battleships --layouts a=f --layouts A=g", "named twice"),
        ("run battleships --layout a1-a2", "the fleet is 4,3,3"),
        ("run ludo --layouts a=f", "for battleships"),
        ("run battleships --duels -", "use compare"),
        ("exact battleships --placement cluster", "cannot be counted"),
        ("exact battleships --placement edge --heatmap -", "exact heat map"),
    ];
    for (args, cause) in cases {
        Folder::new().fails(args, 2, &[cause]);
    }
}
