"""How large a new saves.bin is made. The handheld writes inside it, but cannot make or grow it."""

_KB = 1 << 10
SMALLEST = 16 * _KB  # it holds three whole sectors wherever it lies, as a full store's erase needs
FOR_A_FOLDER = 64 * _KB  # which may be copied to any drive but a small one
_LARGEST = 256 * _KB  # each boot looks at every slot
_LEFT_FOR_AN_UPDATE = 12 * _KB


def blank_spare(free: int) -> bytes:
    """Return a file that takes a third of a drive's free bytes, or nothing if it has no room."""
    if free < SMALLEST + _LEFT_FOR_AN_UPDATE:
        return b""
    return b"\xff" * min(_LARGEST, max(SMALLEST, free // 3 // SMALLEST * SMALLEST))
