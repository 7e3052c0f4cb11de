"""Fair dice from a stream of random bytes, and a repeatable stream for seeded play."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# One seed feeds separate streams, so a cursor or a pilot never changes the dice.
DICE_STREAM, CURSOR_STREAM, PILOT_STREAM = 0, 1, 2


class Chance:
    """Unbiased choices from `next_byte`, which returns 0-255."""

    def __init__(self, next_byte: Callable[[], int]) -> None:
        self._next_byte = next_byte
        self.tally = [0] * 6  # how often `roll` has given each face

    def below(self, count: int) -> int:
        """One of 0 to count - 1, for a count of up to 256."""
        # Bytes past the last whole multiple of count would favour the low results.
        limit = 256 - 256 % count
        while True:
            byte = self._next_byte()
            if byte < limit:
                return byte % count

    def roll(self, dice: int) -> list[int]:
        faces = [self.below(6) + 1 for _ in range(dice)]
        for face in faces:
            self.tally[face - 1] += 1
        return faces


def seeded(seed: int, stream: int = DICE_STREAM) -> Chance:
    """Repeatable chance: the SFC16 generator, whose 16-bit words never allocate on a board."""
    a, b, c, counter = seed & 0xFFFF, seed >> 16 & 0xFFFF, stream, 1

    def next_byte() -> int:
        nonlocal a, b, c, counter
        word = (a + b + counter) & 0xFFFF
        counter = (counter + 1) & 0xFFFF
        a, b, c = b ^ b >> 5, (c + (c << 3)) & 0xFFFF, ((c << 6 | c >> 10) + word) & 0xFFFF
        return word >> 8

    for _ in range(16):  # lets neighbouring seeds drift apart
        next_byte()
    return Chance(next_byte)
