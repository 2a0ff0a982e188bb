//! The fields of tables, before they are spelled as CSV or JSON.

use std::fmt;

use crate::text::list;

/// One field of a row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Undefined,
    Whole(i128),
    Real(f64),
    Text(String),
}

/// A row, with the names of its columns.
pub(crate) type Record = Vec<(&'static str, Value)>;

/// Builds a [`Record`] from `name => value` pairs.
macro_rules! record {
    ($($name:expr => $value:expr),* $(,)?) => {
        vec![$(($name, $crate::value::Value::from($value))),*]
    };
}
pub(crate) use record;

/// `size 20, seed 7`.
pub(crate) fn describe(record: &[(&str, Value)]) -> String {
    list(record.iter().map(|(name, value)| format!("{name} {value}")), ", ")
}

impl Value {
    pub fn text(text: impl fmt::Display) -> Self {
        Self::Text(text.to_string())
    }
}

macro_rules! whole_from {
    ($($number:ty),*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                i128::try_from(number).map_or_else(|_| Self::text(number), Self::Whole)
            }
        }
    )*};
}
whole_from!(i32, i64, u32, u64, u128, usize);

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Real(number) } else { Self::Undefined }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Undefined, Into::into)
    }
}

/// Floats get the shortest digits that read back exactly.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Undefined => Ok(()),
            Self::Whole(number) => number.fmt(f),
            Self::Real(number) if *number != 0.0 && number.abs() < 1e-5 => write!(f, "{number:e}"),
            Self::Real(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_short_and_read_back() {
        let spelled =
            [0.0, 6.0, 0.1, 1e-300, f64::NAN].map(|number| Value::from(number).to_string());
        assert_eq!(spelled, ["0", "6", "0.1", "1e-300", ""]);
    }
}
