"""The functions give what the command gives, and refuse wrong arguments by name."""

import doctest
import json
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rollcast

SAME_CALLS = [
    (
        "run ludo --size 10..50:10 -n 2000 --seed 1",
        dict(size=range(10, 51, 10), games=2e3, seed=1),
        "csv summary per-game",
    ),
    (
        "run ludo --size 20,30 --jumps 3:11,15:4 --jumps none -n 1k --seed 1 --shard 2/3",
        dict(size=np.array([20, 30]), jumps=[{3: 11, 15: 4}, {}], games="1k", seed=1, shard=(2, 3)),
        "csv",
    ),
    ("run pix -n 90 --seed 2 --shard 1/3", dict(games=90, seed=2, shard="1/3"), "csv"),
    ("run pix --precision 0.02 --seed 2", dict(precision=0.02, seed=np.int64(2)), "csv summary"),
    (
        "run battleships --size 6x7 --fleet 3,2 --fleet 4 --touching no -n 50 --seed 3 --first 9",
        dict(size="6x7", fleet=[[3, 2], [4]], touching=False, games=50, seed=3, first=9),
        "csv heatmap moves",
    ),
    (
        "compare battleships --rules classic --strategy hunt,adaptive --past 2 -n 100 --seed 4",
        dict(rules="classic", strategy=["hunt", "adaptive"], past=2, games=100, seed=4),
        "csv summary ranking pairs duels per-game",
    ),
    (
        "review battleships --rules classic --strategy hunt,parity -n 4 --seed 5",
        dict(rules="classic", strategy="hunt,parity", games=4, seed=5),
        "summary pairs mistakes moves per-game",
    ),
    (
        "review battleships --size 5 --fleet 3,2 --shots 'a1 miss, b2 hit, c3 miss'",
        dict(size=5, fleet=(3, 2), shots=["a1 miss", "b2 hit", "c3 miss"]),
        "summary mistakes",
    ),
    ("exact ludo --size 12 --players 3", dict(size=12, players=3), "summary"),
    ("exact battleships --size 5 --fleet 3,2", dict(size=5, fleet=[3, 2]), "csv summary heatmap"),
    (
        "advise battleships --size 6 --fleet 3,2 --shots 'c3 hit' --strategy density",
        dict(size=6, fleet="3,2", shots="c3 hit", strategy="density"),
        "heatmap",
    ),
]


@pytest.mark.parametrize(("line", "keywords", "tables"), SAME_CALLS, ids=lambda one: str(one)[:30])
def test_tables_equal_the_commands(command, line, keywords, tables):
    words, tables = shlex.split(line), tables.split()
    command(*words, *[f"--{table}={table}.csv" for table in tables])
    large = {name.replace("-", "_"): True for name in tables if name in "per-game moves heatmap"}
    result = getattr(rollcast, words[0])(words[1], **keywords, **large)
    for table in tables:
        written = pd.read_csv(f"{table}.csv")
        assert len(written) > 0
        frame = getattr(result, table.replace("-", "_"))
        pd.testing.assert_frame_equal(frame, written, check_exact=True)


def test_a_replay_equals_the_commands(command):
    words = ["replay", "battleships", "--seed=7", "--game=12", "--strategy=density", "--brief"]
    game = rollcast.replay("battleships", seed=7, game=12, strategy="density", brief=True)
    assert game.text == command(*words)
    assert game.json == json.loads(command(*words, "--json=-"))
    assert game.moves["cell"].tolist() == [move["cell"] for move in game.json["moves"]]


def test_files_are_written_resumed_and_reported_on():
    whole = rollcast.run("ludo", games=3000, seed=1)
    rollcast.run("ludo", games=1000, seed=1, csv="turns.csv", html="page.html", title="Turns")
    resumed = rollcast.run("ludo", games=3000, seed=1, csv=Path("turns.csv"), resume=True)
    assert resumed.json["games_played"] == 2000
    assert rollcast.report("turns.csv").summary.equals(whole.summary)
    assert "<title>Turns</title>" in Path("page.html").read_text()


def test_a_file_is_verified_and_left_as_it_is():
    played = rollcast.run("ludo", games=1000, seed=1, csv="turns.csv")
    with pytest.raises(rollcast.Error, match="lacks games 1000 to 1999"):
        rollcast.run("ludo", games=2000, seed=1, csv="turns.csv", verify=True)
    stored = rollcast.run("ludo", games=1000, seed=1, csv="turns.csv", verify=True)
    assert stored.histogram.equals(played.histogram)
    with pytest.raises(ValueError, match="`verify` cannot go with `html`"):
        rollcast.run("ludo", csv="turns.csv", verify=True, html="page.html")


