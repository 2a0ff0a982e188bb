"""The charts of plot.py. Each takes a table with an added column, `exact`."""

import math
import textwrap
from collections.abc import Callable
from itertools import product

import numpy as np
import pandas as pd
from figures import (
    COLOURS,
    MAX_MAPS,
    MAX_PANELS,
    MOVES,
    OUTCOMES,
    RULES,
    SWEPT,
    PlotError,
    height_for,
    labels,
    legend,
    limit,
    margins,
    name_rows,
    palette,
    panels,
    series,
    setup,
)
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

Chart = Callable[[pd.DataFrame], Figure]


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
    # Several strategies under several rules get a row of panels for each set of rules.
    rules = [
        name for name in setup(bins) if name not in {"strategy", "revision", "seed"}
    ]
    titles = labels(bins, skip=["strategy", "revision", "seed"])
    is_split = (
        "strategy" in bins and bins["strategy"].nunique() > 1 and titles.nunique() > 1
    )
    bins = bins.assign(
        label=labels(bins, skip=rules if is_split else []),
        title=titles if is_split else "",
    )
    if game == "pix":
        outcomes = bins["outcome"].replace(OUTCOMES)
        bins["label"] = (outcomes + ", " + bins["label"]).str.removesuffix(", ")
    gaps = gaps.assign(label=labels(gaps, skip=["strategy", "revision"]))
    if len(gaps):
        pair = gaps["strategy"].str.replace(":", " \N{MINUS SIGN} ")
        gaps["label"] = (pair + ", " + gaps["label"]).str.removesuffix(", ")
    down = bins["title"].nunique()
    limit(down, MAX_PANELS, "rows of panels")
    heights = [2.2 * down if is_split else 5.3]
    heights += [height_for(set(gaps["label"]))] if len(gaps) else []
    figure = Figure(figsize=(8, sum(heights) + 1.2), layout="constrained")
    parts = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    grid = parts[0].subplots(*((down, 2) if is_split else (2, 1)), sharex=True)

    colours = palette(bins)
    for both, (title, rows) in zip(
        grid.reshape(down, 2), bins.groupby("title", sort=False), strict=True
    ):
        histograms(both, rows, colours)
        both[0].set_title(textwrap.fill(str(title), 40))
        for axes in both:
            axes.set_xlabel(MOVES[game].capitalize())
            axes.tick_params(labelbottom=True)
    if len(gaps):
        differences(parts[1].subplots(), gaps)
    dots = Line2D([], [], ls="", marker="o", ms=4, color="k", label="exact")
    legend(figure, colours, [dots] if bins["exact"].nunique() > 1 else [])
    return figure


