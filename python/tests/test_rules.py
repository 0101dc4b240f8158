import collections
import dataclasses
import enum
import pickle
import traceback

import numpy as np
import pytest
from helpers import Jugs, Matches

import kempelen


@pytest.mark.parametrize("method", ["search", "retrograde"])
def test_a_class_is_solved(method):
    for count in range(1, 13):
        found = kempelen.solve(Matches(count), method=method)
        assert found.value == (1 if count % 4 else -1)
        assert count % 4 == 0 or found.best == [str(count % 4)]


@pytest.mark.parametrize(
    "agent", ["minimax:depth=10", "alphabeta:depth=10,threads=2", "mcts:sims=2000", "best"]
)
def test_our_searches_play_and_trace_it(agent):
    found = kempelen.analyse(Matches, agent, trace=True)
    assert found.best == "2" and found.trace.nodes[0]["position"] == "(10, 0)"


def test_its_states_are_like_any_others():
    state = kempelen.load(Matches(5)).new_initial_state().child("3")
    assert (str(state), state.legal_actions(), state.current_player()) == ("(2, 1)", [0, 1], 1)
    assert pickle.loads(pickle.dumps(state)).child("2").returns() == [-1, 1]
    assert state == state.get_game().new_initial_state(" (2,1)") and "(2, 1)" in state.svg()
    assert [it.verdict for it in kempelen.review(state)] == ["blunder"]


@pytest.mark.parametrize("text", ["__import__('os').getpid()", "(", "[" * 5000, "3", "x" * 200_000])
def test_a_position_is_read_and_never_run(text):
    with pytest.raises(kempelen.InputError, match="is not a position of matches"):
        kempelen.load(Matches).new_initial_state(text)


class Colour(enum.Enum):
    RED = 1


Pair = collections.namedtuple("Pair", "left right")


@dataclasses.dataclass(frozen=True)
class Rich:
    parts: object


def test_a_state_of_many_kinds_of_value_reads_back():
    class Still(Jugs):
        def start(self):
            return Rich(
                [Pair(Colour.RED, -1.5), {"b": (1,), "a": None}, frozenset("f(x){<"), np.int64(3)]
            )

    rules = Still()
    assert rules.read(rules.write(rules.start())) == rules.start()
    assert rules.write({1, 9, 17}) == rules.write({17, 9, 1})


def test_states_whose_python_hashes_collide_are_told_apart():
    class Down(Matches):
        def start(self):
            return -9, 0

        def actions(self, state):
            return range(1, min(3, -state[0]) + 1)

        def apply(self, state, action):
            return state[0] + action, 1 - state[1]

    assert hash((-1, 0)) == hash((-2, 0))
    assert (
        kempelen.solve(Down, method="retrograde").details["nodes"]
        == kempelen.solve(Matches(9), method="retrograde").details["nodes"]
    )


class Gamble(kempelen.GameRules):
    """Take a sure quarter, or a three in four chance of winning."""

    all_actions = ("stay", "roll")

    def start(self):
        return "choose"

    def turn(self, state):
        return {"choose": 0, "roll": kempelen.CHANCE}.get(state, kempelen.TERMINAL)

    def actions(self, state):
        return ["roll", "stay"]

    def outcomes(self, state):
        return [("win", 0.75), ("lose", 0.25)]

    def apply(self, state, action):
        return action

    def payoff(self, state, player):
        return {"stay": 0.25, "win": 1, "lose": -1}[state] * (1 - 2 * player)

    def observe(self, state, player):
        return [[player, state == "choose"]]


def test_chance_and_tensors():
    found = kempelen.analyse(Gamble, "expectimax:depth=2")
    assert (found.best, found.value) == ("roll", 0.5)
    batch = kempelen.Batch(Gamble, 2000, seed=1)
    assert batch.observations[0].tolist() == [[0, 1]]
    batch.step(np.ones(2000, int))
    assert batch.done.all() and batch.rewards[:, 0].mean() == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("method", ["astar", "idastar", "dijkstra", "bfs"])
