"""Writes seeded tables of payoffs as CSV, and prints nashpy's solution of each as a line of JSON.

usage: nashpy_tables.py FOLDER
"""

import json
import sys
import time
from pathlib import Path

import nashpy
import numpy as np

SMALL_TABLES = 300
LARGE_TABLES = 10


def main() -> None:
    """Half the tables are of small whole numbers, which tie and make the programme degenerate."""
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(1770)
    for number in range(SMALL_TABLES + LARGE_TABLES):
        shape = tuple(rng.integers(1, 30, 2)) if number < SMALL_TABLES else (200, 200)
        is_whole = number % 2 == 0
        table = rng.integers(-2, 3, shape) if is_whole else rng.normal(0, 10, shape)
        path = folder / f"{number}.csv"
        np.savetxt(path, table, delimiter=",")
        started = time.perf_counter()
        rows, columns = nashpy.Game(table).linear_program()
        seconds = time.perf_counter() - started
        result = {
            "file": str(path),
            "rows": len(rows),
            "value": float(rows @ table @ columns),
            # Where payoffs never tie, there is only one pair of optimal strategies.
            "strategies": None if is_whole else [list(rows), list(columns)],
            "seconds": seconds,
        }
        print(json.dumps(result))


if __name__ == "__main__":
    main()
