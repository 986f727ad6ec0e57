"""Builds a board of 1 m² whose art is one photograph, for its time and its peak memory.

Usage: python3 benches/board.py [BINARY]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from runner import binary, clear_output, measure

GAME = 'format = 1\n[[cards]]\nfile = "board.csv"\nkind = "board"\nsize = "1m"\nback = "{{ art }}"\ntemplate = "face"\n'
FACE = """format = 1
[[layer]]
type = "image"
src = "{{ art }}"
[[layer]]
type = "rect"
box = ["5%", "5%", "90%", "90%"]
fill = { radial = ["#0000", "#0008"] }
[[layer]]
type = "text"
text = "{{ name }}"
size = "300pt"
align = "center"
valign = "middle"
shadow = { color = "black", blur = "5mm" }
"""
# In another process, since a child's peak memory starts at its parent's.
DRAW = (
    "import sys; from PIL import Image; side = int(sys.argv[2]); "
    "Image.merge('RGB', [Image.effect_noise((side // 8, side // 8), 50).resize((side, side)) for _ in 'rgb'])"
    ".save(sys.argv[1], compress_level=1)"
)


def main() -> None:
    print("| Art | Megapixels | CPU s | Peak MB |")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        (work / "game.toml").write_text(GAME)
        (work / "face.toml").write_text(FACE)
        for art, side in (("map.jpg", 6000), ("map.jpg", 10000), ("map.png", 10000)):
            (work / "board.csv").write_text(f"name,art\nThe World,{art}\n")
            subprocess.run([sys.executable, "-c", DRAW, work / art, str(side)], check=True)
            clear_output(work)
            cost = measure([binary(), "build", "."], work)
            print(f"| {art} | {side * side / 1e6:.0f} | {cost.cpu:.1f} | {cost.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
