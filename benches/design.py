"""Times design by eye in the 500-card workload, by the requests that its page makes while a layer is dragged.

Usage: python3 benches/design.py [BINARY]
"""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from runner import write_workload

from serve import Server

STEPS = 100
# The card's height on a screen of 1920 x 1080, and on one with twice the pixels each way.
HEIGHTS = (800, 1600)


def ask(server: Server, action: str, **body: object) -> Any:
    subject = {"card": "c000", "side": "face"}
    return json.loads(server.get(f"/api/own/design/game/{action}", json.dumps(subject | body)))


def report(server: Server, label: str, steps: int, work: Callable[[int], object]) -> None:
    waits, cpu_before = [], server.cpu_ms()
    for step in range(steps):
        start = time.perf_counter()
        work(step)
        waits.append((time.perf_counter() - start) * 1000)
    cpu = (server.cpu_ms() - cpu_before) / steps
    print(f"{label:32} {statistics.median(waits):5.1f} ms (median of {steps}; most {max(waits):.0f}), {cpu:.1f} ms CPU")


def drag(server: Server, label: str, layer: str, height: int, resizes: bool) -> None:
    seen = set()

    def redraw(step: int) -> None:
        far = (step + 1) * 0.05
        edit = {"do": "move", "layer": layer, "by": [far, far, -far, -far] if resizes else [far, far, 0, 0]}
        [drawn] = ask(server, "try", edit=edit)
        seen.add(hash(server.get(f"/pictures/{drawn['picture']}/draft.jpg?height={height}&bleed=1")))

    report(server, f"{'resize' if resizes else 'move'} the {label}, {height} px", STEPS, redraw)
    if len(seen) < STEPS / 4:
        sys.exit("the picture did not follow the layer")


def measure(server: Server) -> None:
    layers = ask(server, "sheet")["sheet"]["layers"]
    art, rules = (next(it["name"] for it in layers if f"{{{{ {cell} }}}}" in str(it)) for cell in ("art", "rules"))
    for height in HEIGHTS:
        for label, layer in (("text", rules), ("art", art)):
            for resizes in (False, True):
                drag(server, label, layer, height, resizes)
    report(server, "rank 500 cards for the strip", 10, lambda _: ask(server, "strain", layer=rules))
    nudge = {"do": "move", "layer": rules, "by": [0.1, 0, 0, 0]}
    report(server, "save a move", 10, lambda _: ask(server, "save", edit=nudge))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(write_workload(Path(folder) / "game"))
        try:
            measure(server)
        finally:
            print(f"{'peak memory':32} {server.stop():5.0f} MB")


if __name__ == "__main__":
    main()
