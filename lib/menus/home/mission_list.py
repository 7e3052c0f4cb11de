"""The list of missions: a random one, ours and the players' own, with the medals won in each."""

from __future__ import annotations

from engine.jets.dealt import LAST_NUMBER
from engine.setup import NO_SOURCE, RANDOM
from saves.logbook import Logbook, mission_key, source_of
from saves.names import device_names
from ui.font import fit, width
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, MEDALS
from ui.keys import BACK, STEP, A
from ui.widgets import Menu, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from menus.home.missions import Browsing
    from saves.logbook import Mission
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

    Chosen = tuple[int, str]  # a source and a path; with no path, the mission is `Browsing.number`

_FRESH, _BY_NUMBER, _FIRST_LISTED = range(3)  # rows
_ROW_ROOM = 114
_MEANINGS = ("Win the mission", "Win with no fighter lost", "Win against the ace")


class MissionList:
    def __init__(self, device: Device, browsing: Browsing) -> None:
        self._device, self._browsing, self._book = device, browsing, Logbook(device.store)
        self._listed = [
            mission_key(title, source_of(path, device.board.mission_folder))
            for path, title in zip(browsing.paths, browsing.titles)
        ]
        if not browsing.number and browsing.people.source == RANDOM:
            browsing.number = mission_key(browsing.people.title, RANDOM)[1]

    def pick(self) -> Flow[Chosen | None]:
        """Return the mission that the players choose, or None for B."""
        canvas, browsing = self._device.canvas, self._browsing
        names = device_names(self._device.saver)
        while True:
            randoms = self._book.random_missions(browsing.name)
            canvas.page("Missions", f"{names[browsing.name]}'s medals")
            canvas.footer(f"{LEFT_RIGHT} Name  {KEY_B} Back", KEY_A + " Open")
            rows = self._rows(randoms)
            cursor = self._first_unwon() if browsing.cursor is None else browsing.cursor
            menu = Menu(canvas, rows, min(cursor, len(rows) - 1))
            key = yield from menu.keys()
            browsing.cursor = menu.cursor
            if key in BACK:
                return None
            if key in STEP:
                browsing.name = (browsing.name + STEP[key]) % len(names)
            elif key == A and (chosen := (yield from self._open(menu.cursor, randoms))):
                return chosen

    def after(self, won: Mission) -> Chosen:
        """Return the mission that follows one: the next number, or the next in the list.

        After the last in the list comes a fresh one.
        """
        if won[0] == RANDOM:
            self._browsing.cursor = _BY_NUMBER
            return self._numbered(won[1] % LAST_NUMBER + 1)
        # One from an older save has no source, and goes by its title.
        matches = [at for at, key in enumerate(self._listed) if won in (key, (NO_SOURCE, key[1]))]
        row = _FIRST_LISTED + matches[0] + 1 if matches else self._first_unwon()
        is_listed = _FIRST_LISTED <= row < _FIRST_LISTED + len(self._listed)
        self._browsing.cursor = row if is_listed else _FRESH
        return self._from_file(row - _FIRST_LISTED) if is_listed else self._fresh()

    def _rows(self, randoms: list[Mission]) -> list[Row]:
        rows: list[Row] = ["Random mission", "Mission by number"]
        titles = self._browsing.titles + [f"Mission {number}" for _, number in randoms]
        for title, mission in zip(titles, self._listed + randoms):
            medals = self._medals(mission)
            rows.append((fit(title, _ROW_ROOM - width(medals)), medals))
        return rows + [("What medals mean", MEDALS)]

    def _medals(self, mission: Mission) -> str:
        held = self._book.medals(self._browsing.name, mission)
        return "".join([icon for medal, icon in enumerate(MEDALS) if held >> medal & 1])

    def _first_unwon(self) -> int:
        for at, mission in enumerate(self._listed):
            if not self._medals(mission):
                return _FIRST_LISTED + at
        return _FRESH

    def _open(self, row: int, randoms: list[Mission]) -> Flow[Chosen | None]:
        if row == _FRESH:
            return self._fresh()
        if row == _BY_NUMBER:
            return (yield from self._by_number())
        at = row - _FIRST_LISTED
        if at < len(self._listed):
            return self._from_file(at)
        if at < len(self._listed + randoms):
            return self._numbered(randoms[at - len(self._listed)][1])
        lines = [f"{icon} {meaning}" for icon, meaning in zip(MEDALS, _MEANINGS)]
        text = "\n".join(lines) + "\nEach mission has all three. Fly it from either side."
        yield from message(self._device.canvas, "Medals", text)
        return None

    def _from_file(self, at: int) -> Chosen:
        return self._listed[at][0], self._browsing.paths[at]

    def _numbered(self, number: int) -> Chosen:
        self._browsing.number = number
        return RANDOM, ""

    def _fresh(self) -> Chosen:
        chance, number = self._device.cursors, 0
        while not number or self._medals((RANDOM, number)):
            number = 100 * chance.below(100) + chance.below(100)
        return self._numbered(number)

    def _by_number(self) -> Flow[Chosen | None]:
        device = self._device
        device.canvas.busy()
        with device.memory.borrow():
            from menus.home.mission_number import ask_number

            number = yield from ask_number(
                device.canvas, self._browsing.number or 1, lambda own: self._medals((RANDOM, own))
            )
        return self._numbered(number) if number else None
