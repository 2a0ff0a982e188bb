//! Fits the parameters of `robust` by fictitious play, and prints `hunters/robust/parameters.txt`:
//!
//! ```text
//! cargo run --release --features training --example fit_robust
//! ```
//!
//! A hider and the hunter take turns. The hider searches for the worst layouts as `rollcast worst` does,
//! and remembers them. The hunter takes a step down the gradient of its mean shots on the layouts that
//! the hider remembers, the worst counting most. Uniform fleets are mixed in, as many as it takes to
//! keep the mean on those below a limit. The result is the hunter's average over the later rounds.

use rayon::prelude::*;
use rollcast::battleships::{Placement, Preset, Rules};
use rollcast::internals::{
    AnyHunter, Backend, Contest, Hull, Mutator, Parameters, Referee, Rng, Stream, play,
    robust_hunter,
};

const POSITIONS: usize = Parameters::FOR_POSITIONS;
const STYLE: usize = Parameters::FOR_A_STYLE;
/// What each style adds at first to the biases for the rim and for contact by a side.
const FIRST_STYLES: [[f64; 2]; 3] = [[0.0, 32.0], [16.0, 0.0], [-16.0, -8.0]];

/// The hider's searches, which run side by side so that it finds several kinds of layout.
const SEARCHES: usize = 4;
/// Each starts afresh after so many rounds.
const ROUNDS_OF_A_SEARCH: usize = 12;
/// The layouts in a generation.
const GENERATION: usize = 270;
/// The games on each layout, then on the best third, and then on the best ninth (successive halving).
const HEATS: [usize; 3] = [14, 42, 126];
/// The layouts that the hider remembers.
const MEMORY: usize = 300;
/// A layout that costs this many shots more than another is played e times as often.
const TEMPERATURE: f64 = 0.4;

/// The gradient is estimated from so many random changes of all parameters, each tried in both
/// directions on the same games (simultaneous perturbation).
const PERTURBATIONS: usize = 300;
const GAMES_OF_A_PERTURBATION: usize = 200;

fn main() {
    // The rounds, and the limit on the mean shots on uniform fleets.
    let courses =
        [(Preset::Classic, 140, 45.85), (Preset::Lode, 40, 56.15), (Preset::Russian, 40, 57.6)];
    let texts = courses
        .par_iter()
        .map(|&(preset, rounds, limit)| text(preset, &fit(preset, rounds, limit)));
    print!("{}", texts.collect::<String>());
}

fn text(preset: Preset, numbers: &[f64]) -> String {
    let (positions, styles) = numbers.split_at(POSITIONS);
    let lengths = (1..).zip(positions.chunks(Parameters::FOR_A_LENGTH));
    let lines = lengths.map(|(length, numbers)| (format!("length {length}"), numbers));
    let lines = lines.chain(styles.chunks(STYLE).map(|numbers| ("style".to_owned(), numbers)));
    let words = |numbers: &[f64]| {
        Vec::from_iter(numbers.iter().map(|number| (number.round() as i16).to_string()))
    };
    lines
        .map(|(label, numbers)| format!("{preset} {label}: {}\n", words(numbers).join(" ")))
        .collect()
}

