//! From the text of a flag to its value. Clap puts the flag and the text before each reason.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::terminal::warn;
use crate::engine::{INDEX_LIMIT, Precision};
use crate::text::{Keyword, Whole, could_be_decimals, grouped, items, quoted, without_thousands};

pub(super) const MOST_COMBINATIONS: u64 = 100_000;

pub(super) fn keyword<K: Keyword + Send + Sync>() -> impl TypedValueParser<Value = K> {
    PossibleValuesParser::new(K::ALL.iter().map(|keyword| keyword.word()))
        .try_map(|word| K::parse(&word))
}

/// `. Did you mean NAME?`, if one of these is much like what was typed.
pub(in crate::cli) fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let likeness =
        |name: &str| strsim::jaro_winkler(&typed.trim().to_lowercase(), &name.to_lowercase());
    let best = names.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    best.filter(|name| likeness(name) > 0.75)
        .map(|name| format!(". Did you mean {name}?"))
        .unwrap_or_default()
}

/// Reads a whole number as people type it, and warns where they may mean another.
pub(super) fn whole(allowed: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let (low, high, text) = (allowed.start(), allowed.end(), text.trim());
        let number = typed_number(text).filter(|number| allowed.contains(number)).ok_or_else(|| {
            format!("it must be a whole number from {low} to {high}, written like 1000, 1_000, 1e3, 1k, 5M or 2G")
        })?;
        if could_be_decimals(text) && text.contains('.') {
            warn(format!("{} is read as {number}; for thousands, write {number}k", quoted(text)));
        }
        Ok(number)
    }
}

fn typed_number(text: &str) -> Option<u64> {
    let text = text.replace('_', "").to_lowercase();
    if let Some(digits) = text.strip_prefix("0x") {
        return u64::from_str_radix(digits, 16).ok();
    } else if let Some((base, power)) = text.split_once('^').or(text.split_once("**")) {
        return base.parse::<u64>().ok()?.checked_pow(power.parse().ok()?);
    }
    let suffixes = [('k', 3), ('m', 6), ('g', 9), ('b', 9), ('t', 12)];
    let whole = match suffixes
        .iter()
        .find_map(|&(suffix, scale)| Some((text.strip_suffix(suffix)?, scale)))
    {
        Some((digits, scale)) => Whole::parse(digits.trim_end(), scale),
        // A single point is a decimal one, if that leaves a whole number.
        None => Whole::parse(&text, 0).or_else(|| Whole::parse(&without_thousands(&text)?, 0)),
    };
    whole?.value.try_into().ok()
}

/// Reads `20`, `10,15,20`, `2..50`, `10..100:10`, or a list of these. Gives them ascending, each once.
pub(super) fn sweep(text: &str) -> Result<Vec<u64>, String> {
    let number = |part: &str| {
        let forms = "give a whole number, a list like 10,15,20 or a range like 2..50 or 10..100:10";
        whole(0..=u64::MAX)(part)
            .map_err(|_| format!("{} is not a number that can be used: {forms}", quoted(part)))
    };
    let cause = || format!("a comma makes a list; for one number, write {}", text.replace(',', ""));
    if text.split(',').skip(1).any(|item| item.split(['.', ':']).next() == Some("000")) {
        return Err(cause());
    }
    // `1,500` and `10,050` are more likely numbers than lists, and `10,100` is not.
    if without_thousands(text).is_some() && (text.contains(",0") || text.find(',') == Some(1)) {
        warn(format!("{}: {}", quoted(text), cause()));
    }
    let mut values = Vec::new();
    for item in text.split(',') {
        let Some((low, rest)) = item.split_once("..") else {
            values.push(number(item)?);
            continue;
        };
        let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let (low, high, step) = (number(low)?, number(high)?, number(step)?);
        if low > high {
            return Err(format!("the range runs backward, from {low} to {high}"));
        }
        let steps = (high - low).checked_div(step).ok_or("the step must be at least 1")?;
        if steps >= MOST_COMBINATIONS.saturating_sub(values.len() as u64) {
            return Err(format!("that is more than {} combinations", grouped(MOST_COMBINATIONS)));
        }
        values.extend((0..=steps).map(|taken| low + taken * step));
    }
    values.sort_unstable();
    values.dedup();
    Ok(values)
}

#[derive(Clone, Copy)]
pub(in crate::cli) struct Shard {
    part: u64,
    parts: u64,
}

impl Shard {
    pub fn of(self, games: Range<u64>) -> Range<u64> {
        let all = u128::from(games.end - games.start);
        let edge =
            |part: u64| games.start + (u128::from(part) * all / u128::from(self.parts)) as u64;
        edge(self.part - 1)..edge(self.part)
    }
}

pub(super) fn shard(text: &str) -> Result<Shard, String> {
    let number = |text| whole(1..=INDEX_LIMIT)(text).ok();
    let shard = text
        .split_once('/')
        .and_then(|(part, parts)| Some(Shard { part: number(part)?, parts: number(parts)? }));
    shard
        .filter(|shard| shard.part <= shard.parts)
        .ok_or("it must be K/M with K from 1 to M, such as 3/8".into())
}

pub(super) fn precision(text: &str) -> Result<Precision, &'static str> {
    let positive = text.trim().parse().ok().filter(|reach: &f64| reach.is_finite() && *reach > 0.0);
    positive.map(Precision).ok_or("it must be a number above 0, such as 0.01")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be from 0.001 to 86400 seconds")
}

#[derive(Clone)]
pub(in crate::cli) struct Rolls(pub Vec<u8>);

pub(super) fn rolls(text: &str) -> Result<Rolls, String> {
    let die = |die: &str| match die.parse() {
        Ok(face @ 1..=6) => Ok(face),
        _ => Err(format!("a die shows 1 to 6, not {}", quoted(die))),
    };
    items(text).map(die).collect::<Result<_, _>>().map(Rolls)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts() {
        let count = whole(1..=INDEX_LIMIT);
        for text in [
            "2500000",
            "2_500_000",
            "2.5e6",
            "2500k",
            "2.5M",
            "0.0025G",
            "2,500,000",
            "2.500.000",
            "2 500 000",
            "2.5m",
            "0.0025B",
            "0x2625a0",
        ] {
            assert_eq!(count(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(
            ["10^6", "100.000", "100,000", "1.500"].map(&count),
            [1_000_000, 100, 100_000, 1500].map(Ok)
        );
        for text in [
            "0",
            "1.5",
            "-1",
            "1000000000000001",
            "1e400",
            "M",
            "1,5",
            "1,500k",
            "10^16",
            "0x",
            "inf",
            "",
        ] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sweeps() {
        assert_eq!(sweep("30,2..4,10..35:10").unwrap(), [2, 3, 4, 10, 20, 30]);
        assert_eq!(sweep("1..100000").unwrap().len(), 100_000);
        for text in
            ["5..2", "2..", "2..9:0", "1..100001", "0..18446744073709551615", "", "1,,2", "5:2"]
        {
            assert!(sweep(text).is_err(), "{text}");
        }
    }

    #[test]
    fn shards_tile_the_games() {
        let parts = ["1/3", "2/3", "3/3"].map(|text| shard(text).unwrap().of(5..15));
        assert_eq!(parts, [5..8, 8..11, 11..15]);
        assert_eq!(
            shard("1000000/1000000").unwrap().of(0..INDEX_LIMIT).start,
            INDEX_LIMIT - 1_000_000_000
        );
    }
}
