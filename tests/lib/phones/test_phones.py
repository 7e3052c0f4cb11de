"""Phones on a network: seats, locks, secrets, the codes, and which boards have them."""

import importlib
import inspect
import pkgutil
import random
import re
from unittest import mock

import pytest
import zxingcpp
from PIL import ImageOps

import phones as package
from calling import F1, F2, F3, L45, R45, Phone, jets, serve  # noqa: F401
from handheld import play_until, record, statements
from phones import signing
from saves.matches import read_match
from saves.store import SEAT_RECORDS, Store
from sim.entry import ROOT
from sim.handheld.flash import Flash
from sim.handheld.hardware.radio import BOARD_ID
from tapping import any_answer

# ruff: noqa: F811
OWN_NETWORK = {"CIRCUITPY_WIFI_SSID": None}
ASKED_FOR = {"TALLYHO_PHONES": None}


def loaded(player):
    modules = player.machine.interpreter.modules
    return [name for name in modules if name.startswith(("phones", "boards.net.radio"))]


def scan(served):
    """The code on the screen, with the dark glass round it, as a camera would see it."""
    screen = ImageOps.expand(served.machine.oled.picture().convert("L"), 8)
    (code,) = zxingcpp.read_barcodes(ImageOps.scale(screen, 4))
    return code.text


def fly_the_round(served, *phones):
    """Take the first choice, or no shot, until dials are asked for again."""
    number = served.watch()["round"]
    for _ in range(20):
        if served.watch()["round"] != number:
            return
        for phone in phones:
            if "choices" in (phone.look()["ask"] or ()):
                labels = phone.labels()
                phone.tap("No shot" if "No shot" in labels else labels[0])
    raise AssertionError((served.watch(), served.machine.text()))


# Boards


@pytest.mark.parametrize("board_id", ["raspberry_pi_pico", "raspberry_pi_pico_w", BOARD_ID])
def test_unless_asked_for_none_of_it_is_loaded(switch_on, board_id):
    player = switch_on(board_id=board_id)
    player.start("jets")
    player.play(6)
    player.press("hold-b")
    assert loaded(player) == []


def test_what_stays_loaded_holds_no_code_that_can_be_unloaded():
    held = {
        getattr(value, "__module__", None) or value.__name__
        for found in pkgutil.walk_packages(package.__path__, "phones.")
        for value in vars(importlib.import_module(found.name)).values()
        if callable(value) or inspect.ismodule(value)
    }
    ours = {name for name in held if name.startswith(("engine", "games", "saves", "ui", "readers"))}
    assert ours <= {"engine", "ui.flows", "ui.font", "ui.keys"}  # which are always loaded


def test_a_pico_w_says_that_it_has_too_little_memory(switch_on):
    player = switch_on(board_id="raspberry_pi_pico_w", settings={"TALLYHO_PHONES": 1})
    assert player.sees("too little")
    player.press("a")
    player.pick("Jets", "Phones")
    assert player.sees("too little")
    assert loaded(player) == []


def test_turned_on_in_a_match_they_come_back_after_a_power_cut_until_turned_off(serve):
    served = serve(jets(), settings=ASKED_FOR | OWN_NETWORK)
    assert served.radio.access_point is None
    served.player.menu("Phones")
    network, served.radio.access_point = served.radio.access_point, None
    assert served.watch()["round"] == 1
    served.player.press("power")
    assert served.radio.access_point == network
    assert len(network[1]) >= 8  # or it would not be WPA2
    assert served.watch() is None
    served.resume()
    served.phone("A")
    served.player.menu("Phones")
    assert loaded(served.player)
    served.player.press("down")
    served.player.pick("Turn phones off")
    served.player.press("b")
    play_until(served.player, "Dials set")  # Amber's too, on the handheld again
    served.player.press("power")
    assert loaded(served.player) == []


def test_away_from_the_named_network_it_opens_its_own_and_says_why(serve):
    served = serve(settings=ASKED_FOR)
    served.radio.is_in_range = False
    served.player.pick("Jets", "Phones")
    assert "No network with that ssid" in " ".join(served.machine.transcript.lines())
    assert served.radio.access_point


