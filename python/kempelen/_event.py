"""A match's settings, which can be sent to another machine."""

from collections.abc import Mapping
from dataclasses import dataclass

from ._agents import Agent, Loan
from ._calls import Answer, call
from ._game import Game


@dataclass(frozen=True)
class Event:
    """All that decides the games."""

    game: Game
    agents: tuple[Agent, ...]
    settings: Mapping[str, object]

    def play(self, *, progress: bool = False, **options: object) -> Answer:
        """Plays it here. `options` say which part, and where the games go."""
        loan = Loan([self.game])
        specs = [loan.spec(agent) for agent in self.agents]
        return call(
            loan, ["match", str(self.game), *specs], {**self.settings, **options}, progress=progress
        )
