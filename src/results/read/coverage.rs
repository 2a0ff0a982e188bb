//! Reads from any of our tables which games it is about.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use csv::ByteRecord;
use rustc_hash::FxHashMap;

use super::row::{Column, Row};
use crate::battleships::Name;
use crate::games::Game;
use crate::results::coverage::{Coverage, Extent};
use crate::results::setup_names;
use crate::settings::Format;
use crate::text::Keyword;

impl Coverage<'_> {
    /// Reads a table as rollcast wrote it. `None` if it is no such table.
    pub fn read(path: &Path) -> Option<Self> {
        let (mut input, mut line) =
            (BufReader::with_capacity(1 << 16, File::open(path).ok()?), String::new());
        input.read_line(&mut line).ok()?;
        let header: Vec<_> = line.trim_end().split(',').map(String::from).collect();
        let place = |name: &str| header.iter().position(|column| column == name);
        let names = Game::ALL.iter().flat_map(|&game| setup_names(Format::LATEST, game));
        let names = names.chain(["a", "b", "games"]);
        let columns: Vec<Column> = names.filter_map(|name| Some((name, place(name)?))).collect();
        // All rows of a setup begin alike, up to their index or else their number of games.
        let width = place("index").or(place("games"))?;
        let has_indices = place("index").is_some();

        // A table of single games may be gigabytes long, so each beginning is parsed only once.
        let (mut numbers, mut length) = (FxHashMap::<String, [u64; 2]>::default(), 0);
        loop {
            line.clear();
            if input.read_line(&mut line).ok()? == 0 {
                break;
            } else if line.get(..length).is_none_or(|start| !numbers.contains_key(start)) {
                length = line.match_indices(',').nth(width - 1)?.0 + 1;
                numbers.entry(line[..length].into()).or_insert([u64::MAX, 0]);
            }
            let number: u64 = line[length..].split(',').next()?.parse().ok()?;
            let [lowest, highest] = numbers.get_mut(&line[..length])?;
            (*lowest, *highest) = (number.min(*lowest), number.max(*highest));
        }

        let mut coverage = Self::default();
        for (start, [lowest, highest]) in numbers {
            let row = Row { columns: &columns, fields: &ByteRecord::from_iter(start.split(',')) };
            let rules = row.rules(Game::parse(&row.text("game")).ok()?).ok()?;
            let extent = Extent {
                revision: row.number("revision").ok(),
                seed: row.number("seed").ok(),
                first: has_indices.then_some(lowest),
                games: if has_indices { highest - lowest + 1 } else { highest },
                ..Extent::default()
            };
            let mut names =
                ["strategy", "a", "b"].map(|column| Name::new(&row.text(column)).ok()).to_vec();
            names.retain(|name| name.is_some() == rules.game().has_strategies());
            names.into_iter().for_each(|name| coverage.add((rules.clone(), name), extent));
        }
        Some(coverage)
    }
}
