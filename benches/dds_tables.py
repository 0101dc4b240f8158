"""Solves the deals of a PBN file with DDS on one thread, and prints their tables and the time taken."""

import json
import re
import sys
import time
from pathlib import Path

from endplay._dds import SetMaxThreads
from endplay.dds import calc_dd_table
from endplay.types import Deal, Denom, Player

SEATS = {"N": Player.north, "E": Player.east, "S": Player.south, "W": Player.west}
STRAINS = {
    "S": Denom.spades,
    "H": Denom.hearts,
    "D": Denom.diamonds,
    "C": Denom.clubs,
    "NT": Denom.nt,
}


def main() -> None:
    SetMaxThreads(1)
    deals = [Deal(text) for text in re.findall(r'\[Deal "(.*)"\]', Path(sys.argv[1]).read_text())]
    started = time.perf_counter()
    tables = [calc_dd_table(deal) for deal in deals]
    seconds = time.perf_counter() - started
    tricks = [
        {
            seat: {name: table[strain, player] for name, strain in STRAINS.items()}
            for seat, player in SEATS.items()
        }
        for table in tables
    ]
    print(json.dumps({"seconds": seconds, "tricks": tricks}))


if __name__ == "__main__":
    main()
