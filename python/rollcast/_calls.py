"""The package's functions. Each takes the flags of the command of its name as keywords."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal, TypeVar

from . import _native
from ._results import ON_REQUEST, STREAMED, Advice, Replay, Result, read_table
from ._rules import joined, listed, rule_texts, spelled
from ._strategies import Entry, Strategies, Strategy, name_of, named
from ._watcher import Progress, Watcher

Count = int | float | str
"""A whole number, which may be written as for the command: ``10**6``, ``1e6`` or ``"1M"``."""
File = str | os.PathLike[str]
Bots = str | Iterable[str] | Mapping[str, str | Sequence[File]]
OnFailure = Literal["stop", "forfeit"]
R = TypeVar("R", bound=Result)

_TABLES = ("csv", "summary", "ranking", "pairs", "duels", "mistakes", "json", "html", *ON_REQUEST)
_BOTS = ("bots", "parameter_list", "bot_timeout", "game_time")
_BATCH = (*_BOTS, "first", "shard", "resume", "verify", "check", "simd", "failures")
_PAGE = ("json", "html", "title", "overwrite")
_RIVALS = ("ranking", "pairs", "duels")
_RARER_KEYWORDS = {
    "run": (*_BATCH, "csv", "summary", *_PAGE),
    "compare": (*_BATCH, "csv", "summary", *_RIVALS, *_PAGE),
    "review": (*_BOTS, "first", "failures", "summary", "mistakes", *_RIVALS, *_PAGE),
    "exact": ("csv", "summary", *_PAGE),
    "advise": ("heatmap", *_PAGE),
    "replay": (*_BOTS, *_PAGE),
    "report": ("csv", "summary", *_RIVALS, *_PAGE),
}
"""The keywords that each function takes beside those of its signature and the game's rules."""


def run(
    game: str,
    *,
    games: Count | None = None,
    seed: Count | None = None,
    strategy: Strategies | None = None,
    bot: Bots | None = None,
    precision: float | None = None,
    on_failure: OnFailure | None = None,
    per_game: bool | File = False,
    moves: bool | File = False,
    heatmap: bool | File = False,
    threads: int | None = None,
    progress: Progress = "auto",
    **keywords: Any,
) -> Result:
    """Plays a batch of games of ``"battleships"``, ``"ludo"`` or ``"pix"``.

    >>> run("ludo", size=range(10, 51, 10), games=10**6, seed=1).summary.shape[0]
    5

    Args:
        games: The games for each combination of rules and strategy.
        seed: The same seed gives the same games. By default it is drawn at random.
        strategy: In Battleships, one or several: see `compare`.
        bot: Other programs that play, as a dict from names to commands.
        precision: Stop once every headline 95% interval is within this margin.
        on_failure: With ``"forfeit"``, a strategy that fails loses that game, and plays on.
        per_game, moves, heatmap: True keeps the table of that name, and a path also writes it.
        threads: The worker threads. By default there is one for each core.
        progress: ``"auto"``, ``"bar"``, ``"lines"``, ``"none"``, or a function of (done, total).
        **keywords: The rules, such as ``rules="classic"`` or ``size=8``, where a list is a sweep,
            and the other flags of ``rollcast run --help``, such as ``csv="shots.csv"``.
    """
    return _call(Result, "run", game, _named(locals()), keywords)


def compare(
    game: str,
    *,
    strategy: Strategies | None = None,
    games: Count | None = None,
    seed: Count | None = None,
    bot: Bots | None = None,
    baseline: Strategy | None = None,
    sprt: Sequence[float] | str | None = None,
    precision: float | None = None,
    on_failure: OnFailure | None = None,
    per_game: bool | File = False,
    moves: bool | File = False,
    heatmap: bool | File = False,
    threads: int | None = None,
    progress: Progress = "auto",
    **keywords: Any,
) -> Result:
    """Lets Battleships strategies hunt the same fleets, and tests each pair.

    >>> def first(view):
    ...     return int(view.possible.argmax())
    >>> result = compare("battleships", strategy=["density", first], games=100, seed=1)
    >>> result.ranking["strategy"].tolist()
    ['density', 'first']

    Args:
        strategy: A list of strategies, or a dict that names them. Each is the name of a built-in
            strategy or a bot, a `batched` function, a function from a `View` to a cell, or an
            object with ``aim(view)`` and perhaps ``begin(seed)`` and ``hear(cell, answer)``.
            A cell is (row, column) from 0, or ``row * columns + column``.
        baseline: Test only the pairs with this strategy.
        sprt: The gate: play until a gain over the baseline of ``low`` shots or less is told from
            one of ``high`` or more. `Result.sprt` has the decision.

    The other keywords are those of `run`. An exception in a Python strategy reaches the caller,
    with a note that names the game. An illegal shot raises `StrategyError`.
    """
    return _call(Result, "compare", game, _named(locals()), keywords)


