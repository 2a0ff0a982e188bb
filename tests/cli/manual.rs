//! The manual and `--help` tell the truth.
//!
//! The commands of a page run in order, in one folder. Those in an `sh` block must succeed. In a
//! `console` block a command begins with `$`, and must also print what stands below it. There `...`
//! stands for any text, or for any lines if it is alone on its line. A command may fail if the next
//! one is `echo $?`. With `UPDATE_MANUAL=1`, the output in the pages is rewritten.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use crate::{Folder, ROOT, has_python};

const ELLIPSIS: &str = "...";
const SHOW_STATUS: &str = "echo $?";

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|page| page.unwrap().path());
    docs.chain(["README.md", "CHANGELOG.md"].map(|name| format!("{ROOT}/{name}").into())).collect()
}

/// An empty folder in which the repository's scripts and examples can be named.
fn checkout() -> Folder {
    let folder = Folder::new();
    for name in ["scripts", "examples"] {
        symlink(format!("{ROOT}/{name}"), folder.path(name)).unwrap();
    }
    folder
}

/// Runs each line that calls the program, and counts those. `play` would need a person.
fn run_all(folder: &Folder, lines: &str) -> usize {
    let commands = lines.lines().filter_map(|line| line.trim().strip_prefix("rollcast "));
    let runnable = commands
        .filter(|args| !args.starts_with("play") && (!args.contains("python3") || has_python()));
    runnable.inspect(|args| drop(folder.ok(args))).count()
}

fn line_matches(shown: &str, line: &str) -> bool {
    let Some((start, rest)) = shown.split_once(ELLIPSIS) else { return shown == line };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len()).filter_map(|at| line.get(at..)).any(|tail| line_matches(rest, tail))
    })
}

/// The line itself, with those words left out that the manual leaves out of a line of its shape.
fn elided_like(shown: &str, line: &str) -> String {
    let mut words = shown.split_whitespace();
    if line_matches(shown, line) {
        return shown.into();
    }
    let mut elided = String::new();
    for word in line.split_inclusive(' ') {
        match (word != " ").then(|| words.next()).flatten() {
            Some(ELLIPSIS) if words.clone().next().is_none() => {
                return format!("{} ...", elided.trim_end());
            }
            Some(ELLIPSIS) => elided += "... ",
            _ => elided += word,
        }
    }
    elided
}

/// What the manual should show of some output. That is `shown` itself if it matches, and otherwise
/// the lines of the output that are most like it.
fn excerpt(shown: &[&str], mut output: &[&str]) -> Vec<String> {
    let (parts, mut lines) = (Vec::from_iter(shown.split(|line| *line == ELLIPSIS)), Vec::new());
    for (number, part) in parts.iter().enumerate() {
        let likeness = |start: usize| -> f64 {
            let of_line = |(shown, line): (&&str, &&str)| match line_matches(shown, line) {
                true => 1.0,
                false => strsim::normalized_levenshtein(shown, line),
            };
            part.iter().zip(&output[start..]).map(of_line).sum()
        };
        let length = if parts.len() == 1 { output.len() } else { part.len().min(output.len()) };
        let latest = output.len() - length;
        let start = match number {
            0 => 0,
            _ if number + 1 == parts.len() => latest,
            _ => (0..=latest).rev().max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).unwrap(),
        };
        lines.extend((number > 0).then(|| ELLIPSIS.into()));
        let found = output[start..][..length].iter().enumerate();
        lines.extend(found.map(|(at, line)| elided_like(part.get(at).unwrap_or(&""), line)));
        output = &output[start + length..];
    }
    lines
}

