//! Whole numbers as spreadsheets and data frames save them, in any locale.

use crate::text::{Whole, could_be_decimals, without_thousands};

/// How much can be taken on trust of a number in a column.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    /// Other fields would show any misreading of it.
    CrossChecked,
    /// It is often round.
    Plain,
    /// It is hardly ever a long round number, as a seed is not.
    Arbitrary,
}

pub(super) fn whole(text: &str, trust: Trust) -> Result<i128, &'static str> {
    if let Ok(plain) = text.parse() {
        return Ok(plain);
    }
    let text = text.replace('\u{2212}', "-");
    if trust != Trust::CrossChecked && could_be_decimals(&text) {
        return Err("could have thousands or decimals: save the numbers without separators");
    }
    let text = without_thousands(&text).unwrap_or(text).replace(',', ".");
    let Whole { value, padded } = Whole::parse(&text, 0).ok_or("is not a whole number")?;
    if padded && trust != Trust::CrossChecked && looks_rounded(&text, value, trust) {
        return Err(
            "may have been rounded by a spreadsheet: use the original file, or save all its digits",
        );
    }
    Ok(value)
}

/// For a number whose last digits are implied by an exponent.
fn looks_rounded(text: &str, value: i128, trust: Trust) -> bool {
    let digits = value.to_string();
    // R writes an exponent only where that is exact and shorter, and in lower case.
    text.len() >= digits.len()
        // A spreadsheet writes one in upper case when it rounds a number of twelve digits or more.
        || (text.contains('E') && digits.len() >= 12)
        // awk, Gnumeric and `%g` round in lower case, to six digits, of which the last may be 0.
        || (trust == Trust::Arbitrary && digits.len() >= 11 && digits.trim_end_matches('0').len() >= 5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_in_many_spellings() {
        let spellings = [
            "1e+06",
            "1E+06",
            "1000000.0",
            "1000000,00",
            "1,000,000",
            "1.000.000,0",
            "1 000 000",
            "1'000'000",
        ];
        for text in spellings {
            assert_eq!(whole(text, Trust::Plain), Ok(1_000_000), "{text}");
        }
        assert_eq!(whole("1,234", Trust::Plain), Ok(1234));
        assert_eq!(whole("1.2e+14", Trust::Plain), Ok(120_000_000_000_000));
    }

    #[test]
    fn lost_or_doubtful_digits_are_refused() {
        for text in ["1.23457E+11", "1,23457E+11", "1E+11", "1.23457e+06", "1.23E+05"] {
            assert!(whole(text, Trust::Plain).unwrap_err().contains("rounded"), "{text}");
        }
        assert!(whole("1.23457e+14", Trust::Arbitrary).unwrap_err().contains("rounded"));
        for (text, value) in [
            ("1e+05", 100_000),
            ("2.5e+07", 25_000_000),
            ("1.25e+11", 125_000_000_000),
            ("1.2e+14", 12 * 10i128.pow(13)),
        ] {
            assert_eq!(whole(text, Trust::Arbitrary), Ok(value));
        }
        assert!(whole("7.000", Trust::Plain).unwrap_err().contains("thousands or decimals"));
        assert_eq!(whole("1,23", Trust::Plain), Err("is not a whole number"));
    }
}
