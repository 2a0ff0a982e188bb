//! Many bots, some of them broken.

use crate::{Folder, column};

/// Eight sound bots, a crasher, a sleeper, a repeater and a missing program.
const CLASS: &str = "# The class of this term
želva=rollcast bot --strategy density
514233=rollcast bot --strategy parity
ada=rollcast bot --strategy hunt
ben=rollcast bot --strategy random
cleo=rollcast bot --strategy robust

dev=rollcast bot --strategy adaptive
eli=rollcast bot --strategy hunt
fay=rollcast bot --strategy parity
crasher=sh crasher.sh
sleeper=sh -c 'read rules; echo ready; sleep 600'
repeater=sh -c 'read rules; echo ready; while read line; do echo a1; done'
missing=./missing
";

/// It fires at the cells of a 3 x 3 board in order, but exits if the game's seed is a multiple of 3.
const CRASHER: &str = "read rules; echo ready
while read word seed && [ $word = game ]; do
    [ $((seed % 3)) = 0 ] && exit 7
    for cell in a1 a2 a3 b1 b2 b3 c1 c2 c3; do echo $cell; read answer; [ $answer = done ] && break; done
done";

const BATCH: &str = "battleships --size 3 --fleet 2 --seed 1 --on-failure forfeit";

fn with_crasher() -> Folder {
    let folder = Folder::new();
    folder.write("crasher.sh", CRASHER);
    folder
}

#[test]
fn a_class_of_twelve_is_ranked_by_one_command() {
    let folder = with_crasher();
    folder.write("class.txt", CLASS);
    let report = folder.ok(&format!(
        "compare {BATCH} --bots class.txt -n 150 -j 10 --bot-timeout 3 --ranking r.csv --failures f.csv --html r.html"
    ));
    assert!(report.lines().count() <= 50, "{report}");
    let ranking = folder.read("r.csv");
    assert!(ranking.contains(",seed,rank,rank_low,rank_high,games,forfeits,mean,ci_low,ci_high\n"));
    let (names, forfeits) =
        (column::<String>(&ranking, "strategy"), column::<usize>(&ranking, "forfeits"));
    assert_eq!(names[8..], ["crasher", "missing", "repeater", "sleeper"]);
    assert!(
        forfeits[..8] == [0; 8] && (30..70).contains(&forfeits[8]) && forfeits[9..] == [150; 3]
    );
    assert_eq!(column::<f64>(&ranking, "mean")[9..], [9.0; 3]);
    assert_eq!(column::<u8>(&ranking, "rank_low")[9..], [10; 3]);
    assert_eq!(column::<u8>(&ranking, "rank_high")[9..], [12; 3]);
    assert_eq!(folder.read("f.csv").lines().count(), 1 + forfeits.iter().sum::<usize>());
    for text in [&report, &folder.read("r.html")] {
        let reasons =
            ["exited with status 7", "no answer", "a1 again", "cannot start", "is out", "želva"];
        assert!(reasons.iter().all(|reason| text.contains(reason)), "{text}");
    }
    let replay =
        report.lines().find(|line| line.contains("rollcast replay") && line.contains("crasher"));
    folder.fails(replay.unwrap().split_once("rollcast ").unwrap().1, 1, &["exited with status 7"]);
}

#[test]
fn forfeits_are_the_same_on_any_threads_after_a_resume_and_in_shards() {
    let folder = with_crasher();
    let batch = format!(
        "compare {BATCH} --strategy crasher,dead,hunt --bot 'crasher=sh crasher.sh' --bot dead=false"
    );
    let play = |flags: &str| folder.ok(&format!("{batch} {flags}"));
    for threads in [1, 5] {
        play(&format!(
            "-n 60 -j {threads} --csv c{threads} --failures f{threads} --per-game g{threads} --ranking r{threads}"
        ));
    }
    assert!(
        ["c", "f", "g", "r"]
            .iter()
            .all(|name| folder.read(&format!("{name}1")) == folder.read(&format!("{name}5")))
    );
    let whole = folder.read("c1");
    assert!(whole.contains("\n3,battleships,") && whole.contains(",forfeit,9,"));
    play("-n 25 --csv resumed");
    play("-n 60 --csv resumed --resume");
    assert_eq!(folder.read("resumed"), whole);
    (1..=2).for_each(|shard| drop(play(&format!("-n 60 --shard {shard}/2 --csv part{shard}"))));
    assert_eq!(folder.ok("merge part1 part2 --csv -"), whole);
    for files in ["part1 part2", "g1"] {
        assert_eq!(folder.ok(&format!("report {files} --ranking -")), folder.read("r1"));
    }
}