/// Runs the commands of a `console` block, and returns the block as it should be.
fn run_session(folder: &Folder, block: &str) -> String {
    let lines = Vec::from_iter(block.lines());
    let steps = Vec::from_iter(lines.chunk_by(|_, next| !next.starts_with("$ ")));
    let command = |at: usize| steps.get(at).map(|step| step[0].strip_prefix("$ ").unwrap());
    let (mut session, mut status) = (String::new(), 0);
    for (at, step) in steps.iter().enumerate() {
        let line = command(at).unwrap();
        let ended = folder.feed(&format!("exec 2>&1; (exit {status}); {line}"), b"");
        status = ended.status.unwrap();
        assert!(status == 0 || command(at + 1) == Some(SHOW_STATUS), "{line}\n{}", ended.out);
        let output = Vec::from_iter(ended.out.trim_end().lines().map(str::trim_end));
        session += &format!("$ {line}\n");
        session.extend(excerpt(&step[1..], &output).into_iter().map(|line| line + "\n"));
    }
    session
}

/// Follows a page as its reader would, and returns it as it should be.
fn follow(page: &str) -> String {
    let folder = checkout();
    let follow_part = |part: &str| {
        match part.split_once('\n') {
            Some(("console", block)) if !page.contains("python3") || has_python() => {
                return format!("console\n{}", run_session(&folder, block));
            }
            Some(("sh", block)) => _ = run_all(&folder, block),
            // The guide to bots has its reader add these lines at the end of a function.
            Some(("python", lines)) if folder.path("mine.py").exists() => {
                let bot = folder.read("mine.py");
                let mended = bot.replace("\n\ndef main", &format!("{lines}\n\ndef main"));
                folder.write("mine.py", &mended);
            }
            _ => {}
        }
        part.into()
    };
    Vec::from_iter(page.split("```").map(follow_part)).join("```")
}

#[test]
fn the_manual_shows_what_the_program_prints() {
    let (mut sessions, mut wrong) = (0, String::new());
    for path in pages() {
        let shown = fs::read_to_string(&path).unwrap();
        let printed = follow(&shown);
        sessions += shown.matches("```console").count();
        if printed != shown && std::env::var_os("UPDATE_MANUAL").is_some() {
            fs::write(path, printed).unwrap();
            continue;
        }
        for (shown, printed) in shown.split("```").zip(printed.split("```")).filter(|(a, b)| a != b)
        {
            wrong +=
                &format!("{} shows {shown}\nbut the program prints {printed}\n", path.display());
        }
    }
    assert!(wrong.is_empty(), "{wrong}If that is right, run this test with UPDATE_MANUAL=1.");
    assert!(sessions > 10);
}

#[test]
fn only_an_ellipsis_hides_a_difference() {
    let output = ["Games  9 in 0.2 s", "Mean   4.5", "Max    8"];
    for right in [&["Games  9 in ... s", "..."][..], &["...", "Mean   4.5", "..."], &output] {
        assert_eq!(excerpt(right, &output), right);
    }
    assert_eq!(excerpt(&["Games  8 in ... s", "..."], &output), ["Games  9 in ... s", "..."]);
    assert_eq!(excerpt(&["...", "Mean   4.6", "..."], &output), ["...", "Mean   4.5", "..."]);
    assert_eq!(excerpt(&["...", "Mean   4.5"], &output), ["...", "Max    8"]);
    assert_eq!(excerpt(&output[..2], &output), output);
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let anchors = |page: &str| -> BTreeSet<String> {
        let headings = page.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
        let is_dropped = |sign: char| !sign.is_alphanumeric() && !" -_".contains(sign);
        headings
            .map(|(_, text)| text.to_lowercase().replace(is_dropped, "").replace(' ', "-"))
            .collect()
    };
    let mut broken = Vec::new();
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let prose = String::from_iter(page.split("```").step_by(2));
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = |text: String| anchors(&text).contains(anchor);
            let is_there = match anchor {
                "" => target.exists(),
                _ => fs::read_to_string(target).is_ok_and(has_anchor),
            };
            // A package has no results.
            if !is_there && !file.contains("results/") {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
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
        assert!(run_all(&checkout(), examples) > 0 || command == "play");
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
