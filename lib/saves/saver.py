"""Saving as the firmware does it: room is made when it runs out, and a held key is saved once."""

from __future__ import annotations

from boards.keys.switches import elapsed
from saves.store import NO_SPARE, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from contextlib import AbstractContextManager

    from boards.hardware import Sector, Spare
    from engine.match import Match
    from saves.journal import Item

MATCH_ROOM = 2400  # bytes: twenty rounds of four fighters who all shoot, with the largest pools
_LOW_ROOM = 46  # a few actions
_CHECKPOINT_EVERY = 200  # actions
_WAIT_MS = 1500  # at most, for a change that is one of many
_PROMPT_SAVES = 12  # that many changes in a row do not wait at all

SECTOR = 4096
FLAG, BLANK = b"TlyE", b"\xff" * 4  # how a block of the spare file may start
# What the players may have to be told: that the saves have no spare copy, that the store is blank
# though it has one, or that an erase was cut short and its copy is unreadable.
UNCOVERED, EMPTIED, LOST = 1, 2, 3
UNTOLD, TOLD = b"\0", b"\1"  # the NO_SPARE record


class Saver:
    # build: overlay shell.booting
    def __init__(
        self,
        flash: Sector,
        spare: Spare,
        clock: Callable[[], int],
        card_file: str,
        borrow: Callable[[], AbstractContextManager[None]],
    ) -> None:
        """Open the store. An erase replays matches on `card_file`, and imports in `borrow()`."""
        self._clock, self.card_file, self.borrow = clock, card_file, borrow
        self._flash, self.spare, self.store = flash, spare, Store(flash)
        self.notice = self._check_spare()  # UNCOVERED, EMPTIED, LOST or 0
        self.shrunk: list[str] = []  # games whose matches have lost history, until `take_shrunk`
        self._checkpointed = 0  # a match's length when a checkpoint was last due
        self._waiting: dict[int, bytes] = {}
        self._prompt_saves, self._saved_at = _PROMPT_SAVES, clock()

    # build: overlay shell.booting
    def _check_spare(self) -> int:
        """Undo an erase that was cut short. Return what the players must be told, or 0."""
        store, notice = self.store, 0
        try:
            if _needs_a_look(self.spare, not store.journal.end):
                from saves.spare import recover

                try:
                    notice = recover(self._flash, self.spare, store.journal.image)
                finally:
                    store.reload()
        except OSError:
            return 0 if store.locked or store.kept.get(NO_SPARE) == TOLD else UNCOVERED
        return notice or (UNCOVERED if store.kept.get(NO_SPARE) == UNTOLD else 0)

    def kept(self, kind: int, default: bytes = b"") -> bytes:
        return self._waiting.get(kind) or self.store.kept.get(kind, default)

    # build: overlay shell.rare
    def keep(self, kind: int, payload: bytes) -> None:
        """Save a record that outlives matches."""
        self._waiting.pop(kind, None)
        if not self.store.keep(kind, payload):
            self.make_room()
            _check_saved(self.store.keep(kind, payload))

    # build: overlay shell.rare
    def keep_soon(self, kind: int, payload: bytes) -> None:
        """Save a record that each press changes, once the presses pause."""
        self._waiting[kind] = payload
        rested = elapsed(self._clock(), self._saved_at) // _WAIT_MS
        self._prompt_saves = min(_PROMPT_SAVES, self._prompt_saves + max(0, rested - 1))

    def attend(self, is_key_held: bool) -> None:
        """Save the waiting records, if it is time to. Call this while waiting for a key."""
        if not self._waiting:
            return
        now = self._clock()
        if self._prompt_saves and not is_key_held:
            self._prompt_saves -= 1
        # An erase is slow, so one that is near does not wait.
        elif elapsed(now, self._saved_at) < _WAIT_MS and not self.is_nearly_full:
            return
        self._saved_at = now
        self.flush()

    def flush(self) -> None:
        for kind in list(self._waiting):
            self.keep(kind, self._waiting[kind])

    def note(self, game: str, kind: int, payload: bytes = b"") -> None:
        """Add an entry to a game's match."""
        if not self.store.note(game, kind, payload):
            self.make_room(game, (kind, payload))

    # build: overlay shell.seating
    def recorder(self, game: str) -> Callable[[int, bytes], None]:
        """Return `note` for one game, as a referee calls it."""
        return lambda kind, payload: self.note(game, kind, payload)

    def save_checkpoint(self, match: Match) -> None:
        """Save a checkpoint if the match has grown enough. Call this between actions."""
        due = match.played - match.played % _CHECKPOINT_EVERY
        last, self._checkpointed = self._checkpointed, due
        if due > last:
            with self.borrow():
                from saves.checkpoint import save_checkpoint

                save_checkpoint(self.store, match, due)

    # build: overlay shell.rare
    def close(self, game: str) -> None:
        """Stop offering a game's match, and put its result into the logbook for good."""
        if not self.store.close(game):
            self.make_room()
            _check_saved(self.store.close(game))

    @property
    def is_nearly_full(self) -> bool:
        return self.store.journal.room < _LOW_ROOM and not self.store.locked

    # build: overlay shell.rare
    def make_room_for_match(self) -> None:
        """Erase now, if that spares an erase in the middle of a match and costs no history."""
        if self.store.journal.room < MATCH_ROOM:
            self.make_room(is_needed=False)

    # build: overlay shell.rare
    def make_room(
        self, in_play: str = "", entry: Item | None = None, is_needed: bool = True
    ) -> None:
        """Erase the sector and write back what counts, with one more `entry` for that game."""
        with self.borrow():
            from saves.compaction import compact

            shrunk = compact(self, in_play, entry, is_needed)
        if shrunk is not None:
            self.shrunk += shrunk
            self.replace_store()

    # build: overlay shell.rare
    def replace_store(self) -> bool:
        """Erase the sector, and write the journal's image. Return whether the flash holds it."""
        store = self.store
        is_told = store.kept.get(NO_SPARE) == TOLD
        with self.borrow():
            try:
                from saves.spare import holds, replace

                is_covered = replace(self._flash, self.spare, store.journal.image)
                is_written = holds(self._flash, store.journal.image)
            finally:
                store.reload()
        if is_covered:
            if store.kept.get(NO_SPARE):
                store.keep(NO_SPARE, b"")
        else:
            self.notice = 0 if is_told else UNCOVERED
            store.keep(NO_SPARE, TOLD if is_told else UNTOLD)  # a restart may come first
        return is_written

    def take_shrunk(self) -> list[str]:
        """Return the games whose matches have lost history since the last call."""
        shrunk, self.shrunk = self.shrunk, []
        return shrunk


# build: overlay shell.booting
def _needs_a_look(spare: Spare, is_store_blank: bool) -> bool:
    """Return whether the file may hold a flag, or a copy of a store that is now blank."""
    with spare.open() as file:
        for at in range(0, file.seek(0, 2), SECTOR):
            file.seek(at)
            start = file.read(4)
            if start == FLAG or (is_store_blank and start != BLANK):
                return True
    return False


# build: overlay shell.rare
def _check_saved(is_saved: bool) -> None:
    if not is_saved:
        raise OSError("the save is full")
