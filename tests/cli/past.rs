//! `--past`: the earlier fleets that a hunter is shown.

use crate::{Folder, column};

const EDGE: &str = "battleships --rules classic --placement edge --seed 1";

#[test]
fn the_past_changes_only_the_games_of_strategies_that_use_it() {
    let folder = Folder::new();
    let summary = folder
        .ok(&format!("compare {EDGE} --strategy adaptive,density --past 0,5 -n 300 --summary -"));
    assert_eq!(column::<u8>(&summary, "past"), [0, 0, 5, 5]);
    let means = column::<f64>(&summary, "mean");
    assert!(means[1] == means[3] && means[0] > 45.0 && means[2] < 25.0, "{means:?}");
}

#[test]
fn games_with_a_past_replay_shard_and_are_reviewed() {
    let (folder, batch) = (Folder::new(), format!("{EDGE} --strategy adaptive --past 3"));
    let whole = folder.ok(&format!("run {batch} -n 40 -j 3 --per-game g.csv --csv -"));
    (1..=2).for_each(|shard| {
        drop(folder.ok(&format!("run {batch} -n 40 --shard {shard}/2 --csv {shard}")))
    });
    assert_eq!(folder.ok("merge 1 2 --csv -"), whole);
    assert_eq!(folder.ok(&format!("review {batch} -n 40 --per-game -")), folder.read("g.csv"));
    let replay = folder.ok(&format!("replay {batch} --game 7"));
    let shots = column::<u8>(&folder.read("g.csv"), "moves")[7];
    assert!(
        replay.contains("Past fleet 3") && replay.contains(&format!("sunk in {shots} shots")),
        "{replay}"
    );
}

#[test]
fn only_a_bot_that_asks_is_shown_the_past() {
    let (folder, batch) = (Folder::new(), format!("run {EDGE} --past 2 -n 20 -j 1 --per-game -"));
    for (strategy, lines) in [("adaptive", 2), ("hunt", 0)] {
        folder.write(
            "bot.sh",
            &format!("tee -a {strategy}.log | rollcast bot --strategy {strategy}"),
        );
        let outside = folder.ok(&format!("{batch} --bot 'mine=sh bot.sh' --bot-timeout 3"));
        assert_eq!(
            outside.replace("mine", strategy),
            folder.ok(&format!("{batch} --strategy {strategy}"))
        );
        let log = folder.read(&format!("{strategy}.log"));
        assert!(log.lines().next().unwrap().ends_with("placement unknown past 2"));
        assert_eq!(log.matches("\npast ").count(), lines * log.matches("\ngame ").count());
    }
}

#[test]
fn a_past_from_a_file_needs_other_layouts_than_the_one_that_is_hunted() {
    let folder = Folder::new();
    folder.write("f.txt", &folder.ok(&format!("layouts {EDGE} -n 20")));
    let batch = "compare battleships --rules classic --layouts friend=f.txt --strategy adaptive,density -n 20";
    assert!(folder.ok(&format!("{batch} --past 19")).contains("adaptive needs the fewest"));
    folder.fails(&format!("{batch} --past 20"), 2, &["--past 20", "20 layouts"]);
    folder.fails("run battleships --past 1001", 2, &["1000"]);
}
