import json
import random
import subprocess
import sys

import kempelen

GAMES = [entry.name for entry in kempelen.entries() if entry.kind == "game"]
PUZZLES = [entry.name for entry in kempelen.entries() if entry.kind == "puzzle"]
MODELS = [entry.name for entry in kempelen.entries() if entry.kind == "model"]


def after(spec, moves):
    state = kempelen.load(spec).new_initial_state()
    for move in moves.split():
        state.apply_action(move)
    return state


def wander(game, seed, most=100_000):
    """Yields one state as it changes through a random game."""
    state, rng = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal() and state.move_number() < most:
        yield state
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes()))[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
    yield state


def command(*words):
    done = subprocess.run(
        [sys.executable, "-m", "kempelen", *map(str, words), "--json"],
        capture_output=True,
        check=True,
    )
    return json.loads(done.stdout)


class Matches(kempelen.GameRules):
    """Take one to three matches; whoever takes the last wins."""

    def __init__(self, count=10):
        self.count = count

    def start(self):
        return self.count, 0

    def turn(self, state):
        return state[1] if state[0] else kempelen.TERMINAL

    def actions(self, state):
        return range(1, min(3, state[0]) + 1)

    def apply(self, state, action):
        return state[0] - action, 1 - state[1]

    def payoff(self, state, player):
        return -1 if player == state[1] else 1


class Jugs(kempelen.PuzzleRules):
    """Measure four litres with jugs of three and five."""

    def start(self):
        return 0, 0

    def is_goal(self, state):
        return 4 in state

    def results(self, state):
        small, large = state
        up, down = min(small, 5 - large), min(large, 3 - small)
        return {
            "fill 3": (3, large),
            "fill 5": (small, 5),
            "empty 3": (0, large),
            "empty 5": (small, 0),
            "pour 3": (small - up, large + up),
            "pour 5": (small + down, large - down),
        }

    def actions(self, state):
        return [name for name, result in self.results(state).items() if result != state]

    def apply(self, state, action):
        return self.results(state)[action]