def test_a_radio_that_fails_stops_nothing(serve):
    served = serve(jets(), settings=ASKED_FOR | OWN_NETWORK)
    served.radio.start_ap = mock.Mock(side_effect=RuntimeError("AP could not be started"))
    served.player.menu("Phones")
    assert "AP could not be started" in " ".join(served.machine.transcript.lines())
    served.player.press("a", "b")
    served.player.play(8)
    assert statements(served.player, "dial")


# The codes


def test_the_codes_decode_to_the_network_each_seat_and_the_spectators_page(serve):
    served = serve(jets("A1", "B1", "C1"), ["human", "ace"], OWN_NETWORK, draws=True)
    served.player.menu("Phones")
    codes = []
    for _ in range(4):
        codes.append(scan(served))
        served.player.press("a")
    assert codes == [
        "WIFI:T:WPA;S:{};P:{};;".format(*served.radio.access_point),
        served.address("A"),
        served.address("C"),
        f"http://127.0.0.1:{served.radio.port}/",
    ]
    assert served.player.sees("Match menu")


@pytest.mark.parametrize("address", ["192.168.4.1", "192.168.178.200"])
def test_a_seat_scanned_at_setup_is_kept_for_the_match(serve, address):
    served = serve(settings=ASKED_FOR | {"TALLYHO_PHONES_PORT": None}, draws=True)
    served.radio.ipv4_address = address  # only for the code: the socket stays on loopback
    served.player.pick("Jets", "Phones")
    secret = re.fullmatch(f"http://{address}/#A(\\w{{16}})", scan(served))[1]
    phone = Phone(served, "A", secret, "k" * 13)
    assert (phone.look()["seat"], phone.match) == (None, None)
    assert served.player.sees("has a phone")
    served.player.press("b")
    served.player.pick("Start")
    assert phone.look()["ask"]


def test_six_people_have_six_seats(serve):
    served = serve("game biplanes\nmode table\nplayers 6")
    for letter in "ABCDEF":
        served.phone(letter).tap("No shot")
    assert served.watch()["round"] == 2
    served.player.press("power")
    served.resume()
    assert served.phone("F", "z" * 13).reply.status == 403


# Seats


def test_secrets_owe_nothing_to_the_seed(serve):
    secrets = [serve(jets()).address(letter).partition("#")[2][1:] for letter in "AAB"]
    assert len(set(secrets)) == 3
    assert all(re.fullmatch("[a-z2-9]{16}", secret) for secret in secrets)


def test_a_seat_whose_token_was_sent_in_the_clear_needs_a_new_scan(serve):
    flash = Flash()
    Store(flash).keep(SEAT_RECORDS[0], b"a" * 26)
    served = serve(jets(), flash=flash)
    assert served.ask("GET", "/" + "a" * 13) == served.ask("GET", "/")
    assert Phone(served, "A", "a" * 16, "a" * 13).look() is None
    assert served.phone("A", "z" * 13).reply.status == 200


def test_the_first_phone_has_the_seat_until_the_handheld_frees_it(serve):
    served = serve(jets())
    first, second = served.phone("A"), served.phone("A", "z" * 13)
    assert (first.reply.status, second.reply.status) == (200, 403)
    second.ticket = first.ticket
    assert served.ask(*second.request(2, 2)).status == 403
    served.player.menu("Phones")
    served.player.press("down")
    served.player.pick("Free Amber's seat")
    assert (first.look(), first.reply.status) == (None, 404)
    assert served.phone("A", "z" * 13).reply.status == 200


def test_claiming_a_seat_whose_dials_are_set_is_owned_up_to(serve):
    served = serve(jets(then="dial A1 F1\ndial A2 F2"))
    served.phone("B")
    assert served.phone("A").dials() == [F1, F2]
    store = Store(served.machine.flash)
    assert read_match(store, store.latest())[2].looks == 1


