"""Each name's wins, losses and kills by game, its best solo results, and the missions that it won.

A finished match has a RESULT entry, which an undo voids. The logbook is its own record plus those
entries, so nothing is ever counted twice; an erase folds closed matches into the record.

A mission is known by its source and a number made from its title. Its row has a figure for each
side, whose low eight bits are the names that won from that side; the higher bits are free.
"""

from __future__ import annotations

from binascii import crc32

from engine import GAMES
from engine.game import NOBODY
from engine.luck import COUNTS, KILLS
from engine.packing import pack, unpack
from saves.store import LOGBOOK, RESULT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.referee import Referee
    from saves.saver import Saver
    from saves.store import Store

WINS, LOSSES, DRAWS, SHOT_DOWN = range(4)  # a name's totals in one game
_SOLO_BEST = 8  # plus the level, in place of a game: the best win as (Baron's score, rounds)
_FOLDED = (0, 7)  # in place of a name and a game: how many of `store.results` the record holds
_MISSION = 8  # plus a mission's source, in place of a name; its number is in place of a game
# Sources. A win from an unknown one, as in an older save, counts for every mission of its title.
_UNKNOWN, BUILT_IN, _FIRST_FILE = 0, 1, 8
_MOST_MISSIONS = 64  # a device lists about forty, but files come and go
_ROW = 6  # numbers in the record: a name, a game, and four totals


def log_result(saver: Saver, referee: Referee, seats: int) -> None:
    """Give a finished match its RESULT entry. Pilots have no line in the logbook."""
    state, setup, luck = referee.public, referee.setup, referee.luck()
    numbers: list[int] = []
    for seat in range(min(seats, len(state.players))):
        if setup.seats[seat] == "human":
            has_won = setup.teams[seat] == state.winner
            outcome = DRAWS if state.winner == NOBODY else WINS if has_won else LOSSES
            numbers += [setup.names[seat], outcome, luck[seat * COUNTS + KILLS]]
    best = state.best_mark() if numbers and numbers[1] == WINS else ()
    if setup.title and any(numbers[at] == WINS for at in range(1, len(numbers), 3)):
        best = _mission_number(setup.title), state.winner, setup.source
    line = [GAMES.index(setup.game), len(numbers) // 3] + numbers + list(best)
    saver.note(setup.game, RESULT, pack(line))


def file_source(name: str) -> int:
    """Return the source of a player's own mission, from the name of its file."""
    return _FIRST_FILE + (crc32(name.lower().encode()) & 0xFFFF)


def _mission_number(title: str) -> int:
    """Return a number made from the title alone, so that wins outlast a change to the file."""
    return crc32(title.encode()) & 0xFFFFF


def clear_line(saver: Saver, name: int) -> None:
    """Remove a name's totals in one write, so that a power cut leaves all of them or none."""
    store = saver.store
    # An undo must not take from a line what is no longer in it.
    for game in store.open_games():
        slot = store.slot(game)
        numbers = unpack(slot.result) if slot else []
        if numbers and name in [numbers[2 + 3 * seat] for seat in range(numbers[1])]:
            saver.close(game)
    if not store.keep(LOGBOOK, Logbook(store, False).without(name, len(store.results))):
        saver.make_room()  # which folds the results in, so the record is made afresh
        saver.keep(LOGBOOK, Logbook(store, False).without(name, len(store.results)))


class Logbook:
    def __init__(self, store: Store, with_open: bool = True) -> None:
        """Add up the results; `with_open` includes finished matches that can still be undone."""
        numbers = unpack(store.kept.get(LOGBOOK, b""))
        self._rows = {
            (numbers[at], numbers[at + 1]): numbers[at + 2 : at + _ROW]
            for at in range(0, len(numbers), _ROW)
        }
        still_open = [slot.result for slot in store.slots if slot.is_open and slot.result]
        folded = self._rows.pop(_FOLDED, [0])[0]
        for result in store.results[folded:] + still_open * with_open:
            self._add(unpack(result))

    def totals(self, name: int, game: str) -> list[int]:
        return self._rows.get((name, GAMES.index(game)), [0, 0, 0, 0])

    def best(self, name: int, level: int) -> list[int]:
        """Return the Baron's score and the rounds of this name's best solo win, if it has one."""
        return self._rows.get((name, _SOLO_BEST + level), [])[:2]

    def sides_won(self, name: int, title: str, source: int = BUILT_IN) -> int:
        """Return from how many sides this name has won this mission."""
        number = _mission_number(title)
        own, by_title = [
            self._rows.get((_MISSION + each, number), [0, 0, 0, 0]) for each in (source, _UNKNOWN)
        ]
        return sum([(names | more) >> name & 1 for names, more in zip(own, by_title)])

    def missions_won(self, name: int) -> int:
        won = [
            key
            for key, row in self._rows.items()
            if key[0] >= _MISSION and any(names >> name & 1 for names in row)
        ]
        known = [number for first, number in won if first != _MISSION + _UNKNOWN]
        return len(known) + len([number for _, number in won if number not in known])

    def pack(self) -> bytes:
        return pack(
            [number for key in sorted(self._rows) for number in list(key) + self._rows[key]]
        )

    def without(self, name: int, folded: int) -> bytes:
        """Return the record without this name, marked as holding `folded` of the results."""
        self._rows = {key: row for key, row in self._rows.items() if key[0] != name}
        for row in self._missions():
            row[:] = [names & ~(1 << name) for names in row]
        self._rows = {key: row for key, row in self._rows.items() if any(row) or key[0] < _MISSION}
        self._rows[_FOLDED] = [folded, 0, 0, 0]
        return self.pack()

    def _missions(self) -> list[list[int]]:
        return [row for key, row in self._rows.items() if key[0] >= _MISSION]

    def _add(self, numbers: list[int]) -> None:
        game, end = numbers[0], 2 + 3 * numbers[1]
        for at in range(2, end, 3):
            name, outcome, kills = numbers[at : at + 3]
            totals = self._rows.setdefault((name, game), [0, 0, 0, 0])
            totals[outcome] += 1
            totals[SHOT_DOWN] += kills
        if numbers[end:] and GAMES[game] == "jets":
            number, side, source = (numbers[end:] + [_UNKNOWN])[:3]
            key = _MISSION + source, number
            if key in self._rows or len(self._missions()) < _MOST_MISSIONS:
                row = self._rows.setdefault(key, [0, 0, 0, 0])
                for at in range(2, end, 3):
                    row[side] |= (numbers[at + 1] == WINS) << numbers[at]
        elif numbers[end:]:
            key, mark = (numbers[2], _SOLO_BEST + numbers[end]), numbers[end + 1 :] + [0, 0]
            self._rows[key] = min(mark, self._rows.get(key, mark))
