//! `cargo bench`: each kernel beside a plain loop, beside its limit, and beside the code that would
//! play without it. Run it on an idle machine.

mod plain;

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use fearless_simd::{Level, dispatch, prelude::*, u64x4};
use rollcast::battleships::{self, Contender};
use rollcast::{AnyRules, Batch, ludo, pix};

const ROUNDS: usize = 5;
const MANY: u64 = 100_000_000;

/// Times two jobs in turn, and prints the round with the median ratio. Each job returns how many
/// units of work it did. A word after `cargo bench --` runs only the lines that contain it.
fn compare(name: &str, unit: &str, ours: impl Fn() -> f64, other: impl Fn() -> f64) {
    if !std::env::args().skip(1).all(|word| word.starts_with("--") || name.contains(&word)) {
        return;
    }
    let rate = |work: &dyn Fn() -> f64| {
        let started = Instant::now();
        work() / started.elapsed().as_secs_f64()
    };
    let mut rounds: Vec<_> = (0..ROUNDS).map(|_| (rate(&ours), rate(&other))).collect();
    rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (ours, other) = rounds[ROUNDS / 2];
    println!("{name:56} {ours:12.0} and {other:12.0} {unit}/s {:7.2}x", ours / other);
}

fn batch(games: u64) -> Batch {
    Batch::new(games).threads(1)
}

fn hunt_in(batch: Batch, rules: &str, strategy: &str, without: &[&str]) -> f64 {
    let run = batch.run(rules.parse::<battleships::Rules>().unwrap());
    let run = run.contenders(&[Contender::builtin(strategy).unwrap()]).without_kernels(without);
    run.play().unwrap().histogram().games() as f64
}

fn hunt(rules: &str, strategy: &str, without: &[&str], games: u64) -> f64 {
    hunt_in(batch(games), rules, strategy, without)
}

fn race(batch: Batch, rules: impl Into<AnyRules>) -> f64 {
    batch.run(rules).play().unwrap().histogram().games() as f64
}

/// What each kernel gains over the code that would play without it.
fn compare_kernels() {
    let cases = [
        ("lanes", "hunt", "lode", 500_000),
        ("lanes", "hunt", "russian", 200_000),
        ("volleys", "hunt", "classic", 100_000),
        ("volleys", "parity", "classic", 100_000),
        ("volleys", "hunt", "classic size 11", 100_000),
        ("volleys", "parity", "lode size 16", 50_000),
        ("volleys", "hunt", "lode size 100", 2000),
        ("byte-map", "density", "classic", 50_000),
        ("byte-map", "density", "lode size 16", 20_000),
        ("score-map", "density", "classic size 24", 3000),
        ("score-map", "density", "lode size 64", 100),
        ("score-map", "density", "classic size 100", 20),
        ("opening-book", "density", "classic", 1_000_000),
    ];
    for (kernel, strategy, rules, games) in cases {
        let with = || hunt(rules, strategy, &[], games);
        compare(&format!("{kernel}: {strategy}, {rules}"), "games", with, || {
            hunt(rules, strategy, &[kernel], games)
        });
    }
    // Blind fire has no kernel, so only the drawing of fleets differs.
    let blind_fire = |simd| hunt_in(batch(50_000).simd(simd), "lode", "random", &[]);
    compare("rejection: random, lode", "games", || blind_fire("auto"), || blind_fire("scalar"));
}

/// How near `hunt` and `density` come to the work that no hunter can save.
fn compare_limits() {
    const GAMES: u64 = 10_000;
    for (strategy, rules) in [("hunt", "lode"), ("hunt", "classic"), ("density", "classic")] {
        let again = battleships::without_hunter(&rules.parse().unwrap(), strategy, GAMES).unwrap();
        for (limit, answers_shots) in [("fleets and refereeing", true), ("fleets alone", false)] {
            let name = format!("limit: {strategy}, {rules}, over {limit}");
            let work = || {
                (0..50).for_each(|_| again(answers_shots));
                50.0 * GAMES as f64
            };
            compare(&name, "games", || hunt(rules, strategy, &[], 500_000), work);
        }
    }
}

/// What AVX-512 gains over AVX2, on a CPU that has it.
fn compare_back_ends() {
    if batch(1).simd("avx512").ludo(&ludo::Rules::default()).is_err() {
        return;
    }
    type Work<'a> = &'a dyn Fn(&str) -> f64;
    let works: [(&str, Work); 5] = [
        ("ludo", &|simd| race(batch(MANY).simd(simd), ludo::Rules::default())),
        ("pix", &|simd| race(batch(MANY).simd(simd), pix::Rules::default())),
        ("snakes", &|simd| race(batch(MANY / 10).simd(simd), ludo::Rules::snakes())),
        ("hunt, lode", &|simd| hunt_in(batch(500_000).simd(simd), "lode", "hunt", &[])),
        ("density, classic", &|simd| hunt_in(batch(100_000).simd(simd), "classic", "density", &[])),
    ];
    for (name, work) in works {
        compare(&format!("avx512 over avx2: {name}"), "games", || work("avx512"), || work("avx2"));
    }
}

