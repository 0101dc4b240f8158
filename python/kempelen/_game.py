"""Entries: the list of them, and a game or a puzzle with its parameters chosen."""

from __future__ import annotations

import functools
import json
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _native
from ._adapter import GameAdapter, PuzzleAdapter, word
from ._errors import InputError, as_seed, needed, whole
from ._native import State
from ._rules import GameRules, PuzzleRules, Rules

Loadable: TypeAlias = "str | Game | Rules[Any, Any] | type[Rules[Any, Any]]"


@dataclass(frozen=True)
class Entry:
    """One of the built-in games, puzzles, models and makers."""

    name: str
    kind: Literal["game", "puzzle", "model", "maker"]
    family: str
    summary: str


@functools.cache
def entries() -> tuple[Entry, ...]:
    """Everything that is built in."""
    lines, _, _ = _native.call(_native.Catalogue([], []), ["list"], None, False)
    listed = map(json.loads, lines.splitlines())
    return tuple(Entry(it["name"], it["kind"], it["family"], it["summary"]) for it in listed)


def script_of(rules: Rules[Any, Any]) -> tuple[str, _native.Script]:
    """The name under which `rules` is lent to the searches, and the rules as they take them."""
    name = word(rules.name or type(rules).__name__)
    if any(entry.name == name for entry in entries()):
        name = f"my-{name}"
    if isinstance(rules, GameRules):
        return name, _native.Script(GameAdapter(rules, name))
    if isinstance(rules, PuzzleRules):
        return name, _native.Script(PuzzleAdapter(rules, name))
    raise TypeError(f"{rules!r} is not a spec, and is not derived from GameRules or PuzzleRules")


class Game:
    """A game or a puzzle, with OpenSpiel's names for its methods. `load` makes one."""

    def __init__(self, source: str | Rules[Any, Any], seed: int | None = None) -> None:
        self._source, self._scripts = source, []
        if isinstance(source, str):
            spec = source
        else:
            spec, script = script_of(source)
            self._scripts.append(script)
        self._catalogue = _native.Catalogue(self._scripts, [])
        self._entry = _native.Entry(self._catalogue, spec, None if seed is None else as_seed(seed))
        self._facts = self._entry.facts()

    @property
    def spec(self) -> str:
        """Its spec, with every default spelled out."""
        return self._facts["spec"]

    @property
    def seats(self) -> list[str]:
        """What the players are called."""
        return list(self._facts["seats"])

    @property
    def agents(self) -> list[str]:
        """The names that an agent's spec may begin with."""
        return list(self._facts["agents"])

    def new_initial_state(self, position: str | None = None) -> State:
        """The standard start, or a position in the entry's notation, such as `str(state)` gives."""
        return self._entry.state(self, position)

    def new_initial_states(self) -> list[State]:
        """The standard start, in a list."""
        return [self.new_initial_state()]

    def deserialize_state(self, record: str) -> State:
        """The state of `State.serialize`, or the end of any record of this game."""
        return self._entry.replay(self._catalogue, self, record)

    def deal(self, difficulty: int, seed: int = 0) -> State:
        """A fresh instance of a puzzle, from 1 (easy) to 5 (hard)."""
        level = whole("difficulty", difficulty, 1, 5)
        return self.new_initial_state(self._entry.deal(self._catalogue, level, as_seed(seed)))

    def num_players(self) -> int:
        """The number of seats."""
        return len(self._facts["seats"])

    def num_distinct_actions(self) -> int:
        """One more than the largest number that a player's action can have."""
        return self._encoding()[1]

    def observation_tensor_shape(self) -> list[int]:
        """The dimensions into which an observation tensor is reshaped."""
        return list(self._encoding()[0])

    def observation_tensor_size(self) -> int:
        """Their product."""
        return functools.reduce(int.__mul__, self._encoding()[0], 1)

    information_state_tensor_shape = observation_tensor_shape
    information_state_tensor_size = observation_tensor_size

    def max_utility(self) -> float:
        """The largest payoff."""
        return self._facts["stake"] or 1.0

    def min_utility(self) -> float:
        """No payoff is below this."""
        return -self.max_utility() if self._facts["kind"] == "game" else 0.0

    def utility_sum(self) -> float | None:
        """0, unless the payoffs are won from a house or a puzzle."""
        return 0.0 if self._facts["kind"] == "game" and not self._facts["house"] else None

    def get_type(self) -> Any:
        """The `pyspiel.GameType` by which OpenSpiel's algorithms check a game. It needs OpenSpiel."""
        kind, facts = needed("pyspiel", "open-spiel").GameType, self._facts
        chance = "SAMPLED_STOCHASTIC" if facts["sampled"] else "EXPLICIT_STOCHASTIC"
        has_chance = facts["chance"] or facts["dealt"]
        return kind(
            short_name=self.spec.partition(":")[0],
            long_name=self.spec,
            dynamics=kind.Dynamics.SEQUENTIAL,
            chance_mode=getattr(kind.ChanceMode, chance if has_chance else "DETERMINISTIC"),
            information=getattr(
                kind.Information, f"{'IM' if facts['hidden'] else ''}PERFECT_INFORMATION"
            ),
            utility=kind.Utility.GENERAL_SUM
            if self.utility_sum() is None
            else kind.Utility.ZERO_SUM,
            reward_model=kind.RewardModel.TERMINAL,
            max_num_players=self.num_players(),
            min_num_players=self.num_players(),
            provides_information_state_string=True,
            provides_information_state_tensor=facts["tensor_shape"] is not None,
            provides_observation_string=True,
            provides_observation_tensor=facts["tensor_shape"] is not None,
        )

    def _encoding(self) -> tuple[list[int], int]:
        shape, count = self._facts["tensor_shape"], self._facts["action_numbers"]
        if shape is None or count is None:
            advice = "; its class needs `all_actions` and `observe`" if self._scripts else ""
            raise InputError(f"{self} has no tensor and no fixed numbers for its actions{advice}")
        return shape, count

    def _fresh_seed(self) -> int:
        return self._entry.fresh_seed()

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        return Game, (self._source if self._scripts else self.spec,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.spec == other.spec

    def __hash__(self) -> int:
        return hash(self.spec)

    def __str__(self) -> str:
        return self._facts["title"]

    def __repr__(self) -> str:
        return f"<Game {self}>"


def opened(source: Loadable, seed: int | None = None) -> Game:
    """As `load`, and it takes a model too."""
    if isinstance(source, Game):
        return source if seed is None else Game(source._source, seed)
    rules = source() if isinstance(source, type) and issubclass(source, Rules) else source
    if not isinstance(rules, (str, Rules)):
        raise TypeError(
            f"{source!r} is not a spec, and is not derived from GameRules or PuzzleRules"
        )
    return Game(rules, seed)


def load(source: Loadable, *, seed: int | None = None) -> Game:
    """A game or a puzzle, from a spec such as `"ktor:size=9"` or from rules of your own.

    `seed` matters only where chance has too many outcomes to list, as in bridge's deal.
    """
    game = opened(source, seed)
    if game._facts["kind"] == "model":
        raise InputError(f"{game} is a model; use kempelen.run or kempelen.gymnasium.env")
    return game
