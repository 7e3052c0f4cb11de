"""The names that players can take."""

# build: joins saves.saver

from __future__ import annotations

from saves.store import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from saves.saver import Saver

# Their initials are the letters of the seats that they start in, and so of those seats' pieces.
COLOURS = b"Amber,Blue,Coral,Denim,Emerald,Fawn,Gold,Hazel"


def device_names(saver: Saver) -> list[str]:
    return saver.kept(NAMES, COLOURS).decode().split(",")
