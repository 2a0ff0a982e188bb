"""Strategies that are written in Python."""

import functools
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout
from typing import Any, NamedTuple, Protocol, overload

from . import _native
from ._native import View, Views
from ._rules import listed

_USUAL_BATCH = 256
_LARGEST_BATCH = 65_536


class Aims(Protocol):
    """A strategy as an object. It may also have `begin(seed)` and `hear(cell, answer)`."""

    def aim(self, view: View, /) -> Any: ...


class Batched:
    """A strategy that aims in many games at once. `batched` makes one."""

    __module__ = "rollcast"

    def __init__(self, function: Callable[[Views], Any], size: int = _USUAL_BATCH) -> None:
        if not callable(function):
            raise TypeError(f"batched takes a function, not {function!r}; a size is a keyword")
        if not hasattr(size, "__index__"):
            raise TypeError(f"size must be a whole number, not {size!r}")
        if not 1 <= size <= _LARGEST_BATCH:
            raise ValueError(f"invalid size {size}: it must be from 1 to {_LARGEST_BATCH}")
        functools.update_wrapper(self, function, updated=())
        self.function = function
        """The function that aims."""
        self.size = size
        """The most games that it is given at once."""

    def __call__(self, views: Views) -> Any:
        return self.function(views)


PythonStrategy = Callable[[View], Any] | Aims | type[Aims] | Batched
Strategy = str | PythonStrategy
Strategies = Strategy | Iterable[Strategy] | Mapping[str, Strategy]


@overload
def batched(function: Callable[[Views], Any], /, *, size: int = ...) -> Batched: ...
@overload
def batched(*, size: int = ...) -> Callable[[Callable[[Views], Any]], Batched]: ...
def batched(
    function: Callable[[Views], Any] | None = None, /, *, size: int = _USUAL_BATCH
) -> Batched | Callable[[Callable[[Views], Any]], Batched]:
    """Marks a function as a strategy that aims in up to `size` games at once.

    It gets a `Views`, and returns a flat cell (``row * columns + column``) for each game. Games
    drop out as they end, so take their number from ``len(views)``.

    >>> @batched
    ... def first(views):
    ...     return views.possible.reshape(len(views), -1).argmax(axis=1)
    """
    if function is None:
        return lambda function: Batched(function, size)
    return Batched(function, size)


def serve(strategy: PythonStrategy) -> None:
    """Plays as a bot: speaks the bot protocol on standard input and output until it is dismissed.

    Each of the referee's threads starts a bot of its own, so this is how a slow strategy uses all
    cores. What the strategy prints goes to standard error. Print nothing before this call.
    """
    entry, output = Entry.of(strategy, "bot"), sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        _native.serve(entry, sys.stdin.buffer, output)


class Entry(NamedTuple):
    """A strategy as the native module takes it."""

    name: str
    aim: Callable[[Any], Any]
    begin: Callable[[int], object] | None = None
    hear: Callable[[tuple[int, int], str], object] | None = None
    batch_size: int | None = None

    @classmethod
    def of(cls, strategy: Any, name: str) -> "Entry":
        if isinstance(strategy, type) and hasattr(strategy, "aim"):
            strategy = strategy()
        if isinstance(strategy, Batched):
            return cls(name, strategy.function, batch_size=strategy.size)
        aim = getattr(strategy, "aim", strategy)
        if not callable(aim):
            raise TypeError(
                f"strategy must be a name, a function or an object with aim, not {strategy!r}"
            )
        if isinstance(aim, Batched):
            raise TypeError(
                f"strategy {name} has a batched method; pass batched(the_object.aim) instead"
            )
        return cls(name, aim, getattr(strategy, "begin", None), getattr(strategy, "hear", None))


def name_of(strategy: object) -> str:
    """A strategy's attribute `name`, or else the name of its function or class."""
    if isinstance(strategy, Batched):
        return name_of(strategy.function)
    if isinstance(strategy, functools.partial):
        return name_of(strategy.func)
    names = [strategy, getattr(strategy, "name", None), getattr(strategy, "__name__", None)]
    name = next((name for name in names if isinstance(name, str)), type(strategy).__name__)
    return name.strip("<>_")


def named(strategies: object) -> list[tuple[str, object]]:
    """Each of the strategies that the keyword `strategy` gives, with its name."""
    if isinstance(strategies, Mapping):
        pairs = [(str(name), one) for name, one in strategies.items()]
        if wrong := [name for name, one in pairs if isinstance(one, str) and one != name]:
            raise ValueError(f"invalid strategy {wrong[0]}: only Python strategies can be renamed")
    else:
        # A neural network may be iterable too.
        is_one = callable(strategies) or hasattr(strategies, "aim")
        pairs = [(name_of(one), one) for one in ([strategies] if is_one else listed(strategies))]
    if not pairs:
        raise ValueError("invalid strategy: the list is empty")
    return pairs
