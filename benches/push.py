"""Times `tts push --watch` from the saving of one cell of the 500-card workload to the arrival of the changed cards.

In place of the game, it answers at once with the table that it was last sent. It runs no Lua.

Usage: python3 benches/push.py [BINARY]
"""

import json
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from runner import binary, cpu_ms, save_cell, wait_for, write_workload

SAVES = 30
CALL = re.compile(r"^calls\.(\w+)\('([^']+)'", re.MULTILINE)
SWAP = re.compile(r"guid='(\w+)',print=0,body='(.*)',own='(.*)',keeps_state")


class Game:
    def __init__(self, table: Path) -> None:
        self.objects = {each["GUID"]: json.dumps(each) for each in json.loads(table.read_text())["ObjectStates"]}
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.socket.settimeout(60)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.reply_port = spare.getsockname()[1]

    def take_script(self) -> tuple[float, str]:
        """Answers the next message. Gives the time at which all of it had come, and its script."""
        with self.socket.accept()[0] as connection, connection.makefile("rb") as stream:
            message = stream.read()
        arrived, script = time.perf_counter(), json.loads(message)["script"]
        ((call, ticket),) = CALL.findall(script)
        if call == "survey":
            head, objects = json.dumps({"prints": [0] * len(self.objects)}), self.objects
        else:
            objects = {guid: re.sub(r"\\(.)", r"\1", f"{{{own}{body}}}") for guid, body, own in SWAP.findall(script)}
            head = json.dumps({"objects": len(objects)})
            self.objects |= objects
        answer = {"cardwright": ticket, "answer": head + "\n" + ",".join(objects.values())}
        with socket.create_connection(("127.0.0.1", self.reply_port)) as connection:
            connection.sendall(json.dumps({"messageID": 4, "customMessage": answer}).encode())
        return arrived, script


def measure(game: Game, pusher: subprocess.Popen[bytes], table: Path) -> None:
    assert pusher.stdout
    game.take_script()
    pusher.stdout.readline()
    waits, cpu_before = [], cpu_ms(pusher)
    for save in range(SAVES):
        time.sleep(0.3)
        saved = time.perf_counter()
        save_cell(table, save * 37 % 500, f"Edited {save}")
        game.take_script()
        arrived, script = game.take_script()
        if len(json.loads(pusher.stdout.readline())["updated"]) != 1:
            sys.exit("the push did not change one card")
        waits.append((arrived - saved) * 1000)
    spread = f"least {min(waits):.0f}, most {max(waits):.0f}"
    cpu = (cpu_ms(pusher) - cpu_before) / SAVES
    print(f"save to message sent  {statistics.median(waits):6.0f} ms (median of {SAVES}; {spread}), {cpu:.0f} ms CPU")
    print(f"the last message      {len(script) / 1e3:6.0f} kB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = write_workload(Path(folder) / "game")
        subprocess.run([binary(), "build", "game", "--only", "tts"], cwd=folder, check=True, capture_output=True)
        game = Game(next(Path(folder).glob("output/*/tts/*-table.json")))
        ports = ["--tts-port", str(game.socket.getsockname()[1]), "--reply-port", str(game.reply_port)]
        command = [binary(), "tts", "push", "game", "--watch", "--json", "--quiet", *ports]
        pusher = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE)
        try:
            measure(game, pusher, work / "cards.csv")
        finally:
            pusher.terminate()
            print(f"peak memory           {wait_for(pusher)[1]:6.0f} MB")


if __name__ == "__main__":
    main()
