"""The classes from which a game or a puzzle of your own is derived."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Final, Generic, TypeVar

from . import _literals

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

CHANCE: Final = -1
"""Whose turn it is when chance acts."""
TERMINAL: Final = -4
"""Whose turn it is when the game is over."""

S = TypeVar("S")
A = TypeVar("A")


class Rules(ABC, Generic[S, A]):
    """What games and puzzles share. The class's docstring is its page of rules.

    A state is made of numbers, strings, tuples, lists, sets, dicts, enums and dataclasses, and is
    never changed. Any other kind of state needs `write` and `read`.
    """

    name: str = ""
    """Its name in results and stores. Without one it is named after the class."""

    @abstractmethod
    def start(self) -> S:
        """The first state."""

    @abstractmethod
    def actions(self, state: S) -> Iterable[A]:
        """The legal actions, always in the same order."""

    @abstractmethod
    def apply(self, state: S, action: A) -> S:
        """A new state: the one after a legal action."""

    def action_name(self, state: S, action: A) -> str:
        """The action as one word, which no other legal action shares."""
        if isinstance(action, tuple):
            return ",".join(self.action_name(state, part) for part in action)
        return "_".join(str(action).split())

    def write(self, state: S) -> str:
        """The state on one line. States with the same text are taken to be the same."""
        return _literals.write(state)

    def read(self, text: str) -> S:
        """The state that `write` gave this text. Raise `ValueError` to refuse it."""
        state: S = _literals.read(text, self.start())
        return state

    def draw(self, state: S) -> str | Sequence[Sequence[object]]:
        """The picture: lines of text, or a board as a list of rows.

        On a board `None`, `""` and `"."` are empty, `"x"` and `"o"` are signs, and `"b"` and `"w"`
        are stones. Anything else is written on a tile.
        """
        return self.write(state)

    def cells(self, state: S, action: A) -> Sequence[tuple[int, int]]:
        """The rows and columns, from 0, that are clicked to play it. With none, it has a button."""
        return ()


class GameRules(Rules[S, A]):
    """A game in which nothing is hidden."""

    players: int = 2
    """How many seats there are, from 1 to 8. In a game of two, the payoffs sum to zero."""
    stake: float = 1.0
    """The largest payoff."""
    lead: float = 1.0
    """The value of `evaluate` that usually wins. Values may be up to 400 times as large."""
    all_actions: Sequence[A] = ()
    """For learners, with `observe`: every action that a player can have. Its index is its number."""

    @abstractmethod
    def turn(self, state: S) -> int:
        """The player to move, from 0; or `CHANCE`; or `TERMINAL`. Turns need not alternate."""

    @abstractmethod
    def payoff(self, state: S, player: int) -> float:
        """What `player` gets from a finished game."""

    def outcomes(self, state: S) -> Iterable[tuple[A, float]]:
        """Chance's actions with their probabilities. A game in which chance acts must define it."""
        raise NotImplementedError(f"chance is to act, so {type(self).__name__} needs `outcomes`")

    def evaluate(self, state: S, player: int) -> float:
        """How good an unfinished game is for `player`. Define it, and `best` is alpha-beta."""
        return 0.0

    def observe(self, state: S, player: int) -> ArrayLike:
        """For learners, with `all_actions`: what `player` sees, as an array of one shape."""
        raise NotImplementedError(f"{type(self).__name__} has `all_actions`, so it needs `observe`")


class PuzzleRules(Rules[S, A]):
    """A puzzle: one agent seeks a cheapest path to a goal."""

    admissible: bool = False
    """Whether `estimate` never exceeds the true cost, so that A* finds a cheapest path."""

    @abstractmethod
    def is_goal(self, state: S) -> bool:
        """Whether it is solved."""

    def cost(self, state: S, action: A) -> float:
        """What an action costs: at least 1."""
        return 1

    def estimate(self, state: S) -> float:
        """The heuristic: a guess at the cost still to pay."""
        return 0

    def deal(self, difficulty: int, rng: random.Random) -> S:
        """A fresh state that can be solved, from `difficulty` 1 to 5. Unless defined, the start."""
        return self.start()
