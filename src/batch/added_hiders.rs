//! The hiders that a user adds, as files of layouts or as one layout that is typed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::battleships::{Placement, Rules, layout_file};
use crate::error::{Error, Notice, Notify, Refusal, Result};
use crate::sys;
use crate::text::{counted, list, plain_name, quoted};

/// The name of a hider that is one layout.
pub(super) const ONE_LAYOUT: &str = "layout";

pub(super) struct AddedHiders<'a>(Vec<(&'a str, Source<'a>)>);

enum Source<'a> {
    File(PathBuf),
    Typed(&'a str),
}

fn named_file(text: &str) -> Result<(&str, Source<'_>), String> {
    let parts = text.split_once('=').filter(|(_, file)| !file.is_empty());
    let (name, file) = parts.ok_or("it must be NAME=FILE, such as mine=fleets.txt")?;
    if Placement::parse(name.trim()).is_ok() {
        return Err(format!("the name {} is taken: choose another", quoted(name)));
    }
    // A shell expands no tilde in the middle of a word.
    let in_home = file.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Ok((plain_name(name.trim())?, Source::File(in_home.unwrap_or(file.into()))))
}

impl<'a> AddedHiders<'a> {
    /// `files` are each `NAME=FILE`.
    pub fn new(files: &'a [String], layouts: &'a [String]) -> Result<Self> {
        let files = files.iter().map(|text| {
            named_file(text).map_err(|reason| Refusal::new("layouts", quoted(text), reason))
        });
        let typed = layouts.iter().map(|text| Ok((ONE_LAYOUT, Source::Typed(text))));
        let added = Self(files.chain(typed).collect::<Result<_, _>>()?);
        if let Some((_, (twice, _))) =
            (0..).zip(&added.0).find(|(at, (name, _))| added.place(name) != Some(*at))
        {
            return Err(Refusal::new("layouts", twice, "it is named twice").into());
        } else if added.files().iter().filter(|&file| file == "-").count() > 1 {
            return Err(Refusal::new("layouts", "-", "standard input can be read only once").into());
        }
        Ok(added)
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(name, _)| *name).collect()
    }

    pub fn files(&self) -> Vec<PathBuf> {
        let file = |(_, source): &(_, Source)| {
            if let Source::File(path) = source { Some(path.clone()) } else { None }
        };
        self.0.iter().filter_map(file).collect()
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(own, _)| own.to_lowercase() == name.to_lowercase())
    }

    /// Each of the rules with each of the hiders of these names, whether added or built in.
    pub fn combine(&self, all: &[&Rules], wanted: &[String], notify: Notify) -> Result<Vec<Rules>> {
        let (mut combined, mut is_read) = (Vec::new(), vec![false; self.0.len()]);
        for name in wanted {
            match (self.place(name), Placement::parse(name)) {
                (Some(at), _) if std::mem::replace(&mut is_read[at], true) => {}
                (Some(at), _) => combined.extend(read(&self.0[at], all, notify)?),
                (None, Ok(known)) if Placement::BUILT_IN.contains(&known) => {
                    combined.extend(
                        all.iter().map(|&rules| rules.clone().with_placement(known.clone())),
                    );
                }
                _ => {
                    let reason = format!(
                        "the hiders are {}",
                        list(Placement::WORDS.iter().chain(&self.names()), ", ")
                    );
                    return Err(Refusal::new("placement", quoted(name), reason)
                        .advising("Add one with", "layouts")
                        .into());
                }
            }
        }
        Ok(combined)
    }
}

/// Each of the rules with one added hider.
fn read((name, source): &(&str, Source), all: &[&Rules], notify: Notify) -> Result<Vec<Rules>> {
    let mut boards = all.to_vec();
    boards.dedup_by_key(|rules| rules.board());
    let (file, lists) = match source {
        Source::File(path) => {
            let wrong =
                |(line, cause)| Error::Failed(format!("{}, line {line}: {cause}", path.display()));
            let lists = layout_file::read(sys::open_input(path)?, &boards).map_err(wrong)?;
            let layouts = counted((lists[0].len() / boards[0].fleet().len()) as u64, "layout");
            let origin = if path == Path::new("-") {
                "standard input".into()
            } else {
                path.display().to_string()
            };
            notify(Notice::Info(format!("Read {layouts} from {origin}.")));
            let is_lasting = path != "-" && path.is_file() && !path.starts_with("/dev");
            (is_lasting.then(|| path.clone()), lists)
        }
        Source::Typed(text) => {
            let wrong = |(_, cause)| Refusal::new("layout", quoted(text), cause);
            (None, layout_file::read(text.as_bytes(), &boards).map_err(wrong)?)
        }
    };
    let listed = boards
        .iter()
        .zip(lists)
        .map(|(rules, hulls)| (rules.board(), rules.with_list(name, hulls, file.clone())));
    let listed: HashMap<_, _> = listed.collect();
    Ok(all.iter().map(|rules| rules.with_hider_of(&listed[&rules.board()])).collect())
}
