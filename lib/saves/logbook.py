"""Each name's wins, losses and kills by game, its best solo results, and its missions' medals.

A finished match has a RESULT entry, which an undo voids. The logbook is its own record plus those
entries, so nothing is ever counted twice; an erase folds closed matches into the record.

A mission is known by its source and a number. Its row's first figure has a byte for each medal,
with a bit for each name. An older row has a figure for each side, of the first medal alone. A win
with no source, as in an older save, counts for every mission of its title.
"""

from __future__ import annotations

from binascii import crc32

from engine import GAMES
from engine.game import NOBODY
from engine.luck import COUNTS, KILLS
from engine.packing import numbers_in, pack, unpack
from engine.setup import BUILT_IN, FIRST_FILE, NO_SOURCE, RANDOM
from saves.store import LOGBOOK, RESULT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.jets.advanced import State
    from engine.referee import Referee
    from saves.saver import Saver
    from saves.store import Store

    Mission = tuple[int, int]  # its source and its number

WINS, LOSSES, DRAWS, SHOT_DOWN = range(4)  # a name's totals in one game
WON, NONE_LOST, BEAT_THE_ACE, BEST_SOLO = 1, 2, 4, 8  # honours, as bits: three medals and a score
_MEDALS, _NAMES = range(3), 8
_SOLO_BEST = 8  # plus the level, in place of a game: the best win as (Baron's score, rounds)
_RANDOM_WINS = 14  # in place of a game: how many matches of random missions the name has won
_FOLDED = (0, 7)  # in place of a name and a game: how many of `store.results` the record holds
_MISSION = 8  # plus a mission's source, in place of a name; its number is in place of a game
_MOST_MISSIONS = 64  # a device lists about forty, but files come and go
_MOST_RANDOM = 20  # of those; the one that was won longest ago gives way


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
        source, number = mission_key(setup.title, setup.source)
        best = number, state.winner, source, _medals_earned(state)  # type: ignore[arg-type]  # of Jets
    line = [GAMES.index(setup.game), len(numbers) // 3] + numbers + list(best)
    saver.note(setup.game, RESULT, pack(line))


def file_source(name: str) -> int:
    """Return the source of a player's own mission, from the name of its file."""
    return FIRST_FILE + (crc32(name.lower().encode("utf-8", "replace")) & 0xFFFF)


def source_of(path: str, own_folder: str) -> int:
    """Return the source of a listed mission, which is in the players' folder or else is ours."""
    folder, _, name = path.rpartition("/")
    return file_source(name) if folder == own_folder else BUILT_IN


def mission_key(title: str, source: int) -> Mission:
    """Return what a mission is known by, which outlasts any change to its file but the title.

    A random mission's title starts with its number.
    """
    return source, int(title.split()[0]) if source == RANDOM else crc32(title.encode()) & 0xFFFFF


def _medals_earned(state: State) -> int:
    """Return the medals of the side that has won."""
    setup, side = state.setup, state.winner
    left = state.pieces() + [getattr(state, "escaped", NOBODY)]  # the basic rules have no escapes
    fighters = [piece for piece, fighter in enumerate(state.fighters) if fighter.dial]
    is_whole = all(piece in left for piece in fighters if state.sides[piece] == side)
    foes = {
        kind for kind, team in zip(setup.seats[: setup["players"]], setup.teams) if team != side
    }
    return WON | NONE_LOST * is_whole | BEAT_THE_ACE * (foes == {"ace"})


def new_honours(store: Store, game: str) -> int:
    """Return the honours that a game's finished match has won and no earlier one had."""
    slot = store.slot(game)
    if not (slot and slot.is_open and slot.result):
        return 0
    return Logbook(store, False, only_medals=game == "jets").add(slot.result)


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
    def __init__(self, store: Store, with_open: bool = True, only_medals: bool = False) -> None:
        """Add up the results; `with_open` includes finished matches that can still be undone.

        `only_medals` leaves out the record's totals, for which a large mission has no room.
        """
        self._rows: dict[tuple[int, int], list[int]] = {}
        self._medals: dict[Mission, int] = {}
        self._random: list[Mission] = []  # the latest win comes last
        numbers = numbers_in(store.kept.get(LOGBOOK, b""))
        for first in numbers:
            second, row = next(numbers), [next(numbers) for _ in range(4)]
            if first >= _MISSION:
                self._keep((first - _MISSION, second), row[0] | row[1] | row[2] | row[3])
            elif not only_medals or (first, second) == _FOLDED:
                self._rows[first, second] = row
        still_open = [slot.result for slot in store.slots if slot.is_open and slot.result]
        folded = self._rows.pop(_FOLDED, [0])[0]
        for result in store.results[folded:] + still_open * with_open:
            self.add(result)

    def totals(self, name: int, game: str) -> list[int]:
        return self._rows.get((name, GAMES.index(game)), [0, 0, 0, 0])

    def best(self, name: int, level: int) -> list[int]:
        """Return the Baron's score and the rounds of this name's best solo win, if it has one."""
        return self._rows.get((name, _SOLO_BEST + level), [])[:2]

    def medals(self, name: int, mission: Mission) -> int:
        """Return this name's medals for a mission, as bits."""
        held = self._medals.get(mission, 0) | self._medals.get((NO_SOURCE, mission[1]), 0)
        return sum([(held >> name + _NAMES * medal & 1) << medal for medal in _MEDALS])

    def missions_won(self, name: int) -> int:
        """Return how many missions this name has won, leaving out the random ones."""
        won = [key for key, held in self._medals.items() if held >> name & 1 and key[0] != RANDOM]
        known = [number for source, number in won if source != NO_SOURCE]
        return len(known) + len([number for _, number in won if number not in known])

    def random_wins(self, name: int) -> int:
        return self._rows.get((name, _RANDOM_WINS), [0])[0]

    def random_missions(self, name: int) -> list[Mission]:
        """Return the random missions that this name has medals for, the latest first."""
        return [mission for mission in reversed(self._random) if self.medals(name, mission)]

    def pack(self) -> bytes:
        return pack(self._numbers())

    def without(self, name: int, folded: int) -> bytes:
        """Return the record without this name, marked as holding `folded` of the results."""
        self._rows = {key: row for key, row in self._rows.items() if key[0] != name}
        self._rows[_FOLDED] = [folded, 0, 0, 0]
        for mission in list(self._medals):
            self._medals[mission] &= ~_as_held(name, WON | NONE_LOST | BEAT_THE_ACE)
        return self.pack()

    def add(self, result: bytes) -> int:
        """Count a match's result in. Return the honours that are new to any of its winners."""
        numbers = unpack(result)
        game, end, winners = numbers[0], 2 + 3 * numbers[1], []
        for at in range(2, end, 3):
            name, outcome, kills = numbers[at : at + 3]
            totals = self._rows.setdefault((name, game), [0, 0, 0, 0])
            totals[outcome] += 1
            totals[SHOT_DOWN] += kills
            winners += [name] * (outcome == WINS)
        if not (mark := numbers[end:]):
            return 0
        if GAMES[game] == "jets":
            number, _, source, medals = mark + [0, 0, NO_SOURCE, WON][len(mark) :]  # if it is older
            return self._award(winners, (source, number), medals)
        key, mark = (numbers[2], _SOLO_BEST + mark[0]), mark[1:] + [0, 0]
        if key in self._rows and self._rows[key] <= mark:
            return 0
        self._rows[key] = mark
        return BEST_SOLO

    def _award(self, winners: list[int], mission: Mission, medals: int) -> int:
        held, new = self._medals.get(mission, 0), 0
        for name in winners:
            new |= medals & ~self.medals(name, mission)
            held |= _as_held(name, medals)
            if mission[0] == RANDOM:
                self._rows.setdefault((name, _RANDOM_WINS), [0, 0, 0, 0])[0] += 1
        self._keep(mission, held)
        return new if mission in self._medals else 0

    def _keep(self, mission: Mission, held: int) -> None:
        """Keep who holds a mission's medals, if there is room or a random mission can give way."""
        self._medals[mission] = held
        if mission in self._random:
            self._random.remove(mission)
        if mission[0] == RANDOM:
            self._random.append(mission)
        if len(self._random) > _MOST_RANDOM or len(self._medals) > _MOST_MISSIONS:
            del self._medals[self._random.pop(0) if self._random else mission]

    def _numbers(self) -> Iterator[int]:
        """Yield the record's numbers one by one, as the heap may have no room for their list."""
        for key in sorted(self._rows):
            yield from list(key) + self._rows[key]
        listed = sorted([mission for mission in self._medals if mission[0] != RANDOM])
        for mission in listed + self._random:
            if self._medals[mission]:
                yield from (_MISSION + mission[0], mission[1], self._medals[mission], 0, 0, 0)


def _as_held(name: int, medals: int) -> int:
    """Return a name's medals as the bits of a mission's figure."""
    return sum([(medals >> medal & 1) << name + _NAMES * medal for medal in _MEDALS])
