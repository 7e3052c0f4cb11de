"""The browser's Tallyho in a real Chromium. TALLYHO_SHOTS names a folder for pictures."""

import os
import threading
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from sim.errors import BadInput
from sim.web.chromium import FLAGS, find_chromium
from sim.web.serving import site_server
from sim.web.site import site_files

PHONE, SMALL, LAPTOP, TELEVISION = (390, 844), (320, 568), (1280, 800), (1920, 1080)
FOLDER = "under/any%20path/"
NO_INSTALLING = "delete Navigator.prototype.serviceWorker;"  # as over plain HTTP
FINGERS = Path(__file__).with_name("fingers.js")
_DRIVE = """await new Promise(resolve => {
  const opening = indexedDB.open("tallyho", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  opening.onsuccess = () => resolve(opening.result);
})"""
_PUT = """async files => {
  const writing = (DRIVE).transaction("files", "readwrite");
  for (const [name, bytes] of files) writing.objectStore("files").put(Uint8Array.from(bytes), name);
  await new Promise(resolve => { writing.oncomplete = resolve; });
}""".replace("DRIVE", _DRIVE)
_GET = """async name => {
  const reading = (DRIVE).transaction("files").objectStore("files").get(name);
  await new Promise(resolve => { reading.onsuccess = resolve; });
  return Array.from(reading.result ?? [], byte => byte.toString(16).padStart(2, "0")).join("");
}""".replace("DRIVE", _DRIVE)
_STALL = """async () => {
  const store = (DRIVE).transaction("files", "readwrite").objectStore("files");
  const again = () => { if (window.isStalling) store.count().onsuccess = again; };
  window.isStalling = true;
  again();
}""".replace("DRIVE", _DRIVE)
_READY = """async () => {
  for (const until = Date.now() + 30000; !document.body.matches(".ready");) {
    if (Date.now() > until) throw new Error("It never started: " + document.body.innerText);
    await scheduler.postTask(() => {}, { delay: 20 });
  }
  await window.fingers?.settle();
}"""
expect.set_options(timeout=20_000)


def _needed(find):
    try:
        return find()
    except BadInput as lack:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(lack))


@cache
def built_site():
    return _needed(site_files)


@contextmanager
def hosting():
    """Serve the site with no special header. Give its address, and its files to change."""
    files = {"under/any path/" + name: content for name, content in built_site().items()}
    with site_server(files) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{FOLDER}", files
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    """One window for all, as each takes a second to open."""
    chromium = playwright.chromium.launch(executable_path=_needed(find_chromium), args=FLAGS)
    context = chromium.new_context(has_touch=True, reduced_motion="reduce")
    context.set_default_timeout(20_000)
    context.new_page()
    yield context
    chromium.close()


@pytest.fixture
def visit(browser):
    """Opens the site at an address of its own. It may not raise, or ask anything of another."""
    faults, servers = [], ExitStack()

    def open_(query="", size=PHONE, files=None, address="", is_timed=True, script=NO_INSTALLING):
        address = address or servers.enter_context(hosting())[0]
        page, allowed = browser.new_page(), (address, "blob:", "data:")
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        if files:
            page.goto(address + "licences.txt")
            page.evaluate(_PUT, [(name, list(content)) for name, content in files.items()])
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Traceback" in said.text and faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(allowed) or faults.append(sent.url))
        page.add_init_script(script)
        return Visit(page, address + query, is_timed)

    with servers:
        yield open_
        for page in browser.pages[1:]:
            page.close()
    assert faults == []


class Visit:
    """A page. If it `is_timed`, its time passes only as the simulator's does, with each key."""

    def __init__(self, page, address, is_timed=True):
        self.page, self.address, self._is_timed, self.taps = page, address, is_timed, 0
        if is_timed:
            page.add_init_script(path=FINGERS)
        self.load()

    def load(self):
        self.page.goto(self.address)
        self.page.evaluate(_READY)

    def screen(self):
        return bytes.fromhex(self.page.evaluate("fingers.screen()"))

    def press(self, *words):
        """Return the screen after each word of a key file."""
        return [*map(bytes.fromhex, self.page.evaluate("words => fingers.press(words)", words))]

    def words(self):
        return "\n".join(self.page.locator("#words p").all_text_contents())

    def pick(self, label):
        for _ in range(40):
            if f"selected: {label}" in self.words():
                return self.press("a")
            self.press("down")
        raise AssertionError(f"no {label}:\n{self.words()}")

    def table(self):
        return self.page.evaluate("table.shadowRoot.querySelector('.table').innerText")

    def tap_at(self, x, y):
        self.page.touchscreen.tap(x, y)
        self.taps += 1
        self.page.evaluate("fingers.pass(600)")

    def tap(self, name):
        self.page.get_by_role("button", name=name).first.tap()
        self.taps += 1
        if self._is_timed:
            self.page.evaluate("fingers.pass(600)")

    def stored(self, name="flash.bin"):
        return bytes.fromhex(self.page.evaluate(_GET, name))

    @contextmanager
    def slow_disk(self):
        """Keep the page's writes from being committed."""
        self.page.evaluate(_STALL)
        yield
        self.page.evaluate("isStalling = false")

    def drop(self, name, content):
        script = """([name, bytes]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }"""
        self.page.evaluate(script, (name, list(content)))

    def answer(self, button):
        """Press a button of the page's own question, and return what that said."""
        question = self.page.locator("dialog.question[open]")
        text = question.inner_text()
        question.get_by_role("button", name=button).click()
        return text

    def download(self, button):
        with self.page.expect_download() as waiting:
            button.click()
        return waiting.value.path().read_bytes()

    def shoot(self, name):
        if folder := os.environ.get("TALLYHO_SHOTS"):
            self.page.screenshot(path=Path(folder, name + ".png"))
