"""`analyse`, `solve`, `review`, `run` and `train`. Each releases the interpreter's lock, and stops on Ctrl-C."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Any

from ._agents import Agent, Guided, Loan, group_of
from ._calls import Actions, Path, call, line
from ._errors import InputError, as_seed
from ._game import Game, Loadable, opened
from ._native import State
from ._results import Analysis, Judgement, Line, Review, Run, Solution, Trace, Training, typed


def _begin(
    subject: Loadable | State, position: str | None, moves: Actions | None
) -> tuple[Game, State | None]:
    if not isinstance(subject, State):
        return opened(subject), None
    if position is not None or moves is not None:
        raise InputError("give a state, or a game with position and moves, and not both")
    return subject.get_game(), subject


def _tracing(trace: bool | int) -> dict[str, object]:
    return {
        "trace": "-" if trace else None,
        "trace_nodes": None if trace is True else trace or None,
    }


def analyse(
    subject: Loadable | State,
    agent: Agent = "best",
    *,
    position: str | None = None,
    moves: Actions | None = None,
    trace: bool | int = False,
    seed: int = 0,
) -> Analysis:
    """Asks an agent for the best action, and why. `trace` records the search, or so many of its nodes."""
    game, state = _begin(subject, position, moves)
    loan = Loan([game])
    options = {
        "agent": loan.spec(agent),
        "position": position,
        "moves": line(moves),
        "seed": as_seed(seed),
    }
    answer = call(loan, ["analyse", str(game)], options | _tracing(trace), state)
    (details,) = answer.objects
    lines = [typed(Line, it) for it in details["lines"]]
    return typed(
        Analysis, details, lines=lines, text=answer.text, trace=answer.trace and Trace(answer.trace)
    )


def solve(
    subject: Loadable | State,
    *,
    position: str | None = None,
    moves: Actions | None = None,
    method: str | None = None,
    heuristic: str | Callable[[State], float] | None = None,
    admissible: bool = False,
    weight: float | None = None,
    time: float | str | None = None,
    nodes: int | None = None,
    memory: int | None = None,
    trace: bool | int = False,
    threads: int | None = None,
    seed: int = 0,
) -> Solution:
    """Solves a game or a puzzle exactly, or finds a model's best controls.

    A puzzle's `heuristic` is one of its own by name, or a function. Say that the function is
    `admissible` if it never overestimates, and A*'s path is then reported as optimal. At a limit of
    `time` in seconds, `nodes`, or `memory` in megabytes, it raises `FailureError`.
    """
    (game, state), board = _begin(subject, position, moves), None
    if callable(heuristic):
        if game._facts["kind"] != "puzzle":
            raise InputError(f"a heuristic needs a puzzle, and {game} is not one")
        board = state.clone() if state else game.new_initial_state(position)
        for action in (line(moves) or "").split():
            board.apply_action(action)
        game, heuristic = Game(Guided(board, heuristic, admissible)), "own"
        state = position = moves = None
    loan = Loan([game])
    options = {
        "position": position,
        "moves": line(moves),
        "method": method,
        "heuristic": heuristic,
        "weight": weight,
        "time": time,
        "nodes": nodes,
        "memory": memory,
        "threads": threads,
        "seed": as_seed(seed),
    }
    answer = call(loan, ["solve", str(game)], options | _tracing(trace), state)
    found = answer.trace.shown_on(board) if answer.trace and board else answer.trace
    return typed(Solution, answer.objects[0], text=answer.text, trace=found and Trace(found))


def review(
    subject: State | Path,
    agent: Agent | None = None,
    *,
    game: int | None = None,
    out: Path | None = None,
    threads: int | None = None,
) -> Review:
    """Finds what each action cost: in the game that led to a state, or in a file of games or a store.

    `game` chooses one of a file's by its number, and `out` gets the games with comments.
    """
    state = subject if isinstance(subject, State) else None
    loan = Loan([state.get_game()] if state else [])
    spec = None if agent is None else loan.spec(agent)
    options = {
        "agent": spec,
        "game": game,
        "out": out,
        "threads": threads,
    }
    answer = call(
        loan,
        ["review", "the state" if isinstance(subject, State) else os.fspath(subject)],
        options,
        state,
    )
    return Review(judgements=[typed(Judgement, it) for it in answer.objects], text=answer.text)


def run(
    model: str,
    *,
    steps: int | None = None,
    controls: str | Iterable[Any] | None = None,
    agent: Agent | None = None,
    runs: int = 1,
    position: str | None = None,
    file: Path | None = None,
    history: bool = False,
    out: Path | None = None,
    threads: int | None = None,
    seed: int = 0,
) -> Run:
    """Runs a model. `controls` has a group for each step, and `agent` takes over after them.

    `history` keeps every step as arrays. `out` gets a `.csv`, plots as `.svg` or `.png`, or a `.gif`.
    """
    loan = Loan([])
    if controls is not None and not isinstance(controls, str):
        controls = " ".join(group_of(group).replace(" ", "_") for group in controls)
    spec = None if agent is None else loan.spec(agent)
    options = {
        "steps": steps,
        "controls": controls,
        "agent": spec,
        "runs": None if runs == 1 else runs,
        "position": position,
        "file": file,
        "history": history,
        "out": out,
        "threads": threads,
        "seed": as_seed(seed),
    }
    answer = call(loan, ["run", model], options)
    (details,), arrays = answer.objects, None
    if history:
        import numpy as np

        arrays = {
            name: np.array(values, np.float64) for name, values in details.pop("history").items()
        }
    return typed(Run, details, text=answer.text, history=arrays)


def train(
    game: Loadable,
    out: Path,
    *,
    time: float | str | None = None,
    games: int | None = None,
    learner: str | None = None,
    start: Path | None = None,
    agent: str | None = None,
    threads: int | None = None,
    seed: int = 0,
    progress: bool = True,
) -> Training:
    """Trains weights by self-play into `out`, which `best:weights=...` then plays.

    It ends after `time` in seconds or so many `games`, and otherwise after ten minutes. Both count
    earlier calls with the same `out`, from which it goes on.
    """
    subject = opened(game)
    options = {
        "out": out,
        "time": time,
        "games": games,
        "learner": learner,
        "start": start,
        "agent": agent,
        "threads": threads,
        "seed": as_seed(seed),
    }
    answer = call(Loan([subject]), ["train", str(subject)], options, progress=progress)
    return typed(Training, answer.objects[0], text=answer.text)
