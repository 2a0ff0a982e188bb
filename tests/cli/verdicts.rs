//! A verdict says only what was tested, and says the same in the report, the JSON and the page.

use crate::Folder;

/// The verdict of a command, which may fail.
fn verdict(folder: &Folder, args: &str) -> String {
    let ended = folder.feed(&format!("rollcast {args} --json v.json --html v.html"), b"");
    let json: serde_json::Value = serde_json::from_str(&folder.read("v.json")).unwrap();
    let verdict = json["verdict"].as_str().unwrap();
    let start = verdict.split([':', ',', '.']).next().unwrap();
    assert!(folder.read("v.html").contains(start), "{verdict}");
    assert!(
        json["results"].as_array().unwrap().len() == 1 || ended.out.contains(start),
        "{}",
        ended.out
    );
    verdict.into()
}

#[test]
fn strategies_that_played_apart_are_not_said_to_be_tested() {
    let batch =
        "run battleships --rules classic --strategy density,random --placement uniform,edge -n 200";
    let folder = Folder::new();
    assert!(verdict(&folder, batch).contains("Not all strategies were tested"));
    assert!(!folder.ok(batch).contains("shown to beat"));
}

#[test]
fn a_review_names_no_winner_of_a_tie_and_the_largest_loss_of_all() {
    let (folder, batch) = (Folder::new(), "review battleships --rules classic -n 20 --seed 1");
    let twins = "--strategy hunt,twin --bot 'twin=rollcast bot --strategy hunt'";
    assert!(verdict(&folder, &format!("{batch} {twins}")).starts_with("No winner is shown"));
    let of_two = verdict(&folder, &format!("{batch} --strategy density,random"));
    assert!(of_two.contains("The largest loss is that of random"), "{of_two}");
}

#[test]
fn a_strategy_that_played_two_games_is_not_crowned() {
    let (folder, batch) = (Folder::new(), "run battleships --rules classic --seed 1");
    folder.ok(&format!("{batch} --strategy hunt,random -n 300 --per-game long.csv"));
    folder.ok(&format!("{batch} --strategy density -n 2 --per-game short.csv"));
    let verdict = verdict(&folder, "report long.csv short.csv");
    assert!(
        verdict.starts_with("hunt needs the fewest") && verdict.contains("density played only 2"),
        "{verdict}"
    );
}

#[test]
fn a_failed_check_is_the_headline() {
    let folder = Folder::new();
    folder.write("wrong.csv", &folder.ok("run pix --seed 1 --csv -").replace("chain", "once"));
    assert!(verdict(&folder, "report wrong.csv --check").starts_with("The check FAILED"));
}
