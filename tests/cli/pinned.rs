//! What a seed means. Releases wrote these files, so a change here is a change of `revision`.

use std::collections::BTreeSet;
use std::fs;

use crate::{Folder, ROOT};

/// The name, command and contents of each file that the folder's `commands.txt` lists. A file that
/// no command writes any longer has none.
fn samples(folder: &str) -> Vec<[String; 3]> {
    let read = |name: &str| fs::read_to_string(format!("{ROOT}/tests/{folder}/{name}")).unwrap();
    let sample = |(name, command): (&str, &str)| [name.into(), command.trim().into(), read(name)];
    read("commands.txt").lines().map(|line| sample(line.split_once(':').unwrap())).collect()
}

/// The strategies and revisions in a file, as `,lookahead,1,`.
fn revisions(file: &str) -> BTreeSet<String> {
    let column = file.split([',', '\n']).position(|name| name == "strategy");
    let of_row = |row: &str| Some(Vec::from_iter(row.split(',').skip(column?).take(2)).join(","));
    file.lines().filter_map(of_row).map(|both| format!(",{both},")).collect()
}

#[test]
fn the_histogram_files_of_each_format_open_and_are_still_what_their_commands_write() {
    let folder = Folder::new();
    for [name, command, sample] in ["format1", "format2", "format3"].map(samples).concat() {
        folder.write(&name, &sample);
        assert_eq!(folder.ok(&format!("merge {name} --csv -")), sample, "{name}");
        if command.is_empty() {
            continue;
        }
        // Only the latest revision of a strategy that is still improving is played.
        let now = folder.ok(&format!("{command} --csv -"));
        let revised = &revisions(&sample) ^ &revisions(&now);
        let may_rise = |one: &String| {
            ["lookahead", "robust", "adaptive"].iter().any(|name| one.contains(name))
        };
        assert!(revised.iter().all(may_rise), "{name}: {revised:?}");
        let rows = |file: &str| {
            let current = file.lines().filter(|row| revised.iter().all(|one| !row.contains(one)));
            current.map(String::from).collect::<Vec<_>>()
        };
        assert_eq!(rows(&now), rows(&sample), "{name}");
    }
}

#[test]
fn revisions_of_lookahead_are_never_added_up() {
    let (folder, batch) = (
        Folder::new(),
        "run battleships --rules classic --size 11 --strategy lookahead -n 3 --seed 8",
    );
    let old = fs::read_to_string(format!("{ROOT}/tests/format1/steps-classic.csv")).unwrap();
    folder.write("old.csv", &old);
    folder.ok(&format!("{batch} --first 34 --csv new.csv"));
    let report = folder.ok("report old.csv new.csv");
    assert!(report.contains("lookahead (revision 1)") && report.matches("(revision").count() > 1);
    assert!(report.contains("lookahead plays as density on a board with a side of more than 10"));
    folder.fails(&format!("{batch} --csv old.csv --resume"), 1, &["cannot resume"]);
}

#[test]
fn the_other_tables_and_the_replays_are_still_what_their_commands_print() {
    for [name, command, sample] in samples("pinned") {
        assert_eq!(Folder::new().ok(&command), sample, "{name}");
    }
}
