//! Enums that are spelled as words.

use super::{list, quoted};

/// Defines an enum whose variants are spelled as fixed words in flags, files and the protocol.
/// Files are sorted by the derived order, so where one is a column, list its words alphabetically.
macro_rules! keywords {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::text::Keyword for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const WORDS: &[&str] = &[$($word),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::text::Keyword::word(*self))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                to.serialize_str($crate::text::Keyword::word(*self))
            }
        }

        /// Reads the word that `Display` writes, in any letter case.
        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                $crate::text::Keyword::parse(text.trim()).map_err($crate::Error::Invalid)
            }
        }
    };
}
pub(crate) use keywords;

/// One of a fixed set of words. See [`keywords`].
pub(crate) trait Keyword: Copy + 'static {
    const ALL: &[Self];
    const WORDS: &[&str];

    fn word(self) -> &'static str;

    /// Reads the word in any letter case.
    fn parse(text: &str) -> Result<Self, String> {
        let known = Self::ALL.iter().find(|keyword| keyword.word().eq_ignore_ascii_case(text));
        known
            .copied()
            .ok_or_else(|| format!("{} is not one of {}", quoted(text), list(Self::WORDS, ", ")))
    }
}
