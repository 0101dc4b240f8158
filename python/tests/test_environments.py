import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import GAMES, MODELS
from pettingzoo.test import api_test, render_test, seed_test

import kempelen

UNCONTROLLED = ["life", "beads", "struggle", "populations"]


# Its warnings are advice on style, such as against observations that are dicts.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("spec", [*GAMES, "ktor:size=5,level=5,blind=true", "halma:players=4"])
def test_every_game_passes_pettingzoos_tests(spec):
    api_test(kempelen.pettingzoo.env(spec), num_cycles=100)
    seed_test(lambda: kempelen.pettingzoo.env(spec), num_cycles=100)


def test_each_agent_is_paid_its_payoff():
    env, paid = kempelen.pettingzoo.env("tictactoe"), {}
    env.reset()
    moves = iter([0, 3, 1, 4, 2])
    for agent in env.agent_iter():
        _, paid[agent], is_over, _, _ = env.last()
        env.step(None if is_over else next(moves))
    assert paid == {"player_0": 1, "player_1": -1}
    render_test(lambda render_mode: kempelen.pettingzoo.env("tictactoe", render_mode))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("spec", [it for it in MODELS if it not in UNCONTROLLED])
def test_every_model_with_controls_passes_gymnasiums_checker_and_is_the_model_that_runs(spec):
    env = kempelen.gymnasium.env(spec)
    check_env(env, skip_render_check=spec != "lander")
    env.reset(seed=3)
    env.action_space.seed(3)
    total, played = 0, []
    for _ in range(60):
        observation, reward, is_over, is_cut, info = env.step(env.action_space.sample())
        assert observation in env.observation_space
        total += reward
        played += [info["controls"]] if "controls" in info else []
        if is_over or is_cut:
            break
    assert played and total == pytest.approx(info["readings"]["score"])
    run = kempelen.run(spec, controls=played, steps=len(played), seed=3)
    assert run.values == {name: info["readings"][name] for name in run.values}


@pytest.mark.parametrize("spec", UNCONTROLLED)
def test_a_model_without_controls_is_refused(spec):
    with pytest.raises(kempelen.InputError, match="no controls"):
        kempelen.gymnasium.env(spec)


def test_a_dial_spans_its_controls_range_and_text_is_in_the_models_units():
    env = gymnasium.make("kempelen.gymnasium:kempelen/Model-v0", model="lander").unwrapped
    env.reset(seed=0)
    assert [env.step(it)[4]["controls"] for it in ([-1], np.array([0.5]), [7], "12")] == [
        "0.0",
        "75.0",
        "100.0",
        "12",
    ]
    twin = copy.deepcopy(env)
    before = env.step("0")[0]
    assert np.array_equal(twin.step("0")[0], before)
    observation, _, _, _, info = env.step("101")
    assert "from 0 to 100" in info["refused"] and np.array_equal(observation, before)
    with pytest.raises(kempelen.InputError, match="each of burn"):
        env.step([np.nan])
