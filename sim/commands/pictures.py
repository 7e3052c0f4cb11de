"""`tallyho pictures`: remake the packed font, the sprites and the manual's pictures."""

import argparse

from sim.assets import font, sprites
from sim.assets.pictures import KEY_FILES, PICTURES, frames, save
from sim.errors import BadInput
from sim.output import replacing


def configure(parser: argparse.ArgumentParser) -> None:
    """Add nothing: the command has no options."""


def run(args: argparse.Namespace) -> None:
    if not KEY_FILES.is_dir():
        raise BadInput(f"{KEY_FILES}: not found; this command works in a checkout of the source")
    with replacing(font.TARGET) as draft:
        draft.write_bytes(font.packed_font())
    with replacing(sprites.TARGET) as draft:
        draft.write_bytes(sprites.packed_sprites())
    PICTURES.mkdir(exist_ok=True)
    for key_file in sorted(KEY_FILES.glob("*.keys")):
        for name, images in frames(key_file).items():
            with replacing(PICTURES / name) as draft:
                save(draft, images)
            print(PICTURES / name)
