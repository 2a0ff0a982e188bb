//! Battleships with a person: hunting a hidden fleet, or being advised through a real game.

// Imports point down this list.
mod following;

mod desk;

pub(crate) mod person;

use std::collections::BTreeSet;
use std::io::Write;

use desk::{Opponent, PlayersDesk, board};
use person::{Desk, PLAIN_INVITATION};

use crate::batch::Batch;
use crate::battleships::geometry::Hull;
use crate::battleships::hunters::{Builtin, Fault};
use crate::battleships::layout::spelled;
use crate::battleships::{Contender, Contest, Placement, Rules, Ship, layout_file};
use crate::error::{Error, Notice, Notify, Refusal, Result};
use crate::render::{Document, add_costliest, cell};
use crate::results::GameReview;
use crate::simd::Backend;
use crate::stop::Stop;
use crate::text::{Keyword, counted, quoted};
use crate::transcript::battleships::write_past;

/// Where a person types, with line editing.
pub trait Terminal {
    /// Prompts for a line. It gives `None` at the end of input, and [`Error::Stopped`] on Ctrl-C.
    fn read_line(&mut self, prompt: &str) -> Result<Option<String>>;

    /// Its width in characters.
    fn columns(&self) -> usize;
}

/// A game in which a person hunts a fleet, as `rollcast play` has it.
#[derive(Clone, Debug, Default)]
pub struct Play {
    /// The rules.
    pub rules: Rules,
    /// The seed that hides the fleet. Without one, it is drawn and told.
    pub seed: Option<u64>,
    /// The built-in strategy that gives hints and is the yardstick, if not `hunt`.
    pub strategy: Option<String>,
    /// A built-in strategy that shoots back.
    pub against: Option<String>,
    /// The fleet that it shoots at. Without one, that is asked for on a terminal, or else drawn.
    pub my_layout: Option<String>,
}

impl Play {
    /// Plays the game on a terminal, or else on standard input. `out` gets a terminal's colour codes.
    pub fn play(
        &self,
        terminal: Option<&mut dyn Terminal>,
        out: &mut dyn Write,
        notify: Notify,
    ) -> Result<()> {
        let (rules, contest) = (&self.rules, &Contest::new(&self.rules, Backend::best())?);
        let builtin = |name: &String| {
            Builtin::parse(name).map_err(|reason| Refusal::new("strategy", quoted(name), reason))
        };
        let adviser = self.strategy.as_ref().map_or(Ok(Builtin::Hunt), builtin)?;
        let against = self.against.as_ref().map(builtin).transpose()?;
        let given = |text: &String| {
            one_layout(text.as_bytes(), rules)
                .map_err(|cause| Refusal::new("my-layout", quoted(text), cause))
        };
        let own_fleet = self.my_layout.as_ref().map(given).transpose()?;
        let stand_ins = against
            .into_iter()
            .chain([adviser])
            .filter_map(|one| Contender::of(one).stand_in_notice(rules));
        BTreeSet::from_iter(stand_ins).into_iter().map(Notice::Warning).for_each(notify);
        let seed = self
            .seed
            .map_or(Batch::default(), |seed| Batch::default().seed(seed))
            .draw_seed(false)?;
        if self.seed.is_none() {
            notify(Notice::Info(format!("Seed {seed}")));
        }
        let (game, mut desk) =
            ((seed, 0), PlayersDesk::new(rules, terminal.map(|terminal| terminal as _)));
        let played = begin(contest, against, own_fleet, game, &mut desk, out)
            .and_then(|()| person::play(contest, adviser, game, &mut desk, out));
        match played {
            Ok(_) if desk.is_plain() => person::write_rival(contest, adviser, game, out),
            Err(Fault::Stopped) if desk.is_plain() => Ok(()),
            Ok(_) | Err(Fault::Stopped) => write_summing_up(contest, game, &desk, out),
            Err(fault) => Err(fault.in_game(adviser.word(), game.1)),
        }
    }
}

fn one_layout(text: &[u8], rules: &Rules) -> Result<Vec<Hull>, String> {
    let hulls = layout_file::read(text, &[rules]).map_err(|(_, cause)| cause)?.remove(0);
    (hulls.len() == rules.fleet().len()).then_some(hulls).ok_or("give one layout".into())
}

