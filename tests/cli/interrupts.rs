//! Signals, and runs that meet or are killed.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::Child;

use rustix::process::Signal;

use crate::{Folder, column, ended, signal, wait_until};

#[test]
fn a_signal_saves_a_prefix_even_if_the_reader_has_stalled() {
    for (sent, status) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let folder = Folder::new();
        let mut run =
            folder.start("exec rollcast run ludo -n 1e14 --seed 8 --csv a.csv --per-game -");
        let mut rows = run.stdout.take().unwrap();
        rows.read_exact(&mut [0; 1000]).unwrap();
        signal(&run, sent);
        let ended = ended(run);
        assert_eq!(ended.status, Some(status));
        assert!(
            ended.err.contains("partial") && ended.err.contains("--csv a.csv --seed 8 --resume"),
            "{}",
            ended.err
        );
        let games = column::<u64>(&folder.read("a.csv"), "games")[0];
        assert_eq!(
            folder.read("a.csv"),
            folder.ok(&format!("run ludo -n {games} --seed 8 --csv -"))
        );
    }
}

/// Starts a batch without end, and returns once it has counted games.
fn start_endless(folder: &Folder, flags: &str) -> Child {
    let mut run = folder.start(&format!("exec rollcast run ludo -n 1e14 --progress lines {flags}"));
    run.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    run
}

#[test]
fn a_signal_that_is_sent_twice_loses_nothing() {
    // Under nohup the runs would inherit an ignored SIGHUP. One that is caught here is not inherited.
    signal_hook::flag::register(Signal::HUP.as_raw(), std::sync::Arc::default()).unwrap();
    for sent in [Signal::TERM, Signal::INT, Signal::HUP].repeat(3) {
        let folder = Folder::new();
        let run = start_endless(&folder, "--csv f.csv --json f.json");
        (0..50).for_each(|_| signal(&run, sent));
        assert_eq!(ended(run).status, Some(128 + sent.as_raw()));
        assert_eq!(folder.names(), ["f.csv", "f.json"]);
    }
}

#[test]
fn a_stalled_pipe_does_not_hold_up_a_stop() {
    let folder = Folder::new();
    let line = "exec rollcast run ludo --size 1000..1200 -n 2000 --csv - --summary s.csv";
    let mut run = folder.start(line);
    let mut rows = run.stdout.take().unwrap();
    rows.read_exact(&mut [0]).unwrap();
    signal(&run, Signal::TERM);
    let ended = ended(run);
    assert!(ended.status == Some(143) && ended.err.contains("stalled"), "{}", ended.err);
    assert_eq!(folder.read("s.csv").lines().count(), 202);
}

#[test]
fn a_second_run_on_a_file_is_refused_until_the_first_is_dead() {
    let folder = Folder::new();
    let first = start_endless(&folder, "--csv f.csv --size 100000 --per-game g.csv");
    folder.fails(
        "run ludo -n 9 --summary ./f.csv",
        1,
        &["cannot write ./f.csv: another run is writing"],
    );
    wait_until(|| folder.names().iter().any(|name| name.ends_with(".tmp")));
    signal(&first, Signal::KILL);
    ended(first);
    folder.ok("run ludo -n 9 --overwrite --csv f.csv --per-game g.csv");
    assert_eq!(folder.names(), ["f.csv", "g.csv"]);
}

#[test]
fn the_command_that_resumes_survives_the_shell() {
    let folder = Folder::new();
    let run = start_endless(&folder, "--csv '{a,b} $c.csv' --seed=3");
    signal(&run, Signal::INT);
    let message = ended(run).err;
    let command = message.split_once("To resume: ").unwrap().1;
    assert_eq!(
        command,
        "rollcast run ludo -n 1e14 --progress lines --csv '{a,b} $c.csv' --seed 3 --resume\n"
    );
}

#[test]
fn an_interrupted_run_dies_of_the_signal_and_has_no_verdict() {
    let folder = Folder::new();
    let run = start_endless(&folder, "--json f.json --html f.html");
    signal(&run, Signal::INT);
    // A shell ends its script only if the command that it waits for has died of the signal.
    assert_eq!(run.wait_with_output().unwrap().status.signal(), Some(Signal::INT.as_raw()));
    assert!(["f.json", "f.html"].iter().all(|name| folder.read(name).contains("PARTIAL")));
}
