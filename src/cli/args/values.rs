//! From the text of a flag to its value. Clap puts the flag and the text before each reason.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rollcast::battleships::Contender;
use rollcast::{Game, INDEX_LIMIT, typed};

pub(super) fn whole(allowed: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| typed::whole(text, allowed.clone())
}

/// A number of games.
pub(super) fn count(text: &str) -> Result<u64, String> {
    typed::whole(text, 1..=INDEX_LIMIT)
}

/// A seed, or the index of a game.
pub(super) fn index(text: &str) -> Result<u64, String> {
    typed::whole(text, 0..=INDEX_LIMIT - 1)
}

pub(super) fn game() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.iter().map(Game::to_string)).try_map(|word| word.parse())
}

pub(super) fn built_in() -> PossibleValuesParser {
    PossibleValuesParser::new(Contender::built_in().map(|(name, _)| name))
}

pub(super) fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let shard =
        text.split_once('/').and_then(|(part, parts)| count(part).ok().zip(count(parts).ok()));
    shard.ok_or("it must be K/M with K from 1 to M, such as 3/8")
}

pub(super) fn precision(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().map_err(|_| "it must be a number above 0, such as 0.01")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be from 0.001 to 86400 seconds")
}

pub(super) fn bounds(text: &str) -> Result<[f64; 2], &'static str> {
    let text = text.replace('−', "-");
    let gains =
        text.trim().trim_matches(['[', ']']).split(',').map(|part| part.trim().parse().ok());
    let bounds = gains.collect::<Option<Vec<f64>>>().and_then(|gains| gains.try_into().ok());
    bounds.ok_or(
        "it must be two gains in shots, such as 0,0.2 to ask for a gain, or -0.2,0 for no loss",
    )
}

/// A list of rolls as one value, where clap would take a `Vec` for many.
#[derive(Clone)]
pub(in crate::cli) struct Rolls(pub Vec<u8>);

pub(super) fn rolls(text: &str) -> Result<Rolls, String> {
    typed::rolls(text).map(Rolls)
}
