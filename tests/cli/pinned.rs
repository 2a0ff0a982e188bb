//! What a seed means. Releases wrote these files, so a change here is a change of `revision`.

use std::fs;

use crate::{Folder, ROOT};

/// The name, command and contents of each file that the folder's `commands.txt` lists.
fn samples(folder: &str) -> Vec<[String; 3]> {
    let read = |name: &str| fs::read_to_string(format!("{ROOT}/tests/{folder}/{name}")).unwrap();
    let sample = |(name, command): (&str, &str)| [name.into(), command.into(), read(name)];
    read("commands.txt").lines().map(|line| sample(line.split_once(": ").unwrap())).collect()
}

#[test]
fn the_histogram_files_of_each_format_open_and_are_still_what_their_commands_write() {
    let folder = Folder::new();
    for [name, command, sample] in [samples("format1"), samples("format2")].concat() {
        folder.write(&name, &sample);
        assert_eq!(folder.ok(&format!("merge {name} --csv -")), sample, "{name}");
        assert_eq!(folder.ok(&format!("{command} --csv -")), sample, "{name}");
    }
}

#[test]
fn the_other_tables_and_the_replays_are_still_what_their_commands_print() {
    for [name, command, sample] in samples("pinned") {
        assert_eq!(Folder::new().ok(&command), sample, "{name}");
    }
}
