"""Saving as the firmware does it: room is made when it runs out, and a held key is saved once."""

from __future__ import annotations

from boards.keys.switches import elapsed
from engine.actions import UNDO
from saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Board
    from engine.match import Match
    from shell.memory import Heap

MATCH_ROOM = 2400  # bytes: twenty rounds of four fighters who all shoot, with the largest pools
_LOW_ROOM = 46  # a few actions
_CHECKPOINT_EVERY = 200  # actions
_WAIT_MS = 1500  # at most, for a change that is one of many
_PROMPT_SAVES = 12  # that many changes in a row do not wait at all


class Saver:
    def __init__(self, board: Board, heap: Heap) -> None:
        self._board, self._heap = board, heap
        self.store = Store(board.store)
        self.match: Match | None = None  # the one in play
        self._waiting: dict[int, bytes] = {}
        self._prompt_saves, self._saved_at = _PROMPT_SAVES, board.ticks()

    def kept(self, kind: int, default: bytes = b"") -> bytes:
        return self._waiting.get(kind) or self.store.kept.get(kind, default)

    def keep(self, kind: int, payload: bytes) -> None:
        """Save a record that outlives matches."""
        self._waiting.pop(kind, None)
        if not self.store.keep(kind, payload):
            self.make_room()
            _must(self.store.keep(kind, payload))

    def keep_soon(self, kind: int, payload: bytes) -> None:
        """The same for a value that each press changes."""
        self._waiting[kind] = payload
        rested = elapsed(self._board.ticks(), self._saved_at) // _WAIT_MS
        self._prompt_saves = min(_PROMPT_SAVES, self._prompt_saves + max(0, rested - 1))

    def attend(self, is_key_held: bool) -> None:
        """Call this while waiting for a key."""
        if not self._waiting:
            return
        now = self._board.ticks()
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

    def note(self, kind: int, payload: bytes = b"") -> None:
        """Add an entry to the match in play."""
        match = self.match
        game = match.setup.game if match else ""
        if not self.store.note(game, kind, payload):
            # A snapshot is taken of the match in memory, which has this entry already.
            _must(game in self.make_room() or self.store.note(game, kind, payload))
        elif match and kind < UNDO and match.played % _CHECKPOINT_EVERY == 0:
            with self._heap.borrow():
                from saves.checkpoint import save_checkpoint

                save_checkpoint(self.store, match)

    def close(self, game: str) -> None:
        """Its match is no longer offered, and its result goes into the logbook for good."""
        if not self.store.close(game):
            self.make_room()
            _must(self.store.close(game))

    @property
    def is_nearly_full(self) -> bool:
        return self.store.journal.room < _LOW_ROOM and not self.store.locked

    def make_way(self) -> None:
        """Before a match: an erase now, if that spares one in its middle and costs no history."""
        if self.store.journal.room < MATCH_ROOM:
            self.make_room(is_needed=False)

    def make_room(self, is_needed: bool = True) -> list[str]:
        """Erase the sector, and write back what counts. Returns the games that lost history."""
        with self._heap.borrow():
            from saves.compaction import compact

            return compact(self.store, self.match, self._board.card_file, is_needed)


def _must(is_saved: bool) -> None:
    if not is_saved:
        raise OSError("the save is full")