def histograms(both: list[Axes], bins: pd.DataFrame, colours: dict[str, str]) -> None:
    """The shares in one panel, and their running sums in the other."""
    for label, exact, rows in series(bins):
        # Empty bins are left out of the files; a law's far tails would hide its body.
        share = rows.set_index("moves")["share"]
        seen = share.index[share >= share.max() * (1e-4 if exact else 0)]
        moves = np.arange(seen.min() - 1, seen.max() + 2)
        share = share.reindex(moves, fill_value=0)
        for axes, values in zip(both, [share, share.cumsum()], strict=True):
            if exact and not bins["exact"].all():
                axes.plot(moves, values, "o", ms=3.5, mec="k", mfc=colours[label])
            else:
                axes.step(moves, values, where="mid", color=colours[label])
    for axes, name in zip(both, ["Share of games", "Cumulative share"], strict=True):
        axes.set(ylabel=name, ylim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def differences(axes: Axes, gaps: pd.DataFrame) -> None:
    names = []
    for y, (label, _, rows) in enumerate(series(gaps)):
        at = np.searchsorted(rows["share"].cumsum(), [0.05, 0.25, 0.5, 0.75, 0.95])
        low, q1, median, q3, high = rows["moves"].to_numpy()[at]
        axes.hlines([y, y], [low, q1], [high, q3], COLOURS[0], linewidths=[1, 7])
        axes.plot(median, y, "o", ms=5, mec="k", mfc="w")
        names.append(label)
    name_rows(axes, names)
    axes.axvline(0, color="0.4", lw=1)
    axes.set_xlabel("Difference in shots (median, middle 50% and 90%)")


def pairs(table: pd.DataFrame) -> Figure:
    """Each pair's mean difference with its interval."""
    names = table["a"] + " \N{MINUS SIGN} " + table["b"] + ", " + labels(table)
    figure, (axes,) = panels(height_for(list(names)))
    name_rows(axes, list(names.str.removesuffix(", ")))
    errors = margins(table, "mean_diff")
    y = range(len(table))
    axes.errorbar(table["mean_diff"], y, xerr=errors, fmt="o", ms=4, c=COLOURS[0])
    texts = [f"{mean:+.2f}" for mean in table["mean_diff"]]
    axes.secondary_yaxis("right").set_ticks(y, texts)
    axes.axvline(0, color="0.4", lw=1)
    axes.set_xlabel("Mean difference in shots (below 0, the first is better)")
    legend(figure, {"mean with its 95% interval": COLOURS[0]}, [])
    return figure


def duels(table: pd.DataFrame) -> Figure:
    """Each pair's chances in a two-player game."""
    names = table["a"] + " against " + table["b"] + ", " + labels(table)
    figure, (axes,) = panels(height_for(list(names)))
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
    figure, (axes,) = panels(height_for(list(table["layout"])))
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


def review(table: pd.DataFrame) -> Figure:
    """Each strategy's mean with and without luck, and where it loses its shots."""
    names = list(labels(table).replace("", table["strategy"].iloc[0]))
    figure, (top, bottom) = panels(*[height_for(names)] * 2)
    y, left = np.arange(len(table)), np.zeros(len(table))
    means = {
        "as played": ("mean", "se", -0.15),
        "adjusted": ("adjusted", "adjusted_se", 0.15),
    }
    styles = []
    for (text, (mean, se, shift)), marker in zip(means.items(), "os", strict=True):
        if table[mean].notna().any():
            errors = 2 * table[se].fillna(0)
            top.errorbar(table[mean], y + shift, xerr=errors, fmt=marker, ms=4, c="k")
            styles.append(Line2D([], [], c="k", ls="", marker=marker, label=text))
    colours = {}
    for name, colour in zip(
        ["wasted", "lost_searching", "lost_finishing"], COLOURS, strict=False
    ):
        if table[name].notna().any():
            lost = table[name].fillna(0).clip(lower=0).to_numpy()
            bottom.barh(y, lost, 0.6, left, color=colour, zorder=2)
            colours[name.replace("_", " ")] = colour
            left = left + lost
    for axes, text in (
        (top, "Mean shots, \N{PLUS-MINUS SIGN} 2 standard errors"),
        (bottom, "Shots lost in a game"),
    ):
        name_rows(axes, names)
        axes.set_xlabel(text)
    bottom.set_xlim(0, max(1.0, 1.05 * left.max()))
    legend(figure, colours, styles)
    return figure


def mistakes(table: pd.DataFrame) -> Figure:
    """The costliest shots of a review."""
    table = table.nlargest(30, "cost")
    names = [
        f"{row.strategy}, game {row.game_index}, shot {row.shot}: {row.cell} for {row.better}"
        for row in table.rename(columns={"index": "game_index"}).itertuples()
    ]
    figure, (axes,) = panels(height_for(names))
    axes.barh(range(len(table)), table["cost"], 0.6, color=COLOURS[0], zorder=2)
    name_rows(axes, names)
    axes.set_xlabel("Cost in shots, against the better shot")
    return figure


def summary(table: pd.DataFrame) -> Figure:
    """Means or pix's shares: along each swept number, else a row for each setup."""
    means = {"mean": f"Mean {MOVES[table['game'].iloc[0]]}"}
    measures = OUTCOMES if set(OUTCOMES) <= set(table.columns) else means
    table = table.sort_values(setup(table))
    swept = [name for name in SWEPT if name in table and table[name].nunique() > 1]
    if "width" in swept and table["width"].equals(table["size"]):
        swept.remove("width")
    figure, colours = (
        sweep(table, swept, measures) if swept else by_row(table, measures)
    )
    styles = {
        False: Line2D([], [], c="k", ls="", marker="o", label="estimate, 95% interval"),
        True: Line2D(
            [], [], c="k", ls="", marker="_" if swept else "|", ms=14, label="exact"
        ),
    }
    legend(figure, colours, [styles[exact] for exact in table["exact"].unique()])
    return figure


def by_row(
    table: pd.DataFrame, measures: dict[str, str]
) -> tuple[Figure, dict[str, str]]:
    table = table.assign(label=labels(table))
    names = list(table["label"].unique())
    figure, column = panels(*[height_for(names)] * len(measures))
    for axes, (name, text) in zip(column, measures.items(), strict=True):
        for label, exact, rows in series(table):
            y = [names.index(label)] * len(rows)
            if exact:
                axes.plot(rows[name], y, "|", ms=14, c="k")
            else:
                axes.errorbar(
                    rows[name], y, xerr=margins(rows, name), fmt="o", ms=4, c=COLOURS[0]
                )
        name_rows(axes, [name or table["game"].iloc[0] for name in names])
        axes.set_xlabel(text)
        if name in OUTCOMES:
            axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure, {}


def sweep(
    table: pd.DataFrame, swept: list[str], measures: dict[str, str]
) -> tuple[Figure, dict[str, str]]:
    """A column of panels for each swept number, and a row for each value of the other switches."""
    switches = [name for name in RULES if name in table and table[name].nunique() > 1]
    has_curves = len(swept) > 1 or (
        "strategy" in table and table["strategy"].nunique() > 1
    )
    # With nothing else to tell curves apart, the last switch does.
    switches = switches if has_curves else switches[:-1]
    titles = labels(table, skip=[name for name in setup(table) if name not in switches])
    down = titles.nunique() * len(measures)
    limit(down, MAX_PANELS, "rows of panels")
    figure = Figure(
        figsize=(max(8, 4.5 * len(swept)), 1.2 + max(4.5, 2.5 * down)),
        layout="constrained",
    )
    grid = figure.subplots(down, len(swept), squeeze=False)
    colours: dict[str, str] = {}
    for column, x in zip(grid.T, swept, strict=True):
        along = table.assign(label=labels(table, skip=[x, *switches]))
        own = palette(along)
        if len(swept) > 1:
            keys = [Line2D([], [], c=c, label=n) for n, c in own.items()]
            column[0].legend(
                handles=keys[:: 1 + len(keys) // 7],
                fontsize="small",
                ncols=3,
                loc="lower center",
                bbox_to_anchor=(0.5, 1.1),
                frameon=False,
            )
        else:
            colours = own
        places = product(along.groupby(titles, sort=False), measures.items())
        for axes, ((title, rows), (name, text)) in zip(column, places, strict=True):
            curves(axes, rows.sort_values(x), x, name, own)
            axes.set(
                title=textwrap.fill(str(title), 80 // len(swept)),
                xlabel=x.capitalize(),
                ylabel=text,
            )
    return figure, colours


def curves(
    axes: Axes, table: pd.DataFrame, x: str, name: str, colours: dict[str, str]
) -> None:
    for label, exact, rows in series(table):
        if exact:
            marker = "_" if len(rows) == 1 else ""
            axes.plot(
                rows[x], rows[name], c=colours[label], lw=1.2, marker=marker, ms=14
            )
        else:
            line = "o" if table["exact"].any() else "o:"
            axes.errorbar(
                rows[x],
                rows[name],
                margins(rows, name),
                fmt=line,
                ms=3.5,
                c=colours[label],
            )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if name in OUTCOMES:
        axes.yaxis.set_major_formatter(PercentFormatter(1))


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
            write_numbers(
                axes, board, (low + high) / 2, 310 / across / max(board.shape)
            )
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
    meanings = {False: "the share of games", True: "the exact chance"}
    meaning = " or ".join(meanings[exact] for exact in table["exact"].unique())
    meaning = "the chance of a ship" if "advised" in table else meaning
    figure.supxlabel(f"In percent: {meaning}", fontsize="medium")
    return figure


def write_numbers(axes: Axes, board: pd.DataFrame, middle: float, cell: float) -> None:
    """Each cell's percent, if it is so many points wide that this can be read."""
    shares = board.to_numpy(dtype=float)
    places = int(shares.max() < 0.0995)
    if cell >= 7:
        for (y, x), share in np.ndenumerate(shares):
            ink = "k" if share > middle else "w"
            text = f"{100 * share:.{places}f}"
            axes.text(
                x, y, text, c=ink, size=min(11, 0.58 * cell), ha="center", va="center"
            )
