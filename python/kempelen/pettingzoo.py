"""Every game as a PettingZoo environment: `pip install kempelen[pettingzoo]`."""

from __future__ import annotations

import random
from typing import Any, ClassVar

import numpy as np

from ._errors import InputError, needed
from ._game import Loadable, load

needed("pettingzoo", "kempelen[pettingzoo]")

from gymnasium import spaces
from pettingzoo import AECEnv

__all__ = ["GameEnv", "env"]


class GameEnv(AECEnv):  # type: ignore[misc]
    """A game whose agents `player_0`, `player_1`, … take turns, not always alternately.

    An observation has the seat's tensor and its `action_mask`. Chance acts by itself, the rewards
    are the payoffs at the end, and an illegal action raises `InputError`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "kempelen",
        "render_modes": ["ansi", "human", "rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, game: Loadable, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(
                f"render_mode is one of {self.metadata['render_modes']}, not {render_mode!r}"
            )
        self.game, self.render_mode = load(game), render_mode
        self.game_state = self.game.new_initial_state()
        """The whole state, with all that is hidden from the agents."""
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.num_players())]
        self.agents: list[str] = []
        self._shape, count = self.game.observation_tensor_shape(), self.game.num_distinct_actions()
        self._luck, most = random.Random(), float(np.finfo(np.float32).max)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-most, most, self._shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins a game. The option `position` is a text to begin from."""
        if seed is not None:
            self._luck.seed(int(seed))
        self.game_state = self.game.new_initial_state((options or {}).get("position"))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def _go_on(self) -> None:
        state = self.game_state
        state.play_chance(self._luck.getrandbits(64))
        self.rewards = dict(zip(self.agents, state.returns(), strict=True))
        self.terminations = dict.fromkeys(self.agents, state.is_terminal())
        self._accumulate_rewards()
        if not state.is_terminal():
            self.agent_selection = self.agents[state.current_player()]
        if self.render_mode == "human":
            self.render()

    def step(self, action: int | str | None) -> None:
        """Plays a number or a text. Once the game is over, each agent steps with `None` to leave."""
        if not self.agents:
            raise InputError("no game is under way; call reset")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None:
            raise InputError("the game is not over, so None is not an action")
        else:
            self.game_state.apply_action(action)
            self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        return {
            "observation": self.game_state.observation_tensor(seat).reshape(self._shape),
            "action_mask": self.game_state.legal_actions_mask(seat),
        }

    def render(self) -> Any:
        if self.render_mode == "human":
            print(self.game_state.render())
        if self.render_mode == "ansi":
            return self.game_state.render()
        return self.game_state._pixels() if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """There is nothing to release."""


def env(game: Loadable, render_mode: str | None = None) -> GameEnv:
    """The environment of a spec such as `"ktor:size=9"`, or of rules of your own."""
    return GameEnv(game, render_mode)