def test_a_puzzle_is_solved_and_traced(method):
    found = kempelen.solve(Jugs, method=method, trace=True)
    assert (found.cost, found.optimal, found.actions[0]) == (6, True, "fill_5") and len(
        found.trace.nodes
    ) > 6


def test_a_puzzles_costs_count():
    class Dear(Jugs):
        def cost(self, state, action):
            return 10.5 if action == "fill 5" else 1

    assert kempelen.solve(Dear).cost == 8
    assert kempelen.match(Jugs, "best", games=2).agents[0].score == 1


class Oops(Exception):
    pass


def failing(base, method, calls):
    """`base`, whose `method` fails from its call with that number on."""
    count = iter(range(calls))

    def explode(self, *arguments):
        if next(count, None) is None:
            raise Oops(method)
        return getattr(base, method)(self, *arguments)

    return type("Failing", (base,), {method: explode})


@pytest.mark.parametrize("calls", [0, 1, 7, 30])
@pytest.mark.parametrize("method", ["turn", "actions", "apply", "payoff", "action_name"])
@pytest.mark.parametrize(
    "work",
    [
        lambda rules: kempelen.analyse(rules, "mcts:sims=1000000000,proofs=false"),
        lambda rules: kempelen.analyse(rules, "minimax:depth=30", trace=True),
        lambda rules: kempelen.match(rules, "random", "alphabeta:depth=2", games=10**9, threads=2),
        lambda rules: [kempelen.solve(rules) for _ in range(100)],
    ],
)
def test_an_exception_in_a_game_comes_back_with_its_traceback(work, method, calls):
    with pytest.raises(Oops, match=method) as caught:
        work(failing(Matches, method, calls)(20))
    assert traceback.extract_tb(caught.tb)[-1].name == "explode"


@pytest.mark.parametrize("method", ["is_goal", "actions", "apply", "cost", "estimate"])
@pytest.mark.parametrize("search", ["astar", "idastar"])
def test_an_exception_in_a_puzzle_comes_back(method, search):
    with pytest.raises(Oops, match=method):
        kempelen.solve(failing(Jugs, method, 5), method=search)


def test_a_game_that_failed_is_not_stored(tmp_path):
    with pytest.raises(Oops):
        kempelen.match(failing(Matches, "payoff", 21), "random", "random", db=tmp_path / "games.db")
    games = list(kempelen.read_games(tmp_path / "games.db"))
    assert games and all(sorted(it.payoffs) == [-1, 1] for it in games)


def test_a_state_survives_an_exception():
    state = kempelen.load(failing(Matches, "apply", 0)).new_initial_state()
    with pytest.raises(Oops):
        state.apply_action(0)
    assert (str(state), state.legal_actions()) == ("(10, 0)", [0, 1, 2])


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"turn": lambda self, state: None}, "turn gave None"),
        ({"payoff": lambda self, state, player: 1}, "do not sum to zero"),
        ({"payoff": lambda self, state, player: float("nan")}, "`stake` is 1"),
        ({"actions": lambda self, state: []}, "gave none"),
        ({"actions": lambda self, state: [1, "1"]}, "distinct words"),
        (
            {"start": lambda self: [9, 0], "apply": lambda self, state, action: state.reverse()},
            "must not change",
        ),
        ({"apply": lambda self, state, action: state}, "has not ended"),
        ({"players": 9}, "from 1 to 8"),
    ],
)
def test_common_mistakes_are_named(changes, words):
    with pytest.raises(kempelen.InputError, match=words):
        kempelen.analyse(type("Wrong", (Matches,), changes), "mcts:sims=50")


def test_a_class_does_not_hide_a_built_in_game_of_its_name():
    assert kempelen.load(type("Nim", (Matches,), {})).spec == "my-nim"
