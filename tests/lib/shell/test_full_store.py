"""An erase in the middle of a match drops its early history, which undo must then not reach."""

import pytest

from engine.actions import UNDO
from engine.match import Match
from engine.packing import pack
from handheld import quiet_turns, record
from saves.matches import begin
from saves.store import SEEN, Store
from sim.handheld.flash import Flash
from stores import Host, plain, quiet_action

MANY = 20  # steps: more than outlive an erase


def resumed_with(switch_on, room):
    """A long match, in a store with about so many bytes left."""
    host = Host(flash := Flash())
    begin(host, setup := plain("biplanes"))
    host.match = Match(setup)
    while host.store.journal.room > 120:
        host.play(quiet_action(host.match.state))
    while host.store.journal.room > room:
        host.enter(SEEN)
    player = switch_on(flash, settings={"TALLYHO_MOTION": 0})
    player.pick("Resume")
    assert flash.erases == 0
    return player


def undo_many(player):
    player.pick("Undo")
    player.press(*["up"] * MANY, "a")
    player.pick(*["Undo"] * player.sees("All agreed?"))


def change_settings_until(player, is_done):
    player.menu("Settings")
    for key in ("left", "right") * 40:
        if is_done():
            return
        player.press(key)
        player.machine.run(1600)
    raise AssertionError("the store never fills")


def by_an_action(switch_on):
    player = resumed_with(switch_on, 70)
    while not player.machine.flash.erases:
        quiet_turns(player)
    return player


def by_a_setting(switch_on):
    player = resumed_with(switch_on, 70)
    change_settings_until(player, lambda: player.machine.flash.erases)
    return player


def by_an_undo(switch_on):
    """Settings take the last of the room while the menu is open, if their size divides it so."""
    for room in range(60, 76):
        player = resumed_with(switch_on, room)
        flash = player.machine.flash

        def is_full(flash=flash):
            store = Store(Flash(image=flash.image))
            return flash.erases or not store.note("biplanes", UNDO, pack((MANY, 1)))

        change_settings_until(player, is_full)
        if not flash.erases:
            player.press("b")
            undo_many(player)
            return player
    raise AssertionError("an undo always fits")


def looks(player):
    """The screen, and the status and history behind it."""
    seen = [player.machine.text()]
    for row in ("Status", "History"):
        player.menu(row)
        seen.append(player.machine.text())
        player.press("b", "b")
    return seen


@pytest.mark.parametrize("erase", [by_an_action, by_a_setting, by_an_undo])
def test_a_long_undo_after_an_erase_leaves_the_store_as_the_screen_has_it(switch_on, erase):
    player = erase(switch_on)
    assert player.machine.flash.erases == 1 and player.sees("The save was full")
    player.press("a")
    before = record(player)
    player.press("hold-b")
    undo_many(player)
    assert record(player) != before
    for _ in range(2):
        shown = looks(player)
        player.press("power")
        player.pick("Resume")
        assert looks(player) == shown
        quiet_turns(player, 3)
