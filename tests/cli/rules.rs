//! The rule switches in lists, in files of both formats, and over the protocol.

use crate::{Folder, ROOT, column, has_python};

#[test]
fn exact_ludo_gives_the_known_means() {
    let cases = [
        ("--start 0", &[10.304917][..]),
        ("--enter six", &[15.062347]),
        ("--sixes none,once", &[10.197206, 10.004483]),
        ("--void five,none", &[12.219796, 10.054553]),
        ("--overshoot bounce,win", &[10.809441, 5.287626]),
        ("--rules snakes --overshoot bounce,stay,win", &[43.324597, 39.225122, 35.834938]),
    ];
    let folder = Folder::new();
    for (rules, known) in cases {
        let means = column::<f64>(&folder.ok(&format!("exact ludo {rules} --summary -")), "mean");
        assert_eq!(means.len(), known.len());
        assert!(means.iter().zip(known).all(|(a, b)| (a - b).abs() < 1e-6), "{rules}: {means:?}");
        assert!(
            folder.ok(&format!("run ludo {rules} -n 200k --seed 1 --check")).contains("passed")
        );
    }
}

#[test]
fn a_track_without_an_end_is_refused() {
    let wall = "--sixes none --jumps 5:1,6:1,7:1,8:1,9:1,10:1";
    for command in ["run", "exact", "replay"] {
        Folder::new().fails(&format!("{command} ludo {wall}"), 2, &["field 1"]);
    }
}

#[test]
fn equal_setups_of_a_list_count_once_and_presets_go_by_their_names() {
    let folder = Folder::new();
    let readings = "exact pix --sixes chain,once --move die,sum --capture move,turn --summary -";
    assert_eq!(folder.ok(readings).lines().count(), 1 + 6);
    let report = folder.ok("compare battleships --rules classic,lode -n 50 --seed 1");
    assert!(report.contains("\nclassic ") && report.contains("\nlode "), "{report}");
    assert!(!report.contains("fleet "), "{report}");
}

#[test]
fn a_table_is_format_2_only_if_a_row_needs_it_and_the_formats_mix() {
    let folder = Folder::new();
    let batch = |sizes, more| format!("run battleships --size {sizes} -n 40 --seed 1 {more}");
    folder.ok(&batch("10x10", "--csv square.csv"));
    folder.ok(&batch("10x12", "--csv wide.csv"));
    assert!(folder.read("square.csv").starts_with("format,game,size,fleet,"));
    assert!(folder.read("wide.csv").starts_with("format,game,size,width,fleet,"));

    let both = folder.ok(&batch("10,10x12", "--csv -"));
    assert!(column::<u8>(&both, "format").iter().all(|&format| format == 2));
    assert_eq!(folder.ok("merge wide.csv square.csv --csv -"), both);
    folder.ok(&batch("10,10x12", "--csv square.csv --resume"));
    assert_eq!(folder.read("square.csv"), both);
}

const NEW_RULES: [&str; 5] = [
    "--size 7x12 --rules classic",
    "--touching corners",
    "--rules classic --feedback ship",
    "--rules classic --feedback cells",
    "--rules classic --feedback bare",
];

#[test]
fn a_built_in_plays_the_same_over_protocol_2() {
    let folder = Folder::new();
    for (rules, name) in
        NEW_RULES.iter().flat_map(|rules| ["parity", "density"].map(|name| (rules, name)))
    {
        let batch = format!("run battleships {rules} -n 20 --seed 1 --per-game -");
        let outside = folder.ok(&format!("{batch} --bot 'mine=rollcast bot --strategy {name}'"));
        assert_eq!(outside.replace("mine", name), folder.ok(&format!("{batch} --strategy {name}")));
    }
}

#[test]
fn a_bot_of_protocol_1_is_told_what_to_learn_and_the_sample_knows_it() {
    let folder = Folder::new();
    std::fs::copy(format!("{ROOT}/scripts/bot.py"), folder.path("bot.py")).unwrap();
    folder.write("old.sh", "read rules; echo $rules >greeting; echo ready; read game");
    for rules in NEW_RULES {
        let batch = format!("run battleships {rules} -n 3");
        folder.fails(
            &format!("{batch} --bot 'old=sh old.sh'"),
            1,
            &["Teach it", "ready protocol 2"],
        );
        if has_python() {
            folder.ok(&format!("{batch} --bot 'new=python3 bot.py'"));
        }
    }
    assert_eq!(
        folder.read("greeting"),
        "rollcast 2 size 10 width 10 fleet 5,4,3,3,2 touching yes feedback bare placement uniform\n"
    );
}

#[test]
fn crowded_fleets_are_played() {
    let folder = Folder::new();
    for (length, ships) in [("1", 200), ("2", 120)] {
        let fleet = vec![length; ships].join(",");
        let summary = folder
            .ok(&format!("run battleships --size 100 --fleet {fleet} -n 2 --seed 1 --summary -"));
        assert_eq!(column::<u64>(&summary, "games"), [2]);
    }
}
