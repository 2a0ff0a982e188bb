//! `--baseline`, `--sprt` and `-L`.

use crate::{Folder, column};

const PAIR: &str = "battleships --rules classic --strategy hunt,parity --seed 1";

#[test]
fn the_status_gives_the_verdict_even_if_nobody_reads() {
    for command in ["compare", "review"] {
        for (flags, status, verdict) in [
            ("hunt --sprt 0,0.2", 0, "PASSED"),
            ("parity --sprt -0.2,0", 3, "FAILED"),
            ("hunt --sprt 10,11 -n 70", 4, "UNDECIDED"),
        ] {
            let (folder, line) =
                (Folder::new(), format!("rollcast {command} {PAIR} --baseline {flags}"));
            let ended = folder.feed(&line, b"");
            assert!(ended.status == Some(status) && ended.out.contains(verdict), "{}", ended.out);
            let mut unread = folder.start(&line);
            drop(unread.stdout.take());
            assert_eq!(unread.wait().unwrap().code(), Some(status));
        }
    }
}

#[test]
fn the_stop_is_the_same_on_any_threads_and_after_a_resume() {
    let (folder, gate) = (Folder::new(), format!("compare {PAIR} --baseline hunt --sprt 10,10.4"));
    let file = folder.ok(&format!("{gate} -j 1 --csv -"));
    assert!(column::<u64>(&file, "games")[0] > 500);
    assert_eq!(folder.ok(&format!("{gate} -j 5 --csv -")), file);
    folder.fails(&format!("{gate} -n 100 --csv f.csv"), 4, &[]);
    folder.ok(&format!("{gate} --csv f.csv --resume"));
    assert_eq!(folder.read("f.csv"), file);
}

#[test]
fn only_the_pairs_with_the_baseline_are_tested() {
    let folder = Folder::new();
    let pairs =
        folder.ok("compare battleships -n 100 --seed 1 --baseline hunt --pairs - --csv all.csv");
    assert_eq!(column::<String>(&pairs, "b"), ["hunt", "parity", "random"]);
    assert_eq!(folder.ok("report all.csv --baseline hunt --pairs -"), pairs);
}

#[test]
fn a_gate_that_cannot_be_is_refused() {
    for (args, cause) in [
        ("compare battleships --sprt 0,1", "--baseline"),
        ("compare battleships --strategy hunt,parity --baseline density", "hunt, parity"),
        (
            "compare battleships --strategy hunt,parity,density --baseline hunt --sprt 0,1",
            "one strategy",
        ),
        (
            "compare battleships --strategy hunt,parity --size 10,11 --baseline hunt --sprt 0,1",
            "one set of rules",
        ),
        ("review battleships --strategy hunt,parity --baseline hunt --sprt 1,0", "above LOW"),
        ("review battleships --strategy hunt,parity --baseline hunt --sprt 0,0,2", "two gains"),
        ("run battleships --baseline hunt", "compare"),
    ] {
        Folder::new().fails(args, 2, &[cause]);
    }
}

#[test]
fn a_parameter_list_makes_a_bot_for_each_value() {
    let (folder, batch) = (Folder::new(), "run battleships -n 20 --seed 1 --summary -");
    let bots = "--bot '{s}.{w}=env W={w} rollcast bot --strategy {s}' -L s hunt,parity -L w -1,1.5";
    let summary = folder.ok(&format!("{batch} {bots}"));
    assert_eq!(
        column::<String>(&summary, "strategy"),
        ["hunt.-1", "hunt.1.5", "parity.-1", "parity.1.5"]
    );
    let means = column::<f64>(&folder.ok(&format!("{batch} --strategy hunt,parity")), "mean");
    assert_eq!(column::<f64>(&summary, "mean"), [means[0], means[0], means[1], means[1]]);
    for (flags, cause) in [
        ("--bot 'w=x {w}' -L w 1,2", "name of its own"),
        ("--bot 'w{w}=x' -L w 1,2", "lacks {w}"),
        ("-L w 1", "no bot"),
        ("--bot 'w{w}=x {w}' -L w 1,a/b", "no name"),
        ("--bot 'w{w}=x {w}'", "no name"),
    ] {
        folder.fails(&format!("{batch} {flags}"), 2, &[cause]);
    }
}

#[test]
fn a_gate_between_equal_strategies_ends() {
    let twins = "battleships --size 5 --fleet 3,2 --strategy hunt,twin --bot 'twin=rollcast bot --strategy hunt'";
    for command in ["compare", "review"] {
        let report = Folder::new().ok(&format!("{command} {twins} --baseline hunt --sprt -1,1"));
        assert!(report.contains("PASSED"), "{report}");
    }
}

#[test]
fn a_range_of_a_parameter_is_sorted_as_numbers() {
    let bots = "--bot 'w{w}=env W={w} rollcast bot --strategy hunt' -L w 100,2..10:4,20";
    let summary = Folder::new().ok(&format!("run battleships -n 2 {bots} --summary -"));
    assert_eq!(column::<String>(&summary, "strategy"), ["w2", "w6", "w10", "w20", "w100"]);
}
