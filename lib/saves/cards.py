"""The card that a saved match was played on, and an automatic layout that is worked out once."""

from __future__ import annotations

from binascii import crc32

from engine.card import CARDS
from readers.card import UNPLACED, read_card
from readers.our_cards import file_of
from readers.text import BadFile
from saves.setups import fingerprint
from saves.store import LAYOUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.card import Card
    from saves.saver import Saver


def find_card(path: str, wanted: int) -> Card | None:
    """Return the players' card or the built-in one that has this fingerprint, not laid out."""
    for candidate in [path] + [file_of(name) for name in CARDS[1:]]:
        try:
            card = read_card(candidate, lay_out=False)
        except (BadFile, OSError):
            continue
        if fingerprint(card) == wanted:
            return card
    return None


def lay_out(saver: Saver, card: Card) -> None:
    """Give coordinates to the spaces that have none. The store remembers one card's."""
    if UNPLACED not in list(card.x):
        return
    stamp = crc32(bytes(card.x + card.y), fingerprint(card)).to_bytes(4, "big")
    kept, count = saver.kept(LAYOUT), len(card.x)
    if kept[:4] == stamp and len(kept) == 4 + 2 * count:
        card.x, card.y = bytearray(kept[4 : 4 + count]), bytearray(kept[4 + count :])
        return
    from readers import layout

    layout.lay_out(card)
    saver.keep(LAYOUT, stamp + bytes(card.x + card.y))