def test_a_phone_whose_seat_a_pilot_now_has_only_watches(serve):
    served = serve(jets())
    secret, flash = served.phone("B").secret, served.machine.flash
    served = serve(jets(), ["human", "ace"], flash=flash)
    served.phone("A").lock(F1, F1)
    served.machine.settle()
    old = Phone(served, "B", secret, "b" * 13)
    assert (old.look()["seat"], old.own["ask"]) == (None, None)
    assert old.answer(2, 2) == 409
    assert len(statements(served.player, "roll")) >= 1  # the pilot had dialled, and play went on


# Locking in


def test_the_handheld_shows_who_is_planning_and_goes_on_by_itself(serve):
    served = serve(jets())
    amber, blue = served.phone("A"), served.phone("B")
    assert blue.lock(F1, F2) == blue.lock(F3, L45) == 200
    assert served.player.sees("Amber  is planning") and served.player.sees("Blue  locked in")
    late = blue.request_to_lock(F1, F1)
    served.machine.run(400_000)  # the display sleeps
    assert amber.lock(R45, F2) == 200
    served.machine.settle()
    assert served.machine.oled.lit and statements(served.player, "roll")
    assert served.ask(*late).status == 409
    fly_the_round(served, amber, blue)
    flown = ["dial A1 R45-2", "dial A2 F2", "dial B1 F3", "dial B2 L45-2"]
    assert sorted(statements(served.player, "dial")) == flown


def test_a_lock_that_is_repeated_late_or_illegal_changes_nothing(serve):
    served = serve(jets())
    amber, blue = served.phone("A"), served.phone("B")
    first = amber.request_to_lock(F1, F1)
    assert served.ask(*first).status == amber.lock(F2, F2) == 200
    amber.look()
    saved = served.machine.flash.image
    other_seats = Phone(served, "A", blue.secret, amber.name)
    other_seats.ticket = amber.ticket
    method, target = amber.request(2, 2)
    assert served.ask(*first).status == 409
    assert other_seats.answer(2, 2) == 404
    assert served.ask(method, target.replace("nonce=0", "nonce=1")).status == 404
    assert served.ask("GET", target).status == 405
    wrong = {(2,): 422, (2, 2, 2): 422, (2, 7): 422, (2, -1): 422, (-1,): 422, (): 400, ("x",): 400}
    assert {picks: amber.look() and amber.answer(*picks) for picks in wrong} == wrong
    assert (served.machine.flash.image, amber.dials()) == (saved, [F2, F2])


def test_a_seat_cannot_wear_out_the_store(serve):
    amber = serve(jets()).phone("A")
    assert [amber.lock(F1, F2) for _ in range(21)] == [200] * 20 + [429]


def test_locked_dials_and_seats_survive_a_power_cut_but_old_requests_do_not(serve):
    served = serve(jets())
    amber, blue = served.phone("A"), served.phone("B")
    amber.lock(F3, L45)
    late = blue.request_to_lock(F1, F1)
    served.player.press("power")
    assert served.phone("A", "z" * 13).reply.status == 403
    served.resume()
    assert amber.dials() == [F3, L45]
    assert served.ask(*late).status == 409
    assert served.player.sees("Blue  is planning")


def test_a_question_keeps_its_id_through_a_power_cut_but_not_into_another_match(serve):
    served = serve()
    served.player.start("jets", {"Mode": "table"})
    amber = served.phone("A")
    first = amber.own["ask"]["id"]
    served.player.press("power")
    served.resume()
    assert amber.look()["ask"]["id"] == first
    served.player.press("power")
    served.player.start("jets", {"Mode": "table"})
    assert amber.look()["ask"]["id"] != first


@pytest.mark.parametrize("is_in_time", [True, False])
def test_locks_behind_a_menu_count_in_the_order_in_which_they_came(serve, is_in_time):
    served = serve(jets())
    amber, blue = served.phone("A"), served.phone("B")
    amber.lock(F1, F1)
    served.player.press("hold-b")
    for phone in (amber, blue) if is_in_time else (blue, amber):
        assert phone.lock(F2, F2) == 202 and phone.own["held"]
    assert served.watch()["planning"] == [1]
    served.player.press("b")
    assert ("too late" in amber.look().get("notice", "")) != is_in_time
    fly_the_round(served, amber, blue)
    assert f"dial A1 {'F2' if is_in_time else 'F1'}" in statements(served.player, "dial")
    assert "notice" not in amber.look()


