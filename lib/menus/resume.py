"""Opening the saved match, and getting past an action that cannot be played."""

from __future__ import annotations

from engine.actions import ROLL
from engine.packing import pack
from saves.matches import compact, read_match
from saves.setups import fingerprint
from saves.store import UNDO
from shell.modules import call, visit
from ui.widgets import confirm, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Match
    from shell.device import Device
    from ui.keys import Flow


def reopen(device: Device, drop_last: bool) -> Flow:
    """The saved (setup, log), or None."""
    saved = read_match(device.store)
    if saved is None:
        return None
    setup, card_wanted, log = saved
    if card_wanted:
        setup.card = yield from visit("menus.files", "read", device, "card")
        if not setup.card:
            return None
    if fingerprint(setup.card) != card_wanted:
        setup.card = call("menus.files", "built_in", "card")
        if fingerprint(setup.card) != card_wanted:
            text = "This match began on another card. Put that card.txt back to resume it."
            yield from message(device.canvas, "The card has changed", text)
            return None
        text = "This match began on the built-in card, and goes on with it."
        yield from message(device.canvas, "The card has changed", text)
    if drop_last and len(log):
        length = len(log) - 1
        while length and log.verb(length) == ROLL:  # alone, a roll would only be dealt again
            length -= 1
        # It fits even in a full store, in the room that actions leave spare.
        device.store.append(UNDO, pack((len(log) - length, 0)), urgent=True)
        log.cut(length, False)
    return setup, log


def drop_failing(device: Device, match: Match) -> Flow:
    """Offer to go on from just before the action that failed. Returns whether to."""
    steps = len(match.log) - match.played
    ask = f"Step {match.played + 1} of {len(match.log)} cannot be played. Drop it and the rest?"
    if not (yield from confirm(device.canvas, "Cannot resume", ask, "Leave it", "Drop it")):
        return False
    match.rewind(match.played, False)
    if not device.store.append(UNDO, pack((steps, 0))):
        compact(device.store, match)
    return True
