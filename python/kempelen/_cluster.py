"""Events on a Dask cluster.

A shard's games depend only on the event and on their numbers, so a shard may be played again by
any worker. It comes back as a small store, which is merged into the one on this machine; a game
that is there already is left as it is. Workers share no files.
"""

import dataclasses
import os
import pathlib
import tempfile
import time
from typing import Any

from . import _native
from ._agents import Loan
from ._calls import Answer, Path, call
from ._errors import FailureError, needed, whole
from ._event import Event

# The last shards leave other cores idle, for about half of one's time.
SHARDS_A_CORE = 16
# A cluster that is still starting shows no cores yet.
FEWEST_SHARDS = 128
MOST_SHARDS = 1_000_000

Book = tuple[str, bytes]
"""The name and the contents of a file of openings."""


def play_shard(parcel: tuple[str, Event, Book | None], shard: str) -> bytes:
    """A worker's task. It uses one thread, as Dask expects of a task."""
    version, event, book = parcel
    if version != _native.VERSION:
        raise FailureError(f"a worker has Kempelen {_native.VERSION}, and its client {version}")
    with tempfile.TemporaryDirectory(prefix="kempelen-") as name:
        store, options = pathlib.Path(name, "shard.db"), {}
        if book:
            options["openings"] = pathlib.Path(name, f"openings-{book[0]}")
            options["openings"].write_bytes(book[1])
        event = dataclasses.replace(event, settings={**event.settings, **options})
        event.play(threads=1, shard=shard, db=store)
        return store.read_bytes()


def _book(event: Event) -> Book | None:
    named = event.settings.get("openings")
    if not isinstance(named, (str, os.PathLike)) or str(named).lower() == "generated":
        return None
    return pathlib.Path(named).name, pathlib.Path(named).read_bytes()


def _parcel(version: str, event: Event, book: Book | None) -> tuple[str, Event, Book | None]:
    return version, event, book


def _gather(client: Any, event: Event, db: Path, parts: int, scratch: pathlib.Path) -> None:
    store, as_completed = _native.Store(db), needed("distributed", "kempelen[dask]").as_completed
    shards = store.unfinished(parts)
    # As a task's result the event is sent once, and is made again if its worker dies.
    parcel = client.submit(_parcel, _native.VERSION, event, _book(event), pure=False)
    pending = as_completed(loop=client.loop, with_results=True)
    futures = client.map(play_shard, [parcel] * len(shards), shards, pure=False) if shards else []
    try:
        pending.update(futures)
        for future, games in pending:
            if not isinstance(games, bytes):
                raise FailureError(f"the cluster gave up a shard: {games!r}")
            scratch.write_bytes(games)
            store.merge(scratch)
            future.release()
    finally:
        client.cancel([parcel, *(it for it in futures if not it.done())])


def play_on(
    client: Any,
    event: Event,
    *,
    shards: int | None,
    db: Path | None,
    extend: bool,
    out: Path | None,
) -> Answer:
    """Plays what `db` lacks of `event` on the cluster of `client`."""
    started = time.perf_counter()
    usual = max(FEWEST_SHARDS, SHARDS_A_CORE * sum(client.nthreads().values()))
    parts = usual if shards is None else whole("shards", shards, 1, MOST_SHARDS)
    with tempfile.TemporaryDirectory(prefix="kempelen-") as folder:
        db = pathlib.Path(folder, "event.db") if db is None else db
        # The dry run checks `out` too, unless it would put its own words there.
        is_plain = pathlib.Path(out or "").suffix.lower() in (".json", ".jsonl", ".txt")
        event.play(
            threads=1,
            dry_run=True,
            shard="1/2",
            db=db,
            extend=extend,
            out=None if is_plain else out,
        )
        _gather(client, event, db, parts, pathlib.Path(folder, "shard.db"))
        answer = call(Loan([event.game]), ["report", os.fspath(db)], {"out": out})
    answer.objects[0]["seconds"] = time.perf_counter() - started
    return answer