/// What other rules cost beside the usual ones.
fn compare_rules() {
    let ludo = |rules: &str| race(batch(MANY / 2), rules.parse::<ludo::Rules>().unwrap());
    let plain_loop = || plain::repeat(4_000_000, plain::ludo);
    compare("rules: snakes, over ludo's plain loop", "games", || ludo("snakes"), plain_loop);
    let switches = "start 0|enter six|sixes once|sixes none|void five|void none|overshoot win|overshoot bounce|jumps 3:12,17:5";
    for switch in switches.split('|') {
        compare(&format!("rules: ludo, {switch}"), "games", || ludo(switch), || ludo(""));
    }
    let boards = [
        ("classic feedback ship", "classic"),
        ("classic feedback cells", "classic"),
        ("classic feedback bare", "classic"),
        ("classic touching corners", "classic"),
        ("classic size 4x9", "classic size 6"),
        ("classic size 9x16", "classic size 12"),
        ("classic size 8x12", "classic"),
    ];
    for (rules, usual) in boards {
        for (strategy, games) in [("hunt", 200_000), ("density", 50_000)] {
            let (name, play) =
                (format!("rules: {strategy}, {rules}"), |rules| hunt(rules, strategy, &[], games));
            compare(&name, "games", || play(rules), || play(usual));
        }
    }
}

/// Makes the random bytes for these games, two dice to a byte, and does nothing else.
fn random_bytes(games: u64, dice: f64) -> f64 {
    let steps = (games as f64 * dice * 256.0 / 252.0 / 64.0) as u64;
    dispatch!(Level::new(), simd => {
        let [mut a, mut b, mut c, mut d, mut all] = black_box([1, 2, 3, 4, 5]).map(|word| u64x4::splat(simd, word));
        for _ in 0..steps {
            all ^= ((a + d) << 23 | (a + d) >> 41) + a;
            (a, b, c, d) = (a ^ d ^ b, b ^ c ^ a, c ^ a ^ b << 17, (d ^ b) << 45 | (d ^ b) >> 19);
        }
        black_box(all);
    });
    games as f64
}

fn shots_through_the_protocol() -> f64 {
    let rollcast = env!("CARGO_BIN_EXE_rollcast");
    let bot = format!("b={} bot --strategy random", shell_words::quote(rollcast));
    let run = ["run", "battleships", "-n", "300", "-j", "1", "--per-game", "-", "--bot", &bot];
    let table =
        String::from_utf8(Command::new(rollcast).args(run).output().unwrap().stdout).unwrap();
    table.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse::<f64>().unwrap()).sum()
}

fn bare_round_trips() -> f64 {
    const TRIPS: u32 = 30_000;
    let mut cat = Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut to, mut from) =
        (cat.stdin.take().unwrap(), BufReader::new(cat.stdout.take().unwrap()));
    for _ in 0..TRIPS {
        to.write_all(b"miss\n").unwrap();
        from.skip_until(b'\n').unwrap();
    }
    drop(to);
    cat.wait().unwrap();
    TRIPS.into()
}

fn main() {
    let ludo = || batch(MANY).ludo(&ludo::Rules::default()).unwrap().games() as f64;
    let pix = || batch(MANY).pix(&pix::Rules::default()).unwrap().games() as f64;
    compare("ludo, over a plain loop", "games", ludo, || plain::repeat(4_000_000, plain::ludo));
    compare("pix, over a plain loop", "games", pix, || plain::repeat(3_000_000, plain::pix));
    compare(
        "hunt, over a plain loop",
        "games",
        || hunt("lode", "hunt", &[], 1_000_000),
        || plain::repeat(10_000, plain::hunt),
    );
    compare(
        "density, over a plain loop",
        "games",
        || hunt("classic", "density", &[], 100_000),
        || plain::repeat(1000, plain::density),
    );
    let [ludo_dice, pix_dice] = [plain::ludo, plain::pix].map(plain::mean_dice);
    compare("limit: ludo, over its random bytes", "games", ludo, || {
        random_bytes(5 * MANY, ludo_dice)
    });
    compare("limit: pix, over its random bytes", "games", pix, || random_bytes(5 * MANY, pix_dice));
    compare(
        "limit: a bot, over bare round trips",
        "shots",
        shots_through_the_protocol,
        bare_round_trips,
    );
    compare_limits();
    compare_kernels();
    compare_back_ends();
    compare_rules();
}
