//! `--html`: a report or a game as one page that needs no other file. `maud` escapes all text.

// Imports point down this list.
pub(super) mod plots;
pub(super) mod replay;

mod sweep;

mod body;

mod boards;
mod charts;

use std::io::{self, Write};

use body::Body;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::reports::Surface;
use crate::text::harmless;

/// What marks a page as ours.
pub(super) const GENERATOR: &str = "rollcast";

pub(super) struct Page<'a> {
    /// In a sentence.
    pub verdict: String,
    /// What stands between that and the report.
    pub figures: Vec<Markup>,
    pub report: &'a dyn Fn(&mut dyn Surface) -> io::Result<()>,
    /// The one that makes it again.
    pub command: String,
}

impl Page<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut body = Body::default();
        (self.report)(&mut body)?;
        let (game, rules) = (body.game.clone(), body.rules.clone());
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="generator" content=(GENERATOR);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (game) ": " (typeset(&self.verdict)) }
                    link rel="icon" href="data:,";
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    header {
                        h1 { (game) }
                        p.quiet { (rules) }
                        p.verdict { (typeset(&self.verdict)) }
                    }
                    main {
                        div.figures { @for figure in &self.figures { (figure) } }
                        (body.finish())
                    }
                    footer {
                        p.quiet { "Made by rollcast " (env!("CARGO_PKG_VERSION")) ". To make it again:" }
                        pre { (harmless(&self.command)) }
                    }
                }
            }
        };
        writeln!(out, "{}", page.into_string())
    }
}

/// With the sign that a terminal may lack.
fn typeset(text: &str) -> String {
    text.replace("+-", "±")
}
