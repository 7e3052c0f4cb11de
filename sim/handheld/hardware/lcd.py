"""An ST7789 as its SPI bytes describe it, and the glass that shows a part of its memory."""

import random
import struct

from PIL import Image

from sim.handheld.hardware.oled import HEIGHT, WIDTH
from sim.handheld.hardware.spi import SpiPins

_SIDE = 320  # its memory is 240 x 320, either way round
_RGB565, _EXCHANGE_AND_MIRRORS = 5, 0xE0
_RESET, _SLEEP, _WAKE, _INVERT, _OFF, _ON = 0x01, 0x10, 0x11, 0x21, 0x28, 0x29
_COLUMNS, _ROWS, _PIXELS, _ORIENTATION, _FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A


class Lcd:
    """An LCD with the interface of `Oled`. It stays dark unless it is set up as its glass needs."""

    def __init__(self, glass: tuple[int, int, int, int], orientation: int, pins: SpiPins) -> None:
        """Make an LCD. `glass` is the left, top, width and height that show in `orientation`."""
        self.pins, self.size, self.orientation = pins, glass[2:], orientation
        self._box = glass[0], glass[1], glass[0] + glass[2], glass[1] + glass[3]
        self.power_up()

    def power_up(self) -> None:
        self.ram = bytearray(random.Random(0).randbytes(2 * _SIDE * _SIDE))
        self.contrast = 0  # of the backlight, up to 255
        self.pixel_bytes = 0
        self._arguments: dict[int, bytes] = {}  # the latest of each command
        self._command = 0
        self._is_awake = self._is_on = False

    @property
    def lit(self) -> bool:
        given = self._arguments
        is_set_up = (
            _RESET in given
            and _INVERT in given
            and given.get(_FORMAT, b"\0")[0] & 7 == _RGB565
            and given.get(_ORIENTATION, b"\0")[0] & _EXCHANGE_AND_MIRRORS == self.orientation
        )
        return is_set_up and self._is_awake and self._is_on and self.contrast > 0

    def power_down(self) -> None:
        self.contrast = 0

    def take(self, message: bytes, is_data: bool) -> None:
        if not is_data:
            for command in message:
                self._obey(command)
        elif self._command == _PIXELS:
            self._draw(message)
        else:
            self._arguments[self._command] += message

    def glass(self) -> Image.Image:
        """Return all that is seen, white on black."""
        if not self.lit:
            return Image.new("1", self.size)
        seen = Image.frombytes("L", (_SIDE, _SIDE), bytes(self.ram[::2])).crop(self._box)
        return seen.convert("1", dither=Image.Dither.NONE)

    def picture(self) -> Image.Image:
        """Return the middle of the glass, reduced to 128 x 64."""
        glass, (wide, high) = self.glass(), self.size
        cell = min(16, wide // 16)  # the width of eight pixels
        left, top = (wide - 16 * cell) // 2, (high - 2 * HEIGHT) // 2
        narrow = Image.new("1", (WIDTH, 2 * HEIGHT))
        for x in range(WIDTH):
            at = left + x // 8 * cell + x % 8 * 2
            narrow.paste(glass.crop((at, top, at + 1, top + 2 * HEIGHT)), (x, 0))
        return narrow.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST)

    def _obey(self, command: int) -> None:
        if command == _RESET:
            self._arguments, self._is_awake, self._is_on = {}, False, False
        self._command, self._arguments[command], self._written = command, b"", 0
        if command in (_SLEEP, _WAKE):
            self._is_awake = command == _WAKE
        elif command in (_OFF, _ON):
            self._is_on = command == _ON

    def _draw(self, pixels: bytes) -> None:
        left, right = struct.unpack(">HH", self._arguments[_COLUMNS])
        top, bottom = struct.unpack(">HH", self._arguments[_ROWS])
        line = 2 * (right + 1 - left)
        self.pixel_bytes += len(pixels)
        while pixels:
            row, along = divmod(self._written, line)
            part, pixels = pixels[: line - along], pixels[line - along :]
            at = 2 * ((top + row % (bottom + 1 - top)) * _SIDE + left) + along
            self.ram[at : at + len(part)] = part
            self._written += len(part)
