"""The page in a real Chromium, served on loopback by a simulated handheld."""

import gzip
import hashlib
import random
import re
from itertools import product
from os.path import relpath

import pytest

from browsing import LAPTOP, SMALL, TELEVISION, browser, open_page  # noqa: F401
from calling import DIAL, F1, jets, serve  # noqa: F401
from handheld import in_every_start, name_of, state, statements
from saves.store import NAMES, Store
from sim.compile.page import SOURCE, whole_page
from sim.handheld import interpreter
from sim.inputs.files import BUILT_IN
from sim.saves.taking_up import read_match, with_match

# ruff: noqa: F811, E501
pytestmark = pytest.mark.slow

SHORT_MATCHES = {
    "jets": f"table 400 400\nrounds 2\nfighter A1 F38\nfighter B1 Kite hp 2 atk 3 def 1 {DIAL}",
    "biplanes": "table 600 600\nrounds 2",
    "baron": "adjust beagle score 9\nadjust baron score 9",
    "solo": "adjust beagle score 8\nadjust baron score 8",
}
NOSE_TO_NOSE = f"""game jets
table 600 600
rounds 2
fighter A1 Kite hp 5 atk 3 def 0 {DIAL}
fighter A2 Kite hp 5 atk 3 def 0 {DIAL}
fighter B1 Kite hp 5 atk 3 def 1 {DIAL}
place A1 200 60 0
place B1 200 540 180
place A2 450 60 0
adjust B1 at 200 300 180
"""
ADVANCED = """game jets
rules advanced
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
rounds 8
"""
NOTE_FLIGHTS = """() => {
  window.flights = [];
  Element.prototype.animate = frames => flights.push(JSON.stringify(frames));
}"""
TWO_A_SIDE = jets(header="mode table", hp=8)
REPORTS = {0: "No shot", 1: re.compile(r"Fire at .1, Range 3, Hit \d+%")}  # by shots a fighter


def script_for(tmp_path, script):
    """Return a page whose script imports the table's modules as `PAGE/name.js`."""
    (tmp_path / "host.js").write_text(script.replace("PAGE", relpath(SOURCE, tmp_path)), "utf-8")
    (tmp_path / "host.html").write_text(
        '<!doctype html><link rel="icon" href="data:,"><style>h1, button { display: none }</style>'
        '<main style="width: 340px; height: 640px"></main>'
        '<script type="module" src="host.js"></script>'
    )
    return whole_page(tmp_path / "host.html")


def take_up(served, tmp_path, record, rival="human"):
    """Restart the handheld in another match. Its seats stay. A pilot comes with real dice."""
    (tmp_path / "next.txt").write_text(record, "utf-8")
    card, flash = BUILT_IN / "card.txt", served.machine.flash
    logged = read_match(tmp_path / "next.txt", BUILT_IN / "fighters.csv", card)
    if rival != "human":
        logged.setup.seats[1], logged.setup.real_dice = rival, True
    served.machine.power_off()
    flash[:] = with_match(flash.image, logged, card)
    served.machine.power_on()
    served.resume()


def play_out(tabs, seed=1):
    chance = random.Random(seed)
    tabs[0].until(lambda: all([tab.answer(chance) for tab in tabs]), 60)  # noqa: C419


