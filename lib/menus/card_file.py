"""Opening the card, for the duel and solo."""

from __future__ import annotations

from engine.card import OWN
from menus.files import open_file
from readers.card import read_card
from saves.cards import built_in, lay_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.card import Card
    from shell.device import Device
    from ui.keys import Flow


def built_in_card(name: str = OWN) -> Card:
    return read_card(built_in(name))


def open_card(device: Device, name: str) -> Flow[Card | None]:
    """The card of a setup's `card` setting; None if the players would rather mend their file."""
    if name != OWN:
        return built_in_card(name)

    def read(path: str) -> Card:
        return read_card(path, lay_out=False)

    card = yield from open_file(device.canvas, read, device.board.card_file, "card.txt", "card")
    if card:
        lay_out(device.saver, card)
    return card
