"""Between a user's rules and the native searches: every answer is checked, and made plain.

`python/src/script` is the other half, and reads the attributes and calls the methods here.
"""

import inspect
import math
import random
import re
from typing import Any

from ._errors import InputError, whole
from ._rules import CHANCE, TERMINAL, GameRules, PuzzleRules, Rules

MOST_POINTS = 400_000
MOST_COST = 1e9
MOST_CELLS = 10_000
# So many of the first actions are checked for having changed the state that they were given.
WATCHED_ACTIONS = 1000

Node = tuple[Any, str, int, list[float] | None]
"""A state, its text, who moves, and the payoffs if it is over."""


def defines(rules: Rules[Any, Any], method: str) -> bool:
    """Whether `rules` has a `method` of its own."""
    base = PuzzleRules if isinstance(rules, PuzzleRules) else GameRules
    return getattr(getattr(rules, method), "__func__", None) is not getattr(base, method)


def word(text: str) -> str:
    """`text` as a name that a spec can hold."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", text)
    return re.sub(r"[\W_]+", "-", spaced).strip("-").lower() or "unnamed"


def points_a_unit(lead: float) -> int:
    """The searches count in whole points, about a thousand to a winning lead."""
    if not 1e-6 <= lead <= 1000:
        raise InputError(f"lead must be from 0.000001 to 1000, not {lead!r}")
    return round(1000 / lead)


class Adapter:
    """What games and puzzles share."""

    is_puzzle = has_chance = is_admissible = False
    stake, unit = 1.0, 1_000_000
    scale: tuple[int, int] | None = None
    encoding: tuple[tuple[int, ...], int] | None = None

    def __init__(self, rules: Rules[Any, Any], name: str, seats: list[str]) -> None:
        self.rules, self.name, self.seats, self.watched = rules, name, seats, 0
        about = inspect.cleandoc(type(rules).__doc__ or "It is written in Python.")
        self.summary = about.partition("\n")[0].removesuffix(".")
        self.page = f"# {name.replace('-', ' ').capitalize()}\n\n{about}\n"

    def fault(self, method: str, state: Any, complaint: str) -> InputError:
        return InputError(
            f"{type(self.rules).__name__}.{method} {complaint}, in {self.rules.write(state)}"
        )

    def node(self, state: Any) -> Node:
        raise NotImplementedError

    def begin(self, difficulty: int, seed: int) -> Node:
        return self.node(self.rules.start())

    def read(self, text: str) -> Node | str:
        """The state, or why the text is refused."""
        try:
            state = self.rules.read(text)
        except ValueError as refusal:
            return f"{text[:60]!r} is not a position of {self.name}: {refusal}"
        return self.node(state)

    def after(self, state: Any, text: str, action: Any) -> Node:
        child = self.rules.apply(state, action)
        if self.watched < WATCHED_ACTIONS:
            self.watched += 1
            if self.rules.write(state) != text:
                raise self.fault("apply", state, "must not change the state that it is given")
            if child is None:
                raise self.fault("apply", state, "must return the new state")
        return self.node(child)

    def named(
        self, state: Any, actions: list[Any], figures: list[float]
    ) -> list[tuple[Any, str, float]]:
        names = [self.rules.action_name(state, action) for action in actions]
        if len(set(names)) < len(names) or " ".join(names).split() != names:
            raise self.fault("action_name", state, f"must give distinct words, not {names}")
        return list(zip(actions, names, figures, strict=True))

    def picture(self, state: Any) -> str | list[list[str]]:
        drawn = self.rules.draw(state)
        if isinstance(drawn, str):
            return drawn
        rows = [
            [
                "" if cell is None or str(cell) == "." else " ".join(str(cell).split())
                for cell in row
            ]
            for row in drawn
        ]
        if len({len(row) for row in rows}) != 1 or not 0 < len(rows) * len(rows[0]) <= MOST_CELLS:
            raise self.fault(
                "draw", state, f"must give rows of one length, with 1 to {MOST_CELLS} cells in all"
            )
        return rows

    def cells(self, state: Any, action: Any) -> list[int]:
        picked = self.rules.cells(state, action)
        rows = self.picture(state) if picked else ""
        height, width = (0, 0) if isinstance(rows, str) else (len(rows), len(rows[0]))
        if not all(0 <= row < height and 0 <= column < width for row, column in picked):
            raise self.fault("cells", state, f"gave {picked}, which is not on the board of `draw`")
        return [row * width + column for row, column in picked]


class GameAdapter(Adapter):
    rules: GameRules[Any, Any]

    def __init__(self, rules: GameRules[Any, Any], name: str) -> None:
        players = whole("players", rules.players, 1, 8)
        super().__init__(rules, name, [f"Player {seat}" for seat in range(players)])
        if not 0 < rules.stake <= 1e9:
            raise InputError(f"stake must be above 0 and at most 1e9, not {rules.stake!r}")
        self.stake, self.has_chance = rules.stake, defines(rules, "outcomes")
        self.unit_points = points_a_unit(rules.lead)
        if defines(rules, "evaluate"):
            self.scale = (self.unit_points, round(self.unit_points * rules.lead))
        self.numbers = {action: number for number, action in enumerate(rules.all_actions)}
        if self.numbers:
            import numpy as np

            self.encoding = (np.shape(rules.observe(rules.start(), 0)), len(rules.all_actions))

    def node(self, state: Any) -> Node:
        rules, mover, payoffs = self.rules, self.rules.turn(state), None
        if mover == TERMINAL:
            payoffs = [float(rules.payoff(state, seat)) for seat in range(rules.players)]
            if not all(abs(payoff) <= self.stake for payoff in payoffs):
                raise self.fault("payoff", state, f"gave {payoffs}, and `stake` is {self.stake}")
            if len(payoffs) == 2 and abs(sum(payoffs)) > 1e-6 * self.stake:
                raise self.fault("payoff", state, f"gave {payoffs}, which do not sum to zero")
        elif mover != CHANCE and mover not in range(rules.players):
            raise self.fault(
                "turn", state, f"gave {mover!r}, which is no player, CHANCE or TERMINAL"
            )
        return state, rules.write(state), int(mover), payoffs

    def child(self, state: Any, text: str, action: Any) -> tuple[Node, int]:
        return self.after(state, text, action), 0

    def actions(self, state: Any, is_chance: bool) -> list[tuple[Any, str, float]]:
        if is_chance:
            outcomes = [it for it in self.rules.outcomes(state) if it[1] != 0]
            odds = [probability for _, probability in outcomes]
            if not math.isclose(sum(odds), 1, rel_tol=1e-6) or min(odds) < 0:
                raise self.fault(
                    "outcomes", state, f"gave {odds}, which are not probabilities that sum to 1"
                )
            return self.named(state, [action for action, _ in outcomes], odds)
        actions = list(self.rules.actions(state))
        if not actions:
            raise self.fault("actions", state, "gave none, and the game is not over")
        numbers: list[float] = (
            [self.numbers.get(it, -1) for it in actions] if self.numbers else [0] * len(actions)
        )
        if -1 in numbers:
            raise self.fault(
                "actions",
                state,
                f"gave {actions[numbers.index(-1)]!r}, which is not in `all_actions`",
            )
        return self.named(state, actions, numbers)

    def points(self, state: Any, player: int) -> int:
        value = float(self.rules.evaluate(state, player))
        if not abs(value) * self.unit_points <= MOST_POINTS:
            most = MOST_POINTS / self.unit_points
            complaint = f"gave {value}, beyond ±{most:g}; set `lead` to the value that usually wins"
            raise self.fault("evaluate", state, complaint)
        return round(value * self.unit_points)

    def observe(self, state: Any, player: int) -> list[float]:
        import numpy as np

        seen = np.asarray(self.rules.observe(state, player), np.float32)
        if self.encoding and seen.shape != self.encoding[0]:
            raise self.fault(
                "observe", state, f"gave the shape {seen.shape}, not {self.encoding[0]}"
            )
        return list(seen.ravel().tolist())

    def reason(self, state: Any) -> str:
        payoffs = (
            f"{self.rules.payoff(state, seat) + 0.0:g}" for seat in range(self.rules.players)
        )
        return f"the payoffs are {', '.join(payoffs)}"


class PuzzleAdapter(Adapter):
    rules: PuzzleRules[Any, Any]
    is_puzzle = True

    def __init__(self, rules: PuzzleRules[Any, Any], name: str) -> None:
        super().__init__(rules, name, ["Solver"])
        self.is_admissible = bool(rules.admissible) or not defines(rules, "estimate")

    def node(self, state: Any) -> Node:
        return state, self.rules.write(state), 0, [1.0] if self.rules.is_goal(state) else None

    def begin(self, difficulty: int, seed: int) -> Node:
        return self.node(
            self.rules.deal(difficulty, random.Random(seed)) if difficulty else self.rules.start()
        )

    def child(self, state: Any, text: str, action: Any) -> tuple[Node, int]:
        cost = self.rules.cost(state, action)
        # Sums of floats come out a hair below 1.
        if not 1 - 1e-7 <= cost <= MOST_COST:
            raise self.fault("cost", state, f"gave {cost!r}, which is not from 1 to {MOST_COST:g}")
        return self.after(state, text, action), round(cost * self.unit)

    def actions(self, state: Any, is_chance: bool) -> list[tuple[Any, str, float]]:
        actions = list(self.rules.actions(state))
        return self.named(state, actions, [0] * len(actions))

    def estimate(self, state: Any) -> int:
        guess = self.rules.estimate(state)
        if not guess >= 0:
            raise self.fault("estimate", state, f"gave {guess!r}, which is not 0 or more")
        return int(min(guess, MOST_COST) * self.unit)

    def reason(self, state: Any) -> str:
        return "the goal is reached"
