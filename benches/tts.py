"""Measures the tts commands on large saves.

Usage: python3 benches/tts.py [BINARY]
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from runner import binary, measure

MB = 1_000_000
CARDS = 100


def show(label: str, command: list[str], folder: Path, status: int = 0) -> None:
    cost = measure(command, folder, status)
    print(f"{label:<50}{cost.cpu:6.2f} s CPU {cost.megabytes:6.0f} MB")


def write_cards(folder: Path, copies: int, text: str) -> None:
    rows = "".join(f"Card {number},{copies},{text} {number}.\n" for number in range(CARDS))
    (folder / "game.csv").write_text(f"name,copies,text\n{rows}")


def write_save(folder: Path, size: int) -> None:
    """Repeats the built deck, a piece at a time: a child's peak memory starts from this process's."""
    deck = json.loads((folder / "output/game/tts/game.json").read_text())["ObjectStates"][0]
    text = json.dumps(deck, indent=2)
    with (folder / "save.json").open("w") as save:
        save.write('{"ObjectStates": [\n' + text)
        while save.tell() < size:
            save.write(",\n" + text)
        save.write("\n]}")


def main() -> None:
    build = [binary(), "build", "game.csv", "--only", "tts"]
    update = [binary(), "tts", "update", "save.json", "game.csv"]
    inspect = [binary(), "tts", "inspect", "save.json"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_cards(folder, 2, "Draw")
        subprocess.run(build, cwd=folder, check=True, capture_output=True)
        write_save(folder, 50 * MB)
        show("inspect, 50 MB", inspect, folder)
        show("update, 50 MB, nothing changed", update, folder)
        write_cards(folder, 3, "Discard")
        show("build the changed game", build, folder)
        show("update, 50 MB, all changed, half as many more", update, folder)
        (folder / "save.json").write_text('{"States":' * 100_000)
        show("refuse a save nested too deeply", inspect, folder, 2)
        write_save(folder, 498 * MB)
        os.truncate(folder / "save.json", 498 * MB)
        show("refuse a truncated save of 498 MB", inspect, folder, 2)
        os.truncate(folder / "save.json", 501 * MB)
        show("refuse a save of 501 MB", inspect, folder, 2)
        write_cards(folder, 1000, "Discard")
        show("build, 100,000 copies", build, folder)


if __name__ == "__main__":
    main()
