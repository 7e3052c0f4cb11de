"""The manual's screens are recorded tests. After a change that is meant, run `tallyho pictures`."""

import re
import subprocess
import sys

import pytest
from PIL import Image, ImageChops, ImageSequence

from sim.assets.pictures import KEY_FILES, PICTURES, frames
from sim.entry import ROOT

DIFFERENCES = ROOT / "screen-diffs"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
API = (ROOT / "docs" / "reference" / "api.md").read_text(encoding="utf-8")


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


@pytest.mark.parametrize(
    ("program", "last_line"),
    list(
        zip(re.findall(r"(?s)```python\n(.*?)```", API), ["Winner: [AB]", "Round 1"], strict=True)
    ),
    ids=["pilot", "referee"],
)
def test_the_apis_programs_run(tmp_path, program, last_line):
    (tmp_path / "tallyho").mkdir()  # the checkout, as the installed package
    (tmp_path / "tallyho" / "__init__.py").write_text(f"__path__ = [{str(ROOT)!r}]")
    (tmp_path / "program.py").write_text(program, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-E", tmp_path / "program.py"], capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 0, done.stderr
    assert re.fullmatch(last_line, done.stdout.splitlines()[-1])


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_the_source_files_that_a_page_names_exist(page):
    named = re.findall(r"[` ]((?:[a-z]+/)+\w+\.py)\b", page.read_text(encoding="utf-8"))
    assert [
        name for name in named if not any((top / name).exists() for top in (ROOT, ROOT / "lib"))
    ] == []
