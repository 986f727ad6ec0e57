"""Holds the Hearts script to OpenSpiel's engine, and times both on one core.

Usage: python3 benches/hearts.py [BINARY]
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pyspiel
from runner import binary, measure, wait_for

GAME = pyspiel.load_game("hearts", {"pass_cards": False})
RANKS = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
CARDS = [f"{rank} of {suit}" for rank in RANKS for suit in SUITS]
PLAYERS = "ABCD"
HEADER = "Game: Hearts\nCards: hearts\nPlayers: A, B, C, D\n"
RUNAWAYS = [
    "while true do end",
    "local s = 'x' while true do s = s .. s end",
    "local t = {} while true do t[#t + 1] = {} end",
    "local s = ('x'):rep(1e7) while true do local _ = s:upper() end",
    "local function f() return 1 + f() end f()",
]

# (seat, card), in OpenSpiel's numbers.
Plays = list[tuple[int, int]]


def random_deal(rng: random.Random) -> tuple[Plays, list[float]]:
    state, plays = GAME.new_initial_state(), []
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    while not state.is_terminal():
        plays.append((state.current_player(), rng.choice(state.legal_actions())))
        state.apply_action(plays[-1][1])
    return plays, state.returns()


def scores_of(plays: Plays) -> dict[str, int] | None:
    """By OpenSpiel, with each hand being the cards that its seat goes on to play. None if a play is illegal."""
    state, hands = GAME.new_initial_state(), [[card for own, card in plays if own == seat] for seat in range(4)]
    if any(len(hand) != 13 for hand in hands):
        return None
    state.apply_action(0)
    for dealt in range(52):
        state.apply_action(hands[dealt % 4][dealt // 4])
    for seat, card in plays:
        if seat != state.current_player() or card not in state.legal_actions():
            return None
        state.apply_action(card)
    return {player: 26 - round(worth) for player, worth in zip(PLAYERS, state.returns(), strict=True)}


def swapped(plays: Plays, rng: random.Random) -> Plays:
    """Two cards change places: mostly two of one seat's."""
    one = rng.randrange(52)
    other = rng.choice([at for at in range(52) if at != one and (plays[at][0] == plays[one][0] or rng.random() < 0.1)])
    changed = list(plays)
    changed[one], changed[other] = (plays[one][0], plays[other][1]), (plays[other][0], plays[one][1])
    return changed


def run(folder: Path, *arguments: str) -> tuple[float, list[Any]]:
    """CPU seconds, and the lines of JSON."""
    command = [binary(), *arguments, "--json", "--quiet", "--jobs", "1"]
    child = subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder)
    assert child.stdout is not None
    lines = [json.loads(line) for line in child.stdout]
    return wait_for(child)[0], lines


def compare(folder: Path, name: str, deals: list[Plays]) -> None:
    records = (HEADER + "".join(f"{PLAYERS[seat]} plays {CARDS[card]}\n" for seat, card in plays) for plays in deals)
    (folder / "records.txt").write_text("".join(records))
    seconds, verdicts = run(folder, "check", "records.txt")
    for number, (plays, verdict) in enumerate(zip(deals, verdicts, strict=True), 1):
        own = verdict["scores"] if verdict["verdict"] == "legal" else None
        if own != scores_of(plays) or verdict["verdict"] == "unreadable" or verdict["on_trust"]:
            sys.exit(f"{name}: record {number} differs: {scores_of(plays)} against {verdict}")
    illegal = sum(verdict["verdict"] == "illegal" for verdict in verdicts)
    print(f"check, {name}: {len(deals) / seconds:,.0f} records/s; {len(deals):,} agree, of which {illegal:,} illegal")


def read_records(text: str) -> list[Plays]:
    def plays(record: str) -> Plays:
        players = re.findall(r"Players: (.*)", record)[0].split(", ")
        return [(players.index(name), CARDS.index(card)) for name, card in re.findall(r"(\S+) plays (.*)", record)]

    return [plays(record) for record in text.split("Game: ")[1:]]


def main() -> None:
    rng, start = random.Random(1), time.process_time()
    deals = [random_deal(rng)[0] for _ in range(5_000)]
    print(f"OpenSpiel from Python, random: {len(deals) / (time.process_time() - start):,.0f} deals/s")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(folder, "new", "hearts", "--like", "hearts")
        seconds, _ = run(folder, "simulate", "hearts", "--bots", "random", "--games", "20000")
        print(f"simulate, random: {20_000 / seconds:,.0f} deals/s")
        compare(folder, "OpenSpiel's deals", deals)
        compare(folder, "two plays swapped", [swapped(plays, rng) for plays in deals])
        run(folder, "simulate", "hearts", "--bots", "random", "--games", "2000", "--records", "own.txt")
        compare(folder, "simulated deals", read_records((folder / "own.txt").read_text()))
        seconds, [report] = run(folder, "simulate", "hearts", "--bots", "search,random,random,random", "--games", "300")
        own, *others = [figure["value"] for figure in report["figures"] if figure["figure"] == "score"]
        print(f"search: {own:.1f} points against {sum(others) / 3:.1f}, at {seconds / 300 / 13 * 1000:.1f} ms a move")
        for runaway in RUNAWAYS:
            (folder / "hearts/rules.lua").write_text(runaway)
            cost = measure([binary(), "simulate", "hearts"], folder, status=2)
            print(f"stopped in {cost.cpu:.2f} s of CPU: {runaway}")


if __name__ == "__main__":
    main()
