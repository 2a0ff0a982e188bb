//! The commands in the manual and in `--help` work.

use std::fs;

use crate::{Folder, ROOT, has_python};

/// Runs, in order, each line that calls the program. `play` needs a person, and the gate of `mine.py` a mend.
fn run_all<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let folder = Folder::new();
    fs::create_dir(folder.path("scripts")).unwrap();
    for copy in ["mine.py", "old.py", "scripts/bot.py"] {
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

#[test]
fn short_help_fits_a_screen_and_has_an_example() {
    for call in [
        "",
        "run",
        "run pix",
        "compare",
        "review",
        "advise",
        "worst",
        "layouts",
        "replay",
        "replay ludo",
        "play",
        "exact",
        "merge",
        "report",
        "bot",
        "man",
    ] {
        let help = Folder::new().ok(&format!("{call} -h"));
        assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80), "{help}");
        assert!(
            help.split_once("Example:").unwrap().1.trim_start().starts_with("rollcast "),
            "{help}"
        );
    }
}

#[test]
fn help_lists_only_the_flags_that_apply() {
    for (call, own, foreign) in [
        ("run ludo", "--jumps", ["--fleet", "--legs", "--bot", "--pairs", "battleships --"]),
        ("replay pix", "--dice", ["--size", "--strategy", "--explain", "--layouts", "Strategies"]),
        ("play battleships", "--feedback", ["--jumps", "--sixes", "--legs", "--dice", "snakes"]),
    ] {
        let help = Folder::new().ok(&format!("{call} --help"));
        assert!(help.contains(own) && !foreign.iter().any(|flag| help.contains(flag)), "{help}");
    }
}

#[test]
fn a_slip_of_the_keys_gets_the_nearest_name() {
    let folder = Folder::new();
    folder.fails("compar battleships", 2, &["'compare'"]);
    folder.fails("run battleships --strategy densty", 2, &["Did you mean density?"]);
    folder.fails("play battleships --against lookahed", 2, &["'lookahead'"]);
    assert!(!folder.fails("run battleships --strategy xyz", 2, &[]).contains("Did you"));
}
