"""Shows the notices and the progress of a running call."""

import logging
import sys
import time
import warnings
from collections.abc import Callable
from types import FrameType
from typing import Literal

Progress = Literal["auto", "bar", "lines", "none"] | bool | Callable[[int, int], object]

_BAR_WIDTH = 24
_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN = {"bar": 0.2, "lines": 10.0}


class Watcher:
    """Hears from the native module, on the calling thread."""

    def __init__(self, progress: Progress = "none") -> None:
        self._started = self._due = time.monotonic()
        self._drawn = 0
        if isinstance(progress, bool):
            progress = "bar" if progress else "none"
        elif progress == "auto":
            is_watched = "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())
            progress = "bar" if is_watched else "none"
            self._due += _QUIET_SECONDS
        elif progress not in ("bar", "lines", "none") and not callable(progress):
            raise ValueError(
                f"invalid progress {progress!r}: it must be 'auto', 'bar', 'lines', 'none', "
                "True, False or a function"
            )
        self._progress = progress

    def tell(self, text: str) -> None:
        logging.getLogger("rollcast").info(text)

    def warn(self, text: str) -> None:
        self.clear()
        frame: FrameType | None = sys._getframe()
        level = 1
        while frame and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(text, stacklevel=level)

    def advance(self, done: int, total: int) -> None:
        now = time.monotonic()
        if done == 0 or self._progress == "none":
            return
        if callable(self._progress):
            self._progress(done, total)
        elif now >= self._due:
            self._due = now + _SECONDS_BETWEEN[self._progress]
            left = (now - self._started) * (total - done) / done
            status = f"{done / total:4.0%}  {done:,} of {total:,}, {left:,.0f} s left"
            if self._progress == "lines":
                print(status, file=sys.stderr, flush=True)
            else:
                bar = "#" * (_BAR_WIDTH * done // total)
                self._draw(f"{bar:-<{_BAR_WIDTH}} {status}")

    def clear(self) -> None:
        """Takes the bar off the screen."""
        if self._drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        print(f"\r{line:{self._drawn}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._drawn = len(line)
