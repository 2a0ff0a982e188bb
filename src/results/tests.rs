use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::file::Overlap;
use super::*;
use crate::battleships::Name;
use crate::games::Game;
use crate::stats::{Bar, Bin, Histogram, Outcome};

const CLEAN: &str = "\
format,game,size,revision,seed,first,games,outcome,moves,count,example
1,ludo,20,1,123456789012,0,1000000,finished,2,400000,7
1,ludo,20,1,123456789012,0,1000000,finished,3,600000,0
";

fn written(file: &HistogramFile) -> String {
    let mut text = Vec::new();
    file.to_writer(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn read(bytes: &[u8]) -> crate::Result<HistogramFile> {
    HistogramFile::from_reader(bytes)
}

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    let lines: Vec<_> = CLEAN.lines().collect();
    let each_line = |change: &dyn Fn(usize, &str) -> String| {
        lines.iter().enumerate().map(|(at, line)| change(at, line) + "\n").collect()
    };
    let texts: [String; 17] = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace("400000", "400000,0"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , ").to_uppercase(),
        CLEAN.replace('\n', "\n,,,\n\n"),
        format!("sep=,\nMy \"results, so far\n\n{CLEAN}"),
        "A title\r\n".repeat(100) + CLEAN,
        CLEAN.replace(",game,", ",game,name,").replace(",ludo,", ",ludo,ludo,"),
        CLEAN.replace("1000000", "1e+06").replace("600000", "600000.0"),
        CLEAN.replace("1000000", "\"1,000,000\""),
        [lines[0], lines[2], lines[0], lines[1]].join("\n"),
        each_line(&|_, line| format!("\"{}\"", line.replace(',', "\",\""))),
        each_line(&|_, line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(&|at, line| {
            if at == 0 { format!(",{line},note") } else { format!("{at},{line},\"a,\nb\"") }
        }),
        each_line(&|at, line| if at == 0 { line.into() } else { format!("\"{at}\",{line}") }),
    ];
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let wide = [utf16(&texts[0], u16::to_le_bytes), utf16(&texts[0], u16::to_be_bytes)];
    for bytes in texts.iter().map(|text| text.as_bytes()).chain(wide.iter().map(Vec::as_slice)) {
        let file = read(bytes).unwrap_or_else(|error| panic!("{error}\n{}", bytes.escape_ascii()));
        assert_eq!(written(&file), CLEAN);
    }
}

#[test]
fn damage_is_named_with_its_line() {
    let last_row = CLEAN.lines().last().unwrap();
    let cases = [
        (
            CLEAN.replace("123456789012", "1.23457E+11"),
            "line 2: seed '1.23457E+11' may have been rounded",
        ),
        (
            CLEAN.replace(last_row, ""),
            "line 2: the counts of this row's group add up to 400000, but games is 1000000",
        ),
        (format!("{CLEAN}{last_row}"), "line 4: the bin 'finished,3' is there twice"),
        (
            format!("{CLEAN}1,ludo,20,1,123456789012,5,1,finished,2,1,5"),
            "line 4: game 5 is also in another group",
        ),
        (CLEAN.replace("\n1,", "\n4,"), "line 2: format '4' is later than format 3"),
        ("format,game,novelty\n4,ludo,x".into(), "line 2: format '4' is later than format 3"),
        (
            "format,game,size,revision,seed,games,mean\n1,ludo,20,1,1,5,9.5".into(),
            "line 1: this is a summary",
        ),
        (CLEAN.replace(",example", ",sample"), "line 1: columns are missing: example"),
        (CLEAN.replace("finished,3", "mat,3"), "line 3: outcome 'mat' does not go"),
        (CLEAN.replace(",7\n", ",1000000\n"), "line 2: example '1000000' is not from 0 to 999999"),
        (CLEAN.replace(",7\n", ",7,7\n"), "line 2: it has 12 fields"),
        (format!("{CLEAN}{}", "x".repeat(70_000)), "line 4: it is longer than 65,536 bytes"),
        (format!("{CLEAN}{}", "x".repeat(700_000)), "line 4: it is longer than 65,536 bytes"),
        ("A title\n".repeat(101) + CLEAN, "line 100: no header found"),
        (CLEAN.replace(",7\n", ",7,\"note\n"), "line 2: a quote is never closed"),
        (
            CLEAN.replace("123456789012", "1.23457e+14"),
            "line 2: seed '1.23457e+14' may have been rounded",
        ),
        (
            CLEAN.replace("finished,3", "finished,0").replace('\n', "\r\r"),
            "line 5: moves '0' is not from 1",
        ),
        (String::new(), "line 1: no header found"),
    ];
    for (text, cause) in cases {
        let message = read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(&format!("the input, {cause}")), "{message}");
    }
}

#[test]
fn impossible_lengths_of_games_are_refused() {
    let head = "format,game,size,fleet,touching,feedback,placement,strategy,revision,seed,first,games,outcome,moves,count,example";
    let file = |moves| {
        format!("{head}\n1,battleships,5,3+2,no,hit,uniform,hunt,1,1,0,1,sunk,{moves},1,0\n")
    };
    let is_read = [0, 4, 5, 25, 26].map(|moves| read(file(moves).as_bytes()).is_ok());
    assert_eq!(is_read, [false, false, true, true, false]);
}

/// Groups of a few setups that do not overlap. Some are adjacent, and some leave gaps.
fn groups() -> impl Strategy<Value = Vec<Group>> {
    let group =
        (0..3u64, prop::collection::vec((0..12i32, 1..1u64 << 40), 1..5), 0..2u64, any::<bool>());
    (select(Game::ALL), prop::collection::vec(group, 1..12)).prop_map(|(game, drawn)| {
        let (mut ends, rules) = ([0; 3], game.default_rules());
        let fewest = *rules.possible_moves().start() as i32;
        let group = |(variant, bars, gap, shouts): (u64, Vec<(i32, u64)>, u64, bool)| {
            let id = |name| StrategyId { name: Name::new(name).unwrap(), revision: variant };
            let (subject, outcome, least) = match (game, variant) {
                (Game::Battleships, 0) => {
                    (Subject::Difference([id("a-1"), id("Zed")].into()), Outcome::Difference, -9)
                }
                (Game::Battleships, _) => (
                    Subject::Strategy(id(if shouts { "MINE" } else { "mine" })),
                    Outcome::Sunk,
                    fewest,
                ),
                _ => (Subject::Dice(1), game.outcomes()[0], fewest),
            };
            let first = ends[variant as usize] + gap;
            let bar = |(moves, count)| {
                (Bin { outcome, moves: least + moves }, Bar { count, example: first + count - 1 })
            };
            let histogram = Histogram::from_bars(bars.into_iter().map(bar).collect());
            ends[variant as usize] = first + histogram.games();
            let setup =
                Setup { rules: rules.clone(), subject, seed: 10u64.pow(7 * variant as u32) };
            Group { setup, games: first..ends[variant as usize], histogram: histogram.into() }
        };
        drawn.into_iter().map(group).collect()
    })
}

fn file_of(groups: &[Group]) -> Result<HistogramFile, Overlap> {
    HistogramFile::of(groups[0].rules().game(), groups.to_vec())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back(groups in groups()) {
        let file = file_of(&groups).unwrap();
        prop_assert_eq!(read(written(&file).as_bytes()).unwrap(), file);
    }

    #[test]
    fn any_order_gives_one_file((groups, shuffled) in groups().prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle()))) {
        let file = file_of(&groups).unwrap();
        prop_assert_eq!(written(&file), written(&file_of(&shuffled).unwrap()));
        let mut added = HistogramFile::new(file.game);
        shuffled.into_iter().for_each(|group| added.add(group));
        prop_assert_eq!(added, file);
    }

    #[test]
    fn no_game_goes_in_twice(mut groups in groups(), which: Index) {
        let again = which.get(&groups).clone();
        let last = again.games.end - 1;
        groups.push(Group { games: last..last + 1, ..again.clone() });
        prop_assert_eq!(file_of(&groups), Err(Overlap(again.setup, last)));
    }

    #[test]
    fn damaged_bytes_give_an_error_or_whole_groups(groups in groups(), blows in prop::collection::vec((any::<Index>(), any::<Option<u8>>()), 1..4)) {
        let mut bytes = written(&file_of(&groups).unwrap()).into_bytes();
        for (place, byte) in blows {
            let at = place.index(bytes.len());
            bytes.splice(at..=at, byte);
        }
        match read(&bytes) {
            Ok(file) => prop_assert!(file.groups().iter().all(|group| group.histogram.games() == group.len())),
            Err(error) => prop_assert!(error.to_string().starts_with("the input, line ")),
        }
    }
}
