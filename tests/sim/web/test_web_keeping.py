"""Nothing that is played or brought to the browser is lost."""

import io
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
from PIL import Image
from playwright.sync_api import expect

from matches import CASES
from sim.bench.recording import recorder
from sim.entry import ROOT
from sim.handheld.flash import flash_in
from sim.saves.backups import backup_text
from sim.saves.stores import replace_store
from sim.saves.taking_up import read_match, with_match
from sim.web.chromium import FLAGS, find_chromium
from visiting import LAPTOP, Visit, browser, built_site, hosting, playwright, visit  # noqa: F401

# ruff: noqa: F811
pytestmark = pytest.mark.slow

NOTES = "OscillatorNode.prototype.start = function () { window.notes = (window.notes ?? 0) + 1 };"
NOTES += "OscillatorNode.prototype.stop = () => {};"
FULL_DISK = """const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...given) {
  if (!window.hasRoom) throw new DOMException("full", "QuotaExceededError");
  return put.apply(this, given);
};"""


@pytest.fixture(scope="module")
def roll():
    """A recording whose third key from the end rolls the dice. Then come a power cut and Resume."""
    with recorder(3, pixels=True) as player:
        player.start("solo", {"Mode": "tracked"})
        player.reads_tips, machine, is_roll = True, player.machine, False
        for key in ("a", "right") * 20:
            store, notes = machine.flash.image, len(machine.chip.tones)
            player.press(key)
            is_roll = store != machine.flash.image and any(machine.chip.tones[notes:])
            if is_roll and not player.is_at_tip:
                break
        assert is_roll
        player.press("power", "a")
        return player.recording("roll")


@contextmanager
def doomed_browser(playwright, profile):
    """Give a page of a Chromium that is killed, with no warning, as the block ends."""
    port_file = profile / "DevToolsActivePort"
    port_file.unlink(missing_ok=True)
    command = [find_chromium(), *FLAGS, "--headless", "--no-first-run", "--remote-debugging-port=0"]
    command += ["--no-sandbox"] * (os.geteuid() == 0) + [f"--user-data-dir={profile}"]
    command += ["about:blank"]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True)
    try:
        while not (port_file.exists() and port_file.read_text()):
            assert process.poll() is None
            time.sleep(0.02)
        address = "http://127.0.0.1:" + port_file.read_text().split()[0]
        yield playwright.chromium.connect_over_cdp(address).contexts[0].pages[0]
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_from_a_disk_a_browser_killed_at_a_roll_comes_back_to_it(
    playwright, browser, roll, tmp_path
):
    (tmp_path / "index.html").write_bytes(built_site()["index.html"])
    address = (tmp_path / "index.html").as_uri() + "?motion=0&seed="
    with doomed_browser(playwright, tmp_path) as page:
        shown = Visit(page, address + "3").press(*roll.keys[:-2])[-1]
    assert shown == roll.presses[-3].screen
    with doomed_browser(playwright, tmp_path) as page:
        tab = Visit(page, address + "4")  # a fresh roll would differ
        assert tab.press("a") == [roll.presses[-1].screen]
        assert tab.stored() == roll.store_after


def test_a_roll_is_neither_shown_nor_heard_until_it_is_stored(visit, roll):
    tab = visit("?seed=3", LAPTOP, script=NOTES)
    tab.page.keyboard.press("Shift")  # a browser is silent until it has been touched
    tab.press(*roll.keys[:-3])
    tab.page.evaluate("fingers.pass(1500)")

    def senses():
        return tab.screen(), tab.words(), tab.table(), tab.page.evaluate("window.notes")

    before = senses()
    with tab.slow_disk():
        tab.page.evaluate("key => { window.pressing = fingers.press([key]) }", roll.keys[-3])
        tab.page.wait_for_timeout(200)
        assert senses() == before
    tab.page.evaluate("pressing.then(() => fingers.pass(600))")
    assert [now != then for now, then in zip(senses(), before, strict=True)] == [True] * 4


def test_a_second_tab_waits_for_the_first_and_then_has_its_match(visit, roll):
    first = visit("?seed=3")
    second = first.page.context.new_page()
    second.goto(first.address)
    expect(second.locator("#warnings")).to_contain_text("another tab")
    first.press(*roll.keys[:-2])
    first.page.close()
    expect(second.locator("#words")).to_contain_text("Resume")
    expect(second.locator("#warnings")).to_be_empty()


def test_a_browser_that_will_not_store_says_so_and_catches_up_when_it_will(visit, roll):
    tab = visit("?seed=3", script=FULL_DISK)
    tab.press(*roll.keys[:-3])
    assert "not storing" in tab.page.inner_text("#warnings")
    tab.page.evaluate("window.hasRoom = true")
    tab.press(roll.keys[-3])
    assert (tab.page.inner_text("#warnings"), tab.stored()) == ("", roll.store_after)

    tab = visit(script="Object.defineProperty(window, 'indexedDB', { value: undefined })")
    assert "not storing" in tab.page.inner_text("#warnings")
    assert "TALLYHO" in tab.words()