def test_a_hider_is_added_from_a_file(command):
    Path("fleets.txt").write_text(command("layouts", "battleships", "-n5", "--seed=1"))
    result = rollcast.run(
        "battleships", layouts={"mine": Path("fleets.txt")}, games=5, per_game=True
    )
    assert sorted(result.per_game["layout"]) == [1, 2, 3, 4, 5]


def test_a_drawn_seed_is_told():
    first = rollcast.run("pix", games=100)
    assert first.histogram.equals(rollcast.run("pix", games=100, seed=first.seed).histogram)


def test_a_notebook_gets_the_page_in_a_frame():
    result = rollcast.run("ludo", games=100, seed=1)
    assert result._repr_html_().startswith('<iframe srcdoc="&lt;!DOCTYPE html&gt;')
    assert "A game takes" in result.verdict and "A game takes" in repr(result)


def test_a_missing_table_says_how_to_get_it():
    result = rollcast.run("battleships", games=10)
    with pytest.raises(AttributeError, match="per_game=True"):
        _ = result.per_game
    assert not hasattr(result, "pairs")


@pytest.mark.parametrize(
    ("error", "keyword", "keywords"),
    [
        (TypeError, "Did you mean 'games'", dict(gmes=5)),
        (TypeError, "overshoot", dict(overshoot="stay")),
        (TypeError, "games", dict(games=[5])),
        (TypeError, "size", dict(size=object())),
        (TypeError, "strategy", dict(strategy=5)),
        (TypeError, "per_game", dict(per_game=3)),
        (TypeError, "sprt", dict(sprt=0.2)),
        (ValueError, "sprt", dict(sprt="0,much")),
        (ValueError, "games", dict(games=0)),
        (ValueError, "games", dict(games=2.5)),
        (ValueError, "seed", dict(seed=-1)),
        (ValueError, "seed", dict(seed=10**30)),
        (ValueError, "size", dict(size=3)),
        (ValueError, "size", dict(size=[])),
        (ValueError, "size", dict(size=range(10, 10**12))),
        (ValueError, "rules", dict(rules="clasic")),
        (ValueError, "strategy", dict(strategy=["hunt", "densty"])),
        (ValueError, "strategy", dict(strategy=[])),
        (ValueError, "threads", dict(threads=0)),
        (ValueError, "progress", dict(progress="loud")),
        (ValueError, "on_failure", dict(on_failure="ignore")),
        (ValueError, "bot_timeout", dict(bot_timeout=-1)),
        (ValueError, "parameter_list", dict(parameter_list={"w": [1, 2]})),
        (ValueError, "baseline", dict(sprt=(0, 1))),
        (ValueError, "csv", dict(resume=True)),
    ],
)
def test_a_wrong_argument_is_named(error, keyword, keywords):
    with pytest.raises(error, match=keyword):
        rollcast.compare("battleships", **{"games": 1} | keywords)


def test_other_failures_have_their_own_exceptions():
    with pytest.raises(ValueError, match="game"):
        rollcast.run("chess")
    with pytest.raises(ValueError, match="advise is for battleships"):
        rollcast.advise("ludo")
    with pytest.raises(ValueError, match="`shots` cannot go with `seed`"):
        rollcast.review("battleships", shots="a1 miss", seed=0)
    with pytest.raises(FileNotFoundError, match="absent.csv"):
        rollcast.report("absent.csv")
    Path("damaged.csv").write_text("nothing of ours\n")
    with pytest.raises(rollcast.Error, match="damaged.csv"):
        rollcast.report("damaged.csv")


def test_a_warning_points_at_the_call():
    with pytest.warns(UserWarning, match="unused") as caught:
        rollcast.replay("ludo", size=20, dice=[1, 6, 5, 6, 2, 5, 6, 6, 6, 4, 2, 1])
    assert caught[0].filename == __file__


def test_progress_ends_at_the_total(capsys):
    seen = []
    rollcast.run("ludo", games=5000, progress=lambda *now: seen.append(now))
    assert seen[-1] == (5000, 5000)
    rollcast.run("ludo", games=5000, progress="bar")
    assert "of 5,000" in capsys.readouterr().err


def test_the_command_has_the_packages_version_and_statuses(command, program):
    assert command("--version").split() == ["rollcast", rollcast.__version__]
    library = rollcast.run("ludo", games=1).json["version"]
    assert rollcast.__version__ == version("rollcast") == library
    wrong = subprocess.run([program, "run", "chess"], capture_output=True, check=False)
    assert wrong.returncode == 2


def test_importing_does_not_load_pandas():
    code = "import sys, rollcast; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("module", [rollcast, rollcast._calls, rollcast._strategies])
def test_the_docstrings_examples_hold(module):
    outcome = doctest.testmod(module)
    assert outcome.attempted > 0 and outcome.failed == 0
