"""Set every built-in against lookahead under random rules, and fail if one beats it.

    python3 scripts/never_worse.py ROLLCAST [--sets 200] [--games 300] [--seed 1]

A win must be beyond chance, with Bonferroni's correction for all the pairs together.
"""

import argparse
import csv
import random
import subprocess
import sys

STRATEGIES = "random,hunt,parity,robust,density,adaptive,posterior,lookahead"


def random_rules(dice: random.Random) -> list[str]:
    """Mostly small boards, and fleets from one ship to a crowd."""
    rows = dice.choice([*range(3, 11), *range(5, 15)])
    columns = dice.choice([rows, rows, dice.randint(2, 14)])
    longest = dice.randint(1, min(6, max(rows, columns)))
    ships = dice.randint(1, max(1, min(20, rows * columns // (2 * longest + 1))))
    fleet = sorted((dice.randint(1, longest) for _ in range(ships)), reverse=True)
    touching = dice.choice(["no", "yes", "corners"])
    feedback = dice.choice(["hit", "sunk", "ship", "cells", "bare"])
    return f"--size {rows}x{columns} --fleet {','.join(map(str, fleet))} --touching {touching} --feedback {feedback}".split()


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Look for rules under which lookahead loses."
    )
    parser.add_argument("program", help="the path of rollcast")
    parser.add_argument("--sets", type=int, default=200, help="the rule sets")
    parser.add_argument("--games", type=int, default=300, help="the games under each")
    parser.add_argument(
        "--seed", type=int, default=1, help="of the rules and the games"
    )
    args = parser.parse_args()
    dice, played = random.Random(args.seed), 0
    wins: list[tuple[float, str]] = []
    while played < args.sets:
        rules = random_rules(dice)
        flags = f"--strategy {STRATEGIES} --baseline lookahead -n {args.games} --seed {args.seed} --pairs -"
        command = [args.program, "compare", "battleships", *rules, *flags.split()]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
        # That is a fleet that does not fit.
        if ended.returncode == 2:
            continue
        ended.check_returncode()
        played += 1
        for pair in csv.DictReader(ended.stdout.splitlines()):
            other, sign = (
                (pair["b"], 1) if pair["a"] == "lookahead" else (pair["a"], -1)
            )
            if (gain := sign * float(pair["mean_diff"])) > 0:
                p_value = float(pair["p_value"]) / 2
                wins.append((p_value, f"{other} by {gain:.2f}: {' '.join(rules)}"))
    for p_value, win in sorted(wins)[:10]:
        print(f"p = {p_value:.1e}: {win}")
    bound = 0.05 / (args.sets * STRATEGIES.count(","))
    beyond = sum(p_value < bound for p_value, _ in wins)
    print(f"{beyond} wins over lookahead are beyond chance (p < {bound:.1e})")
    sys.exit(beyond > 0)


if __name__ == "__main__":
    main()
