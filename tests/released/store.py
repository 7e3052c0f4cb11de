"""An append-only log in one flash sector: blocks with a CRC, and small entries for actions."""

from __future__ import annotations

from binascii import crc32

from engine import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

VERSION = 1
MAGIC = b"\xa5T"  # its first byte has even parity, which no entry's has

# Kinds. Below UNDO they are the verbs of actions; from MATCH up they are blocks.
UNDO = 24
SEEN = 25  # the players have seen what came of the last action
MATCH, FINISHED, SKIP, PREFERENCES, COUNTERS, ROSTER = range(32, 38)
LAST_SETUP = 64  # plus the game's index
BROKEN = -1  # never written: the reader found something that is not whole

DAMAGED, FOREIGN, NEWER = "damaged", "foreign", "newer"

_LONG = 4  # an entry's size class when a length byte follows
_CHUNK = 128
_FRAME = 12  # a block less its payload
_SPARE = 48  # actions stop this far from the end, so that settings can still be saved
_GAP = 18  # the longest entry: bytes left blank after a torn one, so that it stays torn


def block(kind: int, payload: bytes) -> bytes:
    size = len(payload)
    body = MAGIC + bytes((VERSION, kind, size >> 8, size & 255, size % 255)) + payload
    return body + crc32(body).to_bytes(4, "big") + b"\0"


def entry(kind: int, payload: bytes, at: int) -> bytes:
    size = len(payload)
    head = kind * 5 + min(size, _LONG)
    body = bytes((head if _odd(head) else head | 0x80,))
    if size >= _LONG:
        body += bytes((size << 4 | size ^ 15,))
    body += payload
    # Modulo 255 every flipped bit shows, and the check is never a blank byte.
    return body + bytes(((sum(body) + at) % 255,))


def _odd(byte: int) -> int:
    return 0x6996 >> ((byte ^ byte >> 4) & 15) & 1


def _span(image: bytearray, at: int) -> tuple[int, int, int]:
    """The kind of what starts here (BROKEN if it is not whole), its payload's start, its end."""
    head = image[at]
    if _odd(head):
        start, size, whole = at + 1, (head & 0x7F) % 5, True
        if size == _LONG and start < len(image):
            size, whole = image[start] >> 4, image[start] >> 4 ^ image[start] & 15 == 15
            start += 1
        check = start + size
        whole = whole and check < len(image) and image[check] == (sum(image[at:check]) + at) % 255
        return (head & 0x7F) // 5 if whole else BROKEN, start, check + 1
    if head != MAGIC[0]:
        return BROKEN, at, at + 1
    start, size = at + 7, int.from_bytes(image[at + 4 : at + 6], "big")
    if image[at + 6 : start] != bytes((size % 255,)):  # else a wrong size could pass for a tear
        return BROKEN, at, start
    check = start + size
    whole = image[check : check + 5] == crc32(image[at:check]).to_bytes(4, "big") + b"\0"
    return image[at + 3] if whole else BROKEN, start, check + 5


class Store:
    def __init__(self, flash: Any) -> None:
        self._flash = flash
        # Taken at boot: an erase needs the sector in one piece, which a used heap may not have.
        self._sector = bytearray(len(flash))
        self.kept: dict[int, bytes] = {}  # the latest of each kind that outlives a match
        self.unfinished: int | None = None  # the game of the match that can be resumed
        self.unseen = False  # whether its last action is still to be shown
        self.trouble: str | None = None
        self._end = 0
        self._break: int | None = None  # where reading stops, until a SKIP block leads past it
        for kind, payload in self.read():
            self._note(kind, payload)
        if self.locked:
            self.unfinished = None

    @property
    def locked(self) -> bool:
        """Whether it holds something that is not ours to write on."""
        return self.trouble in (FOREIGN, NEWER)

    @property
    def room(self) -> int:
        mending = 0 if self._break is None else _GAP + _FRAME + 2
        return len(self._flash) - self._end - mending

    def read(self) -> Iterator[tuple[int, bytes]]:
        """Everything whole, in order, as (kind, payload); no action that follows a break."""
        image, self._end = self._sector, 0
        for at in range(0, len(image), _CHUNK):
            image[at : at + _CHUNK] = chunk = bytes(self._flash[at : at + _CHUNK])
            if used := len(chunk.rstrip(b"\xff")):
                self._end = at + used
        self._break = self.trouble = None
        at, ours = 0, MAGIC.startswith(bytes(image[: min(2, self._end)]))
        while 0 <= at < self._end:
            kind, start, end = _span(image, at)
            if kind == BROKEN:
                if self._break is None:
                    self._break = at
                    # A write cut short by the power ends in blank bytes, with nothing after.
                    self.trouble = DAMAGED if end <= self._end else None
                at = image.find(MAGIC, at + 1)
                continue
            if image[at] == MAGIC[0]:
                ours = True
                if image[at + 2] > VERSION or (kind == MATCH and image[start] >> 4 >= len(GAMES)):
                    self.trouble = NEWER
                    return
                if kind == MATCH or (
                    kind == SKIP and int.from_bytes(image[start : end - 5], "big") == self._break
                ):
                    self._break = self.trouble = None
                yield kind, bytes(image[start : end - 5])
            elif self._break is None:
                yield kind, bytes(image[start : end - 1])
            at = end
        if not ours:
            self.trouble = FOREIGN

    def append(self, kind: int, payload: bytes = b"", urgent: bool = False) -> bool:
        """Write without an erase. False if there is no room; a locked store takes nothing."""
        self._note(kind, payload)
        if self.locked:
            return True
        if len(payload) + (_FRAME if urgent or kind >= MATCH else _SPARE) > self.room:
            return False
        if self._break is not None:
            self._end += _GAP
            self._write(block(SKIP, self._break.to_bytes(2, "big")))
            self._break = self.trouble = None
        self._write(block(kind, payload) if kind >= MATCH else entry(kind, payload, self._end))
        return True

    def keep(self, kind: int, payload: bytes) -> bool:
        """Save something that outlives a match, if it has changed. With no room, it waits in
        memory for the next erase, and this returns False."""
        return self.kept.get(kind) == payload or self.append(kind, payload)

    def erase(self, match: bytes) -> None:
        """Start the sector again, in one write, with what is kept and this MATCH block."""
        image, self._end = self._sector, 0
        for at in range(0, len(image), _CHUNK):
            image[at : at + _CHUNK] = b"\xff" * _CHUNK
        for kind, payload in [(MATCH, match)] + list(self.kept.items()):
            data = block(kind, payload)
            if self._end + len(data) <= len(image):
                image[self._end : self._end + len(data)] = data
                self._end += len(data)
        self._flash[0 : len(image)] = image
        self._break = self.trouble = None
        self._note(MATCH, match)

    def _write(self, data: bytes) -> None:
        self._flash[self._end : self._end + len(data)] = data
        self._end += len(data)

    def _note(self, kind: int, payload: bytes) -> None:
        if kind <= MATCH:
            self.unseen = kind < UNDO
        if kind == MATCH:
            self.unfinished = payload[0] >> 4  # the first packed number
        elif kind == FINISHED:
            self.unfinished = None
        elif kind >= PREFERENCES:
            self.kept[kind] = payload
