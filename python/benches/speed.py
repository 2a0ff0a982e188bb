"""Measures the shots a second of each way into Python, against a bot behind pipes.

All play `classic` on one thread. Each figure is the median of several rounds, which take turns.
The exit status is 1 if a ratio is below its target.
"""

import statistics
import sys
import time
from typing import Any

import gymnasium

import rollcast

ROUNDS = 5
ENVIRONMENT = "rollcast/Battleships-v0"


def function(view: rollcast.View) -> Any:
    return divmod(int(view.possible.argmax()), view.board.shape[1])


@rollcast.batched
def twin(views: rollcast.Views) -> Any:
    return views.possible.reshape(len(views), -1).argmax(axis=1)


def in_a_batch(games: int, **who: Any) -> float:
    """The batch's own clock leaves out the start of a bot's process."""
    result = rollcast.run(
        "battleships", rules="classic", games=games, seed=1, threads=1, progress="none", **who
    )
    return float(games * result.summary["mean"][0] / result.json["seconds"])


def pipes() -> float:
    return in_a_batch(
        1000, bot={"own": [sys.executable, "-m", "rollcast", "bot", "--strategy=hunt"]}
    )


def single_environment(shots: int = 400_000) -> float:
    env = gymnasium.make(ENVIRONMENT, rules="classic")
    _, info = env.reset(seed=1)
    started = time.perf_counter()
    for _ in range(shots):
        _, _, terminated, _, info = env.step(info["action_mask"].argmax())
        if terminated:
            _, info = env.reset()
    return shots / (time.perf_counter() - started)


def vector_environment(steps: int = 5000) -> float:
    """A step that only starts a game has reward 0, and so is not counted.

    The mask is read as bools, as the twin reads its own: NumPy's argmax of int8 is far slower.
    """
    envs = gymnasium.make_vec(ENVIRONMENT, num_envs=1024, rules="classic")
    _, info = envs.reset(seed=1)
    shots, started = 0.0, time.perf_counter()
    for _ in range(steps):
        _, rewards, _, _, info = envs.step(info["action_mask"].view(bool).argmax(axis=1))
        shots -= rewards.sum()
    return shots / (time.perf_counter() - started)


CASES = [
    ("rollcast bot behind pipes", pipes, 1),
    ("A trivial function", lambda: in_a_batch(10_000, strategy=function), 8),
    ("Its batched twin", lambda: in_a_batch(100_000, strategy=twin), 80),
    ("The single environment", single_environment, 6),
    ("The vector environment, 1,024 games", vector_environment, 100),
]


def main() -> int:
    rounds = [[measure() for _, measure, _ in CASES] for _ in range(ROUNDS)]
    rates = [statistics.median(of_case) for of_case in zip(*rounds, strict=True)]
    print(f"{'':36} {'shots/s':>11} {'ratio':>6} {'target':>6}")
    missed = False
    for (name, _, target), rate in zip(CASES, rates, strict=True):
        print(f"{name:36} {rate:11,.0f} {rate / rates[0]:6.1f} {target:6}")
        missed |= rate / rates[0] < target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
