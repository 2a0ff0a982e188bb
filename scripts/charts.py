"""The charts of plot.py. Each takes a table with an added column, `exact`."""

import math
import textwrap
from collections.abc import Callable, Collection, Iterator
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

Chart = Callable[[pd.DataFrame], Figure]

SWEPT = ["size", "width", "start", "length", "legs"]
RULES = ["enter", "sixes", "void", "overshoot", "jumps", "move", "capture"]
RULES += ["fleet", "touching", "feedback", "placement"]
SETUP = ["game", "strategy", *SWEPT, *RULES, "revision", "seed"]
MOVES = {"ludo": "turns", "pix": "legs", "battleships": "shots"}
OUTCOMES = {"mat": "Mat wins", "pat": "Pat wins", "draw": "Draws"}
# Okabe and Ito's colour-blind-safe palette, less its faint yellow.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7", "#000000"]
MAX_SERIES, MAX_ROWS, MAX_MAPS = 200, 100, 24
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
    elif "games" in table and "first" not in table and table["games"].nunique() == 1:
        common.append(f"{table['games'].max():,.0f} games")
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
        figure.legend(
            handles=keys,
            loc="outside lower center",
            ncols=math.ceil(len(keys) / math.ceil(len(keys) / columns)),
            frameon=False,
            handlelength=1.4,
            columnspacing=1.2,
        )


def shares(table: pd.DataFrame) -> pd.DataFrame:
    """Each bin's share of its setup's games, from counts, single games or a law."""
    weight = pd.Series(1.0, index=table.index)
    for name in {"count", "probability"} & set(table.columns):
        weight = table[name].fillna(weight)
    keys = [*setup(table), "exact"]
    bins = (
        table.assign(share=weight)
        .groupby([*keys, "outcome", "moves"], dropna=False, as_index=False)[["share"]]
        .sum()
    )
    bins["share"] /= bins.groupby(keys, dropna=False)["share"].transform("sum")
    return bins


