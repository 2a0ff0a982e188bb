from typing import IO, Any, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._strategies import Entry
from ._watcher import Watcher

__all__ = ["VERSION", "Games", "Report", "Rules", "View", "Views", "call", "flags", "main", "serve"]

VERSION: str

@final
class Rules:
    """The rules that a strategy is told."""

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns of the board."""
    @property
    def fleet(self) -> tuple[int, ...]:
        """The lengths of the ships, longest first."""
    @property
    def touching(self) -> str:
        """Whether ships may touch, as the keyword `touching` spells it."""
    @property
    def feedback(self) -> str:
        """What the shooter is told, as the keyword `feedback` spells it."""
    @property
    def past(self) -> int:
        """The number of past fleets."""

@final
class View:
    """One game as the shooter knows it. It never changes, so it may be kept."""

    @property
    def board(self) -> NDArray[np.int8]:
        """(rows, columns): 0 untried, 1 miss, 2 hit, 3 hit and known to be part of a sunk ship."""
    @property
    def possible(self) -> NDArray[np.bool_]:
        """(rows, columns): untried, and not ruled out by the shared deductions."""
    @property
    def afloat(self) -> tuple[int, ...]:
        """The lengths of the ships that may be afloat, longest first."""
    @property
    def past(self) -> NDArray[np.uint8]:
        """(fleets, rows, columns): 0 for water, else the ship's number, from 1 for the longest."""
    @property
    def seed(self) -> int:
        """The game's seed for the strategy's own random choices."""
    @property
    def rules(self) -> Rules:
        """The rules of the game."""

@final
class Views:
    """Many games at once, as arrays whose first axis is the game. They never change."""

    @property
    def board(self) -> NDArray[np.int8]:
        """(games, rows, columns), marked as in a View."""
    @property
    def possible(self) -> NDArray[np.bool_]:
        """(games, rows, columns): untried, and not ruled out by the shared deductions."""
    @property
    def afloat(self) -> NDArray[np.int64]:
        """(games, ships): the fleet's lengths, longest first, with 0 for a ship known to be sunk."""
    @property
    def past(self) -> NDArray[np.uint8]:
        """(games, fleets, rows, columns), marked as in a View."""
    @property
    def seed(self) -> NDArray[np.uint32]:
        """(games,): each game's seed for the strategy's own random choices."""
    @property
    def rules(self) -> Rules:
        """The rules of the games."""
    def __len__(self) -> int: ...

@final
class Report:
    def render(self, name: str) -> bytes: ...
    def text(self) -> str: ...
    def seed(self) -> int | None: ...

@final
class Games:
    def __new__(
        cls, rules: list[tuple[str, str]], count: int, most_steps: int | None, watcher: Watcher
    ) -> Games: ...
    @property
    def rules(self) -> Rules: ...
    def start(self, at: int, seed: int | None, index: int | None) -> None: ...
    def step_one(
        self, action: SupportsIndex
    ) -> tuple[tuple[NDArray[np.int8], NDArray[np.int8]], bool, bool]: ...
    def step(
        self, actions: ArrayLike
    ) -> tuple[
        tuple[NDArray[np.int8], NDArray[np.int8]],
        NDArray[np.float64],
        NDArray[np.bool_],
        NDArray[np.bool_],
    ]: ...
    def board(self) -> tuple[NDArray[np.int8], NDArray[np.int8]]: ...
    def boards(self) -> tuple[NDArray[np.int8], NDArray[np.int8]]: ...
    def pasts(self) -> NDArray[np.uint8]: ...
    def view(self) -> View: ...
    def views(self) -> Views: ...
    def render(self) -> list[str]: ...

def call(
    command: str,
    game: str,
    rules: list[tuple[str, str]],
    entries: list[Entry],
    keywords: dict[str, Any],
    watcher: Watcher,
) -> Report: ...
def flags(game: str) -> list[tuple[str, str]]: ...
def main(words: list[str]) -> int: ...
def serve(entry: Entry, input: IO[bytes], output: IO[bytes]) -> None: ...
