"""Backup files: a heading with a version, the sector in hex, and its CRC."""

import re
from pathlib import Path

from boards.flash_file import SECTOR
from engine import GAMES
from saves.dump import checksum
from saves.journal import FOREIGN, MAGIC, NEWER
from saves.store import Store
from sim.errors import BadInput
from sim.handheld.flash import Flash
from sim.inputs.files import decoded

VERSION = 1
_HEADING, _CHECK = "tallyho backup", "crc32"
_LINE_BYTES = 32
_MOST_BYTES = 64 << 10  # over three times a backup in UTF-16
_NEWER = "it is from a newer Tallyho; update to restore it"
_NOT_OURS = "not a Tallyho backup, nor its flash.bin"


def backup_text(image: bytes) -> str:
    rows = [image[at : at + _LINE_BYTES].hex() for at in range(0, SECTOR, _LINE_BYTES)]
    return "\n".join([f"{_HEADING} {VERSION}", *rows, f"{_CHECK} {checksum(bytearray(image))}\n"])


def is_backup(path: Path) -> bool:
    """Return whether a file starts as a backup or a raw flash.bin does."""
    start = path.read_bytes()
    return _has_heading(start) or (start.startswith(MAGIC) and len(start) == SECTOR)


def _has_heading(start: bytes) -> bool:
    # An editor may have saved it again, with a byte-order mark or as UTF-16.
    return _HEADING.encode() in start[:64].replace(b"\0", b"").lower()


def read_backup(path: Path) -> bytes:
    """Return the sector in a backup or a raw flash.bin."""
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES)  # only once, as it may be a pipe
    is_text = _has_heading(content)
    if not content:
        raise BadInput(f"{path}: it is empty")
    if not is_text and len(content) != SECTOR:
        is_cut = content.startswith(MAGIC) and len(content) < SECTOR
        cut = f"it is cut short: {len(content)} of {SECTOR} bytes"
        raise BadInput(f"{path}: {cut if is_cut else _NOT_OURS}")
    image = _read_text(path, content) if is_text else content
    trouble = Store(Flash(image=image)).trouble
    if trouble == NEWER:
        raise BadInput(f"{path}: {_NEWER}")
    if trouble == FOREIGN and not is_text:  # `backup` copies whatever a store holds
        raise BadInput(f"{path}: {_NOT_OURS}")
    return image


def _read_text(path: Path, content: bytes) -> bytes:
    rows = enumerate(decoded(content, path).lower().split("\n"), 1)
    lines = iter([(number, line.strip()) for number, line in rows if line.strip()])
    image, (number, line) = b"", next(lines)
    heading = re.fullmatch(_HEADING + r" (\d{1,9})", line)
    if not heading:
        raise BadInput(f"{path}: line {number}: {_NOT_OURS}")
    if int(heading[1]) > VERSION:
        raise BadInput(f"{path}: line {number}: {_NEWER}")
    for number, line in lines:
        if line.startswith(_CHECK) and len(image) == SECTOR:
            if line != f"{_CHECK} {checksum(bytearray(image))}":
                raise BadInput(f"{path}: line {number}: it is damaged: its CRC does not match")
            return image
        if len(image) == SECTOR or not re.fullmatch("[0-9a-f]{64}", line):
            if next(lines, None) is None:
                break
            raise BadInput(f"{path}: line {number}: it is damaged: this is not a row of the store")
        image += bytes.fromhex(line)
    raise BadInput(f"{path}: line {number}: it is cut short")


def describe(image: bytes) -> str:
    """Say in a few words what a sector holds."""
    store = Store(Flash(image=image))
    if store.locked:
        return f"{store.trouble} data"
    if not store.journal.end:
        return "nothing"
    games = [GAMES[slot.game] for slot in store.slots if slot.is_open and not slot.result]
    held = "unfinished matches: " + ", ".join(games) if games else "no unfinished match"
    return held + ("; part of it is damaged" if store.trouble else "")
