"""Reading a saved match, and finding its card."""

from __future__ import annotations

from engine import Refused
from saves.matches import in_the_way, read_match
from saves.setups import fingerprint
from shell.memory import FOR_AN_ERASE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.card import Card
    from engine.match import Log
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow


def reopen(device: Device, game: str) -> Flow[tuple[Setup, Log] | None]:
    """Return a saved match's setup and log, or None if it cannot be resumed."""
    while other := in_the_way(device.saver, game):
        from menus.home.trouble import offer_to_drop

        if not (yield from offer_to_drop(device, other)):
            return None
    if device.saver.is_nearly_full:  # now, as an erase replays it, and the heap may not hold two
        device.canvas.wait()
        device.memory.draw_on_reserve(FOR_AN_ERASE)
        device.saver.make_room(game)
    slot = device.store.slot(game)
    if not slot:
        return None
    try:
        setup, card_wanted, log = read_match(device.store, slot)
    except Refused as refusal:
        yield from _tell(device, "Cannot resume", f"This match is gone: {refusal}.")
        device.saver.close(game)
        return None
    if card_wanted:
        setup.card = yield from _find_card(device, setup["card"], card_wanted)
        if not setup.card:
            return None
    device.canvas.wait()
    return setup, log


def _find_card(device: Device, name: str, wanted: int) -> Flow[Card | None]:
    with device.memory.borrow():
        from menus.setup.card_file import open_card
        from readers.our_cards import our_card

        card = yield from open_card(device, name)
        if not card or fingerprint(card) == wanted:
            return card
        card = our_card(name)
    if fingerprint(card) != wanted:
        text = "This match began on another card. Put that card.txt back to resume it."
        yield from _tell(device, "The card has changed", text)
        return None
    text = "This match began on the built-in card, and goes on with it."
    yield from _tell(device, "The card has changed", text)
    return card


def _tell(device: Device, title: str, text: str) -> Flow:
    from ui.widgets import message  # an ordinary resume has nothing to tell

    yield from message(device.canvas, title, text)
