"""A sample bot: it fires at random, and after a hit it tries the cells around it.

rollcast compare battleships --bot 'mine=python3 bot.py' --strategy mine,density
"""

import random
import string

LETTERS = string.ascii_lowercase
ROWS = [*LETTERS, *(first + second for first in "abc" for second in LETTERS)]


def play(rules: dict[str, str], dice: random.Random) -> None:
    """Fire until the referee says that the game is done."""
    # Only protocol 2 tells a width. Its longer answers still begin with "hit" or "sunk".
    rows, columns = int(rules["size"]), int(rules.get("width", rules["size"]))
    untried = [(row, column) for row in range(rows) for column in range(columns)]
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
    print("ready" if words[1] == "1" else "ready protocol 2", flush=True)
    while (line := input()) != "quit":
        play(rules, random.Random(int(line.split()[1])))


if __name__ == "__main__":
    main()
