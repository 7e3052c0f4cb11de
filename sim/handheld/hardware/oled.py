"""An SSD1306 or SH1106 as its bytes describe it, and the I2C bus that it usually hangs on."""

import errno
from typing import Any

from PIL import Image, ImageOps

from sim.handheld.hardware.bus import Bus
from sim.handheld.hardware.spi import SpiPins

WIDTH, HEIGHT = 128, 64
_ARGUMENT_COUNTS = {0x21: 2, 0x22: 2} | dict.fromkeys(
    b"\x20\x81\x8d\xa8\xad\xd3\xd5\xd9\xda\xdb", 1
)
_MORE_CONTROL, _IS_DATA = 0x80, 0x40
SH1106_MARGIN = 2  # unseen columns at each side


class Oled:
    """An OLED. When it is upright, as Adafruit's drivers start it, `ram` begins at the top left."""

    def __init__(
        self, address: int = 0x3C, is_sh1106: bool = False, pins: SpiPins | None = None
    ) -> None:
        """Make an OLED, on SPI if it has `pins` and otherwise on I2C."""
        self.address, self.is_sh1106, self.pins = address, is_sh1106, pins
        self.connected = True
        self.writes_to_fail = 0  # the next ones on I2C
        self.power_up()

    def power_up(self) -> None:
        self.ram = bytearray(b"\x5a" * (WIDTH * HEIGHT // 8))  # the columns that are seen: noise
        self.lit = False
        self.contrast = 0x7F
        self.pixel_bytes = 0  # received since power-on
        self._command: list[int] = []
        self._columns, self._pages = (0, WIDTH - 1), (0, HEIGHT // 8 - 1)
        self._column = self._page = 0
        self._mirrored = self._flipped = False

    def power_down(self) -> None:
        self.lit = False

    def take(self, message: bytes, is_data: bool) -> None:
        """Receive bytes from SPI, where a pin tells commands from pixels."""
        self.receive(bytes([_IS_DATA * is_data]) + message)

    def receive(self, message: bytes) -> None:
        """Receive one I2C write, whose control bytes each govern the next byte or all the rest."""
        at = 0
        while at < len(message):
            control = message[at]
            end = at + 2 if control & _MORE_CONTROL else len(message)
            take = self._draw if control & _IS_DATA else self._obey
            for byte in message[at + 1 : end]:
                take(byte)
            at = end

    def picture(self) -> Image.Image:
        picture = picture_of(self.ram if self.lit else bytes(len(self.ram)))
        picture = ImageOps.mirror(picture) if self._mirrored else picture
        return ImageOps.flip(picture) if self._flipped else picture

    glass = picture

    def _draw(self, byte: int) -> None:
        x = self._column - SH1106_MARGIN * self.is_sh1106
        if 0 <= x < WIDTH:
            self.ram[self._page * WIDTH + x] = byte
        self.pixel_bytes += 1
        self._column += 1
        if self._column > self._columns[1] and not self.is_sh1106:
            self._column = self._columns[0]
            self._page = self._pages[0] if self._page == self._pages[1] else self._page + 1

    def _obey(self, byte: int) -> None:
        self._command.append(byte)
        if len(self._command) <= _ARGUMENT_COUNTS.get(self._command[0], 0):
            return
        match self._command:
            case [0x81, contrast]:
                self.contrast = contrast
            case [0xAE | 0xAF]:
                self.lit = byte == 0xAF
            case [0xA0 | 0xA1]:
                self._mirrored = byte == 0xA0
            case [0xC0 | 0xC8]:
                self._flipped = byte == 0xC0
            case _ if self.is_sh1106:
                self._address_page(self._command[0])
            case [0x21, first, last]:
                self._columns, self._column = (first, last), first
            case [0x22, first, last]:
                self._pages, self._page = (first & 7, last & 7), first & 7
        self._command = []

    def _address_page(self, command: int) -> None:
        if command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 15) << 4
        elif 0xB0 <= command < 0xB8:
            self._page = command & 7


def picture_of(ram: bytes | bytearray) -> Image.Image:
    """Convert display memory to an image: pages of eight rows, a byte a column, low bit on top."""
    by_column = b"".join(ram[x::WIDTH] for x in range(WIDTH))
    sideways = Image.frombytes("1", (HEIGHT, WIDTH), by_column, "raw", "1;R")
    return sideways.transpose(Image.Transpose.TRANSPOSE)


class I2C(Bus):
    """As much of busio.I2C as a display needs."""

    def __init__(self, oled: object) -> None:
        if not (isinstance(oled, Oled) and oled.connected):
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        self._oled = oled

    def writeto(self, address: int, buffer: Any, start: int = 0, end: int | None = None) -> None:
        if address != self._oled.address:
            raise OSError(errno.ENODEV, f"Unable to find I2C Display at {address:x}")
        if self._oled.writes_to_fail or not self._oled.connected:
            self._oled.writes_to_fail = max(0, self._oled.writes_to_fail - 1)
            raise OSError(errno.EIO, "Input/output error")
        self._oled.receive(bytes(buffer)[start:end])

    def deinit(self) -> None:
        self.unlock()
