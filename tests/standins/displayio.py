"""As much of displayio as the firmware uses: it takes a board's heap, and draws nothing."""


class Bitmap:
    def __init__(self, width, height, value_count):
        self.width, self.height = width, height
        self._pixels = bytearray(width * height // 8)

    def fill(self, value):
        pass

    def __getitem__(self, point):
        return 0

    def __setitem__(self, point, value):
        if not (0 <= point[0] < self.width and 0 <= point[1] < self.height):
            raise IndexError("pixel out of bounds")


class Palette:
    def __init__(self, color_count):
        pass

    def __setitem__(self, index, colour):
        pass

    def make_opaque(self, index):
        pass

    def make_transparent(self, index):
        pass


class TileGrid:
    def __init__(self, bitmap, x=0, y=0, **layout):
        self.bitmap, self.x, self.y = bitmap, x, y


class Group:
    def __init__(self, x=0, y=0, scale=1):
        self.x, self.y, self._scale, self._layers = x, y, scale, []

    @property
    def scale(self):
        return self._scale

    def __len__(self):
        return len(self._layers)

    def append(self, layer):
        self._layers.append(layer)

    def pop(self, index=-1):
        return self._layers.pop(index)
