"""The manual's pictures, made from the key files in docs/keys.

A line there that ends in `# picture: NAME` makes NAME.png of the screen after its keys. The
pictures of film.keys become the frames of film.gif instead.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

from sim.entry import ROOT
from sim.handheld.machine import Machine

KEY_FILES = ROOT / "docs" / "keys"
PICTURES = ROOT / "docs" / "pictures"
FILM = "film"
SEED = 7
_FRAME_MS = 1300


def screens(key_file: Path) -> Iterator[tuple[str, Image.Image]]:
    with Machine(settings={"TALLYHO_SEED": SEED}) as machine:
        for line in key_file.read_text(encoding="utf-8").splitlines():
            keys, _, comment = line.partition("#")
            machine.press(*keys.split())
            if named := re.fullmatch(r" picture: ([\w-]+)", comment):
                yield named[1], machine.oled.picture()


def framed(screen: Image.Image, zoom: int) -> Image.Image:
    """Return the screen enlarged, with a border and an OLED's colours."""
    large = ImageOps.scale(ImageOps.expand(screen.convert("L"), 3), zoom, Image.Resampling.NEAREST)
    return ImageOps.colorize(large, "#05070a", "#bfeaff").quantize(2)


def frames(key_file: Path) -> dict[str, list[Image.Image]]:
    """Return the frames of each picture that a key file makes, by file name."""
    if key_file.stem == FILM:
        return {f"{FILM}.gif": [framed(screen, 3) for _, screen in screens(key_file)]}
    return {f"{name}.png": [framed(screen, 2)] for name, screen in screens(key_file)}


def save(path: Path, images: list[Image.Image]) -> None:
    if len(images) == 1:
        images[0].save(path, optimize=True)
    else:
        images[0].save(path, save_all=True, append_images=images[1:], duration=_FRAME_MS, loop=0)