def review(
    game: str,
    *,
    strategy: Strategies | None = None,
    games: Count | None = None,
    seed: Count | None = None,
    shots: str | Iterable[str] | None = None,
    bot: Bots | None = None,
    baseline: Strategy | None = None,
    sprt: Sequence[float] | str | None = None,
    precision: float | None = None,
    on_failure: OnFailure | None = None,
    per_game: bool | File = False,
    moves: bool | File = False,
    threads: int | None = None,
    progress: Progress = "auto",
    **keywords: Any,
) -> Result:
    """Judges every shot of Battleships strategies: where each loses, and its mean without luck.

    Args:
        shots: Review this one game instead, such as ``"e5 miss, f6 hit, f7 sunk 2"``.

    The other keywords are those of `compare`. See `Result.summary` and `Result.mistakes`.
    """
    given = _named(locals())
    if shots is not None:
        played = ("strategy", "games", "seed", "bot", "baseline", "sprt", "precision", "per_game")
        _refuse_beside("shots", given | keywords, (*played, "moves", "first", "failures", *_BOTS))
    return _call(Result, "review", game, given, keywords)


def exact(
    game: str,
    *,
    games: Count | None = None,
    players: int | None = None,
    heatmap: bool | File = False,
    threads: int | None = None,
    progress: Progress = "auto",
    **keywords: Any,
) -> Result:
    """Works out the answer without sampling.

    >>> round(float(exact("ludo", size=20).summary["mean"][0]), 2)
    10.06

    Args:
        games: Also give the range in which the result of so many games falls 95% of the time.
        players: In Ludo, race so many pieces that take turns.
        heatmap: In Battleships, True also works out each cell's chance of holding a ship.
        **keywords: The rules, and the other flags of ``rollcast exact --help``.
    """
    return _call(Result, "exact", game, _named(locals()), keywords)


def advise(
    game: str,
    *,
    shots: str | Iterable[str] | None = None,
    board: File | None = None,
    strategy: str | None = None,
    **keywords: Any,
) -> Advice:
    """Gives the chances and the best shots in a real game of Battleships.

    >>> advise("battleships", size=5, fleet=[3, 2], shots="a1 hit, b1 miss").shot
    'a2'

    Args:
        shots: The shots so far, in order.
        board: Or a file with the board, where X is a hit, . a miss and ? an untried cell.
        strategy: The built-in strategy whose shot is advised.
        **keywords: The rules, and the other flags of ``rollcast advise --help``.
    """
    given = _named(locals())
    if shots is not None:
        _refuse_beside("shots", given | keywords, ["board"])
    return _call(Advice, "advise", game, given, keywords)


def replay(
    name: str,
    /,
    *,
    seed: Count | None = None,
    game: Count | None = None,
    strategy: Strategy | None = None,
    bot: Bots | None = None,
    dice: str | Iterable[int] | None = None,
    explain: bool = False,
    brief: bool = False,
    **keywords: Any,
) -> Replay:
    """Shows one game of a batch, move by move.

    >>> len(replay("ludo", size=20, dice=[1, 6, 5, 6, 2, 5, 6, 6, 6, 4, 2]).moves)
    7

    Args:
        name: ``"battleships"``, ``"ludo"`` or ``"pix"``.
        seed: The seed of the batch.
        game: The index of the game in the batch, by default 0.
        strategy: In Battleships, the one that plays: see `compare`.
        dice: In Ludo and pix, play with these rolls instead.
        explain: Show the heat map that each shot was chosen from.
        brief: Show a line for each move, and only the last board.
        **keywords: The rules, and the other flags of ``rollcast replay --help``.
    """
    given = _named(locals(), "name")
    if dice is not None:
        _refuse_beside("dice", given | keywords, ["seed", "game"])
    return _call(Replay, "replay", name, given, keywords)


def report(
    *files: File | Iterable[File],
    baseline: str | None = None,
    check: bool = False,
    **keywords: Any,
) -> Result:
    """Reports on stored games, as `run` or `compare` would.

    Args:
        *files: Files that ``csv=`` or ``per_game=`` wrote, or the command's flags of those names.
        baseline: Test only the pairs with this strategy.
        check: Test each histogram against the exact distribution.
        **keywords: The other flags of ``rollcast report --help``.
    """
    if unknown := [name for name in keywords if name not in _RARER_KEYWORDS["report"]]:
        raise TypeError(f"report() got an unexpected keyword argument {unknown[0]!r}")
    if not (paths := [path for some in files for path in listed(some)]):
        raise ValueError("invalid files: name at least one")
    given = {"files": paths, "baseline": baseline, "check": check}
    return _call(Result, "report", "battleships", given, keywords)


