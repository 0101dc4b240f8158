"""Checks that an installed `kempelen` command plays a game and serves the app, from an empty folder.

usage: check_install.py COMMAND [GAME]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request


def expect(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"the installed command does not {what}")


def main(command: str, game: str = "tictactoe") -> None:
    program = os.path.abspath(shutil.which(command) or command)
    with tempfile.TemporaryDirectory() as folder:
        words = [program, "match", game, "best:nodes=2000", "random", "--games=10", "--json"]
        results = json.loads(
            subprocess.run(words, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
        )
        expect(results["games"] == 10 and results["agents"][0]["score"] > 0.7, "play well")

        words = [program, "web", "--port=0", "--no-open", f"--data={folder}"]
        with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().strip() if server.stdout else ""
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                for path, text in ("/", "<title>Kempelen"), ("/api/entries", f'"{game}"'):
                    with direct.open(address + path, timeout=30) as reply:
                        expect(text in reply.read().decode(), f"serve {path}")
            finally:
                server.terminate()
    print(f"{command} plays {game} and serves the app")


if __name__ == "__main__":
    main(*sys.argv[1:])
