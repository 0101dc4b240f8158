"""Times random play from Python for `cargo xtask bench`, and prints {"rate": ...} in steps a second.

usage: python_steps.py single|batched kempelen|open_spiel GAME
"""

import json
import random
import sys
import time
from typing import Any

import numpy as np

SECONDS = 1.5
BATCH = 2048


def single(game: Any) -> float:
    """One loop for both: the legal actions, a random one of them, and the payoffs at the end."""
    unit = random.Random(1).random

    # A function of its own, since Python 3.11 does not optimise one that is called only once.
    def play() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            actions = state.legal_actions()
            state.apply_action(actions[int(unit() * len(actions))])
            steps += 1
        state.returns()
        return steps

    steps, started = 0, time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        steps += play()
    return steps / (time.perf_counter() - started)


def batched_kempelen(game: Any) -> float:
    """Every step fills the observations, masks, players, rewards and ends of all the games."""
    import kempelen

    batch = kempelen.Batch(game, BATCH, seed=1)
    # The games must first drift apart, or only their openings would be timed.
    for _ in range(400):
        batch.step(batch.sample())
    steps, started = 0, time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        batch.step(batch.sample())
        steps += BATCH
    return steps / (time.perf_counter() - started)


def batched_open_spiel(game: Any) -> float:
    """The same arrays from a loop. An observer is its quickest way to a tensor, for it makes no list.

    It has fewer games, which suits the processor's caches better.
    """
    from open_spiel.python.observation import make_observation

    size, observer, unit = 64, make_observation(game), random.Random(1).random
    observations = np.zeros((size, observer.tensor.size), np.float32)
    masks = np.zeros((size, game.num_distinct_actions()), np.bool_)
    players, rewards, done = (
        np.zeros(size, np.int64),
        np.zeros((size, 2), np.float32),
        np.zeros(size, np.bool_),
    )
    states = [game.new_initial_state() for _ in range(size)]
    legal = [state.legal_actions() for state in states]

    def step() -> None:
        for array in masks, rewards, done:
            array.fill(0)
        for row, state in enumerate(states):
            state.apply_action(legal[row][int(unit() * len(legal[row]))])
            if state.is_terminal():
                rewards[row], done[row] = state.returns(), True
                states[row] = state = game.new_initial_state()
            players[row] = player = state.current_player()
            observer.set_from(state, player)
            observations[row] = observer.tensor
            legal[row] = state.legal_actions()
            masks[row].put(legal[row], True)

    for _ in range(400):
        step()
    steps, started = 0, time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        step()
        steps += size
    return steps / (time.perf_counter() - started)


def main() -> None:
    """Prints the rate that the arguments ask for."""
    work, library, name = sys.argv[1:]
    if library == "kempelen":
        import kempelen

        game, batched = kempelen.load(name), batched_kempelen
    else:
        import pyspiel

        game, batched = pyspiel.load_game(name), batched_open_spiel
    print(json.dumps({"rate": single(game) if work == "single" else batched(game)}))


if __name__ == "__main__":
    main()
