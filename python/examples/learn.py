"""Learns to hunt from the moves of `density`, with NumPy alone, and ranks the result.

The policy is one small network that scores every cell from the cells in line with it, so it is a
convolution. It is trained to give the teacher's shot the highest score (behavioural cloning).

    pip install 'rollcast[gymnasium]' matplotlib
    python learn.py ranking.png
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import rollcast

Array = NDArray[Any]

RULES, SIDE = "classic", 10
REACH = 4  # A ship of five cells reaches so far beyond any one of them.
HIDDEN, MINIBATCH = 32, 64
UNTRIED, OPEN_HIT = 0, 2


def lessons(games: int, seed: int) -> tuple[Array, Array, Array]:
    """Each board that `density` saw, with the ships afloat and the cell that it chose."""
    moves = rollcast.run(
        "battleships", rules=RULES, strategy="density", games=games, seed=seed, moves=True
    ).moves
    rows = moves["cell"].str[0].map(ord) - ord("a")
    cells = (rows * SIDE + moves["cell"].str[1:].astype(int) - 1).to_numpy()
    # The environment deals the same games, so firing the logged shots again shows their boards.
    envs: Any = gymnasium.make_vec("rollcast/Battleships-v0", num_envs=1, rules=RULES)
    boards, afloat = [], []
    for game, shot, cell in zip(moves["index"], moves["shot"], cells, strict=True):
        if shot == 1:
            envs.reset(seed=seed, options={"game": game})
        views = envs.views()
        boards.append(views.board)
        afloat.append(views.afloat)
        envs.step([cell])
    return np.concatenate(boards), np.concatenate(afloat), cells


def features(boards: Array, afloat: Array) -> Array:
    """For each board and cell: the untried cells and open hits in line, and the ships afloat."""
    planes = np.stack([boards == UNTRIED, boards == OPEN_HIT], axis=-1)
    planes = np.pad(planes, [(0, 0), (REACH, REACH), (REACH, REACH), (0, 0)])
    steps = [step for step in range(2 * REACH + 1) if step != REACH]
    parts = [planes[:, step : step + SIDE, REACH:-REACH] for step in steps]
    parts += [planes[:, REACH:-REACH, step : step + SIDE] for step in steps]
    ships = np.c_[afloat > 0, np.ones(len(boards), bool)]  # The last is the bias.
    parts.append(np.broadcast_to(ships[:, None, None], (*boards.shape, ships.shape[1])))
    return np.concatenate(parts, axis=-1).reshape(len(boards) * SIDE**2, -1).astype(np.float32)


def forward(weights: list[Array], inputs: Array, boards: Array) -> tuple[Array, Array]:
    """The hidden layer, and the score of each cell."""
    hidden = np.maximum(inputs @ weights[0], 0)
    scores = (hidden @ weights[1]).reshape(len(boards), -1)
    return hidden, np.where(boards.reshape(len(boards), -1) == UNTRIED, scores, -np.inf)


def train(boards: Array, afloat: Array, cells: Array, steps: int) -> list[Array]:
    """Minimises the cross-entropy of the teacher's shots, with Adam."""
    rng = np.random.default_rng(1)
    shapes = [(features(boards[:1], afloat[:1]).shape[1], HIDDEN), (HIDDEN,)]
    weights = [0.2 * rng.standard_normal(shape, np.float32) for shape in shapes]
    means, squares = [0 * w for w in weights], [0 * w for w in weights]
    for step in range(1, steps + 1):
        picked = rng.integers(len(cells), size=MINIBATCH)
        inputs = features(boards[picked], afloat[picked])
        hidden, scores = forward(weights, inputs, boards[picked])
        errors = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors /= errors.sum(axis=1, keepdims=True)
        errors[np.arange(MINIBATCH), cells[picked]] -= 1
        errors = errors.reshape(-1) / MINIBATCH
        gradients = [inputs.T @ (np.outer(errors, weights[1]) * (hidden > 0)), hidden.T @ errors]
        rate = 0.02 * (1 - step / steps) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for weight, mean, square, gradient in zip(weights, means, squares, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-8)
    return weights


def plot(result: rollcast.Result, path: str) -> None:
    ranking = result.ranking[::-1]
    figure = Figure(figsize=(6, 2.6), layout="constrained")
    axes = figure.subplots()
    colours = ["#d55e00" if name == "learned" else "#0072b2" for name in ranking["strategy"]]
    margins = ranking["ci_high"] - ranking["mean"]
    bars = axes.barh(ranking["strategy"], ranking["mean"], xerr=margins, color=colours)
    axes.bar_label(bars, fmt="%.1f", padding=3)
    axes.set_xlabel(f"Mean shots under {RULES} rules, with 95% intervals (fewer is better)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=150)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("picture", help="where the plot goes, such as ranking.png")
    parser.add_argument("--games", type=int, default=2000, help="to learn from, and to rank on")
    parser.add_argument("--steps", type=int, default=4000, help="of training")
    arguments = parser.parse_args()

    weights = train(*lessons(arguments.games, seed=1), arguments.steps)

    @rollcast.batched
    def learned(views: rollcast.Views) -> Any:
        _, scores = forward(weights, features(views.board, views.afloat), views.board)
        return scores.argmax(axis=1)

    # Another seed gives fleets that the training never saw.
    rivals = ["random", "hunt", "parity", "density"]
    result = rollcast.compare(
        "battleships", rules=RULES, strategy=[learned, *rivals], games=arguments.games, seed=2
    )
    columns = ["rank", "strategy", "mean", "ci_low", "ci_high"]
    print(result.ranking[columns].round(2).to_string(index=False))
    plot(result, arguments.picture)


if __name__ == "__main__":
    main()
