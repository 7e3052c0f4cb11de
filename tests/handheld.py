"""Looking inside a simulated handheld, and the moves that many tests make on it."""

from sim.commands.export import record_of
from sim.files import load_card
from sim.records import final_state, read_record


def record(player):
    return record_of(player.machine.flash, "test", [None])


def state(player):
    """The saved match's state, as `replay --json` gives it."""
    return final_state(read_record(record(player), card=load_card(None)))


def statements(player, word):
    return [line for line in record(player).splitlines() if line.split()[:1] == [word]]


def play_until(player, *texts):
    for _ in range(2000):
        if player.sees(*texts):
            return
        player.answer()
    raise AssertionError(f"never saw {texts}")


def turn_until(player, text, key="right"):
    for _ in range(40):
        if player.sees(text):
            return
        player.press(key)
    raise AssertionError(f"never saw {text!r} on:\n{player.machine.text()}")


def dial(player, *maneuvers):
    """From a hand-over screen, set one player's dials."""
    player.press("right")
    for maneuver in maneuvers:
        turn_until(player, maneuver)
        player.press("a")
