"""Battleships as Gymnasium environments. This module needs ``pip install 'rollcast[gymnasium]'``.

An observation is the board as in `rollcast.View`. With ``past=N`` it is a dict of that "board" and
the "past" fleets. An action is a flat cell, and the reward is -1 a shot. A shot at a cell that was
already tried changes nothing but costs as much, and a game is truncated after as many steps as the
board has cells.
"""

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from ._native import View, Views
from ._rules import rule_texts
from ._watcher import Watcher

__all__ = ["BattleshipsEnv", "BattleshipsVectorEnv"]

_SEEDS = 10**15


def _new_games(
    rules: dict[str, Any], count: int, most_steps: int | None, render_mode: str | None
) -> _native.Games:
    if render_mode not in (None, "ansi"):
        raise ValueError(f"invalid render_mode {render_mode!r}: it must be 'ansi' or None")
    return _native.Games(rule_texts("battleships", rules), count, most_steps, Watcher())


def _spaces(rules: _native.Rules) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    """The spaces of one game's observations and actions."""
    board = spaces.Box(0, 3, rules.shape, np.int8)
    actions = spaces.Discrete(rules.shape[0] * rules.shape[1])
    if rules.past == 0:
        return board, actions
    past = spaces.Box(0, len(rules.fleet), (rules.past, *rules.shape), np.uint8)
    return spaces.Dict(board=board, past=past), actions


def _whole(keyword: str, value: Any, low: int, high: int) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{keyword} must be a whole number, not {value!r}")
    if not low <= value <= high:
        raise ValueError(f"invalid {keyword} {value}: it must be from {low} to {high}")
    return operator.index(value)


def _index(keyword: str, value: Any) -> int | None:
    return None if value is None else _whole(keyword, value, 0, _SEEDS - 1)


class BattleshipsEnv(gymnasium.Env[Any, SupportsIndex]):
    """One game at a time: ``gymnasium.make("rollcast/Battleships-v0", rules="classic")``.

    The keywords are the rules, as in `rollcast.run`. ``reset(seed=S)`` starts game 0 of the batch
    with seed S, each later ``reset()`` the next game, and ``reset(options={"game": I})`` game I.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **rules: Any) -> None:
        self._games = _new_games(rules, 1, None, render_mode)
        self._has_past = self._games.rules.past > 0
        self._has_seed = self._is_playing = False
        self.render_mode = render_mode
        self.observation_space, self.action_space = _spaces(self._games.rules)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        seed = _index("seed", seed)
        super().reset(seed=seed)
        if seed is None and not self._has_seed:
            seed = int(self.np_random.integers(_SEEDS))
        self._games.start(0, seed, _index("game", (options or {}).get("game")))
        self._has_seed = self._is_playing = True
        board, mask = self._games.board()
        return self._with_past(board) if self._has_past else board, {"action_mask": mask}

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise ResetNeeded("no game is going on: call reset() first")
        (board, mask), terminated, truncated = self._games.step_one(action)
        self._is_playing = not (terminated or truncated)
        observation = self._with_past(board) if self._has_past else board
        return observation, -1.0, terminated, truncated, {"action_mask": mask}

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each flat cell is untried, as MaskablePPO asks for it."""
        return self._games.board()[1].view(np.bool_)

    def view(self) -> View:
        """What a strategy would be shown now."""
        return self._games.view()

    def render(self) -> Any:
        """The board as text: X is a hit, . a miss, ~ deduced water and ? a possible cell."""
        return self._games.render()[0] if self.render_mode else None

    def _with_past(self, board: NDArray[np.int8]) -> dict[str, Any]:
        return {"board": board, "past": self._games.pasts()[0]}


class BattleshipsVectorEnv(VectorEnv[Any, Any, Any]):
    """Many games at once: ``gymnasium.make_vec("rollcast/Battleships-v0", num_envs=1024)``.

    It steps just as Gymnasium's `SyncVectorEnv` of so many `BattleshipsEnv` would. So
    ``reset(seed=S)`` gives environment ``i`` the batch with seed ``S + i``, and the step after a
    game's last ignores its action, starts the next game and has reward 0.
    """

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        self.num_envs = _whole("num_envs", num_envs, 1, 2**20)
        if max_episode_steps is not None:
            max_episode_steps = _whole("max_episode_steps", max_episode_steps, 1, _SEEDS)
        self._games = _new_games(rules, self.num_envs, max_episode_steps, render_mode)
        self._has_past = self._games.rules.past > 0
        self._has_seeds = False
        self._everywhere = np.ones(self.num_envs, np.bool_)
        self.metadata = BattleshipsEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = render_mode
        self.single_observation_space, self.single_action_space = _spaces(self._games.rules)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Starts a game in each environment, or in those of ``options["reset_mask"]``."""
        seeds, game = self._seeds(seed), _index("game", (options or {}).get("game"))
        chosen = np.asarray((options or {}).get("reset_mask", self._everywhere))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"invalid reset_mask: it must be {self.num_envs} bools")
        if not self._has_seeds and not chosen.all():
            raise ResetNeeded("the first reset() must start all the games, without a reset_mask")
        for at in np.flatnonzero(chosen).tolist():
            if seeds[at] is None and not self._has_seeds:
                seeds[at] = int(self.np_random.integers(_SEEDS))
            self._games.start(at, seeds[at], game)
        self._has_seeds = True
        return self._observe(*self._games.boards())

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        if not self._has_seeds:
            raise ResetNeeded("no games are going on: call reset() first")
        (boards, masks), rewards, terminated, truncated = self._games.step(actions)
        observations, info = self._observe(boards, masks)
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """For each game, whether each flat cell is untried."""
        return self._games.boards()[1].view(np.bool_)

    def views(self) -> Views:
        """What a batched strategy would be shown now."""
        return self._games.views()

    def render(self) -> Any:
        """Each board as text."""
        return tuple(self._games.render()) if self.render_mode else None

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 0:
            first = _whole("seed", seed, 0, _SEEDS - self.num_envs)
            super().reset(seed=first)
            return list(range(first, first + self.num_envs))
        if len(seed) != self.num_envs:
            raise ValueError(f"invalid seed: a list must have {self.num_envs}, not {len(seed)}")
        return [_index("seed", one) for one in seed]

    def _observe(self, boards: Any, masks: Any) -> tuple[Any, dict[str, Any]]:
        info = {"action_mask": masks, "_action_mask": self._everywhere.copy()}
        return {"board": boards, "past": self._games.pasts()} if self._has_past else boards, info
