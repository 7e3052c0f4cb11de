"""From the home screen into a match, new or saved."""

from __future__ import annotations

from engine import GAMES, load
from engine.match import Match
from shell.modules import visit
from shell.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Log
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow


def new_match(device: Device, game: str) -> Flow:
    _load_rules(game)
    setup = yield from visit("menus.setup", "set_up", device, game)
    if setup:
        yield from _play(device, setup, None)


def resume(device: Device, drop_last: bool = False) -> Flow:
    if device.store.unfinished is None:
        return
    _load_rules(GAMES[device.store.unfinished])
    saved = yield from visit("menus.resume", "reopen", device, drop_last)
    if saved:
        yield from _play(device, *saved)


def _load_rules(game: str) -> None:
    """Before any menu: they stay for the whole match, and compile best in an empty heap."""
    load(f"engine.{game}.rules")
    load(f"engine.{game}.settings")


def _play(device: Device, setup: Setup, log: Log | None) -> Flow:
    device.canvas.wait()
    match = Match(setup, log)
    try:
        match.catch_up()
    except Exception as error:
        device.board.report(error)
        if not (yield from visit("menus.resume", "drop_failing", device, match)):
            return
    yield from Table(device, match).run()
