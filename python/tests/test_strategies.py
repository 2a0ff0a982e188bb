"""Strategies in Python: functions, objects, batched functions and bots."""

import sys
import threading
import traceback
from pathlib import Path

import numpy as np
import pytest

import rollcast

SMALL = dict(size="5x6", fleet=[3, 2], seed=1)


def mine(view):
    """Its choice depends on every part of a view."""
    cells = np.flatnonzero(view.possible)
    mixed = view.seed + int(view.board.sum()) + sum(view.afloat) + int(view.past[:, 0].sum())
    return divmod(int(cells[mixed % len(cells)]), view.board.shape[1])


def many(views):
    """The batched twin of `mine`."""
    possible = views.possible.reshape(len(views), -1)
    mixed = views.seed + views.board.sum(axis=(1, 2)) + views.afloat.sum(axis=1)
    mixed += views.past[:, :, 0].sum(axis=(1, 2), dtype=int)
    return (possible.cumsum(axis=1) > (mixed % possible.sum(axis=1))[:, None]).argmax(axis=1)


def first(view):
    return view.possible.argmax()


def moves_of(strategy, **keywords):
    return rollcast.run("battleships", strategy={"it": strategy}, moves=True, **keywords).moves


@pytest.mark.parametrize("size", [1, 7, 256, 1000])
@pytest.mark.parametrize("threads", [1, 3])
def test_a_batched_strategy_plays_as_its_twin(size, threads):
    keywords = SMALL | dict(games=300, first=3, past=[0, 2], threads=threads)
    sizes = []

    def counted(views):
        sizes.append(len(views))
        return many(views)

    batched = moves_of(rollcast.batched(counted, size=size), **keywords)
    assert batched.equals(moves_of(mine, **keywords))
    assert min(size, 253) <= max(sizes) <= size


@pytest.mark.parametrize("feedback", ["hit", "bare", "sunk", "ship", "cells"])
@pytest.mark.parametrize("touching", [True, False])
def test_views_show_the_answers(feedback, touching):
    class Checker:
        games = 0

        def begin(self, seed):
            self.seed, self.heard = seed, np.zeros((5, 6), np.int8)
            self.games += 1

        def aim(self, view):
            assert view.seed == self.seed and view.board.dtype == np.int8
            assert np.array_equal(np.minimum(view.board, 2), self.heard)
            assert not (view.possible & (view.board != 0)).any()
            assert view.rules.feedback == feedback and view.rules.fleet == (3, 2)
            if not touching:
                assert (view.board == 3).sum() == 5 - sum(view.afloat)
            return mine(view)

        def hear(self, cell, answer):
            self.heard[cell] = 1 if answer == "miss" else 2

    checker, rules = Checker(), SMALL | dict(feedback=feedback, touching=touching, games=40)
    result = rollcast.run("battleships", strategy=checker, moves=True, threads=3, **rules)
    assert checker.games == 40 and set(result.moves["strategy"]) == {"Checker"}
    assert result.moves["cell"].equals(moves_of(rollcast.batched(many), **rules)["cell"])


@pytest.mark.parametrize("is_batched", [False, True])
def test_a_kept_view_does_not_change(is_batched):
    kept, parts = [], ["board", "possible", "afloat", "past", "seed"]

    def keeper(view):
        kept.append((view, [np.array(getattr(view, part)) for part in parts]))
        return many(view) if is_batched else mine(view)

    moves_of(rollcast.batched(keeper) if is_batched else keeper, games=5, past=1, **SMALL)
    assert len(kept) > 5
    for view, copies in kept:
        assert all(map(np.array_equal, [getattr(view, part) for part in parts], copies))


def test_the_past_is_that_of_the_replay():
    seen = []
    game = rollcast.replay(
        "battleships", strategy=lambda view: seen.append(view) or first(view), past=2, **SMALL
    )
    for board, fleet in zip(seen[0].past, game.json["past_fleets"], strict=True):
        for number, ship in enumerate(fleet, 1):
            cells = [f"{'abcde'[row]}{column + 1}" for row, column in np.argwhere(board == number)]
            assert ship == f"{cells[0]}-{cells[-1]}"


@pytest.mark.parametrize("strategy", [mine, rollcast.batched(many)], ids=["single", "batched"])
def test_a_replay_shows_the_batchs_game(strategy):
    game = rollcast.replay("battleships", strategy=strategy, game=4, past=1, **SMALL)
    logged = moves_of(mine, games=1, first=4, past=1, **SMALL)
    assert game.moves["cell"].tolist() == logged["cell"].tolist()


