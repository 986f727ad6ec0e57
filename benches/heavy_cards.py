"""Games of one card that is as much work as can be, each in another way. A number says how much.

Usage: python3 benches/heavy_cards.py [BINARY [WORD]]
For each kind, or those with WORD in their name, it finds the largest card that is not refused, and times its `build`.
"""

import functools
import io
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from runner import binary, measure

Files = dict[str, str | bytes]
Kind = Callable[[int], Files]

MOST = 500_000
GAME = "format = 1\n{}\n[[cards]]\nfile = 'cards.csv'\ntemplate = 'face'\n{}"
GRADIENT = "{ radial = ['#f008', '#00f{{ item % 9 + 1 }}', '#0f04'] }"
SHIFTED = "box = ['-2mm', '-2mm', '100% + {{ 4 + item / 999 }}mm', '100% + 4mm']"
GROWING = "box = [0, 0, '{{ 40 + item % 250 * 0.09 }}mm', '{{ 60 + item // 250 * 0.09 }}mm']"
SPECK = "box = [0, 0, '{{ 1 + item % 99 * 0.09 }}mm', '{{ 1 + item // 99 * 0.09 }}mm']"
BOARD = GAME.format("", "kind = 'board'\nsize = '700mm'")


def layer(kind: str, keys: str, times: int = 1) -> str:
    return f"[[layer]]\ntype = '{kind}'\nrepeat = '{times}'\n{keys}\n"


def face(*layers: str) -> Files:
    return {"face.toml": "format = 1\n" + "".join(layers)}


def zigzag(corners: int) -> str:
    return "M0 0" + "".join(f"L{n * 37 % 101} {n % 2 * 100}" for n in range(corners))


def path(corners: int, keys: str = "") -> str:
    return f"d = '{zigzag(corners)}'\nview-box = [0, 0, 100, 100]\n{keys}"


def words(count: int, keys: str = "", times: int = 1) -> str:
    return layer("text", f'text = "{"Wide words go on " * (count // 4)}"\n{keys}', times)


def svg(content: str) -> str:
    return f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{content}</svg>"


def drawing(content: str, times: int = 1, box: str = SHIFTED) -> Files:
    return face(layer("image", f"src = 'art.svg'\nfit = 'stretch'\n{box}", times)) | {"art.svg": svg(content)}


def copies(content: str, count: int) -> str:
    """By `use`, in hundreds."""
    hundred, rest = "<use href='#one'/>" * 100, "<use href='#one'/>" * (count % 100)
    return f"<defs><g id='one'>{content}</g><g id='all'>{hundred}</g></defs>{rest}" + "<use href='#all'/>" * (
        count // 100
    )


def filtered(steps: str) -> str:
    return f"<filter id='f'>{steps}</filter><rect width='100' height='100' fill='red' filter='url(#f)'/>"


def nested(element: str, use: str, depth: int) -> str:
    """Each level has four shapes that use the next."""
    tag = element.split()[0]
    shapes = [f"<path d='M0 0h{n}v1h-1z' fill='#fff' {use}/>" for n in range(1, 5)]
    levels = (f"<{element} id='n{n}'>{''.join(shapes).replace('@', f'n{n + 1}')}</{tag}>" for n in range(depth))
    styles = "".join(f".n{n} {{ marker: url(#n{n}) }}" for n in range(depth))
    return f"<style>{styles}</style>{''.join(levels)}{shapes[0].replace('@', 'n0')}"


