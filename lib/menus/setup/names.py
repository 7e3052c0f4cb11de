"""Who sits where: each person takes one of the device's names, and may respell it."""

from __future__ import annotations

from engine.setup import SEATS
from saves.names import device_names
from saves.store import NAMES
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT
from ui.keys import BACK, STEP, A
from ui.widgets import Menu, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

_LENGTH = 8


def pick_names(device: Device, setup: Setup, seats: tuple[str, ...]) -> Flow:
    canvas, cursor = device.canvas, 0
    people = [seat for seat in range(len(seats)) if setup.seats[seat] == "human"]
    if not people:
        yield from message(canvas, "Names", "Only people take names, and pilots fill every seat.")
        return
    names = device_names(device.saver)

    def row(seat: int) -> Row:
        return seats[seat], LEFT_RIGHT[0] + names[setup.names[seat]] + LEFT_RIGHT[1]

    while True:
        canvas.page("Names")
        canvas.footer(f"{LEFT_RIGHT} Pick  {KEY_B} Done", KEY_A + " Rename")
        rows = [row(seat) for seat in people]
        menu = Menu(canvas, rows, cursor)
        while (key := (yield from menu.keys())) != A:
            if key in BACK:
                return
            if key in STEP:
                _take_next(setup.names, people[menu.cursor], people, STEP[key], len(names))
                rows[menu.cursor] = row(people[menu.cursor])
                menu.redraw_row()
        cursor = menu.cursor
        yield from _rename(device, names, setup.names[people[cursor]])


def _take_next(held: list[int], seat: int, people: list[int], step: int, count: int) -> None:
    """Give a seat the next name that no person has.

    An empty or pilot's seat swaps, so no two ever match.
    """
    name = held[seat]
    while name in [held[person] for person in people]:
        name = (name + step) % count
    if name in held:
        held[held.index(name)] = held[seat]
    held[seat] = name


def _rename(device: Device, names: list[str], index: int) -> Flow:
    with device.memory.borrow():
        from ui.naming import edit_text

        canvas, text = device.canvas, names[index]
        others = [name.lower() for name in names if name != text]
        while (
            typed := (yield from edit_text(canvas, "Rename " + names[index], text, _LENGTH))
        ) is not None:
            if typed == names[index]:
                return
            if not (objection := _objection(typed, others)):
                names[index] = typed
                device.saver.keep(NAMES, ",".join(names).encode())
                return
            yield from message(canvas, "Nearly", objection)
            text = typed or names[index]


def _objection(name: str, others: list[str]) -> str:
    if not name:
        return "A name needs at least one letter."
    if name.lower() in others:
        return f"{name} is on the list already. Pick it there, or change a letter."
    kind, _, mark = name.lower().partition(" ")
    if kind in SEATS[1:] and len(mark) < 2:
        return f"A computer pilot is called {name}. Please change a letter."
    return ""