def test_review_and_the_gate_judge_twins_alike():
    twins = [mine, rollcast.batched(many, size=16)]
    review = rollcast.review("battleships", rules="classic", strategy=twins, games=3, seed=1)
    assert review.pairs[["games", "mean_diff"]].values.tolist() == [[3, 0]]
    gates = [
        rollcast.compare("battleships", strategy={"it": it}, baseline="hunt", sprt=(0, 1), **SMALL)
        for it in twins
    ]
    assert gates[0].sprt == gates[1].sprt and gates[0].sprt["decision"] == "low"


def test_a_strategy_runs_on_the_calling_thread():
    threads = set()
    moves_of(lambda view: threads.add(threading.get_ident()) or first(view), games=50, threads=4)
    assert threads == {threading.get_ident()}


def seed_of(game):
    seen = []
    moves_of(lambda view: seen.append(view.seed) or first(view), games=1, first=game, **SMALL)
    return seen[0]


def failing_twins(games):
    """A function and its batched twin, which raise in these games."""
    seeds = [seed_of(game) for game in games]

    def picky(view):
        if np.isin(view.seed, seeds).any():
            raise KeyError("not this one")
        return mine(view) if isinstance(view, rollcast.View) else many(view)

    return [picky, rollcast.batched(picky)]


def test_an_exception_arrives_with_its_traceback_and_its_game():
    for strategy in failing_twins([17, 30]):
        for call, games in [(rollcast.run, dict(games=400)), (rollcast.replay, dict(game=17))]:
            with pytest.raises(KeyError, match="not this one") as caught:
                call("battleships", strategy=strategy, **games, **SMALL)
            shown = "".join(traceback.format_exception(caught.value))
            assert "picky failed in game 17" in shown and ", in picky" in shown


def test_only_the_failed_games_are_forfeited():
    for strategy in failing_twins([2, 17, 30]):
        result = rollcast.run(
            "battleships", strategy=strategy, on_failure="forfeit", games=50, **SMALL
        )
        assert result.failures["index"].tolist() == [2, 17, 30]
        assert result.failures["reason"][0] == "it raised KeyError: 'not this one'"


@pytest.mark.parametrize(
    ("strategy", "error", "words"),
    [
        (lambda view: (0, 0), rollcast.StrategyError, "game 0: it fired at a1, which was already"),
        (lambda view: (-1, 0), rollcast.StrategyError, r"\(-1, 0\), which is off the board"),
        (lambda view: 30, rollcast.StrategyError, "cell 30, which is off the board"),
        (lambda view: None, TypeError, "must return .* not None"),
        (lambda view: (0.0, 1.0), TypeError, "whole numbers"),
        (rollcast.batched(lambda views: views.seed * 0), rollcast.StrategyError, "already tried"),
        (rollcast.batched(lambda views: views.seed * 0.0), TypeError, "not float64"),
        # This one is right for a single game, and must not be played that way unnoticed.
        (rollcast.batched(lambda views: [views.possible.argmax()]), ValueError, r"shape \(9,\)"),
    ],
)
def test_a_wrong_shot_is_explained(strategy, error, words):
    with pytest.raises(error, match=words):
        rollcast.run("battleships", strategy=strategy, games=9, **SMALL)


def test_a_cell_may_be_any_kind_of_pair():
    for kind in [list, np.array]:
        moves = moves_of(lambda view, kind=kind: kind(mine(view)), games=3, **SMALL)
        assert moves.equals(moves_of(mine, games=3, **SMALL))


def test_a_built_in_name_is_refused_with_a_way_out():
    def hunt(view):
        return first(view)

    with pytest.raises(ValueError, match="strategy.*built-in.*dict"):
        rollcast.run("battleships", strategy=hunt)


@pytest.mark.parametrize("served", ["mine", "rollcast.batched(many)"])
def test_a_served_strategy_plays_as_in_the_process(served):
    Path("bot.py").write_text(
        f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n"
        f"from test_strategies import *\nrollcast.serve({served})\n"
    )
    keywords = SMALL | dict(games=20, past=2, threads=1)
    bot = rollcast.run(
        "battleships", bot={"it": [sys.executable, "bot.py"]}, moves=True, **keywords
    )
    assert bot.moves.equals(moves_of(mine, **keywords))


def test_a_served_strategy_may_print_and_shows_its_exception():
    code = (
        "import rollcast; rollcast.serve(lambda v: print('hm') or 1 // (0 ** int(v.board.sum())))"
    )
    with pytest.raises(rollcast.StrategyError, match="ZeroDivisionError"):
        rollcast.run("battleships", bot={"it": [sys.executable, "-c", code]}, games=1)
