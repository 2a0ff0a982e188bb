"""Time a shot of each fast hunter on every square board from 10 to 100, on one thread.

    python3 scripts/shot_times.py ROLLCAST > results/shot-times.csv

Each figure is the least of several runs, since a busy machine only adds time. The largest step from
one size to the next goes to stderr.
"""

import argparse
import json
import subprocess
import sys
from itertools import product

SIZES = range(10, 101)
SECONDS = 0.04


def play(program: str, flags: str, games: int) -> tuple[float, float]:
    """Return the seconds of a batch, and its mean shots."""
    words = f"run battleships {flags} -n {games} --seed 1 -j 1 --json -".split()
    report = json.loads(subprocess.check_output([program, *words]))
    return report["seconds"], report["results"][0]["mean"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a shot on each size of board.")
    parser.add_argument("program", help="the path of rollcast")
    parser.add_argument("--simd", default="avx2", help="the back end")
    parser.add_argument("--rounds", type=int, default=5, help="the runs of each size")
    args = parser.parse_args()
    print("game,rules,strategy,size,nanoseconds")
    for rules, strategy in product(["classic", "lode"], ["hunt", "parity", "density"]):
        games = dict.fromkeys(SIZES, 32)
        times = dict.fromkeys(SIZES, float("inf"))
        # The first round only finds how many games fill the time.
        for _, size in product(range(1 + args.rounds), SIZES):
            flags = f"--rules {rules} --strategy {strategy} --size {size} --simd {args.simd}"
            seconds, shots = play(args.program, flags, games[size])
            times[size] = min(times[size], 1e9 * seconds / (games[size] * shots))
            games[size] = max(32, round(games[size] * SECONDS / seconds))
        for size in SIZES:
            print(f"battleships,{rules},{strategy},{size},{times[size]:.1f}")
        step, size = max((times[size] / times[size - 1], size) for size in SIZES[1:])
        print(f"{strategy}, {rules}: {step:.2f}x to size {size}", file=sys.stderr)


if __name__ == "__main__":
    main()