def test_its_sha_1_and_hmac_give_the_published_digests(browser, tmp_path):
    published = {  # RFC 3174, section 7.3, and RFC 2202, section 3
        (None, b"abc"): "a9993e364706816aba3e25717850c26c9cd0d89d",
        (None, b"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"): "84983e441c3bd26ebaae4aa1f95129e5e54670f1",
        (None, b"a" * 1_000_000): "34aa973cd4c4daa4f61eeb2bdbad27316534016f",
        (None, b"01234567" * 80): "dea356a2cddd90c7a7ecedc5ebb563934f460452",
        (b"\x0b" * 20, b"Hi There"): "b617318655057264e28bc0b6fb378c8ef146be00",
        (b"Jefe", b"what do ya want for nothing?"): "effcdf6ae5eb2fa2d27416d5f184df9c259a7c79",
        (b"\xaa" * 20, b"\xdd" * 50): "125d7342b9ac11cd91a39af48aa17b4f63f175d3",
        (bytes(range(1, 26)), b"\xcd" * 50): "4c9007f4026250c6bc8414f9bf50c86c2d7235da",
        (b"\x0c" * 20, b"Test With Truncation"): "4c1a03424b55e07fe7f27be1d58bb9324a9a5a04",
        (b"\xaa" * 80, b"Test Using Larger Than Block-Size Key - Hash Key First"): "aa4ae5e15272d00e95705637ce8a3b55ed402112",
        (b"\xaa" * 80, b"Test Using Larger Than Block-Size Key and Larger Than One Block-Size Data"): "e8e99d0f45237d786d6bbaa7965c7808bbff1a91",
    }  # fmt: skip
    published |= {(None, b"x" * size): hashlib.sha1(b"x" * size).hexdigest() for size in range(130)}
    script = """import { hmac, sha1, toHex } from "PAGE/hmac.js";
const bytes = text => Uint8Array.from(text, letter => letter.charCodeAt(0));
window.digest = ([key, text]) => toHex(key ? hmac(bytes(key), bytes(text)) : sha1(bytes(text)));"""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(script_for(tmp_path, script))
        cases = [[part and part.decode("latin-1") for part in case] for case in published]
        assert page.evaluate("cases => cases.map(digest)", cases) == list(published.values())


def test_a_whole_match_of_each_game_in_each_mode_with_no_key(serve, open_page, tmp_path):
    """The pages stay open, as the handheld comes back at one address with its seats."""
    served = serve(jets("A1", "B1"))
    tabs = [open_page(served, "A"), open_page(served, "B", SMALL)]
    matches = [
        *product(SHORT_MATCHES, ("tracked", "table"), ["human"]),
        ("jets", "table", "rookie"),
    ]
    for game, mode, rival in matches:
        take_up(served, tmp_path, f"game {game}\nmode {mode}\n{SHORT_MATCHES[game]}", rival)
        keys = len(served.player.keys)
        for tab in tabs:
            tab.until(lambda: "Replay" not in tab.text())  # noqa: B023
        play_out(tabs)
        assert len(served.player.keys) == keys
        end = state(served.player)
        result = f"{name_of(served.player, end['winner'])} wins" if end["winner"] else "A draw"
        assert end["over"] and all(result in tab.text() for tab in tabs)
        tabs[0].shoot(f"over-{game}-{mode}-{rival}")


def test_the_taps_of_a_table_round(serve, open_page):
    served = serve(TWO_A_SIDE)
    amber, blue = open_page(served, "A"), open_page(served, "B", SMALL)
    for shots, most in ((0, 7), (1, 11)):
        amber.taps = blue.taps = 0
        amber.lock("A1 F2", "A2 L45-2")
        blue.lock("B1 F2", "B2 L45-2")
        blue.sees("'s turn")
        order = (amber, blue) if served.watch()["asked"] == [0] else (blue, amber)
        for tab in order:
            tab.tap(re.compile("Move .1"), REPORTS[shots])
            tab.settle()
        for tab in order:
            tab.sees("No shot")
            tab.shoot(f"table-round-{tab.page.viewport_size['width']}")
            tab.tap(REPORTS[shots])
        amber.sees(f"Round {shots + 2}")
        assert len(statements(served.player, "fire")) == 4 * shots
        assert max(amber.taps, blue.taps) <= most


