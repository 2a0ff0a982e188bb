#!/usr/bin/env python3
"""Plot tables of rollcast with pandas and matplotlib. This is an example to copy and adapt."""

import argparse
import sys
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

# The setup columns, which begin each row. A sweep along one of the numbers is drawn as curves.
NUMBERS = ["size", "width", "start", "length", "legs", "past"]
WORDS = ["strategy", "enter", "sixes", "void", "overshoot", "jumps", "move", "capture"]
WORDS += ["fleet", "touching", "feedback", "placement"]
# An older format leaves out the rules that had only one value then.
IMPLIED = {"past": 0, "start": 1, "enter": "any", "sixes": "chain", "jumps": "none"}
IMPLIED |= {"void": "three-sixes", "overshoot": "stay"}
MOVES = {"ludo": "turns", "pix": "legs", "battleships": "shots"}
# A table with one of these columns is drawn as estimates, each with its axis label.
MEASURES = {
    "mean_diff": "Mean shots of the first, minus those of the second",
    "a_first": "Chance that the first wins a duel, if it shoots first",
    "mat": "Share of games that Mat wins",
    "mean": "Mean {moves}",
    "better": "Cost in shots",
}


def read(path: str) -> pd.DataFrame:
    # Names stay text and only an empty cell is missing, since a bot may be called 007 or NA.
    table = pd.read_csv(
        sys.stdin.buffer if path == "-" else path,
        dtype=dict.fromkeys([*WORDS, "a", "b", "revision", "seed"], str),
        keep_default_na=False,
        na_values=[""],
    )
    if (
        "format" not in table
        or table.empty
        or not table["format"].isin([1, 2, 3]).all()
    ):
        raise ValueError(f"{path} has no rows of rollcast's formats 1 to 3")
    # The tables of `rollcast exact` have no seed.
    return table.assign(exact="seed" not in table)


def labels(table: pd.DataFrame, skip: str = "") -> "pd.Series[str]":
    """Name each row by the setup columns that differ within the table."""
    names = [name for name in WORDS + NUMBERS if name in table and name != skip]
    if "width" in table and table["width"].equals(table["size"]):
        names.remove("width")
    if (
        "revision" in table
        and table.groupby(["game", *names])["revision"].nunique().max() > 1
    ):
        names.append("revision")
    text = pd.Series("", index=table.index, dtype=str)
    for name in (name for name in names if table[name].nunique() > 1):
        text += (", " if name == "strategy" else f", {name} ") + table[name].astype(str)
    # A list of jumps would make a legend wider than the picture.
    return text.str.removeprefix(", ").str.wrap(80)


def distributions(table: pd.DataFrame, figure: Figure, moves: str) -> None:
    """Draw --csv or --per-game. A forfeit counts as all the cells of the board."""
    table = table[table["outcome"] != "difference"]
    weights = table.reindex(columns=["count", "probability"]).astype(float)
    table = table.assign(weight=weights.sum(axis=1, min_count=1).fillna(1))
    top, bottom = figure.subplots(2, sharex=True)
    for (label, exact), rows in table.groupby([labels(table), "exact"]):
        shares = rows.groupby("moves")["weight"].sum() / rows["weight"].sum()
        # The files leave empty bins out, and an exact tail is too long to show.
        seen = shares.index[shares > (1e-4 * shares.max() if exact else 0)]
        shares = shares.reindex(range(seen.min() - 1, seen.max() + 2), fill_value=0)
        name = f"{label} ({'exact' if exact else 'played'})".strip()
        for axes, heights in ((top, shares), (bottom, shares.cumsum())):
            axes.step(
                shares.index, heights, "." if exact else "-", where="mid", label=name
            )
    top.set(ylabel="Share of games")
    bottom.set(ylabel="Cumulative share", xlabel=moves.capitalize())
    bottom.legend(fontsize="small")