def test_an_undo_drops_a_held_lock_and_asks_for_the_dials_again(serve):
    served = serve(jets())
    amber, blue = served.phone("A"), served.phone("B")
    amber.lock(F1, F2)
    served.player.menu("Undo")
    assert blue.lock(F1, F1) == 202
    served.player.press("a")
    assert (amber.dials(), blue.dials(), served.watch()["planning"]) == ([], [], [0, 1])
    assert "too late" in blue.own["notice"]
    assert amber.lock(F3, F3) == 200
    assert amber.dials() == [F3, F3]


def test_a_tip_on_the_handheld_holds_nothing_up(serve):
    served = serve()
    served.player.start_mission("First Flight")
    amber = served.phone("A")
    assert amber.match["notes"] and amber.answer(3) == 200
    assert any("A1 flies" in str(step) for step in served.history())


def test_dials_are_taken_while_the_codes_are_up(serve):
    served = serve(jets())
    served.player.menu("Phones")
    assert served.phone("A").lock(F1, F1) == served.phone("B").lock(F1, F1) == 200
    served.machine.settle()
    assert statements(served.player, "roll")


def test_one_seat_dials_on_the_handheld_while_another_uses_a_phone(serve):
    served = serve(jets())
    amber = served.phone("A")
    assert served.player.sees("Blue") and not served.player.sees("Amber")
    served.player.press("right", "a")
    screen = served.machine.text()
    assert amber.lock(F1, F1) == 200
    assert served.machine.text() == screen
    served.player.press("b")  # too late to take the first dial back, and no harm
    play_until(served.player, "Dials set")
    assert statements(served.player, "roll") == []  # until it is back where all can see


@pytest.mark.parametrize(("way", "status"), [("this round", 200), ("from now on", 404)])
def test_a_flat_phone_stops_nothing(serve, way, status):
    served = serve(jets())
    amber, blue = served.phone("A"), served.phone("B")
    amber.lock(F1, F1)
    in_the_air = blue.request_to_lock(F3, F3)
    served.player.pick("Blue", "Dial here " + way)
    assert served.ask(*in_the_air).status in (404, 409)
    play_until(served.player, "Dials set")
    blue.look()
    assert blue.reply.status == status


# Secrets


def test_dials_set_on_the_handheld_are_not_sent_to_that_seats_phone(serve):
    served = serve(jets("A1", "B1", "C1"))
    amber, blue = served.phone("A"), served.phone("B")

    coral = served.phone("C")
    amber.lock(F1)
    served.player.pick("Blue", "Dial here this round")
    play_until(served.player, "Coral  is planning")
    assert (amber.dials(), blue.dials()) == ([F1], [])
    served.player.press("power")
    served.resume()
    assert blue.dials() == []
    coral.lock(F1)
    assert served.watch()["round"] == 2
    blue.lock(F2)
    assert blue.dials() == [F2]


def recorded(serve, header, first, second):
    """Return all the traffic of a match's first round, up to the last lock, and what can go on."""
    with mock.patch("os.urandom", random.Random(1).randbytes):
        served, traffic = serve(jets("A1", "A2", "B1", "C1", header=header)), []
        ask = served.ask
        served.ask = lambda *request: traffic.append((request, ask(*request))) or traffic[-1][1]
        phones = amber, blue, coral = list(map(served.phone, "ABC"))
        screens = []
        for phone, dials in ((amber, first), (amber, second), (blue, [F1])):
            assert phone.lock(*dials) == 200
            served.get("/scene"), served.history(), coral.look()
            screens.append((served.machine.text(), record(served.player)))
    return served, phones, traffic, screens


def unkeyed(traffic):
    """Blank out what is made with a secret, but keep its length."""
    keyed = r'(?<=pick=)\w{80}|(?<=mac=)\w{40}|(?<="masked":")\w{80}'
    return re.sub(keyed, "#", re.sub(r"127.0.0.1:\d+", "", str(traffic)))


