//! Records as JSON.

use std::io::{self, Write};

pub(crate) use serde_json::Value as Json;

use crate::value::{Record, Value};

pub(crate) fn object(record: Record) -> Json {
    let convert = |value| match value {
        Value::Undefined => Json::Null,
        // Most readers would round a number of more than 64 bits.
        Value::Whole(whole) => serde_json::Number::from_i128(whole)
            .map_or_else(|| whole.to_string().into(), Json::Number),
        Value::Real(real) => real.into(),
        Value::Text(text) => text.into(),
    };
    record.into_iter().map(|(name, value)| (name, convert(value))).collect()
}

pub(crate) fn array(records: impl Iterator<Item = Record>) -> Json {
    records.map(object).collect()
}

pub(crate) fn write(json: &Json, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, json)?;
    writeln!(out)
}
