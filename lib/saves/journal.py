"""Items appended to one flash sector, and found again after a power cut or damage.

An item is a kind, 0 to 255, and a payload. What they mean is no business of this module.
docs/reference/saves.md gives the frames.
"""

# build: joins saves.saver

from __future__ import annotations

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from boards.hardware import Sector

    Item = tuple[int, bytes]
    Skimmer = Callable[[bytes, int], None]  # given the kinds of a run of entries, and its size

VERSION = 2
MAGIC = b"\xa5T"  # its first byte has even parity, which no entry's has
BLOCK_FRAME = 12  # bytes, besides the payload

# These kinds are always framed as blocks, which can be found again after damage.
FIRST_BLOCK, LAST_BLOCK = 32, 127
SKIP = 34  # the address of something broken, which has been dealt with
BROKEN = -1  # never written: reading met something that is not whole, at this address

DAMAGED, FOREIGN, NEWER = "damaged", "foreign", "newer"

_LONG = 4  # an entry's size class when a byte follows with its true size
_WIDE = 127  # the head of an entry whose kind has a byte of its own
_LONGEST_ENTRY = 15  # payload
_GAP = b"\xff" * 18  # left blank after a torn item, so that it stays torn
_CHUNK = 128
_LONGEST_RUN = 512  # bytes skimmed at once


# build: overlay shell.rare
def block(kind: int, payload: bytes) -> bytes:
    size = len(payload)
    body = MAGIC + bytes((VERSION, kind, size >> 8, size & 255, size % 255)) + payload
    return body + crc32(body).to_bytes(4, "big") + b"\0"


def entry(kind: int, payload: bytes, at: int) -> bytes:
    size = len(payload)
    head = kind * 5 + min(size, _LONG)
    if head >= _WIDE:
        body = bytes((_WIDE, kind, size << 4 | size ^ 15))
    else:
        body = bytes((head if _has_odd_parity(head) else head | 0x80,))
        if size >= _LONG:
            body += bytes((size << 4 | size ^ 15,))
    body += payload
    # Modulo 255 every flipped bit shows, and the check is never a blank byte.
    return body + bytes(((sum(body) + at) % 255,))


def _has_odd_parity(byte: int) -> int:
    return 0x6996 >> ((byte ^ byte >> 4) & 15) & 1


# build: overlay saves.rare
def _parse_item(image: bytearray, at: int) -> tuple[int, int, int, int]:
    """Return an item's kind (BROKEN if it is not whole), its payload's bounds, and its end."""
    head = image[at]
    is_block = head == MAGIC[0]
    # A block whose first byte is damaged could pass for an entry, at one address in 255.
    if is_block or (at + 1 < len(image) and image[at + 1] == MAGIC[1]):
        start, size = at + 7, int.from_bytes(image[at + 4 : at + 6], "big")
        if image[at + 6 : start] == bytes((size % 255,)):  # or a wrong size passes for a tear
            stop = start + size
            crc = crc32(image[at + 1 : stop], crc32(MAGIC[:1]))
            is_whole = image[stop : stop + 5] == crc.to_bytes(4, "big") + b"\0"
            if is_block or is_whole:
                return image[at + 3] if is_block and is_whole else BROKEN, start, stop, stop + 5
        if is_block:
            return BROKEN, at, at, start
    if not _has_odd_parity(head):
        return BROKEN, at, at, at + 1
    kind, size, start, is_whole = (head & 0x7F) // 5, (head & 0x7F) % 5, at + 1, True
    if size == _LONG or head == _WIDE:
        start += 1 + (head == _WIDE)
        if start > len(image):
            return BROKEN, at, at, start
        size = image[start - 1] >> 4
        is_whole = size ^ image[start - 1] & 15 == 15
        if head == _WIDE:
            kind = image[at + 1]
    stop = start + size
    is_whole = is_whole and stop < len(image) and image[stop] == (sum(image[at:stop]) + at) % 255
    return kind if is_whole else BROKEN, start, stop, stop + 1


