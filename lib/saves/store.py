"""What the journal keeps: a match for each game, and records that outlive matches."""

# build: joins saves.saver

from __future__ import annotations

from engine import GAMES
from engine.actions import LOOK, UNDO
from saves.journal import BROKEN, FIRST_BLOCK, LAST_BLOCK, NEWER, SKIP, Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from boards.hardware import Sector
    from saves.journal import Item

# The entries of a match, besides its actions, UNDO and LOOK.
SEEN = 25  # the players have seen what came of the last action
RESULT = 27  # its line for the logbook, until an undo
# Which match the entries belong to. A LANDMARK goes back to an earlier one.
MATCH, FINISHED, LANDMARK = 32, 33, 38
# Records. The latest of each kind counts.
PREFERENCES, COUNTERS, ROSTER = 35, 36, 37
NAMES, COUNTER_NAMES, LOGBOOK, LAYOUT, SHRUNK, CHECKPOINT = range(39, 45)
NO_GAME = 255  # in SHRUNK: an erase came in mid-match, but cost no history
NO_SPARE = 45  # whether the players have been told that an erase has no spare copy
MATCH_MARK = 55  # by which the phones know the match, until another begins
PHONES = 56
SEAT_RECORDS = (57, 58, 59, 60, 62, 63)  # each seat's secret and phone
WITHHELD = 61  # the seats whose phones are not sent their dials
LAST_SETUP = 64  # plus the game's index
FIRST_FIGHTER, FIGHTERS = 96, 32
_PATCH = 28  # one byte of a record: its kind, the place, the byte


class Slot:
    """Where a game's last match lies in the journal, and how it stands."""

    def __init__(self, start: bytes, at: int) -> None:
        self.game, self.start = start[0] >> 4, start  # the first of its packed numbers
        self.spans = [at, at]  # where each run of its entries starts and ends
        self.end = at  # of its last entry
        self.size = 0  # about what its entries would take after an erase
        self.is_open = True  # whether it can be resumed
        self.unseen = False  # whether its last action is still to be shown
        self.result = b""

    def apply(self, kind: int, payload: bytes) -> None:
        if kind == RESULT:
            self.result = payload
        elif kind != LOOK:
            self.unseen = kind not in (UNDO, SEEN)
            if kind == UNDO:
                self.result = b""


