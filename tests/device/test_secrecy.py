"""Until the reveal, nothing that others can see or hear depends on what was dialled."""

import pytest

from handheld import dial, record, statements
from sim.handheld.player import Player


def public_trace(player: Player, maneuvers):
    """Everything that others get, from A's hand-over to the first reveal."""
    machine, trace = player.machine, []

    def look(*words):
        for word in words:
            player.press(word)
            trace.append((machine.oled.picture().tobytes(), machine.text(), record(player)))

    dial(player, *maneuvers)
    look("hold-b", "a", "up", "b", "down", "a", "a", "a")  # undo's list, then the status
    player.press("power")
    look("a", "hold-b")
    player.point_at("History")
    look("a", "b", "b")
    dial(player, "Forward 1x", "Forward 1x")
    look("hold-b", "a", "a")  # B's last dial is taken back
    dial(player, "Forward 2x")
    look("right", "a", "a")
    return trace, machine.chip.tones, machine.flash.bytes_programmed


@pytest.mark.parametrize("mode", ["table", "tracked"])
def test_any_two_dials_look_and_sound_the_same(switch_on, mode):
    traces = []
    for maneuvers in (("Forward 1x", "Forward 2x"), ("Left 45° 2x", "Right 90° 2x")):
        player = switch_on(draws=True)
        player.start("jets", {"Mode": mode})
        if mode == "tracked":
            player.pick("Like this")
        traces.append(public_trace(player, maneuvers))
    assert traces[0] == traces[1]
    assert "dial A2 ?" in traces[0][0][-1][2]


def test_a_held_or_repeated_a_cannot_skip_a_hand_over(switch_on):
    player = switch_on()
    player.start("jets")
    player.press("right", "a", "hold-a", "a", "a", "hold-a", "b", "up", "down", "left")
    assert player.sees("Blue")
    assert len(statements(player, "dial")) == 2


def test_a_right_key_held_from_the_dial_cannot_either(switch_on):
    player = switch_on()
    player.start("jets")
    player.press("right", "a")
    player.machine.switch("right", True)
    player.machine.run(100)
    player.press("a")
    player.machine.run(2000)
    assert player.sees("Blue")


def test_the_cursor_starts_anywhere_and_wraps(switch_on):
    player = switch_on()
    player.start("jets")
    starts = set()
    for _ in range(80):
        player.press("right")
        starts.add(player.machine.text())
        player.press("hold-b", "b")
    player.press("right")
    ring = []
    while player.machine.text() not in ring:
        ring.append(player.machine.text())
        player.press("right")
    assert player.machine.text() == ring[0]
    assert starts == set(ring)


def test_a_dial_comes_back_behind_its_hand_over(switch_on):
    player = switch_on()
    player.start("jets")
    player.press("right", "a", "power")
    player.pick("Resume")
    assert player.sees("Others look away")
    player.press("right")
    assert player.sees("A2")
    player.machine.run(301_000)
    player.press("right")  # this one only wakes it
    assert player.sees("Others look away")


def test_b_goes_back_to_the_dial_before(switch_on):
    player = switch_on()
    player.start("jets")
    player.press("right", "a", "b")
    assert player.sees("A1")
    assert statements(player, "dial") == []


def test_my_dials_are_between_two_hand_overs(switch_on):
    player = switch_on()
    player.start("jets")
    dial(player, "Left 45° 2x", "Forward 1x")
    player.menu("My dials", "Amber")
    assert not player.sees("Left 45")
    player.press("right")
    assert player.sees("A1 F38  Left 45° 2x")
    player.press("a")
    assert player.sees("Hidden")
