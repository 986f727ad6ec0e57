"""Times `serve` from the saving of one cell of the 500-card workload to the arrival of that card's new picture.

Usage: python3 benches/serve.py [BINARY]
"""

import http.client
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from runner import binary, cpu_ms, save_cell, wait_for, write_workload

SAVES = 30


class Server:
    def __init__(self, game: Path) -> None:
        command = [binary(), "serve", str(game), "--port", "0", "--json", "--out", str(game.parent / "output")]
        self.child = subprocess.Popen(command, stdout=subprocess.PIPE)
        assert self.child.stdout
        self.connection = http.client.HTTPConnection(urlsplit(json.loads(self.child.stdout.readline())["url"]).netloc)

    def get(self, path: str, body: str | None = None) -> bytes:
        self.connection.request("POST" if body else "GET", path, body)
        response = self.connection.getresponse()
        if response.status != 200:
            sys.exit(f"{path}: {response.read().decode()}")
        return response.read()

    def game(self, after: object = "") -> Any:
        return json.loads(self.get(f"/api/games/game?after={after}"))

    def picture(self, card: Any) -> bytes:
        return self.get(f"/pictures/{card['picture']}/small.jpg")

    def cpu_ms(self) -> float:
        return cpu_ms(self.child)

    def stop(self) -> float:
        """Gives its peak megabytes."""
        self.child.terminate()
        return wait_for(self.child)[1]


def measure(server: Server, table: Path, started: float) -> None:
    game = server.game()
    print(f"{len(game['cards'])} cards listed      {(time.perf_counter() - started) * 1000:6.0f} ms after the start")
    pictures = [server.picture(card) for card in game["cards"]]
    print(f"every picture served  {(time.perf_counter() - started) * 1000:6.0f} ms, {server.cpu_ms():.0f} ms CPU")
    waits, cpu_before = [], server.cpu_ms()
    for save in range(SAVES):
        time.sleep(0.3)
        index = save * 37 % len(pictures)
        old = game["cards"][index]["picture"]
        saved = time.perf_counter()
        save_cell(table, index, f"Edited {save}")
        while game["cards"][index]["picture"] == old:
            game = server.game(game["version"]) or game
        if server.picture(game["cards"][index]) == pictures[index]:
            sys.exit("the picture did not change")
        waits.append((time.perf_counter() - saved) * 1000)
    spread = f"least {min(waits):.0f}, most {max(waits):.0f}"
    cpu = (server.cpu_ms() - cpu_before) / SAVES
    print(f"save to new picture   {statistics.median(waits):6.0f} ms (median of {SAVES}; {spread}), {cpu:.0f} ms CPU")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = write_workload(Path(folder) / "game")
        started = time.perf_counter()
        server = Server(game)
        try:
            measure(server, game / "cards.csv", started)
        finally:
            print(f"peak memory           {server.stop():6.0f} MB")


if __name__ == "__main__":
    main()
