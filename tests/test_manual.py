"""The manual's screens are recorded tests. After a change that is meant, run `tallyho pictures`."""

import re

import pytest
from PIL import Image, ImageChops, ImageSequence

from sim.assets.pictures import KEY_FILES, PICTURES, frames
from sim.entry import ROOT

DIFFERENCES = ROOT / "screen-diffs"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def show_difference(name, recorded, drawn):
    """Side by side: as recorded, as drawn now, and the pixels that differ."""
    sheet = Image.new("RGB", (recorded.width * 3, recorded.height))
    for column, image in enumerate((recorded, drawn, ImageChops.difference(recorded, drawn))):
        sheet.paste(image, (column * recorded.width, 0))
    DIFFERENCES.mkdir(exist_ok=True)
    sheet.save(DIFFERENCES / f"{name}.png")
    return str(DIFFERENCES / f"{name}.png")


@pytest.mark.parametrize("key_file", sorted(KEY_FILES.glob("*.keys")), ids=lambda path: path.stem)
@pytest.mark.slow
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


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_the_source_files_that_a_page_names_exist(page):
    named = re.findall(r"[` ]((?:[a-z]+/)+\w+\.py)\b", page.read_text(encoding="utf-8"))
    assert [
        name for name in named if not any((top / name).exists() for top in (ROOT, ROOT / "lib"))
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_to_headings_find_them(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        text = (page.parent / path if path else page).read_text(encoding="utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", text.lower())
        assert anchor in [re.sub(r"[^\w -]", "", line).replace(" ", "-") for line in headings]
