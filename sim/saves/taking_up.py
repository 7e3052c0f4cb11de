"""A record's match, saved into a store so that the handheld can resume it."""

from pathlib import Path

from engine import GAMES
from engine.actions import UNDO
from engine.luck import count_luck
from engine.match import Log, Match
from engine.packing import pack
from readers.missions import MOST_BYTES
from saves.matches import begin, fits, remember
from saves.names import device_names
from saves.setups import last_setup
from saves.store import RESULT, ROSTER, SEEN, SHRUNK, Store
from sim.errors import BadInput
from sim.handheld.flash import Flash
from sim.inputs.files import load_card, load_roster
from sim.inputs.missions import load_mission
from sim.saves.lost_dials import mend_dials
from sim.saves.stores import open_saver
from sim.saves.transcribing import Logged, transcribe

_LAST_ACTIONS = 24  # these outlive a snapshot, for undo
_ROOM_TO_PLAY = 300  # bytes; with less, the first few turns would cost another match its history
_STRETCH = 1000  # actions at a time: a log cannot hold the longest record


def read_match(path: Path, fighters: Path, card: Path) -> Logged:
    record = transcribe(path, load_roster(fighters), load_card(card))
    if record.is_mission and path.is_file() and path.stat().st_size <= MOST_BYTES:
        load_mission(path, fighters)  # for what only a mission's reader refuses
    if not fits(record.setup):
        raise BadInput(f"{path}: these fighters' names are too long to save; shorten some")
    mend_dials(record)
    if record.end.over:
        record.notes.append("the match is over, so it opens at its result")
    return record


def is_in_the_way(store: Store, game: str) -> bool:
    """Return whether the store has an unfinished match of this game."""
    slot = store.slot(game)
    return bool(slot and slot.is_open and not slot.result)


def with_match(image: bytes, record: Logged, card: Path) -> bytes | None:
    """Return the sector with this match in place of its game's last, or None if it cannot fit."""
    _take_names(record, device_names(open_saver(Flash(image=image))))
    for first, tidies in (
        (0, False),
        (0, True),
        (max(0, len(record.actions) - _LAST_ACTIONS), True),
    ):
        flash = Flash(image=image)
        if _save(flash, record, card, first, tidies):
            if first:
                record.notes.append(
                    "it is too long for the store, so its early history is left out"
                )
            told = Store(Flash(image=image)).kept.get(SHRUNK, b"")
            for game in set(Store(flash).kept.get(SHRUNK, b"")) - set(told):
                record.notes.append(f"the store was full: the {GAMES[game]} match lost its history")
            return flash.image
    return None


def _take_names(record: Logged, listed: list[str]) -> None:
    """Seat each person under their name in the record, or say that the handheld lacks it."""
    held, folded = record.setup.names, [name.lower() for name in listed]
    people = [pair for pair in record.names.items() if record.setup.seats[pair[0]] == "human"]
    for seat, name in people:
        if name.lower() in folded:
            wanted = folded.index(name.lower())
            if wanted in held:
                held[held.index(wanted)] = held[seat]
            held[seat] = wanted
    for seat, name in people:
        if (taken := listed[held[seat]]).lower() != name.lower():
            record.notes.append(f"{name} plays as {taken}, as the handheld has no such name free")


def _save(flash: Flash, record: Logged, card: Path, first: int, tidies: bool) -> bool:
    """Save the match, with a snapshot for the actions before `first`. Return whether it fits."""
    saver, game = open_saver(flash, card), record.setup.game
    entries = [(one[0], pack(one[1:])) for one in record.actions[first:] + record.taken_back]
    if record.taken_back:  # as after any undo, the same dice come again
        entries.append((UNDO, pack((len(record.taken_back), 1))))
    entries.append((SEEN, b""))
    if record.end.over:  # a result for nobody keeps it out of the logbook
        entries.append((RESULT, pack((GAMES.index(game), 0))))
    # Squads that were made on the handheld stay as the players' own setup.
    usual = last_setup(saver.store.kept, game) if ROSTER in saver.store.kept else None
    try:
        saver.close(game)
        if tidies:
            saver.make_room(is_needed=False)
        begin(saver, record.setup, _log_before(record, first))
        if usual and usual.squads and not usual.title and not remember(saver, usual):
            return False
    except OSError:
        return False
    is_saved = all(saver.store.note(game, *entry) for entry in entries)
    is_shortest = len(record.actions) - first <= _LAST_ACTIONS
    return is_saved and (is_shortest or saver.store.journal.room >= _ROOM_TO_PLAY)


def _log_before(record: Logged, first: int) -> Log:
    log = Log()
    log.origin = record.origin
    match: Match = Match(record.setup, log)
    for start in range(0, first, _STRETCH):
        for action in record.actions[start : min(first, start + _STRETCH)]:
            match.perform(action)
        log.luck = count_luck(match)
        match.forget_history()
    return log
