"""What the package's functions return."""

from __future__ import annotations

import html
import io
import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from pandas import DataFrame

STREAMED = ("per_game", "moves", "failures")
"""The tables that are written while the games are played."""
ON_REQUEST = (*STREAMED, "heatmap")


def read_table(source: Path | io.BytesIO) -> DataFrame:
    # pandas takes long to import, and neither the command nor a bot needs it.
    import pandas

    # Only an empty field is missing: a strategy may be called `null`.
    return pandas.read_csv(source, keep_default_na=False, na_values=["", "NaN"], low_memory=False)


class Result:
    """The tables, the text and the page of one call.

    Each table has the rows and columns that the command writes for the flag of its name. Asking for
    one that the call does not have raises AttributeError. In a notebook a result shows its page.
    """

    __module__ = "rollcast"

    def __init__(self, report: _native.Report, streamed: Mapping[str, DataFrame | Path]) -> None:
        self._report = report
        self._streamed = streamed

    def _table(self, name: str) -> DataFrame:
        if name in self._streamed:
            kept = self._streamed[name]
            return read_table(kept) if isinstance(kept, Path) else kept
        try:
            return read_table(io.BytesIO(self._report.render(name)))
        except (ValueError, RuntimeError) as error:
            hint = f"; ask for it with {name}=True" if name in ON_REQUEST else ""
            raise AttributeError(f"{error}{hint}") from None

    @cached_property
    def histogram(self) -> DataFrame:
        """A row for each bin, or for each outcome of an exact distribution (``--csv``)."""
        return self._table("csv")

    @property
    def csv(self) -> DataFrame:
        """The same as `histogram`."""
        return self.histogram

    @cached_property
    def summary(self) -> DataFrame:
        """A row for each combination of rules and strategy."""
        return self._table("summary")

    @cached_property
    def ranking(self) -> DataFrame:
        """A row for each strategy, best first, with the ranks that the tests allow."""
        return self._table("ranking")

    @cached_property
    def pairs(self) -> DataFrame:
        """A row for each pair of strategies, with its paired test."""
        return self._table("pairs")

    @cached_property
    def duels(self) -> DataFrame:
        """A row for each pair of strategies, with its chances in a two-player game."""
        return self._table("duels")

    @cached_property
    def mistakes(self) -> DataFrame:
        """A row for each of the costliest shots of a review, worst first."""
        return self._table("mistakes")

    @cached_property
    def heatmap(self) -> DataFrame:
        """A row for each cell. Except in `advise`, it needs ``heatmap=True``."""
        return self._table("heatmap")

    @cached_property
    def per_game(self) -> DataFrame:
        """A row for each game and strategy. It needs ``per_game=True``."""
        return self._table("per_game")

    @cached_property
    def moves(self) -> DataFrame:
        """A row for each shot, in a review with its cost. It needs ``moves=True``."""
        return self._table("moves")

    @cached_property
    def failures(self) -> DataFrame:
        """A row for each forfeited game, with the reason. It needs ``on_failure="forfeit"``."""
        return self._table("failures")

    @cached_property
    def json(self) -> dict[str, Any]:
        """The whole report as data."""
        data: dict[str, Any] = json.loads(self._report.render("json"))
        return data

    @property
    def html(self) -> str:
        """The whole report as one page."""
        return self._report.render("html").decode()

    @property
    def text(self) -> str:
        """What the command prints."""
        return self._report.text()

    @property
    def verdict(self) -> str | None:
        """What the result shows, in a sentence or two."""
        return self.json.get("verdict")

    @property
    def seed(self) -> int | None:
        """The seed of the games that were just played, which was drawn unless it was given."""
        return self._report.seed()

    @property
    def sprt(self) -> dict[str, Any] | None:
        """How the gate stands. Its "decision" is "high" for a pass, "low" for a fail, or None."""
        return self.json.get("sprt")

    def __repr__(self) -> str:
        return self.text.rstrip()

    def _repr_html_(self) -> str:
        # A frame keeps the page's style away from the notebook's.
        fit = "this.style.height = this.contentDocument.documentElement.scrollHeight + 'px'"
        return (
            f'<iframe srcdoc="{html.escape(self.html)}" title="rollcast" onload="{fit}" '
            'style="width: 100%; height: 45rem; border: 0"></iframe>'
        )


class Advice(Result):
    """The best shots in a position, and in `heatmap` each cell's chance of a ship."""

    __module__ = "rollcast"

    @property
    def shot(self) -> str:
        """The best shot, such as ``"f7"``."""
        return str(self.json["shot"])


class Replay(Result):
    """One game, move by move."""

    __module__ = "rollcast"

    @cached_property
    def moves(self) -> DataFrame:
        """A row for each shot, turn or leg."""
        import pandas

        return pandas.DataFrame(self.json["moves"])
