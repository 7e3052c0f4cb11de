"""Dials on phones: seats, locks, secrets, the codes, and which boards have them."""

import json
import random
import re
from unittest import mock

import pytest
import zxingcpp
from PIL import ImageOps

from calling import F1, F2, F3, L45, R45, Phone, jets, serve  # noqa: F401
from handheld import play_until, record, statements
from saves.matches import read_match
from saves.store import Store
from sim.handheld.hardware.radio import BOARD_ID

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


def fly_the_round(served):
    """Returns how many presses it took."""
    for presses in range(30):
        if served.watch()["headline"] == "Set the dials":
            return presses
        served.player.press(served.player.offered()[-1])
    raise AssertionError(served.machine.text())


# Boards


@pytest.mark.parametrize("board_id", ["raspberry_pi_pico", "raspberry_pi_pico_w", BOARD_ID])
def test_unless_asked_for_none_of_it_is_loaded(switch_on, board_id):
    player = switch_on(board_id=board_id)
    player.start("jets")
    player.play(6)
    player.press("hold-b")
    assert loaded(player) == []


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
    token = re.fullmatch(f"http://{address}/(\\w{{13}})", scan(served))[1]
    assert Phone(served, token, "k" * 13).look() == {"letter": "A"}
    assert served.player.sees("has a phone")
    served.player.press("b")
    served.player.pick("Start")
    assert Phone(served, token, "k" * 13).look()["open"]


# Seats


def test_tokens_owe_nothing_to_the_seed(serve):
    tokens = [serve(jets()).address(letter).rpartition("/")[2] for letter in "AAB"]
    assert len(set(tokens)) == 3
    assert all(re.fullmatch("[a-z2-9]{13}", token) for token in tokens)


def test_the_first_phone_has_the_seat_until_the_handheld_frees_it(serve):
    served = serve(jets())
    assert served.ask("GET", "/" + served.address("A")[-13:]).status == 200  # a link's preview
    first, second = served.phone("A"), served.phone("A", "z" * 13)
    assert (first.reply.status, second.reply.status) == (200, 403)
    second.ticket = first.ticket
    assert served.ask(*second.request(f"0.{F1},1.{F1}")).status == 403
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
    token, flash = served.phone("B").token, served.machine.flash
    served = serve(jets(), ["human", "ace"], flash=flash)
    served.phone("A").lock(F1, F1)
    served.machine.settle()
    old = Phone(served, token, "b" * 13)
    assert old.look() == {"letter": "B"}
    assert served.ask(*old.request(f"2.{F1},3.{F1}")).status >= 400
    assert len(statements(served.player, "roll")) >= 1  # the pilot had dialled, and play went on


# Locking in


@pytest.mark.parametrize("mode", ["tracked", "table"])
def test_a_round_of_two_against_two_with_no_shot_takes_at_most_eight_presses(serve, mode):
    served = serve(jets(header="mode " + mode))
    amber, blue = served.phone("A"), served.phone("B")
    for _ in range(3):
        amber.lock(F1, F1), blue.lock(F1, F1)
        assert fly_the_round(served) <= 8
    assert len(statements(served.player, "move")) == 12
    assert statements(served.player, "fire") == []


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
    assert served.ask(*late).status == blue.lock(F1, F1) == 409
    fly_the_round(served)
    flown = ["dial A1 R45-2", "dial A2 F2", "dial B1 F3", "dial B2 L45-2"]
    assert sorted(statements(served.player, "dial")) == flown


def test_a_lock_that_is_repeated_late_or_illegal_changes_nothing(serve):
    served = serve(jets())
    amber, blue = served.phone("A"), served.phone("B")
    first = amber.request_to_lock(F1, F1)
    assert served.ask(*first).status == amber.lock(F2, F2) == 200
    amber.look()
    saved = served.machine.flash.image
    refused = [
        (first, 409),
        (
            (first[0], first[1].replace(first[1].split("ticket=")[1].split("&")[0], blue.ticket)),
            409,
        ),
        (amber.request(f"2.{F1},3.{F1}"), 422),  # Blue's fighters
        (amber.request(f"0.{F1}"), 422),
        (amber.request(f"0.{F1},0.{F1}"), 422),
        (amber.request(f"0.{F1},1.14"), 422),  # not on the dial
        (amber.request(f"0.{F1},1.15"), 422),  # "not set"
        (amber.request(f"0.{F1},1.9999"), 422),
        (amber.request(f"0.{F1},1.-1"), 400),
        (amber.request(""), 400),
        (("GET", amber.request(f"0.{F1},1.{F1}")[1]), 405),
    ]
    assert [served.ask(*request).status for request, _ in refused] == [one for _, one in refused]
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


