"""`match`: rating agents, on this machine or on a cluster."""

from __future__ import annotations

import json
from typing import Any

from ._agents import Agent
from ._calls import Actions, Path, line
from ._cluster import play_on
from ._errors import InputError, as_seed
from ._event import Event
from ._game import Loadable, opened
from ._native import State
from ._results import Results, Standing, typed


def match(
    subject: Loadable | State,
    *agents: Agent,
    games: int | None = None,
    rounds: int | None = None,
    gauntlet: bool = False,
    clock: str | None = None,
    time: float | str | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    openings: Path | None = None,
    random_opening: int | None = None,
    unpaired: bool = False,
    position: str | None = None,
    moves: Actions | None = None,
    difficulty: int | None = None,
    adjudicate: str | None = None,
    sprt: str | None = None,
    db: Path | None = None,
    extend: bool = False,
    out: Path | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
    client: Any = None,
    shards: int | None = None,
) -> Results:
    """Rates agents against each other in a game, or on the same instances of a puzzle or a model.

    The keywords are the flags of `kempelen match`. It uses all cores, unless Python code takes
    part. After a Ctrl-C, the same call goes on from the games in `db`.

    With `client`, a `distributed.Client`, the games are played on that cluster in so many `shards`.
    They are the same games as on one machine, unless limits are in time.
    """
    if isinstance(subject, State):
        if position is not None or moves is not None:
            raise InputError("give a state, or a game with position and moves, and not both")
        record = json.loads(subject.serialize())
        subject, position, moves = subject.get_game(), record.get("from"), record["actions"] or None
    settings = {
        "games": games,
        "rounds": rounds,
        "gauntlet": gauntlet,
        "clock": clock,
        "time": time,
        "nodes": nodes,
        "depth": depth,
        "openings": openings,
        "random_opening": random_opening,
        "unpaired": unpaired,
        "position": position,
        "moves": line(moves),
        "difficulty": difficulty,
        "adjudicate": adjudicate,
        "sprt": sprt,
        "seed": as_seed(seed),
    }
    event = Event(opened(subject), agents, settings)
    if client is not None:
        answer = play_on(client, event, shards=shards, db=db, extend=extend, out=out)
    elif shards is not None:
        raise InputError("shards are for a cluster, so give a client too")
    else:
        answer = event.play(threads=threads, progress=progress, db=db, extend=extend, out=out)
    (details,) = answer.objects
    standings = [typed(Standing, it) for it in details["agents"]]
    return typed(Results, details, agents=standings, text=answer.text)
