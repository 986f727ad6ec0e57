"""Measures the tts commands on large saves.

usage: python3 benches/tts.py [BINARY]
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

MB = 1_000_000
CARDS = 100


def measure(label: str, command: list[str], folder: Path, expected_status: int = 0) -> None:
    """Runs a command, and prints its CPU time and peak memory."""
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != expected_status:
        sys.exit(f"{label}: exit status {process.returncode}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MB
    print(f"{label:<50}{usage.ru_utime + usage.ru_stime:6.2f} s CPU {peak:6.0f} MB")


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
    binary = str(Path(sys.argv[1] if len(sys.argv) > 1 else "target/release/cardwright").resolve())
    build = [binary, "build", "game.csv", "--only", "tts"]
    update = [binary, "tts", "update", "save.json", "game.csv"]
    inspect = [binary, "tts", "inspect", "save.json"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_cards(folder, 2, "Draw")
        subprocess.run(build, cwd=folder, check=True, capture_output=True)
        write_save(folder, 50 * MB)
        measure("inspect, 50 MB", inspect, folder)
        measure("update, 50 MB, nothing changed", update, folder)
        write_cards(folder, 3, "Discard")
        measure("build the changed game", build, folder)
        measure("update, 50 MB, all changed, half as many more", update, folder)
        (folder / "save.json").write_text('{"States":' * 100_000)
        measure("refuse a save nested too deeply", inspect, folder, 2)
        write_save(folder, 498 * MB)
        os.truncate(folder / "save.json", 498 * MB)
        measure("refuse a truncated save of 498 MB", inspect, folder, 2)
        os.truncate(folder / "save.json", 501 * MB)
        measure("refuse a save of 501 MB", inspect, folder, 2)
        write_cards(folder, 1000, "Discard")
        measure("build, 100,000 copies", build, folder)


if __name__ == "__main__":
    main()
