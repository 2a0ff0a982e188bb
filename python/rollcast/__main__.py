"""The `rollcast` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command that the arguments name, and exits with its status."""
    # The command handles Ctrl-C itself, and then dies of it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    program = "rollcast" if sys.argv[0].endswith(".py") else sys.argv[0]
    sys.exit(_native.main([program, *sys.argv[1:]]))


if __name__ == "__main__":
    main()
