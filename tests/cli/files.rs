//! Outputs, shards and resuming.

use crate::{Folder, column};

#[test]
fn shards_merge_and_resume_to_the_single_run() {
    let folder = Folder::new();
    for batch in ["run pix --legs 4,12 -n 100001 --seed 9", "compare battleships -n 1001 --seed 9"]
    {
        let whole = folder.ok(&format!("{batch} --csv -"));
        (1..=3).for_each(|part| {
            drop(folder.ok(&format!("{batch} --shard {part}/3 --csv {part}.csv")))
        });
        assert_eq!(folder.ok("merge 3.csv 1.csv 2.csv --csv -"), whole);
        folder.fails("merge 1.csv 3.csv --csv gap.csv", 0, &["gap: games"]);
        folder.fails("merge 2.csv gap.csv 3.csv --csv -", 1, &["gap.csv and 3.csv overlap"]);
        folder.ok(&format!("{batch} --resume --csv gap.csv"));
        assert_eq!(folder.read("gap.csv"), whole);
    }
}

#[test]
fn resume_grows_a_run_and_leaves_a_foreign_file_alone() {
    let folder = Folder::new();
    folder.ok("run ludo -n 5000 --seed 4 --resume --csv a.csv");
    let before = folder.read("a.csv");
    for other in ["ludo --size 21", "ludo --seed 5", "ludo -n 4999", "pix", "ludo --precision 1"] {
        folder.fails(&format!("run {other} --resume --csv a.csv"), 1, &["cannot resume a.csv"]);
        assert_eq!(folder.read("a.csv"), before);
    }
    folder.write("b.csv", &before.replace("ludo,20,1,", "ludo,20,2,"));
    folder.fails("run ludo --resume --csv b.csv", 1, &["revision 2"]);
    for grown in ["--precision 0.05", "-n 200k"] {
        folder.ok(&format!("run ludo {grown} --resume --csv a.csv"));
        assert_eq!(folder.read("a.csv"), folder.ok(&format!("run ludo {grown} --seed 4 --csv -")));
    }
}

#[test]
fn report_pools_seeds_and_tells_paired_from_unpaired() {
    let folder = Folder::new();
    folder.ok("run battleships --strategy hunt,parity -n 300 --seed 1 --csv 1.csv");
    folder.ok(
        "compare battleships --strategy hunt,parity -n 200 --seed 2 --csv 2.csv --pairs pairs.csv",
    );
    folder.ok("run ludo -n 9 --csv ludo.csv");
    assert!(folder.ok("report 1.csv").contains("unpaired"));
    assert_eq!(folder.ok("report 2.csv --pairs -"), folder.read("pairs.csv"));
    assert_eq!(column::<u64>(&folder.ok("report 1.csv 2.csv --summary -"), "games"), [500, 500]);
    folder.fails(
        "merge 1.csv ludo.csv --csv -",
        1,
        &["1.csv holds battleships and ludo.csv holds ludo"],
    );
    folder.fails("report 1.csv --summary 1.csv", 2, &["overwrite an input"]);
}

#[test]
fn outputs_fail_early_loudly_and_harmlessly() {
    let folder = Folder::new();
    folder.write("old.csv", "precious");
    folder.fails(
        "run ludo -n 1e15 --csv old.csv --json missing/a.json",
        1,
        &["cannot write missing/a.json"],
    );
    assert_eq!(folder.read("old.csv"), "precious");
    if cfg!(target_os = "linux") {
        folder.fails("run ludo -n 9 --summary /dev/full --csv old.csv", 1, &["No space left"]);
        assert!(folder.read("old.csv").starts_with("format,"));
    }
    let cut =
        folder.feed("{ rollcast run ludo -n 1e12 --per-game -; echo $? > status; } | head -1", b"");
    assert_eq!((cut.out.lines().count(), &*cut.err, &*folder.read("status")), (1, "", "0\n"));
}

#[test]
fn verify_names_the_games_that_a_file_lacks() {
    let folder = Folder::new();
    let batch = "compare battleships --strategy hunt,parity --size 10,11 --seed 2 --csv a.csv";
    folder.ok(&format!("{batch} -n 50"));
    folder.ok(&format!("{batch} -n 50 --verify"));
    folder.fails(
        &format!("{batch} -n 60 --verify"),
        1,
        &["a.csv lacks games 50 to 59", "strategy hunt"],
    );
    folder.fails(
        &format!("{} -n 50 --verify", batch.replace("11", "12")),
        1,
        &["games 0 to 49", "size 12"],
    );
}

#[test]
fn a_reader_who_leaves_costs_the_files_nothing() {
    let folder = Folder::new();
    let cut = folder.feed(
        "{ rollcast run ludo -n 1M --per-game - --csv f.csv; echo $? > status; } | head -1",
        b"",
    );
    assert_eq!((&*cut.err, &*folder.read("status")), ("", "0\n"));
    assert_eq!(column::<u64>(&folder.read("f.csv"), "games")[0], 1_000_000);
}

#[test]
fn a_limit_on_file_size_is_an_error() {
    let folder = Folder::new();
    let limited =
        folder.feed("ulimit -f 8; exec rollcast run ludo -n 100k --per-game games.csv", b"");
    assert!(
        limited.status == Some(1) && limited.err.contains("cannot write games.csv"),
        "{}",
        limited.err
    );
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_sweep_takes_the_default_of_its_slowest_size_and_never_cuts_a_larger_file() {
    let folder = Folder::new();
    let batch = "run battleships --size 2,11 --fleet 1 --strategy posterior --seed 1 --csv a.csv";
    let games = || column::<u64>(&folder.read("a.csv"), "games")[0];
    folder.ok(batch);
    assert_eq!(games(), 2000);
    folder.ok(&format!("{batch} -n 2700"));
    folder.fails(&format!("{batch} --resume"), 1, &["games 0 to 2699", "--games"]);
    assert_eq!(games(), 2700);
}