/// A rough guess to start from. See `Parameters` for the order.
fn first_parameters(rules: &Rules) -> Vec<f64> {
    let has_singles = rules.fleet().contains(&1);
    let mut numbers = Vec::new();
    // Short ships are found last, and the ships at an edge are found late.
    for (short, at_edge) in [
        (if has_singles { 420.0 } else { 0.0 }, 0.0),
        (-16.0, 0.6),
        (-56.0, 1.0),
        (-80.0, 1.0),
        (-90.0, 1.0),
    ] {
        let [side, end] = if has_singles { [140.0, 90.0] } else { [50.0, 40.0] };
        let by_depths = [[side + end, side, side], [end, 0.0, 0.0], [end, 0.0, 0.0]];
        numbers.extend(by_depths.as_flattened().iter().map(|bias| short + at_edge * bias));
    }
    // By stage: the biases for noise, for the colour, and for each hit nearby.
    let searching = match has_singles {
        true => [
            [80.0, 0.0, 0.0],
            [80.0, 0.0, 0.0],
            [80.0, 0.0, 0.0],
            [500.0, 0.0, 0.0],
            [500.0, 0.0, 0.0],
        ],
        false => [
            [130.0, 100.0, 0.0],
            [160.0, 110.0, 12.0],
            [1000.0, 1000.0, 8.0],
            [10.0, 0.0, 16.0],
            [0.0; 3],
        ],
    };
    let finishing = match has_singles {
        true => [[50.0, 0.0, 0.0, 0.0]; 2],
        false => [[70.0, 0.0, 0.0, 60.0], [150.0, 120.0, 60.0, 120.0]],
    };
    for [rim, side] in FIRST_STYLES {
        for [noise, colour, near] in searching {
            numbers.extend([noise, colour, rim, side + near, near, near + 8.0, near / 2.0]);
        }
        numbers.extend(finishing.as_flattened());
    }
    numbers
}

/// How far each parameter of the positions and of one style is perturbed. Where the noise is large, a
/// small change of a bias would not show.
fn perturbation_sizes(numbers: &[f64]) -> Vec<f64> {
    let (searching, finishing) = numbers[POSITIONS..][..STYLE].split_at(STYLE - 8);
    let searching = searching.chunks(7).flat_map(|stage| {
        let size = (stage[0] / 8.0).max(16.0);
        // A square may have many hits nearby.
        [size, size, size, size, size / 2.0, size / 2.0, size / 4.0]
    });
    [32.0; POSITIONS].into_iter().chain(searching).chain(finishing.iter().map(|_| 40.0)).collect()
}

fn fit(preset: Preset, rounds: usize, limit: f64) -> Vec<f64> {
    let rules = &Rules::preset(preset);
    let mut table = Table::new(rules);
    let mut hider = Hider::new(rules);
    let mut numbers = first_parameters(rules);
    let sizes = perturbation_sizes(&numbers);
    let mut sums = vec![0.0; numbers.len()];
    let mut uniform_share = 0.4;
    for round in 0..rounds {
        let hunter = &mut *table.hunter(&numbers);
        hider.search(&mut table, hunter, round);
        let on_uniform = table.mean_on_uniform_fleets(hunter);
        uniform_share = (uniform_share + 0.1 * (on_uniform - limit)).clamp(0.05, 0.95);
        let slopes = slopes(&mut table, &mut hider, &numbers, &sizes, uniform_share);
        let rate = 3.0 / (1.0 + 3.0 * round as f64 / rounds as f64);
        for (number, slope) in numbers.iter_mut().zip(slopes) {
            *number -= rate * slope;
        }
        if round >= rounds / 2 {
            sums.iter_mut().zip(&numbers).for_each(|(sum, number)| *sum += number);
        }
        if round % 10 == 9 {
            let worst = hider.memory[0].mean();
            eprintln!("{preset}, round {}: worst {worst:.1}, uniform {on_uniform:.1}", round + 1);
        }
    }
    sums.iter().map(|sum| sum / (rounds - rounds / 2) as f64).collect()
}

