//! From the keywords of a call to the library's choices.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rollcast::{
    Batch, Destinations, Game, INDEX_LIMIT, Lineup, MOST_THREADS, PageNotes, Sweep, Table, typed,
};

use crate::errors::exception;

pub const COUNT: RangeInclusive<u64> = 1..=INDEX_LIMIT;
pub const INDEX: RangeInclusive<u64> = 0..=INDEX_LIMIT - 1;

/// The name of each rule of a game, with the form of its value.
#[pyfunction]
pub fn flags(game: &str) -> PyResult<Vec<(&'static str, &'static str)>> {
    let game: Game = game.parse().map_err(exception)?;
    Ok(game.flags().into_iter().map(|flag| (flag.name, flag.value_name)).collect())
}

/// The sweep of some rules, each with one of its texts.
pub fn sweep(game: Game, rules: &[(String, String)]) -> Sweep {
    rules.iter().fold(Sweep::new(game), |sweep, (name, text)| sweep.with(name, text))
}

/// The keywords that were given, but for the rules. Each error names its keyword.
#[derive(FromPyObject)]
pub struct Keywords<'py>(Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    /// The value of a keyword, which must be `wanted`.
    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str, wanted: &str) -> PyResult<Option<T>> {
        let Some(value) = self.0.get_item(name)? else { return Ok(None) };
        let wrong = |_| PyTypeError::new_err(format!("{name} must be {wanted}, not {value:?}"));
        value.extract::<T>().map(Some).map_err(wrong)
    }

    pub fn is_set(&self, name: &str) -> PyResult<bool> {
        Ok(self.get(name, "True or False")?.unwrap_or(false))
    }

    pub fn text(&self, name: &str) -> PyResult<Option<String>> {
        self.get(name, "a str")
    }

    pub fn path(&self, name: &str) -> PyResult<Option<PathBuf>> {
        self.get(name, "a path")
    }

    /// A whole number, which may also be written as for the command: `1e6` or `"5M"`.
    pub fn whole(&self, name: &str, allowed: RangeInclusive<u64>) -> PyResult<Option<u64>> {
        let text = match self.text(name) {
            Ok(text) => text,
            Err(_) => self.get::<f64>(name, "a whole number")?.map(|number| number.to_string()),
        };
        let read =
            |text: String| typed::whole(&text, allowed).map_err(|why| invalid(name, text, why));
        text.map(read).transpose()
    }

    fn seconds(&self, name: &str) -> PyResult<Option<Duration>> {
        match self.get::<f64>(name, "a number of seconds")? {
            Some(seconds) if !(0.001..=86_400.0).contains(&seconds) => {
                Err(invalid(name, seconds, "it must be from 0.001 to 86400 seconds"))
            }
            seconds => Ok(seconds.map(Duration::from_secs_f64)),
        }
    }

    pub fn forfeits(&self) -> PyResult<bool> {
        match self.text("on_failure")?.as_deref() {
            None | Some("stop") => Ok(false),
            Some("forfeit") => Ok(true),
            Some(other) => Err(invalid("on_failure", other, "it must be 'stop' or 'forfeit'")),
        }
    }

    pub fn batch(&self) -> PyResult<Batch> {
        let mut batch = Batch::default();
        batch = self.whole("games", COUNT)?.into_iter().fold(batch, Batch::games);
        batch = self.whole("seed", INDEX)?.into_iter().fold(batch, Batch::seed);
        batch = self.whole("first", INDEX)?.into_iter().fold(batch, Batch::first);
        batch = self.whole("game", INDEX)?.into_iter().fold(batch, Batch::first);
        batch = self.text("simd")?.as_deref().into_iter().fold(batch, Batch::simd);
        if let Some(threads) = self.whole("threads", 1..=MOST_THREADS)? {
            batch = batch.threads(threads as usize);
        }
        Ok(match self.get::<[u64; 2]>("shard", "a pair of whole numbers, such as (3, 8)")? {
            Some([part, parts]) => batch.shard(part, parts),
            None => batch,
        })
    }

    pub fn lineup(&self) -> PyResult<Lineup> {
        Ok(Lineup {
            strategies: self.get("names", "a list of str")?.unwrap_or_default(),
            bots: self.get("bot", "a dict from names to commands")?.unwrap_or_default(),
            bots_file: self.path("bots")?,
            parameters: self
                .get("parameter_list", "a dict from names to values")?
                .unwrap_or_default(),
            timeout: self.seconds("bot_timeout")?,
            game_time: self.seconds("game_time")?,
        })
    }

    pub fn destinations(&self, inputs: Vec<PathBuf>) -> PyResult<Destinations> {
        let files: Vec<(String, PathBuf)> = self.get("outputs", "paths")?.unwrap_or_default();
        let tables = files.into_iter().map(|(name, path)| Ok((table(&name)?, path)));
        Ok(Destinations {
            tables: tables.collect::<PyResult<_>>()?,
            inputs,
            overwrite: self.is_set("overwrite")?,
            page: PageNotes { title: self.text("title")?, ..PageNotes::default() },
            ..Destinations::default()
        })
    }
}

/// The table of a keyword such as `per_game`.
pub fn table(keyword: &str) -> PyResult<Table> {
    keyword.replace('_', "-").parse().map_err(exception)
}

fn invalid(name: &str, value: impl std::fmt::Display, reason: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("invalid {name} {value}: {reason}"))
}
