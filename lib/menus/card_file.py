"""Opening the card, for the duel and solo."""

from __future__ import annotations

import data
from menus.files import open_file
from readers.card import read_card
from saves.cards import lay_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.card import Card
    from shell.device import Device
    from ui.keys import Flow


def built_in_card() -> Card:
    return read_card(data.path("card.txt"))


def open_card(device: Device) -> Flow[Card | None]:
    def read(path: str) -> Card:
        return read_card(path, lay_out=False)

    card = yield from open_file(device.canvas, read, device.board.card_file, "card.txt", "card")
    if card:
        lay_out(device.saver, card)
    return card
