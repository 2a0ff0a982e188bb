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

#[test]
fn a_table_of_other_games_is_kept() {
    let first = "run battleships --strategy hunt -n 90 --seed 1 --shard 1/3";
    for (from, to) in [
        ("battleships --strategy hunt", "ludo"),
        ("hunt", "parity"),
        ("1/3", "2/3"),
        ("-n 90", "-n 90 --size 11"),
        ("-n 90", "-n 60"),
    ] {
        let (folder, outputs) =
            (Folder::new(), "--csv a --per-game b --json c --summary d --html e");
        folder.ok(&format!("{first} {outputs}"));
        let before = ["a", "b", "c", "d", "e"].map(|name| folder.read(name));
        folder.ok(&format!("{} {outputs}", first.replace(from, to)));
        assert_eq!(
            ["a", "b", "c", "d", "e"].map(|name| folder.read(&format!("{name}.~1~"))),
            before,
            "{to}"
        );
    }
}

#[test]
fn a_run_that_fails_replaces_no_file_without_a_backup() {
    let folder = Folder::new();
    let batch = "run battleships --size 1 --fleet 1 -n 300 -j 1 --seed 1 --bot 'mine=sh bot.sh' \
                 --csv a --per-game b --json c --summary d";
    folder.write("bot.sh", "exec rollcast bot --strategy hunt");
    folder.ok(batch);
    let before = ["a", "b", "c", "d"].map(|name| folder.read(name));
    folder.write(
        "bot.sh",
        "read rules; echo ready; for game in 0 1; do read game; echo a1; read done; done",
    );
    folder.fails(batch, 1, &["failed in game 2", "--on-failure forfeit", "kept as b.~1~"]);
    assert_eq!(["a", "b", "c", "d"].map(|name| folder.read(&format!("{name}.~1~"))), before);
}

#[test]
fn an_input_is_never_an_output() {
    let folder = Folder::new();
    folder.write("input", "a1-a2");
    for command in [
        "run battleships --layouts mine=input --csv ./input",
        "run battleships --bot 'mine=python3 input' --json input",
        "run battleships --bot 'mine=python3 x.py --weights=input' --per-game input",
        "compare battleships --bots input --pairs input",
        "advise battleships --board input --heatmap input",
        "worst battleships --bot 'mine=sh input' --save input",
    ] {
        let text = if command.contains("--bots") { "a=cat\nb=cat" } else { "a1-a2" };
        folder.write("input", text);
        folder.fails(&format!("{command} --size 3 --fleet 2 --overwrite"), 2, &["an input"]);
        assert_eq!((folder.read("input"), folder.names().len()), (text.into(), 1));
    }
}

#[test]
fn games_that_cannot_take_their_files_place_are_saved_under_another_name() {
    let folder = Folder::new();
    // No file can be renamed onto the folder that the bot makes.
    folder.write("bot.sh", "mkdir -p f.csv/full; exec rollcast bot --strategy hunt");
    let batch = "run battleships -n 9 --seed 1 --bot 'mine=sh bot.sh'";
    folder.fails(
        &format!("{batch} --csv f.csv --overwrite"),
        1,
        &["cannot write f.csv", "f.saved-1.csv"],
    );
    assert_eq!(folder.read("f.saved-1.csv"), folder.ok(&format!("{batch} --csv -")));
}

#[test]
fn a_table_with_games_that_the_new_one_lacks_is_kept() {
    let small = "battleships --rules classic --size 5 --fleet 3,2 -n 30 --seed 1";
    let bot = format!("run {small} --bot 'b=rollcast bot --strategy hunt'");
    let review = "review battleships --rules classic";
    for (first, second) in [
        ("merge p1 p2 --csv a".into(), "merge p1 p3 --csv a".into()),
        ("merge p1 other --csv a".into(), "run ludo -n 600 --seed 5 --csv a".into()),
        (
            format!("compare {small} --strategy hunt,parity --csv a"),
            format!("run {small} --strategy hunt,parity --csv a"),
        ),
        (
            "run pix -n 1000 --seed 1 --shard 1/3 --summary a".into(),
            "run pix -n 1000 --seed 1 --shard 3/3 --summary a".into(),
        ),
        (format!("{bot} --shard 2/3 --summary a"), format!("{bot} --shard 1/3 --summary a")),
        (
            format!("{bot} --per-game a"),
            format!("run {small} --bot b=./typo --on-failure forfeit --per-game a"),
        ),
        (
            format!("{review} -n 2 --seed 1 --summary a"),
            format!("{review} --shots 'a1 miss' --summary a"),
        ),
    ] {
        let folder = Folder::new();
        for part in 1..=3 {
            folder.ok(&format!("run ludo -n 900 --seed 1 --shard {part}/3 --csv p{part}"));
        }
        folder.ok("run ludo -n 300 --seed 2 --csv other");
        folder.ok(&first);
        let kept = folder.read("a");
        folder.fails(&second, 0, &["a.~1~"]);
        assert_eq!(folder.read("a.~1~"), kept, "{second}");
    }
}

#[test]
fn an_idle_bots_file_and_single_games_are_inputs_too() {
    let folder = Folder::new();
    folder.write("idle.py", "pass");
    let idle = "run battleships --bot 'idle=python3 idle.py' --strategy hunt -n 2";
    folder.fails(&format!("{idle} --summary idle.py --overwrite"), 2, &["overwrite an input"]);
    folder.ok("run battleships -n 5 --per-game games.csv");
    folder.fails("report games.csv --csv games.csv --overwrite", 2, &["overwrite an input"]);
}
