import contextlib
import sqlite3
import threading
import time

import pytest

import kempelen
from dask_cluster import loopback_cluster

EVENT = "kalah", "mcts:sims=300", "alphabeta:depth=3"


@pytest.fixture(scope="module")
def cluster():
    with loopback_cluster(2) as it:
        yield it


def games(db):
    return list(kempelen.read_games(db))


def test_python_rules_agents_and_openings_travel_to_the_workers(cluster, tmp_path):
    class Race(kempelen.GameRules):
        def start(self):
            return 0, 0

        def turn(self, state):
            return state[1] if state[0] < 12 else kempelen.TERMINAL

        def actions(self, state):
            return [1, 2]

        def apply(self, state, action):
            return state[0] + action, 1 - state[1]

        def payoff(self, state, player):
            return -1 if player == state[1] else 1

    def agent(state, rng):
        return rng.choice(state.legal_actions())

    book = tmp_path / "book.txt"
    book.write_text("(1, 0)\n(2, 1)\n")
    here = kempelen.match(Race, agent, "casual", games=15, openings=book, db=tmp_path / "here.db")
    there = kempelen.match(
        Race, agent, "casual", games=15, openings=book, db=tmp_path / "there.db", client=cluster[0]
    )
    assert here == there and games(tmp_path / "here.db") == games(tmp_path / "there.db")


def test_self_play_is_the_same_on_the_cluster(cluster):
    here = kempelen.self_play("ktor:size=5", "greedy", games=9)
    assert kempelen.self_play("ktor:size=5", "greedy", games=9, client=cluster[0], shards=3) == here


def test_only_the_shards_that_a_store_lacks_are_played(cluster, tmp_path):
    db, calls = tmp_path / "games.db", tmp_path / "calls"

    def agent(state):
        with open(calls, "a") as file:
            file.write("." * (state.move_number() < 2))
        return state.legal_actions()[0]

    whole = kempelen.match("tictactoe", agent, "random", games=16, db=db)
    with contextlib.closing(sqlite3.connect(db)) as store, store:
        store.execute("DELETE FROM games WHERE number = 3")
    calls.write_text("")
    for _ in range(2):
        assert (
            kempelen.match(
                "tictactoe", agent, "random", games=16, db=db, client=cluster[0], shards=4
            )
            == whole
        )
    assert calls.read_text() == "...."


def test_failures_come_back(cluster):
    def explode(state):
        raise LookupError("on a worker")

    with pytest.raises(LookupError, match="on a worker") as caught:
        kempelen.match("kalah", explode, "random", games=4, client=cluster[0])
    assert caught.traceback[-1].name == "explode"
    with pytest.raises(kempelen.InputError, match="cannot be sharded"):
        kempelen.match(*EVENT, sprt="elo0=0,elo1=5", client=cluster[0])


def test_a_worker_is_killed_midway_and_the_games_are_the_same(tmp_path):
    gate = tmp_path / "gate"
    gate.mkdir()

    def agent(state, rng):
        """Each worker's fortieth decision waits, in the middle of a shard, until one of them is dead."""
        import os

        with open(gate / f"{os.getpid()}", "a") as file:
            file.write(".")
            while file.tell() == 40 and not (gate / "open").exists():
                time.sleep(0.01)
        return rng.choice(state.legal_actions())

    with loopback_cluster(2) as (client, workers):

        def kill():
            count = gate / str(workers[0].pid)
            while not (count.exists() and count.stat().st_size >= 40):
                time.sleep(0.01)
            workers[0].kill()
            workers[0].wait()
            (gate / "open").touch()

        threading.Thread(target=kill, daemon=True).start()
        there = kempelen.match(
            *EVENT, agent, games=120, db=tmp_path / "there.db", client=client, shards=20
        )
        assert workers[0].poll() is not None and len(client.nthreads()) == 1
    here = kempelen.match(*EVENT, agent, games=120, db=tmp_path / "here.db")
    assert here == there and len(games(tmp_path / "there.db")) == 120
    assert games(tmp_path / "there.db") == games(tmp_path / "here.db")
