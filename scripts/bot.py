"""A sample bot: it fires at random, and after a hit it tries the cells around it.

rollcast compare battleships --bot 'mine=python3 bot.py' --strategy mine,density
"""

import random
import string

LETTERS = string.ascii_lowercase
ROWS = [*LETTERS, *(first + second for first in "abc" for second in LETTERS)]


def play(size: int, dice: random.Random) -> None:
    """Fire until the referee says that the game is done."""
    untried = [(row, column) for row in range(size) for column in range(size)]
    dice.shuffle(untried)
    while True:
        row, column = untried.pop()
        # Without the flush, the shot would never leave this process.
        print(f"{ROWS[row]}{column + 1}", flush=True)
        answer = input()
        if answer == "done":
            return
        if answer != "miss":
            # The neighbours go to the end of the list, where the next shots come from.
            untried.sort(key=lambda at: abs(at[0] - row) + abs(at[1] - column) == 1)


def main() -> None:
    words = input().split()
    rules = dict(zip(words[2::2], words[3::2], strict=True))
    print("ready", flush=True)
    while (line := input()) != "quit":
        play(int(rules["size"]), random.Random(int(line.split()[1])))


if __name__ == "__main__":
    main()
