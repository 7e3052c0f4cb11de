"""The page in a real Chromium, at a phone's size. TALLYHO_SHOTS names a folder for screenshots."""

import os
import random
import re
import shutil
import time
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from calling import F1, jets, serve  # noqa: F401
from handheld import state, statements
from saves.store import NAMES, Store

# ruff: noqa: F811
pytestmark = pytest.mark.slow

PHONE, SMALL, TELEVISION = (390, 760), (320, 568), (1920, 1080)
FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
ADVANCED = """game jets
rules advanced
rounds 8
team A C
table 700 600
fighter A1 "<img src=x onerror=alert(1)>" hp 5 atk 2 def 1 weapon missile ability nimble dial F1 F3 U1 U2 L45-1 L90-3 R90-2
fighter B1 Gunship hp 6 atk 2 def 1 weapon turret dial F1 F2
target B2 Balloon hp 3 def 0
fighter C1 Wasp hp 3 atk 4 def 0 dial F1 F2
cloud 200 330 120
peak 350 250 60
at A1 350 50 0
at B1 480 420 180
at B2 560 520 0
at C1 50 300 90
goal A destroy B2
goal B hold
"""  # noqa: E501


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        reason = "chromium is not on PATH"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=FLAGS.split())
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Each in a browser of its own. None may raise, or ask anything of another address."""
    contexts, faults = [], []

    def open_(served, letter="", size=PHONE, scheme="light", is_hurried=False):
        home = f"http://127.0.0.1:{served.radio.port}/"
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(viewport=viewport, color_scheme=scheme))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        tab = Tab(served, page, is_hurried)
        tab.go(served.address(letter) if letter else home)
        return tab

    yield open_
    for context in contexts:
        context.close()
    assert faults == []


class Tab:
    """The handheld runs only between the browser's calls, so none of these waits for it."""

    def __init__(self, served, page, is_hurried):
        self.served, self.page, self._is_hurried = served, page, is_hurried

    def go(self, address):
        arrived = []
        self.page.once("load", arrived.append)
        self.page.evaluate("address => { setTimeout(() => location.assign(address)) }", address)
        self.until(lambda: self.page.wait_for_timeout(1) or arrived, 20)
        self.sees(re.compile("Jets|Biplanes|Beagle|No match"), 20)

    def until(self, condition, seconds):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.text()
            self.served.machine.run(40)
            time.sleep(0.02)

    def text(self):
        return self.page.evaluate("document.body.innerText")

    def sees(self, words, seconds=15):
        pattern = re.compile(re.escape(words)) if isinstance(words, str) else words
        if self._is_hurried:  # as when its screen is unlocked, which spares the wait for a poll
            self.page.evaluate("dispatchEvent(new Event('pageshow'))")
        self.until(lambda: pattern.search(self.text()), seconds)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def pressed(self):
        chosen = self.page.get_by_role("button", pressed=True).all()
        return [button.get_attribute("aria-label").partition(",")[0] for button in chosen]

    def lock(self, *dials):
        for dial in dials:
            self.button(dial + ",").click()
        self.button("Lock in").click()

    def shoot(self, name):
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("TALLYHO_SHOTS"):
            self.page.screenshot(path=Path(folder, name + ".png"))
            self.page.screenshot(path=Path(folder, name + "-whole.png"), full_page=True)


def play_out(served, tabs):
    """Every dial is set on a page. Returns them all."""
    chance, dialled = random.Random(1), []
    while not served.player.finished:
        view = served.watch()
        if view["headline"] != "Set the dials":
            served.player.answer()
            continue
        for seat, tab in enumerate(tabs):
            own = [one["name"] for one in view["pieces"] if one["owner"] == seat and one["flying"]]
            if own:
                tab.sees(re.compile(f"Round {view['round']}\\b.*Choose for", re.S))
                dials = [f"{name} {chance.choice(('F2', 'F3'))}" for name in own]
                tab.lock(*dials)
                dialled += dials
                tab.sees(re.compile("Locked in|'s turn"))
    return dialled


@pytest.mark.parametrize("pieces", [("A1", "A2", "B1", "B2"), ("A1", "B1", "C1", "D1")])
def test_a_whole_match_on_two_pages_and_on_four(serve, open_page, pieces):
    served = serve(jets(*pieces))
    letters = sorted({piece[0] for piece in pieces})
    tabs = [open_page(served, letter, is_hurried=True) for letter in letters]
    dialled = play_out(served, tabs)
    flown = [line.removeprefix("dial ") for line in statements(served.player, "dial")]
    assert len(flown) == len(dialled)
    assert Counter(dial for dial in flown if "?" not in dial) <= Counter(dialled)
    assert statements(served.player, "fire")
    winner = state(served.player)["winner"]
    name = dict(zip("ABCD", ("Amber", "Blue", "Coral", "Denim"), strict=True)).get(winner)
    for tab in tabs:
        tab.sees(f"{name} wins" if name else "A draw")
    tabs[0].shoot(f"over-{len(tabs)}")


