import numpy as np
import pytest
from open_spiel.python.algorithms import (
    cfr,
    expected_game_score,
    exploitability,
    get_all_states,
    mcts,
)

import kempelen


def bot(game, simulations):
    rng = np.random.RandomState(1)
    return mcts.MCTSBot(game, 2, simulations, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)


def test_its_mcts_plays_in_our_matches():
    game = kempelen.load("tictactoe")
    ours = kempelen.match(game, bot(game, 200).step, "random", games=20).agents[0]
    assert ours.name == "MCTSBot" and ours.score > 0.8


@pytest.mark.parametrize("spec", ["ktor:size=5", "go:size=5", "kalah", "bug", "leduc", "bridge"])
def test_its_mcts_chooses_a_legal_action(spec):
    game = kempelen.load(spec, seed=1)
    state = game.new_initial_state()
    state.play_chance(1)
    assert bot(game, 10).step(state) in state.legal_actions()


def test_its_cfr_solves_our_kuhn_poker():
    game = kempelen.load("kuhn")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(200):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]
    assert value == pytest.approx(-1 / 18, abs=1e-3) and len(policy.state_lookup) == 12
    assert exploitability.nash_conv(game, policy) < 0.005


def test_an_agent_is_given_the_information_state_that_a_policy_was_made_for():
    game, asked = kempelen.load("leduc"), set()
    states = get_all_states.get_all_states(
        game, include_terminals=False, to_string=lambda it: it.history_str()
    )
    strings = {
        it.information_state_string(): it.information_state_tensor().tobytes()
        for it in states.values()
    }
    assert len(strings) == len(set(strings.values())) == 936

    def agent(state, rng):
        asked.add(state.information_state_string())
        return rng.choice(state.legal_actions())

    kempelen.match(game, agent, "random", games=100)
    assert len(asked) > 50 and asked <= set(strings)
