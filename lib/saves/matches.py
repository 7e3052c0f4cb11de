"""Starting a saved match, and reading one back."""

from __future__ import annotations

from engine import GAMES, Refused
from engine.actions import ROLL, UNDO
from engine.match import Log
from engine.packing import numbers_in, pack
from saves.journal import BLOCK_FRAME
from saves.setups import (
    fingerprint,
    last_setup,
    pack_fighter,
    pack_house_rules,
    pack_log_start,
    pack_setup,
    setup_in,
    unpack_log_start,
    unpack_setup,
)
from saves.store import FIGHTERS, FIRST_FIGHTER, LAST_SETUP, MATCH_MARK, RESULT, SEEN, SHRUNK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from saves.saver import Saver
    from saves.store import Slot, Store

ENOUGH_TO_START = 800  # bytes: most matches end within them
_MOST_SETUP_BYTES = 120  # framed, and with a torn write to mend before it
MOST_FIGHTER_BYTES = 1200  # the rest of the sector is for four matches and the logbook


def fighter_records(*setups: Setup | None) -> set[bytes]:
    squads = [squad for setup in setups if setup for squad in setup.squads]
    return {pack_fighter(fighter) for squad in squads for fighter in squad}


def _size(records: set[bytes]) -> int:
    return sum([BLOCK_FRAME + len(record) for record in records])


def _house_rules_size(*setups: Setup | None) -> int:
    return sum([len(pack(pack_house_rules(setup))) for setup in setups if setup])


def fits(*setups: Setup | None) -> bool:
    """Return whether these setups' fighters and scenarios can all be kept at once."""
    records = fighter_records(*setups)
    size = _size(records) + _house_rules_size(*setups)
    return len(records) <= FIGHTERS and size <= MOST_FIGHTER_BYTES


def in_the_way(saver: Saver, game: str, new: Setup | None = None) -> str:
    """Return another game whose match must go before this one can be sure of room, if any."""
    store = saver.store
    records = {record for record in fighter_records(new) if record not in store.kept.values()}
    needed = ENOUGH_TO_START + _size(records) + _house_rules_size(new)
    if store.journal.room >= needed or store.open_games() in ([], [game]):
        return ""
    with saver.borrow():
        from saves.compaction import game_that_cannot_shrink

        return game_that_cannot_shrink(saver, game, needed)


def begin(saver: Saver, setup: Setup, log: Log | None = None) -> None:
    """Save a new match in place of this game's last. `log` may hold a snapshot to start from."""
    store = saver.store
    # Closed first, so that damage to the new match cannot bring the old one back.
    saver.close(setup.game)
    if saver.kept(MATCH_MARK):
        saver.keep(MATCH_MARK, b"")
    if store.locked:
        if not setup.title:
            remember(saver, setup)
        return
    if saver.kept(SHRUNK):  # there is no telling them of a match that they have dropped
        own = GAMES.index(setup.game)
        saver.keep(SHRUNK, bytes([game for game in saver.kept(SHRUNK) if game != own]))
    saver.make_room_for_match()
    usual = last_setup(store.kept, setup.game) if setup.title else None
    start = pack(_save_fighters(saver, setup) + pack_log_start(Log() if log is None else log))
    if not store.begin(start):
        raise OSError("the save is full")
    if usual and not usual.title:  # a mission does not replace the players' own setup
        remember(saver, usual)


def remember(saver: Saver, setup: Setup) -> bool:
    """Keep a setup that has been edited but not started, if its fighters fit beside the match's."""
    store, of_match = saver.store, None
    slot = store.slot(setup.game)
    if slot and slot.is_open:
        of_match = setup_in(slot.start, store.kept)
        if not of_match:  # damage took a fighter, whose number must not go to another
            return False
    if not fits(setup, of_match):
        return False
    saver.keep(LAST_SETUP + GAMES.index(setup.game), pack(_save_fighters(saver, setup)))
    return True


def _save_fighters(saver: Saver, setup: Setup) -> list[int]:
    """Give each of the setup's fighters a record, and return the setup as numbers."""
    store, records = saver.store, fighter_records(setup)
    is_crowded = FIRST_FIGHTER + FIGHTERS - len(records) in store.kept
    needed = _size(records) + _MOST_SETUP_BYTES + _house_rules_size(setup)
    if not store.locked and (is_crowded or store.journal.room < needed):
        last, slot = LAST_SETUP + GAMES.index(setup.game), store.slot(setup.game)
        older = [store.kept.get(last, b""), slot.start if slot else b""]
        if not fits(setup, *[setup_in(packed, store.kept) for packed in older]):
            store.kept.pop(last, None)  # this setup is about to take its place
        saver.make_room()  # now, since it numbers the fighters afresh

    def save_fighter(record: bytes) -> int:
        kind = FIRST_FIGHTER
        while store.kept.get(kind, record) != record:
            kind += 1
        store.keep(kind, record)
        return kind

    return pack_setup(setup, fingerprint(setup.card), save_fighter)


def read_match(store: Store, slot: Slot) -> tuple[Setup, int, Log]:
    """Return a match's setup without its card, the card's fingerprint, and its log; or refuse."""
    numbers, log = numbers_in(slot.start), Log()
    try:
        setup, card = unpack_setup(numbers, store.kept)
    except LookupError:
        raise Refused("its fighters or settings were lost to damage")
    unpack_log_start(numbers, log)
    for kind, payload in store.entries(slot):
        if kind != SEEN and kind != RESULT:
            log.note(kind, payload)
    return setup, card, log


def drop_last_step(saver: Saver, game: str) -> None:
    """Take back a saved match's last action, and any rolls that it led to."""
    slot = saver.store.slot(game)
    log = read_match(saver.store, slot)[2] if slot else Log()
    length = max(0, len(log) - 1)
    while length and log.verb(length) == ROLL:  # alone, a roll would only be dealt again
        length -= 1
    if len(log):
        saver.note(game, UNDO, pack((len(log) - length, 0)))
