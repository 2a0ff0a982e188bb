//! The settings of a game of Ludo.

use std::sync::LazyLock;

use super::duration::{Duration, Trap};
use super::jumps::Jumps;
use super::{Enter, Game, Overshoot, Sixes, Void};
use crate::dice::{Dice, DiceGame, OutOfDice};
use crate::error::{Refusal, Result};
use crate::settings::{
    Configurable, Format, Given, Setting, Syntax, keyword_setting, number_setting, rules_as_text,
};
use crate::stats::{Bin, Outcome};
use crate::text::{grouped, list, quoted};
use crate::value::Value;

const LONGEST_TRACK: u64 = 1_000_000;
/// The most turns that a game may still take on average, from any field. The longest of 10^15 such
/// games is some forty times as long, and so is far from overflowing a histogram's bin.
const LONGEST_MEAN: u32 = 1_000_000;

/// The board of Milton Bradley.
const SNAKES: &str = "size 100 start 0 sixes none jumps 1:38,4:14,9:31,16:6,21:42,28:84,36:44,\
                      47:26,49:11,51:67,56:53,62:19,64:60,71:91,80:100,87:24,93:73,95:75,98:78";

/// The rules of a game of Ludo. Rules under which a game might never end are refused.
///
/// ```
/// use rollcast::Batch;
/// use rollcast::ludo::{Overshoot, Rules};
///
/// let snakes = Rules::snakes().with_overshoot(Overshoot::Win)?;
/// assert_eq!(snakes, "snakes overshoot win".parse()?);
/// assert!((snakes.exact()?.mean() - 35.834938).abs() < 1e-6);
/// assert_eq!(Batch::new(1000).run(snakes).play()?.histogram().games(), 1000);
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    pub(in crate::dice) game: Game,
    /// The mean turns of a game if the track has jumps, and otherwise 0.
    mean_turns: u32,
    /// The highest mean from any field that the piece can reach, or 0 without jumps.
    pub(super) worst_mean_turns: u32,
}

impl Configurable for Rules {
    const SETTINGS: &[Setting<Self>] = &[
        number_setting!("size", game.size in 1..=LONGEST_TRACK, "Fields of the track"),
        number_setting!("start", game.start in 0..=LONGEST_TRACK, "The piece's first field; 0 is off the board")
            .since(Format::Two),
        keyword_setting!("enter", game.enter: Enter, "Whether the piece needs a 6 to come in").since(Format::Two),
        keyword_setting!("sixes", game.sixes: Sixes, "Whether every 6 earns another roll, the first, or none")
            .since(Format::Two),
        keyword_setting!("void", game.void: Void, "What makes a throw worth 0").since(Format::Two),
        keyword_setting!("overshoot", game.overshoot: Overshoot, "What a throw past the last field does")
            .since(Format::Two),
        Setting::new(
            "jumps",
            Syntax::Pairs,
            "Snakes and ladders: a move that ends on field A goes on to B",
            |rules: &Self| Value::text(&rules.game.jumps),
            |rules, text| Jumps::parse(text).map(|jumps| rules.game.jumps = jumps),
        )
        .since(Format::Two),
    ];

    fn presets() -> Vec<(&'static str, Self)> {
        vec![("snakes", Self::snakes())]
    }

    fn is_variant_of(&self, preset: &Self) -> bool {
        self.game.jumps == preset.game.jumps
    }

    fn format(&self) -> Format {
        if self.game.is_the_assignments() { Format::One } else { Format::Two }
    }

    fn settled(self, given: &Given) -> Result<Self, Refusal> {
        let mut game = self.game;
        if game.sixes != Sixes::Chain && game.void == Void::None {
            // No third 6 can come, so these rules have one spelling.
            game.void = Void::ThreeSixes;
        }
        if game.start > game.size {
            return Err(Refusal::new(
                "start",
                game.start,
                format!("the last field is {}", game.size),
            ));
        }
        if game.jumps.0.is_empty() {
            return Ok(Self::without_jumps(game));
        }
        let typed = given.iter().find(|(name, _)| *name == "jumps").map(|(_, text)| text.clone());
        let typed = typed.unwrap_or_else(|| {
            Self::as_typed(vec![("jumps", Value::text(&game.jumps))]).remove(0).1
        });
        let refuse = |reason| Refusal::new("jumps", quoted(&typed), reason);
        let Duration { mean, worst } = checked_duration(&game).map_err(refuse)?;
        Ok(Self { game, mean_turns: mean as u32, worst_mean_turns: worst.0 as u32 })
    }
}

rules_as_text!(Rules);

/// How long the games on a track with jumps take. Fails if a jump is off the track, or if a game may
/// never end or take too long.
fn checked_duration(game: &Game) -> Result<Duration, String> {
    let size = game.size;
    match game.jumps.0.iter().find(|&&(from, to)| from >= size || to > size) {
        Some((from, to)) if *from == size => {
            return Err(format!("{from}:{to} begins on the last field, where the game is over"));
        }
        Some((from, to)) => {
            return Err(format!("{from}:{to} is off the track, which ends at {size}"));
        }
        None => {}
    }
    let too_long = |how| {
        let limit = grouped(LONGEST_MEAN);
        format!("the games would be too long to count: {how}, and the limit is {limit}")
    };
    let spelled =
        |mean: f64| if mean < 1e12 { format!("{mean:.2}") } else { format!("{mean:.9e}") };
    let throws = game.throws();
    match game.duration() {
        Err(Trap(field)) if throws.is_cut && (size - field) as usize > throws.longest() => {
            Err(too_long(format!("from field {field} they take over 1e18 turns on average")))
        }
        Err(Trap(field)) => Err(format!(
            "the piece can be trapped: from field {field} it can never reach field {size}"
        )),
        Ok(duration) if duration.worst.0 <= LONGEST_MEAN.into() => Ok(duration),
        Ok(Duration { mean, .. }) if mean > LONGEST_MEAN.into() => {
            Err(too_long(format!("they take {} turns on average", spelled(mean))))
        }
        Ok(Duration { mean, worst: (worst, field) }) => Err(too_long(format!(
            "they take {} turns on average, but {} more once the piece is on field {field}",
            spelled(mean),
            spelled(worst)
        ))),
    }
}

