"""Opens a match, new or saved, and keeps the heap and the store fit for it while it is played."""

from __future__ import annotations

from engine.match import Match
from engine.referee import Referee
from games.catalogue import about, load_main_screens, load_pieces, load_rules
from games.table import Table
from shell import menus
from shell.device import ReopenMatch
from shell.memory import FOR_A_LARGE_MATCH, FOR_A_MATCH, FOR_A_SCREEN
from shell.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Log
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow


def new_match(device: Device, game: str, kind: int) -> Flow[str]:
    """Set up and play a NEW_MATCH, a MISSION or the LESSON.

    Return the game, if its match or a rematch should go on in a fresh interpreter.
    """
    with device.memory.borrow():
        load_pieces(game)
        choosing = (menus.set_up, menus.choose_mission, menus.open_lesson)[kind]
        if setup := (yield from choosing(device, game)):
            device.game = game
            device.memory.collect()  # what stays for the match must not lie among a menu's garbage
            if device.needs_restart_for(FOR_A_MATCH):
                return game
            yield from _play(device, setup, None)
    return game if device.wants_rematch else ""


def resume(device: Device, game: str) -> Flow[str]:
    """Play a saved match, or its rematch if that was asked for. Return as `new_match` does."""
    with device.memory.borrow():
        load_pieces(game)
        is_rematch, device.wants_rematch = device.wants_rematch, False
        if saved := (yield from menus.reopen(device, game)):
            device.game, (setup, log) = game, saved
            if is_rematch:
                _save_rematch(device, setup)
            device.memory.collect()
            yield from _play(device, setup, None if is_rematch else log)
    return game if device.wants_rematch else ""


def _play(device: Device, setup: Setup, log: Log | None) -> Flow:
    """Play a match that is in the store already, and each rematch. With no log, it is new."""
    device.saver.take_shrunk()  # what was shrunk before now has been read as it is
    fills_heap = device.needs_restart_for(FOR_A_LARGE_MATCH if setup.is_advanced() else FOR_A_MATCH)
    if fills_heap:
        device.store.journal.let_image_go()  # an erase may then have to wait for a restart
    load_rules(setup)
    match = None
    if log is not None and not (match := (yield from menus.catch_up(device, setup, log))):
        return
    device.memory.begin_match(lambda: load_main_screens(setup))
    while (yield from _play_once(device, match or Match(setup, is_checked=True))):
        if fills_heap:
            device.wants_rematch = True
            return
        match = None
        device.memory.unload_screens()
        _save_rematch(device, setup)


def _play_once(device: Device, match: Match) -> Flow[bool]:
    """Play until the players leave the match. Return whether they want a rematch."""
    memory, saver = device.memory, device.saver
    with memory.borrow():
        session = _seat_players(device, match)
    try:
        while session.is_open:
            if saver.is_nearly_full and session.has_moved_on():
                device.canvas.wait()
                raise ReopenMatch  # which erases, before the match takes its heap
            saver.save_checkpoint(match)
            memory.make_room_beside_screens(FOR_A_SCREEN)
            yield from session.step()
    except MemoryError:
        if session.has_moved_on():
            raise ReopenMatch  # every action is saved, and the match has most room as it opens
        raise
    finally:
        session.close()
    return session.wants_rematch


# build: overlay shell.seating
def _seat_players(device: Device, match: Match) -> Session:
    from games.seat_names import name_seats
    from saves.names import device_names
    from shell.teaching import tip_cues

    game = match.setup.game
    referee: Referee = Referee(match, device.dice, device.saver.recorder(game))
    slot = device.store.slot(game)
    if slot and slot.unseen:  # the power went before it was read
        referee.recall()
    names = name_seats(device_names(device.saver), match.state, len(about(game).SEATS))
    table = Table(
        referee, names, device.canvas, device.keys, device.speaker, device.cursors, device.dice
    )
    return Session(device, table, referee, tip_cues(device, referee))


# build: overlay shell.seating
def _save_rematch(device: Device, setup: Setup) -> None:
    with device.memory.borrow():
        from saves.matches import begin

        begin(device.saver, setup)
    device.saver.take_shrunk()
