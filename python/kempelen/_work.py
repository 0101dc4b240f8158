"""`make`: a maker's work."""

import functools
import json
from typing import Any

from . import _native
from ._calls import Path
from ._errors import as_seed


class Work:
    """A text, a picture or a sound. A notebook shows its picture."""

    def __init__(self, native: _native.Work) -> None:
        self._native = native

    @functools.cached_property
    def text(self) -> str:
        """The work as lines of text."""
        return self._native.text()

    @functools.cached_property
    def values(self) -> dict[str, Any]:
        """Facts about it, by name."""
        return dict(json.loads(self._native.values()))

    def to_bytes(self, format: str) -> bytes:
        """The file with an extension such as `"png"` or `"mid"`."""
        return self._native.file(format.lower().lstrip("."))

    def save(self, path: Path) -> None:
        """Writes it in the format that the path's extension names."""
        self._native.save(path)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.to_bytes("svg").decode()


def make(maker: str, *, seed: int = 0) -> Work:
    """Makes one work, from a spec such as `"labyrinth:width=40,height=30"`."""
    return Work(_native.Work(maker, as_seed(seed)))
