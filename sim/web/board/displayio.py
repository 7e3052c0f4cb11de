"""As much of CircuitPython's displayio as the firmware uses, on MicroPython's framebuf."""

from __future__ import annotations

from framebuf import MONO_HLSB, FrameBuffer


def release_displays() -> None:
    pass


class Bitmap(FrameBuffer):
    """One bit deep, and packed as on a board: rows of whole words, the leftmost bit highest."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        self.width, self.height, stride = width, height, (width + 31) // 32 * 32
        super().__init__(bytearray(stride * height // 8), width, height, MONO_HLSB, stride)

    def _within(self, point: tuple[int, int] | int) -> tuple[int, int]:
        x, y = point if isinstance(point, tuple) else (point % self.width, point // self.width)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError("pixel out of bounds")
        return x, y

    def __getitem__(self, point: tuple[int, int] | int) -> int:
        return self.pixel(*self._within(point))

    def __setitem__(self, point: tuple[int, int] | int, value: int) -> None:
        self.pixel(*self._within(point) + (value,))


class Palette:
    def __init__(self, color_count: int) -> None:
        self._colours, self._transparent = [0] * color_count, [False] * color_count

    def __len__(self) -> int:
        return len(self._colours)

    def __getitem__(self, index: int) -> int:
        return self._colours[index]

    def __setitem__(self, index: int, colour: int) -> None:
        self._colours[index] = colour

    def make_opaque(self, index: int) -> None:
        self._transparent[index] = False

    def make_transparent(self, index: int) -> None:
        self._transparent[index] = True

    def is_transparent(self, index: int) -> bool:
        return self._transparent[index]


class TileGrid:
    """A grid of just one tile."""

    hidden = False

    def __init__(
        self,
        bitmap: Bitmap,
        pixel_shader: Palette,
        tile_width: int = 0,
        tile_height: int = 0,
        default_tile: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        self.bitmap, self.pixel_shader, self.x, self.y = bitmap, pixel_shader, x, y
        self.tile_width, self.tile_height = tile_width or bitmap.width, tile_height or bitmap.height
        self._tile = default_tile

    def __getitem__(self, index: int) -> int:
        return self._tile


class Group:
    hidden = False

    def __init__(self, x: int = 0, y: int = 0, scale: int = 1) -> None:
        self.x, self.y, self._scale = x, y, scale
        self._layers: list[Group | TileGrid] = []

    @property
    def scale(self) -> int:
        return self._scale

    def __len__(self) -> int:
        return len(self._layers)

    def __getitem__(self, index: int) -> Group | TileGrid:
        return self._layers[index]

    def append(self, layer: Group | TileGrid) -> None:
        self._layers.append(layer)

    def pop(self, index: int = -1) -> Group | TileGrid:
        return self._layers.pop(index)
