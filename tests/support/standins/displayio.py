"""As much of displayio as the firmware uses."""

from framebuf import MONO_HLSB, FrameBuffer


def release_displays():
    pass


class Bitmap(FrameBuffer):
    """One bit deep, and packed as on a board: rows of whole words, the leftmost bit highest."""

    def __init__(self, width, height, value_count):
        self.width, self.height, stride = width, height, (width + 31) // 32 * 32
        super().__init__(bytearray(stride * height // 8), width, height, MONO_HLSB, stride)

    def _within(self, point):
        x, y = point if isinstance(point, tuple) else (point % self.width, point // self.width)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError("pixel out of bounds")
        return x, y

    def __getitem__(self, point):
        return self.pixel(*self._within(point))

    def __setitem__(self, point, value):
        self.pixel(*self._within(point) + (value,))


class Palette:
    def __init__(self, color_count):
        self._colours, self._transparent = [0] * color_count, [False] * color_count

    def __len__(self):
        return len(self._colours)

    def __getitem__(self, index):
        return self._colours[index]

    def __setitem__(self, index, colour):
        self._colours[index] = colour

    def make_opaque(self, index):
        self._transparent[index] = False

    def make_transparent(self, index):
        self._transparent[index] = True

    def is_transparent(self, index):
        return self._transparent[index]


class TileGrid:
    """Of one tile."""

    hidden = False

    def __init__(self, bitmap, pixel_shader, tile_width=0, tile_height=0, default_tile=0, x=0, y=0):
        self.bitmap, self.pixel_shader, self.x, self.y = bitmap, pixel_shader, x, y
        self.tile_width, self.tile_height = tile_width or bitmap.width, tile_height or bitmap.height
        self._tile = default_tile

    def __getitem__(self, index):
        return self._tile


class Group:
    hidden = False

    def __init__(self, x=0, y=0, scale=1):
        self.x, self.y, self._scale, self._layers = x, y, scale, []

    @property
    def scale(self):
        return self._scale

    def __len__(self):
        return len(self._layers)

    def __getitem__(self, index):
        return self._layers[index]

    def append(self, layer):
        self._layers.append(layer)

    def pop(self, index=-1):
        return self._layers.pop(index)
