"""What a handheld does when it is left alone, and when its battery runs down."""

import pytest

from handheld import record
from saves.store import PREFERENCES, Store
from sim.handheld.flash import Flash

MINUTE = 60_000


def wait(player, minutes):
    machine = player.machine
    machine.shortest_nap_ms = 1000
    machine.run(round(minutes * MINUTE))
    machine.shortest_nap_ms = 0


def in_a_match(switch_on, **options):
    player = switch_on(**options)
    player.start("biplanes")
    player.play(3)
    return player


@pytest.mark.parametrize("wiring", ["pico", "waveshare"])
def test_it_dims_then_sleeps_and_the_waking_key_does_nothing_else(switch_on, wiring):
    player = switch_on(draws=True, settings={"TALLYHO_BOARD": wiring})
    oled, bright = player.machine.oled, player.machine.oled.contrast
    wait(player, 1.1)
    assert oled.lit and 0 < oled.contrast < bright
    player.press("down")  # the screen could be read, so this acts
    assert (oled.contrast, player.machine.transcript.selected()) == (bright, "Biplanes")
    picture = oled.picture().tobytes()
    wait(player, 4.9)
    assert oled.lit
    wait(player, 0.2)
    assert not oled.lit
    oled.writes_to_fail = 1
    player.press("hold-down")
    assert (oled.contrast, oled.picture().tobytes()) == (bright, picture)


@pytest.mark.parametrize("key", ["a", "hold-b", "down"])
def test_a_key_wakes_a_deep_sleep_to_the_same_decision(switch_on, key):
    player = in_a_match(switch_on)
    machine, screen, before = player.machine, player.machine.text(), record(player)
    wait(player, 29)
    assert machine.running
    wait(player, 2)
    assert (machine.running, len(machine.waking_pins)) == (False, 6)
    player.press(key)
    assert (machine.text(), record(player), machine.faulted) == (screen, before, False)
    player.press("power")
    assert player.sees("TALLYHO")


def test_a_deep_sleep_outside_a_match_wakes_at_home(switch_on):
    player = switch_on(draws=True)
    player.pick("Table tools")
    wait(player, 31)
    assert not (player.machine.running or player.machine.oled.lit)
    player.press("a")
    assert player.sees("TALLYHO") and player.machine.oled.lit


def test_a_board_with_a_backlight_never_sleeps_deeply(switch_on):
    player = switch_on(settings={"TALLYHO_BOARD": "waveshare"})
    wait(player, 31)
    assert player.machine.running and player.sees("Switch off")


def test_it_stays_up_for_a_computer_until_that_is_unplugged(switch_on):
    player = switch_on()
    player.machine.supply.is_computer = True
    wait(player, 40)
    assert player.machine.running
    player.machine.supply.is_computer = False
    wait(player, 1)
    assert not player.machine.running


def test_it_stays_up_for_a_match_that_is_not_saved(switch_on):
    player = switch_on(Flash(image=b"x" * 4096))
    player.press("a")
    player.pick("Biplanes", "Start", "Play without saving")
    wait(player, 40)
    assert player.machine.running


def test_an_rp2350_asks_to_be_switched_off_and_then_plays_on(switch_on):
    player = in_a_match(switch_on, board_id="raspberry_pi_pico2", draws=True)
    machine = player.machine
    screen, picture = machine.text(), machine.oled.picture().tobytes()
    wait(player, 30)
    lit = []
    for _ in range(15):
        wait(player, 1 / 30)
        lit.append(machine.oled.lit)
    assert player.sees("Switch off") and 0 < sum(lit) < 5
    player.press("a")
    assert (machine.text(), machine.oled.picture().tobytes()) == (screen, picture)


def test_the_idle_times_are_a_preference(switch_on):
    player = switch_on(draws=True)
    player.pick("Settings")
    for label, value in (("Dim", "30 s"), ("Sleep", "2 min"), ("Power down", "never")):
        player.set(label, value)
    player.press("b", "power")
    oled, bright = player.machine.oled, player.machine.oled.contrast
    wait(player, 0.6)
    assert oled.lit and oled.contrast < bright
    wait(player, 1.5)
    assert not oled.lit
    wait(player, 130)
    assert player.machine.running


def test_older_preferences_gain_the_usual_times(switch_on):
    flash = Flash()
    Store(flash).keep(PREFERENCES, b"\2\0")
    player = switch_on(flash)
    player.pick("Settings")
    player.set("Animations", "off")
    player.press("b")
    assert Store(flash).kept[PREFERENCES] == bytes((2, 0, 0, 2, 10, 60))


@pytest.mark.parametrize(
    ("board_id", "settings", "millivolts", "warns"),
    [
        ("raspberry_pi_pico", {}, 2950, True),
        ("raspberry_pi_pico", {}, 3050, False),
        ("raspberry_pi_pico", {}, 400, False),  # a clone with no divider
        ("raspberry_pi_pico", {"TALLYHO_LOW_BATTERY": 2000}, 2500, False),
        ("pajenicko_picopad", {}, 3050, True),
        ("pimoroni_picosystem", {}, 3350, True),
        ("adafruit_qtpy_rp2040", {}, 2950, False),
    ],
)
def test_a_low_battery_is_told_at_the_start(switch_on, board_id, settings, millivolts, warns):
    player = switch_on(board_id=board_id, settings=settings)
    player.machine.supply.millivolts = millivolts
    player.press("power")
    assert player.sees("Battery low") == warns


def test_a_battery_that_runs_low_in_a_match_is_told_in_a_pause(switch_on):
    player = in_a_match(switch_on)
    machine, screen, before = player.machine, player.machine.text(), record(player)
    machine.supply.millivolts = 2900
    wait(player, 1.02)
    assert player.sees("Battery low")
    wait(player, 0.1)
    assert machine.text() == screen
    wait(player, 5)
    player.press("a")
    assert player.sees("Battery low")
    player.press("a")
    assert (machine.text(), record(player)) == (screen, before)


@pytest.mark.parametrize(
    ("board_id", "row"),
    [("raspberry_pi_pico2", "Off reminder"), ("RASPBERRY_PI_4B", "Sleep after")],
)
def test_a_board_with_no_battery_has_no_row_for_powering_down(
    switch_on, tmp_path, monkeypatch, board_id, row
):
    monkeypatch.chdir(tmp_path)  # where a Raspberry Pi keeps its saves
    player = switch_on(board_id=board_id)
    player.pick("Settings")
    player.press("up")
    assert player.machine.transcript.selected() == row
