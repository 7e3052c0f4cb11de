"""Erasing the store so that a power cut loses nothing, by first copying it into saves.bin.

An erase takes four steps: copy the store into a slot, raise a flag in another, rewrite the store,
and blank the flag. A flag that is found at boot means that the third step may have been cut short.
The slots then stay as the store's past. docs/reference/saves.md gives their format.
"""

from __future__ import annotations

from binascii import crc32
from struct import pack, unpack_from

from saves.journal import MAGIC
from saves.saver import BLANK, EMPTIED, FLAG, LOST, SECTOR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

    from boards.hardware import Sector, Spare

    Head = tuple[int, int, bytes]  # of a slot: its erase's number, its place in the file, its kind

COPY = b"TlyC"
BLOCK = 512  # bytes handled at once: the drive's unit, and little enough for a splintered heap
_COPY_HEAD = "<4sIHH"  # COPY, the erase's number, where in the store this part starts, its length
_FLAG_HEAD = "<4sIIIII"  # FLAG, the erase's number, a length and a CRC of the old store and the new
_HEAD_BYTES, _CRC_BYTES = 12, 4
_PART = SECTOR - _HEAD_BYTES - _CRC_BYTES  # so a store that is full to the end takes two slots


def replace(flash: Sector, spare: Spare, image: bytearray) -> bool:
    """Put `image` in place of the store. Return whether a copy covered the erase."""
    try:
        flag_at = _copy_and_flag(flash, spare, image)
    except OSError:
        _rewrite(flash, image)
        return False
    _rewrite(flash, image)
    _blank(spare, flag_at)
    return True


def holds(flash: Sector, image: bytearray) -> bool:
    return all(flash[at : at + BLOCK] == image[at : at + BLOCK] for at in range(0, SECTOR, BLOCK))


def recover(flash: Sector, spare: Spare, image: bytearray) -> int:
    """Undo an erase that was cut short, using `image` as room. Return what to tell of, or 0."""
    with spare.open() as file:
        heads = find_heads(file)
        flags = [at for _, at, kind in heads if kind == FLAG and _is_whole(file, at)]
    for at in flags:
        # A flag that could not be blanked would undo all later play too.
        if at in spare.sectors() and not _settle(flash, spare, at, image):
            return LOST
    return EMPTIED if not _used(flash) and read_newest(spare, image) else 0


def read_newest(spare: Spare, image: bytearray) -> bool:
    """Fill `image` with the newest copy that is a store of ours. Return whether there is one."""
    with spare.open() as file:
        heads = find_heads(file)
        for number, _, _ in reversed(heads):
            if read_copy(file, heads, number, image) and image[:2] == MAGIC:
                return True
    return False


def find_heads(file: BinaryIO) -> list[Head]:
    """Return what starts like a slot, oldest first. Any block of the file may start a sector."""
    heads, at, last = [], 0, file.seek(0, 2) - SECTOR
    while at <= last:
        file.seek(at)
        head = file.read(8)
        if head[:4] in (COPY, FLAG):
            heads.append((unpack_from("<I", head, 4)[0], at, head[:4]))
        at += BLOCK
    return sorted(heads)


def read_copy(file: BinaryIO, heads: list[Head], number: int, image: bytearray) -> bool:
    """Fill `image` with the store that this erase replaced. Return whether all of it is there."""
    missing = {0, _PART}
    for at in range(0, SECTOR, BLOCK):
        image[at : at + BLOCK] = b"\xff" * BLOCK
    for found, at, kind in heads:
        if found == number and kind == COPY and _is_whole(file, at):
            file.seek(at)
            _, _, start, length = unpack_from(_COPY_HEAD, file.read(_HEAD_BYTES))
            file.readinto(memoryview(image)[start : min(length, start + _PART)])  # type: ignore[attr-defined]
            missing -= {start, _PART} if length <= _PART else {start}
    return not missing


