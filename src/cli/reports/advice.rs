//! The report of `advise`.

use std::io;

use super::layout::{labelled, write_heading};
use crate::battleships::analysis::advice::Advice;
use crate::battleships::geometry::Square;
use crate::battleships::{Accuracy, Feedback};
use crate::cli::reports::Surface;
use crate::games::AnyRules;
use crate::results::report::Heading;
use crate::text::{counted, grouped, list};
use crate::transcript::battleships::{Marks, labelled_grid};

pub(in crate::cli) fn write(
    rules: &AnyRules,
    advice: &Advice,
    out: &mut dyn Surface,
) -> io::Result<()> {
    let (grid, shots) = (advice.record.rules.grid(), &advice.record.shots);
    write_heading(&Heading::of(&[rules]), out)?;
    let fired = counted(shots.len() as u64, "shot");
    let legend =
        format!("After {fired}, each cell's chance of a ship in percent; X is a hit, . a miss:");
    let (marks, percent) =
        (Marks::of(grid, shots), |square: Square| 100.0 * advice.chances[square.index()]);
    let untried = || grid.squares().filter(|&square| marks.hit[square].is_none());
    let likeliest = untried()
        .reduce(|best, square| if percent(square) > percent(best) { square } else { best });
    let places = usize::from(likeliest.is_some_and(|square| percent(square) < 9.95));
    let board = labelled_grid(grid, |square| match marks.hit[square] {
        Some(_) => marks.sign(square).into(),
        None if places == 0 && percent(square) > 0.0 && percent(square) <= 0.5 => "<1".into(),
        None => format!("{:.places$}", percent(square)),
    });
    out.sketch(&|out| writeln!(out, "{legend}\n\n{}\n", board.join("\n")))?;
    let with_chance = |&square: &Square| format!("{} ({:.1}%)", grid.cell(square), percent(square));
    let (best, adviser) = (list(advice.shots.iter().map(with_chance), ", "), advice.adviser);
    labelled("Best shots", format_args!("{best}, as {adviser} ranks them"), out)?;
    let reach =
        if let Accuracy::Sampled { reach, .. } = advice.accuracy { 100.0 * reach } else { 0.0 };
    let is_likelier = |&square: &Square| {
        advice.shots.iter().all(|&good| percent(square) > percent(good) + 0.5 + 2.0 * reach)
    };
    if let Some(square) = likeliest.filter(is_likelier) {
        labelled(
            "Likeliest",
            format_args!("{}, but a shot also counts by what it tells", with_chance(&square)),
            out,
        )?;
    }
    let method = match advice.accuracy {
        Accuracy::Counted(layouts) => {
            format!("exact, by counting the {}", counted(layouts, "layout"))
        }
        Accuracy::Sampled { reach: 1.0.., .. } => {
            "sampled, but too few samples were layouts to say how far off they are".into()
        }
        Accuracy::Sampled { samples, layouts, reach } => format!(
            "sampled, each to +-{:.2} points or better (95% interval), from {} samples of {} layouts",
            100.0 * reach,
            grouped(samples),
            match layouts {
                ..1e6 => format!("about {}", grouped(layouts as u64)),
                ..f64::INFINITY => format!("about {layouts:.1e}"),
                _ => "over 1e308".into(),
            }
        ),
    };
    labelled("Chances", method, out)?;
    if reach > 2.0 {
        labelled("Caution", "on so crowded a board these chances are rough", out)?;
    }
    if advice.record.rules.feedback() == Feedback::Ship {
        labelled(
            "Note",
            format_args!(
                "ships are numbered from 1, longest first: {}",
                list(advice.record.rules.fleet(), ", ")
            ),
            out,
        )?;
    }
    Ok(())
}

pub(in crate::cli) fn verdict(advice: &Advice) -> String {
    let best = |best: &Square| {
        let (cell, percent) =
            (advice.record.rules.grid().cell(*best), 100.0 * advice.chances[best.index()]);
        format!("The best shot is {cell}, with a chance of {percent:.1}% to hit.")
    };
    advice.shots.first().map(best).unwrap_or_default()
}
