import numpy as np
import pytest
from helpers import GAMES, after

import kempelen


@pytest.mark.parametrize("name", GAMES)
def test_its_arrays_show_its_states(name):
    batch = kempelen.Batch(name, 70, seed=1)
    for _ in range(12):
        batch.step(batch.sample())
    for row in 0, 69:
        state = batch.state(row)
        assert batch.players[row] == state.current_player()
        assert np.array_equal(batch.observations[row].ravel(), state.observation_tensor())
        assert np.array_equal(batch.masks[row], state.legal_actions_mask())


def test_a_game_that_ends_is_paid_and_begins_again():
    batch, ended = kempelen.Batch("tictactoe", 130, seed=1), 0
    for _ in range(20):
        actions = batch.sample()
        children = [batch.state(row).child(action) for row, action in enumerate(actions)]
        batch.step(actions)
        assert batch.rewards.tolist() == [child.returns() for child in children]
        assert batch.done.tolist() == [child.is_terminal() for child in children]
        assert batch.masks[batch.done].all()
        ended += batch.done.sum()
    assert ended >= 260


def test_a_seed_gives_the_same_games_on_any_number_of_threads():
    def play(**options):
        batch = kempelen.Batch("leduc", 3000, **options)
        for _ in range(9):
            batch.step(batch.sample())
        return batch.observations.tobytes()

    assert play(seed=1, threads=1) == play(seed=1, threads=3) != play(seed=2)


def test_if_one_action_is_illegal_none_is_played():
    batch = kempelen.Batch(after("tictactoe", "5"), 200)
    for bad in 4, -1, 2**32:
        with pytest.raises(kempelen.InputError, match=f"action {bad} is not legal in game 150"):
            batch.step([0] * 150 + [bad] * 50)
    for bad in [0] * 199, [0.0] * 200:
        with pytest.raises(kempelen.InputError, match="200 whole numbers"):
            batch.step(bad)
    assert batch.state(0) == after("tictactoe", "5")


def test_self_play_gives_examples_of_the_agents_own_decisions():
    played = kempelen.self_play("tictactoe", "perfect", games=40, random_opening=2)
    assert any(
        one.actions[:2] != other.actions[:2]
        for one, other in zip(played.games[::2], played.games[1::2])
    )
    examples = played.examples()
    assert len(examples.actions) == sum(len(game.actions) - 2 for game in played.games)
    assert examples.masks[np.arange(len(examples.actions)), examples.actions].all()
    opened = after("tictactoe", " ".join(played.games[0].actions[:2]))
    assert np.array_equal(examples.observations[0].ravel(), opened.observation_tensor())
    assert examples.returns[0] == kempelen.solve(opened).value
