"""Parallel Monte Carlo benchmarks of Battleships, Ludo and pix.

Each function is the command of its name, and each keyword the flag of its name:

>>> import rollcast
>>> rollcast.run("ludo", size=[10, 20], games=1000, seed=1).summary["size"].tolist()
[10, 20]

A Battleships strategy may be a Python function: see `compare`, `batched` and `serve`. If Gymnasium
is installed, importing this package registers the environment ``rollcast/Battleships-v0``.
"""

from importlib.util import find_spec as _find_spec

from ._calls import advise, compare, exact, replay, report, review, run
from ._errors import Error, StrategyError
from ._native import VERSION as _VERSION
from ._native import Rules, View, Views
from ._results import Advice, Replay, Result
from ._strategies import Batched, batched, serve

__version__ = _VERSION
__all__ = [
    "Advice",
    "Batched",
    "Error",
    "Replay",
    "Result",
    "Rules",
    "StrategyError",
    "View",
    "Views",
    "advise",
    "batched",
    "compare",
    "exact",
    "replay",
    "report",
    "review",
    "run",
    "serve",
]


def _register() -> None:
    import gymnasium

    if "rollcast/Battleships-v0" not in gymnasium.registry:
        gymnasium.register(
            "rollcast/Battleships-v0",
            entry_point="rollcast.envs:BattleshipsEnv",
            vector_entry_point="rollcast.envs:BattleshipsVectorEnv",
        )


if _find_spec("gymnasium"):
    _register()
