"""What the benchmarks share: the binary, the workload, and measuring a command."""

import csv
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
RELEASE_BINARY = HERE.parent / "target/release/cardwright"

# The jobs that are compared with a peer, as run in the workload's folder.
JOBS = {
    "card PNGs": "build . --fresh --only cards",
    "PNG sheets": "build . --fresh --only tts --grid 10x7 --sheet-format png",
    "JPEG sheets": "build . --fresh --only tts --grid 10x7 --sheet-format jpeg",
    "PDF": "print . --paper letter --layout fronts",
}


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def binary() -> str:
    """The script's first argument, or else the release build."""
    return str(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else RELEASE_BINARY)


def wait_for(child: subprocess.Popen[bytes]) -> tuple[float, float]:
    """Its CPU seconds and peak megabytes, once it has ended."""
    _, ending, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(ending)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def cpu_ms(child: subprocess.Popen[bytes]) -> float:
    """So far, of a child that is still running."""
    fields = Path(f"/proc/{child.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def measure(command: Sequence[str], folder: Path | None = None, status: int = 0) -> Cost:
    """Seconds and peak memory. It ends the script if the command's exit status is not `status`."""
    start = time.perf_counter()
    child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    cpu, megabytes = wait_for(child)
    if child.returncode != status:
        sys.exit(f"{' '.join(command)}: exit status {child.returncode}")
    return Cost(cpu, time.perf_counter() - start, megabytes)


def middle(costs: list[Cost]) -> Cost:
    return sorted(costs)[len(costs) // 2]


def write_workload(folder: Path, cards: int = 500, pictures: int = 50, seed: int = 1) -> Path:
    """In another process, since a child's peak memory starts at its parent's."""
    subprocess.run([sys.executable, HERE / "workload.py", folder, *map(str, (seed, cards, pictures))], check=True)
    shutil.copytree(HERE / "deck", folder, dirs_exist_ok=True)
    return folder


def save_cell(table: Path, card: int, title: str) -> None:
    with table.open(newline="") as file:
        rows = list(csv.reader(file))
    rows[card + 1][rows[0].index("title")] = title
    with table.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def clear_output(work: Path) -> None:
    shutil.rmtree(work / "output", ignore_errors=True)
    (work / "cardwright.lock").unlink(missing_ok=True)
    (work / "output").mkdir()


def output_megabytes(work: Path) -> float:
    products = (path for path in (work / "output").rglob("*") if path.suffix in (".png", ".jpg", ".pdf"))
    return sum(path.stat().st_size for path in products) / 1e6
