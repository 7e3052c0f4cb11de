"""The one table of seats, and the names that players can take."""

# build: joins saves.saver

from __future__ import annotations

from saves.store import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from saves.saver import Saver

# Each seat's first name, its colour on paper, and its colour on a dark ground. The name's initial
# is the letter of the seat and of its pieces. The Beagle sits first, and the Baron second.
SEATS = (
    ("Amber", 0xC47400, 0xFFB02E),
    ("Blue", 0x1668C4, 0x54B2FF),
    ("Coral", 0xD83A56, 0xFF7494),
    ("Denim", 0x3D3480, 0xAC96FF),
    ("Emerald", 0x14804A, 0x4AD894),
    ("Fawn", 0x7D6A55, 0xDEC8AA),
)
FIRST_NAMES = ",".join([seat[0] for seat in SEATS] + ["Gold", "Hazel"]).encode()


def device_names(saver: Saver) -> list[str]:
    return saver.kept(NAMES, FIRST_NAMES).decode().split(",")
