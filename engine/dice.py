"""Fair dice from a stream of random bytes, and a repeatable stream for seeded play."""

# build: joins engine.loading

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

# One seed feeds separate streams, so a cursor or a pilot never changes the dice.
DICE_STREAM, CURSOR_STREAM, PILOT_STREAM = 0, 1, 2


class Chance:
    """Unbiased choices from `next_byte`, which returns 0-255."""

    def __init__(self, next_byte: Callable[[], int]) -> None:
        self._next_byte = next_byte
        self.tally = [0] * 6  # how often `roll` has given each face

    def below(self, count: int) -> int:
        """Return one of 0 to count - 1, for a count of up to 256."""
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

    def fork(self) -> Chance:
        """Return a copy that draws ahead, without using up a repeatable stream."""
        return Chance(self._next_byte)

    def pack(self) -> list[int]:
        """Return the generator's state, which `unpack` restores."""
        return self.tally

    def unpack(self, numbers: Sequence[int]) -> None:
        self.tally = list(numbers[:6])


class _Sfc16(Chance):
    """The SFC16 generator, whose 16-bit words never allocate on a board."""

    def __init__(self, words: tuple[int, ...]) -> None:
        super().__init__(self._step)
        self._words = words

    def fork(self) -> Chance:
        return _Sfc16(self._words)

    def pack(self) -> list[int]:
        return self.tally + list(self._words)

    def unpack(self, numbers: Sequence[int]) -> None:
        super().unpack(numbers)
        self._words = tuple(numbers[6:]) or self._words

    def _step(self) -> int:
        a, b, c, counter = self._words
        word = (a + b + counter) & 0xFFFF
        a, b, c = b ^ b >> 5, (c + (c << 3)) & 0xFFFF, ((c << 6 | c >> 10) + word) & 0xFFFF
        self._words = a, b, c, (counter + 1) & 0xFFFF
        return word >> 8


# build: overlay shell.booting
def seeded(seed: int, stream: int = DICE_STREAM) -> Chance:
    """Return a stream of chance that the same seed always repeats."""
    chance = _Sfc16((seed & 0xFFFF, seed >> 16 & 0xFFFF, stream, 1))
    for _ in range(16):  # lets neighbouring seeds drift apart
        chance.below(256)
    return chance