# build: overlay saves.rare
def _skim(image: bytearray, at: int, end: int) -> tuple[bytes, int]:
    """Return the kinds of the whole, short entries from here on, and where they stop."""
    kinds, end = bytearray(), min(end, len(image) - _LONG)
    while at < end:
        head = image[at]
        size = (head & 0x7F) % 5
        stop = at + 1 + size
        if size == _LONG or head == _WIDE or not _has_odd_parity(head) or image[at + 1] == MAGIC[1]:
            break
        if image[stop] != (sum(image[at:stop]) + at) % 255:
            break
        kinds.append((head & 0x7F) // 5)
        at = stop + 1
    return bytes(kinds), at


class Journal:
    # build: overlay shell.booting
    def __init__(self, flash: Sector) -> None:
        self._flash = flash
        # A copy, taken at boot: an erase needs it in one piece, which a used heap may not have.
        self._image: bytearray | None = bytearray(len(flash))
        self.end = 0  # of what has been written
        self.at = 0  # just past the item last read or written
        self.trouble: str | None = None
        self.broken_at: int | None = None  # until a SKIP block says that it has been dealt with
        self.version = 0  # the highest of any block

    @property
    def size(self) -> int:
        return len(self._flash)

    @property
    def image(self) -> bytearray:
        """Return the copy of the sector, which is made again if it was let go."""
        if self._image is None:
            self._image = bytearray(self.size)
            self._fill(self._image)
        return self._image

    def let_image_go(self) -> None:
        """Free the copy. Appending does without it."""
        self._image = None

    @property
    def locked(self) -> bool:
        """Return whether the sector holds something that is not ours to write on."""
        return self.trouble in (FOREIGN, NEWER)

    @property
    def room(self) -> int:
        for_a_skip = 0 if self.broken_at is None else len(_GAP) + BLOCK_FRAME + 2
        return self.size - self.end - for_a_skip

    # build: overlay saves.rare
    def recover(self, skimmer: Skimmer | None = None) -> Iterator[Item]:
        """Read the flash as `read` does, and yield a BROKEN item for each break."""
        image, at = self.image, 0
        self._load()
        while 0 <= at < self.end:
            yield from self.read(at, self.end, skimmer)
            if self.at >= self.end or self.locked:
                break
            if self.broken_at is None:
                self.broken_at = self.at
                self.trouble = None if self._is_torn(self.at) else DAMAGED
            yield BROKEN, self.at.to_bytes(2, "big")
            at = image.find(MAGIC, self.at + 1)
        is_begun = image[0] == MAGIC[0] and image[1] in (MAGIC[1], 0xFF)
        if self.end and not (self.version or is_begun):
            self.trouble = FOREIGN

    # build: overlay saves.rare
    def read(self, at: int, end: int, skimmer: Skimmer | None = None) -> Iterator[Item]:
        """Yield the items from one address up to another, or up to a break.

        Short entries are most of a sector. A `skimmer` takes them in runs, three times as fast.
        """
        image = self.image
        self.at = at
        while at < end:
            if skimmer:
                kinds, self.at = _skim(image, at, min(end, at + _LONGEST_RUN))
                if kinds:
                    skimmer(kinds, self.at - at)
                    at = self.at
                    continue
            kind, start, stop, after = _parse_item(image, at)
            if kind == BROKEN:
                return
            payload = bytes(image[start:stop])
            if after - stop > 1 and not self._note_block(image[at + 2], kind, payload):
                return
            self.at = at = after
            yield kind, payload

    def append(self, kind: int, payload: bytes) -> bool:
        """Write an item without an erase. Return whether there was room."""
        data = self._frame(kind, payload)
        if len(data) > self.room:
            return False
        if self.broken_at is not None:
            self.end += len(_GAP)
            self._write(block(SKIP, self.broken_at.to_bytes(2, "big")))
            self.broken_at = self.trouble = None
            data = self._frame(kind, payload)  # it depends on its place
        self._write(data)
        return True

    # build: overlay saves.rare
    def lay_out(self, items: Iterable[Item]) -> None:
        """Make `image` hold these items alone, and leave the flash. Raise if they do not fit."""
        image = self.image
        for at in range(0, len(image), _CHUNK):
            image[at : at + _CHUNK] = b"\xff" * _CHUNK
        self.end = self.version = 0
        for kind, payload in items:
            self._add_to_image(self._frame(kind, payload))

    # build: overlay saves.rare
    def _load(self) -> None:
        self.trouble, self.broken_at, self.version = None, None, 0
        self.end = self._fill(self.image)

    # build: overlay saves.rare
    def _fill(self, image: bytearray) -> int:
        """Copy the flash into `image`. Return where the blank bytes at its end begin."""
        end = 0
        for at in range(0, len(image), _CHUNK):
            image[at : at + _CHUNK] = chunk = bytes(self._flash[at : at + _CHUNK])
            if used := len(chunk.rstrip(b"\xff")):
                end = at + used
        return end

    def _frame(self, kind: int, payload: bytes) -> bytes:
        if FIRST_BLOCK <= kind <= LAST_BLOCK or len(payload) > _LONGEST_ENTRY or not self.version:
            return block(kind, payload)
        return entry(kind, payload, self.end)

    def _add_to_image(self, data: bytes) -> None:
        if self.end + len(data) > self.size:
            raise OSError("the save is full")
        if self._image:  # without the view, a board would copy the rest of the image too
            memoryview(self._image)[self.end : self.end + len(data)][:] = data
        self.at = self.end = self.end + len(data)
        if data[0] == MAGIC[0]:
            self.version = VERSION

    def _write(self, data: bytes) -> None:
        self._add_to_image(data)
        self._flash[self.end - len(data) : self.end] = data

    # build: overlay saves.rare
    def _note_block(self, version: int, kind: int, payload: bytes) -> bool:
        """Take note of a block's version and of a SKIP. Return whether this version can read it."""
        self.version = max(self.version, version)
        if version > VERSION:
            self.trouble = NEWER
        elif kind == SKIP and int.from_bytes(payload, "big") == self.broken_at:
            self.broken_at = self.trouble = None
        return version <= VERSION

    # build: overlay saves.rare
    def _is_torn(self, at: int) -> bool:
        """Return whether all from here on is writes cut short, each of which ends in blanks."""
        while at < self.end:
            blank = self.image.find(_GAP, at)
            blank = self.end if blank < 0 else blank
            if _parse_item(self.image, at)[3] <= blank:
                return False
            at = blank
            while at < self.end and self.image[at] == 0xFF:
                at += 1
        return True
