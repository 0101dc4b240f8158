import copy
import pathlib
import pickle
import xml.dom.minidom

import numpy as np
import pytest
from helpers import GAMES, PUZZLES, after, command, wander

import kempelen

FIXTURES = pathlib.Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("name", GAMES)
def test_every_game_plays_by_numbers_and_by_text(name):
    game = kempelen.load(name, seed=1)
    twin = game.new_initial_state()
    for state in wander(game, 1):
        if state.is_player_node() and state.move_number() < 40:
            actions = state.legal_actions()
            assert (
                actions == sorted(set(actions)) == list(np.flatnonzero(state.legal_actions_mask()))
            )
            assert actions[-1] < game.num_distinct_actions()
            assert state.string_to_action(state.action_to_string(actions[-1])) == actions[-1]
            assert state.observation_tensor().shape == (game.observation_tensor_size(),)
            assert state.returns() == [0] * game.num_players()
    assert state.current_player() == kempelen.TERMINAL and state.legal_actions() == []
    for action in state.history_str().split():
        twin.apply_action(action)
    assert (twin, twin.returns(), twin.history()) == (state, state.returns(), state.history())
    assert game.utility_sum() is None or sum(state.returns()) == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize("name", GAMES + PUZZLES)
def test_states_copy_hash_pickle_load_and_draw(name):
    game = kempelen.load(name, seed=2)
    *_, state = wander(game, 2, most=12)
    unpickled = pickle.loads(pickle.dumps(state))
    copies = [
        state.clone(),
        copy.copy(state),
        copy.deepcopy(state),
        unpickled,
        game.new_initial_state(str(state)),
    ]
    assert len({state, *copies}) == 1 and state != game.new_initial_state()
    assert all(it.legal_actions() == state.legal_actions() for it in copies)
    assert unpickled.information_state_string(0) == state.information_state_string(0)
    assert xml.dom.minidom.parseString(state._repr_svg_()).documentElement.tagName == "svg"
    assert state.render().strip()


def test_a_child_leaves_its_parent_alone():
    state = after("go:size=5", "C3")
    child = state.child(np.int64(0))
    assert (state.history_str(), child.history_str()) == ("C3", "C3 A5")
    assert child.legal_actions(1) == [] and 0 not in child.legal_actions(0)


@pytest.mark.parametrize("action", [4, 9, -1, 2**70, "5", "x", ""])
def test_an_illegal_action_changes_nothing(action):
    state = after("tictactoe", "5")
    with pytest.raises(kempelen.InputError):
        state.apply_action(action)
    assert state.history() == [4]


def test_bad_requests_name_their_cause():
    for attempt, words in [
        (lambda: kempelen.load("ktro"), "did you mean `ktor`"),
        (lambda: kempelen.load("ktor:size=99"), "size"),
        (lambda: kempelen.load("lander"), "is a model"),
        (lambda: kempelen.load("chess").new_initial_state("8/8"), "rank"),
        (
            lambda: kempelen.load("kalah").deserialize_state(after("chess", "e4").serialize()),
            "not of kalah",
        ),
        (lambda: after("tictactoe", "1 4 2 5 3").observation_tensor(), "no player is to move"),
        (lambda: after("go:size=5", "pass pass C3"), "it is over"),
        (lambda: after("tictactoe", "").observation_string(2), "no seat 2"),
        (lambda: after("sliding", "").observation_tensor(), "no tensor"),
    ]:
        with pytest.raises(ValueError, match=words):
            attempt()
    with pytest.raises(TypeError, match="a number or a text"):
        after("tictactoe", "").apply_action(1.0)


def test_numbers_are_from_the_movers_end():
    for spec, first, second in ("chess", "e2e4", "e7e5"), ("checkers", "11-15", "22-18"):
        assert after(spec, first).string_to_action(second) == after(spec, "").string_to_action(
            first
        )
    black, white = (
        kempelen.load("checkers").new_initial_state(it)
        for it in ("B:W6,7,14,15:B2", "W:W31:B27,26,19,18")
    )
    assert black.legal_actions() == white.legal_actions()


def test_every_promotion_and_every_route_of_a_jump_has_its_own_number():
    state = kempelen.load("chess").new_initial_state("r1r4k/1P6/8/8/8/8/8/4K3 w - - 0 1")
    assert (
        len({state.string_to_action(f"b7{file}8{role}") for file in "abc" for role in "qrbn"}) == 12
    )
    state = kempelen.load("checkers").new_initial_state("B:W6,7,14,15:B2")
    assert sorted(map(state.action_to_string, state.legal_actions())) == ["2x11x18", "2x9x18"]


def test_actions_too_many_to_number_are_played_as_text():
    state = kempelen.load(f"nim:heaps={10**18}+2").new_initial_state()
    with pytest.raises(kempelen.InputError, match="as text"):
        state.legal_actions()
    state.apply_action(f"1:{10**18 - 1}")
    assert state.history() == [-1] and len(state.legal_actions()) == 3
    assert pickle.loads(pickle.dumps(state)) == state


def test_a_deal_that_cannot_be_listed_follows_the_games_seed():
    def deals(seed):
        game = kempelen.load("bridge", seed=seed)
        assert game.new_initial_state().chance_outcomes() == [(0, 1.0)]
        return [str(game.new_initial_state().child(0)) for _ in range(2)]

    assert deals(1) == deals(1) and len({*deals(1), *deals(2)}) == 4


def test_a_player_knows_only_what_it_has_seen():
    game = kempelen.load("kuhn")
    first = game.new_initial_state().child(0)
    one, other = first.child(0), first.child(1)
    for know in "information_state_string", "observation_string", "svg", "render":
        assert getattr(one, know)(0) == getattr(other, know)(0)
        assert getattr(one, know)(1) != getattr(other, know)(1)
    assert np.array_equal(one.information_state_tensor(0), other.information_state_tensor(0))


def test_a_state_is_saved_for_the_command(tmp_path):
    state = after("chess", "e4 e5 Nf3")
    for name in "game.kempelen", "game.pgn":
        state.save(tmp_path / name)
        assert command("show", "chess", "--file", tmp_path / name)["position"] == str(state)
    state.save(tmp_path / "board.png")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")


def test_a_stored_pickle_opens():
    state = pickle.loads((FIXTURES / "state-1.pickle").read_bytes())
    assert (state.get_game(), state.history_str()) == (kempelen.load("chess"), "e2e4 e7e5")


def test_the_numbers_that_trained_networks_depend_on_do_not_change():
    for line in (FIXTURES / "numbers-1.txt").read_text().splitlines():
        spec, count, shape, *steps = line.split()
        game = kempelen.load(spec)
        assert (
            str(game.num_distinct_actions()),
            "x".join(map(str, game.observation_tensor_shape())),
        ) == (count, shape)
        state = game.new_initial_state()
        for step in steps:
            action, _, number = step.rpartition("=")
            assert not number or state.string_to_action(action) == int(number), (spec, action)
            state.apply_action(action)
