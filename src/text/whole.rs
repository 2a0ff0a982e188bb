//! Whole numbers in all their spellings.

/// A whole number, read without passing through a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Whole {
    /// It saturates.
    pub value: i128,
    /// Its last digits were not written out, but implied by an exponent.
    pub padded: bool,
}

impl Whole {
    /// Reads `12`, `-12`, `12.0` or `1.2e1`, times ten to the power `scale`.
    pub fn parse(text: &str, scale: i32) -> Option<Self> {
        let (mantissa, exponent) = match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, i32::from(exponent.parse::<i16>().ok()?)),
            None => (text, 0),
        };
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (units, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let written = units.len() + fraction.len();
        let zeros = i64::from(exponent + scale) - fraction.len() as i64;
        let mut value = 0i128;
        for (at, digit) in (0..).zip(units.chars().chain(fraction.chars())) {
            match digit.to_digit(10)? {
                digit if at < written as i64 + zeros => {
                    value = value.saturating_mul(10).saturating_add(digit.into());
                }
                0 => {}
                _ => return None,
            }
        }
        let value = value.saturating_mul(10i128.saturating_pow(zeros.max(0) as u32));
        let value = if mantissa.starts_with('-') { -value } else { value };
        (written > 0).then_some(Self { value, padded: zeros > 0 && value != 0 })
    }
}

/// The number without its separators, if it has any that stand before groups of three digits.
pub(crate) fn without_thousands(text: &str) -> Option<String> {
    let is_separator = |sign| matches!(sign, ',' | '.' | '\'' | '’' | ' ' | '\u{a0}' | '\u{202f}');
    let separator = text.chars().find(|&sign| is_separator(sign))?;
    let units = text.split(|sign| is_separator(sign) && sign != separator).next()?;
    let mut groups = units.trim_start_matches('-').split(separator);
    let leads_well = groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    let is_group =
        |group: &str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
    (leads_well && groups.all(is_group)).then(|| text.replace(separator, ""))
}

/// Whether it is like `7.000`, which is 7 to some and 7000 to others.
pub(crate) fn could_be_decimals(text: &str) -> bool {
    let units = text.strip_suffix("000").and_then(|rest| rest.strip_suffix([',', '.']));
    units.is_some_and(|units| units.parse::<i16>().is_ok()) && without_thousands(text).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_read_exactly_or_not_at_all() {
        let value = |text| Whole::parse(text, 0).map(|whole| whole.value);
        for text in ["1200", "+1200", "1200.0", "1.2e3", "1.2E+03", "12000e-1"] {
            assert_eq!(value(text), Some(1200), "{text}");
        }
        assert_eq!(value("9007199254740993"), Some(9_007_199_254_740_993));
        assert_eq!((value("-3"), value("1e999")), (Some(-3), Some(i128::MAX)));
        for text in ["", "-", ".", "1.5", "1e-1", "e3", "1e", "nan", "1 2", "1.2.3", "１"] {
            assert_eq!(value(text), None, "{text}");
        }
    }
}
