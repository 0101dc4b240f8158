import json
import urllib.error
import urllib.request

import pytest
from helpers import Jugs, Matches

import kempelen
from new_game import DropThree


class Fragile(Matches):
    def apply(self, state, action):
        return super().apply(state, action // (action != 2))


def last(state):
    return state.legal_actions()[-1]


def ask(server, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(
        f"{server.address}/api/{path}", data, {"Content-Type": "application/json"}
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return json.loads(reply.read().splitlines()[-1])


@pytest.fixture
def server(tmp_path):
    with kempelen.serve(
        DropThree, Jugs, Fragile, agents=[last], port=0, data=tmp_path, open=False
    ) as it:
        yield it


def test_the_app_lists_shows_and_traces_python_entries(server):
    listed = ask(server, "entries")["entries"]
    assert [it["name"] for it in listed[:4]] == ["drop-three", "jugs", "fragile", "ktor"]
    assert listed[0]["summary"] == "Drop stones into columns, and make three in a row"
    game = ask(
        server, "games", {"entry": "drop-three", "seats": ["human", "py-last"], "actions": ["1"]}
    )
    assert "row 4, column 1" in json.dumps(game)
    assert ask(server, f"games/{game['id']}/think", {})["result"]["played"]
    assert "('b', '', '', 'w')" in json.dumps(ask(server, f"games/{game['id']}"))
    puzzle = ask(server, "games", {"entry": "jugs"})
    assert "(3, 4)" in json.dumps(ask(server, f"games/{puzzle['id']}/traces", {"search": "astar"}))


def test_an_exception_reaches_the_page_and_the_game_goes_on(server):
    path = f"games/{ask(server, 'games', {'entry': 'fragile', 'seats': ['human', 'human']})['id']}"
    with pytest.raises(urllib.error.HTTPError) as caught:
        ask(server, f"{path}/commands", {"command": "play", "actions": ["2"]})
    assert (
        "in apply" in (error := json.load(caught.value)["error"]) and "ZeroDivisionError" in error
    )
    assert "_adapter" not in error
    assert "ZeroDivisionError" in ask(server, f"{path}/analysis", {})["error"]
    assert "(9, 1)" in json.dumps(
        ask(server, f"{path}/commands", {"command": "play", "actions": ["1"]})
    )


def test_closing_frees_the_port(server):
    server.close()
    with pytest.raises(urllib.error.URLError):
        ask(server, "status")