def distribution(table: pd.DataFrame) -> Figure:
    """Histograms and cumulative curves, and the spread of any paired differences."""
    game = table["game"].iloc[0]
    bins = shares(table)
    paired = bins["outcome"] == "difference"
    gaps, bins = bins[paired], bins[~paired]
    if bins.empty:
        raise PlotError("there are differences only, and no games")
    gaps, bins = gaps.assign(label=labels(gaps)), bins.assign(label=labels(bins))
    if game == "pix":
        outcomes = bins["outcome"].replace(OUTCOMES)
        bins["label"] = (outcomes + ", " + bins["label"]).str.removesuffix(", ")
    heights = [1 + 0.22 * gaps["label"].nunique()] if len(gaps) else []
    figure, (top, middle, *bottom) = panels(2.8, 2.5, *heights)

    colours = palette(bins)
    for label, exact, rows in series(bins):
        # Empty bins are left out of the files; a law's far tails would hide its body.
        share = rows.set_index("moves")["share"]
        seen = share.index[share >= share.max() * (1e-4 if exact else 0)]
        moves = np.arange(seen.min() - 1, seen.max() + 2)
        share = share.reindex(moves, fill_value=0)
        for axes, values in (top, share), (middle, share.cumsum()):
            if exact and not bins["exact"].all():
                axes.plot(moves, values, "o", ms=3.5, mec="k", mfc=colours[label])
            else:
                axes.step(moves, values, where="mid", color=colours[label])
    middle.sharex(top)
    for axes, name in (top, "Share of games"), (middle, "Cumulative share"):
        axes.set(xlabel=MOVES[game].capitalize(), ylabel=name, ylim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    if bottom:
        differences(bottom[0], gaps)
    dots = Line2D([], [], ls="", marker="o", ms=4, color="k", label="exact")
    legend(figure, colours, [dots] if bins["exact"].nunique() > 1 else [])
    return figure


def differences(axes: Axes, gaps: pd.DataFrame) -> None:
    names = []
    for y, (label, _, rows) in enumerate(series(gaps)):
        at = np.searchsorted(rows["share"].cumsum(), [0.05, 0.25, 0.5, 0.75, 0.95])
        low, q1, median, q3, high = rows["moves"].to_numpy()[at]
        axes.hlines([y, y], [low, q1], [high, q3], COLOURS[0], linewidths=[1, 7])
        axes.plot(median, y, "o", ms=5, mec="k", mfc="w")
        pair = rows["strategy"].iloc[0]
        name = label if pair in label else f"{pair}, {label}".removesuffix(", ")
        names.append(name.replace(":", " \N{MINUS SIGN} "))
    name_rows(axes, names)
    axes.axvline(0, color="0.4", lw=1)
    axes.set_xlabel("Difference in shots on one fleet (median, middle 50% and 90%)")


def name_rows(axes: Axes, names: list[str]) -> None:
    limit(len(names), MAX_ROWS, "rows")
    axes.set_yticks(range(len(names)), [textwrap.fill(name, 40) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)


def margins(rows: pd.DataFrame, name: str) -> Any:
    """How far a column's 95% interval reaches below and above it."""
    stem = name if f"{name}_low" in rows else "ci"
    ends = rows.reindex(columns=[f"{stem}_low", f"{stem}_high"])
    return ends.sub(rows[name], axis=0).abs().fillna(0).to_numpy().T


def pairs(table: pd.DataFrame) -> Figure:
    """Each pair's mean difference with its interval."""
    names = table["a"] + " \N{MINUS SIGN} " + table["b"] + ", " + labels(table)
    figure, (axes,) = panels(1 + 0.25 * len(table))
    name_rows(axes, list(names.str.removesuffix(", ")))
    errors = margins(table, "mean_diff")
    y = range(len(table))
    axes.errorbar(table["mean_diff"], y, xerr=errors, fmt="o", ms=4, c=COLOURS[0])
    figures = [f"{mean:+.2f}" for mean in table["mean_diff"]]
    axes.secondary_yaxis("right").set_ticks(y, figures)
    axes.axvline(0, color="0.4", lw=1)
    axes.set_xlabel("Mean difference in shots (below 0, the first is better)")
    legend(figure, {"mean with its 95% interval": COLOURS[0]}, [])
    return figure


def duels(table: pd.DataFrame) -> Figure:
    """Each pair's chances in a two-player game."""
    names = table["a"] + " against " + table["b"] + ", " + labels(table)
    figure, (axes,) = panels(1 + 0.25 * len(table))
    name_rows(axes, list(names.str.removesuffix(", ")))
    turns = {"a_first": "shooting first", "a_second": "shooting second"}
    for name, colour, marker in zip(turns, COLOURS, "os", strict=False):
        errors, y = margins(table, name), range(len(table))
        axes.errorbar(table[name], y, xerr=errors, fmt=marker, ms=4, c=colour)
    axes.axvline(0.5, color="0.4", lw=1)
    axes.set_xlabel("Chance of winning, with its 95% interval")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    legend(figure, dict(zip(turns.values(), COLOURS, strict=False)), [])
    return figure


def layouts(table: pd.DataFrame) -> Figure:
    """The shots on each layout that `worst` found."""
    figure, (axes,) = panels(1 + 0.4 * len(table))
    name_rows(axes, list(table["layout"]))
    errors, y = margins(table, "mean"), range(len(table))
    axes.errorbar(table["mean"], y, xerr=errors, fmt="o", ms=4, c=COLOURS[0])
    axes.set_xlabel("Mean shots, with the 95% interval")
    return figure


def shot_times(table: pd.DataFrame) -> Figure:
    """The table of shot_times.py."""
    table = table.assign(label=table["strategy"] + ", " + table["rules"])
    figure, (axes,) = panels(3.5)
    colours = palette(table)
    for label, _, rows in series(table):
        axes.plot(rows["size"], rows["nanoseconds"], c=colours[label])
    axes.set(xlabel="Size", ylabel="Nanoseconds a shot", ylim=(0, None))
    legend(figure, colours, [])
    return figure


def summary(table: pd.DataFrame) -> Figure:
    """Means or pix's shares: along the longest sweep, else a row for each setup."""
    means = {"mean": f"Mean {MOVES[table['game'].iloc[0]]}"}
    measures = OUTCOMES if set(OUTCOMES) <= set(table.columns) else means
    swept = [name for name in SWEPT if name in table and table[name].nunique() > 1]
    x = max(swept, key=lambda name: table[name].nunique(), default="")
    table = table.assign(label=labels(table, skip=[x])).sort_values(setup(table))
    names = list(table["label"].unique())
    height = 1.5 + 3 / len(measures) if x else 0.8 + 0.3 * len(names)
    figure, column = panels(*[height] * len(measures))
    colours = palette(table) if x else {}

    for axes, (name, text) in zip(column, measures.items(), strict=True):
        for label, exact, rows in series(table.sort_values(x) if x else table):
            values, errors = rows[name], margins(rows, name)
            colour, y = colours.get(label, COLOURS[0]), [names.index(label)] * len(rows)
            if x and exact:
                marker = "_" if len(rows) == 1 else ""
                axes.plot(rows[x], values, c=colour, lw=1.2, marker=marker, ms=14)
            elif x:
                line = "o" if table["exact"].any() else "o:"
                axes.errorbar(rows[x], values, errors, fmt=line, ms=3.5, c=colour)
            elif exact:
                axes.plot(values, y, "|", ms=14, c="k")
            else:
                axes.errorbar(values, y, xerr=errors, fmt="o", ms=4, c=colour)
        if x:
            axes.set_xlabel(x.capitalize())
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        else:
            name_rows(axes, [name or table["game"].iloc[0] for name in names])
        axis = axes.yaxis if x else axes.xaxis
        axis.set_label_text(text)
        if name in OUTCOMES:
            axis.set_major_formatter(PercentFormatter(1))

    styles = {
        False: Line2D([], [], c="k", ls="", marker="o", label="estimate, 95% interval"),
        True: Line2D(
            [], [], c="k", ls="", marker="_" if x else "|", ms=14, label="exact"
        ),
    }
    legend(figure, colours, [styles[exact] for exact in table["exact"].unique()])
    return figure


def row_name(row: int) -> str:
    """Rows are lettered a to z, then aa, ab and so on."""
    return row_name((row - 1) // 26) + chr(97 + (row - 1) % 26) if row > 0 else ""


def heatmap(table: pd.DataFrame) -> Figure:
    """Where the ships lie, which no strategy changes, and where each strategy fires."""
    ships = labels(table, skip=["strategy", "revision"])
    if table["exact"].nunique() > 1:
        ships = ships.mask(table["exact"], (ships + ", exact").str.removeprefix(", "))
    maps = [("occupied", "Ships", table.assign(label=ships))]
    if "shot" in table:
        fired = table.dropna(subset="shot")
        maps.append(("shot", "Shots", fired.assign(label=labels(fired))))
    count = sum(cells["label"].nunique() for _, _, cells in maps)
    limit(count, MAX_MAPS, "maps")
    across = 2 if count == 4 else min(count, 3)
    down = math.ceil(count / across)
    figure = Figure(figsize=(8, 0.8 + 6.4 * down / across), layout="constrained")

    for name, what, cells in maps:
        low, high = cells[name].min(), cells[name].max()
        for label, _, rows in series(cells):
            board = rows.pivot_table(name, "row", "column", aggfunc="first")
            axes = figure.add_subplot(down, across, len(figure.axes) + 1)
            image = axes.imshow(board, cmap="cividis", vmin=low, vmax=high)
            step = math.ceil(max(board.shape) * across / 15)
            ys, xs = (range(0, length, step) for length in board.shape)
            axes.set_xticks(xs, [str(x + 1) for x in xs])
            axes.set_yticks(ys, [row_name(y + 1) for y in ys])
            title = f"{what}: {label}".removesuffix(": ")
            axes.set(xlabel="Column", ylabel="Row")
            axes.set_title(textwrap.fill(title, 78 // across))
            axes.grid(visible=False)
            bar = axes.inset_axes((1.04, 0, 0.05, 1))
            bar.grid(visible=False)
            figure.colorbar(image, bar, format=PercentFormatter(1))
    figure.supxlabel("Colour: the share of games", fontsize="medium")
    return figure
