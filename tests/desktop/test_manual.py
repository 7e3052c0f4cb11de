"""The manual's screens are recorded tests. After a change that is meant, run `tallyho pictures`."""

import re

import pytest
from PIL import Image, ImageChops, ImageSequence

from sim.entry import ROOT
from sim.handheld.pictures import KEY_FILES, PICTURES, frames

DIFFERENCES = ROOT / "screen-diffs"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def show_difference(name, recorded, drawn):
    """Side by side: as recorded, as drawn now, and the pixels that differ."""
    sheet = Image.new("RGB", (recorded.width * 3, recorded.height))
    for column, image in enumerate((recorded, drawn, ImageChops.difference(recorded, drawn))):
        sheet.paste(image, (column * recorded.width, 0))
    DIFFERENCES.mkdir(exist_ok=True)
    sheet.save(DIFFERENCES / f"{name}.png")
    return str(DIFFERENCES / f"{name}.png")


@pytest.mark.parametrize("key_file", sorted(KEY_FILES.glob("*.keys")), ids=lambda path: path.stem)
def test_the_screens_are_as_recorded(key_file):
    changed = []
    for name, images in frames(key_file).items():
        with Image.open(PICTURES / name) as file:
            recorded = [frame.convert("RGB") for frame in ImageSequence.Iterator(file)]
        for index, (old, new) in enumerate(zip(recorded, images, strict=True)):
            if old.tobytes() != new.convert("RGB").tobytes():
                changed.append(show_difference(f"{name}-{index}", old, new.convert("RGB")))
    assert changed == []


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_and_pictures_exist(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
