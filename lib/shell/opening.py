"""From the home screen into a match, new or saved."""

from __future__ import annotations

from engine import GAMES, load
from engine.match import Match
from shell.modules import visit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Log
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow


def new_match(device: Device, game: str) -> Flow:
    load(f"engine.{game}.settings")  # the setup outlives its menu, so its code must too
    setup = yield from visit("menus.setup", "set_up", device, game)
    if setup:
        yield from _play(device, setup, None)


def resume(device: Device, drop_last: bool = False) -> Flow:
    if device.store.unfinished is None:
        return
    load(f"engine.{GAMES[device.store.unfinished]}.settings")
    saved = yield from visit("menus.resume", "reopen", device, drop_last)
    if saved:
        yield from _play(device, *saved)


def _play(device: Device, setup: Setup, log: Log | None) -> Flow:
    device.canvas.wait()
    match = Match(setup, log)
    try:
        match.catch_up()
    except Exception as error:
        device.board.report(error)
        if not (yield from visit("menus.resume", "drop_failing", device, match)):
            return
    # Imported last: the rules are the largest module, and compile best in an empty heap.
    yield from load("shell.table").Table(device, match).run()