def test_it_updates_between_matches_and_starts_offline(visit):
    with hosting() as (address, files):
        tab = visit(address=address, is_timed=False, script="")
        tab.page.wait_for_function("navigator.serviceWorker.controller")
        tab.tap("Learn to fly")
        expect(tab.page.locator("#table .table")).to_contain_text("First Flight")
        page, worker = "under/any path/index.html", "under/any path/sw.js"
        files[page] = files[page].replace(b"<title>", b"<title>New ")
        files[worker] = re.sub(rb"[0-9a-f]{16}", b"new", files[worker])  # its edition
        tab.page.evaluate("async () => { window.site = await navigator.serviceWorker.ready }")
        tab.page.wait_for_function("site.waiting || !site.update()", polling=300)
        tab.page.wait_for_timeout(1200)
        assert tab.page.evaluate("Boolean(site.waiting)")
        tab.tap("Handheld")
        tab.tap("Match menu")
        for key in ("ArrowUp", "a"):  # the last row quits
            tab.page.keyboard.press(key)
        expect(tab.page).to_have_title("New Tallyho")
    tab.address += "?seed=1"  # and its host has gone
    tab.load()
    expect(tab.page.locator("#words")).to_contain_text("Resume")


def test_backups_are_a_boards_and_past_matches_are_the_simulators(visit, tallyho, tmp_path, roll):
    state = tmp_path / "state"
    with flash_in(state) as flash:
        for name in ("jets-1", "baron-1", "biplanes-1", "solo-1"):
            record = read_match(CASES / f"matches/{name}.txt", None, CASES / "card.txt")
            replace_store(flash, with_match(flash.image, record, CASES / "card.txt"))
    files = {name: (state / name).read_bytes() for name in ("flash.bin", "saves.bin")}
    tab = visit(files=files | {"cards/1.txt": (CASES / "card.txt").read_bytes()}, is_timed=False)
    export = "export", "--state", state, "--card", CASES / "card.txt"
    listed = [line.split(maxsplit=2)[2] for line in tallyho(*export, "--list")[1].splitlines()]

    tab.tap("More")
    tab.tap("Saves")
    tab.shoot("saves")
    assert tab.download(tab.page.locator("#backup")).decode() == backup_text(files["flash.bin"])
    backup = backup_text(roll.store_after)
    tab.drop("backup.txt", backup.replace("ff", "fe", 1).encode())
    assert "backup.txt: line 130: it is damaged" in tab.answer("OK")
    tab.drop("backup.txt", backup.encode("utf-16"))
    assert "unfinished matches: solo" in tab.answer("Keep what is here")
    assert tab.stored() == files["flash.bin"]
    tab.drop("backup.txt", backup.encode())
    tab.answer("Replace it all")
    assert "restored" in tab.answer("OK")
    assert tab.stored() == roll.store_after

    tab.tap("More")
    rows = tab.page.locator("#match-list li")
    expect(rows).to_have_count(len(listed) + 1)
    tab.shoot("matches")
    assert rows.locator("small").all_inner_texts()[1:] == listed
    for number in range(1, len(listed) + 1):
        record = tab.download(rows.nth(number).get_by_text("Record")).decode()
        assert record == tallyho(*export, "--match", number)[1]
    rows.last.get_by_text("Watch").click()
    expect(tab.page.locator("dialog.watching h1")).to_contain_text("Amber wins")
    tab.shoot("watching")
    tab.page.keyboard.press("Escape")
    picture = Image.open(io.BytesIO(tab.download(rows.get_by_text("Picture").last)))
    colours = {colour[:3] for _, colour in picture.getcolors(1 << 20)}
    assert picture.width == 1600 and (0xFF, 0xB0, 0x2E) in colours  # Amber's


def test_the_players_files_last_and_a_bad_one_gets_the_commands_own_words(
    visit, tallyho, tmp_path, monkeypatch
):
    tab = visit("?seed=3")
    mission = (ROOT / "lib/data/missions/05-the-escort.txt").read_text()
    record = (CASES / "matches/jets-1.txt").read_text()
    monkeypatch.chdir(tmp_path)
    for command, name, content in (
        ("check", "big.csv", b"name,hp,atk,def,dial\n" + b"#\n" * 9000),
        ("check", "old.csv", (CASES / "faults/windows-1251.csv").read_bytes()),
        ("check", "raid.txt", (mission + "goal A dance\n").encode()),
        ("replay", "match.txt", (record + "roll 9\n").encode()),
    ):
        (tmp_path / name).write_bytes(content)
        tab.drop(name, content)
        assert tallyho(command, name)[2].removeprefix("tallyho: ").strip() in tab.answer("OK")

    tab.drop("mine.csv", b"name,hp,atk,def,dial\nZephyr,3,2,2,F1 F2\n")
    assert "a roster of 1" in tab.answer("OK")
    tab.drop("map.txt", (CASES / "card.txt").read_bytes())
    assert "a card of" in tab.answer("OK")
    ours = mission.replace("The Escort", "Our Raid").encode("utf-16")
    tab.page.set_input_files("#picker", {"name": "raid.txt", "mimeType": "", "buffer": ours})
    assert "Our Raid" in tab.answer("OK")
    tab.drop("other.csv", b"name,hp,atk,def,dial\nGale,3,2,2,F1\n")
    assert "replace your fighters.csv" in tab.answer("Keep mine")

    tab.load()
    assert tab.stored("card.txt") == (CASES / "card.txt").read_bytes()
    tab.pick("Jets missions")
    tab.pick("Our Raid")
    tab.load()
    tab.pick("Jets")
    tab.pick("Start")
    tab.page.evaluate("fingers.pass(600)")
    assert "Zephyr" in tab.table()
    tab.drop("match.txt", record.encode())
    tab.answer("Take it up")
    assert "opens at its result" in tab.answer("OK")
    tab.page.evaluate("fingers.pass(600)")
    assert "Game over" in tab.table()
    tab.tap("More")
    tab.tap("Files")
    tab.shoot("files")
    assert tab.page.locator("#file-list b").all_inner_texts() == [
        "fighters.csv",
        "card.txt",
        "raid.txt",
    ]