def _copy_and_flag(flash: Sector, spare: Spare, image: bytearray) -> int:
    """Take the two steps before an erase. Return the flag's place, or raise OSError."""
    length = _used(flash)
    starts = (0, _PART) if length > _PART else (0,)
    number, places = _choose_slots(spare, len(starts) + 1)
    for start, at in zip(starts, places):
        _write(spare, at, _copy_blocks(flash, number, start, length))
    flag = pack(_FLAG_HEAD, FLAG, number, *(_mark(flash, image) + _mark(image, flash)))
    # Every block says so, so that a boot need look at only one block in eight.
    _write(spare, places[-1], [flag] * (SECTOR // BLOCK))
    return places[-1]


def _choose_slots(spare: Spare, count: int) -> tuple[int, list[int]]:
    """Return this erase's number, and where to write: over flags, blanks, then the oldest."""
    sectors = spare.sectors()
    with spare.open() as file:
        heads, number = find_heads(file), 1
        for found, at, _ in reversed(heads):
            if _is_whole(file, at):
                number = found + 1
                break
        rank = {at: found if kind == COPY else -1 for found, at, kind in heads}
        places = []
        for at in sorted(sectors, key=lambda at: (rank.get(at, 0), at)):
            # Anything else may be a file that a computer has put there, and not yet listed.
            if is_ours(file, at) if at in rank else _is_blank(file, at):
                places.append(at)
                if len(places) == count:
                    return number, places
    raise OSError("saves.bin has no slot to write in")


def _settle(flash: Sector, spare: Spare, flag_at: int, image: bytearray) -> bool:
    """Put the old store back unless it or the new is there. Return whether one now is."""
    with spare.open() as file:
        file.seek(flag_at)
        _, number, old_length, old_crc, new_length, new_crc = unpack_from(
            _FLAG_HEAD, file.read(BLOCK)
        )
        is_whole = _crc(flash, old_length) == old_crc or _crc(flash, new_length) == new_crc
        if not is_whole and read_copy(file, find_heads(file), number, image):
            if not _used(flash):  # a half-erased sector may read as blank, and must be erased again
                flash[0:1] = b"\0"
            _rewrite(flash, image)
            is_whole = True
    _blank(spare, flag_at)
    return is_whole


def _rewrite(flash: Sector, image: bytearray) -> None:
    """Write the first byte last, so that a store cut short never passes for a shorter one."""
    first, image[0] = image[0], 0xFF
    flash[0:SECTOR] = image
    image[0] = first
    flash[0:1] = image[:1]


def _mark(store: Sector, other: Sector) -> tuple[int, int]:
    """Return a length and a CRC that know this store from the other, even once it has grown."""
    length = _used(store)
    if _crc(store, length) == _crc(other, length):
        length = SECTOR
    return length, _crc(store, length)


def _crc(store: Sector, length: int) -> int:
    crc = 0
    for at in range(0, length, BLOCK):
        crc = crc32(store[at : min(length, at + BLOCK)], crc)
    return crc


def _used(store: Sector) -> int:
    """Return where the blank bytes at its end begin."""
    for at in range(SECTOR - BLOCK, -1, -BLOCK):
        if used := len(bytes(store[at : at + BLOCK]).rstrip(b"\xff")):
            return at + used
    return 0


def _copy_blocks(flash: Sector, number: int, start: int, length: int) -> Iterator[bytes]:
    head, end = pack(_COPY_HEAD, COPY, number, start, length), min(length, start + _PART)
    for _ in range(SECTOR // BLOCK):
        stop = min(end, start + BLOCK - len(head))
        yield head + bytes(flash[start:stop] if start < stop else b"")
        head, start = b"", stop


def _sealed(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Fill each block up with zeros, and end the last with the CRC of them all."""
    crc, left = 0, SECTOR - _CRC_BYTES
    for block in blocks:
        block += bytes(min(BLOCK, left) - len(block))
        crc, left = crc32(block, crc), left - len(block)
        yield block if left else block + pack("<I", crc)


def _write(spare: Spare, at: int, blocks: Iterable[bytes]) -> None:
    spare.write(at, _sealed(blocks))
    with spare.open() as file:
        if not _is_whole(file, at):
            raise OSError("saves.bin does not hold what was written")


def _blank(spare: Spare, at: int) -> None:
    spare.write(at, [b"\xff" * BLOCK] * (SECTOR // BLOCK))


def _is_whole(file: BinaryIO, at: int) -> bool:
    file.seek(at)
    crc = 0
    for left in range(SECTOR - _CRC_BYTES, 0, -BLOCK):
        crc = crc32(file.read(min(BLOCK, left)), crc)
    return file.read(_CRC_BYTES) == pack("<I", crc)


def is_ours(file: BinaryIO, at: int) -> bool:
    """Return whether what starts like a slot is whole, or was cut short before its CRC."""
    file.seek(at + SECTOR - _CRC_BYTES)
    return file.read(_CRC_BYTES) == BLANK or _is_whole(file, at)


def _is_blank(file: BinaryIO, at: int) -> bool:
    file.seek(at)
    return not any(file.read(BLOCK).strip(b"\xff") for _ in range(SECTOR // BLOCK))
