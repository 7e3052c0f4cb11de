"""Counters and settings: named, reset, and saved soon without wearing the sector out."""

from contextlib import nullcontext

import pytest

from matches import CASES
from saves.saver import Saver
from saves.store import COUNTERS, PREFERENCES, Store
from sim.handheld.flash import Flash
from sim.handheld.keyfile import read_keys


def saved(flash, kind):
    return Store(Flash(image=flash.image)).kept.get(kind, b"\0")[0]


def full_flash():
    flash = Flash()
    store, count = Store(flash), 0
    while store.keep(COUNTERS, bytes([0] * 7 + [(count := count + 1) % 2])):
        pass
    return flash


def test_a_counter_survives_a_cut_with_its_page_open(switch_on):
    player = switch_on()
    player.press(*read_keys(CASES / "faults" / "counters-power.keys"))
    assert player.sees("Counter A  <5>")


def test_brightness_does_too(switch_on):
    player = switch_on()
    player.pick("Settings")
    player.set("Brightness", 2)
    player.press("power")
    player.pick("Settings")
    assert player.sees("Brightness  <2>")


def test_a_name_is_kept_and_an_empty_one_gives_the_letter_back(switch_on):
    player = switch_on()
    player.pick("Table tools", "Counters", "Counter B")
    player.press("up", "up", "up", "a", "right", "power")
    player.pick("Table tools", "Counters", "C")
    player.press("b")
    assert player.sees("\nC  <1>")
    player.press("down", "a", "down", "down", "down", "a")
    assert player.sees("* Counter B  <1>")


def test_the_reset_asks_first(switch_on):
    player = switch_on()
    player.pick("Table tools", "Counters")
    player.press("right", "up")
    assert player.sees("[A] Reset")
    player.press("a", "a")
    assert saved(player.machine.flash, COUNTERS) == 1
    player.pick("Set all to 0", "Set to 0")
    assert saved(player.machine.flash, COUNTERS) == 0


@pytest.mark.parametrize("is_held", [False, True])
@pytest.mark.parametrize("make_flash", [Flash, full_flash])
def test_each_change_is_saved_within_two_seconds(switch_on, make_flash, is_held):
    player = switch_on(make_flash())
    machine, shown = player.machine, []
    player.pick("Table tools", "Counters")
    for step in range(60):
        machine.switch("right", is_held or step % 2 == 0)
        machine.run(100)
        shown.append(int(machine.text().split("<")[1].split(">")[0]))
        if step >= 19:
            assert saved(machine.flash, COUNTERS) >= shown[step - 19]
    assert shown[-20] >= 20
    assert machine.flash.erases == (make_flash is full_flash)


def test_it_is_saved_when_drawing_falls_behind_a_held_key(switch_on, monkeypatch):
    player = switch_on()
    machine = player.machine
    player.pick("Table tools", "Counters")
    saver_kind = machine.interpreter.load("saves.saver").Saver
    keep_soon, began, seen = saver_kind.keep_soon, machine.chip.now, []

    def slowly(saver, kind, payload):
        if machine.chip.now < began + 4000:
            machine.chip.now += 150
            seen.append(saved(machine.flash, COUNTERS))
        keep_soon(saver, kind, payload)

    monkeypatch.setattr(saver_kind, "keep_soon", slowly)
    machine.switch("right", True)
    machine.run(4000)
    assert seen[-1] > seen[5]


@pytest.mark.parametrize(("pace_ms", "erases"), [(200, 0), (1000, 2), (5000, 3)])
def test_two_thousand_presses_cause_few_erases(pace_ms, erases):
    flash, now = Flash(), 0
    saver = Saver(flash, flash.spare, lambda: now, "", nullcontext)
    for press in range(2000):
        saver.keep_soon(PREFERENCES, bytes((press % 97, 1)))
        for _ in range(pace_ms // 100):
            saver.attend(False)
            now += 100
    assert flash.erases <= erases
    now += 2000
    saver.attend(False)
    assert saved(flash, PREFERENCES) == 1999 % 97