def test_dials_wait_behind_a_menu_and_an_undo_asks_for_them_again(serve):
    served = serve(jets())
    amber, blue = served.phone("A"), served.phone("B")
    amber.lock(F1, F2)
    served.player.menu("Undo")
    held_up = blue.request_to_lock(F1, F1)
    assert served.ask(*held_up).status == 423
    served.player.press("a")
    assert served.ask(*held_up).status == 409
    assert amber.dials() == [F1, None]
    assert amber.lock(F3, F3) == 200
    assert amber.dials() == [F3, F3]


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
    served = serve(jets())
    amber, blue = served.phone("A"), served.phone("B")

    def told(phone):
        phone.look()
        return [fighter["set"] for fighter in json.loads(phone.reply.body)["own"]["fighters"]]

    amber.lock(F1, F1)
    served.player.pick("Blue", "Dial here this round")
    play_until(served.player, "Dials set")
    assert (told(amber), told(blue)) == ([F1, F1], [None, None])
    served.player.press("power")
    served.resume()
    assert told(blue) == [None, None]
    fly_the_round(served)
    blue.look()
    blue.lock(F2, F2)
    assert told(blue) == [F2, F2]


def overheard(serve, header, first, second):
    """All that everyone else can learn, as Amber locks in twice and the others follow."""
    with mock.patch("os.urandom", random.Random(1).randbytes):
        served = serve(jets("A1", "A2", "B1", "C1", header=header))
        amber, blue, coral = map(served.phone, "ABC")
        stranger = Phone(served, amber.token, "z" * 13)
    heard = []

    def listen_in():
        requests = [("GET", path) for path in ("/", "/view", "/history?chapter=0", "/nothing")]
        for phone in (blue, stranger):
            base = f"/{phone.token}"
            requests += [("GET", base), ("POST", f"{base}/view?key={phone.key}")]
            requests += [phone.request(f"0.{F1},1.{F2}")]  # a guess at Amber's dials
        heard.extend(served.ask(*request) for request in requests)
        heard.append(served.machine.text())

    for phone, dials in ((amber, first), (amber, second), (blue, [F1]), (coral, [F1])):
        assert phone.lock(*dials) == 200
        listen_in()
    heard.append(record(served.player))
    return heard, amber.look()


@pytest.mark.parametrize("header", ["", pytest.param("mode table", marks=pytest.mark.slow)])
def test_nothing_that_others_are_sent_depends_on_a_dial(serve, header):
    heard, own = overheard(serve, header, (F1, F2), (F1, F2))
    for dials in (((F3, F3), (L45, F3)), ((F1, R45), (12, 0))):
        other_heard, other_own = overheard(serve, header, *dials)
        assert other_heard == heard
        assert other_own != own


def test_a_dial_stays_secret_until_its_own_fighter_flies(serve):
    def seen(last):
        dials = f"dial A1 F1\ndial A2 {last}\ndial B1 F1\ndial B2 F1\nroll 6 1\nmove A1"
        served = serve(jets(then=dials))
        return served.ask("GET", "/view"), served.phone("B").reply.body

    assert seen("F2") == seen("L90-1")
    assert b"A1 flies F1" in seen("F2")[0].body


# Watching


def test_the_ghosts_and_odds_are_the_engines(serve):
    served = serve(jets())
    dial = served.phone("A").look()["fighters"][0]["dial"]
    ends = {choice["name"]: choice["end"] for choice in dial}
    assert (ends["F2"], ends["R90-1"]) == ([350, 190, 0], [402, 102, 90])
    dials = "dial A1 F3\ndial B1 F3\nroll 6 1\nmove A1\nmove B1\n"
    served = serve(jets("A1", "B1", then=dials + dials.replace("F3", "F2")))
    (odds,) = served.watch()["odds"]  # 100 mm apart: range 2, and three dice against one
    assert (odds["ways"], odds["facts"]) == ([5, 6, 4, 1], ["Hit 69%", "Kill 6%"])


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["tracked", "table"])
@pytest.mark.parametrize("game", ["jets", "biplanes", "baron", "solo"])
def test_spectators_follow_every_game(serve, game, mode):
    served = serve()
    served.player.start(game, {"Mode": mode})
    for _ in range(12):
        served.player.play(3)
        view = served.watch()
        assert view["game"] == game and view["headline"]
        assert bool(view.get("table") or view.get("card")) == (mode == "tracked")
    first = json.loads(served.ask("GET", "/history?chapter=0").body)
    assert first and view["calls"]
    assert served.ask("GET", "/history?chapter=9999").body == b"[]"


def test_a_page_that_is_up_to_date_is_sent_nothing(serve):
    served = serve(jets())
    version = served.ask("GET", "/view").headers["Version"]
    assert served.ask("GET", "/view?have=" + version)[::2] == (204, b"")
    served.phone("A").lock(F1, F1)
    assert served.ask("GET", "/view?have=" + version).status == 200
