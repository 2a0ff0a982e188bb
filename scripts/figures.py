"""What the charts of plot.py share: names for the rows, panels, colours and keys."""

import math
import textwrap
from collections.abc import Collection, Iterator
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

SWEPT = ["size", "width", "start", "length", "legs"]
RULES = ["enter", "sixes", "void", "overshoot", "jumps", "move", "capture"]
RULES += ["fleet", "touching", "feedback", "placement"]
SETUP = ["game", "strategy", *SWEPT, *RULES, "revision", "seed"]
MOVES = {"ludo": "turns", "pix": "legs", "battleships": "shots"}
OUTCOMES = {"mat": "Mat wins", "pat": "Pat wins", "draw": "Draws"}
# Okabe and Ito's colour-blind-safe palette, less its faint yellow.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7", "#000000"]
MAX_SERIES, MAX_ROWS, MAX_MAPS, MAX_PANELS = 200, 200, 24, 24
STYLE: dict[Any, Any] = {
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": "0.9",
    "savefig.dpi": 125,
    "text.parse_math": False,  # dollar signs in a title are not TeX
}


class PlotError(Exception):
    """The input cannot be drawn; the message says why."""


def limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise PlotError(f"{count} {what} do not fit one picture; {most} do")


def setup(table: pd.DataFrame) -> list[str]:
    return [name for name in SETUP if name in table]


def labels(table: pd.DataFrame, skip: Collection[str] = ()) -> "pd.Series[str]":
    """Name each row by the setup columns that differ within the table."""
    names = [c for c in setup(table) if c not in skip and table[c].nunique() > 1]
    if "width" in names and table["width"].equals(table["size"]):
        names.remove("width")
    # A revision matters only between results of one strategy.
    if "revision" in names and "strategy" in table:
        revisions = table.groupby("strategy")["revision"].nunique()
        names = [c for c in names if c != "revision" or revisions.max() > 1]
    text = pd.Series("", index=table.index, dtype=str)
    for name in names:
        prefix = ", " if name == "strategy" else f", {name} "
        text += (prefix + table[name].astype(str)).where(table[name].notna(), "")
    return text.str.removeprefix(", ")


def heading(table: pd.DataFrame, title: str | None) -> str:
    """The title, then whatever all rows have in common."""
    common = [
        f"{name} {table[name].dropna().iloc[0]}".removeprefix("game ")
        for name in setup(table)
        if name != "revision" and table[name].nunique() == 1
    ]
    if table["exact"].all():
        common.append("exact")
    elif "advised" in table:
        common.append("given the answers so far")
    elif "games" in table and "first" not in table and table["games"].nunique() == 1:
        games = table["games"].max()
        common.append("1 game" if games == 1 else f"{games:,.0f} games")
    rules = ", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in common)
    return "\n".join(textwrap.wrap(title or "", 72) + textwrap.wrap(rules, 72))


def panels(*heights: float) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(8, sum(heights) + 1.2), layout="constrained")
    grid = figure.add_gridspec(len(heights), height_ratios=heights)
    return figure, [figure.add_subplot(grid[i]) for i in range(len(heights))]


def palette(table: pd.DataFrame) -> dict[str, str]:
    names = list(table["label"].unique())
    limit(len(names), MAX_SERIES, "curves")
    ramp = mpl.colormaps["viridis"](np.linspace(0, 0.9, len(names)))
    colours = COLOURS if len(names) <= len(COLOURS) else map(to_hex, ramp)
    return dict(zip(names, colours, strict=False))


def series(table: pd.DataFrame) -> Iterator[tuple[str, bool, pd.DataFrame]]:
    for _, rows in table.groupby(["label", "exact"], sort=False):
        yield rows["label"].iloc[0], rows["exact"].iloc[0], rows


def legend(figure: Figure, colours: dict[str, str], styles: list[Line2D]) -> None:
    """A key to the colours (a sample of them, in a long sweep) and line styles."""
    keys = [Line2D([], [], color=c, lw=3, label=n) for n, c in colours.items() if n]
    keys = keys[:: 1 + len(keys) // 25] + styles
    if keys:
        widest = max(len(str(key.get_label())) for key in keys)
        columns = max(1, 96 // (widest + 6))
        rows = math.ceil(len(keys) / columns)
        figure.set_figheight(figure.get_figheight() + 0.23 * (rows - 1))
        figure.legend(
            handles=keys,
            loc="outside lower center",
            ncols=math.ceil(len(keys) / rows),
            frameon=False,
            handlelength=1.4,
            columnspacing=1.2,
        )


def height_for(names: Collection[str]) -> float:
    """That of a panel with a row for each name, so that no two overprint."""
    limit(len(names), MAX_ROWS, "rows")
    lines = max(len(textwrap.wrap(name, 40)) for name in names)
    return 0.8 + len(names) * (0.1 + 0.19 * max(lines, 1))


def name_rows(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), [textwrap.fill(name, 40) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)


def margins(rows: pd.DataFrame, name: str) -> Any:
    """How far a column's 95% interval reaches below and above it."""
    stem = name if f"{name}_low" in rows else "ci"
    ends = rows.reindex(columns=[f"{stem}_low", f"{stem}_high"])
    return ends.sub(rows[name], axis=0).abs().fillna(0).to_numpy().T
