//! Single games as text for people, in the form that the assignments give.

mod brief;
pub(crate) mod person;

pub(crate) mod battleships;
pub(crate) mod ludo;
pub(crate) mod pix;

mod track;

pub(crate) use brief::{PlayedGame, shot_line};
