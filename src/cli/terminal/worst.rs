//! The report of `worst`.

use std::io::{self, Write};

use super::layout::{decimals, ends, labelled, with_reach, write_heading};
use crate::results::worst::WorstLayouts;
use crate::text::counted;
use crate::transcript::battleships::fleet_on_board;

pub(in crate::cli) fn write(worst: &WorstLayouts, out: &mut dyn Write) -> io::Result<()> {
    write_heading(&worst.heading, out)?;
    let (strategy, searched) =
        (worst.subject.strategy().unwrap_or_default(), counted(worst.searched, "game"));
    let fresh = counted(worst.layouts[0].estimate.summary.games, "fresh game");
    writeln!(
        out,
        "strategy {strategy}, seed {}, {searched} of search, then {fresh} on each layout\n",
        worst.seed
    )?;
    for (rank, found) in (1..).zip(&worst.layouts) {
        let (summary, places) = (found.estimate.summary, decimals(found.estimate.summary.interval));
        let spread = match summary.min == summary.max {
            true => "in every game".into(),
            false => format!("(95% interval {})", ends(summary.interval, places)),
        };
        labelled(
            &format!("Layout {rank}"),
            format_args!("{:.places$} shots {spread}: {}", summary.mean, found.ships),
            out,
        )?;
        let fleet = found.rules.listed().map_or(&[][..], |list| list.of_game(0));
        writeln!(
            out,
            "{}\n{}\n",
            fleet_on_board(found.rules.grid(), fleet).join("\n"),
            found.replay_command
        )?;
    }
    worst.stand_ins.iter().try_for_each(|notice| labelled("Note", notice, out))?;
    let uniform = worst.uniform.as_ref().map(with_reach);
    uniform.iter().try_for_each(|mean| {
        labelled("Uniform", format_args!("{mean} shots on uniform fleets"), out)
    })
}
