import traceback

import pytest
from helpers import after

import kempelen


def lead(state, player):
    own, other = state.observation_tensor(player).reshape(2, -1)
    return own[6] - other[6]


def minimax(state, depth, player):
    if state.is_terminal():
        return 1000 * state.player_return(player)
    if depth == 0:
        return lead(state, player)
    choose = max if state.current_player() == player else min
    return choose(minimax(state.child(it), depth - 1, player) for it in state.legal_actions())


def wanderer(state, rng):
    return rng.choice(state.legal_actions())


def test_a_function_is_given_the_game_so_far_and_may_spoil_its_copy():
    histories = []

    def spoiler(state, seconds):
        histories.append((state.history_str(), seconds is not None))
        action = state.action_to_string(state.legal_actions()[0])
        state.apply_action(action)
        return action

    kempelen.match("tictactoe", spoiler, spoiler, games=1)
    assert histories[:3] == [("", True), ("1", True), ("1 2", True)]


def test_a_seed_repeats_its_games_on_any_number_of_threads():
    def games(**options):
        return kempelen.self_play("kalah", wanderer, games=20, **options).games

    assert games(threads=1) == games(threads=3) != games(seed=1)


@pytest.mark.parametrize("search", ["minimax", "alphabeta", "textbook-alphabeta"])
def test_our_searches_use_a_python_evaluation(search):
    state = after("kalah", "3 6 2")
    found = kempelen.analyse(
        state, kempelen.Searcher(lead, f"{search}:depth=3", lead=10), trace=True
    )
    assert found.value == minimax(state, 3, state.current_player())
    assert found.trace.nodes[0]["position"] == str(state)


def test_a_searcher_suits_itself_to_chance_and_refuses_secrets():
    state = kempelen.load("wander").new_initial_state()
    state.play_chance(1)
    searcher = kempelen.Searcher(lambda state, player: 0)
    assert (
        kempelen.match(state, searcher, "random", games=1, depth=2, adjudicate="actions=20").games
        == 1
    )
    with pytest.raises(kempelen.InputError, match="hides nothing"):
        kempelen.analyse("kuhn", searcher)
    with pytest.raises(kempelen.InputError, match="set `lead`"):
        kempelen.analyse("kalah", kempelen.Searcher(lambda state, player: 900))


def test_a_python_heuristic_guides_a_star():
    def misplaced(state):
        return sum(int(tile) not in (0, place) for place, tile in enumerate(str(state).split(), 1))

    state = kempelen.load("sliding:width=3,height=3").deal(2, seed=1)
    guided = kempelen.solve(state, heuristic=misplaced, admissible=True, trace=True)
    blind = kempelen.solve(state, heuristic=lambda state: 0)
    assert guided.cost == blind.cost == kempelen.solve(state).cost
    assert guided.expanded < blind.expanded and guided.optimal and not blind.optimal
    assert guided.trace.nodes[0]["h"] == misplaced(state)


def test_a_function_steers_a_model():
    def pilot(readings):
        return 0 if readings["altitude_km"] > 50 else 90

    run = kempelen.run("lander", agent=pilot, history=True)
    assert run.values == kempelen.run("lander", controls=run.controls).values
    assert set(run.controls) == {"0", "90"}


def test_an_agent_gets_no_more_of_a_hidden_game_than_its_seat_knows():
    worlds = []

    def spy(state):
        worlds.append(
            (str(state), state.history(), state.information_state_string(1), state.serialize())
        )
        return state.legal_actions()[0]

    first = kempelen.load("kuhn").new_initial_state().child(0)
    for other in 0, 1:
        kempelen.analyse(first.child(other), spy)
    assert worlds[0] == worlds[1]


class Oops(Exception):
    pass


def explode(*_):
    raise Oops("in the agent")


@pytest.mark.parametrize(
    "work",
    [
        lambda: kempelen.analyse("kalah", explode),
        lambda: kempelen.analyse("kalah", kempelen.Searcher(explode, "alphabeta:time=10m")),
        lambda: kempelen.match("kalah", "random", explode, games=10**9, threads=2),
        lambda: kempelen.match("hanoi", explode),
        lambda: kempelen.solve("sliding", heuristic=explode),
        lambda: kempelen.review(after("kalah", "1 2"), explode),
        lambda: kempelen.run("lander", agent=explode),
    ],
)
def test_an_exception_comes_back_with_its_traceback(work):
    with pytest.raises(Oops, match="^in the agent$") as caught:
        work()
    assert traceback.extract_tb(caught.tb)[-1].name == "explode"


@pytest.mark.parametrize("answer", [99, "z9", None, 1.5])
def test_an_illegal_answer_names_the_agent_and_the_position(answer):
    def sloppy(state):
        return answer

    with pytest.raises(kempelen.InputError, match=f"sloppy answered {answer!r} in "):
        kempelen.match("kalah", sloppy, "random")


def test_a_function_does_not_hide_a_built_in_agent_of_its_name():
    def best(state):
        return state.legal_actions()[0]

    mine, theirs = kempelen.match("tictactoe", best, "best", games=10).agents
    assert (mine.name, theirs.losses) == ("best", 0) and theirs.wins > 0