impl Game {
    /// Whether every setting but the size has its default, as in the assignment.
    pub(in crate::dice) fn is_the_assignments(&self) -> bool {
        *self == Self { size: self.size, ..Self::default() }
    }
}

/// Defines the getter of a switch, and the method that changes it.
macro_rules! switch {
    ($name:ident, $with:ident: $switch:ty, $what:literal) => {
        #[doc = concat!("The rule on ", $what, ".")]
        pub fn $name(&self) -> $switch {
            self.game.$name
        }

        #[doc = concat!("The same rules, with another rule on ", $what, ".")]
        pub fn $with(self, $name: $switch) -> Result<Self> {
            Ok(self.changed(&[(stringify!($name), $name.to_string())])?)
        }
    };
}

impl Rules {
    /// The default rules on a track of `size` fields, from 1 to 1,000,000.
    pub fn new(size: u64) -> Result<Self> {
        Self::default().with_size(size)
    }

    fn without_jumps(game: Game) -> Self {
        Self { game, mean_turns: 0, worst_mean_turns: 0 }
    }

    /// Snakes and Ladders on the board of Milton Bradley: 100 fields, from off the board, one roll a turn.
    pub fn snakes() -> Self {
        static CHECKED: LazyLock<Rules> = LazyLock::new(|| SNAKES.parse().expect("its games end"));
        CHECKED.clone()
    }

    /// The number of fields.
    pub fn size(&self) -> u64 {
        self.game.size.into()
    }

    /// The same rules with 1 to 1,000,000 fields.
    pub fn with_size(self, size: u64) -> Result<Self> {
        Ok(self.changed(&[("size", size.to_string())])?)
    }

    /// The piece's first field. 0 is off the board, before field 1.
    pub fn start(&self) -> u64 {
        self.game.start.into()
    }

    /// The same rules with another first field, up to the last.
    pub fn with_start(self, start: u64) -> Result<Self> {
        Ok(self.changed(&[("start", start.to_string())])?)
    }

    switch!(enter, with_enter: Enter, "entering");
    switch!(sixes, with_sixes: Sixes, "sixes");
    switch!(void, with_void: Void, "throws that are worth nothing");
    switch!(overshoot, with_overshoot: Overshoot, "passing the last field");

    /// The first and last field of each jump, in rising order.
    pub fn jumps(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        self.game.jumps.0.iter().map(|&(from, to)| (from.into(), to.into()))
    }

    /// The same rules with up to 1,000 other jumps. A move that ends on a jump's first field goes on to
    /// its second, and no further. A bounce counts as a move. Entering does not, nor does a throw that
    /// is worth nothing or is too long.
    pub fn with_jumps(self, jumps: &[(u64, u64)]) -> Result<Self> {
        let text = list(jumps.iter().map(|(from, to)| format!("{from}:{to}")), ",");
        Ok(self.changed(&[("jumps", if jumps.is_empty() { "none".into() } else { text })])?)
    }

    /// This track under each combination of the switches.
    #[cfg(test)]
    pub(in crate::dice) fn with_every_switch(&self) -> std::collections::BTreeSet<Self> {
        let switches =
            Self::declarations().into_iter().filter_map(|setting| match setting.syntax {
                Syntax::OneOf(words) => Some((setting.name, words)),
                _ => None,
            });
        let combinations = switches.fold(vec![Vec::new()], |so_far, (name, words)| {
            let with = |given: &Vec<_>, word: &&str| {
                [given.clone(), vec![(name, word.to_string())]].concat()
            };
            so_far
                .iter()
                .flat_map(|given| words.iter().map(move |word| with(given, word)))
                .collect()
        });
        combinations.iter().map(|given| self.clone().changed(given).unwrap()).collect()
    }

    /// Whether a game takes at least one turn.
    pub(crate) fn needs_a_turn(&self) -> bool {
        self.game.start < self.game.size || self.game.enter == Enter::Six
    }

    /// Rolls one throw, and returns its worth.
    pub(crate) fn throw(&self, dice: &mut impl Dice) -> Result<u32, OutOfDice> {
        self.game.throw(dice)
    }
}

/// The score is the number of turns.
impl DiceGame for Rules {
    fn score(&self, dice: &mut impl Dice) -> Result<u32, OutOfDice> {
        self.game.play(dice, |_, _| ())
    }

    fn bin(&self, turns: u32) -> Bin {
        Bin { outcome: Outcome::Finished, moves: turns as i32 }
    }

    fn typical_dice(&self) -> u64 {
        (self.size() / 3).max(self.mean_turns.into()) + 8
    }
}