/// The gradient of the mean shots, with each parameter's slope times the square of its perturbation.
fn slopes(
    table: &mut Table,
    hider: &mut Hider,
    numbers: &[f64],
    sizes: &[f64],
    uniform_share: f64,
) -> Vec<f64> {
    let styles = FIRST_STYLES.len();
    let mut slopes = vec![0.0; numbers.len()];
    let odds = hider.cumulative_odds();
    for style in (0..styles).cycle().take(PERTURBATIONS) {
        let changes = Vec::from_iter(sizes.iter().map(|size| [-size, *size][table.rng.below(2)]));
        let mut hunters = [1.0, -1.0].map(|sign| {
            let own = numbers[..POSITIONS].iter().chain(&numbers[POSITIONS + style * STYLE..]);
            table.hunter(&Vec::from_iter(
                own.zip(&changes).map(|(number, change)| number + sign * change),
            ))
        });
        let mut difference = 0.0;
        for _ in 0..GAMES_OF_A_PERTURBATION {
            let drawn = table.rng.fraction() * odds[odds.len() - 1];
            let remembered = &mut hider.memory[odds.partition_point(|&sum| sum < drawn)];
            let is_uniform = table.rng.fraction() < uniform_share;
            let layout = if is_uniform { table.uniform_fleet() } else { remembered.layout.clone() };
            let seed = table.rng.word() as u32;
            let shots = hunters.each_mut().map(|hunter| table.shots(&mut **hunter, &layout, seed));
            difference += shots[0] - shots[1];
            if !is_uniform {
                shots.into_iter().for_each(|shots| remembered.add(shots));
            }
        }
        let slope = difference / (2 * PERTURBATIONS * GAMES_OF_A_PERTURBATION) as f64;
        let (of_positions, of_style) = changes.split_at(POSITIONS);
        slopes.iter_mut().zip(of_positions).for_each(|(sum, change)| *sum += slope * change);
        // The styles share half of what each learns, which lessens the noise.
        for (other, sums) in slopes[POSITIONS..].chunks_mut(STYLE).enumerate() {
            let share = if other == style { (1 + styles) as f64 / 2.0 } else { 0.5 };
            sums.iter_mut().zip(of_style).for_each(|(sum, change)| *sum += share * slope * change);
        }
    }
    slopes
}

/// What it takes to play games.
struct Table<'a> {
    rules: &'a Rules,
    referee: Referee,
    /// Uniform fleets, one after the other.
    uniform: Vec<Hull>,
    /// Fleets whose ships lie close together, as in most of the worst layouts.
    clustered: Vec<Hull>,
    rng: Rng,
}

impl<'a> Table<'a> {
    fn new(rules: &'a Rules) -> Self {
        let fleets = |placement, count| {
            let contest = Contest::new(&rules.clone().with_placement(placement), Backend::best());
            contest.expect("a preset can be played").fleets(1, 0..count)
        };
        Self {
            rules,
            referee: Referee::new(rules),
            uniform: fleets(Placement::Uniform, 200_000),
            clustered: fleets(Placement::Cluster, 20_000),
            rng: Rng::new(1, Stream::Search, 0),
        }
    }

    fn hunter(&self, numbers: &[f64]) -> Box<dyn AnyHunter> {
        let rounded = Vec::from_iter(numbers.iter().map(|number| number.round() as i16));
        robust_hunter(self.rules, &Parameters::of(&rounded), Backend::best())
    }

    fn uniform_fleet(&mut self) -> Vec<Hull> {
        self.fleet(false)
    }

    fn fleet(&mut self, is_clustered: bool) -> Vec<Hull> {
        let (ships, all) =
            (self.rules.fleet().len(), if is_clustered { &self.clustered } else { &self.uniform });
        let mut fleet = all[self.rng.below(all.len() / ships) * ships..][..ships].to_vec();
        // The mutations expect the ships in this order.
        fleet.sort_by_key(|ship| (std::cmp::Reverse(ship.length()), ship.bow));
        fleet
    }

    fn shots(&mut self, hunter: &mut dyn AnyHunter, layout: &[Hull], seed: u32) -> f64 {
        let shots = play(&mut self.referee, layout, hunter, seed, |_, _, _| Ok(()));
        shots.expect("a built-in strategy never fails") as f64
    }

    fn mean_on_uniform_fleets(&mut self, hunter: &mut dyn AnyHunter) -> f64 {
        let game = |_| {
            let (fleet, seed) = (self.uniform_fleet(), self.rng.word() as u32);
            self.shots(hunter, &fleet, seed)
        };
        (0..10_000).map(game).sum::<f64>() / 10_000.0
    }

    /// Plays so many more games on each layout, with the same seeds for all.
    fn play_on(&mut self, hunter: &mut dyn AnyHunter, candidates: &mut [Candidate], games: usize) {
        for _ in 0..games {
            let seed = self.rng.word() as u32;
            candidates.iter_mut().for_each(|one| one.add(self.shots(hunter, &one.layout, seed)));
        }
    }
}

