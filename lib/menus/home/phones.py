"""Turning the phones on. Until then, and where the heap is too small, none of them is loaded."""

from __future__ import annotations

import sys

from boards.settings import Settings
from saves.store import PHONES
from ui.font import plain
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.referee import Referee
    from engine.setup import Setup
    from games.table import Table
    from shell.device import Device
    from ui.keys import Flow

_CRAMPED = "A Pico W has too little memory for phones. They need a Pico 2 W or a Raspberry Pi."
_TOO_OLD = "Phones need CircuitPython 10 or later. This board has an older one."


def at_boot(device: Device) -> None:
    """Turn the phones on if settings.toml asks for them, or they were on when the power went.

    A page that shares the handheld's screen always needs them.
    """
    settings = Settings()
    is_wanted = settings.number("PHONES", 0, 1) or device.saver.kept(PHONES)[:1] == b"\1"
    if (is_wanted or device.board.network == "page") and (trouble := _turn_on(device, settings)):
        settings.complaints.append(trouble)
    device.board.complaints += settings.complaints


def phones(
    device: Device, setup: Setup, table: Table | None = None, referee: Referee | None = None
) -> Flow:
    """Open the Phones row of a setup or, given a table and its referee, of the match menu."""
    canvas, was_on = device.canvas, device.phones
    canvas.wait()
    trouble = "" if was_on else _turn_on(device, Settings())
    service = device.phones
    if not service:
        yield from message(canvas, "No phones", plain(trouble))
        return
    if not was_on:
        service.seats.want_at_boot(True)
        if table and referee:
            service.follow(table, referee)
    if why := service.why_not_joined:
        text = f"The network in settings.toml cannot be joined: {why}. So this has its own."
        yield from message(canvas, "Phones", plain(text))
    from phones.codes import Codes
    from phones.seats import people_in
    from saves.names import device_names

    known = device_names(device.saver)
    names = {seat: known[setup.names[seat]] for seat in people_in(setup)}
    yield from Codes(service, names).show()


def _turn_on(device: Device, settings: Settings) -> str:
    """Turn the phones on. Return why not, if that fails."""
    if device.board.network == "no heap":
        return _CRAMPED
    # Before 10, the network takes memory during interrupts with no lock, which can wreck the heap.
    if sys.implementation.name == "circuitpython" and sys.implementation.version[0] < 10:
        return _TOO_OLD
    from phones.service import Phones

    try:
        device.phones = Phones(device, settings.number("PHONES_PORT", 1, 65535))
    except (OSError, RuntimeError) as error:
        return f"Phones cannot be served: {error}."
    return ""
