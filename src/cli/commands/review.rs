//! `review`: judge every shot of some strategies, or of one game.

use std::ops::{ControlFlow, Range};
use std::slice;
use std::time::Instant;

use super::advise::of_shots;
use super::yardstick::default_games;
use super::{dismiss_bots, gate, random_seed, warn_of_stand_ins, with_replay};
use crate::batch::Point;
use crate::battleships::analysis::review::{Appraiser, ReviewedGames};
use crate::battleships::{Contender, Name, Rules};
use crate::cli::args::{Invocation, ReviewArgs};
use crate::cli::outputs::{Outputs, Precautions, Replacement, Table};
use crate::cli::page::plots;
use crate::cli::reports::{self, Surface};
use crate::cli::terminal::progress::Progress;
use crate::cli::terminal::{tell, warn};
use crate::cli::{Failure, Result, interrupts};
use crate::engine::{INDEX_LIMIT, Options, Schedule, game_range};
use crate::error::Refusal;
use crate::export::{csv, json, rows};
use crate::games::{AnyRules, Game};
use crate::results::StrategyId;
use crate::results::gate::{Gate, Standing};
use crate::results::report::Played;
use crate::results::review::{Review, Scorecard, Scorecards};
use crate::simd::Backend;
use crate::stats::{Difference, Running, pairs};
use crate::stop::Stop;
use crate::text::counted;

const USUAL_GAMES: u64 = 1000;

pub(super) fn review(args: &ReviewArgs, invocation: &Invocation) -> Result<u8> {
    let (stop, board) = (&interrupts::listen()?, &args.rules.single_board()?);
    if let Some(shots) = &args.shots {
        return review_game(args, invocation, shots, board, stop).map(|()| 0);
    }
    let team =
        &args.strategies.contenders(Game::Battleships, &args.gate.beside_bots(&[]), false)?;
    let rules = &[AnyRules::from(board.clone())];
    let gate = args.gate.gate(team, rules)?;
    if args.pairs.is_some() && team.len() < 2 {
        return Err(Failure::invalid("--pairs needs two or more strategies"));
    } else if let Some(precision) = args.precision.filter(|precision| precision.0 < 1e-6) {
        return Err(Refusal::new(
            "precision",
            format!("{:e}", precision.0),
            "in a review the limit is 1e-6",
        )
        .into());
    }
    let point = Point::for_teams(&rules[0], &[team], Backend::best())?.remove(0);
    let usual = match args.precision.is_some() || gate.is_some() {
        true => INDEX_LIMIT - args.first,
        false => default_games(rules, team)
            .min(point.simulation().affordable_games())
            .clamp(10, USUAL_GAMES),
    };
    let games = game_range(args.first, args.games.unwrap_or(usual))?;
    warn_of_stand_ins(team, [board]);
    let status = Batch { args, invocation, team, gate, games }.carry_out(
        point,
        &open_outputs(args, stop)?,
        stop,
    );
    dismiss_bots(team);
    status
}

fn open_outputs(args: &ReviewArgs, stop: &Stop) -> Result<Outputs> {
    let wanted = [
        (Table::ReviewSummary, &args.summary),
        (Table::Pairs, &args.pairs),
        (Table::Mistakes, &args.mistakes),
        (Table::Json, &args.whole.json),
        (Table::Html, &args.whole.html),
    ];
    Outputs::open(
        &wanted,
        Precautions { overwrites: args.whole.overwrite, ..Precautions::default() },
        stop,
    )
}

struct Batch<'a> {
    args: &'a ReviewArgs,
    invocation: &'a Invocation,
    team: &'a [Contender<'static>],
    gate: Option<Gate>,
    games: Range<u64>,
}