/// A layout and its games so far.
struct Candidate {
    layout: Vec<Hull>,
    games: f64,
    shots: f64,
}

impl Candidate {
    fn new(layout: Vec<Hull>) -> Self {
        Self { layout, games: 0.0, shots: 0.0 }
    }

    fn add(&mut self, shots: f64) {
        self.games += 1.0;
        self.shots += shots;
    }

    /// Makes the games so far count for less, since the hunter has changed.
    fn age(&mut self, factor: f64) {
        self.games *= factor;
        self.shots *= factor;
    }

    fn mean(&self) -> f64 {
        self.shots / self.games
    }

    /// The mean plus so many standard errors. The shots of a game have a deviation of about 8.
    fn bound(&self, errors: f64) -> f64 {
        self.mean() + errors * 8.0 / self.games.sqrt()
    }
}

fn keep_worst(candidates: &mut Vec<Candidate>, count: usize, errors: f64) {
    candidates.sort_by(|a, b| b.bound(errors).total_cmp(&a.bound(errors)));
    candidates.truncate(count);
}

struct Hider<'a> {
    mutator: Mutator<'a>,
    searches: [Vec<Candidate>; SEARCHES],
    /// The worst layouts of all rounds, the worst first.
    memory: Vec<Candidate>,
}

impl<'a> Hider<'a> {
    fn new(rules: &'a Rules) -> Self {
        let mutator = Mutator::new(rules, Rng::new(1, Stream::Search, 1));
        Self { mutator, searches: Default::default(), memory: Vec::new() }
    }

    /// Breeds two more generations in each search, and remembers the worst layouts.
    fn search(&mut self, table: &mut Table, hunter: &mut dyn AnyHunter, round: usize) {
        self.memory.iter_mut().for_each(|one| one.age(0.85));
        for (number, layouts) in self.searches.iter_mut().enumerate() {
            if round == 0 || (round + 3 * number).is_multiple_of(ROUNDS_OF_A_SEARCH) {
                // One search starts from the memory, one from uniform fleets, and the rest from clusters.
                let first = |_| match round > 0 && number == 0 {
                    true => self.memory[table.rng.below(self.memory.len())].layout.clone(),
                    false => table.fleet(number > 1),
                };
                *layouts = (0..GENERATION).map(first).map(Candidate::new).collect();
            }
            layouts.iter_mut().for_each(|one| one.age(0.7));
            for _ in 0..2 {
                breed(layouts, &mut self.mutator);
                for games in HEATS {
                    table.play_on(hunter, layouts, games);
                    keep_worst(layouts, layouts.len() / 3, -1.0);
                }
            }
            for Candidate { layout, .. } in &layouts[..3] {
                if self.memory.iter().all(|known| known.layout != *layout) {
                    // Fresh games are not biased by the selection.
                    let mut new = [Candidate::new(layout.clone())];
                    table.play_on(hunter, &mut new, 400);
                    self.memory.extend(new);
                }
            }
        }
        // The upper bound brings back a layout that has not been played for long.
        keep_worst(&mut self.memory, MEMORY, 0.5);
    }

    /// The running sums of the odds with which the remembered layouts are played.
    fn cumulative_odds(&self) -> Vec<f64> {
        let worst = self.memory[0].bound(0.5);
        let odds =
            self.memory.iter().map(|one| ((one.bound(0.5) - worst) / TEMPERATURE).exp().max(0.002));
        let running = |sum: &mut f64, odds| {
            *sum += odds;
            Some(*sum)
        };
        odds.scan(0.0, running).collect()
    }
}

/// Fills a generation with children of its layouts, which come worst first.
fn breed(layouts: &mut Vec<Candidate>, mutator: &mut Mutator) {
    let parents = layouts.len();
    while layouts.len() < GENERATION {
        let [a, b, mate] = [(); 3].map(|()| mutator.rng.below(parents));
        let child = mutator.child(&layouts[a.min(b)].layout, &layouts[mate].layout);
        if layouts.iter().all(|known| known.layout != child) {
            layouts.push(Candidate::new(child));
        }
    }
}
