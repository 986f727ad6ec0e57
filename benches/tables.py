"""Times `list` on tables of each size and format, and the refusal of tables past a limit.

Usage: python3 benches/tables.py [BINARY]
"""

import json
import multiprocessing
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from runner import binary, measure

HEADINGS = ["Name", "Copies", "Type", "Cost", "Text"]


def rows(count: int) -> list[list[str]]:
    text = "Draw a card. Then each other player discards a card."
    return [[f"Card {n}", "1", f"Type {n % 5}", str(n % 9), text] for n in range(count)]


def write_xlsx(path: Path, sheet: Iterable[str]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/workbook.xml", '<workbook><sheet name="Cards" id="a"/></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", '<Relationship Id="a" Target="a.xml"/>')
        with book.open("xl/a.xml", "w") as part:
            for text in sheet:
                part.write(text.encode())


def xlsx_row(cells: list[str]) -> str:
    return "<row>" + "".join(f'<c t="str"><v>{cell}</v></c>' for cell in cells) + "</row>"


def write_tables(folder: Path) -> None:
    for count in (1, 500, 100_000):
        (folder / f"read-{count}.csv").write_text("\n".join(map(",".join, [HEADINGS, *rows(count)])))
    records = [dict(zip(HEADINGS, row, strict=True)) for row in rows(100_000)]
    (folder / "read-100000.json").write_text(json.dumps(records))
    (folder / "read-100000.yaml").write_text("".join(f"- {json.dumps(record)}\n" for record in records))
    write_xlsx(folder / "read-100000.xlsx", map(xlsx_row, [HEADINGS, *rows(100_000)]))

    (folder / "refuse-copies.csv").write_text("Name,Qty\nElf,1000000000\n")
    (folder / "refuse-rows.csv").write_text("a\n" * 49_000_000)
    (folder / "refuse-cells.csv").write_text(("a," * 999 + "a\n") * 49_000)
    (folder / "refuse-cells.json").write_text("[" + ("{" + '"a":1,' * 999 + '"a":1},') * 16_000 + "{}]")
    (folder / "refuse-depth.json").write_text("[" * 50_000_000)
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12))
    (folder / "refuse-aliases.yaml").write_text("a0: &a0 lol\n" + "".join(levels))
    (folder / "refuse-cells.yaml").write_text("[" + ("[" + "a," * 999 + "a],") * 49_000 + "]")
    write_xlsx(folder / "refuse-bomb.xlsx", [" " * 1_000_000] * 500)
    write_xlsx(folder / "refuse-cells.xlsx", ["<row>" + "<c><v>1</v></c>" * 1000 + "</row>"] * 6000)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # A child's peak memory starts at its parent's, so the large texts are made in another process.
        writer = multiprocessing.Process(target=write_tables, args=(Path(folder),))
        writer.start()
        writer.join()
        for table in sorted(Path(folder).iterdir()):
            runs = 20 if table.stat().st_size < 100_000 and table.name.startswith("read") else 1
            status = 0 if table.name.startswith("read") else 2
            cost = min(measure([binary(), "list", str(table)], status=status) for _ in range(runs))
            print(f"{table.name:22} {cost.cpu * 1000:8.1f} ms CPU {cost.megabytes:6.0f} MB")


if __name__ == "__main__":
    main()
