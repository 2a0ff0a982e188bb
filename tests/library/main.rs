//! The library, as a program that depends on it sees it.

mod release_1_0;
mod tuning;
