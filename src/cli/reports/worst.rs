//! The report of `worst`.

use std::io;

use super::layout::{decimals, ends, labelled, with_reach, write_heading};
use crate::cli::reports::Surface;
use crate::results::worst::WorstLayouts;
use crate::text::counted;
use crate::transcript::battleships::ship_letters;

pub(in crate::cli) fn write(worst: &WorstLayouts, out: &mut dyn Surface) -> io::Result<()> {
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
        let fleet = found.rules.listed().map_or(&[][..], |list| list.layout(0));
        out.board(found.rules.grid(), &ship_letters(found.rules.grid(), fleet))?;
        out.command(&found.replay_command)?;
        writeln!(out)?;
    }
    worst.stand_ins.iter().try_for_each(|notice| labelled("Note", notice, out))?;
    let uniform = worst.uniform.as_ref().map(with_reach);
    uniform.iter().try_for_each(|mean| {
        labelled("Uniform", format_args!("{mean} shots on uniform fleets"), out)
    })
}

pub(in crate::cli) fn verdict(worst: &WorstLayouts) -> String {
    let (strategy, mean) = (
        worst.subject.strategy().unwrap_or_default(),
        with_reach(&worst.layouts[0].estimate.summary),
    );
    let uniform =
        worst.uniform.map(|uniform| format!(", where uniform fleets cost it {:.1}", uniform.mean));
    format!(
        "The worst layout that was found costs {strategy} {mean} shots{}.",
        uniform.unwrap_or_default()
    )
}
