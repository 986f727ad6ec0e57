"""Prints the licences of the libraries that are built into the program for one target."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path


def cargo(*args: str) -> str:
    return subprocess.run(["cargo", *args, "--locked"], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def main(target: str) -> None:
    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    built_in = {tuple(line.split()[:2]) for line in tree.splitlines()}
    users_of_text: dict[str, list[str]] = defaultdict(list)
    print("Cardwright is built with these libraries. The source of each is at https://crates.io/crates/NAME.\n")
    for package in json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]:
        if package["source"] is None or (package["name"], f"v{package['version']}") not in built_in:
            continue
        name = f"{package['name']} {package['version']}"
        authors = "".join(f", {author}" for author in package["authors"])
        print(f"{name}: {package['license']}{authors}")
        for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
            if file.is_file() and file.name.upper().startswith(("LICEN", "COPYING", "COPYRIGHT", "NOTICE")):
                users_of_text[file.read_text(encoding="utf-8", errors="replace").strip()].append(name)
    for text, users in users_of_text.items():
        print(f"\n== {', '.join(users)} ==\n\n{text}")


if __name__ == "__main__":
    main(sys.argv[1])
