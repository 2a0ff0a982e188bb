//! Values as people type them.

use crate::{Folder, column};

#[test]
fn each_spelling_gives_the_clean_result() {
    let folder = Folder::new();
    let cases = [
        (
            "ludo --seed 1 -n 1000000",
            &["ludo --seed 1 -n 1,000,000", "ludo --seed 1 -n '1 000 000'", "ludo --seed 1 -n 1m"]
                [..],
        ),
        ("ludo -n 9 --seed 42", &["ludo -n 9 --seed 0x2a"]),
        ("pix -n 9 --seed 1 --sixes once", &["pix -n 9 --seed 1 --sixes Once,once"]),
        (
            "battleships -n 9 --seed 1 --fleet 5,4,3",
            &[
                "battleships -n 9 --seed 1 --fleet '5 4 3'",
                "battleships -n 9 --seed 1 --fleet '[5, 4, 3]'",
            ],
        ),
    ];
    for (clean, spellings) in cases {
        for typed in spellings {
            assert_eq!(
                folder.ok(&format!("run {typed} --csv -")),
                folder.ok(&format!("run {clean} --csv -"))
            );
        }
    }
}

#[test]
fn doubtful_numbers_are_named() {
    let folder = Folder::new();
    folder.fails("run ludo -n 100.000 --csv a.csv", 0, &["warning: '100.000' is read as 100"]);
    assert_eq!(column::<u64>(&folder.read("a.csv"), "games")[0], 100);
    folder.fails("run ludo --size 1,000", 2, &["a comma makes a list", "write 1000"]);
    folder.fails("run ludo --size 2..1,000", 2, &["a comma makes a list", "write 2..1000"]);
    folder.fails("run ludo --size 1,500 -n 1", 0, &["warning", "write 1500"]);
    assert_eq!(folder.fails("run ludo --size 10,100 -n 1", 0, &[]), "");
    assert_eq!(folder.fails("run ludo --size 1.000 -n 1", 0, &["warning"]).lines().count(), 1);
    folder.fails("run battleships --fleet 5,,3", 2, &["a list of ship lengths"]);
}

#[test]
fn every_rule_takes_a_list_and_equal_rules_count_once() {
    let table = Folder::new()
        .ok("exact pix --sixes chain,once --move die,sum --capture move,turn --summary -");
    assert_eq!(table.lines().count(), 1 + 6);
}

#[test]
fn threads_from_the_environment_keep_to_the_limit() {
    let run = Folder::new().feed("RAYON_NUM_THREADS=5000 rollcast run ludo -n 9", b"");
    assert!(run.out.contains("1,024 threads") && run.err.contains("RAYON_NUM_THREADS is 5000"));
}