def test_one_screen_holds_every_seat(serve, open_page, monkeypatch, tmp_path):
    def share_the_screen(service):
        start = service.Phones.__init__
        service.Phones.__init__ = lambda *args: start(*args) or setattr(args[0], "shares_screen", 1)

    script = """import { pastLink, sharedLink } from "PAGE/links.js";
import { mountTable } from "PAGE/table.js";
const main = document.querySelector("main"), table = mountTable(main, sharedLink(async (method, target) => {
  const reply = await fetch(target, { method });
  return { status: reply.status, text: await reply.text() };
}), { shared: true });
window.watchAgain = (scene, chapters) => { table.unmount(); mountTable(main, pastLink(scene, chapters)); };"""
    host = gzip.compress(script_for(tmp_path, script).encode())
    monkeypatch.setattr(interpreter, "packed_page", lambda: host)
    in_every_start(monkeypatch, "phones.service", share_the_screen)
    served = serve(jets(header="mode table\nrounds 2", hp=8))
    tab = open_page(served, size=LAPTOP)
    for shots, most in ((0, 16), (1, 24)):
        tab.taps = 0
        for letter, name in ("A", "Amber"), ("B", "Blue"):
            tab.sees("Pass to " + name)
            tab.settle()
            assert tab.page.get_by_role("radio").count() == 0
            assert tab.is_in_sight("h1") == (letter == "A")  # the round's end shows at first
            tab.shoot("shared-cover-" + letter)
            tab.tap("I am " + name)
            assert tab.picked() == []
            tab.lock(f"{letter}1 F2", f"{letter}2 L45-2")
        for _ in range(2):
            tab.tap(re.compile("Move .1"), REPORTS[shots])
        tab.tap(REPORTS[shots], REPORTS[shots])
        assert tab.taps <= most
    tab.sees("Game over")
    assert len(statements(served.player, "fire")) == 4

    chapters = [served.get(f"/history?from={at}") for at in range(0, served.watch()["length"], 20)]
    tab.page.evaluate("past => watchAgain(...past)", [served.get("/scene"), chapters])
    served.machine.power_off()
    tab.sees(re.compile("(wins|A draw).*B2 flies L45-2.*Replay", re.S))
    tab.page.get_by_role("slider").press("Home")
    assert "flies" not in tab.text() and tab.page.get_by_label("8 of 8 HP").count() == 4


def test_by_touch_on_the_table_while_a_television_follows(serve, open_page):
    served = serve(NOSE_TO_NOSE)
    amber, blue = open_page(served, "A"), served.phone("B")
    television = open_page(served, size=(960, 540), motion="no-preference")
    amber.page.touchscreen.tap(*amber.middle_of(".ghost .craft"))
    assert len(amber.picked()) == 1
    amber.tap("A1, F1,", "A2, R45-2,")
    amber.shoot("dials")
    amber.tap("Lock in")
    blue.lock(F1)
    amber.sees(re.compile("Which fighter|Blue's turn"))
    if "Which fighter" not in amber.text():
        blue.tap("No shot")
    amber.sees("Which fighter moves?")
    television.sees("Waiting for Amber to move")
    television.until(lambda: television.page.get_by_text("to answer").count())

    for tab in (amber, television):
        tab.page.evaluate(NOTE_FLIGHTS)

    # The television's own clock is held, and given less than a second.
    television.is_hurried = False
    television.page.clock.install(time=0)
    television.page.clock.pause_at(100)
    television.page.evaluate("dispatchEvent(new Event('pageshow'))")
    for _ in range(5):
        served.machine.run(60)
        television.page.wait_for_timeout(20)
    amber.tap_on(".ring")
    amber.sees("Fire at B1")
    television.page.clock.run_for(600)
    television.sees("A1 flies F1")
    television.page.clock.resume()
    assert "translate" in television.page.evaluate("flights.join()")
    assert amber.page.evaluate("flights") == []  # it asked for less motion

    assert re.search(r"Hit \d+%", amber.page.locator(".ring.target").text_content())
    amber.shoot("shot")
    amber.tap_on(".ring.target")
    amber.sees("A1 fires at B1")
    television.sees("A1 rolls")
    assert television.page.locator(".rolls .die").count() >= 3
    television.shoot("television-shot")


def test_dragging_and_its_keyboard_way(serve, open_page):
    served = serve("game biplanes\ntable 600 600\nrounds 1")
    amber, blue = open_page(served, "A"), open_page(served, "B", SMALL)

    def drag_to(x, y):
        """Take a place on the table, which the picture shows whole."""
        box = amber.page.locator(".sky").bounding_box()
        amber.page.mouse.move(*amber.middle_of(".ghost.picked .base"))
        amber.page.mouse.down()
        amber.page.mouse.move(
            box["x"] + box["width"] * x / 600, box["y"] + box["height"] * (1 - y / 600), steps=2
        )
        amber.page.mouse.up()

    drag_to(300, 2)
    amber.tap("Place Amber")
    blue.sees("Place Blue")
    blue.page.get_by_role("slider", name="Up").press("Home")
    blue.sees("would touch")
    blue.tap("Place Blue")
    blue.until(lambda: "would touch" in blue.page.get_by_role("alert").all_inner_texts()[0])
    blue.shoot("refused")
    assert blue.is_in_sight(".alert")
    blue.page.get_by_role("slider", name="Up").fill("250")
    blue.page.get_by_role("slider", name="Facing").fill("90")
    blue.tap("Place Blue")
    amber.sees("Fly Amber")
    placed = [line.split()[2:] for line in statements(served.player, "place")]
    assert [list(map(float, pose)) for pose in placed] == [
        pytest.approx([300, 17, 0], abs=3),
        pytest.approx([300, 250, 90], abs=3),
    ]
    drag_to(400, 133)
    amber.shoot("swing")
    amber.tap("Fly")
    blue.sees("Fly Blue")
    for _ in range(3):
        blue.page.get_by_role("slider", name="Angle").press("ArrowRight")
    blue.button("Fly").press("Enter")
    blue.sees("Game over")
    angles = [int(line.split()[1]) for line in statements(served.player, "fly")]
    assert angles == [pytest.approx(45, abs=2), 3]

    amber.sees("Replay")
    assert amber.page.locator(".trail").count() == 2
    amber.page.get_by_role("slider").fill("3")
    assert amber.page.locator(".trail").count() == 1 and "Blue flies" not in amber.text()


