import doctest
import pathlib
import re
import subprocess
import sys

import first_agent
import kempelen
import learner
import new_game

ROOT = pathlib.Path(__file__).parents[2]


def test_the_first_agent_beats_chance_and_loses_to_a_search():
    grabber, searcher, random, _ = first_agent.main().agents
    assert searcher.score > grabber.score > random.score


def test_the_new_game_is_solved_and_played():
    solution, results = new_game.main()
    assert solution.value == 1 and results.agents[0].score > 0.8


def test_the_learner_learns():
    network = learner.main().agents[0]
    assert network.wins > 320 and network.losses < 20


def test_the_code_in_the_docs_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.testmod(kempelen).failed == 0
    for page in "README.md", "docs/python.md":
        blocks = re.findall(
            r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE
        )
        assert blocks
        (tmp_path / "page.py").write_text("\n".join(blocks))
        subprocess.run([sys.executable, "page.py"], check=True)


def test_the_stubs_match_the_native_module():
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "mypy.stubtest",
            "kempelen._native",
            "--mypy-config-file=pyproject.toml",
        ],
        cwd=ROOT,
        check=False,
    )
    assert done.returncode == 0
