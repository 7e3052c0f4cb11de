"""Starting a saved match, and reading one back."""

from __future__ import annotations

from engine import GAMES, Refused
from engine.match import Log
from engine.packing import pack, unpack
from saves.journal import BLOCK_FRAME
from saves.setups import (
    fingerprint,
    pack_fighter,
    pack_log_start,
    pack_setup,
    setup_in,
    unpack_log_start,
    unpack_setup,
)
from saves.store import FIGHTERS, FIRST_FIGHTER, LAST_SETUP, RESULT, SEEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from saves.saver import Saver
    from saves.store import Slot, Store

_MOST_SETUP_BYTES = 120  # framed, and with a torn write to mend before it
MOST_FIGHTER_BYTES = 1200  # the rest of the sector is for four matches and the logbook


def fighter_records(*setups: Setup | None) -> set[bytes]:
    squads = [squad for setup in setups if setup for squad in setup.squads]
    return {pack_fighter(fighter) for squad in squads for fighter in squad}


def fits(*setups: Setup | None) -> bool:
    """Whether these setups' fighters can all be kept at once."""
    sizes = [BLOCK_FRAME + len(record) for record in fighter_records(*setups)]
    return sum(sizes) <= MOST_FIGHTER_BYTES


def begin(saver: Saver, setup: Setup, log: Log | None = None) -> None:
    """Save a new match in place of this game's last. `log` may hold a snapshot to start from."""
    store = saver.store
    # Closed first, so that damage to the new match cannot bring the old one back.
    saver.close(setup.game)
    if store.locked:
        remember(saver, setup)
        return
    saver.make_way()
    start = pack(_file(saver, setup) + pack_log_start(Log() if log is None else log))
    if not store.begin(start):
        raise OSError("the save is full")


def remember(saver: Saver, setup: Setup) -> bool:
    """Keep a setup that has been edited but not started, if its fighters fit beside the match's."""
    store, flown = saver.store, None
    slot = store.slot(setup.game)
    if slot and slot.is_open:
        flown = setup_in(slot.start, store.kept)
    if not fits(setup, flown):
        return False
    saver.keep(LAST_SETUP + GAMES.index(setup.game), pack(_file(saver, setup)))
    return True


def _file(saver: Saver, setup: Setup) -> list[int]:
    """The setup as numbers, once each of its fighters has a record."""
    store, records = saver.store, fighter_records(setup)
    needed = sum([BLOCK_FRAME + len(record) for record in records]) + _MOST_SETUP_BYTES
    is_crowded = FIRST_FIGHTER + FIGHTERS - len(records) in store.kept
    if not store.locked and (is_crowded or store.journal.room < needed):
        saver.make_room()  # now, since it numbers the fighters afresh

    def file_fighter(record: bytes) -> int:
        kind = FIRST_FIGHTER
        while store.kept.get(kind, record) != record:
            kind += 1
        store.keep(kind, record)
        return kind

    return pack_setup(setup, fingerprint(setup.card), file_fighter)


def read_match(store: Store, slot: Slot) -> tuple[Setup, int, Log]:
    """Its setup without a card, that card's fingerprint, and its log; or Refused."""
    numbers, log = iter(unpack(slot.start)), Log()
    try:
        setup, card = unpack_setup(numbers, store.kept)
    except LookupError:
        raise Refused("its fighters or settings were lost to damage")
    unpack_log_start(numbers, log)
    for kind, payload in store.entries(slot):
        if kind != SEEN and kind != RESULT:
            log.note(kind, payload)
    return setup, card, log
