"""Starting, reading back and compacting the saved match."""

from __future__ import annotations

from engine import GAMES, Refused
from engine.match import Log
from engine.packing import pack, unpack
from saves.setups import pack_setup, pack_start, unpack_setup, unpack_start
from saves.store import FINISHED, LAST_SETUP, MATCH, UNDO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Match
    from engine.setup import Setup
    from saves.store import Store

ROOM_FOR_A_MATCH = 3072


def begin(store: Store, setup: Setup, may_erase: bool = False) -> None:
    """Save a new match in place of the old. A locked store is written only if `may_erase`."""
    # Closed first, so that damage to the new match cannot bring the old one back.
    if store.unfinished is not None:
        store.append(FINISHED)
    remember(store, setup)
    start = pack_start(setup, Log())
    if store.locked:
        if may_erase:
            store.erase(start)
    elif store.room < ROOM_FOR_A_MATCH or not store.append(MATCH, start):
        store.erase(start)


def remember(store: Store, setup: Setup) -> None:
    store.keep(LAST_SETUP + GAMES.index(setup.game), pack(pack_setup(setup)))


def last_setup(store: Store, game: str) -> Setup | None:
    packed = store.kept.get(LAST_SETUP + GAMES.index(game))
    try:
        return unpack_setup(iter(unpack(packed)))[0] if packed else None
    except (IndexError, Refused):  # it has a choice that only a later version knows
        return None


def read_match(store: Store) -> tuple[Setup, int, Log] | None:
    """The last match: its setup without a card, that card's fingerprint, and its log."""
    saved = None
    for kind, payload in store.read():
        if kind == MATCH:
            numbers, log = iter(unpack(payload)), Log()
            saved = unpack_setup(numbers) + (log,)
            unpack_start(numbers, log)
        elif saved and kind < UNDO:
            log.add(kind, payload)
        elif saved and kind == UNDO:
            steps, counted = unpack(payload)
            log.cut(len(log) - steps, bool(counted))
    return None if store.locked else saved


def compact(store: Store, match: Match) -> None:
    """Make room in a full store: the present state takes the place of its history."""
    match.forget_history()
    store.erase(pack_start(match.setup, match.log))