def test_a_space_is_tapped_on_the_card_which_names_them_all(serve, open_page):
    served = serve("game baron")
    amber = open_page(served, "A", SMALL)
    amber.sees("Pick a start space")
    names = amber.page.locator(".picture text.name").all_text_contents()
    assert names == [f"{side}{number}" for side in "fb" for number in range(1, 15)]
    amber.shoot("card")
    amber.tap_on(".ring >> nth=1")
    amber.sees("f14")
    amber.until(lambda: statements(served.player, "place") == ["place f14"])


def test_picks_outlast_a_reload_a_power_cut_and_an_undo_but_not_the_match(serve, open_page):
    served = serve(jets())
    amber, blue = open_page(served, "A"), served.phone("B")
    assert not amber.button("Lock in").is_enabled()
    amber.tap("A1, L45-2,")
    amber.go()
    assert amber.picked() == ["A1 L45-2"]  # though it was never sent

    served.machine.power_off()
    amber.lock("A2 F3")
    amber.page.clock.set_system_time(4_000_000_000)  # spares the wait until it gives up
    amber.sees("Lost the handheld")
    amber.shoot("lost")
    served.machine.power_on()
    amber.sees("No match in play")
    amber.shoot("idle")
    served.resume()
    amber.sees("Locked in")
    assert "Lost" not in amber.text() and "moved on" not in amber.text()

    served.player.press("hold-b")
    amber.lock("A1 R90-1")
    amber.sees("These go in when it closes")
    served.player.press("b")
    amber.sees("Locked in")
    blue.lock(F1, F1)
    amber.sees("goes first")
    served.player.menu("Undo")
    served.player.press("a")
    served.player.pick("Undo")
    amber.sees("Still planning: Blue")
    assert amber.picked() == ["A1 R90-1", "A2 F3"] and "goes first" not in amber.text()

    amber.tap("A1, F2,")
    served.player.press("power")
    served.player.start("jets", {"Mode": "table"})
    amber.sees("Still planning: Amber and Blue")
    assert amber.picked() == []


def test_a_change_that_comes_too_late_is_explained_and_a_doubled_tap_is_one(serve, open_page):
    served = serve(TWO_A_SIDE + "dial B1 F1\ndial B2 F1\ndial A1 F1")
    amber = open_page(served, "A", SMALL)
    amber.tap("A1, F2,", "A2, F2,")
    amber.page.route("**/seat?*", lambda route: route.fulfill(status=204))  # it hears no news
    twin = served.phone("A", amber.page.evaluate("JSON.parse(localStorage['tallyho phone'])"))
    twin.lock(F1, F1)
    amber.tap("Lock in")
    amber.sees("changed nothing")
    amber.page.unroute("**/seat?*")
    blue = served.phone("B")
    if "Move B1" in str(blue.look()):
        blue.tap("Move B1")
        blue.tap("No shot")
    amber.sees("Which fighter moves?")
    assert amber.is_in_sight(".alert") and "changed nothing" in amber.text()
    assert "F2" not in str(statements(served.player, "dial"))
    amber.shoot("too-late")

    # The held clock could not cancel the real timer that ends the pause after "Lock in".
    amber.until(lambda: not amber.page.locator(".settling").count())
    amber.page.clock.install(time=0)
    amber.page.clock.pause_at(100)
    amber.tap("Move A1")
    amber.sees("No shot")
    amber.page.touchscreen.tap(*amber.middle_of("button.fires"))
    amber.tap("No shot")
    amber.sees("holds")
    assert statements(served.player, "fire") == []


