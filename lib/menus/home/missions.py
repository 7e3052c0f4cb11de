"""From the list of missions to the start of one. Each step has the heap to itself."""

from __future__ import annotations

from menus.common import near_misses
from saves.matches import begin
from saves.setups import setup_in, usual_setup
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow


class Browsing:
    """The list of missions, and where the players are in it. It outlasts the list's own code."""

    cursor: int | None = None  # until the list has been shown
    number = 0  # of the random mission that was last opened

    def __init__(self, paths: list[str], titles: list[str], people: Setup) -> None:
        """The names are those of `people`, the last setup."""
        self.paths, self.titles, self.people = paths, titles, people
        seats = people.seats[: people["players"]]
        self.name = people.names[seats.index("human") if "human" in seats else 0]


def choose_mission(device: Device, game: str) -> Flow[Setup | None]:
    """Return the setup of a mission that is now saved and ready to play, or None."""
    just_won, device.mission_to_follow = device.mission_to_follow, (0, 0)
    yield from near_misses(device, device.board.mission_folder)
    paths, titles = yield from _list_missions(device)
    slot = device.store.slot(game)  # a mission's names and dice are kept only with its match
    people = (
        slot and setup_in(slot.start, device.store.kept) or usual_setup(device.store.kept, game)
    )
    browsing = Browsing(paths, titles, people)
    while chosen := (yield from _pick(device, browsing, just_won)):
        device.canvas.wait()
        just_won, (source, path) = (0, 0), chosen
        setup, text = (yield from _read(device, path)) if path else _deal(device, browsing.number)
        if setup:
            setup.source = source
            if (yield from _brief(device, setup, text, people, browsing.name)):
                begin(device.saver, setup)
                return setup
            device.canvas.busy()
        setup = None  # reading the next is a peak
    return None


def _pick(
    device: Device, browsing: Browsing, just_won: tuple[int, int]
) -> Flow[tuple[int, str] | None]:
    with device.memory.borrow():
        from menus.home.mission_list import MissionList

        missions = MissionList(device, browsing)
        return missions.after(just_won) if any(just_won) else (yield from missions.pick())


def _deal(device: Device, number: int) -> tuple[Setup, str]:
    with device.memory.borrow():
        from engine.jets.dealt.missions import random_mission

        return random_mission(number)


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
            is_own = path.rpartition("/")[0] == device.board.mission_folder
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
