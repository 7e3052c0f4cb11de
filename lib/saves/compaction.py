"""Choosing what still counts in a full store, and laying it out afresh in the newest format."""

from __future__ import annotations

from engine import GAMES, Refused
from engine.actions import LOOK
from engine.luck import catch_up_counting, count_luck
from engine.match import Match
from engine.packing import numbers_in, pack
from engine.setup import load_basic_rules
from saves.journal import BLOCK_FRAME
from saves.matches import ENOUGH_TO_START, read_match
from saves.saver import MATCH_ROOM
from saves.setups import pack_log_start, pack_setup, unpack_setup
from saves.store import (
    CHECKPOINT,
    FINISHED,
    FIRST_FIGHTER,
    LAST_SETUP,
    LOGBOOK,
    MATCH,
    NO_GAME,
    RESULT,
    SEEN,
    SHRUNK,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from saves.journal import Item
    from saves.saver import Saver
    from saves.store import Slot, Store

LAST_ACTIONS = 8  # these outlive a snapshot: enough to show the last shot again, or take it back
_SNAPSHOT_BYTES = 250  # a match with less history than this would gain nothing by one
_LARGEST_SNAPSHOT = 500  # with its last actions and its dice to be dealt again
_PAGE_BYTES = 256  # a used heap may have no room for much more in one piece
_MOST_REDEALT = 256  # dice: nobody remembers those that came after so many


def compact(saver: Saver, in_play: str, entry: Item | None, is_needed: bool) -> list[str] | None:
    """Lay the store out afresh in the journal's image. Return the games whose matches shrank.

    `entry` is one more for the match `in_play`, which found no room. Other matches shrink first.
    Unless it `is_needed`, return None if that would shrink a match while one can still start.
    """
    store = saver.store
    with saver.borrow():
        contents = _Contents(store, store.latest())  # the last match to end stays, to be exported
        if contents.room < MATCH_ROOM:
            contents = _Contents(store, None)
    if contents.room < MATCH_ROOM and not is_needed and store.journal.room >= ENOUGH_TO_START:
        return None
    shrunk_last, shrunk = in_play or "".join(store.open_games()[:1]), []
    for match in sorted(
        contents.matches, key=lambda one: (one.game == shrunk_last, -one.size, one.game)
    ):
        is_in_play = match.game == in_play
        unsaved = entry if is_in_play else None
        if contents.room < MATCH_ROOM and match.size > _SNAPSHOT_BYTES:
            with saver.borrow():  # the heap cannot hold every game's rules at once
                if replayed := replay(saver, match.slot, unsaved, is_in_play):
                    match.shrink(replayed)
                    shrunk.append(match.game)
                replayed = None
    for match in contents.matches:
        if match.game not in shrunk:
            match.copy_entries(store.entries(match.slot))
            match.copy_entries([entry] if entry and match.game == in_play else [])
    untold = set(contents.records.pop(SHRUNK, b"")) | {GAMES.index(game) for game in shrunk}
    if untold or in_play in store.open_games():  # players are told why their match paused
        contents.records[SHRUNK] = bytes(sorted(untold - {NO_GAME}) or [NO_GAME])
    try:
        store.journal.lay_out(contents.items())
    except Exception:
        store.reload()
        raise
    return shrunk


def game_that_cannot_shrink(saver: Saver, game: str, needed: int) -> str:
    """Return another game whose match cannot shrink and leaves this one under `needed` bytes."""
    with saver.borrow():
        contents, stuck = _Contents(saver.store, None), ""
    room = contents.room
    for match in sorted(contents.matches, key=lambda one: (one.game != game, -one.size, one.game)):
        if room < needed and match.size > _SNAPSHOT_BYTES:
            with saver.borrow():
                can_shrink = match.game == game or bool(replay(saver, match.slot))
            if can_shrink:
                room += max(0, match.size - _LARGEST_SNAPSHOT)
            else:
                stuck = stuck or match.game
    return stuck if room < needed else ""


def replay(
    saver: Saver, slot: Slot, entry: Item | None = None, is_in_play: bool = False
) -> Match | None:
    """Play a saved match to its end, and then `entry`. Return None if that cannot be done."""
    try:
        load_basic_rules(GAMES[slot.game])  # with the classes that its setup is made of
        with saver.borrow():  # a long replay needs the room of the code that reads and checks
            setup, card, log = read_match(saver.store, slot)
            setup.check()
        if entry and entry[0] not in (SEEN, RESULT):
            log.note(*entry)
        if card:
            from saves.cards import find_card

            setup.card = find_card(saver.card_file, card)
        match: Match = Match(setup, log, is_checked=True)
        with saver.borrow():  # and shrinking needs the room of the code for its first actions
            catch_up_counting(match, LAST_ACTIONS)
            match.catch_up()
    except Exception as error:  # no card, no memory or a bad action: other matches must go on
        if is_in_play and not entry and isinstance(error, MemoryError):
            raise  # carried over whole it would have no room, and a fresh heap may do
        return None
    return match


def _chained(*lists: list[int]) -> Iterator[int]:
    """Yield the numbers of each list: a splintered heap may have no room to join them."""
    for numbers in lists:
        yield from numbers


class _CarriedMatch:
    """A match on its way into the new sector."""

    def __init__(self, slot: Slot, setup: list[int], log_start: list[int]) -> None:
        self.slot, self.game = slot, GAMES[slot.game]
        self.setup, self._log_start = setup, log_start
        self._entries = [bytearray()]  # in pages; of each: its kind, its size, its payload
        self.size = slot.size

    def start(self) -> bytes:
        return pack(_chained(self.setup, self._log_start))

    def copy_entries(self, entries: Iterable[Item]) -> None:
        for kind, payload in entries:
            if kind not in (SEEN, RESULT):
                self._add(kind, payload)

    def shrink(self, match: Match) -> None:
        """Put a snapshot in place of all but its last few actions. This uses `match` up."""
        log = match.log
        first = max(0, len(log) - LAST_ACTIONS)
        actions, looked_at = [log[at] for at in range(first, len(log))], log.looked_at - first
        match.rewind(first, False)
        log.luck, log.looks = count_luck(match), log.looks - (looked_at > 0)
        match.forget_history()
        log.redeal = log.redeal[:_MOST_REDEALT]
        self._log_start = pack_log_start(log)
        for action in actions:
            match.perform(action)
            self._add(action[0], pack(action[1:]))
            if len(log) == looked_at:
                log.note(LOOK, b"")
                self._add(LOOK, b"")
        self.size = sum(map(len, self._entries)) + len(actions)

    def items(self) -> Iterator[Item]:
        slot = self.slot
        yield MATCH, self.start()
        for entries in self._entries:
            at = 0
            while at < len(entries):
                end = at + 2 + entries[at + 1]
                yield entries[at], bytes(entries[at + 2 : end])
                at = end
        if not slot.unseen:
            yield SEEN, b""
        if not slot.is_open:
            yield FINISHED, bytes((slot.game,))
        elif slot.result:
            yield RESULT, slot.result

    def _add(self, kind: int, payload: bytes) -> None:
        if len(self._entries[-1]) > _PAGE_BYTES:
            self._entries.append(bytearray())
        self._entries[-1].extend(bytes((kind, len(payload))) + payload)


class _Contents:
    """All that is carried over: the records, and the matches with their fighters."""

    def __init__(self, store: Store, even_if_closed: Slot | None) -> None:
        self._store = store
        self._fighters: list[bytes] = []
        self.records = {kind: record for kind, record in store.kept.items() if kind < LAST_SETUP}
        self.records.pop(CHECKPOINT, None)  # its match is now short, or has a snapshot
        if store.results:
            from saves.logbook import Logbook

            self.records[LOGBOOK] = Logbook(store, with_open=False).pack()
        self.matches = []
        for slot in store.slots:
            if (slot.is_open or slot is even_if_closed) and (parts := self._renumber(slot.start)):
                self.matches.append(_CarriedMatch(slot, *parts))
        self._setups = {}
        for kind in range(LAST_SETUP, LAST_SETUP + len(GAMES)):
            if kind in store.kept and (parts := self._renumber(store.kept[kind])):
                self._setups[kind] = parts[0]

    @property
    def room(self) -> int:
        """Return the fewest bytes that will be free after the erase."""
        payloads = self._fighters + list(self.records.values())
        payloads += [match.start() for match in self.matches]
        payloads += [payload for _, payload in self._setups_without_a_match()]
        used = sum([BLOCK_FRAME + len(payload) for payload in payloads])
        used += sum([match.size + 2 * BLOCK_FRAME for match in self.matches])
        return self._store.journal.size - used

    def items(self) -> Iterator[Item]:
        yield from sorted(self.records.items())
        yield from enumerate(self._fighters, FIRST_FIGHTER)
        for match in self.matches:
            yield from match.items()
        yield from self._setups_without_a_match()

    def _setups_without_a_match(self) -> list[Item]:
        """Return the last setups that differ from those of the kept matches."""
        in_matches = [match.setup for match in self.matches]
        return [
            (kind, pack(setup)) for kind, setup in self._setups.items() if setup not in in_matches
        ]

    def _renumber(self, payload: bytes) -> tuple[list[int], list[int]] | None:
        """Return the setup with its fighters numbered afresh, and the rest; None if one is lost."""
        numbers = numbers_in(payload)
        try:
            setup, card = unpack_setup(numbers, self._store.kept)
        except (LookupError, Refused):
            return None
        return pack_setup(setup, card, self._number_fighter), list(numbers)

    def _number_fighter(self, record: bytes) -> int:
        if record not in self._fighters:
            self._fighters.append(record)
        return FIRST_FIGHTER + self._fighters.index(record)
