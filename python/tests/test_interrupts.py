"""Ctrl-C ends work that would otherwise last for days."""

import signal
import subprocess
import sys
import threading

import pandas as pd
import pytest

import rollcast

ENDLESS = dict(games=10**14, seed=1)


def interrupt(*_):
    signal.raise_signal(signal.SIGINT)


def test_other_threads_run_and_can_interrupt():
    playing = threading.Event()
    other = threading.Thread(target=lambda: playing.wait() and interrupt())
    other.start()
    with pytest.raises(KeyboardInterrupt):
        rollcast.run("ludo", csv="turns.csv", progress=lambda *_: playing.set(), **ENDLESS)
    other.join()
    assert len(pd.read_csv("turns.csv")) > 0


@pytest.mark.parametrize("strategy", [interrupt, rollcast.batched(interrupt)])
def test_an_interrupted_strategy_does_not_forfeit(strategy):
    with pytest.raises(KeyboardInterrupt):
        rollcast.run("battleships", strategy=strategy, on_failure="forfeit", **ENDLESS)
    assert rollcast.run("battleships", games=5).summary["games"][0] == 5


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no death by a signal")
def test_the_command_saves_its_games_and_dies_of_the_signal(program):
    words = [program, "run", "ludo", "-n1e14", "--csv=turns.csv", "--progress=lines"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL) as child:
        child.stderr.readline()
        child.send_signal(signal.SIGINT)
        said = child.stderr.read().decode()
    assert child.returncode == -signal.SIGINT
    assert "To resume" in said and "Traceback" not in said
