"""Times each job at 500 and at 5,000 cards, every card with a picture of its own. It needs 5 GB of disk.

Usage: python3 benches/scale.py [BINARY]
"""

import tempfile
from pathlib import Path

from runner import JOBS, Cost, binary, clear_output, measure, middle, output_megabytes, write_workload

FEW, MANY, DRAWN, RUNS = 500, 5000, 100, 3


def main() -> None:
    print("| Job | CPU s at 500 | CPU s at 5,000 | Times | Peak MB at 500 | Peak MB at 5,000 | Times | Output MB |")
    with tempfile.TemporaryDirectory() as folder:
        work = write_workload(Path(folder), MANY, DRAWN)
        heading, *rows = (work / "cards.csv").read_text().splitlines()
        # Drawing 5,000 pictures would take minutes. One with another comment in it has to be decoded again all the same.
        for index in range(DRAWN, MANY):
            drawn = (work / f"art/{index % DRAWN:02}.jpg").read_bytes()
            (work / f"art/{index}.jpg").write_bytes(drawn[:20] + b"\xff\xfe\0\x06" + b"%4d" % index + drawn[20:])
            rows[index] = rows[index].replace(f"art/{index % DRAWN:02}.jpg", f"art/{index}.jpg")
        for job, arguments in JOBS.items():
            costs: dict[int, list[Cost]] = {FEW: [], MANY: []}
            for cards in (FEW, MANY) * RUNS:
                (work / "cards.csv").write_text("\n".join([heading, *rows[:cards]]))
                clear_output(work)
                costs[cards].append(measure([binary(), *arguments.split()], work))
            few, many = middle(costs[FEW]), middle(costs[MANY])
            time = f"{few.cpu:.2f} | {many.cpu:.1f} | {many.cpu / few.cpu:.1f}"
            memory = f"{few.megabytes:.0f} | {many.megabytes:.0f} | {many.megabytes / few.megabytes:.2f}"
            print(f"| {job} | {time} | {memory} | {output_megabytes(work):.0f} |", flush=True)


if __name__ == "__main__":
    main()
