"""Opening the card, for the duel and solo."""

from __future__ import annotations

from os import stat

from engine.card import OWN
from readers.our_cards import file_of, our_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.card import Card
    from shell.device import Device
    from ui.keys import Flow

_USUAL = "card.txt"


def has_own_card(path: str) -> bool:
    """Return whether the players have a card file.

    One that a setting names counts even if it is missing, so that they are told.
    """
    if path != _USUAL:
        return path != file_of(OWN)
    try:
        stat(path)
    except OSError:
        return False
    return True


def open_card(device: Device, name: str) -> Flow[Card | None]:
    """Return the card of a setup's `card` setting; None if the players would rather mend their
    file.
    """
    path = device.board.card_file
    if name != OWN or not has_own_card(path):
        return our_card(name)
    from menus.setup.files import open_file
    from readers.card import read_card
    from saves.cards import lay_out

    def read(path: str) -> Card:
        return read_card(path, lay_out=False)

    card = yield from open_file(device.canvas, read, path, _USUAL, "card")
    if card:
        lay_out(device.saver, card)
    return card
