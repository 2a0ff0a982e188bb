use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::columns::write_ledger;
use super::ledger::Overlap;
use super::read::read;
use super::*;
use crate::games::Kind;
use crate::games::battleships::Name;
use crate::stats::{Bar, Bin, Histogram, Outcome};
use crate::text::Keyword;

const CLEAN: &str = "\
format,game,size,revision,seed,first,games,outcome,moves,count,example
1,ludo,20,1,123456789012,0,1000000,finished,2,400000,7
1,ludo,20,1,123456789012,0,1000000,finished,3,600000,0
";

fn written(ledger: &Ledger) -> String {
    let mut text = Vec::new();
    write_ledger(ledger, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    let lines: Vec<_> = CLEAN.lines().collect();
    let each_line = |change: &dyn Fn(usize, &str) -> String| {
        lines.iter().enumerate().map(|(at, line)| change(at, line) + "\n").collect()
    };
    let texts: [String; 15] = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace("400000", "400000,0"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , ").to_uppercase(),
        CLEAN.replace('\n', "\n,,,\n\n"),
        format!("sep=,\nMy \"results, so far\n\n{CLEAN}"),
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
    let wide = [
        utf16(&texts[0], u16::to_le_bytes),
        utf16(&texts[0], u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
    ];
    for bytes in texts.iter().map(|text| text.as_bytes()).chain(wide.iter().map(Vec::as_slice)) {
        let ledger =
            read(bytes).unwrap_or_else(|error| panic!("{error}\n{}", bytes.escape_ascii()));
        assert_eq!(written(&ledger), CLEAN);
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
        (CLEAN.replace("\n1,", "\n2,"), "line 2: format '2' is later than format 1"),
        ("format,game,novelty\n2,ludo,x".into(), "line 2: format '2' is later than format 1"),
        (
            "format,game,size,revision,seed,games,mean\n1,ludo,20,1,1,5,9.5".into(),
            "line 1: this is a summary",
        ),
        (CLEAN.replace(",example", ",sample"), "line 1: columns are missing: example"),
        (CLEAN.replace("finished,3", "mat,3"), "line 3: outcome 'mat' does not go"),
        (CLEAN.replace(",7\n", ",1000000\n"), "line 2: example '1000000' is not from 0 to 999999"),
        (CLEAN.replace(",7\n", ",7,7\n"), "line 2: it has 12 fields"),
        (format!("{CLEAN}{}", "x".repeat(70_000)), "line 4: it is longer than 65,536 bytes"),
        (String::new(), "line 1: no header found"),
    ];
    for (text, cause) in cases {
        let message = read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(&format!("test.csv, {cause}")), "{message}");
    }
}

type Piece = (Setup, std::ops::Range<u64>, Histogram);

/// Runs of a few setups that do not overlap. Some are adjacent, and some leave gaps.
fn pieces() -> impl Strategy<Value = Vec<Piece>> {
    let piece = (0..3u64, prop::collection::vec((0..12i32, 1..1u64 << 40), 1..5), 0..2u64);
    (select(Kind::ALL), prop::collection::vec(piece, 1..12)).prop_map(|(kind, drawn)| {
        let mut ends = [0; 3];
        let piece = |(variant, bars, gap): (u64, Vec<(i32, u64)>, u64)| {
            let entrant = |name| Entrant { name: Name::new(name).unwrap(), revision: variant };
            let (subject, outcome, sign) = match (kind, variant) {
                (Kind::Battleships, 0) => {
                    (Subject::Difference(entrant("a-1"), entrant("Zed")), Outcome::Difference, -1)
                }
                (Kind::Battleships, _) => (Subject::Strategy(entrant("MyBot")), Outcome::Sunk, 1),
                _ => (Subject::Dice(1), kind.outcomes()[0], 1),
            };
            let (first, mut histogram) = (ends[variant as usize] + gap, Histogram::default());
            for (moves, count) in bars {
                histogram.add_bar(
                    Bin { outcome, moves: sign * moves },
                    Bar { count, example: first + count - 1 },
                );
            }
            ends[variant as usize] = first + histogram.games();
            (
                Setup { rules: kind.default_rules(), subject, seed: 10u64.pow(7 * variant as u32) },
                first..ends[variant as usize],
                histogram,
            )
        };
        drawn.into_iter().map(piece).collect()
    })
}

fn ledger_of(pieces: &[Piece]) -> Ledger {
    let mut ledger = Ledger::new(pieces[0].0.rules.kind());
    pieces
        .iter()
        .cloned()
        .for_each(|(setup, games, histogram)| ledger.add(&setup, games, histogram).unwrap());
    ledger
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back(pieces in pieces()) {
        let ledger = ledger_of(&pieces);
        prop_assert_eq!(read(written(&ledger).as_bytes()).unwrap(), ledger);
    }

    #[test]
    fn any_order_gives_one_file((pieces, shuffled) in pieces().prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle()))) {
        prop_assert_eq!(written(&ledger_of(&pieces)), written(&ledger_of(&shuffled)));
    }

    #[test]
    fn no_game_goes_in_twice(pieces in pieces(), which: Index) {
        let (setup, games, _) = which.get(&pieces);
        let last = games.end - 1;
        prop_assert_eq!(ledger_of(&pieces).add(setup, last..games.end, Histogram::default()), Err(Overlap(last)));
    }

    #[test]
    fn damaged_bytes_give_an_error_or_whole_groups(pieces in pieces(), blows in prop::collection::vec((any::<Index>(), any::<Option<u8>>()), 1..4)) {
        let mut bytes = written(&ledger_of(&pieces)).into_bytes();
        for (place, byte) in blows {
            let at = place.index(bytes.len());
            bytes.splice(at..=at, byte);
        }
        match read(&bytes[..]) {
            Ok(ledger) => prop_assert!(ledger.runs().all(|(_, run)| run.histogram.games() == run.games.end - run.games.start)),
            Err(error) => prop_assert!(error.to_string().starts_with("test.csv, line ")),
        }
    }
}
