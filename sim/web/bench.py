"""Times the page in Chromium: from opening it to the home screen, and from a key to its screen."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import TYPE_CHECKING

from sim.bench.recording import recorder
from sim.bench.scripts import SETUPS
from sim.errors import BadInput
from sim.web.chromium import FLAGS, find_chromium
from sim.web.drives import Files

if TYPE_CHECKING:
    from playwright.sync_api import BrowserType

_HOME_MS, _KEY_MS = 2000, 20  # the budgets, at the median
_SLOWDOWNS = (1, 4)
_SEED, _SCREENS = 3, 10  # of each game's match


def report(site: Files) -> Iterator[str]:
    """Yield the lines of a table in Markdown."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError as error:
        raise BadInput("--bench needs Playwright: pip install playwright") from error
    program, scripts = find_chromium(), [_keys_of(game) for game in SETUPS]
    yield f"index.html is {len(site['index.html']) / 1000:.0f} KB.\n"
    yield "| Processor | Home screen: median, worst | Key: median, 95th centile, worst | Keys |"
    yield "|---|---|---|---|"
    with sync_playwright() as playwright:
        for slowdown in _SLOWDOWNS:
            runs = [_play(playwright.chromium, program, site, keys, slowdown) for keys in scripts]
            homes, keys = [home for home, _ in runs], [key for _, keys in runs for key in keys]
            home = _judged(_HOME_MS, median(homes), max(homes))
            key = _judged(_KEY_MS, median(keys), quantiles(keys, n=20)[-1], max(keys))
            speed = f"throttled {slowdown}×" if slowdown > 1 else "full speed"
            yield f"| {speed} | {home} | {key} | {len(keys)} |"


def _judged(budget: int, *figures: float) -> str:
    missed = f" (misses {budget})" * (figures[0] > budget)
    return ", ".join(f"{figure:.0f}" for figure in figures) + " ms" + missed


def _keys_of(game: str) -> list[str]:
    with recorder(_SEED, pixels=False) as player:
        player.start(game, SETUPS[game])
        player.play(_SCREENS)
        return player.keys[1:]


def _play(
    chromium: BrowserType, program: str, site: Files, keys: list[str], slowdown: int
) -> tuple[float, list[float]]:
    """Return the times of a first visit. With a profile, its saves reach a real disk."""
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder, "index.html")
        index.write_bytes(site["index.html"])
        with chromium.launch_persistent_context(
            Path(folder, "profile"), executable_path=program, args=FLAGS
        ) as browser:
            page = browser.pages[0]
            page.wait_for_timeout(2000)  # the browser's own start is no part of the page's
            browser.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
            page.goto(f"{index.as_uri()}?seed={_SEED}&motion=0")
            home = page.evaluate("stopwatch.rest()")
            return home, page.evaluate("keys => stopwatch.press(keys)", keys)
