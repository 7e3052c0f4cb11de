"""Every match in a run of stores, each once, with the history that an erase took put back."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine import GAMES, Refused
from engine.actions import LOOK
from engine.card import OWN, Card
from engine.match import Log, Match
from engine.packing import pack, unpack
from engine.setup import Setup
from saves.compaction import LAST_ACTIONS
from saves.journal import DAMAGED, LAST_BLOCK
from saves.matches import read_match
from saves.names import FIRST_NAMES
from saves.setups import pack_setup
from saves.store import MATCH, NAMES, RESULT, SEEN, Slot, Store
from sim.handheld.flash import Flash

Entry = tuple[int, bytes]  # a kind, and its payload
Cards = dict[int, tuple[str, Card]]  # by fingerprint: what a setup calls it, and the card

_MOST_LOG_BYTES = 60_000  # a log's offsets have 16 bits, and one more store must fit


@dataclass
class PastMatch:
    """A match as one store holds it, and what earlier stores add."""

    setup: Setup
    lacks_card: bool
    names: list[str]  # the handheld's list, when the match was last played
    played_at: tuple[int, int]  # which store, and where in it
    is_open: bool
    result: bytes  # its line for the logbook, if it has one
    is_damaged: bool
    header: list[int]  # its setup, as numbers that do not depend on the store
    snapshot: list[int]  # where this store's part starts, if not at the beginning
    entries: list[Entry]  # this store's part, with its undos
    later: list[Entry]  # the actions of that part which stand
    origin: list[int]  # where `earlier` starts, if not at the beginning
    earlier: list[Entry]  # the actions before the snapshot

    @property
    def actions(self) -> list[Entry]:
        return self.earlier + self.later

    def match(self, length: int | None = None) -> Match:
        """Return the match, or its first `length` actions, ready to catch up."""
        log = Log()
        log.origin = self.origin
        for action in self.actions[:length]:
            log.add(*action)
        return Match(self.setup, log)


@dataclass
class Past:
    matches: list[PastMatch]  # newest first
    current: dict[str, PastMatch]  # the last store's match of each game, the last played last


def read_past(images: Iterable[bytes], cards: Cards) -> Past:
    """Read these stores, which come oldest first."""
    matches: dict[int, PastMatch] = {}  # the latest that is known of each, by a serial number
    # A restored backup starts with the very bytes of a store that was seen before.
    seen: dict[bytes, tuple[int, PastMatch]] = {}
    last: dict[str, int] = {}  # by game, in the store before
    for index, image in enumerate(images):
        store, carried, last = _EveryMatch(image), last, {}
        for slot in store.every_slot:
            if not (found := store.read(slot, index, cards)):
                continue
            game, start = found.setup.game, image[: slot.spans[0]]
            number = carried.pop(game, None)
            whole = None if number is None else _carried_over(matches[number], found)
            if not whole and start in seen:
                number, before = seen[start]
                whole = replace(found, origin=before.origin, earlier=before.earlier)
                if not _starts_with(whole.actions, matches[number].actions):
                    number = None  # both outcomes are kept
            if number is None or not whole:
                number, whole = len(matches), whole or found
            elif whole.actions == (old := matches[number]).actions:
                result = whole.result or old.result
                whole = replace(whole, names=old.names, played_at=old.played_at, result=result)
            matches[number], seen[start], last[game] = whole, (number, whole), number
            if slot not in store.slots:
                del last[game]
        last = {game: last[game] for game in store.games() if game in last}
    newest_first = sorted(matches.values(), key=lambda match: match.played_at, reverse=True)
    return Past(newest_first, {game: matches[number] for game, number in last.items()})


def _carried_over(old: PastMatch, new: PastMatch) -> PastMatch | None:
    """Return `new` with the history of `old`, if an erase made the one from the other."""
    if old.header != new.header:
        return None
    if not old.is_open and (new.is_open or new.result or new.entries != old.entries):
        return None  # it is a rematch
    if new.snapshot == old.snapshot and _starts_with(new.entries, old.entries):
        return replace(new, origin=old.origin, earlier=old.earlier)
    length = _snapshot_place(old, new) if new.snapshot else None
    if length is None:
        return None
    earlier = old.actions[:length]
    if sum(1 + len(payload) for _, payload in earlier) > _MOST_LOG_BYTES:
        return new
    return replace(new, origin=old.origin, earlier=earlier)


def _snapshot_place(old: PastMatch, new: PastMatch) -> int | None:
    """Return how many of the old actions the new snapshot stands for, if it is of that match.

    A few actions follow it in both stores. The old one may lack one more action, or an undo.
    """
    actions = old.actions
    following = [entry for entry in new.entries if entry[0] != LOOK][:LAST_ACTIONS]
    usual = len(actions) - LAST_ACTIONS
    for length in (usual, usual + 1, *range(usual - 1, -1, -1)):
        if length < 0 or not _starts_with(following, actions[length : length + LAST_ACTIONS]):
            continue
        if old.lacks_card:
            return length
        match = old.match(length)
        try:
            match.catch_up()
        except Refused:
            continue
        if unpack(pack(match.state.pack())) == new.snapshot:
            return length
    return None


def _starts_with(entries: Sequence[Entry], start: Sequence[Entry]) -> bool:
    return entries[: len(start)] == start


def names_of(store: Store) -> list[str]:
    return store.kept.get(NAMES, FIRST_NAMES).decode().split(",")


class _EveryMatch(Store):
    """A store that also remembers the matches which were replaced, and when each was played."""

    def __init__(self, image: bytes) -> None:
        self._played: dict[Slot, tuple[int, list[str]]] = {}  # where last, and under what names
        super().__init__(Flash(image=image))
        self.every_slot = [] if self.locked else list(self._played)

    def games(self) -> list[str]:
        return [GAMES[slot.game] for slot in self.slots]

    def read(self, slot: Slot, index: int, cards: Cards) -> PastMatch | None:
        """Return a slot's match, or None if damage took its setup. `index` is the store's."""
        try:
            setup, fingerprint, log = read_match(self, slot)
        except Refused:
            return None
        header = pack_setup(setup, fingerprint, crc32)
        if fingerprint in cards:
            name, setup.card = cards[fingerprint]
            if name != OWN:
                setup["card"] = name
        address, names = self._played[slot]
        return PastMatch(
            setup=setup,
            lacks_card=bool(fingerprint) and fingerprint not in cards,
            names=names,
            played_at=(index, address),
            is_open=slot.is_open,
            result=slot.result,
            is_damaged=self.trouble == DAMAGED and slot in self.slots,
            header=header,
            snapshot=log.origin,
            entries=[entry for entry in self.entries(slot) if entry[0] not in (SEEN, RESULT)],
            later=[(log.verb(at), pack(log[at][1:])) for at in range(len(log))],
            origin=log.origin,
            earlier=[],
        )

    def _apply(self, kind: int, payload: bytes) -> None:
        super()._apply(kind, payload)
        is_play = 0 <= kind < SEEN or kind > LAST_BLOCK
        if self._playing and (is_play or kind == MATCH):
            self._played[self._playing] = self.journal.at, names_of(self)
