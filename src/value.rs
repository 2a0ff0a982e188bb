//! The values of settings, which differ from game to game and so cannot be fields of a struct.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::text::list;

/// The value of one column.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Undefined,
    Whole(u64),
    Text(String),
}

/// Some columns, each with its name.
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

/// Serializes a record as a map, for a field that is flattened into its struct.
pub(crate) fn as_map<S: Serializer>(record: &Record, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(record.iter().map(|(name, value)| (name, value)))
}

/// Serializes anything as the text that it displays.
pub(crate) fn as_text<S: Serializer>(value: &impl fmt::Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

impl Value {
    pub fn text(text: impl fmt::Display) -> Self {
        Self::Text(text.to_string())
    }
}

macro_rules! whole_from {
    ($($number:ty),*) => {$(
        impl From<$number> for Value {
            /// Most readers would round a number of more than 64 bits, so that becomes text.
            fn from(number: $number) -> Self {
                u64::try_from(number).map_or_else(|_| Self::text(number), Self::Whole)
            }
        }
    )*};
}
whole_from!(u32, u64, u128, usize);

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

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Undefined => Ok(()),
            Self::Whole(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
