"""Times OpenSpiel's C++ CFR+ on Leduc for `cargo xtask bench`, and prints the result as JSON.

usage: open_spiel_cfr.py ITERATIONS
"""

import json
import sys
import time

import pyspiel


def main() -> None:
    """Only the iterations are timed, and not the setting up or the exploitability."""
    iterations = int(sys.argv[1])
    game = pyspiel.load_game("leduc_poker")
    solver = pyspiel.CFRPlusSolver(game)
    started = time.perf_counter()
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    seconds = time.perf_counter() - started
    gain = pyspiel.exploitability(game, solver.average_policy())
    result = {"iterations": iterations, "seconds": seconds, "exploitability": gain}
    print(json.dumps(result))


if __name__ == "__main__":
    main()