def test_changing_a_mind_reloading_and_undoing(serve, open_page):
    served = serve(jets())
    amber, blue = open_page(served, "A"), served.phone("B")
    assert not amber.button("Lock in").is_enabled()
    amber.button("A1 L45-2,").click()
    amber.go(served.address("A"))
    assert amber.pressed() == ["A1 L45-2"]  # though it was never sent
    amber.lock("A2 F3")
    amber.sees("Locked in")
    amber.shoot("locked")
    amber.lock("A1 R90-1")
    amber.sees("Locked in")
    amber.go(served.address("A"))
    assert amber.pressed() == ["A1 R90-1", "A2 F3"]
    intruder = open_page(served, "A")
    intruder.sees("Another phone has this seat")
    assert intruder.pressed() == [] and "R90-1" not in intruder.text()

    blue.lock(F1, F1)
    began = served.machine.chip.now
    amber.sees("goes first")
    assert served.machine.chip.now - began <= 2000
    served.player.menu("Undo")
    served.player.press("a")
    served.player.pick("Undo")
    amber.sees("Still planning: Blue")
    assert amber.pressed() == ["A1 R90-1", "A2 F3"]


def test_it_says_when_the_handheld_is_lost_and_recovers(serve, open_page):
    served = serve(jets())
    amber = open_page(served, "A", scheme="dark")
    amber.lock("A1 F2", "A2 F1")
    amber.sees("Locked in")
    served.machine.power_off()
    amber.sees("Lost the handheld")
    amber.shoot("lost")
    served.machine.power_on()
    amber.sees("No match in play")
    served.resume()
    amber.sees("Locked in")
    assert "Lost" not in amber.text() and amber.pressed() == ["A1 F2", "A2 F1"]

    served.player.press("hold-b")
    amber.lock("A1 F3")
    amber.sees("in a menu")
    served.player.press("b")
    amber.sees("Locked in")


def test_by_keyboard_alone(serve, open_page):
    served = serve(jets("A1", "B1", header="mode table"))
    amber = open_page(served, "A", SMALL)
    for key in ("Tab", "Space", "ArrowDown", "ArrowRight"):
        amber.page.keyboard.press(key)
    assert amber.pressed() == ["A1 R45-2"]
    amber.shoot("table-mode")
    while amber.page.evaluate("document.activeElement.id") != "lock":
        amber.page.keyboard.press("Tab")
    amber.page.keyboard.press("Enter")
    amber.sees("Locked in")
    assert 'button "A1 R45-2, Right 45° 2x" [pressed]' in amber.page.locator("main").aria_snapshot()


def test_advanced_rules_on_the_smallest_phone_where_names_stay_text(serve, open_page):
    served = serve(ADVANCED)
    Store(served.machine.flash).keep(NAMES, b"<b>Al</b>,Blue,Coral,Denim,Emerald,Fawn,Gold,Hazel")
    served.player.press("power")
    served.resume()
    amber = open_page(served, "A", SMALL, "dark")
    for words in ("<img src=x", "<b>Al</b>", "missile (2 left)", "with Coral", "destroy B2"):
        assert words in amber.text()
    assert "Balloon" in amber.text() and amber.page.locator("img").count() == 0
    assert amber.page.locator(".cloud, .peak").count() == 2
    amber.button("A1 F3,").click()
    amber.sees("hits a peak")
    amber.button("A1 U2,").click()
    amber.sees("Reversal 2x")
    sizes = [button.bounding_box() for button in amber.page.get_by_role("button").all()]
    assert min(min(box["width"], box["height"]) for box in sizes) >= 44
    amber.shoot("advanced")


def test_a_television_follows_all_four_games(serve, open_page):
    served = serve()
    television = open_page(served, size=TELEVISION, scheme="dark", is_hurried=True)
    for game in ("jets", "biplanes", "baron", "solo"):
        served.player.start(game, {"Mode": "tracked"})
        served.player.play(45 if game == "jets" else 14)
        view = served.watch()
        television.sees(
            re.compile(f"{view['title']}.*{re.escape(view['calls'][-1]['text'])}", re.S)
        )
        assert television.page.get_by_role("img", name=re.compile("The (table|card)")).is_visible()
        television.shoot("television-" + game)
        served.player.press("power")
