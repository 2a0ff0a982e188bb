//! The commands in the manual and in `--help` work.

use std::fs;

use crate::{Folder, ROOT, has_python};

/// Runs, in order, each line that calls the program. `play` needs a person, and the gate of `mine.py` a mend.
fn run_all<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let folder = Folder::new();
    for copy in ["mine.py", "old.py"] {
        fs::copy(format!("{ROOT}/scripts/bot.py"), folder.path(copy)).unwrap();
    }
    let commands = lines.filter_map(|line| line.trim().strip_prefix("rollcast "));
    let runnable = commands.filter(|args| {
        !args.starts_with("play")
            && !args.contains("--baseline old")
            && (!args.contains("python3") || has_python())
    });
    runnable.inspect(|args| drop(folder.ok(args))).count()
}

#[test]
fn the_commands_of_the_manual() {
    let pages = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|page| page.unwrap().path());
    let mut commands = 0;
    for page in pages.chain([format!("{ROOT}/README.md").into()]) {
        let text = fs::read_to_string(page).unwrap();
        commands += run_all(
            text.split("```").filter_map(|block| block.strip_prefix("sh\n")).flat_map(str::lines),
        );
    }
    assert!(commands > 20);
}

#[test]
fn every_help_ends_with_examples() {
    for command in [
        "",
        "run",
        "compare",
        "review",
        "advise",
        "worst",
        "layouts",
        "replay",
        "play",
        "exact",
        "merge",
        "report",
        "bot",
        "completions",
        "man",
    ] {
        let help = Folder::new().ok(&format!("{command} --help"));
        let examples = help.split_once("Examples:\n").unwrap().1;
        assert!(examples.lines().all(|line| line.starts_with("  rollcast ")), "{examples}");
        assert!(run_all(examples.lines()) > 0 || command == "play");
    }
}
