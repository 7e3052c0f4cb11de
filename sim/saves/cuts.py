"""What a flash chip may hold after the power is cut in each step of its work."""

import random
from collections.abc import Iterable, Iterator, Sequence

from boards.flash_file import SECTOR
from sim.handheld.flash import Operation

Changes = dict[int, bytes]  # whole sectors, by address
_BLANK = b"\xff" * SECTOR


def sector(flash: bytes, changes: Changes, address: int) -> bytes:
    """Return one of the flash's sectors, as changed. Past its end it is blank."""
    return changes.get(address) or flash[address : address + SECTOR].ljust(SECTOR, b"\xff")


def after(flash: bytes, changes: Changes, operations: Iterable[Operation]) -> Changes:
    """Return the changes once these operations are done too. Programming only clears bits."""
    changes = dict(changes)
    for address, data in operations:
        start, at = address - address % SECTOR, address % SECTOR
        old = sector(flash, changes, start)
        if data is None:
            changes[start] = _BLANK
        else:
            new = bytes(a & b for a, b in zip(old[at:], data, strict=False))
            changes[start] = old[:at] + new + old[at + len(data) :]
    return changes


def cuts(
    flash: bytes, changes: Changes, operations: Sequence[Operation]
) -> Iterator[tuple[str, Changes]]:
    """Yield a name and the changes for each cut. Of cuts that leave the same bytes, yield one."""
    chance, seen = random.Random(1), []
    for index, operation in enumerate(operations):
        address, data = operation
        if data is None:
            old, noise = sector(flash, changes, address), chance.randbytes(SECTOR)
            half = bytes(a | b for a, b in zip(old, noise, strict=True))
            left = {"blank": _BLANK, "half done": half, "garbage": noise}
            ways = {way: changes | {address: content} for way, content in left.items()}
        else:
            noisy = bytes(byte | chance.randrange(256) for byte in data)
            left = {"blank": b"", "half done": data[: len(data) // 2], "garbage": noisy}
            ways = {way: after(flash, changes, [Operation(address, left[way])]) for way in left}
        for way, cut in ways.items():
            if cut not in seen:
                seen.append(cut)
                kind = "erase" if data is None else "program"
                yield f"step {index}, {kind} of {address:#x}, {way}", cut
        changes = after(flash, changes, [operation])
