"""Every model with controls as a Gymnasium environment: `pip install kempelen[gymnasium]`."""

from __future__ import annotations

import contextlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError, needed
from ._game import Game

needed("gymnasium", "kempelen[gymnasium]")

import gymnasium

from ._controls import Commands, action_space, groups

__all__ = ["ModelEnv", "env"]

ID = "kempelen/Model-v0"
# An episode in which so many actions in a row are refused is cut short.
MOST_REFUSALS = 1000


def _numbers(readings: dict[str, float | str]) -> dict[str, float]:
    """The readings that are numbers, or lists of them."""
    numbers: dict[str, float] = {}
    for name, reading in readings.items():
        with contextlib.suppress(ValueError):
            parts = [float(part) for part in str(reading).split(",")]
            numbers |= (
                {name: parts[0]}
                if len(parts) == 1
                else {f"{name}_{n}": it for n, it in enumerate(parts)}
            )
    return numbers


class ModelEnv(gymnasium.Env[NDArray[np.float64], Any]):
    """A model whose rewards add up to its score. An action may also be a text in the model's own units.

    `info` has all the `readings`, the `controls` that were played or why they were `refused`, and
    at the end the `reason`. A refused action takes no step.
    """

    observation_names: list[str]
    """What each number of an observation is."""

    def __init__(self, model: str, render_mode: str | None = None) -> None:
        modes = self.metadata["render_modes"]
        if render_mode not in (None, *modes):
            raise InputError(f"render_mode is one of {modes}, not {render_mode!r}")
        self._game, self.render_mode = Game(model), render_mode
        self._model = _native.Model(self._game._entry, 0)
        self._controls = self._model.controls(now=False)
        if not self._controls:
            raise InputError(f"{model} has no controls; use kempelen.run")
        self.observation_names = list(_numbers(self._model.readings()))
        most = float(np.finfo(np.float32).max)
        self.observation_space = gymnasium.spaces.Box(
            -most, most, (len(self.observation_names),), np.float64
        )
        self.action_space = action_space(self._controls)
        self._score, self._refusals = 0.0, 0
        self._look({})

    def _look(self, info: dict[str, Any]) -> NDArray[np.float64]:
        if isinstance(self.action_space, Commands):
            self.action_space.choices = self._model.choices() or []
        info["readings"] = self._model.readings()
        numbers = _numbers(info["readings"])
        return np.array([numbers.get(name, 0.0) for name in self.observation_names])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float64], dict[str, Any]]:
        """A seed gives the noise that it gives `kempelen.run`."""
        super().reset(seed=seed)
        noise = int(self.np_random.integers(2**63)) if seed is None else seed % 2**64
        self._model, self._score, self._refusals = _native.Model(self._game._entry, noise), 0.0, 0
        info: dict[str, Any] = {}
        return self._look(info), info

    def step(self, action: Any) -> tuple[NDArray[np.float64], float, bool, bool, dict[str, Any]]:
        if self._model.ending():
            raise InputError("the episode is over; call reset")
        info: dict[str, Any] = {}
        for group in groups(action, self._controls, self._model.controls(now=True)):
            try:
                self._model.step(group)
            except InputError as refusal:
                info = {"refused": str(refusal)}
            else:
                info = {"controls": group}
                break
        self._refusals = self._refusals + 1 if "refused" in info else 0
        observation, ending = self._look(info), self._model.ending()
        before, self._score = self._score, float(info["readings"].get("score", 0))
        if ending:
            info["reason"] = ending[0]
        if self.render_mode == "human":
            self.render()
        is_cut = ending[1] if ending else self._refusals >= MOST_REFUSALS
        return observation, self._score - before, bool(ending) and not is_cut, is_cut, info

    def render(self) -> Any:
        if self.render_mode == "human":
            print(self._model.render())
        if self.render_mode == "ansi":
            return self._model.render()
        return self._model.pixels() if self.render_mode == "rgb_array" else None


ModelEnv.metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 10}
gymnasium.register(ID, f"{__name__}:ModelEnv")


def env(model: str, render_mode: str | None = None) -> ModelEnv:
    """The environment of a spec such as `"lander"`, as `gymnasium.make(ID, model=…)` unwraps to."""
    made = gymnasium.make(ID, model=model, render_mode=render_mode).unwrapped
    assert isinstance(made, ModelEnv)
    return made
