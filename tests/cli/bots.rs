//! Bots, as real child processes.

use rustix::process::Signal;

use crate::{Folder, ROOT, column, ended, has_python, signal, wait_until};

#[test]
fn a_built_in_behind_the_protocol_plays_as_it_does_inside() {
    let folder = Folder::new();
    for (name, games) in [
        ("random", 40),
        ("hunt", 40),
        ("parity", 40),
        ("density", 40),
        ("posterior", 3),
        ("lookahead", 3),
    ] {
        for rules in ["lode", "classic"] {
            let batch = format!("run battleships --rules {rules} -n {games} --seed 1 --per-game -");
            let outside =
                folder.ok(&format!("{batch} -j 3 --bot '{name}=rollcast bot --strategy {name}'"));
            assert_eq!(outside, folder.ok(&format!("{batch} --strategy {name}")));
        }
    }
}

/// A bot for a board of one cell. It plays two games well, and then runs `trouble`.
fn with_trouble(folder: &Folder, trouble: &str) -> &'static str {
    let play = "read game; printf ' A 1\\r\\n'; read done";
    folder.write(
        "bot.sh",
        &format!("read rules; echo READY revision 7\n{play}\n{play}\n{trouble}\n"),
    );
    "run battleships --size 1 --fleet 1 -n 1M -j 1 --seed 1 --csv a.csv --bot 'mine=sh bot.sh'"
}

#[test]
fn each_failure_is_named_and_the_games_before_it_are_saved() {
    let cases = [
        (
            "printf 'oops\\033[2J' >&2; exit 3",
            &["exited with status 3", "oops\\u{1b}[2J", "> done"][..],
        ),
        ("sleep 600", &["no answer", "flush"]),
        ("echo b1; sleep 600", &["'b1' is off the board", "< b1"]),
        ("cat /dev/zero", &["line of over 4096 bytes"]),
        (
            "yes noise | head -c 5000000 >&2; echo what; sleep 600",
            &["'what' is not a cell", "noise"],
        ),
    ];
    for (trouble, causes) in cases {
        let folder = Folder::new();
        let message =
            folder.fails(&format!("{} --bot-timeout 3", with_trouble(&folder, trouble)), 1, causes);
        assert!(
            message.contains("mine failed in game 2")
                && message.contains("--bot 'mine=sh bot.sh' --seed 1 --game 2")
        );
        assert!(folder.read("a.csv").ends_with("mine,7,1,0,2,sunk,1,2,0\n"));
    }
    let folder = Folder::new();
    folder.fails(
        &format!("{} --bot-timeout 1", with_trouble(&folder, "yes a1")),
        1,
        &["has not read its input"],
    );
    folder.fails(
        "run battleships --bot 'x=sh -c \"echo ready; yes a1\"'",
        1,
        &["fired at a1 again"],
    );
    folder.fails("run battleships --bot x=./missing", 1, &["cannot start './missing'"]);
    folder.fails("replay battleships --bot 'x=sh -c \"echo thinking >&2\"'", 1, &["thinking\n"]);
}

#[test]
fn no_child_outlives_an_interrupt() {
    let folder = Folder::new();
    // The grandchild holds a pipe of ours, which ends only when it does.
    let batch = with_trouble(&folder, "sleep 600 & touch stuck; wait");
    let run = folder.start(&format!("exec rollcast {batch} --bot-timeout 600 3>&1"));
    wait_until(|| folder.path("stuck").exists());
    signal(&run, Signal::INT);
    let waiter = std::thread::spawn(|| ended(run).status);
    wait_until(|| waiter.is_finished());
    assert_eq!(waiter.join().unwrap(), Some(130));
    assert_eq!(column::<u64>(&folder.read("a.csv"), "games"), [2]);
}

#[test]
fn the_sample_bot_beats_random_on_any_number_of_threads() {
    if has_python() {
        let folder = Folder::new();
        std::fs::copy(format!("{ROOT}/scripts/bot.py"), folder.path("bot.py")).unwrap();
        let batch = "compare battleships --bot 'mine=python3 bot.py' --strategy mine,random -n 60 --seed 1 --pairs -";
        let pairs = folder.ok(&format!("{batch} -j 1"));
        assert!(column::<f64>(&pairs, "ci_high")[0] < -5.0);
        assert_eq!(folder.ok(&format!("{batch} -j 3")), pairs);
        folder.ok("run battleships --bot 'mine=python3 bot.py' --rules classic --size 30 -n 2");
    }
}
