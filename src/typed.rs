//! Numbers and lists of numbers as people type them. Each function fails with the cause in words.

use std::ops::RangeInclusive;

use crate::text::{Whole, could_be_decimals, grouped, items, quoted, without_thousands};

/// The most combinations of rules in one batch.
pub(crate) const MOST_COMBINATIONS: u64 = 100_000;

/// Reads a whole number in a range, such as `1000`, `1,000`, `1e3`, `10^3`, `1k` or `0x2a`.
///
/// ```
/// assert_eq!(rollcast::typed::whole("2.5M", 1..=u64::MAX), Ok(2_500_000));
/// assert!(rollcast::typed::whole("100.000", 1..=u64::MAX).is_err());
/// ```
pub fn whole(text: &str, allowed: RangeInclusive<u64>) -> Result<u64, String> {
    let (low, high, text) = (allowed.start(), allowed.end(), text.trim());
    if let Some(units) = text.strip_suffix(".000").filter(|_| could_be_decimals(text)) {
        return Err(format!("that may mean {units} or {units}000: write one of those"));
    }
    number(text).filter(|number| allowed.contains(number)).ok_or_else(|| {
        format!("it must be a whole number from {low} to {high}, written like 1000, 1_000, 1e3, 1k, 5M or 2G")
    })
}

fn number(text: &str) -> Option<u64> {
    let text = text.replace('_', "").to_lowercase();
    if let Some(digits) = text.strip_prefix("0x") {
        return u64::from_str_radix(digits, 16).ok();
    } else if let Some((base, power)) = text.split_once('^').or(text.split_once("**")) {
        return base.parse::<u64>().ok()?.checked_pow(power.parse().ok()?);
    }
    let suffixes = [('k', 3), ('m', 6), ('g', 9), ('b', 9), ('t', 12)];
    let scaled =
        suffixes.iter().find_map(|&(suffix, scale)| Some((text.strip_suffix(suffix)?, scale)));
    let whole = match scaled {
        Some((digits, scale)) => Whole::parse(digits.trim_end(), scale),
        // A single point is a decimal one, if that leaves a whole number.
        None => Whole::parse(&text, 0).or_else(|| Whole::parse(&without_thousands(&text)?, 0)),
    };
    whole?.value.try_into().ok()
}

/// Reads `20`, `10,15,20`, `2..50`, `10..100:10`, or a list of these. Gives them ascending, each once.
pub(crate) fn numbers(text: &str) -> Result<Vec<u64>, String> {
    let one = |part: &str| match whole(part, 0..=u64::MAX) {
        Err(_) if !could_be_decimals(part.trim()) => Err(format!(
            "{} is not a number that can be used: give a whole number, a list like 10,15,20 or a range like 2..50 or 10..100:10",
            quoted(part)
        )),
        read => read,
    };
    if text.split(',').skip(1).any(|item| item.split(['.', ':']).next() == Some("000")) {
        return Err(comma_makes_a_list(text));
    }
    let mut values = Vec::new();
    for item in text.split(',') {
        let Some((low, rest)) = item.split_once("..") else {
            values.push(one(item)?);
            continue;
        };
        let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let (low, high, step) = (one(low)?, one(high)?, one(step)?);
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

/// A warning for a list such as `1,500` or `10,050`, which is more likely meant as one number.
pub(crate) fn doubt_about_list(text: &str) -> Option<String> {
    let is_doubtful =
        without_thousands(text).is_some() && (text.contains(",0") || text.find(',') == Some(1));
    is_doubtful.then(|| format!("{}: {}", quoted(text), comma_makes_a_list(text)))
}

fn comma_makes_a_list(text: &str) -> String {
    format!("a comma makes a list; for one number, write {}", text.replace(',', ""))
}

/// Reads the faces of some dice, such as `6,2,5`.
pub fn rolls(text: &str) -> Result<Vec<u8>, String> {
    let die = |die: &str| match die.parse() {
        Ok(face @ 1..=6) => Ok(face),
        _ => Err(format!("a die shows 1 to 6, not {}", quoted(die))),
    };
    items(text).map(die).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts() {
        let count = |text| whole(text, 1..=10u64.pow(15));
        let spellings = "2500000|2_500_000|2.5e6|2500k|2.5M|0.0025G|2,500,000|2.500.000|2 500 000|2.5m|0.0025B|0x2625a0";
        spellings.split('|').for_each(|text| assert_eq!(count(text), Ok(2_500_000), "{text}"));
        assert_eq!(["10^6", "100,000", "1.500"].map(count), [1_000_000, 100_000, 1500].map(Ok));
        assert!(count("100.000").unwrap_err().contains("100 or 100000"));
        let wrong = "0|1.5|-1|1000000000000001|1e400|M|1,5|1,500k|10^16|0x|inf|";
        wrong.split('|').for_each(|text| assert!(count(text).is_err(), "{text}"));
    }

    #[test]
    fn lists_and_ranges() {
        assert_eq!(numbers("30,2..4,10..35:10").unwrap(), [2, 3, 4, 10, 20, 30]);
        assert_eq!(numbers("1..100000").unwrap().len(), 100_000);
        let wrong = "5..2|2..|2..9:0|1..100001|0..18446744073709551615||1,,2|5:2|1.000";
        wrong.split('|').for_each(|text| assert!(numbers(text).is_err(), "{text}"));
    }
}
