"""Compare this checkout's speed with that of any commit, in games per CPU second on one thread.

    python3 scripts/versus.py COMMIT [--only PATTERN] [--simd NAME]

It builds both, runs each case of benches/cases.txt with the two in turn, and prints the median
ratio. A case is the arguments of `rollcast run`, or a whole `review` command. It plays about half a
second's games unless it has its own -n. The script fails if the two builds write different
histograms of one revision. Run it on an idle machine.
"""

import argparse
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def build(folder: Path) -> Path:
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=folder, check=True)
    return folder / "target/release/rollcast"


def build_commit(commit: str, folder: Path) -> Path:
    tree = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=tree, cwd=folder, check=True)
    return build(folder)


def play(program: Path, case: str, games: int) -> tuple[float, bytes]:
    """Return the CPU seconds of a batch, and its histogram. A review has none."""
    command = case if case.startswith("review") else f"run {case} --csv -"
    flags = ["-n", str(games), "--seed", "1", "-j", "1"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output([program, *command.split(), *flags])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, b"" if command == case else output


def revision(histogram: bytes) -> bytes:
    header, row = (line.split(b",") for line in histogram.splitlines()[:2])
    return row[header.index(b"revision")]


def games_for(seconds: float, program: Path, case: str) -> int:
    """Return about as many games as the program plays in that time."""
    games = 1
    while (taken := play(program, case, games)[0]) < seconds / 3:
        games *= 10 if taken < seconds / 50 else 2
    return max(1, round(games * seconds / taken))


def compare(ours: Path, theirs: Path, case: str, args: argparse.Namespace) -> None:
    case, _, fixed_games = case.partition(" -n ")
    takes_simd = not case.startswith("review")
    flags = f"{case} --simd {args.simd}" if takes_simd else case
    games = int(fixed_games or games_for(args.seconds, theirs, flags))
    ratios, rates = [], []
    for _ in range(args.rounds):
        old, expected = play(theirs, flags, games)
        new, histogram = play(ours, flags, games)
        if histogram != expected and revision(histogram) == revision(expected):
            sys.exit(f"{case}: the two play different games")
        ratios.append(old / new)
        rates.append(games / new)
    ratio, rate = statistics.median(ratios), statistics.median(rates)
    print(f"{case:62} {rate:14,.0f} games/s {ratio:6.2f}x", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Compare this checkout's speed with a commit's."
    )
    parser.add_argument(
        "other", help="a commit, or the path of a rollcast that is built already"
    )
    parser.add_argument(
        "--only", default="", help="run the cases that match this pattern"
    )
    parser.add_argument(
        "--seconds", type=float, default=0.5, help="the length of each run"
    )
    parser.add_argument(
        "--rounds", type=int, default=5, help="the pairs of runs of each case"
    )
    parser.add_argument("--simd", default="auto", help="the back end of both builds")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        other = Path(args.other)
        theirs = (
            other.resolve()
            if other.is_file()
            else build_commit(args.other, Path(folder))
        )
        ours = build(ROOT)
        for case in (ROOT / "benches/cases.txt").read_text().splitlines():
            if re.search(args.only, case):
                compare(ours, theirs, case, args)


if __name__ == "__main__":
    main()
