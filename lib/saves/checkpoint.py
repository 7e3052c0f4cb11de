"""A long match's state, saved now and then so that a resume need not replay all of it."""

from __future__ import annotations

from binascii import crc32

from engine.packing import pack, unpack
from saves.store import CHECKPOINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Match
    from saves.store import Store

_BEHIND = 100  # actions before the latest, so that undo and history seldom need what came before it
_FEWEST_SKIPPED = 300  # actions; fewer are replayed soon enough
# MATCH_ROOM holds a match of this size, but with no byte to spare for a checkpoint.
_PROMISED_ROUNDS, _PROMISED_FIGHTERS = 20, 4
_CRC_BYTES = 4


def save_checkpoint(store: Store, match: Match, played: int) -> None:
    """Save the state of a little before `played` actions. With no room, save nothing."""
    fighters = sum([len(squad) for squad in match.setup.squads])
    if fighters <= _PROMISED_FIGHTERS and match.state.round <= _PROMISED_ROUNDS:
        return
    length = played - _BEHIND
    state = match.checkpoints.get(length)
    if state and length >= _FEWEST_SKIPPED and (crc := _history_crc(store, match, length)):
        store.keep(CHECKPOINT, crc + pack([length] + unpack(state)))


def skip_to_checkpoint(store: Store, match: Match) -> None:
    """Start a replay at the checkpoint, unless it is another match's or has been undone."""
    record = store.kept[CHECKPOINT]
    numbers = unpack(record[_CRC_BYTES:])
    length = numbers.pop(0) if numbers else 0
    if 0 < length <= len(match.log) and record[:_CRC_BYTES] == _history_crc(store, match, length):
        match.state.unpack(numbers)
        match.played, match.checkpoints[length] = length, pack(numbers)


def _history_crc(store: Store, match: Match, length: int) -> bytes:
    """Return a CRC of the setup and the first actions, or nothing if the match is not saved."""
    slot = store.slot(match.setup.game)
    if not slot:
        return b""
    crc = crc32(slot.start)
    for packed in match.log.packed_before(length):
        crc = crc32(packed, crc)
    return crc.to_bytes(_CRC_BYTES, "big")
