//! From `--placement`, `--layouts` and `--layout` to hiders.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;

use crate::battleships::{Placement, Rules, layout_file};
use crate::cli::{Failure, Result};
use crate::error::{Error, Refusal};
use crate::text::{list, plain_name, quoted};

/// That of the hider of `--layout`.
pub(in crate::cli) const ONE_LAYOUT: &str = "layout";

#[derive(Args)]
#[command(next_help_heading = "Rules of battleships")]
pub(super) struct HiderArgs {
    /// Add a hider whose layouts are in a file or pipe: one a line as a1-a5 c3-f3 ..., or as grids
    #[arg(long, value_name = "NAME=FILE", value_parser = named_file)]
    layouts: Vec<(String, PathBuf)>,
    /// Add a hider that is this one layout
    #[arg(long, value_name = "'a1-a5 ...'")]
    layout: Option<String>,
}

fn named_file(text: &str) -> Result<(String, PathBuf), String> {
    let parts = text.split_once('=').filter(|(_, file)| !file.is_empty());
    let (name, file) = parts.ok_or("it must be NAME=FILE, such as mine=fleets.txt")?;
    if Placement::parse(name.trim()).is_ok() {
        return Err(format!("the name {} is taken: choose another", quoted(name)));
    }
    // A shell expands no tilde in the middle of a word.
    let in_home = file.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Ok((plain_name(name.trim())?.into(), in_home.unwrap_or(file.into())))
}

impl HiderArgs {
    /// Those of the hiders that it adds.
    pub fn names(&self) -> Vec<&str> {
        let files = self.layouts.iter().map(|(name, _)| name.as_str());
        files.chain(self.layout.as_ref().map(|_| ONE_LAYOUT)).collect()
    }

    /// Each of the rules with each of the hiders of these names.
    pub fn combine(&self, all: &[&Rules], wanted: &[String]) -> Result<Vec<Rules>> {
        let names = self.names();
        let place = |name: &str| names.iter().position(|own| own.eq_ignore_ascii_case(name.trim()));
        if let Some((_, twice)) =
            names.iter().enumerate().find(|&(at, name)| place(name) != Some(at))
        {
            return Err(Refusal::new("layouts", twice, "it is named twice").into());
        }
        if self.layouts.iter().filter(|(_, file)| file == "-").count() > 1 {
            return Err(Refusal::new("layouts", "-", "standard input can be read only once").into());
        }
        let (mut combined, mut is_read) = (Vec::new(), vec![false; names.len()]);
        for name in wanted {
            match (place(name), Placement::parse(name.trim())) {
                (Some(at), _) if std::mem::replace(&mut is_read[at], true) => {}
                (Some(at), _) => combined.extend(self.read(at, all)?),
                (None, Ok(known)) if Placement::BUILT_IN.contains(&known) => {
                    combined.extend(
                        all.iter().map(|&rules| rules.clone().with_placement(known.clone())),
                    );
                }
                _ => {
                    let reason = format!(
                        "the hiders are {}",
                        list(Placement::WORDS.iter().chain(&names), ", ")
                    );
                    return Err(Refusal::new("placement", quoted(name), reason)
                        .advising("Add one with", "layouts")
                        .into());
                }
            }
        }
        Ok(combined)
    }

    /// Each of the rules with the added hider at this place.
    fn read(&self, at: usize, all: &[&Rules]) -> Result<Vec<Rules>> {
        let mut boards = all.to_vec();
        boards.dedup_by_key(|rules| rules.board());
        let (name, file, lists) = match (self.layouts.get(at), &self.layout) {
            (Some((name, path)), _) => {
                let damaged = |(line, cause)| {
                    Failure::failed(format!("{}, line {line}: {cause}", path.display()))
                };
                let lists = layout_file::read(open(path)?, &boards).map_err(damaged)?;
                let is_lasting = path != "-" && path.is_file() && !path.starts_with("/dev");
                (name.as_str(), is_lasting.then(|| path.clone()), lists)
            }
            (None, text) => {
                let text = text.as_deref().unwrap_or_default();
                let wrong = |(_, cause)| Refusal::new("layout", quoted(text), cause);
                (ONE_LAYOUT, None, layout_file::read(text.as_bytes(), &boards).map_err(wrong)?)
            }
        };
        let listed = boards
            .iter()
            .zip(lists)
            .map(|(rules, hulls)| (rules.board(), rules.with_list(name, hulls, file.clone())));
        let listed: HashMap<_, _> = listed.collect();
        Ok(all.iter().map(|rules| rules.with_hider_of(&listed[&rules.board()])).collect())
    }
}

/// `-` is standard input.
pub(in crate::cli) fn open(path: &Path) -> Result<Box<dyn Read>> {
    let unreadable = |cause| Error::io(format_args!("cannot read {}", path.display()), cause);
    Ok(if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    })
}
