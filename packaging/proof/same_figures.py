"""same_figures.py ENDING FIRST.csv SECOND.csv: fails unless the tables agree in every column whose name so ends."""

import csv
import sys
from pathlib import Path

TOLERANCE = 0.001


def figures(path: str, ending: str) -> list[float]:
    rows = csv.DictReader(Path(path).read_text().splitlines())
    return [float(cell) for row in rows for column, cell in row.items() if column.endswith(ending) and cell]


def main() -> int:
    ending, *paths = sys.argv[1:]
    first, second = (figures(path, ending) for path in paths)
    largest = max(abs(one - other) for one, other in zip(first, second, strict=True))
    print(f"{len(first)} values of *{ending} differ by at most {largest:.2g}")
    return 0 if largest <= TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
