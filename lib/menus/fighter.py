"""Editing a fighter, for those whose printed bases have other stats. Each flow gives a new one."""

from __future__ import annotations

from engine.jets.fighters import MANEUVERS, STAT_LIMITS, Fighter
from menus.form import Field, Form
from ui.font import fit
from ui.icons import KEY_A, KEY_B, TICK
from ui.naming import edit_text
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

_NAME_LENGTH = 12


def edit_name(device: Device, old: Fighter) -> Flow[Fighter]:
    name = yield from edit_text(device.canvas, "Name", old.name, _NAME_LENGTH)
    if not name or name == old.name:
        return old
    return Fighter(name, old.hp, old.attack, old.defence, old.dial)


def edit_stats(device: Device, old: Fighter) -> Flow[Fighter]:
    stats = zip(("HP", "Attack", "Defence"), (old.hp, old.attack, old.defence), STAT_LIMITS)
    fields = [Field(label, value, range(low, high + 1)) for label, value, (_, low, high) in stats]
    device.canvas.page(fit(old.name, 120, old.label))
    device.canvas.footer(KEY_B + " Cancel", KEY_A + " Done")
    if not (yield from Form(device, fields).fill_in()):
        return old
    return Fighter(old.name, fields[0].value, fields[1].value, fields[2].value, old.dial)


def edit_dial(device: Device, old: Fighter) -> Flow[Fighter]:
    dial = set(old.dial)
    rows: list[Row] = [(name, TICK * (at in dial)) for at, name in enumerate(MANEUVERS)]
    device.canvas.page("Dial")
    device.canvas.footer(KEY_B + " Done", KEY_A + " On or off")
    menu = Menu(device.canvas, rows)
    while (maneuver := (yield from menu.pick())) is not None:
        if dial != {maneuver}:  # the last one stays
            dial ^= {maneuver}
        rows[maneuver] = MANEUVERS[maneuver], TICK * (maneuver in dial)
        menu.redraw_row()
    return Fighter(old.name, old.hp, old.attack, old.defence, dial)
