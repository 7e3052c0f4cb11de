"""A whole store arriving on the serial port, for `tallyho restore`.

After the line `restore` the board says READY. Each line of hex is answered with MORE, and the
last line is `=` and the CRC of the whole sector, whose unsent end is blank.
"""

from __future__ import annotations

from binascii import unhexlify

from boards.keys.switches import elapsed
from saves.dump import checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Board

REQUEST, LAST_LINE, LINE_BYTES = "restore", "=", 32
READY, MORE, GARBLED, ASKING = "TALLYHO READY", "TALLYHO MORE", "TALLYHO GARBLED", "TALLYHO ASKING"
RESTORED, KEPT, UNANSWERED = "TALLYHO RESTORED", "TALLYHO KEPT", "TALLYHO UNANSWERED"
FAILED = "TALLYHO FAILED"  # the flash does not hold what was written
BUSY = "TALLYHO BUSY"  # in place of READY
# An export that may hold a secret says CHECKING. The store follows, or ASKING and then the store,
# KEPT or UNANSWERED.
EXPORT, CHECKING = "export", "TALLYHO CHECKING"
ANSWER_MS = 50_000  # the question lapses before the screen would dim
_SILENCE_MS = 3000


def receive(board: Board, image: bytearray) -> bool:
    """Fill `image`. Return whether all of it came, and is what was sent."""
    at = 0
    print(READY)
    try:
        while (line := _next_line(board)) and not line.startswith(LAST_LINE):
            if line == REQUEST:  # the command was stopped, and has been run again
                at = 0
                print(READY)
                continue
            if len(line) != 2 * LINE_BYTES or at >= len(image):
                return False
            image[at : at + LINE_BYTES] = unhexlify(line)
            at += LINE_BYTES
            print(MORE)
    except ValueError:
        return False
    for blank in range(at, len(image), LINE_BYTES):
        image[blank : blank + LINE_BYTES] = b"\xff" * LINE_BYTES
    return line == LAST_LINE + checksum(image)


def _next_line(board: Board) -> str:
    """Return the next line, or nothing if the sender has gone quiet."""
    began = board.ticks()
    while elapsed(board.ticks(), began) < _SILENCE_MS:
        if line := board.serial_line():
            return line
        board.sleep(2)
    return ""
