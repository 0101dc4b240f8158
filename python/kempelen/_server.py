"""`serve`: the browser app, with your own games and agents in it."""

import atexit
import contextlib
import threading
import webbrowser
from collections.abc import Iterable, Mapping
from typing import Self

from . import _native
from ._agents import Agent, Loan
from ._calls import Path
from ._errors import InputError, whole
from ._game import Loadable, load


class Server:
    """A server that answers in the background until it is closed, or Python ends."""

    def __init__(self, native: _native.Server) -> None:
        self._native, self._closed = native, threading.Event()
        self.address = native.address
        """The address to open, such as `http://127.0.0.1:1770`."""
        atexit.register(self.close)

    def wait(self) -> None:
        """Serves until Ctrl-C, as a script must if it has nothing else to do."""
        with contextlib.suppress(KeyboardInterrupt):
            while not self._closed.wait(0.2):
                pass
        self.close()

    def close(self) -> None:
        """Stops it. Its games are saved already."""
        if not self._closed.is_set():
            self._closed.set()
            atexit.unregister(self.close)
            self._native.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Server at {self.address}>"


def serve(
    *games: Loadable,
    agents: Iterable[Agent] | Mapping[str, Agent] = (),
    port: int | None = None,
    data: Path | None = None,
    open: bool = True,
) -> Server:
    """Serves the app on this machine, with `games` and `agents` beside the built-in ones.

    `port` is 1770 or else a free one, and 0 takes a free one. Games are kept in the folder `data`.
    """
    loaded = [load(game) for game in games]
    if len(set(loaded)) < len(loaded):
        raise InputError("two of the games have the same name; give each a `name` of its own")
    loan = Loan(loaded)
    for label, agent in (
        agents.items() if isinstance(agents, Mapping) else ((None, it) for it in agents)
    ):
        if isinstance(agent, str):
            raise TypeError(f"{agent!r} is a spec, and needs no serving")
        loan.spec(agent, label)
    server = Server(
        _native.Server(
            loan.catalogue(), None if port is None else whole("port", port, 0, 65535), data
        )
    )
    if open:
        webbrowser.open(server.address)
    return server
