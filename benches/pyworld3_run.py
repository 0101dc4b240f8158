"""Prints pyworld3's standard run as JSON: each quantity in each year, and the seconds that it took."""

import json
import time

from pyworld3 import World3

NAMES = {
    "population": "pop",
    "food_per_capita": "fpc",
    "industrial_output_per_capita": "iopc",
    "services_per_capita": "sopc",
    "pollution": "ppolx",
    "resources": "nrfr",
    "life_expectancy": "le",
}


def main() -> None:
    """It steps by half a year, so every other value is that of a year."""
    world = World3()
    world.init_world3_constants()
    world.init_world3_variables()
    world.set_world3_table_functions()
    world.set_world3_delay_functions()
    started = time.perf_counter()
    world.run_world3(fast=False)
    seconds = time.perf_counter() - started
    years = {ours: getattr(world, theirs)[::2].tolist() for ours, theirs in NAMES.items()}
    print(json.dumps({"years": years, "seconds": seconds}))


if __name__ == "__main__":
    main()
