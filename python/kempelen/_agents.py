"""Python functions as agents, evaluations and heuristics, and lending them to one piece of work."""

from __future__ import annotations

import functools
import inspect
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _native
from ._adapter import points_a_unit, word
from ._errors import InputError
from ._game import Game, script_of
from ._native import State
from ._rules import GameRules, PuzzleRules, Rules


@dataclass(frozen=True)
class Searcher:
    """An agent: one of Kempelen's searches with your evaluation, in a game that hides nothing."""

    evaluate: Callable[[State, int], float]
    """How good an unfinished game is for a player. In a game of two, the other's value is its negative."""
    search: str | None = None
    """A spec such as `"alphabeta:depth=4"`. Without one, alpha-beta, expectimax or max-n, as suits."""
    lead: float = 1.0
    """The value that usually wins. Values may be up to 400 times as large."""
    name: str | None = None
    """Its label in results. Without one, the function's."""

    def __post_init__(self) -> None:
        points_a_unit(self.lead)


Agent: TypeAlias = "str | Searcher | Callable[..., Any]"
"""A spec, a `Searcher`, or a function from a state to an action's number or text.

The function is also given `rng`, a seeded `random.Random`, and `seconds`, its time or `None`, if
it has parameters of those names. On a model it gets a dict of readings, and returns the controls.
"""


class _Borrowed(Rules[State, int]):
    """A loaded entry from one of its states on, as rules to which Python can add."""

    def __init__(self, first: State) -> None:
        self.first = first

    def start(self) -> State:
        return self.first

    def actions(self, state: State) -> list[int]:
        return state.legal_actions()

    def apply(self, state: State, action: int) -> State:
        return state.child(action)

    def action_name(self, state: State, action: int) -> str:
        return state.action_to_string(action)

    def write(self, state: State) -> str:
        return str(state)


class Evaluated(_Borrowed, GameRules[State, int]):
    """A game with a `Searcher`'s evaluation."""

    def __init__(self, first: State, searcher: Searcher) -> None:
        super().__init__(first)
        game, self.judge, self.lead = first.get_game(), searcher.evaluate, searcher.lead
        self.players, self.stake = game.num_players(), game.max_utility()

    def turn(self, state: State) -> int:
        return state.current_player()

    def payoff(self, state: State, player: int) -> float:
        return state.player_return(player)

    def evaluate(self, state: State, player: int) -> float:
        return self.judge(state.clone(), player)


class EvaluatedWithChance(Evaluated):
    """The same where chance acts during play."""

    def outcomes(self, state: State) -> list[tuple[int, float]]:
        return state.chance_outcomes()


class Guided(_Borrowed, PuzzleRules[State, int]):
    """A puzzle with a heuristic from Python."""

    def __init__(self, first: State, guess: Callable[[State], float], admissible: bool) -> None:
        super().__init__(first)
        self.guess, self.admissible = guess, admissible

    def is_goal(self, state: State) -> bool:
        return state.player_return(0) > 0

    def cost(self, state: State, action: int) -> float:
        return state.child(action).cost() - state.cost()

    def estimate(self, state: State) -> float:
        return self.guess(state.clone())


def _search(searcher: Searcher, state: State) -> tuple[_native.Script, str]:
    facts = state.get_game()._facts
    if facts["hidden"] or facts["house"] and len(facts["seats"]) > 1 or facts["kind"] != "game":
        raise InputError(
            f"a Searcher needs a game that hides nothing, and {facts['title']} is not one"
        )
    usual = "maxn" if state.num_players() != 2 else "expectimax" if facts["chance"] else "alphabeta"
    rules = (EvaluatedWithChance if facts["chance"] else Evaluated)(state, searcher)
    return script_of(rules)[1], searcher.search or usual


def group_of(controls: object) -> str:
    """One step of a model's controls, from a text, a value, or several in order."""
    if isinstance(controls, str) or not isinstance(controls, Iterable):
        return str(controls)
    if isinstance(controls, Mapping):
        raise TypeError("a model's controls are given in order, not by name")
    return ",".join(map(str, controls))


def _label(agent: object) -> str:
    if isinstance(agent, Searcher):
        return agent.name or _label(agent.evaluate)
    if isinstance(agent, functools.partial):
        return _label(agent.func)
    owner = agent.__self__ if inspect.ismethod(agent) else agent
    name = getattr(owner, "name", None) or getattr(owner, "__name__", type(owner).__name__)
    return str(name).strip("<>")


def _extras(function: Callable[..., Any]) -> set[str]:
    try:
        return {"rng", "seconds"} & set(inspect.signature(function).parameters)
    except ValueError:
        return set()


class Loan:
    """The Python games and agents that one piece of work uses."""

    def __init__(self, games: Sequence[Game]) -> None:
        self._games = {str(game): game for game in games}
        self._scripts = [script for game in games for script in game._scripts]
        self._agents: list[tuple[str, str, bool, Callable[..., Any]]] = []

    @property
    def is_empty(self) -> bool:
        """Whether the work runs no Python."""
        return not (self._scripts or self._agents)

    def catalogue(self) -> _native.Catalogue:
        return _native.Catalogue(self._scripts, self._agents)

    def spec(self, agent: Agent, label: str | None = None) -> str:
        """The spec by which the work names `agent`."""
        if isinstance(agent, str):
            return agent
        if not (callable(agent) or isinstance(agent, Searcher)):
            raise TypeError(f"an agent is a spec, a function or a Searcher, not {agent!r}")
        label = label or _label(agent)
        name = f"py-{word(label)}"
        if any(other == name for other, *_ in self._agents):
            name += f"-{len(self._agents) + 1}"
        searches = isinstance(agent, Searcher)
        about = "a search with an evaluation from Python" if searches else "a Python function"
        self._agents.append((name, about, searches, self._decider(agent, label)))
        return f"{name}:name={label.replace(',', ' ').replace('=', ' ')}"

    def _decider(self, agent: Searcher | Callable[..., Any], label: str) -> Callable[..., Any]:
        extras = set() if isinstance(agent, Searcher) else _extras(agent)
        games = self._games

        def decide(asked: State | dict[str, Any], seed: int, seconds: float | None) -> Any:
            if isinstance(asked, State):
                title = asked._title()
                asked._adopt(games.get(title) or games.setdefault(title, Game(title)))
            if isinstance(agent, Searcher):
                if not isinstance(asked, State):
                    raise InputError("a Searcher plays games, and this is a model")
                return _search(agent, asked)
            given: dict[str, Any] = {"seconds": seconds} if "seconds" in extras else {}
            if "rng" in extras:
                given["rng"] = random.Random(seed)
            if not isinstance(asked, State):
                return group_of(agent(asked, **given))
            answer = agent(asked.clone(), **given)
            try:
                return asked._spell(answer)
            except (InputError, TypeError) as fault:
                raise InputError(f"{label} answered {answer!r} in {asked}: {fault}") from None

        return decide
