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
