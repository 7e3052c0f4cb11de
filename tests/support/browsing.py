"""Pages in Chromium, beside a simulated handheld. TALLYHO_SHOTS names a folder for pictures."""

import os
import re
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

PHONE, SMALL, LAPTOP, TELEVISION = (390, 844), (320, 568), (1280, 800), (1920, 1080)
FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
TABLE = "document.querySelector('main')?.shadowRoot?.querySelector('.table')"
SETTLE = f"{TABLE}.classList.remove('settling'), !{TABLE}.querySelector('[aria-busy=true]')"
# Gives the open question any answer that has no warning, as a click of its buttons would.
ANSWER = """chance => {
  const all = (selector, within = TABLE) => [...within.querySelectorAll(selector)];
  const any = buttons => {
    const isAside = button => /crashed|Back|again|instead|Blocked/.test(button.innerText);
    const safe = buttons.filter(button => !button.matches(".risky") && !isAside(button));
    const shots = safe.filter(button => /Hit \\d|Bone/.test(button.innerText));
    const best = [shots, safe, buttons].find(list => list.length);
    return best[Math.floor(chance * best.length)];
  };
  dispatchEvent(new Event("pageshow"));
  if (all(".bar .main").some(button => /Locked|Sending/.test(button.innerText))) return false;
  const parts = all(".part"), open = all(".asking button:not([aria-disabled=true])");
  parts.forEach(part => any(all("button", part)).click());
  if (parts.length) all(".bar .main")[0].click();
  else if (open.length) any(open).click();
  return all(".rewind").length > 0;
}""".replace("TABLE", TABLE)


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
    """Opens each page in a browser of its own. None may raise, or call another address."""
    contexts, faults = [], []

    def open_(served, letter="", size=PHONE, motion="reduce", address=""):
        home = f"http://127.0.0.1:{served.radio.port}/"
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(viewport=viewport, reduced_motion=motion, has_touch=True)
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        tab = Tab(served, page, faults)
        tab.go(address or (served.address(letter) if letter else home))
        return tab

    yield open_
    for context in contexts:
        context.close()
    assert faults == []


class Tab:
    """A page. The handheld runs only between the browser's calls, so none of those waits for it."""

    def __init__(self, served, page, faults):
        self.served, self.page, self._faults = served, page, faults
        self.is_hurried = True  # as when its screen is unlocked, which spares the wait for a poll
        self.taps = 0

    def go(self, address=None):
        """Load an address, or else the same one again."""
        arrived = []
        self.page.once("load", arrived.append)
        script = "to => { setTimeout(() => to ? location.assign(to) : location.reload()) }"
        self.page.evaluate(script, address)
        self.until(lambda: self.page.wait_for_timeout(1) or arrived)
        self.until(lambda: "Calling the handheld" not in (self.text() or "Calling the handheld"))

    def until(self, condition, seconds=15):
        deadline = time.monotonic() + seconds
        while not condition():
            assert not self._faults
            assert not self.served.machine.faulted, self.served.machine.serial.getvalue()
            assert time.monotonic() < deadline, self.text()
            self.served.machine.run(60)
            time.sleep(0.005)

    def text(self):
        hurry = "dispatchEvent(new Event('pageshow'))," * self.is_hurried
        return self.page.evaluate(f"{hurry} {TABLE}?.innerText ?? ''")

    def sees(self, words):
        pattern = re.compile(re.escape(words)) if isinstance(words, str) else words
        self.until(lambda: pattern.search(self.text()))

    def button(self, name):
        return self.page.get_by_role("button", name=name).or_(self.radio(name))

    def radio(self, name):
        return self.page.get_by_role("radio", name=name)

    def settle(self):
        """Wait until any answer is taken, and skip the pause that stops a doubled tap."""
        self.until(lambda: self.page.evaluate(SETTLE))

    def tap(self, *names):
        for name in names:
            self.settle()
            self.until(lambda: self.button(name).count() or not self.text())  # noqa: B023
            self.button(name).tap()
            self.taps += 1

    def tap_on(self, selector):
        """Touch the middle of a mark in the picture."""
        self.settle()
        self.page.touchscreen.tap(*self.middle_of(selector + " >> circle"))

    def answer(self, chance):
        """Answer any open question, and return whether the match is over."""
        return self.page.evaluate(ANSWER, chance.random())

    def picked(self):
        radios = self.page.get_by_role("radio", checked=True).all()
        return [" ".join(radio.get_attribute("aria-label").split(", ")[:2]) for radio in radios]

    def lock(self, *dials):
        self.tap(*(dial.replace(" ", ", ") + "," for dial in dials), "Lock in")

    def middle_of(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def is_in_sight(self, selector):
        """Return whether all that matches lies within the window, with nothing over it."""
        return self.page.locator(selector).evaluate_all(
            """nodes => nodes.length > 0 && nodes.every(node => {
              const { left, right, top, bottom } = node.getBoundingClientRect();
              return [top + 3, bottom - 3].every(y =>
                node.contains(node.getRootNode().elementFromPoint((left + right) / 2, y)));
            })"""
        )

    def shoot(self, name):
        """Check that nothing is too wide, and take a picture if those are wanted."""
        for box in ("", ".querySelector('.side')"):
            assert self.page.evaluate(f"{TABLE}{box}.scrollWidth <= {TABLE}{box}.clientWidth")
        if folder := os.environ.get("TALLYHO_SHOTS"):
            self.page.screenshot(path=Path(folder, name + ".png"))
