"""What the verbs return. Each prints as its command does, and has the whole JSON in `details`."""

from __future__ import annotations

import dataclasses
import functools
import html
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from . import _native
from ._calls import Path

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")


def typed(kind: type[T], details: dict[str, Any], **others: Any) -> T:
    """A result with the fields that `details` has for it, and `others`."""
    assert dataclasses.is_dataclass(kind)
    known = {"details": details, **details, **others}
    return kind(**{it.name: known[it.name] for it in dataclasses.fields(kind) if it.name in known})


class Trace:
    """A recorded search. It prints as an outline, and a notebook shows it step by step."""

    def __init__(self, native: _native.Trace) -> None:
        self._native = native

    @functools.cached_property
    def nodes(self) -> list[dict[str, Any]]:
        """Its nodes, with the keys that a trace's JSON gives them."""
        return list(json.loads(self._native.text("json"))["nodes"])

    def save(self, path: Path) -> None:
        """Writes it as `.html`, `.json`, `.dot` or `.txt`."""
        self._native.save(path)

    def __str__(self) -> str:
        return self._native.text("txt")

    def _repr_html_(self) -> str:
        page = html.escape(self._native.text("html"))
        return f'<iframe srcdoc="{page}" sandbox="allow-scripts" style="width:100%;height:640px;border:0"></iframe>'


@dataclass(frozen=True, kw_only=True)
class _Result:
    text: str = field(repr=False, compare=False)
    details: dict[str, Any] = field(repr=False, compare=False)
    seconds: float = field(compare=False)

    def __str__(self) -> str:
        return self.text

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(self.text.rstrip())


@dataclass(frozen=True, kw_only=True)
class Line:
    """One line of play that a search valued."""

    line: list[str]
    value: float
    visits: int | None
    ends_in: int | None


@dataclass(frozen=True, kw_only=True)
class Analysis(_Result):
    """An agent's choice. `value` is the mover's, in `unit`, and `terms` is the evaluation in parts."""

    best: str
    value: float
    unit: str
    proven: bool
    line: list[str]
    lines: list[Line]
    depth: int
    nodes: int
    terms: dict[str, float]
    reasons: list[str]
    trace: Trace | None = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Solution(_Result):
    """What `solve` found. A field that does not suit the entry is None."""

    value: float | None = None
    """A game's payoff under best play."""
    best: list[str] | None = None
    """Every action that keeps that value."""
    margin: int | None = None
    strategies: Any = None
    """Where strategies are mixed, the equilibrium, and how far it is from exact."""
    exploitability: float | None = None
    solvable: bool | None = None
    """Whether a puzzle can be solved. The next five are a puzzle's too."""
    cost: float | None = None
    actions: list[str] | None = None
    optimal: bool | None = None
    expanded: int | None = None
    generated: int | None = None
    score: float | None = None
    """The best score that was found for a model, and its controls."""
    controls: list[str] | None = None
    trace: Trace | None = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One agent's results. `score` is from 0 to 1, and the intervals are 95% ones."""

    name: str
    rank: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float
    score_low: float
    score_high: float
    elo: float
    elo_low: float
    elo_high: float
    los: float
    mean_payoff: float | None
    mean_seconds: float = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Results(_Result):
    """A match's results, with the agents in the order given."""

    games: int
    agents: list[Standing]
    faults: list[str]
    sprt: dict[str, Any] | None


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """The review of one action. `loss` is a share of the stake, or in a puzzle a cost."""

    game: int
    ply: int
    seat: int | None
    action: str
    best: str | None
    loss: float | None
    verdict: Literal[
        "chance", "forced", "best", "good", "inaccuracy", "mistake", "blunder", "unknown"
    ]
    line: list[str]
    expectation: float | None


@dataclass(frozen=True, kw_only=True)
class Review:
    """A judgement for each action."""

    judgements: list[Judgement]
    text: str = field(repr=False, compare=False)

    def __iter__(self) -> Iterator[Judgement]:
        return iter(self.judgements)

    def __len__(self) -> int:
        return len(self.judgements)

    def __getitem__(self, index: int) -> Judgement:
        return self.judgements[index]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Training(_Result):
    """The `games` of self-play, and the Elo that was gained over the starting weights in `gain_games`."""

    games: int
    positions: int
    gain: float
    gain_low: float | None
    gain_high: float | None
    gain_games: int
    rounds: list[dict[str, Any]] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Run(_Result):
    """A model's last values by name, or their means over many runs."""

    steps: float
    runs: int
    values: dict[str, float]
    variances: dict[str, float] | None = None
    history: dict[str, NDArray[np.float64]] | None = field(default=None, repr=False, compare=False)
    """If it was asked for: each quantity at the start and after each step, and the controls."""
    controls: list[str] | None = field(default=None, repr=False)
