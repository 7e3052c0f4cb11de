"""The missions of Jets, ours and the players' own. Any can be flown; a tick marks each win."""

from __future__ import annotations

from menus.common import near_misses
from saves.logbook import BUILT_IN, Logbook, file_source
from saves.names import device_names
from saves.setups import setup_in, usual_setup
from ui.font import fit
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, TICK
from ui.keys import BACK, STEP, A
from ui.widgets import Menu, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

_TITLE_ROOM = 116


def choose_mission(device: Device, game: str) -> Flow[Setup | None]:
    """Return the setup of a mission that is now saved and ready to play, or None."""
    canvas, names, book = device.canvas, device_names(device.saver), Logbook(device.store)
    yield from near_misses(device, device.board.mission_folder)
    paths, titles = yield from _list_missions(device)
    sources = [_source(path, device.board.mission_folder) for path in paths]
    slot = device.store.slot(game)  # a mission's names and dice are kept only with its match
    people = (
        slot and setup_in(slot.start, device.store.kept) or usual_setup(device.store.kept, game)
    )
    seats = people.seats[: people["players"]]
    name = people.names[seats.index("human") if "human" in seats else 0]
    unwon = [at for at, title in enumerate(titles) if not book.sides_won(name, title, sources[at])]
    cursor = unwon[0] if unwon else 0
    while True:
        canvas.page("Missions", f"{names[name]}'s wins")
        canvas.footer(f"{LEFT_RIGHT} Name  {KEY_B} Back", KEY_A + " Open")
        rows = [
            _row(title, book.sides_won(name, title, source))
            for title, source in zip(titles, sources)
        ]
        menu = Menu(canvas, rows, cursor)
        key = yield from menu.keys()
        cursor = menu.cursor
        if key in BACK:
            return None
        if key in STEP:
            name = (name + STEP[key]) % len(names)
        elif key == A:
            canvas.wait()
            setup, text = yield from _read(device, paths[cursor])  # a peak, so before the rest
            if setup:
                setup.source = sources[cursor]
                if (yield from _brief(device, setup, text, people, name)):
                    return setup
            names = device_names(device.saver)


def _source(path: str, own_folder: str) -> int:
    folder, _, name = path.rpartition("/")
    return file_source(name) if folder == own_folder else BUILT_IN


def _list_missions(device: Device) -> Flow[tuple[list[str], list[str]]]:
    with device.memory.borrow():
        from readers.missions import left_over, mission_files, read_title

        paths = mission_files(device.board.mission_folder)
        if unlisted := left_over(device.board.mission_folder):
            text = f"Your folder has {unlisted} more than can be listed: the last by name."
            yield from message(device.canvas, "Too many missions", text)
        return paths, [read_title(path) for path in paths]


def _read(device: Device, path: str) -> Flow[tuple[Setup | None, str]]:
    with device.memory.borrow():
        from readers.missions import read_mission, roster_for
        from readers.text import BadFile

        try:
            roster_file = device.board.roster_file
            is_own = _source(path, device.board.mission_folder) != BUILT_IN
            with device.memory.borrow():  # ours take no fighter from the roster
                roster = roster_for(path, roster_file) if is_own else ()
            mission = read_mission(path, roster_file, roster)
            return mission.setup, mission.brief
        except (BadFile, OSError) as fault:
            from menus.setup.files import tell_fault

            yield from tell_fault(device.canvas, path, fault)
    return None, ""


def _brief(device: Device, setup: Setup, text: str, people: Setup, name: int) -> Flow[bool]:
    with device.memory.borrow():
        from menus.home.briefing import brief

        return (yield from brief(device, setup, text, people, name))


def _row(title: str, ticks: int) -> Row:
    return fit(title, _TITLE_ROOM - 8 * ticks), TICK * ticks
