"""The commands that the wheel installs."""

import signal
import sys
from typing import NoReturn

from . import _native


def _become(words: list[str]) -> NoReturn:
    # Python would put off a Ctrl-C until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(["kempelen", *words]))


def main() -> NoReturn:
    """`kempelen`."""
    _become(sys.argv[1:])


def uci() -> NoReturn:
    """`kempelen-uci`: the chess engine, for programs that pass no arguments."""
    _become(["engine", "uci", *sys.argv[1:]])