class Store:
    # build: overlay shell.booting
    def __init__(self, flash: Sector) -> None:
        self.journal = Journal(flash)
        self.reload()

    @property
    def trouble(self) -> str | None:
        return self.journal.trouble

    @property
    def locked(self) -> bool:
        """Return whether nothing may be written. Records then last only until the power goes."""
        return self.journal.locked

    def slot(self, game: str) -> Slot | None:
        return self._slot(GAMES.index(game))

    def latest(self) -> Slot | None:
        return self.slots[-1] if self.slots else None

    def open_games(self) -> list[str]:
        """Return the games that have a match to resume, the latest first."""
        return [GAMES[slot.game] for slot in reversed(self.slots) if slot.is_open]

    # build: overlay saves.rare
    def entries(self, slot: Slot) -> Iterator[Item]:
        for index in range(0, len(slot.spans), 2):
            for item in self.journal.read(slot.spans[index], slot.spans[index + 1]):
                if item[0] != _PATCH and not FIRST_BLOCK <= item[0] <= LAST_BLOCK:
                    yield item

    # build: overlay shell.rare
    def keep(self, kind: int, payload: bytes) -> bool:
        """Save a record, if it has changed. Return whether there was room."""
        old = self.kept.get(kind)
        if old == payload:
            return True
        if old and len(old) == len(payload) < 256:
            changed = [at for at in range(len(old)) if old[at] != payload[at]]
            if len(changed) == 1:
                return self._append(_PATCH, bytes((kind, changed[0], payload[changed[0]])))
        return self._append(kind, payload)

    # build: overlay shell.rare
    def begin(self, start: bytes) -> bool:
        """Start a match in place of its game's last. Return whether there was room."""
        return self.locked or self._append(MATCH, start)

    def note(self, game: str, kind: int, payload: bytes = b"") -> bool:
        """Add an entry to a game's match, if that is being saved. Return whether it had room."""
        slot = self.slot(game)
        if not slot:
            return True
        slot.apply(kind, payload)  # even with no room: the snapshot that follows will hold it
        if slot is not self._playing or self.journal.broken_at is not None:
            landmark = bytes((slot.game,)) + slot.end.to_bytes(2, "big")
            if not self._append(LANDMARK, landmark):
                return False
        return self._append(kind, payload)

    # build: overlay shell.rare
    def close(self, game: str) -> bool:
        """Stop offering a game's match. Return whether there was room."""
        slot = self.slot(game)
        return not (slot and slot.is_open) or self._append(FINISHED, bytes((slot.game,)))

    # build: overlay saves.rare
    def reload(self) -> None:
        """Read the flash afresh."""
        self.kept: dict[int, bytes] = {}
        self.slots: list[Slot] = []  # the one last played comes last
        self.results: list[bytes] = []  # of closed matches; the LOGBOOK record lacks them
        self._playing: Slot | None = None  # whose entries these are
        self._broken_off: tuple[Slot, bytes] | None = (
            None  # whose they were, and where they broke off
        )
        for kind, payload in self.journal.recover(self._apply_run):
            self._apply(kind, payload)
        if any(slot.game >= len(GAMES) for slot in self.slots):
            self.journal.trouble = NEWER
        if self.locked:
            self.slots = []

    # build: overlay saves.rare
    def _apply_run(self, kinds: bytes, size: int) -> None:
        """Do as `_apply` would for a run of short entries, which are actions, UNDOs and SEENs."""
        if slot := self._playing:
            slot.end = slot.spans[-1] = self.journal.at
            slot.size += size - 2 * kinds.count(bytes((SEEN,)))
            if UNDO in kinds:
                slot.apply(UNDO, b"")
            slot.apply(kinds[-1], b"")

    def _append(self, kind: int, payload: bytes) -> bool:
        if not (self.locked or self.journal.append(kind, payload)):
            return False
        self._apply(kind, payload)
        return True

    def _apply(self, kind: int, payload: bytes) -> None:
        """Bring the records and the slots up to date with one item of the journal."""
        slot = self._playing
        if 0 <= kind < _PATCH or kind > LAST_BLOCK:
            if slot:
                slot.end = slot.spans[-1] = self.journal.at
                if kind != SEEN:
                    slot.size += len(payload) + (2 if kind < SEEN and len(payload) < 4 else 4)
                slot.apply(kind, payload)
        elif kind == BROKEN:
            self._playing, self._broken_off = None, (slot, payload) if slot else self._broken_off
        elif kind == SKIP:
            if self._broken_off and self._broken_off[1] == payload:
                self._go_on_with(self._broken_off[0])
        elif kind == LANDMARK:
            # Its entries count only if none before them was lost.
            slot = self._slot(payload[0])
            is_whole = slot and slot.end == int.from_bytes(payload[1:], "big")
            self._go_on_with(slot if is_whole else None)
        elif kind == MATCH:
            self._replace(Slot(payload, self.journal.at))
        elif kind == FINISHED:  # version 1 had one match, and did not name it
            self._close(self._slot(payload[0]) if payload else self.latest())
        elif kind == _PATCH:
            record, at = self.kept.get(payload[0], b""), payload[1]
            # Past a break, the record may have had changes that were lost.
            if at < len(record) and (self.journal.broken_at is None or self.locked):
                self.kept[payload[0]] = record[:at] + payload[2:] + record[at + 1 :]
        else:
            self.kept[kind] = payload

    def _slot(self, game: int) -> Slot | None:
        for slot in self.slots:
            if slot.game == game:
                return slot
        return None

    # build: overlay shell.rare
    def _go_on_with(self, slot: Slot | None) -> None:
        self._playing, self._broken_off = slot, None
        if slot:
            self.slots.remove(slot)
            self.slots.append(slot)
            slot.spans += [self.journal.at] * 2

    def _replace(self, slot: Slot) -> None:
        if old := self._slot(slot.game):
            self._close(old)
            self.slots.remove(old)
        self.slots.append(slot)
        self._playing, self._broken_off = slot, None
        self.kept[LAST_SETUP + slot.game] = slot.start  # it begins with its setup

    def _close(self, slot: Slot | None) -> None:
        if slot and slot.is_open:
            slot.is_open = False
            self.results += [slot.result] * bool(slot.result)
