//! The command, as its users call it from a POSIX shell.

#![cfg(unix)]

mod advise;
mod backups;
mod batches;
mod bots;
mod files;
mod gate;
mod hiders;
mod interrupts;
mod manual;
mod pages;
mod past;
mod pinned;
mod review;
mod rules;
mod samples;
mod tournaments;
mod typing;
mod verdicts;
mod watching;

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const ROLLCAST: &str = env!("CARGO_BIN_EXE_rollcast");

/// An empty folder in which to run commands.
struct Folder(tempfile::TempDir);

struct Ended {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Starts a line of shell, with the program under test on the path.
    fn start(&self, line: &str) -> Child {
        let programs = Path::new(ROLLCAST).parent().unwrap().display();
        Command::new("sh")
            .args(["-c", line])
            .env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()))
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn feed(&self, line: &str, input: &[u8]) -> Ended {
        let mut child = self.start(line);
        child.stdin.take().unwrap().write_all(input).unwrap();
        ended(child)
    }

    /// The standard output of `rollcast ARGS`, which must succeed.
    fn ok(&self, args: &str) -> String {
        let ended = self.feed(&format!("rollcast {args}"), b"");
        assert_eq!(ended.status, Some(0), "{args}: {}", ended.err);
        ended.out
    }

    /// `rollcast ARGS` must end with this status, and say all these things.
    fn fails(&self, args: &str, status: i32, causes: &[&str]) -> String {
        let ended = self.feed(&format!("rollcast {args}"), b"");
        assert_eq!(ended.status, Some(status), "{args}: {}", ended.err);
        assert!(causes.iter().all(|cause| ended.err.contains(cause)), "{args}: {}", ended.err);
        ended.err
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in it, hidden ones too, in order.
    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }
}

fn ended(child: Child) -> Ended {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    // As a shell reports it.
    let status = output.status.code().or(output.status.signal().map(|signal| 128 + signal));
    Ended { status, out: text(output.stdout), err: text(output.stderr) }
}

fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

/// The deadline only keeps a broken test from hanging.
fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// One column of a table, without its header.
fn column<T: std::str::FromStr<Err: std::fmt::Debug>>(table: &str, name: &str) -> Vec<T> {
    let at = table.lines().next().unwrap().split(',').position(|column| column == name).unwrap();
    table.lines().skip(1).map(|row| row.split(',').nth(at).unwrap().parse().unwrap()).collect()
}

fn has_python() -> bool {
    has_program("python3")
}

fn has_program(name: &str) -> bool {
    let found = Command::new(name).arg("--version").output().is_ok();
    assert!(found || std::env::var_os("CI").is_none(), "CI must have {name}");
    if !found {
        // Past the test harness, which would swallow it.
        let notice = format!("skipped a test: {name} is not installed\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    found
}
