"""Game-playing machines with the doors open: play, analyse, solve and watch the search.

>>> import kempelen
>>> state = kempelen.load("tictactoe").new_initial_state()
>>> for square in "1425":
...     state.apply_action(square)
>>> kempelen.analyse(state, "alphabeta:depth=4").best
'3'
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from ._agents import Agent, Searcher
from ._batch import Batch
from ._errors import Error, FailureError, InputError
from ._game import Entry, Game, entries, load
from ._matches import match
from ._native import VERSION as __version__
from ._native import State
from ._results import (
    Analysis,
    Judgement,
    Line,
    Results,
    Review,
    Run,
    Solution,
    Standing,
    Trace,
    Training,
)
from ._rules import CHANCE, TERMINAL, GameRules, PuzzleRules
from ._self_play import Examples, Played, SelfPlay, read_games, self_play
from ._server import Server, serve
from ._verbs import analyse, review, run, solve, train
from ._work import Work, make

__all__ = [
    "CHANCE",
    "TERMINAL",
    "Agent",
    "Analysis",
    "Batch",
    "Entry",
    "Error",
    "Examples",
    "FailureError",
    "Game",
    "GameRules",
    "InputError",
    "Judgement",
    "Line",
    "Played",
    "PuzzleRules",
    "Results",
    "Review",
    "Run",
    "Searcher",
    "SelfPlay",
    "Server",
    "Solution",
    "Standing",
    "State",
    "Trace",
    "Training",
    "Work",
    "__version__",
    "analyse",
    "entries",
    "load",
    "make",
    "match",
    "read_games",
    "review",
    "run",
    "self_play",
    "serve",
    "solve",
    "train",
]

if TYPE_CHECKING:
    from . import gymnasium as gymnasium
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> ModuleType:
        """Imports the modules that need an extra only when they are used."""
        if name in ("gymnasium", "pettingzoo"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
