"""From the home screen into a match, new or saved."""

from __future__ import annotations

from games.catalogue import load_pieces, load_rules
from shell.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Log, Match
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow

_LONG_LOG = 300  # actions


def new_match(device: Device, game: str, is_mission: bool = False) -> Flow:
    with device.heap.borrow():
        load_pieces(game)
        if setup := (yield from _campaign(device) if is_mission else _set_up(device, game)):
            yield from _play(device, setup, None, 0)


def resume(device: Device, game: str, drop_last: bool = False) -> Flow:
    with device.heap.borrow():
        load_pieces(game)
        if saved := (yield from _reopen(device, game, drop_last)):
            yield from _play(device, *saved)


def _play(device: Device, setup: Setup, log: Log | None, dropped: int) -> Flow:
    device.heap.tidy()  # what stays for the match must not lie among a menu's garbage
    load_rules(setup)
    session = Session(device, setup.game)  # its screens outlast the loan, so they come first
    if log:
        device.heap.tidy()  # a replay is the peak, and a tight heap has a buffer to give
    with device.heap.borrow():
        match = yield from _catch_up(device, setup, log, dropped)
    if not match:
        return
    with device.heap.borrow():  # by itself, as a replay leaves little room
        session.seat(match)
    if len(match.log) > _LONG_LOG:
        device.heap.tidy()  # the pilots may have to think before any key is waited for
    yield from session.run()


def _set_up(device: Device, game: str) -> Flow[Setup | None]:
    with device.heap.borrow():
        from menus.setup.new_match import set_up

        return (yield from set_up(device, game))


def _campaign(device: Device) -> Flow[Setup | None]:
    with device.heap.borrow():
        from menus.home.missions import campaign

        return (yield from campaign(device))


def _reopen(device: Device, game: str, drop_last: bool) -> Flow[tuple[Setup, Log, int] | None]:
    with device.heap.borrow():
        from menus.home.resume import reopen

        return (yield from reopen(device, game, drop_last))


def _catch_up(device: Device, setup: Setup, log: Log | None, dropped: int) -> Flow[Match | None]:
    from menus.home.catching_up import catch_up

    return catch_up(device, setup, log, dropped)
