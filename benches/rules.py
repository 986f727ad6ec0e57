"""Times `check --json` on files of many records, to show its speed and that its memory does not grow with the file.

Usage: python3 benches/rules.py [BINARY]
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from runner import binary, wait_for

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests/data/rules"

# About half of the cases are illegal, and each of those is replayed under every other preset and switch.
WORKLOADS = [
    ("Blade, legal", ROOT / "cards/blade/records/sample.txt", (20_000, 500_000)),
    ("Blade, half illegal", CASES / "blade.txt", (20_000, 500_000)),
    ("Crusaders, half illegal", CASES / "crusaders.txt", (20_000,)),
]


def repeat(source: Path, target: Path, wanted: int) -> int:
    """Writes at least `wanted` records, and tells how many."""
    text = source.read_text() + "\n"
    each = sum(line.startswith("Game:") for line in text.splitlines())
    times = -(-wanted // each)
    with target.open("w") as file:
        for _ in range(times):
            file.write(text)
    return each * times


def check(file: Path) -> tuple[float, float, int]:
    """CPU seconds, peak megabytes, and the number of verdicts."""
    child = subprocess.Popen([binary(), "check", "--json", "--jobs", "1", str(file)], stdout=subprocess.PIPE)
    assert child.stdout is not None
    verdicts = sum(b'"verdict":"unreadable"' not in line for line in child.stdout)
    return *wait_for(child), verdicts


def main() -> None:
    print(f"{'workload':<25}{'records':>9}{'file MB':>9}{'CPU s':>8}{'records/s':>11}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(shutil.copytree(CASES, Path(folder) / "cases")) / "records.txt"
        for name, source, sizes in WORKLOADS:
            for size in sizes:
                records = repeat(source, file, size)
                seconds, peak, verdicts = check(file)
                if verdicts != records:
                    sys.exit(f"{name}: {verdicts} of {records} records were judged")
                megabytes = file.stat().st_size / 1e6
                print(f"{name:<25}{records:>9,}{megabytes:>9.0f}{seconds:>8.2f}{records / seconds:>11,.0f}{peak:>9.1f}")


if __name__ == "__main__":
    main()
