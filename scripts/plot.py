#!/usr/bin/env python3
"""Plot any CSV of rollcast. The columns decide what is drawn."""

import argparse
import sys
from pathlib import Path

import charts
import figures
import matplotlib as mpl
import numpy as np
import pandas as pd

EXAMPLES = """examples:
  plot.py shots.csv
  plot.py uniform.csv sequential.csv -o placement.svg
  plot.py sizes.csv --exact sizes-exact.csv --title 'Ludo by size'
  rollcast run pix --csv - | plot.py - -o pix.png"""

# The columns that mark each table, and the chart that fits it.
TABLES: list[tuple[set[str], charts.Chart]] = [
    ({"adjusted", "wasted"}, charts.review),
    ({"shot", "cell", "better", "cost"}, charts.mistakes),
    ({"outcome", "moves", "count"}, charts.distribution),
    ({"outcome", "moves", "index"}, charts.distribution),
    ({"outcome", "moves", "probability"}, charts.distribution),
    ({"a", "b", "mean_diff", "ci_low", "ci_high"}, charts.pairs),
    ({"a", "b", "a_first", "a_second"}, charts.duels),
    ({"layout", "mean"}, charts.layouts),
    ({"size", "nanoseconds"}, charts.shot_times),
    ({"row", "column", "occupied"}, charts.heatmap),
    ({"mean", "sd"}, charts.summary),
]
WORDS = (set(figures.SETUP) - set(figures.SWEPT)) | {"format", "outcome", "a", "b"}
WORDS |= {"layout", "rules", "cell", "better"}
# One game has no deviation, and so no interval or test.
MAY_BE_EMPTY = {"sd", "se", "ci_low", "ci_high", "p_value", "p_holm"}
# Pooled results have no seed, and a review leaves out what would not hold.
MAY_BE_EMPTY |= {
    "seed",
    "mean",
    "adjusted",
    "adjusted_se",
    "lost_searching",
    "lost_finishing",
}
MAY_BE_EMPTY |= {
    f"a_{turn}_{end}" for turn in ("first", "second") for end in ("low", "high")
}
IMPLIED_BY_FORMAT_1: dict[str, object] = {
    "start": 1,
    "enter": "any",
    "sixes": "chain",
    "void": "three-sixes",
    "overshoot": "stay",
    "jumps": "none",
}


def read(path: str) -> tuple[pd.DataFrame, charts.Chart]:
    """Load and check one file, and choose its chart."""
    try:
        # Only an empty cell is missing: a bot may well be called NA or null.
        table = pd.read_csv(
            sys.stdin.buffer if path == "-" else Path(path),
            dtype=dict.fromkeys(WORDS, str),
            keep_default_na=False,
            na_values=[""],
            low_memory=False,
        )
    except ValueError as error:
        raise figures.PlotError(f"{path}: not a CSV file ({error})") from error

    columns = set(table.columns)
    chart = next((chart for marks, chart in TABLES if marks <= columns), None)
    if chart is charts.shot_times:
        return table.assign(exact=False), chart
    if chart is None or not {"format", "game"} <= columns:
        raise figures.PlotError(f"{path}: these are not the columns of a rollcast file")
    if table.empty:
        raise figures.PlotError(f"{path}: there are no rows")
    for name in table.columns:
        bad = table[name].isna() & (name not in MAY_BE_EMPTY)
        if name not in WORDS:
            numbers = pd.to_numeric(table[name], errors="coerce")
            bad |= table[name].notna() & ~np.isfinite(numbers)
            if name in {"count", "probability"}:
                bad |= numbers < 0
        if bad.any():
            line = int(bad.to_numpy().argmax()) + 2
            raise figures.PlotError(f"{path}, line {line}: bad or missing {name}")
    if not set(table["format"]) <= {"1", "2"}:
        raise figures.PlotError(f"{path}: only formats 1 and 2 are known")
    if not set(table["game"]) <= set(figures.MOVES):
        raise figures.PlotError(
            f"{path}: the game must be {' or '.join(figures.MOVES)}"
        )
    if "seed" not in columns and "strategy" not in columns and chart is charts.heatmap:
        return table.assign(exact=False, advised=True), chart
    return table.assign(exact="seed" not in columns), chart


def combine(paths: list[str], exact: list[str]) -> tuple[pd.DataFrame, charts.Chart]:
    """Stack files that can share one chart."""
    paths = paths + exact
    tables, kinds = zip(*map(read, paths), strict=True)
    for path, one in zip(reversed(exact), reversed(tables), strict=False):
        if not one["exact"].all():
            raise figures.PlotError(f"{path}: not a file of `rollcast exact`")
    for path, kind in zip(paths, kinds, strict=True):
        if kind is not kinds[0]:
            raise figures.PlotError(f"{path} and {paths[0]} are different tables")
    table = pd.concat(tables, ignore_index=True)
    if table["game"].nunique() > 1:
        raise figures.PlotError("one picture cannot show several games")
    if "format" in table and table["format"].nunique() > 1:
        implied = IMPLIED_BY_FORMAT_1 | {"width": table.get("size")}
        table = table.fillna({name: implied[name] for name in implied if name in table})
    return table, kinds[0]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="CSVs of one kind; - is stdin")
    add(
        "--exact",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="CSVs of `rollcast exact` to draw over them",
    )
    add("--title", metavar="TEXT", help="a heading, above the rules")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="PICTURE",
        help="a .png, .svg or .pdf (default: the first FILE, ending in .png)",
    )
    args = parser.parse_args()
    if not args.files:
        # As in `--exact law.csv shots.csv`, where that flag has taken them all.
        if len(args.exact) < 2:
            parser.error("name a FILE to plot")
        args.files, args.exact = args.exact[1:], args.exact[:1]
    if args.output is None:
        if args.files[0] == "-":
            parser.error("-o is needed when reading standard input")
        first = Path(args.files[0])
        args.output = first.parent / f"{first.stem}.png"
    if args.output.suffix.lower() not in {".png", ".svg", ".pdf"}:
        parser.error(f"{args.output} must end in .png, .svg or .pdf")
    return args


def main() -> None:
    args = arguments()
    try:
        table, chart = combine(args.files, args.exact)
        with mpl.rc_context(figures.STYLE):
            figure = chart(table)
            figure.suptitle(figures.heading(table, args.title))
            figure.savefig(args.output)
    except (figures.PlotError, OSError) as error:
        sys.exit(f"plot.py: {error}".strip())


if __name__ == "__main__":
    main()
