"""Times `print`, expressions, and the refusal of runaway ones. compare.py times the PDF beside Typst's.

Usage: python3 benches/printing.py [BINARY]
"""

import tempfile
from pathlib import Path

from runner import binary, measure

EXPRESSIONS = [
    "{{ name }}",
    "{{ '#a33' if type == 'creature' else '#36a' }}",
    "{{ cost * 2 + 1 if cost > 5 else cost }}",
    "{{ type | upper }}",
    "{% for tag in tags | items %}**{{ tag }}** {% endfor %}",
]
RUNAWAYS = {
    "repeated text": "{{ 'x' * 10**9 }}",
    "huge range": "{{ range(10**12) | sum }}",
    "nested loops": "{% for a in range(999) %}" * 3 + "{% endfor %}" * 3,
    "doubled text": "{% set a = 'x' %}" + "{% set a = a ~ a %}" * 99,
    "deep nesting": "{{ " + "(" * 99_999 + "1" + ")" * 99_999 + " }}",
}


def game(folder: Path, values: list[str], cards: int = 500, copies: int = 1) -> str:
    """Cards that draw nothing, and evaluate `values`."""
    folder.mkdir()
    rows = "".join(f"Card {n},{copies},creature,{n % 9},Fly; Swim\n" for n in range(cards))
    (folder / "cards.csv").write_text("name,copies,type,cost,tags\n" + rows)
    (folder / "game.toml").write_text('format = 1\n[[cards]]\nfile = "cards.csv"\ntemplate = "card"\n')
    lets = "".join(f'v{n} = "{value}"\n' for n, value in enumerate(values))
    (folder / "card.toml").write_text(f'format = 1\n[let]\n{lets}[[layer]]\ntype = "rect"\n')
    return str(folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        jobs = {
            "blade": ["blade"],
            "crusaders": ["crusaders"],
            "crusaders for a shop": ["crusaders", "--shop", "gamecrafter"],
            "100,000 copies": [game(folder / "copies", [], cards=1, copies=100_000)],
            "500 cards, no expressions": [game(folder / "none", [])],
            "500 cards, 20 expressions": [game(folder / "twenty", EXPRESSIONS * 4)],
        }
        jobs |= {f"refuse {kind}": [game(folder / kind, [source])] for kind, source in RUNAWAYS.items()}
        for label, arguments in jobs.items():
            status = 2 if label.startswith("refuse") else 0
            commands = ([binary(), "print", *arguments, "--out", str(folder / f"out{run}")] for run in range(5))
            cost = min(measure(command, status=status) for command in commands)
            print(f"{label:28} {cost.cpu * 1000:8.1f} ms CPU {cost.megabytes:6.0f} MB")


if __name__ == "__main__":
    main()
