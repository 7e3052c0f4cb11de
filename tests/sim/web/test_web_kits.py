"""The site's second page, in Chromium: it must do as `tallyho image` and `tallyho print` do."""

import os
import re
from pathlib import Path

import pdfplumber
import pytest
from playwright.sync_api import expect, sync_playwright

from engine import GAMES
from firmwares import GOOD, PICO, PICO_W, WRONG, firmware
from sim.deploy.handhelds import BUILDS, HANDHELDS
from sim.errors import BadInput
from sim.inputs.missions import built_in_missions, load_mission
from sim.web.chromium import FLAGS, find_chromium
from sim.web.kits.files import kit_files

pytestmark = pytest.mark.slow
BOARDS = [(one.name, id_) for one in HANDHELDS.values() for id_ in one.board_ids if id_ in BUILDS]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.fsync", lambda file: None)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("any path")
    (folder / "kits").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda file: None)
        for name, content in kit_files().items():
            (folder / name).write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def browser():
    try:
        chromium = find_chromium()
    except BadInput as lack:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(lack))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(scope="module")
def page(browser, folder):
    """The page, opened from a disk. It may not raise, or ask for anything outside its folder."""
    page, faults = browser.new_page(viewport={"width": 320, "height": 568}), []
    allowed = folder.as_uri(), "blob:"
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda sent: sent.url.startswith(allowed) or faults.append(sent.url))
    page.goto((folder / "get.html").as_uri())
    assert page.evaluate("document.scripts.length") == 2  # and so no drive
    yield page
    page.close()
    assert faults == []


def choose(page, board):
    page.locator(f"input[value={board}]").check()


def by_page(page, board, content):
    """Return the UF2 that the page gives for this file, or the words of its refusal."""
    Path("cp.uf2").write_bytes(content)
    choose(page, board)
    page.locator("#picker").set_input_files("cp.uf2")
    page.wait_for_selector("#save:not([hidden]), #refusal:not(:empty)")
    if refusal := page.locator("#refusal").text_content():
        assert page.locator("#save").is_hidden()
        return refusal
    with page.expect_download() as saving:
        page.locator("#save").click()
    assert saving.value.suggested_filename == f"tallyho-{board}.uf2"
    return saving.value.path().read_bytes()


def by_command(tallyho, board, content):
    Path("cp.uf2").write_bytes(content)
    status, _, errors = tallyho("image", "--board", board, "--firmware", "cp.uf2", "-o", "out.uf2")
    return errors.removeprefix("tallyho: ").strip() if status else Path("out.uf2").read_bytes()


@pytest.mark.parametrize(
    ("board", "board_id", "version"),
    [*((*board, "10.0.3") for board in BOARDS), ("pico", PICO[0], "11.0.0-alpha.1")],
)
def test_every_board_gets_the_commands_bytes(page, tallyho, board, board_id, version):
    content, _ = firmware(board_id, BUILDS[board_id].title, BUILDS[board_id].family, version)
    made, wanted = by_page(page, board, content), by_command(tallyho, board, content)
    is_same = made == wanted  # pytest would take minutes to show the difference
    assert (type(made), is_same) == (bytes, True)


def test_wrong_files_are_refused_in_the_commands_words(page, tallyho):
    cases = [("pico", content, cause) for cause, content in WRONG.items()] + [
        ("pico", bytes((32 << 20) + 512), "at most 32 MB"),
        ("pico", by_page(page, "pico", GOOD), "holds more than CircuitPython"),
        ("pico", firmware("odd", "<b>{page}$&", PICO[2])[0], "the <b>{page}$&, not"),
        ("waveshare", firmware(*PICO_W, version="8.2")[0], "8.2.0 is too old"),
        ("pico-w", firmware(*PICO_W, version="11.0.0")[0], "do not fit"),
    ]
    for board, content, cause in cases:
        said = by_page(page, board, content)
        assert cause in said and said == by_command(tallyho, board, content)


def test_a_drive_that_does_not_load_is_told_of(page, folder):
    (folder / "kits").rename(folder / "away")
    try:
        assert "did not load" in by_page(page, "pico", GOOD)
    finally:
        (folder / "away").rename(folder / "kits")


def test_each_board_has_its_own_steps_and_nothing_of_the_last(page):
    by_page(page, "pico", GOOD)
    for board in reversed(dict(BOARDS)):
        choose(page, board)
        expect(page.locator("#save")).to_be_hidden()
        links = page.locator("#downloads a").evaluate_all("links => links.map(link => link.href)")
        ids = HANDHELDS[board].board_ids
        assert links == [f"https://circuitpython.org/board/{board_id}" for board_id in ids]
        assert page.locator("aside h3:visible").count() == 1
        assert page.locator("#steps").inner_text().count("Hold ") == 1
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_every_game_card_and_mission_has_a_pdf_on_each_paper(page, folder, tallyho):
    links = page.locator(".shelf a").evaluate_all("all => all.map(a => [a.href, a.ariaLabel])")
    for address, label in links:
        paper, count = re.search(r": (\w+), (\d+) pages$", label).groups()
        width = {"A4": 595, "Letter": 612}[paper]
        with pdfplumber.open(folder / "kits" / Path(address).name) as pdf:
            assert (len(pdf.pages), int(pdf.pages[0].width)) == (int(count), width)
    names = " ".join(Path(address).name for address, _ in links)
    assert all(word in names for word in (*GAMES, "patrol", "canyon", "cyclone"))
    titles = set(page.locator(".shelf h4").all_inner_texts())
    assert {load_mission(path).title for path in built_in_missions()} <= titles
    assert tallyho("print", "baron", "--card", "canyon", "--paper", "letter")[0] == 0
    ready = folder / "kits" / "tallyho-baron-canyon-letter.pdf"
    assert ready.read_bytes() == Path("tallyho-baron.pdf").read_bytes()
