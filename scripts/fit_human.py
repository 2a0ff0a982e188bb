"""Fit the cell weights of the hider `human`, and print them for src/battleships/hiders/human.rs.

    python3 scripts/fit_human.py ROLLCAST

Uniform fleets are reweighted by the product of their cells' weights, and Newton's method finds the
weights under which each cell is occupied as often as people occupy it. That is the distribution of
maximum entropy with those shares.
"""

import argparse
import subprocess

import numpy as np

# The percentage of games with a ship on the cell, from a corner to the centre, averaged over the
# board's symmetries. They are of 59,708 classic fleets in C. Liam Brown's battleship-data (MIT).
SHARES = [
    [17.5, 17.8, 19.2, 18.9, 19.0],
    [16.3, 16.7, 17.1, 17.0],
    [15.8, 15.6, 15.4],
    [15.4, 15.4],
    [15.9],
]
KINDS = [(near, far) for near in range(5) for far in range(near, 5)]
FLEETS = 1_000_000


def kind(row: int, column: int) -> int:
    near, far = sorted([min(row, 9 - row), min(column, 9 - column)])
    return KINDS.index((near, far))


def kinds_under(ship: str) -> list[int]:
    """Return the kind of each cell of a ship such as a1-a5."""
    (top, left), (bottom, right) = (
        (ord(end[0]) - ord("a"), int(end[1:]) - 1) for end in ship.split("-")
    )
    return [kind(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of the hider human.")
    parser.add_argument("program", help="the path of rollcast")
    flags = f"layouts battleships --rules classic -n {FLEETS} --seed 1".split()
    text = subprocess.check_output([parser.parse_args().program, *flags], text=True)
    names, ships = np.unique(text.split(), return_inverse=True)
    of_ship = np.array([np.bincount(kinds_under(name), minlength=15) for name in names])
    counts = of_ship[ships.reshape(FLEETS, -1)].sum(axis=1).astype(float)

    cells = np.bincount(
        [kind(row, column) for row in range(10) for column in range(10)]
    )
    wanted = cells * np.concatenate(SHARES)
    wanted *= counts[0].sum() / wanted.sum()
    # Only ratios matter, so the centre keeps the weight 1.
    counts, wanted, logs = counts[:, :-1], wanted[:-1], np.zeros(14)
    for _ in range(10):
        weights = np.exp(counts @ logs)
        mean = np.average(counts, axis=0, weights=weights)
        logs += np.linalg.solve(np.cov(counts.T, aweights=weights), wanted - mean)
    fitted = iter([*np.exp(logs), 1])
    for row in SHARES:
        print(f"    &[{', '.join(f'{next(fitted):.2f}' for _ in row)}],")


if __name__ == "__main__":
    main()