def test_a_page_without_its_seat_watches(serve, open_page):
    served = serve(jets())
    served.phone("A").lock(F1, F1)
    tab = open_page(served, "A")
    assert "Another phone has this seat" in tab.text()
    tab.sees("Still planning: Blue")
    home = served.address("B").partition("#")[0]
    for address in (home + "abcdefghijkmn", home + "#B" + "a" * 16):  # release 1.1's, a freed one's
        tab.go(address)
        tab.sees(re.compile("Still planning: Blue.*Scan the code", re.S))
        assert "Watching" in tab.text() and tab.page.get_by_role("radio").count() == 0


def test_by_keyboard_on_the_smallest_phone_where_names_stay_text(serve, open_page):
    served = serve(ADVANCED)
    Store(served.machine.flash).keep(NAMES, b"<b>Al</b>,Blue,Coral,Denim,Emerald,Fawn,Gold,Hazel")
    served.player.press("power")
    served.resume()
    amber = open_page(served, "A", SMALL)
    for words in ("<img src=x", "<b>Al</b>", "missile ×2", "with Coral", "destroy B2", "Peak:"):
        assert words in amber.text()
    assert amber.page.locator("img").count() == 0
    sizes = [button.bounding_box() for button in amber.page.locator("button:visible").all()]
    assert min(min(box["width"], box["height"]) for box in sizes) >= 44
    assert amber.page.locator("[role=radio][tabindex='0']").count() == 1

    while not amber.page.locator("[role=radio]:focus").count():
        amber.page.keyboard.press("Tab")
    for key in ("ArrowLeft", "ArrowRight", "ArrowUp"):
        amber.page.keyboard.press(key)
        assert amber.is_in_sight("[role=radio]:focus")
    spoken = amber.page.get_by_role("radiogroup").aria_snapshot()
    assert 'radio "A1, F3, Forward, speed 3, hits a peak" [checked]' in spoken
    assert "A1: hits a peak" in amber.text() and amber.is_in_sight(".bar .note")
    amber.shoot("advanced")
    amber.page.keyboard.press("Enter")
    amber.sees("Locked in")


def test_a_tip_is_dismissed_on_the_page_which_keeps_its_screen_awake(serve, open_page):
    served = serve()
    served.player.start_mission("First Flight")
    amber = open_page(served, "A")
    amber.sees("a tip")
    amber.shoot("tip")
    amber.tap("Got it")
    amber.page.add_init_script("navigator.wakeLock.request = async () => window.isAwake = true")
    amber.go()
    assert amber.page.evaluate("isAwake")
    amber.lock("A1 F2")
    amber.sees("Fire at B2")
    assert "a tip" not in amber.text()


def test_a_television_never_scrolls_and_keeps_its_place_in_the_history(serve, open_page):
    mission = (BUILT_IN / "missions/06-hold-the-line.txt").read_text("utf-8")
    served = serve(mission, seats=("human", "rookie"))
    television, amber, chance = (
        open_page(served, size=LAPTOP),
        open_page(served, "A"),
        random.Random(2),
    )
    sizes, has_read_back = (TELEVISION, LAPTOP), False

    def play_until(pattern):
        amber.until(lambda: re.search(pattern, amber.text()) or amber.answer(chance), 40)
        television.sees(re.compile(pattern))

    def is_at_the_top():
        return television.page.locator(".log").evaluate("log => log.scrollTop") == 0

    for pattern in ("Round 1 of", "Round 2 of", "fires at"):
        play_until(pattern)
        for width, height in sizes:
            television.page.set_viewport_size({"width": width, "height": height})
            television.shoot(f"television-{width}-{pattern[:7]}")
            assert television.is_in_sight(".gauge") and television.is_in_sight(".log")
        if has_read_back:
            assert is_at_the_top()
        elif "2" in pattern:
            television.page.locator(".log").press("Home")
            television.until(is_at_the_top)  # the key's scrolling is animated
            assert television.is_in_sight(".log li >> nth=0")
            has_read_back = True
