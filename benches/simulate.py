"""Times `simulate` on one core, for each game and bot.

Usage: python3 benches/simulate.py [BINARY]
"""

import json
import subprocess
import sys
import tempfile

from runner import binary, wait_for

# The game, the bot, how many games, and whether they are written down.
WORKLOADS = [
    ("blade", "random", 2_000_000, False),
    ("blade", "greedy", 200_000, False),
    ("blade", "random", 500_000, True),
    ("crusaders", "random", 100_000, False),
    ("crusaders", "greedy", 20_000, False),
    ("crusaders", "random", 20_000, True),
]


def main() -> None:
    print(f"{'workload':<28}{'games':>10}{'CPU s':>8}{'games/s':>10}{'peak MB':>9}")
    for game, bot, games, recorded in WORKLOADS:
        flags = ["--bots", bot, "--games", str(games), *(["--records", "games.txt"] if recorded else [])]
        command = [binary(), "simulate", game, "--jobs", "1", "--json", "--quiet", *flags]
        with tempfile.TemporaryDirectory() as folder:
            child = subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder)
            assert child.stdout is not None
            report = json.load(child.stdout)
            seconds, peak = wait_for(child)
        if sum(report["wins"].values()) + report["drawn"] + report["stalled"] != games:
            sys.exit(f"{game}: not every game was played")
        name = f"{game}, {bot}{', records' * recorded}"
        print(f"{name:<28}{games:>10,}{seconds:>8.2f}{games / seconds:>10,.0f}{peak:>9.1f}")


if __name__ == "__main__":
    main()