@pytest.mark.parametrize("header", ["", pytest.param("mode table", marks=pytest.mark.slow)])
def test_a_recording_of_all_the_traffic_tells_no_dial(serve, header):
    _, phones, traffic, screens = recorded(serve, header, (F1, F2), (F1, F2))
    assert not any(phone.secret in str(traffic) for phone in phones)
    masks = re.findall(r"\b[0-9a-f]{80}\b", str(traffic))
    assert len(set(masks)) == len(masks) > 10  # not even the same dials look the same
    assert not any(b"    " in bytes.fromhex(mask) for mask in masks)  # nor does their padding show
    _, _, other_traffic, other_screens = recorded(serve, header, (F3, F3), (L45, 12))
    assert (unkeyed(other_traffic), other_screens) == (unkeyed(traffic), screens)
    assert other_traffic != traffic


def test_replaying_a_matchs_traffic_changes_nothing_even_after_an_undo_or_a_power_cut(serve):
    served, phones, traffic, _ = recorded(serve, "mode table\nrounds 1", (F1, F2), (F3, F3))
    rng = random.Random(2)
    while not (match := served.watch())["over"]:
        for phone in [phones[seat] for seat in match["asked"][:1]]:
            assert phone.answer(*any_answer(rng, phone.look()["ask"], None)) == 200
    requests = {request for request, _ in traffic if request[0] == "POST"}

    def replay():
        saved = served.machine.flash.image
        statuses = {(request[1][:5], served.ask(*request).status) for request in requests}
        assert statuses == {("/seat", 200), ("/answ", 409)}
        assert served.machine.flash.image == saved

    replay()
    served.player.menu("Undo")
    served.player.press("a")
    if served.player.sees("All agreed?"):
        served.player.pick("Undo")
    assert not served.watch()["over"]
    replay()
    served.player.press("power")
    served.resume()
    replay()


def test_a_dial_stays_secret_until_its_own_fighter_flies(serve):
    def seen(last):
        dials = f"dial A1 F1\ndial A2 {last}\ndial B1 F1\ndial B2 F1\nroll 6 1\nmove A1"
        with mock.patch("os.urandom", random.Random(1).randbytes):
            served = serve(jets(then=dials))
            return served.watch(), served.history(), served.phone("B").reply.body

    assert seen("F2") == seen("L90-1")
    assert "A1 flies F1" in str(seen("F2")[1])


@pytest.mark.parametrize(
    ("key", "message", "digest"),
    [  # RFC 2202's cases 1, 2, 3 and 6
        (b"\x0b" * 20, b"Hi There", "b617318655057264e28bc0b6fb378c8ef146be00"),
        (b"Jefe", b"what do ya want for nothing?", "effcdf6ae5eb2fa2d27416d5f184df9c259a7c79"),
        (b"\xaa" * 20, b"\xdd" * 50, "125d7342b9ac11cd91a39af48aa17b4f63f175d3"),
        (
            b"\xaa" * 80,
            b"Test Using Larger Than Block-Size Key - Hash Key First",
            "aa4ae5e15272d00e95705637ce8a3b55ed402112",
        ),
    ],
)
def test_the_hmac_gives_the_published_digests(key, message, digest):
    assert signing.hmac(key, message).hex() == digest


def test_the_manuals_example_of_signing_is_right():
    secret, nonce = "abcdefghijkmnpqr", "0123456789abcdef"
    manual = (ROOT / "docs/reference/protocol.md").read_text(encoding="utf-8")
    pick = signing.mask(secret, "pick", nonce, b"7,4").hex()
    assert pick in manual
    assert signing.sign(secret, "answer A stuvwxyz23456 k3m9xq2a.17.0", nonce, pick) in manual


# Watching


def test_a_page_that_is_up_to_date_is_sent_nothing(serve):
    served = serve(jets())
    version = served.get("/view")["version"]
    assert served.ask("GET", "/view?have=" + version)[::2] == (204, b"")
    served.phone("A").lock(F1, F1)
    assert served.ask("GET", "/view?have=" + version).status == 200
    assert served.get("/history?from=9999")["steps"] == []
