"""Thousands of games that take a step together."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING

from . import _native
from ._errors import InputError, as_seed, whole
from ._game import Loadable, load
from ._native import State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MOST_GAMES = 1 << 24


class Batch:
    """`size` games of one kind, stepped on all cores without the interpreter's lock.

    Chance acts by itself, and a game that ends is followed at once by a new one. Each step
    overwrites the same five arrays, so copy what you keep. A seed gives the same games on any
    number of threads.
    """

    observations: NDArray[np.float32]
    """What each game's mover sees: `size` by the game's `observation_tensor_shape`."""
    masks: NDArray[np.bool_]
    """Its legal actions: `size` by `num_distinct_actions`."""
    players: NDArray[np.int64]
    """Who that mover is."""
    rewards: NDArray[np.float32]
    """`size` by players: the payoffs of the games that the last step ended, and else zeros."""
    done: NDArray[np.bool_]
    """Whether the last step ended the game, so that the other arrays show a new one."""

    def __init__(
        self,
        game: Loadable | State,
        size: int,
        *,
        seed: int | None = None,
        threads: int | None = None,
    ) -> None:
        import numpy as np

        self.game = game.get_game() if isinstance(game, State) else load(game)
        start = self.game.new_initial_state(str(game) if isinstance(game, State) else None)
        self.size = size = whole("size", size, 1, MOST_GAMES)
        self.observations = np.zeros((size, *self.game.observation_tensor_shape()), np.float32)
        self.masks = np.zeros((size, self.game.num_distinct_actions()), np.bool_)
        self.players = np.zeros(size, np.int64)
        self.rewards = np.zeros((size, self.game.num_players()), np.float32)
        self.done = np.zeros(size, np.bool_)
        arrays = self.observations, self.masks, self.players, self.rewards, self.done
        self._arrays = tuple(array.reshape(-1) for array in arrays)
        # To the native side, 0 is all cores. Rules in Python gain nothing from more than one.
        count = len(self.game._scripts) if threads is None else whole("threads", threads, 1, 1024)
        self._native = _native.Batch(start, size, count)
        self.reset(secrets.randbits(64) if seed is None else seed)

    def reset(self, seed: int | None = None) -> None:
        """Begins every game again."""
        if seed is not None:
            self._native.seed(as_seed(seed))
        self._native.step(None, self._arrays)

    def step(self, actions: ArrayLike) -> None:
        """Plays an action in each game. If one is not legal, none is played."""
        import numpy as np

        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise InputError(
                f"give {self.size} whole numbers, not {given.dtype} of the shape {given.shape}"
            )
        self._native.step(np.array(given, np.int64), self._arrays)

    def sample(self) -> NDArray[np.int64]:
        """A uniformly random legal action for each game."""
        actions = self.players.copy()
        self._native.sample(actions)
        return actions

    def state(self, index: int) -> State:
        """A copy of one game as it stands, with all that is hidden from its players."""
        return self._native.state(whole("index", index, 0, self.size - 1), self.game)
