//! A file that would be missed is kept, and one that would not leaves no litter.

use crate::{Folder, column};

#[test]
fn repeated_runs_leave_no_backups() {
    let commands = [
        "run pix -n 50 --csv a --summary b --json c --per-game d",
        "compare battleships -n 9 --csv a --summary b --json c --pairs d --heatmap e",
        "exact battleships --size 4 --fleet 2 --csv a --summary b --json c --heatmap d",
        "exact pix --csv a --summary b",
        "exact ludo --summary a",
    ];
    for command in commands {
        let folder = Folder::new();
        folder.write("a", "");
        (0..2).for_each(|_| assert_eq!(folder.fails(command, 0, &[]), ""));
        assert!(
            folder.names().iter().all(|name| name.len() == 1),
            "{command}: {:?}",
            folder.names()
        );
    }
}

#[test]
fn a_foreign_file_is_kept_under_the_next_number() {
    let folder = Folder::new();
    for (number, flag) in [(1, "csv"), (2, "json"), (3, "per-game")] {
        folder.write("mine.py", flag);
        let message = folder.fails(
            &format!("run ludo -n 9 --{flag} mine.py"),
            0,
            &[&format!("mine.py.~{number}~")],
        );
        assert_eq!(
            (message.lines().count(), folder.read(&format!("mine.py.~{number}~"))),
            (1, flag.into())
        );
    }
    folder.ok("run ludo -n 9 --csv mine.py --overwrite");
    assert_eq!(folder.names().len(), 4);
}

#[test]
fn a_histogram_is_kept_if_it_has_more_games() {
    let folder = Folder::new();
    for games in [100, 200, 50] {
        folder.ok(&format!("run ludo -n {games} --csv f.csv"));
    }
    assert_eq!(folder.names(), ["f.csv", "f.csv.~1~"]);
    assert_eq!(column::<u64>(&folder.read("f.csv.~1~"), "games")[0], 200);
}

#[test]
fn a_part_that_a_glob_made_the_output_is_kept() {
    for command in ["merge --csv", "report --csv", "report --summary"] {
        let folder = Folder::new();
        for part in 1..=3 {
            folder.ok(&format!("run ludo -n 90 --seed 1 --shard {part}/3 --csv part{part}.csv"));
        }
        let first = folder.read("part1.csv");
        folder.fails(&format!("{command} part*.csv"), 0, &["kept as part1.csv.~1~"]);
        assert_eq!(folder.read("part1.csv.~1~"), first);
        folder.ok("merge part2.csv part3.csv --csv part3.csv");
        assert_eq!(folder.names().len(), 4);
    }
}

#[test]
fn a_name_at_the_length_limit_gets_a_shorter_backup() {
    let (folder, name) = (Folder::new(), "x".repeat(255));
    folder.write(&name, "notes");
    folder.fails(&format!("run ludo -n 9 --csv {name}"), 0, &["kept as"]);
    assert_eq!(folder.read(&format!("{}.~1~", &name[..245])), "notes");
}
