import contextlib
import signal
import subprocess
import sys
import threading
import time

import pytest
from helpers import Matches, after, command

import kempelen


def test_analyse_is_the_commands():
    found = kempelen.analyse(after("chess", "e4 e5"), "alphabeta:depth=3,lines=2")
    printed = command(
        "analyse", "chess", "--moves", "e4 e5", "--agent", "alphabeta:depth=3,lines=2"
    )
    assert (found.best, found.value, found.nodes) == (
        printed["best"],
        printed["value"],
        printed["nodes"],
    )
    assert found == kempelen.analyse("chess", "alphabeta:depth=3,lines=2", moves=["e4", "e5"])
    assert (
        found.lines[0].line == found.line
        and len(found.lines) == 2
        and "Best for White" in str(found)
    )


def test_a_trace_has_the_nodes_of_its_search(tmp_path):
    found = kempelen.analyse("tictactoe", "minimax:depth=2", trace=True)
    assert sum(node["parent"] == 0 for node in found.trace.nodes) >= 9
    assert len(kempelen.analyse("tictactoe", "minimax:depth=3", trace=20).trace.nodes) <= 20
    found.trace.save(tmp_path / "tree.dot")
    assert (
        "digraph" in (tmp_path / "tree.dot").read_text() and "<iframe" in found.trace._repr_html_()
    )
    assert kempelen.analyse("tictactoe", "minimax:depth=2").trace is None


def test_solve_takes_every_kind_of_entry():
    assert (kempelen.solve("nim:heaps=3+4+5").value, kempelen.solve("nim:heaps=3+4+5").best) == (
        1,
        ["1:2"],
    )
    assert kempelen.solve("kuhn").value == pytest.approx(-1 / 18, abs=1e-3)
    hanoi = kempelen.solve("hanoi:discs=4", method="astar")
    assert (hanoi.cost, hanoi.optimal) == (15, True)
    assert after("hanoi:discs=4", " ".join(hanoi.actions)).returns() == [1]
    best = kempelen.solve("lander")
    assert kempelen.run("lander", controls=best.controls).values["score"] == best.score


def test_a_spent_budget_is_a_failure_and_a_bad_option_is_named_as_python_names_it():
    with pytest.raises(kempelen.FailureError, match="node limit"):
        kempelen.solve("kalah", nodes=100)
    with pytest.raises(kempelen.InputError, match="'random_opening'"):
        kempelen.match("kalah", "random", "random", random_opening=-1)
    with pytest.raises(kempelen.InputError, match="^position: "):
        kempelen.analyse("chess", position="--help")
    with pytest.raises(TypeError, match="moves are texts"):
        kempelen.analyse("tictactoe", moves=[4, 1])


def test_match_is_the_commands_and_goes_on_from_its_store(tmp_path):
    db = tmp_path / "games.db"
    results = kempelen.match(
        "kalah", "greedy", "random", games=30, seed=5, db=db, out=tmp_path / "report.html"
    )
    printed = command("match", "kalah", "greedy", "random", "--games=30", "--seed=5")
    assert [it.wins for it in results.agents] == [it["wins"] for it in printed["agents"]]
    assert "greedy" in (tmp_path / "report.html").read_text()
    first = list(kempelen.read_games(db))
    assert (
        kempelen.match("kalah", "greedy", "random", games=40, seed=5, db=db, extend=True).games
        == 40
    )
    assert list(kempelen.read_games(db))[:30] == first
    assert after("kalah", " ".join(first[3].actions)).returns() == first[3].payoffs


def test_a_match_may_begin_from_a_state():
    results = kempelen.match(after("tictactoe", "1 4 2 5"), "best", "best", games=2, time=0.5)
    assert [it.wins for it in results.agents] == [1, 1]


def test_review_finds_the_blunder_in_a_state_and_in_a_file(tmp_path):
    state = after("tictactoe", "5 2 1 9 7 3 4")
    state.save(tmp_path / "game.kempelen")
    review = kempelen.review(state)
    assert [it.action for it in review if it.verdict == "blunder"] == ["2"]
    assert review == kempelen.review(tmp_path / "game.kempelen") and len(review) == 7


def test_review_names_the_game_that_it_cannot_read(tmp_path):
    (tmp_path / "games.pgn").write_text('[Event "a"]\n\n1. e4 Ke3 *\n')
    with pytest.raises(kempelen.InputError, match="Ke3"):
        kempelen.review(tmp_path / "games.pgn")


def test_run_gives_its_history_as_arrays():
    run = kempelen.run("life:pattern=r-pentomino", steps=1103, history=True)
    assert run.values["population"] == 116 and list(run.history["population"][:3]) == [5, 6, 7]
    assert kempelen.run("beads", runs=20, steps=10).runs == 20


def test_make_gives_text_values_and_files(tmp_path):
    work = kempelen.make("labyrinth:width=6,height=4", seed=3)
    assert work.values == command("make", "labyrinth:width=6,height=4", "--seed=3")["values"]
    assert (
        work.text != kempelen.make("labyrinth:width=6,height=4").text
        and "<svg" in work._repr_svg_()
    )
    work.save(tmp_path / "maze.png")
    assert (tmp_path / "maze.png").read_bytes() == work.to_bytes("png")


ENDLESS = {
    "analyse": "kempelen.analyse('chess', 'alphabeta:time=10m')",
    "solve": "kempelen.solve('kalah:seeds=9')",
    "match": "kempelen.match('chess', 'best', 'best', time='10m')",
    "review": "kempelen.review(kempelen.load('chess').new_initial_state().child('e4'), 'alphabeta:time=10m')",
    "run": "kempelen.run('world3', runs=1_000_000)",
    "make": "[kempelen.make('labyrinth:width=1000,height=1000') for _ in range(10_000)]",
    "agent": "kempelen.match('kalah', lambda state: time.sleep(600), 'random')",
}


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize("verb", ENDLESS)
def test_ctrl_c_stops_it_and_python_goes_on(verb):
    script = f"""
import kempelen, signal, time
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    print(flush=True)
    {ENDLESS[verb]}
except KeyboardInterrupt:
    print(kempelen.solve('tictactoe').value)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, text=True
    ) as child:
        child.stdout.readline()
        time.sleep(0.3)
        child.send_signal(signal.SIGINT)
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(60)
        child.kill()
        assert (child.wait(), child.stdout.read()) == (0, "0.0\n")


def test_other_threads_run_during_a_search():
    search, ticks = (
        threading.Thread(target=kempelen.analyse, args=("chess", "alphabeta:time=1s")),
        0,
    )
    search.start()
    while search.is_alive():
        time.sleep(0.001)
        ticks += 1
    assert ticks > 20


def test_the_command_has_its_statuses_and_does_not_import_numpy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "kempelen", "show", "ktro"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 2 and "did you mean" in done.stderr and "numpy" not in done.stderr


def test_train_learns_a_game_written_in_python(tmp_path):
    out = tmp_path / "matches.weights"
    training = kempelen.train(Matches(), out, games=6, agent="best:depth=2")
    assert (training.games, len(training.rounds)) == (6, 1)
    assert "6 games of self-play" in str(training)
    assert kempelen.analyse(Matches(), f"best:depth=2,weights={out}").lines
    with pytest.raises(kempelen.InputError, match="it is for"):
        kempelen.analyse("kalah", f"best:weights={out}")
