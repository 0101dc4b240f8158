"""An agent's games against itself, and stored games, as data to learn from."""

from __future__ import annotations

import pathlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native
from ._agents import Agent
from ._calls import Path
from ._errors import InputError
from ._game import Game, Loadable, load
from ._matches import match

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_PAGE = 1024


@dataclass(frozen=True)
class Played:
    """One stored game. `agents` and `payoffs` are by seat, and `actions` has chance's too."""

    number: int
    agents: list[str]
    payoffs: list[float]
    reason: str
    position: str | None
    """The first position, unless it is the standard start."""
    actions: list[str]


@dataclass(frozen=True)
class Examples:
    """A row for each decision: what the mover saw and could do, what it did, and what it got in the end."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    players: NDArray[np.int64]
    actions: NDArray[np.int64]
    returns: NDArray[np.float32]


def read_games(db: Path) -> Iterator[Played]:
    """The games of a store, in order."""
    store, last = _native.Store(db), 0
    while page := store.games(last, _PAGE):
        yield from (Played(*row) for row in page)
        last = page[-1][0]


@dataclass(frozen=True)
class SelfPlay:
    """The games of `self_play`."""

    game: Game
    games: list[Played] = field(repr=False)
    random_opening: int

    def examples(self, start: int = 0, stop: int | None = None) -> Examples:
        """The agent's decisions in `games[start:stop]`, without the random ones that opened them."""
        import numpy as np

        seen, legal, players, actions, returns = [], [], [], [], []
        for played in self.games[start:stop]:
            state, decisions = self.game.new_initial_state(played.position), 0
            for action in played.actions:
                decisions += state.is_player_node()
                if state.is_player_node() and decisions > self.random_opening:
                    seen.append(state.observation_tensor())
                    legal.append(state.legal_actions_mask())
                    players.append(state.current_player())
                    actions.append(state.string_to_action(action))
                    returns.append(played.payoffs[players[-1]])
                state.apply_action(action)
        return Examples(
            np.array(seen, np.float32).reshape(-1, *self.game.observation_tensor_shape()),
            np.array(legal, np.bool_).reshape(-1, self.game.num_distinct_actions()),
            np.array(players, np.int64),
            np.array(actions, np.int64),
            np.array(returns, np.float32),
        )


def self_play(
    game: Loadable,
    agent: Agent = "best",
    *,
    games: int,
    random_opening: int = 2,
    adjudicate: str | None = None,
    db: Path | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
    client: Any = None,
    shards: int | None = None,
) -> SelfPlay:
    """Plays `agent` in every seat. Each game opens with random actions of its own, so that they differ.

    It is a `match`, and has its store, its threads and its cluster. More `games` extend the store.
    """
    loaded = load(game)
    if loaded._facts["kind"] != "game":
        raise InputError(f"self-play needs a game, and {loaded} is a puzzle")
    with tempfile.TemporaryDirectory(prefix="kempelen-") as folder:
        db = pathlib.Path(folder, "games.db") if db is None else db
        match(
            loaded,
            *[agent] * loaded.num_players(),
            games=games,
            random_opening=random_opening,
            unpaired=True,
            adjudicate=adjudicate,
            db=db,
            extend=True,
            seed=seed,
            threads=threads,
            progress=progress,
            client=client,
            shards=shards,
        )
        return SelfPlay(loaded, list(read_games(db)), random_opening)