impl Batch<'_> {
    fn carry_out(&self, mut point: Point, outputs: &Outputs, stop: &Stop) -> Result<u8> {
        let (args, rules) = (self.args, point.rules.clone());
        let options = Options::new(args.seed.unwrap_or_else(random_seed), args.work.workers());
        let failed = |error| with_replay(error, &rules, self.team, options.seed);
        point.identify(options.seed, self.games.start, stop).map_err(failed)?;
        let (mut cards, started) = (Scorecards::new(self.team.len()), Instant::now());
        let progress = Progress::new(args.work.progress, self.most_games(), "games");
        interrupts::set_games_to_save(true);
        let contest = point.contest().expect("it is Battleships");
        let ended =
            ReviewedGames::play(contest, self.games.clone(), options, stop, &mut |game, all| {
                cards.add(game, all);
                progress.advance(1);
                self.games_needed(&cards)
                    .into_iter()
                    .for_each(|needed| progress.expect_more(needed - cards.games() as f64));
                if self.is_settled(&cards) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
        drop(progress);
        // A scheduler signals the bots too, and they may go first.
        let ended = if stop.is_requested() { Ok(()) } else { ended.map_err(failed) };
        if cards.games() == 0 {
            return ended.map(|()| tell("Stopped before any game was finished.")).map(|()| 0);
        }
        let played = Played {
            is_finished: self.is_settled(&cards) || cards.games() == self.most_games(),
            games: cards.games(),
            seconds: started.elapsed().as_secs_f64(),
            threads: options.workers.count(),
            backend: Backend::best().name(),
            precision: args
                .precision
                .map(|precision| (precision, usize::from(!self.is_settled(&cards)))),
        };
        if !played.is_finished {
            tell(format_args!(
                "Stopped after {}: the outputs are partial.",
                counted(played.games, "game")
            ));
        }
        let review =
            Review::of_batch(&cards, (&point.setups, self.team), args.gate.baseline.as_ref());
        let review = &Review { played: Some(played), standing: self.standing(&cards), ..review };
        let delivered =
            deliver(review, outputs, self.invocation, &|out| reports::review::write(review, out));
        gate::status(Failure::worst([ended, delivered]), review.standing.as_ref(), outputs)
    }

    fn most_games(&self) -> u64 {
        self.games.end - self.games.start
    }

    fn standing(&self, cards: &Scorecards) -> Option<Standing> {
        Some(
            self.gate
                .as_ref()?
                .after(Difference::of_running(&cards.differences[0]), self.most_games()),
        )
    }

    /// That of the widest interval: of the differences that are tested, if there are any.
    fn reach(&self, cards: &Scorecards) -> f64 {
        let is_tested = |(a, b): (usize, usize)| {
            self.args
                .gate
                .baseline
                .as_ref()
                .is_none_or(|name| [a, b].iter().any(|&at| self.team[at].name == *name))
        };
        let tested = pairs(self.team.len()).zip(&cards.differences).filter(|one| is_tested(one.0));
        tested
            .map(|one| one.1)
            .map(Running::reach)
            .reduce(f64::max)
            .unwrap_or(cards.each[0].adjusted.reach())
    }

    fn is_settled(&self, cards: &Scorecards) -> bool {
        self.args.precision.is_some_and(|wanted| {
            wanted.is_met(Schedule::FINE, cards.games(), || self.reach(cards))
        }) || self.standing(cards).is_some_and(|standing| standing.decision.is_some())
    }

    /// About, if that is up to the results.
    fn games_needed(&self, cards: &Scorecards) -> Option<f64> {
        let by_precision =
            self.args.precision.map(|wanted| wanted.games_needed(cards.games(), self.reach(cards)));
        let needed = by_precision.or_else(|| Some(self.standing(cards)?.games_needed()))?;
        Some(needed.min(self.most_games() as f64))
    }
}

fn review_game(
    args: &ReviewArgs,
    invocation: &Invocation,
    shots: &str,
    board: &Rules,
    stop: &Stop,
) -> Result<()> {
    if args.strategies.is_given() {
        return Err(Failure::invalid(
            "--shots is a game that was played already, so it takes no --strategy or --bot",
        ));
    }
    let record = of_shots(shots, board)?;
    if record.shots.is_empty() {
        return Err(Failure::invalid("--shots has no shot to review"));
    }
    let outputs = open_outputs(args, stop)?;
    let ((appraisals, sum), mut card) =
        (Appraiser::new(board).each_of(&record.shots), Scorecard::default());
    card.add(0, sum);
    let given = StrategyId { name: Name::new("given").expect("it is plain"), revision: 1 };
    let rules = board.clone().into();
    let review = &Review::of_game((&rules, &given), &card, &record.shots, &appraisals);
    deliver(review, &outputs, invocation, &|out| {
        reports::review::write_game(review, &record, &appraisals, out)
    })
}

fn deliver(
    review: &Review,
    outputs: &Outputs,
    invocation: &Invocation,
    report: &dyn Fn(&mut dyn Surface) -> std::io::Result<()>,
) -> Result<()> {
    let (format, mistakes) =
        (AnyRules::format_for(slice::from_ref(review.rules)), review.mistakes());
    let written = [
        outputs.write_rows(
            Table::ReviewSummary,
            review.strategies.iter().map(|one| rows::reviewed(review, one)),
        ),
        outputs.write_rows(Table::Pairs, review.pairs.iter().map(|pair| rows::pair(format, pair))),
        outputs.write(Table::Mistakes, Replacement::Table, &mut |out| match mistakes.is_empty() {
            true => csv::write_header(format, Game::Battleships, &rows::MISTAKE_COLUMNS, out),
            false => csv::write_rows(
                &mut mistakes.iter().map(|(one, mistake)| rows::mistake(review, one, mistake)),
                out,
            ),
        }),
        outputs.write(Table::Json, Replacement::Table, &mut |out| json::write_review(review, out)),
    ];
    let page = || (reports::review::verdict(review), plots::of_review(review));
    let shown = outputs.present(report, &page, invocation.again(review.seed));
    review
        .limit
        .iter()
        .filter(|_| !outputs.leave_room_for_report())
        .for_each(|limit| warn(limit.to_string()));
    Failure::worst(written.into_iter().chain([shown]))
}