@functools.cache
def photograph(side: int, kind: str) -> bytes:
    from PIL import Image

    noise, file = Image.effect_noise((side // 4, side // 4), 40).resize((side, side)), io.BytesIO()
    Image.merge("RGB", (noise, noise.rotate(90), noise.rotate(180))).save(file, kind, compress_level=1)
    return file.getvalue()


@functools.cache
def large(kind: str, has_lines: bool) -> bytes:
    """24 megapixels. With lines, a JPEG is too sharp to be decoded at part of its size."""
    from PIL import Image, ImageDraw

    picture, file = Image.new("RGB", (6000, 4000), "white"), io.BytesIO()
    if has_lines:
        ImageDraw.Draw(picture).line([(n * 997 % 6000, n * 613 % 4000) for n in range(300)], "black", 2)
    else:
        picture = Image.open(io.BytesIO(photograph(2000, "jpeg"))).resize(picture.size)
    picture.save(file, kind, quality=90, compress_level=1)
    return file.getvalue()


def different_pictures(content: bytes, times: int, keys: str = "") -> Files:
    """Bytes after its end make each another picture."""
    files: Files = {f"{index}.jpg": content + bytes(index) for index in range(times + 1)}
    return face(layer("image", f"src = '{{{{ item }}}}.jpg'\n{keys}", times)) | files


def pictures(kind: str, times: int, keys: str) -> Files:
    return face(layer("image", f"src = 'art.{kind}'\n{keys}", times)) | {f"art.{kind}": photograph(2000, kind)}


KINDS: dict[str, Kind] = {
    "flat layers": lambda n: face(layer("rect", f"fill = '#f008'\n{SHIFTED}", n)),
    "gradients": lambda n: face(layer("rect", f"fill = {GRADIENT}\n{SHIFTED}", n)),
    "gradients on both sides": lambda n: KINDS["gradients"](n) | {"game.toml": GAME.format("", "back = 'face'")},
    "gradients on a board": lambda n: KINDS["gradients"](n) | {"game.toml": BOARD},
    "clips and opacities": lambda n: face(layer("rect", f"clip = 'ellipse'\nopacity = 0.5\n{SHIFTED}", n)),
    "shadows": lambda n: face(layer("ellipse", f"shadow = {{ blur = '0.6mm' }}\n{SHIFTED}", n)),
    "wide shadows": lambda n: face(layer("ellipse", f"shadow = {{ blur = '20mm' }}\n{SHIFTED}", n)),
    "small shadows": lambda n: face(layer("ellipse", f"shadow = {{ blur = '0.6mm' }}\n{SPECK}", n)),
    "a long path": lambda n: face(layer("path", path(n))),
    "long strokes": lambda n: face(layer("path", path(1000, f"stroke = {GRADIENT}\n{SHIFTED}"), n)),
    "small paths": lambda n: face(layer("path", path(5000, "box = [0, 0, '{{ 0.1 + item / 9999 }}mm', '0.1mm']"), n)),
    "dashes": lambda n: face(layer("ellipse", f"stroke = 'red'\ndash = ['0.05mm']\n{SHIFTED}", n)),
    "wide dashes": lambda n: face(
        layer("ellipse", f"stroke = 'red'\nstroke-width = '40mm'\ndash = ['0.1mm']\n{GROWING}", n)
    ),
    "words": lambda n: face(words(n, "min-size = '0.01pt'\nhyphenate = true")),
    "large letters": lambda n: face(words(20, "size = '{{ 30 + item / 999 }}pt'", n)),
    "outlined words": lambda n: face(
        words(n, "outline = 'red'\noutline-width = '3mm'\ncolor = '#0008'\nline-height = 0")
    ),
    "words round a shape": lambda n: face(
        layer("path", path(n, "id = 'it'")), words(2000, "flow-around = 'it'\nvalign = 'middle'\nmin-size = '0.01pt'")
    ),
    "keywords": lambda n: (
        face(words(20000, "keywords = true"))
        | {
            "game.toml": GAME.format("[keywords]\nfile = 'k.csv'", ""),
            "k.csv": "name,text\n" + "".join(f"o{i},x\n" for i in range(n)),
        }
    ),
    "a chain of styles": lambda n: face(
        "".join(f"[style.s{i}]\nstyle = 's{(i + 1) % n}'\n" for i in range(n)), layer("group", "style = 's0'", 100)
    ),
    "named values": lambda n: face(
        "[let]\n" + "".join(f"v{i} = '{{{{ name }}}}'\n" for i in range(n)), layer("group", "when = 'name'", 9000)
    ),
    "missing pictures": lambda n: face(layer("image", f"src = '{{{{ name }}}}{{{{ item }}}}'\n{SPECK}", n)),
    "photographs": lambda n: pictures("jpeg", n, GROWING),
    "large PNGs": lambda n: different_pictures(large("png", True), n),
    "large line art": lambda n: different_pictures(large("jpeg", True), n, SPECK),
    "large photographs": lambda n: different_pictures(large("jpeg", False), n, SPECK),
    "small uses of a PNG": lambda n: pictures("png", n, SPECK),
    "turned pictures": lambda n: pictures("jpeg", n, "rotate = '{{ item + 1 }}'"),
    "tinted pictures": lambda n: pictures("png", n, "tint = 'rgb({{ item % 256 }}, {{ item // 256 }}, 0)'"),
    "SVG layers": lambda n: drawing("<rect width='100' height='100' fill='#f008'/>" * n),
    "SVG gradients": lambda n: drawing(
        "<radialGradient id='g'><stop stop-color='#f008'/><stop offset='1'/></radialGradient>"
        + "<rect width='100' height='100' fill='url(#g)'/>" * n
    ),
    "SVG groups": lambda n: drawing("<g opacity='.5'><circle r='1'/><circle cx='99' cy='99' r='1'/></g>" * n),
    "SVG used often": lambda n: drawing("<circle r='90' fill='#f008'/>" * 20, n),
    "SVG blurs": lambda n: drawing(filtered("<feGaussianBlur stdDeviation='2'/>" * n)),
    "SVG fine blurs": lambda n: drawing(filtered("<feDropShadow stdDeviation='.05'/>" * n)),
    "SVG noise": lambda n: drawing(filtered(f"<feTurbulence baseFrequency='1' numOctaves='{n}'/>")),
    "SVG lights": lambda n: drawing(filtered("<feSpecularLighting><feSpotLight z='9'/></feSpecularLighting>" * n)),
    "SVG morphology": lambda n: drawing(filtered("<feMorphology radius='.3'/>" * n)),
    "SVG long path": lambda n: drawing(f"<path d='{zigzag(n)}'/>"),
    "SVG long strokes": lambda n: drawing(copies(f"<path fill='none' stroke='red' d='{zigzag(100)}'/>", n)),
    "SVG dashes": lambda n: drawing(
        copies("<circle cx='50' cy='50' r='40' fill='none' stroke='red' stroke-dasharray='.02'/>", n)
    ),
    "SVG copies": lambda n: drawing(copies("<rect width='.1' height='.1'/>", n)),
    "SVG copies of data": lambda n: drawing(copies(f"<path transform='scale(.001)' d='{zigzag(2000)}'/>", n)),
    "SVG text": lambda n: drawing(copies(f"<text y='9' font-size='1'>{'Wide words ' * 20}</text>", n)),
    "SVG one long text": lambda n: drawing(f"<text y='9' font-size='1'>{'Wide words ' * n}</text>"),
    "SVG linked pictures": lambda n: (
        drawing(copies("<image href='a.png' width='9' height='9'/>", n)) | {"a.png": photograph(1000, "png")}
    ),
    "SVG linked drawings": lambda n: (
        drawing("<image href='a.svg' width='1' height='1'/>" * n)
        | {"a.svg": svg("<image href='b.svg' width='1' height='1'/>" * n), "b.svg": svg("<circle r='1'/>" * n)}
    ),
    "SVG styles": lambda n: drawing(f"<style>{'g[a] { fill: red }' * n}</style><circle r='9'/>{'<g/>' * n}"),
    "SVG selectors": lambda n: drawing(
        f"<style>x {'g ' * 5}{{ fill: red }}</style>{'<g>' * n}<circle r='9'/>{'</g>' * n}"
    ),
    "SVG markers by CSS": lambda n: drawing(nested("marker overflow='visible'", "class='@'", n)),
    "SVG patterns": lambda n: drawing(nested("pattern width='1' height='1'", "style='fill: url(#@)'", n)),
    "SVG masks": lambda n: drawing(nested("mask maskContentUnits='objectBoundingBox'", "style='mask: url(#@)'", n)),
    "SVG clips": lambda n: drawing(
        nested("clipPath clipPathUnits='objectBoundingBox'", "style='clip-path: url(#@)'", n)
    ),
    "SVG many clips": lambda n: drawing(
        "".join(
            f"<clipPath id='c{i}'><circle r='1'/></clipPath><circle r='1' clip-path='url(#c{i})'/>" for i in range(n)
        )
    ),
    "SVG in many inks": lambda n: (
        face(layer("text", "text = '{art}'\ncolor = 'rgb({{ item % 256 }}, {{ item // 256 }}, 0)'", n))
        | {"icons/art.svg": svg(copies("<circle r='9' fill='currentColor'/>", 1000))}
    ),
}


def write_game(folder: Path, kind: str, amount: int) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "icons").mkdir(parents=True)
    files: Files = {"game.toml": GAME.format("", ""), "cards.csv": "name\nElf\n"}
    for name, content in (files | KINDS[kind](amount)).items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def largest_taken(folder: Path, kind: str) -> int:
    """To within a tenth. This `diff` lays the card out, and then ends for want of an old version."""
    low, high = 0, 0
    while low < MOST and (not high or high - low > max(1, low // 10)):
        amount = (low + high) // 2 if high else max(1, 4 * low if low > 8 else low + 2)
        command = [binary(), "diff", ".", "--since", "nothing"]
        run = subprocess.run(command, cwd=write_game(folder, kind, amount), capture_output=True, check=False)
        low, high = (amount, high) if b"is not a mark" in run.stderr else (low, amount)
    return low


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for kind in (kind for kind in KINDS if "".join(sys.argv[2:]) in kind):
            amount = largest_taken(Path(scratch) / "game", kind)
            cost = measure([binary(), "build", "."], write_game(Path(scratch) / "game", kind, amount))
            print(f"{kind:26} {amount:8} {cost.cpu:6.2f} s CPU {cost.megabytes:5.0f} MB", flush=True)


if __name__ == "__main__":
    main()
