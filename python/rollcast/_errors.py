"""The package's own exceptions. A wrong argument raises ValueError or TypeError instead."""

import sys


class Error(RuntimeError):
    """The call was right, but the work failed: on a damaged file, for instance."""

    __module__ = "rollcast"


class StrategyError(Error):
    """A strategy fired an illegal shot, or a bot failed."""

    __module__ = "rollcast"

    def __init__(self, message: str, strategy: str, game: int) -> None:
        super().__init__(message, strategy, game)
        self.strategy = strategy
        """The name of the strategy."""
        self.game = game
        """The index of the game."""

    def __str__(self) -> str:
        return str(self.args[0])

    def _annotate(self, raised: BaseException) -> None:
        """Makes the traceback of a strategy's own exception name the game."""
        note = f"{self.strategy} failed in game {self.game}"
        if sys.version_info >= (3, 11):
            raised.add_note(note)
        else:
            raised.__cause__ = StrategyError(note, self.strategy, self.game)
