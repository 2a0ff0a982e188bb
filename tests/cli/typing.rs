//! Values as people type them.

use crate::{Folder, has_program};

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
    folder.fails("run ludo -n 100.000", 2, &["'100.000'", "100 ", "100000"]);
    folder.fails("run ludo --size 1,000", 2, &["a comma makes a list", "write 1000"]);
    folder.fails("run ludo --size 2..1,000", 2, &["a comma makes a list", "write 2..1000"]);
    folder.fails("run ludo --size 1,500 -n 1", 0, &["warning", "write 1500"]);
    assert_eq!(folder.fails("run ludo --size 10,100 -n 1", 0, &[]), "");
    folder.fails("run ludo --size 1.000", 2, &["1000"]);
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

#[test]
fn a_mistyped_flag_is_offered_only_flags_of_its_game() {
    let folder = Folder::new();
    assert!(!folder.fails("run battleships --mines 3", 2, &["--mines"]).contains("--sixes"));
    folder.fails("run battleships --flet 3", 2, &["--fleet"]);
    folder.fails("run pix --sixs once", 2, &["--sixes"]);
}

#[test]
fn each_shell_completes_a_flag() {
    // Outside its line editor zsh completes nothing, so its test starts a shell on a terminal of its
    // own. Typed keys would race with that editor's start, so a hook fills the line and completes it.
    // `TMOUT` ends the shell if the hook never runs.
    let zshrc = "TMOUT=60; autoload compinit; compinit -uD; source ./script
        complete-line() {
            LBUFFER='rollcast run --feedb'; zle expand-or-complete
            print -r -- $BUFFER > completed; exit
        }
        zle -N zle-line-init complete-line";
    let zsh = "zmodload zsh/zpty; zpty shell 'ZDOTDIR=. TERM=dumb zsh -di'
        zpty -r shell >&2; cat completed";
    let bash = "source ./script; COMP_WORDS=(rollcast run --feedb); COMP_CWORD=2
        _rollcast rollcast --feedb run; echo ${COMPREPLY[@]}";
    let fish = "source ./script; complete -C 'rollcast run --feedb'";
    for (shell, test) in [("bash", bash), ("zsh", zsh), ("fish", fish)] {
        if has_program(shell) {
            let folder = Folder::new();
            folder.write("script", &folder.ok(&format!("completions {shell}")));
            folder.write(".zshrc", zshrc);
            folder.write("test", test);
            let ended = folder.feed(&format!("{shell} test"), b"");
            assert!(ended.out.contains("--feedback"), "{shell}: {} {}", ended.out, ended.err);
        }
    }
}