#[test]
fn a_table_without_a_forfeit_keeps_its_format() {
    let (folder, batch) =
        (Folder::new(), "run battleships --bot 'a=rollcast bot --strategy hunt' -n 9 --seed 1");
    for table in ["csv", "per-game"] {
        assert_eq!(
            folder.ok(&format!("{batch} --on-failure forfeit --{table} -")),
            folder.ok(&format!("{batch} --{table} -"))
        );
    }
}

#[test]
fn a_bot_that_thinks_too_long_in_a_game_forfeits_it() {
    let folder = Folder::new();
    folder.write(
        "slow.sh",
        &CRASHER.replace("&& exit 7", "").replace("echo $cell", "sleep 0.3; echo $cell"),
    );
    let failures = folder
        .ok(&format!("run {BATCH} --bot 'slow=sh slow.sh' -n 2 --game-time 0.5 --failures -"));
    assert_eq!(failures.lines().filter(|row| row.contains("0.5 s")).count(), 2, "{failures}");
}

#[test]
fn a_review_ranks_by_the_adjusted_mean() {
    let folder = Folder::new();
    let ranking = folder
        .ok("review battleships --strategy hunt,density -n 9 --seed 1 --summary s.csv --ranking -");
    assert_eq!(column::<f64>(&ranking, "mean"), column::<f64>(&folder.read("s.csv"), "adjusted"));
}

#[test]
fn many_bots_on_many_threads_need_few_processes_and_descriptors() {
    let folder = Folder::new();
    let bots =
        String::from_iter((1..=64).map(|bot| format!("b{bot}=rollcast bot --strategy hunt\n")));
    let batch = "rollcast compare battleships --size 3 --fleet 2 --bots - -n 64 -j 16 --ranking -";
    let ended = folder.feed(&format!("ulimit -n 1024; {batch}"), bots.as_bytes());
    assert_eq!(column::<u8>(&ended.out, "games"), [64; 64], "{}", ended.err);
    // A seed that can be found by trial would give the fleets away.
    assert!(column::<u64>(&ended.out, "seed")[0] > 1_000_000_000);
}

#[test]
fn a_wrong_file_of_bots_is_refused_by_its_line() {
    let cases = [
        ("a=cat\r\n\r\nb cat\r\n", "line 3"),
        ("a=cat\nA=cat", "twice"),
        ("=cat", "no name"),
        ("# none", "no line"),
    ];
    for (text, cause) in cases {
        let folder = Folder::new();
        folder.write("bots.txt", text);
        folder.fails("compare battleships --bots bots.txt", 2, &[cause]);
    }
}

#[test]
fn a_later_shard_of_forfeits_is_resumed_only_while_its_bot_is_out() {
    let folder = Folder::new();
    let shard =
        format!("run {BATCH} --bot 'late=sh late.sh' -n 40 --shard 2/2 --csv a.csv --resume");
    folder.write("late.sh", "exit 1");
    (0..2).for_each(|_| drop(folder.ok(&shard)));
    folder.write("late.sh", "exec rollcast bot --strategy density");
    folder.fails(&shard, 1, &["cannot resume", "forfeited game 20"]);
}

#[test]
fn a_crash_is_noticed_though_a_child_keeps_the_pipe_open() {
    let bot = "--bot \"k=sh -c 'echo ready; sleep 600 & exit 3'\" --bot-timeout 600";
    let failures = Folder::new().ok(&format!("run {BATCH} {bot} -n 2 --failures -"));
    assert_eq!(failures.matches("exited with status 3").count(), 2, "{failures}");
}

#[test]
fn a_gate_is_not_passed_against_a_baseline_that_never_played() {
    let gate =
        format!("compare {BATCH} --bot old=./gone --strategy old,hunt --baseline old --sprt -1,0");
    let ended = Folder::new().feed(&format!("rollcast {gate}"), b"");
    assert!(ended.status == Some(4) && ended.out.contains("did not finish any"), "{}", ended.out);
}
