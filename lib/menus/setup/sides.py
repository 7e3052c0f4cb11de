"""Teams, and handicaps to even out players of unlike skill."""

from __future__ import annotations

from games.seat_names import seat_names
from menus.setup.form import Field, Form
from saves.names import device_names
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.fighters import Fighter
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow

_ALONE = 0  # as a team's number
_MOST_BARRELS = 8


def teams(device: Device, setup: Setup) -> Flow:
    names = seat_names(device_names(device.saver), setup)
    sides, kinds = setup.teams[: len(names)], setup.seats[: len(names)]
    shared = sorted({side for side in sides if sides.count(side) > 1})
    numbers = [shared.index(side) + 1 if side in shared else _ALONE for side in sides]
    choices = tuple(range(max(2, len(names) // 2) + 1))
    can_split = 0 < kinds.count("human") < len(kinds)
    cursor = int(can_split)  # on the first player, where A is only Done
    while True:
        fields = [Field(name, at, choices, _team, "Done") for name, at in zip(names, numbers)]
        device.canvas.page("Teams")
        split = Field("People v computer", verb="Set")
        form = Form(device, [split] * can_split + fields, cursor)
        chosen = yield from form.pick()
        cursor, numbers = form.menu.cursor, [field.value for field in fields]
        if chosen is split:
            numbers = [1 if kind == "human" else 2 for kind in kinds]
            cursor = 1
        elif numbers[0] != _ALONE and len(set(numbers)) == 1:
            yield from message(device.canvas, "Teams", "Someone must be on another side.")
        else:
            for seat, number in enumerate(numbers):
                setup.teams[seat] = seat if number == _ALONE else numbers.index(number)
            return


def _team(number: int) -> str:
    return "alone" if number == _ALONE else f"team {number}"


def handicaps(device: Device, setup: Setup) -> Flow:
    names = seat_names(device_names(device.saver), setup)
    if setup.squads:
        yield from _stronger_squads(device, setup.squads, names)
        return
    most = range(1, _MOST_BARRELS + 1)
    fields = [Field(name, count, most, verb="Done") for name, count in zip(names, setup.barrels)]
    device.canvas.page("Handicaps", "Barrels")
    yield from Form(device, fields).pick()
    setup.barrels[: len(fields)] = [field.value for field in fields]


def _stronger_squads(device: Device, squads: list[list[Fighter]], names: list[str]) -> Flow:
    """Ask for each squad's handicap. A step gives every fighter in it one more HP, or one less."""
    from engine.jets.fighters import STAT_LIMITS
    from menus.setup.fighter import refit

    def field(name: str, hp: list[int]) -> Field:
        _, least, most = STAT_LIMITS[0]
        extras = range(least - min(hp), most - max(hp) + 1)
        return Field(name, 0, extras, lambda more: " ".join([str(n + more) for n in hp]), "Done")

    fields = [field(name, [one.hp for one in squad]) for name, squad in zip(names, squads)]
    device.canvas.page("Handicaps", "Each fighter's HP")
    yield from Form(device, fields).pick()
    for squad, extra in zip(squads, fields):
        squad[:] = [refit(fighter, stats=[fighter.hp + extra.value]) for fighter in squad]