/// Explains the game, and sets up any opponent.
fn begin(
    contest: &Contest,
    against: Option<Builtin>,
    mut own_fleet: Option<Vec<Hull>>,
    game: (u64, u64),
    desk: &mut PlayersDesk,
    out: &mut dyn Write,
) -> Result<(), Fault> {
    person::introduce(&contest.rules, out)?;
    write_past(&Ship::fleets(&contest.rules, &contest.past(game.0, game.1)), out)?;
    if let Some(strategy) = against {
        if own_fleet.is_none() && desk.is_terminal() {
            own_fleet = ask_for_fleet(&contest.rules, desk, out)?;
        }
        desk.opponent = Some(opponent(strategy, contest, own_fleet, game)?);
        writeln!(out, "You shoot first, and {strategy} shoots back. Your ships are marked O.")?;
    }
    let invitation = "Name a cell to shoot at, such as a1, or type hint, help or quit.";
    Ok(writeln!(out, "{}", if desk.is_plain() { PLAIN_INVITATION } else { invitation })?)
}

/// Asks the person for a fleet. `None` means that it is to be drawn.
fn ask_for_fleet(
    rules: &Rules,
    desk: &mut PlayersDesk,
    out: &mut dyn Write,
) -> Result<Option<Vec<Hull>>, Fault> {
    writeln!(
        out,
        "Place such a fleet of your own, each ship from end to end as in a1-a3 c5-d5, or press Enter to have it drawn."
    )?;
    loop {
        let line = desk
            .ask("Your ships: ", out)?
            .ok_or(Error::failed("the input ended before the game"))?;
        let word = String::from_utf8_lossy(&line).trim().to_lowercase();
        match one_layout(&line, rules) {
            _ if word.is_empty() => return Ok(None),
            _ if desk.obeys(&word, out)? => {}
            Ok(fleet) => return Ok(Some(fleet)),
            Err(cause) => writeln!(out, "No fleet: {cause}.")?,
        }
    }
}

/// Lets the computer play the next game of the seed, against the person's fleet if that is given.
fn opponent(
    strategy: Builtin,
    contest: &Contest,
    fleet: Option<Vec<Hull>>,
    (seed, game): (u64, u64),
) -> Result<Opponent, Fault> {
    let rules = match (fleet, contest.rules.clone()) {
        // The person has no past fleets to show.
        (Some(fleet), rules) => rules.with_past(0)?.with_list("own", fleet, None),
        // A list may have but one layout, which the person must not see.
        (None, rules) if rules.list().is_some() => rules.with_placement(Placement::Uniform),
        (None, rules) => rules,
    };
    let contest = Contest::new(&rules, Backend::best())?;
    let shots = contest.hunt(&Contender::of(strategy), (seed, game + 1), &Stop::default())?.shots;
    Ok(Opponent { strategy, fleet: contest.fleet(seed, game + 1), shots })
}

fn write_summing_up(
    contest: &Contest,
    game: (u64, u64),
    desk: &PlayersDesk,
    out: &mut dyn Write,
) -> Result<()> {
    let (rules, shots, mut doc) = (&contest.rules, &desk.shots, Document::default());
    if let Some(Opponent { strategy, shots: theirs, .. }) = &desk.opponent {
        let needed = counted(theirs.len() as u64, "shot");
        if desk.has_won() {
            writeln!(out, "You win! {strategy} would have needed {needed} to sink your fleet.")?;
        } else if theirs.len() == shots.len() {
            writeln!(out, "You lose: {strategy} sank your fleet in {needed}.")?;
        }
    }
    let (grid, fleet) = (rules.grid(), &contest.fleet(game.0, game.1));
    writeln!(
        out,
        "\nThe hidden fleet: {}\n{}",
        spelled(grid, fleet),
        board(grid, shots, fleet, " ").join("\n")
    )?;
    if desk.has_won() {
        let mut all = vec![(shots.len(), "you")];
        for &builtin in Builtin::ALL {
            let contender = Contender::of(builtin);
            if contender.stand_in_notice(rules).is_none() {
                all.push((contest.shots(&contender, game, &Stop::default())?, builtin.word()));
            }
        }
        all.sort_by_key(|&(shots, _)| shots);
        let rank = |shots: usize| 1 + all.partition_point(|other| other.0 < shots);
        doc.section(format!("On this fleet you rank {} of {}:", rank(shots.len()), all.len()));
        doc.table(&all, "", |&(shots, name)| {
            vec![cell("#", rank(shots)), cell("hunter", name), cell("shots", shots)]
        });
    }
    add_costliest(GameReview::of(rules, shots).mistakes(), &mut doc);
    Ok(write!(out, "{}", doc.text(true))?)
}
