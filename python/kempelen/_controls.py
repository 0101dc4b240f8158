"""A model's controls as a Gymnasium space, and that space's actions as the model's text."""

from __future__ import annotations

import string
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces

from ._errors import InputError

if TYPE_CHECKING:
    from ._native import _Control as Control

# A control with more whole values than this is a dial.
MOST_CHOICES = 100
LONGEST_COMMAND = 200
# Values that do not go together are moved towards their defaults in so many steps.
RETREATS = 20


class Commands(spaces.Text):
    """Lines of text. A sample is one of the `choices` that the model lists now, if it lists any."""

    def __init__(self) -> None:
        super().__init__(
            LONGEST_COMMAND, charset=f"{string.digits}{string.ascii_letters}{string.punctuation} "
        )
        self.choices: list[str] = []

    def sample(self, *args: Any, **kwargs: Any) -> str:
        if self.choices and not any(it is not None for it in (*args, *kwargs.values())):
            return self.choices[self.np_random.integers(len(self.choices))]
        return super().sample(*args, **kwargs)


def _counts(controls: list[Control]) -> list[int] | None:
    """How many values each has, if all have few."""
    counts = [len(words) or int(high - low) + 1 for _, _, (low, high), words, _ in controls]
    are_whole = all(kind in ("choice", "integer") for _, kind, *_ in controls)
    return counts if are_whole and max(counts) <= MOST_CHOICES else None


def action_space(controls: list[Control]) -> spaces.Space[Any]:
    """Text for words, choices where all have few values, and else a dial from -1 to 1 for each."""
    if any(kind == "text" for _, kind, *_ in controls):
        return Commands()
    if counts := _counts(controls):
        return spaces.Discrete(counts[0]) if len(counts) == 1 else spaces.MultiDiscrete(counts)
    return spaces.Box(-1, 1, (len(controls),), np.float32)


def _values(action: Any, whole: list[Control], now: list[Control]) -> list[float]:
    """Each control's number in its present range, or the index of its word."""
    given, counts = np.asarray(action, np.float64).ravel(), _counts(whole)
    if len(given) != len(whole) or not np.isfinite(given).all():
        names = ", ".join(name for name, *_ in whole)
        raise InputError(f"an action has a number for each of {names}, and {action!r} does not")
    if counts and not all(it in range(count) for it, count in zip(given, counts, strict=True)):
        raise InputError(f"{action!r} is not in the action space")
    values = []
    for value, (_, _, (least, _), _, _), (_, _, (low, high), words, _) in zip(
        given, whole, now, strict=True
    ):
        low, high = (-0.5, len(words) - 0.5) if words else (low, high)
        wanted = least + value if counts else low + (high - low) * (value + 1) / 2
        values.append(float(np.clip(wanted, *((0, len(words) - 1) if words else (low, high)))))
    return values


def groups(action: Any, whole: list[Control], now: list[Control]) -> Iterator[str]:
    """The group of controls that `action` means, then others ever nearer to the defaults."""
    if isinstance(action, str):
        yield action
        return
    if any(kind == "text" for _, kind, *_ in whole):
        raise InputError(f"this model's actions are text, and {action!r} is not")
    values = _values(action, whole, now)
    for left in range(RETREATS, -1, -1):
        texts = []
        for value, (_, kind, (low, high), words, default) in zip(values, now, strict=True):
            if words:
                texts.append(words[round(value)])
            else:
                usual = float(default or low)
                near = value if left == RETREATS else usual + (value - usual) * left / RETREATS
                near = min(max(near, low), high)
                texts.append(str(round(near) if kind == "integer" else near))
        yield ",".join(texts)
