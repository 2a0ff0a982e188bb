//! The names of strategies, which are safe in any file, shell or terminal.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::hunters::Builtin;
use crate::text::{Keyword, plain_name};

/// The name of a strategy. Letter case is kept but does not tell names apart.
#[derive(Clone, Debug)]
pub(crate) struct Name(Arc<str>);

impl Name {
    pub fn new(name: &str) -> Result<Self, String> {
        let name = plain_name(name)?;
        Ok(Self(Builtin::parse(name).map_or(name, |builtin| builtin.word()).into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Its letters in lower case, by which names are compared.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.0.chars().flat_map(char::to_lowercase)
    }

    /// Whether this text is the same name.
    pub fn is(&self, text: &str) -> bool {
        self.letters().eq(text.trim().chars().flat_map(char::to_lowercase))
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.letters().cmp(other.letters())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.is(&other.0)
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.letters().for_each(|letter| letter.hash(state));
    }
}

impl From<Builtin> for Name {
    fn from(builtin: Builtin) -> Self {
        Self(builtin.word().into())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl serde::Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.0)
    }
}
