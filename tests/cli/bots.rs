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
        ("robust", 40),
        ("density", 40),
        ("adaptive", 40),
        ("posterior", 3),
        ("lookahead", 3),
    ] {
        for rules in ["lode", "classic"] {
            let batch = format!("run battleships --rules {rules} -n {games} --seed 1 --per-game -");
            let outside =
                folder.ok(&format!("{batch} -j 3 --bot 'mine=rollcast bot --strategy {name}'"));
            let inside = folder.ok(&format!("{batch} --strategy {name}"));
            assert_eq!(outside.replace(",mine,", &format!(",{name},")), inside);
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
                && message.contains("--bot 'mine=sh bot.sh' --bot-timeout 3 --seed 1 --game 2")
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

/// A bot for four cells, which fires at them in `$order`. `rest` follows its last game.
fn write_bot(folder: &Folder, before_each_game: &str, rest: &str) -> &'static str {
    let game = "for cell in $order; do echo $cell; read answer; [ $answer = done ] && break; done";
    let script = format!(
        "read rules; echo 'Ready for you!'; echo ready; order='a1 a2 b1 b2'
        while read word seed && [ $word = game ]; do {before_each_game}; {game}; done; {rest}"
    );
    folder.write("bot.sh", &script);
    "run battleships --size 2 --fleet 1 -j 1 --seed 1 --csv a.csv --bot 'mine=sh bot.sh'"
}

#[test]
fn banners_comments_and_empty_lines_are_skipped_up_to_a_limit() {
    let folder = Folder::new();
    let batch = write_bot(&folder, "echo; echo '# thinking'; order='1a A-2 b,1 2B'", ":");
    assert_eq!(folder.fails(&format!("{batch} -n 20"), 0, &[]), "");
    folder.fails(write_bot(&folder, "echo score 7", ":"), 1, &["'score 7'", "belongs on stderr"]);
    folder.fails(write_bot(&folder, "yes '#'", ":"), 1, &["over 10,000 lines"]);
}

#[test]
fn a_bot_has_its_timeout_to_save_after_quit() {
    let folder = Folder::new();
    folder
        .ok(&format!("{} -n 3 --bot-timeout 100", write_bot(&folder, ":", "sleep 1; touch saved")));
    assert!(folder.path("saved").exists());
    let batch = write_bot(&folder, ":", "sleep 600");
    folder.fails(&format!("{batch} -n 3 --bot-timeout 2"), 0, &["mine was killed", "after quit"]);
}

#[test]
fn an_interrupted_bot_is_told_to_quit_in_the_middle_of_a_game() {
    let folder = Folder::new();
    let batch = write_bot(&folder, "touch asked; read last; echo $last >told; exit", ":");
    let run = folder.start(&format!("exec rollcast {batch} -n 9 --bot-timeout 100"));
    wait_until(|| folder.path("asked").exists());
    signal(&run, Signal::INT);
    let ended = ended(run);
    assert_eq!(ended.status, Some(130));
    // On a busy machine it may run out of time, but not without a word.
    assert!(ended.err.contains("after quit") || folder.read("told") == "quit\n");
}

#[test]
fn a_pause_does_not_use_up_a_bots_time() {
    let folder = Folder::new();
    let batch = write_bot(&folder, "touch asked; until [ -e go ]; do sleep 0.05; done", ":");
    let run = folder.start(&format!("exec rollcast {batch} -n 1 --bot-timeout 3"));
    wait_until(|| folder.path("asked").exists());
    signal(&run, Signal::STOP);
    std::thread::sleep(std::time::Duration::from_millis(3200));
    signal(&run, Signal::CONT);
    folder.write("go", "");
    assert_eq!(ended(run).status, Some(0));
}

#[test]
fn a_bot_is_not_stopped_by_the_terminals_signals() {
    let folder = Folder::new();
    folder.ok(&format!("{} -n 2", write_bot(&folder, "kill -TTIN 0; kill -TTOU 0", ":")));
}

#[test]
fn results_that_do_not_repeat_are_warned_of() {
    let folder = Folder::new();
    let remembers = write_bot(&folder, "[ $played ] && order='b2 b1 a2 a1'; played=yes", ":");
    folder.fails(
        &format!("{remembers} -n 5"),
        0,
        &["warning: mine took", "in game 0", "remembers"],
    );
}

#[test]
fn a_file_of_another_program_is_not_resumed() {
    let folder = Folder::new();
    folder.ok(&format!("{} -n 20", write_bot(&folder, ":", ":")));
    let (stored, another) = (folder.read("a.csv"), write_bot(&folder, "order='b2 b1 a2 a1'", ":"));
    for games in [20, 30] {
        folder.fails(
            &format!("{another} -n {games} --resume"),
            1,
            &["mine took", "another program"],
        );
        assert_eq!(folder.read("a.csv"), stored);
    }
    folder.write("a.csv", &stored.replace("mine", "random"));
    let built_in =
        "run battleships --size 2 --fleet 1 --strategy random -n 40 --resume --csv a.csv";
    folder.fails(built_in, 1, &["random took"]);
}

#[test]
fn a_gate_that_was_passed_is_not_passed_again_by_a_worse_program() {
    let folder = Folder::new();
    let gate = "compare battleships --strategy hunt,new --bot 'new=sh new.sh' --baseline hunt \
                --sprt 0,1 --seed 1 --csv g.csv --resume";
    folder.write("new.sh", "exec rollcast bot --strategy density");
    assert!((0..2).all(|_| folder.ok(gate).contains("PASSED")));
    let stored = folder.read("g.csv");
    folder.write("new.sh", "exec rollcast bot --strategy random");
    folder.fails(gate, 1, &["cannot resume g.csv"]);
    assert_eq!((folder.read("g.csv"), folder.names().len()), (stored, 2));
}

#[test]
fn a_bot_may_not_take_a_built_in_name() {
    for name in ["density", "Density", "adaptive"] {
        Folder::new().fails(&format!("run battleships --bot {name}=cat"), 2, &["built-in"]);
    }
}

#[test]
fn messages_name_the_timeout_the_descriptors_and_risky_names() {
    let folder = Folder::new();
    let batch = write_bot(&folder, "sleep 0.2", ":");
    assert!(
        folder.ok(&format!("{batch} -n 1 --bot-timeout 99")).contains("--bot-timeout 99 --seed")
    );
    folder.fails(&format!("{} -n 1", batch.replace("mine", "NA")), 0, &["may read the name NA"]);
    let crowded =
        folder.feed(&format!("ulimit -n 30; rollcast {}", batch.replace("-j 1", "-j 40")), b"");
    assert!(
        crowded.status == Some(1) && crowded.err.contains("too few file descriptors"),
        "{}",
        crowded.err
    );
}

#[test]
fn the_built_in_bot_refuses_an_end_that_no_layout_gives() {
    for feedback in ["hit", "sunk"] {
        // Its two shots are far apart.
        let lines = format!("rollcast 1 size 10 fleet 2 feedback {feedback}\ngame 1\nhit\ndone\n");
        let served = Folder::new().feed("rollcast bot --strategy random", lines.as_bytes());
        assert!(served.status == Some(1) && served.err.contains("no layout"), "{}", served.err);
    }
}

#[test]
fn the_built_in_bot_refuses_answers_that_contradict_each_other() {
    let cases = [
        ("feedback hit", "sunk 2", "announce no sinkings"),
        ("feedback sunk", "sunk 2", "no layout"),
        ("feedback sunk", "hit\nsunk 3", "no ship has that length"),
        ("feedback hit", "hit\nmiss\nmiss\nmiss\nmiss", "no layout"),
        ("feedback hit", "hit\nhit", "must be done"),
        ("feedback hit", "done", "too few"),
    ];
    for (rule, answers, cause) in cases {
        let lines = format!("rollcast 1 size 5 fleet 2 {rule}\ngame 1\n{answers}\n");
        let served = Folder::new().feed("rollcast bot --strategy density", lines.as_bytes());
        assert!(
            served.status == Some(1) && served.err.contains(cause),
            "{answers}: {}",
            served.err
        );
    }
}