def heat_maps(table: pd.DataFrame, figure: Figure) -> None:
    """Draw --heatmap: where the ships lie, and where each strategy fires."""
    setups = table.groupby([labels(table), "exact"])
    kinds = [kind for kind in ("occupied", "shot") if kind in table]
    figure.set_figheight(1 + 3.5 * setups.ngroups)
    grid = figure.subplots(setups.ngroups, len(kinds), squeeze=False)
    for row, ((label, exact), cells) in zip(grid, setups, strict=True):
        for axes, kind in zip(row, kinds, strict=True):
            board = cells.groupby(["row", "column"])[kind].mean().unstack()
            figure.colorbar(axes.pcolormesh(board.columns, board.index, board))
            axes.set(
                title=f"{kind}: {label or ('exact' if exact else 'played')}", aspect=1
            )
            axes.invert_yaxis()


def estimates(table: pd.DataFrame, figure: Figure, measure: str, text: str) -> None:
    """Draw values with their 95% intervals: along the longest sweep, or else one in each row."""
    measure = "cost" if measure == "better" else measure
    stem = measure if f"{measure}_low" in table else "ci"
    ends = table.reindex(columns=[f"{stem}_low", f"{stem}_high"]).astype(float)
    margins = ends.sub(table[measure], axis=0).abs().fillna(0)
    along = max(
        (name for name in NUMBERS if name in table),
        key=lambda name: table[name].nunique(),
    )
    names, axes = labels(table, skip=along), figure.subplots()
    for name in ("a", "b", "layout", "index", "cell", "seat"):
        names += f" {name} " + table[name].astype(str) if name in table else ""
    if table[along].nunique() > 1:
        for (label, exact), rows in table.sort_values(along).groupby([names, "exact"]):
            name = f"{label} ({'exact' if exact else 'played'})".strip()
            errors = margins.loc[rows.index].T
            axes.errorbar(
                rows[along],
                rows[measure],
                errors,
                fmt="-" if exact else ".:",
                label=name,
            )
        axes.set(xlabel=along.capitalize(), ylabel=text)
        axes.legend(fontsize="small")
    else:
        names += table["exact"].map({True: " (exact)", False: ""})
        figure.set_figheight(1.5 + 0.3 * len(table))
        axes.errorbar(table[measure], table.index, xerr=margins.T, fmt="o")
        axes.set_yticks(table.index, list(names))
        axes.set(xlabel=text, ylim=(len(table) - 0.5, -0.5))


def plot(paths: list[str], title: str | None) -> Figure:
    tables = [read(path) for path in paths]
    table = pd.concat(tables, ignore_index=True)
    if table["game"].nunique() > 1 or len({"moves" in one for one in tables}) > 1:
        raise ValueError("the files must be tables of one kind, and of one game")
    table = table.fillna(
        IMPLIED | ({"width": table["size"]} if "width" in table else {})
    )
    table = table.astype({name: int for name in NUMBERS if name in table})
    game, figure = table["game"][0], Figure(figsize=(9, 6), layout="constrained")
    figure.suptitle(title or game, parse_math=False)
    if "moves" in table:
        distributions(table, figure, MOVES[game])
    elif "occupied" in table:
        heat_maps(table, figure)
    elif measure := next((name for name in MEASURES if name in table), None):
        estimates(table, figure, measure, MEASURES[measure].format(moves=MOVES[game]))
    else:
        raise ValueError("this example has no plot for that table")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        metavar="FILE",
        help="tables of one kind; - is standard input",
    )
    add(
        "--exact",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="the same from `rollcast exact`",
    )
    add("--title", metavar="TEXT", help="the heading")
    add(
        "-o",
        "--output",
        metavar="PICTURE",
        help="a .png, .svg or .pdf [default: FILE, ending in .png]",
    )
    args = parser.parse_args()
    # In `--exact law.csv shots.csv`, that flag takes both names.
    first = (args.files or args.exact[1:] or ["-"])[0]
    if not args.files + args.exact or (first == "-" and not args.output):
        parser.error("name a FILE to plot, and with - also a PICTURE")
    try:
        figure = plot(args.files + args.exact, args.title)
        figure.savefig(args.output or Path(first).with_suffix(".png"), dpi=125)
    except (OSError, ValueError) as error:
        sys.exit(f"plot.py: {error}")


if __name__ == "__main__":
    main()
