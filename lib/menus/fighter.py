"""Editing a fighter, for those whose printed bases have other stats. Each flow gives a new one."""

from __future__ import annotations

from engine.jets.fighters import MANEUVERS, STAT_LIMITS, Fighter
from menus.form import Field, Form
from ui.canvas import BODY, FOOT, WIDTH
from ui.font import fit, plain
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, TICK, UP_DOWN
from ui.keys import BACK, DOWN, STEP, UP, A
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

_LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-abcdefghijklmnopqrstuvwxyz"
_NAME_LENGTH = 12


def edit_name(device: Device, old: Fighter) -> Flow[Fighter]:
    canvas = device.canvas
    letters = list((plain(old.name) + " " * _NAME_LENGTH)[:_NAME_LENGTH])
    canvas.page("Name")
    canvas.centre(f"{LEFT_RIGHT} Place   {UP_DOWN} Letter", BODY + 2)
    canvas.footer(KEY_B + " Cancel", KEY_A + " Done")
    cursor, changed = 0, False
    while True:
        canvas.fill(0, 30, WIDTH, 12, 0)
        for place, letter in enumerate(letters):
            canvas.centre(letter, 30, 14 + place * 9)
            canvas.fill(11 + place * 9, 39, 7, 3 if place == cursor else 1)
        key = yield
        if key == A or key in BACK:
            name = " ".join("".join(letters).split())
            if key != A or not name or not changed:
                return old
            return Fighter(name, old.hp, old.attack, old.defence, old.dial)
        if key in (UP, DOWN):
            at = max(0, _LETTERS.find(letters[cursor])) - STEP[key]
            letters[cursor], changed = _LETTERS[at % len(_LETTERS)], True
        elif key in STEP:
            cursor = (cursor + STEP[key]) % _NAME_LENGTH


def edit_stats(device: Device, old: Fighter) -> Flow[Fighter]:
    stats = zip(("HP", "Attack", "Defence"), (old.hp, old.attack, old.defence), STAT_LIMITS)
    fields = [Field(label, value, range(low, high + 1)) for label, value, (_, low, high) in stats]
    device.canvas.page(fit(old.name, 120))
    device.canvas.footer(KEY_B + " Cancel", KEY_A + " Done")
    if not (yield from Form(device, fields, bottom=FOOT).fill_in()):
        return old
    return Fighter(old.name, fields[0].value, fields[1].value, fields[2].value, old.dial)


def edit_dial(device: Device, old: Fighter) -> Flow[Fighter]:
    dial = set(old.dial)
    rows: list[Row] = [(name, TICK * (at in dial)) for at, name in enumerate(MANEUVERS)]
    device.canvas.page("Dial")
    device.canvas.footer(KEY_B + " Done", KEY_A + " On or off")
    menu = Menu(device.canvas, rows, bottom=FOOT)
    while (maneuver := (yield from menu.pick())) is not None:
        if dial != {maneuver}:  # the last one stays
            dial ^= {maneuver}
        rows[maneuver] = MANEUVERS[maneuver], TICK * (maneuver in dial)
        menu.redraw_row()
    return Fighter(old.name, old.hp, old.attack, old.defence, dial)
