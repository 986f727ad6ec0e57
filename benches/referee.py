"""Times the Referee on MoonSharp, the game's interpreter, in whole games on the stand-in for the game's API.

A move's time runs from the click, or the card's coming to rest, to the answer in chat. It includes the stand-in's own work.
Each game is played three times alike, and each move's least time counts.

Usage: python3 benches/referee.py BINARY RUNNER, where RUNNER runs the Lua files that it is given in one MoonSharp state.
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from runner import HERE, binary

TESTS = HERE.parent / "tests"
LUA = [*sorted((TESTS / "tts_stand_in").glob("*.lua")), TESTS / "all/rules/scripted/at_the_table/players.lua"]
# With their players, and how many games are played.
GAMES = {"hearts": (4, 1), "shedding": (4, 1), "deck-builder": (2, 1), "blade": (2, 8), "crusaders": (2, 2)}

PLAY = """
local P, protected, is_inside = TTS.players, TTS.protected, false
TTS.load(SAVE)
P.assert_laid = function() end
function TTS.protected(run, ...)
  if is_inside then return protected(run, ...) end
  local said, page, start = #TTS.said, P.page, os.clock()
  is_inside = true
  local result = protected(run, ...)
  is_inside = false
  local taken = (os.clock() - start) * 1000
  if #TTS.said > said then print(page and "move" or "deal", taken) end
  return result
end
P.begin(1, { table.unpack({ "White", "Green", "Red", "Blue" }, 1, PLAYERS) })
for number = 1, COUNT do
  if number > 1 then P.click("White", "Deal") end
  P.page = number > 1 and "Record " .. number or "Record"
  assert(P.play(nil, P.page):find("Result:"))
  P.page = nil
end
"""


def literal(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"[{literal(key)}]={literal(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ",".join(map(literal, value)) + "}"
    if isinstance(value, str):
        return '"' + re.sub(r'[\x00-\x1f"\\]', lambda found: f"\\{ord(found[0]):03}", value) + '"'
    return json.dumps(value)


def write_test(game: str, folder: Path) -> Path:
    if (shipped := HERE.parent / "cards" / game).is_dir():
        shutil.copytree(shipped, folder / game)
    else:
        subprocess.run([binary(), "new", game, "--like", game], cwd=folder, check=True, capture_output=True)
    subprocess.run([binary(), "build", game, "--only", "tts"], cwd=folder, check=True, capture_output=True)
    save = json.loads((folder / f"output/{game}/tts/{game}-table.json").read_text())
    referee = save["ObjectStates"][-1]
    script, referee["LuaScript"] = referee["LuaScript"], "referee"
    # MoonSharp has no `load`.
    compiled = f'TTS.compiled[""] = function() end TTS.compiled.referee = function(_ENV) {script}\nend\n'
    players, count = GAMES[game]
    test = folder / f"{game}.lua"
    test.write_text(f"{compiled}SAVE, PLAYERS, COUNT = {literal(save)}, {players}, {count}{PLAY}")
    return test


def main() -> None:
    print("| Game | Moves judged | Median, ms | Slowest, ms | Deal, ms |\n| --- | --- | --- | --- | --- |")
    for game in GAMES:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.argv[2], *map(str, LUA), str(write_test(game, Path(folder)))]
            runs = [subprocess.check_output(command, text=True).splitlines() for _ in range(3)]
        times: dict[str, list[float]] = {"move": [], "deal": []}
        for lines in zip(*runs, strict=True):
            times[lines[0].split()[0]].append(min(float(line.split()[1]) for line in lines))
        moves, deal = times["move"], max(times["deal"])
        print(f"| {game} | {len(moves)} | {statistics.median(moves):.1f} | {max(moves):.0f} | {deal:.0f} |", flush=True)


if __name__ == "__main__":
    main()
