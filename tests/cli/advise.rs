//! `advise`.

use crate::{Folder, column};

fn json(args: &str) -> serde_json::Value {
    serde_json::from_str(&Folder::new().ok(&format!("advise battleships {args} --json -"))).unwrap()
}

#[test]
fn small_boards_are_counted_and_agree_with_exact() {
    let folder = Folder::new();
    for rules in ["--size 5 --fleet 3,2", "--rules classic --size 5x6 --fleet 2,2,2,2,2,1,1,1"] {
        let [advised, exact] = ["advise", "exact"].map(|command| {
            column::<f64>(
                &folder.ok(&format!("{command} battleships {rules} --heatmap -")),
                "occupied",
            )
        });
        assert_eq!(advised, exact);
    }
    let found = json("--size 5 --fleet 3,2 --shots 'c3 hit'");
    assert_eq!((&found["exact"], &found["layouts"]), (&true.into(), &100.into()));
    assert_eq!(
        (&found["shots"][0]["cell"], &found["shots"][0]["occupied"]),
        (&found["shot"], &0.29.into())
    );
}

#[test]
fn large_boards_are_counted_or_sampled() {
    assert_eq!(json("--size 100 --fleet 5 --shots 'a1 miss'")["layouts"], 19_198);
    let found = json("--rules classic --size 40 --shots 'e5 hit, e6 hit, e7 miss'");
    assert_eq!((&found["exact"], &found["shot"]), (&false.into(), &"e4".into()));
    assert!(found["error"].as_f64().unwrap() < 0.005);
}

#[test]
fn samples_come_within_their_stated_error() {
    let found = json("--rules classic");
    let exact = Folder::new().ok("exact battleships --rules classic --heatmap -");
    let (error, sampled) =
        (found["error"].as_f64().unwrap(), found["occupied"].as_array().unwrap());
    let off =
        |(exact, sampled): (f64, &serde_json::Value)| (exact - sampled.as_f64().unwrap()).abs();
    let worst = column(&exact, "occupied").into_iter().zip(sampled).map(off).fold(0.0, f64::max);
    assert!(found["exact"] == false && worst < 2.0 * error && error < 0.0025, "{worst} {error}");
    assert!((found["layouts"].as_f64().unwrap() / 15_046_987_768.0 - 1.0).abs() < 0.01);
}

#[test]
fn the_board_that_replay_prints_gives_what_its_shots_give() {
    let (folder, rules) = (Folder::new(), "battleships --size 6 --fleet 3,2,2");
    let replay = folder.ok(&format!("replay {rules} --seed 3"));
    let turns: Vec<_> = replay.split("\n\n").take(9).collect();
    let shot = |turn: &&str| {
        turn.split_once(": ").unwrap().1.lines().take(2).collect::<Vec<_>>().join(" ")
    };
    folder.write("board.txt", turns[8]);
    let shots = turns.iter().map(shot).collect::<Vec<_>>().join(",");
    assert_eq!(
        folder.ok(&format!("advise {rules} --board board.txt --heatmap -")),
        folder.ok(&format!("advise {rules} --shots '{shots}' --heatmap -"))
    );
}

#[test]
fn a_hiders_habits_are_named_and_move_the_shot() {
    let folder = Folder::new();
    let fleets = folder.ok("layouts battleships --rules classic --placement edge -n 8 --seed 1");
    folder.write("rim.txt", &fleets);
    let is_on_rim = |shot: &serde_json::Value| {
        let (row, column) = shot.as_str().unwrap().split_at(1);
        ["a", "j"].contains(&row) || ["1", "10"].contains(&column)
    };
    let rim = format!("--layouts friend={}", folder.path("rim.txt").display());
    for hider in [&rim, "--placement edge", &format!("{rim} --strategy adaptive")] {
        let found = json(&format!("--rules classic {hider}"));
        let habit = &found["habits"][0];
        assert!(habit["habit"] == "rim" && habit["observed"] == habit["of"], "{habit}");
        assert!(is_on_rim(&found["shot"]), "{hider}: {}", found["shot"]);
        assert!(found["occupied"][44].as_f64().unwrap() < 0.05);
    }
    let report = folder.ok(&format!("advise battleships --rules classic {rim}"));
    assert!(report.contains("40 of 40 ships lay on the rim"), "{report}");
    let blind = json(&format!("--rules classic {rim} --strategy density"));
    assert!(blind["strategy"] == "density" && !is_on_rim(&blind["shot"]));
    assert_eq!(json("--rules classic")["habits"], serde_json::json!([]));
    assert_eq!(json("--size 11 --fleet 3,2 --placement edge")["strategy"], "adaptive");
}

#[test]
fn what_cannot_be_is_refused() {
    let folder = Folder::new();
    folder.fails(
        "advise battleships --shots 'a1 miss, e5 hit, f6 hit, j1 miss'",
        2,
        &["shot 3 ('f6 hit')", "no layout"],
    );
    folder.fails("advise battleships --size 6 --fleet 4,3,3,2,2,2,1", 2, &["does not fit"]);
    folder.fails("advise battleships --size 2 --fleet 1 --shots 'a1 hit'", 2, &["sunk"]);
    folder.fails("advise battleships --placement edge --past 5", 2, &["--past"]);
    folder.write("board.txt", "XX?\n???\n???\n");
    folder.fails(
        "advise battleships --rules classic --size 3 --fleet 3,2 --board board.txt",
        2,
        &["--shots"],
    );
    folder.fails("advise battleships --board board.txt", 1, &["board.txt, line 1", "3 cells"]);
}