def _named(arguments: dict[str, Any], first: str = "game") -> dict[str, Any]:
    """The keywords of a function's signature, from its `locals()`."""
    return {name: value for name, value in arguments.items() if name not in (first, "keywords")}


def _refuse_beside(keyword: str, given: dict[str, Any], others: Iterable[str]) -> None:
    for other in others:
        if given.get(other) is not None and given[other] is not False:
            raise ValueError(f"`{keyword}` cannot go with `{other}`")


def _call(kind: type[R], command: str, game: str, given: dict[str, Any], more: dict[str, Any]) -> R:
    rarer = _RARER_KEYWORDS[command]
    rules = {name: value for name, value in more.items() if name not in rarer}
    texts = rule_texts(game, rules, [*given, *rarer])
    given = given | {name: value for name, value in more.items() if name in rarer}
    given = {name: value for name, value in given.items() if value is not None}
    if game != "battleships" and (command == "advise" or "shots" in given):
        raise ValueError(f"invalid game {game}: {command} is for battleships")
    watcher = Watcher(given.pop("progress", "none"))
    entries = [] if command == "advise" else _take_strategies(given)
    _normalise(given)
    for name in ("resume", "verify"):
        if given.get(name) and isinstance(given.get("csv", False), bool):
            raise ValueError(f"`{name}` needs the path of a file as `csv`")
    if given.pop("verify", False):
        given["verify"] = given.pop("csv")
        _refuse_beside("verify", given, ("resume", "precision", "sprt", "check", *_TABLES))
    elif given.get("on_failure") == "forfeit" and game == "battleships" and not given.get("resume"):
        given.setdefault("failures", True)

    with ExitStack() as stack:
        stack.callback(watcher.clear)
        outputs, scratch = {}, []
        for name in _TABLES:
            wanted = given.pop(name, False)
            if isinstance(wanted, str | os.PathLike):
                outputs[name] = Path(wanted)
            elif not isinstance(wanted, bool):
                raise TypeError(f"{name} must be True, False or a path, not {wanted!r}")
            elif wanted and name in ON_REQUEST:
                folder = tempfile.TemporaryDirectory(prefix="rollcast-", ignore_cleanup_errors=True)
                outputs[name] = Path(stack.enter_context(folder), f"{name}.csv")
                scratch.append(name)
        given["outputs"] = list(outputs.items())
        done = _native.call(command, game, texts, entries, given, watcher)
        streamed = {
            name: read_table(path) if name in scratch else path.absolute()
            for name, path in outputs.items()
            if name in STREAMED and path.is_file()
        }
    return kind(done, streamed)


def _take_strategies(given: dict[str, Any]) -> list[Entry]:
    """Takes the Python strategies out of the keywords, and leaves the names of the others."""
    strategies = named(given.pop("strategy")) if "strategy" in given else []
    texts = [one for _, one in strategies if isinstance(one, str)]
    given["names"] = [name.strip() for text in texts for name in text.split(",")]
    if not isinstance(baseline := given.get("baseline", ""), str):
        names = [name for name, one in strategies if one == baseline]
        given["baseline"] = names[0] if names else name_of(baseline)
    return [Entry.of(one, name) for name, one in strategies if not isinstance(one, str)]


def _normalise(given: dict[str, Any]) -> None:
    """Gives each keyword that has several forms the one that the native module reads."""
    for name in ("shots", "dice"):
        if name in given:
            given[name] = joined(name, given[name])
    for name, separator, number in [("shard", "/", int), ("sprt", ",", float)]:
        if isinstance(text := given.get(name), str):
            try:
                given[name] = [number(part) for part in text.split(separator)]
            except ValueError:
                raise ValueError(f"invalid {name} {text!r}: give a pair of numbers") from None
    if isinstance(bots := given.get("bot"), Mapping):
        given["bot"] = [f"{name}={_command(words)}" for name, words in bots.items()]
    elif bots is not None:
        given["bot"] = listed(bots)
    if isinstance(lists := given.get("parameter_list"), Mapping):
        given["parameter_list"] = [(name, joined(name, one)) for name, one in lists.items()]


def _command(words: object) -> str:
    if isinstance(words, str):
        return words
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([spelled("bot", word) for word in listed(words)])
