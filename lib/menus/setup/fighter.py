"""Editing a fighter, for those whose printed bases have other stats.

Each edit gives a copy: a fighter in a roster or a squad is never changed itself.
"""

from __future__ import annotations

from engine.jets.fighters import MANEUVERS, REVERSALS, STAT_LIMITS, Fighter, maneuver_name
from engine.jets.squads import estimate
from menus.setup.form import Field, Form
from ui.font import fit
from ui.icons import KEY_A, KEY_B, TICK
from ui.naming import edit_text
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

_NAME_LENGTH = 12
_DONE: Row = "Done"  # the first row, where a second press of A changes nothing


def edit_name(device: Device, old: Fighter) -> Flow[Fighter]:
    name = yield from edit_text(device.canvas, "Name", old.name, _NAME_LENGTH)
    return refit(old, name) if name and name != old.name else old


def edit_stats(device: Device, old: Fighter, is_advanced: bool) -> Flow[Fighter]:
    stats = zip(("HP", "Attack", "Defence"), stats_of(old), STAT_LIMITS)
    fields = [Field(label, value, range(low, high + 1)) for label, value, (_, low, high) in stats]
    if is_advanced:
        from engine.jets.arms import ABILITIES, WEAPONS

        fields.append(_arm_field("Weapon", old.weapon, [row.name for row in WEAPONS]))
        fields.append(_arm_field("Ability", old.ability, [row.name for row in ABILITIES]))
    device.canvas.page(fit(old.name, 120, old.label))
    device.canvas.footer(KEY_B + " Cancel", KEY_A + " Done")
    if not (yield from Form(device, fields).fill_in()):
        return old
    return refit(old, stats=[field.value for field in fields])


def _arm_field(label: str, row: int, names: list[str]) -> Field:
    return Field(label, row, tuple(range(len(names))), lambda at: names[at] if at else "none")


def edit_dial(device: Device, old: Fighter, is_advanced: bool) -> Flow[Fighter]:
    dial, offered = set(old.dial), tuple(range(len(MANEUVERS))) + REVERSALS * is_advanced

    def row(maneuver: int) -> Row:
        return maneuver_name(maneuver), TICK * (maneuver in dial)

    rows = [_DONE] + [row(maneuver) for maneuver in offered]
    device.canvas.page("Dial")
    device.canvas.footer(KEY_B + " Done", KEY_A + " Tick")
    menu = Menu(device.canvas, rows)
    while chosen := (yield from menu.pick()):
        changed = dial ^ {offered[chosen - 1]}
        if changed and min(changed) < len(MANEUVERS):  # one must stay that any rules can fly
            dial = changed
        rows[chosen] = row(offered[chosen - 1])
        menu.redraw_row()
    return refit(old, dial=dial)


def stats_of(fighter: Fighter) -> list[int]:
    return [fighter.hp, fighter.attack, fighter.defence, fighter.weapon, fighter.ability]


def refit(
    old: Fighter, name: str = "", stats: Sequence[int] = (), dial: Iterable[int] = ()
) -> Fighter:
    """Return a changed copy of a fighter.

    `stats` replace the first of `stats_of`, and its points go up or down with them.
    """
    hp, attack, defence, weapon, ability = list(stats) + stats_of(old)[len(stats) :]
    new = Fighter(name or old.name, hp, attack, defence, dial or old.dial, weapon, ability)
    if old.points and (weapon, ability) == (old.weapon, old.ability):
        new.points = max(1, old.points * estimate(new) // estimate(old))
    return new
