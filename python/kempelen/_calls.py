"""Calling a command for its results. The package's verbs are the command line's, with types."""

import json
import numbers
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _native
from ._agents import Loan
from ._errors import Error

Path: TypeAlias = str | os.PathLike[str]
Actions: TypeAlias = str | Iterable[str]

_FLAG = re.compile(r"(?<![\w-])--([a-z][a-z-]*)(?: <[A-Z/]+>)?")


@dataclass(frozen=True)
class Answer:
    objects: list[dict[str, Any]]
    text: str
    trace: _native.Trace | None


def line(actions: Actions | None) -> str | None:
    """Actions with spaces between."""
    if actions is None or isinstance(actions, str):
        return actions
    words = list(actions)
    if not all(isinstance(word, str) for word in words):
        raise TypeError(
            "moves are texts in the entry's notation; play numbers on a state, and give that"
        )
    return " ".join(words)


def call(
    loan: Loan,
    command: list[str],
    options: Mapping[str, object],
    state: _native.State | None = None,
    progress: bool = False,
) -> Answer:
    """Carries out `command`. An option has its keyword's name, and is left out if None or False."""
    flags = {("from" if name == "position" else name.replace("_", "-")): name for name in options}
    words = []
    for flag, name in flags.items():
        value = options[name]
        if name == "threads" and value is None and not loan.is_empty:
            # Python code runs on one thread at a time, and may not expect to be called from several.
            value = 1
        if name == "time" and isinstance(value, numbers.Real):
            value = f"{float(value):f}s"
        if value is not None and value is not False:
            given = os.fspath(value) if isinstance(value, os.PathLike) else value
            words.append(f"--{flag}" if value is True else f"--{flag}={given}")
    try:
        lines, text, trace = _native.call(
            loan.catalogue(), [command[0], *words, "--", *command[1:]], state, progress
        )
    except Error as error:
        # Only an error that was made just now speaks of flags; one from Python code has a traceback.
        if error.__traceback__ is not None and error.__traceback__.tb_next is None:
            error.args = (_FLAG.sub(lambda found: flags.get(found[1], found[0]), str(error)),)
        raise
    return Answer([json.loads(it) for it in lines.split("\n") if it], text, trace)
