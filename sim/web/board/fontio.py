"""CircuitPython's fontio, as Adafruit's labels use it."""

from collections import namedtuple

Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")
