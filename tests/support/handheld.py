"""Looking inside a simulated handheld, and the moves that many tests make on it."""

import argparse
import io
import re
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from saves.matches import read_match
from saves.store import Store
from sim.commands import export
from sim.handheld.interpreter import Interpreter
from sim.inputs.files import load_card
from sim.inputs.records import final_state, read_record

ROOMY = 1 << 20  # a `free_heap` in which a match unloads nothing


def record_of(flash, *options, with_names=False):
    """What `tallyho export` prints from this store alone."""
    parser = argparse.ArgumentParser()
    export.configure(parser)
    with tempfile.TemporaryDirectory() as state, redirect_stdout(io.StringIO()) as printed:
        Path(state, "flash.bin").write_bytes(flash.image)
        export.run(parser.parse_args(["--state", state, *options]))
    return printed.getvalue() if with_names else re.sub(r"(?m)^name .*\n", "", printed.getvalue())


def record(player, with_names=False):
    return record_of(player.machine.flash, with_names=with_names)


def state(player):
    """The saved match's state, as `replay --json` gives it."""
    return final_state(read_record(record(player), card=load_card(None)))


def name_of(player, side):
    """What the screens call a record's "A" or "beagle", while nobody has picked a name."""
    store = Store(player.machine.flash)
    setup = read_match(store, store.latest())[0]
    seat = "ABCDEF".index(side) if len(side) == 1 else ("beagle", "baron").index(side.lower())
    kind = setup.seats[seat]
    if setup.game == "solo" and seat:
        return "Baron"
    if kind == "human":
        return ("Amber", "Blue", "Coral", "Denim", "Emerald", "Fawn")[seat]
    mark = side if len(side) == 1 else seat + 1
    return kind.title() + f" {mark}" * (setup.seats.count(kind) > 1)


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
        player.turn_dial_to(maneuver)
        player.press("a")


def in_every_start(monkeypatch, module, change):
    """Have `change` called with one of the firmware's modules, each time that it is loaded."""
    load = Interpreter.load

    def load_changed(interpreter, name):
        is_new = name not in interpreter.modules
        loaded = load(interpreter, name)
        if is_new and name == module:
            change(loaded)
        return loaded

    monkeypatch.setattr(Interpreter, "load", load_changed)


def quiet_turns(player, count=1):
    """Biplanes at a table: that many planes fly, and have no shot."""
    for _ in range(count):
        player.press("a")
