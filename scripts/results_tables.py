"""Copy results/README.md from standard input, with its tables filled from the CSVs in this folder.

A table follows a comment such as `<!-- FILE.csv: mean by strategy and placement -->`, which names
the column of its figures, then those of its rows and of its columns. It keeps the names in its
header and its first column. With `, least in bold`, the least figure of each column is marked.
"""

import csv
import re
import sys
from pathlib import Path

TABLE = re.compile(
    r"(<!-- (\S+): (\w+) by ([\w+]+) and (\w+)(, least in bold)? -->\n\n)((?:\|.*\n)+)"
)


def filled(table: re.Match[str]) -> str:
    comment, file, figure, row_keys, column_key, marks_least, text = table.groups()
    figures = {
        (", ".join(row[key] for key in row_keys.split("+")), row[column_key]): float(
            row[figure]
        )
        for row in csv.DictReader(Path(file).read_text().splitlines())
    }
    header, rule, *lines = text.splitlines()
    columns = [name.strip(" `") for name in header.split("|")[2:-1]]
    rows = {
        line.split("|")[1]: line.split("|")[1].replace("`", "").strip()
        for line in lines
    }

    def cell(row: str, column: str) -> str:
        value = figures[row, column]
        is_least = value == min(figures[other, column] for other in rows.values())
        return f"**{value:.1f}**" if marks_least and is_least else f"{value:.1f}"

    body = [
        f"|{label}| {' | '.join(cell(row, column) for column in columns)} |"
        for label, row in rows.items()
    ]
    return comment + "\n".join([header, rule, *body, ""])


if __name__ == "__main__":
    sys.stdout.write(TABLE.sub(filled, sys.stdin.read()))
