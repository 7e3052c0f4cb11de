"""Plays the toy game in the checkout that is its first argument, with release 2d00f7d's names."""

import runpy
import sys
from pathlib import Path

runpy.run_path(sys.argv[1] + "/sim/entry.py")["mount"]()

from sim.flash import flash_in  # noqa: E402
from sim.machine import Machine  # noqa: E402

from sim.cli import main  # noqa: E402


def see(text):
    assert not machine.faulted, machine.serial.getvalue()
    assert text in machine.text(), machine.text()


def point_at(label):
    for _ in range(20):
        if f"* {label}" in machine.text():
            return
        machine.press("down")
    see(label)


def pick(*labels):
    for label in labels:
        point_at(label)
        machine.press("a")


def from_menu(label, text):
    machine.press("hold-b")
    pick(label)
    see(text)
    machine.press("b")
    if "Match menu" in machine.text():
        machine.press("b")


state = Path(sys.argv[2])
with flash_in(state) as flash, Machine(flash, {"TALLYHO_SEED": 1}) as machine:
    assert machine.oled.picture().getbbox()
    pick("Nim")
    point_at("South")
    machine.press("left")
    pick("Start")
    see("North rolls")
    while "sticks" not in machine.text():
        machine.press("a")
    before = machine.text()
    pick("Two")
    see("North takes 2")
    machine.press("a")
    see("South takes")
    machine.press("power")
    pick("Resume")
    see("South takes")
    machine.press("a")
    from_menu("Status", " left")
    from_menu("Count the log", " actions")
    from_menu("History", "North takes 2")
    from_menu("Hint", "Leave a multiple")
    from_menu("Rules", "The aim")
    machine.press("hold-b")
    pick("Undo")
    machine.press("a")
    see(before)
    pick("One")
    machine.press("hold-b")
    pick("Corrections", "Start again")
    for _ in range(40):
        if "Game over" not in machine.text():
            machine.press("a")
    see("South wins!")
sys.exit(main(["export", "--state", str(state)]))
