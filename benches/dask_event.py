"""Times an event on two Dask workers and on two threads, and what a shard costs, for `cargo xtask bench`."""

import json
import pathlib
import tempfile
import time
from typing import Any

import kempelen
from dask_cluster import loopback_cluster

EVENT = "kalah", "mcts:sims=2000", "alphabeta:nodes=20000"
SECONDS = 60


def seconds(games: int, **options: Any) -> float:
    started = time.perf_counter()
    kempelen.match(*EVENT, games=games, random_opening=2, **options)
    return time.perf_counter() - started


def costs(client: Any, games: int, shards: int) -> dict[str, float]:
    """The processor time of this process and of the scheduler, and the store's size, for games that cost nothing."""
    with tempfile.TemporaryDirectory() as folder:
        db = pathlib.Path(folder, "event.db")
        before = (
            time.process_time(),
            client.run_on_scheduler(time.process_time),
            client.run(time.process_time),
        )
        kempelen.match(
            "kalah", "random", "random", games=games, db=db, client=client, shards=shards
        )
        return {
            "client": time.process_time() - before[0],
            "scheduler": client.run_on_scheduler(time.process_time) - before[1],
            "workers": sum(client.run(time.process_time).values()) - sum(before[2].values()),
            "bytes": db.stat().st_size,
        }


def main() -> None:
    """The scheduler gets a process of its own, so that its time can be told from the client's."""
    games = 2 * round(100 * SECONDS / seconds(200, threads=2))
    found: dict[str, Any] = {"games": games, "threads": seconds(games, threads=2)}
    with loopback_cluster(2) as (client, _):
        seconds(4, client=client)
        found["workers"] = seconds(games, client=client)
        found["shard"] = {name: cost / 1000 for name, cost in costs(client, 2000, 1000).items()}
        found["game"] = {name: cost / 400_000 for name, cost in costs(client, 400_000, 8).items()}
    print(json.dumps(found))


if __name__ == "__main__":
    main()
